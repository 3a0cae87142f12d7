"""The answer of `track effects --json`."""

import math

from pipeline.analysis.effects import Effects
from pipeline.diary.as_json import to_json
from pipeline.diary.wording import WEEKDAYS


def effects_json(found: Effects) -> str:
    effects = [
        {
            "factor": effect.factor.name,
            "outcome": effect.outcome,
            **effect.estimate._asdict(),
            "clear": effect.is_clear,
            "unit": effect.factor.measure.unit,
            "step": effect.factor.step,
            "days": effect.days,
            "more_days": effect.more_days and math.ceil(effect.more_days),
        }
        for effect in found.effects
    ]
    untested = [
        {
            "factor": each.factor.name,
            "outcome": each.outcome,
            "why": each.obstacle,
            "days": each.days,
        }
        for each in found.untested
    ]
    marks = [
        {
            "kind": each.mark.kind,
            "first": each.mark.first,
            "last": each.mark.days[1],
            "return_date": each.return_date,
            "on_return_kg": each.on_return_kg,
            "stayed_kg": each.stayed_kg,
            "days_to_go": each.days_to_go,
        }
        for each in found.marks
    ]
    bigger = found.bigger_days
    return to_json(
        {
            "cautions": found.cautions,
            "first_date": found.first_date,
            "last_date": found.last_date,
            "effects": effects,
            "untested": untested,
            "allows_for_food": found.allows_for_food,
            "weekday_kcal": found.weekday_kcal,
            "bigger_days": bigger
            and bigger._asdict() | {"weekdays": [WEEKDAYS[day] for day in bigger.weekdays]},
            "marks": marks,
        }
    )
