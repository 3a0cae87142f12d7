"""What goes with more food, or with a heavier next morning, in a person's own diary."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

import numpy as np

from pipeline.analysis.aftermath import Aftermath, aftermaths
from pipeline.analysis.arrays import DayArrays
from pipeline.analysis.estimates import Estimates
from pipeline.analysis.factors import Factor, factors_in
from pipeline.analysis.weekday_food import BiggerDays, bigger_days, weekday_kcal
from pipeline.coach.cautions import Caution
from pipeline.diary.measures import CALORIES, WEIGHT
from pipeline.models.arrays import Estimate, Floats
from pipeline.models.effects import (
    Coefficient,
    drift_columns,
    fit_effects,
    more_days_to_settle,
    with_gaps_marked,
)
from pipeline.models.energy.series import shifted, window_mean
from pipeline.workspace.config import Settings

WINDOW_DAYS = 728
FEWEST_DAYS = 28
FEWEST_UNUSUAL_DAYS = 5  # on which a factor is not at its commonest value
ENTANGLED_SHARE = 0.1  # of a factor's variance that is its own, under which more days hardly help
RECENT_READINGS_DAYS = 14


class Outcome(StrEnum):
    FOOD = "food"
    NEXT_MORNING = "next morning"


# Eating habits change within weeks. The pace of loss moves a day's change far less.
KNOT_DAYS = {Outcome.FOOD: 14, Outcome.NEXT_MORNING: 28}
SMALLEST_OF_NOTE = {Outcome.FOOD: 150, Outcome.NEXT_MORNING: 0.2}  # kcal and kg, for one step


class Obstacle(StrEnum):
    FEW_DAYS = "too few days"
    ALIKE = "hardly varies"
    ENTANGLED = "cannot be told apart"


@dataclass(frozen=True)
class Effect:
    """In kcal or kg, for one unit of the factor."""

    factor: Factor
    outcome: Outcome
    estimate: Estimate
    """With its 95% range."""
    among_all: Estimate
    """With the wider range that allows for the number of things tested."""
    days: int
    more_days: float | None
    """That would settle it. Zero if it is settled, and None if more days are unlikely to."""
    is_entangled: bool

    @property
    def is_clear(self) -> bool:
        return self.among_all.excludes(0)


@dataclass(frozen=True)
class Untested:
    factor: Factor
    outcome: Outcome
    obstacle: Obstacle
    days: int


@dataclass(frozen=True)
class Effects:
    settings: Settings
    cautions: Sequence[Caution]
    first_date: date
    last_date: date
    effects: list[Effect]
    untested: list[Untested]
    allows_for_food: bool
    """Whether the next morning's effects are beyond what the day's food explains."""
    weekday_kcal: dict[str, Estimate]
    bigger_days: BiggerDays | None
    marks: list[Aftermath]

    @property
    def factors(self) -> list[Factor]:
        """Those with an effect that could be tested."""
        return list(dict.fromkeys(effect.factor for effect in self.effects))


def effects_of(estimates: Estimates, cautions: Sequence[Caution]) -> Effects:
    diary, logged, body = estimates.diary, estimates.logged, estimates.body
    window = slice(max(len(logged) - WINDOW_DAYS, logged.first_after_strays), None)
    factors, kcal = factors_in(diary, logged, window), logged[CALORIES][window]
    change_kg, morning_controls, allows_for_food = _next_morning(logged, window)
    fits: dict[tuple[Factor, Outcome], Coefficient | Untested] = {}
    if np.isfinite(kcal).any():
        # To hold protein or sodium fixed would be to hold part of the food fixed.
        beside_food = [factor for factor in factors if not factor.is_part_of_food]
        controls = _calendar(logged, window, Outcome.FOOD)
        fits |= _fitted(Outcome.FOOD, kcal, beside_food, controls)
        for part in (factor for factor in factors if factor.is_part_of_food):
            with_part = _fitted(Outcome.FOOD, kcal, [*beside_food, part], controls)
            fits[part, Outcome.FOOD] = with_part[part, Outcome.FOOD]
    fits |= _fitted(Outcome.NEXT_MORNING, change_kg, factors, morning_controls)

    in_order = sorted(fits, key=lambda pair: factors.index(pair[0]))
    tested = {pair: fit for pair in in_order if isinstance(fit := fits[pair], Coefficient)}
    return Effects(
        settings=diary.settings,
        cautions=cautions,
        first_date=logged.date_of(window.start),
        last_date=diary.last_date,
        effects=[_effect(*pair, fit, len(tested)) for pair, fit in tested.items()],
        untested=[fit for pair in in_order if isinstance(fit := fits[pair], Untested)],
        allows_for_food=allows_for_food,
        weekday_kcal=weekday_kcal(logged),
        bigger_days=bigger_days(logged, float(body.inputs.kcal_per_kg[-1]) if body else None),
        marks=aftermaths(estimates),
    )


def _calendar(logged: DayArrays, window: slice, outcome: Outcome) -> Floats:
    """A column for each weekday, and those of a slow drift."""
    ordinals = logged.ordinals[window]
    weekdays = ordinals[:, None] % 7 == np.arange(7)
    return np.column_stack([weekdays, drift_columns(len(ordinals), KNOT_DAYS[outcome])])


def _next_morning(logged: DayArrays, window: slice) -> tuple[Floats, Floats, bool]:
    """Each day's change by the next morning, its controls, and whether food is among them."""
    kg, kcal = logged[WEIGHT], logged[CALORIES][window]
    change_kg = (shifted(kg, -1) - kg)[window]
    # A reading that is high against those before it tends to fall, whatever the day brings.
    above_recent = (kg - shifted(window_mean(kg, RECENT_READINGS_DAYS), 1))[window]
    last_change = (kg - shifted(kg, 1))[window]
    controls = [
        _calendar(logged, window, Outcome.NEXT_MORNING),
        *with_gaps_marked(np.column_stack([above_recent, last_change])),
    ]
    # Someone who mostly just weighs in would lose most of their mornings to the lack of food.
    has_change = np.isfinite(change_kg)
    allows_for_food = bool(3 * np.isfinite(kcal[has_change]).sum() > has_change.sum())
    if allows_for_food:
        change_kg = np.where(np.isnan(kcal), np.nan, change_kg)
        controls += with_gaps_marked(kcal[:, None])
    return change_kg, np.column_stack(controls), allows_for_food


