import sys

import pytest

from tarot import TarotError, UnknownNameError, variants
from tarot.games import french

PLUGIN = """
from tarot.games import french

class Rules(french.Rules):
    name = "club"

NOT_RULES = 5
"""
ENTRY_POINTS = """
[tarot.variants]
club = club_rules:Rules
french-4 = club_rules:Rules
misnamed = club_rules:Rules
broken = club_rules:NOT_RULES
"""


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    (tmp_path / "club_rules.py").write_text(PLUGIN)
    info = tmp_path / "club_rules-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: club-rules\nVersion: 1\n")
    (info / "entry_points.txt").write_text(ENTRY_POINTS)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("club_rules", None)


def test_every_name_gives_the_variant_of_that_name():
    assert [variants.get(name).name for name in variants.names()] == list(variants.names())
    assert variants.get("french-5") == french.Rules(players=5)


def test_an_unknown_name_gets_a_suggestion_and_never_a_default():
    with pytest.raises(UnknownNameError, match="did you mean 'french-4'"):
        variants.get("French 4")


@pytest.mark.usefixtures("plugin")
def test_an_outside_variant_is_listed_without_loading_and_cannot_shadow_ours():
    assert "club" in variants.names()
    assert variants.names().count("french-4") == 1
    assert type(variants.get("french-4")) is french.Rules
    assert "club_rules" not in sys.modules
    assert variants.get("club").name == "club"


@pytest.mark.usefixtures("plugin")
@pytest.mark.parametrize(
    ("name", "cause"), [("broken", "did not load"), ("misnamed", "whose name")]
)
def test_a_faulty_outside_variant_is_named(name, cause):
    with pytest.raises(TarotError, match=cause):
        variants.get(name)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"roundng": "none"}, "did you mean 'rounding'"),
        ({"rounding": "up"}, "options.rounding: unknown value 'up'"),
        ({"players": 6}, "3, 4 or 5"),
        ({"players": True}, "expected an integer"),
        ({"multipliers": [1, 2]}, "one number for each of: petite garde garde-sans garde-contre"),
        ({"multipliers": [0, 2, 4, 6]}, "from 1 to"),
        ({"contracts": ["garde", "petite"]}, "lowest first"),
        ({"handful_sizes": [10, 10, 15]}, "must rise"),
    ],
)
def test_a_bad_option_is_named(changes, cause):
    with pytest.raises(TarotError, match=cause):
        variants.configure(french.Rules(), changes)


def test_the_name_of_a_family_suggests_all_its_members():
    with pytest.raises(UnknownNameError, match="mean 'french-3' or 'french-4' or 'french-5'"):
        variants.get("french")
