"""From a column's amounts to each day's entries."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from datetime import tzinfo
from math import fsum
from typing import NamedTuple

from pipeline.diary.measures import Measure
from pipeline.diary.quantities import Quantity, parse_quantity
from pipeline.ingest.entries import Entry
from pipeline.ingest.tables.amounts import Amount
from pipeline.ingest.tables.dates import SECONDS_PER_DAY, local_time, parse_time, unix_seconds
from pipeline.ingest.tables.layout import Table
from pipeline.ingest.tables.parts import unknown_parts
from pipeline.ingest.tables.timing import Moment

DayRows = dict[tuple[int, str | None], list[int]]
"""The indexes of the rows of each day and person."""


class Unsummed(NamedTuple):
    stated_totals: Container[int]
    """Rows that give their day's total, beside its items."""
    whole_days: Container[int]
    """The first rows of days in which every row is a total."""


def _known(amounts: Sequence[Amount], rows: list[int]) -> dict[int, float]:
    return {row: amount.value for row in rows if type(amount := amounts[row]) is Quantity}


def readings(
    table: Table,
    measure: Measure,
    amounts: Sequence[Amount],
    days: DayRows,
    moments: Sequence[Moment | None],
) -> Iterator[Entry]:
    heights, rank, sheet = table.cells(table.layout.height), table.layout.rank, table.place.sheet
    for (day, person), rows in days.items():
        for row in rows:
            if isinstance(amount := amounts[row], Quantity) and (moment := moments[row]):
                height = parse_quantity(heights[row]) if heights[row] else None
                yield Entry(
                    *(measure.name, day, amount.value, table.rows[row].line, rank),
                    unit=amount.unit,
                    clock=moment.clock,
                    height_cm=(height and height.value) or None,
                    person=person,
                    sheet=sheet,
                )


def totals(
    table: Table, measure: Measure, amounts: Sequence[Amount], days: DayRows, zone: tzinfo | None
) -> Iterator[Entry]:
    """Each row is the day's whole."""
    layout, updated = table.layout, table.cells(table.layout.updated)
    for (day, person), rows in days.items():
        known = _known(amounts, rows)
        for row in [max(known, key=known.__getitem__)] if layout.device and known else known:
            yield Entry(
                *(measure.name, day, known[row], table.rows[row].line, layout.rank),
                unfinished=_written_by(updated[row], day, zone),
                person=person,
                sheet=table.place.sheet,
            )


def sums(
    table: Table,
    measure: Measure,
    amounts: Sequence[Amount],
    days: DayRows,
    moments: Sequence[Moment | None],
    unsummed: Unsummed,
) -> Iterator[Entry]:
    layout = table.layout
    devices = table.cells(layout.device) if table.column(layout.device) is not None else None
    unknown = set() if measure.part_of else unknown_parts(table, measure, amounts)
    several = sum(len(rows) > 1 and rows[0] not in unsummed.whole_days for rows in days.values())
    itemised = 2 * several > len(days)
    for (day, person), rows in days.items():
        if not (known := _known(amounts, rows)):
            continue
        first, is_partial = next(iter(known)), False
        if layout.by_hand and (stated := [row for row in known if row in unsummed.stated_totals]):
            values = {first: _stated_total(known, stated)}
        elif rows[0] in unsummed.whole_days:
            values = {
                row: value for value, row in {v: r for r, v in reversed(known.items())}.items()
            }
        else:
            values = {first: _fullest_device(known, devices) if devices else fsum(known.values())}
            is_partial = not unknown.isdisjoint(rows)
        span = _span([moments[row] for row in known]) if layout.windows else None
        for row, value in values.items():
            yield Entry(
                *(measure.name, day, value, table.rows[row].line, layout.rank, itemised),
                partial=is_partial,
                span=span,
                person=person,
                sheet=table.place.sheet,
            )


def _stated_total(known: dict[int, float], stated: list[int]) -> float:
    """A total for each meal is smaller than the day's items."""
    items = fsum(value for row, value in known.items() if row not in stated)
    return max(items, *(known[row] for row in stated))


def _fullest_device(known: dict[int, float], devices: Sequence[str]) -> float:
    by_device = defaultdict(list)
    for row, value in known.items():
        by_device[devices[row]].append(value)
    return max(map(fsum, by_device.values()))


def _span(moments: Sequence[Moment | None]) -> tuple[int, int]:
    clocks = [moment.clock for moment in moments if moment and moment.clock is not None]
    return (min(clocks), max(clocks)) if clocks else (0, SECONDS_PER_DAY)


def _written_by(text: str, day: int, zone: tzinfo | None) -> bool:
    stamp = parse_time(text) if text else None
    if stamp is None or stamp.day is None:
        return False
    if stamp.offset == 0:
        return local_time(unix_seconds(stamp.day, stamp.clock or 0), zone)[0] <= day
    return stamp.day <= day
