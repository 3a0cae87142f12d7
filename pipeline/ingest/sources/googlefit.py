"""Google Fit's Takeout. Its `Calories (kcal)` are burned."""

from dataclasses import replace
from functools import partial

from pipeline.diary.measures import Kind
from pipeline.ingest.entries import Export, Rank
from pipeline.ingest.tables.layout import Layout, Table


def _readings_are_averages(table: Table, export: Export) -> None:
    export.entries = [
        entry._replace(rank=Rank.SECOND_VIEW) if entry.kind is Kind.READING else entry
        for entry in export.entries
    ]


_layout = partial(Layout, app="googlefit", title="Google Fit daily metrics")
_DAILY = _layout(
    reads={"steps": "step count", "weight": "average weight"}, finish=_readings_are_averages
)

LAYOUTS = (
    replace(_DAILY, needs=("move minutes count|heart points|average weight|distance m",)),
    replace(_DAILY, named="daily.(activity.metrics|summaries)"),
    _layout(
        needs=("start time", "end time", "step count"),
        named=r"^\d{4}-\d\d-\d\d",
        unused="repeats the daily metrics",
    ),
)
