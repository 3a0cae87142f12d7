"""How the body's state moves from one morning to the next. docs/models.md has the equations."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from pipeline.models.arrays import Floats
from pipeline.models.energy import constants as c
from pipeline.models.energy.inputs import DAYS_TO_FIND_USUAL, Inputs

(
    TREND,  # tissue and glycogen
    EXPENDITURE,
    STEP_COST,
    RATE,  # the recent daily change in tissue
    WATER,
    GLYCOGEN,
    WATER_PER_FOOD,
    WATER_PER_STEPS,
    THERMIC_SHARE,
    UNLOGGED_EXTRA,
    IMBALANCE,
    ONE,  # a constant, so that known inputs need no separate term
    MONDAY,
) = range(13)
SIZE = MONDAY + 7
REPORTED = RATE + 1
"""The first states are those whose uncertainty is shown to the user."""
WEEKDAYS = slice(MONDAY, SIZE)

BANK_WATER_KEPT, BANK_SCALE_SHARE, BANK_DRIFT = np.array(
    list(product(c.WATER_KEPT, c.SCALE_SHARE_OF_NOISE, c.EXPENDITURE_DRIFT))
).T
FILTERS = len(BANK_DRIFT)

_UNIT = np.eye(SIZE)
_SUMMING_TO_ZERO = np.eye(7) - 1 / 7
READING = _UNIT[TREND] + _UNIT[WATER] + _UNIT[WEEKDAYS]
"""For each weekday, the states whose sum the scale shows."""
LINGERING_WATER = BANK_WATER_KEPT[:, None, None] * np.outer(_UNIT[WATER], _UNIT[WATER])
"""The only part of the transition in which the filters differ."""


def _noise(direction: Floats, variance: float | Floats) -> Floats:
    return np.asarray(
        np.multiply.outer(variance * np.ones(FILTERS), np.outer(direction, direction))
    )


NOISE_PER_DAILY_VARIANCE = (
    _noise(_UNIT[TREND] + _UNIT[RATE] / c.RATE_DAYS, c.TISSUE_NOISE**2)
    + _noise(_UNIT[TREND] + _UNIT[GLYCOGEN], c.GLYCOGEN_NOISE**2)
    + _noise(_UNIT[WATER], 1 - BANK_SCALE_SHARE)
)
STEADY_NOISE = _noise(_UNIT[EXPENDITURE], BANK_DRIFT**2) + _noise(
    _UNIT[IMBALANCE], (2 * BANK_DRIFT) ** 2
)
STEADY_NOISE[:, WEEKDAYS, WEEKDAYS] += c.WEEKDAY_DRIFT_KG**2 * _SUMMING_TO_ZERO


def first_state(weight_kg: float, guessed_kcal: float | None) -> tuple[Floats, Floats]:
    """Each filter's mean and covariance before the first reading."""
    besides_weight = c.EXPENDITURE_BESIDES_WEIGHT
    expenditure = c.Prior(c.EXPENDITURE_PER_KG * weight_kg + besides_weight.mean, besides_weight.sd)
    if guessed_kcal:
        expenditure = c.Prior(guessed_kcal / 1000, c.GUESS_SD_SHARE * guessed_kcal / 1000)
    priors = {
        TREND: c.Prior(weight_kg, 10),
        EXPENDITURE: expenditure,
        STEP_COST: c.STEP_COST,
        RATE: c.Prior(0, c.IMBALANCE_SD * c.KG_PER_MCAL),
        WATER: c.Prior(0, c.FIRST_NOISE_SHARE_OF_WEIGHT * weight_kg),
        GLYCOGEN: c.Prior(0, c.IMBALANCE_SD * c.GLYCOGEN_PER_SURPLUS / (1 - c.GLYCOGEN_KEPT)),
        WATER_PER_FOOD: c.WATER_PER_FOOD,
        WATER_PER_STEPS: c.WATER_PER_STEPS,
        THERMIC_SHARE: c.THERMIC_SHARE,
        UNLOGGED_EXTRA: c.UNLOGGED_EXTRA,
        IMBALANCE: c.Prior(0, c.IMBALANCE_SD),
        ONE: c.Prior(1, 0),
    }
    mean, covariance = np.zeros(SIZE), np.zeros((SIZE, SIZE))
    for state, prior in priors.items():
        mean[state], covariance[state, state] = prior.mean, prior.sd**2
    covariance[WEEKDAYS, WEEKDAYS] = c.WEEKDAY_SD_KG**2 * _SUMMING_TO_ZERO
    return np.tile(mean, (FILTERS, 1)), np.tile(covariance, (FILTERS, 1, 1))


