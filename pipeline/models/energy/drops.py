"""Marked drops in the logged food. Each is a diet or a thinner log: only the scale can tell."""

from typing import NamedTuple

import numpy as np

from pipeline.models.arrays import Floats
from pipeline.models.energy.habits import Habit
from pipeline.models.energy.series import carried_forward, days_since_known, shifted, window_mean

DROPPED_SHARE, RECOVERED_SHARE = 0.8, 0.9  # a week's mean, of what was usual before
FEWEST_DAYS_BEFORE = 14
LONGEST_DAYS = 84  # after which a thinner log is the person's way of logging


class Drops(NamedTuple):
    """By day, in thousands of kcal, and zero outside a drop.

    A drop reaches back over the week in which it showed. That is no look ahead, because nothing is
    put down to it until `next_seen` has passed.
    """

    shortfall: Floats
    recent_shortfall: Floats
    """Over the week before that morning."""
    usual_shortfall: Floats
    """How far the drop had pulled the usual food down by that morning."""
    lapsing: Floats
    """The shortfall that is left on the last day of a drop that never recovered."""
    goes_on: Floats
    next_seen: Floats
    """The next day that ends a week of markedly less food. Infinite if there is none."""


def find_drops(food: Habit) -> Drops:
    days = len(food.values)
    week, before = window_mean(food.values, 7, fewest=4), shifted(food.usual, 7)
    logged_before = shifted(np.cumsum(np.isfinite(food.values), dtype=np.float64), 7)
    has_dropped = (week < DROPPED_SHARE * before) & (logged_before >= FEWEST_DAYS_BEFORE)

    level, goes_on, lapses = np.full(days, np.nan), np.zeros(days), np.zeros(days)
    end = 0
    for seen in np.flatnonzero(has_dropped).tolist():
        if seen < end:
            continue
        start = max(seen - 6, end)
        end = start + LONGEST_DAYS
        recovered = np.flatnonzero(week[seen:end] > RECOVERED_SHARE * before[seen])
        if len(recovered):
            end = seen + int(recovered[0]) + 1
        else:
            lapses[end - 1 : end] = 1
        level[start:end], goes_on[start : end - 1] = before[seen], 1

    eaten = np.where(np.isnan(food.values), food.usual, food.values)
    days_to_next = days_since_known(np.where(has_dropped, 1.0, np.nan)[::-1])[::-1]
    return Drops(
        shortfall=np.nan_to_num(level - eaten),
        recent_shortfall=np.nan_to_num(level - shifted(carried_forward(week), 1)),
        usual_shortfall=np.nan_to_num(level - shifted(food.usual, 1)),
        lapsing=lapses * np.nan_to_num(level - food.usual),
        goes_on=goes_on,
        next_seen=np.arange(days) + days_to_next,
    )
