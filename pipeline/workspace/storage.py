"""Writing files so that a crash, a full disk or a second run never leaves half of one."""

import csv
import hashlib
import io
import os
import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def replace_files(contents: Mapping[Path, bytes | Path], *, durable: bool = False) -> None:
    """Write every file beside its target, then rename them in order. Hold a lock while calling.

    A Path as content is copied. `durable` waits for the disk, for files that cannot be rebuilt.
    """
    staged: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            target = path.resolve()  # a linked file stays linked
            target.parent.mkdir(parents=True, exist_ok=True)
            staged[target] = target.with_name(f".{target.name}.partial")
            with staged[target].open("wb") as stream:
                if isinstance(content, Path):
                    with content.open("rb") as source:
                        shutil.copyfileobj(source, stream)
                else:
                    stream.write(content)
                if durable:
                    stream.flush()
                    os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, staged[target])
        for target, partial in staged.items():
            partial.replace(target)
    finally:
        for partial in staged.values():
            if partial.exists():
                partial.unlink()


def csv_bytes(
    rows: Iterable[Sequence[object]], delimiter: str = ",", encoding: str = "utf_8"
) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue().encode(encoding, "replace")


def escape_formula(text: str) -> str:
    """Keep a spreadsheet from running someone's text as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
