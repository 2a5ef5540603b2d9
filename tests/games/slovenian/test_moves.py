"""Legal moves with no state: the pack, the auction, the discard and the tricks."""

import pytest

from tarot import Card, CardSet
from tarot.cards import parse_cards
from tarot.errors import InvalidValueError, ParseError, WrongTypeError
from tarot.games import slovenian
from tarot.games.slovenian import Contract, Rules, Take

FOUR, THREE = Rules(players=4), Rules(players=3)
BARE = Rules.preset("no-announcements", players=3)
TOP = "solo-brez odprti-berač barvni-valat valat"
SOLOS_UP = f"solo-tri solo-dva solo-ena berač {TOP}"


def bids(rules, said, **more):
    moves = [rules.parse_move(word) for word in said.split()]
    return " ".join(map(str, slovenian.legal_bids(moves, rules, **more)))


@pytest.mark.parametrize(
    "run",
    [
        " ".join([*(f"T{n}" for n in range(1, 22)), "EX"]),
        "H4 H3 H2 H1 HJ HN HQ HK",
        "D4 D3 D2 D1 DJ DN DQ DK",
        "S7 S8 S9 S10 SJ SN SQ SK",
        "C7 C8 C9 C10 CJ CN CQ CK",
    ],
)
def test_each_card_beats_those_before_it(run):
    cards = parse_cards(run)
    for place, high in enumerate(cards):
        for low in cards[:place]:
            assert slovenian.trick_winner([low, high], Contract.TRI) == 1
            assert slovenian.trick_winner([high, low], Contract.TRI) == 0


def test_the_table_of_contracts():
    assert [(each.level, str(each), each.worth, each.exchange) for each in Contract] == [
        (1, "klop", 70, 0), (2, "tri", 10, 3), (3, "dva", 20, 2), (4, "ena", 30, 1),
        (5, "solo-tri", 40, 3), (6, "solo-dva", 50, 2), (7, "solo-ena", 60, 1),
        (8, "berač", 70, 0), (9, "solo-brez", 80, 0), (10, "odprti-berač", 90, 0),
        (11, "barvni-valat", 125, 0), (12, "valat", 500, 0),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("rules", "said", "allowed"),
    [
        pytest.param(FOUR, "", f"pass dva ena {SOLOS_UP}", id="the first bid is dva or more"),
        pytest.param(FOUR, "ena", f"pass {SOLOS_UP}", id="a later seat must go higher"),
        pytest.param(FOUR, "ena pass pass", f"pass ena {SOLOS_UP}", id="forehand may hold"),
        pytest.param(FOUR, "dva ena pass pass", f"pass ena {SOLOS_UP}", id="any senior may hold"),
        pytest.param(FOUR, "ena pass pass ena", f"pass {SOLOS_UP}", id="a hold must be outbid"),
        pytest.param(FOUR, "ena pass pass pass", f"ena {SOLOS_UP}", id="the survivor may raise"),
        pytest.param(FOUR, "pass pass pass", f"klop tri dva ena {SOLOS_UP}", id="forehand left"),
        pytest.param(FOUR, "pass pass pass tri", "", id="over"),
        pytest.param(THREE, "", f"pass tri dva ena berač {TOP}", id="with three anyone bids tri"),
        pytest.param(THREE, "pass pass", f"pass tri dva ena berač {TOP}", id="a third pass"),
        pytest.param(THREE, "tri pass pass", f"tri dva ena berač {TOP}", id="a bidder stays"),
        pytest.param(BARE, "", f"pass dva ena berač {TOP}", id="the preset keeps tri"),
        pytest.param(BARE, "pass pass", f"klop tri dva ena berač {TOP}", id="for forehand"),
    ],
)
def test_legal_bids(rules, said, allowed):
    assert bids(rules, said) == allowed


def test_in_a_compulsory_klop_the_lowest_bid_is_solo_brez():
    assert bids(FOUR, "", compulsory_klop=True) == f"pass {TOP}"
    assert bids(FOUR, "pass pass pass", compulsory_klop=True) == f"klop {TOP}"
    assert bids(THREE, "pass pass", compulsory_klop=True) == f"pass {TOP}"


@pytest.mark.parametrize(
    ("rules", "hand", "allowed"),
    [
        (THREE, "EX T1 T21 T5 HK HQ S7", "T5 HQ S7"),
        (BARE, "EX T1 T21 T5 HK HQ S7", "HQ S7"),
        (BARE, "EX T1 T21 T5 HK", "T5"),
    ],
)
def test_discardable(rules, hand, allowed):
    assert slovenian.discardable(CardSet.parse(hand), rules) == CardSet.parse(allowed)


def playable(hand, trick, contract, ultimo=""):
    cards = CardSet.parse(hand), parse_cards(trick)
    return slovenian.playable(*cards, contract, ultimo=CardSet.parse(ultimo))


@pytest.mark.parametrize("contract", [Contract.TRI, Contract.BARVNI_VALAT, Contract.VALAT])
@pytest.mark.parametrize(
    ("hand", "trick", "allowed"),
    [
        pytest.param("H4 HK T5 EX", "HJ", "H4 HK", id="follow suit, with no duty to beat"),
        pytest.param("T1 T15 EX SK", "HJ T9", "T1 T15 EX", id="trump, with no duty to beat"),
        pytest.param("EX SK", "T2", "EX", id="the Škis is a plain trump"),
        pytest.param("SK C7", "HJ", "SK C7", id="else anything"),
        pytest.param("T1 T2", "EX T21", "T1 T2", id="the Pagat need not take the trula"),
    ],
)
def test_playable_in_a_positive_contract(contract, hand, trick, allowed):
    assert playable(hand, trick, contract) == CardSet.parse(allowed)


