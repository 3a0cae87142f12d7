"""Writing to raw/manual.csv, which the user may also edit by hand."""

from collections.abc import Collection, Mapping
from datetime import date
from itertools import compress
from pathlib import Path

from pipeline.diary.measures import WEIGHT, YES_OR_NO, Kind, Measure
from pipeline.diary.own_measures import OwnMeasure, is_convertible
from pipeline.diary.quantities import Quantity, plain_number, written_weight
from pipeline.diary.table import OWN_DECIMALS
from pipeline.diary.units import WeightUnit, as_weight_unit
from pipeline.errors import DataError, UnreadableFileError
from pipeline.ingest.entries import Entry
from pipeline.ingest.formats.delimited import split_rows
from pipeline.ingest.formats.text import as_text, text_lines
from pipeline.ingest.recognise import HEAD_LINES, find_tables, split_head, tables_of_own
from pipeline.ingest.table.extract import extract
from pipeline.ingest.table.headings import measure_named, parse_heading
from pipeline.ingest.table.layout import Place, ReadingContext, Table
from pipeline.ingest.table.own_headings import name_and_unit, place_of
from pipeline.ingest.table.rows import Row, Rows
from pipeline.ingest.table.timing import settled_times
from pipeline.ingest.typed.manual import CONFIRMED, DELETED, PARTIAL, as_corrections, listed_in
from pipeline.workspace.config import ReadingSettings
from pipeline.workspace.folders import MANUAL_NAME
from pipeline.workspace.storage import csv_bytes, refuse_dangling_link, replace_files


def _context(settings: ReadingSettings) -> ReadingContext:
    rule = settings.rule_for(MANUAL_NAME)
    return ReadingContext(
        rule, settings.date_order, None, settings.typed_unit, settings.own_measures
    )


def logged_weights(path: Path, settings: ReadingSettings) -> list[Entry]:
    context = _context(settings)
    return extract(_load(path, context, None)[2], context).entries_of(WEIGHT)


class ManualFile:
    """Changes keep every other cell as the user left it. Hold the lock."""

    def __init__(self, path: Path, settings: ReadingSettings, unit: WeightUnit | None) -> None:
        """`unit` is that of a new file's weights, and of bare ones."""
        self.path, self.unit, self._context = path, unit, _context(settings)
        self._rows, self._delimiter, table = _load(path, self._context, unit)
        self._table, self._measures = table, settings.all_measures
        self._header = next(
            row
            for row in reversed(self._rows)
            if tuple(map(parse_heading, row.cells)) == table.headings
        )
        self._days = settled_times(table, self._context).days

    def _is_on(self, day: date) -> list[bool]:
        return [each == day.toordinal() for each in self._days]

    def values_on(self, day: date) -> dict[Measure, float]:
        """In the daily table's units."""
        if not any(is_on := self._is_on(day)):
            return {}
        values = {}
        for entry in extract(self._table.only(is_on), self._context).entries:
            self.unit = self.unit or as_weight_unit(entry.unit)
            measure = self._measures[entry.measure]
            unit = entry.unit or (self.unit if measure.unit_is_open else None)
            values[measure] = in_table_unit(measure, Quantity(entry.value, unit))
        return values

    def record(
        self, day: date, values: Mapping[Measure, Quantity], *, day_is_over: bool, confirm: bool
    ) -> None:
        row, table = self._row_of(day), self._table
        for measure, value in values.items():
            heading = f"{measure.name}_{value.unit}" if measure.unit_is_open else measure.column
            index = self._column(self._column_of(measure), heading)
            if isinstance(measure, OwnMeasure):
                _put(row, index, _own_cell(value, self._header.cell(index)))
            else:
                _put(row, index, _cell(value, table.headings[index].unit, measure))
        growing = [measure for measure in values if measure.kind is Kind.TOTAL and not day_is_over]
        self._relist(
            row, values, {PARTIAL: growing, CONFIRMED: values if confirm else (), DELETED: ()}
        )
        self._save()

    def erase(self, day: date, typed: Collection[Measure], exported: Collection[Measure]) -> None:
        table = self._table
        rows = list(compress(table.rows, self._is_on(day)))
        for row in rows:
            for measure in typed:
                _put(row, self._column(self._column_of(measure), measure.column), "")
            self._relist(row, typed, {PARTIAL: (), CONFIRMED: ()})
        if exported:
            self._relist(self._row_of(day), (), {DELETED: exported})
        empty = [id(row) for row in rows if sum(bool(cell.strip()) for cell in row.cells) <= 1]
        self._rows = [row for row in self._rows if id(row) not in empty]
        self._save()

    def _column_of(self, measure: Measure) -> int | None:
        if not isinstance(measure, OwnMeasure):
            return self._table.column_of(measure)
        if built_in := measure_named(measure.column):
            raise DataError(
                f'In your log, "{measure.column}" would be read as your {built_in.label}. '
                "Give that [[measure]] another name in the config."
            )
        return place_of(measure, self._header.cells)

    def _column(self, found: int | None, heading: str) -> int:
        if found is not None:
            return found
        width = max(len(row.cells) for row in self._rows)
        _put(self._header, width, heading)
        self._table.headings = tuple(map(parse_heading, self._header.cells))
        return width

    def _row_of(self, day: date) -> Row:
        table = self._table
        if same_day := list(compress(table.rows, self._is_on(day))):
            return same_day[-1]
        self._rows.append(row := Row(0, []))
        _put(row, self._column(table.column(table.layout.date), "date"), day.isoformat())
        return row

    def _relist(
        self, row: Row, dropped: Collection[Measure], added: Mapping[str, Collection[Measure]]
    ) -> None:
        for heading, measures in added.items():
            found = self._table.column(heading)
            listed = listed_in(row.cell(found)) - {measure.name for measure in dropped}
            listed |= {measure.name for measure in measures}
            if listed or found is not None:
                _put(row, self._column(found, heading), " ".join(sorted(listed)))
        last = len(self._header.cells) - 1
        _put(row, last, row.cell(last))

    def _save(self) -> None:
        encoding = as_text(self.path.read_bytes() if self.path.exists() else b"").encoding
        rows = [row.cells for row in self._rows]
        content = csv_bytes(rows, self._delimiter, encoding)
        if content.decode(encoding) != csv_bytes(rows, self._delimiter).decode():
            content = csv_bytes(rows, self._delimiter, "utf_8_sig")  # for a new measure's name
        replace_files({self.path: content}, durable=True)


