"""Warning signs in the diary itself. They rest on the readings, and on no prior."""

import numpy as np

from pipeline.coach.limits import FLOOR_KCAL
from pipeline.coach.situation import Situation
from pipeline.diary.person import Person
from pipeline.models.arrays import Z_80, Floats, Ints
from pipeline.models.energy.constants import KCAL_PER_KG

FAST_LOSS_SHARE_A_WEEK = 0.015
FAST_LOSS_DAYS = 28
SHORTEST_FAST_LOSS_DAYS = 20  # the first two weeks of any diet lose water
LONGEST_FAST_LOSS_DAYS = 90

LOW_INTAKE_KCAL = 800
LOW_INTAKE_DAYS = 21
FEWEST_LOW_INTAKE_DAYS = 14

WHOLE_LOG_DAYS = 42
FEWEST_WHOLE_LOG_DAYS = 10
RESTING_MARGIN = 0.9  # the resting formula is within 10% for most people
READING_SD_SHARE = 0.004  # of body weight: the least scatter that a few readings may claim


def _line(days: Ints, weights_kg: Floats) -> tuple[float, float]:
    """The least-squares slope in kg a day, and its standard error."""
    x, y = days - days.mean(), weights_kg[days] - weights_kg[days].mean()
    slope = float(x @ y / (x @ x))
    scatter = max(np.std(y - slope * x), READING_SD_SHARE * weights_kg[days].mean())
    return slope, float(scatter / np.sqrt(x @ x))


def _known_in_last(days: int, values: Floats) -> Ints:
    known = np.flatnonzero(np.isfinite(values))
    return known[known >= len(values) - days]


def is_losing_very_fast(situation: Situation) -> bool:
    """Both halves of the span must fall, so that one step, as at a birth, does not count."""
    weights = situation.weights_kg
    if np.isnan(situation.trends_kg[-1]):
        return False
    known = _known_in_last(LONGEST_FAST_LOSS_DAYS, weights)
    days = known[-max(3, int((known >= known[-1] - FAST_LOSS_DAYS).sum())) :]
    if len(days) < 3 or days[-1] - days[0] < SHORTEST_FAST_LOSS_DAYS:
        return False
    middle = len(days) // 2
    whole, *halves = (
        -7 * _line(part, weights)[0] / weights[days].mean()
        for part in (days, days[: middle + 1], days[middle:])
    )
    return bool(whole > FAST_LOSS_SHARE_A_WEEK and min(halves) > FAST_LOSS_SHARE_A_WEEK / 2)


def very_low_intake_kcal(situation: Situation) -> float | None:
    """The recent mean, if it is very low."""
    days = _known_in_last(LOW_INTAKE_DAYS, situation.logged_kcal)
    if len(days) < FEWEST_LOW_INTAKE_DAYS:
        return None
    mean = float(situation.logged_kcal[days].mean())
    return mean if mean < LOW_INTAKE_KCAL else None


def incomplete_log_kcal(situation: Situation) -> float | None:
    """The mean logged, if that and the weight lost add up to less than a body burns at rest."""
    weights, kcal = situation.weights_kg, situation.trusted_kcal
    eaten = np.flatnonzero(np.isfinite(kcal))
    if situation.expenditure and situation.expenditure.basis == "earlier log":
        weights = weights[: eaten[-1] + 2]  # the target would rest on that log's last weeks
    weighed = _known_in_last(WHOLE_LOG_DAYS, weights)
    weighed = weighed[weighed >= eaten.min(initial=len(kcal)) - 1]
    if len(weighed) < 2:
        return None
    eaten = eaten[(eaten >= weighed[0]) & (eaten < weighed[-1])]
    if len(eaten) < FEWEST_WHOLE_LOG_DAYS:
        return None
    slope, error = _line(weighed, weights)
    logged = float(kcal[eaten].mean())
    # A log under any target that we would give has to be borne out. Others are trusted.
    doubt = Z_80 * error if logged >= FLOOR_KCAL else 0
    most_burned = logged - KCAL_PER_KG * (slope - doubt)
    # Whatever is not known about the person is taken at its most frugal.
    frugal = situation.person.completed_by(Person(150, "female", situation.date.year - 70))
    resting = frugal.resting_kcal(float(weights[weighed].mean()), situation.date) or 0
    return logged if most_burned < RESTING_MARGIN * resting else None
