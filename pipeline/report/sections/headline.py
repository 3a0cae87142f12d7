"""The top of the page: this week in one sentence and four numbers."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pipeline.analysis.findings import Findings
from pipeline.analysis.frames import last_two_weeks
from pipeline.analysis.journey import Journey
from pipeline.coach.advice import GoalStatus
from pipeline.coach.situation import Basis
from pipeline.diary.measures import STEPS
from pipeline.diary.wording import Style, figure, hundreds, long_date
from pipeline.models.arrays import Estimate
from pipeline.report.sections import advice as advice_sentences
from pipeline.report.sections import body as sentences
from pipeline.report.sections import journey as journey_sentences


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
    standing, style = findings.standing, findings.style
    then = findings.history.week_before(standing.index).trend_kg if standing else None
    if standing is None or then is None:
        return None
    return style.as_shown(standing.trend_kg.value) - style.as_shown(then)


def title(findings: Findings) -> str:
    if not (standing := findings.standing):
        return "No weigh-ins yet"
    weight = findings.style.weight(standing.trend_kg.value)
    if standing.date < findings.days[-1].date:
        return f"Your trend weight was {weight} on {long_date(standing.date)}"
    change = _change_in_a_week(findings)
    if change is None or findings.today.has_check_in:  # which has its own figure for the week
        return f"Your trend weight is {weight}"
    if abs(change) * findings.style.per_kg < 0.05:
        return f"Your trend weight is {weight}, the same as a week ago"
    way = "up" if change > 0 else "down"
    return f"Your trend weight is {weight}, {way} {findings.style.amount(abs(change))} in a week"


def tiles(findings: Findings) -> Iterator[Tile]:
    standing, style = findings.standing, findings.style
    if not standing:
        return
    trend, change = standing.trend_kg, _change_in_a_week(findings)
    _, rate_then, kcal_then = findings.history.week_before(standing.index)
    before = () if change is None else (f"A week ago: {style.weight(trend.value - change)}",)
    number, _, unit = style.weight(trend.value).rpartition(" ")
    yield Tile(
        "Trend weight", number, unit, (f"Likely {style.between(trend.low, trend.high)}", *before)
    )

    if rate := standing.rate_kg_per_week:
        before = () if rate_then is None else (f"A week ago: {style.rate(rate_then)}",)
        number, unit = f"{style.rate(rate.value)} a week".split(maxsplit=1)
        yield Tile(
            "Recent rate",
            number,
            unit,
            (f"Likely {style.rates(rate.low, rate.high)}", *before),
        )
    else:
        yield Tile("Recent rate", details=("Needs more weigh-ins",))
    if journey := findings.today.journey:
        yield from _journey_tiles(journey, findings)
        return
    if kcal := standing.maintenance_kcal:
        before = () if kcal_then is None else (f"A week ago: {style.energy_figure(kcal_then)}",)
        yield _energy_tile("Maintenance", kcal, style, *before)
    elif findings.advice.log_is_whole:
        yield Tile("Maintenance", details=("Needs two weeks of food and weigh-ins",))
    else:
        yield Tile("Maintenance", details=("See the caution above",), instead="Not known")
    yield _target_tile(findings)


def _journey_tiles(journey: Journey, findings: Findings) -> Iterator[Tile]:
    style = findings.style
    if journey_sentences.may_show_loss(journey, findings.advice):
        number, unit = style.amount(journey.lost_kg).split()
        share = f"{figure(100 * journey.lost_share, 1)}% of {style.weight(journey.highest_kg)}"
        yield Tile("Lost so far", number, unit, (share, f"Since {long_date(journey.highest_on)}"))
    if findings.advice.target:
        yield _target_tile(findings)
    elif journey.changes_kg:
        *shorter, (days, kg) = journey.changes_kg.items()
        number, unit = style.amount(kg, signed=True).split()
        others = (f"{days} days: {style.amount(kg, signed=True)}" for days, kg in reversed(shorter))
        yield Tile(f"In {days} days", number, unit, tuple(others))


def _energy_tile(label: str, kcal: Estimate, style: Style, *details: str) -> Tile:
    spread = f"Likely {style.energy_range(kcal.low, kcal.high)}"
    return Tile(
        label, style.energy_figure(kcal.value), f"{style.energy_unit} a day", (spread, *details)
    )


def _target_tile(findings: Findings) -> Tile:
    advice, label = findings.advice, "Daily target"
    if target := advice.target:
        purpose = advice_sentences.purpose(advice, target, findings.style).capitalize()
        tile = _energy_tile(label, target.kcal, findings.style, purpose)
        is_guess = target.basis == Basis.STARTING_GUESS
        return tile._replace(details=("A starting guess", purpose)) if is_guess else tile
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
    today, style = findings.today, findings.style
    if today.journey:
        yield from journey_sentences.sentences(today.journey, advice, today.person, style)
    yield from advice_sentences.goal(advice, standing, style)
    if today.has_check_in:
        yield from advice_sentences.about_target(advice, standing, today.person, style)
        yield from advice_sentences.beside_maintenance(advice, standing)
    now, before = last_two_weeks(findings.history, STEPS)
    if np.isfinite(now):
        beside = f" ({hundreds(before)} the week before)" if np.isfinite(before) else ""
        yield f"In the last 7 days you took {hundreds(now)} steps a day{beside}."
    yield from journey_sentences.needs(today)
