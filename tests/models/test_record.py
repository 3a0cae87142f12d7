"""The simple methods that the model is set beside, on series whose answers are known."""

from datetime import date

import numpy as np
import pytest

from pipeline.models.energy.inputs import Inputs
from pipeline.models.energy.record import hackers_diet_trend, maintenance_record, week_record

DAYS = 120


@pytest.fixture
def losing():
    """2,000 kcal and 0.05 kg a day, so 2,385 kcal are burned."""
    weights = 90 - 0.05 * np.arange(DAYS)
    return Inputs.of(date(2025, 1, 1), weights, np.full(DAYS, 2000.0), np.full(DAYS, np.nan))


def test_the_hackers_diet_trend_moves_a_tenth_of_the_way():
    trend = hackers_diet_trend(np.array([np.nan, 80, 90, np.nan, 71]))
    assert trend == pytest.approx([np.nan, 80, 81, 81, 80], nan_ok=True)


def test_maintenance_is_judged_by_intake_plus_the_weight_lost(losing):
    errors = maintenance_record(losing, np.full(DAYS, 2400.0)).by_method
    assert errors["model"] == pytest.approx(15, abs=0.5)
    assert errors["spreadsheet"] < 5


def test_the_week_is_judged_by_the_next_seven_readings(losing):
    errors = week_record(losing, losing.weights_kg).by_method
    assert (errors["model"], errors["seven_day_mean"]) == pytest.approx((4 * 0.05, 7 * 0.05))
