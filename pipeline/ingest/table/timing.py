"""Giving each row of a table its local day and time."""

import re
from collections.abc import Container, Sequence
from dataclasses import replace
from datetime import tzinfo
from functools import cache
from operator import itemgetter, not_

from pipeline.ingest.entries import (
    IN_HEADING,
    SECONDS_PER_DAY,
    SET_FOR_ALL,
    SET_FOR_FILE,
    WRITTEN_BY_APP,
)
from pipeline.ingest.questions import OpenQuestionError
from pipeline.ingest.table.cells import DITTOS
from pipeline.ingest.table.date_columns import LEAP_YEAR, DateRules, Stamps, parse_dates
from pipeline.ingest.table.dates import (
    UNIX_DAY_ZERO,
    Stamp,
    local_time,
    parse_offset,
    parse_time,
    unix_seconds,
    unix_unit,
)
from pipeline.ingest.table.layout import Names, ReadingContext, Table, Times
from pipeline.ingest.table.rows import once_each, shared, where

ROWS_AT_ONCE = 10_000
_TIME_STARTS = re.compile(r"[ T]\d\d:\d\d")
_GO_TO_THE_ZONE: dict[str, set[int | None]] = {"local": {0}, "utc": {0, None}}
"""By a layout's clock, the offsets of the stamps that do."""

Numbers = list[int | None]


def _date_rules(table: Table, context: ReadingContext) -> DateRules:
    rule = context.rule
    orders = (
        (rule.date_order, SET_FOR_FILE),
        (_order_in_heading(table), IN_HEADING),
        (table.layout.date_order, WRITTEN_BY_APP),
        (context.date_order, SET_FOR_ALL),
    )
    order, because = next((each for each in orders if each[0]), (None, ""))
    is_binding = because in (SET_FOR_FILE, IN_HEADING)
    return DateRules(order, because, is_binding, rule.date_format, rule.year)


def _order_in_heading(table: Table) -> str | None:
    """As in `Date (DD/MM/YYYY)`."""
    column = table.column(table.layout.date)
    name = (
        table.headings[column].name if column is not None and column < len(table.headings) else ""
    )
    found = re.search(r"\b(dd?|mm?|yy) (?:dd?|mm?) (?:yy|dd)", name)
    return found and {"d": "day-first", "m": "month-first", "y": "year-first"}[found[1][0]]


def times_of(table: Table, context: ReadingContext) -> Times:
    """Of the table's rows. An open question comes with them, since they may never be needed."""
    return table.times or _times_in(table, table.layout.date, context)


def settled_times(table: Table, context: ReadingContext, names: Names = None) -> Times:
    """By the layout's column of dates, unless another is named. Raises an open question."""
    times = _times_in(table, names, context) if names else times_of(table, context)
    if times.question:
        raise OpenQuestionError(times.question)
    return times


def _times_in(table: Table, names: Names, context: ReadingContext) -> Times:
    layout, texts = table.layout, table.cells(names)
    times, offsets = _unix_times(texts) or _written_times(
        texts, _date_rules(table, context), table.place.path
    )
    days, clocks = times.days, times.clocks
    if not all(days):
        _fill_days_down(days, clocks, texts, by_hand=layout.by_hand)
    # Midnight on every row is how programs write plain dates, which no zone may shift.
    if layout.clock == "none" or (layout.clock == "local" and not any(clocks)):
        clocks = [None] * len(days)
    if table.column(layout.time) is not None and not all(clocks):
        for index, time in enumerate(once_each(parse_time, table.cells(layout.time))):
            if time and time.clock and not clocks[index]:
                _, clocks[index], offsets[index] = time
    shifted = _GO_TO_THE_ZONE.get(layout.clock, set())
    if layout.clock == "instant":
        shifted = set(offsets) - {None}
    if not shifted.isdisjoint(offsets):
        recorded = once_each(parse_offset, table.cells(layout.offset))
        _localise(days, clocks, offsets, shifted, recorded, context.zone)
    return times._replace(clocks=clocks)


