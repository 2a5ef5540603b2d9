"""What a view and a sample cost, in child moves of OpenSpiel's tarok."""

import random
from typing import Any

from deals import FIRST_MOVE, tables
from measure import Round, compare
from play import child_playouts, tarok_openings

from tarot.tricks import TrickRules

POSITIONS = 12
SAMPLES = 100
VIEWS = 500


def played_deals(rules: Any, rng: random.Random) -> list[list[Any]]:
    """Return the states in trick play of some deals that reach their last trick."""
    deals: list[list[Any]] = []
    while len(deals) < POSITIONS:
        state, states = rules.deal(rng=rng), []
        while moves := state.legal_moves():
            states.append(state)
            state = state.play(moves[0] if rng.random() < FIRST_MOVE else rng.choice(moves))
        if states and not any(state.hands):
            deals.append(states[-rules.players * rules.hand_size :])
    return deals


def views(states: list[Any]) -> Round:
    def run() -> int:
        for state in states:
            for _ in range(VIEWS):
                view = state.view(state.turn)
                _ = view.hand, view.trick, view.legal_moves()
        return VIEWS * len(states)

    return run


def samples(states: list[Any], rng: random.Random) -> Round:
    def run() -> int:
        for state in states:
            view = state.view(state.turn)
            for _ in range(SAMPLES):
                view.sample(rng)
        return SAMPLES * len(states)

    return run


def main() -> None:
    rng = random.Random(1)
    child = child_playouts(tarok_openings(200, rng), rng)
    for name, rules in tables().items():
        if not isinstance(rules, TrickRules):
            continue
        deals = played_deals(rules, rng)
        first, last = ([states[place] for states in deals] for place in (1, 1 - rules.players))
        growth = compare(views(first), views(last), rounds=11).median
        middles = [states[len(states) // 2] for states in deals]
        costs = [compare(child, samples([state], rng), rounds=5).median for state in middles]
        print(
            f"{name}: a view in the last trick costs {growth:.2f}x one in the first; a sample in "
            f"mid-deal {sum(costs) / len(costs):.1f} child moves, and {max(costs):.1f} at the most",
            flush=True,
        )
