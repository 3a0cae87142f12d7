"""Columns under unknown headings whose values look like a measure that the table lacks."""

import re
from collections.abc import Iterator, Mapping
from operator import itemgetter
from statistics import median

from pipeline.diary.measures import CALORIES, MEASURES, STEPS, WEIGHT, Measure
from pipeline.diary.quantities import parse_quantity
from pipeline.diary.wording import capitalised, listing
from pipeline.ingest.questions import Question, about_file
from pipeline.ingest.table.headings import PLANNED, find_columns, parse_heading
from pipeline.ingest.table.layout import Table
from pipeline.ingest.typed.doubts import BODY_JUMP, ERRATIC_JUMP, EXERCISE, MONEY
from pipeline.ingest.typed.evidence import Evidence, typical_jump
from pipeline.ingest.typed.plans import moves_like_a_ruler
from pipeline.workspace.config import FileRule

FEWEST_VALUES = 3
MOST_ALTERNATIVES = 3
# A usual day's size, and how much it differs from the day before as a share.
SIZES = {WEIGHT: (35, 660), CALORIES: (1000, 4500), STEPS: (2000, 40_000)}
JUMPS = {WEIGHT: (0, 2 * BODY_JUMP), CALORIES: (0.04, 0.6), STEPS: (0.15, 1.5)}
SOMETHING_ELSE = re.compile(
    r"trend|average|\b(avg|mean|min|max|id|no|index|year|bp|hr|cm|mm|in|ml|mg|bpm|m)\b|change|diff|"
    r"delta|los[st]|gain|net\b|deficit|surplus|tdee|bmr|bmi|imc|metabol|musc|muskel|lean|lbm|fat|"
    r"fett|bone|water|waist|hips?\b|chest|neck|height|pulse|heart|pressure|stolic|glucose|sleep|"
    r"sodium|potassium|score|temp|distance|duration|seconds|remaining|objecti|ziel|meta\b"
)


def _likelihood(evidence: Evidence, measure: Measure, column: int) -> int:
    """Zero if it is not that measure. Otherwise the more, the more its heading hints at it."""
    heading, series = evidence.table.headings[column], evidence.series(column)
    if measure is WEIGHT:  # whose 81.250 is not in the thousands
        series = [
            amount.value for amount in map(parse_quantity, evidence.table.cells(column)) if amount
        ]
    is_other = any(p.search(heading.name) for p in (SOMETHING_ELSE, PLANNED, EXERCISE, MONEY))
    if is_other or heading.unit not in (None, *measure.units) or len(series) < FEWEST_VALUES:
        return 0
    words = tuple(map(parse_heading, heading.name.split()))
    named = [each for each in MEASURES.values() if find_columns(words, each.headings)]
    hints = (measure in named) + bool(heading.unit)
    if (
        (named and not hints)
        or moves_like_a_ruler(series)
        or 4 * len(set(series)) < min(len(series), 20)
    ):
        return 0
    (smallest, largest), (least_jump, most_jump) = SIZES[measure], JUMPS[measure]
    days = (evidence.daily(column) if measure is CALORIES and hints else []) or series  # of items
    usual, jump = median(days), typical_jump(days)
    if measure is WEIGHT and hints:
        most_jump = ERRATIC_JUMP
    if measure is STEPS and not all(value.is_integer() for value in series):
        return 0
    fits = smallest <= usual <= largest and (hints or least_jump <= jump) and jump <= most_jump
    return 1 + hints if fits else 0


def _candidates(
    evidence: Evidence, reads: Mapping[str, int], rule: FileRule
) -> dict[str, list[int]]:
    """For each missing measure that has any, best first."""
    table = evidence.table
    known = {*reads.values(), *map(table.column, (table.layout.date, table.layout.time))}
    known |= {at for each in MEASURES.values() for at in table.columns(each.headings, each)}
    spare = [
        column
        for column, title in enumerate(table.titles)
        if column not in known
        and not rule.ignores(title, column + 1)
        and evidence.is_numeric(column)
    ]
    found = {}
    for measure in (each for each in SIZES if each.name not in reads):
        scores = {column: _likelihood(evidence, measure, column) for column in spare}
        found[measure.name] = sorted(filter(scores.get, spare), key=lambda column: -scores[column])
    return {name: columns for name, columns in found.items() if columns}


def _readings(candidates: Mapping[str, list[int]]) -> Iterator[dict[str, int]]:
    """The likeliest for all at once, and then those that differ from it in one measure."""
    best: dict[str, int] = {}
    for name, columns in candidates.items():
        if free := [at for at in columns if at not in best.values()]:
            best[name] = free[0]
    yield best
    for name, columns in candidates.items():
        for column in columns[:MOST_ALTERNATIVES]:
            yield {each: at for each, at in best.items() if at != column} | {name: column}
    for name in best if len(best) > 1 else ():
        yield {each: at for each, at in best.items() if each != name}


def columns_setting(table: Table, reads: Mapping[str, int]) -> dict[str, object]:
    """The config's `columns` for that reading: by heading where all have one of their own."""
    places = {"date": table.column(table.layout.date), "time": table.column(table.layout.time)}
    columns = {key: at for key, at in {**places, **reads}.items() if at is not None}
    titles = {key: table.titles[at] for key, at in columns.items()}
    if table.has_header and all(
        title and table.titles.count(title) == 1 for title in titles.values()
    ):
        return {"columns": titles}
    return {"columns": {key: table.first_column + at + 1 for key, at in columns.items()}}


def question_about_columns(
    evidence: Evidence, reads: Mapping[str, int], rule: FileRule
) -> Question | None:
    table = evidence.table
    if not (candidates := _candidates(evidence, reads, rule)):
        return None

    def named(column: int) -> str:
        return (
            f'"{table.titles[column]}"'
            if table.has_header and table.titles[column]
            else table.title_of(column)
        )

    answers: dict[str, Mapping[str, object]] = {}
    for reading in _readings(candidates):
        told = " and ".join(
            f"{named(at)} is my {name}" for name, at in sorted(reading.items(), key=itemgetter(1))
        )
        answers.setdefault(capitalised(told), columns_setting(table, {**reads, **reading}))
    offered = sorted({at for columns in candidates.values() for at in columns})
    answers["None of these"] = {
        "ignore": [(table.has_header and table.titles[at]) or at + 1 for at in offered]
    }
    text = f"it may hold your {listing(list(candidates))}. Which column is which?"
    return about_file(table.place.path, text, answers, table.sample())
