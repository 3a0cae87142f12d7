"""`track demo`."""

from helpers import put, snapshot


def test_demo_keeps_to_its_own_folder_and_repeats_exactly(track):
    track("demo")
    first = snapshot(".")
    assert all(name.startswith("demo/") for name in first)
    assert b"Simulated data" in first["demo/reports/index.html"]
    track("demo")
    assert snapshot(".") == first
    track("ingest", ".", expect=1)  # simulated days never reach a real table


def test_demo_leaves_someone_elses_folder_alone(track):
    put("demo/raw/steps.csv", "mine")
    track("demo", expect=1)
    assert snapshot("demo") == {"raw/steps.csv": b"mine"}
