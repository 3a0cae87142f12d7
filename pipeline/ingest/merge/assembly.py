"""Turning the chosen values into days: budgets carried on, and doubtful days flagged."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from statistics import median

from pipeline.diary.measures import BUDGET, CALORIES, MEASURES, Doubt, Flag, Kind
from pipeline.diary.table import Day
from pipeline.ingest.merge.rivals import Claim, Merged
from pipeline.workspace.config import DateRange, ReadingSettings

USUAL_WINDOW_DAYS = 45
FEWEST_FOR_USUAL = 5


def assemble_days(merged: Merged, settings: ReadingSettings) -> list[Day]:
    values = {
        measure: {day: claim.entry.value for day, claim in merged.chosen[name].items()}
        for name, measure in MEASURES.items()
    }
    known = {day for by_day in values.values() for day in by_day}
    if not known:
        return []
    fasts = _ordinals(settings.fasts, min(known), max(known))
    days = sorted(known | fasts)
    values[CALORIES] = dict.fromkeys(fasts, 0.0) | values[CALORIES]
    values[BUDGET] = {each.start.toordinal(): each.kcal for each in settings.budget} | values[
        BUDGET
    ]
    vouched_for = {CALORIES: fasts}

    rows: dict[int, dict[str, float]] = {day: {} for day in days}
    flagged = {Flag.FAST: fasts, Flag.EXCLUDED: _ordinals(settings.exclude, days[0], days[-1])}
    for measure, by_day in values.items():
        if measure.kind is Kind.SETTING:
            values[measure] = by_day = _carried_on(by_day, days)
        for day, value in by_day.items():
            rows[day][measure.column] = round(value, measure.decimals)
        if measure.doubt:
            claims = merged.chosen[measure.name]
            judged = {day: claims[day] for day in claims if day not in vouched_for.get(measure, ())}
            for day, flag in _doubtful(judged, measure.doubt):
                flagged.setdefault(flag, set()).add(day)
    flagged[Flag.SURPLUS_VS_MEDIAN] = values[CALORIES].keys() - values[BUDGET].keys()
    return [
        Day(date.fromordinal(day), row, frozenset([f for f in flagged if day in flagged[f]]))
        for day, row in rows.items()
    ]


def _carried_on(changes: Mapping[int, float], days: Sequence[int]) -> dict[int, float]:
    starts = sorted(changes)
    return {day: changes[starts[at - 1]] for day in days if (at := bisect_right(starts, day))}


def _ordinals(ranges: Sequence[DateRange], first: int, last: int) -> set[int]:
    return {
        day
        for start, end in ranges
        for day in range(max(start.toordinal(), first), min(end.toordinal(), last) + 1)
    }


def _doubtful(claims: Mapping[int, Claim], doubt: Doubt) -> Iterator[tuple[int, Flag]]:
    """Each day is judged against earlier ones only, so that later data changes no estimate."""
    earlier: deque[float] = deque(maxlen=USUAL_WINDOW_DAYS)
    for day, claim in claims.items():
        value = claim.entry.value
        usual = median(earlier) if len(earlier) >= FEWEST_FOR_USUAL else doubt.assumed_usual
        # People type a day's total when it is done, but a log of items is of the day so far.
        typed_total = claim.export.app == "typed" and not claim.entry.itemised
        cut_short = claim.entry.unfinished if typed_total else claim.may_be_partial
        if value < min(doubt.low_share * usual, doubt.low_at_most):
            yield day, doubt.low
        elif cut_short and day + 1 not in claims and value < doubt.unfinished_share * usual:
            yield day, doubt.unfinished
        earlier.append(value)
