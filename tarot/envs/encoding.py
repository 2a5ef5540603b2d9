"""What an environment needs of a family of games: a layout, and two ways to fill it."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from tarot._observing.core.observer import Actions, Observer, Observers
from tarot.cards import CardSet
from tarot.envs.fields import Layout, Parts, mark
from tarot.game import Variant


class Encoding(ABC):
    """The observations of one variant. :meth:`fill` defines them, and an observer is faster."""

    # The type of an observer's entries.
    ENTRY: ClassVar[str] = "u1"

    def __init__(self, rules: Variant[Any], layout: Layout) -> None:
        self.rules: Any = rules
        self.players = rules.players
        self.layout = layout
        self.actions = Actions(tuple(rules.all_moves()))
        self.start = {name: span.start for name, span in layout.slices.items()}

    @abstractmethod
    def fill(self, parts: Parts, view: Any) -> None:
        """Write *view* into *parts*, which start as zeros."""

    def encode(self, view: Any) -> NDArray[np.float32]:
        """Return the array of *view*, from nothing but the view."""
        array = np.zeros(self.layout.size, np.float32)
        self.fill(self.layout.split(array), view)
        return array

    @abstractmethod
    def observer(self, seat: int) -> Observer:
        """Return what follows a new deal for *seat*."""

    def point(self, state: Any) -> Any:
        """Return what an observer takes for *state*."""
        return state._node

    def state(self, point: Any) -> Any:
        """Invert :meth:`point`."""
        return self.rules._state(point)

    def observers(self) -> Observers:
        """Return what follows a new deal for any seat."""
        return Observers(self.observer, self.players)

    def array(self, entries: bytes | bytearray) -> NDArray[np.float32]:
        """Return a copy of what observers give."""
        return np.frombuffer(entries, self.ENTRY).astype(np.float32)

    def mask(self, legal: tuple[Any, ...]) -> NDArray[np.int8]:
        """Return the action mask of some *legal* moves."""
        mask = bytearray(len(self.actions.moves))
        self.actions.mark(mask, 0, tuple(legal))
        return np.frombuffer(mask, np.int8)

    def blank(self, pack: CardSet) -> bytes:
        """Return an observer's entries before the deal, with the whole *pack* unseen."""
        array = np.zeros(self.layout.size, self.ENTRY)
        mark(self.layout.split(array)["unseen"], pack)
        return array.tobytes()
