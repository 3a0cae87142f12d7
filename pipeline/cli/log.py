"""`track log`, with an option for each measure."""

from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated

import typer

from pipeline.cli import options
from pipeline.cli.console import say, tracking
from pipeline.diary.measures import MEASURES

Confirm = Annotated[bool, typer.Option("--confirm", help="The values are right, however odd.")]


def log(date: str, confirm: bool, workspace: Path | None, **values: str | None) -> None:
    """Record a day in raw/manual.csv. Logging a day again corrects it."""
    if all(value is None for value in values.values()):
        raise typer.BadParameter("Give at least one measure, such as --weight or --steps.")
    with tracking(workspace) as tracker:
        logged = tracker.log(date=date, confirm=confirm, **values)
    say(f"Logged {logged.in_words} for {logged.date} in {logged.file}.")


def _option(name: str, description: str, default: str | None = None) -> Parameter:
    option = typer.Option(metavar="DAY" if default else "N", help=description)
    annotation = Annotated[str | None, option]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


# typer reads a command's options from its signature.
_OPTIONS = [
    *(_option(name, measure.description) for name, measure in MEASURES.items()),
    _option("date", "today, yesterday, a weekday or a date.", "today"),
    Parameter("confirm", Parameter.KEYWORD_ONLY, default=False, annotation=Confirm),
    Parameter("workspace", Parameter.KEYWORD_ONLY, default=None, annotation=options.Folder),
]
vars(log)["__signature__"] = Signature(_OPTIONS)
log.__annotations__ = {option.name: option.annotation for option in _OPTIONS}
