"""Cego. The lost Halbe is the championship's example; the other cases are worked from the rules."""

from collections import Counter
from random import Random

import pytest
from rigging import cards, discarded, finished, legal, listed, play, refused, rig, winner

from tarot import Card, CardSet, InvalidValueError, WrongTypeError
from tarot.games import cego
from tarot.games.cego import PASS, Claim, Contract, Discard, Ledger, Phase, Rules, Tally

RULES = Rules()
RUNGS = ["halbe", "eine", "eine-leere", "zwei-leere", "zwei-verschiedene", "kleiner-mann"]
TWO_ROUNDS = "pass, " * 8
HAND = "T1 T5 T9 S7 S8 SK H1 H2 HK D1 CQ"
BLIND = "T3 T12 EX S9 H3 D2 D3 C7 C8 CK"


def won(rung, moves="", hand=HAND, blind=BLIND):
    """Return the deal once seat 1 has won a rung of the ladder, and made *moves*."""
    if rung == "cego":
        bids = "solo, pass, pass, pass, gegensolo, pass, pass"
    else:
        bids = TWO_ROUNDS + ", selber, ".join(RUNGS[: RUNGS.index(rung) + 1]) + ", pass" * 3
    return rig(RULES, "D4 DJ C9 C10", hand, stock=blind, moves=f"{bids}, {moves}")


@pytest.mark.parametrize(
    ("contract", "points", "more", "steps", "value", "taker", "defender"),
    [
        ("halbe", 34, {}, 2, 20, -60, 20),
        ("cego", 40, {}, 1, 10, 30, -10),
        ("cego", 39, {}, 1, 10, -30, 10),
        ("eine", 45, {}, 2, 30, 90, -30),
        ("solo", 55, {}, 4, 40, 120, -40),
        ("solo", 28, {}, 3, 20, -60, 20),
        ("cego", 50, {"gegensolo": True}, 3, 30, 90, -30),
        ("zwei-verschiedene", 22, {}, 4, 120, -360, 120),
        ("kleiner-mann", 25, {"trickless": True}, 8, 280, -840, 280),
    ],
)
def test_a_contract_for_points(contract, points, more, steps, value, taker, defender):
    score = cego.score(Tally(contract=Contract(contract), taker=0, points=points, **more), RULES)
    assert (score.steps, score.value, score.made) == (steps, value, taker > 0)
    assert score.scores == (taker, defender, defender, defender)


@pytest.mark.parametrize(
    ("contract", "count", "gain"),
    [
        ("ultimo", {"ultimo": True}, 80),
        ("ultimo", {"ultimo": False}, -80),
        ("piccolo", {"tricks": 1}, 40),
        ("piccolo", {"tricks": 0}, -40),
        ("piccolo", {"tricks": 2}, -40),
        ("bettel", {"tricks": 0}, 30),
        ("bettel", {"tricks": 1}, -30),
    ],
)
def test_a_contract_of_fixed_value(contract, count, gain):
    tally = Tally(contract=Contract(contract), taker=1, **count)
    assert cego.score(tally, RULES).scores == (-gain, 3 * gain, -gain, -gain)
    assert cego.score(tally, Rules(ledger=Ledger.TAKER_ONLY)).scores == (0, gain, 0, 0)


@pytest.mark.parametrize(
    ("piles", "scores", "written"),
    [
        ((10, 30, 15, 9), (40, -120, 40, 40), (0, -40, 0, 0)),
        ((25, 25, 10, 4), (-240, 80, 80, 80), (-80, 0, 0, 0)),
        ((4, 25, 25, 10), (80, -80, -80, 80), (0, -40, -40, 0)),
    ],
)
def test_raeuber(piles, scores, written):
    tally = Tally(contract=Contract.RAEUBER, taker=0, piles=piles)
    assert cego.score(tally, RULES).scores == scores
    assert cego.score(tally, Rules(ledger=Ledger.TAKER_ONLY)).scores == written


def test_card_points():
    assert cego.card_points(cards("EX T1 HK SQ DJ T9 C7 H4")) == 20
    assert (len(cego.PACK.cards), cego.card_points(cego.PACK.cards)) == (54, 79)


