"""raw/manual.csv: days typed in with `track log` or by hand, which win over any export."""

import re
from dataclasses import replace

from pipeline.ingest.entries import Export, Rank
from pipeline.ingest.sources import typed
from pipeline.ingest.tables.layout import Table

PARTIAL = "partial"
"""The column that lists the measures which were logged before their day was over."""


def _mark_partial(table: Table, export: Export) -> None:
    column = table.column(PARTIAL)
    marks = {row.line: re.findall(r"\w+", row.cell(column).lower()) for row in table.rows}
    export.entries = [e._replace(unfinished=e.measure in marks[e.line]) for e in export.entries]


_CORRECTIONS = replace(
    typed.LAYOUTS[0],
    title="your own log",
    adds=(),
    rank=Rank.CORRECTION,
    adapt=None,
    finish=_mark_partial,
)


def as_corrections(table: Table) -> Table:
    return replace(table, layout=_CORRECTIONS)
