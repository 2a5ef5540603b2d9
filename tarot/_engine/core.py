"""The code that every move, deal and view of every game runs through. Compiled."""

from collections.abc import Callable
from typing import Any, Final, Generic, Self, TypeVar, cast, final

import attrs
from mypy_extensions import i64, mypyc_attr

from tarot import chance
from tarot._support.checks import check_seat
from tarot.cards import Card
from tarot.cards.card import CARDS
from tarot.cards.core import ALL_TRUMP_BITS, COMPILED, TRUMP_BITS, CardSet, card_set
from tarot.errors import InvalidValueError
from tarot.game import Deal

MoveT = TypeVar("MoveT")
ViewT = TypeVar("ViewT", covariant=True)

# Compiled code reads a constant much faster than an imported name.
CARD: Final[type[Card]] = Card
_CARDS: Final = CARDS
_MOST_SEATS: Final = 8
_new: Final[Callable[[Any], Any]] = object.__new__


class Position:
    """The compiled content of a state or a view. *turn* is -1 at the end."""

    def __init__(self) -> None:
        self.turn: i64 = 0
        self.legal: tuple[Any, ...] = ()

    def after(self, move: Any) -> "Position | None":
        """Return the position of the state after *move*, or None if that is not legal."""
        return None

    def after_all(self, history: tuple[Any, ...]) -> "Position | None":
        """Return the position after these pairs of a seat and a move, or None if one is illegal."""
        return None

    def outline(self) -> list[object]:
        """Return the values from which a state's hash is computed."""
        return []

    def seen_by(self, seat: i64) -> "Position | None":
        """Return the position of the view of *seat*, or None if there is no such seat."""
        return None

    def own_seat(self) -> i64:
        """Return whose view this is; -1 for a spectator."""
        return -1

    def own_hand(self) -> CardSet:
        """Return the hand of the seat whose view this is."""
        return CardSet()

    def tabled_cards(self) -> tuple[Card, ...]:
        """Return the cards of the trick in progress."""
        return ()


@mypyc_attr(allow_interpreted_subclasses=True, weakrefs=True)
class Shell:
    """The base of states and views, with the members that are read at every move.

    Their public classes are uncompiled subclasses, whose instances never change.
    """

    __slots__ = ("__weakref__", "_position")

    _position: Position


@mypyc_attr(allow_interpreted_subclasses=True)
class StateShell(Shell, Generic[MoveT, ViewT]):
    """A moment in a deal."""

    __slots__ = ()

    @property
    def turn(self) -> int | None:
        """The seat to move; ``None`` at the end. One seat may move several times running."""
        return _seat(self._position.turn)

    def legal_moves(self) -> tuple[MoveT, ...]:
        """Return the moves that :meth:`play` accepts, in the order of the rules' ``all_moves``."""
        return self._position.legal

    def play(self, move: MoveT) -> Self:
        """Return the state after *move*, or raise :class:`~tarot.IllegalMoveError`."""
        position = self._position.after(move)
        if position is None:
            state: Any = self
            raise state._objection(move).error(move, state.rules)
        return cast("Self", wrapped(type(self), position))

    def view(self, seat: int | Any | None) -> ViewT:
        """Return what *seat* knows; ``None`` is a spectator."""
        position: Position | None = None
        if seat is None:
            position = self._position.seen_by(-1)
        elif type(seat) is int and 0 <= seat < _MOST_SEATS:
            position = self._position.seen_by(seat)
        state: Any = self
        if position is None:  # No such seat, unless it is given as another kind of integer.
            return self.view(check_seat("seat", cast("Any", seat), state.rules.players))
        return cast("ViewT", wrapped(state._VIEW, position))


@mypyc_attr(allow_interpreted_subclasses=True)
class ViewShell(Shell, Generic[MoveT]):
    """What one seat knows."""

    __slots__ = ()

    @property
    def seat(self) -> int | None:
        """Whose view this is; ``None`` for a spectator."""
        return _seat(self._position.own_seat())

    @property
    def turn(self) -> int | None:
        """The seat to move; ``None`` at the end."""
        return _seat(self._position.turn)

    @property
    def hand(self) -> CardSet:
        """The cards that this seat holds now."""
        return self._position.own_hand()

    def legal_moves(self) -> tuple[MoveT, ...]:
        """Return this seat's legal moves: none unless it is its turn."""
        return self._position.legal


@mypyc_attr(allow_interpreted_subclasses=True)
class TrickViewShell(ViewShell[MoveT]):
    """What one seat knows of a trick game."""

    __slots__ = ()

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards of the trick in progress, from the leader's on."""
        return self._position.tabled_cards()


