"""Scarto against Parlett's rules, and against a plain referee written from them."""

import random

import pytest

from tarot import (
    PACK,
    Card,
    CardSet,
    Deal,
    IllegalMoveError,
    InvalidValueError,
    WrongTypeError,
    parse_cards,
    play_all,
    variants,
)
from tarot.games import scarto

RULES = variants.get("scarto")
BLACK, RED = "K Q N J 10 9 8 7 6 5 4 3 2 1", "K Q N J 1 2 3 4 5 6 7 8 9 10"
RANKING = {
    "T": ["20", "21", *map(str, range(19, 0, -1))],
    **{suit: (BLACK if suit in "SC" else RED).split() for suit in "SHDC"},
}


def cards(text):
    return CardSet.parse(text)


def value(code):
    courts = {"K": 5, "Q": 4, "N": 3, "J": 2}
    return {"T20": 5, "T1": 5, "EX": 4}.get(code) or courts.get(code[1:], 1)


def referee_playable(hand, trick):
    led = next((code[0] for code in trick if code != "EX"), None)
    for suit in (led, "T") if led else ():
        if any(code[0] == suit for code in hand):
            return {code for code in hand if code[0] == suit or code == "EX"}
    return set(hand)


def referee_winner(trick):
    real = [code for code in trick if code != "EX"]
    suit = "T" if any(code[0] == "T" for code in real) else real[0][0]
    rivals = [code for code in real if code[0] == suit]
    return trick.index(min(rivals, key=lambda code: RANKING[suit].index(code[1:])))


def dealt(dealer_holds):
    """Return a deal in which seat 2 deals, and has these cards among his 28."""
    own = list(parse_cards(dealer_holds))
    own += [card for card in reversed(list(PACK)) if card not in own][: 28 - len(own)]
    rest = [card for card in PACK if card not in own]
    hands = [CardSet(rest[:25]), CardSet(rest[25:]), CardSet(own[:25])]
    return RULES.start(Deal(hands=hands, stock=own[25:], dealer=2))


@pytest.mark.parametrize("suit", RANKING)
def test_each_card_beats_those_below_it(suit):
    run = [Card.parse(suit + rank) for rank in RANKING[suit]]
    for place, high in enumerate(run):
        for low in run[place + 1 :]:
            assert (scarto.trick_winner([low, high]), scarto.trick_winner([high, low])) == (1, 0)


@pytest.mark.parametrize(
    ("pile", "points"),
    [
        ("T20 T1 HK", 13),
        ("SQ SN SJ", 7),
        ("T21 T19 H1", 1),
        ("EX", 4),
        ("HK H2", 5),
        ("EX HK H2", 9),
        ("", 0),
    ],
)
def test_a_pile_counts_in_threes_and_the_fool_apart(pile, points):
    assert scarto.card_points(cards(pile)) == points


def test_the_pack_is_78():
    assert scarto.card_points(PACK) == 78


def test_the_published_score():
    assert scarto.score(scarto.Tally(points=(30, 27, 21))).scores == (4, 1, -5)


@pytest.mark.parametrize(
    ("totals", "stakes"),
    [([7, -9, 2], (1, -2, 1)), ([-3, 6, -3], (-1, 2, -1)), ([0, 0, 0], (0, 0, 0))],
)
def test_the_lowest_total_pays_a_stake_to_each_above(totals, stakes):
    assert scarto.stakes(totals) == stakes


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: scarto.Tally(points=(30, 27, 20)), InvalidValueError, "77, not 78"),
        (lambda: scarto.Tally(points=(80, 0, -2)), InvalidValueError, "below 0"),
        (lambda: scarto.Tally(points=(39, 39)), InvalidValueError, "3 counts"),
        (lambda: scarto.score((26, 26, 26)), WrongTypeError, "Tally"),
        (lambda: scarto.stakes([1, -1]), WrongTypeError, "three integers"),
        (lambda: scarto.Rules(players=4), InvalidValueError, "for 3 players"),
        (lambda: scarto.trick_winner([Card.EXCUSE]), InvalidValueError, "no card that can win"),
        (lambda: scarto.playable(cards("HK"), [Card.KING_OF_HEARTS]), InvalidValueError, "both"),
        (lambda: RULES.card_name("HK"), WrongTypeError, "a Card"),
    ],
)
def test_bad_input_is_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("discard HK", "cannot-discard-king"),
        ("discard T20", "cannot-discard-honour"),
        ("discard T1", "cannot-discard-honour"),
        ("discard EX", "cannot-discard-fool"),
        ("discard T2", "not-in-hand"),
        ("HK", "wrong-phase"),
    ],
)
def test_a_refused_discard_gives_its_reason(move, reason):
    with pytest.raises(IllegalMoveError) as refusal:
        play_all(dealt("EX T1 T20 T21 HK"), [move])
    assert refusal.value.reason == reason


def test_the_world_may_be_discarded_but_that_does_not_free_the_fool():
    state = play_all(dealt("EX T21"), ["discard T21"])
    assert RULES.parse_move("discard EX") not in state.legal_moves()


def test_a_dealer_with_no_trump_may_discard_the_fool_and_counts_it_4():
    state = play_all(dealt("EX"), ["discard EX", "discard C2", "discard C3"])
    assert (state.turn, scarto.card_points(state.piles[2])) == (0, 4 + 1)


def test_the_discard_is_secret_until_the_end():
    state = play_all(dealt("EX"), ["discard C2", "discard C3", "discard C4"])
    assert [bool(state.view(seat).discards[2]) for seat in (0, 1, 2, None)] == [0, 0, 1, 0]
    while state.turn is not None:
        state = state.play(state.legal_moves()[0])
    assert state.view(0).discards[2] == cards("C2 C3 C4")


@pytest.mark.parametrize("seed", range(60))
def test_a_deal_agrees_with_the_referee(seed):
    rng, dealer = random.Random(seed), seed % 3
    state = RULES.deal(seed=seed, dealer=dealer)
    for _ in range(3):
        assert state.turn == dealer
        state = state.play(rng.choice(state.legal_moves()))
    hands = [set(map(str, hand)) for hand in state.hands]
    points, leader = [0, 0, 0], (dealer + 1) % 3

    def count(seats, three, winner):
        for seat, code in zip(seats, three, strict=True):
            points[seat] += 4 * (code == "EX")
        points[winner] += sum(1 if code == "EX" else value(code) for code in three) - 2

    count([dealer] * 3, list(map(str, state.discards[dealer])), dealer)
    for _ in range(25):
        seats, trick = [(leader + step) % 3 for step in range(3)], []
        for seat in seats:
            assert state.turn == seat
            assert set(map(str, state.legal_moves())) == referee_playable(hands[seat], trick)
            card = rng.choice(state.legal_moves())
            state = state.play(card)
            hands[seat].remove(str(card))
            trick.append(str(card))
        leader = seats[referee_winner(trick)]
        count(seats, trick, leader)
    assert sum(points) == 78
    assert state.scores == tuple(each - 26 for each in points)
