"""From a table's columns to the entries of a person's own measures."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from math import fsum
from typing import NamedTuple

from pipeline.diary.measures import CALORIES
from pipeline.diary.own_measures import (
    ANSWERS,
    OwnMeasure,
    in_unit,
    is_convertible,
    parse_own_value,
)
from pipeline.diary.quantities import Quantity, decimal_marks
from pipeline.diary.set_aside import Fix, SetAside
from pipeline.ingest.entries import ColumnRead, Entry, Export, Rank
from pipeline.ingest.table.amounts import BLANKS
from pipeline.ingest.table.cells import DITTOS, amount_as_written, without_formula, without_note
from pipeline.ingest.table.day_entries import DayRows
from pipeline.ingest.table.layout import ReadingContext, Table
from pipeline.ingest.table.own_headings import name_and_unit, own_columns, place_of

_THREE_DIGITS = re.compile(r"\d[.,]\d{3}(?!\d)")
# Levels and rates, which an hourly export lists beside its amounts.
_NEVER_ADDS = re.compile(r"[/%°]|\b(deg[cf]|bpm|ms|cm|in|mmhg|score|rate|index)\b", re.IGNORECASE)


class OwnColumn(NamedTuple):
    title: str
    cells: Sequence[str]
    place: int | None = None
    """None where it is some rows of a column that many measures share."""
    units: Sequence[str] = ()
    """Each row's, where the table has a column for that."""


class DatedRows(NamedTuple):
    """What reading the table's dates and other measures has shown of its rows."""

    dates: Sequence[int | None]
    days: DayRows
    faults: Mapping[int, str]
    """Why a row is set aside."""
    summaries: Collection[int]
    day_totals: Collection[int]


def find_own(table: Table, context: ReadingContext) -> dict[OwnMeasure, OwnColumn]:
    """No column is read twice, so food, steps and weight are never taken for anything else."""
    layout, measures = table.layout, context.own_measures
    if not measures or layout.source:
        return {}
    taken = {table.column(layout.date)}
    taken |= {at for measure in table.measure_columns() for at in table.all_columns_of(measure)}
    found = {
        measure: OwnColumn(table.titles[place], table.cells(place), place)
        for measure, place in own_columns(table, measures).items()
        if place not in taken and not context.rule.ignores(table.titles[place], place + 1)
    }
    return found if layout.by_hand else _in_named_rows(table, measures) | found


def _in_named_rows(table: Table, measures: Sequence[OwnMeasure]) -> dict[OwnMeasure, OwnColumn]:
    """An app may list a metric's name in one column, and its amount in another."""
    layout, found = table.layout, {}
    for built_in, (naming, _) in list(layout.rows_of.items())[:1]:
        labels, amounts = table.cells(naming), table.cells(layout.reads.get(built_in))
        distinct = sorted(set(labels))
        for measure in measures:
            if (place := place_of(measure, distinct)) is not None:
                title, pairs = distinct[place], zip(labels, amounts, strict=True)
                cells = [amount if label == title else "" for label, amount in pairs]
                found[measure] = OwnColumn(title, cells, units=table.cells(layout.unit))
    return found


def read_own(
    table: Table, measure: OwnMeasure, column: OwnColumn, rows: DatedRows, export: Export
) -> None:
    """Call it once the table's food has been read."""
    lines, sheet, values = table.rows.lines, table.place.sheet, dict[int, float]()
    for index, value in _values(table, measure, column):
        fault = rows.faults.get(index)
        if isinstance(value, float) and not fault:
            values[index] = value
        elif isinstance(value, float) or (rows.dates[index] and not fault):
            _set_aside(table, measure, column, index, fault or str(value), rows, export)
    food = [each for each in export.entries_of(CALORIES) if each.sheet == sheet]
    rank = table.layout.rank
    by_day = {
        key: known
        for key, indexes in rows.days.items()
        if (known := {index: values[index] for index in indexes if index in values})
    }
    is_any_yes = measure.is_yes_or_no or any(cell.lower() in ANSWERS for cell in set(column.cells))
    is_any_yes = is_any_yes and set(values.values()) <= {0, 1}
    adds = _adds_up(table, measure, column, by_day.values(), food)
    # An app writes zero on a day without data, but no alcohol on a day with food is a real zero.
    keeps_zero = table.layout.by_hand or rank == Rank.RESTORED
    days_with_food, before = {each.day for each in food}, len(export.entries)
    for (day, person), known in by_day.items():
        if rank != Rank.CORRECTION and (is_any_yes or adds):
            whole = max(known.values()) if is_any_yes else _total(known, rows.day_totals)
            known = {min(known): whole}
        export.entries += [
            Entry(measure.name, day, value, lines[index], rank, adds, person=person, sheet=sheet)
            for index, value in known.items()
            if value or keeps_zero or day in days_with_food
        ]
    if len(export.entries) > before:
        because = "a day's rows are added up" if adds and not is_any_yes else ""
        export.columns.append(ColumnRead(column.title, measure.name, "", because, sheet))


