"""Entries parsed earlier, kept so that an unchanged file is not parsed again."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from pipeline.diary.person import Person
from pipeline.ingest.entries import Entry, Export, SetAside
from pipeline.workspace.storage import digest


def load_cache(path: Path) -> dict[str, Export]:
    """A missing or damaged cache is an empty one."""
    try:
        checksum, _, body = path.read_bytes().partition(b"\n")
    except OSError:
        return {}
    if checksum != _checksum(body):
        return {}
    exports = {
        key: Export(**fields | {"person": Person(**fields["person"])})
        for key, fields in json.loads(body).items()
    }
    for export in exports.values():
        export.entries = [Entry._make(entry) for entry in export.entries]
        export.set_aside = [SetAside._make(row) for row in export.set_aside]
    return exports


def cache_bytes(exports: dict[str, Export]) -> bytes:
    stored = {key: vars(replace(export, aside="")) for key, export in exports.items()}
    body = json.dumps(stored, separators=(",", ":"), default=vars).encode()
    return _checksum(body) + b"\n" + body


@cache
def readers_digest() -> str:
    """Of the code that builds the table, so that an upgrade never serves old results."""
    package = Path(__file__).parents[2]
    folders = (package / name for name in ("diary", "ingest", "workspace"))
    modules = sorted(module for folder in folders for module in folder.rglob("*.py"))
    return digest(b"".join(module.read_bytes() for module in modules))


def _checksum(body: bytes) -> bytes:
    return digest(body + readers_digest().encode()).encode()
