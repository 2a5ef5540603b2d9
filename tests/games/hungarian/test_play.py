import pytest

from tarot import Card, CardSet
from tarot.cards import parse_cards
from tarot.games import hungarian
from tarot.tricks import Side

CALLED = "harom, pass, pass, pass, exchange, call T20"
PASSES = "pass, pass, pass, pass"


def test_the_pack():
    suits = "SK SQ SN SJ S10 HK HQ HN HJ H1 DK DQ DN DJ D1 CK CQ CN CJ C10"
    trumps = " ".join(f"T{number}" for number in range(21, 0, -1))
    assert hungarian.PACK.order == parse_cards(f"EX {trumps} {suits}")
    assert hungarian.card_points(hungarian.PACK.cards) == 94
    values = [hungarian.card_points([card]) for card in parse_cards("EX T21 T1 HK HQ HN HJ H1 T20")]
    assert values == [5, 5, 5, 5, 4, 3, 2, 1, 1]


def test_names_and_words():
    rules = hungarian.Rules()
    names = [rules.card_name(card) for card in parse_cards("T1 T4 T19 D1 C10 SN")]
    assert names == ["pagát", "IIII", "XIX", "káró ász", "treff tízes", "pikk lovas"]
    assert rules.parse_move("Kettő") is hungarian.Contract.KETTO
    assert repr(hungarian.Rules.preset("pagat")) == "Rules(players=4)"


@pytest.mark.parametrize(("hand", "trick", "ultimo", "allowed"), [
    pytest.param("EX H1 HK SK", "HQ", False, "H1 HK", id="follow suit, with no duty to beat"),
    pytest.param("EX T2 SK", "HQ T9", False, "EX T2", id="else any trump"),
    pytest.param("EX SK", "T2", False, "EX", id="the skiz is a plain trump"),
    pytest.param("SK DJ", "HQ", False, "SK DJ", id="else anything"),
    pytest.param("T1 SK", "", True, "SK", id="an announced pagat is not led"),
    pytest.param("T1 SK", "HQ", True, "T1", id="but it can be forced out"),
])  # fmt: skip
def test_playable(hand, trick, ultimo, allowed):
    got = hungarian.playable(CardSet.parse(hand), parse_cards(trick), ultimo=ultimo)
    assert got == CardSet.parse(allowed)


@pytest.mark.parametrize(("trick", "winner"), [
    ("H1 HJ SK DK", 1), ("HK T1 HQ HN", 1), ("T1 T21 EX T2", 2),
])  # fmt: skip
def test_trick_winner(trick, winner):
    assert hungarian.trick_winner(parse_cards(trick)) == winner


def test_an_ultimo_binds_the_pagat_of_that_side_alone(at, legal, refusal):
    script = f"{CALLED}, announce pagatultimo, {PASSES}, T7, T6"
    assert refusal(at(script, "T1/T5"), "T1") == "must-keep-pagat"
    assert "T1," in legal(f"{script}, T5")


def test_the_partner_is_secret_until_the_called_card_falls(at):
    script = f"{CALLED}, {PASSES}, T7, T6"
    assert [at(script).view(seat).side_of(2) for seat in (0, 1, 3, None)] == [None] * 4
    assert at(script).view(2).side_of(1) is Side.DEFENCE
    assert at(f"{script}, T20").view(None).sides == (Side.ATTACK, Side.DEFENCE) * 2


def test_a_published_deal_card_by_card(at):
    """The third practice deal in docs/hungarian.md of github.com/smatkovi/harbour-tarock."""
    end = at(
        "harom, pass, ketto, pass, tartom, pass,"
        "discard SJ, discard C10, discard SN, discard D1, discard H1, discard CQ, exchange,"
        f"call T19, nyolc-tarokk, announce pagatultimo, {PASSES},"
        "SK, SQ, T4, S10,  T7, T10, T5, T3,  DQ, T13, T16, DK,  T8, T14, T6, T9,"
        "T19, T11, T15, T12,  CK, CJ, T17, CN,  T18, T21, EX, T2,  HQ, DJ, T20, HN,"
        "T1, HK, HJ, DN",
        hands=(
            "T20 T18 T17 T15 T5 T1 SK SJ C10",
            "T21 T12 T8 T3 HK CN SQ SN D1",
            "EX T19 T14 T4 H1 HJ HQ DK CK",
            "T11 T10 T6 T2 DQ DJ CJ CQ S10",
        ),
        talon="T9 T13 T16 HN T7 DN",
    )
    assert (end.tally.points, end.scores, end.result) == (70, (37, -35, 33, -35), "ketto made")
    assert end.called is Card.TRUMP_19
    assert "took 70 of the 94 card points, and needed 48" in end.narrate()
