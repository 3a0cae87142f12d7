"""Drawing a chart with matplotlib."""

import io
import textwrap
from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.transforms import Affine2D, Bbox, BboxTransform, IdentityTransform, Transform
from PIL import Image

from pipeline.report.charts.chart import COLOURS, Area, Chart, Dots, Layer, Line, Panel

DPI = 120
WIDTH = 1080
PLOT_HEIGHTS = {"short": 230, "medium": 360, "tall": 500}
MARGIN, TICK_ROOM, LINE_HEIGHT = 28, 72, 24
MARKERS = {"dot": "o", "up": "^", "ring": "o", "cross": "x"}
INK, SOFT_INK, GRID = COLOURS["ink"][0], "#566173", COLOURS["faint"][0]


class _Sheet:
    """A figure addressed in pixels. Ticks are already chosen, so matplotlib's Axes, which would
    take most of the time to build and draw, are not needed."""

    def __init__(self, height: int) -> None:
        self.figure = Figure((WIDTH / DPI, height / DPI), DPI, facecolor="white")

    def write(
        self,
        x: float,
        y: float,
        text: str,
        size: float = 9.5,
        align: str = "left",
        *,
        bold: bool = False,
    ) -> None:
        self.figure.text(
            x, y, text, transform=IdentityTransform(), fontsize=size, ha=align, va="baseline",
            color=INK if bold else SOFT_INK, weight="bold" if bold else "normal",
            family="DejaVu Sans", parse_math=False, usetex=False,
        )  # fmt: skip

    def add(self, artist: Artist, transform: Transform, clip: Bbox | None = None) -> None:
        artist.set_transform(transform)
        artist.set_zorder(1)  # in the order given
        artist.set_clip_box(clip)
        self.figure.add_artist(artist)


def _artist(layer: Layer) -> Artist:
    colour = COLOURS[layer.tone][0]
    if isinstance(layer, Area):
        return PolyCollection(layer.outlines, facecolors=colour, alpha=layer.opacity, linewidths=0)
    if isinstance(layer, Line):
        return Line2D(
            layer.x,
            layer.y,
            color=colour,
            linewidth=0.8 * layer.width,
            linestyle="--" if layer.dashed else "-",
        )
    return _marks(layer, colour)


def _marks(dots: Dots, colour: str) -> Line2D:
    hollow = dots.shape in ("ring", "cross")
    return Line2D(
        dots.x,
        dots.y,
        linestyle="none",
        marker=MARKERS[dots.shape],
        markersize=dots.size * (0.9 if dots.shape == "up" else 0.75),
        color=colour,
        alpha=dots.opacity,
        markerfacecolor="none" if hollow else colour,
        markeredgewidth=1.2 if hollow else 0,
    )


def _draw_panel(sheet: _Sheet, panel: Panel, frame: Bbox) -> None:
    x, y = panel.x, panel.y
    to_pixels = BboxTransform(Bbox.from_extents(x.low, y.low, x.high, y.high), frame)
    place = Affine2D(to_pixels.get_matrix())
    if panel.grid:
        rules = [[(x.low, at), (x.high, at)] for at, _ in y.ticks]
        rules += [[(at, y.low), (at, y.high)] for at, _ in x.ticks]
        sheet.add(LineCollection(rules, colors=GRID, linewidths=0.7), place)
    for layer in panel.layers:
        sheet.add(_artist(layer), place, frame)
    for at, label in x.ticks:
        sheet.write(place.transform((at, 0))[0], frame.y0 - 22, label, align="center")
    for at, label in y.ticks:
        sheet.write(frame.x0 - 8, place.transform((0, at))[1] - 5, label, align="right")
    if x.title:
        sheet.write((frame.x0 + frame.x1) / 2, frame.y0 - 48, x.title, align="center")
    if y.title:
        sheet.write(frame.x0 - TICK_ROOM, frame.y1 + 12, y.title)
    if panel.title:
        sheet.write(frame.x0 - TICK_ROOM, frame.y1 + 12 + LINE_HEIGHT, panel.title, 10, bold=True)


def _draw_legend(sheet: _Sheet, layers: Sequence[Layer], columns: int, top: float) -> None:
    handles = [
        Patch(color=COLOURS[layer.tone][0], alpha=layer.opacity, linewidth=0)
        if isinstance(layer, Area)
        else _artist(layer)
        for layer in layers
    ]
    sheet.figure.legend(
        handles, [layer.label for layer in layers], loc="upper left", ncols=columns, frameon=False,
        bbox_to_anchor=(MARGIN, top), bbox_transform=IdentityTransform(), borderaxespad=0,
        borderpad=0, fontsize=9.5, labelcolor=SOFT_INK, handlelength=1.6, columnspacing=1.6,
    )  # fmt: skip


def picture(chart: Chart) -> Image.Image:
    notes, legend = textwrap.wrap(chart.note, 112), chart.legend
    legend_rows = 0 if not legend else 1 if sum(len(each.label) + 8 for each in legend) < 120 else 2
    titled = any(panel.title for panel in chart.panels)
    bottom = 70 if any(panel.x.title for panel in chart.panels) else 46
    plot_top = bottom + PLOT_HEIGHTS[chart.height]
    height = plot_top + 96 + LINE_HEIGHT * (len(notes) + legend_rows + titled)
    sheet = _Sheet(height)
    sheet.write(MARGIN, height - 42, chart.title, 13.5, bold=True)
    for index, note in enumerate(notes):
        sheet.write(MARGIN, height - 70 - LINE_HEIGHT * index, note)
    if legend:
        top = height - 58 - LINE_HEIGHT * len(notes)
        _draw_legend(sheet, legend, -(-len(legend) // legend_rows), top)
    width = (WIDTH - MARGIN) / len(chart.panels)
    for index, panel in enumerate(chart.panels):
        left = MARGIN + index * width
        frame = Bbox.from_extents(left + TICK_ROOM, bottom, left + width - MARGIN - 6, plot_top)
        _draw_panel(sheet, panel, frame)
    canvas = FigureCanvasAgg(sheet.figure)
    canvas.draw()  # type: ignore[no-untyped-call]
    pixels = np.asarray(canvas.buffer_rgba())  # type: ignore[no-untyped-call]
    return Image.fromarray(pixels).convert("RGB")


def png_bytes(image: Image.Image) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "PNG", compress_level=3)
    return stream.getvalue()


def gif_bytes(frames: Sequence[Image.Image]) -> bytes:
    stream = io.BytesIO()
    milliseconds = [max(120, 3000 // len(frames))] * (len(frames) - 1) + [2500]
    frames[0].save(
        stream, "GIF", save_all=True, append_images=frames[1:], duration=milliseconds, loop=0
    )
    return stream.getvalue()
