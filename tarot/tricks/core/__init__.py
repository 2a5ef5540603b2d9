"""The compiled engine of the trick games.

This file is not compiled. It says what the engine needs of a game's uncompiled classes.
"""

from typing import Protocol, Self, TypeVar

from tarot.cards import CardSet
from tarot.messages import Refusal

_BidT = TypeVar("_BidT", contravariant=True)


class _Pack(Protocol):
    cards: CardSet


class TableRules(Protocol):
    """A game's options."""

    @property
    def players(self) -> int:
        """The number of seats."""

    @property
    def hand_size(self) -> int:
        """How many cards each seat is dealt."""

    @property
    def pack(self) -> _Pack:
        """The cards in use."""


class AuctionRules(Protocol[_BidT]):
    """A moment in an auction, as a hashable value that never changes."""

    @property
    def turn(self) -> int:
        """The seat to speak, counted from forehand."""

    @property
    def over(self) -> bool:
        """Whether the auction has ended."""

    def objection(self, bid: _BidT, hand: CardSet) -> Refusal | None:
        """Return the rule against *bid* by a player who holds *hand*, if there is one."""

    def after(self, bid: _BidT) -> Self:
        """Return the auction after a legal *bid*."""
