"""The daily table, reports/daily.csv: one row for each day about which anything is known."""

import csv
from collections.abc import Mapping, Sequence
from datetime import date, time, timedelta
from statistics import median
from typing import NamedTuple

from pipeline.diary.measures import BUDGET, CALORIES, MEASURES, STEPS, WEIGHT, Flag, Kind, Measure
from pipeline.diary.quantities import plain_number
from pipeline.models.energy.constants import TIE_KG

# Scripts may count on these places, so any further measure comes after them.
_FIRST_COLUMNS = (
    *("date", "calories", "budget", "steps", "weight_kg"),
    *("surplus", "gain_kg", "gained", "flags"),
)
WEIGHED_AT = "weighed_at"
COLUMNS = (*dict.fromkeys((*_FIRST_COLUMNS, *(m.column for m in MEASURES.values()))), WEIGHED_AT)
OWN_DECIMALS = 4  # of a person's own measures, whose columns follow these
ONE_DAY = timedelta(days=1)
OLD_AFTER_DAYS = 10  # a weekly export, and a few days' grace


class Day(NamedTuple):
    date: date
    values: Mapping[str, float] = {}
    """By column, and only what is known."""
    flags: frozenset[Flag] = frozenset()
    weighed_at: time | None = None
    """To the minute, where the file gives it."""

    def with_values(self, /, **values: float | None) -> "Day":
        merged = {**self.values, **values}
        return self._replace(values={key: v for key, v in merged.items() if v is not None})

    def as_in_the_morning(self) -> "Day":
        """With its readings, and none of the totals that the rest of the day brought."""
        early = {measure.column for measure in MEASURES.values() if measure.kind is not Kind.TOTAL}
        values = {column: value for column, value in self.values.items() if column in early}
        return self._replace(values=values, flags=self.flags & {Flag.EXCLUDED})

    def trusted(self, measure: Measure, *, despite_doubts: bool = False) -> float | None:
        """The one rule for doubtful days: to every model and chart, they are not known."""
        if self.flags and (
            Flag.EXCLUDED in self.flags
            or (not despite_doubts and self.flags & measure.doubtful_flags)
        ):
            return None
        return self.values.get(measure.column)

    @property
    def calories(self) -> float | None:
        return self.values.get(CALORIES.column)

    @property
    def budget(self) -> float | None:
        return self.values.get(BUDGET.column)

    @property
    def steps(self) -> float | None:
        return self.values.get(STEPS.column)

    @property
    def weight_kg(self) -> float | None:
        return self.values.get(WEIGHT.column)


def next_day_gains(days: Sequence[Day]) -> dict[date, float]:
    """Tomorrow's reading less today's, where both mornings have one."""
    weights = {day.date: kg for day in days if (kg := day.weight_kg) is not None}
    changes = {
        day: weights[day + ONE_DAY] - weights[day] for day in weights if day + ONE_DAY in weights
    }
    return {day: round(kg, 3) if abs(kg) >= TIE_KG else 0.0 for day, kg in changes.items()}


def median_intake(days: Sequence[Day]) -> float:
    trusted = [kcal for day in days if (kcal := day.trusted(CALORIES)) is not None]
    logged = trusted or [kcal for day in days if (kcal := day.calories) is not None]
    return median(logged) if logged else 0.0


def surplus(calories: float, budget: float | None, median_kcal: float) -> float:
    return calories - (budget or median_kcal)


def table_rows(days: Sequence[Day], own_columns: Sequence[str] = ()) -> list[Sequence[str]]:
    gains, usual = next_day_gains(days), median_intake(days)
    decimals = {measure.column: measure.decimals for measure in MEASURES.values()}
    decimals |= dict.fromkeys(own_columns, OWN_DECIMALS)
    values = [day.values for day in days]
    cells = {
        column: _written([known.get(column) for known in values], places)
        for column, places in decimals.items()
    }
    surpluses = [
        None if (kcal := day.calories) is None else surplus(kcal, day.budget, usual) for day in days
    ]
    gains_kg = [gains.get(day.date) for day in days]
    flag_texts = {flags: " ".join(sorted(flags)) for flags in {day.flags for day in days}}
    cells |= {
        "date": [day.date.isoformat() for day in days],
        "surplus": _written(surpluses, 2),
        "gain_kg": _written(gains_kg, 3),
        "gained": ["" if kg is None else str(int(kg > 0)) for kg in gains_kg],
        "flags": [flag_texts[day.flags] for day in days],
        WEIGHED_AT: [day.weighed_at.isoformat("minutes") if day.weighed_at else "" for day in days],
    }
    header = (*COLUMNS, *own_columns)
    return [header, *zip(*(cells[column] for column in header), strict=True)]


def _written(values: Sequence[float | None], decimals: int) -> list[str]:
    texts = {value: plain_number(value, decimals) for value in set(values)}
    return list(map(texts.__getitem__, values))


def parse_table(content: bytes) -> list[Day]:
    """Read back a table that this or an earlier release wrote. Raises ValueError on any other."""
    try:
        header, *rows = csv.reader(content.decode("utf_8_sig").splitlines())
    except csv.Error as error:
        raise ValueError(error) from None
    if tuple(header[: len(_FIRST_COLUMNS)]) != _FIRST_COLUMNS or {*map(len, rows)} != {len(header)}:
        raise ValueError("not a daily table")
    places = [(m.column, header.index(m.column)) for m in MEASURES.values() if m.column in header]
    places += [(column, header.index(column)) for column in own_columns_in(content)]
    flags_at = header.index("flags")
    time_at = header.index(WEIGHED_AT) if WEIGHED_AT in header else None
    flags = {text: frozenset(map(Flag, text.split())) for text in {row[flags_at] for row in rows}}
    return [
        Day(
            date.fromisoformat(row[0]),
            {column: float(row[place]) for column, place in places if row[place]},
            flags[row[flags_at]],
            time.fromisoformat(row[time_at]) if time_at and row[time_at] else None,
        )
        for row in rows
    ]


def own_columns_in(content: bytes) -> list[str]:
    """The names of the person's own measures in a stored table. No name has a comma."""
    header = content.partition(b"\n")[0].decode().strip()
    return header.partition(f",{WEIGHED_AT}")[2].split(",")[1:]


def stored_weights(content: bytes) -> dict[int, float]:
    """Only the weights, by ordinal: quicker than the whole table. Raises ValueError likewise."""
    rows = (line.split(",", 5) for line in content.decode().splitlines()[1:])
    return {date.fromisoformat(day).toordinal(): float(kg) for day, _, _, _, kg, _ in rows if kg}


def stored_day(content: bytes, day: date) -> Day:
    """Likewise only one day, which is a ValueError if it is not there."""
    row = content[content.index(f"\n{day},".encode()) + 1 :].partition(b"\n")[0]
    return parse_table(content.partition(b"\n")[0] + b"\n" + row)[0]
