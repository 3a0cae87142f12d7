"""Dates and times in the spellings people use. Day/month order is never guessed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import NamedTuple

from pipeline.diary.quantities import LONGEST_CELL
from pipeline.errors import DataError, UnreadableFileError
from pipeline.ingest.tables.headings import folded
from pipeline.workspace.choices import DateOrder

SECONDS_PER_DAY = 86_400
UNIX_DAY_ZERO = date(1970, 1, 1).toordinal()
SPREADSHEET_DAY_ZERO = date(1899, 12, 30).toordinal()

# English, German, French, Spanish, Italian, Dutch and Portuguese.
_MONTH_STARTS = (
    *("jan|ene|gen", "feb|fev", "mar|mrz|mrt|maa|maer", "apr|avr|abr", "may|mai|mag|mei"),
    *("jun|juin|giu", "jul|juil|lug", "aug|aou|ago", "sep|set", "oct|okt|ott|out", "nov"),
    "dec|dez|dic",
)
_MONTH = re.compile("|".join(f"({starts})" for starts in _MONTH_STARTS))
_TIME = re.compile(
    r"(?<![\d:+])(\d{1,2})(?:[:h](\d\d)(?::(\d\d)(?:[.,]\d+)?)?|(?:\.(\d\d))?(?=\s*[ap]\.?m\b))"
    r"\s*(?:([ap])\.?\s?m\b\.?)?\s*(z\b|(?:utc|gmt)?\s*[-+]\d\d:?(?:\d\d)?$|utc|gmt)?"
)
_OFFSET = re.compile(r"([-+])(\d\d):?(\d\d)?")
_TOKEN = re.compile(r"\d+|[^\W\d_]+")
_BARE_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_COMPACT = re.compile(r"((?:19|20)\d{6})t?(\d{6})\s*(z|[-+]\d{4})?")


class Stamp(NamedTuple):
    day: int | None
    """An ordinal. None for a time that stands alone."""
    clock: int | None = None
    offset: int | None = None
    """Seconds east of UTC, where the text gives them."""


class _Unsettled(NamedTuple):
    """A date whose meaning depends on the rest of the file."""

    first: int
    second: int
    year: int | None
    """None for `Feb 12`, where `first` is the month."""
    mark: str
    time: Stamp

    def day(self, order: DateOrder) -> int | None:
        pair = (self.second, self.first) if order == "day-first" else (self.first, self.second)
        return _ordinal(_full_year(self.year or 0), *pair)


@dataclass(frozen=True)
class DateRules:
    fixed_order: DateOrder | None = None
    """The order that the app always writes."""
    order: DateOrder | None = None
    """The user's setting."""
    longest_span: int | None = None
    format: str | None = None
    year: int | None = None


def _ordinal(year: int, month: int, day: int) -> int | None:
    try:
        return date(year, month, day).toordinal()
    except (ValueError, OverflowError):
        return None


def _full_year(year: int) -> int:
    return year if year >= 100 else year + (2000 if year < 70 else 1900)


def parse_offset(text: str) -> int | None:
    if match := _OFFSET.search(text):
        return int(f"{match[1]}1") * (int(match[2]) * 3600 + int(match[3] or 0) * 60)
    return 0 if text.lower() in ("z", "utc", "gmt") else None


def _from_datetime(moment: datetime, *, timed: bool) -> Stamp:
    offset = moment.utcoffset()
    clock = moment.hour * 3600 + moment.minute * 60 + moment.second if timed else None
    return Stamp(moment.toordinal(), clock, None if offset is None else int(offset.total_seconds()))


def _from_number(text: str) -> Stamp | None:
    number = float(text.replace(",", "."))
    if number < 1:  # a spreadsheet's time of day
        return Stamp(None, round(number * SECONDS_PER_DAY))
    if 25_000 < number < 80_000:
        days, fraction = divmod(number, 1)
        return Stamp(SPREADSHEET_DAY_ZERO + int(days), round(fraction * SECONDS_PER_DAY) or None)
    if len(text) == 8 and text.isdecimal():
        day = _ordinal(int(text[:4]), int(text[4:6]), int(text[6:]))
        return Stamp(day) if day else None
    seconds = number / 1000 if number > 1e11 else number
    if 1e8 < seconds < 5e9:
        days, clock = divmod(int(seconds), SECONDS_PER_DAY)
        return Stamp(UNIX_DAY_ZERO + days, clock, 0)
    return None


