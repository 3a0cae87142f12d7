"""Zepp, Zepp Life, Mi Fit and Amazfit. Their `calories` are burned."""

from functools import partial

from pipeline.ingest.tables.layout import Layout

_layout = partial(Layout, app="zepp", title="Zepp")
_REPEATS = "repeats the daily steps in ACTIVITY"

LAYOUTS = (
    _layout(
        title="Zepp activity",
        needs=("rundistance",),
        reads={"steps": "steps"},
        updated="lastsynctime",
    ),
    _layout(
        title="Zepp body",
        needs=("height", "fatrate"),
        date="time|timestamp",
        clock="utc",
        reads={"weight": "weight", "body_fat": "fatrate"},
        weight_unit="kg",
        height="height",
    ),
    _layout(needs=("start", "stop", "steps"), unused=_REPEATS),
    _layout(needs=("time", "steps"), named="activity_minute", unused=_REPEATS),
    _layout(named=r"^(sport|sleep|heartrate\w*|user)_\d{13}", unused="no food, steps or weigh-ins"),
)
