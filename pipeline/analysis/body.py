"""The energy-balance model on the daily table: every day's estimates."""

from collections.abc import Sequence

import numpy as np

from pipeline.config import Settings
from pipeline.daily import DOUBTFUL_FOOD, DOUBTFUL_STEPS, Day, Flag
from pipeline.models.energy.inputs import Inputs
from pipeline.models.energy.model import EnergyFit, fit_energy
from pipeline.person import Person

UNFINISHED = frozenset({Flag.UNFINISHED_FOOD, Flag.UNFINISHED_STEPS})


def model_inputs(days: Sequence[Day], settings: Settings) -> Inputs:
    """Consecutive days, with whatever is doubtful or left out marked as not known."""
    first = days[0].date
    table = np.full(((days[-1].date - first).days + 1, 3), np.nan)
    for day in days:
        doubts = frozenset() if settings.train_on_doubtful_days else day.flags
        if Flag.EXCLUDED not in day.flags:
            table[(day.date - first).days] = (
                day.weight_kg,
                None if doubts & DOUBTFUL_FOOD else day.calories,
                None if doubts & DOUBTFUL_STEPS else day.steps,
            )
    weights, kcal, steps = table.T.copy()
    return Inputs.of(first, weights, kcal, steps)


def fit_body(days: Sequence[Day], settings: Settings, person: Person) -> EnergyFit | None:
    """None without a weigh-in."""
    if not days:
        return None
    # A day is "unfinished" only because nothing follows it yet. Its row in the estimates must not
    # change once something does, so the flag is left to `standing`, which speaks of the present.
    last = days[-1]._replace(flags=days[-1].flags - UNFINISHED)
    inputs = model_inputs([*days[:-1], last], settings)
    if np.isnan(inputs.weights_kg).all():
        return None
    first = inputs.first_weigh_in
    guess = person.guessed_maintenance_kcal(inputs.weights_kg[first], inputs.date_of(first))
    return fit_energy(inputs, guess)
