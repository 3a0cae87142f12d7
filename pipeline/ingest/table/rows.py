"""Rows of text cells, which are read a column at a time and held in little memory."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, compress, count, zip_longest
from operator import not_
from typing import NamedTuple, Protocol, TypeVar, overload

HEADER_SEARCH_ROWS = 50
MOST_SHARED_TEXTS = 100_000
SAMPLE_SHARE = 1 / 8
_BETWEEN_CELLS = "\r"  # no decoded line holds one

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column].strip() if column is not None and column < len(self.cells) else ""

    @property
    def is_blank(self) -> bool:
        return not "".join(self.cells).strip()


def picked(items: Sequence[Item], indexes: Sequence[int]) -> Sequence[Item]:
    if type(indexes) is range and indexes.step == 1:
        return items[indexes.start : indexes.stop]
    return list(map(items.__getitem__, indexes))


def joined(pieces: Iterable[Iterable[Item]]) -> list[Item]:
    """As `itertools.chain`, but each piece is copied at once."""
    items: list[Item] = []
    for piece in pieces:
        items += piece
    return items


def once_each(convert: Callable[[Key], Item], keys: Sequence[Key]) -> list[Item]:
    """`map`, for a column that repeats itself."""
    converted = {key: convert(key) for key in set(keys)}
    return list(map(converted.__getitem__, keys))


def where_each(is_wanted: Callable[[Key], object], keys: Sequence[Key]) -> list[int]:
    """The indexes of the keys that pass a test, in a column that repeats itself."""
    wanted = set(filter(is_wanted, set(keys)))
    return where(map(wanted.__contains__, keys)) if wanted else []


def where(flags: Iterable[object]) -> list[int]:
    return list(compress(count(), flags))


def shared(pieces: Iterable[Sequence[str]]) -> list[str]:
    """One after another, with a single copy of each text."""
    texts: list[str] = []
    known: dict[str, str] = {}
    for piece in pieces:
        if len(known) > MOST_SHARED_TEXTS:
            known.clear()
        texts += map(known.setdefault, piece, piece)
    return texts


class Block(Protocol):
    """Some rows, however they are stored."""

    lines: Sequence[int]
    widths: Sequence[int]

    def row(self, index: int) -> Row: ...
    def column(self, index: int) -> Sequence[str]: ...
    def texts(self, but_not: Container[int]) -> Iterable[str]:
        """Its cells, in any order. Those of the columns named may be left out."""


class Listed:
    """It hands back the very rows that it was given, so that they can be edited."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows
        self.lines: Sequence[int] = [row.line for row in rows]
        self.widths: Sequence[int] = [len(row.cells) for row in rows]

    def row(self, index: int) -> Row:
        return self._rows[index]

    def column(self, index: int) -> Sequence[str]:
        return [cells[index].strip() if index < len(cells) else "" for _, cells in self._rows]

    def texts(self, but_not: Container[int]) -> Iterable[str]:
        return chain.from_iterable(row.cells for row in self._rows)


class Columns:
    def __init__(self, lines: Sequence[int], columns: Sequence[Sequence[str]]) -> None:
        self._columns = columns
        self.lines = lines
        self.widths: Sequence[int] = [len(columns)] * len(lines)

    def row(self, index: int) -> Row:
        return Row(self.lines[index], [column[index] for column in self._columns])

    def column(self, index: int) -> Sequence[str]:
        return self._columns[index] if index < len(self._columns) else [""] * len(self.lines)

    def texts(self, but_not: Container[int]) -> Iterable[str]:
        return chain.from_iterable(self._columns)


class Packed:
    """Each column is one string until it is asked for, which most never are."""

    def __init__(
        self, lines: Sequence[int], columns: Sequence[Sequence[str]], widths: list[int]
    ) -> None:
        self._columns = tuple(map(_BETWEEN_CELLS.join, columns))
        self._first = Row(lines[0], [column[0] for column in columns[: widths[0]]])
        self.lines = lines
        self.widths: Sequence[int] = widths

    def row(self, index: int) -> Row:
        if not index:  # often a header, and the only row wanted whole
            return self._first
        columns = _unpacked(self._columns)[: self.widths[index]]
        return Row(self.lines[index], [column[index] for column in columns])

    def column(self, index: int) -> Sequence[str]:
        if index >= len(self._columns):
            return [""] * len(self.lines)
        return list(map(str.strip, self._columns[index].split(_BETWEEN_CELLS)))

    def texts(self, but_not: Container[int]) -> Iterable[str]:
        columns = (column for at, column in enumerate(self._columns) if at not in but_not)
        return chain.from_iterable(column.split(_BETWEEN_CELLS) for column in columns)


