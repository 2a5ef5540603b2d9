"""What happens in a deal, as one seat sees it. A client can show a deal from these alone.

>>> from tarot import play_all, variants
>>> state = play_all(variants.get("french-4").deal(seed=7), ["pass", "garde"])
>>> state.view(0).events()[-1]
Moved(seat=1, move=Contract.GARDE)
"""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Final, Generic, Protocol, Required, TypeAlias, TypedDict, cast, final

import attrs

from tarot._support import json_data
from tarot._support.core import codes_in, text_of
from tarot._support.enums import Term
from tarot.cards import Card, CardSet
from tarot.cards.card import BY_CODE
from tarot.errors import wrong_type
from tarot.game import GameScore, MoveT, Namer, Side
from tarot.messages import Seats, Voice
from tarot.words import Words, hyphenated, kind_of, signed

__all__ = [
    "CardCalled",
    "Claimed",
    "ContractSettled",
    "Dealt",
    "Declared",
    "DiscardShown",
    "Drew",
    "Event",
    "EventData",
    "ExcuseKept",
    "ExcuseLost",
    "HandShown",
    "MatchEnded",
    "Moved",
    "PartnerRevealed",
    "Replaced",
    "Scored",
    "Seated",
    "SidesRevealed",
    "TakenBack",
    "TalonShown",
    "ThrownIn",
    "TrickWon",
    "ViewEvent",
    "cards_in",
    "describe_move",
    "kind_of",
]

CODES: Final = BY_CODE

_MOST_SEATS: Final = 8


def cards_in(move: object) -> tuple[Card, ...]:
    """Return the cards that a move names, in order."""
    return tuple([CODES[code] for code in codes_in(text_of(move))])


def describe_move(move: object, name: Namer = str, *, language: str = "en") -> str:
    """Return a move as it is typed in *language*; *name* names its cards."""
    return str(Voice(language, name).word(move))


class EventData(TypedDict, total=False):
    """An event as JSON values: its ``type``, such as ``"trick-won"``, and that type's fields."""

    type: Required[str]
    seat: int | None
    move: str | None
    kind: str
    card: str
    cards: list[str]
    count: int | None
    dealer: int
    hand: list[str]
    hand_sizes: list[int]
    stock_size: int
    contract: str
    taker: int | None
    places: list[int]
    holding: str
    sides: list[str | None]
    number: int
    leader: int
    winner: int
    result: str
    scores: list[int]
    score: json_data.JsonObject
    players: list[str]
    moves: int
    tricks: int
    old: str
    new: str


class _Rules(Protocol):
    """The part of a game's rules that describes its events."""

    @property
    def _words(self) -> Words: ...
    def _voice(self, language: str, name: Namer | None, players: Sequence[str] | None) -> Voice: ...


class _InGame:
    """Slots for an event's rules and players' names, which are not fields and may be unset."""

    __slots__ = ("_players", "_rules")


_set_rules: Final = vars(_InGame)["_rules"].__set__


def told_by(rules: _Rules | None, events: Iterable["Event"]) -> tuple["ViewEvent", ...]:
    """Return the *events* of a deal, set to describe themselves in the words of these *rules*."""
    found = tuple(events)
    for event in found:
        _set_rules(event, rules)
    return cast("tuple[ViewEvent, ...]", found)


def among(players: Sequence[str] | None, events: Iterable[object]) -> None:
    """Set the *events* of a match to describe themselves with these names for the seats."""
    for event in events:
        if isinstance(event, Event):
            object.__setattr__(event, "_players", players)


def _restored(
    kind: type["Event"],
    fields: tuple[object, ...],
    rules: _Rules | None,
    players: Sequence[str] | None,
) -> "Event":
    among(players, found := told_by(rules, [kind(*fields)]))
    return found[0]


