"""Deals played out with random legal moves."""

from collections.abc import Iterator
from random import Random

from tarot import chance
from tarot._support.checks import check_count
from tarot.game import MoveT, StateT, Variant, check_rules, check_state

__all__ = ["play_out", "random_deals"]


def play_out(state: StateT, rng: Random) -> StateT:
    """Finish a deal, choosing evenly among the legal moves at each turn."""
    check_state(state)
    choose = chance.generator(rng).choice
    while moves := state.legal_moves():
        state = state.play(choose(moves))
    return state


def random_deals(rules: Variant[MoveT, StateT], deals: int, seed: chance.Seed) -> Iterator[StateT]:
    """Yield finished deals, void ones included, with the deal passing round the table.

    Deal *n*, counting from 1, has the cards of the seed ``chance.derive(seed, n)``.
    """
    check_rules(rules)
    deals = check_count("deals", deals)
    for number in range(1, deals + 1):
        own_seed = chance.derive(seed, number)
        state = rules.deal(seed=own_seed, dealer=(number - 2) % rules.players)
        yield play_out(state, Random(chance.digest(own_seed, "moves")))
