"""What the library's own adviser says. Each case was once a wrong hint or a wrong review."""

from pathlib import Path
from random import Random

import pytest

import tarot
from tarot import Card, CardSet, Deal, bots, play_all, records, review, variants
from tarot.games import french

pytestmark = pytest.mark.skipif(not tarot.COMPILED, reason="the pure build would take minutes")

EXAMPLE = Path(__file__).parents[1] / "examples" / "records" / "tarotmag-16.txt"
LEARNED = bots.get("learned")
TAKES = ["garde", "pass", "pass", "pass"]


def hints(view, seed=1):
    return review.adviser(view).rank(view, Random(seed))


def played_out(state, choose=None, seat=None):
    while state.turn is not None:
        view = state.view(state.turn)
        state = state.play(choose(view) if state.turn == seat else LEARNED(view, Random(1)))
    return state


def dealt(hand, seed):
    rest = [card for card in Card if card not in hand]
    Random(seed).shuffle(rest)
    hands = (hand, *(CardSet(rest[n:54:3]) for n in range(3)))
    return french.Rules().start(Deal(hands=hands, stock=tuple(rest[54:]), dealer=3))


@pytest.mark.parametrize("name", ["french-4", "hungarian"])
def test_following_the_hints_is_no_mistake(name):
    state = variants.get(name).deal(seed=3)
    state = play_all(state, TAKES) if name == "french-4" else state
    decisions = review.review(played_out(state, lambda view: hints(view)[0][0], 0), 0)
    cards = [each for each in decisions if each.trick]
    assert len(cards) > 3
    assert [each for each in cards if each.mistake] == []


def test_bids_are_valued_under_the_tables_own_multipliers():
    def value(rules):
        return dict(hints(rules.deal(seed=7).view(0)))[french.Contract.GARDE_CONTRE]

    # The contract's multiplier goes from 6 to 16, and this hand always loses it.
    ratio = value(french.Rules(multipliers=(1, 2, 8, 16))) / value(french.Rules())
    assert ratio == pytest.approx(16 / 6, rel=0.1)


def test_a_pass_on_a_strong_hand_is_worth_about_nothing():
    """Nobody else is likely to take, and whoever does is likely to fail."""
    view = records.read(EXAMPLE).states()[1].view(1)
    assert -15 < dict(hints(view))[french.PASS] < 40


@pytest.mark.parametrize("name", ["slovenian-4", "taroky", "cego", "scarto"])
def test_two_cards_that_do_the_same_in_every_layout_have_the_same_value(name):
    rules, checked = variants.get(name), 0
    for seed in range(8):
        for state in records.Record.of(played_out(rules.deal(seed=seed))).states()[:-1]:
            view = state.view(state.turn)
            if len(view.hand) == 2 == len(view.legal_moves()) and view.tricks:
                worlds = [view.sample(Random(n)) for n in range(150)]
                if all(len(set(ends(world, state.turn))) == 1 for world in worlds):
                    (_, one), (_, other) = hints(view)
                    assert one == pytest.approx(other, abs=1e-4)
                    checked += 1
    assert checked


def ends(state, seat):
    """Yield the scores of every way that the deal can end."""
    if state.turn is None:
        yield state.scores
    for move in state.legal_moves():
        yield from ends(state.play(move), seat)


def test_a_taker_who_keeps_the_excuse_is_told_so_once():
    def keeps(view):
        others = [move for move in view.legal_moves() if move is not Card.EXCUSE]
        move = LEARNED(view, Random(1))
        return others[0] if move is Card.EXCUSE and others else move

    hand = CardSet.parse("EX T21 T19 T16 T13 T10 T8 T5 T3 SK S4 S2 HK HQ H3 D5 C7 C2")
    state = played_out(play_all(dealt(hand, 1), TAKES), keeps, 0)
    (told,) = [each for each in review.review(state, 0) if each.best is Card.EXCUSE]
    assert told.mistake


@pytest.mark.parametrize("bot", ["learned", "expert"])
@pytest.mark.parametrize("suits", ["SK HK DK CK", "SK SQ DK DQ"])
def test_a_sure_slam_is_announced(bot, suits):
    hand = CardSet.parse(" ".join([*(f"T{n}" for n in range(8, 22)), suits]))
    end = played_out(dealt(hand, 2), lambda view: bots.get(bot)(view, Random(1)), 0)
    assert end.tally.slam_announced
    assert end.tally.slam is french.Side.ATTACK


def test_the_expert_does_not_keep_the_excuse_for_the_last_trick():
    checked = 0
    for seed in range(30):
        state = play_all(french.Rules().deal(seed=seed), TAKES)
        while state.turn is not None and len(state.tricks) < 17:
            view = state.view(state.turn)
            others = [move for move in view.legal_moves() if move is not Card.EXCUSE]
            if len(state.tricks) == 16 and Card.EXCUSE in view.hand:
                assert bots.Expert()(view, Random(1)) is Card.EXCUSE
                checked += 1
            move = LEARNED(view, Random(1))
            state = state.play(others[0] if move is Card.EXCUSE and others else move)
    assert checked > 15


def test_a_review_names_the_card_that_is_lost():
    """The taker leads the Petit, with every higher trump but one still out."""
    hand = CardSet.parse("T1 T21 T12 T10 T8 T7 T5 T4 SK SQ S4 S2 HK HQ H3 DK CK CQ")
    state = play_all(dealt(hand, 1), ["garde-sans", "pass", "pass", "pass", "no-slam", "T1"])
    decision = review.review(state, 0)[-1]
    assert decision.mistake
    assert "loses T1 in 10 of 10 deals" in decision.explain(str)
    assert "Le coup joué perd Petit dans 10 donnes sur 10" in decision.explain(language="fr")


def test_a_hopeless_volat_is_given_as_the_reason():
    rules = variants.get("hungarian")
    volat, state, rng = rules.parse_move("announce volat"), rules.deal(seed=7001), Random(1)
    while volat not in state.legal_moves():
        state = state.play(bots.get("learned")(state.view(state.turn), rng))
    decision = review.review(state.play(volat), state.turn)[-1]
    assert "Volát: the move played pays for it in" in decision.explain()
