"""What every bot of ours asks of its arguments."""

from random import Random
from typing import TypeVar

from tarot import chance
from tarot.errors import InvalidValueError, wrong_type
from tarot.game import View

_MoveT = TypeVar("_MoveT")


def moves_to_choose_from(view: View[_MoveT], rng: Random) -> tuple[_MoveT, ...]:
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
