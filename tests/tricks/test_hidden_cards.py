"""Layouts and samples are uniform, where a small case can be listed to tell."""

import itertools
import random
from collections import Counter

import pytest

from tarot import Card, CardSet, Deal, IllegalMoveError, play_all, variants
from tarot.tricks.layouts import Layouts, Places

HIDDEN = CardSet.parse("T1 T2 T3 HK H2 S5 S6")


def assert_even(counts, expected):
    assert set(counts) == set(expected)
    mean = counts.total() / len(expected)
    chi_square = sum((count - mean) ** 2 / mean for count in counts.values())
    freedom = len(expected) - 1
    assert chi_square < freedom + 4.5 * (2 * freedom) ** 0.5


def splits(cards, sizes):
    if not sizes:
        yield ()
        return
    for first in map(CardSet, itertools.combinations(cards, sizes[0])):
        for rest in splits(cards - first, sizes[1:]):
            yield first, *rest


@pytest.mark.parametrize("seed", range(8))
def test_every_allowed_layout_is_as_likely(seed):
    rng, sizes = random.Random(seed), [3, 2, 2]
    barred, limited, also = (CardSet(rng.sample(list(HIDDEN), size)) for size in (2, 3, 4))
    places = Places(HIDDEN, sizes)
    places.bar(1, barred)
    places.limit(0, limited, 1, 2)
    places.limit(0, also, 2, 3)
    allowed = [
        tuple(pile.bits for pile in split)
        for split in splits(HIDDEN, sizes)
        if not split[1] & barred and len(split[0] & limited) in (1, 2) and len(split[0] & also) > 1
    ]
    layouts = Layouts(places)
    assert layouts.count == len(allowed)
    assert_even(Counter(tuple(layouts.draw(rng)) for _ in range(30 * len(allowed))), allowed)


def test_impossible_places_have_no_layout():
    places = Places(HIDDEN, [3, 2, 2])
    places.confine(CardSet.parse("T1 T2 T3"), 1)
    assert Layouts(places).count == 0


def test_a_sample_is_any_deal_that_replays_to_the_view():
    rules, rng = variants.get("scarto"), random.Random(5)
    state = rules.deal(seed=4)
    while len(state.history) < 3 + 3 * 23:
        state = state.play(rng.choice(state.legal_moves()))
    view = state.view(0)
    gone = [CardSet(card for by, card in view.plays if by == seat) for seat in range(3)]
    played, fitting = [card for _, card in view.plays], []
    for second, third, discard in splits(view.unseen, [2, 2, 3]):
        hands = [state.deal.hands[0], gone[1] | second, gone[2] | third]
        first = rules.start(Deal(hands=hands, stock=discard, dealer=2))
        try:
            play_all(first, [*(f"discard {card}" for card in discard), *played])
        except IllegalMoveError:
            continue
        fitting.append((second, third))
    assert len(fitting) > 5
    assert_even(Counter(view.sample(rng).hands[1:] for _ in range(20 * len(fitting))), fitting)


def test_the_dealers_draw_is_any_three_of_his_cards():
    rules, rng = variants.get("scarto"), random.Random(1)
    view = rules.deal(seed=1).view(0)
    drawn = Counter(card for _ in range(400) for card in view.sample(rng).deal.stock)
    assert Card.EXCUSE in view.hand or Card.EXCUSE in drawn
    assert_even(drawn, list(view.unseen))
