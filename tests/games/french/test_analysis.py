import os
from random import Random

import pytest
import rigged
from strategies import state_of

from tarot import Card, play_all
from tarot.games import french

# For a longer run: TAROT_ENDGAMES=200 pytest tests/games/french/test_analysis.py
ENDGAMES = int(os.environ.get("TAROT_ENDGAMES", "2"))
SCENARIOS = [name for name in rigged.SCENARIOS if name not in ("petit_sec", "all_pass")]


def cards_of(state):
    return [move for move in state.legal_moves() if isinstance(move, Card)]


def brute_force(state):
    return {card: best_play(state.play(card)) for card in cards_of(state)}


def best_play(state):
    if state.turn is None:
        return state.score.value
    choose = max if state.turn in (state.taker, state.partner) else min
    return choose(brute_force(state).values())


def before_the_end(state, cards):
    return play_all(state.rules.start(state.deal), [move for _, move in state.history[:-cards]])


def endgame(scenario, players, seed, tricks):
    """Return a position with at most so many tricks left; odd seeds have house rules."""
    rng = Random(f"{scenario} {players} {seed}")
    options = rigged.house_rules(rng, players) if seed % 2 else {"players": players}
    while (table := rigged.played(scenario, options, rng.getrandbits(32))).void:
        pass
    most = tricks * players
    return before_the_end(state_of(table), rng.choice([most, most - 1, rng.randint(1, most)]))


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_solve_equals_brute_force(scenario, players):
    for seed in range(ENDGAMES):
        state = endgame(scenario, players, seed, 3)
        assert french.solve(state) == brute_force(state), seed
