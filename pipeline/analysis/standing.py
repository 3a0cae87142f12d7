"""Where the person stands on the last day."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from pipeline.diary.wording import count, long_date
from pipeline.models.arrays import Band, Estimate, Floats
from pipeline.models.energy.constants import FRESH_DAYS
from pipeline.models.energy.forecasts import Series
from pipeline.models.energy.model import EnergyFit
from pipeline.models.energy.projection import pace_sd, projection

RECENT_DAYS = 42
FEWEST_WEIGH_INS = 4
SHORTEST_SPAN_DAYS = 7
FEWEST_FOOD_DAYS = 14


@dataclass(frozen=True)
class Tomorrow:
    reading_kg: Estimate
    chance_of_gain: float
    compared_with: date
    """The latest weigh-in."""


@dataclass(frozen=True)
class Standing:
    """Ranges are 80%. A figure is None until there is enough recent data for it."""

    date: date
    index: int
    trend_kg: Estimate
    water_kg: Estimate | None = None
    rate_kg_per_week: Estimate | None = None
    pace_sd: float = 0.0
    tomorrow: Tomorrow | None = None
    maintenance_kcal: Estimate | None = None
    usual_steps: float | None = None
    kcal_per_1000_steps: Estimate | None = None
    target_steps: float | None = None
    """The steps that the day is expected to have."""
    needs: str | None = None
    """What would unlock the missing figures."""

    def projected_kg(self, days_ahead: Floats) -> Band:
        """The trend if the present intake holds."""
        rate = self.rate_kg_per_week.value if self.rate_kg_per_week else 0.0
        return Band.normal(*projection(self.trend_kg, rate, self.pace_sd, days_ahead))


def estimate_on(series: Series, index: int) -> Estimate:
    return Estimate.normal(series.mean[index], series.sd[index])


def standing_of(body: EnergyFit, planned_steps: float | None = None) -> Standing:
    weights = body.inputs.weights_kg
    last, weighed = len(weights) - 1, np.flatnonzero(np.isfinite(weights))
    if last - weighed[-1] > FRESH_DAYS:
        then = body.inputs.date_of(weighed[-1])
        needs = f"The last weigh-in was on {long_date(then)}. Weigh in again for current figures."
        return Standing(then, int(weighed[-1]), estimate_on(body.trend, weighed[-1]), needs=needs)

    today, trend = body.inputs.date_of(last), estimate_on(body.trend, last)
    reading, chance = estimate_on(body.next_reading, last), float(body.chance_of_gain[last])
    rate_needs, food_needs = _rate_needs(body), _food_needs(body)
    rate = None if rate_needs else estimate_on(body.rate, last)
    maintenance = None if rate_needs or food_needs else estimate_on(body.maintenance, last)

    usual_steps = step_cost = None
    if np.isfinite(body.inputs.steps.values[-RECENT_DAYS:]).sum() >= SHORTEST_SPAN_DAYS:
        usual_steps = 1000 * float(body.inputs.steps.usual[last - 1])
        step_cost = Estimate(*(max(0, end) for end in estimate_on(body.step_cost, last)))

    water = Estimate.normal(weights[last] - trend.value, body.trend.sd[last])
    return Standing(
        date=today,
        index=last,
        trend_kg=trend,
        water_kg=water if rate and weighed[-1] == last else None,
        rate_kg_per_week=rate,
        pace_sd=pace_sd(body.trend, body.rate, weights),
        tomorrow=Tomorrow(reading, chance, body.inputs.date_of(weighed[-1])),
        maintenance_kcal=maintenance,
        usual_steps=usual_steps,
        kcal_per_1000_steps=step_cost if maintenance else None,
        target_steps=planned_steps if usual_steps and planned_steps is not None else usual_steps,
        needs=" ".join(filter(None, (rate_needs, food_needs))) or None,
    )


def _rate_needs(body: EnergyFit) -> str | None:
    recent = np.flatnonzero(np.isfinite(body.inputs.weights_kg[-RECENT_DAYS:]))
    more = max(FEWEST_WEIGH_INS - len(recent), SHORTEST_SPAN_DAYS - int(recent[-1] - recent[0]))
    return f"The weekly rate needs {count(more, 'more day')} of weigh-ins." if more > 0 else None


def _food_needs(body: EnergyFit) -> str | None:
    logged = body.inputs.food_days_among_weigh_ins(RECENT_DAYS)
    if logged >= FEWEST_FOOD_DAYS:
        return None
    days = count(FEWEST_FOOD_DAYS - logged, "more day" if logged else "day")
    return f"Maintenance calories need {days} of logged food, between weigh-ins."
