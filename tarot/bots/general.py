"""Valuing moves in a game that has no bot of its own."""

import math
import statistics
from collections.abc import Sequence
from random import Random
from typing import Any, Final

from tarot.game import MoveT, State, View
from tarot.tricks.terms import PASS

_SAMPLES: Final = 20


def rank(
    view: View[MoveT], moves: Sequence[MoveT], rng: Random, samples: int | None
) -> list[tuple[MoveT, float]]:
    """Return *moves* with their mean scores over sampled worlds, best first."""
    scores: list[list[int]] = [[] for _ in moves]
    for _ in range(samples or _SAMPLES):
        # Every move meets the same world and the same luck, so less of a difference is noise.
        world, luck = view.sample(rng), rng.getrandbits(64)
        for move, found in zip(moves, scores, strict=True):
            found.append(_play_out(world, move, Random(luck)))
    values = [statistics.fmean(found) for found in scores]
    if moves[0] is PASS:
        # Of many bids, one will look good by luck.
        values = [
            value if _clearly_better(found, scores[0]) else min(value, values[0])
            for value, found in zip(values, scores, strict=True)
        ]
    return sorted(zip(moves, values, strict=True), key=lambda entry: -entry[1])


def _clearly_better(scores: Sequence[int], others: Sequence[int]) -> bool:
    gains = [ours - theirs for ours, theirs in zip(scores, others, strict=True)]
    return statistics.fmean(gains) > statistics.pstdev(gains) / math.sqrt(len(gains))


def _play_out(world: State[Any], move: object, rng: Random) -> int:
    """Return the mover's score after *move*. Random bids and doubles would drown it in noise."""
    seat, state = world.turn, world.play(move)
    while moves := state.legal_moves():
        state = state.play(PASS if moves[0] is PASS else rng.choice(moves))
    assert seat is not None
    assert state.scores is not None
    return state.scores[seat]
