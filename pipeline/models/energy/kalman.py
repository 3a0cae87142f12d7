"""The bank of Kalman filters, run forward through the diary, and its smoother."""

from dataclasses import dataclass

import numpy as np

from pipeline.models.arrays import Floats
from pipeline.models.energy import constants as c
from pipeline.models.energy.dynamics import (
    BANK_SCALE_SHARE,
    FILTERS,
    LINGERING_WATER,
    READING,
    REPORTED,
    SIZE,
    TREND,
    Dynamics,
    first_state,
)
from pipeline.models.energy.inputs import Inputs
from pipeline.models.energy.series import discounted_sum


@dataclass(frozen=True)
class Filtered:
    """Indexed by day and filter, as of each morning's reading. Zero before the first reading."""

    means: Floats
    covariances: Floats
    """Of the reported states, with every state."""
    expected: Floats
    """The reading predicted the night before. It has one more row, for tomorrow."""
    expected_variance: Floats
    gains: Floats
    """How far a unit of innovation moved each state."""
    trusted_variance: Floats
    """The variance that an innovation was given. It is infinite on a day without a reading."""
    robust_kg: Floats
    """The reading, pulled towards what was predicted if it was odd."""
    weights: Floats
    """Each filter's say, by how well it has predicted the readings so far."""


def predict_reading(
    mean: Floats, covariance: Floats, daily_variance: Floats, weekday: int
) -> tuple[Floats, Floats, Floats]:
    """Each filter's expected reading, its variance, and its covariance with the states."""
    reading = READING[weekday]
    shared = covariance @ reading
    return mean @ reading, shared @ reading + BANK_SCALE_SHARE * daily_variance, shared


def run_filters(inputs: Inputs, dynamics: Dynamics, guessed_kcal: float | None) -> Filtered:
    days, first = len(inputs.weights_kg), inputs.first_weigh_in
    readings = inputs.weights_kg.tolist()
    means, gains = np.zeros((2, days, FILTERS, SIZE))
    covariances = np.zeros((days, FILTERS, REPORTED, SIZE))
    expected, variances = np.zeros((days + 1, FILTERS)), np.ones((days + 1, FILTERS))
    trusted = np.full((days, FILTERS), np.inf)
    jumped = np.zeros(days, dtype=bool)

    mean, covariance = first_state(readings[first], guessed_kcal)
    daily_variance = np.full(FILTERS, (c.FIRST_NOISE_SHARE_OF_WEIGHT * readings[first]) ** 2)
    memory, longest_memory = c.NOISE_MEMORY_READINGS
    last_reading_day, odd_streak = first, 0
    weekday = int(inputs.weekdays[first])
    for day in range(first, days + 1):
        expected[day], variances[day], shared = predict_reading(
            mean, covariance, daily_variance, weekday
        )
        weekday = (weekday + 1) % 7
        if day == days:
            break
        if readings[day] == readings[day]:
            innovation, variance = readings[day] - expected[day], variances[day]
            squared_score = innovation * innovation / variance
            if day > first:
                memory = min(memory + 1, longest_memory)
                daily_variance = daily_variance * (1 + (np.minimum(squared_score, 9) - 1) / memory)
                daily_variance = np.maximum(daily_variance, c.QUIETEST_KG**2)
            if min(squared_score.tolist()) > c.ODD_READING_SD**2:
                direction = 1 if innovation[0] > 0 else -1
                odd_streak = direction + (odd_streak if odd_streak * direction > 0 else 0)
            else:
                odd_streak = 0
            if abs(odd_streak) > 2 or (odd_streak and day - last_reading_day > c.LONG_GAP_DAYS):
                # The weight really has moved. Start the trend afresh; do not blame expenditure.
                covariance[:, TREND, TREND] += (jump := 10 * innovation * innovation)
                shared[:, TREND] += jump
                trusted[day], jumped[day], odd_streak = variance + jump, True, 0
            else:
                trusted[day] = variance * np.maximum(1, squared_score / c.ODD_READING_SD**2)
            gains[day] = gain = shared / trusted[day][:, None]
            mean = mean + gain * innovation[:, None]
            covariance -= gain[:, :, None] * shared[:, None, :]
            last_reading_day = day
        means[day], covariances[day] = mean, covariance[:, :REPORTED]
        mean, covariance = dynamics.advance(day, mean, covariance, daily_variance)

    innovations = inputs.weights_kg[:, None] - expected[:-1]
    weights = _weights(innovations, variances[:-1])
    doubted = np.sum(weights * innovations * (1 - variances[:-1] / trusted), axis=1)
    return Filtered(
        means=means,
        covariances=covariances,
        expected=expected,
        expected_variance=variances,
        gains=gains,
        trusted_variance=trusted,
        robust_kg=inputs.weights_kg - np.where(jumped, 0, doubted),
        weights=weights,
    )


def _weights(innovations: Floats, variances: Floats) -> Floats:
    """By a heavy-tailed likelihood, so that one odd reading does not change who is trusted."""
    tails = (c.TAIL_DEGREES + 1) / 2 * np.log1p(innovations**2 / variances / c.TAIL_DEGREES)
    evidence = c.EVIDENCE_WEIGHT * discounted_sum(-0.5 * np.log(variances) - tails, c.EVIDENCE_KEPT)
    weights = np.exp(evidence - evidence.max(axis=1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def mix(weights: Floats, means: Floats, variances: Floats) -> tuple[Floats, Floats]:
    """The mean and standard deviation of the filters taken together."""
    mean = np.sum(weights * means, axis=-1)
    spread = np.sum(weights * (variances + (means - mean[..., None]) ** 2), axis=-1)
    return mean, np.sqrt(np.maximum(spread, 0))


def smooth(inputs: Inputs, dynamics: Dynamics, filtered: Filtered) -> tuple[Floats, Floats]:
    """Means and covariances of the reported states in hindsight, by day and filter.

    This is the Bryson-Frazier form, which inverts no matrix: a backward pass gathers how later
    innovations bear on each day's state (`pull`) and how much they say about it (`information`).
    """
    means = filtered.means[:, :, :REPORTED].copy()
    covariances = filtered.covariances[:, :, :, :REPORTED].copy()
    innovations = np.nan_to_num(inputs.weights_kg[:, None] - filtered.expected[:-1])
    pull, information = np.zeros((FILTERS, SIZE, 1)), np.zeros((FILTERS, SIZE, SIZE))
    for day in range(len(means) - 1, inputs.first_weigh_in, -1):
        transition = dynamics.transitions[day - 1] + LINGERING_WATER
        seen = READING[inputs.weekdays[day]] @ transition
        carried = transition - filtered.gains[day][:, :, None] * seen[:, None, :]
        weighted = (seen / filtered.trusted_variance[day][:, None])[:, :, None]
        backward = carried.mT.copy()
        pull = backward @ pull + weighted * innovations[day][:, None, None]
        information = backward @ information @ carried + weighted * seen[:, None, :]
        covariance = filtered.covariances[day - 1]
        means[day - 1] += (covariance @ pull)[:, :, 0]
        covariances[day - 1] -= covariance @ information @ covariance.mT
    return means, covariances
