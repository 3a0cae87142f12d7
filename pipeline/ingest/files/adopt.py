"""Copying recognised files from elsewhere into raw/, overwriting nothing."""

import filecmp
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from pipeline.errors import DataError
from pipeline.ingest.entries import Export, OnProgress
from pipeline.ingest.files.cache import cache_bytes, load_cache
from pipeline.ingest.files.discover import file_on_disk, paths_under
from pipeline.ingest.read_all import read_all
from pipeline.workspace.config import ReadingSettings
from pipeline.workspace.folders import Workspace
from pipeline.workspace.storage import replace_files


class Adoption(NamedTuple):
    copied: list[Path]
    already_there: list[Path]
    passed_over: list[Export]


def adopt(
    source: Path, workspace: Workspace, settings: ReadingSettings, progress: OnProgress
) -> Adoption:
    """Hold the lock."""
    outcome, cached = Adoption([], [], []), load_cache(workspace.cache)
    for path, relative in _candidates(source, workspace):
        file = file_on_disk(path, relative.as_posix())
        try:
            by_key = read_all([file], settings, cached, progress)
        except DataError:
            pass  # recognised, with a question that the rebuild will put to the user
        else:
            if not any(
                export.entries or export.clues or export.person.facts(known=True)
                for export in by_key.values()
            ):
                outcome.passed_over.extend(by_key.values())
                continue
            cached |= by_key
        target = workspace.raw / relative
        names = (target.with_stem(f"{target.stem} ({n})") if n > 1 else target for n in count(1))
        target = next(name for name in names if _is_free(name) or _is_same(path, name))
        if _is_free(target):
            replace_files({target: path}, durable=True)
            outcome.copied.append(target)
        else:
            outcome.already_there.append(target)
    if outcome.copied:  # spares the rebuild a second parse of a large zip
        replace_files({workspace.cache: cache_bytes(cached)})
    return outcome


def _is_free(path: Path) -> bool:
    return not path.exists() and not path.is_symlink()


def _is_same(path: Path, other: Path) -> bool:
    return other.is_file() and filecmp.cmp(path, other, shallow=False)


def _candidates(source: Path, workspace: Workspace) -> Iterator[tuple[Path, Path]]:
    ours = (workspace.raw, workspace.reports, workspace.config.parent)
    inside_raw = (
        place.is_relative_to(workspace.raw.resolve())
        for place in (source.resolve(), source.absolute())
    )
    if any(inside_raw):
        return
    if source.is_dir():
        yield from ((path, path.relative_to(source)) for path in paths_under(source, but_not=ours))
    else:
        yield source, Path(source.name)
