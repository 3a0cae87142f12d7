"""The model's record on one person's diary, forward in time, beside the simple methods."""

from dataclasses import dataclass

import numpy as np

from pipeline.models.arrays import Z_80, Floats
from pipeline.models.energy.constants import KCAL_PER_KG, TIE_KG
from pipeline.models.energy.forecasts import Series
from pipeline.models.energy.inputs import Inputs
from pipeline.models.energy.series import (
    carried_forward,
    coming_week_mean,
    discounted_sum,
    shifted,
    window_mean,
)
from pipeline.models.logistic.validation import running_base_rate
from pipeline.models.metrics import Scores, score

WARM_UP_DAYS = 14
FEWEST_SCORED = 14
HACKERS_DIET_KEPT = 0.9


@dataclass(frozen=True)
class Errors:
    """Mean absolute errors of several methods, on the same days."""

    days: int
    by_method: dict[str, float]


@dataclass(frozen=True)
class NextDay:
    model: Scores
    base_rate: Scores
    coverage: float
    """The share of next mornings inside the 80% range."""


def _errors(truth: Floats, forecasts: dict[str, Floats]) -> Errors | None:
    errors = np.abs(np.array(list(forecasts.values())) - truth)
    scored = errors[:, np.isfinite(errors).all(axis=0)]
    if scored.shape[1] < FEWEST_SCORED:
        return None
    return Errors(scored.shape[1], dict(zip(forecasts, scored.mean(axis=1).tolist(), strict=True)))


def next_day_record(inputs: Inputs, chances: Floats, reading: Series) -> NextDay | None:
    tomorrow = shifted(inputs.weights_kg, -1)
    change = tomorrow - inputs.weights_kg
    pairs = np.flatnonzero(np.isfinite(change))
    if len(pairs) < WARM_UP_DAYS + FEWEST_SCORED:
        return None
    gained = (change[pairs] >= TIE_KG).astype(np.float64)
    days, outcomes = pairs[WARM_UP_DAYS:], gained[WARM_UP_DAYS:]
    inside = np.abs(tomorrow - reading.mean)[days] <= Z_80 * reading.sd[days]
    base_rate = running_base_rate(gained)[WARM_UP_DAYS:]
    return NextDay(score(chances[days], outcomes), score(base_rate, outcomes), float(inside.mean()))


def hackers_diet_trend(weights_kg: Floats) -> Floats:
    """Each reading moves the trend a tenth of the way towards itself."""
    weighed = np.isfinite(weights_kg)
    pulls = (1 - HACKERS_DIET_KEPT) * weights_kg[weighed]
    pulls[:1] = weights_kg[weighed][:1]
    trend = np.full(len(weights_kg), np.nan)
    trend[weighed] = discounted_sum(pulls, HACKERS_DIET_KEPT)
    return carried_forward(trend)


def week_record(inputs: Inputs, week_ahead_kg: Floats) -> Errors | None:
    weights = inputs.weights_kg
    truth = np.where(np.isnan(weights), np.nan, coming_week_mean(weights))
    truth[: inputs.first_weigh_in + WARM_UP_DAYS] = np.nan
    rivals = {
        "seven_day_mean": window_mean(weights, 7),
        "hackers_diet": hackers_diet_trend(weights),
    }
    return _errors(truth, {"model": week_ahead_kg, **rivals})


def maintenance_record(inputs: Inputs, maintenance_kcal: Floats) -> Errors | None:
    """Against what the next 28 days implied: mean intake, less the energy in the weight gained."""
    kcal, weights, per_day = 1000 * inputs.food.values, inputs.weights_kg, KCAL_PER_KG / 28
    centred, trailing = shifted(window_mean(weights, 7, fewest=3), -3), window_mean(weights, 7)
    implied = (
        shifted(window_mean(kcal, 28, fewest=24), -27) - (shifted(centred, -28) - centred) * per_day
    )
    sheet = (
        shifted(window_mean(kcal, 28, fewest=14), 1) - (trailing - shifted(trailing, 28)) * per_day
    )
    return _errors(implied, {"model": maintenance_kcal, "spreadsheet": sheet})
