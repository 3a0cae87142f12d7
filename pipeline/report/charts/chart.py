"""What a chart shows, apart from how it is drawn.

Each chart is described once. `png` draws it with matplotlib; `svg` lays it out for the page, where
text has to stay readable at any width and colours have to follow dark mode.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from pipeline.models.arrays import Floats

Tone = Literal["main", "warm", "goal", "muted", "faint", "ink", "half"]
Shape = Literal["dot", "up", "ring", "cross"]

# Light and dark. Blue against orange stays distinct with every common kind of colour blindness.
COLOURS: dict[Tone, tuple[str, str]] = {
    "main": ("#1b6ac9", "#6db1ff"),
    "half": ("#9fc4ee", "#35608f"),
    "warm": ("#d9620f", "#ffa35c"),
    "goal": ("#0a7d6c", "#4fd1bb"),
    "muted": ("#7b8696", "#8793a5"),
    "faint": ("#e4e8ee", "#2a3340"),
    "ink": ("#1a2230", "#e9edf3"),
}


class Axis(NamedTuple):
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]
    title: str = ""


@dataclass(frozen=True)
class Line:
    """NaN breaks it."""

    x: Floats
    y: Floats
    tone: Tone
    label: str = ""
    width: float = 2.2
    dashed: bool = False


@dataclass(frozen=True)
class Area:
    outlines: Sequence[Floats]
    """Each is a polygon, as rows of x and y."""
    tone: Tone
    label: str = ""
    opacity: float = 0.16


@dataclass(frozen=True)
class Dots:
    x: Floats
    y: Floats
    tone: Tone
    label: str = ""
    shape: Shape = "dot"
    size: float = 6
    opacity: float = 1


class Tip(NamedTuple):
    """Shown on the page to someone who points near this spot."""

    x: float
    y: float
    text: str


Layer = Line | Area | Dots


@dataclass(frozen=True)
class Panel:
    x: Axis
    y: Axis
    layers: Sequence[Layer]
    title: str = ""
    tips: Sequence[Tip] = ()
    grid: bool = True


@dataclass(frozen=True)
class Chart:
    name: str
    """Its PNG's, without the ending."""
    title: str
    alt: str
    panels: Sequence[Panel]
    note: str = ""
    height: Literal["short", "medium", "tall"] = "medium"

    @property
    def legend(self) -> list[Layer]:
        layers = (layer for panel in self.panels for layer in panel.layers)
        labelled = {layer.label: layer for layer in layers if layer.label and _shows(layer)}
        keys = (
            replace(layer, size=max(layer.size, 6.5), opacity=1)
            if isinstance(layer, Dots)
            else layer
            for layer in labelled.values()
        )
        return sorted(keys, key=lambda layer: isinstance(layer, Area))


def _shows(layer: Layer) -> bool:
    return len(layer.outlines if isinstance(layer, Area) else layer.x) > 0