def _values(
    table: Table, measure: OwnMeasure, column: OwnColumn
) -> Iterator[tuple[int, float | str]]:
    """For each row that has anything, its value in the measure's unit, or why it has none."""
    decimals, heading_unit = _decimals(table, column.cells), name_and_unit(column.title)[1]
    amounts = {cell: _amount(cell, decimals) for cell in set(column.cells)}
    written = Counter(each.unit for cell in column.cells if (each := amounts[cell]))
    commonest = next((each for each, _ in written.most_common() if is_convertible(each)), "")
    unit = measure.unit or (heading_unit if is_convertible(heading_unit) else commonest) or ""
    wanted = "yes or no" if measure.is_yes_or_no else f"a number{f', in {unit}' if unit else ''}"
    above = None
    for index, cell in enumerate(column.cells):
        amount = above = above if cell.lower() in DITTOS else amounts[cell]
        if cell.lower() in BLANKS and not (amount and table.layout.by_hand):
            continue  # a person's "none" is an answer, but an app's is not
        if amount and not amount.unit:
            amount = amount._replace(unit=column.units[index] if column.units else heading_unit)
        value = in_unit(amount, unit) if amount else None
        if value is None:
            yield index, f"the {measure.label} cell is not {wanted}"
        elif not measure.is_possible(value):
            yield index, f"the {measure.label} cell is too large"
        else:
            yield index, float(value)


def _amount(cell: str, decimals: str) -> Quantity | None:
    cell = without_formula(cell)
    return parse_own_value(cell, decimals) or parse_own_value(without_note(cell), decimals)


def _decimals(table: Table, cells: Sequence[str]) -> str:
    """The mark that is decimal in 1.234: as the column shows, else the table, else the point."""
    if not _THREE_DIGITS.search(" ".join(distinct := set(cells))):
        return "."
    everything = (cell for at in range(len(table.headings)) for cell in set(table.cells(at)))
    return decimal_marks(distinct) or decimal_marks(everything) or "."


def _adds_up(
    table: Table,
    measure: OwnMeasure,
    column: OwnColumn,
    days: Collection[Mapping[int, float]],
    food: Sequence[Entry],
) -> bool:
    """Only parts add up: a food log's items do, unless a day's figure is repeated beside each."""
    if measure.adds is not None:
        return measure.adds and table.layout.rank != Rank.CORRECTION
    if not table.layout.by_hand:
        units = {unit for unit, cell in zip(column.units, column.cells, strict=False) if cell}
        is_level = _NEVER_ADDS.search(" ".join([column.title, *units]))
        return CALORIES.name in table.layout.adds and not is_level
    several = [set(known.values()) for known in days if len(known) > 1]
    is_repeated = 2 * sum(len(each) == 1 for each in several if any(each)) > sum(map(any, several))
    return any(each.itemised for each in food) and not is_repeated


def _total(known: Mapping[int, float], stated_totals: Collection[int]) -> float:
    """A row that gives the day's total is not one more item."""
    stated = [value for index, value in known.items() if index in stated_totals]
    items = fsum(value for index, value in known.items() if index not in stated_totals)
    return max([items, *stated])


def _set_aside(
    table: Table,
    measure: OwnMeasure,
    column: OwnColumn,
    index: int,
    reason: str,
    rows: DatedRows,
    export: Export,
) -> None:
    """A row that is faulty as a whole is listed once, whichever of its measures finds it so."""
    line, day, cell = table.rows.lines[index], rows.dates[index], column.cells[index]
    if index in rows.faults and any(row.line == line for row in export.set_aside):
        return
    fix: Fix = "none" if index in rows.summaries else "edit" if day else "date"
    detail = "" if table.layout.person else amount_as_written(cell)
    export.set_aside.append(SetAside(export.path, line, day, reason, detail, measure.name, fix=fix))
