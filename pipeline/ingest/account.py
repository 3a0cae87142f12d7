"""The account of an ingest: what each file gave, what was set aside, and where files disagree."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from pipeline.ingest.entries import Export, SetAside
from pipeline.ingest.merge import Merged
from pipeline.person import Person
from pipeline.storage import csv_bytes, inert, plain_number
from pipeline.units import MEASURES, WEIGHT_UNITS, WeightUnit

RECENT_WEIGH_INS = 30


class Dispute(NamedTuple):
    day: int
    measure: str
    kept: float
    kept_file: str
    other: float
    other_file: str


@dataclass(frozen=True)
class Account:
    """Stored as reports/ingest.json."""

    table: str
    """Digests of the table, and of the settings and files that it was built from."""
    settings: str
    files: str
    weight_unit: WeightUnit
    """The unit that the person's recent weigh-ins were written in."""
    person: Person
    skipped: list[tuple[str, str]]
    set_aside: list[SetAside]
    disputes: list[Dispute]

    def to_bytes(self) -> bytes:
        return json.dumps(vars(self), default=vars).encode()

    @staticmethod
    def from_bytes(content: bytes) -> "Account":
        """Raises ValueError, KeyError or TypeError on anything but its own output."""
        fields = json.loads(content)
        fields["set_aside"] = [SetAside(*row) for row in fields["set_aside"]]
        fields["disputes"] = [Dispute(*row) for row in fields["disputes"]]
        fields["person"] = Person(**fields["person"])
        return Account(**fields)


def disputes_in(merged: Merged) -> list[Dispute]:
    return sorted(
        Dispute(
            kept.entry.day,
            kept.entry.measure,
            round(kept.entry.value, 2),
            kept.export.path,
            round(other.entry.value, 2),
            other.export.path,
        )
        for kept, other in merged.disagreements
    )


def usual_weight_unit(merged: Merged) -> WeightUnit:
    recent = list(merged.chosen["weight"].values())[-RECENT_WEIGH_INS:]
    # Fitbit's Takeout has fixed units, which say nothing about the person.
    units = Counter(c.entry.unit for c in recent if "Takeout" not in c.export.title)
    return max(WEIGHT_UNITS, key=lambda unit: units[unit])


def days_by_measure(exports: Sequence[Export]) -> dict[str, int]:
    known = {(entry.measure, entry.day) for export in exports for entry in export.entries}
    counts = Counter(measure for measure, _ in known)
    return {measure: counts[measure] for measure in MEASURES}


def listings(exports: Sequence[Export], account: Account) -> dict[str, bytes]:
    """The full lists, for a spreadsheet."""

    def iso(day: int | None) -> str:
        return date.fromordinal(day).isoformat() if day else ""

    files = [
        (
            inert(export.path),
            "read" if export.status == "read" else "skipped",
            export.title,
            *days_by_measure([export]).values(),
        )
        for export in exports
    ]
    set_aside = [(inert(r.file), r.line, iso(r.day), r.reason, r.detail) for r in account.set_aside]
    disputes = [
        (
            *(iso(row.day), row.measure),
            *(plain_number(row.kept, 2), inert(row.kept_file)),
            *(plain_number(row.other, 2), inert(row.other_file)),
        )
        for row in account.disputes
    ]
    day_counts = (f"{measure}_days" for measure in MEASURES)
    return {
        "files.csv": csv_bytes([("file", "status", "detail", *day_counts), *files]),
        "set_aside.csv": csv_bytes([("file", "line", "date", "reason", "value"), *set_aside]),
        "disagreements.csv": csv_bytes(
            [("date", "measure", "kept", "kept_file", "other", "other_file"), *disputes]
        ),
    }
