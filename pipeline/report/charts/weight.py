"""Readings, trend, forecast and goal."""

from datetime import date

import numpy as np

from pipeline.analysis.findings import Findings
from pipeline.analysis.standing import Standing
from pipeline.diary.measures import WEIGHT
from pipeline.diary.wording import long_date
from pipeline.report.charts.chart import Area, Chart, Dots, Layer, Line, Panel, Tip
from pipeline.report.charts.geometry import band, box, date_axis, dot_style, floats, weight_axis
from pipeline.report.charts.marks import greyed, left_out_values, with_marks

RECENT_DAYS = 98
FORECAST_DAYS = 28
MOST_TIPS = 800


def recent_weight(findings: Findings) -> Chart | None:
    if not (standing := findings.standing):
        return None
    start = max(standing.index - RECENT_DAYS + 1, 0)
    start += int(np.argmax(np.isfinite(findings.history.logged[WEIGHT][start:])))
    return _weight_chart(findings, standing, start, recent=True)


def weight_history(findings: Findings) -> Chart | None:
    standing, start = findings.standing, findings.history.first_weigh_in
    if not standing or standing.index - start < RECENT_DAYS + 14:
        return None
    return _weight_chart(findings, standing, start, recent=False)


def _weight_chart(findings: Findings, standing: Standing, start: int, *, recent: bool) -> Chart:
    history, style, shown = findings.history, findings.style, slice(start, standing.index + 1)
    origin, per_kg = history.ordinals[0], style.per_kg
    x, readings = history.ordinals[shown], history.logged[WEIGHT][shown]
    trend, low, high = (series[shown] for series in history.trend)
    weighed = np.flatnonzero(np.isfinite(readings))
    size, opacity = dot_style(len(weighed))
    layers: list[Layer] = [
        Area(band(x, per_kg * low, per_kg * high), "main", "Likely range"),
        Dots(
            x[weighed],
            per_kg * readings[weighed],
            "muted",
            "Readings",
            size=0.8 * size,
            opacity=0.8 * opacity,
        ),
        Line(x, per_kg * trend, "main", "Trend", width=2.6 if len(x) < 800 else 1.6),
    ]
    left_x, left_kg = left_out_values(findings, WEIGHT, x[0])
    layers.append(greyed(left_x, per_kg * left_kg, 0.8 * size))
    extent, last = [readings, low, high, left_kg], x[-1]
    if recent and standing.rate_kg_per_week:
        ahead = np.arange(min(FORECAST_DAYS, len(x) // 2) + 1.0)
        (mean, low, high), last = standing.projected_kg(ahead), last + ahead[-1]
        layers.append(Area(band(x[-1] + ahead, per_kg * low, per_kg * high), "main", opacity=0.09))
        layers.append(Line(x[-1] + ahead, per_kg * mean, "main", "Forecast", dashed=True))
        extent += [low, high]

    x_axis, note = date_axis(int(x[0]), int(max([last, *left_x]))), ""
    if goal := findings.advice.goal_kg:
        lowest, highest = np.nanmin(np.concatenate(extent)), np.nanmax(np.concatenate(extent))
        # A distant goal would flatten the recent weeks into a line.
        if not recent or max(lowest - goal, goal - highest) <= highest - lowest:
            ends, level = floats(x_axis.low, x_axis.high), floats(goal, goal)
            layers.append(
                Line(ends, per_kg * level, "goal", f"Goal, {style.weight(goal)}", 1.6, dashed=True)
            )
            extent.append(level)
        else:
            note = (
                f"Your goal, {style.weight(goal)}, lies "
                f"{'below' if goal < lowest else 'above'} this view."
            )
    y_axis = weight_axis(style, per_kg * np.concatenate(extent))
    flat = [
        box(origin + max(first, start), origin + end, y_axis.low, y_axis.high)
        for first, end in history.plateaus
        if end > start and end - first >= len(x) / 30
    ]
    layers.insert(0, Area(flat, "muted", "Plateau", opacity=0.13))
    tips = [
        Tip(
            x[day],
            per_kg * readings[day],
            f"{long_date(history.date_of(start + day))}\n{style.weight(readings[day])}, "
            f"trend {style.weight(trend[day])}",
        )
        for day in (weighed.tolist() if len(weighed) <= MOST_TIPS else [])
    ]
    tips += [
        Tip(
            day,
            per_kg * kg,
            f"{long_date(date.fromordinal(int(day)))}\n{style.weight(kg)}, left out",
        )
        for day, kg in zip(left_x[-MOST_TIPS:], left_kg[-MOST_TIPS:], strict=True)
    ]
    return Chart(
        "weight-recent" if recent else "weight-history",
        "Recent weight" if recent else "The whole history",
        f"Weight from {long_date(history.date_of(start))} to "
        f"{long_date(standing.date)}. The trend "
        f"goes from {style.weight(trend[0])} to {style.weight(standing.trend_kg.value)}.",
        [with_marks(Panel(x_axis, y_axis, layers, tips=tips), findings)],
        note,
    )
