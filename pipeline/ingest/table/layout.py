"""How a source describes one of its tables, and such a table once it has been found."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from functools import cached_property
from itertools import compress
from typing import Any, Literal, NamedTuple

from pipeline.diary.measures import MEASURES, Measure
from pipeline.diary.own_measures import OwnMeasure
from pipeline.ingest.entries import SECONDS_PER_DAY, Export, Rank
from pipeline.ingest.questions import Question
from pipeline.ingest.table.headings import Heading, find_columns, parse_heading
from pipeline.ingest.table.rows import Columns, Rows
from pipeline.workspace.choices import DateOrder
from pipeline.workspace.config import FileRule

Names = str | int | None
"""Headings to look for, best first, as "a|b"; or a column's index."""
_PADDING = re.compile(r"(?<=\.\d)0{9}$|(?<=\.\d\d)0{8}$")  # of a workbook's numbers
_YES = re.compile(r"yes|y|true|x|[1-9](\.0)?", re.IGNORECASE)


@dataclass(frozen=True)
class ReadingContext:
    """The user's settings as they apply to one file."""

    rule: FileRule
    date_order: DateOrder | None = None
    zone: tzinfo | None = None
    weight_unit: str | None = None
    own_measures: Sequence[OwnMeasure] = ()


class Place(NamedTuple):
    """Where a header was found, for the cases in which the header cannot tell."""

    path: str
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    above: str = ""
    """The lines above the header."""


class Times(NamedTuple):
    """Each row's local day and time. A day is None where the date cannot be read."""

    days: list[int | None]
    clocks: list[int | None]
    order: tuple[str, str] = ("", "")
    """Of day and month, and why, where the spelling leaves it open."""
    question: Question | None = None
    """While this is open, the days show only which rows belong together."""

    def seconds(self) -> list[float]:
        """On the local clock, from a fixed origin."""
        pairs = zip(self.days, self.clocks, strict=True)
        return [(day or 0) * SECONDS_PER_DAY + (clock or 0) for day, clock in pairs]


class LaterColumn(NamedTuple):
    """One that has a measure on days for which that measure's own column is empty."""

    place: int
    doubt: str = ""
    """Why its values are set aside, if it only looks so."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Layout:
    """What tables have in common. What only one app does goes in its `prepare` or `finish`."""

    app: str
    title: str

    # Recognising. Patterns are regular expressions, searched without regard to case.
    records: str | Callable[[Any], Iterable[object]] | None = None
    """In JSON: the keys that lead to the list, as "a.b", or "" if the file is the list. Or else a
    function of the document. A field may be "a.b" too, and "../a" is of the list's owner."""
    needs: tuple[str, ...] = ()
    """Headings that must be present, besides the date and one measure. In JSON, early keys."""
    only: tuple[str, ...] = ()
    """If given, no other headings may be present."""
    named: str = ""
    """Found in the file's name, the sheet's name or a line above the header."""
    found_in: Callable[[Place], object] = bool
    """Any other test of where the table is."""
    unused: str = ""
    """Why this table is not read. A layout with a reason needs no columns."""

    # Columns.
    date: Names = "date"
    time: Names = "time"
    offset: Names = None
    """Each row's distance from UTC."""
    reads: Mapping[str, Names] = field(default_factory=dict)
    """For each measure that the table holds, by name, its column."""
    later: Mapping[str, Sequence[LaterColumn]] = field(default_factory=dict)
    """For a measure that is under other headings on some days, those columns."""
    rows_of: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """For a measure that only some rows hold: a column, and the pattern that they match in it."""
    unit: Names = None
    source: Names = None
    """The app or device that wrote the row. Their rows are merged, as `samples.py` does it."""
    end: Names = None
    """Without it, sources cannot be merged in time, and the fullest counts."""
    updated: Names = None
    """When the row was last written, which shows whether its day was over."""
    device: Names = None
    """Devices count the same walk, so the day goes to the one that counted most."""
    person: Names = None

    # Reading.
    adds: tuple[str, ...] = ()
    """Measures whose rows add up within a day. For the rest, each row is a daily total."""
    keep: Mapping[str, str] = field(default_factory=dict)
    """For each heading, if it is present, the pattern that a row's cell must match in full."""
    ends_at: str = ""
    """A first cell that starts another section of the file."""
    weight_unit: str | None = None
    decimals: str = ""
    """The mark that is decimal in 1.234, unless the table shows another."""
    sifted_by: str = ""
    """For a file that may be huge: a pattern that is in every line worth reading."""
    date_order: DateOrder | None = None
    clock: Literal["local", "utc", "instant", "as written", "none"] = "local"
    """A time in UTC goes to the user's zone, unless it is "as written". With "utc" so does one
    without a zone, and with "instant" one with any. With "none", only its calendar day counts."""
    by_hand: bool = False
    """People write this table, so it may have notes, subtotals, repeated rows or a date written
    once, and its headings are matched loosely."""
    rank: Rank = Rank.ORDINARY
    prepare: "Callable[[Table, ReadingContext, Export], Table] | None" = None
    """The source's own first step, on each batch of rows. It may change them, or the layout."""
    finish: "Callable[[Table, Export], None] | None" = None
    """The source's own last step, given the table with its times and what was read from it."""

    @cached_property
    def fields(self) -> list[str]:
        """Every column that it names."""
        names = (
            *(self.date, self.time, self.end, self.offset, self.unit, self.source),
            *(self.updated, self.device, self.person, *self.reads.values(), *self.keep),
            *(column for column, _ in self.rows_of.values()),
        )
        return [name for name in dict.fromkeys(names) if isinstance(name, str)]

    def columns_in(
        self, headings: tuple[Heading, ...], names: Names, measure: Measure | None = None
    ) -> tuple[int, ...]:
        return find_columns(headings, names, measure, self.by_hand)

    def fits(self, headings: tuple[Heading, ...]) -> bool:
        if not all(self.columns_in(headings, names) for names in self.needs):
            return False
        allowed = {"", *(name.replace(" ", "") for name in self.only)}
        if self.only and any(heading.key not in allowed for heading in headings):
            return False
        if not self.reads:
            return True
        held = [
            MEASURES[name]
            for name, names in self.reads.items()
            if self.columns_in(headings, names, MEASURES[name])
        ]
        # An app's table is known by its main measure, but a person may keep only protein.
        return bool(self.columns_in(headings, self.date)) and any(
            self.by_hand or each.lead in held or each.lead.name not in self.reads for each in held
        )

    def belongs_at(self, place: Place) -> bool:
        label = "\n".join((place.path.rpartition("/")[2], place.sheet, place.above))
        is_named = re.search(self.named, label, re.IGNORECASE | re.MULTILINE)
        return bool(is_named and self.found_in(place))


