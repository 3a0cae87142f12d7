"""raw/manual.csv: days typed in with `track log` or by hand, which win over any export."""

from dataclasses import replace

from pipeline.ingest.entries import Export, Rank
from pipeline.ingest.sources import typed
from pipeline.ingest.tables.layout import Table
from pipeline.ingest.tables.reader import listed_in

# Each of these columns lists measures of its row.
PARTIAL = "partial"  # logged before their day was over
CONFIRMED = "confirmed"  # right, however they look
DELETED = "deleted"  # wrong, in whichever export


def _apply_lists(table: Table, export: Export) -> None:
    partial, confirmed = (
        {
            row.line: listed_in(cell)
            for row, cell in zip(table.rows, table.cells(name), strict=True)
            if cell
        }
        for name in (PARTIAL, CONFIRMED)
    )
    export.entries = [
        entry._replace(
            unfinished=entry.measure in partial.get(entry.line, ()),
            confirmed=entry.measure in confirmed.get(entry.line, ()),
        )
        for entry in export.entries
    ]


def as_corrections(table: Table) -> Table:
    layout = replace(
        typed.LAYOUT,
        title="your own log",
        date=table.layout.date if table.layout.by_hand else typed.DATE,
        adds=(),
        rank=Rank.CORRECTION,
        finish=_apply_lists,
        withdrawn=DELETED,
    )
    return replace(table, layout=layout)
