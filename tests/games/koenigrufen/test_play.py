"""Rigged deals. Seat 0 is forehand."""

from random import Random

import pytest

from tarot import Card, CardSet, IllegalMoveError, play_all
from tarot.games.koenigrufen import PACK, Bonus, Contract, Pledge
from tarot.tricks import Phase, Side

ATTACK, DEFENCE = Side.ATTACK, Side.DEFENCE

HANDS = (
    "EX T21 T20 T19 T18 T2 T1 SK SQ S7 S8 H4",
    "T17 T16 T15 T3 HK HQ H1 S9 S10 D4 C7 C8",
    "T14 T13 T12 T11 T4 DK DQ D1 SJ HJ C9 C10",
    "T10 T9 T8 T7 SN HN DN CN CQ CJ DJ D2",
)
TALON = "CK T6 H2 T5 H3 D3"
# Seat 0 wins every trick, and each bird wins its own.
SWEEP = ("EX T21 T20 T19 T18 T17 T16 T15 T4 T3 T2 T1", "T11 T12 T13 T14")

THREE = "pass,pass,pass"
RUFER = f"vorhand,{THREE},rufer"
DISCARD = "discard S7,discard S8,discard H4"
# Each of these ends at the taker's first turn of announcing.
WITH_SEAT_1 = f"{RUFER},call HK,take second half,{DISCARD}"
BESSER = f"besserrufer,{THREE},call HK,take second half,{DISCARD}"
SOLO = f"solodreier,{THREE}"
COLOUR = f"farbensolo,{THREE}"
BETTEL = f"bettel,{THREE}"


@pytest.fixture
def deal(rig):
    return lambda moves: rig(*HANDS, talon=TALON, moves=moves)


def then(state, moves):
    return play_all(state, moves.split(","))


def texts(state):
    return [str(move) for move in state.legal_moves()]


def reason(state, move):
    with pytest.raises(IllegalMoveError) as error:
        then(state, move)
    return error.value.reason


def finish(state):
    """Pass, and then play the strongest card each time."""
    while moves := state.legal_moves():
        playing = state.phase is Phase.PLAY
        state = state.play(min(moves, key=PACK.order.index) if playing else moves[0])
    return state


@pytest.mark.parametrize(("moves", "contract", "taker"), [
    ("vorhand,pass,bettel,solorufer,pass,farbendreier,pass", "farbendreier", 2),
    ("vorhand,piccolo,besserrufer,pass,hold,pass,pass", "besserrufer", 0),
    ("sechserdreier,pass,dreier,pass,hold,pass", "dreier", 0),
    ("vorhand,piccolo,pass,pass,hold,solodreier,pass,hold,pass", "solodreier", 0),
    ("vorhand,piccolo,pass,pass,pass", "piccolo", 1),
    (f"piccolo,{THREE}", "piccolo", 0),
    (f"vorhand,{THREE},dreier", "dreier", 0),
])  # fmt: skip
def test_the_last_one_left_declares(deal, moves, contract, taker):
    before, state = deal(moves.rpartition(",")[0]), deal(moves)
    assert (before.phase, before.contract, before.taker) == (Phase.AUCTION, None, None)
    assert (state.contract, state.taker, state.turn) == (Contract(contract), taker, taker)