@attrs.frozen
class Event(_InGame):
    """The base of the events. A later release may add kinds: ignore those that you do not know."""

    _SENTENCE: ClassVar[str]

    def to_data(self) -> EventData:
        """Return the event as JSON values."""
        data = {"type": hyphenated(type(self).__name__), **json_data.to_object(self)}
        return cast("EventData", data)

    def describe(
        self,
        name: Namer | None = None,
        players: Sequence[str] | None = None,
        *,
        language: str = "en",
    ) -> str:
        """Return the event as one line, in *language* and in the words of its game.

        *players* names the seats; an event of a match knows them already. *name* names the cards,
        by default as the game does.
        """
        return self._describe(name, self._names if players is None else players, language)

    def _describe(self, name: Namer | None, players: Sequence[str] | None, language: str) -> str:
        if (rules := self._game) is not None:
            say = rules._voice(language, name, players)
        else:
            seats = len(players) if isinstance(players, list | tuple) else _MOST_SEATS
            say = Voice(language, str if name is None else name).at_table(seats, players)
        try:
            return self._tell(say)
        except IndexError:
            raise wrong_type("players", "a list with a name for each seat", players) from None

    @property
    def _game(self) -> _Rules | None:
        return getattr(self, "_rules", None)

    @property
    def _names(self) -> Sequence[str] | None:
        return getattr(self, "_players", None)

    def __reduce__(self) -> tuple[object, ...]:
        return _restored, (type(self), attrs.astuple(self, recurse=False), self._game, self._names)

    def _tell(self, say: Voice) -> str:
        facts = attrs.asdict(self, recurse=False)
        for key in facts.keys() & {"seat", "dealer", "winner"}:
            facts["player"] = say.players[facts[key]]
        if "cards" in facts:
            facts["cards"] = say.cards(facts["cards"])
        return say(self._SENTENCE, **facts, excuse=Card.EXCUSE)

    def __str__(self) -> str:
        return self._describe(str, None, "en")


@final
@attrs.frozen
class Seated(Event):
    """A match begins a deal."""

    number: int
    """The deal's number, from 1. A void deal has the same number as the next deal."""
    players: tuple[str, ...]
    """The names, by seat."""

    _SENTENCE = "Deal {number}"


@final
@attrs.frozen
class TakenBack(Event):
    """In a match, a seat takes back its move and any that followed."""

    seat: int
    moves: int
    """How many of the latest :class:`Moved` events no longer stand, with all that followed them."""

    def _tell(self, say: Voice) -> str:
        moves = say.counted("a move", "{count} moves", self.moves)
        return say("{player} took back {moves}", player=say.players[self.seat], moves=moves)


@final
@attrs.frozen
class Claimed(Event):
    """In a match, a seat claims the remaining tricks. Their cards follow as moves."""

    seat: int
    tricks: int
    """How many, counting the trick in progress."""

    def _tell(self, say: Voice) -> str:
        tricks = say.counted("{count} trick", "{count} tricks", self.tricks)
        return say("{player} claimed {tricks}", player=say.players[self.seat], tricks=tricks)


@final
@attrs.frozen
class Replaced(Event):
    """In a match, one player takes over from another."""

    old: str
    """The name of the player who leaves."""
    new: str
    """The name of the player who comes."""
    seat: int | None
    """The seat that changes hands; ``None`` if that player sits out of this deal."""

    def _tell(self, say: Voice) -> str:
        return say("{new} took over from {old}", new=self.new, old=self.old)


@final
@attrs.frozen
class MatchEnded(Event):
    """A match is ended early, and the deal in progress is not scored."""

    _SENTENCE = "The match is ended early"


@final
@attrs.frozen
class Dealt(Event):
    """The cards are dealt. It is the first event of a view."""

    dealer: int
    hand: CardSet
    """The viewer's cards; none for a spectator."""
    hand_sizes: tuple[int, ...]
    stock_size: int
    """How many cards are left over: the dog, the talon or the pile to draw from."""

    _SENTENCE = "{player} dealt"


@final
@attrs.frozen
class Moved(Event, Generic[MoveT]):
    """A seat makes a move. Its data also has the move's ``kind`` and ``cards``."""

    seat: int
    move: MoveT | None
    """``None`` if another seat discards a card face down."""

    def to_data(self) -> EventData:
        """Return the event as JSON values."""
        text = None if self.move is None else text_of(self.move)
        kind, cards = kind_of(self.move), codes_in(text or "")
        return {"type": "moved", "seat": self.seat, "move": text, "kind": kind, "cards": cards}

    def _tell(self, say: Voice) -> str:
        if self.move is None:
            return say("{player} discarded a card", player=say.players[self.seat])
        words = Words() if self._game is None else self._game._words
        return words.told(self.seat, self.move, say)


@final
@attrs.frozen
class ContractSettled(Event):
    """The contract is settled, or changed by a later choice."""

    contract: Term
    taker: int | None
    """``None`` if nobody takes it."""

    def _tell(self, say: Voice) -> str:
        if self.taker is None:
            return say("Contract: {contract}", contract=self.contract)
        player = say.players[self.taker]
        return say("{player} took the contract: {contract}", contract=self.contract, player=player)


@final
@attrs.frozen
class CardCalled(Event):
    """The called card becomes known, by a move or by the rules."""

    card: Card

    _SENTENCE = "The called card is {card}"


