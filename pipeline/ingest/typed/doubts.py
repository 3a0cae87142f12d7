"""Why a column may not be what its heading says.

Only its own values can rule it out. What stands beside it, or the file's name, raises a question.
"""

import re
from enum import Enum, auto
from statistics import median
from typing import NamedTuple

from pipeline.diary.measures import BUDGET, CALORIES, MACROS, STEPS, WEIGHT, Measure
from pipeline.ingest.table.headings import PLANNED, Heading, is_surely_eaten
from pipeline.ingest.table.parts import item_column
from pipeline.ingest.typed.evidence import Evidence, typical_jump
from pipeline.ingest.typed.plans import moves_like_a_ruler

ENOUGH_DAYS = 5
SMALLEST_DAY_KCAL = 250
WORKOUT_KCAL = 1000
LARGEST_KCAL_PER_STEP = 0.08
WEEKLY_FROM = {CALORIES: 7000, STEPS: 35_000}
FEWEST_STEPS = 100
BODY_JUMP, ERRATIC_JUMP = 0.015, 0.08
LIGHTEST_ADULT = {"kg": 45, "lb": 100, "st": 7, None: 45}
SAME_BODY = 0.04
WINDOW_ROWS = 8

MONEY = re.compile(
    r"\b(rent|mortgage|bills?|costs?|price|spen[dt]\w*|expenses?|income|salary|savings?|groceries|"
    r"utilities|transport|fuel|petrol|tax|invoice|paid|payment|household|usd|eur|gbp|miete|preis)\b"
)
EXERCISE = re.compile(
    r"burn|exercise|workout|activ|expenditure|training|sport|cardio|"
    r"\b(run|ride|gym|minutes|mins?|km|miles|out)\b"
)
_TRACKER = re.compile(
    r"^(?!.*sleep).*(dist[aâ]n|duration|dauer|heart|herz|active|activity|floors|pace\b|speed|"
    r"geschwind|sedentary|resting|\bmet\b)|^start|^stop"
)
NOT_EATEN = re.compile(r"burn|\bnet\b")
_AT_REST = re.compile(r"resting (heart|hr|pulse)|sleep")
_EXERCISE_FILE = re.compile(r"burn|exercise|workout|activit|expenditure")
_FOOD = re.compile(r"\b(food|meal|protein|carbs?|carbohydrates?|sugars?|fib(re|er))\b")
_OTHER_THINGS = re.compile(
    r"\b(reps?|sets?|repetitions|rpe|1rm|parcels?|packages?|tracking (no|number|id|code)|ship\w*|"
    r"carrier|courier|recipient|postage|order|sku|luggage|cargo|harvest|species|breed)\b|"
    r"^(pet|dog|cat|baby)( name)?$"
)
_OTHER_BODIES = re.compile(r"\b(pets?|dog|puppy|cat|baby)\b")
_THING = re.compile(r"\b(exercise|lift|contents|type|category)\b")


class Verdict(Enum):
    RULED_OUT = auto()
    UNLIKELY = auto()
    LIKELY = auto()


class Doubt(NamedTuple):
    reason: str
    """To follow "because"."""
    verdict: Verdict = Verdict.RULED_OUT


def doubt(evidence: Evidence, measure: Measure, column: int) -> Doubt | None:
    if moves_like_a_ruler(evidence.series(column)) and evidence.is_named(PLANNED):
        return None if measure is BUDGET else Doubt("it looks planned")
    if evidence.is_weekly(column) and evidence.typical_day(column) >= WEEKLY_FROM.get(measure, 1e9):
        return Doubt("it holds totals of weeks or months")
    if measure.name in MACROS:
        return _doubt_macro(evidence, column)
    judges = {
        CALORIES: _doubt_food,
        BUDGET: _doubt_budget,
        STEPS: _doubt_steps,
        WEIGHT: _doubt_weight,
    }
    return judges[measure](evidence, column) if measure in judges else None


def _says_calories(heading: Heading) -> bool:
    return bool(heading.unit or re.search("cal|kal", heading.name))


def _may_be_money(evidence: Evidence, column: int) -> bool:
    """For a heading that does not say calories, such as "Food" or "Budget"."""
    has_signs = any(re.search("[$€£¥₹]", title) for title in evidence.table.titles)
    is_among_money = has_signs or evidence.neighbours(MONEY, column) or evidence.is_named(MONEY)
    return bool(is_among_money) and not _says_calories(evidence.table.headings[column])


def _doubt_food(evidence: Evidence, column: int) -> Doubt | None:
    heading, series = evidence.table.headings[column], evidence.series(column)
    if sum(kcal < 0 for kcal in series) > 0.15 * len(series) and len(series) >= ENOUGH_DAYS:
        return Doubt("it has negative values, as net calories do")
    exercises = evidence.neighbours(EXERCISE, column)
    others = [at for at in range(len(evidence.table.headings)) if at != column] if exercises else []
    if any(evidence.is_difference(column, a, b) for a in others for b in exercises if a != b):
        return Doubt("it is net of exercise")
    may_be_burned = not (is_surely_eaten(heading) or evidence.neighbours(_FOOD, column))
    if may_be_burned and _follows_effort(evidence, column):
        return Doubt("it looks like calories burned")
    is_judged = len(evidence.daily(column)) >= ENOUGH_DAYS or not _says_calories(heading)
    if is_judged and evidence.typical_day(column) < SMALLEST_DAY_KCAL:
        return Doubt("its values are too small for a day's calories")
    if _may_be_money(evidence, column):
        return Doubt("it stands among money", Verdict.UNLIKELY)
    return _doubt_among_trackers(evidence, column) if may_be_burned else None


