"""Units of weight and energy, and the range of values that a person can produce."""

from typing import Literal

WeightUnit = Literal["kg", "lb", "st"]
WEIGHT_UNITS: tuple[WeightUnit, ...] = ("kg", "lb", "st")
Measure = Literal["calories", "budget", "steps", "weight"]
MEASURES: tuple[Measure, ...] = ("calories", "budget", "steps", "weight")

KG_PER_LB = 0.45359237  # exact, by the 1959 yard and pound agreement
LB_PER_STONE = 14
KG_PER_UNIT = {"kg": 1.0, "lb": KG_PER_LB, "st": LB_PER_STONE * KG_PER_LB, "g": 0.001}
KJ_PER_KCAL = 4.184  # the thermochemical calorie
CM_PER_INCH = 2.54
KM_PER_MILE = 1.609344

UNIT_SPELLINGS = {
    spelling: unit
    for unit, spellings in {
        "kg": "kg kgs kilo kilos kilogram kilograms кг",
        "lb": "lb lbs pound pounds",
        "st": "st stone stones",
        "g": "g gram grams",
        "kcal": "kcal kcals cal cals calorie calories ккал",
        "kj": "kj kilojoule kilojoules",
        "steps": "step steps count",
    }.items()
    for spelling in spellings.split()
}

# One day's value, in kcal, steps and kg. Wide on purpose: only slips fall outside.
POSSIBLE: dict[Measure, tuple[float, float]] = {
    "calories": (0, 20_000),
    "budget": (400, 10_000),
    "steps": (0, 150_000),
    "weight": (20, 400),
}


def is_possible(measure: Measure, value: float) -> bool:
    lowest, highest = POSSIBLE[measure]
    return lowest <= value <= highest


def possible_range(measure: Measure) -> str:
    lowest, highest = POSSIBLE[measure]
    unit = {"weight": "kg", "steps": "steps"}.get(measure, "kcal")
    return f"{lowest:,} to {highest:,} {unit}"
