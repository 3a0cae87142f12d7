"""Ways of writing a diary in which some of its days are easily missed or misread."""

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
    "bw {kg} kg, eaten {kcal} kcal",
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


@pytest.mark.parametrize("title", ["{}", "Week of {}", "Week starting,{}"])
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


def note(*lines):
    put("raw/note.txt", "".join(f"{day} {line}\n" for day, line in zip(DAYS, lines, strict=False)))


@pytest.mark.parametrize(
    "other",
    [
        "69 cm waist",
        "70 min walk",
        "66 bpm resting",
        "70 kg squat 5x5",
        "70 pushups",
        "1400 kcal burned",
    ],
)
@pytest.mark.parametrize("usual", ["{} kg, calories 2100", "weight {}, 2100 kcal"])
def test_a_note_of_something_else_is_no_reading(track, usual, other):
    note(*map(usual.format, KG[:4]), other)
    track("ingest")
    assert set(column("weight_kg")) == set(column("calories")) == set(DAYS[:4])


@pytest.mark.parametrize(
    "remark",
    ["feels good", "morgens", "+ 30 min walk", "ate 2 pizzas", "(weighed 154 at the doctor)"],
)
def test_a_remark_after_a_bare_weight_changes_nothing(track, remark):
    note("151", f"150 {remark}", "151", "150")
    configure('weight_unit = "lb"')
    track("ingest")
    assert list(column("weight_kg").values()) == pytest.approx([151 * LB, 150 * LB] * 2, abs=0.001)


def test_another_figure_between_weigh_ins_raises_no_doubt(track):
    line = "{},{},", "{},,{}"
    put("raw/a.csv", table("Date,kg,Belly", lambda n, day, kg, *_: line[n % 2].format(day, kg)))
    track("ingest")
    assert (list(column("weight_kg")), rows("reports/set_aside.csv")) == (DAYS[::2], [])


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("morning weight 68.4, evening weight 69.3", (68.4, None, None)),
        ("am 68.4 kg, pm 69.3 kg", (68.4, None, None)),
        ("68.4 kg (-0.4 kg)", (68.4, None, None)),
        ("68.4 kg goal reached", (68.4, None, None)),
        ("10st 11lb", (68.4924, None, None)),
        ("1 850 kcal, 10 432 steps", (None, 1850, 10_432)),
        ("68 kg 950 kcal", (68, 950, None)),
        ("calories 1800+300", (None, 2100, None)),
        ("400 + 600 + 1100 kcal", (None, 2100, None)),
        ("1830 kcal, 400 kcal run", (None, None, None)),
        ("8000 steps + 30 min bike", (None, None, 8000)),
        ("steps 8000 + 30 min bike", (None, None, 8000)),
        ("-0.4 kg, 68.4 kg", (68.4, None, None)),
        ("68.9 kg -> 68.4 kg", (68.4, None, None)),
        ("2100 kcal (1900 kcal yesterday)", (None, 2100, None)),
        ("1830 kcal / 2000 kcal", (None, 1830, None)),
        ("2000 kcal", (None, 2000, None)),
    ],
)
def test_a_line_of_a_note(track, line, expected):
    note(line, *["68.1 kg, 1950 kcal, 8000 steps"] * 3)
    track("ingest")
    assert tuple(values.get(DAYS[0]) for values in known()) == expected


def test_a_weight_may_stand_under_its_date(track):
    put("raw/note.txt", table("", lambda n, day, kg, *_: f"{day}\n{kg}"))
    track("ingest")
    assert column("weight_kg") == WEIGHTS


def test_two_units_may_overlap_before_one_is_given_up(track):
    def line(n, day, kg, *_):
        return f"{day},{kg if n < 10 else ''},{kg / LB:.5f}"

    put("raw/diary.csv", table("Date,Weight (kg),Weight (lb)", line))
    track("ingest")
    assert column("weight_kg") == pytest.approx(WEIGHTS, abs=0.001)


@pytest.mark.parametrize(
    ("header", "before", "after"),
    [
        ("Date,Weight (kg),New scale", "{day},{kg},", "{day},,{kg}"),
        ("Date,Body weight (kg),kg", "{day},{kg},", "{day},,{kg}"),
        ("Date,Calories,Energy", "{day},{kcal},", "{day},,8400"),
        ("", "{day} {kg} kg", "{day} down to {kg} kg"),
        ("", "{day} {kg} kg", "{day} weighed in at {kg}"),
        ("", "{day} {kg} kg", "{day} 150.2"),
        ("", "{day} calories {kcal}", "{day} dinner 900 kcal"),
        ("Date,Weight (kg)", "{day},{kg}", "{day}\t{kg}"),
        ("| Date | kg |\n|---|---|", "| {day} | {kg} |", "- {day}: {kg} kg"),
    ],
)
def test_days_that_are_written_another_way_are_listed(track, header, before, after):
    def line(n, day, kg, kcal, _):
        return (before if n < 10 else after).format(day=day, kg=kg, kcal=kcal)

    put("raw/diary.md", table(header, line))
    track("ingest")
    assert [row["date"] for row in rows()] == DAYS[:10]
    assert len(rows("reports/set_aside.csv")) == 4


@pytest.mark.parametrize(
    ("text", "kg"),
    [
        ("Date,Weight,Drink,Oz\n{},68.0,tea,8", 68),
        ("Date,Weight (lb),Food,Oz\n{},150,steak,8", 150 * LB),
        ("Date,Weight (st),Extra lbs\n{},10,11", 151 * LB),
        ("Date,Weight (st),Lost (lb)\n{},11,2", 154 * LB),
    ],
)
def test_only_a_weights_own_odd_parts_are_added(track, text, kg):
    put("raw/diary.csv", text.format(DAYS[0]))
    track("ingest")
    assert column("weight_kg") == pytest.approx({DAYS[0]: kg}, abs=0.001)


def test_a_list_of_goals_is_no_weigh_ins(track):
    mine = [{"date": day, "kg": kg} for day, kg in WEIGHTS.items()]
    goals = [{"date": "2025-06-01", "kg": 67}]
    put("raw/diary.json", json.dumps({"me": {"weights": mine}, "goal": {"weights": goals}}))
    track("ingest")
    assert column("weight_kg") == WEIGHTS
