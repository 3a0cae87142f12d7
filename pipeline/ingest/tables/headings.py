"""Column headings reduced to a name and a unit, so that `Weight (KG)` equals `weight_kg`."""

import re
import unicodedata
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from pipeline.diary.measures import Measure
from pipeline.diary.units import UNIT_SPELLINGS

_WORD = re.compile(r"[^\W_]+|%")
_SAMSUNG_PREFIX = re.compile(r"^com\.samsung\.[\w.]+\.")
_ALSO_NAMES = {"calorie", "calories", "cals", "step", "steps", "count"}


class Heading(NamedTuple):
    name: str
    unit: str | None = None

    @property
    def key(self) -> str:
        """The same for `fatRate` and `Fat rate`."""
        return self.name.replace(" ", "")


def folded(text: str) -> str:
    """Lower case, without accents or full-width forms."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=4096)
def parse_heading(text: str) -> Heading:
    words = _WORD.findall(_SAMSUNG_PREFIX.sub("", folded(text[:200].strip())))
    units = []
    while words and words[-1] in UNIT_SPELLINGS and words[-1] not in _ALSO_NAMES:
        units.append(UNIT_SPELLINGS[words[-1]])
        if len(words) == 1:
            break
        words.pop()
        if (len(words) > 2 and words[-1] == "in") or words == ["weight", "in"]:
            words.pop()
    return Heading(" ".join(words), units[-1] if units else None)


@lru_cache(maxsize=1024)
def _alternatives(names: str) -> list[Heading]:
    return [parse_heading(name) for name in names.split("|")]


@lru_cache(maxsize=4096)
def find_column(
    headings: tuple[Heading, ...], names: str | int | None, measure: Measure | None = None
) -> int | None:
    """The column with the first of `names` ("a|b") that is present, or at that position.

    `Protein (%)` is not the measure protein, and the name "fat %" asks for that unit.
    """
    if not isinstance(names, str):
        return names
    columns = defaultdict(list)
    for column, heading in enumerate(headings):
        if measure is None or heading.unit in (None, *measure.units):
            columns[heading.key].append(column)
    found = (
        column
        for wanted in _alternatives(names)
        for column in columns.get(wanted.key, ())
        if wanted.unit != "%" or headings[column].unit == "%"
    )
    return next(found, None)
