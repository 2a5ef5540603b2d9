"""Troggu. No published example was found, so every case is worked from the rules."""

from random import Random

import pytest
from rigging import cards, discarded, finished, legal, listed, play, refused, rig, winner

from tarot import Card, CardSet, InvalidValueError, WrongTypeError, variants
from tarot.games import troggu
from tarot.games.troggu import PASS, Contract, MisereLead, MisereLoser, Rules, Tally, Tie

FOUR, SEVEN = Rules(), Rules(players=7)


@pytest.mark.parametrize(
    ("players", "hand", "tapp"),
    [(3, 18, 8), (4, 13, 10), (5, 11, 7), (6, 9, 8), (7, 8, 6), (8, 7, 6)],
)
def test_the_deal(players, hand, tapp):
    deal = variants.get(f"troggu-{players}").deal(seed=1).deal
    assert ([*map(len, deal.hands)], len(deal.stock)) == ([hand] * players, tapp)


@pytest.mark.parametrize(
    ("players", "contract", "points", "trickless", "taker", "partner", "defender"),
    [
        (4, "tapp", 58, False, 3, None, -1),
        (4, "tapp", 57, False, -3, None, 1),
        (5, "tapp", 84, False, 4, None, -1),
        (5, "tapp", 85, False, 8, None, -2),
        (3, "solo", 29, False, -8, None, 4),
        (6, "solo", 109, True, 30, None, -6),
        (7, "tapp", 70, False, 4, 1, -1),
        (8, "tapp", 25, False, -10, -2, 2),
        (7, "tapp", 60, False, 6, None, -1),
    ],
)
def test_a_contract(players, contract, points, trickless, taker, partner, defender):
    facts = {"partner": partner and 1, "points": points, "trickless": trickless}
    score = troggu.score(
        Tally(contract=Contract(contract), taker=0, **facts), Rules(players=players)
    )
    assert score.scores == (taker, partner or defender, *[defender] * (players - 2))


@pytest.mark.parametrize(
    ("piles", "options", "scores"),
    [
        ((40, 30, 20, 10), {}, (-3, 1, 1, 1)),
        ((10, 60, 20, 10), {}, (2, -6, 2, 2)),
        ((35, 35, 20, 10), {}, (-2, -2, 2, 2)),
        ((10, 60, 20, 10), {"multipliers": False}, (1, -3, 1, 1)),
        ((40, 30, 20, 10), {"stakes": (1, 2, 5)}, (-15, 5, 5, 5)),
        ((10, 58, 20, 10), {"misere_loser": MisereLoser.OVER_58}, (0, 0, 0, 0)),
        ((10, 59, 20, 10), {"misere_loser": MisereLoser.OVER_58}, (2, -6, 2, 2)),
    ],
)
def test_misere(piles, options, scores):
    tally = Tally(contract=Contract.MISERE, piles=piles)
    assert troggu.score(tally, Rules(**options)).scores == scores


@pytest.mark.parametrize(
    ("points", "options", "gain"),
    [
        (57, {"tie": Tie.NOBODY_PAYS}, 0),
        (100, {"multipliers": False}, 3),
        (100, {"stakes": (5, 2, 1)}, 30),
    ],
)
def test_the_options_of_a_tapp(points, options, gain):
    tally = Tally(contract=Contract.TAPP, taker=0, points=points)
    assert troggu.score(tally, Rules(**options)).scores[0] == gain


def test_card_points():
    assert troggu.card_points(cards("EX T21 HK SQ DN CJ T9 H6")) == 26
    assert (len(troggu.PACK.cards), troggu.card_points(troggu.PACK.cards)) == (62, 114)


@pytest.mark.parametrize(
    ("hand", "trick", "withheld", "allowed"),
    [
        ("EX H2 S7", "T9", False, "EX H2 S7"),
        ("EX H2 S7", "DK", False, "EX H2 S7"),
        ("EX H2 S7", "HK", False, "H2"),
        ("EX T3 S7", "T9", False, "EX T3"),
        ("EX H2 S7", "DK", True, "H2 S7"),
        ("EX H2 S7", "", True, "H2 S7"),
        ("EX", "T9", True, "EX"),
    ],
)
def test_playable(hand, trick, withheld, allowed):
    assert troggu.playable(cards(hand), listed(trick), withheld=withheld) == cards(allowed)


