"""What became of each file and row, in a few lines."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pipeline.diary.measures import MEASURES
from pipeline.diary.person import Person
from pipeline.diary.wording import count, listing
from pipeline.ingest.account import days_by_measure
from pipeline.ingest.entries import Export, SetAside

MOST_NAMED = 3
MOST_SKIPPED_LINES = 12


def file_lines(exports: Sequence[Export]) -> Iterator[str]:
    """Many files of one layout share a line, as does all that an archive holds in vain."""
    read: dict[str, list[Export]] = defaultdict(list)
    unneeded: dict[str, list[Export]] = defaultdict(list)
    skipped = []
    for export in exports:
        container, _, inner = export.path.partition("/")
        if export.status == "read":
            read[export.title].append(export)
        elif inner and export.status != "problem":
            unneeded[container].append(export)
        else:
            skipped.append(export)
    for title, group in read.items():
        if len(group) > MOST_NAMED:
            yield f"  {len(group):,} files ({title}): {_gave(group)}"
        else:
            yield from (f"  {export.path} ({title}): {_gave([export])}" for export in group)
    for container, group in unneeded.items():
        unknown = [export for export in group if export.status == "unknown"]
        if len(group) <= MOST_NAMED and unknown:
            skipped += group
            continue
        names = listing([export.path.rpartition("/")[2] for export in unknown], MOST_NAMED)
        among = f"; not recognised: {names}" if unknown else ""
        yield f"  {container}: skipped {count(len(group), 'file')} with nothing to use{among}"
    skipped.sort(key=lambda export: export.status != "problem")
    for export in skipped[:MOST_SKIPPED_LINES]:
        yield f"  {export.path} skipped: {export.title}. {export.aside}".rstrip()
    if len(skipped) > MOST_SKIPPED_LINES:
        yield f"  and {count(len(skipped) - MOST_SKIPPED_LINES, 'more file')} skipped"


def _gave(exports: Sequence[Export]) -> str:
    by_count = defaultdict(list)
    for name, days in days_by_measure(exports).items():
        by_count[days].append(MEASURES[name].label)
    found = [
        f"{listing(names, len(names))} on {count(days, 'day')}"
        for days, names in by_count.items()
        if days
    ]
    clues = sorted({clue for export in exports for clue in export.clues.values()})
    if clues and not found:
        found.append(f"points to {listing(clues)}")
    if facts := Person.most_protected(export.person for export in exports).facts(known=True):
        found.append(f"your {listing(facts).replace('_', ' ')}")
    return "; ".join(found) or "no readings"


def set_aside_lines(rows: Sequence[SetAside]) -> Iterator[str]:
    by_reason: dict[str, list[SetAside]] = defaultdict(list)
    for row in rows:
        by_reason[row.reason].append(row)
    for reason, (first, *others) in by_reason.items():
        value = f" ({first.detail})" if first.detail else ""
        more = f" and {len(others):,} more" if others else ""
        yield f"  {first.file} line {first.line}{value}{more}: {reason}"
