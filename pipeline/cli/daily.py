"""`track log` and `track today`."""

from datetime import date
from typing import Annotated

import typer

from pipeline.cli import options
from pipeline.cli.console import notice, paragraph, say


def log(
    weight: Annotated[
        str | None, typer.Option(help='Like 81.2, "179 lb" or "12 st 11 lb".')
    ] = None,
    steps: Annotated[str | None, typer.Option(metavar="N", help="The day's steps.")] = None,
    calories: Annotated[
        str | None, typer.Option(metavar="N", help="The day's food, in kcal.")
    ] = None,
    when: Annotated[
        str, typer.Option("--date", help="today, yesterday, a weekday or a date.")
    ] = "today",
) -> None:
    """Record a day in raw/manual.csv. Logging a day again corrects it."""
    if weight is None and steps is None and calories is None:
        raise typer.BadParameter("Give at least one of --weight, --steps and --calories.")
    from pipeline.config import load_settings
    from pipeline.ingest.logbook import log_day, parse_day
    from pipeline.workspace import Workspace

    workspace, today = Workspace(), date.today()
    settings = load_settings(workspace.config)
    day = parse_day(when, today, settings.date_order)
    if day is None:
        raise typer.BadParameter(
            f"--date takes today, yesterday, a weekday or {today}, not {when}."
        )
    with workspace.locked():
        logged = log_day(
            workspace, settings, day, today, weight=weight, steps=steps, calories=calories
        )
    say(f"Logged {logged} for {day} in {workspace.manual}.")


def today(
    steps: Annotated[str | None, typer.Option(metavar="N", help="Steps you expect today.")] = None,
    calories: Annotated[
        str | None, typer.Option(metavar="N", help="What you expect to eat, in kcal.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Show today's trend, calorie target and chance of a gain."""
    from pipeline.analysis.today import assess_today, today_json
    from pipeline.cli.findings_summary import print_cautions
    from pipeline.cli.ingesting import name_skipped_files, reading
    from pipeline.config import load_settings
    from pipeline.ingest.logbook import checked_amount
    from pipeline.ingest.rebuild import live_diary
    from pipeline.report import advice_sentences
    from pipeline.report import body_sentences as sentences
    from pipeline.wording import WeightStyle, hundreds, long_date
    from pipeline.workspace import Workspace

    planned_steps = None if steps is None else checked_amount("steps", steps)
    planned_kcal = None if calories is None else checked_amount("calories", calories)
    workspace = Workspace()
    settings = load_settings(workspace.config)
    with reading() as progress:
        diary = live_diary(workspace, settings, progress)
    name_skipped_files(diary)
    style = WeightStyle(settings.display_unit or diary.account.weight_unit)
    person = settings.person.completed_by(diary.account.person)
    standing, advice = assess_today(
        diary.days, settings, person, style, date.today(), planned_steps, planned_kcal
    )
    if standing and standing.date < date.today():
        notice(f"This data is old, so the figures are for {long_date(standing.date)}.")
    if as_json:
        say(today_json(standing, advice))
        return
    print_cautions(advice)
    if not standing:
        say(sentences.NO_WEIGHTS)
        return
    at_steps = standing.target_steps
    when = "today" if at_steps is None else f"today, at {hundreds(at_steps)} steps,"
    if advice.target and planned_steps is not None and at_steps is None:
        notice("--steps cannot move the target until a week of steps shows what is usual for you.")
    for line in (
        sentences.trend(standing, style),
        *sentences.rate(standing, style),
        *advice_sentences.target(advice, style, when),
        *advice_sentences.about_target(advice, standing, person),
        *advice_sentences.goal(advice, standing, style),
        *sentences.tomorrow(standing, style),
        *filter(None, [standing.needs]),
    ):
        paragraph(line, indent="")
