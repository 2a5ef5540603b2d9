from collections import Counter
from math import comb

import pytest

from tarot import PACK, TRUMPS, BudgetError, Card, InvalidValueError, Suit, deals, variants
from tarot.deals import STOCK, Order, holds
from tarot.games.french import OUDLERS

FRENCH = variants.get("french-4")
SPADES = PACK.of_suit(Suit.SPADES)


def test_three_oudlers_and_thirteen_trumps():
    order = Order(FRENCH, holds(0, OUDLERS), holds(0, TRUMPS, 13))
    assert order.probability == pytest.approx(comb(19, 11) * comb(56, 4) / comb(78, 18))
    hands = [order.deal(seed=seed).hands[0] for seed in range(20)]
    assert all(hand >= OUDLERS and len(hand & TRUMPS) == 13 for hand in hands)
    assert len(set(hands)) == 20
    assert order.deal(seed=3, dealer=1).hands[0] == hands[3]


def test_a_range_is_filled_as_chance_would_fill_it():
    order = Order(FRENCH, holds(1, Suit.SPADES, least=5))
    seen = Counter(len(order.deal(seed=n).hands[1] & SPADES) for n in range(1500))
    ways = {count: comb(14, count) * comb(64, 18 - count) for count in range(5, 15)}
    for count in (5, 6, 7):
        assert seen[count] / 1500 == pytest.approx(ways[count] / sum(ways.values()), abs=0.035)


@pytest.mark.parametrize("name", variants.names())
def test_every_game_takes_an_order(name):
    wanted = holds(STOCK, "T21"), holds((0, 1), Card.TRUMP_20), holds(0, TRUMPS, 0)
    deal = Order(variants.get(name), *wanted).deal(seed=1).deal
    assert Card.TRUMP_21 in deal.stock
    assert Card.TRUMP_20 in deal.hands[1]
    assert not deal.hands[0] & TRUMPS


@pytest.mark.parametrize(
    ("demands", "cause"),
    [
        ([holds(0, TRUMPS, 19)], "gives seat 0: 19 of T1"),
        ([holds(0, "T21"), holds(1, OUDLERS)], "all of these"),
        ([holds(0, TRUMPS, 11), holds(1, TRUMPS, least=11)], "all of these"),
        ([holds(0, OUDLERS), holds(0, TRUMPS, most=1)], "all of these"),
        ([holds(0, OUDLERS, 4)], "gives seat 0: 4 of"),
        ([holds(0, TRUMPS, least=3, most=2)], "3 to 2"),
        ([holds(4, "T1")], "seat from 0 to 3"),
    ],
)
def test_an_impossible_demand_is_refused(demands, cause):
    with pytest.raises(InvalidValueError, match=cause):
        Order(FRENCH, *demands)


def test_too_many_trumps_for_a_large_table_are_refused_without_counting():
    with pytest.raises(InvalidValueError, match="all of these"):
        Order(variants.get("troggu-8"), *(holds(seat, TRUMPS, least=3) for seat in range(8)))


def test_a_card_of_another_pack_is_named():
    with pytest.raises(InvalidValueError, match="not in this game's pack: S2"):
        Order(variants.get("cego"), holds(0, "S2 SK"))


def test_demands_too_entangled_to_count_are_refused(monkeypatch):
    monkeypatch.setattr(deals, "_MOST_ENTRIES", 2000)
    with pytest.raises(BudgetError, match="too entangled"):
        Order(FRENCH, *(holds(seat, TRUMPS, least=2) for seat in range(4)))
