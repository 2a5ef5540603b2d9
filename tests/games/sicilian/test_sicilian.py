"""Sicilian tarocchi. No published deal was found, so every case is worked from the rules."""

import pytest
from rigging import cards, discarded, finished, listed, refused, rig, winner, with_blanks

from tarot import InvalidValueError, WrongTypeError
from tarot.games import sicilian
from tarot.games.sicilian import PACK, PASS, Claim, Contract, DiscardRule, Rules, Tally

RULES = Rules()


@pytest.mark.parametrize(
    ("count", "scores"),
    [
        (55, (0, 0, 0)),
        (54, (-2, 1, 1)),
        (70, (30, -15, -15)),
        (109, (108, -54, -54)),
        ((37, 36, 36), (0, 0, 0)),
        ((50, 40, 19), (13, 4, -17)),
        ((60, 40, 9), (23, 4, -27)),
    ],
)
def test_the_score(count, scores):
    if isinstance(count, int):
        tally = Tally(contract=Contract.SOLO, taker=0, points=count)
    else:
        tally = Tally(contract=Contract.CHIAMO, taker=0, piles=count)
    assert sicilian.score(tally, RULES).scores == scores


@pytest.mark.parametrize(
    ("pile", "points"),
    [("T21 S5 T1", 10), ("T2 T17 HK", 18), ("T1 T16 D4", 1), ("EX", 9), (str(PACK.cards), 104)],
)
def test_card_points(pile, points):
    assert sicilian.card_points(cards(pile)) == points


def test_eleven_tricks_with_the_last_and_the_discard():
    pile = with_blanks(PACK, "T21 T20 T18 EX SK HK DQ CN SJ", 37)
    assert sicilian.card_points(pile) + 5 == 57


def test_the_values_of_the_cards():
    values = {value: [c for c in PACK.cards if PACK.count([c]) == value] for value in (1, 5, 10)}
    assert (len(PACK.cards), len(values[1])) == (63, 40)
    assert values[5] == listed("T17-20 SK HK DK CK")
    assert values[10] == listed("EX T2 T21")


@pytest.mark.parametrize(
    ("trick", "card"),
    [("H5 H10 H6", "H10"), ("DK T1 EX", "T1"), ("T1 T2 SK", "T2"), ("EX D4 D5", "D5")],
)
def test_trick_winner(trick, card):
    assert winner(sicilian, trick) == card


@pytest.mark.parametrize(
    ("hand", "trick", "allowed"),
    [
        ("EX H5", "", "H5"),
        ("EX", "", "EX"),
        ("EX H5 T3", "HK", "EX H5"),
        ("T3 T15 SK", "HK T9", "T3 T15"),
    ],
)
def test_playable(hand, trick, allowed):
    assert sicilian.playable(cards(hand), listed(trick)) == cards(allowed)


@pytest.mark.parametrize(
    ("hand", "rule", "allowed"),
    [
        ("EX T1 T2 T17 HK HQ H5", "free", "T1 HQ H5"),
        ("EX T1 T2 T17 HK HQ H5", "blanks", "T1 H5"),
        ("EX T17 HK HQ", "blanks", "HQ"),
        ("EX T1 T2 T17 HK HQ H5", "last-resort", "HQ H5"),
        ("EX T1 T2 T17 HK", "last-resort", "T1"),
    ],
)
def test_discardable(hand, rule, allowed):
    assert sicilian.discardable(cards(hand), Rules(discard=DiscardRule(rule))) == cards(allowed)


@pytest.mark.parametrize(
    ("bids", "contract", "taker", "leader"),
    [
        ("solo", "solo", 0, 0),
        ("chiamo, bene, bene", "chiamo", 0, 1),
        ("chiamo, solo, bene", "solo", 1, 1),
        ("chiamo, bene, solo, bene", "solo", 2, 2),
        ("chiamo, solo, solo io", "solo", 0, 0),
    ],
)
def test_the_auction(bids, contract, taker, leader):
    state = discarded(rig(RULES, moves=bids))
    assert (state.contract, state.taker, state.turn) == (Contract(contract), taker, leader)
    assert [None in state.view(seat).talon for seat in range(3)] == [n != taker for n in range(3)]


