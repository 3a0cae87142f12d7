"""One file to one export: which format it is in, and whose tables it holds."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import chain

from pipeline.diary.set_aside import SetAside
from pipeline.errors import UnreadableFileError
from pipeline.ingest.entries import LEFT_OUT, Export
from pipeline.ingest.files.discover import READ_ERRORS, RawFile
from pipeline.ingest.formats.delimited import split_pieces
from pipeline.ingest.formats.json_file import has_keys, layouts_table, lists_as_rows, parse_json
from pipeline.ingest.formats.long_text import sifted
from pipeline.ingest.formats.text import (
    as_text,
    lines_of,
    table_content,
    text_lines,
    text_pieces,
)
from pipeline.ingest.formats.workbook import WORKBOOK_STARTS, estimated_cells, workbook_sheets
from pipeline.ingest.recognise import HEAD_LINES, find_tables, split_head, tables_of_own
from pipeline.ingest.sources import LAYOUTS, apple_xml
from pipeline.ingest.sources.openscale import headerless_table
from pipeline.ingest.table.extract import try_extract
from pipeline.ingest.table.headings import measure_named
from pipeline.ingest.table.layout import Place, ReadingContext, Table
from pipeline.ingest.table.rows import Rows
from pipeline.ingest.typed.manual import as_copy_of_log, as_corrections
from pipeline.ingest.typed.notes import dated_lines, has_commas_of_a_note
from pipeline.ingest.typed.rearranged import rearranged
from pipeline.ingest.typed.search import UNKNOWN_TABLE, EstimatedCells, read_typed
from pipeline.ingest.typed.unheaded import unheaded_table
from pipeline.ingest.typed.week_grid.blocks import find_grid
from pipeline.workspace.copies import is_copy_of
from pipeline.workspace.folders import MANUAL_NAME

HEAD_BYTES = 65_536
DATABASE_START = b"SQLite format 3\0"
NEVER_DATA = re.compile(r"\.(jpe?g|png|gif|heic|gpx|tcx|fit|mp[34]|html?)$", re.IGNORECASE)
UNKNOWN_JSON = "JSON, but with no list of days with steps, weight or food"
_JSON_LAYOUTS = [layout for layout in LAYOUTS if layout.records is not None]
_JSON_WORD = re.compile(r'"([^"\d]{1,40})"')


def read_file(file: RawFile, context: ReadingContext, advance: Callable[[int], None]) -> Export:
    """`advance` is told of bytes read, where a file is streamed."""
    try:
        export = _by_format(file, context, advance)
    except UnreadableFileError as error:
        return Export(file.path, "problem", title=str(error))
    except READ_ERRORS:
        return Export(file.path, "problem", title="damaged or cut off. Export or download it again")
    if file.path.lower() != MANUAL_NAME and is_copy_of(file.name, MANUAL_NAME):
        return as_copy_of_log(export, context.rule)
    return export


def _by_format(file: RawFile, context: ReadingContext, advance: Callable[[int], None]) -> Export:
    if context.rule.skip:
        return Export(file.path, "not needed", title=LEFT_OUT)
    if NEVER_DATA.search(file.name):
        return Export(file.path, "not needed", title="not a table")
    head = file.read(HEAD_BYTES)
    start = head[:64].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if not start and len(head) < 64:
        return Export(file.path, "unknown", title="empty. Export it again")
    if start.startswith(b"%PDF"):
        return Export(file.path, "unknown", title="a PDF. Export the data as CSV instead")
    if head.startswith(WORKBOOK_STARTS):
        return _from_workbook(file, context)
    if head.startswith(DATABASE_START):
        return _from_database(file, context)
    if apple_xml.is_export(head):
        return apple_xml.read_export(file, context.zone, advance)
    if re.match(rb"<[?!]?\w", start):
        return Export(file.path, "not needed", title="XML, but not Apple Health's main export")
    if re.match(rb'[\[{]\s*([\[\]{}"]|$)', start):
        return _from_json(file, head, context)
    return _from_text(file, head, context, advance)


def _from_database(file: RawFile, context: ReadingContext) -> Export:
    from pipeline.ingest.formats import database  # sqlite3 is seldom needed
    from pipeline.ingest.sources import health_connect

    with database.opened(file) as opened:
        return health_connect.read_export(opened, file.path, context.zone)


def _from_json(file: RawFile, head: bytes, context: ReadingContext) -> Export:
    """An archive may hold thousands, so a file is parsed only if its name or first keys promise."""
    place, unknown = Place(file.path), Export(file.path, "not needed", title=UNKNOWN_JSON)
    layouts = [each for each in _JSON_LAYOUTS if each.belongs_at(place) and has_keys(head, each)]
    if used := [layout for layout in layouts if not layout.unused]:
        document = parse_json(file)
        tables = (layouts_table(document, layout, place) for layout in used)
        dated = [table for table in tables if any(table.cells(table.layout.date))]
        return _as_one(file, [try_extract(table, context) for table in dated]) if dated else unknown
    if layouts:
        return Export(file.path, "not needed", layouts[0].app, layouts[0].unused)
    words = set(_JSON_WORD.findall(head.replace(b"\0", b"").decode(errors="replace")))
    if "/" in file.path and not any(map(measure_named, words)):
        return unknown
    export = _from_sheets(file, lists_as_rows(parse_json(file)), context)
    return unknown if export.title == UNKNOWN_TABLE else export


def _from_workbook(file: RawFile, context: ReadingContext) -> Export:
    content = table_content(file)
    sheets = {
        name: sheet if isinstance(sheet, str) else Rows.of(sheet)
        for name, sheet in workbook_sheets(content).items()
    }
    return _from_sheets(file, sheets, context, partial(estimated_cells, content))


def _from_sheets(
    file: RawFile,
    sheets: Mapping[str, Rows | str],
    context: ReadingContext,
    estimated: Callable[[str], set[tuple[int, int]]] = lambda _: set(),
) -> Export:
    """A sheet that cannot be read comes as the reason why."""
    parts = []
    for name, rows in sheets.items():
        if context.rule.ignores(name):
            continue
        if isinstance(rows, str):
            reason = f'its sheet "{name}" is not read: {rows}'
            parts.append(Export(file.path, "problem", title=reason))
        else:
            place = Place(file.path, name, tuple(sheets))
            tables = find_tables(rows, place, context.rule)
            parts += _from_rows(rows, tables, place, context, partial(estimated, name))
    return _as_one(file, parts)


def _from_text(
    file: RawFile, head: bytes, context: ReadingContext, advance: Callable[[int], None]
) -> Export:
    is_whole = len(head) < HEAD_BYTES
    # The head is cut after a line end, with its other half if the text is UTF-16.
    first_lines = None if is_whole else re.match(rb".*[\r\n]", head, re.DOTALL)
    if first_lines:
        head = head[: first_lines.end() + head.startswith(b"\xff\xfe")]
    lines, place, rule = text_lines(head), Place(file.path), context.rule
    delimiter, rows, tables = split_head(lines[:HEAD_LINES], place, rule)
    if not is_whole and tables and tables[0].layout.sifted_by and tables[0].rows:
        table = sifted(tables[0], file, as_text(head).encoding, delimiter, advance)
        return try_extract(table, context)
    is_table = bool(tables or (delimiter != " " and unheaded_table(rows, place)))
    if is_table and not tables and delimiter == ",":
        is_table = not has_commas_of_a_note(lines[:HEAD_LINES])
    note = None if is_table or find_grid(rows) else dated_lines(lines[:HEAD_LINES])
    if note:
        rows, tables = note, find_tables(note, place, rule)
    is_promising = any(not table.layout.unused for table in tables)
    if (is_whole and len(lines) <= HEAD_LINES) or not (is_whole or is_promising):
        # The first rows are all that there is, or show whether the rest is worth splitting.
        export = _as_one(file, _from_rows(rows, tables, place, context))
        if is_whole or not export.gives_readings:
            return export
    pieces = ["".join(lines)] if is_whole else text_pieces(table_content(file))
    if note:
        rows = dated_lines(chain.from_iterable(map(lines_of, pieces)))
    else:
        rows = split_pieces(pieces, delimiter)
    return _as_one(file, _from_rows(rows, find_tables(rows, place, rule), place, context))


def _from_rows(
    rows: Rows,
    tables: Sequence[Table],
    place: Place,
    context: ReadingContext,
    estimated: EstimatedCells = set,
) -> list[Export]:
    """An export for each table. `tables` are those with a known header."""
    if not tables and context.own_measures:
        tables = tables_of_own(rows, place, context.own_measures)
    if place.path.lower() == MANUAL_NAME and tables:
        return [try_extract(as_corrections(table), context) for table in tables]
    if not tables and (table := headerless_table(rows, place)):
        return [try_extract(table, context)]
    is_by_position = any(isinstance(at, int) for at in (context.rule.columns or {}).values())
    is_typed = all(table.layout.by_hand for table in tables) and not is_by_position
    if is_typed and (ordinary := rearranged(rows)) is not rows:
        rows, tables = ordinary, find_tables(ordinary, place, context.rule)
    return read_typed(rows, tables, place, context, estimated)


def _as_one(file: RawFile, parts: Sequence[Export]) -> Export:
    """One bad sheet or table does not discard the others."""
    order = ("read", "problem", "not needed", "unknown")
    parts = sorted(parts, key=lambda part: (not part.entries, order.index(part.status)))
    export, *others = parts or [Export(file.path, "unknown", title=UNKNOWN_TABLE)]
    for other in others:
        export.add(other)
        if other.status == "problem" and not other.question:
            export.set_aside.append(SetAside(file.path, 1, None, other.title))
    return export
