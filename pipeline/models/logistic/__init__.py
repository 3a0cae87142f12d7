"""Ridge logistic regression. This file loads no numpy, so that the config can name a solver."""

from typing import Literal

Solver = Literal["newton", "batch", "stochastic"]
