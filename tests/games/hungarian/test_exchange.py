"""The talon, the discards, annulment, the call, and the doubled rounds."""

import pytest

from tarot import Card, CardSet, InvalidValueError, WrongTypeError, records
from tarot.games import hungarian
from tarot.games.hungarian import Carry
from tarot.tricks import Side

THREE = "harom, pass, pass, pass"
DRAWN = f"{THREE}, discard HN, discard SN, discard DN"
XX_DISCARDED = f"{DRAWN}, discard CN, discard T20, discard H1, exchange"
PASSED = "pass, pass, pass, pass"
cards = CardSet.parse


@pytest.mark.parametrize(("bid", "drawn_by"), [
    ("harom", (3, 3, 3, 0, 1, 2)),
    ("ketto", (3, 3, 0, 0, 1, 2)),
    ("egy", (3, 0, 0, 1, 1, 2)),
    ("szolo", (0, 0, 1, 1, 2, 2)),
])  # fmt: skip
def test_all_four_share_the_talon_and_discard_back_to_nine(at, bid, drawn_by):
    view = at(f"pass, pass, pass, {bid}").view(0)
    assert view.drawn_by == drawn_by
    assert [card is not None for card in view.talon] == [by == 0 for by in drawn_by]
    assert at(f"pass, pass, pass, {bid}, exchange").view(0).hand_sizes == (9, 9, 9, 9)


@pytest.mark.parametrize(("script", "swap", "move", "reason"), [
    (THREE, "", "discard HK", "cannot-discard-king"),
    (THREE, "", "discard EX", "cannot-discard-honour"),
    (THREE, "", "annul", "wrong-phase"),
    ("harom, szolo, pass, pass, tartom", "", "discard T18", "cannot-discard-promised"),
    ("pass, harom, pass, ketto, pass, discard HN, discard SN, discard DN, discard CN", "T20/T18",
     "discard T20", "cannot-discard-promised"),
    (f"{DRAWN}, discard CN, discard DJ, discard H1", "", "skart 1", "false-report"),
    (f"{DRAWN}, discard CN, discard DJ, discard H1", "", "annul", "cannot-annul"),
    (f"{THREE}, exchange", "", "call T18", "cannot-call"),
    (XX_DISCARDED, "", "call T21", "cannot-call"),
    (XX_DISCARDED, "", "call HK", "cannot-call"),
    (f"{THREE}, discard T7, exchange", "", "call T7", "cannot-call"),
    ("harom, szolo, pass, pass, tartom, exchange", "", "call T20", "must-call-promised"),
])  # fmt: skip
def test_refusals(at, refusal, script, swap, move, reason):
    assert refusal(at(script, swap), move) == reason


def test_a_cue_bidder_who_wins_may_discard_his_card(legal):
    assert "discard T19" in legal("ketto, pass, pass, pass")


def test_the_taker_shows_his_trumps_once_all_have_discarded_and_others_only_count(at):
    script = f"{THREE}, discard T7, discard SN, discard DN, discard T6, discard DJ, discard H1"
    assert at(script).view(3).discards[0] == CardSet()
    view = at(f"{script}, skart 1, skart 1, tiszta, tiszta").view(3)
    assert view.discards == (cards("T7"), CardSet(), CardSet(), cards("H1"))
    assert "Skart     seat 1: 1 trump" in view.describe()


@pytest.mark.parametrize(("hand", "discarded", "allowed"), [
    ("SK HK DK CK EX T20", "", True),
    ("SK HK DK CK EX T20", "T5", True),
    ("SK HK DK HQ", "", True),
    ("T21 HQ", "", True),
    ("T1 HQ", "", True),
    ("T21 T1 HQ", "", True),
    ("EX HQ", "", False),
    ("T21 T2 HQ", "", False),
    ("T21 HQ", "T2", False),
    ("HQ", "T2", False),
])  # fmt: skip
def test_who_may_annul(hand, discarded, allowed):
    assert hungarian.may_annul(cards(hand), discarded=cards(discarded)) is allowed


def test_an_annulled_deal_is_void_and_shows_the_hand(at):
    script = f"{DRAWN}, discard CN, discard DJ, discard H1, tiszta"
    kings = "HK/T6 SK/T10 CK/T14"
    assert at(script, kings).turn == at(script).turn
    end = at(f"{script}, annul", kings)
    assert (end.void, end.result, end.carry_out) == (True, "annulled", Carry(doubled=(4,)))
    view = end.view(None)
    assert view.open_hands == (None, end.hands[1], None, None)
    assert end.rules.view_from_data(view.to_data()) == view


