"""`track ingest`."""

from pipeline.cli import options
from pipeline.cli.console import say


def ingest(
    paths: options.Paths = None,
    weight_unit: options.WeightUnitOption = None,
    timezone: options.Timezone = None,
    day_first: options.DayFirst = None,
) -> None:
    """Rebuild the daily table from the files in raw/."""
    from pipeline.cli.ingesting import run_ingest
    from pipeline.workspace import Workspace

    workspace = Workspace()
    with workspace.locked():
        flags = options.reading_flags(weight_unit, timezone, day_first)
        say(run_ingest(workspace, paths or [], flags)[1])
