"""Column headings reduced to a name and a unit, so that `Weight (KG)` equals `weight_kg`."""

import re
import unicodedata
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from pipeline.diary.measures import MEASURES, SURELY_EATEN, Measure
from pipeline.diary.units import UNIT_SPELLINGS

LONGEST_HEADING = 60  # that is quoted
WORD = re.compile(r"[^\W_]+|%")
_SAMSUNG_PREFIX = re.compile(r"^com\.samsung\.[\w.]+\.", re.IGNORECASE)
_ALSO_NAMES = {"calorie", "calories", "cals", "step", "steps", "count"}
_UNIT_WORDS = UNIT_SPELLINGS.keys() - _ALSO_NAMES
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")
_FILLER = re.compile(
    r"my|the|of|per|for|daily|day|today|todays|s|total|count|number|morning|am|fasted|actual|real|"
    r"current|recorded|logged|measured|measurement|raw|value|local|utc|(yy|mm|dd|hh|ss|[ymd])+"
)
_ACTUAL = re.compile(r"\b(actual|real)\b")
PLANNED = re.compile(
    r"\b(plan|planned|goals?|targets?|projected|projection|predicted|forecast|expected|ideal)\b"
)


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
    words = WORD.findall(folded(_CAMEL_HUMP.sub(" ", _SAMSUNG_PREFIX.sub("", text[:200].strip()))))
    units = []
    while words and words[-1] in UNIT_SPELLINGS and words[-1] not in _ALSO_NAMES:
        units.append(UNIT_SPELLINGS[words[-1]])
        if len(words) == 1:
            break
        words.pop()
        if (len(words) > 2 and words[-1] == "in") or words == ["weight", "in"]:
            words.pop()
    inner = [UNIT_SPELLINGS[word] for word in words[1:] if word in _UNIT_WORDS]
    return Heading(" ".join(words), next(iter(units[-1:] or inner), None))


@lru_cache(maxsize=1024)
def _alternatives(names: str) -> list[Heading]:
    return [parse_heading(name) for name in names.split("|")]


def _core(heading: Heading) -> str:
    words = [word for word in heading.name.split() if not _FILLER.fullmatch(word)]
    return "".join(word for word in words if word not in _UNIT_WORDS) or "".join(words[:1])


@lru_cache(maxsize=4096)
def find_columns(
    headings: tuple[Heading, ...],
    names: str | int | None,
    measure: Measure | None = None,
    loosely: bool = False,
) -> tuple[int, ...]:
    """The columns with any of `names` ("a|b"), best first; or the one at that position.

    `Protein (%)` is not the measure protein, and the name "fat %" asks for that unit. Loosely,
    words that change nothing are passed over, and a column that says it is the actual one leads.
    """
    if not isinstance(names, str):
        return () if names is None else (names,)
    exact, loose = defaultdict(list), defaultdict(list)
    for column, heading in enumerate(headings):
        if measure is None or heading.unit in (None, *measure.units):
            exact[heading.key].append(column)
            if loosely and (core := _core(heading)):
                loose[core].append(column)
    found = dict.fromkeys(
        column
        for columns in (exact, loose)
        for wanted in _alternatives(names)
        for column in columns.get(wanted.key, ())
        if wanted.unit != "%" or headings[column].unit == "%"
    )
    return tuple(sorted(found, key=lambda column: not _ACTUAL.search(headings[column].name)))


@lru_cache(maxsize=1024)
def measure_named(label: str) -> Measure | None:
    heading = (parse_heading(label),)
    named = (m for m in MEASURES.values() if label and find_columns(heading, m.headings, m, True))
    return next(named, None)


def is_surely_eaten(heading: Heading) -> bool:
    return bool(find_columns((heading,), f"{SURELY_EATEN}|food", loosely=True))
