"""Seat 0 has called seat 2, unless a test says otherwise."""

import pytest

from tarot.games.hungarian import Bonus, Holding, Pledge, Tarokks
from tarot.tricks import Phase, Side

CALLED = "harom, pass, pass, pass, exchange, call T20"
EIGHT = "T4/HQ T8/SJ T12/C10"  # Seat 0 keeps eight trumps.
NINE = f"{EIGHT} T16/HK"
PAGAT_CUE = "harom, pass, pass, egy, tartom, pass, exchange, call T19"
A, D = Side.ATTACK, Side.DEFENCE


def test_three_bare_passes_end_the_round(at):
    assert at(f"{CALLED}, pass, pass, pass").phase is Phase.ANNOUNCE
    assert at(f"{CALLED}, pass, pass, pass, pass").phase is Phase.PLAY
    late = f"{CALLED}, pass, pass, pass, kontra jatek, pass, pass, pass"
    assert (at(late).phase, at(late).turn) == (Phase.ANNOUNCE, 2)
    assert at(f"{late}, pass").phase is Phase.PLAY


def test_the_seat_after_the_dealer_leads_whoever_took(at):
    assert at("pass, harom, pass, pass, exchange, call T20, pass, pass, pass, pass").turn == 0


def test_the_sides_double_in_turn_up_to_32(at, legal):
    words = "kontra", "rekontra", "szubkontra", "hirskontra", "mordkontra"
    script = f"{CALLED}, announce trull, " + ", ".join(f"pass, {word} trull" for word in words)
    assert at(script).pledges == (Pledge(Bonus.JATEK, 0), Pledge(Bonus.TRULL, 0, (1, 2, 3, 0, 1)))
    assert at(script).pledges[1].factor == 32
    assert "kontra" not in legal(f"{script}, pass")


@pytest.mark.parametrize(("said", "swap", "move", "reason"), [
    ("", "", "kontra jatek", "cannot-double"),
    ("pass", "", "kontra trull", "cannot-double"),
    ("pass", "", "rekontra jatek", "cannot-double"),
    ("pass", "", "announce trull", "must-show-side"),
    ("pass, kontra jatek, pass", "", "announce trull", "must-show-side"),
    ("announce trull, pass, pass", "", "announce trull", "already-announced"),
    ("announce volat, pass, pass", "", "announce duplajatek", "double-after-volat"),
    ("announce duplajatek", "", "announce volat", "double-with-volat"),
    ("", "", "nyolc-tarokk", "wrong-trump-count"),
    ("", NINE, "nyolc-tarokk", "wrong-trump-count"),
    ("nyolc-tarokk", EIGHT, "nyolc-tarokk", "already-declared"),
    ("", EIGHT, "announce pagatultimo", "must-declare-trumps"),
    ("pass, kontra jatek, announce pagatultimo, pass, pass, pass", NINE, "kontra pagatultimo",
     "must-declare-trumps"),
])  # fmt: skip
def test_refusals(at, refusal, said, swap, move, reason):
    assert refusal(at(f"{CALLED}, {said}", swap), move) == reason


@pytest.mark.parametrize(("said", "move"), [
    pytest.param("pass, pass", "announce trull", id="the partner follows the taker"),
    pytest.param("pass, kontra jatek", "announce trull", id="a kontra shows a defender"),
    pytest.param("pass, kontra jatek, pass, pass", "announce trull", id="his partner follows him"),
    pytest.param("pass, kontra jatek, pass, rekontra jatek", "announce trull", id="a rekontra"),
    pytest.param("pass, kontra jatek, pass, rekontra jatek, pass", "announce trull",
                 id="once the partner is known, all are"),
    pytest.param("announce duplajatek, pass, pass", "announce volat", id="volat in a later turn"),
    pytest.param("announce volat, pass, kontra jatek", "announce duplajatek",
                 id="the other side's volat bars nothing"),
    pytest.param("announce trull, pass, kontra jatek", "announce trull", id="both sides"),
])  # fmt: skip
def test_what_may_be_said(legal, said, move):
    assert move in legal(f"{CALLED}, {said}")


def test_two_defenders_show_the_partner_unless_the_taker_may_be_alone(at, legal):
    said = "announce trull, pass, kontra jatek, pass, kontra trull, pass"
    sure = f"harom, pass, pass, pass, exchange, call T19, {said}"
    assert "announce volat" in legal(sure, "T19/T20 T19/T16")
    assert at(sure, "T19/T20 T19/T16").view(None).sides == (A, D, D, A)
    state = at(f"{CALLED}, {said}", "T20/T16")
    assert "announce volat" not in legal(f"{CALLED}, {said}", "T20/T16")
    assert (state.view(None).side_of(3), state.view(0).side_of(3)) == (None, A)


def test_a_kontra_that_could_mean_either_side_goes_with_the_last_speaker(at, refusal):
    both = f"{CALLED}, announce trull, pass, kontra jatek, announce trull, pass"
    assert refusal(at(both), "kontra trull") == "must-show-side"
    by_partner = at(f"{both}, rekontra jatek, kontra trull").pledges
    assert [pledge.doubled_by for pledge in by_partner[1:]] == [(), (2,)]
    by_defender = at(f"{both}, pass, kontra trull").pledges
    assert [pledge.doubled_by for pledge in by_defender[1:]] == [(3,), ()]


def test_declaring_trumps_shows_no_side_and_keeps_the_round_going(at):
    script = f"{CALLED}, pass, pass, pass, nyolc-tarokk, pass"
    swap = "T7/CQ T11/H1"
    state = at(script, swap)
    assert (state.phase, state.view(0).side_of(3)) == (Phase.ANNOUNCE, None)
    assert "Declared  seat 3: nyolc tarokk" in state.view(0).describe()
    assert at(f"{script}, finish", swap).tally.holdings == (Holding(3, Tarokks.NYOLC),)


def test_undeclared_trumps_are_claimed_at_the_end(at):
    holdings = at(f"{CALLED}, finish", NINE).tally.holdings
    assert holdings == (Holding(0, Tarokks.KILENC, declared=False),)


def test_a_cue_bid_on_the_pagat_binds_to_the_ultimo(at, legal, refusal):
    turn = f"{PAGAT_CUE}, pass, pass, pass"
    assert refusal(at(turn, "T19/T16"), "pass") == "must-announce-ultimo"
    assert legal(f"{turn}, announce pagatultimo", "T19/T16").startswith("pass")
    assert legal(turn, "T19/T16 T1/T21").startswith("pass")


def test_the_partner_can_announce_it_for_him(legal):
    script = f"{PAGAT_CUE}, announce pagatultimo, pass, pass, pass"
    assert legal(script, "T19/T16").startswith("pass")


def test_it_binds_a_cue_bidder_who_wins_and_draws_a_high_honour(at, refusal):
    state = at("ketto, pass, pass, pass, exchange, call T20", "EX/T1 EX/HN")
    assert refusal(state, "pass") == "must-announce-ultimo"
