"""Patterns in the weight series: by weekday, and plateaus."""

import numpy as np

from pipeline.models.arrays import Estimate, Floats
from pipeline.models.energy.model import EnergyFit
from pipeline.models.energy.series import shifted, window_mean

WEEKDAY_WINDOW_DAYS = 364
FEWEST_OF_A_WEEKDAY = 3
PLATEAU_DAYS = 21
PLATEAU_SHARE = 0.004  # of body weight, from the lowest point to the highest


def weekday_pattern(body: EnergyFit) -> dict[int, Estimate]:
    """How far each weekday's reading sits from the others, over the last year. Monday is 0."""
    water = (body.filtered.robust_kg - body.trend.mean)[-WEEKDAY_WINDOW_DAYS:]
    weekdays = body.inputs.weekdays[-WEEKDAY_WINDOW_DAYS:]
    samples = {day: water[(weekdays == day) & np.isfinite(water)] for day in range(7)}
    samples = {day: kgs for day, kgs in samples.items() if len(kgs) >= FEWEST_OF_A_WEEKDAY}
    if len(samples) < 3:
        return {}
    centre, spread = np.mean([kgs.mean() for kgs in samples.values()]), np.nanstd(water)
    return {
        day: Estimate.normal(kgs.mean() - centre, spread / np.sqrt(len(kgs)))
        for day, kgs in samples.items()
    }


def plateaus(trend_kg: Floats) -> list[tuple[int, int]]:
    """First and last day of each stretch of three weeks or more in which the trend stood still."""
    calm = shifted(window_mean(trend_kg, 7, fewest=4), -3)  # a weekly rhythm is no movement
    calm = np.where(np.isnan(calm) | np.isnan(trend_kg), trend_kg, calm)
    found, start = [], 0
    while start < len(calm):
        end, low, high = start, calm[start], calm[start]
        while end + 1 < len(calm) and np.isfinite(calm[end + 1]):
            low, high = min(low, calm[end + 1]), max(high, calm[end + 1])
            if not high - low <= PLATEAU_SHARE * low:
                break
            end += 1
        if end - start >= PLATEAU_DAYS:
            found.append((start, end))
            start = end
        start += 1
    return found
