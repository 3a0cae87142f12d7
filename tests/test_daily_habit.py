"""`track init`, `track log`, `track today` and the config."""

import json
import os
from dataclasses import astuple
from datetime import date, timedelta
from pathlib import Path

import pytest
from helpers import column, configure, finish, put, put_diary, put_simulated, rows, snapshot, start

from pipeline.config import load_settings

TODAY = date.today()
YESTERDAY = TODAY - timedelta(1)


def test_init_writes_a_config_and_overwrites_nothing(track):
    track("init", "--unit", "lb", "--budget", "1900", "--goal", "165")
    settings = load_settings(Path("config/track.toml"))
    assert (settings.display_unit, settings.weight_unit) == ("lb", "lb")
    assert settings.goal_weight == (165, "lb")
    assert (settings.budget[0].start, settings.budget[0].kcal) == (TODAY, 1900)
    assert Path("raw").is_dir()
    first = snapshot(".")
    assert "left as it is" in track("init", "--unit", "kg").out
    assert snapshot(".") == first


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (("--goal", "33 kg"), "under the healthy range for almost any adult"),
        (("--goal", "110", "--unit", "lb", "--height", "5 ft 7 in"), "starts at 118.2 lb"),
        (("--goal", "60", "--birth-year", TODAY.year - 15), "for adults"),
    ],
)
def test_init_refuses_an_unsafe_goal_with_the_true_reason(track, flags, said):
    assert said in track("init", *flags, expect=1).err
    assert snapshot(".") == {}


def test_init_adds_only_the_facts_that_the_config_lacks(track):
    configure('sex = "male"  # mine\n')
    track("init", "--height", "180 cm", "--sex", "female")
    assert Path("config/track.toml").read_text() == 'height = "180 cm"\nsex = "male"  # mine\n'


def test_init_asks_on_a_terminal():
    pty = pytest.importorskip("pty")
    keyboard, terminal = pty.openpty()
    process = start("init", stdin=terminal)
    with os.fdopen(keyboard, "wb", buffering=0) as keys, os.fdopen(terminal, "rb"):
        keys.write(b"stones\nST\n5.7\n5'7\nF\n85\n1985\nlots\n\n7 st\n11 st 4 lb\n")
        assert finish(process)[0] == 0
    settings = load_settings(Path("config/track.toml"))
    assert (settings.display_unit, settings.budget) == ("st", ())
    assert astuple(settings.person) == (170.2, "female", 1985)
    assert settings.goal_weight.value == pytest.approx(11 + 4 / 14)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("goal_wieght = 70", "Did you mean goal_weight?"),
        ('[[files]]\npattern = "a"\nweight_units = "kg"', "Did you mean weight_unit?"),
        ('[prefer]\nsteps = "zepp"\nridge = 1', "above the first"),
        ("weight_unit = kg", "need quotes"),
        ("budget = 1900", "[[budget]]"),
        ('timezone = "Mars/Base"', "Europe/Paris"),
        ('exclude = ["2025-02-01..2025-01-01"]', "ends before"),
        ('goal_weight = "thin"', "75 kg"),
        ('height = "5.7 ft"', "5 ft 7 in"),
        ('sex = "yes"', "'female' or 'male'"),
        ("birth_year = 85", "like 1985"),
        ("pregnant = true", "when it began"),
    ],
)
def test_config_mistakes_are_named(track, text, said):
    configure(text)
    assert said in track("ingest", expect=1).err


def test_config_saved_by_notepad(track):
    put("config/track.toml", 'weight_unit = "LBS"  # für mich\r\n'.encode("utf-16"))
    put_diary(weight=[150])
    track("ingest")
    assert column("weight_kg") == {"2025-01-01": 68.0389}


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
        (("--calories", "0"), 1, "fasts"),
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


def test_today_needs_no_other_command_and_follows_the_plan(track):
    days = put_simulated(days=80, last_day=YESTERDAY, weigh_chance=1)
    configure('goal_rate = "-0.5 kg"')

    def today(*flags):
        return json.loads(track("today", "--json", *flags).out)

    before = today()
    assert before["date"] == str(TODAY)
    assert before["target_kcal"] == pytest.approx(before["maintenance_kcal"] - 550, abs=80)
    track("log", "--weight", days[-1].weight_kg + 1)
    usual, active, feast = today(), today("--steps", "16000"), today("--calories", "4000")
    assert usual["trend_kg"] > before["trend_kg"]
    assert 150 < active["target_kcal"] - usual["target_kcal"] < 600
    assert active["p_gain"] < usual["p_gain"] < feast["p_gain"]
    assert feast["target_kcal"] == usual["target_kcal"]
    track("log", "--steps", "16000")
    assert today()["target_kcal"] == active["target_kcal"]
    assert len(track("today").out.splitlines()) == 4


def test_capped_advice_says_why(track):
    put_simulated(days=60, maintenance_kcal=1800, start_kg=60, deficit_kcal=200)
    configure("goal_rate = -2\nheight = 160")
    result = track("today")
    assert "Eat about 1,2" in result.out
    assert "30% under maintenance" in result.out
    assert "data is old" in result.err
