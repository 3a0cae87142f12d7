"""`track train`, `track run`, `track report` and `track demo`."""

import re
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from pipeline.cli import options
from pipeline.cli.console import notice, say


def train(
    ridge: options.Ridge = None,
    ties: options.TiesOption = None,
    solver: options.SolverOption = None,
    learning_rate: options.LearningRate = None,
    iterations: options.Iterations = None,
    threshold: options.Threshold = None,
    since: options.Since = None,
    until: options.Until = None,
    animate: options.Animate = False,
    no_report: options.NoReport = False,
    as_json: options.AsJson = False,
) -> None:
    """Fit the models, print the findings and refresh the report."""
    flags = options.training_flags(locals())
    from pipeline.cli.training import run_training
    from pipeline.workspace import Workspace

    workspace = Workspace()
    with workspace.locked():
        run_training(workspace, flags, animate=animate, report=not no_report, as_json=as_json)


def run(
    paths: options.Paths = None,
    weight_unit: options.WeightUnitOption = None,
    timezone: options.Timezone = None,
    day_first: options.DayFirst = None,
    ridge: options.Ridge = None,
    ties: options.TiesOption = None,
    solver: options.SolverOption = None,
    learning_rate: options.LearningRate = None,
    iterations: options.Iterations = None,
    threshold: options.Threshold = None,
    since: options.Since = None,
    until: options.Until = None,
    animate: options.Animate = False,
    no_report: options.NoReport = False,
    as_json: options.AsJson = False,
    open_it: options.Open = False,
) -> None:
    """Ingest and train in one go: the weekly command."""
    flags = options.training_flags(locals())
    from pipeline.cli.ingesting import run_ingest
    from pipeline.cli.training import run_training
    from pipeline.config import Settings
    from pipeline.workspace import Workspace

    workspace, reading = Workspace(), options.reading_flags(weight_unit, timezone, day_first)
    options.with_flags(Settings(), flags)  # a wrong call should fail before any work is done
    with workspace.locked():
        ingested = run_ingest(workspace, paths or [], reading)
        run_training(
            workspace, flags, *ingested, animate=animate, report=not no_report, as_json=as_json
        )
    _open(workspace.page, wanted=open_it)


def report(
    week: Annotated[
        str | None,
        typer.Option(metavar="YYYY-Www", help="Rebuild a past week from what was known then."),
    ] = None,
    open_it: options.Open = False,
) -> None:
    """Draw the latest report again, or a past week's."""
    from pipeline.cli.training import redraw_report
    from pipeline.workspace import Workspace

    workspace, sunday = Workspace(), _last_day_of(week) if week else None
    with workspace.locked():
        page = redraw_report(workspace, sunday)
    say(f"Report: {page}")
    _open(page, wanted=open_it)


def demo(open_it: options.Open = False) -> None:
    """Simulate a diary in demo/ and run it."""
    from pipeline.cli.ingesting import run_ingest
    from pipeline.cli.training import run_training
    from pipeline.demo.workspace import lay_out_demo, refuse_foreign_folder
    from pipeline.workspace import Workspace

    workspace = Workspace(Path("demo"))
    refuse_foreign_folder(workspace)
    with workspace.locked():
        lay_out_demo(workspace, date.today())
        notice(f"Wrote a simulated diary to {workspace.raw}.")
        run_training(workspace, {}, *run_ingest(workspace, [], {}))
    _open(workspace.page, wanted=open_it)


def _last_day_of(week: str) -> date:
    try:
        year, number = re.split("-?W", week.strip().upper())
        return date.fromisocalendar(int(year), int(number), 7)
    except ValueError:
        raise typer.BadParameter(f"--week takes a week like 2018-W44, not {week}.") from None


def _open(page: Path, *, wanted: bool) -> None:
    if wanted and page.exists():
        import webbrowser

        if not webbrowser.open(page.resolve().as_uri()):
            notice(f"No browser could be started. Open {page} yourself.")