def _from_time(match: re.Match[str]) -> Stamp | None:
    hour, minute, second = int(match[1]), int(match[2] or match[4] or 0), int(match[3] or 0)
    if match[5] and hour <= 12:
        hour = hour % 12 + (12 if match[5] == "p" else 0)
    if hour > 23 or minute > 59 or second > 60:
        return None
    return Stamp(None, hour * 3600 + minute * 60 + second, parse_offset(match[6] or ""))


def _parse(text: str) -> Stamp | _Unsettled | None:
    if len(text) > LONGEST_CELL:
        return None
    if text[4:5] == "-" == text[7:8]:
        with suppress(ValueError):
            return _from_datetime(datetime.fromisoformat(text), timed=len(text) > 10)
    text = folded(text).strip("' ")
    if compact := _COMPACT.fullmatch(text):
        with suppress(ValueError):
            iso = f"{compact[1]}T{compact[2]}{compact[3] or ''}".upper()
            return _from_datetime(datetime.fromisoformat(iso), timed=True)
    if _BARE_NUMBER.fullmatch(text):
        return _from_number(text)
    time: Stamp | None = Stamp(None)
    if match := _TIME.search(text):
        time, text = _from_time(match), f"{text[: match.start()]} {text[match.end() :]}"
    return _parse_date(text, time) if time else None


def _parse_date(text: str, time: Stamp) -> Stamp | _Unsettled | None:
    tokens = _TOKEN.findall(text)
    if not tokens:
        return time if time.clock is not None else None
    digits = [token for token in tokens if token.isdecimal()]
    numbers = [int(token) for token in digits]
    # The last name wins, because a weekday comes first and `mardi` starts like `mars`.
    months = [match.lastindex for token in tokens if (match := _MONTH.match(token))]
    day = None
    if len(numbers) == 3 and len(digits[0]) == 4:
        day = _ordinal(*numbers)
    elif len(numbers) == 3 and len(digits[2]) in (2, 4):
        mark = next((mark for mark in "/.-" if mark in text), " ")
        return _Unsettled(numbers[0], numbers[1], numbers[2], mark, time)
    elif months and len(numbers) == 2:
        day_of_month, year = reversed(numbers) if len(digits[0]) == 4 else numbers
        day = _ordinal(_full_year(year), months[-1] or 0, day_of_month)
    elif months and len(numbers) == 1 and numbers[0] <= 31:
        return _Unsettled(months[-1] or 0, numbers[0], None, "", time)
    return time._replace(day=day) if day else None


def parse_time(text: str) -> Stamp | None:
    """A cell from a column of times, where `7.30` can only be half past seven."""
    if re.fullmatch(r"[1-9]\d?\.\d\d|0\d\.\d\d", text):
        text = text.replace(".", ":")
    stamp = _parse(text)
    return stamp.time if isinstance(stamp, _Unsettled) else stamp


def parse_dates(cells: Iterable[tuple[int, str]], rules: DateRules, path: str) -> dict[str, Stamp]:
    """The meaning of each readable text in a column of (line, text), taken as a whole."""
    lines: dict[str, int] = {}
    for line, text in cells:
        lines.setdefault(text, line)
    stamps: dict[str, Stamp] = {}
    numeric: dict[str, dict[str, _Unsettled]] = {}
    yearless: dict[str, _Unsettled] = {}
    for text in lines:
        parsed = _by_format(text, rules.format) if rules.format else _parse(text)
        if isinstance(parsed, Stamp):
            stamps[text] = parsed
        elif parsed and parsed.year is None:
            yearless[text] = parsed
        elif parsed:
            numeric.setdefault(parsed.mark, {})[text] = parsed
    for dates in numeric.values():
        stamps |= _settle_order(dates, rules, path, lines)
    if yearless and (rules.year or not any(stamp.day for stamp in stamps.values())):
        stamps |= _settle_year(yearless, rules.year, path)
    return stamps


