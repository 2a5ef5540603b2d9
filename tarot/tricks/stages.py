"""What is settled before the first trick, and the step from there into trick play."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Final, Self, TypeAlias, TypeVar

import attrs

from tarot._engine.core import Log
from tarot.cards import Card, CardSet
from tarot.cards.cardset import to_masks
from tarot.game import Deal
from tarot.tricks.core.policy import Play
from tarot.tricks.core.position import Position, Table, before_lead
from tarot.tricks.moments import Ended, Stage

if TYPE_CHECKING:
    from tarot.tricks.rules import TrickRules

_NONE: Final = CardSet()


@attrs.frozen(kw_only=True, eq=False)
class Setup:
    """What the moves before the first trick have settled so far. A game adds its own fields."""

    rules: "TrickRules[Any, Any, Any, Any]"
    deal: Deal
    carry: Any = None
    drawn_by: tuple[int | None, ...] = ()
    """The seat that has taken each card of the talon, from the top."""
    discards: CardSet = _NONE
    """The discards of all the seats."""
    face_up: CardSet = _NONE
    """Those that everyone has seen."""

    def held(self, seat: int) -> CardSet:
        """Return what *seat* was dealt and has drawn."""
        if seat not in self.drawn_by:
            return self.deal.hands[seat]
        drawn = zip(self.deal.stock, self.drawn_by, strict=False)
        return self.deal.hands[seat] | CardSet([card for card, by in drawn if by == seat])

    def hand(self, seat: int) -> CardSet:
        """Return what *seat* holds before it plays a card."""
        return self.held(seat) - self.discards

    def discard_of(self, seat: int) -> CardSet:
        """Return what *seat* has discarded."""
        return self.held(seat) & self.discards

    def holder(self, card: Card | None) -> int | None:
        """Return the seat that was dealt *card* or has drawn it."""
        return next((seat for seat in range(self.rules.players) if card in self.held(seat)), None)

    def after(self, seat: int, steps: int = 1) -> int:
        """Return the seat that comes so many *steps* after *seat*."""
        return (seat + steps) % self.rules.players

    @property
    def forehand(self) -> int:
        """The seat after the dealer."""
        return self.after(self.deal.dealer)

    def discarding(self, card: Card, *, face_up: bool = False) -> Self:
        """Return the setup once *card* is discarded."""
        seen = self.face_up | {card} if face_up else self.face_up
        return attrs.evolve(self, discards=self.discards | {card}, face_up=seen)

    def turned(self, tricks: int) -> int:
        """Return how many cards from the top of the talon all have seen after so many *tricks*."""
        return 0

    def open_hands(self, tricks: int) -> Iterable[int]:
        """Return the seats whose hands lie open after so many *tricks*."""
        return ()


SetupT = TypeVar("SetupT", bound=Setup)


Moment: TypeAlias = Stage[Any] | Position | Ended


def open_play(
    setup: Setup, log: Log, play: Play, leader: int, *, watched: Iterable[int] = (), spare: int = 0
) -> Position:
    """Return the position before the first card.

    Play stops early once the *watched* seats have won more than *spare* tricks between them.
    """
    hands = [to_masks(setup.hand(seat)) for seat in range(setup.rules.players)]
    trumps, suits = [hand[0] for hand in hands], [hand[1] for hand in hands]
    table = Table(setup, play, trumps, suits, sum(1 << seat for seat in watched))
    return before_lead(table, log, leader, (sum(trumps), sum(suits)), 0, spare)