def test_the_view_of_a_deal_annulled_for_want_of_trumps_can_be_read_back(at):
    swap = "T18/SQ T14/CJ T10/CQ T6/D1"
    end = at(f"{DRAWN}, discard CN, discard DJ, discard H1, tiszta, annul", swap)
    assert end.rules.view_from_data(end.view(0).to_data()) == end.view(0)


@pytest.mark.parametrize(("hand", "discarded", "allowed"), [
    pytest.param("EX T19", "", "T20", id="the XX"),
    pytest.param("EX T20", "", "T19 T20", id="the next, or himself"),
    pytest.param("T20 T19 T18 T16", "", "T17 T20", id="the highest that he lacks"),
    pytest.param("T20 T18", "T19", "T17 T20", id="never his own discard"),
    pytest.param("T18", "T20", "T19", id="not even the XX"),
])  # fmt: skip
def test_the_call(hand, discarded, allowed):
    assert hungarian.callable_cards(cards(hand), discarded=cards(discarded)) == cards(allowed)


def test_only_another_seats_discarded_trump_frees_the_call(legal):
    assert legal(XX_DISCARDED) == ", ".join(f"call T{number}" for number in range(2, 21))
    assert legal(f"{THREE}, discard T7, exchange") == "call T20"
    assert legal("harom, szolo, pass, pass, tartom, discard T6, exchange") == "call T18"


def test_a_taker_who_calls_his_own_xx_is_alone_in_secret(at):
    state = at(f"{THREE}, exchange, call T20", "T20/T7")
    assert state.partner is None
    assert state.view(0).sides == (Side.ATTACK, *[Side.DEFENCE] * 3)
    assert state.view(1) == at(f"{THREE}, exchange, call T20").view(1)


def test_who_discarded_the_called_card_must_kontra_and_the_taker_is_alone(at, legal, refusal):
    script = f"{XX_DISCARDED}, call T20, pass"
    assert legal(f"{script}, pass") == "kontra jatek"
    state = at(f"{script}, pass")
    assert refusal(state, "pass") == "must-kontra"
    assert (state.partner, state.view(2).side_of(3)) == (None, Side.DEFENCE)
    assert state.view(0).side_of(3) is None
    assert legal(f"{script}, kontra jatek, pass").startswith("pass")


def test_void_deals_start_rounds_that_overlap_and_run_out(at):
    carry, factors = None, []
    played = f"{THREE}, exchange, finish"
    for script in PASSED, played, played, PASSED, *[played] * 5:
        state = at(script, carry=carry)
        carry = state.carry_out
        if not state.void:
            factors.append(state.scores[0] // at(played).scores[0])
    assert factors == [2, 2, 4, 4, 2, 2, 1]
    assert at(PASSED).result == "all passed"
    assert (at().carry_out, at().result, at().side_of(0)) == (None, None, None)
    assert hungarian.Rules().same_dealer_redeals


@pytest.mark.parametrize(("deals", "doubled"), [(5, (5,)), (0, ())])
def test_the_length_of_a_doubled_round(at, deals, doubled):
    assert at(PASSED, doubled_deals=deals).carry_out == Carry(doubled=doubled)


def test_at_most_32_rounds_overlap(at):
    assert at(PASSED, carry=Carry(doubled=(4,) * 32)).carry_out.factor == 2**32


@pytest.mark.parametrize("doubled", [(4,), (1, 4)])
@pytest.mark.parametrize("write", [records.to_json, records.to_text])
def test_a_record_keeps_the_carry(at, write, doubled):
    state = at(f"{THREE}, exchange, finish", carry=Carry(doubled=doubled))
    assert records.parse(write(state)).replay() == state


@pytest.mark.parametrize(("error", "attempt"), [
    (InvalidValueError, lambda: Carry(doubled=(0,))),
    (InvalidValueError, lambda: Carry(doubled=(1,) * 33)),
    (WrongTypeError, lambda: Carry(doubled=4)),
    (InvalidValueError, lambda: hungarian.Rules().deal(carry=Carry(doubled=(5,)))),
    (InvalidValueError, lambda: hungarian.Rules(players=5)),
    (InvalidValueError, lambda: hungarian.Rules(doubled_deals=3)),
    (InvalidValueError, lambda: hungarian.discardable(cards("H2"))),
    (InvalidValueError, lambda: hungarian.discardable(cards("HQ"), promised=Card.TRUMP_5)),
    (InvalidValueError, lambda: hungarian.may_annul(cards("HQ"), discarded=cards("HK"))),
    (InvalidValueError, lambda: hungarian.card_name(Card.TWO_OF_HEARTS)),
    (WrongTypeError, lambda: hungarian.card_name("HK")),
])  # fmt: skip
def test_bad_input(error, attempt):
    with pytest.raises(error):
        attempt()
