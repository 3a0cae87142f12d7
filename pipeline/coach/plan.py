"""From a pace to a daily intake within the limits, and the date to which that intake leads."""

import math
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from pipeline.coach.goal import AT_GOAL_KG, Course, Goal, wanted_rate
from pipeline.coach.limits import Limit, floor_kcal, intake_bounds, lightest_to_aim_at_kg
from pipeline.coach.situation import Basis, Expenditure, Situation
from pipeline.diary.person import Person
from pipeline.models.arrays import Estimate
from pipeline.models.energy.balance import Balance
from pipeline.models.energy.projection import days_to_goal

MOST_STEERING_KCAL = 100
FURTHEST_WEEKS = 520
# The present pace's date is worth giving if its range is within the wait for it, or within this.
TIGHT_RANGE_DAYS = 21


@dataclass(frozen=True)
class Target:
    kcal: Estimate
    rate_kg_per_week: float
    """What that intake should bring, after any limit."""
    limits: tuple[Limit, ...]
    basis: Basis


class Arrival(NamedTuple):
    likely: date
    soonest: date
    latest: date


def leaves_room(balance: Balance, person: Person) -> bool:
    """Where the floor is above maintenance, it would turn a loss or a hold into a gain."""
    return min(balance.maintenance_kcal, balance.intake_for(0)) >= floor_kcal(person)


def _intake(
    balance: Balance, trend_kg: float, rate: float, person: Person
) -> tuple[float, tuple[Limit, ...]]:
    bounds, wanted = intake_bounds(balance, trend_kg, person), balance.intake_for(rate)
    if wanted < bounds.lowest_kcal:
        return bounds.lowest_kcal, (bounds.lower_limit,)
    if wanted > bounds.highest_kcal:
        return bounds.highest_kcal, (Limit.WEEKLY_RATE,)
    return wanted, ()


def target_for(
    goal: Goal, course: Course, situation: Situation, expenditure: Expenditure
) -> Target | None:
    """None where no intake within the limits goes the goal's way."""
    balance, person, trend_kg = expenditure.balance, situation.person, situation.trends_kg[-1]
    holding, rate = balance.intake_for(0), wanted_rate(goal, course, trend_kg)
    may_lose = min(trend_kg, goal.weight_kg or math.inf) >= lightest_to_aim_at_kg(person)
    if course.reached:
        steering = balance.rate_at(holding + MOST_STEERING_KCAL)
        rate = min(max(rate, -steering if may_lose else 0), steering)
    bounds = intake_bounds(balance, trend_kg, person)
    if not leaves_room(balance, person) or bounds.lowest_kcal > holding:
        return None
    kcal, limits = _intake(balance, trend_kg, rate, person)

    steps = situation.steps_kcal or Estimate(0, 0, 0)
    today = balance.burning_more(steps.value)
    more = today.intake_for(0) - holding
    doubt = math.hypot(expenditure.doubt_kcal, steps.high - steps.value)
    spread = balance.burning_more(doubt).intake_for(0) - holding
    # The ends of the range are advice too: they obey the limits, and keep the goal's direction.
    lowest, highest = bounds.lowest_kcal + max(more, 0), bounds.highest_kcal + more
    if not may_lose or (rate > 0 and not course.reached):
        lowest = max(lowest, holding + more)
    if rate < 0 and not course.reached:
        highest = max(kcal, min(holding, balance.maintenance_kcal)) + more
    ends = (max(lowest, min(kcal + more + end, highest)) for end in (0, -spread, spread))
    eaten = Estimate(*ends)
    if eaten.value > kcal + more + 0.5:  # a quiet day may not take the intake below the limits
        limits = (bounds.lower_limit,)
    delivered = today.rate_at(eaten.value)
    return Target(eaten, delivered if delivered * rate > 0 else 0.0, limits, expenditure.basis)


def planned_arrival(
    goal: Goal, course: Course, situation: Situation, balance: Balance
) -> date | None:
    """If each week's target is eaten. None if the limits stop the plan short of the goal."""
    if goal.weight_kg is None or course.reached:
        return None
    trend_kg = float(situation.trends_kg[-1])
    for week in range(FURTHEST_WEEKS):
        kcal, _ = _intake(balance, trend_kg, wanted_rate(goal, course, trend_kg), situation.person)
        change = balance.rate_at(kcal)
        to_go, step = course.direction * (goal.weight_kg - trend_kg), course.direction * change
        if step <= 0:
            return None
        if to_go - step <= AT_GOAL_KG:
            return situation.date + timedelta(7 * week + math.ceil(7 * (to_go - AT_GOAL_KG) / step))
        trend_kg, balance = trend_kg + change, balance.after_gaining(change)
    return None


def present_arrival(goal: Goal, course: Course, situation: Situation) -> Arrival | None:
    """If nothing changes. None unless the range is tight enough to mean something."""
    if goal.weight_kg is None or course.reached or not (pace := situation.pace_kg_per_week):
        return None
    distance = goal.weight_kg - float(situation.trends_kg[-1]) - course.direction * AT_GOAL_KG
    waits = [wait for rate in pace if (wait := days_to_goal(distance, rate)) is not None]
    if len(waits) < len(pace):
        return None
    soonest, likely, latest = sorted(waits)
    if latest - soonest > max(likely, TIGHT_RANGE_DAYS):
        return None
    return Arrival(*(situation.date + timedelta(wait) for wait in (likely, soonest, latest)))
