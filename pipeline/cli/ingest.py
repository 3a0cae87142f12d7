"""`track ingest`."""

from pipeline.cli import options
from pipeline.cli.console import say, tracking


def ingest(
    paths: options.Paths = None,
    weight_unit: options.WeightUnitOption = None,
    timezone: options.Timezone = None,
    day_first: options.DayFirst = None,
) -> None:
    """Rebuild the daily table from the files in raw/."""
    from pipeline.cli.ingest_summary import summary_lines

    with tracking() as tracker:
        reading = options.reading(weight_unit, timezone, day_first)
        ingested = tracker.ingest(*paths or [], **reading)
    say("\n".join(summary_lines(ingested)))
