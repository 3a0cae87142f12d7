"""The equations as matrices. Being linear, they give them when applied to the identity."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from pipeline.models.arrays import Floats
from pipeline.models.energy import equations as body
from pipeline.models.energy.drivers import days_as_lived, mornings_as_expected, mornings_as_lived
from pipeline.models.energy.inputs import Inputs
from pipeline.models.energy.noise import Noise, bank, unknown_food


class View(IntEnum):
    """The sums of states whose uncertainty is reported."""

    LEVEL = 0
    MAINTENANCE = 1
    RATE = 2
    STEP_COST = 3
    MISSING_SHARE = 4
    RECENT_GAP = 5
    NEXT_READING = 6


class System(NamedTuple):
    """All but the noise have the day as their first axis."""

    transitions: Floats
    readings: Floats
    next_readings: Floats
    """Tomorrow's row of `readings`, as far as it could be foreseen."""
    views: Floats
    """By state and view."""
    unknown_food: Floats
    is_unlogged: list[bool]
    noise: Noise

    def process_noise(self, day: int, daily_variance: Floats) -> Floats:
        """What chance adds to the states' covariance by the next morning, by filter."""
        covariance = daily_variance[:, None, None] * self.noise.scaled
        covariance += self.noise.steady
        if self.is_unlogged[day]:
            covariance += self.unknown_food[day, :, None] * self.unknown_food[day]
        return covariance

    def overnight_variance(self, daily_variance: Floats) -> Floats:
        """What chance adds to the next reading, by day and filter."""
        rows, noise = self.next_readings, self.noise
        steady, scaled = (np.vecdot(rows @ q, rows).T for q in (noise.steady, noise.scaled))
        food = np.vecdot(rows, self.unknown_food)[:, None] ** 2
        return np.asarray(steady + food + daily_variance * (scaled + noise.scale_share))


def system_of(inputs: Inputs) -> System:
    size, days = len(body.STATES), len(inputs.weights_kg)
    identity = np.eye(size)[:, :, None]
    day, morning = days_as_lived(inputs), mornings_as_lived(inputs)
    transitions, views = np.empty((days, size, size)), np.empty((days, size, len(View)))
    for state in body.STATES:
        transitions[:, state] = state.tomorrow(identity, day).T
    next_readings = body.reading(identity, mornings_as_expected(inputs, 1)).T
    views[..., View.LEVEL] = body.level(identity, morning).T
    views[..., View.MAINTENANCE] = body.maintenance(identity, morning).T
    views[..., View.RATE] = identity[body.rate].T
    views[..., View.STEP_COST] = identity[body.step_cost].T
    views[..., View.MISSING_SHARE] = identity[body.missing_share].T
    views[..., View.RECENT_GAP] = identity[body.recent_gap].T
    views[..., View.NEXT_READING] = (next_readings[:, None] @ transitions)[:, 0]
    readings = np.ascontiguousarray(body.reading(identity, morning).T)
    food, is_unlogged = unknown_food(day), np.isnan(inputs.food.values).tolist()
    return System(transitions, readings, next_readings, views, food, is_unlogged, bank())
