"""Apple Health lists every source's records unmerged. This makes one total for each day."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import fsum
from statistics import median
from typing import NamedTuple

from pipeline.diary.measures import CALORIES, STEPS, Measure
from pipeline.ingest.entries import Entry

FASTEST_STEPS_A_SECOND = 6
SHORTEST_RECORD_SECONDS = 120
# An app whose usual day is under both of these logs a part of it, such as drinks.
PART_OF_DAY_KCAL = 800
PART_OF_DAY_SHARE = 0.4


class Sample(NamedTuple):
    start: float
    end: float
    value: float


Runs = Mapping[tuple[Measure, int, bytes], "array[float]"]
"""By measure, day and source: the line, start, end and amount of each record, one after another."""


def _samples(run: Sequence[float]) -> list[Sample]:
    return list(map(Sample, run[1::4], run[2::4], run[3::4]))


def _total(run: Sequence[float]) -> float:
    return fsum(run[3::4])


def daily_entries(runs: Runs) -> Iterator[Entry]:
    days: dict[tuple[Measure, int], dict[bytes, Sequence[float]]] = defaultdict(dict)
    for (measure, day, source), run in runs.items():
        days[measure, day][source] = run
    partial_apps = _apps_of_part_days(runs)
    for (measure, day), sources in days.items():
        if measure is STEPS:
            # The same steps twice are a repeated sync. The same food twice may be two servings.
            total = _merged_in_time([sorted(set(_samples(run))) for run in sources.values()])
        else:
            eaten = _sources_of_food(days.get((CALORIES, day), sources), partial_apps)
            chosen = [sources[source] for source in eaten if source in sources]
            total = fsum(map(_total, chosen)) or max(map(_total, sources.values()))
        yield Entry(measure.name, day, total, int(min(run[0] for run in sources.values())))


def _merged_in_time(sources: list[list[Sample]]) -> float:
    """Where sources overlap the fullest counts, and elsewhere they add."""
    totals = [fsum(sample.value for sample in samples) for samples in sources]
    covered: list[tuple[float, float]] = []
    merged = 0.0
    for _, samples in sorted(zip(totals, sources, strict=True), reverse=True):
        if len(sources) > 1 and not any(map(_is_a_synced_total, samples)):
            merged += fsum(each.value * _share_outside(each, covered) for each in samples)
            covered = _union([*covered, *(sample[:2] for sample in samples)])
    return max(merged, *totals)


def _is_a_synced_total(sample: Sample) -> bool:
    """Some apps write a whole day's steps at one moment, which says nothing of when they were."""
    return sample.value > FASTEST_STEPS_A_SECOND * max(
        sample.end - sample.start, SHORTEST_RECORD_SECONDS
    )


def _union(spans: list[tuple[float, float]]) -> list[tuple[float, float]]:
    joined: list[tuple[float, float]] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, max(end, start + 1)))
    return joined


def _share_outside(sample: Sample, covered: list[tuple[float, float]]) -> float:
    start, end = sample.start, max(sample.end, sample.start + 1)
    inside, at = 0.0, bisect_right(covered, start, key=lambda span: span[1])
    while at < len(covered) and covered[at][0] < end:
        inside += min(end, covered[at][1]) - max(start, covered[at][0])
        at += 1
    return 1 - inside / (end - start)


def _apps_of_part_days(runs: Runs) -> set[bytes]:
    totals = defaultdict(list)
    for (measure, _, source), run in runs.items():
        if measure is CALORIES:
            totals[source].append(_total(run))
    usual = {source: median(days) for source, days in totals.items()}
    most = min(PART_OF_DAY_KCAL, PART_OF_DAY_SHARE * max(usual.values(), default=0))
    return {source for source, kcal in usual.items() if kcal < most}


def _sources_of_food(
    sources: Mapping[bytes, Sequence[float]], partial_apps: set[bytes]
) -> list[bytes]:
    """The fullest app, and any that adds a part of the day which that one does not have too."""
    main = max(sources, key=lambda source: (source not in partial_apps, _total(sources[source])))
    logged = set(map(round, sources[main][3::4]))
    return [
        source
        for source, run in sources.items()
        if source == main or (source in partial_apps and not set(map(round, run[3::4])) <= logged)
    ]
