"""Finding the weeks in a grid, wherever its rows and columns have been moved to."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from pipeline.diary.quantities import parse_quantity
from pipeline.ingest.table.dates import looks_like_date
from pipeline.ingest.table.headings import measure_named
from pipeline.ingest.table.rows import HEADER_SEARCH_ROWS, Row, Rows
from pipeline.ingest.typed.week_grid.weekdays import Weekdays, weekdays_in

MOST_ROWS = 50_000
_WEEK_NUMBER = re.compile(r"(?:[^\W\d]+\W*)?(\d{1,3})")


@dataclass
class Week:
    weekdays: Weekdays
    date: str = ""
    number: int | None = None
    rows: dict[str, Row] = field(default_factory=dict)
    """By label."""


class Grid(NamedTuple):
    above: Sequence[Row]
    header: Row
    date_title: str
    weeks: list[Week]


def find_grid(rows: Rows) -> Grid | None:
    """None unless rows under the weekdays are labelled as measures and hold numbers."""
    top = rows[:HEADER_SEARCH_ROWS] if len(rows) <= MOST_ROWS else ()
    found = ((at, days) for at, row in enumerate(top) if (days := weekdays_in(row)))
    start, weekdays = next(found, (0, None))
    if weekdays is None:
        return None
    body, left = list(rows[start:]), range(weekdays.columns[0])
    labels = Counter(
        column
        for row in body
        if any(parse_quantity(row.cell(column)) for column in weekdays.columns)
        for column in range(min(len(row.cells), weekdays.columns[-1] + 3))
        if column not in weekdays.columns and measure_named(row.cell(column))
    )
    if not labels:
        return None
    # Dates may also stand in a row of their own, under the weekdays.
    dates = Counter(
        column
        for row in body
        for column in (*left, weekdays.columns[0])
        if _is_date(row.cell(column), is_beside_days=column in left)
    )
    label_column = max(sorted(labels), key=labels.__getitem__)
    date_column = max(sorted(dates), key=dates.__getitem__, default=None)
    headers = list(map(weekdays_in, body))
    weeks = list(_weeks(body, headers, weekdays, label_column, date_column))
    if sum(map(bool, headers)) >= sum(1 for week in weeks if week.rows):
        _date_first_week(weeks, rows[:start].without_blanks())
    return Grid(rows[:start], body[0], body[0].cell(date_column), weeks)


def _date_first_week(weeks: Sequence[Week], above: Sequence[Row]) -> None:
    """Where each week's date stands over its weekdays, the first one is above the grid."""
    first, *later = [week for week in weeks if week.rows] or weeks
    filled = [cell.strip() for cell in above[-1].cells if cell.strip()] if above else []
    # Beside numbered weeks, a date with a label is the start of week 1.
    is_the_weeks = len(filled) == 1 or (len(filled) == 2 and first.number is None)
    is_lacking = not first.date and all(week.date for week in later)
    if is_lacking and is_the_weeks and _is_date(filled[-1], is_beside_days=False):
        first.date = filled[-1]


def _is_date(cell: str, *, is_beside_days: bool) -> bool:
    """A serial number is, and so is `3/14`, where no reading can stand. `80.4` never is."""
    is_decimal = re.fullmatch(r"\d\d?[.,]\d+", cell)
    return bool(cell) and looks_like_date(cell, numbers_too=is_beside_days and not is_decimal)


def _weeks(
    body: Sequence[Row],
    headers: Sequence[Weekdays | None],
    weekdays: Weekdays,
    label_column: int,
    date_column: int | None,
) -> Iterator[Week]:
    """A week ends where another date stands, or where one of its measures comes again.

    `headers` has the weekdays of each row that names them.
    """
    week = Week(weekdays)
    for row, header, header_below in zip_longest(body, headers, headers[1:]):
        date, label = row.cell(date_column), row.cell(label_column)
        if not _is_date(date, is_beside_days=date_column not in weekdays.columns):
            date = ""
        if header:
            weekdays = header
        # As in `Week starting,2025-03-24`, over that week's own row of weekdays.
        heads_next_week = date and header_below and sum(map(bool, row.cells)) <= 2
        if header or (date and date == label) or (heads_next_week and not measure_named(label)):
            label = ""
        is_other_date = date and date != week.date and (week.date or not label)
        if header or is_other_date or (label in week.rows and measure_named(label)):
            yield week
            week = Week(weekdays, week.date if header and not week.rows else "")
        week.date = date or week.date
        beside = (row.cell(at) for at in range(weekdays.columns[0]))
        if week.number is None and (
            found := next(filter(None, map(_WEEK_NUMBER.fullmatch, beside)), None)
        ):
            week.number = int(found[1])
        if label:
            week.rows.setdefault(label, row)
    yield week
