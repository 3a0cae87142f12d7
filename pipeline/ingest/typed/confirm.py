"""Headings propose, values confirm: which columns of a typed table are read, and as what."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import pairwise

from pipeline.diary.measures import BUDGET, CALORIES, MEASURES, STEPS, WEIGHT, Measure
from pipeline.ingest.entries import Export, Rank, Unread
from pipeline.ingest.questions import OpenQuestionError, Question, about_file
from pipeline.ingest.table.amounts import column_unit
from pipeline.ingest.table.date_columns import column_of_numbered_dates
from pipeline.ingest.table.dates import looks_like_date
from pipeline.ingest.table.layout import LaterColumn, ReadingContext, Table
from pipeline.ingest.table.own_headings import own_columns
from pipeline.ingest.table.timing import times_of
from pipeline.ingest.typed.candidates import columns_setting, question_about_columns
from pipeline.ingest.typed.continued import later_columns
from pipeline.ingest.typed.doubts import Doubt, Verdict, doubt
from pipeline.ingest.typed.evidence import Evidence, sample_of, typical_jump
from pipeline.ingest.typed.plans import moves_like_a_ruler
from pipeline.workspace.config import FileRule

PERSON = "person|who|user|user name|member|family member|family members|profile|participant"
PERHAPS_PERSON = "name|first name|nickname|user id"
MOST_PEOPLE = 12
SMALLEST_WHOLE_DAY_KCAL = 1000
# A usual day above this is more likely in kJ: under "Calories", and under a heading like "Energy".
LARGEST_USUAL_KCAL = (5500, 3800)
_TIME_ALONE = re.compile(r"\d\d?:\d\d(:\d\d)?\s?([ap]m)?", re.IGNORECASE)
END_OF_STRETCH = "end|finish|stop|end time|end date|to|until"


def confirm_columns(table: Table, context: ReadingContext, export: Export) -> Table:
    """The table with its columns fixed by position. What is refused or open is in the export."""
    rule, mapped = context.rule, _mapped_columns(table, context.rule)
    dates = mapped.pop("date") if mapped else _date_column(table, rule)
    if dates is None:
        return table.with_layout(reads={})
    if mapped:
        times = mapped.pop("time", None)
        title = "table mapped in the config"
        table = table.with_layout(title=title, time=times, adds=rule.adds)
    table = table.with_layout(date=dates)
    table = replace(table, times=(when := times_of(table, context)))
    evidence = Evidence(sample_of(table, when))
    if (person := _person_column(evidence)) is not None:
        table, evidence = (
            table.with_layout(person=person),
            Evidence(evidence.table.with_layout(person=person)),
        )
    reads = mapped or _confirmed_columns(evidence, rule, export)
    if CALORIES.name in reads and evidence.numbers(reads[CALORIES.name]):
        _ask_if_kilojoules(evidence, reads[CALORIES.name], rule)
    if not mapped and STEPS.name in reads and _are_stretches(evidence, reads[STEPS.name]):
        table = table.with_layout(adds=(*table.layout.adds, STEPS.name), rank=Rank.SECOND_VIEW)
    export.is_inferred = not reads or list(reads.values()) == [table.guessed_column]
    later = {} if mapped else _later_columns(evidence, reads, context)
    return table.with_layout(reads=reads, later=later)


def _later_columns(
    evidence: Evidence, reads: Mapping[str, int], context: ReadingContext
) -> dict[str, list[LaterColumn]]:
    table, later = evidence.table, {}
    taken = {*reads.values(), *map(table.column, (table.layout.date, table.layout.time))}
    taken |= set(own_columns(table, context.own_measures).values())
    for name, column in reads.items():
        spare = [
            at
            for at, title in enumerate(table.titles)
            if at not in taken and not context.rule.ignores(title, table.first_column + at + 1)
        ]
        later[name] = later_columns(evidence, MEASURES[name], column, spare)
        taken |= {each.place for each in later[name]}
    return later


def _mapped_columns(table: Table, rule: FileRule) -> dict[str, int]:
    """The config's `columns`, if this table has them all."""
    found = {}
    for key, name in (rule.columns or {}).items():
        if isinstance(name, int):
            column = name - 1 if name <= len(table.titles) else None
        else:
            column = table.titles.index(name) if name in table.titles else table.column(name)
        if column is None:
            return {}
        found[key] = column
    return found


