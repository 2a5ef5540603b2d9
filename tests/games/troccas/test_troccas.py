"""Troccas. The counts of single groups are Berther's; the other cases are worked by hand."""

from random import Random

import pytest

from tarot import (
    PACK,
    TRUMPS,
    Card,
    CardSet,
    Deal,
    IllegalMoveError,
    InvalidValueError,
    Suit,
    WrongTypeError,
    parse_cards,
    play_all,
    simulation,
)
from tarot.games import troccas
from tarot.games.troccas import Rules, Side, Tally, Trickless, TrumpDiscard

cards = CardSet.parse


@pytest.mark.parametrize(
    ("pile", "points"),
    [
        pytest.param("S2 S3 T5 H9", 1, id="four blanks"),
        pytest.param("HK S2 S3 T5", 5, id="one counting card"),
        pytest.param("HK DQ S2 T5", 8, id="two counting cards"),
        pytest.param("SK SQ SN SJ", 11, id="four counting cards"),
        pytest.param("S2 S3", 1, id="a scart of two blanks"),
        pytest.param("EX", 4, id="the Fool brings 4"),
        pytest.param("EX S2 S3 S4", 5, id="the Fool in its own side's trick"),
        pytest.param("T21 T1 T20", 9, id="a trick that the Fool has left"),
        pytest.param(str(PACK), 72, id="the pack"),
    ],
)
def test_card_points(pile, points):
    assert troccas.card_points(cards(pile)) == points


def test_ten_tricks_and_the_scart():
    counting = cards("T21 EX SK HK SQ DQ CN HJ DJ")
    blanks = [card for card in PACK if troccas.PACK.count([card]) == 1]
    pile = counting | CardSet(blanks[: 42 - len(counting)])
    assert (troccas.card_points(pile), troccas.card_points(PACK - pile)) == (37, 35)
    assert troccas.score(Tally(points=(37, 35))).scores == (1, -1, 1, -1)


@pytest.mark.parametrize(
    ("trick", "winner"),
    [("H10 H1 H2 H9", "H1"), ("EX S3 S9 HK", "S9"), ("DK T1 EX D4", "T1"), ("C1 C10", "C10")],
)
def test_trick_winner(trick, winner):
    played = parse_cards(trick)
    assert str(played[troccas.trick_winner(played)]) == winner


@pytest.mark.parametrize(
    ("hand", "trick", "allowed"),
    [
        pytest.param("EX T3 H2 SK", "H10", "EX H2", id="follow suit, or play the Fool"),
        pytest.param("T3 T15 SK", "H10 T9", "T3 T15", id="trump, with no duty to beat"),
        pytest.param("EX SK", "T9", "EX SK", id="the Fool is no trump"),
        pytest.param("T3 SK", "EX", "T3 SK", id="the card after a led Fool is free"),
        pytest.param("T3 S2", "EX S4", "S2", id="and sets the suit"),
    ],
)
def test_playable(hand, trick, allowed):
    assert troccas.playable(cards(hand), parse_cards(trick)) == cards(allowed)


def test_trumps_may_be_a_last_resort():
    strict = Rules(trump_discard=TrumpDiscard.LAST_RESORT)
    assert troccas.discardable(cards("T1 T5 HK HQ"), Rules()) == cards("T5 HQ")
    assert troccas.discardable(cards("T1 T5 HK HQ"), strict) == cards("HQ")
    assert troccas.discardable(cards("T1 T5 HK"), strict) == cards("T5")


def all_trumps(holder, fool, rules):
    """Play a deal in which *holder* has the 19 best trumps. Seat 3 deals, and lays by blanks."""
    hands = [[] for _ in range(4)]
    hands[holder] = list(TRUMPS)[2:]
    hands[fool].append(Card.EXCUSE)
    hands[(holder + 2) % 4] += cards("T1 T2")
    stock = parse_cards("S2 S3")
    rest = list(PACK - CardSet(stock) - CardSet(card for hand in hands for card in hand))
    hands = [CardSet(hand + [rest.pop() for _ in range(19 - len(hand))]) for hand in hands]
    state = rules.start(Deal(hands=hands, stock=stock, dealer=3))
    return simulation.play_out(play_all(state, ["discard S2", "discard S3"]), Random(0))


