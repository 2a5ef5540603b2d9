"""Faults that other French Tarot engines and scorers have shipped, one test each."""

import random

import pytest
import rigged
from strategies import after, legal, offered, position, run_out, scored, start, trumps

from tarot import CardSet, IllegalMoveError, TarotError, parse_cards
from tarot.games import french

ATTACK, DEFENCE = french.Side.ATTACK, french.Side.DEFENCE
SIMPLE = french.Handful.SIMPLE
CONTRE = "garde-contre, pass, pass, pass, no-slam"


@pytest.mark.parametrize(
    ("hand", "trick", "allowed"),
    [
        pytest.param("EX H8", "T19 T12", "EX H8", id="the Excuse is not a trump"),
        pytest.param("EX H9", "H5", "EX H9", id="the Excuse is allowed when one can follow"),
        pytest.param("H5 T3", "EX", "H5 T3", id="a led Excuse sets no suit"),
        pytest.param("H9 T4 S2", "EX H5", "H9", id="a led Excuse frees only the next player"),
    ],
)
def test_playable(hand, trick, allowed):
    assert french.playable(CardSet.parse(hand), parse_cards(trick)) == CardSet.parse(allowed)


def test_a_higher_card_of_another_suit_does_not_win():
    assert french.trick_winner(parse_cards("C5 C8 H10 C2")) == 1


def test_only_the_called_card_of_its_suit_may_open_play():
    moves = "pass, garde-sans, pass, pass, pass, call HK, no-slam"
    state = position({0: "H2 H3 H4 HK"}, moves=moves, players=5)
    assert {move for move in legal(state) if move.startswith("H")} == {"HK"}


def test_in_a_garde_sans_nobody_sees_the_dog_or_discards():
    moves = "garde-sans, pass, pass, pass"
    state = position({0: "H2"}, "S1 S2 S3 S4 S5 S6", moves)
    assert legal(state) == {"slam", "no-slam"}
    for each in [state, after(state, "no-slam")]:
        with pytest.raises(IllegalMoveError):
            after(each, "discard H2")
        for seat in [0, 1, 2, 3, None]:
            assert not each.view(seat).dog
            assert "S5" not in repr(each.view(seat).to_data())


def test_the_deal_after_a_petit_sec_is_a_new_one():
    rules = french.Rules(players=4)
    rng = random.Random(0)
    void = next(state for _ in range(20_000) if (state := rules.deal(rng=rng, dealer=0)).void)
    assert (void.turn, void.scores, void.history) == (None, (0, 0, 0, 0), ())
    following = rules.deal(rng=rng, dealer=1)
    assert following.deal.hands != void.deal.hands
    assert (following.deal.dealer, following.turn) == (1, 2)


def test_announcing_a_slam_gives_the_lead():
    state = start(french.Rules(players=4), *rigged.deal(4), dealer=0)
    state = after(state, "pass, pass, garde-sans, pass")
    assert after(state, "slam").turn == 3
    assert after(state, "no-slam").turn == 1


def test_a_handful_need_not_be_declined():
    state = position({0: trumps(2, 11)}, moves=CONTRE)
    assert "handful simple" in legal(state)
    assert after(state, "T2").turn == 1


@pytest.mark.parametrize(
    ("players", "sizes"), [(3, "simple"), (4, "simple double"), (5, "simple double triple")]
)
def test_handful_sizes_depend_on_the_table(players, sizes):
    moves = "garde-sans" + ", pass" * (players - 1) + ", call HK" * (players == 5) + ", no-slam"
    state = position({0: trumps(1, 13), 1: trumps(14, 21) + " EX"}, moves=moves, players=players)
    assert offered(state, "handful") == set(sizes.split())


# In the next four a defender holds 17 trumps, so that only the opening trick is in doubt.


def test_the_excuse_belongs_to_a_side_not_a_player():
    held = {0: "HK C1", 1: trumps(5, 21) + " H1", 2: "H2 EX", 3: "H3"}
    state = run_out(position(held, moves=f"{CONTRE}, HK, H1, H2, H3, C1, T21, EX"))
    assert (state.tally.points, state.tally.oudlers) == (6, 0)


def test_the_excuse_is_lost_in_the_last_trick():
    held = {0: "HK C1 EX", 1: trumps(5, 21) + " H1", 2: "H2 S2", 3: "H3 S3"}
    state = run_out(position(held, moves=f"{CONTRE}, HK, H1, H2, H3, C1"), "T5 S2 S3 EX")
    assert (state.tally.points, state.tally.oudlers) == (6, 0)


def test_the_excuse_costs_half_a_point():
    held = {0: trumps(5, 21) + " HK", 1: "H2", 2: "EX", 3: "H3"}
    moves = "pass, pass, garde-contre, pass, no-slam, HK, H2, EX, H3"
    state = run_out(position(held, moves=moves))
    assert (state.tally.points, state.tally.oudlers) == (4, 1)


def test_two_oudlers_in_one_trick_count_as_two():
    held = {0: "T21 H1", 1: trumps(4, 20) + " HK", 2: "T1 T3", 3: "T2"}
    state = run_out(position(held, "EX", f"{CONTRE}, T21, T4, T1, T2, H1"))
    assert (state.tally.points, state.tally.oudlers) == (10, 2)
    assert scored("garde", 45, 2).value == 58


def test_the_dog_of_a_garde_contre_is_the_defences_even_with_a_hidden_partner():
    moves = "garde-contre, pass, pass, pass, pass, call HK, no-slam"
    state = run_out(position({0: trumps(7, 21), 2: "HK EX"}, "SK DK T1", moves, players=5))
    assert (state.tally.partner, state.tally.points, state.tally.oudlers) == (2, 91 - 13.5, 2)


@pytest.mark.parametrize(
    ("contract", "points", "items", "value"),
    [
        pytest.param("garde", 41, {"handfuls": (SIMPLE,)}, 70, id="exactly made wins the handful"),
        pytest.param("petite", 34, {"petit_au_bout": ATTACK}, -22, id="petit au bout's own sign"),
        pytest.param("garde", 40, {"slam_announced": True}, -252, id="a missed slam's own sign"),
        pytest.param("garde", 52, {"handfuls": (SIMPLE,)}, 92, id="a handful goes to the winners"),
        pytest.param("garde", 52, {"handfuls": (SIMPLE, SIMPLE)}, 112, id="two handfuls add up"),
        pytest.param("petite", 34, {}, -32, id="a failure costs the 25 and the margin"),
    ],
)
def test_value_with_two_oudlers(contract, points, items, value):
    score = scored(contract, points, 2, **items)
    assert (score.value, score.scores) == (value, (3 * value, -value, -value, -value))


def test_the_defence_can_make_a_slam():
    assert scored("garde", 3, 0, slam=DEFENCE).value == -356


@pytest.mark.parametrize(("points", "oudlers"), [(50, 5), (92, 2), (10, 3)])
def test_an_impossible_tally_is_refused(points, oudlers):
    with pytest.raises(TarotError):
        scored("garde", points, oudlers)
