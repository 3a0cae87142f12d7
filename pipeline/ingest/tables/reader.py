"""The one table reader: a layout and its rows become entries. Every app's tables go through it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import tzinfo
from math import fsum

from pipeline.diary.measures import STEPS, WEIGHT, Kind, Measure
from pipeline.diary.quantities import Quantity, parse_quantity
from pipeline.ingest.entries import Entry, Export, SetAside
from pipeline.ingest.tables.amounts import column_amounts
from pipeline.ingest.tables.dates import (
    SECONDS_PER_DAY,
    DateRules,
    local_time,
    parse_time,
    unix_seconds,
)
from pipeline.ingest.tables.grid import Row
from pipeline.ingest.tables.layout import Table
from pipeline.ingest.tables.recognise import refuse_twin_columns
from pipeline.ingest.tables.timing import Moment, row_moments
from pipeline.workspace.choices import DateOrder
from pipeline.workspace.config import FileRule

_TOTAL = re.compile(r"(daily |day |sub)?totals?:?|sum|summe|gesamt", re.IGNORECASE)
_SUMMARY = re.compile(r"\b((sub)?totals?|sum|average|avg|mean)\b", re.IGNORECASE)

Item = tuple[Row, Moment, Quantity]


@dataclass(frozen=True)
class ReadingContext:
    """The user's settings as they apply to one file."""

    rule: FileRule
    date_order: DateOrder | None = None
    zone: tzinfo | None = None

    def date_rules(self, table: Table) -> DateRules:
        return DateRules(
            fixed_order=table.layout.date_order,
            order=self.rule.date_order or self.date_order,
            longest_span=table.layout.longest_span,
            format=self.rule.date_format,
            year=self.rule.year,
        )


def read_table(table: Table, context: ReadingContext) -> Export:
    if table.layout.adapt:
        table = replace(table, layout=table.layout.adapt(table))
    layout = table.layout
    if layout.unused:
        return Export(table.place.path, "not needed", layout.app, layout.unused)
    export = Export(table.place.path, "read", layout.app, layout.title)
    table = replace(table, rows=_wanted_rows(table))
    columns = table.measure_columns()
    moments = row_moments(table, context.date_rules(table), context.zone) if columns else []
    shifted = _shifted_lines(table, set(columns.values()))
    for measure, column in columns.items():
        if layout.by_hand:
            refuse_twin_columns(table, column)
        by_day: dict[int, list[Item]] = defaultdict(list)
        amounts = column_amounts(table, measure, column, context.rule)
        cut_off = _cut_off_row(table, column)
        for row, moment, amount in zip(table.rows, moments, amounts, strict=True):
            if amount is None or (moment is None and isinstance(amount, str)):
                continue
            if moment is None:
                reason = "no readable date"
            elif shifted and row.line in shifted:
                reason = "more cells than the header has. Put numbers with commas in quotes"
            elif row is cut_off:
                reason = "the file looks cut off here"
            elif isinstance(amount, str):
                reason = amount
            else:
                by_day[moment.day].append((row, moment, amount))
                continue
            export.set_aside.append(SetAside(export.path, row.line, moment and moment.day, reason))
        if measure.kind is Kind.READING:
            export.entries += _readings(table, measure, by_day)
        elif measure.lead.name in layout.adds:
            export.entries += _sums(table, measure, by_day)
        else:
            export.entries += _daily_totals(table, measure, by_day, context.zone)
    export.set_aside = list(dict.fromkeys(export.set_aside))
    if layout.finish:
        layout.finish(table, export)
    return export


def _wanted_rows(table: Table) -> list[Row]:
    rows = table.rows
    for names, pattern in table.layout.keep.items():
        if table.column(names) is not None:
            cells = replace(table, rows=rows).cells(names)
            wanted = {cell for cell in set(cells) if re.fullmatch(pattern, cell, re.IGNORECASE)}
            rows = [row for row, cell in zip(rows, cells, strict=True) if cell in wanted]
    if table.layout.by_hand:  # an undated total must not pass for a meal of the day above
        date_column = table.column(table.layout.date)
        rows = [
            row for row in rows if row.cell(date_column) or not _SUMMARY.search(" ".join(row.cells))
        ]
    return rows


