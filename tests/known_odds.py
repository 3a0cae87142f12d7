"""Simulated training days whose true odds are known, for checking the logistic model."""

from datetime import date, timedelta

import numpy as np

from pipeline.analysis.training_set import TrainingDay, TrainingSet
from pipeline.models.arrays import Floats
from pipeline.models.logistic.loss import sigmoid

PER_KCAL, PER_STEP = 0.002, -0.0002
BUDGET_KCAL = 2000


def sample(days: int, seed: int = 0, effect: float = 1.0) -> tuple[Floats, Floats]:
    """Surplus and steps, and the outcomes. An effect of 0 gives pure noise."""
    random = np.random.default_rng(seed)
    features = np.column_stack([random.normal(0, 400, days), random.gamma(4, 2000, days)])
    chances = sigmoid(effect * (features - (0, 8000)) @ (PER_KCAL, PER_STEP) - 0.3)
    return features, (random.random(days) < chances).astype(np.float64)


def training_set(features: Floats, outcomes: Floats) -> TrainingSet:
    days = [
        TrainingDay(
            date(2000, 1, 1) + timedelta(index),
            BUDGET_KCAL + surplus,
            surplus,
            steps,
            gained - 0.5,
            bool(gained),
        )
        for index, ((surplus, steps), gained) in enumerate(zip(features, outcomes, strict=True))
    ]
    return TrainingSet(
        days, uses_steps=True, uses_budget=True, baseline_kcal=BUDGET_KCAL, left_out={}
    )
