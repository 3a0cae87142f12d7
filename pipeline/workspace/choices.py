"""The settings that a call can also give. Kept apart from the config, which is slow to load."""

from typing import Literal

DateOrder = Literal["day-first", "month-first"]
Ties = Literal["loss", "gain"]

READING_OPTIONS = ("weight_unit", "timezone", "date_order")
TRAINING_OPTIONS = (
    *("ridge", "ties", "solver", "learning_rate", "iterations", "threshold", "since", "until"),
)
