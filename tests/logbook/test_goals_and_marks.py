"""`track goal` and `track mark`: what they write, and what they refuse."""

import json
import tomllib
from datetime import date, timedelta
from pathlib import Path

import pytest
from helpers import column, configure, model, page, put, put_diary, snapshot

from pipeline.logbook.when import parse_days
from pipeline.workspace.choices import MARK_KINDS

TODAY = date.today()
CONFIG = '# mine\nheight = "180 cm"  # in socks\n\n[prefer]\nsteps = "garmin"\n# the end'


def stored(name):
    return tomllib.loads(Path("config/track.toml").read_text("utf-8")).get(name, [])


def ago(days):
    return TODAY - timedelta(days)


@pytest.fixture
def diary(track):
    put_diary(start=ago(59), weight_kg=[90] * 60, calories=[2600] * 60)
    configure(CONFIG)
    track("ingest")


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        ("84", {"weight": "84 kg"}),
        ("185 lb --rate 1", {"weight": "185 lb", "rate": "1 lb"}),
        ("13 st 3 lb", {"weight": "13 st 3 lb"}),
        ("84,5 --rate=-0.4", {"weight": "84.5 kg", "rate": "0.4 kg"}),
        ("--rate=+0.2", {"rate": "+0.2 kg"}),
        (f"84 --by {ago(-200)}", {"weight": "84 kg", "by": ago(-200)}),
        ("Hold", {"hold": True}),
        ("none", {}),
    ],
)
def test_a_goal_is_added_below_what_the_user_wrote(track, diary, words, keys):
    track("goal", *words.split())
    assert Path("config/track.toml").read_text().startswith(CONFIG)
    assert stored("goal") == [{"start": TODAY, **keys}]


def test_a_tight_deadline_becomes_the_date_of_the_fastest_safe_pace(track, diary):
    assert "earliest safe date" in track("goal", "80", "--by", ago(-30)).out
    fastest = json.loads(track("plan", "--json").out)["options"][-1]
    assert str(stored("goal")[0]["by"]) == fastest["arrival"]["likely"] > str(ago(-100))
    assert "unsafe" not in track("today").out


def test_each_goal_has_its_own_summary(track, diary):
    track("goal", "84", "--date", ago(50))
    track("goal", "--rate", "0.3", "--date", ago(35))
    track("goal", "hold", "--date", ago(20))
    track("goal", "95", "--date", ago(-10))
    lines = track("goal").out.splitlines()
    names = ["Reach 84.0 kg", "Reach 84.0 kg at 0.30 kg a week", "Hold 90.0 kg", "Reach 95.0 kg"]
    assert [line.partition(",")[0] for line in lines] == names
    assert "on 2,600 kcal a day" in lines[0]
    track("run")
    assert lines[2] in page()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("goal thin", "write a weight"),
        ("goal 55", "healthy range"),
        ("goal 185", "add the unit"),
        ("goal 8400", "not plausible"),
        ("goal nan", "write a weight"),
        ("goal 84 --rate fast", "change in a week"),
        ("goal 84 --rate 40", "no pace"),
        ("goal 84 --rate +0.5", "leads away"),
        ("goal --rate 0.5", "-0.5 to lose"),
        ("goal 84 --by 2020-01-01", "ten years after"),
        ("goal 84 --by soon", "not soon"),
        ("goal 84 --by 2099-01-01 --rate 0.5", "or a rate"),
        ("goal --by tomorrow", "name the weight"),
        ("goal hold --rate 0.5", "takes no rate"),
        ("mark party today", "none of holiday"),
        ("mark holiday 2025-02-30", "not 2025-02-30"),
        ("mark holiday 2025-03-09..2025-03-01", "ends before"),
        ("mark holiday 2024-03-01..2025-03-09", "374 days"),
        ("mark birth tomorrow", "in the future"),
        ("mark new-scale 2025-03-01..2025-03-02", "one day"),
        ("mark fast 9999-12-31", "DATES"),
        ("mark note", "takes a text"),
        ("mark note 2025-03-01", "takes a text"),
        ("mark --remove 1", "no such mark"),
        ("mark --remove", "name a kind"),
        ("log --delete shoes", "none of calories"),
        ("log --delete", "nothing was deleted"),
        ("log 90 --weight 91", "twice"),
    ],
)
def test_a_slip_is_explained_and_changes_no_file(track, diary, words, said):
    before = snapshot(".")
    assert said in track(*words.split(), expect=(1, 2)).err
    assert snapshot(".") == before


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("20 Dec to 3 Jan", "2024-12-20", "2025-01-03"),
        ("1 March..9 March", "2025-03-01", "2025-03-09"),
        ("friday..monday", "2024-12-27", "2024-12-30"),
        ("2024-12-01 - today", "2024-12-01", "2025-01-02"),
        ("2024-12-01..", "2024-12-01", "None"),
    ],
)
def test_ranges_as_people_type_them(text, first, last):
    assert tuple(map(str, parse_days(text, date(2025, 1, 2), None, 182))) == (first, last)


