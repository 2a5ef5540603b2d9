"""Meeting a game: the moves to choose from, and its own bots, loaded when it is first played."""

import functools
import importlib
from random import Random
from typing import Any, Protocol, cast

from tarot import chance
from tarot._engine.base import GameRules
from tarot.errors import InvalidValueError, wrong_type
from tarot.game import MoveT, Variant, View


class GameBots(Protocol):
    """What a game's package of bots exports."""

    def choose(self, view: View, rng: Random) -> Any:
        """Choose a move by rules of thumb."""

    def rank(self, view: View, rng: Random, samples: int | None) -> list[tuple[Any, float]]:
        """Return each legal move with the score that it promises, best first."""


def own_bots(rules: Variant) -> GameBots | None:
    """Return the bots of the game that *rules* belong to, if it has its own."""
    module = rules._FACTS.bots if isinstance(rules, GameRules) else None
    return None if module is None else _load(module)


@functools.cache
def _load(module: str) -> GameBots:
    return cast("GameBots", importlib.import_module(module))


def moves_to_choose_from(view: View[MoveT], rng: Random) -> tuple[MoveT, ...]:
    """Return the legal moves, or raise unless *view* is that of the seat to move."""
    if isinstance(view, type) or not (hasattr(view, "legal_moves") and hasattr(view, "sample")):
        raise wrong_type("view", "a View, such as state.view(state.turn)", view)
    chance.generator(rng)
    if moves := view.legal_moves():
        return moves
    if view.turn is None:
        raise InvalidValueError("there is no move to choose: the deal is over")
    whose = "a spectator's" if view.seat is None else f"seat {view.seat}'s"
    raise InvalidValueError(f"it is seat {view.turn}'s turn, and this is {whose} view")