@pytest.mark.parametrize(
    ("trick", "withheld", "card"),
    [
        ("T21 EX T1", False, "EX"),
        ("T2 EX HK", True, "T2"),
        ("EX S5 S10 HK", True, "S10"),
        ("H6 H5 H4 H3 H1 H2 SK CK", False, "H1"),
    ],
)
def test_trick_winner(trick, withheld, card):
    assert winner(troggu, trick, withheld=withheld) == card


def test_bids_calls_and_discards_with_no_state():
    assert troggu.legal_bids([PASS], FOUR) == (PASS, Contract.TAPP, Contract.SOLO)
    assert troggu.legal_bids([Contract.TAPP, PASS], FOUR) == (PASS, Contract.SOLO)
    assert troggu.legal_bids([Contract.SOLO], FOUR) == troggu.legal_bids([PASS] * 4, FOUR) == ()
    assert troggu.callable_cards(cards("T21 T19")) == cards("T20")
    assert troggu.callable_cards(cards("T13-20")) == cards("T12")
    assert troggu.discardable(cards("EX T1 T2 T21 SK HK DK HQ"), FOUR) == cards("T2 HQ")
    hand = cards("SK HK DK CK T2")
    assert troggu.discardable(hand, SEVEN, discarded=cards("H1 H2")) == hand
    assert troggu.discardable(hand, SEVEN, discarded=cards("H1 H2 H3")) == cards("T2")


@pytest.mark.parametrize(("lead", "seat"), [(MisereLead.FOREHAND, 0), (MisereLead.DEALER, 3)])
def test_four_passes_make_a_misere(lead, seat):
    state = rig(Rules(misere_lead=lead), moves="pass, " * 4)
    assert (state.contract, state.taker, state.turn) == (Contract.MISERE, None, seat)


@pytest.mark.parametrize(
    ("hands", "tapp", "taker", "card"),
    [
        (("T1", "", "EX"), "", 2, Card.EXCUSE),
        (("", "T1"), "EX", 1, Card.TRUMP_1),
        ((), "EX T1", None, None),
    ],
)
def test_seven_passes_force_a_tapp_and_tell_of_no_other_card(hands, tapp, taker, card):
    state = rig(SEVEN, *hands, stock=tapp, moves="pass, " * 7)
    view, rng = state.view(3), Random(1)
    assert (view.taker, view.forced_by, view.talon) == (taker, card, (None,) * 6)
    samples = [view.sample(rng).deal for _ in range(30)]
    always = [
        CardSet(set.intersection(*(set([*deal.hands, deal.stock][place]) for deal in samples)))
        for place in range(8)
    ]
    known = [CardSet([card] if seat == taker else []) for seat in range(7)]
    known[3] = view.hand
    assert always == [*known, cards(tapp)]


def test_the_partner_is_secret_and_a_called_card_in_the_tapp_leaves_the_taker_alone():
    moves = "tapp, " + "pass, " * 6 + "call T19"
    state = discarded(rig(SEVEN, "T20", "", "T19", moves=moves))
    assert [state.view(seat).partner for seat in range(4)] == [None, None, 2, None]
    assert finished(state).tally.partner == 2
    state = discarded(rig(SEVEN, "T20", stock="T19", moves=moves))
    assert (state.view(0).suspects, len(state.view(1).suspects)) == ((None,), 6)
    assert finished(state).tally.partner is None


def solo_against(second, tapp):
    """Return a Solo of six in which seat 0 has the nine best trumps, and has led one."""
    return rig(Rules(players=6), "T13-21", f"{second} H1-6 S5 S6", stock=tapp, moves="solo, T21")


def test_a_withheld_fool_waits_for_the_last_trick_and_keeps_its_points():
    state = play(solo_against("EX", "S7"), "S5")
    assert state.view(1).withheld
    while state.turn != 1:
        state = state.play(state.legal_moves()[0])
    assert refused(state, "EX") == "must-keep-fool"
    state = finished(state)
    assert Card.EXCUSE in state.tricks[-1].cards
    assert (state.tally.points, state.scores) == (109, (30, -6, -6, -6, -6, -6))


