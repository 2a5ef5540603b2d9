"""Game lengths against those of a separate simulation of the same rulings, 2,000 games a row."""

import statistics
from random import Random

import pytest

from tarot import variants
from tarot.games import tarto

GAMES = 300


def random(state, owners, rng):
    return rng.choice(state.legal_moves())


def own_move(state, owners):
    side = next(side for side in state.rules.sides if state.turn in side)
    return next(
        move
        for move in state.legal_moves()
        if not isinstance(move, tarto.Stack) or owners[move.onto] in side
    )


def greedy(state, owners, rng):
    """Play all that can be played, on one's own side's stacks first."""
    move = own_move(state, owners)
    return state.legal_moves()[0] if move is tarto.END else move


def selfish(state, owners, rng):
    """Feed other stacks only to go out with the top score, or when the stock is gone."""
    if (move := own_move(state, owners)) is not tarto.END:
        return move
    out = state
    while out.turn is not None and (gift := out.legal_moves()[0]) is not tarto.END:
        out = out.play(gift)
    wins = state.turn in (out.winners or ())
    return state.legal_moves()[0] if wins or not state.stock else tarto.END


def length(rules, policy, rng):
    state, owners, turns = rules.deal(rng=rng), {}, 0
    while (seat := state.turn) is not None:
        move = policy(state, owners, rng)
        if isinstance(move, tarto.Table):
            owners[move.card] = seat
        state = state.play(move)
        turns += state.turn != seat
    return turns


@pytest.mark.parametrize(
    ("policy", "name", "median", "high"),
    [
        (random, "tarto-2", 56, 67),
        (random, "tarto-3", 42, 59),
        (random, "tarto-4", 32, 51),
        (greedy, "tarto-2", 50, 61),
        (greedy, "tarto-3", 30, 49),
        (greedy, "tarto-4", 16, 37),
        (greedy, "tarto-teams", 16, 37),
        (selfish, "tarto-2", 53, 64),
        (selfish, "tarto-3", 34, 54),
        (selfish, "tarto-4", 19, 43),
    ],
)
def test_the_median_and_95th_centile_of_turns(policy, name, median, high):
    rules, rng = variants.get(name), Random(1)
    cuts = statistics.quantiles([length(rules, policy, rng) for _ in range(GAMES)], n=20)
    assert (cuts[9], cuts[18]) == pytest.approx((median, high), abs=3)
