from itertools import pairwise

import pytest

from tarot import Card, CardSet, variants
from tarot.cards import parse_cards
from tarot.errors import InvalidValueError, WrongTypeError
from tarot.games import koenigrufen as k
from tarot.games.koenigrufen import Contract

cards = CardSet.parse


@pytest.mark.parametrize(
    "run", ["EX T21 T20 T2 T1", "SK SQ SN SJ S10 S9 S8 S7", "DK DQ DN DJ D1 D2 D3 D4"]
)
def test_the_order_of_a_suit(run):
    order = parse_cards(run)
    assert all(k.trick_winner([low, high]) == 1 for high, low in pairwise(order))


@pytest.mark.parametrize(
    ("contract", "trick", "winner"),
    [
        pytest.param("rufer", "T1 T21 EX T2", 2, id="the trull in one trick is nothing special"),
        pytest.param("bettel", "HK T1 SK H1", 1, id="a trump beats a suit"),
        pytest.param("farbendreier", "H4 EX SK H3", 3, id="but not in a colour game"),
        pytest.param("farbensolo", "T2 SK T3 T1", 2, id="where a led trump holds"),
    ],
)
def test_trick_winner(contract, trick, winner):
    assert k.trick_winner(parse_cards(trick), Contract(contract)) == winner


@pytest.mark.parametrize(("contract", "hand", "trick", "allowed"), [
    pytest.param("rufer", "H4 HK EX", "H1", "H4 HK", id="follow suit, with no duty to beat"),
    pytest.param("rufer", "T1 EX SK", "H1 T9", "T1 EX", id="else trump"),
    pytest.param("rufer", "S7 DK", "H1", "S7 DK", id="else anything"),
    pytest.param("farbensolo", "T5 S7", "", "S7", id="colour: lead a suit"),
    pytest.param("farbensolo", "T1 T5", "", "T1 T5", id="colour: trumps at last"),
    pytest.param("farbendreier", "T5 S7", "H1", "T5", id="colour: still trump when void"),
    pytest.param("bettel", "H4 HJ HK", "H1", "HJ HK", id="negative: beat"),
    pytest.param("piccolo", "H4 HK T9", "H1 T2", "H4 HK", id="negative: a ruff frees the suit"),
    pytest.param("trischaken", "T1 T5 S7", "", "T5 S7", id="the pagat is not led"),
    pytest.param("trischaken", "T1 S7", "", "T1 S7", id="unless it is the last trump"),
    pytest.param("bettel", "T1 EX", "H1", "EX", id="the sküs is a trump that goes first"),
    pytest.param("bettel", "T1 T3 T4", "T9", "T3 T4", id="the pagat waits when none can beat"),
    pytest.param("bettel", "T1 S7", "H1", "T1", id="the last trump must be played"),
])  # fmt: skip
def test_playable(contract, hand, trick, allowed):
    assert k.playable(cards(hand), parse_cards(trick), Contract(contract)) == cards(allowed)


@pytest.mark.parametrize(("hand", "announced", "trick", "allowed"), [
    pytest.param("T4 T9 S7 S8", "T4", "", "T4", id="the quapil is led to trick 9"),
    pytest.param("T3 T2 T20", "T3 T2", "T9", "T3", id="the kakadu goes to trick 10, even to lose"),
    pytest.param("T2 S7", "T2", "S8", "S7", id="following suit comes first"),
    pytest.param("T4 T9", "T4", "H1 H2 H3", "T4 T9", id="a bird past its trick is free"),
    pytest.param("T1 T9 S7", "T1", "T5", "T1 T9", id="a bird may be thrown early"),
    pytest.param("T1 T9 S7", "T1", "H1", "T1 T9", id="or risked"),
    pytest.param("T1 T9 S7", "T1", "H1 H2 H3", "T9", id="but not brought home"),
    pytest.param("T1 S8 S7", "T1", "H1 H2 H3", "T1", id="unless it is forced"),
    pytest.param("T1 T2 T3 S7", "T1 T2 T3", "T9", "T3", id="forced, the highest goes"),
    pytest.param("T1 T3 S8 S7", "T1 T3", "H1 H2 T2", "T3", id="even if only it wins"),
    pytest.param("T1 T2 T9 S7", "T1 T2", "T10", "T1 T2 T9", id="unforced, any may go"),
    pytest.param("HK H4 S7", "HK", "H1 H2 H3", "H4", id="the king may not win early"),
    pytest.param("HK H4 S7", "HK", "H1 T2 H3", "HK H4", id="but may fall"),
    pytest.param("HK T1", "HK T1", "", "HK T1", id="the king is outside the birds' order"),
])  # fmt: skip
def test_the_duties_of_an_announced_card(hand, announced, trick, allowed):
    assert k.playable(cards(hand), parse_cards(trick), announced=cards(announced)) == cards(allowed)


