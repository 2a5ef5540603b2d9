"""The same job has the same name in every game."""

import importlib
import random

import pytest

from tarot import variants

NAMES = variants.names()
WITH_TAKERS = [name for name in NAMES if hasattr(variants.get(name).deal(seed=1), "taker")]


def states(name):
    rng = random.Random(name)
    for seed in range(6):
        state = variants.get(name).deal(seed=seed)
        while state.turn is not None:
            if rng.random() < 0.2:
                yield state
            moves = state.legal_moves()
            state = state.play(rng.choice(moves[:2] if rng.random() < 0.7 else moves))
        yield state


@pytest.mark.parametrize("name", NAMES)
def test_a_game_has_the_common_names(name):
    rules = variants.get(name)
    package = importlib.import_module(type(rules).__module__.rpartition(".")[0])
    assert {"Move", "Options", "Rules", "Score", "State", "View", "score"} <= set(package.__all__)
    for module in ("moves", "scoring", "options", "rules", "state", "view"):
        importlib.import_module(f"{package.__name__}.{module}")
    for state in states(name):
        view = state.view(0)
        assert view.unseen == state.unseen(0)
        assert view.unseen.isdisjoint(view.hand | view.played)
        assert (view.void, view.score, view.scores) == (state.void, state.score, state.scores)


@pytest.mark.parametrize("name", WITH_TAKERS)
def test_what_a_view_says_of_the_sides_is_true_of_the_state(name):
    known = 0
    for state in states(name):
        seats = range(state.rules.players)
        for view in map(state.view, seats):
            assert (view.taker, view.contract) == (state.taker, state.contract)
            assert view.called in (None, state.called)
            if state.called is not None:  # Before the call, a cue bid can show the partner.
                assert view.partner in (None, state.partner)
            for seat in seats:
                if None not in (view.side_of(seat), state.side_of(seat)):
                    assert view.side_of(seat) is state.side_of(seat)
                    known += 1
    assert known > 100
