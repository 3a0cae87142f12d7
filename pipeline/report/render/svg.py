"""A panel's coordinates for the page. The template turns them into SVG that stretches to fit."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from pipeline.models.arrays import Floats
from pipeline.report.charts.chart import Area, Axis, Chart, Dots, Layer, Line, Panel

UNITS = 2000  # across and down the viewBox: finer than any screen, with no decimals to write
SWATCH_PATHS = {"area": "M2 3h18v12H2z", "line": "M2 9h18", "dot": "M11 9h0"}


class Drawn(NamedTuple):
    """A layer as a path, or as a marker at each of its spots."""

    layer: Layer
    kind: str
    path: str = ""
    marker: str = ""
    spots: Sequence[tuple[float, float]] = ()


class Plot(NamedTuple):
    panel: Panel
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    layers: list[Drawn]
    tips: list[tuple[float, float, str]]


def _marker(layer: Layer) -> str:
    if isinstance(layer, Dots) and layer.shape != "dot":
        return f"{layer.shape}-{int(10 * layer.size)}"
    return ""


def markers(charts: Iterable[Chart]) -> dict[str, Layer]:
    """Each is defined once for the page, whichever charts use it."""
    layers = (
        layer
        for chart in charts
        for group in (chart.legend, *(panel.layers for panel in chart.panels))
        for layer in group
    )
    return {name: layer for layer in layers if (name := _marker(layer))}


def laid_out(chart: Chart) -> tuple[list[Drawn], list[Plot]]:
    """The legend and the panels."""
    legend = [
        Drawn(layer, _kind(layer), SWATCH_PATHS.get(_kind(layer), ""), _marker(layer))
        for layer in chart.legend
    ]
    return legend, [
        Plot(
            panel,
            _ticks(panel.x),
            _ticks(panel.y, downward=True),
            [_drawn(panel, layer) for layer in panel.layers],
            _tips(panel) if panel.tips else [],
        )
        for panel in chart.panels
    ]


def _drawn(panel: Panel, layer: Layer) -> Drawn:
    if isinstance(layer, Dots) and (marker := _marker(layer)):
        return Drawn(layer, layer.shape, marker=marker, spots=_spots(panel, layer))
    return Drawn(layer, _kind(layer), _path(panel, layer))


def _across(axis: Axis, values: Floats) -> Floats:
    return (values - axis.low) / (axis.high - axis.low)


def _points(panel: Panel, x: Floats, y: Floats) -> list[tuple[int, int] | None]:
    shares = np.column_stack([_across(panel.x, x), 1 - _across(panel.y, y)])
    known = np.isfinite(shares.sum(axis=1)).tolist()
    units = np.rint(UNITS * np.nan_to_num(shares).clip(-100, 100)).astype(int).tolist()
    return [(across, down) if ok else None for (across, down), ok in zip(units, known, strict=True)]


def _trace(points: list[tuple[int, int] | None]) -> str:
    steps, previous = [], None
    for point in points:
        if point and point != previous:
            steps.append(f"{'L' if previous else 'M'}{point[0]} {point[1]}")
        previous = point
    return "".join(steps)


def _kind(layer: Layer) -> str:
    return layer.shape if isinstance(layer, Dots) else "line" if isinstance(layer, Line) else "area"


def _path(panel: Panel, layer: Layer) -> str:
    if isinstance(layer, Area):
        return "".join(_trace(_points(panel, *outline.T)) + "z" for outline in layer.outlines)
    points = _points(panel, layer.x, layer.y)
    if isinstance(layer, Line):
        return _trace(points)
    # A stroke of no length with a round cap is a dot that stays round when the chart stretches.
    return "".join(f"M{point[0]} {point[1]}h0" for point in points if point)


def _spots(panel: Panel, dots: Dots) -> list[tuple[float, float]]:
    """In percent."""
    points = filter(None, _points(panel, dots.x, dots.y))
    return [(100 * across / UNITS, 100 * down / UNITS) for across, down in points]


def _ticks(axis: Axis, *, downward: bool = False) -> list[tuple[float, str]]:
    """In percent."""
    shares = _across(axis, np.array([at for at, _ in axis.ticks], dtype=np.float64))
    percents = np.round(100 * (1 - shares if downward else shares), 2).tolist()
    return list(zip(percents, (label for _, label in axis.ticks), strict=True))


def _tips(panel: Panel) -> list[tuple[float, float, str]]:
    """Positions as shares of the panel."""
    x, y = np.array([tip[:2] for tip in panel.tips], dtype=np.float64).T
    return [
        (point[0] / UNITS, point[1] / UNITS, tip.text)
        for point, tip in zip(_points(panel, x, y), panel.tips, strict=True)
        if point
    ]
