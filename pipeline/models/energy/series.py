"""Running summaries of daily series. Each value uses nothing later, and NaN means not known."""

import numpy as np

from pipeline.models.arrays import Floats

BLOCK = 128  # short enough that keep ** -BLOCK stays far from overflow


def discounted_sum(values: Floats, keep: float) -> Floats:
    """total[t] = keep · total[t − 1] + values[t], down the first axis."""
    totals = np.nan_to_num(values)
    powers = keep ** np.arange(1.0, BLOCK + 1).reshape(-1, *[1] * (values.ndim - 1))
    for start in range(0, len(values), BLOCK):
        block = totals[start : start + BLOCK]
        decay = powers[: len(block)]
        block[:] = decay * (np.cumsum(block / decay, axis=0) + (totals[start - 1] if start else 0))
    return totals


def discounted_count(values: Floats, keep: float) -> Floats:
    return discounted_sum(np.isfinite(values).astype(np.float64), keep)


def days_since_known(values: Floats) -> Floats:
    """Infinite before the first known value."""
    days = np.arange(len(values), dtype=np.float64)
    return days - np.maximum.accumulate(np.where(np.isnan(values), -np.inf, days))


def carried_forward(values: Floats) -> Floats:
    return values[np.maximum.accumulate(np.where(np.isnan(values), 0, np.arange(len(values))))]


def fading_mean(values: Floats, memory_days: float) -> Floats:
    keep = 1 - 1 / memory_days
    counts = np.where(np.isnan(values), np.nan, discounted_count(values, keep))
    return carried_forward(discounted_sum(values, keep) / counts)


def fading_mean_with_prior(
    values: Floats, keep: float, prior: float | Floats, worth: float
) -> Floats:
    """`prior` counts as `worth` values, and never fades."""
    return (discounted_sum(values, keep) + prior * worth) / (discounted_count(values, keep) + worth)


def shifted(values: Floats, days: int) -> Floats:
    """The value `days` earlier. A negative shift looks ahead, which only scoring may do."""
    padding = np.full((min(abs(days), len(values)), *values.shape[1:]), np.nan)
    if days >= 0:
        return np.concatenate([padding, values])[: len(values)]
    return np.concatenate([values[-days:], padding])


def window_mean(values: Floats, days: int, fewest: int = 1) -> Floats:
    def window_sum(series: Floats) -> Floats:
        totals = np.cumsum(series)
        return totals - np.nan_to_num(shifted(totals, days))

    counts = window_sum(np.isfinite(values).astype(np.float64))
    return window_sum(np.nan_to_num(values)) / np.where(counts >= fewest, counts, np.nan)


def coming_week_mean(weights: Floats) -> Floats:
    """What the week-ahead forecast aims at: the mean of at least three readings in 7 days."""
    return shifted(window_mean(weights, 7, fewest=3), -7)
