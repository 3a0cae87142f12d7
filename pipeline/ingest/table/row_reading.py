"""A table's dated rows as entries, and those of them that are set aside."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import compress
from math import inf
from operator import not_

from pipeline.diary.measures import CALORIES, Kind, Measure
from pipeline.diary.quantities import Quantity, parse_quantity
from pipeline.diary.set_aside import Fix, SetAside
from pipeline.ingest.entries import Export, Rank
from pipeline.ingest.table import day_entries, parts
from pipeline.ingest.table.amounts import Amount, Amounts, column_amounts, column_unit
from pipeline.ingest.table.cells import amount_as_written
from pipeline.ingest.table.layout import ReadingContext, Table, Times
from pipeline.ingest.table.own_entries import DatedRows
from pipeline.ingest.table.rows import where
from pipeline.ingest.table.samples import Samples
from pipeline.ingest.table.stones import with_odd_parts
from pipeline.ingest.table.timing import settled_times
from pipeline.ingest.table.wrong_years import rows_of_a_wrong_year

WRONG_YEAR = "its year does not fit the rows around it"


def read_rows(
    table: Table,
    columns: Mapping[Measure, int],
    times: Times,
    context: ReadingContext,
    export: Export,
    samples: Samples,
) -> DatedRows:
    layout, dates = table.layout, times.days
    amounts = {measure: _amounts_of(table, measure, context, export) for measure in columns}
    rows = dated_rows(table, dates, amounts, set(columns.values()))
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


def dated_rows(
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