@pytest.mark.parametrize(("moves", "move", "code"), [
    ("", "pass", "must-open"),
    ("", "hold", "nothing-to-hold"),
    ("", "rufer", "after-three-passes"),
    ("", "SK", "wrong-phase"),
    ("vorhand", "vorhand", "first-word-only"),
    ("vorhand", "trischaken", "after-three-passes"),
    ("vorhand,bettel", "hold", "forehand-only"),
    ("vorhand,bettel", "piccolo", "bid-too-low"),
    ("vorhand,bettel,pass,pass", "bettel", "bid-too-low"),
    ("vorhand,pass,pass", "besserrufer", "needs-bird"),
    (f"vorhand,{THREE}", "pass", "must-declare"),
    (f"vorhand,{THREE}", "sechserdreier", "first-word-only"),
    (RUFER, "call SK", "own-king"),
    (RUFER, "call HQ", "must-call-king"),
    (RUFER, "call fourth king", "needs-three-kings"),
    (f"{RUFER},call HK", "give up", "cannot-give-up"),
    (f"dreier,{THREE}", "give up", "cannot-give-up"),
    (f"dreier,{THREE},take first half", "discard CK", "cannot-discard-king"),
    (f"dreier,{THREE},take first half", "discard T1", "cannot-discard-trull"),
    (f"dreier,{THREE},take first half", "discard T6", "must-discard-suit"),
    (f"farbendreier,{THREE},take first half", "discard S7", "must-discard-trump"),
    (BESSER, "pass", "must-announce-bird"),
    (SOLO, "announce king-ultimo", "no-such-bonus"),
    (COLOUR, "announce pagat", "no-such-bonus"),
    (BETTEL, "announce valat", "no-such-bonus"),
    (WITH_SEAT_1, "announce king-ultimo", "not-the-holder"),
    (WITH_SEAT_1, "announce kakadu", "not-the-holder"),
    (f"{SOLO},announce trull,pass", "announce trull", "already-announced"),
    (f"{SOLO},pass,kontra game,{THREE}", "announce trull", "announcing-over"),
    (f"{SOLO},pass,announce kings,{THREE},kontra kings,pass", "announce trull", "announcing-over"),
    (f"{SOLO},pass", "kontra trull", "not-announced"),
    (f"{SOLO},pass", "rekontra game", "wrong-double"),
    (f"{SOLO},pass,kontra game,{THREE}", "rekontra seat 1", "wrong-double"),
    (f"{SOLO},pass,kontra game,{THREE},rekontra game,pass,subkontra game,{THREE}",
     "subkontra game", "wrong-double"),
    (SOLO, "kontra game", "own-side"),
    (f"{WITH_SEAT_1},pass", "kontra game", "own-side"),
    (f"{SOLO},pass,announce kings,pass", "kontra kings", "own-side"),
    (f"{SOLO},pass,pass,announce kings,{THREE}", "kontra game", "too-late"),
    (f"{COLOUR},pass,kontra game", "announce valat", "valat-or-double"),
    (f"{COLOUR},pass,announce valat", "kontra game", "valat-or-double"),
    (f"{BETTEL},pass,kontra game,{THREE}", "rekontra game", "wrong-double"),
    (f"{BETTEL},pass,kontra game,{THREE}", "rekontra seat 2", "wrong-double"),
    (f"{COLOUR},pass,{THREE}", "EX", "must-lead-suit"),
    (f"{BETTEL},pass,{THREE}", "T1", "must-keep-pagat"),
    (f"{BETTEL},pass,{THREE},T2,T15", "HJ", "must-trump"),
    (f"{BETTEL},pass,{THREE},H4,H1,HJ,HN,T7", "T2", "must-beat"),
])  # fmt: skip
def test_a_refusal_names_its_cause(deal, moves, move, code):
    assert reason(deal(moves), move) == code


def test_a_hold_needs_the_hand_for_the_contract(rig):
    kings = rig("SK HK DK CK T1", "T2", moves="vorhand,solorufer,pass,pass")
    assert reason(kings, "hold") == "four-kings"
    birdless = rig("T5", "T1 T2 T3 T4", moves="vorhand,besserrufer,pass,pass")
    assert reason(birdless, "hold") == "needs-bird"


