"""Ottocento. Cases named for a source are its own; the others are worked from the rules."""

from random import Random

import pytest
from referees import ottocento as referee
from rigging import (
    cards,
    discarded,
    finished,
    legal,
    listed,
    play,
    refused,
    rig,
    winner,
    with_blanks,
)

from tarot import CardSet, InvalidValueError, WrongTypeError
from tarot.games import ottocento
from tarot.games.ottocento import DECLARE, PACK, PASS, Carry, GoingOut, Rules, Tally

RULES, AT_ONCE = Rules(), Rules(going_out=GoingOut.DECLARATION)


@pytest.mark.parametrize(
    ("held", "sequences", "cricche"),
    [
        pytest.param("T21 T20 T18 T17", 15, 0, id="Parlett: a grande"),
        pytest.param("T21 T20 T19 T18 EX T1 T15", 25, 36, id="Parlett: two gaps running"),
        pytest.param("SK SQ T1 S1", 15, 0, id="Parlett: a suit"),
        pytest.param("S1 H1 D1 C1 T1 EX", 25, 0, id="Parlett: aces"),
        ("T21 T19 EX T16 T15", 10, 0),
        ("T21 T19 EX T1 T16", 20, 18),
        ("T21 EX T1 T17", 0, 18),
        ("SK S1 EX T1", 0, 0),
        ("SK SQ HK HN DK DJ EX", 60, 17),
        ("SK HK DK SQ HQ DQ SJ HJ DJ", 60, 86),
        pytest.param(str(PACK.cards), 550, 296, id="the pack, with Barilli's 148 doubled"),
        pytest.param("EX T1-21", 105 + 25, 36, id="the old example: a full grande, and the Moors"),
        ("T2 T3 T1", 10, 0),
        ("T2 T3", 0, 0),
        ("SN HN DN", 0, 13),
    ],
)
def test_combinations(held, sequences, cricche):
    found = ottocento.combinations(cards(held))
    totals = [sum(c.points for c in found if c.is_sequence is kind) for kind in (True, False)]
    assert totals == [sequences, cricche]
    assert ottocento.combination_points(cards(held)) == sequences + cricche


@pytest.mark.parametrize(("lacking", "points"), [("", 105), ("T19 T16 T13 T11", 40)])
def test_the_grande_of_the_old_bolognese_example(lacking, points):
    grande = ottocento.combinations(cards("EX T1-21") - cards(lacking))[0]
    assert (grande.name, grande.points) == ("grande", points)


def test_card_points():
    assert ottocento.card_points(cards("T1 SN")) == 7  # Barilli's example.
    assert (len(PACK.cards), ottocento.card_points(PACK.cards)) == (62, 87)
    # Three tricks, whether the Matto fell in one of them or elsewhere; and the last trick.
    for size in (12, 13):
        assert ottocento.card_points(with_blanks(PACK, "T21 SK HQ EX", size)) + 6 == 27


def test_a_side_with_every_trick_has_the_discard_and_the_matto_and_the_other_its_declaration():
    state = discarded(rig(RULES, "T7-21", "EX SK HK DK", "T1-6"))
    state = finished(play(state, "pass, declare, pass, pass"))
    declared = state.declarations[0].points
    assert declared >= 17
    assert state.scores == (939, declared, 939, declared)


def test_the_score_is_written_by_both_partners():
    tally = Tally(points=(27, 66), combinations=(0, 140), declared=(15, 0))
    assert ottocento.score(tally).scores == (42, 206, 42, 206)


@pytest.mark.parametrize(
    ("trick", "card"),
    [
        ("T5 T2 T1 EX", "T2"),
        ("T2 T6 T5 T4", "T6"),
        ("T20 T21 T19 T18", "T21"),
        ("S1 S6 HK DK", "S6"),
        ("H10 H1 H6 SK", "H1"),
        ("EX D10 D7 SK", "D7"),
    ],
)
def test_trick_winner(trick, card):
    assert winner(ottocento, trick) == card


