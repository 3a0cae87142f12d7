"""Giving each row of a table its local day and time."""

from datetime import tzinfo
from typing import NamedTuple

from pipeline.ingest.tables.dates import (
    SECONDS_PER_DAY,
    DateRules,
    Stamp,
    local_time,
    parse_dates,
    parse_offset,
    parse_time,
    unix_seconds,
)
from pipeline.ingest.tables.layout import Table


class Moment(NamedTuple):
    day: int
    clock: int | None


def row_moments(table: Table, rules: DateRules, zone: tzinfo | None) -> list[Moment | None]:
    """None for a row whose date cannot be read."""
    texts = table.cells(table.layout.date)
    lines = (row.line for row in table.rows)
    stamps = parse_dates(zip(lines, texts, strict=True), rules, table.place.path)
    clock = table.layout.clock
    # Midnight on every row is how programs write plain dates, which no zone may shift.
    if clock == "none" or (clock == "local" and not any(stamp.clock for stamp in stamps.values())):
        stamps = {text: Stamp(stamp.day) for text, stamp in stamps.items()}
    time_texts = table.cells(table.layout.time)
    times = {text: parse_time(text) for text in set(time_texts) if text}
    carries_dates = table.layout.by_hand and _dates_are_written_once(texts)

    moments: list[Moment | None] = []
    day_above, row_above = None, None
    for row in zip(texts, time_texts, table.cells(table.layout.offset), strict=True):
        if row == row_above:  # as most rows of a food log are
            moments.append(moments[-1])
            continue
        text, time_text, offset = row_above = row
        stamp = stamps.get(text, Stamp(None) if carries_dates and not text else None)
        day_above = stamp and (stamp.day or day_above)
        if stamp is None or day_above is None:
            moments.append(None)
            continue
        if not stamp.clock and (time := times.get(time_text)):
            stamp = time
        recorded = parse_offset(offset) if offset else None
        moments.append(_localise(day_above, stamp, clock == "utc", recorded, zone))
    return moments


def _dates_are_written_once(texts: list[str]) -> bool:
    """Whether meals are listed under a date. One undated last row is more likely a total."""
    last_dated = max((index for index, text in enumerate(texts) if text), default=0)
    return "" in texts[:last_dated] and texts.count("") * 4 >= len(texts)


def _localise(
    day: int, stamp: Stamp, utc: bool, recorded_offset: int | None, zone: tzinfo | None
) -> Moment:
    # UTC says when, not where. Any other offset is already the local time of the reading.
    if stamp.clock is None or not (stamp.offset == 0 or (utc and stamp.offset is None)):
        return Moment(day, stamp.clock)
    if recorded_offset is None:
        return Moment(*local_time(unix_seconds(day, stamp.clock), zone))
    days, clock = divmod(stamp.clock + recorded_offset, SECONDS_PER_DAY)
    return Moment(day + days, clock)
