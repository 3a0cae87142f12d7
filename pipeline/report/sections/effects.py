"""What makes a difference: weekdays, a person's own measures, steps, protein, and marks."""

import math
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from pipeline.analysis.aftermath import Aftermath
from pipeline.analysis.effects import (
    FEWEST_DAYS,
    Effect,
    Effects,
    Obstacle,
    Outcome,
    Untested,
)
from pipeline.analysis.factors import Factor
from pipeline.analysis.findings import Findings
from pipeline.analysis.weekday_food import FEWEST_OF_A_WEEKDAY
from pipeline.diary.measures import STEPS
from pipeline.diary.wording import (
    WEEKDAYS,
    Style,
    capitalised,
    count,
    listing,
    long_date,
    short_date,
    short_figure,
)
from pipeline.models.arrays import Estimate
from pipeline.report.document import Block, Heading, Picture, Section, Table, sentences

TITLE = "What makes a difference"
UNCLEAR, MARKS = "No clear effect", "Holidays and other marks"
ROWS_ON_SHOW = 2
HOW_TO_ADD = (
    "To see what goes with sleep, drinks or anything else, keep its column with `track sources`, "
    "or log it with `track log --also sleep=7.5`."
)
OTHER_INFLUENCES = "the weekday, a slow drift or another measure"
ABOUT = {Outcome.FOOD: "food", Outcome.NEXT_MORNING: "the scale"}


class Row(NamedTuple):
    name: str
    detail: str
    told: str


def section(findings: Findings) -> Section | None:
    """For the page, which says nothing of what cannot be tested unless the person asked for it."""
    found = findings.effects
    own = findings.settings.own_measures
    untested = [each for each in found.untested if each.factor.measure in own]
    blocks = [
        *sentences(_weekend(found), *_clear_in_short(found)),
        *([Picture("effects")] if found.effects else []),
        *_table(UNCLEAR, ("Measure", "Effect"), _unclear(found, untested), "Other measures"),
        *sentences(_basis(found), role="note"),
        *_table(MARKS, ("Mark", "Dates"), _marks(found), "Earlier marks"),
    ]
    return Section("differences", TITLE, blocks) if blocks else None


def in_full(found: Effects) -> list[Section]:
    """For `track effects`."""
    has_own = bool(found.settings.measure)
    parts: dict[str, Sequence[str | None]] = {
        "Your week": [_weekend(found) or _weekdays_need(), _weekday_figures(found)],
        "Clear effects": [clear_in_words(each, found) for each in found.effects if each.is_clear],
        UNCLEAR: [
            f"{row.name}, {row.detail}: {row.told}" for row in _unclear(found, found.untested)
        ],
        MARKS: [f"{row.name}, {row.detail}: {row.told}" for row in _marks(found)],
        "Good to know": [_basis(found), None if has_own else HOW_TO_ADD],
    }
    written = (Section("", title, sentences(*lines)) for title, lines in parts.items())
    return [each for each in written if each.blocks]


def _basis(found: Effects) -> str | None:
    if not found.effects:
        return None
    others = ", slow drifts and the other measures" if found.factors[1:] else " and slow drifts"
    return (
        f"This is what goes with what in your log since {long_date(found.first_date)}, allowing "
        f"for the weekday{others}. It cannot show why. Ranges in brackets hold the "
        "truth 19 times in 20."
    )


def _table(title: str, head: tuple[str, str], rows: Sequence[Row], rest: str) -> list[Block]:
    if not rows:
        return []
    on_show = ROWS_ON_SHOW if len(rows) > ROWS_ON_SHOW + 1 else None
    return [
        Heading(title),
        Table((*head, "What your log shows"), rows, on_show, rest, is_wordy=True),
    ]


def _weekend(found: Effects) -> str | None:
    bigger, style = found.bigger_days, found.settings.style
    if not bigger:
        return "No days of the week are clearly bigger in food." if found.weekday_kcal else None
    told = (
        f"{_weekdays(bigger.weekdays)} you log about {style.energy(bigger.extra_kcal.value)} a day "
        f"more than on your other days ({style.energy_range(*bigger.extra_kcal[1:])})."
    )
    # Beside a caution, a weight that eating less would take off could read as an invitation.
    if found.cautions:
        return told
    return (
        f"{told} Over a month that is the energy of about {style.amount(bigger.kg_a_month)}. Your "
        "trend already includes it, and it is the whole week that counts."
    )


