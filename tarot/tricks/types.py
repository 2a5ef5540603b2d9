"""The types that the trick games share: phases, sides, tricks and moves."""

from typing import Any, Final, Protocol, TypeAlias, final

import attrs

from tarot._support.enums import Term
from tarot.cards import PACK, Card
from tarot.errors import wrong_type
from tarot.game import Side as Side
from tarot.messages import Phrase, Voice


class Phase(Term):
    """What kind of move is awaited. Each game uses some of the phases, in its own order."""

    AUCTION = "auction"
    CALL = "call"
    TALON = "talon"
    """A choice among the parts of the talon."""
    DISCARD = "discard"
    CONFIRM = "confirm"
    """Whether the deal is to be played as it stands, now that the talon is known."""
    ANNOUNCE = "announce"
    PLAY = "play"
    OVER = "over"
    SHOW = "show"
    """Cards are shown to the table, and kept."""
    SLAM = "slam"
    """In French Tarot, whether the taker announces a slam."""


AnyPhase: TypeAlias = Phase


@final
@attrs.frozen
class Trick:
    """A finished trick."""

    leader: int
    """The seat that led."""
    cards: tuple[Card, ...]
    """The cards in the order played."""
    winner: int
    """The seat that won it."""

    def seat_of(self, card: Card) -> int | None:
        """Return the seat that played *card* to this trick, if one did."""
        if card not in self.cards:
            return None
        return (self.leader + self.cards.index(card)) % len(self.cards)


class Declaration(Protocol):
    """What a seat has declared of its hand. Each game's own class says what was declared."""

    @property
    def seat(self) -> int:
        """The seat that declared."""


class Pass(Term):
    """The type of :data:`PASS`."""

    PASS = "pass"


PASS: Final = Pass.PASS


@attrs.frozen
class WithCard(Phrase):
    """A move that names a card."""

    card: Card

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.card, Card):
            raise wrong_type("card", "a Card", self.card)

    def __str__(self) -> str:
        return f"{type(self).__name__.lower()} {self.card}"

    def _in_words(self, say: Voice) -> str:
        return f"{say.text(type(self).__name__.lower())} {say.name(self.card)}"


@final
class Call(WithCard):
    """Call the holder of *card* as partner."""

    __slots__ = ()


@final
class Discard(WithCard):
    """Put *card* into the discard."""

    __slots__ = ()


@final
class Show(WithCard):
    """Show *card* to the table, and keep it."""

    __slots__ = ()


# Made once, so that listing moves allocates nothing and `in` finds them by identity.
CALLS: Final = {card: Call(card) for card in PACK}
DISCARDS: Final = {card: Discard(card) for card in PACK}
SHOWS: Final = {card: Show(card) for card in PACK}
WITH_CARD: Final[dict[type, dict[Card, Any]]] = {Call: CALLS, Discard: DISCARDS, Show: SHOWS}


def is_move(thing: object) -> bool:
    """Say whether *thing* is a move of some game, and so can safely be compared with one."""
    return isinstance(thing, Card | Term | Phrase)
