"""Every day's values and estimates, worked out when first asked for."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pipeline.analysis.arrays import DayArrays
from pipeline.analysis.patterns import plateaus
from pipeline.analysis.standing import FEWEST_FOOD_DAYS, OVERDUE_GAPS, usual_gap_days
from pipeline.diary.measures import CALORIES, WEIGHT
from pipeline.models.arrays import Band, Floats
from pipeline.models.energy.constants import FRESH_DAYS
from pipeline.models.energy.model import EnergyFit
from pipeline.models.energy.series import days_since_known

LONGEST_BRIDGE_DAYS = 45
ESTIMATE_DECIMALS = {
    "trend_kg": 3,
    "maintenance_kcal": 0,
    "p_gain": 4,
    "next_low_kg": 3,
    "next_high_kg": 3,
    "week_ahead_kg": 3,
    "trend_low_kg": 3,
    "trend_high_kg": 3,
    "maintenance_low_kcal": 0,
    "maintenance_high_kcal": 0,
    "week_ahead_low_kg": 3,
    "week_ahead_high_kg": 3,
    "rate_kg_per_week": 3,
    "rate_low_kg_per_week": 3,
    "rate_high_kg_per_week": 3,
    "water_kg": 3,
}


class WeekAgo(NamedTuple):
    """A figure is None unless it rested on enough days to be worth repeating."""

    trend_kg: float | None = None
    rate_kg_per_week: float | None = None
    maintenance_kcal: float | None = None


@dataclass(frozen=True)
class History:
    """Series have a place for every day from the first, and NaN where nothing is known."""

    logged: DayArrays
    _body: EnergyFit | None

    def date_of(self, index: int) -> date:
        return self.logged.first_date + timedelta(int(index))

    @cached_property
    def ordinals(self) -> Floats:
        return self.logged.first_date.toordinal() + np.arange(len(self.logged), dtype=np.float64)

    @property
    def first_weigh_in(self) -> int:
        return self._body.inputs.first_weigh_in if self._body else len(self.logged)

    @cached_property
    def estimates(self) -> dict[str, Floats]:
        """From the first weigh-in on, each from what was known on its day."""
        if not (body := self._body):
            return {name: np.empty(0) for name in ESTIMATE_DECIMALS}
        weights = self.logged[WEIGHT]
        columns = {
            "p_gain": np.where(np.isnan(weights), np.nan, body.chance_of_gain),
            "water_kg": weights - body.trend.mean,
        }
        for name, series in {
            "next{}_kg": body.next_reading,
            "trend{}_kg": body.trend,
            "maintenance{}_kcal": body.maintenance,
            "week_ahead{}_kg": body.week_ahead,
            "rate{}_kg_per_week": body.rate,
        }.items():
            names = map(name.format, ("", "_low", "_high"))
            columns |= dict(zip(names, Band.normal(*series), strict=True))
        return {name: columns[name][self.first_weigh_in :] for name in ESTIMATE_DECIMALS}

    @cached_property
    def trend(self) -> Band:
        """In hindsight, and broken by two weeks without a weigh-in, unless that is usual."""
        if not self._body:
            return Band(*np.full((3, len(self.logged)), np.nan))
        weights, (mean, sd) = self.logged[WEIGHT], self._body.hindsight[0]
        before, after = days_since_known(weights), days_since_known(weights[::-1])[::-1]
        gap = before + np.where(np.isinf(after), 0, after)
        longest = np.clip(OVERDUE_GAPS * usual_gap_days(weights), FRESH_DAYS, LONGEST_BRIDGE_DAYS)
        return Band.normal(np.where(gap <= longest, mean, np.nan), sd)

    @cached_property
    def maintenance(self) -> Band | None:
        """In hindsight, on days that follow both food and a weigh-in closely enough."""
        kcal, weights = self.logged[CALORIES], self.logged[WEIGHT]
        is_near = np.maximum(days_since_known(kcal), days_since_known(weights)) <= FRESH_DAYS
        if not self._body or (is_near & np.isfinite(kcal)).sum() < FEWEST_FOOD_DAYS:
            return None
        mean, sd = self._body.hindsight[1]
        return Band.normal(np.where(is_near, mean, np.nan), sd)

    @cached_property
    def plateaus(self) -> list[tuple[int, int]]:
        return plateaus(self.trend.value)

    def week_before(self, index: int) -> WeekAgo:
        then = index - 7
        if not self._body or index - self.first_weigh_in < FRESH_DAYS:
            return WeekAgo()
        trend = float(self.trend.value[then])
        has_rate = then - self.first_weigh_in >= FRESH_DAYS
        has_food = np.isfinite(self.logged[CALORIES][:then]).sum() >= FEWEST_FOOD_DAYS
        return WeekAgo(
            trend if np.isfinite(trend) else None,
            float(self._body.rate.mean[then]) if has_rate else None,
            float(self._body.maintenance.mean[then]) if has_rate and has_food else None,
        )
