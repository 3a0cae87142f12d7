"""What drives the model each day: food and steps, against the person's habits."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

import numpy as np

from pipeline.models.arrays import Floats, Ints
from pipeline.models.energy.constants import HABIT_KEPT, USUAL_DAYS
from pipeline.models.energy.series import (
    days_since_known,
    fading_mean,
    fading_mean_with_prior,
    shifted,
)

DAYS_TO_FIND_USUAL = 7
WEEKDAY_HABIT_KEPT = 0.994  # about half a year


@dataclass(frozen=True)
class Habit:
    """One daily series in thousands, and what is usual for it."""

    values: Floats
    weekdays: Ints

    @cached_property
    def usual(self) -> Floats:
        """Including the day itself. NaN before the first value."""
        return fading_mean(self.values, USUAL_DAYS)

    @cached_property
    def excess(self) -> Floats:
        """Over what was usual until then. Zero where not known."""
        return np.nan_to_num(self.values - shifted(self.usual, 1))

    @cached_property
    def change_of_habit(self) -> Floats:
        """In the first days the usual moves because we are finding it out, not the person."""
        settled = np.cumsum(np.isfinite(self.values)) > DAYS_TO_FIND_USUAL
        return np.asarray(np.nan_to_num(self.usual - shifted(self.usual, 1)) * settled)

    @cached_property
    def moved(self) -> Floats:
        """How far the habit has moved since the start, as of each morning."""
        return np.cumsum(self.change_of_habit) - self.change_of_habit

    @cached_property
    def by_weekday(self) -> Floats:
        """For each day, the excess so far seen on each of the seven weekdays."""
        seen = (self.weekdays[:, None] == np.arange(7)) & np.isfinite(self.values)[:, None]
        excesses = np.where(seen, self.excess[:, None], np.nan)
        means = fading_mean_with_prior(excesses, WEEKDAY_HABIT_KEPT, prior=0, worth=1)
        return np.asarray(means - means.mean(axis=1, keepdims=True))


@dataclass(frozen=True)
class Inputs:
    """Consecutive days. A day's weight is that morning's; its food and steps come after."""

    first_date: date
    weights_kg: Floats
    food: Habit
    steps: Habit

    @staticmethod
    def of(first_date: date, weights_kg: Floats, kcal: Floats, steps: Floats) -> "Inputs":
        weekdays = (first_date.weekday() + np.arange(len(weights_kg))) % 7
        food, walked = Habit(kcal / 1000, weekdays), Habit(steps / 1000, weekdays)
        return Inputs(first_date, weights_kg, food, walked)

    def date_of(self, index: int) -> date:
        return self.first_date + timedelta(int(index))

    @property
    def weekdays(self) -> Ints:
        return self.food.weekdays

    @cached_property
    def first_weigh_in(self) -> int:
        return int(np.argmax(np.isfinite(self.weights_kg)))

    def food_days_among_weigh_ins(self, last_days: int) -> int:
        """Food teaches nothing about maintenance until there are weigh-ins around it."""
        weighed = np.flatnonzero(np.isfinite(self.weights_kg[-last_days:]))
        if not len(weighed):
            return 0
        return int(np.isfinite(self.food.values[-last_days:][weighed[0] : weighed[-1]]).sum())

    @cached_property
    def trust_in_log(self) -> Floats:
        """1 on a day with a food log, fading through the days without one."""
        return np.asarray(HABIT_KEPT ** days_since_known(self.food.values))
