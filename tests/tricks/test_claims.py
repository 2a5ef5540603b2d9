"""Claims: certain from one view, and played out with no bonus lost."""

from random import Random

import claiming
import pytest
from rigging import finished, passed, play, rig

import tarot
from tarot import Card, IllegalMoveError, records, variants
from tarot.games import french, koenigrufen, slovenian
from tarot.tricks import Side

GARDE_SANS = "garde-sans, pass, pass, pass, no-slam"


def can_claim(state):
    return state.view(state.turn).can_claim


def bid_and_won(state, bid):
    """Return the start of play, once seat 0 has got this contract."""
    while type(state.legal_moves()[0]) is not Card:
        offered = {str(move): move for move in state.legal_moves()}
        wanted = offered.get(bid) if state.turn == 0 else None
        state = state.play(wanted or offered.get("pass", state.legal_moves()[0]))
    assert str(state.contract) == bid
    return state


def last_cards(state, seat, count):
    return " ".join([str(move) for by, move in state.history if by == seat][-count:])


@pytest.mark.parametrize("name", claiming.TRICK_GAMES)
def test_a_claim_holds_against_every_play_and_gives_the_best_score_of_each_side(name):
    rules, rng, offered, deals = variants.get(name), Random(name), 0, 0
    cards = claiming.reach(rules) - (not tarot.COMPILED)
    while not offered and deals < 40:
        offered, deals = (
            offered + claiming.judge(rules, rng, max(cards, 2), 2)["offered"],
            deals + 1,
        )
    assert offered


@pytest.mark.parametrize("name", ["french-4", "scarto", "hungarian", "ottocento", "sicilian"])
def test_long_claims_hold_when_the_others_keep_their_best_cards(name):
    rules, rng, tried = variants.get(name), Random(1), 0
    strength = rules.pack.strength
    while tried < 1:
        views = (state.view(state.turn) for state in claiming.course(rules, rng)[-24:-1])
        view = next((each for each in views if not each.trick and each.can_claim), None)
        if view is None or len(view.hand) < 3:
            continue
        tried += 1
        for state in (view.sample(rng) for _ in range(8)):
            while moves := state.legal_moves():
                seen = state.view(state.turn)
                if state.turn == view.seat:
                    move = max(moves, key=lambda card: (card.suit is None, strength[card.value]))
                else:
                    move = min(moves, key=lambda c: (not seen.would_win(c), strength[c.value]))
                state = state.play(move)
            assert {trick.winner for trick in state.tricks[len(view.tricks) :]} == {view.seat}


def test_a_slam_claimed_at_the_first_card_keeps_its_handful_and_its_petit_au_bout():
    state = rig(french.Rules(), "T1 T5-21", moves=GARDE_SANS)
    end = state.claim()
    assert (end.tally.slam, end.tally.petit_au_bout) == (Side.ATTACK, Side.ATTACK)
    assert end.tally.handfuls == (french.Handful.TRIPLE,)
    assert records.parse(records.to_text(end)).replay() == end


def test_the_excuse_is_kept_for_the_last_trick_of_a_slam():
    end = rig(french.Rules(), "EX T1 T6-21", moves=GARDE_SANS).claim()
    assert last_cards(end, 0, 2) == "T1 EX"
    assert (end.tally.slam, end.tally.petit_au_bout) == (Side.ATTACK, Side.ATTACK)


def test_the_excuse_wins_no_trick_once_one_is_lost():
    hands = "T6-21 S1 EX", "SK", "S2", "S3"
    state = rig(french.Rules(), *hands, moves=f"{GARDE_SANS}, S1, SK, S2, S3")
    while len(state.tricks) < 16:
        state = state.play([m for m in state.legal_moves() if isinstance(m, Card)][-1])
        assert not can_claim(state)


def test_a_defender_plays_his_excuse_before_the_last_trick_and_keeps_it():
    hands = "T5-21 S1", "SK H1 EX", "S2", "S3"
    state = rig(french.Rules(), *hands, moves=f"{GARDE_SANS}, S1, SK, S2, S3")
    while state.turn != 0:
        state = state.play(next(card for card in state.legal_moves() if card.suit))
    end = state.claim()
    assert Card.EXCUSE not in end.tricks[-1].cards
    assert end.tally.oudlers == 2 - (Card.TRUMP_1 in state.deal.stock)


def test_the_trumps_that_are_out_are_counted():
    suits = "SK SQ SN HK HQ DK CK"
    assert can_claim(rig(french.Rules(), f"T11-21 {suits}", moves=GARDE_SANS))
    assert not can_claim(rig(french.Rules(), f"T12-21 {suits} CQ", moves=GARDE_SANS))


