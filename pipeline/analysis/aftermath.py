"""What a holiday or another marked stretch did: the scale on return, and what stayed."""

import math
from dataclasses import dataclass
from datetime import date

import numpy as np

from pipeline.analysis.estimates import Estimates
from pipeline.diary.measures import WEIGHT
from pipeline.models.arrays import Estimate, Floats, Ints
from pipeline.models.effects import CHANCE, student_quantile
from pipeline.models.energy.equations import WATER_KEPT
from pipeline.workspace.config import Mark

PASSING_KINDS = ("holiday", "illness", "fast")
"""They end, and the person goes on as before. So does a note that covers several days."""
BEFORE_DAYS = 7  # within which the last weigh-in before it must lie
RETURN_DAYS = 4  # and the first after it
SETTLING_DAYS = 7  # after its end, in which readings may still hold its water
COMPARED_DAYS = 21  # on either side
FEWEST_READINGS = 3  # on either side
SMALLEST_PASSING_KG = 0.3
GONE_SHARE = 0.25


@dataclass(frozen=True)
class Aftermath:
    """Weights are against the trend as the mark began."""

    mark: Mark
    return_date: date
    on_return_kg: float
    stayed_kg: Estimate | None = None
    """With its 95% range. None without enough ordinary weigh-ins on both sides."""
    days_to_go: int | None = None
    """From the return until the rest had gone. None if there was no rest to speak of."""


def aftermaths(estimates: Estimates) -> list[Aftermath]:
    """Of the marks that have a weigh-in shortly before and after, the latest first."""
    marks = [
        mark
        for mark in estimates.diary.marks
        if mark.kind in PASSING_KINDS or (mark.kind == "note" and mark.days[1] > mark.first)
    ]
    found = (_aftermath(estimates, mark, marks) for mark in reversed(marks))
    return [each for each in found if each]


def _aftermath(estimates: Estimates, mark: Mark, marks: list[Mark]) -> Aftermath | None:
    logged, weighed = estimates.logged, estimates.weigh_ins
    first, last = map(logged.index_of, mark.days)
    before, after = weighed[weighed <= first], weighed[weighed > last]
    if not (len(before) and len(after)):
        return None
    if first - before[-1] > BEFORE_DAYS or after[0] - last > RETURN_DAYS:
        return None
    start_kg, returned = float(estimates.trend.value[before[-1]]), int(after[0])
    kg = logged[WEIGHT] - start_kg
    seen = Aftermath(mark, logged.date_of(returned), float(kg[returned]))

    others = [tuple(map(logged.index_of, other.days)) for other in marks if other is not mark]
    opens = max([first - COMPARED_DAYS, *(end + SETTLING_DAYS for at, end in others if at < first)])
    closes = min([last + SETTLING_DAYS + COMPARED_DAYS, *(at for at, _ in others if at >= first)])
    before, after = before[before >= opens], after[after <= closes]
    settled = after[after > last + SETTLING_DAYS]
    if min(len(before), len(settled)) < FEWEST_READINGS:
        return seen
    stayed, kg_a_day = _level_on_return(kg, before, settled, first, returned)
    passing_kg = seen.on_return_kg - stayed.value
    days_to_go = None
    if abs(passing_kg) >= SMALLEST_PASSING_KG:
        left_kg = kg[after] - stayed.value - kg_a_day * (after - returned)
        days_to_go = int(after[np.argmax(left_kg / passing_kg <= GONE_SHARE)]) - returned
    return Aftermath(mark, seen.return_date, seen.on_return_kg, stayed, days_to_go)


def _level_on_return(
    kg: Floats, before: Ints, settled: Ints, first: int, returned: int
) -> tuple[Estimate, float]:
    """Where the settled readings point back to on the day of return, and their pace a day.

    Parallel lines are fitted to the readings on both sides, so that what was lost by going back to
    a diet is not taken for water.
    """
    days = np.r_[before, settled]
    is_after = days >= returned
    design = np.column_stack([~is_after, is_after, days - np.where(is_after, returned, first)])
    solver = np.linalg.pinv(design.astype(np.float64))
    _, level, kg_a_day = fitted = solver @ kg[days]
    errors = kg[days] - design @ fitted
    likeness = WATER_KEPT ** np.abs(days[:, None] - days)  # water makes neighbours alike
    # Under errors that are alike, the fit takes up more of them than its three columns' worth.
    freedom = float(np.trace(likeness - design @ solver @ likeness))
    step = solver[1] - solver[0]
    sd = math.sqrt(errors @ errors / freedom * (step @ likeness @ step))
    z = student_quantile(1 - CHANCE / 2, len(days) - design.shape[1])
    return Estimate.normal(level, sd, z), float(kg_a_day)
