"""Putting the diary and its estimates to the coach."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pipeline.analysis.body import model_inputs
from pipeline.analysis.standing import FEWEST_FOOD_DAYS, Standing, estimate_on, standing_of
from pipeline.coach.advice import Advice, advise
from pipeline.coach.goal import Goal
from pipeline.coach.situation import Basis, Expenditure, Situation
from pipeline.config import Settings, in_kg
from pipeline.daily import Day, Flag
from pipeline.models.arrays import Z_80, Estimate
from pipeline.models.energy.balance import Balance
from pipeline.models.energy.constants import GUESS_SD_SHARE
from pipeline.models.energy.model import EnergyFit
from pipeline.person import Person
from pipeline.wording import WeightStyle

EARLIER_LOG_DAYS = 365


def goal_in(settings: Settings, style: WeightStyle) -> Goal | None:
    weight, rate = settings.goal_weight, settings.goal_rate
    if weight is None and rate is None:
        return None
    return Goal(
        weight_kg=weight and in_kg(weight, style.unit),
        rate_kg_per_week=rate and in_kg(rate.change, style.small_unit),
        rate_is_signed=rate is not None and rate.is_signed,
        unit_is_assumed=weight is not None and weight.unit is None,
    )


def coached(
    days: Sequence[Day],
    body: EnergyFit | None,
    settings: Settings,
    person: Person,
    style: WeightStyle,
    planned_steps: float | None = None,
) -> tuple[Standing | None, Advice]:
    standing = standing_of(body, days, settings, planned_steps) if body else None
    advice = _advice(days, body, standing, settings, person, style)
    if standing and not advice.log_is_whole:
        standing = replace(standing, maintenance_kcal=None, kcal_per_1000_steps=None)
    return standing, advice


def _advice(
    days: Sequence[Day],
    body: EnergyFit | None,
    standing: Standing | None,
    settings: Settings,
    person: Person,
    style: WeightStyle,
) -> Advice:
    inputs, today = model_inputs(days, settings), days[-1].date
    logged = np.full(len(inputs.weights_kg), np.nan)
    for day in days:
        if not day.flags & {Flag.EXCLUDED, Flag.UNFINISHED_FOOD}:
            logged[(day.date - inputs.first_date).days] = day.calories
    trends = np.full(len(logged), np.nan)
    expenditure = pace = steps_kcal = None
    if body and standing:
        trends = np.where(np.isnan(inputs.weights_kg), np.nan, body.trend.mean)
        trends[standing.index] = standing.trend_kg.value
        expenditure = _expenditure(body, standing, person) if standing.date == today else None
        rate = standing.rate_kg_per_week
        pace = rate and Estimate.normal(rate.value, standing.pace_sd)
        steps_kcal = _steps_kcal(standing)
    situation = Situation(
        date=today,
        person=person,
        style=style,
        pregnant_or_breastfeeding=any(
            first <= today <= last for first, last in (*settings.pregnant, *settings.breastfeeding)
        ),
        weights_kg=inputs.weights_kg,
        trends_kg=trends,
        logged_kcal=logged,
        trusted_kcal=1000 * inputs.food.values,
        expenditure=expenditure,
        pace_kg_per_week=pace,
        steps_kcal=steps_kcal,
    )
    return advise(goal_in(settings, style), situation)


def _expenditure(body: EnergyFit, standing: Standing, person: Person) -> Expenditure | None:
    """What the person's own log has shown is better than a formula, even when it is months old."""
    if body.inputs.food_days_among_weigh_ins(EARLIER_LOG_DAYS) >= FEWEST_FOOD_DAYS:
        maintenance = estimate_on(body.maintenance, standing.index)
        basis: Basis = "recent log" if standing.maintenance_kcal else "earlier log"
        return Expenditure(body.balance, maintenance.high - maintenance.value, basis)
    guess = person.guessed_maintenance_kcal(standing.trend_kg.value, standing.date)
    if guess is None:
        return None
    return Expenditure(Balance(guess), Z_80 * GUESS_SD_SHARE * guess, "starting guess")


def _steps_kcal(standing: Standing) -> Estimate | None:
    cost, steps, usual = standing.kcal_per_1000_steps, standing.target_steps, standing.usual_steps
    if not (cost and usual) or steps is None:
        return None
    return Estimate(*(kcal * (steps - usual) / 1000 for kcal in cost))