def _confirmed_columns(evidence: Evidence, rule: FileRule, export: Export) -> dict[str, int]:
    table, reads, in_doubt = evidence.table, dict[str, int](), list[tuple[Measure, int, Doubt]]()
    for measure in MEASURES.values():
        column, found = _choose(evidence, measure, rule)
        # A budget or a nutrient shares the fate of its food, and body fat that of its weight.
        lead = CALORIES if measure is BUDGET else measure.lead
        is_lead_refused = lead.name not in reads and any(
            map(evidence.is_numeric, table.columns(lead.headings))
        )
        if column is None or (
            lead is not measure and is_lead_refused and not rule.trusts(table.titles[column])
        ):
            continue
        title = table.titles[column]
        if not found:
            reads[measure.name] = column
            if not rule.trusts(title):
                export.claimed[measure.name] = title
        elif found.verdict is Verdict.RULED_OUT:
            export.unread.append(Unread(export.path, title, found.reason, table.place.sheet))
        else:
            in_doubt.append((measure, column, found))
    if in_doubt:
        export.question = _question_about_doubt(table, reads, *in_doubt[0])
    elif not table.first_column:
        export.question = question_about_columns(evidence, reads, rule)
    return reads


def _question_about_doubt(
    table: Table, reads: Mapping[str, int], measure: Measure, column: int, found: Doubt
) -> Question:
    title = table.titles[column]
    what = {CALORIES: "food that you ate", WEIGHT: "your own weight"}.get(
        measure, f"your {measure.label}"
    )
    answers: dict[str, Mapping[str, object]] = {
        "No": {"ignore": [title]},
        "Yes": {"trust": [title]},
    }
    if found.verdict is Verdict.LIKELY:
        mapping = columns_setting(table, {**reads, measure.name: column})
        answers = {"Yes": mapping, "No": answers["No"]}
    text = f'is "{title}" {what}? It is not read yet, because {found.reason}.'
    return about_file(table.place.path, text, answers, table.sample())


def _date_column(table: Table, rule: FileRule) -> int | None:
    """The first with the heading of one that holds dates, and failing that any that does."""
    named = table.columns(table.layout.date)
    if rule.date_format and named:
        return named[0]
    sample = replace(table, rows=table.rows[:200])
    for column in (*named, *range(len(table.headings))):
        # Times may be listed under a date that stands alone.
        cells = [cell for cell in sample.cells(column) if cell and not _TIME_ALONE.fullmatch(cell)]
        dates = (looks_like_date(cell, numbers_too=column in named) for cell in cells)
        if any(dates) if column in named else sum(dates) > 0.8 * len(cells):
            return column
    if named and table.headings[named[0]].name:
        return named[0]
    return column_of_numbered_dates(sample.rows)


def _person_column(evidence: Evidence) -> int | None:
    table = evidence.table
    for column in table.columns(f"{PERSON}|{PERHAPS_PERSON}"):
        names = Counter(cell.casefold() for cell in table.cells(column) if cell)
        is_sure = column in table.columns(PERSON)
        if len(names) > 1 and (
            is_sure or (len(names) <= MOST_PEOPLE and _are_people(evidence, column))
        ):
            return column
    return None


