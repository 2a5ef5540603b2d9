"""Expected values are those of the Golden Dawn's Book T."""

import pytest

from tarot import SUIT_CARDS, Card, InvalidValueError, Rank, names, spreads
from tarot.games import tarto
from tarot.names import Arcanum

# From the Fool, with Strength before Justice.
MAJORS = (
    "air mercury moon venus aries taurus gemini cancer leo virgo jupiter libra water scorpio "
    "sagittarius capricorn mars aquarius pisces sun fire saturn"
)
# The element; the signs of the twos, fives and eights; the rulers from the two to the ten.
SUITS = {
    "wands": "fire/aries leo sagittarius/mars sun venus saturn jupiter mars mercury moon saturn",
    "cups": "water/cancer scorpio pisces/venus mercury moon mars sun venus saturn jupiter mars",
    "swords": "air/libra aquarius gemini/moon saturn jupiter venus mercury moon jupiter mars sun",
    "coins": "earth/capricorn taurus virgo/jupiter mars sun mercury moon saturn sun venus mercury",
}


def one(name, **settings):
    return spreads.enter(1, [name], **settings)[0]


def facts(drawn):
    terms = (drawn.element, drawn.sign, drawn.planet)
    return (*(term and term.value for term in terms), drawn.decan, drawn.card_number)


def test_the_majors():
    for number, expected in enumerate(MAJORS.split()):
        drawn = one(Card(number))
        assert (drawn.sign or drawn.planet or drawn.element).value == expected
        assert (drawn.is_major, drawn.card_number, drawn.decan) == (True, number, None)
    assert facts(one("emperor")) == ("fire", "aries", None, None, 4)
    assert facts(one("tower")) == (None, None, "mars", None, 16)


@pytest.mark.parametrize("suit", SUITS)
def test_the_suit_cards(suit):
    (element,), signs, rulers = map(str.split, SUITS[suit].split("/"))
    for index, ruler in enumerate(rulers):
        expected = (element, signs[index // 3], ruler, index % 3 + 1, index + 2)
        assert facts(one(f"{index + 2} of {suit}")) == expected
    for rank, sign in zip(("queen", "king", "knight", "page"), (*signs, None), strict=True):
        assert facts(one(f"{rank} of {suit}")) == (element, sign, None, None, None)
    ace = one(f"ace of {suit}")
    assert (*facts(ace), ace.is_major, ace.arcanum) == (element, None, None, None, 1, False, None)


@pytest.mark.parametrize(("naming", "numbers"), [("rws", (8, 11)), ("marseille", (11, 8))])
def test_a_sign_follows_the_picture_and_a_number_the_numbering(naming, numbers):
    strength, justice = spreads.enter(2, ["strength", "justice"], naming=naming)
    assert (strength.arcanum, justice.arcanum) == (Arcanum.STRENGTH, Arcanum.JUSTICE)
    assert (strength.sign, justice.sign) == (names.Sign.LEO, names.Sign.LIBRA)
    assert (strength.card_number, justice.card_number) == numbers


def test_thoths_knight_is_the_horseman_though_he_ranks_as_the_king():
    courts = spreads.enter(3, ["knight of wands", "prince of wands", "QW"], naming="thoth")
    assert [drawn.sign.value for drawn in courts] == ["sagittarius", "leo", "aries"]


def test_tarto_differs_only_in_its_kings_and_queens():
    differing = {card for card in SUIT_CARDS if tarto.ATTRIBUTIONS[card].sign != one(card).sign}
    assert differing == {card for card in SUIT_CARDS if card.rank in (Rank.KING, Rank.QUEEN)}
    assert tarto.ATTRIBUTIONS[Card.KING_OF_CLUBS].sign is names.Sign.ARIES


def test_they_are_put_in_words():
    cards = spreads.enter(4, ["2 of wands", "emperor", "tower", "ace of cups"], language="fr")
    expected = ["Feu, Mars en Bélier", "Feu, Bélier", "Mars", "Eau"]
    assert [drawn.astrology for drawn in cards] == expected


def test_a_trumps_number_is_no_picture():
    with pytest.raises(InvalidValueError, match="give its Arcanum"):
        names.correspondence(Card.TRUMP_8)