def test_legal_bids():
    assert sicilian.legal_bids([]) == (Contract.CHIAMO, Contract.SOLO)
    assert sicilian.legal_bids([Contract.CHIAMO, PASS]) == (PASS, Contract.SOLO)
    assert sicilian.legal_bids([Contract.CHIAMO, Contract.SOLO]) == (PASS, Claim.SOLO_IO)
    assert sicilian.legal_bids([Contract.SOLO]) == ()


@pytest.mark.parametrize(("doubled", "gain"), [(False, 108), (True, 216)])
def test_a_cappotto_takes_the_fuggitivo(doubled, gain):
    moves = "solo, discard H5, discard H6, discard H7"
    state = rig(Rules(double_cappotto=doubled), "T2-21", "EX", stock="H5-7", moves=moves)
    assert finished(state).scores == (gain, -gain // 2, -gain // 2)


@pytest.mark.parametrize(
    ("rule", "moves", "move", "reason"),
    [
        ("free", "", "pass", "must-open"),
        ("free", "chiamo", "chiamo", "bid-too-low"),
        ("free", "chiamo, solo", "solo", "must-answer"),
        ("free", "solo", "discard HK", "cannot-discard-king"),
        ("free", "solo", "discard T17", "cannot-discard-honour"),
        ("blanks", "solo", "discard HQ", "must-discard-blank"),
        ("last-resort", "solo", "discard T3", "cannot-discard-trump"),
        ("free", "solo, discard T3, discard HQ, discard H5", "EX", "cannot-lead-fool"),
    ],
)
def test_a_refusal_has_its_reason(rule, moves, move, reason):
    state = rig(Rules(discard=DiscardRule(rule)), "EX T3 T17 HK HQ H5", moves=moves)
    assert refused(state, move) == reason


@pytest.mark.parametrize(
    ("contract", "facts", "cause"),
    [
        ("solo", {"piles": (37, 36, 36)}, "counted by points"),
        ("solo", {"points": 0}, "points"),
        ("solo", {"points": 110}, "points"),
        ("solo", {"points": 55, "taker": 3}, "taker"),
        ("chiamo", {"piles": (36, 34, 34)}, "add up to 104"),
    ],
)
def test_a_bad_tally_names_its_cause(contract, facts, cause):
    with pytest.raises(InvalidValueError, match=cause):
        Tally(contract=Contract(contract), **{"taker": 0} | facts)


def test_other_bad_input_names_its_cause():
    with pytest.raises(InvalidValueError, match="3 players"):
        Rules(players=4)
    with pytest.raises(WrongTypeError, match="discard"):
        Rules(discard=True)
    with pytest.raises(InvalidValueError, match="H4"):
        sicilian.card_points(cards("H4"))


def test_a_trump_is_printed_with_one_less_than_its_code():
    assert list(map(RULES.card_name, listed("EX T1-21"))) == [
        *("Fuggitivo", "Miseria", "Picciotti (1)", "Imperatrice (2)", "Imperatore (3)"),
        *("Costanza (4)", "Temperanza (5)", "Fortezza (6)", "Giustizia (7)", "Amore (8)"),
        *("Carro (9)", "Ruota (10)", "Appeso (11)", "Tempo (12)", "Morte (13)", "Vascello (14)"),
        *("Torre (15)", "Stella (16)", "Luna (17)", "Sole (18)", "Palla (19)", "Giove (20)"),
    ]
    suits = ["Re di spade", "Regina di coppe", "Cavallo di oro", "Donna di mazze"]
    assert list(map(RULES.card_name, listed("SK HQ DN CJ"))) == suits