@final
@attrs.frozen
class TalonShown(Event):
    """Cards of the dog or the talon are seen for the first time."""

    cards: tuple[Card, ...]
    places: tuple[int, ...]
    """Where each is in the view's ``talon``."""

    _SENTENCE = "Turned up: {cards}"


@final
@attrs.frozen
class Drew(Event):
    """A seat takes cards from the dog, the talon or the stock into its hand."""

    seat: int
    count: int
    cards: tuple[Card, ...]
    """The drawn cards that the viewer sees."""

    def _tell(self, say: Voice) -> str:
        cards = say.cards(self.cards)
        if len(self.cards) < self.count:
            cards = say.counted("a card", "{count} cards", self.count)
        return say("{player} drew {cards}", player=say.players[self.seat], cards=cards)


@final
@attrs.frozen
class DiscardShown(Event):
    """Cards that a seat discarded face down come to light."""

    seat: int
    cards: CardSet

    _SENTENCE = "{player} had discarded {cards}"


@final
@attrs.frozen
class HandShown(Event):
    """A seat lays its hand open."""

    seat: int
    cards: CardSet

    _SENTENCE = "{player} laid open {cards}"


@final
@attrs.frozen
class Declared(Event):
    """A seat's declaration is made known, in a game where no move spells it out."""

    seat: int
    holding: str
    """What is declared, in the game's words."""
    count: int | None
    """How many cards it has, if that is told."""
    cards: CardSet
    """The cards shown."""

    def _tell(self, say: Voice) -> str:
        holding = say.term(self.holding) + (f" ({self.count})" if self.count else "")
        text = say("{player} declared {holding}", player=say.players[self.seat], holding=holding)
        return say("{count}: {cards}", count=text, cards=self.cards) if self.cards else text


@final
@attrs.frozen
class SidesRevealed(Event):
    """More of the sides becomes known."""

    sides: tuple[Side | None, ...]
    """Each seat's side, as far as now known."""

    def _tell(self, say: Voice) -> str:
        attack, defence = (Seats(n for n, s in enumerate(self.sides) if s is each) for each in Side)
        if not attack or not defence:
            template = "In the attack: {players}" if attack else "In the defence: {players}"
            return say(template, players=attack or defence)
        template = "Sides: {one} against {other}"
        if not all(self.sides):
            template = "Sides so far: {one} against {other}"
        return say(template, one=attack, other=defence)


@final
@attrs.frozen
class PartnerRevealed(Event):
    """The taker's partner becomes known."""

    seat: int

    _SENTENCE = "{player} turned out to be the partner"


@final
@attrs.frozen
class TrickWon(Event):
    """A trick is complete."""

    number: int
    """From 1."""
    leader: int
    cards: tuple[Card, ...]
    """In the order played."""
    winner: int

    _SENTENCE = "{player} won trick {number}"


@final
@attrs.frozen
class ExcuseKept(Event):
    """The Excuse, or a Fool played as one, stays with the seat that played it."""

    seat: int

    _SENTENCE = "{player} kept {excuse}"


@final
@attrs.frozen
class ExcuseLost(Event):
    """In French Tarot, an Excuse played in the deal's final trick goes to the other side."""

    seat: int
    """The seat that played it."""

    _SENTENCE = "{player} lost {excuse}"


@final
@attrs.frozen
class Scored(Event):
    """The deal is over. This or :class:`ThrownIn` is the last event of a view."""

    result: str
    """How it ended, in a few words."""
    scores: tuple[int, ...]
    score: GameScore
    """The game's itemised ``Score``."""

    def _tell(self, say: Voice) -> str:
        gains = say.each(map(signed, self.scores))
        return say("Result: {result}; {gains}", result=self.result, gains=gains)


@final
@attrs.frozen
class ThrownIn(Event):
    """The deal is void, and is to be dealt again."""

    result: str
    """Why, in a few words."""

    _SENTENCE = "Void: {result}"


ViewEvent: TypeAlias = (
    Dealt
    | Moved[MoveT]
    | ContractSettled
    | CardCalled
    | TalonShown
    | Drew
    | DiscardShown
    | HandShown
    | Declared
    | SidesRevealed
    | PartnerRevealed
    | TrickWon
    | ExcuseKept
    | ExcuseLost
    | Scored
    | ThrownIn
)
"""Any event of a view. Only a match has the other kinds."""
MATCH_EVENTS: Final = (Seated, TakenBack, Claimed, Replaced, MatchEnded)
