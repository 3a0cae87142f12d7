"""Checking what is typed into `track log` before it is recorded, and taking it back."""

from collections.abc import Collection, Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from pipeline.diary.measures import CALORIES, YES_OR_NO, Kind, Measure, Zero
from pipeline.diary.own_measures import OwnMeasure, in_unit, parse_own_value
from pipeline.diary.quantities import Quantity, parse_quantity
from pipeline.diary.wording import Style, capitalised, listing
from pipeline.errors import DataError
from pipeline.ingest.entries import EARLIEST_DAY
from pipeline.ingest.quick_look import quick_look
from pipeline.ingest.stored import forget_values
from pipeline.logbook.manual_file import ManualFile, in_table_unit
from pipeline.logbook.weights import checked_weight, known_weight
from pipeline.workspace.config import Settings
from pipeline.workspace.folders import Workspace

ZERO_HINTS = {CALORIES: " For a real fast, mark the day with `track mark fast DATE`."}


class Logged(NamedTuple):
    date: date
    values: dict[str, float]
    """By the daily table's columns, and in its units."""
    in_words: str
    file: Path
    replaced: str = ""
    """The earlier values that differed, in words."""
    shows_again: str = ""
    """After a deletion, the values that an export has for that day, in words."""

    @property
    def replacing(self) -> str:
        """To follow the sentence that says what was logged."""
        return f" That replaces {self.replaced}." if self.replaced else ""


def checked_amount(measure: Measure, text: str, style: Style) -> float:
    """In the measure's unit. A bare amount of energy is in the unit that is shown."""
    amount = parse_quantity(text, "" if measure.in_thousands else ".,")
    if amount is None or amount.unit not in (None, *measure.units):
        raise DataError(f"{measure.label.capitalize()} takes a number, not {text}.")
    shown = style.energy_unit.lower() if measure.unit == CALORIES.unit else None
    value = amount.value * measure.units[amount.unit or shown or measure.unit]
    if not measure.is_possible(value):
        raise DataError(
            f"{text} is not plausible for {measure.label}: a day has {style.limits(measure)}."
        )
    return value


def _checked_own(measure: OwnMeasure, text: str) -> Quantity:
    """A yes or a no is written to the log as that, even if the measure could take numbers."""
    amount, unit = parse_own_value(text), measure.unit
    value = in_unit(amount, unit) if amount else None
    if not amount or value is None:
        number = f"a number, in {unit}" if unit else "a number, or yes or no"
        wanted = "yes or no" if measure.is_yes_or_no else number
        raise DataError(f"{capitalised(measure.label)} takes {wanted}, not {text or 'nothing'}.")
    if not measure.is_possible(value):
        raise DataError(f"{text} is too large for {measure.label}.")
    return Quantity(value, YES_OR_NO if amount.unit == YES_OR_NO and not unit else unit)


def log_day(
    workspace: Workspace,
    settings: Settings,
    day: date,
    today: date,
    texts: Mapping[Measure, str],
    *,
    confirm: bool,
) -> Logged:
    """Hold the lock."""
    if not EARLIEST_DAY <= day <= today:
        raise DataError(f"{day} is {'in the future' if day > today else 'too long ago'}.", "date")
    values: dict[Measure, Quantity] = {}
    unit, so_far = settings.display_unit or settings.weight_unit, quick_look(workspace, settings)
    for measure, text in texts.items():
        if isinstance(measure, OwnMeasure):
            values[measure] = _checked_own(measure, text)
            continue
        if measure.unit_is_open:
            known = known_weight(workspace, settings, so_far, day)
            amount, unit = checked_weight(
                text, unit, known and known._replace(kg=None) if confirm else known
            )
            values[measure] = Quantity(amount, unit)
            continue
        amount = round(
            checked_amount(measure, text, settings.style), 0 if measure.in_thousands else 1
        )
        if not amount and measure.zero is Zero.NOT_LOGGED:
            raise DataError(f"Zero {measure.label} means not logged.{ZERO_HINTS.get(measure, '')}")
        values[measure] = Quantity(amount, measure.unit)
    file, style = (
        ManualFile(workspace.manual, settings, unit),
        Style(unit or "kg", settings.display_energy),
    )
    before = so_far.values_on(day, values) | file.values_on(day)
    file.record(day, values, day_is_over=day < today, confirm=confirm)
    now = {measure: in_table_unit(measure, value) for measure, value in values.items()}
    replaced = {
        measure: before[measure]
        for measure in now
        if measure in before
        and _in_words({measure: before[measure]}, style)
        != _in_words({measure: now[measure]}, style)
    }
    in_table = {measure.column: value for measure, value in now.items()}
    return Logged(day, in_table, _in_words(now, style), file.path, _in_words(replaced, style))


def delete_day(
    workspace: Workspace,
    settings: Settings,
    day: date,
    measures: Collection[Measure],
    *,
    everywhere: bool = False,
) -> Logged:
    """All that was typed for a day, or the measures named, even from an export. Hold the lock."""
    file, so_far = ManualFile(workspace.manual, settings, None), quick_look(workspace, settings)
    known = settings.all_measures.values()
    typed, in_table = file.values_on(day), so_far.values_on(day, known)
    if set(measures) - typed.keys() - in_table.keys():  # an earlier delete may have bared one
        in_table = quick_look(workspace, settings, afresh=True).values_on(day, known)
    gone = {each: v for each, v in (in_table | typed).items() if each in (measures or typed)}
    if not gone:
        what = listing([each.label for each in measures]) or "entry of your own"
        hint = "" if measures else " A value from an export must be named."
        raise DataError(
            f"There is no {what} for {day}, so nothing was deleted. `track history` shows what "
            f"there is.{hint}"
        )
    erased, hidden = [each for each in gone if each in typed], gone.keys() - typed.keys()
    # A copy of the log must not bring back what was typed.
    file.erase(day, erased, gone if workspace.copies_of(file.path) else hidden)
    exported = _exported_values(workspace, settings, day, erased) if erased else {}
    if everywhere and exported:  # only these, so that a later export can still fill in the day
        ManualFile(workspace.manual, settings, None).erase(day, (), exported)
    forget_values(workspace, day, [m for m in known if m in gone or m.lead in gone])
    unit = settings.display_unit or settings.weight_unit or so_far.weight_unit or file.unit
    style = Style(unit or "kg", settings.display_energy)
    values = {each.column: value for each, value in gone.items()}
    bared = "" if everywhere else _in_words(exported, style)
    return Logged(day, values, _in_words(gone, style), file.path, shows_again=bared)


def _exported_values(
    workspace: Workspace, settings: Settings, day: date, measures: Collection[Measure]
) -> dict[Measure, float]:
    """What the files give for that day, now that the log has nothing for those measures."""
    from pipeline.ingest.rebuild import live_table

    try:
        chosen = live_table(workspace, settings, lambda *_: None).chosen
    except DataError:  # nothing is left to read, or a question is open
        return {}
    claims = {measure: chosen.get(measure.name, {}).get(day.toordinal()) for measure in measures}
    return {measure: claim.entry.value for measure, claim in claims.items() if claim}


def _in_words(values: Mapping[Measure, float], style: Style) -> str:
    told = []
    for measure, value in values.items():
        amount = style.measured(measure, value)
        if measure.kind is Kind.SETTING:
            amount = f"a {measure.label} of {amount}"
        elif measure.kind is Kind.OWN:
            amount = f"{measure.label} {amount}"
        told.append(f"{amount} {measure.label}" if measure.part_of else amount)
    return listing(told, most=len(told))