def surplus_terms(
    intake: Floats, food_excess: Floats, steps: Floats, trust: Floats, unlogged: Floats
) -> Floats:
    """For each day, the weights on the states that give that day's energy surplus."""
    terms = np.zeros((len(intake), SIZE))
    terms[:, ONE] = trust * intake
    terms[:, EXPENDITURE] = -trust
    terms[:, STEP_COST] = -trust * steps
    terms[:, THERMIC_SHARE] = -trust * food_excess
    terms[:, UNLOGGED_EXTRA] = trust * unlogged
    terms[:, IMBALANCE] = 1 - trust
    return terms


@dataclass(frozen=True)
class Dynamics:
    """One entry for each day."""

    transitions: Floats
    unknown_food: Floats
    """How one standard deviation of unlogged food would move the states. Zero on logged days."""

    def advance(
        self, day: int, mean: Floats, covariance: Floats, daily_variance: Floats
    ) -> tuple[Floats, Floats]:
        transition = self.transitions[day] + LINGERING_WATER
        covariance = transition @ covariance @ transition.mT.copy()
        covariance += daily_variance[:, None, None] * NOISE_PER_DAILY_VARIANCE
        covariance += STEADY_NOISE
        if (unknown := self.unknown_food[day])[TREND]:
            covariance += unknown[:, None] * unknown
        return (transition @ mean[:, :, None])[:, :, 0], covariance


def dynamics_of(inputs: Inputs) -> Dynamics:
    food, steps, trust = inputs.food, inputs.steps, inputs.trust_in_log
    unlogged = np.isnan(food.values).astype(np.float64)
    intake = np.nan_to_num(np.where(unlogged, food.usual, food.values))
    surplus = surplus_terms(intake, food.excess, steps.moved + steps.excess, trust, unlogged)
    age = np.maximum(np.arange(len(food.values)) - inputs.first_weigh_in, 0)
    newest_share = 1 / np.minimum(age + 1, c.RATE_DAYS)

    stored = np.zeros((len(intake), SIZE))  # where a unit of surplus goes
    stored[:, TREND] = c.KG_PER_MCAL + c.GLYCOGEN_PER_SURPLUS
    stored[:, GLYCOGEN] = c.GLYCOGEN_PER_SURPLUS
    # If the diet began before the log did, its glycogen had already gone, and will not go again.
    first_days = (np.cumsum(np.isfinite(food.values)) <= DAYS_TO_FIND_USUAL) * (1 - unlogged)
    settled_glycogen = c.GLYCOGEN_PER_SURPLUS / (1 - c.GLYCOGEN_KEPT)
    stored[:, GLYCOGEN] += first_days * c.ALREADY_DIETING * settled_glycogen / DAYS_TO_FIND_USUAL
    stored[:, EXPENDITURE] = c.KG_PER_MCAL * c.EXPENDITURE_PER_KG
    stored[:, RATE] = c.KG_PER_MCAL * newest_share

    transitions = stored[:, :, None] * surplus[:, None, :]
    transitions += _UNIT
    transitions[:, [TREND, GLYCOGEN], GLYCOGEN] -= 1 - c.GLYCOGEN_KEPT
    transitions[:, EXPENDITURE, THERMIC_SHARE] += food.change_of_habit
    transitions[:, RATE, RATE] -= newest_share
    transitions[:, IMBALANCE, IMBALANCE] = c.IMBALANCE_KEPT
    transitions[:, WATER, WATER] = 0  # each filter adds its own share
    transitions[:, WATER, WATER_PER_FOOD] = food.excess
    transitions[:, WATER, WATER_PER_STEPS] = steps.excess
    transitions[:, WATER, UNLOGGED_EXTRA] = c.WATER_PER_FOOD.mean * trust * unlogged

    # Without any recent log, the water that food brings is already part of the learned noise.
    stored[:, WATER] = c.WATER_PER_FOOD.mean * trust
    unknown_sd = c.UNLOGGED_SD * unlogged * (1 + trust) / 2
    return Dynamics(transitions, unknown_sd[:, None] * stored)
