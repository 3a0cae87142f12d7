"""`track effects`."""

from pipeline.cli import options
from pipeline.cli.console import paragraph, say, tracking
from pipeline.cli.review import Since, Until


def effects(
    since: Since = None,
    until: Until = None,
    as_json: options.AsJson = False,
    workspace: options.Folder = None,
) -> None:
    """Show what goes with more food or a heavier morning."""
    from pipeline.cli.telling import print_cautions
    from pipeline.report.effects_json import effects_json
    from pipeline.report.sections.effects import in_full

    with tracking(workspace) as tracker:
        found = tracker.effects(since=since, until=until)
    if as_json:
        say(effects_json(found))
        return
    print_cautions(found.cautions)
    for section in in_full(found):
        say(section.title)
        for line in (line for block in section.blocks for line in block.in_words):
            paragraph(line)
