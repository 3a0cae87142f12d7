"""Finding the known tables in rows of cells. Nothing is parsed here."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain

from pipeline.diary.own_measures import OwnMeasure
from pipeline.diary.quantities import parse_quantity
from pipeline.ingest.formats.delimited import splittings
from pipeline.ingest.sources import LAYOUTS
from pipeline.ingest.table.dates import looks_like_date
from pipeline.ingest.table.headings import Heading, parse_heading
from pipeline.ingest.table.layout import Layout, Place, Table
from pipeline.ingest.table.own_headings import place_of
from pipeline.ingest.table.rows import HEADER_SEARCH_ROWS, Row, Rows, where, where_each
from pipeline.ingest.typed.layout import DATE, TYPED, mapped_layout
from pipeline.workspace.config import FileRule

HEAD_LINES = 2 * HEADER_SEARCH_ROWS
MOST_HEADER_TRIES = 5000  # rows with no date or number that are checked for being a later header
MOST_COLUMNS = 1000
_NO_ROWS = Rows.of([])
_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(r"\s*\d[\d.,\s]*")


@lru_cache(maxsize=512)
def _layouts_that_fit(headings: tuple[Heading, ...]) -> list[Layout]:
    return [layout for layout in LAYOUTS if layout.records is None and layout.fits(headings)]


def _header_cells(row: Row) -> list[str]:
    filled = [cell for cell in row.cells if cell.strip()]
    # A spreadsheet can fold a whole header into one cell.
    if len(filled) == 1 and filled[0].count('"') > 1:
        _, unfolded = next(splittings(filled))
        return unfolded[0].cells if unfolded else row.cells
    return row.cells


def _table_at(row: Row, place: Place, mapped: Layout | None) -> Table | None:
    titles = tuple(cell.strip() for cell in _header_cells(row)[:MOST_COLUMNS])
    headings = tuple(map(parse_heading, titles))
    if not any(heading.name for heading in headings[1:]):
        return None
    layouts = ([mapped] if mapped.fits(headings) else []) if mapped else _layouts_that_fit(headings)
    layout = next((layout for layout in layouts if layout.belongs_at(place)), None)
    if not layout:
        return None
    table = Table(layout, place, headings, _NO_ROWS, titles)
    # A row of settings, like `Units,1.0,kg`, has a measure's name in it too.
    is_setting = (
        layout.by_hand and not table.names_its_dates and any(map(_NUMBER.fullmatch, titles))
    )
    return None if is_setting else table


def _doubtful_rows(rows: Rows, date_column: int, ends_at: str) -> list[int]:
    """Those that may not be a table's own: they have no date, or they start a section."""
    doubtful = where_each(lambda cell: not _DIGIT.search(cell), rows.column(date_column))
    if ends_at:
        doubtful += where_each(re.compile(ends_at, re.IGNORECASE).match, rows.column(0))
    return [*sorted(doubtful), len(rows)]


def _is_new_header(found: Table) -> bool:
    """Inside a table, a note or a row of units must not pass for one."""
    return bool(found.layout.needs) or (not found.layout.unused and found.names_its_dates)


def find_tables(rows: Sequence[Row], place: Place, rule: FileRule) -> list[Table]:
    """A header may follow a title, and a later header starts another table.

    Where the config's `columns` fit, they come first.
    """
    rows = Rows.of(rows)
    mapped = mapped_layout(rule.columns) if rule.columns else None
    if mapped and not mapped.needs:
        return _by_position(rows.without_blanks(), place, mapped)
    sections = (mapped and _sections(rows, place, mapped)) or _sections(rows, place, None)
    return _with_rows(rows, sections)


def tables_of_own(rows: Rows, place: Place, measures: Sequence[OwnMeasure]) -> list[Table]:
    """Those with dates and a measure of the person's own, but with none that is built in."""
    titles = [
        cell.strip() for row in rows[:HEADER_SEARCH_ROWS] for cell in row.cells[:MOST_COLUMNS]
    ]
    places = (place_of(measure, titles) for measure in measures)
    if not (found := [parse_heading(titles[at]).name for at in places if at is not None]):
        return []
    layout = replace(TYPED, reads={}, needs=(DATE, "|".join(found)))
    return _with_rows(rows, _sections(rows, place, layout))