def _follows_effort(evidence: Evidence, column: int) -> bool:
    """It is of a workout's size, or rises and falls with the day's movement."""
    table, kcal = evidence.table, evidence.typical_day(column)
    efforts = {*evidence.neighbours(_TRACKER, column), *evidence.neighbours(EXERCISE, column)}
    efforts -= set(evidence.neighbours(_AT_REST, column))
    if kcal < WORKOUT_KCAL and (efforts or evidence.is_named(_EXERCISE_FILE)):
        return True
    steps = table.columns(STEPS.headings)
    if any((evidence.correlation(column, other, 10) or 0) > 0.95 for other in (*efforts, *steps)):
        return True
    for other in filter(evidence.numbers, steps):
        is_small = kcal < min(WORKOUT_KCAL, LARGEST_KCAL_PER_STEP * evidence.typical_day(other))
        if is_small and (evidence.correlation(column, other, ENOUGH_DAYS) or 1) > 0.7:
            return True
    return False


def _doubt_among_trackers(evidence: Evidence, column: int) -> Doubt | None:
    """A diary with weigh-ins may well note a distance. A tracker's export has several such."""
    table = evidence.table
    signs = len(evidence.neighbours(_TRACKER, column)) + evidence.is_named(_EXERCISE_FILE)
    signs_of_a_diary = bool(table.columns(WEIGHT.headings)) + bool(
        table.columns("budget|calorie budget")
    )
    if signs <= signs_of_a_diary:
        return None
    is_likely = signs_of_a_diary and signs == signs_of_a_diary + 1
    verdict = Verdict.LIKELY if is_likely else Verdict.UNLIKELY
    return Doubt("it stands among a tracker's columns, so may be calories burned", verdict)


def _doubt_budget(evidence: Evidence, column: int) -> Doubt | None:
    """A budget is only ever read with its food, so the question about that one settles it."""
    table = evidence.table
    if not 400 <= median(evidence.series(column)) <= 42_000:
        return Doubt("its values are not a day's calories")
    if _may_be_money(evidence, column):
        return Doubt("it looks like money")
    if table.columns(CALORIES.headings):
        return None
    if evidence.neighbours(NOT_EATEN, column):
        return Doubt("it stands beside calories that are burned or net, and no food")
    if len(evidence.neighbours(_TRACKER, column)) > 1:
        return Doubt(
            "it stands among a tracker's columns, so may be a goal for activity", Verdict.UNLIKELY
        )
    return None


def _doubt_steps(evidence: Evidence, column: int) -> Doubt | None:
    is_judged = len(evidence.daily(column)) >= ENOUGH_DAYS
    is_small = is_judged and evidence.typical_day(column) < FEWEST_STEPS
    return Doubt("its values are too small for a day's steps") if is_small else None


def _doubt_weight(evidence: Evidence, column: int) -> Doubt | None:
    table, series = evidence.table, evidence.series(column)
    name, unit = table.headings[column]
    units = [unit] if unit else ["kg", "lb", "st"]
    possible = [v for v in series if any(WEIGHT.is_possible(v * WEIGHT.units[u]) for u in units)]
    if 2 * len(possible) < len(series) and not (unit is None and median(series) > 20_000):
        return Doubt("its values are not a person's weight")
    beside = evidence.neighbours(_OTHER_THINGS, column)
    is_of_things = beside or item_column(table) is not None or evidence.neighbours(_THING, column)
    if typical_jump(series) > ERRATIC_JUMP and (is_of_things or _has_too_many_bodies(series)):
        return Doubt("it jumps about like portions or weights lifted")
    is_adult = median(series) >= LIGHTEST_ADULT.get(unit, 0)
    if re.search("body|bw|morning|scale", name) and is_adult:
        return None
    if beside:
        moves_like_a_body = len(series) >= ENOUGH_DAYS and 0 < typical_jump(series) < BODY_JUMP
        verdict = Verdict.LIKELY if is_adult and moves_like_a_body else Verdict.UNLIKELY
        return Doubt(f'it stands beside "{table.titles[beside[0]]}"', verdict)
    if not is_adult and (evidence.is_named(_OTHER_BODIES) or evidence.is_named(_OTHER_THINGS)):
        return Doubt("it is light, and the file is named after something else", Verdict.UNLIKELY)
    return None


def _has_too_many_bodies(series: list[float]) -> bool:
    """A family on one scale comes back to the same few weights."""
    new = 0
    for at, value in enumerate(series):
        near = series[max(at - WINDOW_ROWS, 0) : at] + series[at + 1 : at + 1 + WINDOW_ROWS]
        new += all(abs(other - value) > SAME_BODY * abs(value) / 2 for other in near)
    return len(series) > 2 and 2 * new > len(series)


def _doubt_macro(evidence: Evidence, column: int) -> Doubt | None:
    """A bare `Fat` or `Protein` is also what a scale reports, in percent."""
    table = evidence.table
    is_food = table.headings[column].unit or table.columns(CALORIES.headings)
    if is_food or not table.columns(WEIGHT.headings):
        return None
    return Doubt("it may be the scale's, as no calories stand beside it")
