"""The goal: which way it lies, whether it has been reached, and the pace that it asks for."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pipeline.models.arrays import Floats

AT_GOAL_KG = 0.3
# As shares of body weight.
DRIFTED_BACK_SHARE = 0.015
OVERSHOOT_SHARE = 0.03
DEFAULT_LOSS_SHARE_A_WEEK = 0.005
DEFAULT_GAIN_SHARE_A_WEEK = 0.0025

LAST_STRETCH_WEEKS = 2
PROGRESS_WINDOW_DAYS = 365


@dataclass(frozen=True)
class Goal:
    """A weight, a weekly rate, or both."""

    weight_kg: float | None
    rate_kg_per_week: float | None
    rate_is_signed: bool = False
    """It was written with − or +. A bare 0.5 beside a weight is only a speed."""
    unit_is_assumed: bool = False


class Course(NamedTuple):
    direction: int
    """−1 to lose, +1 to gain and 0 to hold."""
    reached: bool


class Progress(NamedTuple):
    start_kg: float
    share: float


def _sign(value: float) -> int:
    return int(np.sign(value))


def course_of(goal: Goal, trends_kg: Floats) -> Course:
    """Once reached, a goal stays so until the trend drifts well back."""
    trends = trends_kg[np.isfinite(trends_kg)]
    if goal.weight_kg is None:
        direction = _sign(goal.rate_kg_per_week or 0)
        return Course(direction, reached=direction == 0)
    if not len(trends):
        return Course(0, reached=False)
    direction = _direction(goal, goal.weight_kg - trends, trends)
    to_go = direction * (goal.weight_kg - trends)
    decisive = to_go[(to_go <= AT_GOAL_KG) | (to_go > DRIFTED_BACK_SHARE * trends)]
    return Course(direction, reached=bool(len(decisive) and decisive[-1] <= AT_GOAL_KG))


def _direction(goal: Goal, gaps_kg: Floats, trends_kg: Floats) -> int:
    """A goal has no date, so one that the trend has crossed may lie behind or ahead."""
    rate, ahead = goal.rate_kg_per_week, _sign(gaps_kg[-1]) or -1
    far = np.abs(gaps_kg) > OVERSHOOT_SHARE * trends_kg
    if far[-1] and (np.sign(gaps_kg) == ahead).all():
        return ahead
    if rate and goal.rate_is_signed:
        return _sign(rate)
    if not far[-1]:  # the side that the trend came from
        return _sign(gaps_kg[far][-1] if far.any() else gaps_kg[0]) or -1
    # Losing far more than was planned is no request to put it back on.
    return ahead if rate else -1


def wanted_rate(goal: Goal, course: Course, trend_kg: float) -> float:
    """In kg a week, easing off near the goal. Once that is reached, it leads back to it."""
    if goal.weight_kg is None:
        return goal.rate_kg_per_week or 0.0
    distance = goal.weight_kg - trend_kg
    share = DEFAULT_GAIN_SHARE_A_WEEK if distance > 0 else DEFAULT_LOSS_SHARE_A_WEEK
    speed = share * trend_kg if goal.rate_kg_per_week is None else abs(goal.rate_kg_per_week)
    if course.reached and abs(distance) <= AT_GOAL_KG:
        return 0.0
    return math.copysign(min(speed, abs(distance) / LAST_STRETCH_WEEKS), distance)


def progress_of(goal_kg: float, course: Course, trends_kg: Floats) -> Progress:
    """From the trend's furthest point from the goal in the last year, or else ever."""
    to_go = course.direction * (goal_kg - trends_kg)
    recent = to_go[-PROGRESS_WINDOW_DAYS:]
    furthest = float(np.nanmax(recent if (recent > AT_GOAL_KG).any() else to_go))
    left = float(to_go[np.isfinite(to_go)][-1])
    share = 1.0 if course.reached else 1 - left / furthest
    return Progress(goal_kg - course.direction * furthest, share)
