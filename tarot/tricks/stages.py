"""The moments of a deal that are not trick play, and the step from them into it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Final, Generic, Self, TypeAlias, TypeVar, final

import attrs

from tarot._history import Log
from tarot.cards import Card, CardSet
from tarot.cards.cardset import to_masks
from tarot.game import Deal
from tarot.tricks._play import Play
from tarot.tricks._position import Position, Table, before_lead
from tarot.tricks.terms import is_move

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
_AnySetup = TypeVar("_AnySetup")


class Stage(ABC, Generic[_AnySetup]):
    """A moment at which something other than a card may be played."""

    __slots__ = ("_legal", "log", "setup", "turn")

    phase: ClassVar[Any]

    def __init__(self, setup: _AnySetup, log: Log, turn: int) -> None:
        self.setup: Final = setup
        self.log: Final = log
        self.turn: Final = turn
        self._legal: tuple[Any, ...] | None = None

    @property
    def legal(self) -> tuple[Any, ...]:
        """The moves of the seat on turn, listed when first wanted."""
        if self._legal is None:
            self._legal = self._list_moves()
        return self._legal

    @abstractmethod
    def _list_moves(self) -> tuple[Any, ...]:
        """Return the moves of the seat on turn."""

    @abstractmethod
    def _after(self, move: Any, log: Log) -> Any:
        """Return the moment that follows a legal *move*, which *log* already has."""

    def play(self, move: object) -> Any:
        """Return the moment that follows *move*, or None if it is not legal."""
        if not is_move(move) or move not in self.legal:
            return None
        return self.follow(move)

    def follow(self, move: object) -> Any:
        """Return the moment that follows a *move* that is known to be legal."""
        return self._after(move, (self.log, self.turn, move))


@final
@attrs.frozen(eq=False)
class Ended:
    """A deal that ends before its first trick: *void*, or else given up and paid for."""

    setup: Any
    log: Log
    void: bool = attrs.field(kw_only=True)

    turn: ClassVar[None] = None
    legal: ClassVar[tuple[Any, ...]] = ()

    def play(self, move: object) -> None:
        """Accept no move."""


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