def _load(path: Path, context: ReadingContext, unit: str | None) -> tuple[list[Row], str, Table]:
    place = Place(MANUAL_NAME)
    refuse_dangling_link(path)
    try:
        lines = text_lines(path.read_bytes()) if path.exists() else []
    except UnreadableFileError as error:
        raise DataError(f"{path} was left as it is: {error}.") from None
    if not "".join(lines).strip():
        lines = [f"date,{f'weight_{unit},' if unit else ''}steps,calories,{PARTIAL}\n"]
    delimiter, _, _ = split_head(lines[:HEAD_LINES], place, context.rule)
    rows = split_rows(lines, delimiter)
    tables = find_tables(rows, place, context.rule) or tables_of_own(
        Rows.of(rows), place, context.own_measures
    )
    if not tables:
        raise DataError(
            f"{path} was left as it is, because it has no header. "
            "Give it a first line like date,weight_kg,steps,calories"
        )
    return rows, delimiter, as_corrections(tables[-1])


def _put(row: Row, column: int, text: str) -> None:
    row.cells.extend([""] * (column + 1 - len(row.cells)))
    row.cells[column] = text


def in_table_unit(measure: Measure, amount: Quantity) -> float:
    return amount.value if measure.kind is Kind.OWN else measure.converted(*amount)


def _own_cell(value: Quantity, heading: str) -> str:
    if value.unit == YES_OR_NO:
        return "yes" if value.value else "no"
    number = plain_number(value.value, OWN_DECIMALS)
    # With exactly three decimals, it could be taken for a number of thousands.
    number += "0" if len(number.partition(".")[2]) == 3 else ""
    is_headed_otherwise = name_and_unit(heading)[1] not in ("", value.unit)
    return (
        f"{number} {value.unit}" if is_headed_otherwise and is_convertible(value.unit) else number
    )


def _cell(value: Quantity, column_unit: str | None, measure: Measure) -> str:
    """A number carries its unit unless its column's heading says the same."""
    if value.unit == "st":
        return written_weight(value.value, "st")
    number = plain_number(value.value, 2)
    assumed = column_unit or (None if measure.unit_is_open else measure.unit)
    return number if value.unit == assumed else f"{number} {value.unit}"