@lru_cache(maxsize=2)
def _unpacked(columns: tuple[str, ...]) -> list[list[str]]:
    return [column.split(_BETWEEN_CELLS) for column in columns]


def packed(lines: Sequence[int], rows: list[list[str]]) -> Block:
    widths = list(map(len, rows))
    # Padding every row out to a freak would take more room than it saves.
    if not rows or max(widths) > 4 * sum(widths) / len(rows) + 16:
        return Listed(list(map(Row, lines, rows)))
    return Packed(lines, list(zip_longest(*rows, fillvalue="")), widths)


def _end_to_end(lines: Sequence[Sequence[int]]) -> Sequence[int]:
    """Mostly every line is a row, and then their numbers take no room."""
    if lines and all(each and type(each) is range for each in lines):
        whole = range(lines[0][0], lines[-1][-1] + 1)
        if len(whole) == sum(map(len, lines)):
            return whole
    return array("q", chain.from_iterable(lines))


class _Store:
    def __init__(self, blocks: Iterable[Block]) -> None:
        self.blocks = list(blocks)
        self.starts = [0, *accumulate(len(block.lines) for block in self.blocks)]
        self.lines = _end_to_end([block.lines for block in self.blocks])
        self.widths = joined(block.widths for block in self.blocks)
        self._columns: dict[int, Sequence[str]] = {}

    def row(self, index: int) -> Row:
        at = bisect_right(self.starts, index) - 1
        return self.blocks[at].row(index - self.starts[at])

    def column(self, index: int) -> Sequence[str]:
        if index not in self._columns:
            pieces = (block.column(index) for block in self.blocks)
            self._columns[index] = next(pieces) if len(self.blocks) == 1 else shared(pieces)
        return self._columns[index]

    def columns_without(self, pattern: re.Pattern[str]) -> set[int]:
        """Of those that are unpacked already, and so quick to search."""
        columns = self._columns.items()
        return {at for at, cells in columns if not pattern.search(" ".join(set(cells)))}


class Rows(Sequence[Row]):
    """A selection from stored rows. To take a narrower one copies no cells."""

    def __init__(self, store: _Store, indexes: Sequence[int]) -> None:
        self._store = store
        self._indexes = indexes

    @staticmethod
    def in_blocks(blocks: Iterable[Block]) -> "Rows":
        store = _Store(blocks)
        return Rows(store, range(len(store.lines)))

    @staticmethod
    def of(rows: Sequence[Row]) -> "Rows":
        return rows if isinstance(rows, Rows) else Rows.in_blocks([Listed(rows)])

    def __len__(self) -> int:
        return len(self._indexes)

    def __iter__(self) -> Iterator[Row]:
        return map(self._store.row, self._indexes)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> "Rows": ...
    def __getitem__(self, index: int | slice) -> "Row | Rows":
        if isinstance(index, slice):
            return self.take(range(len(self))[index])
        return self._store.row(self._indexes[index])

    def take(self, indexes: Sequence[int]) -> "Rows":
        return self._narrowed(picked(self._indexes, indexes))

    def only(self, wanted: Iterable[object]) -> "Rows":
        return self._narrowed(array("q", compress(self._indexes, wanted)))

    def _narrowed(self, indexes: Sequence[int]) -> "Rows":
        rows, store = Rows(self._store, indexes), self._store
        # A look at a few rows must not unpack whole columns.
        is_sample = len(store.blocks) > 1 and len(rows) < SAMPLE_SHARE * len(store.lines)
        return Rows.of(list(rows)) if is_sample else rows

    def without_blanks(self) -> "Rows":
        blank = {index for index in where(map(not_, self.column(0))) if self[index].is_blank}
        return self.only(index not in blank for index in range(len(self))) if blank else self

    def column(self, index: int) -> Sequence[str]:
        """Without the spaces round each cell."""
        return picked(self._store.column(index), self._indexes)

    @property
    def lines(self) -> Sequence[int]:
        return picked(self._store.lines, self._indexes)

    @property
    def widths(self) -> Sequence[int]:
        return picked(self._store.widths, self._indexes)

    def width_of(self, index: int) -> int:
        return self._store.widths[self._indexes[index]]

    def having(self, pattern: re.Pattern[str]) -> set[int]:
        """The indexes of the rows in which it is found."""
        lines, searched = set[int](), set[str]()
        cleared = self._store.columns_without(pattern) if len(self._store.blocks) > 1 else ()
        for block in self._store.blocks:
            texts = set(block.texts(but_not=cleared)) - searched
            if pattern.search(" ".join(texts)):
                rows = map(block.row, range(len(block.lines)))
                lines |= {row.line for row in rows if pattern.search(" ".join(row.cells))}
            elif len(searched) < MOST_SHARED_TEXTS:
                searched |= texts
        return set(where(map(lines.__contains__, self.lines))) if lines else set()
