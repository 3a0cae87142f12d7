"""What the person knows has happened, which the readings alone would leave in doubt."""

from datetime import date
from typing import Literal, NamedTuple

EventKind = Literal["new scale", "creatine", "period", "birth", "medication"]


class Event(NamedTuple):
    kind: EventKind
    first: date
    last: date
    """The same as `first` where only the start is known."""
