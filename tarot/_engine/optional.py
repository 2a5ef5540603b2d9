"""The members that some variants have and others lack, each as a protocol to test for.

The manual's page on adding a variant says what each gives.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from tarot.cards import Card

if TYPE_CHECKING:
    from tarot.messages import Voice
    from tarot.names import Numbering


@runtime_checkable
class HasPresets(Protocol):
    """Rules with named sets of options."""

    def preset(self, name: str, **options: Any) -> Any:
        """Return one of them."""


@runtime_checkable
class HasCardNames(Protocol):
    """Rules whose players have names of their own for the cards."""

    def card_name(self, card: Card) -> str:
        """Return one of them."""


@runtime_checkable
class HasNumbering(Protocol):
    """Rules in which a trump's picture counts, and not its number."""

    @property
    def numbering(self) -> "Numbering":
        """Which picture each number has."""


@runtime_checkable
class HasAttributions(Protocol):
    """Rules in which each card belongs to a sign, a planet or an element."""

    def attribution(self, card: Card) -> Any:
        """Return what *card* belongs to."""


class _Ordered(Protocol):
    @property
    def order(self) -> tuple[Card, ...]: ...


@runtime_checkable
class HasPack(Protocol):
    """Rules that rank their cards."""

    @property
    def pack(self) -> _Ordered | None:
        """The cards in use."""


@runtime_checkable
class HasRedeal(Protocol):
    """Rules that say who deals after a void deal."""

    @property
    def same_dealer_redeals(self) -> bool:
        """Whether the deal stays where it was."""


@runtime_checkable
class HasSettlement(Protocol):
    """Rules that score what is left of a carry when a match ends."""

    def settlement(self, carry: Any) -> tuple[int, ...]:
        """Return each seat's score for it."""


@runtime_checkable
class HasNotes(Protocol):
    """A carry that players are told of."""

    def _notes(self, say: "Voice") -> Iterable[str]:
        """Return a clause for each thing in it that bears on a deal."""


@runtime_checkable
class HasFixedSides(Protocol):
    """Rules under which the same seats always score together, so that there is no taker."""

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each side."""


@runtime_checkable
class HasTarget(Protocol):
    """Rules under which a match is played to a total. It is one of their options."""

    @property
    def target(self) -> int:
        """The total that wins."""


@runtime_checkable
class HasViewSchema(Protocol):
    """Rules that describe their views' data."""

    def view_schema(self) -> dict[str, Any]:
        """Return the JSON Schema."""


@runtime_checkable
class HasResult(Protocol):
    """A state that can say how its deal ended."""

    @property
    def result(self) -> str | None:
        """A few words."""


@runtime_checkable
class Narrates(Protocol):
    """A state that can tell its deal."""

    def narrate(self, name: Callable[[Card], str], /) -> str:
        """Return the text."""


@runtime_checkable
class Describes(Protocol):
    """A view that can tell what it sees."""

    def describe(self, name: Callable[[Card], str], players: Sequence[str], /) -> str:
        """Return the text."""


@runtime_checkable
class HasEvents(Protocol):
    """A view that can list what its seat has seen happen."""

    def events(self) -> tuple[Any, ...]:
        """Return the events."""


@runtime_checkable
class HasSides(Protocol):
    """A view of a game that may have an attack and a defence."""

    def side_of(self, seat: int) -> Enum | str | None:
        """Return the side of *seat*."""
