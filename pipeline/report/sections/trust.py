"""How far to trust it: the model's record on this diary, beside simpler methods."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pipeline.analysis.findings import Findings
from pipeline.diary.wording import figure
from pipeline.report.sections import tipping


class Bar(NamedTuple):
    method: str
    error: str
    percent: int
    """Of the longest."""


class Comparison(NamedTuple):
    title: str = ""
    note: str = ""
    bars: tuple[Bar, ...] = ()
    needs: str = ""


def _bars(errors: Mapping[str, tuple[float, str]]) -> tuple[Bar, ...]:
    most = max(size for size, _ in errors.values()) or 1
    return tuple(Bar(name, text, round(100 * size / most)) for name, (size, text) in errors.items())


def comparisons(findings: Findings) -> Iterator[Comparison]:
    record, style = findings.record, findings.style
    if day := record.next_day:
        wrong = {"track": 1 - day.model.accuracy, "Guessing the usual": 1 - day.base_rate.accuracy}
        bars = _bars({name: (share, f"{figure(100 * share)}%") for name, share in wrong.items()})
        yield Comparison("Up or not tomorrow", f"Wrong calls in {day.model.days:,} days", bars)
    else:
        yield Comparison(
            needs="Scoring tomorrow's forecast needs about four weeks of daily weigh-ins."
        )
    if week := record.week:
        methods = ("track", "7-day average", "Hacker's Diet trend")
        misses = zip(methods, week.by_method.values(), strict=True)
        bars = _bars({name: (kg, style.amount(kg, 2)) for name, kg in misses})
        yield Comparison("The coming week", f"Typical miss in {week.days:,} forecasts", bars)
    else:
        yield Comparison(needs="Scoring the week ahead needs about five weeks of weigh-ins.")
    if burned := record.maintenance:
        misses = zip(("track", "28-day spreadsheet"), burned.by_method.values(), strict=True)
        bars = _bars({name: (kcal, style.energy(kcal)) for name, kcal in misses})
        yield Comparison("Maintenance", "Typical miss over the next 4 weeks", bars)
    elif findings.logs_food:
        yield Comparison(needs="Scoring maintenance needs about ten weeks of food and weigh-ins.")


def remarks(findings: Findings) -> Iterator[str]:
    if day := findings.record.next_day:
        yield (
            "The range for the next morning is meant to hold 80% of readings. "
            f"It held {figure(100 * day.coverage)}% of yours."
        )
    if findings.boundary:
        yield from tipping.forward_record(findings.boundary)
