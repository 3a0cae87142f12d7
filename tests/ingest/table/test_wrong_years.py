from datetime import date, timedelta

import pytest
from helpers import column, put, rows

YEAR = [date(2024, 1, 1) + timedelta(n) for n in range(366)]
JANUARY = [date(2025, 1, 1) + timedelta(n) for n in range(20)]


@pytest.mark.parametrize("newest_first", [False, True])
@pytest.mark.parametrize("slips", [1, 12, 20])
@pytest.mark.parametrize("start", [0, 280, 365])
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
        [*YEAR[335:355], *YEAR[:335]],
        [*JANUARY, *YEAR],
        sorted(
            [*YEAR[:200:9], *(day + timedelta(370) for day in YEAR[:200:9])], key="{:%m/%d}".format
        ),
    ],
    ids=[
        "days added later",
        "an earlier year below",
        "in no order",
        "December on top",
        "this year on top",
        "sorted as text",
    ],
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
