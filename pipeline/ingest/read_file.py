"""Sending each file to the reader for its content."""

import re
from collections.abc import Callable, Sequence

from pipeline.errors import UnreadableFileError
from pipeline.ingest.entries import Export
from pipeline.ingest.files.discover import READ_ERRORS, RawFile
from pipeline.ingest.sources import apple, fitbit_json
from pipeline.ingest.sources.manual import as_corrections
from pipeline.ingest.tables.grid import (
    WORKBOOK_STARTS,
    Row,
    split_rows,
    table_content,
    text_lines,
    workbook_sheets,
)
from pipeline.ingest.tables.layout import Place, Table
from pipeline.ingest.tables.reader import ReadingContext, read_table
from pipeline.ingest.tables.recognise import columns_found, find_delimiter, find_tables
from pipeline.workspace.folders import MANUAL_NAME

HEAD_BYTES = 65_536
NEVER_DATA = re.compile(r"\.(jpe?g|png|gif|heic|gpx|tcx|fit|mp[34]|html?|md)$", re.IGNORECASE)
UNKNOWN_TABLE = (
    "no date column beside steps, weight, calories or budget. "
    "Rename the columns, or map them under [[files]] in config/track.toml"
)


def read_file(file: RawFile, context: ReadingContext, advance: Callable[[int], None]) -> Export:
    """`advance` is told of bytes read, where a file is streamed."""
    try:
        return _read(file, context, advance)
    except UnreadableFileError as error:
        return Export(file.path, "problem", title=str(error))
    except READ_ERRORS:
        return Export(file.path, "problem", title="damaged or cut off. Export or download it again")


def _read(file: RawFile, context: ReadingContext, advance: Callable[[int], None]) -> Export:
    if context.rule.skip:
        return Export(file.path, "not needed", title="skipped in the config")
    if NEVER_DATA.search(file.name):
        return Export(file.path, "not needed", title="not a table")
    head = file.read(HEAD_BYTES)
    start = head[:64].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if not start and len(head) < 64:
        return Export(file.path, "unknown", title="empty. Export it again")
    if start.startswith(b"%PDF"):
        return Export(file.path, "unknown", title="a PDF. Export the data as CSV instead")
    if head.startswith(WORKBOOK_STARTS):
        return _read_workbook(file, context)
    if apple.is_export(head):
        return apple.read_export(file, context.zone, advance)
    if re.match(rb"<[?!]?\w", start):
        return Export(file.path, "not needed", title="XML, but not Apple Health's main export")
    if re.match(rb'[\[{]\s*([\[\]{}"]|$)', start):
        return fitbit_json.read_json(file, head, context.zone)
    return _read_text(file, head, context)


def _read_workbook(file: RawFile, context: ReadingContext) -> Export:
    sheets = workbook_sheets(table_content(file))
    tables = [
        table
        for name, rows in sheets.items()
        for table in find_tables(rows, Place(file.path, name, tuple(sheets)), context.rule)
    ]
    return _read_tables(file, tables, next(iter(sheets.values()), []), context)


def _read_text(file: RawFile, head: bytes, context: ReadingContext) -> Export:
    is_whole = len(head) < HEAD_BYTES
    # The head is cut after a line end, with its other half if the text is UTF-16.
    first_lines = None if is_whole else re.match(rb".*[\r\n]", head, re.DOTALL)
    if first_lines:
        head = head[: first_lines.end() + head.startswith(b"\xff\xfe")]
    lines, place = text_lines(head), Place(file.path)
    delimiter, tables = find_delimiter(lines, place, context.rule)
    if any(not table.layout.unused for table in tables):
        lines = lines if is_whole else text_lines(table_content(file))
        tables = find_tables(split_rows(lines, delimiter), place, context.rule)
    return _read_tables(file, tables, split_rows(lines[:10], delimiter), context)


def _read_tables(
    file: RawFile, tables: Sequence[Table], first_rows: Sequence[Row], context: ReadingContext
) -> Export:
    if not tables:
        found = f"Columns found: {columns_found(first_rows)}"
        return Export(file.path, "unknown", title=UNKNOWN_TABLE, aside=found)
    if file.path.lower() == MANUAL_NAME:
        tables = [as_corrections(table) for table in tables]
    parts = [read_table(table, context) for table in tables]
    export, *others = sorted(parts, key=lambda part: part.status != "read")
    for other in others:
        export.entries += other.entries
        export.set_aside += other.set_aside
    return export
