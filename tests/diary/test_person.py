import pytest

from pipeline.diary.person import Person, parse_height


@pytest.mark.parametrize(
    ("text", "cm"),
    [
        *((text, 170) for text in ("170 cm", "170CM", "170", "1,70 m", "1.7", "1.7 metres")),
        *(
            (text, 170.2)
            for text in ("5 ft 7 in", "5'7\"", "5’7", "5 feet 7 inches", "67 in", "67")
        ),
        ("6 ft", 182.9),
        *((text, None) for text in ("5.7 ft", "5.7", "5 ft 13 in", "17 cm", "170 in", "tall", "")),
    ],
)
def test_heights(text, cm):
    assert parse_height(text) == cm


def test_profiles_that_differ_give_the_strictest_limits():
    profiles = [Person(160, "female", 2010), Person(180, "male"), Person()]
    assert Person.most_protected(profiles) == Person(180, "male", 2010)
