"""Lines of text as rows of cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import compress

from pipeline.ingest.formats.text import DELIMITERS, lines_of, numbered
from pipeline.ingest.table.rows import Block, Packed, Row, Rows, packed

_DATE_LIKE = re.compile(r"\d{1,4}[-./]\d\d?[-./]\d{1,4}|\d\d?\W?[A-Za-z]{3,9}\W{1,2}\d{4}")
# `March 3, 2025` without quotes. In `Mar 3, 2025, 80` the second number may be calories.
_COMMA_IN_DATE = re.compile(r"(?:[A-Za-z]+day, )?[A-Za-z]{3,9}\.? \d\d?, (?:19|20)\d\d(?= \w|,\S)")
_LINES_SEARCHED = 50
_END_OF_ROW = "\x1e"  # ASCII's record separator

_reader = partial(csv.reader, skipinitialspace=True, strict=True)


def splittings(lines: list[str], *, has_header: bool = True) -> Iterator[tuple[str, Rows]]:
    """The lines under each separator that they hold, likeliest first."""
    sample = "".join(lines)
    marks = sorted(DELIMITERS, key=sample.count, reverse=True)
    marks = [mark for mark in marks if mark in sample] or marks[:1]
    if not has_header:  # with only numbers to go by, commas may be decimal and spaces may separate
        marks = [*sorted(marks, key=lambda mark: mark == ","), " "]
    return ((mark, split_pieces([sample], mark)) for mark in marks)


def split_rows(lines: list[str], delimiter: str) -> list[Row]:
    """Rows that can be edited, with the empty ones."""
    tidied = lines_of(_tidied("".join(lines), delimiter))
    return list(map(Row, *_row_by_row(tidied, range(1, len(tidied) + 1), delimiter)))


def split_pieces(pieces: Iterable[str], delimiter: str) -> Rows:
    return Rows.in_blocks(split_piece(*piece, delimiter) for piece in numbered(pieces))


def split_piece(piece: str, numbers: Sequence[int], delimiter: str) -> Block:
    """`numbers` are those of its lines. Empty rows, which may run to a million, are dropped."""
    piece = _tidied(piece, delimiter)
    cells = _cells_in_one_go(piece, delimiter)
    columns = _even_columns(cells, len(numbers))
    if any(map(all, columns)):  # a column without a gap shows that no row is empty
        return Packed(numbers, columns, [len(columns)] * len(numbers))
    rows = list(_uneven_rows(cells))
    if len(rows) != len(numbers):  # a quote ran on past the end of its line
        numbers, rows = _row_by_row(lines_of(piece), numbers, delimiter)
    is_filled = list(map(any, rows))
    return packed(list(compress(numbers, is_filled)), list(compress(rows, is_filled)))


def _tidied(piece: str, delimiter: str) -> str:
    """So that each delimiter outside quotes parts two cells."""
    if delimiter == " ":  # any run of spaces or tabs
        return "".join(" ".join(line.split()) + "\n" for line in lines_of(piece))
    first_lines = piece.split("\n", _LINES_SEARCHED)[:_LINES_SEARCHED]
    if delimiter == "," and any(map(_COMMA_IN_DATE.match, first_lines)):
        return _COMMA_IN_DATE.sub(lambda date: date[0].replace(",", ""), piece)
    return piece


def _cells_in_one_go(piece: str, delimiter: str) -> list[str]:
    """Every cell, with `_END_OF_ROW` after each row's last. Empty if there are stray quotes.

    To read the lines as one long row takes half the time of reading them one by one.
    """
    if not piece or _END_OF_ROW in piece:
        return []
    ended = piece if piece.endswith("\n") else piece + "\n"
    as_one_line = ended.replace("\n", delimiter + _END_OF_ROW + delimiter).removesuffix(delimiter)
    try:
        cells = next(_reader([as_one_line], delimiter=delimiter))
    except csv.Error:
        return []
    has_dittos = f'"{delimiter}"' in piece and delimiter in cells
    return [] if has_dittos else cells


def _even_columns(cells: list[str], lines: int) -> list[list[str]]:
    """Empty unless each line is a row, and all are of one width."""
    width = cells.index(_END_OF_ROW) if cells else 0
    is_even = cells[width :: width + 1] == [_END_OF_ROW] * lines
    return [cells[at :: width + 1] for at in range(width)] if is_even else []


def _uneven_rows(cells: list[str]) -> Iterator[list[str]]:
    start = 0
    while start < len(cells):
        end = cells.index(_END_OF_ROW, start)
        yield cells[start:end]
        start = end + 1


def _row_by_row(
    lines: list[str], numbers: Sequence[int], delimiter: str
) -> tuple[list[int], list[list[str]]]:
    """The number of each row's first line, and its cells."""
    starts, rows, done = [], [], 0
    while done < len(lines):
        start = done
        rest = _reader(map(lines.__getitem__, range(done, len(lines))), delimiter=delimiter)
        with suppress(csv.Error):
            for cells in rest:
                end = start + rest.line_num
                if delimiter in cells or (
                    end > done + 1 and _swallows_rows(lines[done:end], delimiter)
                ):
                    break
                starts.append(numbers[done])
                rows.append(cells)
                done = end
        if done < len(lines):
            starts.append(numbers[done])
            rows.append(_with_stray_quotes(lines[done].rstrip("\n"), delimiter))
            done += 1
    return starts, rows


def _swallows_rows(lines: list[str], delimiter: str) -> bool:
    """Whether a quoted stretch holds what are plainly rows: a date where the first line has one."""
    first, *others = (line.split(delimiter) for line in lines)
    dates = [at for at, cell in enumerate(first) if _DATE_LIKE.search(cell)]
    return any(
        len(cells) > max(at, 1) and _DATE_LIKE.match(cells[at].strip('" '))
        for cells in others
        for at in dates[:1]
    )


def _with_stray_quotes(line: str, delimiter: str) -> list[str]:
    """A ditto mark, or a quote in someone's note, must not swallow the cells after it."""
    mark = re.escape(delimiter)
    cell = re.compile(rf' *"(?!{mark})((?:[^"]|"")*)" *(?={mark}|$)|([^{mark}]*)')
    cells, position = [], 0
    while position <= len(line) and (found := cell.match(line, position)):
        cells.append(found[2] if found[1] is None else found[1].replace('""', '"'))
        position = found.end() + 1
    return cells