def _by_format(text: str, pattern: str) -> Stamp | None:
    try:
        moment = datetime.strptime(text, pattern)
    except (ValueError, re.error):
        return None
    return _from_datetime(moment, timed="%M" in pattern)


def _settle_order(
    dates: dict[str, _Unsettled], rules: DateRules, path: str, lines: dict[str, int]
) -> dict[str, Stamp]:
    if not rules.fixed_order:
        _refuse_year_first(dates, path)
    orders: tuple[DateOrder, ...] = ("day-first", "month-first")
    days = {order: {text: parts.day(order) for text, parts in dates.items()} for order in orders}
    votes = {
        order: sum(bool(days[order][text]) and not days[other][text] for text in dates)
        for order, other in zip(orders, reversed(orders), strict=True)
    }
    shown = [order for order in orders if votes[order]]
    if rules.longest_span and not shown:
        spans = {order: [day for day in days[order].values() if day] or [0] for order in orders}
        shown = [o for o in orders if max(spans[o]) - min(spans[o]) < rules.longest_span]
    # The file's own dates overrule the app's order only when a spreadsheet has rewritten them all.
    order = shown[0] if len(shown) == 1 else rules.fixed_order or rules.order
    stamps = {}
    for text, parts in dates.items():
        meanings = {days[each][text] for each in orders} - {None}
        if len(meanings) > 1 and order is None:
            raise DataError(
                f"{path}, line {lines[text]}: {text} could be day first or month first. "
                'Put date_order = "day-first" (or "month-first") in config/track.toml.',
                "date_order",
            )
        if meanings:
            day = days[order][text] if order and len(meanings) > 1 else meanings.pop()
            stamps[text] = parts.time._replace(day=day)
    return stamps


def _refuse_year_first(dates: dict[str, _Unsettled], path: str) -> None:
    """25-03-01, 25-03-02, 25-03-03 is no list of yearly events."""
    years = {parts.year or 0 for parts in dates.values()}
    could_be = all(parts.first >= 10 and parts.second <= 12 for parts in dates.values())
    if (
        could_be
        and max(years) <= 31
        and len(years) > len({parts.first for parts in dates.values()}) + 1
    ):
        text, parts = next(iter(dates.items()))
        raise DataError(
            f"{path}: dates like {text} seem to start with the year. If so, add to "
            f'config/track.toml:\n[[files]]\npattern = "{path}"\n'
            f'date_format = "{parts.mark.join(("%y", "%m", "%d"))}"'
        )


def _settle_year(dates: dict[str, _Unsettled], year: int | None, path: str) -> dict[str, Stamp]:
    if year is None:
        raise UnreadableFileError(
            f"its dates, like {next(iter(dates))}, have no year. Give the first row's in "
            f'config/track.toml: a [[files]] section with pattern = "{path}" and year = 2025'
        )
    stamps, previous_month = {}, None
    for text, parts in dates.items():
        if previous_month and abs(parts.first - previous_month) > 6:
            year += 1 if parts.first < previous_month else -1
        previous_month = parts.first
        if day := _ordinal(year, parts.first, parts.second):
            stamps[text] = parts.time._replace(day=day)
    return stamps


def unix_seconds(day: int, clock: int, offset: int = 0) -> int:
    return (day - UNIX_DAY_ZERO) * SECONDS_PER_DAY + clock - offset


def local_time(seconds: int, zone: tzinfo | None) -> tuple[int, int]:
    """The day and clock time of a Unix instant in a zone. None is the computer's zone."""
    moment = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=min(max(seconds, 1e6), 3e10))
    moment = moment.astimezone(zone)
    return moment.toordinal(), moment.hour * 3600 + moment.minute * 60 + moment.second
