"""A document as text in the terminal, and the warnings that go beside it."""

from collections.abc import Iterable
from datetime import date

from pipeline.analysis.findings import Findings
from pipeline.cli.console import notice, paragraph, say
from pipeline.coach.cautions import Caution
from pipeline.diary.table import OLD_AFTER_DAYS
from pipeline.diary.wording import long_date
from pipeline.report.document import Depth
from pipeline.report.sections.contents import document


def print_cautions(cautions: Iterable[Caution]) -> None:
    """They come first in every output, even before what an ingest has to say."""
    for caution in cautions:
        paragraph(f"Caution: {caution.message}", indent="")


def print_findings(findings: Findings, depth: Depth) -> None:
    for section in document(findings, depth).sections:
        if lines := [line for block in section.blocks for line in block.in_words]:
            say(section.title)
            for line in lines:
                paragraph(line)


def warn_if_old(last: date) -> None:
    if (date.today() - last).days > OLD_AFTER_DAYS:
        notice(f"This data is old: it ends on {long_date(last)}.")


def warn_of_today(findings: Findings, *, has_steps: bool) -> None:
    if (standing := findings.standing) and standing.date < findings.settings.today():
        has_later_days = findings.diary.last_date > standing.date
        old = "Your last weigh-in" if has_later_days else "This data"
        notice(f"{old} is old, so the figures are for {long_date(standing.date)}.")
    if has_steps and standing and standing.target_steps is None:
        notice("--steps has no effect until a week of steps shows what is usual for you.")
