"""MacroFactor's workbook, and its one-table quick export."""

from functools import partial

from pipeline.diary.measures import MACROS
from pipeline.ingest.tables.layout import Layout

_layout = partial(Layout, app="macrofactor", title="MacroFactor export")
_sheet = partial(_layout, in_workbook="^(calories & macros|weight trend|quick export)$")

LAYOUTS = (
    _layout(
        needs=("expenditure", "trend weight"),
        reads={
            "calories": "calories",
            "budget": "target calories",
            "steps": "steps",
            "weight": "weight",
            "body_fat": "fat %",
            **MACROS,
        },
    ),
    _sheet(named="^calories & macros$", reads={"calories": "calories", **MACROS}),
    _sheet(named="^scale weight$", reads={"weight": "weight", "body_fat": "fat %"}),
    _sheet(named="^steps$", reads={"steps": "steps"}),
    _sheet(named="^partial logging$", needs=("date",), mark=(1, "partial")),
    _sheet(named="^fasting$", needs=("date",), mark=(1, "fast")),
    _sheet(unused="no food, steps or weigh-ins"),
)