@pytest.mark.parametrize(
    ("holder", "fool", "trickless", "dealers_points"),
    [
        pytest.param(1, 3, Trickless.KEEPS, 72, id="every trick and the Fool"),
        pytest.param(1, 0, Trickless.KEEPS, 68, id="every trick but not the Fool"),
        pytest.param(0, 3, Trickless.KEEPS, 5, id="no trick, the scart and the Fool"),
        pytest.param(0, 3, Trickless.GIVES_UP, 0, id="a trickless side gives up both"),
        pytest.param(1, 0, Trickless.GIVES_UP, 72, id="whichever side it is"),
    ],
)
def test_one_side_takes_every_trick(holder, fool, trickless, dealers_points):
    state = all_trumps(holder, fool, Rules(trickless=trickless))
    assert state.tally == Tally(points=(72 - dealers_points, dealers_points))
    assert state.scores == (36 - dealers_points, dealers_points - 36) * 2


@pytest.mark.parametrize("seed", range(20))
def test_a_side_has_its_tricks_its_deal_and_each_value_less_one(seed):
    state = simulation.play_out(Rules().deal(seed=seed, dealer=seed % 4), Random(seed))
    worth = {"K": 4, "Q": 3, "N": 2, "J": 1}
    points = [0, 0]
    owned = [(state.deal.dealer, card) for card in state.discards[state.deal.dealer]]
    points[state.deal.dealer % 2] += 1
    for trick in state.tricks:
        points[trick.winner % 2] += 1
        owned += [(trick.seat_of(c) if c is Card.EXCUSE else trick.winner, c) for c in trick.cards]
    for seat, card in owned:
        points[seat % 2] += 4 if str(card) in ("EX", "T1", "T21") else worth.get(str(card)[-1], 0)
    assert state.tally.points == tuple(points)


def test_the_dealer_discards_two_of_21_and_the_next_seat_leads():
    state = Rules().deal(seed=1, dealer=2)
    assert (state.turn, state.view(0).hand_sizes) == (2, (19, 19, 21, 19))
    state = state.play(state.legal_moves()[0])
    state = state.play(state.legal_moves()[0])
    assert (state.turn, state.view(0).history) == (3, ((2, None), (2, None)))
    assert state.sides == state.view(None).sides == (Side.ATTACK, Side.DEFENCE) * 2


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        ("HK", "cannot-discard-king"),
        ("EX", "cannot-discard-honour"),
        ("T21", "cannot-discard-honour"),
        ("T5", "cannot-discard-trump"),
        ("S1", "not-in-hand"),
    ],
)
def test_a_refused_discard_has_its_reason(card, reason):
    dealers = PACK.of_suit(Suit.HEARTS) | cards("EX T1 T5 T6 T21")
    rest = list(PACK - dealers)
    hands = [CardSet(rest[n : n + 19]) for n in (0, 19, 38)]
    rules = Rules(trump_discard=TrumpDiscard.LAST_RESORT)
    state = rules.start(Deal(hands=[*hands, dealers], stock=rest[57:], dealer=3))
    with pytest.raises(IllegalMoveError) as caught:
        play_all(state, [f"discard {card}"])
    assert caught.value.reason == reason


def test_bad_input_names_its_cause():
    with pytest.raises(InvalidValueError, match="add up to 71"):
        Tally(points=(36, 35))
    with pytest.raises(InvalidValueError, match="2 counts"):
        Tally(points=(18, 18, 18, 18))
    with pytest.raises(InvalidValueError, match="4 players"):
        Rules(players=5)
    with pytest.raises(WrongTypeError, match="Tally"):
        troccas.score((36, 36))
    with pytest.raises(WrongTypeError, match="Rules"):
        troccas.discardable(cards("H2"), None)


def test_the_numerals_never_subtract():
    numerals = [troccas.card_name(card).rpartition(" ")[2] for card in cards("T4 T9 T14 T21")]
    assert numerals == ["(IIII)", "(VIIII)", "(XIIII)", "(XXI)"]
