"""The time of day of the weigh-ins. A body is lightest on waking, and fills through the day."""

from typing import NamedTuple

import numpy as np

from pipeline.models.arrays import Floats
from pipeline.models.energy.series import fading_mean

DAY_STARTS_AT_HOUR = 4  # anything earlier is the end of a long evening
LIGHTEST_UNTIL_HOUR, HEAVIEST_FROM_HOUR = 8, 20
RECENT_DAYS, USUAL_DAYS = 4, 90
FEWEST_AT_AN_HOUR = 4
SMALLEST_MOVE = 1 / 3  # in lateness


class Clock(NamedTuple):
    """Lateness against the first weigh-in that had a time. From morning to evening is 1."""

    lateness: Floats
    """A weigh-in without a time is taken to be like the recent ones."""
    recent_lateness: Floats
    usual_lateness: Floats


def waking_hours(hours: Floats) -> Floats:
    return np.where(hours < DAY_STARTS_AT_HOUR, hours + 24, hours)


def lateness_at(hours: Floats) -> Floats:
    span = HEAVIEST_FROM_HOUR - LIGHTEST_UNTIL_HOUR
    return np.clip((waking_hours(hours) - LIGHTEST_UNTIL_HOUR) / span, 0, 1)


def clock_of(hours: Floats) -> Clock:
    lateness = lateness_at(hours)
    lateness = lateness - lateness[np.argmax(np.isfinite(lateness))]
    recent, usual = (np.nan_to_num(fading_mean(lateness, d)) for d in (RECENT_DAYS, USUAL_DAYS))
    return Clock(np.where(np.isnan(lateness), recent, lateness), recent, usual)


class Move(NamedTuple):
    day: int
    hour_before: float
    hour_since: float


def latest_move(hours: Floats, last_days: int) -> Move | None:
    """A change within the last days from one settled hour of weighing to a much different one."""
    timed = np.flatnonzero(np.isfinite(hours))
    timed = timed[timed >= len(hours) - 2 * last_days]
    waking, lateness = waking_hours(hours[timed]), lateness_at(hours[timed])
    splits = range(FEWEST_AT_AN_HOUR, len(timed) - FEWEST_AT_AN_HOUR + 1)
    if not splits:
        return None
    at = min(splits, key=lambda n: sum(len(part) * part.var() for part in np.split(lateness, [n])))
    earlier, later = sorted(np.split(lateness, [at]), key=np.mean)
    apart = np.quantile(later, 0.2) - np.quantile(earlier, 0.8)
    if apart < SMALLEST_MOVE or timed[at] < len(hours) - last_days:
        return None
    return Move(int(timed[at]), *(float(np.median(part)) % 24 for part in np.split(waking, [at])))
