"""What every game has in common: a deal, and the protocols of rules, states and views."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Final, Protocol, Self, TypeAlias, final, runtime_checkable

import attrs
from typing_extensions import TypeVar

from tarot import chance
from tarot._support.checks import as_tuple, check_fields, check_seat
from tarot._support.enums import Term
from tarot.cards import Card, CardSet
from tarot.errors import CardNames, InvalidValueError, TarotError, wrong_type

if TYPE_CHECKING:
    from random import Random

# With the default, a plain `State` is the state of any game.
MoveT = TypeVar("MoveT", default=Any)
StateT = TypeVar("StateT", bound="State", default="State")
ViewT = TypeVar("ViewT", bound="View", default="View")
# Through these, a type checker learns a game's own state and view from its rules.
_StateT = TypeVar("_StateT", bound="State", covariant=True, default="State[MoveT]")
_ViewT = TypeVar("_ViewT", bound="View", covariant=True, default="View[MoveT]")

BY_SEAT: Final[Mapping[str, bool]] = MappingProxyType({"by_seat": True})
"""The attrs ``metadata`` of a carry's field that is a tuple with an item for each seat."""


class Side(Term):
    """The taker and any partner, or everyone else."""

    ATTACK = "attack"
    DEFENCE = "defence"

    @property
    def other(self) -> "Side":
        """The opposing side."""
        return Side.DEFENCE if self is Side.ATTACK else Side.ATTACK


def _hands(hands: Iterable[CardSet]) -> tuple[CardSet, ...]:
    return as_tuple(hands)


def _stock(stock: Iterable[Card]) -> tuple[Card, ...]:
    return as_tuple(stock)


@final
@attrs.frozen(kw_only=True)
class Deal:
    """The cards as dealt. Nothing else in a game is left to chance.

    No card may appear twice. :meth:`Variant.start` checks the sizes of the hands.
    """

    hands: tuple[CardSet, ...] = attrs.field(converter=_hands)
    """Each seat's cards. Seats run from 0 in playing order."""
    stock: tuple[Card, ...] = attrs.field(converter=_stock)
    """The rest, top card first: the dog, the talon or the pile to draw from."""
    dealer: int
    """The seat that dealt."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        if not self.hands:
            raise InvalidValueError("a deal needs at least one hand")
        check_seat("the dealer", self.dealer, len(self.hands))
        if len(self.cards) < sum(map(len, self.hands)) + len(self.stock):
            raise InvalidValueError(self._first_repeat())

    @property
    def cards(self) -> CardSet:
        """Every card in the hands and the stock."""
        cards = CardSet(self.stock)
        for hand in self.hands:
            cards |= hand
        return cards

    def _first_repeat(self) -> str:
        places = [(card, f"hand {seat}") for seat, hand in enumerate(self.hands) for card in hand]
        places += [(card, "the stock") for card in self.stock]
        first: dict[Card, str] = {}
        for card, place in places:
            if card in first:
                break
            first[card] = place
        return f"{card} is dealt twice: in {first[card]} and in {place}"


@runtime_checkable
class Variant(Protocol[MoveT, _StateT, _ViewT]):  # type: ignore[misc]  # Invariant, as State is.
    """The rules of one game at one table size: a frozen attrs class whose fields are options."""

    @property
    def name(self) -> str:
        """The name in the registry."""

    @property
    def players(self) -> int:
        """The number of seats."""

    def deal(
        self,
        *,
        seed: chance.Seed | None = None,
        dealer: int | None = None,
        rng: "Random | None" = None,
    ) -> _StateT:
        """Shuffle and deal. The last seat deals unless *dealer* says otherwise."""

    def start(self, deal: Deal) -> _StateT:
        """Begin a game with these cards."""

    def all_moves(self) -> tuple[MoveT, ...]:
        """Return every move of the variant in a fixed order: an action space."""

    def parse_move(self, text: str) -> MoveT:
        """Return the move that *text* spells: the inverse of ``str(move)``."""

    def view_from_data(self, data: Mapping[str, Any]) -> _ViewT:
        """Return the view that *data* describes: the inverse of :meth:`View.to_data`."""


@runtime_checkable
class State(Protocol[MoveT]):
    """A moment in a game, with every card known. It never changes: to undo, keep the old one."""

    @property
    def rules(self) -> Variant[MoveT]:
        """The rules in force."""

    @property
    def deal(self) -> Deal:
        """The cards as dealt."""

    @property
    def history(self) -> tuple[tuple[int, MoveT], ...]:
        """Every move so far, each with the seat that made it."""

    @property
    def turn(self) -> int | None:
        """The seat to move; ``None`` at the end. One seat may move several times running."""

    @property
    def scores(self) -> tuple[int, ...] | None:
        """Each seat's score; ``None`` until the end."""

    @property
    def void(self) -> bool:
        """Whether the deal is to be dealt again. Its scores are then zeros."""

    def legal_moves(self) -> tuple[MoveT, ...]:
        """Return the moves that :meth:`play` accepts. There is always one until the end."""

    def play(self, move: MoveT) -> Self:
        """Return the state after *move*, or raise :class:`IllegalMoveError`."""

    def view(self, seat: int | None) -> "View[MoveT]":
        """Return what *seat* knows; ``None`` is a spectator."""


