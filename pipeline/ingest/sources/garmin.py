"""Garmin Connect's reports."""

import math
import re
from dataclasses import replace
from functools import partial
from itertools import pairwise
from statistics import median

from pipeline.diary.quantities import parse_quantity
from pipeline.errors import UnreadableFileError
from pipeline.ingest.entries import Export
from pipeline.ingest.tables.layout import Layout, Table

_layout = partial(Layout, app="garmin", title="Garmin")
# Goals for floors and intensity minutes, which share the steps report's header, are far lower.
LOWEST_STEP_GOAL = 1000
# Someone's own table of calories may have it too. They keep nearer to their goal than steps do.
HIGHEST_CALORIE_GOAL = 3500


def _only_if_steps(table: Table) -> Layout:
    goals, actual = (
        [amount.value for text in table.cells(name) if (amount := parse_quantity(text, ""))]
        for name in ("goal", "actual")
    )
    name, goal = table.place.path.split("/")[-1].lower(), median(goals or [math.inf])
    like_food = goal <= HIGHEST_CALORIE_GOAL and max(actual, default=0) < 2 * goal
    other_report = re.search("calorie|floor|intensity|hydration", name)
    if other_report or goal < LOWEST_STEP_GOAL or (like_food and "step" not in name):
        return replace(table.layout, unused="a goal report, but not for steps")
    return table.layout


def _refuse_longer_totals(table: Table, export: Export) -> None:
    days = sorted(entry.day for entry in export.entries)
    if len(days) > 2 and min(later - earlier for earlier, later in pairwise(days)) >= 7:
        raise UnreadableFileError("holds weekly or monthly totals. Export a shorter range, by day")


_steps = partial(
    _layout,
    title="Garmin steps",
    needs=("actual", "goal"),
    date="date|",
    reads={"steps": "actual"},
    adapt=_only_if_steps,
    finish=_refuse_longer_totals,
)

LAYOUTS = (
    _steps(only=("date", "actual", "goal")),
    _steps(named="steps"),
    # A line with the date, then lines that start with a time.
    _layout(
        title="Garmin weight",
        needs=("change", "bmi"),
        date="date|time",
        reads={"weight": "weight", "body_fat": "body fat"},
    ),
    _layout(
        needs=("active calories", "resting calories"),
        only=("date", "active calories", "resting calories", "total"),
        unused="calories burned",
    ),
    _layout(needs=("activity type",), unused="single workouts, not whole days"),
)
