"""Everything that a day can hold. A built-in measure is declared here, and nowhere else."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property, partial
from typing import NamedTuple

from pipeline.diary.units import KCAL_PER_UNIT, KG_PER_UNIT

YES_OR_NO = "yes/no"
"""The unit of a measure that takes nothing else."""


class Kind(Enum):
    """How a day's values combine."""

    TOTAL = auto()  # its parts add up, and it grows until the day is over
    READING = auto()  # the day's first counts
    SETTING = auto()  # it holds until the next
    OWN = auto()  # a person's own, which has one value a day by the time that it is read


class Zero(Enum):
    NOT_LOGGED = auto()  # apps and formulas write it on days without data
    REAL_IF_LOGGED = auto()  # the same, except in the user's own log


class Flag(StrEnum):
    LOW_FOOD = "low_food"
    HIGH_FOOD = "high_food"
    PARTIAL_FOOD = "partial_food"
    UNFINISHED_FOOD = "unfinished_food"
    LOW_STEPS = "low_steps"
    HIGH_STEPS = "high_steps"
    PARTIAL_STEPS = "partial_steps"
    UNFINISHED_STEPS = "unfinished_steps"
    FAST = "fast"
    EXCLUDED = "excluded"
    SURPLUS_VS_MEDIAN = "surplus_vs_median"


class Doubt(NamedTuple):
    """When a day is too far from the person's usual to be believed."""

    low: Flag
    low_share: float
    low_at_most: float
    high: Flag
    high_times: float
    high_at_least: float
    partial: Flag
    unfinished: Flag
    unfinished_share: float
    assumed_usual: float
    """Stands in for the person's usual in their first days."""
    low_may_be_regular: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Measure:
    name: str
    """In the config, in layouts and as an option of `track log`."""
    column: str
    """In the daily table."""
    description: str
    kind: Kind
    unit: str
    units: Mapping[str, float]
    """Those that a file may use, each with its size in `unit`."""
    unit_is_open: bool = False
    """A bare number may be in any of them."""
    limits: tuple[float, float]
    """Of one day's value. Wide on purpose: only slips fall outside."""
    zero: Zero = Zero.NOT_LOGGED
    decimals: int
    in_thousands: bool = False
    """So `1.234` may mean 1,234."""
    tolerance: float
    """Two sources that differ by less agree."""
    headings: str
    """In tables that people type, best first, as "a|b"."""
    doubt: Doubt | None = None
    part_of: "Measure | None" = None
    """The measure whose rows, source and doubts it shares."""

    @property
    def label(self) -> str:
        return self.name.replace("_", " ")

    @property
    def lead(self) -> "Measure":
        return self.part_of or self

    @property
    def is_yes_or_no(self) -> bool:
        return self.unit == YES_OR_NO

    @cached_property
    def doubtful_flags(self) -> frozenset[Flag]:
        return frozenset(part for part in self.lead.doubt or () if isinstance(part, Flag))

    @property
    def possible_range(self) -> str:
        return "{:,} to {:,} {}".format(*self.limits, self.unit)

    def is_possible(self, value: float) -> bool:
        return self.limits[0] <= value <= self.limits[1]

    def converted(self, value: float, unit: str | None) -> float:
        if self.unit == "%" and value < 1:  # how spreadsheets and Apple Health store a percentage
            return 100 * value
        return value * self.units[unit or self.unit]


SURELY_EATEN = (
    "calories eaten|calories in|calories consumed|calorie intake|calories intake|caloric intake|"
    "food calories|food cals|calories food|kcal eaten|kcal in|cals in|energy intake|"
    "dietary energy|energy consumed|consumed calories|kcal consumed|food intake|"
    "intake|eaten|consumed"
)
EATEN_OR_BURNED = (
    "calories|calorie|kcal|kcals|cals|cal|total calories|daily calories|energy|kilojoules|"
    "kj|kalorien|calorías|calorieën|kalorier|калории"
)

