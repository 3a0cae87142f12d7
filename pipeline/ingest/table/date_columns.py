"""A column of dates, taken as a whole. Day/month order and the year are never guessed."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import pairwise
from operator import attrgetter
from statistics import median
from typing import Any, Literal, NamedTuple

from pipeline.ingest.entries import SECONDS_PER_DAY, SET_FOR_ALL, SET_FOR_FILE, WRITTEN_BY_APP
from pipeline.ingest.questions import OpenQuestionError, Question, about_file
from pipeline.ingest.table.dates import Stamp, Unsettled, from_datetime, ordinal, parse_stamp
from pipeline.ingest.table.rows import HEADER_SEARCH_ROWS, Rows
from pipeline.workspace.choices import DateOrder

ORDERS: tuple[DateOrder, ...] = ("day-first", "month-first")
YEARS_OFFERED = 3
FEWEST_AGAINST_A_SETTING = 3
CLEAR_SPREAD = 4
LEAP_YEAR = 2000
SHOWN_BY_DATES = "its own dates show it"
LONGEST_USUAL_GAP_DAYS = 31
_NUMBERED_DATE = re.compile(r"[3-5]\d{4}|1\d{9}(\d{3})?(\.\d+)?")
_HAS_YEAR = re.compile("%[YyGcx]")


@dataclass(frozen=True)
class DateRules:
    order: str | None = None
    because: str = ""
    """Where the order comes from."""
    is_binding: bool = False
    """It was set for this very file, so that no date in the file can overturn it."""
    format: str | None = None
    year: int | None = None


class Stamps(NamedTuple):
    """A column's dates or times. Rows with the same key, which is mostly their text, share one."""

    keys: Sequence[Hashable]
    by_key: Mapping[Any, Stamp]
    """Without those that cannot be read."""
    order: tuple[str, str] = ("", "")
    """Of day and month, and why, where the spelling leaves it open."""

    def each(self, part: Literal["day", "clock", "offset"]) -> list[int | None]:
        """For every row. None where it has no such part."""
        parts = zip(self.by_key, map(attrgetter(part), self.by_key.values()), strict=True)
        known = {key: value for key, value in parts if value is not None}
        return list(map(known.get, self.keys)) if known else [None] * len(self.keys)


def parse_date(text: str, rules: DateRules) -> Stamp | None:
    return next(iter(parse_dates([text], rules, "").by_key.values()), None)


def parse_dates(texts: Sequence[str], rules: DateRules, path: str) -> Stamps:
    stamps: dict[str, Stamp] = {}
    numeric: dict[tuple[str, bool], dict[str, Unsettled]] = {}
    yearless: dict[str, Unsettled] = {}
    for text in dict.fromkeys(texts):
        parsed = _by_format(text, rules.format) if rules.format else parse_stamp(text)
        if isinstance(parsed, Stamp):
            stamps[text] = parsed
        elif parsed and parsed.mark:
            numeric.setdefault((parsed.mark, parsed.year is None), {})[text] = parsed
        elif parsed:
            yearless[text] = parsed
    has_years = any(stamp.day for stamp in stamps.values()) or not all(bare for _, bare in numeric)
    needs_year = rules.year or not has_years
    order = (rules.format, SET_FOR_FILE) if rules.format else ("", "")
    for (_, is_yearless), dates in numeric.items():
        if is_yearless and not needs_year:
            continue
        order = _order_of(dates, rules, path)
        for text, parts in dates.items():
            day = _day_in(parts, order[0])
            if day and is_yearless:
                when = date.fromordinal(day)
                yearless[text] = Unsettled(when.month, when.day, None, "", parts.time)
            elif day:
                stamps[text] = Stamp(day, parts.time.clock, parts.time.offset)
    if not (yearless and needs_year):
        return Stamps(texts, stamps, order)
    if rules.year is None:
        raise OpenQuestionError(_year_question(path, yearless))
    # The same text may be a day of two years, so these rows are known by their place.
    keys = [place if text in yearless else text for place, text in enumerate(texts)]
    places = [key for key in keys if isinstance(key, int)]
    dated = _settle_year((yearless[texts[place]] for place in places), rules.year)
    by_place = {place: stamp for place, stamp in zip(places, dated, strict=True) if stamp}
    return Stamps(keys, stamps | by_place, order)


def _by_format(text: str, pattern: str) -> Stamp | Unsettled | None:
    has_year = _HAS_YEAR.search(pattern)
    if not has_year:
        text, pattern = f"{LEAP_YEAR} {text}", f"%Y {pattern}"
    try:
        moment = datetime.strptime(text, pattern)
    except (ValueError, re.error):
        return None
    stamp = from_datetime(moment, timed="%M" in pattern)
    return stamp if has_year else Unsettled(moment.month, moment.day, None, "", stamp)