def test_a_solodreier_is_announced_before_forehand_may_hold_it(deal):
    bid = deal("vorhand,solodreier")
    assert (bid.turn, bid.phase, bid.contract) == (1, Phase.ANNOUNCE, None)
    choice = then(bid, f"announce kakadu,{THREE}")
    assert (choice.turn, choice.phase, texts(choice)) == (0, Phase.AUCTION, ["pass", "hold"])
    assert choice.view(0).pledges == (Pledge(Bonus.KAKADU, 1),)
    assert not any(choice.view(0).sides)

    left = then(choice, "pass")
    assert (left.taker, left.turn, left.pledges) == (1, 2, (Pledge(Bonus.KAKADU, 1),))
    assert then(left, THREE).phase is Phase.PLAY
    assert reason(then(left, "kontra kakadu,pass,pass,pass"), "announce trull") == "announcing-over"

    held = then(choice, "hold,pass")
    assert (held.taker, held.turn, held.phase, held.pledges) == (0, 0, Phase.ANNOUNCE, ())
    for state in (choice, held):
        assert all(Card.TRUMP_3 in state.view(0).sample(Random(n)).hands[1] for n in range(20))


@pytest.mark.parametrize("moves", ["solodreier", "piccolo,bettel,dreier,pass,pass,solodreier"])
def test_a_solodreier_that_nobody_can_hold_waits_for_the_passes(deal, moves):
    assert (deal(moves).phase, texts(deal(moves))) == (Phase.AUCTION, ["pass"])


def test_who_leads(deal):
    assert deal(f"vorhand,solodreier,{THREE},pass,{THREE}").turn == 0
    assert deal(f"vorhand,farbensolo,{THREE},pass,{THREE}").turn == 0
    assert deal(f"vorhand,piccolo,{THREE},pass,{THREE}").turn == 1
    trischaken = deal(f"vorhand,{THREE},trischaken")
    assert (trischaken.phase, trischaken.turn, trischaken.side_of(0)) == (Phase.PLAY, 0, None)


def sides(view):
    return [view.side_of(seat) for seat in range(4)]


def test_the_partner_is_secret_until_the_king_falls(deal):
    state = deal(f"{WITH_SEAT_1},pass,{THREE},H3")
    assert sides(state) == sides(state.view(1)) == [ATTACK, ATTACK, DEFENCE, DEFENCE]
    assert sides(state.view(0)) == sides(state.view(None)) == [ATTACK, None, None, None]
    assert sides(state.view(2)) == [ATTACK, None, DEFENCE, None]
    assert then(state, "HK").view(None).partner == 1


def test_what_is_said_can_show_the_sides(deal):
    assert deal(f"{WITH_SEAT_1},pass,announce king-ultimo").view(3).partner == 1
    assert deal(f"{WITH_SEAT_1},pass,announce kakadu").view(3).partner is None
    state = deal(f"{WITH_SEAT_1},pass,pass,kontra game,pass")
    assert (state.view(0).suspects, state.view(3).partner) == ((1, 3), 1)
    assert then(state, "pass,pass,rekontra game").view(0).partner == 1


def test_a_kontra_on_an_unknown_partner_is_allowed_and_void(deal):
    state = finish(deal(f"{WITH_SEAT_1},pass,announce kings,{THREE},kontra kings"))
    assert state.pledges == (Pledge(Bonus.KINGS, 1, (0,)),)
    assert state.score.money == state.scores


def test_a_defender_may_announce_in_a_later_turn_but_the_taker_may_not(deal):
    state = deal(f"{SOLO},pass,pass,kontra game,pass,pass")
    assert texts(state) == ["pass", "rekontra game"]
    assert "announce trull" in texts(then(state, "pass"))
    assert then(state, "pass,pass").phase is Phase.PLAY


def test_outside_colour_games_a_defender_may_double_and_announce_valat(deal):
    assert len(deal(f"{SOLO},pass,kontra game,announce valat").pledges) == 2


def test_each_defender_of_a_bettel_has_his_own_doubles(deal):
    state = deal(f"{BETTEL},pass,kontra game,pass,kontra game,pass,pass")
    assert texts(state) == ["pass", "rekontra seat 1", "rekontra seat 2"]
    assert "Cy: Kontra" in state.view(0).describe(players=["Ana", "Bea", "Cy", "Dan"])
    state = then(state, "rekontra seat 2,pass")
    assert texts(state) == ["pass"]
    state = finish(then(state, "pass,subkontra game"))
    assert (len(state.tricks), state.result) == (1, "bettel failed")
    assert (state.scores, state.score.money) == ((-6, 2, 2, 2), (-22, 4, 16, 2))


