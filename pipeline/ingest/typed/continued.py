"""A measure that goes on under another heading, as when a note has `81.2 kg` and `weight 81.0`."""

from statistics import median

from pipeline.diary.measures import WEIGHT, Measure
from pipeline.ingest.typed.doubts import doubt
from pipeline.ingest.typed.evidence import Evidence
from pipeline.ingest.typed.notes import FIRST_NUMBER
from pipeline.workspace.config import FileRule

SAME_WEIGHT = 0.15  # as a share, within which a note's bare numbers are its weights too


def continuing_columns(
    evidence: Evidence, measure: Measure, column: int, rule: FileRule
) -> list[int]:
    """Those of the same measure that are mostly filled on other days. The rest are second views."""
    table, found = evidence.table, []
    others = [at for at in table.columns(measure.headings, measure) if at != column]
    if measure is WEIGHT:
        others += _bare_weights(evidence, column)
    covered = set(evidence.by_day(column)) if others else set()
    for other in others:
        if rule.ignores(table.titles[other], table.first_column + other + 1):
            continue
        days = set(evidence.by_day(other))
        is_on_other_days = len(days - covered) > len(days & covered) < len(covered - days)
        if is_on_other_days and evidence.is_numeric(other) and not doubt(evidence, measure, other):
            found.append(other)
            covered |= days
    return found


def _bare_weights(evidence: Evidence, column: int) -> list[int]:
    if FIRST_NUMBER not in evidence.table.titles:
        return []
    bare = evidence.table.titles.index(FIRST_NUMBER)
    numbers, weights = evidence.series(bare), evidence.series(column)
    is_alike = numbers and weights and abs(median(numbers) / median(weights) - 1) < SAME_WEIGHT
    return [bare] if is_alike else []
