"""What goes on what. Wands are clubs, cups hearts, swords spades and pentacles diamonds."""

import attrs
import pytest

from tarot import PACK, SUIT_CARDS, Card, CardSet, TarotError, names
from tarot.games import tarto
from tarot.games.tarto import ATTRIBUTIONS, Element, Major, Minor, Planet, Sign
from tarot.names import Arcanum, Numbering

RULES = tarto.Rules()
ELEMENTAL = tarto.Rules(aces_and_pages=tarto.AcesAndPages.ELEMENTAL_TOO)

MAJORS = (
    "Air, Mercury, Moon, Venus, Aries, Taurus, Gemini, Cancer, Leo, Virgo, Jupiter, Libra, Water, "
    "Scorpio, Sagittarius, Capricorn, Mars, Aquarius, Pisces, Sun, Fire, Saturn"
)
# Ace to King, in wands, cups, swords and pentacles.
MINORS = """
Fire, Water, Air, Earth
Mars in Aries, Venus in Cancer, Moon in Libra, Jupiter in Capricorn
Sun in Aries, Mercury in Cancer, Saturn in Libra, Mars in Capricorn
Venus in Aries, Moon in Cancer, Jupiter in Libra, Sun in Capricorn
Saturn in Leo, Mars in Scorpio, Venus in Aquarius, Mercury in Taurus
Jupiter in Leo, Sun in Scorpio, Mercury in Aquarius, Moon in Taurus
Mars in Leo, Venus in Scorpio, Moon in Aquarius, Saturn in Taurus
Mercury in Sagittarius, Saturn in Pisces, Jupiter in Gemini, Sun in Virgo
Moon in Sagittarius, Jupiter in Pisces, Mars in Gemini, Venus in Virgo
Saturn in Sagittarius, Mars in Pisces, Sun in Gemini, Mercury in Virgo
Fire, Water, Air, Earth
Sagittarius, Pisces, Gemini, Virgo
Leo, Scorpio, Aquarius, Taurus
Aries, Cancer, Libra, Capricorn
"""


def pairs(rules):
    return {(card, onto) for card in PACK for onto in tarto.targets(card, rules)}


def test_the_table_is_the_specified_one():
    assert [str(RULES.attribution(card)) for card in tarto.MAJORS] == MAJORS.split(", ")
    ranks = [*range(1, 11), *"JNQK"]
    for rank, row in zip(ranks, MINORS.strip().splitlines(), strict=True):
        cards = [Card.parse(f"{suit}{rank}") for suit in "CHSD"]
        assert [str(ATTRIBUTIONS[card]) for card in cards] == row.split(", ")


@pytest.mark.parametrize("naming", [names.RWS, names.MARSEILLE])
@pytest.mark.parametrize(
    ("minor", "majors"),
    [
        ("Ace of Wands", "Emperor, Strength, Temperance"),
        ("Page of Wands", "Emperor, Strength, Temperance"),
        ("King of Wands", "Emperor"),
        ("King of Swords", "Justice"),
        ("Two of Wands", "Tower, Emperor"),
    ],
)
def test_the_authors_examples_hold_in_both_numberings(naming, minor, majors):
    found = tarto.targets(naming.parse(minor), tarto.Rules(numbering=naming.numbering))
    assert found == CardSet(map(naming.parse, majors.split(", ")))


def test_the_numbering_moves_justice():
    king, marseille = Card.KING_OF_SPADES, tarto.Rules(numbering=Numbering.MARSEILLE)
    assert tarto.targets(king, RULES) == {Card.TRUMP_11}
    assert tarto.targets(king, marseille) == {Card.TRUMP_8}


@pytest.mark.parametrize(("rules", "count"), [(RULES, 108), (ELEMENTAL, 114)])
def test_the_number_of_legal_pairs(rules, count):
    stacks = [move for move in rules.all_moves() if isinstance(move, tarto.Stack)]
    assert len(stacks) == count
    assert {(move.card, move.onto) for move in stacks} == pairs(rules)
    assert {(card, onto) for onto in PACK for card in tarto.stackable(onto, rules)} == pairs(rules)


