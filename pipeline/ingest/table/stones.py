"""Weights in stones or pounds, with their odd parts in another column or after the point."""

import re

from pipeline.diary.measures import WEIGHT
from pipeline.diary.quantities import Quantity, parse_quantity
from pipeline.diary.units import LB_PER_STONE, UNIT_SPELLINGS
from pipeline.ingest.entries import Export, Rank
from pipeline.ingest.questions import OpenQuestionError, about_file
from pipeline.ingest.table.amounts import Amount
from pipeline.ingest.table.headings import measure_named
from pipeline.ingest.table.layout import ReadingContext, Table
from pipeline.workspace.config import FileRule

OUNCES_PER_POUND = 16
SURELY_STONES_BELOW = 20
MOST_STONES = 35
_CHANGE = re.compile(r"los[st]|gain|change|diff|to go|goal|target")
_POINTED = re.compile(r"(\d\d?)[.,](\d+)\s*(?:st\w*)?")


def with_odd_parts(
    table: Table, column: int, amounts: list[Amount], context: ReadingContext, export: Export
) -> list[Amount]:
    """The amounts, with whatever the table says elsewhere about their odd pounds and ounces."""
    rule = context.rule
    limit = (
        MOST_STONES if (rule.weight_unit or context.weight_unit) == "st" else SURELY_STONES_BELOW
    )
    stones = {
        index: amount.value
        for index, amount in enumerate(amounts)
        if isinstance(amount, Quantity)
        and (amount.unit == "st" or (amount.unit is None and amount.value < limit))
    }
    if 2 * len(stones) <= sum(isinstance(amount, Quantity) for amount in amounts):
        return _with_ounces(table, column, amounts)
    pounds = _pounds_beside(table, stones) or _pounds_after_point(
        table, column, stones, rule, export
    )
    return [
        Quantity(int(stones[index]) + pounds[index] / LB_PER_STONE, "st")
        if index in pounds
        else amount
        for index, amount in enumerate(amounts)
    ]


def _with_ounces(table: Table, column: int, amounts: list[Amount]) -> list[Amount]:
    if (ounces_column := _ounces_after(table, column)) is None:
        return amounts
    whole = {
        index: amount.value
        for index, amount in enumerate(amounts)
        if isinstance(amount, Quantity) and amount.unit == "lb"
    }
    ounces = _odd_parts(table, ounces_column, whole, OUNCES_PER_POUND)
    return [
        Quantity(whole[index] + ounces[index] / OUNCES_PER_POUND, "lb") if index in ounces else each
        for index, each in enumerate(amounts)
    ]


def _ounces_after(table: Table, column: int) -> int | None:
    """The next column, if it is headed by that unit alone, or as a weight. `Water (oz)` is not."""
    for name, unit in table.headings[column + 1 : column + 2]:
        if unit == "oz" and (name in UNIT_SPELLINGS or measure_named(name) is WEIGHT):
            return column + 1
    return None


def _pounds_beside(table: Table, stones: dict[int, float]) -> dict[int, float]:
    headings = enumerate(table.headings)
    in_pounds = (at for at, (name, unit) in headings if unit == "lb" and not _CHANGE.search(name))
    if (column := next(in_pounds, None)) is None:
        return {}
    pounds = _odd_parts(table, column, stones, LB_PER_STONE)
    ounces = _odd_parts(table, _ounces_after(table, column), stones, OUNCES_PER_POUND)
    return {
        index: pounds.get(index, 0) + ounces.get(index, 0) / OUNCES_PER_POUND
        for index in pounds.keys() | ounces.keys()
    }


def _odd_parts(
    table: Table, column: int | None, whole: dict[int, float], most: float
) -> dict[int, float]:
    """By row, what a column adds to a whole number. Nothing, if it is the whole weight again."""
    cells = table.cells(column)
    odd = {index: part.value for index in whole if (part := parse_quantity(cells[index]))}
    small = {index: part for index, part in odd.items() if part < most}
    is_odd = 2 * len(small) > len(odd)
    return {index: part for index, part in small.items() if is_odd and whole[index].is_integer()}


def _pounds_after_point(
    table: Table, column: int, stones: dict[int, float], rule: FileRule, export: Export
) -> dict[int, float]:
    cells = table.cells(column)
    digits = {i: found[2] for i in stones if (found := _POINTED.fullmatch(cells[i].lower()))}
    # A workbook's numbers come padded with zeros.
    digits = {i: text if len(text) < 3 else text.rstrip("0") or "0" for i, text in digits.items()}
    pounds = {index: float(text) for index, text in digits.items()}
    could_be = all(len(text) < 3 for text in digits.values()) and any(pounds.values())
    if rule.stones == "decimal" or not could_be or max(pounds.values()) >= LB_PER_STONE:
        return {}
    if rule.stones is None:
        index = max(pounds, key=pounds.__getitem__)
        whole = int(stones[index])
        answers = {
            f"It is {whole} st {pounds[index]:.0f} lb": {"stones": "pounds"},
            f"It is a decimal, {stones[index]:g} st": {"stones": "decimal"},
        }
        text = f"what does {whole}.{digits[index]} stone mean?"
        question = about_file(table.place.path, text, answers, table.sample())
        if table.layout.rank != Rank.CORRECTION or pounds[index] >= 10:
            raise OpenQuestionError(question)
        export.question = question  # a stored log stays open meanwhile, as it has always been read
        return {}
    # A spreadsheet shortens 12.10 to 12.1, so the nearest other weight decides between them.
    plain = {
        i: int(stones[i]) * LB_PER_STONE + pounds.get(i, 0) for i in stones if digits.get(i) != "1"
    }
    for index in stones.keys() - plain.keys() if plain and "10" not in digits.values() else ():
        near = plain[min(plain, key=lambda other: abs(other - index))]
        pounds[index] = 10 if near - int(stones[index]) * LB_PER_STONE > 5.5 else 1
    return pounds
