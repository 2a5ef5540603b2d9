from random import Random

import pytest
import strategies
from hypothesis import given, settings
from hypothesis import strategies as st

from tarot import PACK, Card, CardSet, Deal, arena, bots, parse_cards, play_all
from tarot.bots.french.core.cardplay import presumed_partner
from tarot.bots.french.heuristic import table_of
from tarot.bots.french.search import Evaluator
from tarot.games import french

HEURISTIC = bots.get("heuristic")


def dealt(hands, dog="", players=4):
    """Deal these cards to the first seats, and the rest in turn from the bottom of the pack."""
    rules = french.Rules(players=players, petit_sec=french.PetitSec.PLAYED)
    piles = [list(parse_cards(hand)) for hand in hands] + [[] for _ in range(players - len(hands))]
    rest = list(PACK - CardSet.parse(" ".join([*hands, dog])))
    stock = list(parse_cards(dog)) or [rest.pop() for _ in range(rules.dog_size)]
    while rest:
        for pile in piles:
            if len(pile) < rules.hand_size:
                pile.append(rest.pop())
    return rules.start(Deal(hands=map(CardSet, piles), stock=stock, dealer=players - 1))


def choice(state):
    return HEURISTIC(state.view(state.turn), Random(0))


def self_play(state, until=lambda state: False):
    while state.turn is not None and not until(state):
        state = state.play(choice(state))
    return state


STRONG = "EX T1 T21 T20 T19 T18 T17 T16 T15 T14 T13 SK HK DK CK SQ HQ DQ"
FEEBLE = "T2 T3 S1 S2 S3 S4 H1 H2 H3 H4 D1 D2 D3 D4 C1 C2 C3 C4"
SANS = ["garde-sans", "pass", "pass", "pass", "no-slam"]


@pytest.mark.parametrize("name", ["heuristic", "search"])
def test_a_feeble_hand_passes_and_a_mighty_one_does_without_the_dog(name):
    bot = HEURISTIC if name == "heuristic" else bots.Search(samples=10)
    assert bot(dealt([FEEBLE]).view(0), Random(0)) is french.PASS
    assert not bot(dealt([STRONG]).view(0), Random(0)).takes_dog


def test_the_discard_makes_voids():
    hand = "T21 T20 T19 T12 T11 T10 T9 T8 SK SQ S9 S8 S7 S6 S5 H3 HJ D4"
    state = play_all(dealt([hand], "DN H7 D2 S2 CK C3"), ["garde", "pass", "pass", "pass"])
    state = self_play(state, lambda state: state.phase is not french.Phase.DISCARD)
    assert state.discard == CardSet.parse("H3 H7 HJ D2 D4 DN")


def test_a_taker_with_the_top_trumps_hunts_the_petit():
    hand = "T21 T20 T19 T18 T17 T16 T15 T14 T13 T12 T11 T10 SK SQ HK HQ DK CK"
    state = self_play(play_all(dealt([hand, "T1 T2"]), SANS), lambda state: len(state.tricks) == 3)
    assert [trick.winner for trick in state.tricks if Card.TRUMP_1 in trick.cards] == [0]


@pytest.mark.parametrize(
    ("trick", "hand", "expected"),
    [
        pytest.param("H2 HK H3", "HN H5 H6", "HN", id="loads a partner's trick"),
        pytest.param("HK H2 H3", "HN H5 H6", "H5", id="gives the taker nothing"),
        pytest.param("T5 T21 T6", "T1 T9 T10", "T1", id="saves the Petit under a partner's 21"),
        pytest.param("T21 T5 T6", "T1 T9 T10", "T9", id="keeps the Petit from the taker's 21"),
    ],
)
def test_the_last_defender(trick, hand, expected):
    filler = "S1 S2 S3 S4 S5 D1 D2 D3 D4 D5 C1 C2 C3 C4 C5"
    state = dealt([*trick.split(), f"{hand} {filler}"], "EX T2 T3 T4 T7 T8")
    assert choice(play_all(state, [*SANS, *trick.split()])) is Card.parse(expected)


def test_whoever_gives_the_taker_points_is_taken_for_the_partner():
    state = dealt(["SK", "S2", "SQ HK", "S3", "S4"], players=5)
    opening = ["garde-sans", *["pass"] * 4, "call HK", "no-slam"]
    before = play_all(state, opening)
    after = play_all(before, ["SK", "S2", "SQ", "S3", "S4"])
    assert after.view(3).partner is None
    assert [presumed_partner(table_of(each.view(3)), 3) for each in (before, after)] == [0, 2]


@pytest.mark.parametrize("players", [3, 4, 5])
def test_against_itself_it_bids_soundly_and_never_keeps_the_excuse(players):
    rules = french.Rules(players=players)
    ends = [self_play(rules.deal(seed=f"test/{n}")) for n in range(200)]
    played = [end for end in ends if not end.void]
    assert len(played) > 0.75 * len(ends)
    assert 0.55 <= sum(end.score.made for end in played) / len(played) <= 0.8
    assert not [end for end in played if Card.EXCUSE in end.tricks[-1].cards]


@pytest.mark.parametrize("players", [3, 4, 5])
def test_a_playout_of_the_true_cards_scores_as_the_heuristics_game_does(players):
    rules, compared = french.Rules(players=players), 0
    for seed in range(25):
        state = self_play(rules.deal(seed=seed), lambda state: len(state.tricks) == 1)
        if not state.void:
            evaluator = Evaluator(state.view(state.turn), Random(0))
            unseen = CardSet() if state.turn == state.taker else state.discard
            pile = unseen if state.contract.takes_dog else CardSet(state.deal.stock)
            evaluator._world.set([cards.bits for cards in (*state.hands, pile)], [])
            assert evaluator.scorer(choice(state))() == self_play(state).scores[state.turn]
            compared += 1
    assert compared > 15


@settings(max_examples=60)
@given(st.data())
def test_every_choice_is_legal_and_every_move_is_ranked_under_any_rules(data):
    state = data.draw(strategies.reachable_states(strategies.house_rules()))
    if state.turn is not None:
        view = state.view(state.turn)
        assert choice(state) in view.legal_moves()
        ranking = bots.Search(samples=2).rank(view, Random(1))
        assert ranking == bots.Search(samples=2).rank(view, Random(1))
        assert sorted(str(move) for move, _ in ranking) == sorted(map(str, view.legal_moves()))
        assert [value for _, value in ranking] == sorted((v for _, v in ranking), reverse=True)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_heuristic_beats_random_play(players):
    result = arena.duel(french.Rules(players=players), HEURISTIC, bots.get("random"), 40, seed=1)
    assert result.interval[0] > 0


def test_a_guarded_petit_is_not_led_to_a_foe_who_has_trumps():
    state = self_play(french.Rules().deal(seed=516), lambda state: len(state.tricks) == 9)
    assert state.hands[state.turn] == CardSet.parse("T1 T7 T8 T15 T16 T20 SN DQ DK")
    assert choice(state) is not Card.TRUMP_1