def under(folders: str) -> Callable[[Place], object]:
    """For `found_in`: a pattern in the file's path."""
    return lambda place: re.search(folders, place.path, re.IGNORECASE)


@dataclass
class Table:
    """A recognised header and the rows below it."""

    layout: Layout
    place: Place
    headings: tuple[Heading, ...]
    rows: Rows
    titles: tuple[str, ...] = ()
    """The headings as they are written."""
    titles_above: tuple[str, ...] = ()
    first_column: int = 0
    """In its sheet, where tables stand side by side."""
    has_header: bool = True
    guessed_column: int | None = None
    """One without a heading, which is read as a weight only because its values move like one."""
    later_rows: Iterable[Rows] = ()
    """Of a table that is too long to hold at once."""
    times: Times | None = None
    """Once its dates have been read, which is done only once."""

    def columns(self, names: Names, measure: Measure | None = None) -> tuple[int, ...]:
        return self.layout.columns_in(self.headings, names, measure)

    def column(self, names: Names) -> int | None:
        return None if names is None else next(iter(self.columns(names)), None)

    def column_of(self, measure: Measure) -> int | None:
        return next(iter(self.columns(self.layout.reads.get(measure.name), measure)), None)

    @property
    def names_its_dates(self) -> bool:
        """An empty heading also passes for that of the dates."""
        column = self.column(self.layout.date)
        return column is not None and bool(self.headings[column].name)

    def retitled(self, titles: Sequence[str]) -> "Table":
        titles = tuple(title.strip() for title in titles)
        return replace(self, titles=titles, headings=tuple(map(parse_heading, titles)))

    def only(self, wanted: Iterable[object]) -> "Table":
        wanted, times = list(wanted), self.times
        if times:
            days, clocks = (list(compress(values, wanted)) for values in times[:2])
            times = Times(days, clocks, times.order, times.question)
        return replace(self, rows=self.rows.only(wanted), times=times)

    def with_layout(self, **changes: Any) -> "Table":
        return replace(self, layout=replace(self.layout, **changes))

    def with_column(self, title: str, cells: Sequence[str]) -> "Table":
        """In place of the column with that heading, or else last."""
        at = self.column(title)
        columns = [cells if each == at else self.cells(each) for each in range(len(self.titles))]
        table = self.retitled([*self.titles, title]) if at is None else self
        block = Columns(self.rows.lines, [*columns, cells] if at is None else columns)
        return replace(table, rows=Rows.in_blocks([block]))

    def says_yes(self, names: Names) -> list[bool]:
        cells = self.cells(names)
        yeses = set(filter(_YES.fullmatch, set(cells)))
        return list(map(yeses.__contains__, cells))

    def by_line(self, names: Names) -> dict[int, str]:
        """A column's cells under the numbers of their lines, by which entries know their rows."""
        return dict(zip(self.rows.lines, self.cells(names), strict=True))

    def title_of(self, column: int) -> str:
        is_titled = self.has_header and column < len(self.titles) and self.titles[column]
        return self.titles[column] if is_titled else f"column {self.first_column + column + 1}"

    def sample(self) -> list[str]:
        """The header and the first rows, to show with a question."""
        rows = [self.titles] * self.has_header + [tuple(row.cells) for row in self.rows[:2]]
        return [" | ".join(_PADDING.sub("", cell.strip()) for cell in cells) for cells in rows]

    def measure_columns(self) -> dict[Measure, int]:
        read = (measure for name, measure in MEASURES.items() if name in self.layout.reads)
        columns = {measure: self.column_of(measure) for measure in read}
        return {measure: column for measure, column in columns.items() if column is not None}

    def all_columns_of(self, measure: Measure) -> list[int]:
        """Its own first, and then those that surely fill its gaps."""
        own, later = self.column_of(measure), self.layout.later.get(measure.name, ())
        return [] if own is None else [own, *(each.place for each in later if not each.doubt)]

    def cells(self, names: Names) -> Sequence[str]:
        column = self.column(names)
        return [""] * len(self.rows) if column is None else self.rows.column(column)
