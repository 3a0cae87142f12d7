"""The energy-balance model's estimates for every day, each from what was known on that day."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pipeline.models.arrays import Floats
from pipeline.models.energy import dynamics as d
from pipeline.models.energy.balance import Balance
from pipeline.models.energy.constants import LARGEST_THERMIC_SHARE
from pipeline.models.energy.forecasts import (
    CORE_SHARE_OF_SD,
    Series,
    chance_above,
    tie_margin,
    week_ahead,
)
from pipeline.models.energy.inputs import Inputs
from pipeline.models.energy.kalman import Filtered, mix, run_filters, smooth
from pipeline.models.energy.series import carried_forward


@dataclass(frozen=True)
class EnergyFit:
    """Series by day, in kg or kcal, worked out when first asked for. NaN before any weigh-in."""

    inputs: Inputs
    dynamics: d.Dynamics
    filtered: Filtered

    def _reported(self, means: Floats, variances: Floats, weights: Floats, unit: float) -> Series:
        mean, sd = mix(weights, means, variances)
        return self._from_first_reading(Series(unit * mean, unit * sd))

    def _from_first_reading(self, series: Series) -> Series:
        for values in series:
            values[: self.inputs.first_weigh_in] = np.nan
        return series

    def _state(self, index: int, unit: float = 1) -> Series:
        means, covariances = self.filtered.means, self.filtered.covariances
        return self._reported(
            means[..., index], covariances[..., index, index], self.filtered.weights, unit
        )

    def _maintenance(self, means: Floats, covariances: Floats, weights: Floats) -> Series:
        terms = np.zeros((len(means), d.REPORTED))
        terms[:, d.EXPENDITURE], terms[:, d.STEP_COST] = 1, self.inputs.steps.moved
        kcal = np.einsum("tks,ts->tk", means[..., : d.REPORTED], terms)
        variance = np.einsum("tkrs,tr,ts->tk", covariances[..., : d.REPORTED], terms, terms)
        series = self._reported(kcal, variance, weights, 1000)
        for values in series:
            values[np.isnan(self.inputs.food.usual)] = np.nan
        return series

    @cached_property
    def trend(self) -> Series:
        return self._state(d.TREND)

    @cached_property
    def rate(self) -> Series:
        """A week."""
        return self._state(d.RATE, 7)

    @cached_property
    def step_cost(self) -> Series:
        """For 1,000 steps."""
        return self._state(d.STEP_COST, 1000)

    @cached_property
    def maintenance(self) -> Series:
        """At the person's usual steps and intake, in calories as they log them."""
        return self._maintenance(
            self.filtered.means, self.filtered.covariances, self.filtered.weights
        )

    def balance_on(self, day: int) -> Balance:
        """As it stood that morning. Needs logged food before it."""
        thermic_share = self.filtered.weights[day] @ self.filtered.means[day, :, d.THERMIC_SHARE]
        return Balance(
            float(self.maintenance.mean[day]),
            1000 * float(self.inputs.food.usual[day - 1]),
            min(max(float(thermic_share), 0), LARGEST_THERMIC_SHARE),
        )

    @cached_property
    def next_reading(self) -> Series:
        filtered = self.filtered
        mean, sd = mix(filtered.weights, filtered.expected[1:], filtered.expected_variance[1:])
        return self._from_first_reading(Series(mean, CORE_SHARE_OF_SD * sd))

    @cached_property
    def chance_of_gain(self) -> Floats:
        """That the next reading tops the latest one."""
        weights = self.inputs.weights_kg
        return chance_above(carried_forward(weights) + tie_margin(weights), self.next_reading)

    @cached_property
    def week_ahead(self) -> Series:
        return self._from_first_reading(week_ahead(self.inputs, self.dynamics, self.filtered))

    @cached_property
    def hindsight(self) -> tuple[Series, Series]:
        """Trend and maintenance with later days taken into account: for charts of the past only."""
        means, covariances = smooth(self.inputs, self.dynamics, self.filtered)
        weights = self.filtered.weights[-1]
        trend = self._reported(means[..., d.TREND], covariances[..., d.TREND, d.TREND], weights, 1)
        return trend, self._maintenance(means, covariances, weights)


def fit_energy(inputs: Inputs, guessed_kcal: float | None = None) -> EnergyFit:
    """Needs at least one weigh-in. The guess is of maintenance on that day."""
    dynamics = d.dynamics_of(inputs)
    return EnergyFit(inputs, dynamics, run_filters(inputs, dynamics, guessed_kcal))
