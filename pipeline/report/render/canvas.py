"""A picture addressed in pixels from its bottom left, on matplotlib's Agg renderer.

Ticks and places are already chosen, so its figures and axes, which would take most of the time to
load, build and draw, are not needed.
"""

from collections.abc import Iterable
from typing import Literal

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox
from PIL import Image

from pipeline.models.arrays import Floats
from pipeline.report.charts.chart import Shape
from pipeline.report.render.lettering import DPI, TEXT_SIZE, lettering

WHITE = 255
IN_PIXELS = Affine2D()
# One across.
MARKERS: dict[Shape, Path] = {
    "dot": (_circle := Path.circle(radius=0.5)),
    "ring": _circle,
    "up": Path([(0, 0.6), (-0.6, -0.5), (0.6, -0.5), (0, 0.6)], closed=True),
    "cross": Path([(-0.5, -0.5), (0.5, 0.5), (np.nan, np.nan), (-0.5, 0.5), (0.5, -0.5)]),
}
Align = Literal["left", "center", "right"]


def _renderer(width: int, height: int) -> RendererBase:
    return RendererAgg(width, height, DPI)  # type: ignore[no-untyped-call]


class Canvas:
    """Widths and sizes are in points. `place` turns a drawing's own units into pixels."""

    def __init__(self, width: int, height: int) -> None:
        self._renderer, self._size = _renderer(width, height), (width, height)
        self._pixels = self._renderer.buffer_rgba()  # type: ignore[attr-defined]
        np.asarray(self._pixels).fill(WHITE)
        self._texts: list[tuple[str, tuple[int, int], Image.Image]] = []
        self.clip: Bbox | None = None
        self.place = IN_PIXELS

    def _pen(self, colour: str, width: float, opacity: float = 1) -> GraphicsContextBase:
        pen = self._renderer.new_gc()
        pen.set_foreground(colour)
        pen.set_alpha(opacity)
        pen.set_linewidth(width)
        pen.set_clip_rectangle(self.clip)
        return pen

    def write(
        self,
        x: float,
        baseline: float,
        text: str,
        colour: str,
        size: float = TEXT_SIZE,
        align: Align = "left",
        *,
        bold: bool = False,
    ) -> None:
        """Text lies over all that is drawn."""
        stencil, left, top, width = lettering(text, size, bold)
        if align != "left":
            x -= width / (2 if align == "center" else 1)
        corner = round(x) + left, round(self._size[1] - baseline) + top
        self._texts.append((colour, corner, stencil))

    def fill(self, outlines: Iterable[Floats], colour: str, opacity: float = 1) -> None:
        pen, face = self._pen(colour, 0, opacity), to_rgba(colour)
        for outline in outlines:
            self._renderer.draw_path(pen, Path(outline), self.place, face)

    def stroke(self, points: Floats, colour: str, width: float, *, dashed: bool = False) -> None:
        """NaN breaks the line."""
        pen = self._pen(colour, width)
        pen.set_dashes(0, [3.7 * width, 1.6 * width] if dashed else None)
        self._renderer.draw_path(pen, Path(points), self.place)

    def mark(self, points: Floats, shape: Shape, colour: str, size: float, opacity: float) -> None:
        is_hollow = shape in ("ring", "cross")
        self._renderer.draw_markers(
            self._pen(colour, 1.2 * is_hollow, opacity),
            MARKERS[shape],
            Affine2D().scale(size * DPI / 72),
            Path(points),
            self.place,
            None if is_hollow else to_rgba(colour),
        )

    def image(self) -> Image.Image:
        image = Image.frombytes("RGB", self._size, self._pixels, "raw", "RGBX")
        for colour, corner, stencil in self._texts:
            image.paste(colour, corner, stencil)
        return image
