"""A diary with its estimates and its advice. What few outputs need is worked out on request.

The logistic model is also loaded on request, so that `track today` does not wait for it.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pipeline.analysis.coaching import date_of_advice, situation_of
from pipeline.analysis.enough import RECENT_DAYS
from pipeline.analysis.estimates import Estimates, estimate
from pipeline.analysis.goals import goals_in
from pipeline.analysis.journey import Journey, PhaseSummary, journey_of, phase_summaries
from pipeline.analysis.patterns import weekday_pattern
from pipeline.analysis.standing import Standing, standing_of
from pipeline.analysis.weekday_food import usual_bigger_days
from pipeline.coach.advice import Advice, advise
from pipeline.coach.choices import Choices, lay_out_choices
from pipeline.coach.goal import Goal
from pipeline.coach.phases import Phase
from pipeline.coach.protein import Protein, protein_advice
from pipeline.coach.situation import Situation
from pipeline.coach.week_plan import DayPlan, plan_day
from pipeline.diary.measures import PROTEIN, STEPS, Measure
from pipeline.diary.table import OLD_AFTER_DAYS, Day
from pipeline.diary.wording import Style
from pipeline.models.arrays import Estimate
from pipeline.models.energy import record
from pipeline.workspace.config import Settings
from pipeline.workspace.diary import Diary

if TYPE_CHECKING:
    from pipeline.analysis.boundary import BoundaryFit
    from pipeline.analysis.effects import Effects
    from pipeline.analysis.tipping import Tipping
    from pipeline.analysis.training_set import TrainingSet

PROTEIN_DAYS = 28
FEWEST_PROTEIN_DAYS = 3


@dataclass(frozen=True)
class TrackRecord:
    next_day: record.NextDay | None = None
    week: record.Errors | None = None
    month: record.Errors | None = None
    month_coverage: float | None = None
    maintenance: record.Errors | None = None


class GoalHistory(NamedTuple):
    summaries: list[PhaseSummary]
    coming: list[Goal]
    """The goals that start after the diary's last day."""
    style: Style


class Outlook(NamedTuple):
    """The answer of `track plan`."""

    findings: Findings
    choices: Choices
    protein: Protein | None


