"""Text files as lines, within the limits on their size."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

from pipeline.errors import UnreadableFileError
from pipeline.ingest.files.discover import MB, RawFile
from pipeline.workspace.text import Decoded, decode

MOST_TABLE_BYTES = 50 * MB
MOST_ROWS = 1_000_000
MOST_CELLS = 15_000_000
MOST_STREAMED_BYTES = 4000 * MB
MOST_STREAMED_ROWS = 10_000_000
LONGEST_LINE = 100_000
PIECE_CHARACTERS = LONGEST_LINE  # so that a line that ends within them needs no measuring
MOST_LINES_IN_A_CELL = 1000
DELIMITERS = ",;\t|"


def table_content(file: RawFile) -> bytes:
    if file.size > MOST_TABLE_BYTES:
        limit = f"{MOST_TABLE_BYTES // MB} MB"
        raise UnreadableFileError(f"larger than the limit of {limit} for a table. Split it by year")
    return file.read(MOST_TABLE_BYTES)


def refuse_past_stream_limit(file: RawFile) -> None:
    if file.size > MOST_STREAMED_BYTES:
        limit = f"{MOST_STREAMED_BYTES // MB // 1000} GB"
        raise UnreadableFileError(f"larger than the limit of {limit}. Export a shorter range")


def as_text(content: bytes) -> Decoded:
    decoded = decode(content)
    if decoded is None:
        raise UnreadableFileError("not text, a workbook or a zip. Export the data as CSV")
    return decoded


def text_lines(content: bytes) -> list[str]:
    return list(chain.from_iterable(map(lines_of, text_pieces(content))))


def text_pieces(content: bytes) -> Iterator[str]:
    text, encoding = as_text(content)
    if _has_more_than(MOST_ROWS + 1, "\n\r", text):
        raise too_many_rows(MOST_ROWS)
    if _has_more_than(MOST_CELLS, DELIMITERS, text):
        raise UnreadableFileError(f"past the limit of {MOST_CELLS:,} cells. Split it by year")
    return streamed_pieces(io.BytesIO(content), encoding)


def _has_more_than(limit: int, marks: str, text: str) -> bool:
    """Of any one of the marks. To find that one is absent is far quicker than to count it."""
    return len(text) > limit and any(mark in text and text.count(mark) > limit for mark in marks)


def too_many_rows(limit: int) -> UnreadableFileError:
    return UnreadableFileError(f"longer than the limit of {limit:,} rows. Split it by year")


def streamed_pieces(stream: IO[bytes], encoding: str) -> Iterator[str]:
    """Whole lines, some hundreds at a time, and not parted inside a quoted cell."""
    with io.TextIOWrapper(stream, encoding, "replace") as text:
        while start := text.read(PIECE_CHARACTERS):
            whole, line_end, begun = start.rpartition("\n")
            later = [begun + text.readline(LONGEST_LINE + 1)]
            quotes = whole.count('"') + later[0].count('"')
            while quotes % 2 and later[-1] and len(later) <= MOST_LINES_IN_A_CELL:
                later.append(text.readline(LONGEST_LINE + 1))
                quotes += later[-1].count('"')
            if max(map(len, later)) > LONGEST_LINE:
                limit = f"{LONGEST_LINE:,} characters"
                raise UnreadableFileError(f"has a line past the limit of {limit}")
            yield "".join([whole, line_end, *later])


def lines_of(piece: str) -> list[str]:
    """With their ends. `str.splitlines` would also part them at a form feed and the like."""
    return io.StringIO(piece).readlines()


def numbered(pieces: Iterable[str]) -> Iterator[tuple[str, range]]:
    """Each with the numbers of its lines."""
    first = 1
    for piece in pieces:
        numbers = range(first, first + piece.count("\n") + (not piece.endswith("\n")))
        yield piece, numbers
        first = numbers.stop
