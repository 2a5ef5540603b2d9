"""The deals of a batch, and what the seat to move sees in each. Compiled.

A table is moved and observed in one go, while it is in the processor's cache, and its old state is
dropped at once, which spares the garbage collector.
"""

from collections.abc import Callable
from typing import Any, Final, final

from mypy_extensions import i64

from tarot._engine.core import Node, advance
from tarot._observing.core.observer import Actions, Observers


@final
class Tables:
    """Deals at the turn of one of the *agents*, a mask of seats. A row has *width* bytes."""

    def __init__(
        self,
        states: list[Any],
        new: Callable[[], Observers],
        actions: Actions,
        agents: int,
        width: i64,
    ) -> None:
        self.states: Final = states
        self.observers: Final = [new() for _ in states]
        self.seats: Final = [0] * len(states)
        self.entries: Final = bytearray(len(states) * width)
        self.masks = bytearray(len(states) * len(actions.moves))
        self._actions: Final = actions
        self._agents: Final = agents
        self._width: Final = width
        for table in range(len(states)):
            self.show(table)

    def play(self, actions: list[int]) -> list[int]:
        """Play a legal action at each table. Return the tables that are then not an agent's."""
        states, moves = self.states, self._actions.moves
        self.masks = bytearray(len(self.masks))
        left: list[int] = []
        for table in range(len(states)):
            state, move = states[table], moves[actions[table]]
            node = getattr(state, "_node", None)
            states[table] = (
                advance(state, node, move) if isinstance(node, Node) else state.play(move)
            )
            if not self.show(table):
                left.append(table)
        return left

    def show(self, table: i64) -> bool:
        """Write the row and the mask of a *table*, if it is an agent's turn there."""
        state = self.states[table]
        node = getattr(state, "_node", None)
        seat: int | None = node.turn if isinstance(node, Node) else state.turn
        if seat is None or not self._agents >> seat & 1:
            return False
        self.seats[table] = seat
        start = table * self._width
        self.entries[start : start + self._width] = self.observers[table].look(state, seat)
        legal = node.legal if isinstance(node, Node) else tuple(state.legal_moves())
        self._actions.mark(self.masks, table * len(self._actions.moves), legal)
        return True
