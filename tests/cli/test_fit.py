"""`track fit`."""

import json
from pathlib import Path

import pytest
from helpers import put


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("1, 5\n2, 7\n3, 9\n4, 11\n", ()),
        ("1 5\n2   7\n3 9\n", ()),
        ("Growth\n\nname;age;size\na;1,5;6\nb;2,5;8\nc;3,5;10\nd;;3\nTotal;7,5;24\n", ()),
        ("id,size,age (years)\n9,5,1\n4,7,2\n7,9,3\n", ("--x", "AGE", "--y", "2")),
    ],
)
def test_fit_finds_the_line(track, text, flags):
    result = json.loads(track("fit", put("points.csv", text), "--json", *flags).out)
    assert (result["intercept"], result["slope"]) == pytest.approx((3, 2), abs=0.05)
    assert Path("reports/fit.png").exists()


def test_fit_prints_every_iteration(track):
    path = put("points.csv", "1,5\n2,7\n3,10\n")
    iterations = json.loads(track("fit", path, "--json").out)["iterations"]
    assert track("fit", path, "--verbose").out.count("error =") == iterations + 1


@pytest.mark.parametrize(
    ("text", "flags", "said"),
    [
        ("", (), "no row with two numbers"),
        ("1,2\n1,3\n", (), "two or more values"),
        ("a,b\n1,2\n2,3\n", ("--x", "c"), "Columns found: a, b"),
        ("1.500;2\n2.500;3\n", (), "could be a decimal"),
        ("1,2\n2,3\n", ("--learning-rate", "5"), "diverged"),
    ],
)
def test_fit_explains_bad_input(track, text, flags, said):
    assert said in track("fit", put("points.csv", text), *flags, expect=1).err
