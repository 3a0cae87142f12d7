"""Reading one measure's column: its numbers, their unit, and what is wrong with the rest."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import repeat
from operator import getitem
from statistics import median

from pipeline.diary.measures import Kind, Measure, Zero
from pipeline.diary.quantities import Quantity, decimal_marks, parse_quantity
from pipeline.diary.units import UNIT_SPELLINGS
from pipeline.ingest.entries import IN_HEADING, SET_FOR_FILE, WRITTEN_BY_APP, Rank
from pipeline.ingest.table.cells import DITTOS, parse_annotated
from pipeline.ingest.table.layout import Table
from pipeline.ingest.table.rows import once_each, where
from pipeline.workspace.config import FileRule

BLANKS = {"", "-", "--", "---", "–", "—", "?", "n/a", "na", "#n/a", "nan", "null", "none"}
MOST_REMEMBERED = 100_000
USUAL_FACTOR = 3
_UNIT_ABOVE = re.compile(r"\bunits?\W{1,3}(\w+)|\bweights? (?:in )?\(?(kg|lbs?)\b", re.IGNORECASE)
_PLAIN = re.compile(r"[0-9]{1,9}(\.[0-9]{1,2}|\.[0-9]{4,20})?")
_THREE_DIGITS = re.compile(r"[.,]\d{3}(?!\d)")

Amount = Quantity | str | None
"""A number; or why the cell is set aside; or None for a cell that holds nothing."""


def numbers_in(amounts: Sequence[Amount]) -> list[float]:
    """Zero where there is none."""
    return list(map(getattr, amounts, repeat("value"), repeat(0.0)))


def set_aside_in(amounts: Sequence[Amount]) -> list[int]:
    return where(map(isinstance, amounts, repeat(str))) if str in set(map(type, amounts)) else []


@dataclass(frozen=True)
class Amounts:
    """A column as it is finally read."""

    by_row: Sequence[Amount]

    @cached_property
    def numbers(self) -> list[float]:
        return numbers_in(self.by_row)

    @cached_property
    def set_aside(self) -> list[int]:
        return set_aside_in(self.by_row)


class _Cells(dict[str, Amount]):
    """Each text's amount, worked out once: food logs repeat themselves from file to file."""

    def __init__(self, measure: Measure, unit: str | None, decimals: str, keeps_zero: bool) -> None:
        self.measure, self.unit, self.decimals = measure, unit, decimals
        self.keeps_zero = keeps_zero
        self.not_a_number = f"the {measure.label} cell is not a number"

    def __missing__(self, text: str) -> Amount:
        if len(self) > MOST_REMEMBERED:
            self.clear()
        self[text] = amount = self._read(text)
        return amount

    def _read(self, text: str) -> Amount:
        if _PLAIN.fullmatch(text):
            return self.checked(Quantity(float(text), None))
        if text.lower() in BLANKS:
            return None
        quantity, measure = parse_quantity(text, self.decimals), self.measure
        if quantity and quantity.value > measure.limits[1] and measure.decimals:
            is_in_own_unit = (quantity.unit or self.unit or measure.unit) == measure.unit
            quantity = parse_quantity(text) if is_in_own_unit else quantity  # as in 372.125
        return self.checked(quantity) if quantity else self.not_a_number

    def checked(self, quantity: Quantity) -> Amount:
        """A unit in a cell speaks for that cell alone."""
        measure, value, unit = self.measure, quantity.value, quantity.unit or self.unit
        if unit and unit not in measure.units:
            return self.not_a_number
        if value < 0:
            return f"the {measure.label} cell is negative"
        if value == 0 and not self.keeps_zero:
            return None
        if measure.unit_is_open:
            return Quantity(value, unit)
        if (value := measure.converted(value, unit)) > measure.limits[1]:
            return f"{measure.label} outside {measure.possible_range}"
        return Quantity(value, None)


_cells = lru_cache(maxsize=64)(_Cells)