def _shifted_lines(table: Table, read_columns: set[int]) -> set[int]:
    """Rows in which an unquoted `80,4` has pushed the later cells along. A split note has not."""
    last = len(table.headings) - 1
    while last > max(read_columns, default=0) and not table.headings[last].name:
        last -= 1
    return {
        row.line
        for row in table.rows
        if len(row.cells) > last + 1
        and any(row.cell(extra)[:1].isdecimal() for extra in (last, last + 1))
        and "".join(row.cells[len(table.headings) :]).strip()
        and (parse_quantity(row.cell(last + 1)) or last not in read_columns)
        and (last in read_columns or parse_quantity(row.cell(last)))
    }


def _cut_off_row(table: Table, column: int) -> Row | None:
    """People leave off empty cells at the end of a row, but apps do not."""
    for row in table.rows[-1:]:
        if column + 1 == len(row.cells) < len(table.headings) and not table.layout.by_hand:
            return row
    return None


def _readings(table: Table, measure: Measure, by_day: dict[int, list[Item]]) -> Iterator[Entry]:
    height_column, rank = table.column(table.layout.height), table.layout.rank
    for day, items in by_day.items():
        for row, moment, (value, unit) in items:
            height = None if height_column is None else parse_quantity(row.cell(height_column))
            cm = (height and height.value) or None
            yield Entry(measure.name, day, value, row.line, rank, unit, moment.clock, height_cm=cm)


def _daily_totals(
    table: Table, measure: Measure, by_day: dict[int, list[Item]], zone: tzinfo | None
) -> Iterator[Entry]:
    layout, updated_column = table.layout, table.column(table.layout.updated)
    for day, items in by_day.items():
        for row, _, amount in [max(items, key=_value)] if layout.device else items:
            unfinished = _written_by(row.cell(updated_column), day, zone)
            yield Entry(
                measure.name, day, amount.value, row.line, layout.rank, unfinished=unfinished
            )


def _value(item: Item) -> float:
    return item[2].value


def _sums(table: Table, measure: Measure, by_day: dict[int, list[Item]]) -> Iterator[Entry]:
    layout, device_column = table.layout, table.column(table.layout.device)
    itemised = any(len(items) > 1 for items in by_day.values())
    for day, items in by_day.items():
        if layout.by_hand and len(items) > 1:
            items = _without_repeats(table, items)
        total = max(
            fsum([amount.value for _, _, amount in group])
            for group in _by_device(items, device_column)
        )
        span = _span([moment for _, moment, _ in items]) if layout.windows else None
        line = items[0][0].line
        yield Entry(measure.name, day, total, line, layout.rank, span=span, itemised=itemised)


def _by_device(items: list[Item], column: int | None) -> Sequence[list[Item]]:
    if column is None:
        return [items]
    groups = defaultdict(list)
    for item in items:
        groups[item[0].cell(column)].append(item)
    return list(groups.values())


def _span(moments: list[Moment]) -> tuple[int, int]:
    clocks = [moment.clock or 0 for moment in moments]
    return (0, SECONDS_PER_DAY) if moments[0].clock is None else (min(clocks), max(clocks))


def _without_repeats(table: Table, items: list[Item]) -> list[Item]:
    totals = [item for item in items if any(_TOTAL.fullmatch(c.strip()) for c in item[0].cells)]
    if totals:
        return [max(totals, key=_value)]
    # Two identical rows of food are two servings, unless they also hold the day's steps or weight.
    daily = [table.column_of(measure) for measure in (STEPS, WEIGHT)]
    labelled = table.column("meal|item|name|food name|description") is not None
    kept = {
        tuple(row.cells)
        if not labelled and any(row.cell(column) for column in daily)
        else row.line: (row, moment, amount)
        for row, moment, amount in items
    }
    return list(kept.values())


def _written_by(text: str, day: int, zone: tzinfo | None) -> bool:
    stamp = parse_time(text) if text else None
    if stamp is None or stamp.day is None:
        return False
    if stamp.offset == 0:
        return local_time(unix_seconds(stamp.day, stamp.clock or 0), zone)[0] <= day
    return stamp.day <= day
