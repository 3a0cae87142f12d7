"""`track log`."""

from datetime import date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from helpers import column, configure, finish, put, put_diary, rows, snapshot, start

from pipeline.logbook.when import parse_day

TODAY = date.today()


YESTERDAY = TODAY - timedelta(1)


@pytest.fixture(autouse=True)
def diary_folder(workspace):
    (workspace / "raw").mkdir()


def test_logging_a_day_again_corrects_it(track):
    track("log", "--weight", "81.2", "--steps", "9400", "--date", "yesterday")
    track("log", "--weight", "81,4", "--calories", "2,100", "--date", "yesterday")
    track("log", "--weight", "179 lb", "--steps", "3000")
    assert Path("raw/manual.csv").read_text() == (
        "date,weight_kg,steps,calories,partial\n"
        f"{YESTERDAY},81.4,9400,2100,\n{TODAY},179 lb,3000,,steps\n"
    )
    configure('weight_unit = "lb"')  # the file carries its own unit
    track("ingest")
    assert list(column("weight_kg").values()) == [81.4, 81.193]


def test_a_log_edited_in_a_spreadsheet_keeps_its_notes(track):
    put(
        "raw/manual.csv",
        'Mein Log\r\nDate;Weight (kg);Notiz\r\n13.01.2025;80,5;"Käse; =1+1"\r\n'.encode("cp1252"),
    )
    track("log", "--steps", "7000", "--date", "2025-01-13")
    track("log", "--weight", "80.1", "--date", "14 Jan 2025")
    assert '13.01.2025;80,5;"Käse; =1+1";7000' in Path("raw/manual.csv").read_text("cp1252")
    track("ingest")
    assert [(row["weight_kg"], row["steps"]) for row in rows()] == [("80.5", "7000"), ("80.1", "")]


@pytest.mark.parametrize(
    ("flags", "code", "said"),
    [
        (("--weight", "812"), 1, "20 to 400 kg"),
        (("--weight", "61.2"), 1, "around 81.2 kg"),
        (("--weight", "nan"), 1, "takes a number"),
        (("--steps", "-5"), 1, "not plausible"),
        (("--steps", "940000"), 1, "not plausible"),
        (("--calories", "0"), 1, "mark fast"),
        (("--steps", "5", "--date", "2099-01-01"), 1, "future"),
        (("--steps", "5", "--date", "03/04/2025"), 2, "--date"),
        ((), 2, "at least one"),
    ],
)
def test_implausible_values_are_refused(track, flags, code, said):
    track("log", "--weight", "81.2", "--date", "yesterday")
    before = snapshot("raw")
    assert said in track("log", *flags, expect=code).err
    assert snapshot("raw") == before


def test_a_first_weight_of_unknown_unit_is_not_guessed(track):
    assert "kg, lb or st" in track("log", "--weight", "150", expect=1).err


def test_logs_at_the_same_moment_all_land():
    days = [str(TODAY - timedelta(back)) for back in range(6)]
    processes = [start("log", "--steps", "5000", "--date", day) for day in days]
    assert [finish(process)[0] for process in processes] == [0] * 6
    assert {row["date"] for row in rows("raw/manual.csv")} == set(days)


def test_a_refused_weight_can_be_confirmed_as_the_message_says(track):
    put_diary(start=TODAY - timedelta(12), weight_kg=[81.2, 81.5, 81.0, 81.4, 81.1] * 2)
    track("ingest")
    assert "--confirm" in track("log", "--weight", "73.5", "--date", "yesterday", expect=1).err
    track("log", "--weight", "73.5", "--date", "yesterday", "--confirm")
    track("log", "--weight", "73.2")
    track("ingest")
    assert list(column("weight_kg").values())[-2:] == [73.5, 73.2]


def test_today_is_the_configured_zones(track):
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):  # 25 hours apart
        configure(f'timezone = "{zone}"')
        assert str(datetime.now(ZoneInfo(zone)).date()) in track("log", "--steps", "5").out


def test_a_date_without_a_year_is_the_latest_that_has_been():
    assert parse_day("23 Dec", date(2025, 1, 2), None) == date(2024, 12, 23)
    assert parse_day("1 Jan", date(2025, 1, 2), None) == date(2025, 1, 1)
    assert parse_day("3 Jan", date(2025, 1, 2), None) == date(2025, 1, 3)  # a slip, then refused


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        (("log", "12.8"), '"12 st 8 lb" or "12 st 11.2 lb"'),
        (("log", "12,13 st"), '"12 st 13 lb" or "12 st 1.82 lb"'),
        (("log", "12.75"), 'pounds: "12 st 10.5 lb"'),
        (("goal", "11.10"), '"11 st 10 lb" or "11 st 1.4 lb"'),
        (("plan", "11.10"), '"11 st 10 lb" or "11 st 1.4 lb"'),
        (("goal", "12", "--rate", "0.1 st"), '"0 st 1 lb" or "0 st 1.4 lb"'),
        (("init", "--unit", "st", "--goal", "11.10"), '"11 st 10 lb"'),
    ],
)
def test_stone_with_a_point_is_refused_with_its_meanings(track, words, offered):
    track("init", "--unit", "st")
    track("log", "12", "11", "--date", "yesterday")
    before = snapshot("raw") | snapshot("config")
    assert offered in track(*words, expect=1).err
    assert snapshot("raw") | snapshot("config") == before


def test_two_numbers_are_stones_and_pounds(track):
    track("init", "--unit", "st", "--goal", "12 2")
    assert "Logged 12 st 11.5 lb" in track("log", "12", "11.5").out
    assert "Your goal of 12 st 2.0 lb" in track("today").out
    assert "to reach 11 st 10.0 lb" in track("goal", "11", "10").out
    assert "3 to 63 st" in track("log", "120", expect=1).err
    configure('display_unit = "kg"')
    assert "takes a number" in track("log", "12", "11", expect=1).err


def test_deleting_a_correction_names_the_value_that_counts_again(track):
    put("raw/scale.csv", "date,weight_kg\n2025-01-01,80.4\n2025-01-02,80.1\n")
    track("log", "80.9", "--steps", "9000", "--date", "2025-01-02")
    assert "export" not in track("log", "--delete", "steps", "--date", "2025-01-02").out
    assert "80.1 kg now counts" in track("log", "--delete", "--date", "2025-01-02").out
    assert "export" not in track("log", "--delete", "weight", "--date", "2025-01-02").out
    assert "named" not in track("log", "--delete", "weight", "--date", "2025-01-02", expect=1).err
