"""The JSON files of a Fitbit Takeout: minutes of steps, weigh-ins and food."""

import json
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import tzinfo
from functools import cache
from itertools import chain
from typing import Any, TypeVar

from pipeline.diary.measures import MACROS
from pipeline.errors import UnreadableFileError
from pipeline.ingest.entries import Entry, Export, SetAside
from pipeline.ingest.files.discover import RawFile
from pipeline.ingest.sources.fitbit import NO_TIME
from pipeline.ingest.tables.date_columns import DateRules, parse_date
from pipeline.ingest.tables.dates import (
    Stamp,
    local_time,
    parse_time,
    unix_seconds,
)
from pipeline.ingest.tables.grid import as_text, table_content
from pipeline.workspace.storage import digest

JsonObject = dict[str, Any]
Read = TypeVar("Read")
_MONTH_FIRST = DateRules(fixed_order="month-first", year=1)


def read_json(file: RawFile, head: bytes, zone: tzinfo | None) -> Export:
    """Steps, distance and calories burned share one shape, so only the name tells them apart."""
    keys = head[:2000].replace(b"\0", b"")
    if b'"dateTime"' in keys and "steps" in file.name.lower():
        export = Export(file.path, app="fitbit", title="Fitbit Takeout steps (JSON)")
        export.entries = list(_daily_steps(_each(file, export, _minute), zone))
    elif all(key in keys for key in (b'"logId"', b'"weight"', b'"date"')):
        export = Export(file.path, app="fitbit", title="Fitbit Takeout weight")
        export.entries = list(chain.from_iterable(_each(file, export, _weigh_in)))
    elif b'"loggedFood"' in keys:
        export = Export(file.path, app="fitbit", title="Fitbit Takeout food")
        export.entries = list(chain.from_iterable(_each(file, export, _food)))
    else:
        return Export(file.path, "not needed", title="JSON, but not Fitbit's steps, weight or food")
    return export


def _each(
    file: RawFile, export: Export, read: Callable[[JsonObject, int, str], Read]
) -> Iterator[Read]:
    """JSON has no lines to speak of, so a record's number stands in for one."""
    try:
        records = list(json.loads(as_text(table_content(file)).text))
    except (ValueError, RecursionError):
        raise UnreadableFileError("damaged or cut-off JSON. Download it again") from None
    for number, record in enumerate(records, start=1):
        try:
            yield read(record, number, file.name)
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
            export.set_aside.append(SetAside(file.path, number, None, "no readable date or number"))


@cache
def _day(text: str) -> int:
    stamp = parse_date(text, _MONTH_FIRST) or Stamp(None)
    if stamp.day is None:
        raise ValueError(text)
    return stamp.day


@cache
def _clock(text: str) -> int | None:
    return (parse_time(text) or Stamp(None)).clock


def _amount(value: str | float) -> float:
    if not 0 <= (amount := float(value)) < math.inf:
        raise ValueError(value)
    return amount


def _minute(record: JsonObject, number: int, _: str) -> Entry:
    day, time = record["dateTime"].replace("T", " ").split(maxsplit=1)
    return Entry("steps", _day(day), _amount(record["value"]), number, clock=_clock(time))


def _daily_steps(minutes: Iterator[Entry], zone: tzinfo | None) -> Iterator[Entry]:
    """The stamps are in UTC, though nothing marks them so."""
    by_day: dict[int, list[tuple[int, float, int]]] = defaultdict(list)
    for minute in minutes:
        if minute.value:
            instant = unix_seconds(minute.day, minute.clock or 0)
            by_day[local_time(instant, zone)[0]].append((instant, minute.value, minute.line))
    for day, walked in by_day.items():
        instants, steps, numbers = zip(*walked, strict=True)
        yield Entry("steps", day, sum(steps), numbers[0], span=(min(instants), max(instants)))


def _weigh_in(record: JsonObject, number: int, _: str) -> list[Entry]:
    """In pounds even on a metric account."""
    day, clock = _day(record["date"]), _clock(record.get("time", ""))
    clock = None if clock == NO_TIME else clock
    entries = [Entry("weight", day, _amount(record["weight"]), number, unit="lb", clock=clock)]
    if fat := _amount(record.get("fat") or 0):
        entries.append(Entry("body_fat", day, fat, number, clock=clock))
    return entries


def _food(record: JsonObject, number: int, name: str) -> list[Entry]:
    """A day's items can straddle two files. Each counts once, by its id."""
    item = int(record.get("logId") or int(digest(f"{name} {number}".encode()), 16))
    nutrients = record.get("nutritionalValues") or {}
    amounts = {macro: _amount(nutrients.get(macro) or 0) for macro in MACROS}
    amounts["calories"] = _amount(record["loggedFood"]["calories"])
    day = _day(record["logDate"])
    return [
        Entry(key, day, each, number, span=(item, item)) for key, each in amounts.items() if each
    ]