@pytest.mark.parametrize("contract", [Contract.KLOP, Contract.BERAC, Contract.ODPRTI_BERAC])
@pytest.mark.parametrize(
    ("hand", "trick", "allowed"),
    [
        pytest.param("H4 HQ HK", "HJ", "HQ HK", id="beat in the suit"),
        pytest.param("H4 HK", "HJ T2", "H4 HK", id="a ruffed trick cannot be beaten in the suit"),
        pytest.param("T3 T15 SK", "HJ T9", "T15", id="overtrump"),
        pytest.param("T1 T3 SK", "HJ T9", "T3", id="keep the Pagat when undertrumping"),
        pytest.param("T1 T3", "HJ", "T3", id="keep the Pagat though it would win"),
        pytest.param("T1 SK", "HJ", "T1", id="the Pagat as the only trump"),
        pytest.param("T1 SK", "", "SK", id="the Pagat is not led"),
        pytest.param("T1", "", "T1", id="unless it is the last card"),
        pytest.param("T1 T20", "T21 EX", "T1", id="the Pagat must take the Škis and the Mond"),
        pytest.param("T1 T20 SK", "HJ EX T21", "T1", id="as a ruff too"),
        pytest.param("T1 H4", "HJ EX T21", "H4", id="but not by a revoke"),
        pytest.param("T2 T20", "T21 EX", "T2 T20", id="without the Pagat nothing beats them"),
        pytest.param("T2 EX", "T21 T1", "EX", id="the Škis must go on the Mond, though it loses"),
    ],
)
def test_playable_in_a_negative_contract(contract, hand, trick, allowed):
    assert playable(hand, trick, contract) == CardSet.parse(allowed)


@pytest.mark.parametrize(
    ("hand", "trick", "allowed"),
    [
        ("T1 T2 HK H2", "", "T2 H2"),
        ("T1 T2", "EX T21", "T2"),
        ("T1 HK H2", "T9", "T1"),
        ("T2 HK", "H2", "HK"),
        ("HK S7", "C7", "S7"),
        ("T1 HK", "", "T1 HK"),
    ],
)
def test_a_card_announced_for_ultimo_is_kept_while_another_is_legal(hand, trick, allowed):
    assert playable(hand, trick, Contract.DVA, ultimo="T1 HK") == CardSet.parse(allowed)


@pytest.mark.parametrize(
    ("trick", "usual", "in_colour"),
    [
        ("H4 SK HJ", 2, 2),
        ("H4 T2 HK", 1, 2),
        ("T2 T3 HK", 1, 1),
        ("T21 EX T20", 1, 1),
        ("T1 EX T21", 0, 0),
        ("EX T20 T21 T1", 3, 3),
        ("H4 T21 T1 EX", 2, 0),
    ],
)
def test_trick_winner(trick, usual, in_colour):
    for contract in Contract:
        winner = in_colour if contract is Contract.BARVNI_VALAT else usual
        assert slovenian.trick_winner(parse_cards(trick), contract) == winner


def test_every_card_has_a_name_of_its_own():
    names = {str(card): FOUR.card_name(card) for card in slovenian.PACK.cards}
    assert len(set(names.values())) == 54
    assert [names[code] for code in ("T1", "T19", "T20", "T21", "CK", "D4", "SQ")] == [
        *("pagat", "XIX", "XX", "mond", "križev kralj", "karina štirica", "pikova dama")
    ]


def test_a_move_can_be_typed_without_accents():
    assert FOUR.parse_move("Odprti Berac") is Contract.ODPRTI_BERAC


def test_the_action_space_has_only_what_the_table_allows():
    # A pass, 6 packets, 47 discards and 54 cards; then contracts, calls, bonuses and doubles.
    assert len(FOUR.all_moves()) == 108 + 12 + 4 + 5 + 6 * 4
    assert len(THREE.all_moves()) == 108 + 9 + 4 + 5 * 4
    assert len(BARE.all_moves()) == 108 + 9


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Rules(players=5), InvalidValueError, "3 or 4"),
        (lambda: Rules(mond_penalty=-20), InvalidValueError, "at least 0"),
        (lambda: Rules(rounding="never"), WrongTypeError, "Rounding"),
        (lambda: Take(0), InvalidValueError, "at least 1"),
        (lambda: FOUR.parse_move("H5"), ParseError, "card of the 54"),
        (lambda: slovenian.card_name("HK"), WrongTypeError, "a Card"),
        (lambda: slovenian.card_name(Card.FIVE_OF_HEARTS), InvalidValueError, "pack"),
        (lambda: slovenian.legal_bids("pass", FOUR), WrongTypeError, "a list"),
        (lambda: slovenian.legal_bids([], 4), WrongTypeError, "Rules"),
        (lambda: bids(FOUR, "ena dva"), InvalidValueError, "number 2"),
        (lambda: bids(FOUR, "pass pass pass tri dva"), InvalidValueError, "number 5"),
        (lambda: playable("H5", "", Contract.TRI), InvalidValueError, "pack"),
        (lambda: playable("H4", "", "tri"), WrongTypeError, "Contract"),
    ],
)
def test_bad_input_is_refused_clearly(call, error, words):
    with pytest.raises(error, match=words):
        call()
