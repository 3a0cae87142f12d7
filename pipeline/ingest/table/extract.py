"""From a table to entries, by its layout. Every app's tables and people's own go through here."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from math import inf
from operator import not_

from pipeline.diary.measures import CALORIES, MEASURES, Kind, Measure
from pipeline.diary.quantities import Quantity, parse_quantity
from pipeline.diary.set_aside import Fix, SetAside
from pipeline.errors import UnreadableFileError
from pipeline.ingest.entries import ColumnRead, Export, Rank
from pipeline.ingest.questions import OpenQuestionError
from pipeline.ingest.table import day_entries, parts
from pipeline.ingest.table.amounts import Amount, Amounts, column_amounts, column_unit
from pipeline.ingest.table.cells import amount_as_written
from pipeline.ingest.table.headings import LONGEST_HEADING
from pipeline.ingest.table.layout import ReadingContext, Table, Times
from pipeline.ingest.table.own_entries import DatedRows, find_own, read_own
from pipeline.ingest.table.own_headings import ignoring_own, offer_of
from pipeline.ingest.table.rows import where
from pipeline.ingest.table.samples import Samples
from pipeline.ingest.table.stones import with_odd_parts
from pipeline.ingest.table.timing import settled_times
from pipeline.ingest.table.wrong_years import rows_of_a_wrong_year

WRONG_YEAR = "its year does not fit the rows around it"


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
    times = settled_times(table, context)
    return _read_rows(table, {}, times, context, Export(table.place.path), Samples())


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
    return table, _read_rows(table, columns, times, context, export, samples)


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


def _read_rows(
    table: Table,
    columns: Mapping[Measure, int],
    times: Times,
    context: ReadingContext,
    export: Export,
    samples: Samples,
) -> DatedRows:
    layout, dates = table.layout, times.days
    amounts = {measure: _amounts_of(table, measure, context, export) for measure in columns}
    rows = _dated_rows(table, dates, amounts, set(columns.values()))
    set_aside: dict[tuple[int, str], SetAside] = {}
    whole_days: set[int] = set()
    for measure, column in columns.items():
        if not any(amounts[measure]):
            continue
        found = _with_faults(amounts[measure], rows, _cut_off_row(table, column))
        for row in _set_aside_rows(table, measure, column, found, rows, context):
            set_aside.setdefault((row.line, row.reason), row)
        if measure is CALORIES and layout.source:  # these add up elsewhere
            export.marks += [("partial", day) for at in found.set_aside if (day := dates[at])]
        if measure is CALORIES and layout.by_hand and CALORIES.name in layout.adds:
            whole_days = parts.whole_days(table, rows.days.values(), found.numbers)

        if measure.kind is Kind.READING:
            entries = day_entries.readings(table, measure, found.by_row, rows.days, times.clocks)
            if layout.source:
                sources = table.by_line(layout.source)
                for entry in entries:
                    samples.readings[sources[entry.line]].append(entry)
            else:
                export.entries += entries
        elif layout.source:
            _add_samples(table, measure, found.numbers, times, context, samples)
        elif measure.lead.name in layout.adds:
            whole = whole_days if measure.lead is CALORIES else ()
            export.entries += day_entries.sums(
                table, measure, found, rows.days, rows.day_totals, whole
            )
        else:
            export.entries += day_entries.totals(
                table, measure, found.by_row, rows.days, context.zone
            )
    export.set_aside += set_aside.values()
    return rows


def _amounts_of(
    table: Table, measure: Measure, context: ReadingContext, export: Export
) -> list[Amount]:
    """From the first of its columns that has anything in that row."""
    amounts: list[Amount] = []
    for column in table.all_columns_of(measure):
        read = column_amounts(table, measure, column, context.rule)
        if table.layout.by_hand and measure.unit_is_open:
            read = with_odd_parts(table, column, read, context, export)
        amounts = [a or b for a, b in zip(amounts, read, strict=True)] if amounts else read
    for column, doubt in table.layout.later.get(measure.name, ()):
        if doubt:
            read = column_amounts(table, measure, column, context.rule)
            doubted = (doubt if isinstance(each, Quantity) else None for each in read)
            amounts = [a or b for a, b in zip(amounts, doubted, strict=True)]
    return amounts


def _dated_rows(
    table: Table,
    dates: Sequence[int | None],
    amounts: Mapping[Measure, Sequence[Amount]],
    read_columns: set[int],
) -> DatedRows:
    layout = table.layout
    names_people = layout.person is not None and len(set(table.cells(layout.person)) - {""}) > 1
    people = table.cells(layout.person) if names_people else None
    days = day_entries.rows_by_day_and_person(dates, people)
    summaries, day_totals, slips = set[int](), set[int](), set[int]()
    if layout.by_hand:
        summaries, day_totals = parts.summary_rows(table, days.values(), amounts)
        slips = rows_of_a_wrong_year(days, table.rows.lines, is_log=layout.rank == Rank.CORRECTION)
    if of_no_day := summaries | slips:
        others = [None if index in of_no_day else day for index, day in enumerate(dates)]
        days = day_entries.rows_by_day_and_person(others, people)
    faults = dict.fromkeys(
        _shifted_rows(table, read_columns),
        "more cells than the header has. Put numbers with commas in quotes",
    )
    faults |= dict.fromkeys(() if all(dates) else where(map(not_, dates)), "no readable date")
    faults |= dict.fromkeys(slips, WRONG_YEAR)
    faults |= dict.fromkeys(summaries, "a total or an average of other rows")
    return DatedRows(dates, days, faults, summaries, day_totals)


def _with_faults(amounts: list[Amount], rows: DatedRows, cut_off: Mapping[int, str]) -> Amounts:
    """A row's fault sets its amount aside. Words in a row without a date are no amount at all."""
    for index, reason in {**rows.faults, **cut_off}.items():
        is_words = isinstance(amounts[index], str) and not rows.dates[index]
        is_passed_over = is_words and index not in rows.summaries
        amounts[index] = None if is_passed_over else amounts[index] and reason
    return Amounts(amounts)


