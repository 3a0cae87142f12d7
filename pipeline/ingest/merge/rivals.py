"""Choosing one value for each measure and day among all the files' entries."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from math import fsum
from typing import NamedTuple

from pipeline.diary.measures import MEASURES, WEIGHT, Kind, Measure
from pipeline.ingest.entries import EARLIEST_DAY, Entry, Export, Rank, SetAside
from pipeline.ingest.merge.plausibility import WeighIn, own_weigh_ins
from pipeline.ingest.merge.weight_units import assumed_units
from pipeline.ingest.tables.dates import SECONDS_PER_DAY
from pipeline.workspace.config import ReadingSettings, in_kg


class Claim(NamedTuple):
    """An entry, with weights in kg, and what is known of the export it came from."""

    entry: Entry
    export: Export
    ends: int
    """The last day for which that export has this measure."""
    row_order: float = 0
    """Rises through the day, for untimed weigh-ins."""

    @property
    def may_be_partial(self) -> bool:
        is_last = self.entry.day == self.ends and self.entry.rank != Rank.CORRECTION
        return (self.entry.unfinished or is_last) and self.entry.kind is Kind.TOTAL


class Disagreement(NamedTuple):
    kept: Claim
    other: Claim


@dataclass
class Merged:
    chosen: dict[str, dict[int, Claim]] = field(default_factory=dict)
    """By measure and day."""
    set_aside: list[SetAside] = field(default_factory=list)
    disagreements: list[Disagreement] = field(default_factory=list)

    def refuse(self, export: Export, entry: Entry, reason: str) -> None:
        detail = f"{entry.value:.0f}"
        if entry.kind is Kind.READING:
            detail = f"{entry.value:.1f} {MEASURES[entry.measure].unit}"
        self.set_aside.append(SetAside(export.path, entry.line, entry.day, reason, detail))


def merge(exports: Sequence[Export], settings: ReadingSettings, today: date) -> Merged:
    merged = Merged(set_aside=[row for export in exports for row in export.set_aside])
    units = assumed_units(exports, settings)
    claims: dict[str, list[Claim]] = {name: [] for name in MEASURES}
    for export in exports:
        entries: dict[str, list[Entry]] = defaultdict(list)
        for entry in _possible_entries(export, units.get(export.path), today, merged):
            entries[entry.measure].append(entry)
        for name in entries:
            claims[name] += _claims(export, entries[name])
    _drop_strangers(claims, settings, merged)
    for name, measure in MEASURES.items():
        by_day: dict[int, list[Claim]] = defaultdict(list)
        for claim in _join_stretches(claims[name]):
            by_day[claim.entry.day].append(claim)
        preferred = settings.prefer.get(name) or settings.prefer.get(measure.lead.name)
        leads = merged.chosen[measure.lead.name] if measure.part_of else {}
        merged.chosen[name] = {
            day: _choose(by_day[day], measure, preferred, leads.get(day), merged)
            for day in sorted(by_day)
        }
    return merged


def _possible_entries(
    export: Export, unit: str | None, today: date, merged: Merged
) -> Iterator[Entry]:
    earliest, latest = EARLIEST_DAY.toordinal(), today.toordinal() + 1  # it is tomorrow somewhere
    for entry in export.entries:
        measure = MEASURES[entry.measure]
        if written_in := entry.unit or (measure.unit_is_open and unit):
            entry = entry._replace(
                value=measure.converted(entry.value, written_in), unit=written_in
            )
        if entry.day < earliest:
            merged.refuse(export, entry, f"dated before {EARLIEST_DAY.year}")
        elif entry.day > latest:
            merged.refuse(export, entry, "dated in the future")
        elif not measure.is_possible(entry.value):
            merged.refuse(export, entry, f"{measure.name} outside {measure.possible_range}")
        else:
            yield entry


def _claims(export: Export, entries: list[Entry]) -> list[Claim]:
    ends = max(entry.day for entry in entries)
    if entries[0].kind is not Kind.READING:
        return [Claim(entry, export, ends) for entry in entries]
    # In a file sorted by date, rows follow the day. In any other, mornings are the lightest.
    days = [entry.day for entry in sorted(entries, key=lambda entry: entry.line)]
    directions = {1 if later > day else -1 for day, later in pairwise(days) if later != day}
    direction = directions.pop() if len(directions) == 1 else 0
    return [Claim(entry, export, ends, direction * entry.line or entry.value) for entry in entries]


def _drop_strangers(
    claims: dict[str, list[Claim]], settings: ReadingSettings, merged: Merged
) -> None:
    """Other people's weigh-ins, with whatever else the scale measured in them."""

    def occasion(claim: Claim) -> tuple[object, ...]:
        entry = claim.entry
        return claim.export.path, entry.day, entry.clock, entry.clock is None and entry.line

    weights = claims[WEIGHT.name]
    readings = [WeighIn(c.entry.day, c.entry.value, c.entry.height_cm) for c in weights]
    own = own_weigh_ins(readings, settings.usual_weight and in_kg(settings.usual_weight, "kg"))
    claims[WEIGHT.name], foreign = [], set()
    for claim, reading in zip(weights, readings, strict=True):
        if reading in own:
            claims[WEIGHT.name].append(claim)
        else:
            foreign.add(occasion(claim))
            merged.refuse(claim.export, claim.entry, "weight looks like a slip or someone else's")
    for name in (name for name, measure in MEASURES.items() if measure.part_of is WEIGHT):
        claims[name] = [claim for claim in claims[name] if occasion(claim) not in foreign]


