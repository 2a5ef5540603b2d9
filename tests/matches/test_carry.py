"""What one deal leaves to the next, in a match and in a record."""

import random

import pytest

from tarot import FormatError, InvalidValueError, TarotError, matches, play_all, records
from tarot.games import hungarian, slovenian
from tarot.matches import Match

NAMES = ("Ana", "Bea", "Cy", "Dan", "Éva")
SLOVENIAN, HUNGARIAN = slovenian.Rules(), hungarian.Rules()
KLOP = ["pass", "pass", "pass", "klop"]


def play_out(match, opening=()):
    state = play_all(match.state, opening)
    while state.turn is not None:
        state = state.play(state.legal_moves()[0])
    return match.advance(state)


def test_a_klop_gives_everyone_a_radelc_that_costs_100_at_the_end():
    match = play_out(Match.start(SLOVENIAN, NAMES[:4], deals=2, seed=1), KLOP)
    assert match.state.carry_in.radelci == (1, 1, 1, 1)
    assert match.settlement == dict.fromkeys(NAMES[:4], 0)
    match = play_out(match, KLOP)
    assert match.settlement == dict.fromkeys(NAMES[:4], -200)
    written = [sum(deal.state.scores[seat] for deal in match.played) for seat in range(4)]
    assert list(match.totals.values()) == [total - 200 for total in written]


def test_radelci_and_totals_follow_their_players_round_a_table_of_five():
    match = play_out(Match.start(SLOVENIAN, NAMES, deals=2, seed=1), KLOP)
    (first,) = match.played
    assert first.sitting_out == ("Éva",)
    carry = match.state.carry_in
    assert dict(zip(match.seats, carry.radelci, strict=True)) == {
        "Bea": 1, "Cy": 1, "Dan": 1, "Éva": 0
    }  # fmt: skip
    assert carry.totals == (*first.state.scores[1:], 0)
    match = play_out(match, KLOP)
    assert match.settlement == {"Ana": -100, "Bea": -200, "Cy": -200, "Dan": -200, "Éva": -100}


def test_four_passes_double_a_round_of_hungarian_and_the_same_player_deals():
    match = play_out(Match.start(HUNGARIAN, NAMES[:4], deals=6, seed=1), ["pass"] * 4)
    assert match.dealer == match.played[0].dealer
    factors, rng = [], random.Random(1)
    while not match.over:
        state = match.state
        while state.turn is not None:
            state = state.play(rng.choice(state.legal_moves()))
        if not state.void:  # Otherwise try the same cards again.
            factors.append(state.carry_in.factor)
            match = match.advance(state)
    assert factors == [2, 2, 2, 2, 1, 1]


def test_a_match_refuses_its_own_cards_under_another_carry():
    match = play_out(Match.start(SLOVENIAN, NAMES[:4], deals=2, seed=1), KLOP)
    with pytest.raises(TarotError):
        match.advance(SLOVENIAN.start(match.state.deal))
    assert matches.from_json(matches.to_json(match)).state.carry_in == match.state.carry_in


CARRIED = [
    SLOVENIAN.deal(
        seed=1,
        carry=slovenian.Carry(radelci=(2, 0, 1, 0), totals=(0, 35, -70, 10), compulsory_klop=True),
    ),
    HUNGARIAN.deal(seed=1, carry=hungarian.Carry(doubled=(1, 4))),
    HUNGARIAN.deal(seed=1),
]


@pytest.mark.parametrize("write", [records.to_json, records.to_text])
@pytest.mark.parametrize("state", CARRIED)
def test_a_record_keeps_the_carry(state, write):
    again = records.parse(write(state)).replay()
    assert (again, again.carry_in) == (state, state.carry_in)


def test_states_differ_by_their_carry():
    assert CARRIED[1] != CARRIED[2]


@pytest.mark.parametrize("line", ["2 0 1", "2 0 1 x", "2 0 -1 0"])
def test_a_carry_that_cannot_be_is_refused(line):
    text = records.to_text(CARRIED[0]).replace("radelci: 2 0 1 0", f"radelci: {line}")
    with pytest.raises((FormatError, InvalidValueError), match="radelc"):
        records.parse(text).replay()
