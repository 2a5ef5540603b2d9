"""The bot that tries each move in worlds that fit its view: determinized Monte Carlo search."""

import math
import statistics
from collections.abc import Sequence
from random import Random
from typing import Final, final

import attrs

from tarot._support.checks import check_count, check_fields
from tarot.bots.games import moves_to_choose_from, own_bots
from tarot.game import MoveT, State, View
from tarot.tricks.types import PASS

_SAMPLES: Final = 20


def _rank_by_random_play(
    view: View[MoveT], moves: Sequence[MoveT], rng: Random, samples: int | None
) -> list[tuple[MoveT, float]]:
    """Return *moves* with their mean scores, best first, in a game with no bot of its own."""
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


def _play_out(world: State, move: object, rng: Random) -> int:
    """Return the mover's score after *move*. Random bids and doubles would drown it in noise."""
    seat, state = world.turn, world.play(move)
    while moves := state.legal_moves():
        state = state.play(PASS if moves[0] is PASS else rng.choice(moves))
    assert seat is not None
    assert state.scores is not None
    return state.scores[seat]


@final
@attrs.frozen
class Search:
    """A bot for any variant. It deals the unseen cards at random, and plays each move out.

    It aims at its own score. French Tarot and Tarto are played out with skill, and other games
    with random cards. The budget is a count and not a clock, so a generator's state fixes the move.
    """

    samples: int | None = None
    """How many worlds to sample for a decision. ``None``: the game's default."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        if self.samples is not None:
            check_count("samples", self.samples)

    def __call__(self, view: View[MoveT], rng: Random) -> MoveT:
        """Return the first move of :meth:`rank`, or a forced move at no cost."""
        moves = moves_to_choose_from(view, rng)
        return moves[0] if len(moves) == 1 else self.rank(view, rng)[0][0]

    def rank(self, view: View[MoveT], rng: Random) -> list[tuple[MoveT, float]]:
        """Return each legal move with this seat's estimated score after it, best first: a hint."""
        moves = moves_to_choose_from(view, rng)
        if (own := own_bots(view.rules)) is not None:
            return own.rank(view, rng, self.samples)
        return _rank_by_random_play(view, moves, rng, self.samples)
