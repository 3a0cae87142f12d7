"""Finding the diary from wherever a command is typed."""

from pathlib import Path

import pytest
from helpers import put_diary, rows, snapshot

from pipeline import errors


@pytest.mark.parametrize("below", ["raw", "reports/weeks", "notes/2025"])
def test_commands_find_the_diary_above(track, monkeypatch, workspace, below):
    track("init")
    Path(below).mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(below)
    track("log", "--steps", "5000")
    track("ingest", "raw/")
    assert rows(workspace / "reports/daily.csv")[0]["steps"] == "5000"
    assert list(workspace.rglob("manual.csv")) == [workspace / "raw/manual.csv"]


def test_nothing_is_logged_outside_a_diary(track, monkeypatch):
    Path("raw").mkdir()  # someone's photographs
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert "TRACK_WORKSPACE" in track("log", "--steps", "5000", expect=1).err
    track("log", "--steps", "5000", "--workspace", "mistyped", expect=1)
    assert list(Path().iterdir()) == []


def test_the_option_wins_over_the_variable(track, monkeypatch):
    for name in ("a", "b"):
        track("init", "--workspace", name)
    monkeypatch.setenv("TRACK_WORKSPACE", "a")
    track("log", "--steps", "1")
    track("log", "--steps", "2", "--workspace", "b")
    track("--workspace", "b", "log", "--calories", "300")
    assert [rows(f"{name}/raw/manual.csv")[0]["steps"] for name in "ab"] == ["1", "2"]
    assert rows("b/raw/manual.csv")[0]["calories"] == "300"


@pytest.mark.parametrize(
    ("method", "name"), [("read_bytes", "diary.csv"), ("replace", "daily.csv")]
)
def test_a_file_that_excel_holds_open(track, monkeypatch, method, name):
    put_diary(steps=[5000])
    track("ingest")
    before, original = snapshot("reports"), getattr(Path, method)

    def as_on_windows(path, *target):
        if name in path.name:
            raise PermissionError(13, "Permission denied", str(path), None, *map(str, target))
        return original(path, *target)

    with monkeypatch.context() as patch:
        patch.setattr(errors, "IS_WINDOWS", True)
        patch.setattr(Path, method, as_on_windows)
        assert f"{name} is open in another program" in track("ingest", expect=1).err
    assert snapshot("reports") == before