def _weekdays(days: Sequence[int]) -> str:
    if len(days) > 2 and days[-1] - days[0] == len(days) - 1:
        return f"From {WEEKDAYS[days[0]]} to {WEEKDAYS[days[-1]]}"
    return f"On {listing([f'{WEEKDAYS[day]}s' for day in days], len(days))}"


def _weekdays_need() -> str:
    return (
        f"Food by weekday needs {FEWEST_OF_A_WEEKDAY} whole days of food on each weekday, within "
        "the last six months."
    )


def _weekday_figures(found: Effects) -> str | None:
    style = found.settings.style
    days = [
        f"{name[:3]} {style.energy_figure(kcal.value, signed=True)}"
        for name, kcal in found.weekday_kcal.items()
    ]
    return f"Against your average day, in {style.energy_unit}: {', '.join(days)}." if days else None


def step_in_words(factor: Factor) -> str:
    """The difference between days in which an effect is told, as in `+5,000` or `yes`."""
    unit = "" if factor.measure is STEPS else factor.measure.unit
    return "yes" if factor.is_yes_or_no else f"+{short_figure(factor.step)} {unit}".rstrip()


def _subject(factor: Factor) -> str:
    label, unit, step = factor.measure.label, factor.measure.unit, short_figure(factor.step)
    if factor.is_yes_or_no:
        return f"a day with {label}"
    if unit and unit != label:
        return f"a day with {step} {unit} more {label}"
    if factor.step > 1 and label.endswith("s") and not label.endswith("ss"):  # as of drinks
        return f"a day with {step} more {label}"
    return f"a day with {label} higher by {step}"


def _size(amount: float, outcome: Outcome, style: Style) -> tuple[str, str]:
    """Its figure, without a sign, and its unit."""
    if outcome is Outcome.FOOD:
        return style.energy_figure(abs(amount)), style.energy_unit
    return style.amount_figure(abs(amount), 2 if style.unit == "kg" else 1)


def _for_a_step(effect: Effect) -> Estimate:
    return Estimate(*(effect.factor.step * end for end in effect.estimate))


def _is_expected(effect: Effect) -> bool:
    is_more_food = effect.outcome is Outcome.FOOD and effect.estimate.value > 0
    return is_more_food and effect.factor.is_part_of_food


def _clear_in_short(found: Effects) -> Iterator[str]:
    """Those that are no news share a sentence."""
    clear = [effect for effect in found.effects if effect.is_clear]
    yield from (clear_in_words(effect, found) for effect in clear if not _is_expected(effect))
    if parts := [effect.factor.measure.label for effect in clear if _is_expected(effect)]:
        yield f"More food goes with more {listing(parts)}, as it naturally would."


def clear_in_words(effect: Effect, found: Effects) -> str:
    value, *ends = _for_a_step(effect)
    (size, unit), (least, _), (most, _) = (
        _size(amount, effect.outcome, found.settings.style)
        for amount in (value, *sorted(ends, key=abs))
    )
    opening, ranged = f"{capitalised(_subject(effect.factor))} goes with", f"({least} to {most})"
    if effect.outcome is Outcome.FOOD:
        told = f"{opening} about {size} {unit} {'more' if value > 0 else 'less'} food {ranged}."
        return (
            f"{told} That is expected, as it is part of your food."
            if _is_expected(effect)
            else told
        )
    beyond = ", beyond what food explains" if found.allows_for_food else ""
    return (
        f"{opening} a next morning about {size} {unit} {'heavier' if value > 0 else 'lighter'} "
        f"{ranged}{beyond}. Overnight, that is {'' if beyond else 'mostly '}water, not fat."
    )


def _unclear(found: Effects, untested: Sequence[Untested]) -> list[Row]:
    """One for each factor."""
    unclear = [effect for effect in found.effects if not effect.is_clear]
    rows = []
    factors = [each.factor for each in unclear] + [each.factor for each in untested]
    for factor in dict.fromkeys(factors):
        effects = [effect for effect in unclear if effect.factor is factor]
        told = [_at_most(effects, found.settings.style), _settling(effects)] if effects else []
        waiting = [each for each in untested if each.factor is factor]
        told += _needs(waiting, found)
        outcomes = {each.outcome for each in effects} | {each.outcome for each in waiting}
        about = " or ".join(ABOUT[outcome] for outcome in Outcome if outcome in outcomes)
        rows.append(Row(capitalised(factor.measure.label), f"on {about}", " ".join(told)))
    return rows


