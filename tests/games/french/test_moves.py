"""Legal moves with no state, at the edges of each rule."""

import pytest
from strategies import position, run_out

from tarot import Card, CardSet, InvalidValueError, WrongTypeError, parse_cards
from tarot.games import french
from tarot.games.french import Calling, Handful, Options

cards = CardSet.parse
TEN_TRUMPS = "T1 T2 T3 T4 T5 T6 T7 T8 T9 T10"


@pytest.mark.parametrize(("hand", "trick", "allowed"), [
    pytest.param("T3 S2 HK", "", "T3 S2 HK", id="any card may be led"),
    pytest.param("T3 S2 HK", "S1", "S2", id="the ace of spades is a spade"),
    pytest.param("T3 T15 HK", "S1", "T3 T15", id="any trump beats the ace of spades"),
    pytest.param("T3 T15 SK", "H10 T9", "T15", id="overtrump, and nothing else"),
    pytest.param("EX T3 T21 SK", "T20", "EX T21", id="go higher on a trump lead"),
    pytest.param("T3 T5 SK", "H10 T21", "T3 T5", id="undertrump when you cannot go higher"),
    pytest.param("H2 SK", "H3 H4 H5 H6", "H2", id="the fifth player follows too"),
])  # fmt: skip
def test_playable(hand, trick, allowed):
    assert french.playable(cards(hand), parse_cards(trick)) == cards(allowed)


@pytest.mark.parametrize(("hand", "allowed"), [
    pytest.param("H2 H3 S2", "S2", id="another suit must be led"),
    pytest.param("H2 HK", "HK", id="or the called card"),
    pytest.param("H2 T2", "T2", id="or a trump"),
    pytest.param("H2 H3", "H2 H3", id="unless there is nothing else"),
])  # fmt: skip
def test_the_opening_lead_after_a_call(hand, allowed):
    assert french.playable(cards(hand), [], opening_call=Card.KING_OF_HEARTS) == cards(allowed)


@pytest.mark.parametrize(("trick", "usually", "after_a_sweep"), [
    ("EX C5 HK C8", 3, 0),
    ("C5 EX HK C8", 3, 3),
    ("S1 T1 SK", 1, 1),
    ("H1 H2 H3 H4 H5", 4, 4),
])  # fmt: skip
def test_only_an_excuse_on_lead_can_win(trick, usually, after_a_sweep):
    assert french.trick_winner(parse_cards(trick)) == usually
    assert french.trick_winner(parse_cards(trick), excuse_wins=True) == after_a_sweep


def test_no_table_has_a_sixth_player():
    with pytest.raises(InvalidValueError, match="at most 4"):
        french.playable(cards("SK"), parse_cards("H1 H2 H3 H4 H5"))
    with pytest.raises(InvalidValueError, match="at most 5"):
        french.trick_winner(parse_cards("H1 H2 H3 H4 H5 H6"))


def test_the_excuse_flag_is_a_boolean():
    with pytest.raises(WrongTypeError, match="excuse_wins"):
        french.trick_winner(parse_cards("EX H2"), excuse_wins="no")


def test_only_five_players_call():
    assert french.callable_cards(cards("H2"), Options(players=4)) == CardSet()


def test_four_kings_are_all_that_a_call_of_a_queen_needs():
    kings = cards("SK HK DK CK")
    assert french.callable_cards(kings, Options(players=5)) == kings | cards("SQ HQ DQ CQ")


def test_a_free_call_shows_nothing_of_the_takers_hand():
    state = french.Rules(players=5, call=Calling.ANY_CARD).deal(seed=1)
    for move in ("garde-sans", "pass", "pass", "pass", "pass", "call H2"):
        state = state.play(state.rules.parse_move(move))
    assert state.view(None).unseen == state.deal.cards


def test_a_full_discard_takes_no_more():
    full = cards("H1 H2 H3 H4 H5 H6")
    assert french.discardable(cards("S2 T5"), Options(), discarded=full) == CardSet()


def test_a_full_handful_takes_no_more_and_a_short_hand_shows_nothing():
    hand, shown = cards(f"{TEN_TRUMPS} T11"), cards(TEN_TRUMPS)
    assert french.showable(hand, Handful.SIMPLE, Options(), shown=shown) == CardSet()
    assert french.showable(hand, Handful.DOUBLE, Options()) == CardSet()


def test_no_card_is_left_at_the_end():
    state = run_out(position({0: "EX S1"}, moves="garde-sans, pass, pass, pass, no-slam"))
    assert state.hands == (CardSet(),) * 4