def _seat(seat: i64) -> int | None:
    return None if seat < 0 else int(seat)


def wrapped(kind: Any, position: Position) -> Any:
    """Return a state or a view of this *kind* around a *position*."""
    shell: Shell = kind()
    if COMPILED:
        shell._position = position  # Compiled, this goes round the frozen class's __setattr__.
    else:
        object.__setattr__(shell, "_position", position)
    return shell


_defaults: Final[dict[Any, dict[str, Any]]] = {}


def unchecked(kind: Any, fields: dict[str, Any]) -> Any:
    """Return an instance of a frozen attrs class without the checks that users' values need."""
    defaults = _defaults.get(kind)
    if defaults is None:
        defaults = _defaults[kind] = {field.name: field.default for field in attrs.fields(kind)}
    instance = _new(kind)
    for name, default in defaults.items():
        object.__setattr__(instance, name, fields.get(name, default))
    return instance


@final
class Dealt:
    """A deal as the engine holds it: two masks for each hand."""

    __slots__ = ("_deal", "dealer", "stock", "suits", "trumps")

    def __init__(
        self, trumps: list[int], suits: list[int], stock: tuple[Any, ...], dealer: int
    ) -> None:
        self.trumps: Final = trumps
        self.suits: Final = suits
        self.stock: Final = stock
        self.dealer: Final = dealer
        self._deal: Deal | None = None

    def hand(self, seat: int) -> int:
        """Return the bits of what *seat* was dealt."""
        return self.trumps[seat] | self.suits[seat] << TRUMP_BITS

    @property
    def deal(self) -> Deal:
        """The public value, made when first wanted."""
        deal = self._deal
        if deal is None:
            hands = tuple([card_set((a, b)) for a, b in zip(self.trumps, self.suits, strict=True)])
            made: Deal = unchecked(
                Deal, {"hands": hands, "stock": self.stock, "dealer": self.dealer}
            )
            deal = self._deal = made
        return deal


def from_hands(hands: list[int], stock: tuple[Any, ...], dealer: int) -> Dealt:
    """Return the deal of these *hands*, each the bits of a set."""
    trumps = [hand & ALL_TRUMP_BITS for hand in hands]
    return Dealt(trumps, [hand >> TRUMP_BITS for hand in hands], stock, dealer)


def shuffle(items: list[Any], random: Callable[[], float]) -> None:
    """Shuffle in place. One random float (53 bits) serves three swaps, which need 19 bits."""
    fraction = 0.0
    uses: i64 = 0
    last: i64 = len(items) - 1
    while last > 0:
        if not uses:
            fraction, uses = random(), 3
        fraction *= float(last + 1)
        index: i64 = int(fraction)
        fraction -= float(index)
        items[index], items[last] = items[last], items[index]
        uses -= 1
        last -= 1


@final
class Dealer:
    """Shuffles a *pack*, and gives each seat in turn its whole hand. The rest is the stock."""

    def __init__(self, pack: CardSet, players: int, hand_size: int) -> None:
        self._values: Final[list[int]] = [card._value_ for card in pack]
        self._players: Final = players
        self._hand_size: Final = hand_size
        self._generator: object = None  # The class of the last generator that passed its check.

    def deal(self, seed: Any, rng: Any, dealer: Any) -> Dealt:
        """Deal from a *seed* or an *rng*, as a user gave them. By default the last seat deals."""
        if rng is None:
            order: list[int] = chance.shuffled(self._values, seed)
        elif seed is None:
            if type(rng) is not self._generator:
                self._generator = type(chance.generator(rng))
            order = self._values.copy()
            shuffle(order, rng.random)
        else:
            raise InvalidValueError("give a seed or an rng, not both")
        if dealer is None:
            return self.deal_out(order, self._players - 1)
        return self.deal_out(order, check_seat("the dealer", dealer, self._players))

    def deal_out(self, order: list[int], dealer: int) -> Dealt:
        """Deal the cards whose values are in this *order*."""
        all_trumps: list[int] = []
        all_suits: list[int] = []
        top: i64 = 0
        for _ in range(self._players):
            trumps: i64 = 0
            suits: i64 = 0
            for _ in range(self._hand_size):
                card: i64 = order[top]
                top += 1
                if card < TRUMP_BITS:
                    trumps |= 1 << card
                else:
                    suits |= 1 << (card - TRUMP_BITS)
            all_trumps.append(trumps)
            all_suits.append(suits)
        stock = tuple([_CARDS[value] for value in order[top:]])
        return Dealt(all_trumps, all_suits, stock, dealer)
