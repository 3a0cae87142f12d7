"""Tables too long to hold, of which few rows matter: they are sifted as they stream past."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import compress

from pipeline.ingest.files.discover import RawFile
from pipeline.ingest.formats.delimited import split_piece
from pipeline.ingest.formats.text import (
    MOST_STREAMED_ROWS,
    lines_of,
    numbered,
    refuse_past_stream_limit,
    streamed_pieces,
    too_many_rows,
)
from pipeline.ingest.table.layout import Table
from pipeline.ingest.table.rows import Rows

ROWS_AT_ONCE = 5000


def sifted(
    table: Table, file: RawFile, encoding: str, delimiter: str, advance: Callable[[int], None]
) -> Table:
    """`table` was found in the file's first lines, and `encoding` is theirs."""
    refuse_past_stream_limit(file)
    encoding = "utf_8" if encoding == "ascii" else encoding
    first_line, is_wanted = table.rows[0].line, re.compile(table.layout.sifted_by).search

    def batches() -> Iterator[Rows]:
        lines, numbers, kept, position = list[str](), list[int](), 0, 0
        for piece, piece_numbers in numbered(streamed_pieces(file.open(), encoding)):
            wanted = list(map(is_wanted, piece_lines := lines_of(piece)))
            lines += compress(piece_lines, wanted)
            numbers += compress(piece_numbers, wanted)
            advance(position := position + len(piece))
            if len(lines) >= ROWS_AT_ONCE:
                if (kept := kept + len(lines)) > MOST_STREAMED_ROWS:
                    raise too_many_rows(MOST_STREAMED_ROWS)
                yield below_header(lines, numbers)
                lines, numbers = [], []
        yield below_header(lines, numbers)

    def below_header(lines: list[str], numbers: list[int]) -> Rows:
        start = bisect_left(numbers, first_line)
        return Rows.in_blocks([split_piece("".join(lines[start:]), numbers[start:], delimiter)])

    later_rows = batches()
    return replace(table, rows=next(later_rows), later_rows=later_rows)
