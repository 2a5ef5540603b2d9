import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tarot
from tarot import PACK, Card, CardSet, Deal, IllegalMoveError, parse_cards, play_all, variants
from tarot.games import french, tarto

# With the Tower as its first draw, this hand can go out at once.
ARIES = "T4 C1 C2 C3 C4 CJ CK"
ALL_OUT = ["table T4", *(f"stack {card} T4" for card in ARIES.split()[1:]), "table T16"]


def start(name, *hands, stock=""):
    """Deal these hands, seat 0 to play, making up the others and the stock in pack order."""
    rules, top = variants.get(name), parse_cards(stock)
    dealt = [CardSet.parse(hand) for hand in hands]
    rest = list(PACK - CardSet.parse(" ".join((*hands, stock))))
    while len(dealt) < rules.players:
        dealt.append(CardSet(rest.pop() for _ in range(7)))
    return rules.start(Deal(hands=dealt, stock=[*top, *rest], dealer=rules.players - 1))


def pass_out(state):
    while state.turn is not None:
        assert state.legal_moves()[-1] is tarto.END
        state = state.play(tarto.END)
    return state


@pytest.mark.parametrize(("players", "stock"), [(2, 64), (3, 57), (4, 50)])
def test_the_seat_after_the_dealer_starts_by_drawing(players, stock):
    state = tarto.Rules(players=players).deal(seed=1, dealer=0)
    assert (state.turn, len(state.deal.stock), state.stock) == (1, stock, state.deal.stock[1:])
    assert state.hands[1] == state.deal.hands[1] | {state.deal.stock[0]}
    assert [len(hand) for hand in state.hands] == [7, 8, 7, 7][:players]
    assert (state.scores, state.winners, state.result, state.went_out) == (None,) * 4


def test_a_forced_end_is_not_skipped():
    state = start("tarto-2", "S1 S2 S3 S4 S5 S6 S7", "H1 H2 H3 H4 H5 H6 H7", stock="S8 H8")
    assert (state.turn, state.legal_moves()) == (0, (tarto.END,))
    state = state.play(tarto.END)
    assert (state.turn, state.legal_moves()) == (1, (tarto.END,))


def test_going_out_ends_the_game_at_once_and_majors_score():
    state = play_all(start("tarto-3", ARIES, stock="T16"), ALL_OUT)
    assert (state.turn, state.went_out, state.scores) == (None, 0, (8, -7, -7))
    assert (state.winners, state.result) == ((0,), "seat 0 won")


def test_partners_both_score_the_total_of_their_team():
    state = play_all(start("tarto-teams", ARIES, stock="T16"), ALL_OUT)
    assert (state.score.points, state.scores) == ((8, -7, -7, -7), (1, -14, 1, -14))
    assert (state.winners, state.result) == ((0, 2), "seats 0 and 2 won")


def test_a_card_scores_for_the_owner_of_the_stack_and_going_out_need_not_win():
    state = start("tarto-2", "T4 T16 S1 S2 S3 S4 S5", "C1 C2 C3 C4 CJ CK C7", stock="S6 H5")
    gifts = [f"stack {card} T4" for card in ("C1", "C2", "C3", "C4", "CJ", "CK")]
    moves = ["table T4", "table T16", "end", *gifts, "stack C7 T16", "stack H5 T16"]
    state = play_all(state, moves)
    assert state.stacks[1] == tarto.Pile(Card.TRUMP_16, 0, parse_cards("C7 H5"))
    assert (state.went_out, state.scores, state.winners) == (1, (10 - 6, 0), (0,))


@pytest.mark.parametrize(
    ("name", "turns", "scores", "winners", "result"),
    [
        ("tarto-2", 66, (-39, -39), (0, 1), "shared win"),
        ("tarto-3", 60, (-26, -26, -26), (0, 1, 2), "shared win"),
        ("tarto-4", 54, (-20, -20, -19, -19), (2, 3), "shared win"),
        ("tarto-teams", 54, (-39, -39, -39, -39), (0, 1, 2, 3), "shared win"),
    ],
)
def test_a_game_of_passes_ends_in_a_shared_win(name, turns, scores, winners, result):
    state = pass_out(variants.get(name).deal(seed=1))
    assert (len(state.history), state.scores, state.winners) == (turns, scores, winners)
    assert (state.result, state.went_out, state.void) == (result, None, False)
    assert f"\n{turns:4}  " in state.narrate()
    assert f"\n{turns + 1:4}  " not in state.narrate()


