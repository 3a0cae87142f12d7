"""Ways of writing a diary in which some of its days are easily missed, or land on others."""

import json
from datetime import date, timedelta

import pytest
from helpers import column, configure, put, rows
from invented import DAYS, FOOD, KCAL, KG, WEIGHTS, known, table

from pipeline.ingest.formats import json_file

LB = 0.45359237
WORDINGS = (
    "{kg} kg, {kcal} kcal",
    "weight {kg}, calories {kcal}",
    "weighed {kg} kg, ate {kcal} kcal",
    "{kg}, {kcal} kcal",
)


@pytest.mark.parametrize("first", range(len(WORDINGS)))
def test_a_note_may_word_each_day_differently(track, first):
    def line(n, day, kg, kcal, _):
        return f"- {day}: " + WORDINGS[(first + n) % len(WORDINGS)].format(kg=kg, kcal=kcal)

    put("raw/note.txt", table("", line))
    track("ingest")
    assert known() == (WEIGHTS, FOOD, {})


def test_a_note_may_give_its_unit_only_once(track):
    put("raw/note.txt", table("", lambda n, day, kg, *_: f"{day} - {kg}{'' if n else ' kg'}"))
    track("ingest")
    assert column("weight_kg") == WEIGHTS


def test_a_notes_bare_numbers_of_another_size_are_no_weights(track):
    put("raw/note.txt", table("", lambda n, d, kg, *_: f"{d} - {f'{kg} kg' if n % 2 else 45}"))
    track("ingest")
    assert column("weight_kg") == dict(zip(DAYS[1::2], KG[1::2], strict=True))


def test_weights_go_on_in_a_column_of_another_unit(track):
    def line(n, day, kg, *_):
        return f"{day},{kg}," if n < 6 else f"{day},,{kg / LB:.5f}"

    put("raw/diary.csv", table("Date,Weight (kg),Weight (lb)", line))
    track("ingest")
    assert column("weight_kg") == pytest.approx(WEIGHTS, abs=0.001)
    told = track("sources", "diary.csv").out
    assert "Weight (kg)" in told and "Weight (lb)" in told


def test_a_second_column_for_the_same_days_fills_no_gap(track):
    def line(n, day, kg, kcal, _):
        return f"{day},{'' if n == 3 else kcal},{KCAL[n - 1] + 400}"

    put("raw/diary.csv", table("Date,Calories eaten,Calories", line))
    track("ingest")
    assert column("calories") == {day: kcal for day, kcal in FOOD.items() if day != DAYS[3]}


@pytest.mark.parametrize(
    ("header", "pounds"),
    [("Pounds,Ounces", 172.5), ("Weight (lb),oz", 172.5), ("Weight (lb),Alcohol (oz)", 172)],
)
def test_ounces_beside_pounds_are_added(track, header, pounds):
    put("raw/diary.csv", f"Date,{header}\n{DAYS[0]},172,8\n{DAYS[1]},171,0\nTotal,343,20\n")
    track("ingest")
    assert column("weight_kg") == pytest.approx({DAYS[0]: pounds * LB, DAYS[1]: 171 * LB}, abs=1e-3)


