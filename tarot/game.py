"""What every game has in common: a deal, and the protocols for rules, states and views."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeAlias, final, runtime_checkable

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
    """The cards as dealt: all the chance that there is in a game.

    No card may be there twice. Whether the sizes are right is for :meth:`Variant.start` to say.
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
class Variant(Protocol[MoveT]):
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
    ) -> "State[MoveT]":
        """Shuffle and deal. The last seat deals unless *dealer* says otherwise."""

    def start(self, deal: Deal) -> "State[MoveT]":
        """Begin a game with these cards."""

    def all_moves(self) -> tuple[MoveT, ...]:
        """Return every move of the variant in a fixed order: an action space."""

    def parse_move(self, text: str) -> MoveT:
        """Invert ``str(move)``."""

    def view_from_data(self, data: Mapping[str, Any]) -> "View[MoveT]":
        """Invert :meth:`View.to_data`."""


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
        """Return the moves that :meth:`play` accepts. None leads to a dead end."""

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

    def to_data(self) -> dict[str, Any]:
        """Return the view as JSON values, safe to send to that player."""

    def sample(self, rng: "Random") -> State[MoveT]:
        """Return a full state that this seat could not tell from the real one."""


Namer: TypeAlias = Callable[[Card], str] | CardNames | str
"""What names the cards in a text: a :class:`~tarot.names.Naming`, its key, or a function."""


class GameScore(Protocol):
    """What the scores of all the built-in games have."""

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score."""

    def table(
        self, players: Sequence[str] | None = None, *, language: str = "en"
    ) -> list[list[str]]:
        """Return the working as rows of text, the heading first; *players* names the seats."""


@runtime_checkable
class GameRules(Variant[MoveT], Protocol[MoveT]):
    """The rules of any built-in game: a :class:`Variant` whose states are :class:`GameState`."""

    @property
    def hand_size(self) -> int:
        """How many cards each seat is dealt."""

    def deal(
        self,
        *,
        seed: chance.Seed | None = None,
        dealer: int | None = None,
        rng: "Random | None" = None,
        carry: Any = None,
    ) -> "GameState[MoveT]":
        """Shuffle and deal. The last seat deals unless *dealer* says otherwise."""

    def start(self, deal: Deal, *, carry: Any = None) -> "GameState[MoveT]":
        """Begin a game with these cards."""

    def view_from_data(self, data: Mapping[str, Any]) -> "GameView[MoveT]":
        """Invert :meth:`View.to_data`."""

    def title(self, *, language: str = "en") -> str:
        """Return the variant's name for players."""

    def naming(self, *, language: str = "en") -> CardNames:
        """Return what names the cards and the suits as this game's players and pictures do."""

    def view_schema(self) -> dict[str, Any]:
        """Return the JSON Schema of a view's ``to_data``."""

    def event_schema(self) -> dict[str, Any]:
        """Return the JSON Schema of an event's ``to_data``."""

    def sorted(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """Return *cards* as a player sorts a hand: trumps and then each suit, weakest first."""


@runtime_checkable
class GameState(State[MoveT], Protocol[MoveT]):
    """What the states of all the built-in games have, beyond :class:`State`."""

    @property
    def rules(self) -> GameRules[MoveT]:
        """The rules in force."""

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """What each seat holds now."""

    @property
    def score(self) -> GameScore | None:
        """The itemised score; ``None`` until the end, and for a void deal."""

    @property
    def carry_out(self) -> Any:
        """What this deal leaves to the next, to be given as *carry*."""

    @property
    def result(self) -> str | None:
        """How the deal ended, in a few words; ``None`` until it has."""

    def view(self, seat: int | None) -> "GameView[MoveT]":
        """Return what *seat* knows; ``None`` is a spectator."""

    def unseen(self, seat: int | None) -> CardSet:
        """Return the cards whose place nothing has shown to *seat*."""

    def narrate(
        self, name: Namer = str, players: Sequence[str] | None = None, *, language: str = "en"
    ) -> str:
        """Tell the deal so far in *language*, with every hand open.

        *name* names the cards and *players* the seats.
        """


@runtime_checkable
class GameView(View[MoveT], Protocol[MoveT]):
    """What the views of all the built-in games have, beyond :class:`View`."""

    @property
    def rules(self) -> GameRules[MoveT]:
        """The rules in force."""

    @property
    def dealer(self) -> int:
        """The seat that dealt."""

    @property
    def history(self) -> tuple[tuple[int, MoveT | None], ...]:
        """Every move so far with its seat. ``None`` is another seat's face-down discard."""

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""

    @property
    def played(self) -> CardSet:
        """Every card played so far."""

    @property
    def unseen(self) -> CardSet:
        """The cards whose place nothing has shown to this seat."""

    @property
    def void(self) -> bool:
        """Whether the deal is thrown in, to be dealt again."""

    @property
    def score(self) -> GameScore | None:
        """The itemised score; ``None`` until the end, and for a void deal."""

    def events(self) -> tuple[Any, ...]:
        """Return each :class:`~tarot.events.Event` that this seat has seen."""

    @property
    def can_claim(self) -> bool:
        """Whether this seat is on turn and wins every remaining trick, however the cards lie."""

    def moves_with(self, card: Card) -> tuple[MoveT, ...]:
        """Return the legal moves that picking *card* can mean, or raise the rule against it."""

    def sample(self, rng: "Random") -> GameState[MoveT]:
        """Return a full state that this seat could not tell from the real one."""

    def to_data(
        self, *, language: str = "en", players: Sequence[str] | None = None
    ) -> dict[str, Any]:
        """Return the view as JSON values, with its text in *language*."""

    def prompt(self, *, language: str = "en", players: Sequence[str] | None = None) -> str:
        """Say what this seat must do now, or whom it waits for; *players* names the seats."""

    @property
    def to_pick(self) -> int:
        """How many more cards this seat must now discard or show; 0 at any other time."""

    def label(
        self, move: MoveT | Card, *, language: str = "en", players: Sequence[str] | None = None
    ) -> str:
        """Return the text of a button for *move*, in the players' words. A card gives its name."""

    def working(self, *, language: str = "en", players: Sequence[str] | None = None) -> Any:
        """Return the :class:`~tarot.words.Working` of the scores; ``None`` until the end."""

    def explain_score(self, *, language: str = "en", players: Sequence[str] | None = None) -> str:
        """Return the :meth:`working` as text, which is empty until the end."""

    def describe(
        self,
        name: Namer | None = None,
        players: Sequence[str] | None = None,
        *,
        language: str = "en",
    ) -> str:
        """Tell in *language* what this seat sees on the table, and at the end the score."""


_VARIANT_MEMBERS = [name for name in vars(Variant) if not name.startswith("_")]
_StateT = TypeVar("_StateT", bound=State)


def play_all(state: _StateT, moves: Iterable[object]) -> _StateT:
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


def check_state(state: object) -> None:
    """Raise unless *state* can be played on. ``isinstance`` would work out every property."""
    if not all(hasattr(state, name) for name in ("play", "rules", "deal")):
        raise wrong_type("state", "a State, from a variant's deal or start", state)


def check_rules(rules: object) -> None:
    """Raise unless *rules* are a variant. ``isinstance`` would take ten times as long."""
    if not all(hasattr(rules, name) for name in _VARIANT_MEMBERS):
        raise wrong_type("rules", "a variant, such as variants.get('french-4')", rules)
