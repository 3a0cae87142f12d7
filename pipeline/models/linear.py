"""A straight line by gradient descent on half the summed squared error."""

from dataclasses import dataclass

import numpy as np

from pipeline.models.arrays import SEED, Z_95, Estimate, Floats
from pipeline.models.optimisers import Trace, minimise
from pipeline.models.standardisation import Standardisation

RATE = 0.01
TOLERANCE = 0.001
MOST_STEPS = 100_000


@dataclass(frozen=True)
class LineFit:
    trace: Trace
    """Its theta is for standardised x."""
    rate: float
    intercept: float
    slope: Estimate
    """In original units, with a 95% interval."""
    r_squared: float


def fit_line(x: Floats, y: Floats, rate: float | None = None) -> LineFit:
    """x must vary. Check `trace.outcome` when passing a rate."""
    standardisation = Standardisation.of(x[:, None])
    design, points = standardisation.design(x[:, None]), len(x)
    # Each step multiplies the error by 1 − rate·n, so 0.01 stops converging at 200 points.
    rate = rate or (RATE if RATE * points < 1.9 else 1 / points)
    spread = float(np.sum((y - y.mean()) ** 2))

    def error(theta: Floats) -> float:
        return float(0.5 * np.sum((design @ theta - y) ** 2))

    trace = minimise(
        error,
        lambda theta, _: -rate * design.T @ (design @ theta - y),
        np.random.default_rng(SEED).random(2),
        most_steps=MOST_STEPS,
        # A fixed tolerance would stop far from the line when y is small.
        tolerance=min(TOLERANCE, 1e-6 * spread) or 1e-12,
    )
    if trace.outcome == "diverged":
        return LineFit(trace, rate, 0.0, Estimate(0.0, 0.0, 0.0), 0.0)
    intercept, slope = standardisation.in_real_units(trace.theta)
    residual, freedom = 2 * error(trace.theta), max(points - 2, 1)
    slope_error = np.sqrt(residual / freedom / points) / standardisation.sd[0]
    student = Z_95 + 2.4 / freedom + 3 / freedom**2 + 5.3 / freedom**4  # t's 97.5% point, to 2%
    r_squared = max(0.0, 1 - residual / spread) if spread else 1.0
    return LineFit(
        trace, rate, float(intercept), Estimate.normal(slope, slope_error, student), r_squared
    )
