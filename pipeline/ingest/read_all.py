"""Reading a set of files, through the cache."""

import os
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from zoneinfo import ZoneInfo

from pipeline.ingest.entries import Export, OnProgress
from pipeline.ingest.files.discover import RawFile, Unpacker
from pipeline.ingest.read_file import read_file
from pipeline.ingest.tables.reader import ReadingContext
from pipeline.workspace.config import ReadingSettings
from pipeline.workspace.storage import digest


def computer_zone() -> str:
    return f"{os.environ.get('TZ')} {time.tzname} {time.timezone}"


def read_all(
    files: Sequence[RawFile],
    settings: ReadingSettings,
    cached: Mapping[str, Export],
    progress: OnProgress,
) -> dict[str, Export]:
    """Every file's export in path order, under the key by which it may be cached."""
    with ExitStack() as handles:
        members = [member for file in files for member in Unpacker(file, handles).files()]
        zone = settings.timezone or _zone_in_profile(members, settings)
        shared = f"{settings.date_order} {settings.files!r} {zone or computer_zone()}"
        keys = [digest(f"{shared} {file.path} {file.fingerprint}".encode()) for file in members]
        exports = {key: cached[key] for key in keys if _is_reusable(cached.get(key))}
        fresh = {key: file for key, file in zip(keys, members, strict=True) if key not in exports}
        total, done = sum(file.size for file in fresh.values()), 0
        for key, file in fresh.items():

            def advance(position: int, before: int = done) -> None:
                progress(before + position, total)

            exports[key] = read_file(file, _context(file, settings, zone), advance)
            advance(file.size)
            done += file.size
    return {key: exports[key] for key in keys}


def _is_reusable(export: Export | None) -> bool:
    """A problem may have passed, and an unknown table's message quotes the file afresh."""
    return export is not None and export.status in ("read", "not needed")


def _context(file: RawFile, settings: ReadingSettings, zone: str | None) -> ReadingContext:
    rule = settings.rule_for(file.path)
    return ReadingContext(rule, settings.date_order, ZoneInfo(zone) if zone else None)


def _zone_in_profile(files: Sequence[RawFile], settings: ReadingSettings) -> str | None:
    """The account's own zone is a better default than that of the computer it is read on."""
    profiles = (file for file in files if file.name.lower() == "profile.csv")
    exports = (read_file(file, _context(file, settings, None), lambda _: None) for file in profiles)
    return max((export.clues.get("timezone", "") for export in exports), default="") or None
