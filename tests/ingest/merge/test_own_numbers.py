"""No file and no general setting overrules what the person typed."""

from datetime import date, timedelta
from pathlib import Path

import pytest
from helpers import column, configure, link, put, put_diary, snapshot, zipped
from invented import DAYS, FOOD, KG, WEIGHTS, follow, known, table

from pipeline import Tracker

LB = 0.45359237
MINE = table("date,kg", lambda n, d, kg, *_: f"{d},{kg}")
IN_POUNDS = table("date,weight", lambda n, d, kg, *_: f"{d},{kg / LB:.5f}")
BARE = MINE.replace("kg", "weight")


def partners(kg_more=9.0, days=60, first=date(2025, 4, 1)):
    lines = (f"{first + timedelta(n)},{KG[n % 14] + kg_more:.1f},{2500 + n}" for n in range(days))
    return "\n".join(["date,kg,kcal", *lines])


def test_the_unit_that_you_weigh_in_is_not_every_files(track):
    track("init", "--unit", "kg")
    track("log", KG[0], "--date", DAYS[0])
    put("raw/scale.csv", IN_POUNDS)
    track("ingest")
    assert column("weight_kg") == WEIGHTS


@pytest.mark.parametrize(
    ("config", "typed", "content", "likeliest"),
    [
        ('weight_unit = "kg"', True, IN_POUNDS, "lb"),
        ('weight_unit = "kg"\nheight = 160', False, IN_POUNDS, "lb"),
        ('weight_unit = "lb"', False, BARE, "kg"),
        ('weight_unit = "lb"\nheight = 170', False, BARE, "kg"),
    ],
)
def test_a_stored_unit_that_does_not_fit_is_asked_about(track, config, typed, content, likeliest):
    configure(config)
    put("raw/scale.csv", content)
    put("raw/manual.csv", f"date,weight_kg,steps\n{DAYS[0]},{KG[0] if typed else ''},100")
    tracker = Tracker(".")
    (question,) = tracker.ingest().rebuilt.questions
    assert len(column("weight_kg")) == typed
    assert question.choices[0].label == likeliest
    tracker.answer(question.choices[0])
    tracker.ingest()
    assert column("weight_kg") == WEIGHTS


@pytest.mark.parametrize("kg_more", [4, 9, -20])
@pytest.mark.parametrize("own", ["manual.csv", "mine.csv"])
def test_a_partners_longer_file_waits_with_all_that_it_holds(track, own, kg_more):
    put(f"raw/{own}", MINE)
    track("ingest")
    put("raw/scale.csv", partners(kg_more))
    for _ in range(2):
        out = track("ingest").out
        assert "scale.csv: its weights differ from your others" in out
        assert known() == (WEIGHTS, {}, {})
    follow(out, "No, leave it out")
    put("raw/scale (2).csv", partners(kg_more, 70))
    assert "Is this yours?" not in track("ingest").out
    assert known() == (WEIGHTS, {}, {})


def test_one_typed_weigh_in_is_enough_and_a_zip_is_asked_about_once(track):
    put("raw/manual.csv", f"date,weight_kg\n{DAYS[0]},68.4")
    profile = "Name,Value\nHeight,199"
    put("raw/x.zip", zipped({"a.csv": partners(), "b.csv": partners(), "profile.csv": profile}))
    out = track("ingest").out
    assert (out.count("Is this yours?"), known()) == (1, ({DAYS[0]: 68.4}, {}, {}))
    assert Tracker(".").today().settings.person.height_cm is None
    follow(out, "Yes, it is mine")
    track("ingest")
    assert len(column("calories")) == 60


def test_with_nothing_to_go_by_neither_file_is_believed(track):
    put("raw/a.csv", MINE)
    put("raw/b.csv", partners())
    follow(track("ingest", expect=1).err, "Yes, it is mine")
    assert "b.csv: its weights differ" in track("ingest").out
    assert known() == (WEIGHTS, {}, {})


def test_a_second_scale_and_a_later_chapter_raise_no_question(track):
    put("raw/manual.csv", MINE)
    put("raw/gym.csv", partners(1.5))
    put("raw/last-year.csv", partners(12, 30, date(2024, 1, 1)))
    assert Tracker(".").ingest().rebuilt.questions == []
    assert len(column("weight_kg")) == 90


def test_on_a_shared_scale_the_log_says_who_you_are(track):
    put("raw/manual.csv", "\n".join(MINE.splitlines()[:3]))
    put("raw/scale.csv", partners(20) + "\n" + MINE.partition("\n")[2])
    track("ingest")
    assert column("weight_kg") == WEIGHTS


def test_early_years_go_to_the_one_whose_later_weigh_ins_start_there(track):
    early = [f"{date(2015, 1, 1) + timedelta(3 * n)},{88 + n % 3 / 4}" for n in range(30)]
    other = [f"{date(2015, 4, 2) + timedelta(9 * n)},{60 + n % 3 / 4}" for n in range(10)]
    later = [
        f"{date(2021, 1, 1) + timedelta(2 * n)},{max(94 - n / 4, 65) + n % 3 / 5:.1f}"
        for n in range(220)
    ]
    put("raw/scale.csv", "\n".join(["date,kg", *early, *other, *later]))
    track("ingest")
    assert min(column("weight_kg").values()) == 65
    assert len(column("weight_kg")) == 250


