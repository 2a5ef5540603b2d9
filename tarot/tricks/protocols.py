"""What every built-in trick game has, French Tarot included, for code that plays any of them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from tarot._support.enums import Term
from tarot.cards import Card, CardSet
from tarot.chance import Seed
from tarot.game import Deal, GameRules, GameState, GameView, MoveT
from tarot.tricks.packs import Pack
from tarot.tricks.types import AnyPhase, Side, Trick

if TYPE_CHECKING:
    from random import Random


@runtime_checkable
class TrickRules(GameRules[MoveT], Protocol[MoveT]):
    """The rules of any built-in trick game."""

    @property
    def pack(self) -> Pack:
        """The cards in use."""

    def deal(
        self,
        *,
        seed: Seed | None = None,
        dealer: int | None = None,
        rng: "Random | None" = None,
        carry: Any = None,
    ) -> "TrickState[MoveT]":
        """Shuffle and deal. The last seat deals unless *dealer* says otherwise."""

    def start(self, deal: Deal, *, carry: Any = None) -> "TrickState[MoveT]":
        """Begin a game with these cards."""

    def view_from_data(self, data: Mapping[str, Any]) -> "TrickView[MoveT]":
        """Invert a view's ``to_data``."""


@runtime_checkable
class TrickState(GameState[MoveT], Protocol[MoveT]):
    """What the states of the trick games have, beyond :class:`~tarot.GameState`."""

    @property
    def rules(self) -> TrickRules[MoveT]:
        """The rules in force."""

    @property
    def phase(self) -> AnyPhase:
        """What kind of move is awaited."""

    @property
    def discards(self) -> tuple[CardSet, ...]:
        """What each seat has discarded. A secret."""

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards of the trick in progress, from the leader's on."""

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""

    @property
    def sides(self) -> tuple[Side | None, ...]:
        """Each seat's side; ``None`` until it is settled, and where each plays for himself."""

    def side_of(self, seat: int) -> Side | None:
        """Return one of :attr:`sides`."""

    def claim(self) -> "TrickState[MoveT]":
        """Return the end of the deal, once the seat on turn has claimed the remaining tricks."""

    def view(self, seat: int | None) -> "TrickView[MoveT]":
        """Return what *seat* knows; ``None`` is a spectator."""


@runtime_checkable
class TrickView(GameView[MoveT], Protocol[MoveT]):
    """What the views of the trick games have, beyond :class:`~tarot.GameView`."""

    @property
    def rules(self) -> TrickRules[MoveT]:
        """The rules in force."""

    @property
    def phase(self) -> AnyPhase:
        """What kind of move is awaited."""

    @property
    def talon(self) -> tuple[Card | None, ...]:
        """The talon or the dog. ``None`` is a card that this seat has not seen."""

    @property
    def drawn_by(self) -> tuple[int | None, ...]:
        """The seat that has taken each card of the talon."""

    @property
    def discards(self) -> tuple[CardSet, ...]:
        """What this seat has seen of each seat's discard."""

    @property
    def open_hands(self) -> tuple[CardSet | None, ...]:
        """Each seat's hand if it lies open for all to see, and else ``None``."""

    @property
    def shown(self) -> tuple[CardSet, ...]:
        """The cards that each seat has shown to the table, whether or not it still has them."""

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """Every card played to a trick so far, with its seat."""

    @property
    def leader(self) -> int | None:
        """The seat that led, or is to lead, the trick in progress."""

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards of the trick in progress, from the leader's on."""

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""

    @property
    def sides(self) -> tuple[Side | None, ...]:
        """Each seat's side; ``None`` if this seat cannot tell, and where each plays for himself."""

    def side_of(self, seat: int) -> Side | None:
        """Return one of :attr:`sides`."""

    @property
    def contract(self) -> Term | None:
        """The contract, once the auction has ended in one."""

    @property
    def taker(self) -> int | None:
        """The taker's seat, once the auction has ended; ``None`` if the deal has no taker."""

    def may_hold(self, seat: int) -> CardSet:
        """Return every card that *seat* can still hold, by all that this seat has seen."""

    @property
    def masters(self) -> CardSet:
        """The cards of this hand that no card of their suit beats, of those that are still out."""

    @property
    def winning_seat(self) -> int | None:
        """The seat that holds the trick so far; ``None`` if there is no card on the table."""

    def would_win(self, card: Card) -> bool:
        """Say whether *card*, as the next of the trick, would hold the trick so far."""

    def sample(self, rng: "Random") -> TrickState[MoveT]:
        """Return a full state that this seat could not tell from the real one."""
