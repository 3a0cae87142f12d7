"""Checking a goal before it is written to the config."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from math import ceil, inf
from typing import NamedTuple

from pipeline.coach import limits
from pipeline.coach.cautions import Code, about_goal, unsafe_goal
from pipeline.diary.person import Person
from pipeline.diary.quantities import has_sign, parse_weight, plain_number, written_weight
from pipeline.diary.units import KG_PER_UNIT, WeightUnit
from pipeline.diary.wording import Style, long_date
from pipeline.errors import DataError, OptionError
from pipeline.ingest.entries import EARLIEST_DAY
from pipeline.ingest.quick_look import quick_look
from pipeline.logbook.weights import checked_weight, known_weight, refuse_pointed_stone
from pipeline.logbook.when import parse_day
from pipeline.workspace.config import Settings
from pipeline.workspace.config_writer import add_section
from pipeline.workspace.folders import Workspace

HOLD_WORDS, NONE_WORDS = ("hold", "maintain"), ("none", "off", "clear")
FASTEST_MEANT_KG_A_WEEK = 3
FURTHEST_DAYS = 3650

EarliestSafeDate = Callable[[float], date | None]
"""For a goal in kg, from the energy model, which is slow to load."""


class GoalSet(NamedTuple):
    start: date
    in_words: str
    remarks: list[str]
    weight_kg: float | None = None
    rate_kg_per_week: float | None = None
    wished_date: date | None = None
    """The date that was asked for, which may be sooner than the one that is set."""
    next_start: date | None = None
    """Of a goal that was already set for a later day, and so takes over from this one."""

    @property
    def told(self) -> str:
        goal = f"your goal is {self.in_words}" if self.in_words else "you have no goal"
        sentences = [f"From {long_date(self.start)}, {goal}.", *self.remarks]
        if self.next_start:
            sentences.append(
                f"That ends on {long_date(self.next_start)}, when what you set for that day takes "
                "over. To have it go on, set it again from that day."
            )
        return " ".join(sentences)


class Weighing(NamedTuple):
    """What is known of the person without running a model."""

    kg: float | None
    unit: WeightUnit | None
    person: Person


def weighing_on(workspace: Workspace, settings: Settings, day: date) -> Weighing:
    so_far = quick_look(workspace, settings)
    known = known_weight(workspace, settings, so_far, day + timedelta(1))
    person = settings.person.completed_by(so_far.person)
    unit = settings.display_unit or settings.weight_unit or (known.unit if known else None)
    return Weighing(known.kg if known else None, unit, person)


def checked_goal(text: str, now: Weighing) -> tuple[float, WeightUnit]:
    """In kg, and the unit that it was written in."""
    if not (written := parse_weight(text, now.unit)):
        raise OptionError(
            {"goal": f'write a weight like 72 or "160 lb", hold or none, not {text}.'}
        )
    amount, unit = checked_weight(text, now.unit, None)
    kg, (lowest, highest) = amount * KG_PER_UNIT[unit], limits.BELIEVABLE_GOAL_SHARES
    if now.kg and not written.unit and not lowest <= kg / now.kg <= highest:
        style = Style(unit)
        raise DataError(
            f"{style.weight(kg)} is far from your weight, about {style.weight(now.kg)}. If it is "
            f"what you mean, add the unit, as in {text}{unit}."
        )
    return kg, unit


def set_goal(
    workspace: Workspace,
    settings: Settings,
    goal: str | None,
    rate: str | None,
    by: str | None,
    start: str,
    earliest_safe_date: EarliestSafeDate,
    *,
    save: bool,
) -> GoalSet:
    """Hold the lock."""
    today, word = settings.today(), (goal or "").strip().lower()
    first = parse_day(start, today, settings.date_order, days_ahead=182)
    if first < EARLIEST_DAY or (first - today).days > FURTHEST_DAYS:
        raise OptionError({"date": f"{first} is too far from today."})
    if rate and by:
        raise OptionError({"by": "give this or a rate, since each decides the other."})
    keys: dict[str, object] = {"start": first}
    next_start = min((goal.start for goal in settings.goal if goal.start > first), default=None)
    if word in HOLD_WORDS + NONE_WORDS:
        if rate or by:
            raise OptionError({"rate" if rate else "by": f"{word} takes no rate or date."})
        keys |= {"hold": True} if word in HOLD_WORDS else {}
        if save:
            add_section(workspace.config, "goal", keys)
        return GoalSet(
            first, "to hold your weight" if word in HOLD_WORDS else "", [], next_start=next_start
        )

    now = weighing_on(workspace, settings, first)
    kg, unit = (
        checked_goal(goal, now) if goal else (_present_goal_kg(settings, first, now), now.unit)
    )
    style, pace = Style(unit or "kg"), _checked_rate(rate, unit, kg, now.kg) if rate else None
    if kg is None and pace is None:
        raise OptionError({"goal": "name the weight to reach by then."})
    if reason := unsafe_goal(kg or inf, now.person, first, style, now.kg or inf):
        raise DataError(f"{reason.message} The goal was not saved.")
    told, remarks = [f"to reach {style.weight(kg)}"] if kg else [], []
    if kg:
        keys["weight"] = written_weight(kg / KG_PER_UNIT[style.unit], style.unit)
        if kg < min(now.kg or inf, limits.lightest_to_aim_at_kg(now.person, first.year)):
            remarks.append(about_goal(Code.HEIGHT_NEEDED, kg, now.person, first, style).message)
    if pace is not None:
        speed = f"{plain_number(abs(pace) * style.per_kg, 3)} {style.small_unit}"
        keys["rate"] = speed if kg else f"{'+' if pace > 0 else '-'}{speed}"
        told.append(f"{'at' if kg else 'to gain' if pace > 0 else 'to lose'} {speed} a week")
        if now.kg and abs(pace) > limits.FASTEST_SHARE_A_WEEK * now.kg:
            remarks.append(
                f"That is over {limits.FASTEST_SHARE_A_WEEK:.0%} of your weight a week, so the "
                "target will be for the fastest safe pace instead."
            )
    wished = None
    if kg and by:
        wished = parse_day(by, today, settings.date_order, after=first, option="by")
        if not 0 < (wished - max(first, today)).days <= FURTHEST_DAYS:
            raise OptionError(
                {"by": f"{wished} is not in the ten years after {max(first, today)}."}
            )
        deadline, remark = _safe_deadline(
            kg, now, first, wished, earliest_safe_date if save and first == today else None
        )
        keys["by"] = deadline
        told.append(f"by {long_date(deadline)}")
        if deadline > wished:
            remarks.append(f"{long_date(wished)} would need an unsafe pace, {remark}")
    if save:
        add_section(workspace.config, "goal", keys)
    return GoalSet(first, " ".join(told), remarks, kg, pace, wished, next_start)


def _present_goal_kg(settings: Settings, day: date, now: Weighing) -> float | None:
    """A new pace alone keeps the weight."""
    dated = sorted(
        (goal for goal in settings.goal if goal.start <= day), key=lambda goal: goal.start
    )
    weight = dated[-1].weight if dated else settings.goal_weight
    if weight and weight.is_pointed_stone(now.unit):
        raise OptionError({"goal": "name it again with its pounds, like 11 st 10 lb."})
    return weight and weight.in_kg(now.unit or "kg")


def _checked_rate(
    text: str, unit: WeightUnit | None, goal_kg: float | None, weight_kg: float | None
) -> float:
    """In kg a week."""
    rate, is_signed = parse_weight(text, "lb"), has_sign(text)
    if rate is None or not (rate.unit or unit):
        raise OptionError(
            {"rate": f'write the change in a week, like "0.5 kg" or "1 lb", not {text}.'}
        )
    style = Style(unit or "kg")
    if rate.is_pointed_stone(style.small_unit):
        refuse_pointed_stone(text)
    kg = rate.in_kg(style.small_unit)
    if not 0.005 <= abs(kg) <= FASTEST_MEANT_KG_A_WEEK:
        raise OptionError({"rate": f"{style.rate(kg)} a week is no pace to plan by."})
    if goal_kg is None and not is_signed:
        raise OptionError(
            {"rate": f"without a goal weight, write -{text} to lose or +{text} to gain."}
        )
    if is_signed and goal_kg and weight_kg and kg * (goal_kg - weight_kg) < 0:
        raise OptionError({"rate": f"{text} leads away from your goal of {style.weight(goal_kg)}."})
    return kg


def _safe_deadline(
    goal_kg: float, now: Weighing, first: date, wished: date, ask_model: EarliestSafeDate | None
) -> tuple[date, str]:
    """And what to say if it is later than wished. The check-in goes on watching it."""
    safe, soonest = None, wished
    if now.kg:
        share, weeks = abs(goal_kg / now.kg - 1), (wished - first).days / 7
        if share / weeks <= limits.DEFAULT_LOSS_SHARE_A_WEEK:
            return wished, ""
        soonest = first + timedelta(ceil(7 * share / limits.FASTEST_SHARE_A_WEEK))
    with suppress(DataError):  # there may be no diary to ask about yet
        safe = ask_model and ask_model(goal_kg)
    if safe:
        return max(wished, safe), "so this is the earliest safe date."
    return max(wished, soonest), (
        f"so this is the date at {limits.FASTEST_SHARE_A_WEEK:.0%} of your weight a week. The "
        "limits on calories may make it later: `track plan` shows what can be reached by when."
    )
