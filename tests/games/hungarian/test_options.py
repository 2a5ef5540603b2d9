"""The tournament codes, from the account in harbour-tarock, sections 3.5, 3.7, 4.3 and 4.5."""

import effort
import pytest

from tarot import Card, CardSet, InvalidValueError, WrongTypeError, records, variants
from tarot.games import hungarian
from tarot.games.hungarian import Contract, Rules, Tally
from tarot.testing import check_variant
from tarot.tricks import PASS, Phase

LONE = "harom, pass, pass, pass"
# Seat 1 discards the 14, which frees the call.
FREE = f"{LONE}, discard HN, discard SN, discard DN, discard T14, exchange"


def test_the_xx_may_not_be_discarded(at, refusal):
    script = f"{LONE}, discard HN, discard SN, discard DN, discard CN"
    assert at(f"{script}, discard T20").turn == 3
    assert refusal(at(script, keep_xx=True), "discard T20") == "cannot-discard-xx"
    hand = CardSet.parse("T19 T20 HQ")
    assert hungarian.discardable(hand, rules=Rules(keep_xx=True)) == CardSet.parse("T19 HQ")


def test_a_free_call_may_need_the_xx(at, legal, refusal):
    assert "call T5" in legal(FREE)
    assert legal(FREE, free_call_needs_xx=True) == "call T20"
    assert refusal(at(FREE, free_call_needs_xx=True), "call T5") == "cannot-call"
    assert "call T5" in legal(FREE, "T20/T19", free_call_needs_xx=True)


def test_a_taker_who_calls_an_xx_that_must_be_kept_knows_that_he_has_a_partner(at):
    doubled = f"{FREE}, call T20, announce trull, pass, kontra jatek, pass, pass, kontra trull"
    assert at(doubled).view(0).partner is None
    assert at(doubled, keep_xx=True).view(0).partner == 2


@pytest.mark.parametrize(("word", "drawn"), [("pass", 3), ("ketto", 2), ("egy", 1), ("szolo", 0)])
def test_a_lone_bidder_may_raise_and_promises_nothing(at, legal, word, drawn):
    assert legal(LONE, lone_raise=True) == "pass, ketto, egy, szolo"
    view = at(f"{LONE}, {word}", lone_raise=True).view(0)
    assert (view.taker, view.phase, len(view.hand)) == (0, Phase.DISCARD, 9 + drawn)
    assert (view.contract.draws[0], view.promised) == (drawn, None)


@pytest.mark.parametrize(
    "auction",
    [
        pytest.param("ketto, pass, pass, pass", id="a cue bid stands"),
        pytest.param("pass, pass, pass, harom", id="the last seat has chosen"),
        pytest.param("harom, ketto, pass, pass, tartom, pass", id="he was not alone"),
    ],
)
def test_nobody_else_raises(at, auction):
    assert at(auction, lone_raise=True).phase is Phase.DISCARD


def test_a_raise_is_no_hold(at, refusal):
    state = at(LONE, lone_raise=True)
    assert (refusal(state, "tartom"), refusal(state, "harom")) == ("cannot-hold", "bid-too-low")


def test_a_cue_bid_may_need_a_high_honour():
    rules = Rules.preset("itvb")
    on_pagat, on_xxi = CardSet.parse("T1 T19"), CardSet.parse("T21 T19")
    assert Contract.KETTO in hungarian.legal_bids(on_pagat)
    assert hungarian.legal_bids(on_pagat, rules=rules) == (PASS, Contract.HAROM, Contract.SZOLO)
    assert Contract.KETTO in hungarian.legal_bids(on_xxi, rules=rules)


@pytest.mark.parametrize(("called", "gain"), [("T14", 3), ("T20", 0)])
def test_the_taker_gets_all_six_discards_if_the_called_card_is_one(at, called, gain):
    script = (
        f"{LONE}, discard HN, discard SN, discard DN, discard T14, discard T2, discard T3, "
        f"exchange, call {called}, finish"
    )
    assert at(script, all_discards=True).tally.points == at(script).tally.points + gain


def test_a_tally_with_all_six_discards():
    facts = {"contract": Contract.HAROM, "taker": 0, "points": 94, "volat": hungarian.Side.ATTACK}
    assert hungarian.score(Tally(**facts, all_discards=True)).made
    for wrong in ({}, {"all_discards": True, "partner": 1}):
        with pytest.raises(InvalidValueError, match="discards"):
            Tally(**facts, **wrong)


def test_every_option_is_stored(at):
    unused = [
        "keep_xx",
        "free_call_needs_xx",
        "lone_raise",
        "all_discards",
        "cue_needs_high_honour",
    ]
    defaults = {"players": 4, "doubled_deals": 4} | dict.fromkeys(unused, False)
    assert variants.options(Rules()) == defaults
    state = at(f"{LONE}, egy, finish", lone_raise=True)
    for write in (records.to_text, records.to_json):
        assert records.parse(write(state)).replay() == state


def test_other_rules_are_refused():
    with pytest.raises(WrongTypeError, match=r"hungarian\.Rules"):
        hungarian.discardable([Card.TRUMP_2], rules=variants.get("scarto"))


def test_the_laws_hold():
    check_variant(Rules.preset("itvb"), games=effort.size(1, 3))
