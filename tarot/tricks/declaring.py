"""Games whose dealer takes the talon, and whose players then declare and show what they hold."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar

from tarot._engine.base import CarryT
from tarot.cards import Card, CardSet
from tarot.game import MoveT
from tarot.tricks.game import RulesT, ScoreT, StateT, TallyT, TrickStateBase, ViewT
from tarot.tricks.stages import Setup, SetupT
from tarot.tricks.talon_view import TalonView


class _Declaration(Protocol):
    @property
    def seat(self) -> int: ...

    @property
    def shown(self) -> CardSet: ...


_DeclarationT = TypeVar("_DeclarationT", bound=_Declaration)


class DeclaringSetup(Setup, Generic[_DeclarationT]):
    """What the table knows to be settled."""

    declarations: tuple[_DeclarationT, ...] = ()

    def declaring(self, *made: _DeclarationT) -> Self:
        """Return the setup once these declarations are *made*."""
        return self.replace(declarations=self.declarations + made)


class DeclaringView(TalonView[RulesT, MoveT, StateT, SetupT, ScoreT]):
    """What one seat knows. A game adds the field ``declarations``, of its own class."""

    if TYPE_CHECKING:
        declarations: tuple[Any, ...]

    @cached_property
    def shown(self) -> tuple[CardSet, ...]:
        """The cards that each seat has declared, whether or not it still has them."""
        cards = [CardSet()] * self.rules.players
        for each in self.declarations:
            cards[each.seat] |= each.shown
        return tuple(cards)


class DeclaringState(
    TrickStateBase[RulesT, MoveT, ViewT, CarryT, DeclaringSetup[_DeclarationT], TallyT, ScoreT],
    Generic[RulesT, MoveT, ViewT, CarryT, _DeclarationT, TallyT, ScoreT],
):
    """A moment in a deal, with every card known. It never changes."""

    __slots__ = ()

    @property
    def declarations(self) -> tuple[_DeclarationT, ...]:
        """What has been declared so far."""
        return self._setup.declarations

    def _shown_by_the_rules(self, seat: int | None) -> Iterator[Card]:
        if self.turn is None:
            yield from self.deal.cards
        if seat == self.deal.dealer:
            yield from self.deal.stock
        for each in self.declarations:
            yield from each.shown
