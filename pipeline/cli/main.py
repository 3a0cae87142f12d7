"""The `track` program: its commands, and how failures end."""

import atexit
import gc
import os
import sys
from typing import Annotated

import typer

from pipeline import __version__
from pipeline.cli import daily, fit, ingest, init, train
from pipeline.cli.console import notice, say
from pipeline.errors import DataError

app = typer.Typer(
    help="Weight-tracking analysis from your own exports. Works in the current folder, offline.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    *(train.run, ingest.ingest, train.train, train.report),
    *(init.init, daily.log, daily.today, train.demo, fit.fit),
):
    app.command()(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        say(f"track {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def main() -> None:
    # Our matrices are tiny. One thread is faster, and sums in the same order on every machine.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A short run makes many lasting objects and few cycles, so hunting for cycles is wasted time.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    try:
        app(prog_name="track")
    except DataError as error:
        notice(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        advice = "Check that this folder can be written to and that the disk has room."
        notice(f"Error: {error.strerror or error}{where}. {advice}")
        sys.exit(1)
    except MemoryError:
        notice("Error: out of memory. Close other programs, or split the largest file in raw/.")
        sys.exit(1)
