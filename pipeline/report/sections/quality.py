"""What the page says about the data itself."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple, Protocol

from pipeline.analysis.findings import Findings
from pipeline.diary.measures import Flag
from pipeline.diary.wording import count, listing, long_date, short_date

RECENT_DAYS = 28
MOST_FILES_NAMED = 8


class LeftRow(Protocol):
    @property
    def file(self) -> str: ...
    @property
    def line(self) -> int: ...
    @property
    def day(self) -> int | None: ...
    @property
    def reason(self) -> str: ...


class Provenance(NamedTuple):
    """What the ingest left out, and where the data came from."""

    skipped: Sequence[tuple[str, str]]
    set_aside: Sequence[LeftRow]
    disputed_days: Sequence[int]
    simulated: bool

    def until(self, last: date) -> "Provenance":
        """As it stood on that day. What has no date cannot be placed, and is left out."""
        end = last.toordinal()
        rows = [row for row in self.set_aside if row.day and row.day <= end]
        return Provenance(
            [], rows, [day for day in self.disputed_days if day <= end], self.simulated
        )


def left_out(findings: Findings, provenance: Provenance) -> Iterator[str]:
    training = findings.training
    if training.left_out and findings.logs_food:
        yield (
            f"Days usable for the boundary: {len(training.days):,}. Not usable: {training.reasons}."
        )
    first_rows = {row.reason: row for row in reversed(provenance.set_aside)}
    for reason, rows in Counter(row.reason for row in provenance.set_aside).most_common():
        row = first_rows[reason]
        where = f"{'the first in ' if rows > 1 else ''}{row.file}, line {row.line}"
        yield f"{count(rows, 'row')} set aside ({where}): {reason}."
    for path, reason in provenance.skipped[:MOST_FILES_NAMED]:
        yield f"{path} was skipped: {reason}."
    if unnamed := provenance.skipped[MOST_FILES_NAMED:]:
        yield f"{count(len(unnamed), 'more file')} skipped: see files.csv."
    if days := len(set(provenance.disputed_days)):
        yield f"Entries disagreed on {count(days, 'day')}. disagreements.csv shows which was kept."


def staleness(findings: Findings) -> Iterator[str]:
    """One export is easily forgotten while the others go on."""
    last = findings.days[-1].date
    for name, column in (
        ("food log", "calories"),
        ("step count", "steps"),
        ("weigh-in", "weight_kg"),
    ):
        latest = next(
            (day.date for day in reversed(findings.days) if getattr(day, column) is not None), None
        )
        if latest and (last - latest).days > 7:
            yield (
                f"The latest {name} is from {long_date(latest)}, so figures that rest on "
                "it are older than this report."
            )


def to_learn_more(findings: Findings) -> Iterator[str]:
    start = max(findings.days[-1].date - timedelta(RECENT_DAYS - 1), findings.days[0].date)
    span = (findings.days[-1].date - start).days + 1
    recent = [day for day in findings.days if day.date >= start]
    advice = []
    for column, name, gain in (
        ("weight_kg", "a weigh-in", "Weighing in each morning narrows every range."),
        (
            "calories",
            "food logged",
            "Each logged day sharpens maintenance calories, even a rough one.",
        ),
        ("steps", "steps", "With steps, the calorie target can follow how active a day is."),
    ):
        days = sum(getattr(day, column) is not None for day in recent)
        if days < 0.8 * span and (findings.logs_food or column == "weight_kg"):
            advice.append(f"{days or 'None'} of the last {count(span, 'day')} had {name}. {gain}")
    for flags, problem in (
        (
            {Flag.LOW_FOOD, Flag.UNFINISHED_FOOD, Flag.PARTIAL_FOOD},
            "looks part-logged, so it counts as not known. If that was all you ate, mark it with "
            "track mark fast.",
        ),
        (
            {Flag.HIGH_FOOD},
            "looks like a slip, so it counts as not known. Correct it with track log, adding "
            "--confirm if it was right.",
        ),
    ):
        if doubtful := [short_date(day.date) for day in recent if day.flags & flags]:
            advice.append(f"Food on {listing(doubtful)} {problem}")
    yield from advice or [
        "Recent days are well covered. More weeks like these will narrow the ranges."
    ]
