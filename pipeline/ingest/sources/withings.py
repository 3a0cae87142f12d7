"""Withings. Its daily totals all have the header `date,value`, so only the name tells."""

from functools import partial

from pipeline.diary.measures import WEIGHT
from pipeline.ingest.sources.typed import DATE
from pipeline.ingest.tables.layout import Layout

_layout = partial(Layout, app="withings", title="Withings")
_aggregate = partial(_layout, needs=("date", "value"), only=("date", "value"))

LAYOUTS = (
    _layout(
        title="Withings weight",
        needs=("fat mass", "hydration"),
        date=DATE,
        reads={"weight": WEIGHT.headings},
    ),
    _aggregate(title="Withings steps", named="steps", reads={"steps": "value"}),
    _aggregate(named="aggregates_", unused="not steps, going by its name"),
    _layout(named="raw_tracker_", unused="repeats the daily totals"),
)
