"""Whole deals, from the shuffle to the score, beside OpenSpiel's four-player tarok."""

import random
from typing import Any

import pyspiel
from measure import Round, compare

from tarot import variants
from tarot.games import slovenian

MOVES_A_ROUND = 6_000
# The first move of an auction is the pass. Even odds would nearly always end in the highest bid.
FIRST_MOVE = 0.6


# Each pair of loops is the same but for the names of the methods.
def by_states(rules: Any, rng: random.Random) -> Round:
    def run() -> int:
        played, draw = 0, rng.random
        while played < MOVES_A_ROUND:
            state = rules.deal(rng=rng)
            while state.turn is not None:
                moves = state.legal_moves()
                state = state.play(moves[0 if draw() < FIRST_MOVE else int(draw() * len(moves))])
                played += 1
            assert state.scores
        return played

    return run


def tarok_by_states(game: Any, rng: random.Random) -> Round:
    def run() -> int:
        played, draw = 0, rng.random
        while played < MOVES_A_ROUND:
            state = game.new_initial_state()
            state.apply_action(0)
            while state.current_player() >= 0:
                moves = state.legal_actions()
                state = state.child(moves[0 if draw() < FIRST_MOVE else int(draw() * len(moves))])
                played += 1
            assert state.returns()
        return played

    return run


def through_views(rules: Any, rng: random.Random) -> Round:
    has_tricks = hasattr(rules.deal(rng=rng).view(0), "trick")

    def run() -> int:
        played, draw = 0, rng.random
        while played < MOVES_A_ROUND:
            state = rules.deal(rng=rng)
            while (seat := state.turn) is not None:
                view = state.view(seat)
                _ = view.hand, has_tricks and view.trick
                moves = view.legal_moves()
                state = state.play(moves[0 if draw() < FIRST_MOVE else int(draw() * len(moves))])
                played += 1
            assert state.scores
        return played

    return run


def tarok_through_views(game: Any, rng: random.Random) -> Round:
    def run() -> int:
        played, draw = 0, rng.random
        while played < MOVES_A_ROUND:
            state = game.new_initial_state()
            state.apply_action(0)
            while (seat := state.current_player()) >= 0:
                _ = state.information_state_string(seat)
                moves = state.legal_actions()
                state = state.child(moves[0 if draw() < FIRST_MOVE else int(draw() * len(moves))])
                played += 1
            assert state.returns()
        return played

    return run


def tables() -> dict[str, Any]:
    found = {name: variants.get(name) for name in variants.names()}
    return found | {"slovenian-4, no-announcements": slovenian.Rules.preset("no-announcements")}


def main() -> None:
    rng, game = random.Random(1), pyspiel.load_game("tarok", {"players": 4, "rng_seed": 1})
    for name, rules in tables().items():
        print(f"{name}, by states: {compare(by_states(rules, rng), tarok_by_states(game, rng))}")
        views = compare(through_views(rules, rng), tarok_through_views(game, rng))
        print(f"{name}, through views: {views}", flush=True)
