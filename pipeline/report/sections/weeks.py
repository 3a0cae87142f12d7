"""The table of weeks, newest first."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from pipeline.analysis.findings import Findings
from pipeline.analysis.frames import weeks_frame
from pipeline.diary.measures import CALORIES, STEPS
from pipeline.diary.wording import figure, hundreds, short_date

NOT_KNOWN = "–"
WEEKS_ON_SHOW = 8


class WeeksTable(NamedTuple):
    head: Sequence[str]
    recent: Sequence[Sequence[str]]
    earlier: Sequence[Sequence[str]]


def weeks_table(findings: Findings) -> WeeksTable:
    """Without the columns that have nothing in them."""
    style, weeks = findings.style, weeks_frame(findings.history)
    columns: dict[str, tuple[str, Callable[[float], str]]] = {
        "trend_kg": ("Trend", style.weight),
        "change_kg": (
            f"Change, {style.small_unit}",
            lambda kg: figure(style.per_kg * kg, 1, signed=True),
        ),
        CALORIES.column: (f"{style.energy_unit} a day", style.energy_figure),
        STEPS.column: ("Steps a day", hundreds),
    }
    weeks["change_kg"] = weeks["trend_kg"].map(style.as_shown).diff()
    weeks = weeks[list(columns)].dropna(how="all").dropna(how="all", axis="columns").iloc[::-1]
    shown = [columns[name] for name in weeks.columns]
    rows = []
    mondays = pd.DatetimeIndex(weeks.index).date
    for monday, values in zip(mondays, weeks.to_numpy().tolist(), strict=True):
        cells = (
            NOT_KNOWN if np.isnan(value) else write(value)
            for (_, write), value in zip(shown, values, strict=True)
        )
        rows.append([f"{short_date(monday)} {monday.year}", *cells])
    head = ["Week of", *(heading for heading, _ in shown)]
    return WeeksTable(head, rows[:WEEKS_ON_SHOW], rows[WEEKS_ON_SHOW:])
