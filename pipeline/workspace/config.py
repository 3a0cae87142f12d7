"""The settings in config/track.toml."""

import difflib
import re
import tomllib
from collections.abc import Collection, Mapping
from datetime import date, datetime
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from pipeline.diary.measures import BUDGET, MEASURES, WEIGHT, Kind
from pipeline.diary.person import EARLIEST_BIRTH_YEAR, Person, Sex, parse_height, parse_sex
from pipeline.diary.quantities import Quantity, parse_quantity
from pipeline.diary.units import KG_PER_UNIT, UNIT_SPELLINGS, WEIGHT_UNITS, WeightUnit
from pipeline.diary.wording import WeightStyle
from pipeline.errors import DataError, OptionError
from pipeline.models.logistic import Solver
from pipeline.workspace.choices import DateOrder, Ties
from pipeline.workspace.text import Decoded, decode

AppName = Literal[
    "apple", "cronometer", "fitbit", "garmin", "googlefit", "libra", "loseit", "macrofactor",
    "myfitnesspal", "openscale", "renpho", "samsung", "typed", "withings", "zepp",
]  # fmt: skip
MOST_ITERATIONS = 1_000_000


class DateRange(NamedTuple):
    first: date
    last: date


class Rate(NamedTuple):
    change: Quantity
    is_signed: bool


def _date_range(value: object) -> DateRange:
    first, _, last = str(value).replace(" to ", "..").partition("..")
    try:
        days = DateRange(*(date.fromisoformat(part.strip()) for part in (first, last or first)))
    except ValueError:
        raise ValueError('write a date as 2025-07-01, or "2025-07-01..2025-07-14"') from None
    if days.last < days.first:
        raise ValueError("the range ends before it starts")
    return days


def _spell(value: object) -> DateRange:
    """A spell that has no end yet goes on."""
    if not re.match(r"\s*\d", text := str(value).strip().removesuffix("..")):
        raise ValueError('write when it began, like 2025-07-01, or "2025-07-01..2026-03-14"')
    spell = _date_range(text)
    return spell if ".." in text or " to " in text else spell._replace(last=date.max)


def _listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


def _height(value: object) -> float:
    if (cm := parse_height(str(value))) is None:
        raise ValueError('write a height like "170 cm" or "5 ft 7 in"')
    return cm


def _sex(value: object) -> object:
    return parse_sex(str(value)) or value


def _birth_year(year: int) -> int:
    if not EARLIEST_BIRTH_YEAR <= year <= date.today().year:
        raise ValueError("write the year in which you were born, like 1985")
    return year


def _weight(value: object) -> Quantity:
    weight = parse_quantity(str(value))
    if weight is None or weight.unit not in (None, *WEIGHT_UNITS):
        raise ValueError('write a number and its unit, like "75 kg", "165 lb" or "11 st 11 lb"')
    return weight


def _rate(value: object) -> Rate:
    return Rate(_weight(value), is_signed=str(value).strip().startswith(("+", "-", "−")))


def _weight_with_unit(value: object) -> Quantity:
    if (weight := _weight(value)).unit is None:
        raise ValueError('add the unit, like "75 kg"')
    if not WEIGHT.is_possible(in_kg(weight, "kg")):
        raise ValueError(f"a person weighs {WEIGHT.possible_range}")
    return weight


def _zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError(f"{name!r} is not a zone name like Europe/Paris") from None
    return name


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _unit(value: object) -> object:
    return UNIT_SPELLINGS.get(str(_lower(value)), value)


Unit = Annotated[WeightUnit, BeforeValidator(_unit)]
Order = Annotated[DateOrder, BeforeValidator(_lower)]
Weight = Annotated[Quantity, BeforeValidator(_weight)]
Dates = tuple[Annotated[DateRange, BeforeValidator(_date_range)], ...]
Spells = Annotated[
    tuple[Annotated[DateRange, BeforeValidator(_spell)], ...], BeforeValidator(_listed)
]


def in_kg(weight: Quantity, default_unit: WeightUnit) -> float:
    return weight.value * KG_PER_UNIT[weight.unit or default_unit]


def _with_known_keys(values: object, known: Collection[str]) -> object:
    for key in values if isinstance(values, dict) else ():
        if key in known:
            continue
        if key in Settings.model_fields:
            raise ValueError(f"{key} belongs above the first [section] of the file")
        close = difflib.get_close_matches(key.lower(), list(known), n=1, cutoff=0.5)
        hint = f"Did you mean {close[0]}?" if close else f"The keys are {', '.join(known)}."
        raise ValueError(f"{key} is not a setting. {hint}")
    return values


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, values: object) -> object:
        return _with_known_keys(values, cls.model_fields)


class Budget(Section):
    start: date
    kcal: float = Field(ge=BUDGET.limits[0], le=BUDGET.limits[1])


def _measure_keys(values: object) -> object:
    return _with_known_keys(values, MEASURES)


def _column_keys(values: object) -> object:
    _with_known_keys(values, ("date", "time", *MEASURES))
    if isinstance(values, dict) and "date" not in values:
        raise ValueError("name the date column too")
    return values


def _total(name: str) -> str:
    totals = [measure.name for measure in MEASURES.values() if measure.kind is Kind.TOTAL]
    if name not in totals:
        raise ValueError(f"{name} does not add up. These can: {', '.join(totals)}")
    return name


ColumnName = str | Annotated[int, Field(ge=1, le=1000)]
"""A heading, or a position counted from 1 in a file without headings."""


