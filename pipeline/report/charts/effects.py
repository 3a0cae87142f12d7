"""Each factor's effect on food and on the next morning, with its range."""

from collections.abc import Sequence

import numpy as np

from pipeline.analysis.effects import Effect, Effects, Outcome
from pipeline.analysis.factors import Factor
from pipeline.analysis.findings import Findings
from pipeline.diary.wording import Style, capitalised
from pipeline.models.arrays import Floats
from pipeline.report.charts.chart import Axis, Chart, Dots, Label, Layer, Line, Panel, Tone
from pipeline.report.charts.geometry import number_axis, upright_strokes
from pipeline.report.sections.effects import clear_in_words, step_in_words

MOST_ROWS = 8
LABEL_ABOVE = 0.4  # of a row
KINDS: dict[bool, tuple[Tone, str]] = {True: ("main", "Clear"), False: ("muted", "Not clear")}
NOTE = (
    "The thick bar is the range. The thin one also allows for how many things were tested. An "
    "effect is clear only if both miss the upright mark at zero."
)


def effects(findings: Findings) -> Chart | None:
    """Steps or protein alone, with nothing clear, are told well enough in a sentence."""
    found, own = findings.effects, findings.settings.own_measures
    if not any(effect.is_clear or effect.factor.measure in own for effect in found.effects):
        return None
    rows = _rows(found)
    panels = [
        _panel(shown, rows, findings.style)
        for outcome in Outcome
        if (shown := [e for e in found.effects if e.outcome is outcome and e.factor in rows])
    ]
    clear = [clear_in_words(effect, found) for effect in found.effects if effect.is_clear]
    is_cut = len(rows) < len(found.factors)
    return Chart(
        "effects",
        "The effects, with their ranges",
        " ".join(clear) or "No effect is clear.",
        panels,
        f"{NOTE} These are the {MOST_ROWS} clearest." if is_cut else NOTE,
        "short" if len(rows) <= 3 else "medium" if len(rows) <= 5 else "tall",
    )


def _rows(found: Effects) -> list[Factor]:
    """From the top down. Those that are clearest come first, and the last may not fit."""

    def clarity(effect: Effect) -> float:
        value, _, high = effect.among_all
        return abs(value) / (high - value) if high > value else 0

    ranked = sorted(found.effects, key=clarity, reverse=True)
    return list(dict.fromkeys(effect.factor for effect in ranked))[:MOST_ROWS]


def _panel(shown: Sequence[Effect], rows: Sequence[Factor], style: Style) -> Panel:
    is_food = shown[0].outcome is Outcome.FOOD
    scale, unit = (
        (style.per_kcal, style.energy_unit) if is_food else (style.per_kg, style.small_unit)
    )
    steps = scale * np.array([effect.factor.step for effect in shown])
    value, low, high = steps * np.array([effect.estimate for effect in shown]).T
    _, lowest, highest = steps * np.array([effect.among_all for effect in shown]).T
    y = np.array([-rows.index(effect.factor) for effect in shown], dtype=np.float64)
    across = number_axis(lowest, highest, 0, title=unit, signed=True, most_ticks=6)
    up = Axis(0.65 - len(rows), 0.8, ())
    # Zero is marked beside each bar, so that it runs through no name.
    layers: list[Layer] = [
        Line(*upright_strokes(np.zeros(len(y)), y - 0.2, y + 0.2), "ink", width=1.2)
    ]
    for is_clear, (tone, label) in KINDS.items():
        its = np.array([effect.is_clear == is_clear for effect in shown])
        layers += [
            Line(*_level_strokes(y[its], lowest[its], highest[its]), tone, width=1.3),
            Line(*_level_strokes(y[its], low[its], high[its]), tone, width=4),
            Dots(value[its], y[its], tone, label, size=10),
        ]
    labels = [
        Label(across.low, at + LABEL_ABOVE, "ink", _name(effect.factor), "left")
        for effect, at in zip(shown, y.tolist(), strict=True)
    ]
    title = "Food that day" if is_food else "The scale next morning"
    return Panel(across, up, layers, title, grid=False, labels=labels)


def _name(factor: Factor) -> str:
    label = capitalised(factor.measure.label)
    return label if factor.is_yes_or_no else f"{label}, {step_in_words(factor)}"


def _level_strokes(y: Floats, low: Floats, high: Floats) -> tuple[Floats, Floats]:
    up, across = upright_strokes(y, low, high)
    return across, up
