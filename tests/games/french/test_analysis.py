import math
import os
import signal
import tracemalloc
from random import Random

import pytest
import rigged
from strategies import position, state_of, trumps

from tarot import BudgetError, Card, InvalidValueError, WrongTypeError, play_all
from tarot.games import french

# For a longer run: TAROT_ENDGAMES=100 pytest tests/games/french/test_analysis.py
ENDGAMES = int(os.environ.get("TAROT_ENDGAMES", "2"))
SCENARIOS = [name for name in rigged.SCENARIOS if name not in ("petit_sec", "all_pass")]
SLAMS = ["attack_slam", "defence_slam", "slam_finished_by_an_ally"]


def cards_of(state):
    return [move for move in state.legal_moves() if isinstance(move, Card)]


def attacks(state):
    return state.turn in (state.taker, state.partner)


def brute_force(state):
    return {card: best_play(state.play(card)) for card in cards_of(state)}


def best_play(state, low=-math.inf, high=math.inf):
    """Search by the public API alone, skipping only lines that cannot change the answer."""
    if state.turn is None:
        return state.score.value
    attack = attacks(state)
    for card in cards_of(state):
        value = best_play(state.play(card), low, high)
        low, high = (max(low, value), high) if attack else (low, min(high, value))
        if low >= high:
            break
    return low if attack else high


def outcomes(state, odds=1.0):
    """Yield the scores of every way to play on, each with its odds under random play."""
    if state.turn is None:
        yield state.scores, odds
    for card in (cards := cards_of(state)):
        yield from outcomes(state.play(card), odds / len(cards))


def finished(scenario, players, seed):
    """Return a rigged deal, played out. Odd seeds have house rules."""
    rng = Random(f"{scenario} {players} {seed}")
    options = rigged.house_rules(rng, players) if seed % 2 else {"players": players}
    while (table := rigged.played(scenario, options, rng.getrandbits(32))).void:
        pass
    return state_of(table)


def before_the_end(state, cards):
    return play_all(state.rules.start(state.deal), [move for _, move in state.history[:-cards]])


def opening(seed=7):
    return play_all(
        french.Rules().deal(seed=seed), ["garde-sans", "pass", "pass", "pass", "no-slam"]
    )


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_solve_equals_brute_force(scenario, players):
    for seed in range(ENDGAMES):
        cards = {3: 12, 4: 14, 5: 15}[players] - Random(f"{scenario}{seed}").randrange(players)
        state = before_the_end(finished(scenario, players, seed), cards)
        assert french.solve(state) == brute_force(state), seed


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("scenario", [*SLAMS, "late_oudlers"])
def test_solve_equals_brute_force_at_each_card_of_the_last_two_tricks(scenario, players):
    for seed in range(4 * ENDGAMES):
        end = finished(scenario, players, seed)
        state = before_the_end(end, 2 * players)
        for _, card in end.history[-2 * players :]:
            assert french.solve(state) == brute_force(state), seed
            state = state.play(card)


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("scenario", ["ordinary", "late_oudlers", *SLAMS])
def test_a_card_is_worth_the_best_reply_to_it(scenario, players):
    for seed in range(ENDGAMES):
        state = before_the_end(finished(scenario, players, seed), {3: 18, 4: 20, 5: 21}[players])
        for card, value in french.solve(state).items():
            after = state.play(card)
            assert value == (max if attacks(after) else min)(french.solve(after).values()), seed


def test_a_master_trump_wins_nothing_if_the_excuse_takes_the_last_trick():
    held = {
        0: f"EX {trumps(14, 21)} S10 SJ SN SQ SK HJ HN HQ HK",
        1: f"{trumps(5, 13)} S1 S2 S3 S4 S5 H1 H2 H3 H4",
    }
    state = position(held, trumps(1, 4), "garde-sans, pass, pass, pass, slam")
    while len(state.tricks) < 15:
        state = state.play(next(card for card in cards_of(state) if card is not Card.EXCUSE))
    values = french.solve(state)
    assert values == brute_force(state)
    assert max(values.values()) > 400 > values[Card.EXCUSE]


