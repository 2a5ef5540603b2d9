"""The deals of a batch, and what the seat to move sees in each. Compiled.

A table is moved and observed in one go, while it is in the processor's cache, and its old point is
dropped at once, which spares the garbage collector.
"""

from collections.abc import Callable
from typing import Any, Final, final

from mypy_extensions import i64

from tarot._engine.core import Node
from tarot._observing.core.observer import Actions, Observers


@final
class Tables:
    """Deals at the turn of one of the *agents*, a mask of seats. A row has *width* bytes."""

    def __init__(
        self,
        points: list[Any],
        new: Callable[[], Observers],
        actions: Actions,
        agents: int,
        width: i64,
    ) -> None:
        self.points: Final = points
        self.observers: Final = [new() for _ in points]
        self.seats: Final = [0] * len(points)
        self.entries: Final = bytearray(len(points) * width)
        self.masks = bytearray(len(points) * len(actions.moves))
        self._actions: Final = actions
        self._agents: Final = agents
        self._width: Final = width
        for table in range(len(points)):
            self.show(table)

    def play(self, actions: list[int]) -> list[int]:
        """Play a legal action at each table. Return the tables that are then not an agent's."""
        points, moves = self.points, self._actions.moves
        self.masks = bytearray(len(self.masks))
        left: list[int] = []
        for table in range(len(points)):
            point, move = points[table], moves[actions[table]]
            points[table] = point.play(move)
            if not self.show(table):
                left.append(table)
        return left

    def show(self, table: i64) -> bool:
        """Write the row and the mask of a *table*, if it is an agent's turn there."""
        point = self.points[table]
        seat: int | None = point.turn
        if seat is None or not self._agents >> seat & 1:
            return False
        self.seats[table] = seat
        start = table * self._width
        self.entries[start : start + self._width] = self.observers[table].look(point, seat)
        legal = point.legal if isinstance(point, Node) else tuple(point.legal_moves())
        self._actions.mark(self.masks, table * len(self._actions.moves), legal)
        return True
