"""Weights that an app made up for days when nobody stood on the scale."""

from collections.abc import Sequence
from itertools import pairwise

from pipeline.diary.measures import MEASURES, WEIGHT
from pipeline.diary.units import KG_PER_LB
from pipeline.ingest.entries import Entry, Export, SetAside

# In the file's own unit: what rounding to three decimals does to a straight line.
STRAIGHT = 0.0021
FEWEST_ON_A_LINE = 2
LONGEST_BY_CHANCE = 4


def _drop(export: Export, invented: Sequence[Entry], reason: str) -> None:
    """What else was read from their rows is made up too."""
    rows = {(entry.line, entry.day) for entry in invented}
    export.entries = [
        entry
        for entry in export.entries
        if (entry.line, entry.day) not in rows or MEASURES[entry.measure].lead is not WEIGHT
    ]
    export.set_aside += [SetAside(export.path, entry.line, entry.day, reason) for entry in invented]


def drop_carried_forward(export: Export) -> None:
    """For an app that writes a weight every day, only a change shows a weigh-in."""
    weights = sorted(export.entries_of(WEIGHT), key=lambda entry: entry.day)
    repeats = [later for earlier, later in pairwise(weights) if later.value == earlier.value]
    if repeats and repeats[0] is weights[1]:
        repeats.insert(0, weights[0])  # as likely carried in from before the export began
    _drop(export, repeats, "weight carried forward by the app")


def drop_interpolated(export: Export, one_source: Sequence[Entry]) -> None:
    """Real weigh-ins do not lie on a straight line for days, in steps finer than a scale's."""
    weights = sorted(one_source, key=lambda entry: entry.day)
    runs: list[list[Entry]] = []
    for before, entry, after in zip(weights, weights[1:], weights[2:], strict=False):
        daily = after.day - entry.day == 1 == entry.day - before.day
        if daily and abs(before.value - 2 * entry.value + after.value) <= STRAIGHT:
            if not runs or runs[-1][-1] is not before:
                runs.append([])
            runs[-1].append(entry)
    invented = [entry for run in runs if not _could_be_real(run) for entry in run]
    _drop(export, invented, "weight filled in by an app between weigh-ins")


def _could_be_real(run: Sequence[Entry]) -> bool:
    if len(run) < FEWEST_ON_A_LINE:
        return True
    step = abs(run[1].value - run[0].value)
    # Scales move by 0.05 kg or 0.1 lb, whichever unit the file then uses.
    notches = (0.05, 0.1 * KG_PER_LB, 0.05 / KG_PER_LB)
    on_a_notch = any(abs(step - round(step / notch) * notch) < 2e-4 for notch in notches)
    return on_a_notch and len(run) <= LONGEST_BY_CHANCE