def test_playable_and_discardable():
    assert ottocento.playable(cards("EX T3 H6"), listed("HK")) == cards("EX H6")
    assert ottocento.playable(cards("T3 T15 SK"), listed("HK T9")) == cards("T3 T15")
    assert ottocento.playable(cards("T3 SK"), listed("EX")) == cards("T3 SK")
    assert ottocento.discardable(cards("EX T1 T2 T19 T20 T21 HK HQ")) == cards("T2 T19 HQ")


@pytest.mark.parametrize("seed", range(25))
def test_a_declaration_shows_the_cards_that_count_and_no_other(seed):
    state = discarded(RULES.deal(seed=seed))
    for _ in range(4):
        seat, due = state.turn, referee.counting(map(str, state.hands[state.turn]))
        assert (DECLARE in state.legal_moves()) is bool(due)
        state = state.play(DECLARE if due else PASS)
        assert set(map(str, state.view(None).shown[seat])) == due
    view = state.view(None)
    for hand, shown in zip(view.sample(Random(seed)).hands, view.shown, strict=True):
        assert not shown or referee.counting(map(str, hand)) == set(map(str, shown))


def test_a_player_need_not_declare():
    state = play(discarded(rig(RULES, "SK HK DK")), "pass")
    assert state.view(1).shown == (CardSet(),) * 4


# Three kings score 17, and three queens 14.
KINGS, QUEENS = "SK HK DK T6-17", "SQ HQ DQ S6-10 H6-10 D6 D7"


@pytest.mark.parametrize(("total", "out"), [(785, False), (786, True)])
def test_a_declaration_can_go_out_and_both_sides_score_what_they_declared(total, out):
    carry = Carry(totals=(100, total, 100, total))
    state = play(discarded(rig(AT_ONCE, KINGS, QUEENS, carry=carry)), "declare, declare")
    assert (state.turn is None) is out
    if out:
        assert (state.result, state.scores) == ("gone out", (17, 14, 17, 14))
        assert state.carry_out == Carry(totals=(117, 800, 117, 800))


def test_a_refusal_has_its_reason():
    state = rig(RULES, "S6-10 H6-10 D6-10", "", "", "EX T1 T20 T21 HK")
    assert refused(state, "discard HK") == "cannot-discard-king"
    for card in ("EX", "T1", "T20", "T21"):
        assert refused(state, f"discard {card}") == "cannot-discard-honour"
    assert (legal(discarded(state)), refused(discarded(state), "declare")) == (
        "pass",
        "lacks-cards",
    )


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        ({"points": (44, 43)}, "add up to 87"),
        ({"points": (93, 0), "declared": (0, 0, 0, 0)}, "two figures"),
        ({"points": (93, 0), "combinations": (847, 0)}, "combinations"),
        ({"points": None, "combinations": (10, 0)}, "not played"),
    ],
)
def test_a_bad_tally_names_its_cause(facts, cause):
    with pytest.raises(InvalidValueError, match=cause):
        Tally(**facts)


def test_other_bad_input_names_its_cause():
    with pytest.raises(InvalidValueError, match="4 players"):
        Rules(players=3)
    with pytest.raises(InvalidValueError, match="target"):
        Rules(target=0)
    with pytest.raises(InvalidValueError, match="four"):
        Carry(totals=(0, 0))
    with pytest.raises(InvalidValueError, match="H2"):
        ottocento.combination_points(cards("H2"))
    with pytest.raises(WrongTypeError, match="Tally"):
        ottocento.score((93, 0))


def test_the_names_and_printed_numbers_of_the_cards():
    assert list(map(RULES.card_name, listed("EX T1-21"))) == [
        *("Matto", "Bégato", "Moro A", "Moro B", "Moro C", "Moro D", "Amore (5)", "Carro (6)"),
        *("Virtù (7)", "Giustizia (8)", "Forza (9)", "Roda (10)", "Eremita (11)", "Traditore (12)"),
        *("Morte (13)", "Diavolo (14)", "Saetta (15)", "Stella (16)"),
        *("Luna", "Sole", "Mondo", "Angelo"),
    ]
    suits = ["Re di spade", "Regina di coppe", "Cavallo di danari", "Fante di bastoni"]
    assert list(map(RULES.card_name, listed("SK HQ DN CJ H1"))) == [*suits, "Asso di coppe"]
