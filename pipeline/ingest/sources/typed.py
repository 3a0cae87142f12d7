"""Tables that people type, under the headings they use."""

import re
from dataclasses import replace
from itertools import pairwise

from pipeline.diary.measures import (
    BUDGET,
    CALORIES,
    EATEN_OR_BURNED,
    MACROS,
    MEASURES,
    STEPS,
    SURELY_EATEN,
    WEIGHT,
)
from pipeline.diary.quantities import parse_quantity
from pipeline.ingest.entries import Export, Rank, SetAside
from pipeline.ingest.tables.dates import parse_time
from pipeline.ingest.tables.layout import Layout, Table

DATE = (
    "date|datum|fecha|data|dato|päivämäärä|дата|日付|日期|날짜|date time|date and time|"
    "log date|entry date|timestamp|day|tag|jour|día|time|when|"
)
_TRACKER_HEADING = re.compile(r"dist[aâ]n|duration|heart|active|floors|pace|speed|^start|^stop")
_TRACKER_NAME = re.compile(r"burn|exercise|workout|activit|expenditure", re.IGNORECASE)


def _calories_may_be_burned(table: Table) -> bool:
    eating = (SURELY_EATEN, BUDGET.headings, "food|meal|protein|carbs|carbohydrates")
    if any(table.column(names) is not None for names in eating):
        return False
    signs = sum(bool(_TRACKER_HEADING.search(heading.name)) for heading in table.headings)
    signs += bool(_TRACKER_NAME.search(table.place.path.rpartition("/")[2] + table.place.sheet))
    # A diary with weigh-ins may well note a distance. A tracker's export has several such columns.
    return signs >= (1 if table.column_of(WEIGHT) is None else 2)


def _steps_are_stretches(table: Table) -> bool:
    """Counts that fall during a day are separate walks. Others may be running totals."""
    counts = []
    columns = (table.cells(names) for names in (DATE, table.layout.time, STEPS.headings))
    for day, time, text in zip(*columns, strict=True):
        stamp = parse_time(time or day) if ":" in time + day else None
        if stamp and stamp.clock and (steps := parse_quantity(text, "")) and steps.value:
            counts.append((str(stamp.day or day), stamp.clock, steps.value))
    counts.sort()
    return any(a[0] == b[0] and a[1] < b[1] and a[2] > b[2] for a, b in pairwise(counts))


def _explain_unread_calories(table: Table, export: Export) -> None:
    advice = 'If they are food, call the column "Calories eaten"'
    export.set_aside.append(SetAside(export.path, 1, None, f"calories look burned. {advice}"))


def _adapt(table: Table) -> Layout:
    layout = table.layout
    weight = table.column_of(WEIGHT)
    is_lifted = table.column("reps|sets|repetitions") is not None
    is_portion = weight is not None and table.headings[weight].unit == "g"
    if is_lifted or is_portion:
        layout = layout.without(WEIGHT)
    if table.column(EATEN_OR_BURNED) is not None and _calories_may_be_burned(table):
        layout = replace(layout.without(CALORIES), finish=_explain_unread_calories)
    elif not any(map(parse_quantity, table.cells(CALORIES.headings))):
        layout = layout.without(CALORIES)  # a "Food" column of dishes
    # Without the food that they are part of, a bare "Fat" or "Protein" may be a scale's.
    for measure, column in replace(table, layout=layout).measure_columns().items():
        is_alone = measure.name in MACROS and table.column_of(CALORIES) is None
        if is_alone and not table.headings[column].unit and weight is not None:
            layout = layout.without(measure)
    if table.column_of(STEPS) is not None and _steps_are_stretches(table):
        layout = replace(layout, adds=("calories", "steps"), rank=Rank.SECOND_VIEW)
    return layout


LAYOUTS = (
    Layout(
        app="typed",
        title="typed table",
        date=DATE,
        time="time|time of day|zeit|uhrzeit|heure|hora",
        reads={name: measure.headings for name, measure in MEASURES.items()},
        unit="weight unit|unit|units",
        adds=("calories",),
        by_hand=True,
        adapt=_adapt,
    ),
)