def column_amounts(table: Table, measure: Measure, column: int, rule: FileRule) -> list[Amount]:
    """In the measure's unit. Where that is open, each keeps its own, which may be unknown."""
    texts, layout = table.cells(column), table.layout
    if measure.name in layout.rows_of:
        names, pattern = layout.rows_of[measure.name]
        is_ours = once_each(re.compile(pattern, re.IGNORECASE).fullmatch, table.cells(names))
        texts = [text if ours else "" for text, ours in zip(texts, is_ours, strict=True)]
    unit, _ = column_unit(table, measure, column, rule)
    decimals = decimals_of(texts, measure, unit) or _apps_decimals(table, texts)
    keeps_zero = measure.zero is Zero.REAL_IF_LOGGED and layout.rank == Rank.CORRECTION

    def reader_for(cell: str) -> _Cells:
        own = UNIT_SPELLINGS.get(cell.lower())
        return _cells(measure, own if own in measure.units else unit, decimals, keeps_zero)

    if table.column(layout.unit) is None:
        readers = [reader := reader_for("")] * len(texts)
        amounts = list(map(reader.__getitem__, texts))
    else:
        readers = once_each(reader_for, table.cells(layout.unit))
        amounts = list(map(getitem, readers, texts))
    if layout.by_hand and (unread := set_aside_in(amounts)):
        _read_past_notes(amounts, unread, texts, readers)
    return amounts


def decimals_of(texts: Sequence[str], measure: Measure, unit: str | None) -> str:
    """The marks that are decimal in a number like 1.234."""
    if not measure.in_thousands and measure.units[unit or measure.unit] > 0.01:
        return ".,"
    if not _THREE_DIGITS.search(" ".join(distinct := set(texts))):
        return ""
    return decimal_marks(text for text in distinct if not text.lower().endswith("k"))


def _apps_decimals(table: Table, texts: Sequence[str]) -> str:
    """The app's own mark, unless other cells show that a spreadsheet has changed it."""
    if not (table.layout.decimals and _THREE_DIGITS.search(" ".join(set(texts)))):
        return ""
    cells = {cell for column in range(len(table.headings)) for cell in table.cells(column)}
    return decimal_marks(cells) or table.layout.decimals


def column_unit(
    table: Table, measure: Measure, column: int, rule: FileRule
) -> tuple[str | None, str]:
    """The unit of its bare numbers, if anything gives one, and what does."""
    heading = table.headings[column].unit if column < len(table.headings) else None
    below = table.cells(column)[0] if table.rows else ""
    above = _UNIT_ABOVE.search(table.place.above)
    candidates = (
        (
            rule.energy_unit if heading == measure.unit else None,
            SET_FOR_FILE,
        ),  # "kcal" may be wrong
        (heading, IN_HEADING),
        (UNIT_SPELLINGS.get(below.strip("()[]").lower()), "the row under the heading says so"),
        (above and UNIT_SPELLINGS.get((above[1] or above[2]).lower()), "a line above says so"),
        (table.layout.weight_unit, WRITTEN_BY_APP),
        (rule.energy_unit, SET_FOR_FILE),
    )
    return next(((unit, why) for unit, why in candidates if unit in measure.units), (None, ""))


def _read_past_notes(
    amounts: list[Amount], unread: list[int], texts: Sequence[str], readers: list[_Cells]
) -> None:
    """A number that runs into words counts only if it is of the column's usual size."""
    usual = median([*filter(None, numbers_in(amounts))] or [0])
    for index in unread:
        text, reader = texts[index], readers[index]
        if amounts[index] != reader.not_a_number:
            continue
        kind = reader.measure.kind
        if text.lower() in DITTOS and index:
            amounts[index] = "carried forward" if kind is Kind.READING else amounts[index - 1]
        elif noted := parse_annotated(text, reader.decimals, adds_up=kind is Kind.TOTAL):
            amount = reader.checked(noted.quantity)
            size = amount.value if isinstance(amount, Quantity) else 0
            if noted.is_set_off or usual / USUAL_FACTOR < size < usual * USUAL_FACTOR:
                amounts[index] = amount
