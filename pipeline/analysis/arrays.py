"""The days as arrays. Every model, table and chart starts from these."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property

import numpy as np

from pipeline.diary.measures import CALORIES, STEPS, WEIGHT, Flag, Measure
from pipeline.diary.person import Person
from pipeline.diary.table import Day
from pipeline.models.arrays import Floats
from pipeline.models.energy.inputs import Inputs
from pipeline.models.energy.model import EnergyFit, fit_energy


class DayArrays:
    """Consecutive days from the first to the last, with NaN for what is not known or doubtful."""

    def __init__(self, days: Sequence[Day], *, despite_doubts: bool = False) -> None:
        self.first_date: date = days[0].date
        self.last_date: date = days[-1].date
        self._days = days
        self._despite_doubts = despite_doubts
        self._places = np.array([(day.date - self.first_date).days for day in days])
        self._series: dict[Measure, Floats] = {}

    def __len__(self) -> int:
        return int(self._places[-1]) + 1

    def __getitem__(self, measure: Measure) -> Floats:
        if measure not in self._series:
            self._series[measure] = self._spread(
                [day.trusted(measure, despite_doubts=self._despite_doubts) for day in self._days]
            )
        return self._series[measure]

    def _spread(self, values: Sequence[float | None]) -> Floats:
        series = np.full(len(self), np.nan)
        series[self._places] = np.array(values, dtype=np.float64)
        return series

    @property
    def logged_kcal(self) -> Floats:
        """With the days that look too low, because a run of those calls for a caution."""
        return self._spread(
            [day.trusted(CALORIES, despite_doubts=Flag.LOW_FOOD in day.flags) for day in self._days]
        )

    @cached_property
    def inputs(self) -> Inputs:
        return Inputs.of(self.first_date, self[WEIGHT], self[CALORIES], self[STEPS])


def fit_body(arrays: DayArrays, person: Person) -> EnergyFit | None:
    """None without a weigh-in."""
    inputs = arrays.inputs
    if np.isnan(inputs.weights_kg).all():
        return None
    first = inputs.first_weigh_in
    guess = person.guessed_maintenance_kcal(inputs.weights_kg[first], inputs.date_of(first))
    return fit_energy(inputs, guess)