def test_a_play_after_the_stock_is_gone_starts_the_count_of_passes_again():
    state = play_all(start("tarto-2", "S1 S2 S3 S4 S5 S6 S7", ARIES), ["end"] * 65)
    state = play_all(state, ["table T4", "end", "end"])
    assert state.turn == 1
    assert state.play(tarto.END).turn is None


@pytest.mark.parametrize(
    ("move", "reason", "lesson"),
    [
        ("table T5", "not-in-hand", "do not hold"),
        ("table T4", "not-in-hand", "do not hold"),
        ("table C2", "not-a-major", r"C2 \(Mars in Aries\) goes on T4 or T16"),
        ("stack C2 CK", "not-a-major", "name a stack by its major"),
        ("stack T16 T4", "not-a-minor", "a stack of its own"),
        ("stack C2 T16", "not-tabled", "goes on T4 or T16, and T16 is not on the table"),
        ("stack H5 T4", "no-match", r"T4 stands for Aries; H5 \(Mars in Scorpio\)"),
        ("stack C1 T20", "no-match", "goes on T4 or T8 or T14"),
    ],
)
def test_a_refusal_teaches_the_rule(move, reason, lesson):
    state = start("tarto-2", "T4 T20 C1 C2 CK H5 S2", stock="T16")
    state = play_all(state, ["table T4", "table T20", "stack CK T4"])
    with pytest.raises(IllegalMoveError, match=lesson) as caught:
        play_all(state, [move])
    assert caught.value.reason == reason


@pytest.mark.parametrize("move", ["end", Card.TRUMP_4, french.PASS, None, []])
def test_what_is_not_a_move_is_refused(move):
    with pytest.raises(IllegalMoveError) as caught:
        start("tarto-2", ARIES).play(move)
    assert caught.value.reason == "not-a-move"


@pytest.mark.parametrize("move", [tarto.END, tarto.Table(Card.EXCUSE)])
def test_nothing_is_played_after_the_end(move):
    with pytest.raises(IllegalMoveError) as caught:
        play_all(start("tarto-2", ARIES, stock="T16"), ALL_OUT).play(move)
    assert caught.value.reason == "game-over"


def test_a_game_is_told_turn_by_turn():
    state = start("tarto-2", ARIES, "S1 S2 S3 S4 S5 S6 S7", stock="T16 S8 H5")
    state = play_all(state, [*ALL_OUT[:6], "end", "end", *ALL_OUT[6:], "stack H5 T16"])
    assert state.narrate().splitlines()[4:12] == [
        "Turn  Seat  Draws  Plays",
        "   1     0  T16    tables T4, C1 on T4, C2 on T4, C3 on T4, C4 on T4, CJ on T4",
        "   2     1  S8     passes",
        "   3     0  H5     CK on T4, tables T16, H5 on T16",
        "",
        "Seat 0   T4 (Aries): C1 C2 C3 C4 CJ CK",
        "Seat 0   T16 (Mars): H5",
        "",
    ]
    working = state.view(1).working()
    assert working.result == "Seat 0 won."
    assert [line.scores for line in working.lines] == [(9, 0), (0, -8)]
    assert state.narrate().endswith(str(working))


def test_the_example_plays_a_game_to_its_end(tmp_path):
    example = Path(__file__).resolve().parents[3] / "examples" / "play_tarto.py"
    library = str(Path(tarot.__file__).resolve().parents[1])
    told = subprocess.check_output(
        [sys.executable, example], cwd=tmp_path, env=os.environ | {"PYTHONPATH": library}, text=True
    )
    assert "tables Strength" in told
    scores = [int(word) for word in told.split()[-2:]]
    assert int(re.search(r"Seat (\d) won", told)[1]) == scores.index(max(scores))
