"""Many fits at once, each on its own weighting of the days."""

import numpy as np

from pipeline.models.arrays import Floats
from pipeline.models.logistic.loss import LogisticLoss
from pipeline.models.logistic.solvers import MOST_STEPS, newton_step

CELLS_AT_ONCE = 100_000  # fits × days: small enough to stay in the processor's cache
SMALLEST_VARIANCE = 1e-6
SETTLED_STEP = 2e-3  # Newton's next step would be about the square of this


def weighted_loss(design: Floats, outcomes: Floats, weights: Floats, ridge: float) -> LogisticLoss:
    """Standardising within each weighting equals multiplying its penalty by their variance."""
    shares = weights / weights.sum(axis=-1, keepdims=True)
    variance = np.maximum(shares @ design**2 - (shares @ design) ** 2, SMALLEST_VARIANCE)
    variance[..., 0] = 0
    return LogisticLoss(design, outcomes, weights, ridge * variance)


def refit(design: Floats, outcomes: Floats, weights: Floats, ridge: float, start: Floats) -> Floats:
    """One row of coefficients, in `design`'s units, for each row of weights."""
    starts = np.broadcast_to(start, (len(weights), design.shape[1]))
    at_once = max(1, CELLS_AT_ONCE // len(outcomes))
    thetas = []
    for first in range(0, len(weights), at_once):
        rows = slice(first, first + at_once)
        step = newton_step(weighted_loss(design, outcomes, weights[rows], ridge))
        theta = starts[rows]
        for taken in range(MOST_STEPS["newton"]):
            theta = theta + (change := step(theta, taken))
            if np.abs(change).max() < SETTLED_STEP:
                break
        thetas.append(theta)
    return np.concatenate(thetas)
