"""Running an ingest for any command that needs a table."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import typer

from pipeline.cli.console import notice, progress_bar
from pipeline.cli.ingest_summary import file_lines, set_aside_lines, summary_lines
from pipeline.cli.options import with_flags
from pipeline.config import Settings, load_settings
from pipeline.ingest.adopt import adopt
from pipeline.ingest.files import MB
from pipeline.ingest.read_all import Progress
from pipeline.ingest.rebuild import (
    Diary,
    NothingToReadError,
    Rebuilt,
    files_digest,
    raw_files,
    rebuild,
    stored_diary,
)
from pipeline.wording import count, date_ranges, listing
from pipeline.workspace import Workspace

SLOW_FROM_BYTES = 10 * MB


def run_ingest(
    workspace: Workspace,
    paths: Sequence[Path],
    flags: Mapping[str, object],
) -> tuple[Diary, str]:
    """The new table, and a summary of how it came about."""
    stored = load_settings(workspace.config)
    settings = with_flags(stored, flags)
    answers = {key: value for key, value in flags.items() if getattr(stored, key) is None}
    for path in paths:
        if not path.exists() and path.resolve() != workspace.raw.resolve():
            raise typer.BadParameter(f"{path} does not exist.")
    for path in paths:
        _copy_in(path, workspace, settings)
    rebuilt = _rebuild(workspace, settings, stored.overridden(answers))
    if answers:
        from pipeline.config_writer import save_settings

        save_settings(workspace.config, answers)
        saved = ", ".join(f'{key} = "{value}"' for key, value in answers.items())
        notice(f"Saved {saved} in {workspace.config}, so you need not give it again.")
    for key, value in flags.items():
        if getattr(stored, key) not in (None, value):
            notice(f'{workspace.config} still has {key} = "{getattr(stored, key)}" for next time.')
    return rebuilt.diary, "\n".join(summary_lines(rebuilt, settings, workspace))


def current_diary(workspace: Workspace, settings: Settings) -> Diary:
    """The stored table if it can be trusted, and otherwise a fresh one. Hold the lock."""
    diary = stored_diary(workspace, settings)
    if diary is None:
        notice(f"{workspace.daily} is missing or out of date, so raw/ is read first.")
        diary = _rebuild(workspace, settings, settings).diary
        name_skipped_files(diary)
    elif diary.account.files != files_digest(raw_files(workspace)):
        notice("raw/ has changed since the table was built. `track run` takes the changes in.")
    return diary


def name_skipped_files(diary: Diary) -> None:
    """For commands that print no summary. What archives hold in vain is not worth a word."""
    if names := [path for path, _ in diary.account.skipped if "/" not in path]:
        notice(f"Could not use {listing(names)}. `track ingest` says why.")


@contextmanager
def reading() -> Iterator[Progress]:
    try:
        with progress_bar("Reading", from_total=SLOW_FROM_BYTES) as progress:
            yield progress
    except NothingToReadError as error:
        for line in (*file_lines(error.exports), *set_aside_lines(error.set_aside)):
            notice(line)
        raise


def _rebuild(workspace: Workspace, settings: Settings, saved: Settings) -> Rebuilt:
    with reading() as progress:
        rebuilt = rebuild(workspace, settings, saved, progress)
    for column, days in rebuilt.vanished.items():
        notice(f"No longer known: {column} on {count(len(days), 'day')} ({date_ranges(days)}).")
    if rebuilt.kept_copy:
        notice(
            f"Was a file saved over or removed? The table that had them is kept as "
            f"{rebuilt.kept_copy}. Copy it into raw/ to get them back."
        )
    return rebuilt


def _copy_in(path: Path, workspace: Workspace, settings: Settings) -> None:
    with progress_bar("Checking", from_total=SLOW_FROM_BYTES) as progress:
        copied, already_there, passed_over = adopt(path, workspace, settings, progress)
    if copied or already_there or passed_over:
        known = f"; {len(already_there):,} already there" if already_there else ""
        notice(f"Copied {count(len(copied), 'file')} from {path} into raw/{known}.")
    for line in file_lines(passed_over):
        notice(line)
