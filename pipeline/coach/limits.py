"""The limits on advice: who gets no target, and how far a target may go."""

from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from pipeline.diary.person import Person

if TYPE_CHECKING:  # setting a goal checks it against these limits, and must not wait for numpy
    from pipeline.models.energy.balance import Balance

HEALTHY_BMI = 18.5  # the WHO's line for underweight
ADULT_AGE = 18
# With no height known: that BMI at 180 cm, and at 147 cm.
NEEDS_HEIGHT_BELOW_KG = 60
SURELY_UNDERWEIGHT_KG = 40

# The share and the floors are from the 2013 AHA/ACC/TOS guideline on overweight and obesity.
LARGEST_DEFICIT_SHARE = 0.3
FLOOR_KCAL = 1200
MAN_FLOOR_KCAL = 1500
FASTEST_SHARE_A_WEEK = 0.01
DEFAULT_LOSS_SHARE_A_WEEK = 0.005
DEFAULT_GAIN_SHARE_A_WEEK = 0.0025
# A goal without a unit this far from the trend was probably meant in another unit.
BELIEVABLE_GOAL_SHARES = (0.5, 1.6)


class Limit(StrEnum):
    WEEKLY_RATE = "weekly rate"
    DEFICIT_SHARE = "deficit share"
    CALORIE_FLOOR = "calorie floor"


class Bounds(NamedTuple):
    """The intakes that may be advised, and the limit that sets the lower end."""

    lowest_kcal: float
    highest_kcal: float
    lower_limit: Limit


def floor_kcal(person: Person) -> int:
    return MAN_FLOOR_KCAL if person.sex == "male" else FLOOR_KCAL


def lightest_healthy_kg(person: Person) -> float:
    """Without a height, the weight under which nearly any adult is underweight."""
    return (
        HEALTHY_BMI * (person.height_cm / 100) ** 2 if person.height_cm else SURELY_UNDERWEIGHT_KG
    )


def lightest_to_aim_at_kg(person: Person) -> float:
    return lightest_healthy_kg(person) if person.height_cm else NEEDS_HEIGHT_BELOW_KG


def last_year_as_minor(person: Person) -> int:
    """In the year of the 18th birthday, the year of birth cannot show that it has passed."""
    return person.birth_year + ADULT_AGE if person.birth_year else 0


def intake_bounds(balance: "Balance", trend_kg: float, person: Person) -> Bounds:
    fastest = FASTEST_SHARE_A_WEEK * trend_kg
    lowest = {
        Limit.WEEKLY_RATE: balance.intake_for(-fastest),
        Limit.DEFICIT_SHARE: (1 - LARGEST_DEFICIT_SHARE) * balance.maintenance_kcal,
        Limit.CALORIE_FLOOR: floor_kcal(person),
    }
    limit = max(lowest, key=lowest.__getitem__)
    return Bounds(lowest[limit], balance.intake_for(fastest), limit)
