"""Scores with no state, at the edges of each rule."""

import pytest
from strategies import configured

from tarot import InvalidValueError, WrongTypeError
from tarot.games import french
from tarot.games.french import Contract, Item, Outcome, Tally


def petite(margin, made=True, **more):
    return Outcome(contract=Contract.PETITE, taker=0, made=made, margin=margin, **more)


@pytest.mark.parametrize(("made", "margin", "value", "rounding"), [
    (True, 3, 30, [Item("rounding", 2)]),
    (True, 2, 25, [Item("rounding", -2)]),
    (False, 3, -30, [Item("rounding", -2)]),
    (True, 5, 30, []),
])  # fmt: skip
def test_rounding_is_an_item_so_that_the_items_add_up(made, margin, value, rounding):
    score = french.settle(petite(margin, made), configured(rounding="value-nearest-5"))
    assert (score.value, list(score.items[2:])) == (value, rounding)
    assert sum(item.value for item in score.items) == value


def test_a_margin_of_one_rounds_up():
    assert french.settle(petite(1), configured(rounding="margin-up-5")).value == 30


def test_the_taker_takes_the_odd_point_of_the_smallest_equal_split():
    # 25, and 16 over, less 40 for four misères in the defence: 3 points for two to share.
    rules = configured(players=5, split="equal", misere="to-side")
    score = french.settle(petite(16, partner=1, miseres=(2, 2, 3, 4)), rules)
    assert score.scores == (2, 1, -1, -1, -1)


@pytest.mark.parametrize(
    ("oudlers", "error"), [(-1, InvalidValueError), (4, InvalidValueError), (True, WrongTypeError)]
)
def test_there_are_three_oudlers(oudlers, error):
    with pytest.raises(error, match="oudlers"):
        french.target(oudlers)


def test_a_tally_and_an_outcome_are_not_mistaken_for_each_other():
    with pytest.raises(WrongTypeError, match=r"a french\.Tally"):
        french.score(petite(3), french.Rules())
    with pytest.raises(WrongTypeError, match="an Outcome"):
        french.settle(
            Tally(contract=Contract.PETITE, taker=0, points=49, oudlers=2), french.Rules()
        )
