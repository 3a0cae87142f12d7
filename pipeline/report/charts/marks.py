"""The user's marks, and the days that are left out, on any chart over time."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pipeline.analysis.findings import Findings
from pipeline.diary.measures import Flag, Measure
from pipeline.models.arrays import Floats
from pipeline.report.charts.chart import Area, Dots, Layer, Panel, Shape, Tip, Tone
from pipeline.report.charts.geometry import box
from pipeline.workspace.choices import MarkKind

MARKER_HEIGHT = 0.035  # as a share of the panel
# Kinds that look alike are seldom on one chart, and the tip tells them apart.
MARKERS: dict[MarkKind, tuple[Tone, Shape]] = {
    "holiday": ("goal", "up"),
    "illness": ("warm", "cross"),
    "fast": ("goal", "ring"),
    "period": ("warm", "dot"),
    "creatine": ("main", "up"),
    "new scale": ("ink", "cross"),
    "medication": ("main", "cross"),
    "pregnancy": ("warm", "up"),
    "breastfeeding": ("warm", "ring"),
    "birth": ("goal", "dot"),
    "note": ("ink", "up"),
}


def left_out_values(findings: Findings, measure: Measure, first: float) -> tuple[Floats, Floats]:
    """Ordinals and values of the excluded days from an ordinal on."""
    found = [
        (ordinal, day.values[measure.column])
        for day in findings.days
        if Flag.EXCLUDED in day.flags
        and measure.column in day.values
        and (ordinal := day.date.toordinal()) >= first
    ]
    ordinals, values = np.array(found, dtype=np.float64).reshape(-1, 2).T
    return ordinals, values


def greyed(x: Floats, y: Floats, size: float) -> Dots:
    return Dots(x, y, "muted", "Left out", "ring", size, opacity=0.6)


def with_marks(panel: Panel, findings: Findings) -> Panel:
    """A marker at the foot of each mark's first day, and a tint over a longer one."""
    x, y = panel.x, panel.y
    foot = y.low + MARKER_HEIGHT * (y.high - y.low)
    tints: list[Layer] = []
    markers: list[Layer] = []
    tips = []
    for kind, (tone, shape) in MARKERS.items():
        marks = [mark for mark in findings.settings.mark if mark.kind == kind]
        spans: list[Sequence[float]] = []
        for mark in marks:
            first, last = (day.toordinal() for day in mark.days)
            if first <= min(x.high, findings.history.ordinals[-1]) and last >= x.low:
                spans.append((max(first, np.ceil(x.low)), min(last, x.high)))
                tips.append(Tip(spans[-1][0], foot, mark.in_words[0].upper() + mark.in_words[1:]))
        if spans:
            boxes = [
                box(first - 0.5, last + 0.5, y.low, y.high) for first, last in spans if last > first
            ]
            starts = np.array(spans, dtype=np.float64)[:, 0]
            tints.append(Area(boxes, tone, opacity=0.09))
            markers.append(
                Dots(starts, np.full(len(starts), foot), tone, kind.capitalize(), shape, 8)
            )
    return replace(panel, layers=[*tints, *panel.layers, *markers], tips=[*panel.tips, *tips])