def _at_most(effects: Sequence[Effect], style: Style) -> str:
    largest = [
        "{} {} {}".format(
            *_size(max(_for_a_step(effect), key=abs), effect.outcome, style),
            "in food" if effect.outcome is Outcome.FOOD else "the next morning",
        )
        for effect in effects
    ]
    subject = _subject(effects[0].factor)
    return f"For {subject}, any difference is at most {listing(largest)}."


def _settling(effects: Sequence[Effect]) -> str:
    waits = [effect.more_days for effect in effects]
    if not any(wait is None or wait > 0 for wait in waits):
        return "That is small, so no more days are needed."
    if any(effect.is_entangled for effect in effects):
        return f"More days will help little, as it keeps so close to {OTHER_INFLUENCES}."
    if None in waits:
        return "More days are unlikely to settle it."
    return f"Roughly {_round_up(max(filter(None, waits)))} more days would settle it."


def _round_up(days: float) -> int:
    step = 10 if days < 100 else 50
    return step * math.ceil(days / step)


def _needs(untested: Sequence[Untested], found: Effects) -> Iterator[str]:
    if not untested:
        return
    factor, obstacles = untested[0].factor, {each.obstacle for each in untested}
    if not len(factor.known):
        yield f"It has no values since {long_date(found.first_date)}."
    elif Obstacle.ALIKE in obstacles and factor.is_yes_or_no and factor.known.all():
        yield (
            "It is only ever yes, so there is nothing to compare. Log the other days as no, or set "
            "blank_is_zero = true for it in the config."
        )
    elif Obstacle.ALIKE in obstacles:
        yield "It is the same on nearly every day, so there is little to compare yet."
    elif Obstacle.ENTANGLED in obstacles:
        yield f"It cannot yet be told apart from {OTHER_INFLUENCES}."
    else:
        yield _days_lacking(untested, found)


def _days_lacking(untested: Sequence[Untested], found: Effects) -> str:
    outcomes = [each.outcome for each in untested]
    lacking = count(FEWEST_DAYS - min(each.days for each in untested), "more day")
    beside = ["your food"] if Outcome.FOOD in outcomes or found.allows_for_food else []
    if Outcome.NEXT_MORNING in outcomes:
        beside.append("a weigh-in that morning and the next")
    is_partly_tested = untested[0].factor in found.factors
    about = f" for {ABOUT[outcomes[0]]}" if is_partly_tested else ""
    return f"Too soon to say{about}. It needs {lacking}, along with {listing(beside)}."


def _marks(found: Effects) -> list[Row]:
    return [
        Row(each.mark.kind.capitalize(), _dates(*each.mark.days), _aftermath(each, found))
        for each in found.marks
    ]


def _dates(first: date, last: date) -> str:
    dates = f"{short_date(first)} to {short_date(last)}" if last > first else short_date(last)
    return f"{dates} {last.year}"


def _aftermath(aftermath: Aftermath, found: Effects) -> str:
    style, kg, stayed = found.settings.style, aftermath.on_return_kg, aftermath.stayed_kg
    against = f"{style.amount(abs(kg))} {'above' if kg > 0 else 'below'}"
    against = against if style.as_shown(kg) else "the same as"
    told = (
        f"On {short_date(aftermath.return_date)} the scale read {against} your trend from before."
    )
    if not stayed:
        return f"{told} There are too few weigh-ins clear of marks to say how much stayed."
    low, high = (style.amount_figure(end, signed=True).value for end in stayed[1:])
    lasting = f"{style.amount(stayed.value, signed=True)} ({low} to {high})"
    if stayed.excludes(0):
        told += f" The lasting change was about {lasting}."
    else:
        told += f" No lasting change is clear: about {lasting}."
    if aftermath.days_to_go and (kg - stayed.value) * kg > 0:
        told += f" The rest passed in {count(aftermath.days_to_go, 'day')}."
    return told
