"""The few lines that say what an ingest did."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from pipeline.config import Settings
from pipeline.ingest.account import days_by_measure
from pipeline.ingest.entries import Export, SetAside
from pipeline.ingest.rebuild import Rebuilt
from pipeline.person import Person
from pipeline.training_set import days_in_range, select_training_days
from pipeline.wording import count, figure, listing
from pipeline.workspace import Workspace

MOST_NAMED = 3
MOST_SKIPPED_LINES = 12


def summary_lines(rebuilt: Rebuilt, settings: Settings, workspace: Workspace) -> Iterator[str]:
    days, account = rebuilt.diary.days, rebuilt.diary.account
    yield "Files"
    yield from file_lines(rebuilt.exports)
    yield f"{count(len(days), 'day')} from {days[0].date} to {days[-1].date}, in {workspace.daily}"
    training = select_training_days(days_in_range(days, settings), settings)
    yield f"  {count(len(training.days), 'day')} usable for training"
    if training.left_out:
        yield f"  Not usable: {training.reasons}"
    if training.baseline_kcal and not training.uses_budget:
        usual = f"{figure(training.baseline_kcal)} kcal"
        yield f"  Without a budget for most days, surplus is against your median intake, {usual}"
    if account.set_aside:
        yield f"Set aside, all listed in {workspace.reports / 'set_aside.csv'}"
        yield from set_aside_lines(account.set_aside)
    if account.disputes:
        last = account.disputes[-1]
        listed = workspace.reports / "disagreements.csv"
        yield f"{count(len(account.disputes), 'disagreement')} settled, all listed in {listed}"
        yield (
            f"  Latest: {last.measure} on {date.fromordinal(last.day)}, {last.kept:g} from "
            f"{last.kept_file} kept over {last.other:g} from {last.other_file}"
        )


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
    found = [f"{name} on {count(n, 'day')}" for name, n in days_by_measure(exports).items() if n]
    clues = sorted({clue for export in exports for clue in export.clues.values()})
    if clues and not found:
        found.append(f"points to {listing(clues)}")
    if facts := Person.most_protected(export.person for export in exports).facts(known=True):
        found.append(f"your {listing(facts).replace('_', ' ')}")
    return ", ".join(found) or "no readings"


def set_aside_lines(rows: Sequence[SetAside]) -> Iterator[str]:
    by_reason: dict[str, list[SetAside]] = defaultdict(list)
    for row in rows:
        by_reason[row.reason].append(row)
    for reason, (first, *others) in by_reason.items():
        value = f" ({first.detail})" if first.detail else ""
        more = f" and {len(others):,} more" if others else ""
        yield f"  {first.file} line {first.line}{value}{more}: {reason}"