@pytest.mark.parametrize(
    "name",
    [
        "manual (1).csv",
        "manual 2.csv",
        "manual (conflicted copy 2025-05-20).csv",
        "manual.sync-conflict-20250520-101500-ABCDEFG.csv",
        "manual-DESKTOP-4F2.csv",
        "backup/manual.csv",
    ],
)
def test_a_copy_of_the_log_is_named_and_never_undoes_a_correction(track, name):
    put("raw/manual.csv", MINE)
    put(f"raw/{name}", MINE + "2025-05-19,67.7")
    track("log", "68.0", "--date", DAYS[0])
    track("log", "--delete", "--date", DAYS[1])
    corrected = {day: kg for day, kg in WEIGHTS.items() if day != DAYS[1]} | {DAYS[0]: 68.0}
    assert name in track("today").err
    out = track("ingest").out
    assert column("weight_kg") == corrected
    follow(out, "Yes")
    track("ingest")
    assert column("weight_kg") == corrected | {"2025-05-19": 67.7}


def test_a_backup_of_the_log_that_is_ingested_changes_no_day(track):
    put("raw/manual.csv", MINE)
    assert (
        "copy of your log"
        in track("ingest", put("backup/manual.csv", MINE.replace("68.4", "69"))).out
    )
    assert column("weight_kg") == WEIGHTS


@pytest.mark.parametrize("command", ["ingest", "today", "train"])
def test_a_conflicted_config_is_named(track, command):
    put("raw/a.csv", MINE)
    put("config/track.example.toml", "")
    track("ingest")
    put("config/track (conflicted copy).toml", "goal_rate = -1")
    assert track(command).err.count("looks like a copy of your config") == 1


@pytest.mark.parametrize("name", ["raw/manual.csv", "config/track.toml"])
@pytest.mark.parametrize("command", [("ingest",), ("today",), ("log", "68")])
def test_a_dangling_link_is_not_taken_for_a_missing_file(track, name, command):
    put("raw/a.csv", MINE)
    put("config/notes.txt", "")
    link(name, Path("unplugged/file").absolute())
    assert "which is not there" in track(*command, expect=1).err
    assert not Path("unplugged").exists()


def test_a_weight_is_checked_against_exports_that_still_wait(track):
    put("raw/a.csv", MINE)
    assert "not plausible beside" in track("log", "86.4", "--date", DAYS[3], expect=1).err
    assert "manual.csv" not in snapshot("raw")


def test_a_typed_body_fat_is_never_a_fraction(track):
    track("init")
    assert "2 to 75%" in track("log", "--body-fat", "0.5", expect=1).err


@pytest.mark.parametrize("command", ["train", "report"])
def test_a_report_takes_in_what_was_logged_since(track, command):
    put_diary(weight_kg=KG)
    track("run")
    track("log", "67.1", "--date", "2025-01-15")
    track(command)
    assert column("trend_kg", "reports/estimates.csv").keys() >= {"2025-01-15"}


def test_stone_with_a_point_in_a_stored_log_still_opens_and_is_asked_about(track):
    put("raw/manual.csv", "date,weight_st\n2025-01-01,12.8\n2025-01-02,12.7")
    out = track("ingest").out
    assert column("weight_kg")["2025-01-01"] == pytest.approx(12.8 * 14 * LB, abs=0.01)
    follow(out, "It is 12 st 8 lb")
    track("ingest")
    assert column("weight_kg")["2025-01-01"] == pytest.approx(176 * LB, abs=0.01)


def test_a_log_without_a_unit_stays_in_its_own_when_results_are_shown_in_another(track):
    put("raw/manual.csv", BARE)
    configure('display_unit = "lb"')
    track("ingest")
    assert column("weight_kg") == WEIGHTS


def test_a_waiting_file_is_not_let_in_by_a_table_that_has_similar_weights(track):
    put("raw/manual.csv", "date,weight_kg\n2025-06-25,80")
    put("raw/old.csv", MINE)
    put("raw/scale.csv", partners(0.7, 60, date(2025, 5, 1)))
    for _ in range(2):
        assert "scale.csv: its weights differ" in track("ingest").out


@pytest.mark.parametrize(
    ("answer", "more_kcal"), [("mine.csv", 0), ("theirs.csv", 700), ("Both", 700)]
)
def test_two_food_logs_that_disagree_are_asked_about(track, answer, more_kcal):
    header = "Date,Calories eaten"
    put("raw/mine.csv", table(header, lambda n, day, kg, kcal, _: f"{day},{kcal}"))
    put("raw/theirs.csv", table(header, lambda n, day, kg, kcal, _: f"{day},{kcal + 700}"))
    asked = track("ingest", expect=1).err
    assert "Which is your own log?" in " ".join(asked.split())
    follow(asked, answer)
    track("ingest")
    assert column("calories") == {day: kcal + more_kcal for day, kcal in FOOD.items()}
