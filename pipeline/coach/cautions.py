"""What the user is told when something calls for care, and why a goal gets no target."""

import math
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from pipeline.coach import limits
from pipeline.diary.person import Person
from pipeline.diary.wording import WeightStyle, tens


class Code(StrEnum):
    """Scripts rely on these."""

    UNDERWEIGHT = "underweight"
    FAST_LOSS = "fast_loss"
    LOW_INTAKE = "low_intake"
    INCOMPLETE_LOG = "incomplete_log"
    UNDERWEIGHT_GOAL = "underweight_goal"
    HEIGHT_NEEDED = "height_needed"
    UNDER_18 = "under_18"
    PREGNANT_OR_BREASTFEEDING = "pregnant_or_breastfeeding"
    LOW_MAINTENANCE = "low_maintenance"
    GOAL_UNIT = "goal_unit"


class Caution(NamedTuple):
    code: Code
    message: str


def _healthy_range(person: Person, style: WeightStyle) -> str:
    if not person.height_cm:
        return "the healthy range for almost any adult"
    lightest = math.ceil(10 * style.per_kg * limits.lightest_healthy_kg(person)) / 10 / style.per_kg
    return (
        f"the healthy range for an adult of {style.height(person.height_cm)}, which starts at "
        f"{style.weight(lightest)} (a BMI of {limits.HEALTHY_BMI})"
    )


def underweight(trend_kg: float, person: Person, style: WeightStyle) -> Caution:
    return Caution(
        Code.UNDERWEIGHT,
        f"Your trend weight, {style.weight(trend_kg)}, is under {_healthy_range(person, style)}. "
        "It is worth talking that over with a doctor.",
    )


def underweight_goal(goal_kg: float | None, person: Person, style: WeightStyle) -> Caution:
    what = "Losing more would soon take you"
    what = what if goal_kg is None else f"A goal of {style.weight(goal_kg)} is"
    return Caution(Code.UNDERWEIGHT_GOAL, f"{what} under {_healthy_range(person, style)}.")


def height_needed(style: WeightStyle) -> Caution:
    return Caution(
        Code.HEIGHT_NEEDED,
        f"Whether it is safe to aim under {style.weight(limits.NEEDS_HEIGHT_BELOW_KG)} depends on "
        f'your height. Add it to config/track.toml, like height = "{style.height(170)}".',
    )


def under_18(person: Person, on: date) -> Caution:
    turning = on.year - (person.birth_year or 0) == limits.ADULT_AGE
    return Caution(
        Code.UNDER_18,
        f"Calorie targets are for adults{', from the year after turning 18' * turning}, because a "
        "growing body has other needs. A doctor can help with a weight goal.",
    )


def pregnant_or_breastfeeding() -> Caution:
    return Caution(
        Code.PREGNANT_OR_BREASTFEEDING,
        "Your goal is on hold while you are pregnant or breastfeeding. A midwife or doctor can "
        "advise on food and weight.",
    )


def low_maintenance(person: Person) -> Caution:
    return Caution(
        Code.LOW_MAINTENANCE,
        f"You seem to keep your weight on less than {limits.floor_kcal(person):,} kcal a day, and "
        "no lower target is safe without a doctor's guidance. Check that drinks, oils and snacks "
        "are in the log.",
    )


def goal_unit(goal_kg: float, style: WeightStyle) -> Caution:
    return Caution(
        Code.GOAL_UNIT,
        f"Your goal has no unit, and read as {style.weight(goal_kg)} it is far from your weight. "
        'Write goal_weight in config/track.toml with its unit, like "75 kg" or "165 lb".',
    )


def fast_loss(share_a_week: float) -> Caution:
    return Caution(
        Code.FAST_LOSS,
        f"You have been losing more than {share_a_week:.1%} of your weight a week for some weeks. "
        "That is faster than is usually advised, so check with a doctor unless one is guiding it.",
    )


def low_intake(kcal: float) -> Caution:
    return Caution(
        Code.LOW_INTAKE,
        f"Your log has averaged {tens(kcal)} kcal a day for weeks. If that is all you eat, it is "
        "too little without a doctor's care. If meals are missing, log whole days.",
    )


def incomplete_log(kcal: float) -> Caution:
    return Caution(
        Code.INCOMPLETE_LOG,
        f"Your log averages {tens(kcal)} kcal a day, which is too little to explain your weight, "
        "so some food is probably missing from it. Calorie figures return after a few weeks of "
        "whole days. If that really is all you eat, please see a doctor.",
    )


def unsafe_goal(goal_kg: float, person: Person, on: date, style: WeightStyle) -> Caution | None:
    """What speaks against a goal whatever the person weighs now."""
    if limits.may_be_minor(person, on.year):
        return under_18(person, on)
    is_too_light = goal_kg < limits.lightest_healthy_kg(person)
    return underweight_goal(goal_kg, person, style) if is_too_light else None
