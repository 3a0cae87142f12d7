"""`track goal` and `track plan`."""

from typing import TYPE_CHECKING, Annotated

import typer

from pipeline.cli import options
from pipeline.cli.console import paragraph, say, tracking

if TYPE_CHECKING:
    from pipeline.api import Tracker


def goal(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WEIGHT|hold|none]", help="Without one, goals so far are listed."),
    ] = None,
    rate: Annotated[str | None, typer.Option(metavar="N", help="The change in a week.")] = None,
    by: Annotated[str | None, typer.Option(metavar="DAY", help="When to be there.")] = None,
    date: Annotated[str, typer.Option(metavar="DAY", help="The goal's first day.")] = "today",
    bigger_days: Annotated[
        str | None,
        typer.Option(
            metavar="DAYS", help="Move food to some days: Fri=400,Sat=300, usual or none."
        ),
    ] = None,
    workspace: options.Folder = None,
) -> None:
    """Set a goal from today on. Earlier goals keep their days."""
    with tracking(workspace) as tracker:
        if not (words or rate or by or bigger_days):
            _list_goals(tracker)
            return
        has_target = True
        if words or rate or by:
            saved = tracker.goal(" ".join(words or []), rate=rate, by=by, date=date)
            paragraph(saved.told, indent="")
            has_target = bool(saved.in_words) and not saved.next_start
        if bigger_days:
            paragraph(tracker.bigger_days(bigger_days), indent="")
    hint = " `track today` gives the target." if has_target else ""
    say(f"Saved in {tracker.workspace.config}.{hint}")


def _list_goals(tracker: "Tracker") -> None:
    from pipeline.report.sections import advice, journey

    goals = tracker.goals()
    for line in journey.goals(goals.summaries, goals.coming, goals.style):
        paragraph(line, indent="")
    if not (goals.summaries or goals.coming):
        say(advice.NO_GOAL)


def plan(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WEIGHT]", help="A goal to try out. Default: your own."),
    ] = None,
    calories: Annotated[
        str | None, typer.Option(metavar="N", help="What if you ate this much a day?")
    ] = None,
    steps: Annotated[
        str | None, typer.Option(metavar="N", help="What if you took this many a day?")
    ] = None,
    as_json: options.AsJson = False,
    workspace: options.Folder = None,
) -> None:
    """Lay out a gentle, a steady and the fastest safe pace. Saves nothing."""
    from pipeline.cli.telling import print_cautions, warn_of_today
    from pipeline.report.outputs import plan_json
    from pipeline.report.sections import choices

    with tracking(workspace) as tracker:
        outlook = tracker.plan(" ".join(words or []), calories=calories, steps=steps)
    warn_of_today(outlook.findings, has_steps=steps is not None)
    if as_json:
        say(plan_json(outlook))
        return
    print_cautions(outlook.choices.advice.cautions)
    for line in choices.plan_lines(outlook):
        paragraph(line, indent="")
