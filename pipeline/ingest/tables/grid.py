"""Text files as rows of text cells."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from pipeline.errors import UnreadableFileError
from pipeline.ingest.files.discover import MB, RawFile
from pipeline.workspace.text import Decoded, decode

MOST_TABLE_BYTES = 50 * MB
MOST_ROWS = 1_000_000
LONGEST_LINE = 100_000
DELIMITERS = ",;\t|"
_DATE_LIKE = re.compile(r"\d{1,4}[-./]\d\d?[-./]\d{1,4}|\d\d?\W?[A-Za-z]{3,9}\W{1,2}\d{4}")
# `March 3, 2025` without quotes. In `Mar 3, 2025, 80` the second number may be calories.
_COMMA_IN_DATE = re.compile(r"(?:[A-Za-z]+day, )?[A-Za-z]{3,9}\.? \d\d?, (?:19|20)\d\d(?= \w|,\S)")
_LINES_SEARCHED = 50


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column].strip() if column is not None and column < len(self.cells) else ""


def table_content(file: RawFile) -> bytes:
    if file.size > MOST_TABLE_BYTES:
        limit = f"{MOST_TABLE_BYTES // MB} MB"
        raise UnreadableFileError(f"larger than the limit of {limit} for a table. Split it by year")
    return file.read(MOST_TABLE_BYTES)


def as_text(content: bytes) -> Decoded:
    decoded = decode(content)
    if decoded is None:
        raise UnreadableFileError("not text, a workbook or a zip. Export the data as CSV")
    return decoded


def text_lines(content: bytes) -> list[str]:
    text = as_text(content).text
    if max(text.count("\n"), text.count("\r")) > MOST_ROWS:
        raise UnreadableFileError(f"longer than the limit of {MOST_ROWS:,} rows. Split it by year")
    lines = io.StringIO(text, newline=None).readlines()
    if max(map(len, lines), default=0) > LONGEST_LINE:
        raise UnreadableFileError(f"has a line past the limit of {LONGEST_LINE:,} characters")
    return lines


def splittings(lines: list[str], *, has_header: bool = True) -> Iterator[tuple[str, list[Row]]]:
    """The lines under each separator that they hold, likeliest first."""
    sample = "".join(lines)
    marks = sorted(DELIMITERS, key=sample.count, reverse=True)
    marks = [mark for mark in marks if mark in sample] or marks[:1]
    if not has_header:  # with only numbers to go by, commas may be decimal and spaces may separate
        marks = [*sorted(marks, key=lambda mark: mark == ","), " "]
    return ((mark, split_rows(lines, mark)) for mark in marks)


def split_rows(lines: list[str], delimiter: str) -> list[Row]:
    if delimiter == " ":  # any run of spaces or tabs
        lines = [" ".join(line.split()) for line in lines]
    if delimiter == "," and any(map(_COMMA_IN_DATE.match, lines[:_LINES_SEARCHED])):
        lines = [_COMMA_IN_DATE.sub(lambda date: date[0].replace(",", ""), line) for line in lines]
    rows: list[Row] = []
    done = 0
    while done < len(lines):
        start = done
        rest = (lines[index] for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        with suppress(csv.Error):
            for cells in reader:
                end = start + reader.line_num
                if delimiter in cells or (
                    end > done + 1 and _swallows_rows(lines[done:end], delimiter)
                ):
                    break
                rows.append(Row(done + 1, cells))
                done = end
        if done < len(lines):
            rows.append(Row(done + 1, _with_stray_quotes(lines[done].rstrip("\n"), delimiter)))
            done += 1
    return rows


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
