"""The laws of views: they agree with their states, and their samples are real games."""

import json
from random import Random
from typing import Any

from tarot._engine.carry import carry_in, start
from tarot.game import State, View
from tarot.testing.laws import law, require, require_value, who


def check_view(state: State[Any], seat: int | None) -> None:
    """Check that a view agrees with its state, and survives JSON and pickling."""
    with law("view"):
        view = state.view(seat)
        require(isinstance(view, View), "its view lacks members of tarot.View")
        require(
            (view.rules, view.seat, view.turn, view.scores)
            == (state.rules, seat, state.turn, state.scores),
            f"the view of {who(seat)} disagrees with the state",
        )
        own_moves = state.legal_moves() if seat == state.turn else ()
        require(view.legal_moves() == own_moves, f"{who(seat)} is given the wrong legal moves")
        require(view == state.view(seat), "one state gives two views")
        require_value(view, "the view")
        data = json.loads(json.dumps(view.to_data(), allow_nan=False))
        require(state.rules.view_from_data(data) == view, "it does not read back from its data")


def check_sample(state: State[Any], seat: int | None, rng: Random) -> None:
    """Check that a sample fits the view and is a real game."""
    with law("sampling"):
        view, seed = state.view(seat), rng.random()
        sample = view.sample(Random(seed))
        require(sample.view(seat) == view, f"{who(seat)} can tell a sample from the real state")
        require(sample == view.sample(Random(seed)), "equal generators give two samples")
        replayed = start(state.rules, sample.deal, carry_in(sample))
        for mover, move in sample.history:
            require(replayed.turn == mover, "a sample's history is out of turn")
            replayed = replayed.play(move)
        require(replayed == sample, "a sample's history does not lead to it")
        others = sum(len(hand) for n, hand in enumerate(state.deal.hands) if n != seat)
        if not state.history and others > 5 and state.turn is not None:
            deals = {view.sample(rng).deal for _ in range(8)}
            require(len(deals) > 1, "every sample has the same cards")