def _join_stretches(claims: list[Claim]) -> Iterator[Claim]:
    """Add up the parts of a day that an app cut across files. Parts that overlap are repeats."""
    views: dict[str, dict[int, list[Claim]]] = defaultdict(lambda: defaultdict(list))
    for claim in claims:
        if claim.entry.span is None:
            yield claim
        else:
            views[claim.export.title][claim.entry.day].append(claim)
    for by_day in views.values():
        ends = max(by_day)
        for day, parts in by_day.items():
            parts.sort(key=lambda part: -part.entry.value)
            taken: list[Entry] = []
            for part in parts:
                if not any(_overlap(part.entry, other) for other in taken):
                    taken.append(part.entry)
            at_edge = day - 1 not in by_day or day + 1 not in by_day
            total = fsum(entry.value for entry in taken)
            yield Claim(taken[0]._replace(value=total, unfinished=at_edge), parts[0].export, ends)


def _overlap(entry: Entry, other: Entry) -> bool:
    (start, end), (other_start, other_end) = entry.span or (0, 0), other.span or (0, 0)
    return start <= other_end and other_start <= end


def _choose(
    rivals: list[Claim],
    measure: Measure,
    preferred_app: str | None,
    lead: Claim | None,
    merged: Merged,
) -> Claim:
    """`lead` is the day's winner of the measure that this one is part of."""
    if lead and len(rivals) > 1:
        rivals = [
            c for c in rivals if c.export is lead.export or c.entry.rank == Rank.CORRECTION
        ] or rivals
    if len(rivals) == 1:
        return rivals[0]

    def strength(claim: Claim) -> tuple[float, ...]:
        entry = claim.entry
        is_correction = entry.rank == Rank.CORRECTION
        source = (is_correction and entry.line, claim.export.app == preferred_app, entry.rank)
        if measure.kind is not Kind.READING:
            return (*source, claim.ends, entry.value)
        return (*source, -(SECONDS_PER_DAY if entry.clock is None else entry.clock), claim.ends)

    if measure.kind is Kind.READING:
        rivals = _earliest_of_each_file(rivals)
    ranked = sorted(rivals, key=lambda claim: (strength(claim), -claim.entry.value), reverse=True)
    kept = ranked[0]
    for other in ranked[1:]:
        if kept.may_be_partial and other.entry.value > kept.entry.value:
            kept = other
    if not measure.part_of:
        merged.disagreements += [
            Disagreement(kept, other) for other in ranked if _really_disagree(kept, other)
        ]
    return kept


def _earliest_of_each_file(weigh_ins: list[Claim]) -> list[Claim]:
    def order(claim: Claim) -> tuple[float, ...]:
        if claim.entry.rank == Rank.CORRECTION:
            return (-claim.entry.line,)
        if claim.entry.clock is None:
            return (SECONDS_PER_DAY, claim.row_order)
        return (claim.entry.clock, claim.row_order)

    earliest: dict[str, Claim] = {}
    for claim in sorted(weigh_ins, key=order):
        earliest.setdefault(claim.export.path, claim)
    return list(earliest.values())


def _really_disagree(kept: Claim, other: Claim) -> bool:
    difference = kept.entry.value - other.entry.value
    if kept.entry.kind is Kind.READING:
        clocks = (kept.entry.clock, other.entry.clock)
        if other.entry.rank < Rank.ORDINARY or (None not in clocks and len(set(clocks)) > 1):
            return False  # an average, or simply a later weigh-in
    elif other.may_be_partial and difference > 0:
        return False
    return abs(difference) > MEASURES[kept.entry.measure].tolerance