class FileRule(Section):
    pattern: str
    skip: bool = False
    weight_unit: Unit | None = None
    energy_unit: Annotated[Literal["kcal", "kj"], BeforeValidator(_unit)] | None = None
    date_order: Annotated[DateOrder | Literal["year-first"], BeforeValidator(_lower)] | None = None
    stones: Annotated[Literal["pounds", "decimal"], BeforeValidator(_lower)] | None = None
    name: str | None = None
    trust: Annotated[tuple[str, ...], BeforeValidator(_listed)] = ()
    ignore: Annotated[tuple[ColumnName, ...], BeforeValidator(_listed)] = ()
    date_format: str | None = None
    year: int | None = Field(default=None, ge=1971, le=2200)
    columns: Annotated[dict[str, ColumnName], BeforeValidator(_column_keys)] | None = None
    adds: tuple[Annotated[str, AfterValidator(_total)], ...] = ("calories",)

    def trusts(self, heading: str) -> bool:
        return _lower(heading) in map(_lower, self.trust)

    def ignores(self, *names: str | int) -> bool:
        """A sheet's name, or a column's heading and position."""
        return not set(map(_lower, self.ignore)).isdisjoint(map(_lower, names))

    def matches(self, path: str) -> bool:
        path, pattern = path.lower(), self.pattern.lower().removeprefix("raw/")
        literally = f"/{path}".endswith(f"/{pattern}")
        return literally or fnmatchcase(path, pattern) or fnmatchcase(path, f"*/{pattern}")


class ReadingSettings(Section):
    """Everything that shapes the daily table."""

    weight_unit: Unit | None = None
    timezone: Annotated[str, AfterValidator(_zone)] | None = None
    date_order: Order | None = None
    usual_weight: Annotated[Quantity, BeforeValidator(_weight_with_unit)] | None = None
    name: str | None = None
    exclude: Dates = ()
    fasts: Dates = ()
    budget: tuple[Budget, ...] = ()
    prefer: Annotated[dict[str, AppName], BeforeValidator(_measure_keys)] = {}
    files: tuple[FileRule, ...] = ()

    def rule_for(self, path: str) -> FileRule:
        """The rules that match a file, as one. Lists add up, and of other keys the first wins."""
        keys: dict[str, Any] = {"pattern": path}
        for rule in reversed(self.files):
            if rule.matches(path):
                lists = {key: keys.get(key, ()) + getattr(rule, key) for key in ("trust", "ignore")}
                keys |= {key: getattr(rule, key) for key in rule.model_fields_set} | lists
        return FileRule.model_construct(**keys)


class Settings(ReadingSettings):
    display_unit: Unit | None = None
    goal_weight: Weight | None = None
    goal_rate: Annotated[Rate, BeforeValidator(_rate)] | None = None
    height: Annotated[float, BeforeValidator(_height)] | None = None
    sex: Annotated[Sex, BeforeValidator(_sex)] | None = None
    birth_year: Annotated[int, AfterValidator(_birth_year)] | None = None
    pregnant: Spells = ()
    breastfeeding: Spells = ()
    train_on_doubtful_days: bool = False
    quiet_day_steps: int = Field(default=5000, gt=0)
    stride_m: float = Field(default=0.75, ge=0.2, le=2)
    ridge: float | None = Field(default=None, ge=0, le=1e9)
    ties: Annotated[Ties, BeforeValidator(_lower)] = "loss"
    solver: Annotated[Solver, BeforeValidator(_lower)] = "newton"
    learning_rate: float | None = Field(default=None, gt=0, le=1e9)
    iterations: int | None = Field(default=None, ge=1, le=MOST_ITERATIONS)
    threshold: float = Field(default=0.5, gt=0, lt=1)
    since: date | None = None
    until: date | None = None

    def today(self) -> date:
        return datetime.now(ZoneInfo(self.timezone) if self.timezone else None).date()

    @property
    def person(self) -> Person:
        return Person(self.height, self.sex, self.birth_year)

    @property
    def style(self) -> WeightStyle:
        return WeightStyle(self.display_unit or "kg")

    def overridden(self, options: Mapping[str, object]) -> Self:
        """Options that are None are not given."""
        given = {key: value for key, value in options.items() if value is not None}
        if not given:
            return self
        try:
            checked = Settings.model_validate(given)
        except ValidationError as error:
            raise OptionError(_problems(error)) from None
        return self.model_copy(update={key: getattr(checked, key) for key in given})


def _problems(error: ValidationError) -> dict[str, str]:
    problems = {}
    for problem in error.errors():
        key = ".".join(part for part in problem["loc"] if isinstance(part, str))
        problems[key] = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "tuple_type":
            problems[key] = f"write a list in [brackets], or one [[{key}]] section for each entry"
    return problems


def read_config(path: Path) -> Decoded:
    decoded = decode(path.read_bytes() if path.exists() else b"")
    if decoded is None:
        raise DataError(f"{path} is not a text file. Save it again as plain text.")
    return decoded


def parse_settings(text: str, path: Path) -> Settings:
    try:
        return Settings.model_validate(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise DataError(f'{path}: {error}. Words need quotes, as in weight_unit = "kg".') from None
    except ValidationError as error:
        problems = (f"{key}: {text}" if key else text for key, text in _problems(error).items())
        raise DataError(f"{path}: {'; '.join(problems)}") from None


def load_settings(path: Path) -> Settings:
    return parse_settings(read_config(path).text, path)