@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8", "\n"), ("cp1252", "\r\n"), ("utf-16", "\r\n")]
)
def test_marks_come_and_go_without_touching_the_rest(track, encoding, ending):
    mine = "# Größe, gemessen im März\nheight = 180\n".replace("\n", ending)
    config = put("config/track.toml", mine.encode(encoding))
    track("mark", "Vacation", ago(9), ago(5), "--note", 'ski "x"\n[[mark]] 🎿')
    config.write_bytes(
        (config.read_bytes().decode(encoding) + f"# keep me{ending}").encode(encoding)
    )
    track("mark", "new", "scale", ago(20))
    track("mark", "holiday", f"{ago(9)}..{ago(3)}")
    first, second = track("mark").out.splitlines()
    assert first.startswith("1. new scale on")
    assert second.endswith('(ski "x" [[mark]] 🎿)')
    track("mark", "holiday", ago(4), "--remove")
    track("mark", "--remove", "1")
    text = config.read_bytes().decode(encoding)
    assert text.split() == [*mine.split(), "#", "keep", "me"]


def test_marks_feed_the_table_the_limits_and_the_charts(track, diary):
    track("goal", "84", "--date", ago(50))
    track("mark", "holiday", f"{ago(20)}..{ago(2)}", "--note", "<b>Rome</b>")
    track("mark", "fast", ago(30))
    out = track("run").out
    assert "Weigh in again" not in out
    assert (column("flags")[str(ago(2))], column("flags")[str(ago(30))]) == (
        "excluded surplus_vs_median",
        "fast surplus_vs_median",
    )
    assert '[90.0,"left out"]' in page()
    assert "Rome" in page()
    assert "<b>Rome" not in page()
    track("mark", "illness")
    assert "while you are ill" in track("today").out


def test_a_birth_ends_a_pregnancy_and_the_target_returns_six_weeks_later(track, diary):
    track("goal", "84", "--date", ago(59))
    track("mark", "pregnancy", ago(300))
    track("mark", "birth", ago(50))
    track("run")
    assert min(column("target_kcal", "reports/estimates.csv")) == str(ago(7))


def test_a_goal_can_come_before_any_weigh_in_or_ingest(track):
    track("init", "--unit", "kg")
    assert "depends on your height" in track("goal", "58", "--by", ago(-300)).out
    assert track("goal").out.startswith("Reach 58.0 kg by")
    put_diary(start=ago(59), weight_kg=[90] * 60, calories=[2600] * 60)
    assert "earliest safe date" in track("goal", "80", "--by", ago(-30)).out


@pytest.mark.parametrize("kind", MARK_KINDS)
def test_a_mark_may_lie_before_across_or_after_the_diary(track, diary, kind):
    spans = [(-900, -890), (-62, -57), (-1, 3), (40, 45)]
    marks = "".join(
        f'\n[[mark]]\nkind = "{kind}"\nfirst = {ago(-first)}\nlast = {ago(-last)}'
        for first, last in spans
    )
    configure(f"goal_rate = -0.3\n{marks}")
    track("run")
    assert model()["energy"]["trend_kg"]["value"] == pytest.approx(90, abs=0.3)
    assert kind.capitalize() in page()


def test_a_backdated_goal_says_when_a_later_one_takes_over(track, diary):
    assert "takes over" not in track("goal", "hold").out
    told = track("goal", "90", "--date", date.today() - timedelta(30)).out
    assert "takes over" in " ".join(told.split())
    assert "gives the target" not in told