def test_a_bird_is_sure_to_win_once_every_higher_trump_is_accounted_for():
    hand, pagat = cards("T1 T2 S7"), cards("T1")
    gone = cards(" ".join(f"T{number}" for number in range(3, 22)))
    assert k.playable(hand, [], announced=pagat, gone=gone) == hand
    assert k.playable(hand, [], announced=pagat, gone=gone | cards("EX")) == hand - pagat


@pytest.mark.parametrize(
    ("contract", "hand", "drawn", "allowed"),
    [
        ("dreier", "EX T1 T21 T5 HK HQ S7", "", "HQ S7"),
        ("sechserdreier", "EX T1 T21 T5 T2 HK", "", "T2 T5"),
        ("farbendreier", "EX T1 T21 T5 HK HQ", "", "T5"),
        ("farbendreier", "EX T1 T21 HK HQ", "", "HQ"),
        ("besserrufer", "T2 T3 T5", "T3", "T3 T5"),
        ("besserrufer", "T2 T3 T5", "T5", "T2 T3 T5"),
    ],
)
def test_discardable(contract, hand, drawn, allowed):
    assert k.discardable(cards(hand), Contract(contract), drawn=cards(drawn)) == cards(allowed)


def test_the_ladder_of_bids():
    def bids(hand="T1", *args, **options):
        return " ".join(map(str, k.legal_bids(cards(hand), *args, **options)))

    low = "piccolo bettel solorufer besserrufer farbendreier"
    high = "dreier farbensolo piccolo-ouvert bettel-ouvert solodreier"
    assert bids() == f"{low} {high}"
    assert bids(passes=0) == f"{low} sechserdreier {high}"
    assert bids(passes=3) == f"trischaken rufer {low} {high}"
    assert bids("T1", Contract.SECHSERDREIER) == high
    assert bids("T1 SK HK DK CK", passes=3) == f"trischaken piccolo bettel farbendreier {high}"
    assert bids("T5", Contract.SOLORUFER) == f"farbendreier {high}"


def test_names():
    names = [k.card_name(card) for card in parse_cards("EX T1 T2 T3 T4 T5 T20 T21 SN D1 C7")]
    assert " ".join(names) == "Sküs Pagat Uhu Kakadu Quapil V XX Mond Pik-Reiter Karo-As Treff-7"
    assert len(set(map(k.Rules().card_name, k.PACK.cards))) == 54


def test_the_registry_has_the_one_preset():
    assert variants.get("koenigrufen") == k.Rules.preset("upper-austria")
    assert repr(k.Rules()) == "Rules(players=4)"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: k.Rules(players=5), "for 4 players"),
        (lambda: k.card_name(Card.TEN_OF_HEARTS), "not in this game's pack"),
        (lambda: k.card_name("HK"), "a Card"),
        (lambda: k.Redouble(4), "seat from 0 to 3"),
        (lambda: k.legal_bids([], passes=2), "0 or 3"),
        (lambda: k.trick_winner([Card.EXCUSE], "dreier"), "Contract"),
        (lambda: k.discardable([], Contract.SOLODREIER), "no discard"),
        (lambda: k.playable([], [], Contract.BETTEL, announced=cards("T1")), "no card can be"),
        (lambda: k.playable([], [], Contract.DREIER, announced=cards("HK")), "not HK"),
    ],
)
def test_bad_arguments_are_refused(call, message):
    with pytest.raises((InvalidValueError, WrongTypeError), match=message):
        call()
