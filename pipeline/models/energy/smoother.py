"""The states in hindsight, by the Bryson-Frazier smoother, which inverts no matrix."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pipeline.models.arrays import Floats
from pipeline.models.energy.filtering import Step
from pipeline.models.energy.system import System


class Later(NamedTuple):
    """What later readings say about the states at one moment, by filter."""

    pull: Floats
    information: Floats


def _before_reading(later: Later, step: Step, row: Floats) -> Later:
    """With L = I − K·z:  r ← Lᵀ·r + z·v / F and N ← Lᵀ·N·L + z·zᵀ / F"""
    if not step.seen:
        return later
    innovation, _, variance, gain = step.seen
    pull, information = later
    along_gain = (information @ gain[:, :, None])[:, :, 0]
    half = (np.vecdot(gain, along_gain) + 1 / variance)[:, None] / 2 * row - along_gain
    change = half[:, :, None] * row
    return Later(
        pull + (innovation / variance - np.vecdot(gain, pull))[:, None] * row,
        information + change + change.mT,
    )


def _a_day_earlier(later: Later, transition: Floats) -> Later:
    """r ← Tᵀ·r and N ← Tᵀ·N·T"""
    pull, information = later
    halfway = information.reshape(-1, len(transition)).dot(transition).reshape(information.shape)
    return Later(pull.dot(transition), transition.T @ halfway)


def backwards(system: System, steps: list[Step]) -> Iterator[tuple[int, Step, Later, Later]]:
    """From the last day: each day and its step, with what is known after its reading and before."""
    filters, size = steps[-1].mean.shape
    after = Later(np.zeros((filters, size)), np.zeros((filters, size, size)))
    for day, step in zip(range(len(system.readings) - 1, -1, -1), reversed(steps), strict=False):
        before = _before_reading(after, step, system.readings[day])
        yield day, step, after, before
        after = _a_day_earlier(before, system.transitions[day - 1])


def smooth(system: System, steps: list[Step]) -> tuple[Floats, Floats]:
    """Means and variances by day, filter and view. They are NaN before the first step."""
    shape = len(system.views), len(steps[-1].mean), system.views.shape[-1]
    means, variances = np.full((2, *shape), np.nan)
    for day, step, later, _ in backwards(system, steps):
        views, shared = system.views[day], step.view_covariance
        means[day] = step.mean.dot(views) + (later.pull[:, None] @ shared)[:, 0]
        variances[day] = np.vecdot((views - later.information @ shared).mT, shared.mT)
    return means, variances
