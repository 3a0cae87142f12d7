"""Today's standing, with the day's plan taken into account."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from pipeline.analysis.body import fit_body
from pipeline.analysis.coaching import coached
from pipeline.analysis.outputs import to_json
from pipeline.analysis.standing import Standing
from pipeline.coach.advice import Advice
from pipeline.config import Settings
from pipeline.daily import DOUBTFUL_FOOD, DOUBTFUL_STEPS, OLD_AFTER_DAYS, Day
from pipeline.models.arrays import Estimate
from pipeline.person import Person
from pipeline.wording import WeightStyle


class Today(NamedTuple):
    standing: Standing | None
    advice: Advice


def assess_today(
    table: Sequence[Day],
    settings: Settings,
    person: Person,
    style: WeightStyle,
    today: date,
    steps: float | None,
    calories: float | None,
) -> Today:
    """For today if the data is recent, and otherwise for its last day."""
    days = [day for day in table if (settings.since or date.min) <= day.date <= today]
    days = days or [Day(today)]
    if 0 < (today - days[-1].date).days <= OLD_AFTER_DAYS:
        days.append(Day(today))
    plan = days[-1]
    if calories is not None:
        plan = plan._replace(calories=calories, flags=plan.flags - DOUBTFUL_FOOD)
    if steps is not None:
        plan = plan._replace(steps=steps, flags=plan.flags - DOUBTFUL_STEPS)
    body = fit_body(days, settings, person)
    # Steps already walked today are a floor under the day's total.
    if (
        body
        and steps is None
        and plan.date == today
        and (plan.steps or 0) > 1000 * body.inputs.steps.usual[-1]
    ):
        steps = plan.steps
    return Today(*coached([*days[:-1], plan], body, settings, person, style, steps))


def today_json(standing: Standing | None, advice: Advice) -> str:
    """Flat, with the column names of estimates.csv."""
    target, tomorrow = advice.target, standing.tomorrow if standing else None
    fields: dict[str, object] = {"cautions": advice.cautions, "date": standing and standing.date}
    ranged: dict[tuple[str, str], Estimate | None] = {
        ("trend", "kg"): standing.trend_kg if standing else None,
        ("rate", "kg_per_week"): standing.rate_kg_per_week if standing else None,
        ("maintenance", "kcal"): standing.maintenance_kcal if standing else None,
        ("target", "kcal"): target.kcal if target else None,
        ("next", "kg"): tomorrow.reading_kg if tomorrow else None,
    }
    for (name, unit), estimate in ranged.items():
        for end, value in zip(("", "_low", "_high"), estimate or (None,) * 3, strict=True):
            fields[f"{name}{end}_{unit}"] = value and round(value, 0 if unit == "kcal" else 3)
    steps = standing.target_steps if standing else None
    return to_json(
        fields
        | {
            "p_gain": tomorrow and round(tomorrow.chance_of_gain, 4),
            "steps": steps and round(steps),
            "limits": target.limits if target else [],
            "target_basis": target and target.basis,
            "goal_status": advice.goal_status,
            "goal_date": advice.goal_date,
            "needs": standing.needs if standing else "A weigh-in.",
        }
    )
