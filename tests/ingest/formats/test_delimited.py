import csv
import io

from helpers import column, put
from hypothesis import given
from hypothesis import strategies as st

from pipeline.ingest.formats.delimited import split_pieces, split_rows
from pipeline.ingest.formats.text import lines_of

DELIMITERS = st.sampled_from(",;\t| ")


def filled(rows):
    return [(row.line, row.cells) for row in rows if any(row.cells)]


@given(st.lists(st.sampled_from([*',,;;\t|  ""\n\n\nab1\x1e', "2024-01-01"])), DELIMITERS)
def test_a_piece_read_in_one_go_gives_the_rows_of_one_read_line_by_line(parts, delimiter):
    text = "".join(parts)
    in_one_go = split_pieces([text] if text else [], delimiter)
    assert filled(in_one_go) == filled(split_rows(lines_of(text), delimiter))


@given(st.lists(st.lists(st.from_regex(r'\A[a-c][a-c ,;"\n]{0,4}\Z'), min_size=1, max_size=3)))
def test_what_the_csv_module_writes_reads_back(rows):
    written = io.StringIO()
    csv.writer(written, lineterminator="\n").writerows(rows)
    assert [row.cells for row in split_pieces([written.getvalue()], ",")] == rows


def test_a_title_of_nothing_but_quotes_is_passed_over(track):
    put("raw/diary.csv", '""""""\ndate,weight_kg\n2024-01-01,80\n')
    track("ingest")
    assert column("weight_kg") == {"2024-01-01": 80}
