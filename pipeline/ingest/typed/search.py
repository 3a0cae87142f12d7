"""Reading the tables among some rows that are no app's: under a header, in a grid, or bare."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace

from pipeline.diary.set_aside import SetAside
from pipeline.ingest.entries import Export
from pipeline.ingest.questions import OpenQuestionError
from pipeline.ingest.table.extract import try_extract
from pipeline.ingest.table.headings import LONGEST_HEADING
from pipeline.ingest.table.layout import Place, ReadingContext, Table
from pipeline.ingest.table.rows import Rows, where_each
from pipeline.ingest.typed.layout import TYPED
from pipeline.ingest.typed.notes import is_a_dated_amount
from pipeline.ingest.typed.shapes import untangled
from pipeline.ingest.typed.unheaded import unheaded_table
from pipeline.ingest.typed.week_grid.blocks import Grid, find_grid

UNKNOWN_TABLE = "no date column beside steps, weight, calories or budget"
NOTHING_CONFIRMED = "no column holds what its heading says"
UNDATED_GRID = "a grid of weeks without dates. Put each week's first date beside it"

EstimatedCells = Callable[[], Container[tuple[int, int]]]


def read_typed(
    rows: Rows,
    tables: Sequence[Table],
    place: Place,
    context: ReadingContext,
    estimated: EstimatedCells = set,
) -> list[Export]:
    """`tables` are those that were found by their headers."""
    if all(table.layout is TYPED for table in tables):
        grid = find_grid(rows)
        if grid and (exports := _read_grid(grid, tables, place, context, estimated)):
            return exports
    if not tables and (bare := unheaded_table(rows, place)):
        tables = [bare]
    parts = (untangled(table) if table.layout.by_hand else [table] for table in tables)
    exports = [_read(table, context) for part in parts for table in part]
    if exports and exports[0].entries and tables[0].layout.by_hand:
        exports[0].set_aside += _stray_lines(rows, exports, place)
    return exports


def _stray_lines(rows: Rows, exports: Sequence[Export], place: Place) -> Iterator[SetAside]:
    """A day that is written in one cell, as when a list turns into a table or loses its commas."""
    accounted_for = {row.line for each in exports for row in each.set_aside}
    for index in where_each(lambda width: width == 1, rows.widths):
        line, (text,) = rows[index]
        if line not in accounted_for and is_a_dated_amount(text):
            yield SetAside(place.path, line, None, "it is not laid out like the table's rows")


def _read(table: Table, context: ReadingContext) -> Export:
    export = try_extract(table, context)
    if export.status != "read" or export.entries or export.set_aside or not table.layout.by_hand:
        return export
    if export.question:
        return replace(export.waiting_for(export.question), is_inferred=True)
    if export.unread:
        return replace(export, status="unknown", title=NOTHING_CONFIRMED)
    if table.measure_columns():
        return export
    titles = [title[:LONGEST_HEADING] for title in table.titles if title and table.has_header]
    return Export(
        export.path, "unknown", title=UNKNOWN_TABLE, passed_over=titles, offers=export.offers
    )


def _read_grid(
    grid: Grid,
    tables: Sequence[Table],
    place: Place,
    context: ReadingContext,
    estimated: EstimatedCells,
) -> list[Export]:
    """Nothing, if it is only a summary beside an ordinary table."""
    from pipeline.ingest.typed.week_grid.dating import is_by_the_day, is_dated
    from pipeline.ingest.typed.week_grid.tables import grid_tables

    if is_by_the_day(grid):
        return []
    if not is_dated(grid):
        has_log = any(table.names_its_dates for table in tables)
        return [] if has_log else [Export(place.path, "problem", "typed", UNDATED_GRID)]
    try:
        weeks, set_aside = grid_tables(grid, place, context, estimated())
    except OpenQuestionError as error:
        return [Export(place.path, app="typed").waiting_for(error.question)]
    exports = [_read(table, context) for table in weeks]
    for export in exports[:1]:
        export.set_aside += set_aside
    return exports
