"""What people type round a number: `81.2 (after run)`, `2000ish`, `1800+300`, a ditto mark."""

import re
from typing import NamedTuple

from pipeline.diary.quantities import LONGEST_CELL, Quantity, parse_quantity
from pipeline.diary.units import UNIT_SPELLINGS
from pipeline.ingest.table.headings import PLANNED

DITTOS = frozenset({'"', "''", "”", "“", "„", "〃", "ditto", "same", "idem"})
LONGEST_QUOTED = 14
LONGEST_NOTE = 4 * LONGEST_CELL

_ROUGHLY = re.compile(
    r"^(?:=|approx(?:imately)?\.?|about|around|roughly|est\.?|ca?\.?|circa|maybe)\s*|"
    r"\s*(?:-?ish|approx\.?|est\.?|estimated?|guess)$|[\s*?!†]+$"
)
_SET_OFF_NOTE = re.compile(r"\s*(?:[(\[#*]|\s[-–—]\s*(?=[^\W\d])|[,;:]\s*(?=[^\W\d])).*")
_TRAILING_WORDS = re.compile(r"(.*\d[^\W\d]*)\s+([^\W\d][^\d]*)")
NOT_THE_MEASURE = re.compile(
    rf"{PLANNED.pattern}|\b(net|burn\w*|left|remaining|over|under|deficit|avg|average|"
    r"km|mi|miles?|min|mins|minutes|ml|cm)\b"
)


class Annotated(NamedTuple):
    quantity: Quantity
    is_set_off: bool
    """Brackets, a mark or a unit part the number from its note. In `2 eggs` nothing does."""


def without_formula(text: str) -> str:
    """`="2025-03-03"` is how programs stop a spreadsheet from changing a cell."""
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def without_note(text: str) -> str:
    """Without what is set off from the number, or says that it is rough."""
    return _ROUGHLY.sub("", _SET_OFF_NOTE.sub("", text[:LONGEST_NOTE].lower()))


def amount_as_written(cell: str) -> str:
    """Only what looks meant as an amount is quoted. Anything longer may be a private note."""
    return cell if len(cell) <= LONGEST_QUOTED and re.search(r"\d", cell) else ""


def parse_annotated(text: str, decimals: str, *, adds_up: bool) -> Annotated | None:
    text = without_formula(text[:LONGEST_NOTE]).lower()
    if NOT_THE_MEASURE.search(text):
        return None
    text = without_note(text)
    if quantity := _sum(text, decimals, adds_up=adds_up):
        return Annotated(quantity, is_set_off=True)
    if not (words := _TRAILING_WORDS.fullmatch(text)):
        return None
    number, first_word = words[1], words[2].split()[0]
    number += f" {first_word}" if first_word in UNIT_SPELLINGS else ""
    quantity = _sum(number, decimals, adds_up=adds_up)
    return quantity and Annotated(quantity, is_set_off=quantity.unit is not None)


def _sum(text: str, decimals: str, *, adds_up: bool) -> Quantity | None:
    terms = text.split("+") if adds_up else [text]
    known = [quantity for term in terms if (quantity := parse_quantity(term, decimals))]
    units = {quantity.unit for quantity in known} - {None}
    if len(known) < len(terms) or len(units) > 1:
        return None
    return Quantity(sum(quantity.value for quantity in known), next(iter(units), None))
