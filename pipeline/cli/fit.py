"""`track fit`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from pipeline.cli import options
from pipeline.cli.console import notice, say, tracking
from pipeline.diary.wording import count


def fit(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, metavar="FILE")],
    x: Annotated[str | None, typer.Option("--x", help="Heading, or position from 1.")] = None,
    y: Annotated[str | None, typer.Option("--y", help="Heading, or position from 1.")] = None,
    learning_rate: Annotated[
        float | None,
        typer.Option(min=1e-12, max=1e9, help="Default: 0.01, or less if that diverges."),
    ] = None,
    verbose: Annotated[bool, typer.Option("--verbose", help="Print every iteration.")] = False,
    as_json: options.AsJson = False,
    workspace: options.Folder = None,
) -> None:
    """Fit a straight line to two numeric columns by gradient descent."""
    with tracking(workspace) as tracker:
        fitted = tracker.fit(file, x, y, learning_rate)
    line, trace, tell = fitted.line, fitted.line.trace, notice if as_json else say
    if verbose:
        for step, (t0, t1), error in zip(trace.iterations, trace.thetas, trace.losses, strict=True):
            tell(f"{step}: t0 = {t0:.4f}, t1 = {t1:.4f}, error = {error:.4f}")
    iterations, (t0, t1) = int(trace.iterations[-1]), trace.theta
    if as_json:
        result = {"iterations": iterations, "theta": [t0, t1], "learning_rate": line.rate}
        result |= {"intercept": line.intercept, "slope": line.slope.value, "points": fitted.points}
        say(json.dumps(result | {"r_squared": line.r_squared, "columns": fitted.columns}, indent=2))
    else:
        say(
            f"Settled after {count(iterations, 'iteration')} on {fitted.points:,} "
            f"points, at rate {line.rate:.3g}."
        )
        say(f"With x standardised: t0 = {t0:.4f}, t1 = {t1:.4f}")
        say(f"In original units: {fitted.equation}")
        say(
            f"Slope {line.slope.low:.4g} to {line.slope.high:.4g} (95%), R "
            f"squared {line.r_squared:.3f}"
        )
    tell(f"Picture: {fitted.picture}")
