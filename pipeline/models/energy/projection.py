"""Where the present pace leads."""

import math

import numpy as np

from pipeline.models.arrays import Z_80, Estimate, Floats
from pipeline.models.energy.constants import KCAL_A_DAY_PER_KG, KCAL_PER_KG
from pipeline.models.energy.forecasts import Series
from pipeline.models.energy.series import fading_mean_with_prior, shifted

# A lighter body burns less, so a steady intake's effect fades by this share a day.
SLOWING = KCAL_A_DAY_PER_KG / KCAL_PER_KG
FURTHEST_DAYS = 3 * 365
SETTLING_DAYS = 14  # the first rates are little more than the prior
PACE_CHANGE_KG_A_WEEK = 0.15


def pace_sd(trend: Series, rate: Series, weights_kg: Floats) -> float:
    """How far next month's weekly rate may differ, by this person's record if there is one."""
    misses = (trend.mean - shifted(trend.mean, 28)) / 4 - shifted(rate.mean, 28)
    misses[np.isnan(weights_kg)] = np.nan
    misses[: np.isfinite(weights_kg).argmax() + SETTLING_DAYS + 28] = np.nan
    assumed = rate.sd[-1] ** 2 + PACE_CHANGE_KG_A_WEEK**2
    learned = fading_mean_with_prior(misses**2, 0.995, prior=assumed, worth=56)[-1]
    return float(np.sqrt(max(learned, rate.sd[-1] ** 2)))


def projection(trend: Estimate, rate: float, rate_sd: float, days: Floats) -> Series:
    """The trend weight on later days, if the present intake holds."""
    weeks = -np.expm1(-SLOWING * days) / SLOWING / 7
    trend_sd = (trend.high - trend.value) / Z_80
    return Series(trend.value + rate * weeks, np.hypot(trend_sd, rate_sd * weeks))


def days_to_goal(distance_kg: float, rate_kg_per_week: float) -> int | None:
    """None if this pace leads away, or levels off first, or takes over three years."""
    if distance_kg * rate_kg_per_week <= 0:
        return None
    share_of_reach = distance_kg * SLOWING * 7 / rate_kg_per_week
    if share_of_reach >= 1:
        return None
    days = math.ceil(-math.log1p(-share_of_reach) / SLOWING)
    return days if days <= FURTHEST_DAYS else None
