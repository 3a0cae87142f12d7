"""Rows whose year was mistyped. They would overwrite a real day, or become the diary's first."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import groupby, pairwise
from math import ceil
from statistics import median

from pipeline.ingest.table.day_entries import DayRows

MOST_DAYS = 31  # in a run of slips, as through January
FEW_DAYS = 7
JUMP_DAYS = 180  # from one row to the next, which may be a change of year
MOST_JUMPS = 0.3  # for each day. With more, the table is in some other order, such as that of text
NEXT_ROW_DAYS = 31
APART_DAYS = 120
YEAR_DAYS = 365.25


def rows_of_a_wrong_year(days: DayRows, lines: Sequence[int], *, is_log: bool) -> set[int]:
    """Those that are out of the table's order, and would be in it with another year.

    `track log` adds any day at the end, so there a slip must also be far from every other day.
    """
    ordinals = [day for day, _ in days]
    if ordinals == sorted(ordinals) and all(isinstance(rows, range) for rows in days.values()):
        return set()
    stretches = defaultdict(list)
    for (day, person), rows in days.items():
        # A day that comes again further down is two stretches of rows, of which one may be a slip.
        for stretch in [rows] if isinstance(rows, range) else ([row] for row in rows):
            stretches[person].append((lines[stretch[0]], day, stretch))
    slips: set[int] = set()
    for own in stretches.values():
        own.sort(key=lambda each: each[:2])
        runs = [(day, list(run)) for day, run in groupby(own, key=lambda each: each[1])]
        misdated = set(_misdated([day for day, _ in runs]))
        others = [day for place, (day, _) in enumerate(runs) if place not in misdated]
        for day, run in (runs[place] for place in misdated):
            if not is_log or all(abs(day - other) > APART_DAYS for other in others):
                slips.update(row for _, _, stretch in run for row in stretch)
    return slips


def _misdated(days: Sequence[int]) -> list[int]:
    """Their places, among one person's days as they are written."""
    steps = [later - day for day, later in pairwise(days)]
    if 2 * sum(step < 0 for step in steps) > len(steps):  # the newest is at the top
        return [len(days) - 1 - place for place in _misdated(days[::-1])]
    jumps = [place for place, step in enumerate(steps, start=1) if abs(step) > JUMP_DAYS]
    if not 0 < len(jumps) <= max(2, MOST_JUMPS * len(days)):
        return []
    first, *inner, last = (range(*ends) for ends in pairwise([0, *jumps, len(days)]))
    usual_step, slips, before = median(map(abs, steps)), list[int](), days[first[-1]]

    def fits_between(run: range, earliest: float, latest: float) -> bool:
        start, end = days[run[0]], days[run[-1]]
        return end - start < MOST_DAYS and _fits(start, end, earliest, latest)

    def room_for(run: range) -> float:
        """At an end of the table, a long run must follow on closely, or it may be a real one."""
        reach = NEXT_ROW_DAYS if len(run) <= FEW_DAYS else max(FEW_DAYS, 3 * usual_step)
        return reach + days[run[-1]] - days[run[0]]

    for run in inner:
        after = days[run.stop]
        if not before <= days[run[0]] <= after and fits_between(run, before, after):
            slips += run
        else:
            before = days[run[-1]]
    # Of two runs that disagree, the shorter is wrong, unless the later one opens a new year.
    is_new_year = date.fromordinal(days[last[0]]).month < date.fromordinal(before).month
    may_be_last = is_new_year or len(last) <= len(days) - len(last)
    if (
        may_be_last
        and days[last[0]] < before
        and fits_between(last, before, before + room_for(last))
    ):
        return [*slips, *last]
    after = days[first.stop]
    is_first_out = first.stop not in slips and days[first[-1]] > after
    if is_first_out and fits_between(first, after - room_for(first), after):
        return [*first, *slips]
    return slips


def _fits(first: int, last: int, earliest: float, latest: float) -> bool:
    """Whether some other year puts the days from `first` to `last` within those bounds."""
    years = ceil((earliest - 1 - first) / YEAR_DAYS) or 1
    return last + years * YEAR_DAYS <= latest + 1
