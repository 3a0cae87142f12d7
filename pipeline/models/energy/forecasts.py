"""Forecasts from the filters' states: tomorrow's reading, and the mean of the coming week."""

import math
from typing import NamedTuple

import numpy as np

from pipeline.models.arrays import Floats
from pipeline.models.energy import constants as c
from pipeline.models.energy import dynamics as d
from pipeline.models.energy.inputs import Inputs
from pipeline.models.energy.kalman import Filtered
from pipeline.models.energy.series import (
    coming_week_mean,
    fading_mean,
    fading_mean_with_prior,
    shifted,
    window_mean,
)

# Real surprises have heavier tails than a normal's, so their middle is narrower than the SD says.
CORE_SHARE_OF_SD = 0.96
RECORD_KEPT = 0.99
CORRECTION_RIDGE_KG2 = 5.0


class Series(NamedTuple):
    mean: Floats
    sd: Floats


def tie_margin(weights_kg: Floats) -> Floats:
    """How far the weight must rise before this person's scale shows it, from their ties so far."""
    change = weights_kg - shifted(weights_kg, 1)
    ties = np.where(np.isnan(change), np.nan, np.abs(change) < c.TIE_KG)
    tie_share = fading_mean_with_prior(ties, RECORD_KEPT, prior=0.05, worth=6)
    typical = fading_mean_with_prior(np.abs(change), RECORD_KEPT, prior=0.4, worth=6)
    # Near zero, a normal change has a density of 1 / (π × its mean size).
    return tie_share * typical * math.pi / 2


def chance_above(level_kg: Floats, reading: Series) -> Floats:
    scores = (level_kg - reading.mean) / (reading.sd * math.sqrt(2))
    return np.array([0.5 * math.erfc(score) for score in scores.tolist()])


def _by_physiology(
    inputs: Inputs, dynamics: d.Dynamics, filtered: Filtered
) -> tuple[Floats, Floats]:
    """The week's mean if habits hold, and the part of it that is due to the usual surplus."""
    food, steps, trust = inputs.food, inputs.steps, inputs.trust_in_log
    state = filtered.means @ dynamics.transitions.mT
    state[..., d.WATER] += d.BANK_WATER_KEPT * filtered.means[..., d.WATER]
    trend, water, glycogen = (state[..., index] for index in (d.TREND, d.WATER, d.GLYCOGEN))
    zero, usual = np.zeros(len(trust)), np.nan_to_num(food.usual)
    terms = d.surplus_terms(usual, zero, steps.moved + steps.change_of_habit, trust, zero)
    usual_surplus = (state @ terms[:, :, None])[..., 0]
    total = trend + water  # the weekday offsets cancel over a week
    for ahead in range(1, 7):
        weekday = (np.arange(len(trust)), (inputs.weekdays + ahead) % 7)
        more_food = (trust * food.by_weekday[weekday])[:, None]
        more_steps = steps.by_weekday[weekday][:, None]
        surplus = usual_surplus + more_food * (1 - state[..., d.THERMIC_SHARE])
        surplus -= trust[:, None] * more_steps * state[..., d.STEP_COST]
        refill = c.GLYCOGEN_PER_SURPLUS * surplus - (1 - c.GLYCOGEN_KEPT) * glycogen
        trend, glycogen = trend + c.KG_PER_MCAL * surplus + refill, glycogen + refill
        water = d.BANK_WATER_KEPT * water + more_food * state[..., d.WATER_PER_FOOD]
        water += more_steps * state[..., d.WATER_PER_STEPS]
        total += trend + water
    drift = 3.5 * c.KG_PER_MCAL * usual_surplus
    return np.sum(filtered.weights * total / 7, axis=1), np.sum(filtered.weights * drift, axis=1)


def week_ahead(inputs: Inputs, dynamics: d.Dynamics, filtered: Filtered) -> Series:
    """Physiology's forecast, corrected by how this person's past weeks have differed from it.

    Some people steer back to their recent weight, and some keep up a new diet. A small ridge
    regression on their own finished weeks learns which.
    """
    forecast, drift = _by_physiology(inputs, dynamics, filtered)
    readings = filtered.robust_kg
    recent_food = window_mean(inputs.food.values, 7, fewest=4) - inputs.food.usual
    clues = np.column_stack([drift, fading_mean(readings, 10) - forecast, 0.7 * recent_food])
    clues = np.clip(np.nan_to_num(clues), -2, 2)
    misses = coming_week_mean(readings) - forecast
    misses[np.isnan(readings) | (np.arange(len(misses)) < inputs.first_weigh_in + 7)] = np.nan

    # A week is finished, and can be learned from, seven days after its forecast.
    known_misses = np.clip(shifted(misses, 7), -2, 2)
    known_clues = np.nan_to_num(shifted(clues, 7)) * np.isfinite(known_misses)[:, None]
    products = np.cumsum(known_clues[:, :, None] * known_clues[:, None, :], axis=0)
    pulls = np.cumsum(known_clues * np.nan_to_num(known_misses)[:, None], axis=0)
    slopes = np.linalg.solve(products + CORRECTION_RIDGE_KG2 * np.eye(3), pulls[:, :, None])
    correction = np.sum(clues * slopes[:, :, 0], axis=1)

    # The week's error is measured against tomorrow's, so that it widens in a gap just as that does.
    tomorrow = np.sum(filtered.weights * filtered.expected_variance[1:], axis=1)
    relative = shifted(np.minimum((misses - correction) ** 2 / tomorrow, 9), 7)
    share = fading_mean_with_prior(relative, RECORD_KEPT, prior=1.0, worth=21)
    return Series(forecast + correction, np.sqrt(share * tomorrow))
