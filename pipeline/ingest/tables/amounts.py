"""Reading one measure's column: its numbers, their unit, and what is wrong with the rest."""

import re
from collections.abc import Sequence

from pipeline.diary.measures import Measure, Zero
from pipeline.diary.quantities import Quantity, decimal_marks, parse_quantity
from pipeline.diary.units import LB_PER_STONE, UNIT_SPELLINGS
from pipeline.ingest.entries import Rank
from pipeline.ingest.tables.layout import Table
from pipeline.workspace.config import FileRule

BLANKS = {"", "-", "--", "---", "–", "—", "?", "n/a", "na", "#n/a", "nan", "null", "none"}
_PLAIN = re.compile(r"[0-9]{1,6}(\.[0-9]{1,2})?")
_UNIT_ABOVE = re.compile(r"\bunits?\W{1,3}(\w+)|\bweights? (?:in )?\(?(kg|lbs?)\b", re.IGNORECASE)

Amount = Quantity | str | None
"""A number; or why the cell is set aside; or None for a cell that holds nothing."""


def column_amounts(table: Table, measure: Measure, column: int, rule: FileRule) -> list[Amount]:
    """In the measure's unit. Where that is open, each keeps its own, which may be unknown."""
    texts = table.cells(column)
    if pattern := table.layout.metrics.get(measure.name):
        rows = zip(texts, table.cells(table.layout.metric), strict=True)
        texts = [text if re.fullmatch(pattern, metric, re.I) else "" for text, metric in rows]
    distinct = set(texts)
    unit = _column_unit(table, measure, column, rule)
    decimals = ".,"
    if measure.in_thousands or measure.units[unit or measure.unit] < 0.01:
        fractional = (text for text in distinct if measure.decimals and not text.isdecimal())
        decimals = decimal_marks(fractional)
    keeps_zero = measure.zero is Zero.REAL_IF_LOGGED and table.layout.rank == Rank.CORRECTION
    quantities = {text: _quantity(text, measure, decimals) for text in distinct}
    if not any(quantities.values()):
        return [None] * len(texts)
    if not keeps_zero:
        quantities |= {text: None for text, q in quantities.items() if _is_zero(q)}
    written = {q.unit for q in quantities.values() if isinstance(q, Quantity)} - {None}
    if unit is None and len(written) == 1:
        unit = written.pop()

    if table.column(table.layout.unit) is not None:
        row_units = (UNIT_SPELLINGS.get(cell.lower()) for cell in table.cells(table.layout.unit))
        return [
            _finish(quantities[text], measure, row_unit if row_unit in measure.units else unit)
            for text, row_unit in zip(texts, row_units, strict=True)
        ]
    finished = {text: _finish(quantity, measure, unit) for text, quantity in quantities.items()}
    amounts = [finished[text] for text in texts]
    return _with_pounds(table, amounts) if unit == "st" else amounts


def _column_unit(table: Table, measure: Measure, column: int, rule: FileRule) -> str | None:
    heading = table.headings[column].unit if column < len(table.headings) else None
    below = table.rows[0].cell(column).strip("()[]").lower() if table.rows else ""
    above = _UNIT_ABOVE.search(table.place.above)
    candidates = (
        heading,
        UNIT_SPELLINGS.get(below),
        above and UNIT_SPELLINGS.get((above[1] or above[2]).lower()),
        table.layout.weight_unit,
        rule.energy_unit,
    )
    return next((unit for unit in candidates if unit and unit in measure.units), None)


def _quantity(text: str, measure: Measure, decimals: str) -> Amount:
    if _PLAIN.fullmatch(text):
        return Quantity(float(text), None)
    if text.lower() in BLANKS:
        return None
    quantity = parse_quantity(text, decimals)
    if (
        quantity
        and quantity.value > measure.limits[1]
        and measure.decimals
        and measure.in_thousands
    ):
        quantity = parse_quantity(text)  # 372.125 is no third of a million
    if quantity is None or quantity.unit not in (None, *measure.units):
        return f"the {measure.name} cell is not a number"
    return quantity


def _is_zero(amount: Amount) -> bool:
    return isinstance(amount, Quantity) and amount.value == 0


def _finish(amount: Amount, measure: Measure, unit: str | None) -> Amount:
    if not isinstance(amount, Quantity):
        return amount
    value, unit = amount.value, amount.unit or unit
    if value < 0:
        return f"the {measure.name} cell is negative"
    if measure.unit_is_open:
        return Quantity(value, unit)
    if (value := measure.converted(value, unit)) > measure.limits[1]:
        return f"{measure.name} outside {measure.possible_range}"
    return Quantity(value, None)


def _with_pounds(table: Table, stones: Sequence[Amount]) -> list[Amount]:
    """Stones in one column are often followed by the odd pounds in another."""
    columns = [index for index, heading in enumerate(table.headings) if heading.unit == "lb"]
    pounds = [parse_quantity(text) for text in table.cells(next(iter(columns), None))]
    if any(extra and extra.value >= LB_PER_STONE for extra in pounds):
        return list(stones)
    return [
        Quantity(whole.value + extra.value / LB_PER_STONE, "st")
        if isinstance(whole, Quantity) and whole.value.is_integer() and extra
        else whole
        for whole, extra in zip(stones, pounds, strict=True)
    ]