def test_how_many_cards_each_major_takes():
    taken = {0: "EX T12 T20", 5: "T1 T2 T3 T10 T19 T21"}
    expected = {card: count for count, codes in taken.items() for card in CardSet.parse(codes)}
    for major in tarto.MAJORS:
        assert len(tarto.stackable(major, RULES)) == expected.get(major, 6)


def test_the_option_opens_the_elemental_majors_to_aces_and_pages_only():
    added = {f"{card} {onto}" for card, onto in pairs(ELEMENTAL) - pairs(RULES)}
    assert added == {"S1 EX", "SJ EX", "H1 T12", "HJ T12", "C1 T20", "CJ T20"}


def test_moves_are_listed_as_tables_then_stacks_then_end():
    moves = tarto.legal_moves(CardSet.parse("C2 CK HK S9 T7 EX"), CardSet.parse("T4 T16"), RULES)
    assert ", ".join(map(str, moves)) == (
        "table EX, table T7, stack S9 T16, stack C2 T4, stack C2 T16, stack CK T4, end"
    )
    assert tarto.legal_moves(CardSet(), CardSet.parse("T4"), RULES) == ()


def test_a_derived_table_changes_the_game_and_leaves_ours_alone():
    table = ATTRIBUTIONS.replace(
        Major(Arcanum.WORLD, planet=Planet.SATURN, element=Element.EARTH),
        Minor(Card.QUEEN_OF_CLUBS, sign=Sign.SAGITTARIUS),
    )
    rules = attrs.evolve(ELEMENTAL, attributions=table)
    assert tarto.targets(Card.ACE_OF_DIAMONDS, rules) == CardSet.parse("T5 T9 T15 T21")
    assert tarto.targets(Card.QUEEN_OF_CLUBS, rules) == CardSet.parse("T14")
    assert tarto.targets(Card.QUEEN_OF_CLUBS, RULES) == CardSet.parse("T8")


def test_our_table_in_any_order_is_the_default():
    table = tarto.Attributions(majors=ATTRIBUTIONS.majors[::-1], minors=ATTRIBUTIONS.minors[::-1])
    assert tarto.Rules(attributions=table) == RULES


def test_an_entry_can_be_pasted_back():
    assert [eval(repr(entry)) for entry in ATTRIBUTIONS] == list(ATTRIBUTIONS)
    assert len(list(ATTRIBUTIONS)) == len(Arcanum) + len(SUIT_CARDS)


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Major(Card.TRUMP_4), "arcanum must be an Arcanum"),
        (lambda: Major(Arcanum.FOOL, sign="aries"), "sign must be a Sign"),
        (lambda: Major(Arcanum.FOOL, sign=Sign.LEO, element=Element.AIR), "of fire, not of air"),
        (lambda: Minor(Card.TRUMP_4), "T4 is not a suit card"),
        (lambda: ATTRIBUTIONS[Card.TRUMP_8], "give a major as an Arcanum"),
        (lambda: ATTRIBUTIONS["emperor"], "an Arcanum or a suit card"),
        (lambda: ATTRIBUTIONS.replace({}), "a Major or a Minor"),
        (lambda: ATTRIBUTIONS.replace(*[Major(Arcanum.FOOL)] * 2), "repeated fool"),
        (lambda: ATTRIBUTIONS.replace(Major(Arcanum.EMPEROR)), "CK could never be played"),
        (lambda: ATTRIBUTIONS.replace(Minor(Card.TWO_OF_CLUBS)), "C2 could never be played"),
        (lambda: attrs.evolve(ATTRIBUTIONS, minors=ATTRIBUTIONS.minors[1:]), "missing S1"),
        (lambda: attrs.evolve(ATTRIBUTIONS, majors=None), "majors must be a tuple"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(build, cause):
    with pytest.raises(TarotError, match=cause):
        build()
