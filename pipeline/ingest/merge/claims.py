"""Every file's entries as claims on a day, and what becomes of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from heapq import nlargest
from itertools import pairwise, repeat
from typing import NamedTuple

from pipeline.diary.measures import MEASURES, Kind, Measure
from pipeline.diary.set_aside import Fix, SetAside
from pipeline.diary.units import WEIGHT_UNITS, WeightUnit
from pipeline.ingest.entries import EARLIEST_DAY, Entry, Export, Rank, Unread

RECENT_WEIGH_INS = 30


class Claim(NamedTuple):
    """An entry, with weights in kg, and what is known of the export it came from."""

    entry: Entry
    export: Export
    ends: int
    """The last day for which that export has this measure."""
    row_order: float = 0
    """Rises through the day, for untimed weigh-ins."""

    @property
    def may_be_unfinished(self) -> bool:
        is_last = self.entry.day == self.ends and self.entry.rank != Rank.CORRECTION
        return (self.entry.unfinished or is_last) and self.entry.kind is Kind.TOTAL


class Disagreement(NamedTuple):
    kept: Claim
    other: Claim


@dataclass
class Merged:
    exports: list[Export]
    """With their weights' units settled, and emptied where they wait for an answer."""
    measures: Mapping[str, Measure]
    """By name, with the person's own."""
    claims: dict[str, list[Claim]] = field(init=False)
    """By measure, those still standing."""
    chosen: dict[str, dict[int, Claim]] = field(default_factory=dict)
    """By measure and day."""
    fasts: set[int] = field(default_factory=set)
    set_aside: list[SetAside] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    disagreements: list[Disagreement] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.claims = {name: [] for name in self.measures}

    def refuse(self, export: Export, entry: Entry, reason: str, fix: Fix) -> None:
        detail = f"{entry.value:.0f}"
        if entry.kind is Kind.READING:
            detail = f"{entry.value:.1f} {self.measures[entry.measure].unit}"
        place = export.path, entry.line, entry.day
        unit = entry.unit if self.measures[entry.measure].unit_is_open else None
        self.set_aside.append(
            SetAside(*place, reason, detail, entry.measure, entry.value, fix, unit)
        )

    def drop(
        self, names: Iterable[str], unwanted: Callable[[Claim], bool], reason: str | None = None
    ) -> None:
        """With a reason, each row is listed once, and without its values."""
        rows = {}
        for name in names:
            kept = []
            for claim in self.claims[name]:
                if not unwanted(claim):
                    kept.append(claim)
                elif reason:
                    place = claim.export.path, claim.entry.line, claim.entry.day
                    rows[SetAside(*place, reason, fix="none")] = 1
            self.claims[name] = kept
        self.set_aside += rows

    def add(self, export: Export, entries: Sequence[Entry], today: date) -> None:
        by_measure = defaultdict(list)
        for entry in entries:
            by_measure[entry.measure].append(entry)
        for name, own in by_measure.items():
            if possible := list(self._possible(export, own, self.measures[name], today)):
                self.claims[name] += _claims(export, possible)

    def _possible(
        self, export: Export, entries: Iterable[Entry], measure: Measure, today: date
    ) -> Iterator[Entry]:
        earliest, (lowest, highest) = EARLIEST_DAY.toordinal(), measure.limits
        latest = today.toordinal() + 1  # it is tomorrow somewhere
        for entry in entries:
            if entry.unit and (value := measure.converted(entry.value, entry.unit)) != entry.value:
                entry = entry._replace(value=value)
            if entry.day < earliest:
                self.refuse(export, entry, f"dated before {EARLIEST_DAY.year}", "date")
            elif entry.day > latest:
                self.refuse(export, entry, "dated in the future", "date")
            elif not lowest <= entry.value <= highest:
                self.refuse(
                    export, entry, f"{measure.label} outside {measure.possible_range}", "log"
                )
            else:
                yield entry


def usual_weight_unit(weights: Iterable[Claim]) -> WeightUnit:
    """The one that the latest weigh-ins were written in."""
    recent = nlargest(RECENT_WEIGH_INS, weights, key=lambda claim: claim.entry.day)
    # Fitbit's Takeout has fixed units, which say nothing about the person.
    units = Counter(c.entry.unit for c in recent if "Takeout" not in c.export.title)
    return max(WEIGHT_UNITS, key=lambda unit: units[unit])


def with_parts(name: str) -> list[str]:
    return [each.name for each in MEASURES.values() if each.lead.name == name]


def _claims(export: Export, entries: list[Entry]) -> list[Claim]:
    ends = max(entry.day for entry in entries)
    if entries[0].kind is not Kind.READING:
        fields = zip(entries, repeat(export), repeat(ends), repeat(0))
        return list(map(tuple.__new__, repeat(Claim), fields))  # `Claim(...)` is slow in bulk
    # In a file sorted by date, rows follow the day. In any other, mornings are the lightest.
    days = [entry.day for entry in sorted(entries, key=lambda entry: (entry.sheet, entry.line))]
    directions = {1 if later > day else -1 for day, later in pairwise(days) if later != day}
    direction = directions.pop() if len(directions) == 1 else 0
    return [Claim(entry, export, ends, direction * entry.line or entry.value) for entry in entries]