def test_a_small_table_gives_the_same_values_within_its_cap():
    state = before_the_end(finished("ordinary", 4, 0), 24)
    values = french.solve(state)
    assert french.solve(state, memory=200) == values
    tracemalloc.start()
    try:
        assert french.solve(state, memory=10_000) == values
        assert tracemalloc.get_traced_memory()[1] < 20_000
    finally:
        tracemalloc.stop()


def test_the_budget_stops_the_solver():
    with pytest.raises(BudgetError, match="tried 1,000 cards"):
        french.solve(opening(), budget=1000)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
@pytest.mark.parametrize(
    "endless",
    [
        lambda state: french.solve(state, budget=None),
        lambda state: french.rollouts(state, 10**12, Random(0)),
    ],
    ids=["solve", "rollouts"],
)
def test_ctrl_c_gets_through(endless):
    state = opening()
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
    try:
        with pytest.raises(KeyboardInterrupt):
            endless(state)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("scenario", ["ordinary", "late_oudlers", "miseres", "handful", *SLAMS])
def test_rollouts_come_close_to_the_exact_mean(scenario, players):
    for seed in range(ENDGAMES):
        state = before_the_end(finished(scenario, players, seed), 2 * players + 1)
        ends, count = list(outcomes(state)), 400
        for seat, found in enumerate(french.rollouts(state, count, Random(seed))):
            mean = sum(scores[seat] * odds for scores, odds in ends)
            variance = sum((scores[seat] - mean) ** 2 * odds for scores, odds in ends)
            assert found == pytest.approx(mean, abs=5 * math.sqrt(variance / count) + 1e-6), seed


def test_rollouts_are_the_same_on_both_builds():
    assert french.rollouts(opening(), 100, Random(1)) == (-617.16, 205.72, 205.72, 205.72)


def test_rollouts_keep_the_ban_on_the_opening_lead():
    held = {0: "T21 H1 H2 H3 H4 H5 H6 H7 H8 H9 H10 HJ HN HQ SK", 1: "HK"}
    moves = "garde-sans, pass, pass, pass, pass, call HK, no-slam"
    bound, free = (
        position(held, moves=moves, players=5, lead_ban=ban) for ban in ("called-suit", "none")
    )
    assert french.rollouts(bound, 20, Random(0)) != french.rollouts(free, 20, Random(0))


def test_a_handful_counts_once_it_is_shown_and_not_before():
    held, moves = {0: trumps(12, 21)}, "garde-sans, pass, pass, pass, no-slam"
    state, never = (position(held, moves=moves, handfuls=rule) for rule in ("shown", "none"))
    assert french.rollouts(state, 20, Random(0)) == french.rollouts(never, 20, Random(0))
    state = state.play(french.Handful.SIMPLE)
    with pytest.raises(InvalidValueError, match="phase 'show'"):
        french.solve(state)
    while state.phase is french.Phase.SHOW:
        state = state.play(state.legal_moves()[-1])
    shown, hidden = (french.rollouts(each, 1, Random(0))[1] for each in (state, never))
    assert abs(shown - hidden) == 20


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda state: french.solve(state.view(0)), WrongTypeError),
        (lambda state: french.solve(state.rules.deal(seed=7)), InvalidValueError),
        (lambda state: french.solve(finished("ordinary", 4, 0)), InvalidValueError),
        (lambda state: french.solve(state, budget=0), InvalidValueError),
        (lambda state: french.solve(state, budget=1e6), WrongTypeError),
        (lambda state: french.solve(state, memory=1), InvalidValueError),
        (lambda state: french.solve(state, memory=None), WrongTypeError),
        (lambda state: french.rollouts(None, 1, Random(0)), WrongTypeError),
        (lambda state: french.rollouts(state, 0, Random(0)), InvalidValueError),
        (lambda state: french.rollouts(state, True, Random(0)), WrongTypeError),
        (lambda state: french.rollouts(state, 1, 7), WrongTypeError),
    ],
)
def test_wrong_input_is_refused(call, error):
    with pytest.raises(error):
        call(opening())