def _fitted(
    outcome: Outcome, values: Floats, factors: Sequence[Factor], controls: Floats
) -> dict[tuple[Factor, Outcome], Coefficient | Untested]:
    fits: dict[tuple[Factor, Outcome], Coefficient | Untested] = {}
    ready: dict[Factor, int] = {}
    for factor in factors:
        paired = factor.values[np.isfinite(values) & np.isfinite(factor.values)]
        commonest = np.unique(paired, return_counts=True)[1].max(initial=0)
        if len(paired) < FEWEST_DAYS:
            fits[factor, outcome] = Untested(factor, outcome, Obstacle.FEW_DAYS, len(paired))
        elif len(paired) - commonest < FEWEST_UNUSUAL_DAYS:
            fits[factor, outcome] = Untested(factor, outcome, Obstacle.ALIKE, len(paired))
        else:
            ready[factor] = len(paired)
    if not ready:
        return fits
    columns = np.column_stack([factor.values for factor in ready])
    for (factor, days), fit in zip(
        ready.items(), fit_effects(values, columns, controls), strict=True
    ):
        fits[factor, outcome] = fit or Untested(factor, outcome, Obstacle.ENTANGLED, days)
    return fits


def _effect(factor: Factor, outcome: Outcome, fit: Coefficient, tests: int) -> Effect:
    more_days = more_days_to_settle(fit, tests, SMALLEST_OF_NOTE[outcome] / factor.step)
    is_entangled = fit.own_share < ENTANGLED_SHARE
    is_hopeless = more_days > 0 and (is_entangled or fit.days + more_days > WINDOW_DAYS)
    return Effect(
        factor=factor,
        outcome=outcome,
        estimate=fit.estimate(),
        among_all=fit.estimate(tests),
        days=fit.days,
        more_days=None if is_hopeless else more_days,
        is_entangled=is_entangled,
    )