def test_duels_up_the_ladder():
    state = rig(RULES, "H1 S7", "H2 S8", "", "H3 S9", moves=TWO_ROUNDS)
    duels = [(1, "halbe"), (0, "selber"), (1, "eine"), (0, "gut"), (2, "gut"), (3, "eine leere")]
    for seat, word in [*duels, (1, "selber"), (3, "gut")]:
        assert state.turn == seat
        state = play(state, word)
    assert (state.contract, state.taker) == (Contract.EINE_LEERE, 1)


@pytest.mark.parametrize(
    ("said", "hand", "rules", "offered"),
    [
        ("", "T1", RULES, "pass solo ultimo"),
        ("", "T2", RULES, "pass solo"),
        ("solo", "T1", RULES, "pass ultimo"),
        ("solo", "T1", Rules.preset("cego-online"), "pass"),
        ("ultimo", "T2", RULES, ""),
        ("solo pass pass pass", "T2", RULES, "pass gegensolo"),
        ("pass " * 4, "T2", RULES, "pass bettel piccolo"),
        ("pass " * 4 + "bettel", "T2", RULES, "pass piccolo"),
        ("pass " * 4 + "piccolo", "T2", RULES, ""),
        ("pass " * 8, "T2", RULES, "pass"),
        ("pass " * 8 + "halbe", "HK", RULES, "pass selber"),
        ("pass " * 11, "T2", RULES, "raeuber cego"),
        ("pass " * 11, "T2", Rules(raeuber=False), "cego"),
    ],
)
def test_legal_bids(said, hand, rules, offered):
    bids = [rules.parse_move(word) for word in said.split()]
    assert " ".join(map(str, cego.legal_bids(bids, cards(hand), rules))) == offered


@pytest.mark.parametrize(
    ("rung", "factor", "keeps", "shows", "face_up", "leads"),
    [
        ("cego", 1, 2, "", "", None),
        ("halbe", 2, 2, "H2", "", "H2 H3"),
        ("eine", 3, 1, "", "", None),
        ("eine-leere", 4, 1, "H2", "", "H2 H3"),
        ("zwei-leere", 5, 2, "H1 H2", "T3", "H1 H2 H3"),
        ("zwei-verschiedene", 6, 2, "H2 S7", "EX", "H2 S7"),
        ("kleiner-mann", 7, 1, "T1", "", "T1"),
    ],
)
def test_the_ladder(rung, factor, keeps, shows, face_up, leads):
    state = won(rung, ", ".join(f"show {card}" for card in shows.split()))
    for _ in range(11 - keeps):
        assert state.view(1).talon == (None,) * 10
        state = state.play(state.legal_moves()[0])
    assert len(state.hands[1] & cards(HAND)) == keeps
    assert cards(BLIND) | cards(shows) <= state.hands[1]
    assert state.phase is (Phase.DISCARD if keeps == 2 else Phase.PLAY)
    state = discarded(state)
    seen = state.view(2)
    assert (seen.shown[1], seen.discards[1]) == (cards(shows), cards(face_up))
    assert (seen.talon, seen.turn, len(state.discards[1])) == ((None,) * 10, 1, 10)
    assert CardSet(state.legal_moves()) == (cards(leads) if leads else state.hands[1])
    assert cego.score(Tally(contract=Contract(rung), taker=0, points=45), RULES).value == (
        10 * factor
    )


@pytest.mark.parametrize(
    ("hand", "contract", "shown", "allowed"),
    [
        pytest.param("T5 HK H2 S7", "halbe", "", "H2 S7", id="a pip card"),
        pytest.param("T5 HK SJ", "eine-leere", "", "HK SJ", id="a court for want of one"),
        pytest.param("H1 H2 HK S7", "zwei-leere", "", "H1 H2", id="a suit with two"),
        pytest.param("H1 H2 S7 S8", "zwei-leere", "S7", "S8", id="the same suit"),
        pytest.param("H1 H2 S7 DK", "zwei-verschiedene", "H1", "S7", id="another suit"),
        pytest.param("H1 H2 DK", "zwei-verschiedene", "H1", "DK", id="or its court"),
        pytest.param("T1 T2 H1", "kleiner-mann", "", "T1", id="the 1"),
        pytest.param("T1 H1", "eine", "", "", id="nothing"),
    ],
)
def test_showable(hand, contract, shown, allowed):
    assert cego.showable(cards(hand), Contract(contract), cards(shown)) == cards(allowed)


