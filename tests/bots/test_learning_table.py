"""The learners' table against the engine, and its features against what a seat may know."""

from random import Random

import numpy as np
import pytest

import tarot
from tarot import Card, CardSet, variants
from tarot.bots.learning.core import features, overview
from tarot.bots.learning.model import Seen
from tarot.bots.learning.variant import learnable
from tarot.tricks import Side, TrickRules

GAMES = [name for name in variants.names() if isinstance(variants.get(name), TrickRules)]
DEALS = 15 if tarot.COMPILED else 3


def courses(name):
    """Yield the game, and a table and a state at every move of some deals."""
    game, rng = learnable(variants.get(name)), Random(name)
    for number in range(DEALS):
        table = game.deal(rng)
        state, timidity = game.state(table), (0.5, 0.7, 0.9)[number % 3]
        while moves := state.legal_moves():
            yield game, table, state, rng
            timid = not table.playing and rng.random() < timidity
            table.play(move := moves[0] if timid else rng.choice(moves))
            state = state.play(move)


def cards(masks):
    return CardSet.from_bits(masks[0] | masks[1] << 22)


@pytest.mark.parametrize("name", GAMES)
def test_the_table_follows_the_engine_move_by_move(name):
    for game, table, state, _ in courses(name):
        legal = state.legal_moves()
        once = [m for m in legal if type(m) is not Card or table.lower_equal(m.value) < 0]
        assert (table.turn, list(table.moves)) == (state.turn, once)
        hands, tricks, pack = state.hands, state.tricks, game.rules.pack
        assert (table.now.number, table.now.size) == (len(tricks), len(state.trick))
        for seat, hand in enumerate(hands):
            assert cards(table.seats[seat].hand) == hand
            assert hand <= cards(table.seats[seat].may)
        if table.now.size:
            continue
        if table.playing:
            assert table.attack == sum(
                1 << n for n, s in enumerate(state.sides) if s is Side.ATTACK
            )
        for seat in range(len(hands)):
            won = [card for trick in tricks if trick.winner == seat for card in trick.cards]
            assert table.seats[seat].tricks == len(won) // len(hands)
            assert cards(table.seats[seat].won) - {Card.EXCUSE} == CardSet(won) - {Card.EXCUSE}
            assert table.seats[seat].points == pack._worth.surplus(cards(table.seats[seat].won))


def test_a_seat_that_shows_out_may_hold_nothing_that_it_had_to_play():
    checked = 0
    for _, table, state, _ in courses("koenigrufen"):
        plays = state.view(None).plays
        if len(state.trick) == 2 and state.trick[0].suit not in (None, state.trick[1].suit):
            seat, card = plays[-1]
            may = cards(table.seats[seat].may)
            assert card is Card.TRUMP_1 or not may.of_suit(state.trick[0].suit)
            checked += 1
    assert checked


@pytest.mark.parametrize("name", GAMES)
def test_swapping_hidden_cards_changes_no_input(name):
    differed = 0
    for game, table, state, rng in courses(name):
        if rng.random() > (0.1 if table.playing else 0.4):
            continue
        twin = state.view(state.turn).sample(rng)
        ours = Seen.at([table], talk=not table.playing)
        for other in (game.follow(twin), table.redealt(twin._position)):
            other.offer()
            theirs = Seen.at([other], talk=not table.playing)
            assert all(map(np.array_equal, ours, theirs)), state.history
        differed += table.playing and overview.overview([table]) != overview.overview([other])
    assert differed  # The critic, which sees every hand, can tell them apart.


def test_the_first_hand_of_a_deal_is_counted():
    rules = variants.get("french-4")
    game, state = learnable(rules), rules.deal(seed=7)
    row = Seen.at([game.follow(state)], talk=True).states[0]
    blocks = row[-5 * features.suit_width(game.game) :].reshape(5, -1)
    hand = state.hands[0]
    lengths = sorted((len(hand.of_suit(suit)) for suit in tarot.Suit), reverse=True)
    assert (blocks[:, 1] // 4).tolist() == [len(hand & tarot.TRUMPS), *lengths]


def test_of_equal_cards_in_sequence_only_the_lowest_is_offered():
    rules = variants.get("french-4")
    hand = CardSet.parse("T1 T2 T7 T8 T9 T11 T19 T20 S2 S3 S10 SJ SQ H4 H6 D1 D2 D3")
    rest = [card for card in Card if card not in hand]
    hands = (hand, *(CardSet(rest[n:54:3]) for n in range(3)))
    state = rules.start(tarot.Deal(hands=hands, stock=tuple(rest[54:]), dealer=3))
    state = tarot.play_all(state, ["garde-sans", "pass", "pass", "pass", "no-slam"])
    offered = CardSet(move for move in learnable(rules).follow(state).moves if type(move) is Card)
    assert hand - offered == CardSet.parse("T8 T9 S3 D2 D3")
