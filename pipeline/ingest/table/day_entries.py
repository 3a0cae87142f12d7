"""From a column's amounts to each day's entries."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import tzinfo
from itertools import compress, groupby, repeat
from math import fsum

from pipeline.diary.measures import Measure
from pipeline.diary.quantities import Quantity
from pipeline.ingest.entries import Entry, entries_from
from pipeline.ingest.table.amounts import Amount, Amounts
from pipeline.ingest.table.dates import local_time, parse_time, unix_seconds
from pipeline.ingest.table.layout import Table
from pipeline.ingest.table.parts import unknown_parts
from pipeline.ingest.table.rows import Key, picked

DayKey = tuple[int, str | None]
DayRows = dict[DayKey, Sequence[int]]
"""The indexes of the rows of each day and person."""
Clocks = Sequence[int | None]


def rows_by_day(keys: Sequence[Key | None]) -> dict[Key, Sequence[int]]:
    """A day's rows mostly stand together."""
    days: dict[Key, range | list[int]] = {}
    stop = 0
    for key, run in groupby(keys):
        start, stop = stop, stop + len(list(run))
        if key is None:
            continue
        if (rows := days.get(key)) is None:
            days[key] = range(start, stop)
        else:
            days[key] = rows = rows if isinstance(rows, list) else list(rows)
            rows += range(start, stop)
    return dict(days)


def rows_by_day_and_person(
    dates: Sequence[int | None], people: Sequence[str] | None = None
) -> DayRows:
    """Without the rows that have no date."""
    if people is None:
        return {(day, None): rows for day, rows in rows_by_day(dates).items()}
    pairs = zip(dates, people, strict=True)
    return rows_by_day([(day, person) if day else None for day, person in pairs])


def _known(amounts: Sequence[Amount], rows: Sequence[int]) -> dict[int, float]:
    return {row: amount.value for row in rows if type(amount := amounts[row]) is Quantity}


def readings(
    table: Table,
    measure: Measure,
    amounts: Sequence[Amount],
    days: DayRows,
    clocks: Clocks,
) -> Iterator[Entry]:
    rank, sheet, lines = table.layout.rank, table.place.sheet, table.rows.lines
    for (day, person), rows in days.items():
        for row in rows:
            if isinstance(amount := amounts[row], Quantity):
                yield Entry(
                    *(measure.name, day, amount.value, lines[row], rank),
                    unit=amount.unit,
                    clock=clocks[row],
                    person=person,
                    sheet=sheet,
                )


def totals(
    table: Table, measure: Measure, amounts: Sequence[Amount], days: DayRows, zone: tzinfo | None
) -> Iterator[Entry]:
    """Each row is the day's whole."""
    layout, updated, lines = table.layout, table.cells(table.layout.updated), table.rows.lines
    for (day, person), rows in days.items():
        known = _known(amounts, rows)
        for row in [max(known, key=known.__getitem__)] if layout.device and known else known:
            yield Entry(
                *(measure.name, day, known[row], lines[row], layout.rank),
                unfinished=_written_by(updated[row], day, zone),
                person=person,
                sheet=table.place.sheet,
            )


def sums(
    table: Table,
    measure: Measure,
    found: Amounts,
    days: DayRows,
    stated_totals: Collection[int],
    whole_days: Collection[int],
) -> list[Entry]:
    """`stated_totals` are rows that give their day's total, beside its items. `whole_days` are the
    first rows of days in which every row is a total.
    """
    layout, lines, amounts, numbers = table.layout, table.rows.lines, found.by_row, found.numbers
    devices = table.cells(layout.device) if table.column(layout.device) is not None else None
    unknown = set() if measure.part_of else unknown_parts(table, measure, found)
    several = sum(len(rows) > 1 and rows[0] not in whole_days for rows in days.values())
    itemised, sheet = 2 * several > len(days), table.place.sheet
    name, rest = measure.name, Entry("", 0, 0, 0, layout.rank, itemised, sheet=sheet)[4:]
    totals = list(map(fsum, map(picked, repeat(numbers), days.values())))
    summed = entries_from(
        (
            name,
            day,
            total,
            lines[rows[0] if numbers[rows[0]] else min(_known(amounts, rows))],
            *rest,
        )
        for ((day, _), rows), total in compress(zip(days.items(), totals, strict=True), totals)
    )
    if not (stated_totals or whole_days or devices or unknown or layout.person is not None):
        return summed
    entries = []
    for entry, ((_, person), rows) in zip(summed, compress(days.items(), totals), strict=True):
        known = _known(amounts, rows)
        entry = entry._replace(person=person)
        if stated := [row for row in known if row in stated_totals]:
            entries.append(entry._replace(value=_stated_total(known, stated)))
        elif rows[0] in whole_days:
            firsts = {value: row for row, value in reversed(known.items())}
            entries += (entry._replace(value=v, line=lines[row]) for v, row in firsts.items())
        else:
            value = _fullest_device(known, devices) if devices else entry.value
            entries.append(entry._replace(value=value, partial=not unknown.isdisjoint(rows)))
    return entries


def _stated_total(known: dict[int, float], stated: list[int]) -> float:
    """A total for each meal is smaller than the day's items."""
    items = fsum(value for row, value in known.items() if row not in stated)
    return max(items, *(known[row] for row in stated))


def _fullest_device(known: dict[int, float], devices: Sequence[str]) -> float:
    by_device = defaultdict(list)
    for row, value in known.items():
        by_device[devices[row]].append(value)
    return max(map(fsum, by_device.values()))


def _written_by(text: str, day: int, zone: tzinfo | None) -> bool:
    stamp = parse_time(text) if text else None
    if stamp is None or stamp.day is None:
        return False
    if stamp.offset == 0:
        return local_time(unix_seconds(stamp.day, stamp.clock or 0), zone)[0] <= day
    return stamp.day <= day
