"""`track today`."""

import json
from datetime import date, timedelta

import pytest
from helpers import configure, put_simulated

TODAY = date.today()
YESTERDAY = TODAY - timedelta(1)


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
    assert len(track("today").out.splitlines()) <= 11


def test_capped_advice_says_why(track):
    put_simulated(days=60, maintenance_kcal=1800, start_kg=60, deficit_kcal=200)
    configure("goal_rate = -2\nheight = 160")
    result = track("today")
    assert "Eat about 1,2" in result.out
    assert "30% under maintenance" in result.out
    assert "data is old" in result.err


def test_a_long_walk_is_said_to_be_for_today_alone(track):
    put_simulated(days=60, last_day=date.today() - timedelta(1))
    configure(f'goal_rate = -0.3\nheight = 170\ncheck_in_day = "{date.today():%A}"')
    usual, active = (
        " ".join(track("today", *more).out.split()) for more in ([], ["--steps", 19000])
    )
    assert "usual steps on the other days" in active
    assert "usual steps on the other days" not in usual


def test_old_weigh_ins_are_not_called_old_data_while_food_is_logged(track):
    put_simulated(days=60, last_day=date.today() - timedelta(20))
    track("log", "--calories", "2000", "--date", "yesterday")
    assert "Your last weigh-in is old" in track("today").err