def test_an_unseen_excuse_lets_a_trump_outlast_one_more_round():
    """After the first trick, the taker has nine trumps and nine are out."""
    hands = "T12-21 SK SQ SN HK HQ DK CK CQ", "T1 T2 T4-11", "T3", "S1 EX"
    state = rig(french.Rules(), *hands, moves=GARDE_SANS)
    assert not can_claim(play(state, "T21, T2, T3, S1"))
    assert can_claim(play(state, "T21, T2, T3, EX"))


def test_no_claim_is_offered_that_ruffs_with_the_petit_before_the_last_trick():
    """Ten trumps are out, and the taker's other ten draw them only if he ruffs with the Petit."""
    for lowest, certain in (("T1", False), ("T2", True)):
        hand = f"{lowest} T12-21 SK SQ SN HK HQ DK DQ"
        state = rig(french.Rules(), "C1", "C2", "C3 EX", hand)
        state = play(state, "pass, pass, pass, garde-sans, no-slam, C1, C2, EX")
        assert can_claim(state) is certain


def test_a_partners_announced_pagat_is_not_claimed_away():
    """To win every trick, seat 0 must draw his partner's Pagat."""
    hands = "EX T21 T14-19 SK", "T20 T1-4", "T5-9", "T10-13"
    for words, certain in (((), True), (("announce pagatultimo",), False)):
        state = rig(variants.get("hungarian"), *hands)
        said = ["szolo", "call T20", *words]
        while type(state.legal_moves()[0]) is not Card:
            offered = {str(move): move for move in state.legal_moves()}
            due = said and state.turn == (said[0] in words) and said[0] in offered
            fallback = [move for move in offered.values() if "T" not in str(move)]
            state = state.play(offered[said.pop(0)] if due else offered.get("pass", fallback[0]))
        assert not said
        while len(state.tricks) < 4:
            state = state.play(max(state.legal_moves(), key=lambda c: (not c.suit, c.value or 22)))
        assert can_claim(state) is certain


def test_birds_are_played_to_their_own_tricks():
    hands = "EX T14-21 T2 T1 S7", "SK H1", "S8", "S9"
    state = passed(rig(koenigrufen.Rules(), *hands, stock="T3-8", moves="solodreier"))
    state = play(state, "S7, SK, S8, S9, H1")
    while state.turn != 0:
        state = state.play(state.legal_moves()[-1])
    while not can_claim(state):
        state = state.play(max(state.legal_moves(), key=lambda card: card.value or 22))
    assert last_cards(state.claim(), 0, 2) == "T2 T1"


def test_the_skis_cannot_claim_a_trick_that_the_mond_and_the_pagat_may_join():
    for own, other, certain in (("T20", "T21", False), ("T21", "T20", True)):
        first = f"EX {own} T18 T19 SK SQ HK HQ DK DQ CK CQ"
        second = f"{other} T2-4 SN SJ HN HJ DN DJ CN CJ"
        third = "T1 T5-7 S9 S10 H1 H2 D1 D2 C9 C10"
        state = bid_and_won(
            rig(slovenian.Rules(), first, second, third, stock="T12-17"), "solo-brez"
        )
        while len(state.tricks) < 11:
            state = state.play(
                min(state.legal_moves(), key=lambda c: {0: 99, 1: 98}.get(c.value, c.value))
            )
        assert (state.turn, claiming.sweeps(state, 0), can_claim(state)) == (0, certain, certain)


@pytest.mark.parametrize(
    ("name", "hand", "bid"),
    [
        ("koenigrufen", "EX T11-21", "bettel"),
        ("slovenian-4", "EX T11-21", "berač"),
        ("cego", "EX T12-21", "bettel"),
    ],
)
def test_nobody_claims_tricks_that_are_not_wanted(name, hand, bid):
    state = bid_and_won(rig(variants.get(name), hand, "T2", "T3", "T4"), bid)
    assert state.turn == 0
    assert not can_claim(state)


def test_only_the_seat_on_turn_can_claim_and_a_refusal_has_a_reason():
    state = rig(french.Rules(), "T4-21", moves=GARDE_SANS)
    assert [state.view(seat).to_data()["can_claim"] for seat in (0, 1, None)] == [
        True,
        False,
        False,
    ]
    for refused, reason in ((play(state, "T4"), "cannot-claim"), (finished(state), "game-over")):
        with pytest.raises(IllegalMoveError) as caught:
            refused.claim()
        assert caught.value.reason == reason
