"""Food and steps, against what is usual for the person."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pipeline.models.arrays import Floats, Ints
from pipeline.models.energy.series import fading_mean, fading_mean_with_prior, shifted

USUAL_DAYS = 28  # the memory of "usual"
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
