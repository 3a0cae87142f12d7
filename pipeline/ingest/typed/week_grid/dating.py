"""The day that each week's first column stands for."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import pairwise
from statistics import median

from pipeline.ingest.entries import SET_FOR_ALL
from pipeline.ingest.questions import OpenQuestionError, about_file
from pipeline.ingest.table.date_columns import ORDERS, DateRules, parse_dates
from pipeline.ingest.table.dates import looks_like_date
from pipeline.ingest.typed.week_grid.blocks import Grid, Week
from pipeline.workspace.config import FileRule

# What `trust` takes, where a week's date is not on its first column's weekday.
BY_WEEKDAYS, BY_DATES = "weekdays", "week dates"
WIDEST_LABEL = 5  # in columns. Far to the right are the lists that fill the drop-down menus
_START = re.compile(r"start|begin", re.IGNORECASE)
_ENDING = re.compile(r"\bend|\bw/e\b", re.IGNORECASE)


def settings_above(grid: Grid) -> Iterator[tuple[str, str]]:
    """Each cell above the header, with the next filled one to its right, if that is near."""
    for row in grid.above:
        filled = [at for at in range(len(row.cells)) if row.cell(at)]
        near = (pair for pair in pairwise(filled) if pair[1] - pair[0] <= WIDEST_LABEL)
        yield from ((row.cell(label), row.cell(value)) for label, value in near)


def _start_date(grid: Grid) -> str:
    pairs = settings_above(grid)
    dated = (
        v
        for label, v in pairs
        if _START.search(label) and looks_like_date(v, numbers_too="date" in label.lower())
    )
    return next(dated, "")


def is_dated(grid: Grid) -> bool:
    return any(week.date for week in grid.weeks) or bool(
        _start_date(grid) and any(week.number is not None for week in grid.weeks)
    )


def _gaps(grid: Grid, order: str) -> list[int]:
    texts = [week.date for week in grid.weeks if week.date]
    rules = DateRules(order, is_binding=True, year=2001)
    days = set(filter(None, parse_dates(texts, rules, "").each("day")))
    return [later - earlier for earlier, later in pairwise(sorted(days))]


def is_by_the_day(grid: Grid) -> bool:
    """Then it is an ordinary log, with a summary by weekday beside it."""
    return any(median(_gaps(grid, order) or [7]) < 5 for order in ORDERS) and not _weekly_orders(
        grid
    )


def _weekly_orders(grid: Grid) -> list[str]:
    return [o for o in ORDERS if (gaps := _gaps(grid, o)) and not any(gap % 7 for gap in gaps)]


def first_days(grid: Grid, path: str, rule: FileRule, order: str | None) -> list[int | None]:
    """None for a week without a date. `order` is the user's for all files."""
    weekly = _weekly_orders(grid)
    own = rule.date_order or (weekly[0] if len(weekly) == 1 else None)
    rules = DateRules(
        own or order, SET_FOR_ALL, is_binding=bool(own), format=rule.date_format, year=rule.year
    )
    texts, start_text = [week.date for week in grid.weeks], _start_date(grid)
    if not any(texts):
        [start] = parse_dates([start_text], rules, path).each("day")
        lowest = min(1, *(week.number for week in grid.weeks if week.number is not None))
        days = [
            start + 7 * (week.number - lowest) if start and week.number is not None else None
            for week in grid.weeks
        ]
    else:
        if year := re.search(r"\b(19|20)\d\d\b", start_text):
            rules = replace(rules, year=rule.year or int(year[0]))
        days = parse_dates(texts, rules, path).each("day")
    return [
        day and _first_day(week, day, grid, path, rule)
        for week, day in zip(grid.weeks, days, strict=True)
    ]


def _first_day(week: Week, day: int, grid: Grid, path: str, rule: FileRule) -> int:
    by_date = day - 6 if _ENDING.search(grid.date_title) else day
    if week.weekdays.first is None:
        return by_date
    by_weekday = day - (date.fromordinal(day).weekday() - week.weekdays.first) % 7
    is_empty = not any(row.cell(at) for row in week.rows.values() for at in week.weekdays.columns)
    if by_weekday == by_date or is_empty or rule.trusts(BY_WEEKDAYS):
        return by_weekday
    if rule.trusts(BY_DATES):
        return by_date
    title = grid.header.cell(week.weekdays.columns[0])
    text = (
        f'a week is dated {date.fromordinal(day):%A %Y-%m-%d}. Which day is its column "{title}"?'
    )
    answers = {
        f"{date.fromordinal(first):%A %Y-%m-%d}": {"trust": [trusted]}
        for first, trusted in ((by_weekday, BY_WEEKDAYS), (by_date, BY_DATES))
    }
    raise OpenQuestionError(about_file(path, text, answers))
