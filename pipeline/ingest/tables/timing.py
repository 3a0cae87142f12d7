"""Giving each row of a table its local day and time."""

import re
from datetime import tzinfo
from typing import NamedTuple

from pipeline.ingest.tables.cells import DITTOS
from pipeline.ingest.tables.date_columns import DateRules, parse_dates
from pipeline.ingest.tables.dates import (
    SECONDS_PER_DAY,
    Stamp,
    local_time,
    parse_offset,
    parse_time,
    unix_seconds,
)
from pipeline.ingest.tables.layout import Table


class Moment(NamedTuple):
    day: int
    clock: int | None


def order_in_heading(table: Table) -> str | None:
    """As in `Date (DD/MM/YYYY)`."""
    column = table.column(table.layout.date)
    name = (
        table.headings[column].name if column is not None and column < len(table.headings) else ""
    )
    found = re.search(r"\b(dd?|mm?|yy) (?:dd?|mm?) (?:yy|dd)", name)
    return found and {"d": "day-first", "m": "month-first", "y": "year-first"}[found[1][0]]


def row_moments(table: Table, rules: DateRules, zone: tzinfo | None) -> list[Moment | None]:
    """None for a row whose date cannot be read."""
    texts = table.cells(table.layout.date)
    stamps = parse_dates(texts, rules, table.place.path)
    clock, by_hand = table.layout.clock, table.layout.by_hand
    # Midnight on every row is how programs write plain dates, which no zone may shift.
    distinct = set(filter(None, stamps))
    if clock == "none" or (clock == "local" and not any(stamp.clock for stamp in distinct)):
        untimed = {stamp: Stamp(stamp.day) for stamp in distinct}
        stamps = [stamp and untimed[stamp] for stamp in stamps]
    time_texts = table.cells(table.layout.time)
    times = {text: parse_time(text) for text in set(time_texts) if text}
    as_above = DITTOS | ({""} if _dates_are_written_once(texts) else set()) if by_hand else set()

    moments: list[Moment | None] = []
    day_above, row_above = None, None
    for row in zip(stamps, texts, time_texts, table.cells(table.layout.offset), strict=True):
        if row == row_above:  # as most rows of a food log are
            moments.append(moments[-1])
            continue
        stamp, text, time_text, offset = row_above = row
        stamp = stamp or (Stamp(None) if text.lower() in as_above else None)
        day_above = stamp and (stamp.day or day_above)
        if stamp is None or day_above is None:
            moments.append(None)
            continue
        if not stamp.clock and (time := times.get(time_text)) and time.clock:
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