@runtime_checkable
class View(Protocol[MoveT]):
    """What one seat knows. It holds no reference to the state, the deal or the seed."""

    @property
    def rules(self) -> Variant[MoveT]:
        """The rules in force."""

    @property
    def seat(self) -> int | None:
        """Whose view this is; ``None`` for a spectator."""

    @property
    def turn(self) -> int | None:
        """The seat to move; ``None`` at the end."""

    @property
    def hand(self) -> CardSet:
        """The cards that this seat holds now."""

    @property
    def scores(self) -> tuple[int, ...] | None:
        """Each seat's score; ``None`` until the end."""

    def legal_moves(self) -> tuple[MoveT, ...]:
        """Return this seat's legal moves: none unless it is its turn."""

    def to_data(self) -> Mapping[str, Any]:
        """Return the view as JSON values, safe to send to that player."""

    def sample(self, rng: "Random") -> State[MoveT]:
        """Return a full state that this seat could not tell from the real one."""


Namer: TypeAlias = Callable[[Card], str] | CardNames | str
"""What names the cards in a text: a :class:`~tarot.names.Naming`, its key, or a function."""


class GameScore(Protocol):
    """The itemised score of any built-in game."""

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score."""

    def table(
        self, players: Sequence[str] | None = None, *, language: str = "en"
    ) -> list[list[str]]:
        """Return the working as rows of text, the heading first; *players* names the seats."""


def play_all(state: StateT, moves: Iterable[object]) -> StateT:
    """Play several moves, or their text, at once: a whole discard, say. All are played or none.

    >>> from tarot import variants
    >>> state = variants.get("french-4").deal(seed=7)
    >>> play_all(state, ["pass", "garde", "pass", "pass"]).turn
    1
    """
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise wrong_type("moves", "a list of moves", moves)
    check_state(state)
    for number, move in enumerate(moves, 1):
        try:
            state = state.play(state.rules.parse_move(move) if type(move) is str else move)
        except TarotError as error:
            error.add_note(f"That was move {number} of those given.")
            raise
    return state


def _has(thing: object, *members: str) -> bool:
    """Test for a protocol's *members*, ten times as fast as ``isinstance`` does."""
    return all(hasattr(thing, name) for name in members)


def check_state(state: object) -> None:
    """Raise unless *state* can be played on."""
    if not _has(state, "play", "rules", "deal"):
        raise wrong_type("state", "a State, from a variant's deal or start", state)


def check_view(view: object) -> None:
    """Raise unless *view* is a view."""
    if isinstance(view, type) or not _has(view, "seat", "rules", "hand", "legal_moves"):
        raise wrong_type("view", "a View, from state.view(seat)", view)


def check_rules(rules: object) -> None:
    """Raise unless *rules* are a variant."""
    members = "name", "players", "deal", "start", "all_moves", "parse_move", "view_from_data"
    if not _has(rules, *members):
        raise wrong_type("rules", "a variant, such as variants.get('french-4')", rules)


def check_deal(deal: Deal, pack: CardSet, players: int, hand_size: int) -> None:
    """Raise unless *deal* is the whole *pack*, in hands of this number and size."""
    if not isinstance(deal, Deal):
        raise wrong_type("deal", "a Deal", deal)
    if len(deal.hands) != players:
        raise InvalidValueError(f"the deal has {len(deal.hands)} hands for {players} players")
    faults = [
        f"hand {seat} has {len(hand)} cards, not {hand_size}"
        for seat, hand in enumerate(deal.hands)
        if len(hand) != hand_size
    ]
    if len(deal.stock) != (stock_size := len(pack) - players * hand_size):
        faults.append(f"the stock has {len(deal.stock)} cards, not {stock_size}")
    if (cards := deal.cards) != pack:
        if missing := pack - cards:
            faults.append(f"missing: {missing}")
        if foreign := cards - pack:
            faults.append(f"not in this game's pack: {foreign}")
    if faults:
        raise InvalidValueError("; ".join(faults))


def seat_fields(carry: Any) -> dict[str, tuple[object, ...]]:
    """Return the fields of *carry* that follow a player from seat to seat, by name."""
    return attrs.asdict(carry, recurse=False, filter=lambda field, _: "by_seat" in field.metadata)


def check_carry(carry: object, players: int) -> None:
    """Raise unless *carry* is for a table of *players*."""
    for name, values in seat_fields(carry).items():
        if (given := len(values)) != players:
            raise InvalidValueError(f"the carry has {name} for {given} seats, not {players}")