def _unix_times(texts: Sequence[str]) -> tuple[Times, Numbers] | None:
    """A column of nothing else is converted as a whole."""
    if not (texts and len(texts[0]) > 8 and all(map(str.isdecimal, texts))):
        return None
    numbers = list(map(float, texts))
    if not (unit := unix_unit(min(numbers))) or unit != unix_unit(max(numbers)):
        return None
    seconds = [int(number) // unit for number in numbers]
    days: Numbers = [UNIX_DAY_ZERO + each // SECONDS_PER_DAY for each in seconds]
    return Times(days, [each % SECONDS_PER_DAY for each in seconds]), [0] * len(days)


def _written_times(texts: Sequence[str], rules: DateRules, path: str) -> tuple[Times, Numbers]:
    """With each row's offset."""
    dates, times = (not rules.format and _dates_and_times(texts)) or (texts, None)
    try:
        parsed, question = parse_dates(dates, rules, path), None
    except OpenQuestionError as error:
        any_rules = replace(rules, order="day-first", is_binding=True, year=LEAP_YEAR)
        parsed, question = parse_dates(dates, any_rules, path), error.question
    days, timed = parsed.each("day"), times or parsed
    clocks, offsets = timed.each("clock"), timed.each("offset")
    for index in where(map(not_, days)) if times and not all(days) else ():
        clocks[index] = offsets[index] = None  # or it would pass for a time under the day above
    return Times(days, clocks, parsed.order, question), offsets


def _dates_and_times(texts: Sequence[str]) -> tuple[list[str], Stamps] | None:
    """Stamps are all different, but if they line up, their two halves each repeat."""
    if not (found := texts and _TIME_STARTS.search(texts[0])):
        return None

    def halves(part: slice) -> list[str]:
        starts = range(0, len(texts), ROWS_AT_ONCE)
        return shared([*map(itemgetter(part), texts[at : at + ROWS_AT_ONCE])] for at in starts)

    endings, times = halves(slice(found.start(), None)), dict[str, Stamp]()
    for ending in set(endings):
        time = parse_time(ending[1:]) if _TIME_STARTS.match(ending) else None
        if time is None or time.day or time.clock is None:
            return None
        times[ending] = time
    return halves(slice(found.start())), Stamps(endings, times)


def _fill_days_down(days: Numbers, clocks: Numbers, texts: Sequence[str], *, by_hand: bool) -> None:
    """A time that stands alone is on the day above, as is a ditto mark."""
    as_above = DITTOS | ({""} if _dates_are_written_once(texts) else set()) if by_hand else set()
    for index in where(day is None for day in days):
        if index and (clocks[index] is not None or texts[index].lower() in as_above):
            days[index] = days[index - 1]


def _dates_are_written_once(texts: Sequence[str]) -> bool:
    """Whether meals are listed under a date. One undated last row is more likely a total."""
    last_dated = max((index for index, text in enumerate(texts) if text), default=0)
    return "" in texts[:last_dated] and texts.count("") * 4 >= len(texts)


def _localise(
    days: Numbers,
    clocks: Numbers,
    offsets: Numbers,
    shifted: Container[int | None],
    recorded: Numbers,
    zone: tzinfo | None,
) -> None:
    """Stamps whose offset is among the `shifted` say when, but not where."""

    def zone_offset(day: int, clock: int) -> int:
        instant = unix_seconds(day, clock)
        return unix_seconds(*local_time(instant, zone)) - instant

    @cache
    def steady_offset(day: int) -> int | None:
        """None on a day when the clocks change."""
        offset = zone_offset(day, 0)
        return offset if offset == zone_offset(day, SECONDS_PER_DAY) else None

    one_copy = dict[int, int]().setdefault
    rows = zip(days, clocks, offsets, recorded, strict=True)
    for index, (day, clock, offset, shift) in enumerate(rows):
        if day is None or clock is None or offset not in shifted:
            continue
        if offset:
            day, clock = divmod(day * SECONDS_PER_DAY + clock - offset, SECONDS_PER_DAY)
            days[index] = day
        if shift is None and (shift := steady_offset(day)) is None:
            shift = zone_offset(day, clock)
        clock += shift
        if not 0 <= clock < SECONDS_PER_DAY:
            days[index], clock = day + clock // SECONDS_PER_DAY, clock % SECONDS_PER_DAY
        clocks[index] = one_copy(clock, clock)
