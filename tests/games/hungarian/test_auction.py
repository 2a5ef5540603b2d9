"""Seat 0 has the skíz and XIX, seat 1 the XXI and XVIII, seat 2 the XX, seat 3 the pagát."""

import pytest

from tarot import Card, CardSet, InvalidValueError, WrongTypeError
from tarot.games import hungarian
from tarot.games.hungarian import HOLD, Carry, Contract
from tarot.tricks import PASS, Phase, Side

YIELD = "harom, ketto, pass, pass"


@pytest.mark.parametrize(("script", "swap", "allowed"), [
    pytest.param("", "", "pass, harom, ketto, szolo", id="one step needs the XIX"),
    pytest.param("pass", "", "pass, harom, egy, szolo", id="two steps need the XVIII"),
    pytest.param("pass, pass", "", "pass", id="no honour, no bid"),
    pytest.param("harom", "", "pass, ketto, szolo", id="a solo over three is two steps"),
    pytest.param("pass, pass, pass", "", "pass, harom, ketto, egy, szolo", id="fourth may jump"),
    pytest.param("pass, pass, pass", "T1/T5", "pass, harom", id="fourth may try with no honour"),
    pytest.param("harom, pass, pass", "T1/T5", "pass", id="but only after three passes"),
    pytest.param("ketto", "", "pass, egy, szolo", id="no second cue bid"),
    pytest.param(YIELD, "", "tartom, egy", id="steps count from the hold"),
    pytest.param(YIELD, "T18/T19", "tartom, szolo", id="two steps above the hold"),
    pytest.param(YIELD, "T20/T19", "pass, tartom", id="the XX and the skiz yield"),
    pytest.param(YIELD, "T20/T19 EX/T21", "pass, tartom", id="the XX and the XXI yield"),
    pytest.param(YIELD, "T20/T19 EX/T1", "tartom", id="the XX and the pagat do not"),
    pytest.param("pass, harom, pass, ketto", "", "tartom, szolo", id="nor later seats without it"),
    pytest.param("harom, ketto, pass, egy", "", "pass, tartom, szolo", id="no yield with three"),
    pytest.param("harom, ketto, pass, egy, tartom", "", "pass, szolo", id="held only once"),
    pytest.param("harom, ketto, pass, egy, pass", "", "pass, tartom", id="the second may hold"),
    pytest.param("szolo", "", "pass", id="only a bidder holds"),
])  # fmt: skip
def test_bids(legal, script, swap, allowed):
    assert legal(script, swap) == allowed


def test_the_published_auction_that_ends_in_a_held_solo(at):
    state = at("harom, ketto, pass, egy, tartom, pass, szolo, tartom")
    assert [seat for seat, _ in state.history] == [0, 1, 2, 3, 0, 1, 3, 0]
    assert (state.taker, state.contract, state.view(1).promised) == (0, Contract.SZOLO, None)


def test_the_published_cue_bid(at, legal):
    script = "harom, pass, pass, egy, szolo, pass"
    state = at(script, "T19/T16")
    assert (state.taker, state.contract) == (0, Contract.SZOLO)
    assert [state.view(None).side_of(seat) for seat in (1, 3)] == [Side.DEFENCE, Side.ATTACK]
    assert state.side_of(3) is Side.ATTACK
    assert legal(f"{script}, exchange", "T19/T16") == "call T19"


@pytest.mark.parametrize(("script", "swap", "taker", "promised"), [
    pytest.param(f"{YIELD}, pass", "T20/T19", 1, Card.TRUMP_20, id="yielded"),
    pytest.param("harom, szolo, pass, pass, tartom", "", 0, Card.TRUMP_18, id="held at solo"),
    pytest.param("ketto, egy, pass, szolo, pass, pass", "", 3, Card.TRUMP_19, id="a third wins"),
    pytest.param("ketto, egy, pass, pass, tartom, pass", "", 0, None, id="the cue bidder wins"),
    pytest.param("ketto, pass, pass, pass", "", 0, None, id="nobody accepts"),
    pytest.param(f"{YIELD}, tartom, pass", "", 0, None, id="a pass after the hold is no yield"),
])  # fmt: skip
def test_what_must_be_called(at, script, swap, taker, promised):
    view = at(script, swap).view(None)
    assert (view.taker, view.promised) == (taker, promised)


def test_a_held_solo_ends_the_auction_with_a_bidder_unheard(at):
    assert at("harom, ketto, pass, szolo, tartom", "T19/T16").phase is Phase.DISCARD


def test_a_lone_bidder_cannot_raise_himself(at, refusal):
    assert refusal(at("harom, pass, pass, pass"), "ketto") == "wrong-phase"


@pytest.mark.parametrize(("script", "move", "reason"), [
    ("pass, pass", "harom", "no-honour"),
    ("", "tartom", "cannot-hold"),
    ("harom", "harom", "bid-too-low"),
    ("", "egy", "false-cue-bid"),
    (YIELD, "pass", "cannot-yield"),
])  # fmt: skip
def test_refusals(at, refusal, script, move, reason):
    assert refusal(at(script), move) == reason


def test_a_trial_that_draws_no_honour_pays_the_game_to_each(at, refusal):
    state = at("pass, pass, pass, harom", "T1/T5", carry=Carry(doubled=(2,)))
    assert refusal(state, "discard HN") == "must-concede"
    end = state.play(hungarian.ThrowIn.CONCEDE)
    assert (end.scores, end.result, end.void) == ((2, 2, 2, -6), "harom conceded", False)
    assert (end.carry_out, end.side_of(0)) == (Carry(doubled=(1,)), Side.DEFENCE)


def test_a_trial_that_draws_an_honour_is_played(at, refusal):
    state = at("pass, pass, pass, harom", "T1/HN")
    assert refusal(state, "concede") == "cannot-concede"
    assert state.view(0) == at("pass, pass, pass, harom", "T1/T5").view(0)


def test_bids_with_no_state():
    hand, said = CardSet.parse("EX T19"), [Contract.HAROM, Contract.KETTO, PASS, PASS]
    assert hungarian.legal_bids(hand, said) == (HOLD, Contract.EGY)
    assert hungarian.legal_bids(hand, [PASS] * 4) == ()
    for impossible in [HOLD], [PASS] * 5, [Contract.EGY, Contract.KETTO]:
        with pytest.raises(InvalidValueError, match="cannot have been"):
            hungarian.legal_bids(hand, impossible)
    with pytest.raises(WrongTypeError):
        hungarian.legal_bids(hand, ["pass"])