def months(count):
    days = [date(2020 + n // 12, 1 + n % 12, 1) for n in range(count)]
    return {f"{day:%Y-%m}": [{"date": str(day), "weight_kg": 70 + day.month / 7}] for day in days}


def test_json_may_have_a_list_for_each_month(track):
    put("raw/diary.json", json.dumps({"months": months(30)}))
    track("ingest")
    assert len(column("weight_kg")) == 30


def test_lists_past_the_limit_are_named(track, monkeypatch):
    monkeypatch.setattr(json_file, "MOST_LISTS", 4)
    put("raw/diary.json", json.dumps({"months": months(6)}))
    track("ingest")
    assert len(column("weight_kg")) == 4
    (row,) = rows("reports/set_aside.csv")
    assert "2020-05" in row["reason"] and "past the limit" in row["reason"]


def test_lists_with_the_same_key_are_all_read(track):
    halves = {"first": DAYS[:7], "second": DAYS[7:]}
    diary = {name: {"weights": {d: WEIGHTS[d] for d in days}} for name, days in halves.items()}
    put("raw/diary.json", json.dumps(diary))
    configure('weight_unit = "kg"')
    track("ingest")
    assert column("weight_kg") == WEIGHTS


@pytest.mark.parametrize("title", ["{}", "Week of {}"])
@pytest.mark.parametrize("separator", ",;\t")
def test_each_week_of_a_grid_may_have_its_date_over_its_weekdays(track, title, separator):
    weeks = (
        f"{title.format(DAYS[at])}\n,Mon,Tue,Wed,Thu,Fri,Sat,Sun\n"
        f"Weight (kg),{','.join(map(str, KG[at : at + 7]))}\n"
        for at in (0, 7)
    )
    put("raw/weeks.csv", "".join(weeks).replace(",", separator))
    track("ingest")
    assert column("weight_kg") == WEIGHTS


@pytest.mark.parametrize("heading", ["Net calories", "Calories burned"])
def test_a_budget_for_other_calories_is_no_food_budget(track, heading):
    lines = table(f"Date,kg,{heading},Budget", lambda n, d, kg, kcal, _: f"{d},{kg},{kcal},2000")
    put("raw/diary.csv", lines)
    assert "burned or net" in track("ingest").out
    assert (column("weight_kg"), column("budget")) == (WEIGHTS, {})


YEAR = [date(2024, 1, 1) + timedelta(n) for n in range(366)]
JANUARY = [date(2025, 1, 1) + timedelta(n) for n in range(20)]


@pytest.mark.parametrize("newest_first", [False, True])
@pytest.mark.parametrize("slips", [1, 12, 20])
@pytest.mark.parametrize("start", [0, 280])
def test_last_year_typed_in_january_changes_no_day(track, start, slips, newest_first):
    right = [*YEAR[start:], *JANUARY[slips:]]
    typed = [*YEAR[start:], *(day.replace(year=2024) for day in JANUARY[:slips]), *JANUARY[slips:]]
    lines = [
        f"{day},{80 + n * 37 % 11 / 10},{meal},{kcal + n * 53 % 300}"
        for n, day in enumerate(typed)
        for meal, kcal in (("Lunch", 600), ("Dinner", 800))
    ]
    put("raw/diary.csv", "\n".join(["date,kg,meal,kcal", *lines[:: -1 if newest_first else 1]]))
    track("ingest")
    place = {day: n for n, day in enumerate(typed) if not 0 <= n - len(YEAR[start:]) < slips}
    assert column("weight_kg") == {str(day): 80 + place[day] * 37 % 11 / 10 for day in right}
    assert column("calories") == {str(day): 2 * (700 + place[day] * 53 % 300) for day in right}
    reasons = [row["reason"] for row in rows("reports/set_aside.csv")]
    assert reasons == ["its year does not fit the rows around it"] * 2 * slips


@pytest.mark.parametrize(
    "typed",
    [
        [*YEAR[:100], *YEAR[103:200], *YEAR[100:103]],
        [*YEAR, *(day - timedelta(365) for day in YEAR[:60])],
        YEAR[::7][::2] + YEAR[::7][1::2],
    ],
    ids=["days added later", "an earlier year below", "in no order"],
)
def test_rows_out_of_order_keep_their_year(track, typed):
    lines = (f"{day},{80 + n * 37 % 11 / 10}" for n, day in enumerate(typed))
    put("raw/diary.csv", "\n".join(["date,kg", *lines]))
    track("ingest")
    assert set(column("weight_kg")) == set(map(str, typed))


@pytest.mark.parametrize(("start", "is_kept"), [(0, True), (280, False)])
def test_in_your_log_only_a_day_far_from_the_rest_is_a_slip(track, start, is_kept):
    lines = (f"{day},{80 + n * 37 % 11 / 10}" for n, day in enumerate([*YEAR[start::5], YEAR[1]]))
    put("raw/manual.csv", "\n".join(["date,weight_kg", *lines]))
    track("ingest")
    assert (str(YEAR[1]) in column("weight_kg")) == is_kept


@pytest.mark.parametrize("days", [3, 400])
@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        ("Datum;Körpergewicht", "cp1252"),
        ("Dato;Vægt", "cp1252"),
        ("Día;Peso", "cp1252"),
        ("Дата;Вес, кг;Заметки", "cp1251"),
        ("日期;体重", "gbk"),
        ("日付;体重", "cp932"),
        ("날짜;체중", "cp949"),
    ],
)
def test_a_code_page_is_told_from_the_headings_alone(track, header, encoding, days):
    lines = (f"{date(2023, 1, 1) + timedelta(n)};{70 + n * 37 % 11 / 10}" for n in range(days))
    put("raw/diary.csv", "\r\n".join([header, *lines]).encode(encoding))
    configure('weight_unit = "kg"')
    track("ingest")
    assert len(column("weight_kg")) == days
