"""A measure that goes on under another heading, as when a note has `81.2 kg` and `weight 81.0`."""

from bisect import bisect_left
from collections.abc import Collection
from statistics import median

from pipeline.diary.measures import CALORIES, WEIGHT, Measure
from pipeline.diary.quantities import parse_quantity
from pipeline.diary.units import KG_PER_LB, UNIT_SPELLINGS
from pipeline.ingest.table.headings import LONGEST_HEADING, PLANNED
from pipeline.ingest.table.layout import LaterColumn, Table
from pipeline.ingest.typed.candidates import SOMETHING_ELSE
from pipeline.ingest.typed.doubts import EXERCISE, NOT_EATEN, doubt
from pipeline.ingest.typed.evidence import Evidence
from pipeline.ingest.typed.notes import FIRST_NUMBER

SAME_WEIGHT = 0.08  # as a share of the nearest weigh-in
SAME_TOTAL_FACTOR = 2.5  # between two usual days. One in kJ is over four times one in kcal


def later_columns(
    evidence: Evidence, measure: Measure, column: int, spare: Collection[int]
) -> list[LaterColumn]:
    """Of the `spare` ones, those that have it on other days, and those that only seem to."""
    table, found = evidence.table, []
    named, covered = table.columns(measure.headings, measure), set(evidence.by_day(column))
    for other in sorted(spare, key=lambda other: other not in named):
        days = set(evidence.by_day(other))
        # A full column of calories beside a sparse one of food is likely of calories burned.
        is_beside = measure is not WEIGHT and len(days & covered) >= len(covered - days)
        is_on_other_days = len(days - covered) > len(days & covered) and not is_beside
        is_twin = other in named and _differ_in_unit_alone(evidence, column, other)
        if not (days - covered and (is_on_other_days or is_twin) and evidence.is_numeric(other)):
            continue
        if other in named and doubt(evidence, measure, other):
            continue
        if _is_surely_it(evidence, measure, column, other, is_named=other in named):
            found.append(LaterColumn(other))
            covered |= days
        elif other in named or _looks_like_it(evidence, measure, column, other):
            title = table.title_of(other)[:LONGEST_HEADING]
            sign = "has no unit or label" if title == FIRST_NUMBER else f'is written as "{title}"'
            found.append(LaterColumn(other, f"it may be your {measure.label}, but {sign}"))
    return found


def _differ_in_unit_alone(evidence: Evidence, column: int, other: int) -> bool:
    ours, theirs = evidence.table.headings[column], evidence.table.headings[other]
    return ours.name == theirs.name and None not in (ours.unit, theirs.unit) and ours != theirs


def _is_surely_it(
    evidence: Evidence, measure: Measure, column: int, other: int, *, is_named: bool
) -> bool:
    table = evidence.table
    if measure is not WEIGHT:
        return is_named and _is_of_its_size(evidence, measure, column, other)
    if table.titles[other] == FIRST_NUMBER:
        # Among weights with decimals, a whole number may be a count, as of push-ups.
        is_alike = _are_whole(evidence, column) or not _are_whole(evidence, other)
        return is_alike and _is_near(evidence, column, other, 1)
    # Beside `Body weight`, a column headed only `kg` is likely of something else. A note's is not.
    is_vague = table.headings[other].name in UNIT_SPELLINGS and not _has_units(table, WEIGHT, other)
    return is_named and not (is_vague and table.headings[column].name not in UNIT_SPELLINGS)


def _are_whole(evidence: Evidence, column: int) -> bool:
    numbers = evidence.series(column)
    return 2 * sum(number.is_integer() for number in numbers) > len(numbers)


def _takes_over(evidence: Evidence, column: int, other: int) -> bool:
    """Whether it is mostly filled before the other begins, or after it ends."""
    ours, rows = evidence.numbers(column), evidence.numbers(other)
    first, last = min(ours), max(ours)
    return 2 * sum(not first <= row <= last for row in rows) > len(rows) > 1


def _has_units(table: Table, measure: Measure, column: int) -> bool:
    amounts = filter(None, map(parse_quantity, table.cells(column)))
    return any(amount.unit in measure.units for amount in amounts)


def _is_of_its_size(evidence: Evidence, measure: Measure, column: int, other: int) -> bool:
    ours, theirs = (
        measure.converted(evidence.typical_day(at), evidence.table.headings[at].unit)
        for at in (column, other)
    )
    return ours / SAME_TOTAL_FACTOR < theirs < ours * SAME_TOTAL_FACTOR


def _looks_like_it(evidence: Evidence, measure: Measure, column: int, other: int) -> bool:
    """By its size or its cells' unit, unless its heading says that it is something else."""
    name, unit = evidence.table.headings[other]
    says_otherwise = any(
        each.search(name) for each in (SOMETHING_ELSE, PLANNED, EXERCISE, NOT_EATEN)
    )
    # The `in` of `weighed in at` is no length in inches.
    if (says_otherwise and not name.startswith("weighed")) or unit not in (None, *measure.units):
        return False
    has_units = _has_units(evidence.table, measure, other)
    if not (has_units or name == FIRST_NUMBER or _takes_over(evidence, column, other)):
        return False
    if measure is WEIGHT:
        return any(_is_near(evidence, column, other, by) for by in (1, KG_PER_LB, 1 / KG_PER_LB))
    return measure is CALORIES and (has_units or _is_of_its_size(evidence, measure, column, other))


def _is_near(evidence: Evidence, column: int, other: int, factor: float) -> bool:
    """Whether its numbers, times a factor, are mostly like the weights in the rows beside them."""
    weights = evidence.numbers(column)
    rows = sorted(weights)
    gaps = [
        abs(factor * number / weights[rows[min(bisect_left(rows, row), len(rows) - 1)]] - 1)
        for row, number in evidence.numbers(other).items()
    ]
    return median(gaps) < SAME_WEIGHT
