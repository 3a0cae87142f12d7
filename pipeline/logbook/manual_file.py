"""Writing to raw/manual.csv, which the user may also edit by hand."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path

from pipeline.diary.measures import WEIGHT, Kind, Measure
from pipeline.diary.quantities import Quantity, plain_number
from pipeline.diary.units import LB_PER_STONE
from pipeline.errors import DataError, UnreadableFileError
from pipeline.ingest.entries import Entry
from pipeline.ingest.sources.manual import CONFIRMED, PARTIAL, as_corrections, listed_in
from pipeline.ingest.tables.grid import Row, as_text, split_rows, text_lines
from pipeline.ingest.tables.headings import parse_heading
from pipeline.ingest.tables.layout import Place, Table
from pipeline.ingest.tables.reader import ReadingContext, read_table
from pipeline.ingest.tables.recognise import find_delimiter, find_tables
from pipeline.ingest.tables.timing import row_moments
from pipeline.workspace.config import ReadingSettings
from pipeline.workspace.folders import MANUAL_NAME
from pipeline.workspace.storage import csv_bytes, replace_files


def _context(settings: ReadingSettings) -> ReadingContext:
    return ReadingContext(
        settings.rule_for(MANUAL_NAME), settings.date_order, None, settings.weight_unit
    )


def logged_weights(path: Path, settings: ReadingSettings) -> list[Entry]:
    context = _context(settings)
    return read_table(_load(path, context, None)[2], context).entries_of(WEIGHT)


def record_day(
    path: Path,
    day: date,
    values: Mapping[Measure, Quantity],
    settings: ReadingSettings,
    *,
    day_is_over: bool,
    new_file_unit: str | None,
    confirm: bool,
) -> None:
    """Set the day's values and keep every other cell as the user left it. Hold the lock."""
    context = _context(settings)
    rows, delimiter, table = _load(path, context, new_file_unit)
    header = next(
        row for row in reversed(rows) if tuple(map(parse_heading, row.cells)) == table.headings
    )

    def column(found: int | None, heading: str) -> int:
        if found is not None:
            return found
        width = max(len(row.cells) for row in rows)
        _put(header, width, heading)
        table.headings = tuple(map(parse_heading, header.cells))
        return width

    moments = row_moments(table, context.date_rules(table), None)
    same_day = [
        r for r, at in zip(table.rows, moments, strict=True) if at and at.day == day.toordinal()
    ]
    row = same_day[-1] if same_day else Row(0, [])
    if not same_day:
        rows.append(row)
        _put(row, column(table.column(table.layout.date), "date"), day.isoformat())
    for measure, value in values.items():
        heading = f"{measure.name}_{value.unit}" if measure.unit_is_open else measure.column
        index = column(table.column_of(measure), heading)
        _put(row, index, _cell(value, table.headings[index].unit, measure))
    names = {measure.name for measure in values}
    growing = {measure.name for measure in values if measure.kind is Kind.TOTAL and not day_is_over}
    for heading, added in ((PARTIAL, growing), (CONFIRMED, names if confirm else set())):
        listed = (listed_in(row.cell(table.column(heading))) - names) | added
        if listed or table.column(heading) is not None:
            _put(row, column(table.column(heading), heading), " ".join(sorted(listed)))
    _put(row, len(header.cells) - 1, row.cell(len(header.cells) - 1))
    encoding = as_text(path.read_bytes() if path.exists() else b"").encoding
    replace_files({path: csv_bytes((row.cells for row in rows), delimiter, encoding)}, durable=True)


def _load(path: Path, context: ReadingContext, unit: str | None) -> tuple[list[Row], str, Table]:
    place = Place(MANUAL_NAME)
    try:
        lines = text_lines(path.read_bytes()) if path.exists() else []
    except UnreadableFileError as error:
        raise DataError(f"{path} was left as it is: {error}.") from None
    if not "".join(lines).strip():
        lines = [f"date,{f'weight_{unit},' if unit else ''}steps,calories,{PARTIAL}\n"]
    delimiter, _ = find_delimiter(lines, place, context.rule)
    rows = split_rows(lines, delimiter)
    tables = find_tables(rows, place, context.rule)
    if not tables:
        raise DataError(
            f"{path} was left as it is, because it has no header. "
            "Give it a first line like date,weight_kg,steps,calories"
        )
    return rows, delimiter, as_corrections(tables[-1])


def _put(row: Row, column: int, text: str) -> None:
    row.cells.extend([""] * (column + 1 - len(row.cells)))
    row.cells[column] = text


def _cell(value: Quantity, column_unit: str | None, measure: Measure) -> str:
    """A number carries its unit unless its column's heading says the same."""
    if value.unit == "st":
        stones, pounds = divmod(round(value.value * LB_PER_STONE, 2), LB_PER_STONE)
        return f"{stones:.0f} st {plain_number(pounds, 2)} lb"
    number = plain_number(value.value, 2)
    assumed = column_unit or (None if measure.unit_is_open else measure.unit)
    return number if value.unit == assumed else f"{number} {value.unit}"
