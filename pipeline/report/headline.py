"""The top of the page: this week in one sentence and four numbers."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pipeline.analysis.findings import Findings
from pipeline.coach.advice import GoalStatus
from pipeline.models.energy.constants import FRESH_DAYS
from pipeline.report import advice_sentences
from pipeline.report import body_sentences as sentences
from pipeline.wording import long_date, tens


class Tile(NamedTuple):
    label: str
    value: str = ""
    unit: str = ""
    details: tuple[str, ...] = ()
    instead: str = "Not yet"
    """Shown where there is no value."""


class ProgressBar(NamedTuple):
    percent: int
    label: str
    start: str
    goal: str


def _change_in_a_week(findings: Findings) -> float | None:
    body, standing = findings.body, findings.standing
    if not (body and standing) or standing.index - body.inputs.first_weigh_in < FRESH_DAYS:
        return None
    now, then = standing.trend_kg.value, body.visible_trend[standing.index - 7]
    change = findings.style.as_shown(now) - findings.style.as_shown(then)
    return float(change) if np.isfinite(change) else None


def title(findings: Findings) -> str:
    if not (standing := findings.standing):
        return "No weigh-ins yet"
    weight = findings.style.weight(standing.trend_kg.value)
    if (findings.days[-1].date - standing.date).days > FRESH_DAYS:
        return f"Your trend weight was {weight} on {long_date(standing.date)}"
    change = _change_in_a_week(findings)
    if change is None:
        return f"Your trend weight is {weight}"
    if abs(change) * findings.style.per_kg < 0.05:
        return f"Your trend weight is {weight}, the same as a week ago"
    way = "up" if change > 0 else "down"
    return f"Your trend weight is {weight}, {way} {findings.style.amount(abs(change))} in a week"


def tiles(findings: Findings) -> Iterator[Tile]:
    body, standing, style = findings.body, findings.standing, findings.style
    if not (body and standing):
        return
    trend, change, then = standing.trend_kg, _change_in_a_week(findings), standing.index - 7
    before = () if change is None else (f"A week ago: {style.weight(trend.value - change)}",)
    number, _, unit = style.weight(trend.value).rpartition(" ")
    yield Tile(
        "Trend weight", number, unit, (f"Likely {style.between(trend.low, trend.high)}", *before)
    )

    # What was said a week ago is worth repeating only if it rested on enough days.
    seasoned = then - body.inputs.first_weigh_in >= 14
    if rate := standing.rate_kg_per_week:
        before = (f"A week ago: {style.rate(body.rate.mean[then])}",) if seasoned else ()
        number, unit = f"{style.rate(rate.value)} a week".split(maxsplit=1)
        yield Tile(
            "Recent rate",
            number,
            unit,
            (f"Likely {style.rates(rate.low, rate.high)}", *before),
        )
    else:
        yield Tile("Recent rate", details=("Needs more weigh-ins",))
    if kcal := standing.maintenance_kcal:
        seasoned &= np.isfinite(body.inputs.food.values[: max(then, 0)]).sum() >= 14
        before = (f"A week ago: {tens(body.maintenance.mean[then])}",) if seasoned else ()
        yield Tile(
            "Maintenance",
            tens(kcal.value),
            "kcal a day",
            (f"Likely {sentences.kcal_range(kcal)}", *before),
        )
    elif findings.advice.log_is_whole:
        yield Tile("Maintenance", details=("Needs two weeks of food and weigh-ins",))
    else:
        yield Tile("Maintenance", details=("See the caution above",), instead="Not known")
    yield _target_tile(findings)


def _target_tile(findings: Findings) -> Tile:
    advice, label = findings.advice, "Eat next week"
    if target := advice.target:
        spread = f"Likely {sentences.kcal_range(target.kcal)}"
        purpose = advice_sentences.purpose(advice, target, findings.style).capitalize()
        details = ("A starting guess" if target.basis == "starting guess" else spread, purpose)
        return Tile(label, tens(target.kcal.value), "kcal a day", details)
    if advice.goal_status == GoalStatus.NONE:
        return Tile(label, details=("No goal is set",), instead="No target")
    if advice.goal_status == GoalStatus.WITHHELD:
        return Tile(label, details=("See the caution above",), instead="No target")
    return Tile(label, details=("See below",))


def progress(findings: Findings) -> ProgressBar | None:
    advice, style = findings.advice, findings.style
    if not (advice.progress and advice.goal_kg):
        return None
    reached = advice.goal_status == GoalStatus.REACHED
    percent = 100 if reached else min(round(100 * advice.progress.share), 99)
    label = "Goal reached" if reached else f"{percent}% of the way"
    return ProgressBar(
        percent, label, style.weight(advice.progress.start_kg), style.weight(advice.goal_kg)
    )


def summary(findings: Findings) -> Iterator[str]:
    standing, advice = findings.standing, findings.advice
    if not standing:
        yield sentences.NO_WEIGHTS
        return
    yield from advice_sentences.goal(advice, standing, findings.style)
    yield from advice_sentences.about_target(advice, standing, findings.person)
    yield from _this_week(findings)
    if standing.needs:
        yield standing.needs


def _this_week(findings: Findings) -> Iterator[str]:
    if not findings.body:
        return
    inputs, told = findings.logged, []
    for name, thousands, digits in (
        ("kcal", inputs.food.values, -1),
        ("steps", inputs.steps.values, -2),
    ):
        weeks = [1000 * week[np.isfinite(week)] for week in (thousands[-7:], thousands[-14:-7])]
        now, before = (
            f"{round(week.mean(), digits):,.0f}" if len(week) >= 4 else "" for week in weeks
        )
        if now:
            told.append(f"{now} {name} a day" + (f" ({before} the week before)" if before else ""))
    if told:
        yield f"In the last 7 days you logged {' and '.join(told)}."
