"""How a source module describes one of its app's tables."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from pipeline.diary.measures import MEASURES, Measure
from pipeline.ingest.entries import Export, Rank
from pipeline.ingest.tables.grid import Row
from pipeline.ingest.tables.headings import Heading, find_column
from pipeline.workspace.choices import DateOrder

Names = str | int | None
"""Headings to look for, best first, as "a|b"; or a column's index."""


class Place(NamedTuple):
    """Where a header was found, for the cases in which the header cannot tell."""

    path: str
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    above: str = ""
    """The lines above the header."""


@dataclass(frozen=True, kw_only=True)
class Layout:
    app: str
    title: str

    # Recognising. Patterns are regular expressions, searched without regard to case.
    needs: tuple[str, ...] = ()
    """Headings that must be present, besides the date and one measure."""
    only: tuple[str, ...] = ()
    """If given, no other headings may be present."""
    named: str = ""
    """Found in the file's name, the sheet's name or a line above the header."""
    under: str = ""
    """Found in the file's path."""
    in_workbook: str = ""
    """Found in the name of any sheet of the same workbook."""
    unused: str = ""
    """Why this table is not read. A layout with a reason needs no columns."""

    # Columns.
    date: Names = "date"
    time: Names = None
    reads: Mapping[str, Names] = field(default_factory=dict)
    """For each measure that the table holds, by name, its column."""
    metric: Names = None
    metrics: Mapping[str, str] = field(default_factory=dict)
    """Where measures share a column: for each, the pattern that its rows match under `metric`."""
    unit: Names = None
    offset: Names = None
    """Each row's distance from UTC."""
    updated: Names = None
    """When the row was last written, which shows whether its day was over."""
    device: Names = None
    """Devices count the same walk, so the day goes to the one that counted most."""
    height: Names = None

    # Reading.
    adds: tuple[str, ...] = ()
    """Measures whose rows add up within a day. For the rest, each row is a daily total."""
    keep: Mapping[str, str] = field(default_factory=dict)
    """For each heading, if it is present, the pattern that a row's cell must match in full."""
    ends_at: str = ""
    """A first cell that starts another section of the file."""
    weight_unit: str | None = None
    date_order: DateOrder | None = None
    longest_span: int | None = None
    clock: Literal["local", "utc", "none"] = "local"
    """What a time without a zone means. With "none", a stamp only stands for its calendar day."""
    windows: bool = False
    """The app cuts its data into files without regard to the local day."""
    by_hand: bool = False
    """People write this table, so it may have subtotals, repeated rows or a date written once."""
    rank: Rank = Rank.ORDINARY
    adapt: "Callable[[Table], Layout] | None" = None
    """For what only the rows can tell: the layout to read this table with."""
    finish: "Callable[[Table, Export], None] | None" = None
    """The app's own last step, given what was read from this table."""

    def without(self, measure: Measure) -> "Layout":
        """Its parts go with it."""
        kept = {
            name: at
            for name, at in self.reads.items()
            if measure not in (MEASURES[name], MEASURES[name].lead)
        }
        return replace(self, reads=kept)

    def fits(self, headings: tuple[Heading, ...]) -> bool:
        def has(names: Names) -> bool:
            return find_column(headings, names) is not None

        if not all(map(has, self.needs)):
            return False
        if self.only and any(heading.name not in ("", *self.only) for heading in headings):
            return False
        if not self.reads:
            return True
        held = [
            MEASURES[name]
            for name, names in self.reads.items()
            if find_column(headings, names, MEASURES[name]) is not None
        ]
        # An app's table is known by its main measure, but a person may keep only protein.
        return has(self.date) and any(
            self.by_hand or each.lead in held or each.lead.name not in self.reads for each in held
        )

    def belongs_at(self, place: Place) -> bool:
        label = "\n".join((place.path.rpartition("/")[2], place.sheet, place.above))
        return all(
            re.search(pattern, text, re.IGNORECASE | re.MULTILINE)
            for pattern, text in (
                (self.named, label),
                (self.under, place.path),
                (self.in_workbook, "\n".join(place.sheets)),
            )
            if pattern
        )


@dataclass
class Table:
    """A recognised header and the rows below it."""

    layout: Layout
    place: Place
    headings: tuple[Heading, ...]
    rows: list[Row] = field(default_factory=list)

    def column(self, names: Names) -> int | None:
        return find_column(self.headings, names)

    def column_of(self, measure: Measure) -> int | None:
        return find_column(self.headings, self.layout.reads.get(measure.name), measure)

    def measure_columns(self) -> dict[Measure, int]:
        columns = {measure: self.column_of(measure) for measure in MEASURES.values()}
        return {measure: column for measure, column in columns.items() if column is not None}

    def cells(self, names: Names) -> list[str]:
        column = self.column(names)
        if column is None:
            return [""] * len(self.rows)
        return [cells[column].strip() if column < len(cells) else "" for _, cells in self.rows]