CALORIES = Measure(
    name="calories",
    column="calories",
    description="The day's food, in kcal.",
    kind=Kind.TOTAL,
    unit="kcal",
    units=KCAL_PER_UNIT,
    limits=(0, 20_000),
    decimals=2,
    in_thousands=True,
    tolerance=10,
    headings=f"{SURELY_EATEN}|{EATEN_OR_BURNED}|food",
    doubt=Doubt(
        low=Flag.LOW_FOOD,
        low_share=0.5,
        low_at_most=1500,
        high=Flag.HIGH_FOOD,
        high_times=3,
        high_at_least=6500,
        partial=Flag.PARTIAL_FOOD,
        unfinished=Flag.UNFINISHED_FOOD,
        unfinished_share=0.75,
        assumed_usual=1400,
        low_may_be_regular=True,
    ),
)
BUDGET = Measure(
    name="budget",
    column="budget",
    description="The daily calorie budget from that day on.",
    kind=Kind.SETTING,
    unit="kcal",
    units=KCAL_PER_UNIT,
    limits=(400, 10_000),
    decimals=2,
    in_thousands=True,
    tolerance=10,
    headings=(
        "budget|calorie budget|calories budget|daily budget|budget cals|budget calories|"
        "kcal budget|calorie goal|calories goal|calorie target|target calories|goal calories|"
        "kcal goal|calorie limit|calories limit|allowance"
    ),
)
STEPS = Measure(
    name="steps",
    column="steps",
    description="The day's steps.",
    kind=Kind.TOTAL,
    unit="steps",
    units={"steps": 1},
    limits=(0, 150_000),
    decimals=0,
    in_thousands=True,
    tolerance=50,
    headings=(
        "steps|step|step count|steps count|daily steps|total steps|steps taken|steps walked|"
        "number of steps|no of steps|schritte|pas|pasos|passi|passos|schrittzahl|stappen|"
        "steg|шаги|歩数|步数"
    ),
    doubt=Doubt(
        low=Flag.LOW_STEPS,
        low_share=0.1,
        low_at_most=1000,
        high=Flag.HIGH_STEPS,
        high_times=5,
        high_at_least=60_000,
        partial=Flag.PARTIAL_STEPS,
        unfinished=Flag.UNFINISHED_STEPS,
        unfinished_share=0.5,
        assumed_usual=3000,
    ),
)
WEIGHT = Measure(
    name="weight",
    column="weight_kg",
    description='Like 81.2, "179 lb", "12 st 11 lb" or "12 11".',
    kind=Kind.READING,
    unit="kg",
    units=KG_PER_UNIT,
    unit_is_open=True,
    limits=(20, 400),
    decimals=4,
    tolerance=0.3,
    headings=(
        "weight|body weight|morning weight|weight morning|am weight|weight am|scale weight|"
        "my weight|daily weight|weigh in|weights|wt|body mass|mass|gewicht|poids|peso|vikt|vægt|"
        "bw|weight body mass|körpergewicht|lichaamsgewicht|kilo|"
        "vekt|paino|waga|hmotnost|вес|体重|體重|체중|kg|kgs|kilos|st|stone|stones|lb|lbs|pounds"
    ),
)
_macronutrient = partial(
    Measure, kind=Kind.TOTAL, unit="g", units={"g": 1}, decimals=2, tolerance=2, part_of=CALORIES
)
PROTEIN = _macronutrient(
    name="protein",
    column="protein_g",
    description="The day's protein, in grams.",
    limits=(0, 1000),
    headings="protein|proteins|total protein|eiweiß|protéines|proteína|proteínas|eiwit",
)
CARBS = _macronutrient(
    name="carbs",
    column="carbs_g",
    description="The day's carbohydrate, in grams.",
    limits=(0, 3000),
    zero=Zero.REAL_IF_LOGGED,
    headings="carbs|carb|carbohydrates|carbohydrate|total carbs|kohlenhydrate|glucides",
)
FAT = _macronutrient(
    name="fat",
    column="fat_g",
    description="The day's fat, in grams.",
    limits=(0, 1500),
    zero=Zero.REAL_IF_LOGGED,
    headings="fat|fats|total fat|fett|lipides|grasas",
)
BODY_FAT = Measure(
    name="body_fat",
    column="body_fat_pct",
    description="In percent.",
    kind=Kind.READING,
    unit="%",
    units={"%": 1},
    limits=(2, 75),
    decimals=2,
    tolerance=1,
    headings="body fat|% body fat|bf|fat %|% fat|fat rate|fat ratio|körperfett",
    part_of=WEIGHT,
)

# In the order of the table's columns. A measure comes after the one that it is part of.
MEASURES = {
    measure.name: measure
    for measure in (CALORIES, BUDGET, STEPS, WEIGHT, PROTEIN, CARBS, FAT, BODY_FAT)
}
MACROS = {measure.name: measure.headings for measure in (PROTEIN, CARBS, FAT)}
"""For a food log's layout: apps use the same headings as people."""