def _are_people(evidence: Evidence, column: int) -> bool:
    """Under "Name", each has whole days or a steady weight, which a dish has not."""
    table = evidence.table
    each = Evidence(table.with_layout(person=column))
    if foods := list(filter(each.numbers, table.columns(CALORIES.headings))):
        return (
            each.typical_day(foods[0]) >= SMALLEST_WHOLE_DAY_KCAL
            and each.typical_day(foods[0]) < evidence.typical_day(foods[0]) > 3000
        )
    weights = list(filter(each.numbers, table.columns(WEIGHT.headings)))
    if weights:
        people_days = each.by_day(weights[0])
        return typical_jump(each.series(weights[0])) < 0.03 and len(people_days) > len(
            {name for _, name in people_days}
        )
    return bool(table.columns(STEPS.headings))


def _choose(
    evidence: Evidence, measure: Measure, rule: FileRule
) -> tuple[int | None, Doubt | None]:
    """The best column with the measure's heading, and the doubt if there is none without one."""
    table, passed, doubted = evidence.table, list[int](), list[tuple[int, Doubt]]()
    for column in table.columns(measure.headings, measure):
        title = table.titles[column]
        if rule.ignores(title, table.first_column + column + 1) or not evidence.is_numeric(column):
            continue
        if rule.trusts(title):
            return column, None
        found = doubt(evidence, measure, column)
        if not found and rule.ask and column == table.guessed_column:
            found = Doubt("it has no heading", Verdict.LIKELY)
        if found:
            doubted.append((column, found))
        else:
            passed.append(column)
    if not passed:
        return max(doubted, key=lambda each: each[1].verdict.value, default=(None, None))
    # Beside a column that varies, one that moves like a ruler is the plan.
    real = [at for at in passed if not moves_like_a_ruler(evidence.series(at))] or passed
    twins = [at for at in real if table.headings[at] == table.headings[real[0]]]
    if any(evidence.numbers(at) != evidence.numbers(twins[0]) for at in twins):
        places = [table.first_column + at + 1 for at in twins]
        answers = {
            f"Column {place}": {"ignore": [other for other in places if other != place]}
            for place in places
        }
        text = f'it has two columns called "{table.titles[real[0]]}". Which is yours?'
        raise OpenQuestionError(about_file(table.place.path, text, answers, table.sample()))
    return real[0], None


def _ask_if_kilojoules(evidence: Evidence, column: int, rule: FileRule) -> None:
    table, usual = evidence.table, evidence.typical_day(column)
    (unit, _), title = column_unit(table, CALORIES, column, rule), table.title_of(column)
    says_calories = unit or "cal" in title.lower() or "kal" in title.lower()
    has_own_units = 2 * sum("k" in cell.lower() for cell in table.cells(column)) > len(
        evidence.numbers(column)
    )
    is_settled = (
        rule.energy_unit
        or unit == "kj"
        or has_own_units
        or table.column(table.layout.unit) is not None
    )
    if not is_settled and usual > LARGEST_USUAL_KCAL[not says_calories]:
        raise OpenQuestionError(energy_question(table.place.path, title, usual, table.sample()))


def energy_question(path: str, title: str, usual: float, sample: Iterable[str] = ()) -> Question:
    answers = {"Kilojoules": {"energy_unit": "kJ"}, "Calories": {"energy_unit": "kcal"}}
    text = f'a usual day under "{title}" is {usual:,.0f}. Is that in kJ or in kcal?'
    return about_file(path, text, answers, sample)


def _are_stretches(evidence: Evidence, column: int) -> bool:
    """Counts with an end, or that fall during a day, are separate walks, not running totals."""
    timed = sorted(
        (evidence.people[row], evidence.days[row] or 0, clock, steps)
        for row, steps in evidence.numbers(column).items()
        if (clock := evidence.clocks[row]) is not None
    )
    has_ends = evidence.table.column(END_OF_STRETCH) is not None
    return any(
        earlier[:2] == later[:2] and earlier[2] < later[2] and (has_ends or earlier[3] > later[3])
        for earlier, later in pairwise(timed)
    )