def test_nobody_else_can_tell_that_the_fool_was_withheld():
    kept, lacking = play(solo_against("EX", "S7"), "S5"), play(solo_against("S7", "EX"), "S5")
    while len(kept.tricks) < 3:
        for seat in (0, 2, None):
            assert kept.view(seat) == lacking.view(seat)
            assert kept.view(seat).describe() == lacking.view(seat).describe()
        move = next(move for move in kept.legal_moves() if move in lacking.legal_moves())
        kept, lacking = kept.play(move), lacking.play(move)
    rng = Random(1)
    trumps = {kept.view(0).sample(rng).hands[1] & cards("EX T1-21") for _ in range(60)}
    assert trumps == {CardSet(), cards("EX")}


@pytest.mark.parametrize(
    ("hand", "moves", "move", "reason"),
    [
        ("", "tapp", "tapp", "bid-too-low"),
        ("T20", "tapp" + ", pass" * 6, "call T18", "must-call-highest"),
        ("T21", "tapp" + ", pass" * 6 + ", alone", "discard T21", "cannot-discard-trull"),
        ("SK HK", "tapp" + ", pass" * 6 + ", alone", "discard HK", "cannot-discard-king"),
    ],
)
def test_a_refusal_has_its_reason(hand, moves, move, reason):
    assert refused(rig(SEVEN, hand, moves=moves), move) == reason


def test_the_kings_go_all_together():
    moves = "tapp" + ", pass" * 6 + ", alone, discard T2, discard T3, discard SK"
    state = rig(SEVEN, "SK HK DK CK T2-4", moves=moves)
    assert legal(state) == "discard HK, discard DK, discard CK"
    assert refused(state, "discard T4") == "must-discard-king"


@pytest.mark.parametrize(
    ("contract", "facts", "cause"),
    [
        ("tapp", {"taker": 0}, "counted by points"),
        ("tapp", {"points": 60}, "has a taker"),
        ("tapp", {"taker": 0, "points": 115}, "points"),
        ("tapp", {"taker": 4, "points": 60}, "taker"),
        ("tapp", {"taker": 0, "partner": 0, "points": 60}, "alone"),
        ("tapp", {"taker": 0, "partner": 1, "points": 60}, "seven or eight"),
        ("solo", {"taker": 0, "partner": 1, "points": 60}, "only a tapp"),
        ("misere", {"piles": (1, 2, 3)}, "4 counts"),
        ("misere", {"piles": (114, 0, 0, 0)}, "sum"),
        ("misere", {"piles": (40, 30, 20, 10), "trickless": True}, "trickless"),
    ],
)
def test_a_bad_tally_names_its_cause(contract, facts, cause):
    with pytest.raises(InvalidValueError, match=cause):
        troggu.score(Tally(contract=Contract(contract), **facts), FOUR)


def test_other_bad_input_names_its_cause():
    for options in ({"players": 2}, {"players": 9}, {"stakes": (1, 2)}, {"stakes": (1, 0, 1)}):
        with pytest.raises(InvalidValueError, match=r"players|stake"):
            Rules(**options)
    with pytest.raises(WrongTypeError, match="multipliers"):
        Rules(multipliers=2)
    with pytest.raises(InvalidValueError, match="another trump"):
        troggu.playable(cards("EX T3"), [], withheld=True)
    with pytest.raises(InvalidValueError, match="bid number 1"):
        troggu.legal_bids([Contract.MISERE], FOUR)


def test_the_names_of_the_cards():
    assert list(map(FOUR.card_name, listed("EX T1-21"))) == [
        *("Bättler", "Bagat (I)", "Junon (II)", "Die Herrscherin (III)", "Der Herrscher (IIII)"),
        *("Jupiter (V)", "Die Liebenden (VI)", "Der Wagen (VII)", "Gerechtigkeit (VIII)"),
        *("Der Eremit (VIIII)", "Das Rad des Schicksals (X)", "Die Kraft (XI)"),
        *("Der Gehängte (XII)", "Der Tod (XIII)", "Die Mässigkeit (XIIII)", "Der Teufel (XV)"),
        *("Der Turm (XVI)", "Der Stern (XVII)", "Der Mond (XVIII)", "Die Sonne (XVIIII)"),
        *("Das Gericht (XX)", "Mund (XXI)"),
    ]
    suits = ["Schwärte-König", "Guppe-Königin", "Roose-Ritter", "Stäcke-Bube"]
    assert list(map(FOUR.card_name, listed("SK HQ DN CJ"))) == suits
