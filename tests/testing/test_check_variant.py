import effort
import high_card
import pytest
import registry

from tarot import variants
from tarot.games import french
from tarot.testing import BrokenLawError, check_variant

NAMES = [name for name in registry.NAMES if name not in ("tarto-3", "tarto-4")]


@pytest.mark.parametrize("name", effort.size(NAMES, variants.names()))
def test_every_variant_keeps_the_laws(name):
    check_variant(variants.get(name), games=effort.size(1, 8))


@pytest.mark.parametrize("preset", ["no-announcements", "booklet"])
def test_every_preset_keeps_the_laws(preset):
    check_variant(french.Rules.preset(preset, players=5), games=1)


def test_a_sound_outside_variant_passes():
    check_variant(high_card.Rules())


@pytest.mark.parametrize(
    ("fault", "law"),
    [
        ("global-generator", "chance"),
        ("misreads-moves", "move-text"),
        ("float-scores", "turn"),
        ("dead-end", "turn"),
        ("accepts-unlisted", "legal-moves"),
        ("lossy-data", "view"),
        ("shows-a-hand", "secrecy"),
        ("shows-the-stock", "secrecy"),
        ("refusal-shows-a-hand", "secrecy"),
        ("refusal-tells-the-holder", "secrecy"),
        ("refusal-keeps-the-deal", "secrecy"),
        ("keeps-the-deal", "secrecy"),
        ("forgetful-sample", "sampling"),
    ],
)
def test_each_fault_breaks_its_law(fault, law):
    with pytest.raises(BrokenLawError) as caught:
        check_variant(high_card.Rules(fault))
    assert caught.value.law == law


def test_a_breach_says_how_to_reproduce_it():
    with pytest.raises(BrokenLawError, match=r"deal\(seed='0/0', dealer=0\), after \w+, \w+, \w+$"):
        check_variant(high_card.Rules("dead-end"))


def test_what_is_not_a_variant_breaks_the_first_law():
    with pytest.raises(BrokenLawError, match=r"tarot\.Variant"):
        check_variant("french-4")
