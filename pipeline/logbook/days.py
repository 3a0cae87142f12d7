"""Checking what is typed into `track log` before it is recorded."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from typing import NamedTuple

from pipeline.diary.measures import CALORIES, WEIGHT, Kind, Measure, Zero
from pipeline.diary.quantities import Quantity, parse_quantity
from pipeline.diary.table import stored_weights
from pipeline.diary.units import KG_PER_UNIT, WEIGHT_UNITS, WeightUnit
from pipeline.diary.wording import WEEKDAYS, WeightStyle, figure, listing
from pipeline.errors import DataError, OptionError
from pipeline.ingest.account import Account
from pipeline.ingest.entries import EARLIEST_DAY
from pipeline.ingest.merge.plausibility import could_change
from pipeline.ingest.merge.weight_units import unit_by_size
from pipeline.ingest.tables.date_columns import DateRules, parse_date
from pipeline.logbook.manual_file import logged_weights, record_day
from pipeline.workspace.choices import DateOrder
from pipeline.workspace.config import Settings
from pipeline.workspace.folders import Workspace

NEAREST_WEIGH_INS = 5
NEAR_FUTURE_DAYS = 14  # such a date is a slip, and not last year's
ZERO_HINTS = {CALORIES: " For a real fast, list the date under fasts in config/track.toml."}


class Logged(NamedTuple):
    date: date
    values: dict[str, float]
    """By the daily table's columns, and in its units."""
    in_words: str
    file: Path


class _Known(NamedTuple):
    """What earlier weigh-ins say about a new one."""

    kg: float | None
    days_away: int
    unit: WeightUnit | None


def parse_day(text: str, today: date, order: DateOrder | None) -> date:
    week = [today - timedelta(back) for back in range(7)]
    words = {"today": week[0], "yesterday": week[1]}
    words |= {WEEKDAYS[day.weekday()].lower()[:length]: day for day in week for length in (3, 9)}
    if (word := text.strip().lower()) in words:
        return words[word]
    days = []
    for year in (today.year, today.year - 1):  # a date without a year is the latest that has been
        with suppress(DataError):
            stamp = parse_date(word, DateRules(order=order, year=year))
            days += [date.fromordinal(stamp.day)] if stamp and stamp.day else []
    if not days:
        raise OptionError({"date": f"write today, yesterday, a weekday or {today}, not {text}."})
    return next((day for day in days if day <= today + timedelta(NEAR_FUTURE_DAYS)), days[0])


def checked_amount(measure: Measure, text: str) -> float:
    """In the measure's unit."""
    amount = parse_quantity(text, "" if measure.in_thousands else ".,")
    if amount is None or amount.unit not in (None, *measure.units):
        raise DataError(f"{measure.label.capitalize()} takes a number, not {text}.")
    value = measure.converted(*amount)
    if not measure.is_possible(value):
        raise DataError(
            f"{text} is not plausible for {measure.label}: a day has {measure.possible_range}."
        )
    return value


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
    told, unit = [], settings.display_unit or settings.weight_unit
    for measure, text in texts.items():
        if measure.unit_is_open:
            known = _known_weight(workspace, settings, day)
            amount, unit = _checked_weight(
                text, unit, known and known._replace(kg=None) if confirm else known
            )
            values[measure] = Quantity(amount, unit)
            told.append(WeightStyle(unit).weight(amount * KG_PER_UNIT[unit]))
            continue
        decimals = 0 if measure.in_thousands else 1
        amount = round(checked_amount(measure, text), decimals)
        if not amount and measure.zero is Zero.NOT_LOGGED:
            raise DataError(f"Zero {measure.label} means not logged.{ZERO_HINTS.get(measure, '')}")
        values[measure] = Quantity(amount, measure.unit)
        told.append(_in_words(measure, figure(amount, decimals).removesuffix(".0")))
    record_day(
        workspace.manual,
        day,
        values,
        settings,
        day_is_over=day < today,
        new_file_unit=unit,
        confirm=confirm,
    )
    in_table = {measure.column: measure.converted(*value) for measure, value in values.items()}
    return Logged(day, in_table, listing(told, most=len(told)), workspace.manual)


def _in_words(measure: Measure, number: str) -> str:
    amount = f"{number} {measure.unit}".replace(" %", "%")
    if measure.part_of:
        return f"{amount} {measure.label}"
    return f"a {measure.label} of {amount}" if measure.kind is Kind.SETTING else amount


def _known_weight(workspace: Workspace, settings: Settings, day: date) -> _Known | None:
    weights: dict[int, float] = {}
    unit: str | None = None
    confirmed = [0]
    with suppress(OSError, ValueError):  # no table yet, or a damaged one
        weights = stored_weights(workspace.daily.read_bytes())
        unit = Account.model_validate_json(workspace.account.read_bytes()).weight_unit
    for entry in logged_weights(workspace.manual, settings):
        if entry.unit and WEIGHT.is_possible(kg := entry.value * KG_PER_UNIT[entry.unit]):
            weights[entry.day], unit = kg, entry.unit
            confirmed += [entry.day] * (entry.confirmed and entry.day < day.toordinal())
    # The day's own reading may be the slip that is now being corrected.
    own = weights.pop(day.toordinal(), None)
    # What came before a confirmed change says nothing about what follows it.
    since = (other for other in weights if other >= max(confirmed))
    nearest = sorted(since, key=lambda other: abs(other - day.toordinal()))[:NEAREST_WEIGH_INS]
    usual_unit = next((each for each in WEIGHT_UNITS if each == unit), None)
    if not nearest:
        return _Known(None, 0, usual_unit) if own else None
    middle = nearest[len(nearest) // 2]
    return _Known(
        median(weights[other] for other in nearest), abs(middle - day.toordinal()), usual_unit
    )


def _checked_weight(
    text: str, setting: WeightUnit | None, known: _Known | None
) -> tuple[float, WeightUnit]:
    weight = parse_quantity(text)
    if weight is None or weight.unit not in (None, *WEIGHT_UNITS):
        raise DataError(f'Weight takes a number like 81.2, "179 lb" or "12 st 11 lb", not {text}.')
    named = weight.unit or setting or (known and known.unit) or unit_by_size(weight.value)
    unit = next((each for each in WEIGHT_UNITS if each == named), None)
    if not any(
        WEIGHT.is_possible(weight.value * KG_PER_UNIT[each])
        for each in ([unit] if unit else WEIGHT_UNITS)
    ):
        raise DataError(
            f"A weight of {text} is not plausible: a person weighs {WEIGHT.possible_range}."
        )
    if unit is None:
        raise DataError(
            f'Is {text} in kg, lb or st? Add the unit, as in "{text} lb", '
            "or set it once with `track init`."
        )
    if unit == "st" and (pointed := re.fullmatch(r"(\d+)[.,](1[0-3])\s*(st\w*)?", text.strip())):
        raise DataError(f'Write {text} with its pounds, as in "{pointed[1]} st {pointed[2]} lb".')
    kg, style = weight.value * KG_PER_UNIT[unit], WeightStyle(unit)
    if known and known.kg and not could_change(known.kg, kg, known.days_away):
        raise DataError(
            f"{style.weight(kg)} is not plausible beside your other weigh-ins, around "
            f"{style.weight(known.kg)}. Check the number and its unit. If it is right, confirm it.",
            "confirm",
        )
    return weight.value, unit