def _with_rows(rows: Rows, sections: list[tuple[Table, list[range]]]) -> list[Table]:
    for table, stretches in sections:
        table.rows = rows.take(stretches[0] if len(stretches) == 1 else [*chain(*stretches)])
    return [table for table, _ in sections]


def _by_position(rows: Rows, place: Place, mapped: Layout) -> list[Table]:
    """A row above the first date is a header, which may give the units."""
    width = max(rows.widths, default=0)
    table = Table(mapped, place, (), rows, has_header=False).retitled([""] * width)
    first = next(iter(where(map(_DIGIT.search, table.cells(mapped.date)))), 0)
    if first:
        titles = map(rows[first - 1].cell, range(width))
        table = replace(table, rows=rows[first:], has_header=True).retitled(list(titles))
    return [table] if width > 1 else []


def _sections(rows: Rows, place: Place, mapped: Layout | None) -> list[tuple[Table, list[range]]]:
    """Each header, with the stretches of rows below it."""
    sections: list[tuple[Table, list[range]]] = []
    table, stretches, doubtful = None, list[range](), list[int]()
    doubtful_rows: dict[tuple[int, str], list[int]] = {}
    above, titles_above, done, tries = list[str](), tuple[str, ...](), 0, 0

    def extend(start: int, stop: int) -> None:
        start = stretches.pop().start if stretches and stretches[-1].stop == start else start
        stretches.append(range(start, stop))

    while (index := done) < len(rows):
        if table and (done := doubtful[bisect_left(doubtful, index)]) > index:
            extend(index, done)
            continue
        row, done = rows[index], index + 1
        if row.is_blank:
            continue
        if table and table.layout.ends_at and re.match(table.layout.ends_at, row.cell(0), re.I):
            table, above = None, []
        if table and any(map(_NUMBER.fullmatch, row.cells)):  # as a meal listed under a date
            extend(index, done)
            continue
        here = place._replace(above="" if table and stretches else "\n".join(above))
        tries += 1
        found = _table_at(row, here, mapped) if tries <= MOST_HEADER_TRIES else None
        if table and found and found.headings == table.headings:
            continue  # the header again, as when files are pasted together
        if table and not (found and _is_new_header(found)):
            extend(index, done)
            continue
        if found:
            if table and not stretches:
                sections.pop()  # that was a title
            table, stretches = found, []
            table.titles_above = () if sections else titles_above
            sections.append((table, stretches))
            signs = (table.column(table.layout.date) or 0, table.layout.ends_at)
            doubtful = doubtful_rows[signs] = doubtful_rows.get(signs) or _doubtful_rows(
                rows, *signs
            )
        elif not sections and len(above) >= HEADER_SEARCH_ROWS:
            break
        above = [*above[-HEADER_SEARCH_ROWS:], " ".join(row.cells).strip()[:200]]
        titles_above = tuple(row.cells)
    return sections


def split_head(head: list[str], place: Place, rule: FileRule) -> tuple[str, Rows, list[Table]]:
    """The separator under which the first lines show a known header, and what they then hold.

    Failing that, the one under which most of them are a date and a number.
    """
    if not (rule.columns and isinstance(rule.columns["date"], int)):
        for delimiter, rows in splittings(head):
            if tables := find_tables(rows, place, rule):
                return delimiter, rows, tables
    delimiter, rows = max(splittings(head, has_header=False), key=_table_likeness)
    return delimiter, rows, find_tables(rows, place, rule)


def _table_likeness(split: tuple[str, Rows]) -> int:
    """Its rows of a date and a number. Under a header of their own width, a date is enough."""
    delimiter, rows = split
    top = rows.without_blanks()[:1]
    is_headed = top and delimiter != " " and not _DIGIT.search("".join(top[0].cells))
    width = top.widths[0] if is_headed and top.widths[0] > 1 else 0
    likely = 0
    for row in rows:
        cells = [cell.strip() for cell in row.cells[:HEADER_SEARCH_ROWS]]
        if (
            at := next((at for at, cell in enumerate(cells) if looks_like_date(cell)), None)
        ) is not None:
            likely += len(row.cells) == width or any(
                map(parse_quantity, cells[:at] + cells[at + 1 :])
            )
    return likely
