"""Running the models and publishing their results, for any command that does."""

import json
from collections.abc import Mapping
from datetime import date
from pathlib import Path

from pipeline.analysis.findings import Findings, analyse
from pipeline.analysis.outputs import model_json
from pipeline.cli.console import notice, progress_bar, say
from pipeline.cli.findings_summary import print_cautions, print_findings, warn_if_old
from pipeline.cli.ingesting import current_diary
from pipeline.cli.options import training_flags, with_flags
from pipeline.config import Settings, load_settings
from pipeline.errors import DataError
from pipeline.ingest.rebuild import Diary
from pipeline.report import publish
from pipeline.report.quality import Provenance
from pipeline.wording import week_name
from pipeline.workspace import Workspace


def _provenance(workspace: Workspace, diary: Diary) -> Provenance:
    account = diary.account
    disputed = [dispute.day for dispute in account.disputes]
    return Provenance(account.skipped, account.set_aside, disputed, workspace.is_demo)


def _analyse(diary: Diary, settings: Settings) -> Findings:
    return analyse(diary.days, settings, diary.account.weight_unit, diary.account.person)


def run_training(
    workspace: Workspace,
    flags: Mapping[str, object],
    diary: Diary | None = None,
    summary: str = "",
    *,
    animate: bool = False,
    report: bool = True,
    as_json: bool = False,
) -> None:
    settings = with_flags(load_settings(workspace.config), flags)
    diary = diary or current_diary(workspace, settings)
    findings = _analyse(diary, settings)
    if not as_json:
        print_cautions(findings.advice)
    if summary:
        (notice if as_json else say)(summary)
    model = model_json(findings, diary.account.table, flags)
    if report:
        publish.publish_report(workspace, findings, _provenance(workspace, diary), model)
    else:
        publish.publish_results(workspace, findings, model)
    written = {"Picture": workspace.reports / "boundary.png", "Report": report and workspace.page}
    if animate:
        with progress_bar("Drawing frames") as progress:
            written["Animation"] = publish.publish_animation(workspace, findings, progress) or False
    if as_json:
        say(model)
    else:
        print_findings(findings)
    for name, path in written.items():
        if path:
            (notice if as_json else say)(f"{name}: {path}")
    warn_if_old(diary.days[-1].date)


def _as_last_trained(workspace: Workspace) -> tuple[Settings, dict[str, object]]:
    """The config with the last training's flags, so that the same report is drawn again."""
    settings = load_settings(workspace.config)
    try:
        flags = training_flags(json.loads(workspace.model.read_bytes())["flags"])
        return settings.overridden(flags), flags
    except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError):
        return settings, {}


def redraw_report(workspace: Workspace, sunday: date | None) -> Path:
    """The models are always fitted afresh, so the page can never be older than the table."""
    settings, flags = _as_last_trained(workspace)
    diary = current_diary(workspace, settings)
    provenance = _provenance(workspace, diary)
    if sunday is None:
        findings = _analyse(diary, settings)
        model = model_json(findings, diary.account.table, flags)
        publish.publish_report(workspace, findings, provenance, model)
        print_cautions(findings.advice)
        warn_if_old(diary.days[-1].date)
        return workspace.page
    week = week_name(sunday)
    if not any(week_name(day.date) == week for day in diary.days):
        first, last = week_name(diary.days[0].date), week_name(diary.days[-1].date)
        raise DataError(f"Nothing was logged in {week}. The data runs from {first} to {last}.")
    since = settings.since if settings.since and settings.since <= sunday else None
    findings = _analyse(diary, settings.model_copy(update={"since": since, "until": sunday}))
    print_cautions(findings.advice)
    return publish.publish_week(workspace, week, findings, provenance.until(sunday))