def test_an_ouvert_shows_all_hands_after_one_trick_and_a_piccolo_stops_at_two(deal):
    state = deal(f"piccolo-ouvert,{THREE},pass,{THREE},EX,T3,T4")
    assert state.view(1).open_hands == (None,) * 4
    state = then(state, "T7")
    assert state.view(None).open_hands == state.hands
    assert state.view(None).talon == (None,) * 6
    state = finish(state)
    assert (len(state.tricks), state.scores) == (2, (-18, 6, 6, 6))


def test_the_fourth_king_is_named_only_to_those_who_can_tell(rig):
    state = rig("SK DK CK T1", "HK H1", "T2", "T3", moves=f"solorufer,{THREE}")
    assert texts(state) == ["call HK", "call fourth king"]
    state = then(state, "call fourth king,pass")
    king = Card.KING_OF_HEARTS
    assert [state.view(seat).called for seat in (0, 1, 2, None)] == [king, king, None, None]
    assert reason(then(state, "pass"), "announce king-ultimo") == "not-the-holder"
    view = then(state, "announce king-ultimo").view(2)
    assert (view.partner, view.called) == (1, None)
    assert "HK" not in view.describe(str) + str(view.to_data())
    rng = Random(1)
    assert len({view.sample(rng).called for _ in range(30)}) == 4


def test_a_fourth_king_in_an_open_talon_is_known_to_all(rig):
    state = rig("SK DK CK", talon="HK", moves=f"{RUFER},call fourth king")
    assert state.view(None).called is Card.KING_OF_HEARTS
    assert "the fourth king, HK, in the talon" in state.view(None).describe(str)


def test_with_the_king_in_the_talon_the_taker_may_give_up(deal):
    state = deal(f"{RUFER},call CK,give up")
    assert (state.scores, state.result, state.void) == ((-3, 1, 1, 1), "rufer given up", False)
    # He has the Uhu and the Pagat, and pays for the cheaper.
    assert deal(f"besserrufer,{THREE},call CK,give up").scores == (-9, 3, 3, 3)


def test_or_play_alone_with_either_half(deal):
    state = deal(f"{RUFER},call CK")
    assert sides(state.view(2)) == [ATTACK, DEFENCE, DEFENCE, DEFENCE]
    assert "announce king-ultimo" in texts(then(state, f"take first half,{DISCARD}"))
    assert "announce king-ultimo" not in texts(then(state, f"take second half,{DISCARD}"))


def test_a_solorufer_finds_his_king_in_the_talon_at_the_end(rig):
    state = rig(*SWEEP, talon="HQ H1 H2 SQ HK S7", moves=f"solorufer,{THREE},call HK,pass")
    assert state.view(0).suspects == (1, 2, 3, None)
    state = finish(then(state, "kontra game"))
    # The defence has only the half without the king: a queen and two blanks.
    assert (state.tally.thirds, state.view(0).suspects) == (210 - 12, (None,))
    assert Bonus.KINGS in state.tally.attack
    assert state.scores == state.score.money == (24, -8, -8, -8)


def test_the_talon_stays_with_the_defence_even_in_a_valat(rig):
    said = "announce kings,announce pagat,announce uhu,announce kakadu,announce quapil"
    state = finish(rig(*SWEEP, talon="HK", moves=f"{SOLO},{said}"))
    lines = {item.name: -item.scores[1] for item in state.score.items}
    assert lines == {"valat": 32, "kings": -4, "pagat": 4, "uhu": 8, "kakadu": 12, "quapil": 16}


