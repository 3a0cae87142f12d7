"""The settings that a call can also give. Kept apart from the config, which is slow to load."""

from typing import Literal, get_args

DateOrder = Literal["day-first", "month-first"]
Ties = Literal["loss", "gain"]

READING_OPTIONS = ("weight_unit", "timezone", "date_order")
TRAINING_OPTIONS = (
    *("ridge", "ties", "solver", "learning_rate", "iterations", "threshold", "since", "until"),
)

MarkKind = Literal[
    "holiday", "illness", "fast", "period", "creatine", "new scale", "medication",
    "pregnancy", "breastfeeding", "birth", "note",
]  # fmt: skip
MARK_KINDS: tuple[MarkKind, ...] = get_args(MarkKind)
OPEN_ENDED = ("pregnancy", "breastfeeding")
_ALSO = {"vacation": "holiday", "ill": "illness", "sick": "illness", "pregnant": "pregnancy"}


def mark_kind(written: object) -> str:
    """As in `New-scale`, or `vacation`."""
    kind = " ".join(str(written).lower().replace("-", " ").replace("_", " ").split())
    return _ALSO.get(kind, kind)
