from random import Random

import pytest

from tarot import PACK, CardSet, Deal, arena, bots, parse_cards, play_all, variants
from tarot.bots.tarto import PATIENCE, Board, play_out
from tarot.games import tarto

HEURISTIC = bots.get("heuristic")
VARIANTS = ["tarto-2", "tarto-3", "tarto-4", "tarto-teams"]


def start(first, second, draws):
    hands, top = [CardSet.parse(first), CardSet.parse(second)], parse_cards(draws)
    stock = [*top, *(PACK - hands[0] - hands[1] - CardSet(top))]
    return tarto.Rules(players=2).start(Deal(hands=hands, stock=stock, dealer=1))


def turn(state):
    seat, moves = state.turn, []
    while state.turn == seat:
        moves.append(HEURISTIC(state.view(seat), Random()))
        state = state.play(moves[-1])
    return list(map(str, moves))


def test_it_feeds_its_own_stack_gives_away_a_dead_card_and_keeps_a_live_one():
    state = start("T4 H2 H3 H4 H5 H6 H7", "T16 C2 C3 CK S2 S3 S4", "H8 D2")
    state = play_all(state, ["table T4", "end"])
    # C3 may yet go on the Sun; CK goes on the Emperor alone.
    assert turn(state) == ["table T16", "stack C2 T16", "stack CK T4", "end"]


def test_it_does_not_end_the_game_while_most_of_the_stock_is_left():
    moves = turn(start("T1 T2 T3 T4 T5 T6 T7", "H2 H3 H4 H5 H6 H7 H8", "T8"))
    assert (len(moves), moves[-1]) == (8, "end")


@pytest.mark.parametrize("variant", VARIANTS)
def test_it_goes_out_only_to_win_or_after_its_last_draw(variant):
    rules = variants.get(variant)
    for seed in range(15):
        state = rules.deal(seed=seed)
        while state.turn is not None:
            state = state.play(HEURISTIC(state.view(state.turn), Random(0)))
        won = state.went_out in state.winners and state.winners in rules.sides
        assert won or len(state.stock) < rules.players


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_playout_scores_as_the_heuristic_does_under_the_real_rules(variant):
    for seed in range(20):
        rng, state = Random(seed), variants.get(variant).deal(seed=seed)
        # Passing often reaches the empty stock, and the end by passes.
        eagerness = rng.choice([0, 0.1, 0.6])
        for _ in range(rng.randrange(90)):
            move = rng.choice(state.legal_moves()) if rng.random() < eagerness else tarto.END
            if state.play(move).turn is not None:
                state = state.play(move)
        seat, stock = state.turn, [1 << card.value for card in reversed(state.stock)]
        hands = [hand.bits for hand in state.hands]
        fast = play_out(Board(state.view(seat)), hands, stock, PATIENCE)
        state = state.play(tarto.END)
        while state.turn is not None:
            state = state.play(HEURISTIC(state.view(state.turn), rng))
        assert fast == state.scores[seat]


def test_going_out_is_ranked_at_its_exact_score_and_below_playing_on():
    state = start("T1 T2 T3 T4 T5 T6 T7", "H2 H3 H4 H5 H6 H7 H8", "T8")
    state = play_all(state, [f"table T{number}" for number in range(1, 8)])
    best, worst = bots.Search().rank(state.view(0), Random(1))
    assert (best[0], str(worst[0]), worst[1]) == (tarto.END, "table T8", 8)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_heuristic_beats_random(variant):
    assert (
        arena.duel(variants.get(variant), HEURISTIC, bots.get("random"), 30, seed=1).interval[0] > 0
    )
