"""A week's target shared among its days, and what is left of it as they pass."""

from datetime import date, timedelta
from typing import NamedTuple

import numpy as np

from pipeline.coach.limits import floor_kcal
from pipeline.coach.plan import ROUNDED_TO_KCAL
from pipeline.coach.situation import Situation
from pipeline.diary.weeks import Week
from pipeline.models.arrays import Floats

MOST_EVENED_SHARE = 0.1  # of a day, that goes to evening out the days before it
SMALLEST_EVENED_KCAL = 200  # less is within what a log gets wrong, and the figure should be steady


class DayPlan(NamedTuple):
    day: date
    kcal: float
    """That day's figure."""
    week_left_kcal: float
    """What is left from that day to the week's last, less any food that it already has."""
    last_date: date
    evened_kcal: float
    """What the week's earlier days add to that day's figure, or take off it."""
    let_go_kcal: float
    """What they had over their figures, and no later day gives up."""
    steps_kcal: float
    """What that day's steps add, over the usual ones. The later days have none of it."""


def by_weekday_kcal(target_kcal: float, situation: Situation) -> Floats:
    """Each weekday's share of a target, Monday first. The extras shrink to keep the floor."""
    extras = np.array(situation.extras_kcal, dtype=np.float64)
    if not extras.any():
        return np.full(7, target_kcal)
    given_up = extras.sum() / np.count_nonzero(extras == 0)
    share = min(max(target_kcal - floor_kcal(situation.person), 0) / given_up, 1)
    return np.asarray(target_kcal + share * np.where(extras > 0, extras, -given_up))


def day_targets_kcal(targets_kcal: Floats, days: range, situation: Situation) -> Floats:
    """The figure that each of those days was given, or NaN."""
    targets = targets_kcal[days.start : days.stop]
    if not any(situation.extras_kcal):
        return targets
    return np.array(
        [
            by_weekday_kcal(kcal, situation)[situation.date_of(day).weekday()]
            for day, kcal in zip(days, targets.tolist(), strict=True)
        ]
    )


def plan_day(
    day: date,
    week: Week,
    target_kcal: float,
    steps_kcal: float,
    past_targets_kcal: Floats,
    situation: Situation,
) -> DayPlan:
    """A day without a usable log counts as its figure. A big day is never starved off."""
    today, eaten = situation.day_of(day), situation.trusted_kcal
    before = range(max(situation.day_of(week.first_date), 0), min(today, len(eaten)))
    span = slice(before.start, max(before.start, before.stop))
    over = eaten[span] - day_targets_kcal(past_targets_kcal, before, situation)
    # Food that a long walk was given is not over.
    over_kcal = float(np.nansum(over - np.minimum(over.clip(min=0), situation.walked_kcal[span])))

    weekdays = [(day + timedelta(n)).weekday() for n in range((week.closes_on - day).days)]
    planned, floor = by_weekday_kcal(target_kcal, situation)[weekdays], floor_kcal(situation.person)
    planned[0] = max(planned[0] + steps_kcal, floor)
    figures = _evened(planned, over_kcal, floor)
    let_go_kcal = over_kcal - float(planned.sum() - figures.sum())

    so_far = float(np.nan_to_num(situation.logged_kcal[today : today + 1]).sum())
    later = figures[1:]
    if so_far > figures[0]:
        later = _evened(planned[1:], over_kcal + so_far - planned[0], floor)
    return DayPlan(
        day=day,
        kcal=float(figures[0]),
        week_left_kcal=float(max(figures[0] - so_far, 0) + later.sum()),
        last_date=week.last_date,
        evened_kcal=float(figures[0] - _evened(planned, 0, floor)[0]),
        let_go_kcal=let_go_kcal if let_go_kcal >= SMALLEST_EVENED_KCAL else 0,
        steps_kcal=steps_kcal,
    )


def _evened(planned_kcal: Floats, over_kcal: float, floor: float) -> Floats:
    """The days with their share of what the earlier ones were over or under, as round figures."""
    share = over_kcal / planned_kcal.sum() if len(planned_kcal) else 0
    if abs(over_kcal) < SMALLEST_EVENED_KCAL:
        share = 0
    planned = ROUNDED_TO_KCAL * np.round(planned_kcal / ROUNDED_TO_KCAL)
    change = planned * np.clip(share, -MOST_EVENED_SHARE, MOST_EVENED_SHARE)
    evened: Floats = planned - ROUNDED_TO_KCAL * np.trunc(change / ROUNDED_TO_KCAL)
    return evened.clip(min=floor)
