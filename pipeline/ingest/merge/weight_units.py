"""Deciding the unit of weights that a file gives as bare numbers."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median

from pipeline.diary.measures import WEIGHT
from pipeline.errors import DataError
from pipeline.ingest.entries import Export
from pipeline.workspace.config import ReadingSettings

SURELY_KG = (35, 90)
SURELY_LB_ABOVE = 250


def assumed_units(exports: Sequence[Export], settings: ReadingSettings) -> dict[str, str]:
    """The unit for each file that has bare weights. Stops where that would be a guess."""
    clues: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    for export in exports:
        for kind, value in export.clues.items():
            clues[export.app, export.folder, kind].add(value)

    def clue(export: Export, kind: str) -> str | None:
        units = clues[export.app, export.folder, kind]
        return next(iter(units)) if len(units) == 1 else None

    units = {}
    for export in exports:
        bare = [entry.value for entry in export.entries_of(WEIGHT) if entry.unit is None]
        if not bare:
            continue
        typical = median(bare)
        # A file beside it is only a clue, which yields when the setting and the size agree.
        confirmed = settings.weight_unit if settings.weight_unit == unit_by_size(typical) else None
        unit = (
            settings.rule_for(export.path).weight_unit
            or confirmed
            or clue(export, "weight_unit")
            or settings.weight_unit
            or unit_by_size(typical)
            or clue(export, "likely_weight_unit")
        )
        if unit is None:
            raise DataError(
                f"{export.path} does not say what unit its weights (around {typical:.4g}) are in. "
                'Put weight_unit = "lb" (or "kg", "st") in config/track.toml.',
                "weight_unit",
            )
        units[export.path] = unit
    return units


def unit_by_size(typical: float) -> str | None:
    if SURELY_KG[0] <= typical <= SURELY_KG[1]:
        return "kg"
    return "lb" if typical > SURELY_LB_ABOVE else None
