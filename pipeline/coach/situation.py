"""What the coach is told."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from pipeline.diary.person import Person
from pipeline.diary.wording import WeightStyle
from pipeline.models.arrays import Estimate, Floats
from pipeline.models.energy.balance import Balance

Basis = Literal["recent log", "earlier log", "starting guess"]


@dataclass(frozen=True)
class Expenditure:
    """What the person burns at their usual steps, and how that is known."""

    balance: Balance
    doubt_kcal: float
    """Half the width of the 80% range."""
    basis: Basis


@dataclass(frozen=True)
class Situation:
    """The series are of consecutive days that end on `date`, with NaN for what is not known."""

    date: date
    person: Person
    style: WeightStyle
    pregnant_or_breastfeeding: bool
    weights_kg: Floats
    trends_kg: Floats
    """As it stood on each day with a weigh-in, and on the last day if one is recent."""
    logged_kcal: Floats
    """Days that look part-logged included."""
    trusted_kcal: Floats
    expenditure: Expenditure | None = None
    pace_kg_per_week: Estimate | None = None
    """Of the coming months, if nothing changes."""
    steps_kcal: Estimate | None = None
    """What today's steps burn beyond the usual ones."""
