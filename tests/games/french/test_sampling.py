import itertools
from collections import Counter
from random import Random

import pytest

from tarot import CardSet, Deal, IllegalMoveError, play_all, simulation
from tarot.games import french


def layouts_by_trial(state, seat):
    """Try every way to share out the hidden cards of a garde sans, and keep those that replay."""
    view, rules = state.view(seat), state.rules
    others = [other for other in range(rules.players) if other != seat]
    hidden = set(state.deal.stock).union(*(state.hands[other] for other in others))

    def share(cards, seats):
        if not seats:
            yield {}, cards
            return
        for hand in itertools.combinations(cards, len(state.hands[seats[0]])):
            for rest, dog in share(cards - set(hand), seats[1:]):
                yield {seats[0]: CardSet(hand), **rest}, dog

    for hands, dog in share(hidden, others):
        now = tuple(hands.get(n, state.hands[n]) for n in range(rules.players))
        dealt = [(state.deal.hands[n] - state.hands[n]) | now[n] for n in range(rules.players)]
        twin = rules.start(Deal(hands=dealt, stock=CardSet(dog), dealer=state.deal.dealer))
        try:
            twin = play_all(twin, [move for _, move in state.history])
        except IllegalMoveError:
            continue
        if twin.view(seat) == view:
            yield now


@pytest.mark.parametrize(("players", "seed"), [(3, 1), (4, 2), (5, 3)])
def test_samples_are_even_over_exactly_the_layouts_that_fit(players, seed):
    rules = french.Rules(players=players)
    start = play_all(rules.deal(seed=seed), ["garde-sans"] + ["pass"] * (players - 1))
    moves = [move for _, move in simulation.play_out(start, Random(seed)).history]
    state = play_all(rules.deal(seed=seed), moves[: -players - (players == 3)])
    fitting = set(layouts_by_trial(state, state.turn))
    assert len(fitting) > 5

    view, rng, each = state.view(state.turn), Random(0), 15
    counts = Counter(view.sample(rng).hands for _ in range(each * len(fitting)))
    assert set(counts) == fitting
    chi_squared = sum((count - each) ** 2 / each for count in counts.values())
    assert chi_squared < len(fitting) + 4 * (2 * len(fitting)) ** 0.5
