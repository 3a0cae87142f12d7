"""Only parts add up: telling a typed table's items from its totals, averages and repeats."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from math import fsum
from statistics import median

from pipeline.diary.measures import CALORIES, STEPS, WEIGHT, Kind, Measure
from pipeline.diary.quantities import Quantity
from pipeline.ingest.table.amounts import Amount, Amounts
from pipeline.ingest.table.layout import Table
from pipeline.ingest.table.rows import Row, Rows, picked

ITEM = "meal|item|food name|food item|description|dish|product|ingredient|mahlzeit|food|name"
WHOLE_DAY_SHARE = 0.6
SMALLEST_REPEATED_TOTAL_KCAL = 800
MOST_DAYS_WITH_PARTS = 0.35
LONGEST_BLOCK = 400
SPANS = (7, 5, 14, 28, 30, 31)

_TOTAL = r"(?:sub|grand )?totals?|sum|summe|gesamt|totaal|summary"
_MEAN = r"averages?|avg|ave|mean|median|moyenne|durchschnitt|schnitt|ø"
_PERIOD = (
    r"(?:week|wk|month|year|woche|monat|semaine|running|overall|so far|to date|"
    r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
)
_FILLER = (
    r"for|of|to|up|from|as|at|the|this|last|per|ending|daily|days?|calories|kcal|weight|steps|w?\d+"
)
_SUMMARY = re.compile(
    rf"\W*(?:(?:{_TOTAL}|(?P<mean>{_MEAN})|(?P<period>{_PERIOD})|{_FILLER})\b\W*)+"
)
_SUMMARY_WORD = re.compile(rf"\b(?:{_TOTAL}|{_MEAN})\b", re.IGNORECASE)
_MAIN_MEAL = re.compile(r"breakfast|brunch|lunch|dinner|supper", re.IGNORECASE)
_UNKNOWN = {"?", "n/a", "na", "#n/a"}


def summary_labels(rows: Rows) -> set[int]:
    return {index for index in rows.having(_SUMMARY_WORD) if _summary_label(rows[index])}


def _summary_label(row: Row) -> re.Match[str] | None:
    """A cell that says only "Week 3 total" or the like. "Total disaster" is a note."""
    texts = (cell.strip().lower()[:60] for cell in row.cells if _SUMMARY_WORD.search(cell))
    return next(filter(None, map(_SUMMARY.fullmatch, texts)), None)


def summary_rows(
    table: Table, days: Collection[Sequence[int]], amounts: Mapping[Measure, Sequence[Amount]]
) -> tuple[set[int], set[int]]:
    """The rows that sum up several days, and those that give one day's total beside its items.

    `days` has the rows of each day and person.
    """
    crowded = sum(len(rows) > 1 for rows in days)
    is_daily = crowded <= MOST_DAYS_WITH_PARTS * len(days)
    worded = table.rows.having(_SUMMARY_WORD)
    if not (worded or (is_daily and crowded)):
        return set(), set()
    written = table.cells(table.layout.date)
    day_of: list[Sequence[int]] = [()] * len(written)  # empty for a row without a date
    for rows in days:
        for index in rows:
            day_of[index] = rows
    totals = [column for measure, column in amounts.items() if measure.kind is Kind.TOTAL]
    several, own, above, block_start = set[int](), set[int](), list[int](), 0
    for index, day in enumerate(day_of):
        is_alone, has_word = len(day) == 1, index in worded
        is_extra = (
            (is_daily or has_word) and not is_alone and any(column[index] for column in totals)
        )
        label = _summary_label(table.rows[index]) if has_word else None
        is_dated = day and written[index]  # else it would pass for a meal of the day above
        if label and (not is_dated or label["period"] or (label["mean"] and not is_alone)):
            is_summary = True
        elif label or is_extra:
            blocks = (
                above[max(block_start, len(above) - LONGEST_BLOCK) :],
                *(above[-span:] for span in SPANS),
            )
            fewest = 2 if has_word else 4
            wide = (block for block in blocks if len({day_of[each][0] for each in block}) >= fewest)
            is_summary = _sums_up(index, wide, amounts)
        else:
            is_summary = False
        if is_summary:
            several.add(index)
            block_start = len(above)
        elif label and not is_alone:
            own.add(index)
        elif day:
            above.append(index)
    return several, own


def _sums_up(
    index: int, blocks: Iterable[list[int]], amounts: Mapping[Measure, Sequence[Amount]]
) -> bool:
    """Whether each of a row's values is the sum or the mean of the same block of rows above it."""
    columns = {
        measure: (amount.value, column)
        for measure, column in amounts.items()
        if isinstance(amount := column[index], Quantity) and measure.kind is not Kind.SETTING
    }

    def matches(measure: Measure, value: float, values: list[float]) -> bool:
        rounding = 0.051 if measure.kind is Kind.READING else 1
        if len(values) < 2 or abs(fsum(values) - value) <= rounding:
            return len(values) > 1
        return len(set(values)) > 2 and abs(fsum(values) / len(values) - value) <= rounding

    return bool(columns) and any(
        all(
            matches(
                measure, value, [a.value for i in block if isinstance(a := column[i], Quantity)]
            )
            for measure, (value, column) in columns.items()
        )
        for block in blocks
    )


def item_column(table: Table) -> int | None:
    """The one that names what was eaten, in words."""
    for column in table.columns(ITEM):
        cells = Counter(filter(None, table.cells(column)))
        is_in_words = 2 * sum(cells[cell] for cell in cells if cell[0].isalpha()) > cells.total()
        if is_in_words and column != table.column(table.layout.person):
            return column
    return None


def whole_days(table: Table, days: Iterable[Sequence[int]], numbers: Sequence[float]) -> set[int]:
    """The first row of each day whose rows each give all of its food, and so must not be added."""
    kcal = [
        (rows[0], values) for rows in days if (values := [*filter(None, picked(numbers, rows))])
    ]
    several = [(first, values) for first, values in kcal if len(values) > 1]
    if not several:
        return set()
    if len(several) <= MOST_DAYS_WITH_PARTS * len(kcal) and item_column(table) is None:
        whole = WHOLE_DAY_SHARE * median(values[0] for _, values in kcal if len(values) == 1)
        return {first for first, values in several if min(values) >= whole}
    # Two equal rows are two servings, unless that is how the table goes on, or they are weigh-ins.
    repeats = [(first, values[0]) for first, values in several if len(set(values)) == 1]
    is_habit = 2 * len(repeats) > len(several)
    daily = {table.column_of(measure) for measure in (STEPS, WEIGHT)} - {None}
    daily = daily if daily and repeats and item_column(table) is None else set()
    return {
        first
        for first, value in repeats
        if (is_habit and value >= SMALLEST_REPEATED_TOTAL_KCAL)
        or any(table.rows[first].cell(column) for column in daily)
    }


def unknown_parts(table: Table, measure: Measure, amounts: Amounts) -> set[int]:
    """The rows that stand for something of unknown size. Zero or a dash is a meal not eaten."""
    unknown = set(amounts.set_aside)
    if table.layout.by_hand and measure is CALORIES and not all(amounts.by_row):
        cells = zip(
            table.cells(table.column_of(measure)), table.cells(item_column(table)), strict=True
        )
        unknown |= {
            index
            for index, (cell, item) in enumerate(cells)
            if cell.lower() in _UNKNOWN or (not cell and _MAIN_MEAL.fullmatch(item))
        }
    return unknown
