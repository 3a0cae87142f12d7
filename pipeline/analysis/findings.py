"""Everything that `track train` finds, in one frozen result."""

from collections.abc import Sequence
from dataclasses import dataclass

from pipeline.analysis.body import fit_body, model_inputs
from pipeline.analysis.coaching import coached
from pipeline.analysis.patterns import weekday_pattern
from pipeline.analysis.scale import ScaleFit, fit_scale
from pipeline.analysis.standing import Standing, estimate_on
from pipeline.analysis.tipping import Tipping, tipping_points
from pipeline.coach.advice import Advice
from pipeline.config import Settings
from pipeline.daily import Day
from pipeline.errors import DataError
from pipeline.models.arrays import Estimate
from pipeline.models.energy import record
from pipeline.models.energy.inputs import Inputs
from pipeline.models.energy.model import EnergyFit
from pipeline.person import Person
from pipeline.training_set import TrainingSet, days_in_range, select_training_days
from pipeline.units import WeightUnit
from pipeline.wording import WeightStyle


@dataclass(frozen=True)
class Record:
    next_day: record.NextDay | None = None
    week: record.Errors | None = None
    maintenance: record.Errors | None = None


@dataclass(frozen=True)
class Findings:
    days: list[Day]
    logged: Inputs
    """The same days as arrays, with every doubtful value marked as not known."""
    settings: Settings
    style: WeightStyle
    training: TrainingSet
    scale: ScaleFit | None
    tipping: Tipping | None
    body: EnergyFit | None
    standing: Standing | None
    person: Person
    advice: Advice
    week_ahead_kg: Estimate | None
    weekdays: dict[int, Estimate]
    record: Record


def chosen_days(table: Sequence[Day], settings: Settings) -> list[Day]:
    days = days_in_range(table, settings)
    if not days:
        raise DataError(
            f"No day lies between `since` and `until`. The data runs from {table[0].date} "
            f"to {table[-1].date}."
        )
    return days


def analyse(
    table: Sequence[Day], settings: Settings, usual_unit: WeightUnit, profile: Person
) -> Findings:
    days, style = chosen_days(table, settings), WeightStyle(settings.display_unit or usual_unit)
    training = select_training_days(days, settings)
    person = settings.person.completed_by(profile)
    scale, body = fit_scale(training, settings), fit_body(days, settings, person)
    standing, advice = coached(days, body, settings, person, style)
    has_rate = standing is not None and standing.rate_kg_per_week is not None
    return Findings(
        days=days,
        logged=model_inputs(days, settings),
        settings=settings,
        style=style,
        training=training,
        scale=scale,
        tipping=tipping_points(scale, training, settings) if scale else None,
        body=body,
        standing=standing,
        person=person,
        advice=advice,
        week_ahead_kg=estimate_on(body.week_ahead, -1) if body and has_rate else None,
        weekdays=weekday_pattern(body) if body else {},
        record=_record(body) if body else Record(),
    )


def _record(body: EnergyFit) -> Record:
    return Record(
        record.next_day_record(body.inputs, body.chance_of_gain, body.next_reading),
        record.week_record(body.inputs, body.week_ahead.mean),
        record.maintenance_record(body.inputs, body.maintenance.mean),
    )
