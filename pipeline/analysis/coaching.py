"""Putting the diary and its estimates to the coach."""

from dataclasses import replace

import numpy as np

from pipeline.analysis.arrays import DayArrays
from pipeline.analysis.standing import FEWEST_FOOD_DAYS, Standing, estimate_on, standing_of
from pipeline.coach.advice import Advice, advise
from pipeline.coach.goal import Goal
from pipeline.coach.situation import Basis, Expenditure, Situation
from pipeline.diary.measures import CALORIES, WEIGHT
from pipeline.diary.person import Person
from pipeline.models.arrays import Z_80, Estimate
from pipeline.models.energy.balance import Balance
from pipeline.models.energy.constants import GUESS_SD_SHARE
from pipeline.models.energy.model import EnergyFit
from pipeline.workspace.config import Settings, in_kg

EARLIER_LOG_DAYS = 365


def goal_in(settings: Settings) -> Goal | None:
    weight, rate, style = settings.goal_weight, settings.goal_rate, settings.style
    if weight is None and rate is None:
        return None
    return Goal(
        weight_kg=weight and in_kg(weight, style.unit),
        rate_kg_per_week=rate and in_kg(rate.change, style.small_unit),
        rate_is_signed=rate is not None and rate.is_signed,
        unit_is_assumed=weight is not None and weight.unit is None,
    )


def coached(
    arrays: DayArrays,
    body: EnergyFit | None,
    settings: Settings,
    planned_steps: float | None = None,
) -> tuple[Standing | None, Advice]:
    standing = standing_of(body, planned_steps) if body else None
    advice = advise(goal_in(settings), _situation(arrays, body, standing, settings))
    if standing and not advice.log_is_whole:
        standing = replace(standing, maintenance_kcal=None, kcal_per_1000_steps=None)
    return standing, advice


def _situation(
    arrays: DayArrays, body: EnergyFit | None, standing: Standing | None, settings: Settings
) -> Situation:
    today, person = arrays.last_date, settings.person
    trends = np.full(len(arrays), np.nan)
    expenditure = pace = steps_kcal = None
    if body and standing:
        trends = np.where(np.isnan(arrays[WEIGHT]), np.nan, body.trend.mean)
        trends[standing.index] = standing.trend_kg.value
        expenditure = _expenditure(body, standing, person) if standing.date == today else None
        rate = standing.rate_kg_per_week
        pace = rate and Estimate.normal(rate.value, standing.pace_sd)
        steps_kcal = _steps_kcal(standing)
    return Situation(
        date=today,
        person=person,
        style=settings.style,
        pregnant_or_breastfeeding=any(
            first <= today <= last for first, last in (*settings.pregnant, *settings.breastfeeding)
        ),
        weights_kg=arrays[WEIGHT],
        trends_kg=trends,
        logged_kcal=arrays.logged_kcal,
        trusted_kcal=arrays[CALORIES],
        expenditure=expenditure,
        pace_kg_per_week=pace,
        steps_kcal=steps_kcal,
    )


def _expenditure(body: EnergyFit, standing: Standing, person: Person) -> Expenditure | None:
    """What the person's own log has shown is better than a formula, even when it is months old."""
    if body.inputs.food_days_among_weigh_ins(EARLIER_LOG_DAYS) >= FEWEST_FOOD_DAYS:
        maintenance = estimate_on(body.maintenance, standing.index)
        basis: Basis = "recent log" if standing.maintenance_kcal else "earlier log"
        return Expenditure(
            body.balance_on(standing.index), maintenance.high - maintenance.value, basis
        )
    guess = person.guessed_maintenance_kcal(standing.trend_kg.value, standing.date)
    if guess is None:
        return None
    return Expenditure(Balance(guess), Z_80 * GUESS_SD_SHARE * guess, "starting guess")


def _steps_kcal(standing: Standing) -> Estimate | None:
    cost, steps, usual = standing.kcal_per_1000_steps, standing.target_steps, standing.usual_steps
    if not (cost and usual) or steps is None:
        return None
    return Estimate(*(kcal * (steps - usual) / 1000 for kcal in cost))