@dataclass(frozen=True)
class Findings:
    date: date
    """The day that is asked about: today, or the diary's last."""
    diary: Diary
    estimates: Estimates
    standing: Standing | None
    """None without a weigh-in."""
    situation: Situation
    advice: Advice

    @property
    def settings(self) -> Settings:
        return self.diary.settings

    @property
    def style(self) -> Style:
        return self.settings.style

    @cached_property
    def has_food(self) -> bool:
        return any(day.calories is not None for day in reversed(self.diary.days))

    @cached_property
    def logs_food(self) -> bool:
        """Whether any was logged in the last six weeks."""
        return bool(np.isfinite(self.situation.logged_kcal[-RECENT_DAYS:]).any())

    @cached_property
    def journey(self) -> Journey | None:
        if not self.standing:
            return None
        progress = self.advice.progress
        return journey_of(self.estimates, progress.start if progress else None)

    @cached_property
    def day_plan(self) -> DayPlan | None:
        """The figure for the day that is asked about, or for the one from which advice holds."""
        advice, situation = self.advice, self.situation
        if not (advice.target and advice.weekly_kcal and advice.phase):
            return None
        day = max(self.date, situation.date_of(situation.now))
        # A new goal starts afresh, with nothing to even out.
        past_kcal = advice.targets_kcal.copy()
        past_kcal[: advice.phase.days.start] = np.nan
        steps_kcal = advice.target.kcal.value - advice.weekly_kcal
        week = self.settings.week_of(day)
        return plan_day(day, week, advice.weekly_kcal, steps_kcal, past_kcal, situation)

    @property
    def dated_phases(self) -> Sequence[Phase]:
        """The phases within the diary. There are none unless goals have been given dates."""
        days = len(self.estimates.logged)
        return [each for each in self.advice.phases if self.settings.goal and each.days[0] < days]

    @cached_property
    def goal_history(self) -> GoalHistory:
        summaries = phase_summaries(self.estimates, self.advice.phases)
        goals, last = sorted(goals_in(self.settings).items()), self.diary.last_date
        coming = [goal for start, goal in goals if goal and start > last]
        return GoalHistory(summaries, coming, self.style)

    @cached_property
    def training(self) -> TrainingSet:
        from pipeline.analysis.training_set import select_training_days

        return select_training_days(self.diary.days, self.settings)

    @cached_property
    def boundary(self) -> BoundaryFit | None:
        from pipeline.analysis.boundary import fit_boundary

        return fit_boundary(self.training, self.settings)

    @cached_property
    def tipping(self) -> Tipping | None:
        from pipeline.analysis.tipping import tipping_points

        fit = self.boundary
        return tipping_points(fit, self.training, self.settings) if fit else None

    @cached_property
    def effects(self) -> Effects:
        from pipeline.analysis.effects import effects_of

        return effects_of(self.estimates, self.advice.cautions)

    @cached_property
    def weekdays(self) -> dict[int, Estimate]:
        return weekday_pattern(self.estimates.body) if self.estimates.body else {}

    @cached_property
    def usual_bigger_days(self) -> dict[str, float]:
        return usual_bigger_days(self.estimates.logged)

    @cached_property
    def next_day_record(self) -> record.NextDay | None:
        if not (body := self.estimates.body):
            return None
        return record.next_day_record(body.inputs, body.chance_of_gain, body.next_reading)

    @property
    def beats_guessing(self) -> bool:
        """Whether this person's record shows tomorrow's chance of a gain to be worth telling."""
        return self.next_day_record is not None and self.next_day_record.beats_guessing

    @cached_property
    def record(self) -> TrackRecord:
        if not (body := self.estimates.body):
            return TrackRecord()
        inputs = body.inputs
        return TrackRecord(
            next_day=self.next_day_record,
            week=record.week_record(inputs, body.week_ahead.mean),
            month=record.month_record(inputs, body.month_ahead.mean),
            month_coverage=record.month_coverage(inputs, body.month_ahead),
            maintenance=record.maintenance_record(
                inputs, self.estimates.held(body.maintenance.mean)
            ),
        )

    def outlook(self, goal_kg: float | None, kcal: float | None, *, has_steps: bool) -> Outlook:
        """The paces to a goal, or what an intake would bring. By default, at the usual steps."""
        situation = self.situation if has_steps else replace(self.situation, steps_kcal=None)
        other_goal = Goal(goal_kg, None, start=self.date) if goal_kg else None
        choices = lay_out_choices(self.advice, situation, other_goal, kcal)
        grams, protein = self.estimates.logged[PROTEIN][-PROTEIN_DAYS:], None
        if self.standing and np.isfinite(grams).sum() >= FEWEST_PROTEIN_DAYS:
            logged, trend_kg = float(np.nanmean(grams)), self.standing.trend_kg.value
            protein = protein_advice(logged, trend_kg, choices.goal_kg, self.settings.person)
        return Outlook(self, choices, protein)


def _findings(
    day: date, estimates: Estimates, standing: Standing | None, advised_on: date
) -> Findings:
    diary, situation = estimates.diary, situation_of(estimates, standing, advised_on)
    advice = advise(goals_in(diary.settings), situation)
    return Findings(day, diary, estimates, standing, situation, advice)


def analyse(diary: Diary, today: date | None = None) -> Findings:
    """For the diary's last day. With `today`, a goal or a pause that has begun since counts."""
    estimates, advised_on = estimate(diary), date_of_advice(diary, today, looks_ahead=True)
    return _findings(diary.last_date, estimates, standing_of(estimates), advised_on)


def analyse_as_chosen(diary: Diary) -> Findings:
    """For the latest report: the days that the settings choose, as seen from today."""
    settings = diary.settings
    return analyse(diary.as_chosen(), None if settings.until else settings.today())


def analyse_today(diary: Diary, today: date, planned: Mapping[Measure, float]) -> Findings:
    """The same figures, with a forecast for today as planned, unless the data is old."""
    settings = diary.settings
    diary = diary.between(settings.since, today)
    diary = diary if diary.days else replace(diary, days=[Day(today)])
    last = diary.days[-1]
    day = last.date if (today - last.date).days > OLD_AFTER_DAYS else today
    values = {measure.column: amount for measure, amount in planned.items()}
    estimates = estimate(diary, Day(day, values, settings.flags_on(day)))
    steps_so_far = (last.steps or 0) if last.date == today else 0
    standing = standing_of(estimates, planned.get(STEPS), steps_so_far)
    # What to eat today is this week's target, even on the eve of the next.
    advised_on = date_of_advice(diary, today, looks_ahead=last.date < today)
    return _findings(day, estimates, standing, advised_on)
