"""Rows whose year was mistyped. They would overwrite a real day, or become the diary's first."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby, pairwise

from pipeline.ingest.table.day_entries import DayRows

MOST_DAYS = 31  # in a run of slips, as through January
MOST_OUT_OF_ORDER = 0.25  # of a table's days, or its order shows nothing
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


def _misdated(days: Sequence[int]) -> Iterator[int]:
    """Their places, among one person's days as they are written."""
    if not (falls := sum(later < day for day, later in pairwise(days))):
        return
    if 2 * falls > len(days):  # the newest is at the top
        yield from (len(days) - 1 - place for place in _misdated(days[::-1]))
        return
    in_order = _longest_in_order(days)
    if len(days) - len(in_order) > MOST_OUT_OF_ORDER * len(days):
        return
    for above, below in pairwise([-1, *in_order, len(days)]):
        before = days[above] if above >= 0 else None
        after = days[below] if below < len(days) else None
        if len(strays := range(above + 1, below)) <= MOST_DAYS:
            yield from (at for at in strays if _fits_in_another_year(days[at], before, after))


def _longest_in_order(days: Sequence[int]) -> list[int]:
    """The places of a longest non-decreasing subsequence, by patience sorting."""
    ends: list[int] = []  # for each length, the place at which one of that length ends soonest
    previous: list[int] = []
    for place, day in enumerate(days):
        length = bisect_right(ends, day, key=days.__getitem__)
        previous.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [place]
    places = [ends[-1]]
    while previous[places[-1]] >= 0:
        places.append(previous[places[-1]])
    return places[::-1]


def _fits_in_another_year(day: int, before: int | None, after: int | None) -> bool:
    low = before or (after or day) - NEXT_ROW_DAYS
    high = after or low + NEXT_ROW_DAYS
    years = date.fromordinal(low).year - date.fromordinal(day).year
    return any(
        low - 1 <= day + YEAR_DAYS * shift <= high + 1 for shift in (years, years + 1) if shift
    )
