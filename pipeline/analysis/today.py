"""Today's standing, with the day's plan taken into account."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from pipeline.analysis.arrays import DayArrays, fit_body
from pipeline.analysis.coaching import coached
from pipeline.analysis.standing import Standing
from pipeline.coach.advice import Advice
from pipeline.diary.measures import STEPS, Measure
from pipeline.diary.person import Person
from pipeline.diary.table import OLD_AFTER_DAYS, Day
from pipeline.diary.wording import WeightStyle
from pipeline.workspace.config import Settings


class Today(NamedTuple):
    date: date
    """The standing is for an earlier day if the data is old."""
    standing: Standing | None
    """None without a weigh-in."""
    advice: Advice
    person: Person
    style: WeightStyle


def assess_today(
    table: Sequence[Day], settings: Settings, today: date, planned: Mapping[Measure, float]
) -> Today:
    """For today if the data is recent, and otherwise for its last day."""
    days = [day for day in table if (settings.since or date.min) <= day.date <= today]
    if not days or 0 < (today - days[-1].date).days <= OLD_AFTER_DAYS:
        days.append(Day(today))
    plan = days[-1]
    for measure, amount in planned.items():
        plan = plan.with_values(**{measure.column: amount})
        plan = plan._replace(flags=plan.flags - measure.doubtful_flags)
    arrays = DayArrays([*days[:-1], plan], despite_doubts=settings.train_on_doubtful_days)
    body = fit_body(arrays, settings.person)
    steps = planned.get(STEPS)
    # Steps already walked today are a floor under the day's total.
    if body and plan.date == today and (plan.steps or 0) > 1000 * body.inputs.steps.usual[-1]:
        steps = plan.steps
    return Today(today, *coached(arrays, body, settings, steps), settings.person, settings.style)
