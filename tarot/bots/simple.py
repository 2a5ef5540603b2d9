"""The bots that need no training: ``random``, ``heuristic`` and ``search``."""

import functools
import math
import statistics
from collections.abc import Sequence
from random import Random
from typing import Final, Protocol, cast, final

import attrs

from tarot import chance
from tarot._engine.base import GameRules
from tarot._support.checks import check_count, check_fields
from tarot.errors import InvalidValueError
from tarot.game import MoveT, State, Variant, View, check_view
from tarot.tricks.types import PASS

_SAMPLES: Final = 20


class GameBots(Protocol):
    """The bots that are written for one game."""

    def choose(self, view: View[MoveT], rng: Random) -> MoveT:
        """Choose a move by rules of thumb."""

    def rank(
        self, view: View[MoveT], rng: Random, samples: int | None
    ) -> list[tuple[MoveT, float]]:
        """Return each legal move with its estimated score, best first."""


def own_bots(rules: Variant) -> GameBots | None:
    """Return the bots that are written for the game of *rules*, if there are any."""
    return _bots_for(rules.name) if isinstance(rules, GameRules) else None


@functools.cache
def _bots_for(variant: str) -> GameBots | None:
    if variant.startswith("french-"):
        from tarot.bots import french

        return cast("GameBots", french)
    if variant.startswith("tarto-"):
        from tarot.bots import tarto

        return cast("GameBots", tarto)
    return None


def moves_to_choose_from(view: View[MoveT], rng: Random) -> tuple[MoveT, ...]:
    """Return the legal moves. Raise an error unless *view* belongs to the seat on turn."""
    check_view(view)
    chance.generator(rng)
    if moves := view.legal_moves():
        return moves
    if view.turn is None:
        raise InvalidValueError("there is no move to choose: the deal is over")
    whose = "a spectator's" if view.seat is None else f"seat {view.seat}'s"
    raise InvalidValueError(f"it is seat {view.turn}'s turn, and this is {whose} view")


def random(view: View[MoveT], rng: Random) -> MoveT:
    """Choose evenly among the legal moves."""
    moves = moves_to_choose_from(view, rng)
    return rng.choice(moves)


def heuristic(view: View[MoveT], rng: Random) -> MoveT:
    """Choose by the game's rules of thumb."""
    moves_to_choose_from(view, rng)
    own = own_bots(view.rules)
    if own is None:
        raise InvalidValueError(
            f"the heuristic bot plays French Tarot and Tarto, not {view.rules.name}: "
            "random and search play any game"
        )
    return own.choose(view, rng)


def _rank_by_random_play(
    view: View[MoveT], moves: Sequence[MoveT], rng: Random, samples: int | None
) -> list[tuple[MoveT, float]]:
    """Return *moves* with their mean scores, best first, in a game with no bot of its own."""
    scores: list[list[int]] = [[] for _ in moves]
    for _ in range(samples or _SAMPLES):
        # Every move meets the same deal and the same random cards, which lowers the noise.
        world, luck = view.sample(rng), rng.getrandbits(64)
        for move, found in zip(moves, scores, strict=True):
            found.append(_play_out(world, move, Random(luck)))
    values = [statistics.fmean(found) for found in scores]
    if moves[0] is PASS:
        # Among many bids one will look good by luck, so a bid must clearly beat the pass.
        values = [
            value if _clearly_better(found, scores[0]) else min(value, values[0])
            for value, found in zip(values, scores, strict=True)
        ]
    return sorted(zip(moves, values, strict=True), key=lambda entry: -entry[1])


def _clearly_better(scores: Sequence[int], others: Sequence[int]) -> bool:
    gains = [ours - theirs for ours, theirs in zip(scores, others, strict=True)]
    return statistics.fmean(gains) > statistics.pstdev(gains) / math.sqrt(len(gains))


def _play_out(world: State, move: object, rng: Random) -> int:
    """Return the mover's score after *move*. Everyone passes, as random bids would add noise."""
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
    with random cards. The same generator gives the same move, however fast the machine is.
    """

    samples: int | None = None
    """How many deals to sample for a decision. ``None``: the game's default."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        if self.samples is not None:
            check_count("samples", self.samples)

    def __call__(self, view: View[MoveT], rng: Random) -> MoveT:
        """Return the first move of :meth:`rank`, or a forced move at once."""
        moves = moves_to_choose_from(view, rng)
        return moves[0] if len(moves) == 1 else self.rank(view, rng)[0][0]

    def rank(self, view: View[MoveT], rng: Random) -> list[tuple[MoveT, float]]:
        """Return each legal move with this seat's estimated score after it, best first: a hint."""
        moves = moves_to_choose_from(view, rng)
        if (own := own_bots(view.rules)) is not None:
            return own.rank(view, rng, self.samples)
        return _rank_by_random_play(view, moves, rng, self.samples)
