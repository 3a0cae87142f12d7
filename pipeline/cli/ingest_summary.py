"""The few lines that say what an ingest did."""

from collections.abc import Iterator
from datetime import date

from pipeline.diary.wording import count, figure
from pipeline.ingest.summary import file_lines, remedy_lines, set_aside_lines
from pipeline.workflows.ingesting import Ingested


def summary_lines(ingested: Ingested) -> Iterator[str]:
    rebuilt, training, reports = ingested.rebuilt, ingested.training, ingested.table.parent
    days, account = rebuilt.diary.days, rebuilt.diary.account
    yield "Files"
    yield from file_lines(rebuilt.exports)
    yield f"{count(len(days), 'day')} from {days[0].date} to {days[-1].date}, in {ingested.table}"
    yield f"  {count(len(training.days), 'day')} usable for training"
    if training.left_out:
        yield f"  Not usable: {training.reasons}"
    if training.baseline_kcal and not training.uses_budget:
        usual = f"{figure(training.baseline_kcal)} kcal"
        yield f"  Without a budget for most days, surplus is against your median intake, {usual}"
    explained = {column.explanation for column in rebuilt.unread}
    if rows := [row for row in account.set_aside if row.reason not in explained]:
        yield f"Set aside, all listed in {reports / 'set_aside.csv'}"
        yield from set_aside_lines(rows)
    if account.disputes:
        last = account.disputes[-1]
        listed = reports / "disagreements.csv"
        yield f"{count(len(account.disputes), 'disagreement')} settled, all listed in {listed}"
        yield (
            f"  Latest: {last.measure} on {date.fromordinal(last.day)}, {last.kept:g} from "
            f"{last.kept_file} kept over {last.other:g} from {last.other_file}"
        )
    yield from remedy_lines(rebuilt.exports, rebuilt.unread)
