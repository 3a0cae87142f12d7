"""`track today`."""

from typing import Annotated

import typer

from pipeline.cli import options
from pipeline.cli.console import notice, paragraph, say, tracking


def today(
    steps: Annotated[str | None, typer.Option(metavar="N", help="Steps you expect today.")] = None,
    calories: Annotated[
        str | None, typer.Option(metavar="N", help="What you expect to eat, in kcal.")
    ] = None,
    as_json: options.AsJson = False,
    workspace: options.Folder = None,
) -> None:
    """Show today's trend, calorie target and chance of a gain."""
    from pipeline.cli.findings_summary import print_cautions
    from pipeline.diary.wording import hundreds, long_date
    from pipeline.report.outputs import today_json
    from pipeline.report.sections import advice as advice_sentences
    from pipeline.report.sections import body as body_sentences

    with tracking(workspace) as tracker:
        result = tracker.today(steps=steps, calories=calories)
    _, standing, advice, person, style = result
    if standing and standing.date < result.date:
        notice(f"This data is old, so the figures are for {long_date(standing.date)}.")
    if as_json:
        say(today_json(result))
        return
    print_cautions(advice)
    if not standing:
        say(body_sentences.NO_WEIGHTS)
        return
    at_steps = standing.target_steps
    when = "today" if at_steps is None else f"today, at {hundreds(at_steps)} steps,"
    if advice.target and steps is not None and at_steps is None:
        notice("--steps cannot move the target until a week of steps shows what is usual for you.")
    for line in (
        body_sentences.trend(standing, style),
        *body_sentences.rate(standing, style),
        *advice_sentences.target(advice, style, when),
        *advice_sentences.about_target(advice, standing, person),
        *advice_sentences.goal(advice, standing, style),
        *body_sentences.tomorrow(standing, style),
        *filter(None, [standing.needs]),
    ):
        paragraph(line, indent="")