def _day_in(parts: Unsettled, order: str) -> int | None:
    """A date that is impossible in the file's order is read in the one that it fits."""
    if order == "year-first":
        return parts.day(order)
    return parts.day(order) or parts.day("day-first") or parts.day("month-first")


def _order_of(dates: dict[str, Unsettled], rules: DateRules, path: str) -> tuple[str, str]:
    """And why. A date that fits only one order may be a slip, so the sequence must not say no."""
    if rules.order and rules.is_binding:
        return rules.order, rules.because
    if _may_start_with_the_year(dates) and rules.because != WRITTEN_BY_APP:
        answers = {
            f"The {name}": {"date_order": f"{name}-first"} for name in ("year", "day", "month")
        }
        text = f"what comes first in dates like {next(iter(dates))}?"
        raise OpenQuestionError(about_file(path, text, answers, dates))
    meanings = {text: [parts.day(order) for order in ORDERS] for text, parts in dates.items()}
    shown = Counter(
        ORDERS[one is None] for one, other in meanings.values() if bool(one) != bool(other)
    )
    either = next((text for text, (a, b) in meanings.items() if a and b and a != b), None)
    if len(shown) != 1:
        if rules.order or not either:
            return rules.order or "", rules.because
    elif (order := min(shown)) == rules.order or not either:
        is_the_apps = order == rules.order and rules.because == WRITTEN_BY_APP
        return order, WRITTEN_BY_APP if is_the_apps else SHOWN_BY_DATES
    else:
        spread = _spread_against_the_other(meanings.values(), order)
        is_enough = shown[order] >= FEWEST_AGAINST_A_SETTING or spread <= 1 / CLEAR_SPREAD
        if spread < CLEAR_SPREAD and (is_enough or rules.because != SET_FOR_ALL):
            return order, SHOWN_BY_DATES
        if spread >= CLEAR_SPREAD and rules.order:
            return rules.order, rules.because
    answers = {order.replace("-", " ").capitalize(): {"date_order": order} for order in ORDERS}
    text = f"is {either} day first or month first?"
    raise OpenQuestionError(about_file(path, text, answers, dates, "date_order"))


def _spread_against_the_other(meanings: Iterable[Sequence[int | None]], order: str) -> float:
    """How many times further apart the rows' days lie in that order. In the wrong one it is 30."""
    both = [(one or other or 0, other or one or 0) for one, other in meanings if one or other]
    gaps = [
        max(median(abs(later - earlier) for earlier, later in pairwise(days)), 1)
        for days in zip(*both, strict=True)
    ]
    return float(gaps[0] / gaps[1] if order == ORDERS[0] else gaps[1] / gaps[0])


def _may_start_with_the_year(dates: dict[str, Unsettled]) -> bool:
    """25-03-01, 25-03-02, 25-03-03 is no list of yearly events."""
    years = {parts.year or 0 for parts in dates.values()}
    could_be = all(parts.first >= 10 and parts.second <= 12 for parts in dates.values())
    firsts = {parts.first for parts in dates.values()}
    return could_be and max(years) <= 31 and len(years) > len(firsts) + 1


def _year_question(path: str, dates: Iterable[str]) -> Question:
    years = range(date.today().year, date.today().year - YEARS_OFFERED, -1)
    text = "its dates have no year. Which is the first row's? The config takes any."
    return about_file(path, text, {str(year): {"year": year} for year in years}, dates)


def _settle_year(dates: Iterable[Unsettled], year: int) -> Iterable[Stamp | None]:
    """Row by row, because the same day comes round again."""
    previous_month = None
    for parts in dates:
        if previous_month and abs(parts.first - previous_month) > 6:
            year += 1 if parts.first < previous_month else -1
        previous_month = parts.first
        day = ordinal(year, parts.first, parts.second)
        yield parts.time._replace(day=day) if day else None


def column_of_numbered_dates(rows: Rows) -> int | None:
    """A spreadsheet's serial numbers or Unix times, which creep along by days."""
    for column in range(min(max(rows.widths, default=0), HEADER_SEARCH_ROWS)):
        with_digits = [cell for cell in rows.column(column) if cell[:1].isdecimal()]
        cells = list(filter(_NUMBERED_DATE.fullmatch, with_digits))
        if len(cells) > max(1, 0.8 * len(with_digits)):
            stamps = [stamp for stamp in map(parse_stamp, cells) if isinstance(stamp, Stamp)]
            days = [(stamp.day or 0) + (stamp.clock or 0) / SECONDS_PER_DAY for stamp in stamps]
            steps = [later - earlier for earlier, later in pairwise(days)] or [0]
            is_in_order = sum(step * median(steps) >= 0 for step in steps) > 0.8 * len(steps)
            if is_in_order and 0.01 < abs(median(steps)) <= LONGEST_USUAL_GAP_DAYS:
                return column
    return None
