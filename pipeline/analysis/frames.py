"""The diary and its estimates as pandas tables, indexed by date."""

from collections.abc import Sequence
from datetime import date

import numpy as np
import pandas as pd

from pipeline.analysis.history import ESTIMATE_DECIMALS, History
from pipeline.diary.measures import MEASURES, Measure
from pipeline.diary.table import Day, table_rows
from pipeline.models.arrays import Floats

FEWEST_DAYS_OF_A_WEEK = 4


def _dates(first: date, days: int) -> pd.DatetimeIndex:
    return pd.date_range(first, periods=days, name="date", unit="s")


def daily_frame(days: Sequence[Day]) -> pd.DataFrame:
    header, *rows = table_rows(days)
    texts = pd.DataFrame(rows, columns=list(header))
    frame = texts.drop(columns=["date", "flags"])
    frame = frame.mask(frame == "").astype(float).assign(flags=texts["flags"])
    frame["gained"] = frame["gained"].astype("boolean")
    dates = pd.DatetimeIndex(texts["date"], name="date").as_unit("s")
    return frame[list(header[1:])].set_index(dates)


def estimates_frame(history: History) -> pd.DataFrame:
    frame = pd.DataFrame(history.estimates).round(ESTIMATE_DECIMALS)
    return frame.set_index(_dates(history.date_of(history.first_weigh_in), len(frame)))


def weeks_frame(history: History) -> pd.DataFrame:
    """By Monday: the trend at the week's end and its change, then each measure's daily mean."""
    logged = history.logged
    dates = _dates(logged.first_date, len(logged))
    mondays = pd.DatetimeIndex(dates - pd.to_timedelta(dates.day_of_week, "D"), name="date")
    trend = pd.Series(history.trend.value).groupby(mondays).last()
    means = pd.DataFrame({each.column: logged[each] for each in MEASURES.values()})
    weeks = pd.DataFrame({"trend_kg": trend, "change_kg": trend.diff()})
    weeks = weeks.join(means.groupby(mondays).mean())
    return weeks.set_index(pd.DatetimeIndex(weeks.index, name="date").as_unit("s"))


def centred_mean(history: History, measure: Measure, days: int) -> Floats:
    window = pd.Series(history.logged[measure][::-1]).rolling(days, days // 2 + 1, center=True)
    return window.mean().to_numpy(np.float64)[::-1]


def last_two_weeks(history: History, measure: Measure) -> tuple[float, float]:
    """The daily means of the last 7 days and of the 7 before. NaN with too few days."""
    means = pd.Series(history.logged[measure]).rolling(7, FEWEST_DAYS_OF_A_WEEK).mean()
    return float(means.iloc[-1]), float(means.shift(7).iloc[-1])
