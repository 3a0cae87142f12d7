"""The config, as people write it."""

import pytest
from helpers import column, configure, put, put_diary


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
        ('usual_weight = "0 kg"', "20 to 400 kg"),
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