def test_a_sechserdreier_takes_all_six_unseen_and_shows_a_forced_trump(rig):
    state = rig(*SWEEP, talon="S7 S8 S9 S10 H4 HK", moves=f"sechserdreier,{THREE}")
    state = then(state, "discard S7,discard S8,discard S9,discard S10,discard H4,discard T15")
    assert (state.phase, state.view(1).talon) == (Phase.ANNOUNCE, (None,) * 6)
    assert state.view(1).discards[0] == CardSet.parse("T15")
    assert state.view(1).sample(Random(0)).view(1) == state.view(1)


def test_a_farbendreier_hides_trumps_and_shows_suit_cards(rig):
    state = rig("T5 T1", talon="T6", moves=f"farbendreier,{THREE},take first half")
    state = then(state, "discard T5,discard T6")
    card = state.legal_moves()[0].card
    assert card.suit is not None
    assert then(state, f"discard {card}").view(1).discards[0] == {card}


def test_a_besserrufer_keeps_and_announces_a_bird_that_he_was_dealt(rig):
    hand = "EX T21 T20 T19 T18 T17 T16 T15 T14 T13 T12 T2"
    state = rig(hand, talon="T3 T5 T6", moves=f"besserrufer,{THREE},call HK,take first half")
    assert reason(state, "discard T2") == "must-keep-bird"
    state = then(state, "discard T5,discard T6,discard T12,announce kakadu")
    assert reason(state, "pass") == "must-announce-bird"
    assert "pass" in texts(then(state, "announce uhu"))


def test_announced_birds_bind_their_holder(rig):
    talon = "T5 T6 T7 T8 T9 T10"
    state = rig(*SWEEP, talon=talon, moves=f"{SOLO},announce quapil,announce pagat,pass,{THREE}")
    while len(state.tricks) < 8:
        # He cannot know that the trumps he has not seen are in the talon.
        assert state.turn != 0 or "T1" in texts(state)
        state = state.play(min(state.legal_moves(), key=PACK.order.index))
    assert reason(state, "T3") == "must-play-announced"


def test_a_bird_may_not_be_brought_home_early_and_the_highest_goes_first(rig):
    opening = f"vorhand,solodreier,{THREE}"
    suits = "S7 S8 S9 S10 SJ SN SQ SK C7"
    said = "pass,pass,announce pagat,announce uhu,pass,pass,pass,pass"
    state = rig("H1 T9", "H2 T10", "H3 T11", f"T1 T2 T5 {suits}", moves=f"{opening},{said}")
    assert reason(then(state, "H1,H2,H3"), "T1") == "cannot-win-early"
    state = rig("H1 T9", "H2 T10", "H3 T11", f"T1 T2 C8 {suits}", moves=f"{opening},{said}")
    assert reason(then(state, "T9,T10,T11"), "T1") == "highest-bird-first"


def test_trischaken_gives_the_talon_to_the_last_trick(rig):
    state = finish(rig(*SWEEP, talon="HK", moves=f"vorhand,{THREE},trischaken"))
    assert (state.tally.piles, state.scores) == ((210, 0, 0, 0), (-12, 4, 4, 4))
    assert state.result == "trischaken played out"


def test_the_telling_shows_the_halves_and_both_ledgers(deal, rig):
    assert "1st half  CK T6 H2\n2nd half  T5 H3 D3" in deal(f"{RUFER},call HK").view(2).describe(
        str
    )
    assert "Taken     T5 H3 D3" in deal(WITH_SEAT_1).view(2).describe(str)
    text = finish(rig(*SWEEP, talon="HK", moves=f"{SOLO},pass,kontra game")).narrate()
    assert "took 64 of the 70 card points, and needed 35 2/3" in text
    assert "Score +96 -32 -32 -32" in " ".join(text.split())
    assert text.split()[-5:] == ["Money", "+192", "-64", "-64", "-64"]


def test_leading_the_pagat_in_a_bettel_tells_only_that_it_was_the_last_trump(rig):
    state = rig("T1 HK", moves=f"bettel,{THREE},pass,{THREE},T1")
    view = state.view(None)
    assert view.may_hold(0) == CardSet(card for card in PACK.cards if card.suit)
    assert view.sample(Random(0)).view(None) == view
