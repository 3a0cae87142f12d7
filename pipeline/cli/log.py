"""`track log`, with an option for each measure."""

from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated

import typer

from pipeline.cli import options
from pipeline.cli.console import say, tracking
from pipeline.diary.measures import MEASURES

Confirm = Annotated[bool, typer.Option("--confirm", help="The values are right, however odd.")]
Delete = Annotated[
    bool,
    typer.Option("--delete", help="Remove what you logged for the day, or the measures named."),
]
Also = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=N", help="A measure of your own, like sleep=7.5 or takeaway=yes."),
]
Words = Annotated[
    list[str] | None, typer.Argument(metavar="[WEIGHT]", help="Or with --delete, measures by name.")
]


def log(
    words: list[str] | None,
    also: list[str] | None,
    date: str,
    confirm: bool,
    delete: bool,
    workspace: Path | None,
    **values: str | None,
) -> None:
    """Record a day in raw/manual.csv. Logging a day again corrects it."""
    given = [name for name, value in values.items() if value is not None]
    own = [text.partition("=") for text in also or ()]
    if delete:
        if given := [*given, *(name for name, _, _ in own)]:
            raise typer.BadParameter(f"--delete takes names, as in: --delete {' '.join(given)}")
        with tracking(workspace) as tracker:
            deleted = tracker.delete(*words or [], date=date)
        say(f"Deleted {deleted.in_words} for {deleted.date}.")
        if deleted.shows_again:
            say(f"An export's {deleted.shows_again} now counts. To hide it too, delete it by name.")
        return
    if words and "weight" in given:
        raise typer.BadParameter(f"The weight is given twice: {' '.join(words)} and --weight.")
    if not (words or given or own):
        raise typer.BadParameter("Give at least one measure, such as --weight or --steps.")
    texts = {name.strip(): text.strip() for name, _, text in own}
    if not all(texts.values()) or len(texts) < len(own):
        raise typer.BadParameter("Give --also each name once, with a value: --also sleep=7.5")
    values |= {"weight": " ".join(words)} if words else {}
    with tracking(workspace) as tracker:
        logged = tracker.log(date=date, confirm=confirm, also=texts, **values)
    say(f"Logged {logged.in_words} for {logged.date} in {logged.file}.{logged.replacing}")


def _option(name: str, description: str, default: str | None = None) -> Parameter:
    option = typer.Option(metavar="DAY" if default else "N", help=description)
    annotation = Annotated[str | None, option]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


# typer reads a command's options from its signature.
_OPTIONS = [
    Parameter("words", Parameter.KEYWORD_ONLY, default=None, annotation=Words),
    *(_option(name, measure.description) for name, measure in MEASURES.items()),
    Parameter("also", Parameter.KEYWORD_ONLY, default=None, annotation=Also),
    _option("date", "today, yesterday, a weekday or a date.", "today"),
    Parameter("confirm", Parameter.KEYWORD_ONLY, default=False, annotation=Confirm),
    Parameter("delete", Parameter.KEYWORD_ONLY, default=False, annotation=Delete),
    Parameter("workspace", Parameter.KEYWORD_ONLY, default=None, annotation=options.Folder),
]
vars(log)["__signature__"] = Signature(_OPTIONS)
log.__annotations__ = {option.name: option.annotation for option in _OPTIONS}
