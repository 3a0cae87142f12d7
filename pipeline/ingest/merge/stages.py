"""The merge, stage by stage."""

from collections.abc import Sequence
from datetime import date

from pipeline.diary.measures import CALORIES
from pipeline.ingest.entries import Entry, Export
from pipeline.ingest.merge.claims import Merged
from pipeline.ingest.merge.cross_check import drop_contradicted_columns
from pipeline.ingest.merge.people import drop_other_people, drop_strangers
from pipeline.ingest.merge.revisions import drop_deleted, drop_revised, drop_withdrawn
from pipeline.ingest.merge.rivals import choose_all
from pipeline.ingest.merge.weight_units import entries_with_units
from pipeline.workspace.config import ReadingSettings


def merge(exports: Sequence[Export], settings: ReadingSettings, today: date) -> Merged:
    """Raises OpenQuestionError rather than guess."""
    merged = Merged(
        set_aside=[row for export in exports for row in export.set_aside],
        unread=[column for export in exports for column in export.unread],
        fasts={day for export in exports for mark, day in export.marks if mark == "fast"},
    )
    for export, entries in zip(exports, entries_with_units(exports, settings), strict=True):
        merged.add(export, _with_partial_days(export, entries), today)
    drop_other_people(merged, settings)
    drop_revised(merged, exports)
    drop_deleted(merged, exports)
    drop_withdrawn(merged, exports)
    drop_contradicted_columns(merged, settings)
    drop_strangers(merged, settings)
    choose_all(merged, settings)
    return merged


def _with_partial_days(export: Export, entries: list[Entry]) -> list[Entry]:
    marked = {(CALORIES.name, day) for mark, day in export.marks if mark == "partial"}
    return (
        [e._replace(partial=True) if e[:2] in marked else e for e in entries] if marked else entries
    )
