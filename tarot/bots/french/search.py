"""Determinized Monte Carlo search: each move played out in many guesses at the hidden cards."""

import math
import operator
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Final

from tarot import chance
from tarot.bots.french import heuristic
from tarot.bots.french.evaluator import Evaluator
from tarot.games.french import Move, Phase, View

SAMPLES: Final = 1280

# The guesses double in each round, and a move drops out once it is this many standard errors short
# of gaining a worthwhile amount on the best. So easy decisions are cheap.
_ROUNDS: Final = 6
_FEWEST: Final = 30
_CONFIDENCE_BOUND: Final = 1.5
_WORTHWHILE: Final = 0.5
# The heuristic's move is kept unless another beats it by this many standard errors.
_PRIOR: Final = 0.5
# With so few tricks left, some guesses are solved too, and their mean has this weight.
_ENDGAME: Final = 4
_SOLVED: Final = 0.01
_SOLVER_WEIGHT: Final = 0.25


def rank(view: View, rng: Random, samples: int | None = None) -> list[tuple[Move, float]]:
    """Return the legal moves with this seat's expected score after each, best first."""
    usual = heuristic.choose(view, chance.generator(rng))
    samples = samples or SAMPLES
    evaluator = Evaluator(view, rng)
    guesses = evaluator.guesses()
    values = _played_out(evaluator, guesses, view.legal_moves(), usual, samples)
    if view.phase is Phase.PLAY and len(view.hand) <= _ENDGAME:
        solved = _solved(evaluator, guesses, math.ceil(samples * _SOLVED))
        for move, value in solved.items():
            values[move] += _SOLVER_WEIGHT * (value - values[move])
    return sorted(values.items(), key=lambda pair: -pair[1])


def _played_out(
    evaluator: Evaluator,
    guesses: Iterator[None],
    moves: tuple[Move, ...],
    usual: Move,
    samples: int,
) -> dict[Move, float]:
    """Race the moves in the same guesses, up to *samples* of them."""
    running = {move: evaluator.scorer(move) for move in (usual, *moves)}
    scores: dict[Move, list[int]] = {move: [] for move in running}
    behind: dict[Move, float] = {}
    leader, tried = usual, 0
    for halvings in reversed(range(_ROUNDS)):
        while tried < max(samples >> halvings, min(samples, _FEWEST)):
            next(guesses)
            tried += 1
            for move, scorer in running.items():
                scores[move].append(scorer())
        leader = max(running, key=lambda move: _merit(scores, move, usual))
        for move in list(running):
            gain, error = _gain(scores[move], scores[leader])
            behind[move] = min(gain, 0.0)
            if move != leader and gain + _CONFIDENCE_BOUND * error < _WORTHWHILE:
                del running[move]
        if len(running) == 1:
            break
    mean = sum(scores[leader]) / tried
    return {move: mean + behind[move] for move in (leader, *moves)}


def _gain(scores: list[int], others: list[int]) -> tuple[float, float]:
    """Return the mean gain of one move on another in the guesses that both met, and its error."""
    gains = list(map(operator.sub, scores, others))
    mean = sum(gains) / len(gains)
    spread = sum(map(operator.mul, gains, gains)) / len(gains) - mean * mean
    return mean, math.sqrt(max(spread, 0.0) / len(gains))


def _merit(scores: dict[Move, list[int]], move: Move, usual: Move) -> float:
    mean = sum(scores[move]) / len(scores[move])
    in_the_race = len(scores[usual]) == len(scores[move])
    return mean - _PRIOR * _gain(scores[move], scores[usual])[1] if in_the_race else mean


def _solved(evaluator: Evaluator, guesses: Iterator[None], samples: int) -> dict[Move, float]:
    totals: Counter[Move] = Counter()
    solved = 0
    for _ in range(samples):
        next(guesses)
        scores = evaluator.solved()
        totals.update(scores)
        solved += bool(scores)
    return {card: total / solved for card, total in totals.items()}
