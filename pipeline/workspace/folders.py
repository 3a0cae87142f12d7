"""Where things live in the folder that `track` runs in."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from pipeline.errors import DataError

MANUAL_NAME = "manual.csv"
DEMO_MARKER = "SIMULATED.txt"
LOCK_WAIT_SECONDS = 300


@dataclass(frozen=True)
class Workspace:
    root: Path = Path()

    @property
    def raw(self) -> Path:
        return self.root / "raw"

    @property
    def manual(self) -> Path:
        return self.raw / MANUAL_NAME

    @property
    def config(self) -> Path:
        return self.root / "config" / "track.toml"

    @property
    def reports(self) -> Path:
        return self.root / "reports"

    @property
    def daily(self) -> Path:
        return self.reports / "daily.csv"

    @property
    def account(self) -> Path:
        return self.reports / "ingest.json"

    @property
    def cache(self) -> Path:
        return self.reports / ".readings-cache"

    @property
    def model(self) -> Path:
        return self.reports / "model.json"

    @property
    def page(self) -> Path:
        return self.reports / "index.html"

    @property
    def weeks(self) -> Path:
        return self.reports / "weeks"

    @property
    def is_demo(self) -> bool:
        return (self.root / DEMO_MARKER).exists()

    @contextmanager
    def locked(self, wait_seconds: float = LOCK_WAIT_SECONDS) -> Iterator[None]:
        """Commands that write take turns. The system frees the lock when its holder dies."""
        self.reports.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self.reports / ".lock", timeout=wait_seconds):
                yield
        except Timeout:
            raise DataError(
                "Another track command is still working in this folder. Try again when it ends."
            ) from None
