"""From a table to entries, by its layout. Every app's tables and people's own go through here."""

import re
from collections.abc import Collection
from dataclasses import replace

from pipeline.diary.measures import MEASURES, Kind
from pipeline.errors import UnreadableFileError
from pipeline.ingest.entries import ColumnRead, Export
from pipeline.ingest.questions import OpenQuestionError
from pipeline.ingest.table.amounts import column_unit
from pipeline.ingest.table.headings import LONGEST_HEADING
from pipeline.ingest.table.layout import ReadingContext, Table
from pipeline.ingest.table.own_entries import DatedRows, find_own, read_own
from pipeline.ingest.table.own_headings import ignoring_own, offer_of
from pipeline.ingest.table.row_reading import dated_rows, read_rows
from pipeline.ingest.table.samples import Samples
from pipeline.ingest.table.timing import settled_times


def try_extract(table: Table, context: ReadingContext) -> Export:
    """A table that cannot be read, or not yet, gives an export that says why."""
    path, app = table.place.path, table.layout.app
    try:
        return extract(table, context)
    except UnreadableFileError as error:
        return Export(path, "problem", app, str(error))
    except OpenQuestionError as error:
        return Export(path, app=app).waiting_for(error.question)


def extract(table: Table, context: ReadingContext) -> Export:
    found, samples = table, Samples()
    export = Export(table.place.path, "read", table.layout.app, table.layout.title)
    table, rows = _read_batch(found, ignoring_own(table, context), export, samples)
    layout = table.layout
    if layout.unused:
        return Export(export.path, "not needed", layout.app, layout.unused)
    for batch in found.later_rows:
        _read_batch(replace(found, rows=batch), context, export, samples)
    samples.add_to(export)
    export.app, export.title = layout.app, layout.title
    if layout.finish:
        layout.finish(table, export)
    own = find_own(table, context)
    if own and (rows := rows or _rows_without_measures(table, context)):
        for measure, column in own.items():
            read_own(table, measure, column, rows, export)
        if any(entry.kind is Kind.OWN for entry in export.entries):
            export.is_inferred = False
    if export.entries or export.set_aside:
        _note_columns(table, context, export, {column.place for column in own.values()})
    elif layout.by_hand and table.times:
        others = (at for at in range(len(table.titles)) if at != table.column(layout.date))
        export.offers += filter(None, (offer_of(table, at) for at in others))
    return export


def _rows_without_measures(table: Table, context: ReadingContext) -> DatedRows | None:
    """Of a table that holds only the person's own. None if it has no dates."""
    if table.column(table.layout.date) is None:
        return None
    return dated_rows(table, settled_times(table, context).days, {}, set())


def _read_batch(
    table: Table, context: ReadingContext, export: Export, samples: Samples
) -> tuple[Table, DatedRows | None]:
    """The table as it was read: prepared, with only the wanted rows, and with their times."""
    for names, pattern in table.layout.keep.items():
        if table.column(names) is not None:
            cells = table.cells(names)
            distinct = set(cells)
            wanted = set(filter(re.compile(pattern, re.IGNORECASE).fullmatch, distinct))
            table = table if wanted == distinct else table.only(map(wanted.__contains__, cells))
    if table.layout.prepare:
        table = table.layout.prepare(table, context, export)
    if table.layout.unused or not (columns := table.measure_columns()):
        return table, None
    times = settled_times(table, context)
    table = table if table.times else replace(table, times=times)
    return table, read_rows(table, columns, times, context, export, samples)


def _note_columns(
    table: Table, context: ReadingContext, export: Export, own: Collection[int | None]
) -> None:
    layout, sheet = table.layout, table.place.sheet
    titles = [title[:LONGEST_HEADING] for title in map(table.title_of, range(len(table.headings)))]
    own_read, export.columns = export.columns, []
    if table.times and (dates := table.column(layout.date)) is not None and dates < len(titles):
        export.columns.append(ColumnRead(titles[dates], "date", *table.times.order, sheet))
    given = {entry.measure for entry in export.entries}
    columns = [
        (measure, at) for measure in MEASURES.values() for at in table.all_columns_of(measure)
    ]
    for measure, column in columns:
        if measure.name in given:
            if len(measure.units) == 1:
                unit, why = None, ""
            elif table.column(layout.unit) is not None:
                unit, why = None, "each row gives its unit"
            else:
                unit, why = column_unit(table, measure, column, context.rule)
            export.columns.append(ColumnRead(titles[column], measure.name, unit or "", why, sheet))
    used = {*map(table.column, (layout.date, layout.person, *layout.fields))}
    used |= {column for _, column in columns}
    export.columns += own_read
    for column, title in enumerate(titles):
        if column in used or column in own:
            continue
        if table.headings[column].name or any(table.cells(column)):
            export.passed_over.append(title)
            export.offers += filter(None, [offer_of(table, column)])
