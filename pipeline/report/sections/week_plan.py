"""The days of the week's target in plain words. A big day is told of without scolding."""

from collections.abc import Iterator

import numpy as np

from pipeline.analysis.findings import Findings
from pipeline.coach.plan import ROUNDED_TO_KCAL
from pipeline.coach.week_plan import DayPlan, by_weekday_kcal
from pipeline.diary.wording import WEEKDAYS, Style, day_and_month, listing


def bigger_days(findings: Findings) -> Iterator[str]:
    target_kcal, extras, style = (
        findings.advice.weekly_kcal,
        findings.settings.bigger_days,
        findings.style,
    )
    if not (target_kcal and extras):
        return
    kcal = dict(
        zip(WEEKDAYS, by_weekday_kcal(target_kcal, findings.situation).tolist(), strict=True)
    )
    days = [f"{style.energy_figure(kcal[day])} on {day}" for day in extras]
    others = style.energy(min(kcal.values()))
    told = f"Your days are {listing(days, len(days))}, and {others} on the others."
    if any(kcal[day] < target_kcal + extra - 1 for day, extra in extras.items()):
        told += " The bigger days are smaller than you asked, since no day may go lower than that."
    yield told


def for_day(plan: DayPlan, opening: str, style: Style) -> str:
    told = f"{opening} {style.energy(plan.kcal)}"
    if plan.evened_kcal < 0:
        told += ", a little less after a bigger day"
    elif plan.evened_kcal > 0:
        told += ", a little more after a lighter day"
    if plan.day < plan.last_date:
        left = style.energy_figure(plan.week_left_kcal)
        told += f", and {left} are left for the week to {WEEKDAYS[plan.last_date.weekday()]}"
        if abs(plan.steps_kcal) >= ROUNDED_TO_KCAL:
            told += ", with your usual steps on the other days"
    return f"{told}.{' There is no need to make up the rest.' if plan.let_go_kcal else ''}"


def for_the_morning(findings: Findings) -> Iterator[str]:
    """For a page whose last day has no food yet, if that day's figure is not the plain target."""
    plan, target = findings.day_plan, findings.advice.target
    is_morning = findings.logs_food and np.isnan(findings.situation.logged_kcal[-1])
    if plan and target and is_morning and plan.day == findings.date and plan.evened_kcal:
        opening = f"For {WEEKDAYS[plan.day.weekday()]} {day_and_month(plan.day)} itself, that is"
        yield for_day(plan, opening, findings.style)