@pytest.mark.parametrize(
    ("hand", "contract", "shown", "drawn", "allowed"),
    [
        pytest.param("EX T1 HK", "cego", "", False, "EX T1 HK", id="no card is barred"),
        pytest.param("EX H2 HK", "halbe", "H2", True, "EX HK", id="but a shown one"),
        pytest.param("EX H2 HK", "eine", "", True, "", id="nothing after the blind"),
        pytest.param("EX T9 H2 H3", "zwei-leere", "H2 H3", True, "T9", id="the lowest trump"),
        pytest.param("EX T9 H2 S7", "zwei-verschiedene", "H2 S7", True, "EX", id="the highest"),
        pytest.param("DK H2 H3 S7", "zwei-leere", "H2 H3", True, "DK S7", id="no trump"),
        pytest.param("EX H2", "solo", "", False, "", id="no exchange"),
    ],
)
def test_discardable(hand, contract, shown, drawn, allowed):
    found = cego.discardable(cards(hand), Contract(contract), cards(shown), drawn=drawn)
    assert found == cards(allowed)


def test_leadable_and_playable():
    hand = cards("T9 H2 HK S7")
    assert cego.leadable(hand, Contract.EINE_LEERE, cards("H2")) == cards("H2 HK")
    assert cego.leadable(hand, Contract.ZWEI_VERSCHIEDENE, cards("H2 S7")) == cards("H2 S7")
    assert cego.playable(hand, listed("H1 T20")) == cards("H2 HK")
    assert cego.playable(hand | cards("EX"), listed("D1 T20")) == cards("EX T9")


@pytest.mark.parametrize(
    ("trick", "powerless", "card"),
    [
        ("T21 EX T1 T20", "", "EX"),
        ("H4 H1 H2 SK", "", "H1"),
        ("S7 S10 S9 HK", "", "S10"),
        ("HK H4 S7 SK", "HK", "H4"),
        ("HK S7 SK C8", "HK", "S7"),
        ("HK H4 T2 H1", "HK", "T2"),
    ],
)
def test_trick_winner(trick, powerless, card):
    assert winner(cego, trick, powerless=cards(powerless)) == card


def test_the_taker_leads_twice_though_he_lost_the_first_trick():
    state = play(discarded(won("zwei-verschiedene", "show H2, show S7")), "H2")
    for _ in range(3):
        state = state.play(state.legal_moves()[0])
    assert state.tricks[0].winner != 1
    assert (state.turn, legal(state)) == (1, "S7")


@pytest.mark.parametrize(
    ("moves", "tricks", "scores"),
    [
        ("pass, " * 4 + "bettel, pass, pass, pass", 1, (-90, 30, 30, 30)),
        ("pass, " * 4 + "piccolo", 2, (-120, 40, 40, 40)),
        ("ultimo, T1", 1, (-240, 80, 80, 80)),
    ],
)
def test_play_stops_once_a_contract_has_failed(moves, tricks, scores):
    state = finished(rig(RULES, "EX T1 T13-21", moves=moves), -1)
    assert (len(state.tricks), state.scores) == (tricks, scores)


@pytest.mark.parametrize(
    ("rules", "moves", "move", "reason"),
    [
        (RULES, "", "bettel", "not-in-this-round"),
        (RULES, "", "ultimo", "lacks-cards"),
        (RULES, "solo", "solo", "bid-too-low"),
        (Rules(ultimo_over_solo=False), "solo", "ultimo", "no-ultimo-over-solo"),
        (RULES, TWO_ROUNDS, "eine", "not-next-rung"),
        (RULES, "pass, " * 11, "pass", "must-name-contract"),
        (Rules(raeuber=False), "pass, " * 11, "räuber", "must-name-contract"),
    ],
)
def test_a_refused_bid_has_its_reason(rules, moves, move, reason):
    assert refused(rig(rules, "", HAND, moves=moves), move) == reason


@pytest.mark.parametrize(
    ("rung", "moves", "move", "reason"),
    [
        ("halbe", "", "show T5", "must-show-blank"),
        ("halbe", "", "show HK", "must-show-blank"),
        ("halbe", "", "show D4", "not-in-hand"),
        ("halbe", "", "discard T5", "wrong-phase"),
        ("halbe", "show H2", "discard H2", "cannot-discard-shown"),
        ("zwei-leere", "", "show D1", "must-show-one-suit"),
        ("zwei-leere", "show H2", "show H2", "already-shown"),
        ("zwei-verschiedene", "show H2", "show H1", "must-show-two-suits"),
        ("kleiner-mann", "", "show H2", "must-show-geiss"),
    ],
)
def test_a_refused_exchange_has_its_reason(rung, moves, move, reason):
    assert refused(won(rung, moves), move) == reason


