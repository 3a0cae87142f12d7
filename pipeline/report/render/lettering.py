"""A line of text as a stencil for a picture.

FreeType sets a whole line in a third of the time that matplotlib's renderer takes glyph by glyph.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import get_hinting_flag
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import FT2Font
from PIL import Image

DPI = 120
TEXT_SIZE = 9.5
SUBPIXELS = 64
MOST_REMEMBERED = 2000  # lines. Ticks and legends recur from chart to chart and from week to week


class Lettering(NamedTuple):
    stencil: Image.Image
    left: int
    top: int
    """Its corner, in pixels to the right of and below the start of the baseline."""
    width: float


@cache
def _font_file(bold: bool) -> str:
    weight = 700 if bold else 400
    return findfont(FontProperties(family="DejaVu Sans", style="normal", weight=weight))


def _typeset(text: str, size: float, bold: bool) -> FT2Font:
    font = get_font(_font_file(bold))
    font.clear()
    font.set_size(size, DPI)
    font.set_text(text, flags=get_hinting_flag())  # type: ignore[no-untyped-call]
    return font


def _width(font: FT2Font) -> float:
    return font.get_width_height()[0] / SUBPIXELS


@cache
def _space_width(size: float, bold: bool) -> float:
    return _width(_typeset("  x", size, bold)) - _width(_typeset(" x", size, bold))


@lru_cache(MOST_REMEMBERED)
def lettering(text: str, size: float, bold: bool) -> Lettering:
    # Without a space before it, a first letter that overhangs would be nudged towards the second.
    space = _space_width(size, bold)
    font = _typeset(f" {text}", size, bold)
    font.draw_glyphs_to_bitmap()
    stencil = Image.fromarray(np.array(font.get_image()))
    below = round(font.get_descent() / SUBPIXELS) + 1  # the bitmap has a margin of one pixel
    return Lettering(stencil, -round(space), below - stencil.height, _width(font) - space)


def text_width(text: str, size: float = TEXT_SIZE, bold: bool = False) -> float:
    """What is measured is about to be drawn, so it is set only once."""
    return lettering(text, size, bold).width
