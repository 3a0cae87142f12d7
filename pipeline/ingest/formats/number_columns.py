"""Two numeric columns from any table, for `track fit`."""

import re
from pathlib import Path
from typing import NamedTuple

from pipeline.diary.quantities import decimal_marks, parse_quantity
from pipeline.errors import DataError, UnreadableFileError
from pipeline.ingest.files.discover import READ_ERRORS, file_on_disk
from pipeline.ingest.formats.delimited import split_rows, splittings
from pipeline.ingest.formats.text import table_content, text_lines
from pipeline.ingest.formats.workbook import WORKBOOK_STARTS, workbook_sheets
from pipeline.ingest.table.headings import folded
from pipeline.ingest.table.rows import Row

FEWEST_POINTS = 2
LARGEST_NUMBER = 1e15
SAMPLE_ROWS = 200


class Pairs(NamedTuple):
    names: tuple[str, str]
    points: list[tuple[float, float]]
    skipped_lines: list[int]


def _numbers_in(row: Row) -> int:
    return sum(parse_quantity(cell) is not None for cell in row.cells)


def _rows(path: Path) -> tuple[list[Row], str]:
    content = table_content(file_on_disk(path, path.name))
    if content.startswith(WORKBOOK_STARTS):
        sheets = [rows for rows in workbook_sheets(content).values() if isinstance(rows, list)]
        return max(sheets, key=len, default=[]), ","
    lines = text_lines(content)
    delimiter, _ = max(
        splittings(lines[:SAMPLE_ROWS], has_header=False),
        key=lambda split: sum(_numbers_in(row) > 1 for row in split[1]),
    )
    return split_rows(lines, delimiter), delimiter


def read_pairs(path: Path, x: str | None, y: str | None) -> Pairs:
    try:
        rows, delimiter = _rows(path)
    except (UnreadableFileError, *READ_ERRORS) as error:
        raise DataError(f"{path}: {error}.") from None
    rows = [row for row in rows if "".join(row.cells).strip()]
    start = next((index for index, row in enumerate(rows) if _numbers_in(row) > 1), None)
    if start is None:
        raise DataError(f"{path} has no row with two numbers.")
    headers = [
        row for row in rows[:start] if sum(map(bool, row.cells)) > 1 and not _numbers_in(row)
    ]
    header = headers[-1] if headers else Row(0, [])
    rows = [row for row in rows if row.line > header.line] if headers else rows[start:]
    sample, width = rows[:SAMPLE_ROWS], max(len(row.cells) for row in rows)
    numeric = [
        column
        for column in range(width)
        if 2 * sum(parse_quantity(row.cell(column)) is not None for row in sample)
        > sum(bool(row.cell(column)) for row in sample)
    ]
    asked = [_find(name, header, width, path) if name else None for name in (x, y)]
    spare = [column for column in numeric if column not in asked]
    if len(spare) < asked.count(None):
        raise DataError(f"{path} needs two numeric columns. Say which is x and which is y.", "x")
    columns = [spare.pop(0) if column is None else column for column in asked]
    xs, ys = (_numbers(rows, column, delimiter, path) for column in columns)
    points, skipped = [], []
    for row, across, up in zip(rows, xs, ys, strict=True):
        if across is None or up is None or row.cell(0).lower().startswith("total"):
            skipped.append(row.line)
        else:
            points.append((across, up))
    names = (header.cell(columns[0]) or "x", header.cell(columns[1]) or "y")
    if len({across for across, _ in points}) < FEWEST_POINTS:
        raise DataError(f"A line needs points at two or more values of {names[0]}.")
    return Pairs(names, points, skipped)


def _find(name: str, header: Row, width: int, path: Path) -> int:
    wanted, headings = folded(name), [folded(cell.strip()) for cell in header.cells]
    without_units = [re.sub(r"\s*[(\[].*", "", heading) for heading in headings]
    for names in (headings, without_units):
        if wanted in names:
            return names.index(wanted)
    if name.isdecimal() and 1 <= int(name[:9]) <= width:
        return int(name[:9]) - 1
    found = ", ".join(header.cells) or f"1 to {width}"
    raise DataError(f"{path} has no column {name}. Columns found: {found}.")


def _numbers(rows: list[Row], column: int, delimiter: str, path: Path) -> list[float | None]:
    texts = [row.cell(column) for row in rows]
    distinct = set(texts)
    marks = decimal_marks(distinct) or ("" if delimiter == ";" else ".")
    amounts = {text: parse_quantity(text, marks) for text in distinct}
    for row, text in zip(rows, texts, strict=True) if not marks else ():
        if amounts[text] != parse_quantity(text):
            raise DataError(
                f"{path}, line {row.line}: {text} could be a decimal or a number in the "
                "thousands. Save the file without thousands separators, or with a fourth decimal."
            )
    return [
        amount.value if (amount := amounts[text]) and abs(amount.value) < LARGEST_NUMBER else None
        for text in texts
    ]