def test_a_trump_is_due_after_the_blind_and_then_a_lead():
    away = (f"discard {card}" for card in cards(HAND) - cards("H1 H2"))
    state = won("zwei-leere", "show H1, show H2, " + ", ".join(away))
    assert refused(state, "discard T12") == "must-discard-trump"
    assert refused(play(state, "discard T3"), "T12") == "must-lead-shown"


def test_samples_keep_the_early_discards_out_of_the_blind_and_favour_no_card():
    """Seat 0 cannot place 43 cards: 10 in the blind, and in the end 10 laid away."""
    view, rng, count, size = discarded(won("cego")).view(0), Random(1), Counter(), 600
    for _ in range(size):
        state = view.sample(rng)
        *early, late = (move.card for _, move in state.history if isinstance(move, Discard))
        assert CardSet(early) <= state.deal.hands[1]
        count["late from the blind"] += late in state.deal.stock
        for card in (Card.EXCUSE, Card.KING_OF_CLUBS):
            count["blind"] += card in state.deal.stock
            count["away"] += card in state.discards[1]
            count["held"] += card in state.hands[1]
    assert count["late from the blind"] / size == pytest.approx(10 / 12, abs=0.05)
    shares = [count[place] / size / 2 for place in ("blind", "away", "held")]
    assert shares == pytest.approx([10 / 43, 10 / 43, 11 / 43], abs=0.04)


def test_samples_honour_what_was_shown_and_discarded_face_up():
    view, rng = discarded(won("zwei-leere", "show H1, show H2")).view(0), Random(1)
    for _ in range(50):
        state = view.sample(rng)
        assert cards("H1 H2") <= state.deal.hands[1]
        assert CardSet(state.deal.stock) & cards("T1-3") == cards("T3")


def test_what_is_laid_away_and_the_blind_are_secret():
    hand, blind = HAND.replace("T9", "T12"), BLIND.replace("T12", "T9")
    one, other = discarded(won("eine")), discarded(won("eine", hand=hand, blind=blind))
    assert [one.view(seat) == other.view(seat) for seat in range(4)] == [True, False, True, True]


@pytest.mark.parametrize(
    ("contract", "facts", "cause"),
    [
        ("solo", {}, "counted by points"),
        ("bettel", {"points": 3}, "counted by tricks"),
        ("solo", {"points": 80}, "points"),
        ("piccolo", {"tricks": 12}, "tricks"),
        ("solo", {"points": 40, "gegensolo": True}, "gegensolo"),
        ("ultimo", {"ultimo": False, "trickless": True}, "trickless"),
        ("raeuber", {"piles": (1, 2, 3)}, "four"),
        ("raeuber", {"piles": (79, 0, 0, 0)}, "sum"),
        ("solo", {"points": 40, "taker": 4}, "taker"),
    ],
)
def test_a_bad_tally_names_its_cause(contract, facts, cause):
    with pytest.raises(InvalidValueError, match=cause):
        Tally(contract=Contract(contract), **{"taker": 0} | facts)


def test_other_bad_input_names_its_cause():
    with pytest.raises(InvalidValueError, match="4 players"):
        Rules(players=3)
    with pytest.raises(WrongTypeError, match="ledger"):
        Rules(ledger=1)
    with pytest.raises(InvalidValueError, match="bid number 2"):
        cego.legal_bids([PASS, Claim.SELBER], cards("T2"), RULES)
    with pytest.raises(InvalidValueError, match="not in the hand"):
        cego.showable(cards("H1"), Contract.ZWEI_LEERE, cards("H2"))
    with pytest.raises(InvalidValueError, match="shows 1"):
        cego.leadable(cards("H1"), Contract.HALBE, ())
    with pytest.raises(InvalidValueError, match="H5"):
        cego.card_name(Card.FIVE_OF_HEARTS)


def test_the_names_of_the_cards():
    assert list(map(RULES.card_name, listed("EX T21 T2 T1 SK HQ DN CJ H1"))) == [
        *("Gstieß", "Mond (21)", "Trumpf 2", "Geiß (1)"),
        *("Pik-König", "Herz-Dame", "Karo-Reiter", "Kreuz-Bube", "Herz-1"),
    ]
