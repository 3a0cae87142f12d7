"""Text files and workbooks as rows of text cells."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from python_calamine import CalamineError, CalamineWorkbook

from pipeline.errors import UnreadableFileError
from pipeline.ingest.files.discover import MB, RawFile
from pipeline.workspace.text import Decoded, decode

MOST_TABLE_BYTES = 50 * MB
MOST_ROWS = 1_000_000
MOST_SHEET_CELLS = 5_000_000
LONGEST_LINE = 100_000
DELIMITERS = ",;\t|"
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_CELL_REFERENCE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)(\d{1,12})""")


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
    rows: list[Row] = []
    done = 0
    while done < len(lines):
        start = done
        rest = (lines[index] for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                rows.append(Row(done + 1, cells))
                done = start + reader.line_num
        except csv.Error:
            # A stray quote in someone's note must not swallow the days after it.
            line = lines[done].rstrip("\n")
            line = line.replace('"', "") if line.count('"') % 2 else line
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            rows.append(Row(done + 1, cells))
            done += 1
    return rows


def workbook_sheets(content: bytes) -> dict[str, list[Row]]:
    try:
        if content.startswith(b"PK"):
            _refuse_huge_workbook(content)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = {}
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            rows = enumerate(sheet.to_python(skip_empty_area=False), start=1)
            sheets[name] = [Row(line, list(map(_cell_text, cells))) for line, cells in rows]
    except (CalamineError, ValueError, OverflowError, NotImplementedError, RuntimeError):
        advice = "Save it again as xlsx or CSV, without a password"
        raise UnreadableFileError(f"not a workbook that can be opened. {advice}") from None
    return sheets


def _refuse_huge_workbook(content: bytes) -> None:
    """A sheet is held as a full rectangle, so one far-off cell can claim all the memory."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_TABLE_BYTES:
            limit = f"{MOST_TABLE_BYTES // MB} MB"
            raise UnreadableFileError(f"unpacks past the limit of {limit}. Save the sheet as CSV")
        cells = 0
        for member in archive.infolist():
            references = _CELL_REFERENCE.findall(archive.read(member))
            last_row = max((int(row) for letters, row in references if letters), default=0)
            cells += last_row * max(map(_column_number, {pair[0] for pair in references} | {b""}))
    if cells > MOST_SHEET_CELLS:
        limit = f"{MOST_SHEET_CELLS:,} cells"
        raise UnreadableFileError(f"spans more than the limit of {limit}. Save the sheet as CSV")


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters[:8].upper():
        number = number * 26 + letter - ord("A") + 1
    return number


def _cell_text(cell: object) -> str:
    if isinstance(cell, float):
        # Never three decimals, which could pass for a thousands separator.
        return f"{cell:.0f}" if cell.is_integer() else f"{cell:.10f}"
    if isinstance(cell, timedelta):
        return str(cell % timedelta(days=1))
    return cell.isoformat(" ", "seconds") if isinstance(cell, datetime) else str(cell)
