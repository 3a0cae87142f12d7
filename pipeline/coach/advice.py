"""The coach's answer: cautions, the goal's state and, where it is safe, a target."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

import numpy as np

from pipeline.coach import cautions, limits, signs
from pipeline.coach.cautions import Caution, Code
from pipeline.coach.goal import Course, Goal, Progress, course_of, progress_of
from pipeline.coach.plan import Arrival, Target, planned_arrival, present_arrival, target_for
from pipeline.coach.situation import Situation

# A goal without a unit this far from the trend was probably meant in another unit.
BELIEVABLE_GOAL_SHARES = (0.5, 1.6)
RATE_LOOKS_AHEAD_WEEKS = 4


class GoalStatus(StrEnum):
    NONE = "none"
    ON_THE_WAY = "on the way"
    REACHED = "reached"
    WITHHELD = "withheld"


@dataclass(frozen=True)
class Advice:
    cautions: tuple[Caution, ...]
    goal_status: GoalStatus
    goal_kg: float | None = None
    target: Target | None = None
    goal_date: date | None = None
    """If the target is eaten."""
    present_arrival: Arrival | None = None
    progress: Progress | None = None
    has_passed_goal: bool = False

    @property
    def log_is_whole(self) -> bool:
        """Maintenance from any other log would be a dangerous number to show."""
        return all(caution.code != Code.INCOMPLETE_LOG for caution in self.cautions)


def advise(goal: Goal | None, situation: Situation) -> Advice:
    found = {caution.code: caution for caution in _diary_cautions(situation)}
    if goal is None:
        return Advice(tuple(found.values()), GoalStatus.NONE)
    course, expenditure = course_of(goal, situation.trends_kg), situation.expenditure
    is_current = np.isfinite(situation.trends_kg[-1])
    reason = _reason_to_withhold(goal, course, situation) or found.get(Code.INCOMPLETE_LOG)
    target = goal_date = None
    if expenditure and is_current and not reason:
        target = target_for(goal, course, situation, expenditure)
        goal_date = planned_arrival(goal, course, situation, expenditure.balance)
        reason = None if target else cautions.low_maintenance(situation.person)
    if reason:
        return Advice(tuple((found | {reason.code: reason}).values()), GoalStatus.WITHHELD)

    may_cheer = is_current and not found.keys() & {Code.FAST_LOSS, Code.LOW_INTAKE}
    may_cheer &= course.direction > 0 or Code.UNDERWEIGHT not in found
    return Advice(
        cautions=tuple(found.values()),
        goal_status=GoalStatus.REACHED if course.reached else GoalStatus.ON_THE_WAY,
        goal_kg=goal.weight_kg,
        target=target,
        goal_date=goal_date,
        present_arrival=present_arrival(goal, course, situation) if may_cheer else None,
        progress=progress_of(goal.weight_kg, course, situation.trends_kg)
        if may_cheer and goal.weight_kg
        else None,
        has_passed_goal=bool(
            course.direction * (situation.trends_kg[-1] - (goal.weight_kg or np.nan)) > 0
        ),
    )


def _diary_cautions(situation: Situation) -> Iterator[Caution]:
    trend_kg = float(situation.trends_kg[-1])
    if trend_kg < limits.lightest_healthy_kg(situation.person):
        yield cautions.underweight(trend_kg, situation.person, situation.style)
    if signs.is_losing_very_fast(situation):
        yield cautions.fast_loss(signs.FAST_LOSS_SHARE_A_WEEK)
    if (logged := signs.incomplete_log_kcal(situation)) is not None:
        yield cautions.incomplete_log(logged)
    elif (logged := signs.very_low_intake_kcal(situation)) is not None:
        yield cautions.low_intake(logged)


def _reason_to_withhold(goal: Goal, course: Course, situation: Situation) -> Caution | None:
    person, style, trend_kg = situation.person, situation.style, float(situation.trends_kg[-1])
    if situation.pregnant_or_breastfeeding:
        return cautions.pregnant_or_breastfeeding()
    if limits.may_be_minor(person, situation.date.year):
        return cautions.under_18(person, situation.date)
    lowest, highest = (share * trend_kg for share in BELIEVABLE_GOAL_SHARES)
    goal_kg = goal.weight_kg
    if goal_kg and goal.unit_is_assumed and (goal_kg < lowest or goal_kg > highest):
        return cautions.goal_unit(goal_kg, style)
    if course.direction >= 0:
        return None
    fastest = limits.FASTEST_SHARE_A_WEEK * trend_kg
    rate = max(goal.rate_kg_per_week or 0, -fastest)
    end_kg = trend_kg + RATE_LOOKS_AHEAD_WEEKS * rate if goal_kg is None else goal_kg
    if end_kg < limits.lightest_healthy_kg(person):
        if trend_kg < limits.lightest_healthy_kg(person):
            return cautions.underweight(trend_kg, person, style)
        return cautions.underweight_goal(goal.weight_kg, person, style)
    if end_kg < limits.lightest_to_aim_at_kg(person) and not course.reached:
        return cautions.height_needed(style)
    return None
