"""A view of another package's game as numbers: what the protocol has, and any history."""

from typing import Any, final

from tarot._observing.core.observer import Afresh, Observer
from tarot.envs.encoding import Encoding
from tarot.envs.fields import CARDS, Field, Layout, Parts, mark, places
from tarot.game import Variant

_MOST = 255


@final
class OutsideEncoding(Encoding):
    """The observations of a game that we know nothing about."""

    def __init__(self, rules: Variant[Any]) -> None:
        seats, moves = rules.players, len(rules.all_moves())
        fields = (
            Field("turn", (seats,), "The seat to move"),
            Field("hand", (CARDS,), "The observer's cards"),
            Field("moves", (seats, moves), "When each seat last made each move, from 1", _MOST),
        )
        super().__init__(rules, Layout(fields))

    def fill(self, parts: Parts, view: Any) -> None:
        """Write *view* into *parts*, which start as zeros."""
        place = places(view.seat, self.players)
        if view.turn is not None:
            parts["turn"][place[view.turn]] = 1
        mark(parts["hand"], view.hand)
        for number, (seat, move) in enumerate(getattr(view, "history", ()), 1):
            if move is not None:
                parts["moves"][place[seat], self.actions.of(move)] = min(number, _MOST)

    def observer(self, seat: int) -> Observer:
        """Return what encodes each view of *seat* from nothing."""
        return Afresh(lambda view: bytearray(self.encode(view).astype(self.ENTRY).data), seat)

    def point(self, state: Any) -> Any:
        """Return *state* itself."""
        return state

    def state(self, point: Any) -> Any:
        """Return *point* itself."""
        return point
