"""A typed column against the other files: one that they contradict is not what it says."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date

from pipeline.diary.measures import CALORIES, STEPS, WEIGHT, Kind, Measure
from pipeline.ingest.entries import Export, Rank, Unread
from pipeline.ingest.merge.claims import Claim, Merged, with_parts
from pipeline.ingest.questions import Choice, OpenQuestionError, Question, about_file
from pipeline.ingest.table.headings import PLANNED, is_surely_eaten, parse_heading
from pipeline.ingest.typed.plans import is_named, moves_like_a_ruler
from pipeline.workspace.config import ReadingSettings
from pipeline.workspace.copies import copy_of

FEWEST_SHARED_DAYS = 3
FEWEST_AGAINST_A_FILE = 5
CONTRADICTED_SHARE = 0.75
LARGE_GAP_SHARE = 0.1


@dataclass(eq=False)
class _Column:
    export: Export
    sheet: str
    heading: str | None
    """None where more than a typed heading vouches for it."""
    values: dict[int, float] = field(default_factory=dict)
    is_timed: bool = False

    def holds(self, claim: Claim) -> bool:
        return claim.export is self.export and claim.entry.sheet == self.sheet

    @property
    def signs_of_a_plan(self) -> int:
        """Its name counts for more than the way that it moves."""
        by_name = is_named(PLANNED, "", self.sheet) + is_named(PLANNED, self.export.path, "")
        in_order = [self.values[day] for day in sorted(self.values)]
        return 0 if self.heading is None else 2 * by_name + moves_like_a_ruler(in_order)

    @property
    def may_be_burned(self) -> bool:
        return self.heading is not None and not is_surely_eaten(parse_heading(self.heading))


def drop_contradicted_columns(merged: Merged, settings: ReadingSettings) -> None:
    for measure in (CALORIES, STEPS, WEIGHT):
        columns = _columns(merged.claims[measure.name], measure)
        refused: dict[_Column, str] = {}
        # Plans go first, so that nothing is asked about them.
        pairs = sorted(_contradictions(columns, measure), key=lambda pair: -pair[0].signs_of_a_plan)
        for ours, other, days in pairs:
            if ours not in refused and other not in refused:
                reason = _verdict(ours, other, days, measure, settings)
                refused |= {ours: reason} if reason else {}
        for column, reason in refused.items():
            merged.unread.append(
                Unread(column.export.path, column.heading or "", reason, column.sheet)
            )
            merged.drop(with_parts(measure.name), column.holds)


def _columns(claims: list[Claim], measure: Measure) -> list[_Column]:
    if not any(measure.name in claim.export.claimed for claim in claims):
        return []
    columns: dict[tuple[str, str], _Column] = {}
    for entry, export, *_ in claims:
        if entry.rank == Rank.ORDINARY and entry.span is None:
            if (key := (export.path, entry.sheet)) not in columns:
                columns[key] = _Column(export, entry.sheet, export.claimed.get(measure.name))
            columns[key].values.setdefault(entry.day, entry.value)
            columns[key].is_timed |= entry.clock is not None
    return list(columns.values())


def _contradictions(
    columns: list[_Column], measure: Measure
) -> Iterator[tuple[_Column, _Column, int]]:
    """Each typed column, with each other that differs from it on most of their shared days."""
    by_day: dict[int, list[_Column]] = defaultdict(list)
    for column in columns:
        for day in column.values:
            by_day[day].append(column)
    for ours in (column for column in columns if column.heading is not None):
        differences: Mapping[_Column, list[bool]] = defaultdict(list)
        for day, value in ours.values.items():
            gap = LARGE_GAP_SHARE * value if measure.kind is Kind.TOTAL else measure.tolerance
            for other in by_day[day]:
                differences[other].append(abs(other.values[day] - value) > gap)
        for other, differs in differences.items():
            if len(differs) >= FEWEST_SHARED_DAYS and sum(differs) >= CONTRADICTED_SHARE * len(
                differs
            ):
                yield ours, other, len(differs)


def _verdict(
    ours: _Column, other: _Column, days: int, measure: Measure, settings: ReadingSettings
) -> str | None:
    """Why ours is not read, if it is not. Where neither has the better claim, the user is asked."""
    path, label = ours.export.path, measure.label
    is_sheet = other.export is ours.export
    if not is_sheet and copy_of(path).original == copy_of(other.export.path).original:
        return None
    if ours.signs_of_a_plan > other.signs_of_a_plan and (is_sheet or days >= FEWEST_AGAINST_A_FILE):
        return "it looks planned, beside what was logged"
    if is_sheet and not (ours.is_timed or other.is_timed):
        answers = {f'"{a.sheet}"': {"ignore": [b.sheet]} for a, b in ((ours, other), (other, ours))}
        text = f"two sheets give different {label} for the same days. Which is your own log?"
        raise OpenQuestionError(about_file(path, text, answers, _sample(ours, other)))
    is_preferred = settings.prefer.get(measure.name) in (ours.export.app, other.export.app)
    if measure is not CALORIES or days < FEWEST_AGAINST_A_FILE or is_preferred:
        return None
    if not ours.may_be_burned:
        if other.heading is not None and not other.may_be_burned:
            raise OpenQuestionError(_question_of_whose_food(ours, other))
        return None
    if not other.may_be_burned and 2 * _days_beside(ours, other) >= len(ours.values):
        return f"it is not the food that {other.export.path} has for the same days"
    keys = {"Food": "trust", "Something else": "ignore"}
    choices = tuple(Choice(answer, {key: [ours.heading]}, path) for answer, key in keys.items())
    text = f'{path}: "{ours.heading}" differs from {other.export.path} on most days. What is it?'
    raise OpenQuestionError(Question(text, choices, tuple(_sample(ours, other))))


def _question_of_whose_food(ours: _Column, other: _Column) -> Question:
    """Both say that it was eaten, so one may be a partner's."""
    choices = (
        *(
            Choice(kept.export.path, {"ignore": [left.heading]}, left.export.path)
            for kept, left in ((ours, other), (other, ours))
        ),
        Choice("Both", {"trust": [ours.heading]}, ours.export.path),
    )
    text = (
        f"{ours.export.path} and {other.export.path} give different food on most days that they "
        "share. Which is your own log?"
    )
    return Question(text, choices, tuple(_sample(ours, other)))


def _days_beside(ours: _Column, other: _Column) -> int:
    first, last = min(other.values), max(other.values)
    return sum(first <= day <= last for day in ours.values)


def _sample(ours: _Column, other: _Column) -> Iterator[str]:
    for day in sorted(ours.values.keys() & other.values.keys()):
        sides = (f"{c.values[day]:g} in {c.sheet or c.export.path}" for c in (ours, other))
        yield f"{date.fromordinal(day)}: {', '.join(sides)}"