def _set_aside_rows(
    table: Table,
    measure: Measure,
    column: int,
    found: Amounts,
    rows: DatedRows,
    context: ReadingContext,
) -> Iterator[SetAside]:
    if not found.set_aside:
        return
    unit, _ = column_unit(table, measure, column, context.rule)
    unit = (unit or measure.unit) if measure.unit == CALORIES.unit else unit
    later = (each.place for each in table.layout.later.get(measure.name, ()))
    lines, cells = table.rows.lines, list(map(table.cells, (column, *later)))
    for index in found.set_aside:
        day, reason = rows.dates[index], str(found.by_row[index])
        is_misdated = not day or reason == WRONG_YEAR
        fix: Fix = "none" if index in rows.summaries else "date" if is_misdated else "log"
        cell = next(filter(None, (each[index] for each in cells)), "")
        written = "" if table.layout.person else amount_as_written(cell)
        yield SetAside(
            table.place.path, lines[index], day, reason, written, measure.name, fix=fix, unit=unit
        )


def _add_samples(
    table: Table,
    measure: Measure,
    numbers: list[float],
    starts: Times,
    context: ReadingContext,
    samples: Samples,
) -> None:
    if not any(numbers):
        return
    layout, ends = table.layout, [inf] * len(numbers)
    if table.column(layout.end) is not None:
        ends = settled_times(table, context, layout.end).seconds()
    rows = zip(table.rows.lines, starts.seconds(), ends, numbers, strict=True)
    for day, source, row in compress(
        zip(starts.days, table.cells(layout.source), rows, strict=True), numbers
    ):
        samples.runs[measure, day or 0, source].extend(row)


def _shifted_rows(table: Table, read_columns: set[int]) -> list[int]:
    """Rows in which an unquoted `80,4` has pushed the later cells along. A split note has not."""
    last, widths = len(table.headings) - 1, table.rows.widths
    while last > max(read_columns, default=0) and not table.headings[last].name:
        last -= 1
    if max(widths, default=0) <= len(table.headings):
        return []
    too_wide = where(width > len(table.headings) for width in widths)
    return [
        index
        for index, row in zip(too_wide, map(table.rows.__getitem__, too_wide), strict=True)
        if any(row.cell(extra)[:1].isdecimal() for extra in (last, last + 1))
        and "".join(row.cells[len(table.headings) :]).strip()
        and (parse_quantity(row.cell(last + 1)) or last not in read_columns)
        and (last in read_columns or parse_quantity(row.cell(last)))
    ]


def _cut_off_row(table: Table, column: int) -> dict[int, str]:
    """People leave off empty cells at the end of a row, but apps do not."""
    is_possible = not table.layout.by_hand and column + 1 < len(table.headings)
    if is_possible and table.rows and table.rows.width_of(-1) == column + 1:
        return {len(table.rows) - 1: "the file looks cut off here"}
    return {}
