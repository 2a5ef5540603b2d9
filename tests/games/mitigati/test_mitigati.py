"""Mitigati. Rows named for a page are the Turin book's; the others are worked from the rules."""

from random import Random

import pytest
from rigging import cards, discarded, legal, listed, play, refused, rig, winner, with_blanks

from tarot import CardSet, InvalidValueError, WrongTypeError
from tarot.games import mitigati
from tarot.games.mitigati import HONOURS, Bagatto, Declaration, Holding, Rules, Tally

RULES, OPTIONAL = Rules(), Rules(optional_declarations=True)


@pytest.mark.parametrize(
    ("hand", "paid"),
    [
        pytest.param("T20 T1 EX", 20, id="page 94"),
        pytest.param("T20 T1 SK HK", 15, id="pages 94 and 95"),
        ("T20 T1 EX SK HK DK CK T2-10", 52),
        ("T2-10 EX SK", 10),
        ("T21 T1 EX T2-6", 0),
    ],
)
def test_what_each_opponent_pays_for_a_hand(hand, paid):
    assert sum(mitigati.worth(each, RULES) for each in mitigati.declarations(cards(hand))) == paid


BEST = {"bagatto": Bagatto.WON_LAST, "bagatto_holder": 0}
BEST["declarations"] = (
    Declaration(seat=0, holding=Holding.ONORI, count=3),
    Declaration(seat=0, holding=Holding.MITIGATI, count=3),
)


@pytest.mark.parametrize(
    ("points", "events", "options", "scores"),
    [
        ((30, 27, 21), {}, {}, (10, 10, -20)),
        ((40, 25, 13), {}, {}, (20, -10, -10)),
        ((26, 26, 26), {}, {}, (0, 0, 0)),
        ((30, 27, 21), {"bagatto": Bagatto.LOST_EARLY, "bagatto_holder": 2}, {}, (15, 15, -30)),
        ((30, 27, 21), {"bagatto": Bagatto.LOST_LAST, "bagatto_holder": 1}, {}, (40, -50, 10)),
        ((40, 25, 13), BEST, {}, (120, -60, -60)),
        ((40, 25, 13), BEST, {"mitigati_value": 30}, (160, -80, -80)),
        ((40, 25, 13), BEST, {"bagatto_last": 15}, (90, -45, -45)),
        ((40, 25, 13), {}, {"stake": 3}, (6, -3, -3)),
    ],
)
def test_the_score(points, events, options, scores):
    assert mitigati.score(Tally(points=points, **events), Rules(**options)).scores == scores


def test_card_points():
    # Seven tricks, the discard, and the Fool beside them.
    assert mitigati.card_points(with_blanks(mitigati.PACK, "T20 EX SK HK DQ CN SJ", 25)) == 30
    assert mitigati.card_points(cards("T21 T19 S3")) == 1
    assert mitigati.card_points(cards("EX")) == 4
    assert mitigati.card_points(mitigati.PACK.cards) == 78


@pytest.mark.parametrize(
    ("trick", "card"),
    [("T21 T20 T19", "T20"), ("T19 T21 EX", "T21"), ("EX S3 S9", "S9"), ("H10 H1 H2", "H1")],
)
def test_trick_winner(trick, card):
    assert winner(mitigati, trick) == card


@pytest.mark.parametrize(
    ("hand", "trick", "allowed"),
    [("EX T3 H2", "H10", "EX H2"), ("T3 T15 SK", "H10 T9", "T3 T15"), ("T3 SK", "EX", "T3 SK")],
)
def test_playable(hand, trick, allowed):
    assert mitigati.playable(cards(hand), listed(trick)) == cards(allowed)


@pytest.mark.parametrize(
    ("hand", "gone", "allowed"),
    [
        ("EX T20 T21 HK HQ", "", "T21 HQ"),
        ("T1 H2", "", "T1 H2"),
        ("T1 EX H2", "", "H2"),
        pytest.param("T1 H2", "T5", "H2", id="the Bagatto cannot be bared"),
    ],
)
def test_discardable(hand, gone, allowed):
    assert mitigati.discardable(cards(hand), discarded=cards(gone)) == cards(allowed)


def test_onori_tell_a_number_and_show_no_card():
    one = discarded(rig(RULES, "SK HK DK", "CK T2-9", "EX T1"))
    other = discarded(rig(RULES, "SK HK CK", "DK T2-9", "EX T1"))
    view, rng = one.view(2), Random(1)
    assert view.declarations[0] == Declaration(seat=0, holding=Holding.ONORI, count=3)
    assert view.shown[0] == CardSet()
    assert (view, view.describe()) == (other.view(2), other.view(2).describe())
    held = {view.sample(rng).hands[0] & HONOURS for _ in range(40)}
    assert set(map(len, held)) == {3}
    assert len(held) > 1


def test_trionfi_are_laid_on_the_table_with_the_fool():
    view = discarded(rig(RULES, "EX T2-10")).view(1)
    assert view.shown[0] == cards("EX T2-10")
    assert view.sample(Random(1)).hands[0] & cards("EX T1-21") == cards("EX T2-10")


def test_optional_declarations_go_round_from_forehand():
    state = discarded(rig(OPTIONAL, "EX T1 T20"))
    assert (state.turn, legal(state)) == (0, "pass, declare onori, declare mitigati")
    assert refused(state, "declare trionfi") == "lacks-cards"
    state = play(state, "declare mitigati")
    assert refused(state, "declare mitigati") == "already-announced"
    state = play(state, "pass, pass, pass")
    assert [each.holding for each in state.declarations] == [Holding.MITIGATI]
    assert (state.turn, state.phase) == (0, mitigati.Phase.PLAY)


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        ("HK", "cannot-discard-king"),
        ("EX", "cannot-discard-honour"),
        ("T20", "cannot-discard-honour"),
        ("T1", "cannot-discard-bagatto"),
    ],
)
def test_a_refused_discard_has_its_reason(card, reason):
    assert refused(rig(RULES, "", "", "EX T1 T20 HK"), f"discard {card}") == reason


def onori(seat, count):
    return Declaration(seat=seat, holding=Holding.ONORI, count=count)


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        ({"points": (30, 27, 20)}, "add up to 77"),
        ({"points": (39, 39)}, "3 counts"),
        ({"bagatto": Bagatto.WON_LAST}, "both"),
        ({"bagatto": Bagatto.WON_LAST, "bagatto_holder": 3}, "bagatto_holder"),
        ({"declarations": (onori(0, 3), onori(0, 3))}, "twice"),
        ({"declarations": (onori(0, 4), onori(1, 4))}, "only 7"),
    ],
)
def test_a_bad_tally_names_its_cause(facts, cause):
    with pytest.raises(InvalidValueError, match=cause):
        Tally(**{"points": (26, 26, 26)} | facts)


def test_other_bad_input_names_its_cause():
    with pytest.raises(InvalidValueError, match="count of onori"):
        onori(0, 2)
    with pytest.raises(InvalidValueError, match="3 players"):
        Rules(players=4)
    with pytest.raises(InvalidValueError, match="stake"):
        Rules(stake=0)
    with pytest.raises(WrongTypeError, match="Tally"):
        mitigati.score((26, 26, 26), RULES)


def test_the_names_of_the_cards():
    assert list(map(RULES.card_name, listed("EX T1 T20 T21 SK HQ DN CJ"))) == [
        *("Matto", "Bagatto (1)", "Angelo (20)", "Mondo (21)"),
        *("Re di spade", "Donna di coppe", "Cavallo di denari", "Fante di bastoni"),
    ]
