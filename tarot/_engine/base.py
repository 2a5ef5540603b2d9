"""The base classes of every built-in game's rules, states and views.

A state or a view is a frozen wrapper around one compiled ``_position``.
"""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MethodType
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Final,
    Generic,
    NoReturn,
    ParamSpec,
    Self,
    cast,
)

import attrs
from typing_extensions import TypeVar

from tarot._engine.core import Dealer, Dealt, StateShell, ViewShell, from_hands, wrapped
from tarot._engine.layout import paragraphs, row_lines
from tarot._support import json_data
from tarot._support.core import text_of
from tarot._support.enums import Term
from tarot.cards import Card, CardSet
from tarot.chance import Seed
from tarot.errors import CardNames, IllegalMoveError, unknown_name, wrong_type
from tarot.game import Deal, GameScore, MoveT, Namer, Side, check_carry, check_deal, play_all
from tarot.messages import Message, Phrase, Refusal, Voice, sentence
from tarot.words import ARABIC, Noted, Printing, Teller, Words, Working, carry_notes

if TYPE_CHECKING:
    from functools import cached_property as lazy
    from random import Random

    from tarot._engine.view_data import ViewData
    from tarot.events import Event, ViewEvent
else:

    class lazy(functools.cached_property):  # noqa: N801
        """A cached property without the lock of Python 3.11, which costs more than a move."""

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            object.__setattr__(instance, self.attrname, value := self.func(instance))
            return value


__all__ = ["CarryT", "Facts", "GameRules", "GameState", "GameView", "lazy"]

# The rules, the state and the view name each other, and so do the bounds of their type variables.
# Pyright resolves that cycle only if no two of the classes share a variable, and if each default
# ends in Any.
StateT = TypeVar(
    "StateT",
    bound="GameState[Any, Any, Any]",
    covariant=True,
    default="GameState[MoveT, Any, GameView[MoveT, Any, Any]]",
)
ViewT = TypeVar(
    "ViewT", bound="GameView[Any, Any, Any]", covariant=True, default="GameView[MoveT, Any, Any]"
)
RulesT = TypeVar(
    "RulesT", bound="GameRules[Any, Any, Any]", covariant=True, default="GameRules[MoveT, Any, Any]"
)
SeenT = TypeVar(
    "SeenT", bound="GameView[Any, Any, Any]", covariant=True, default="GameView[MoveT, Any, Any]"
)
GameT = TypeVar(
    "GameT", bound="GameRules[Any, Any, Any]", covariant=True, default="GameRules[MoveT, Any, Any]"
)
SampleT = TypeVar(
    "SampleT",
    bound="GameState[Any, Any, Any]",
    covariant=True,
    default="GameState[MoveT, Any, GameView[MoveT, Any, Any]]",
)
CarryT = TypeVar("CarryT", default=Any)
_Options = ParamSpec("_Options")
_PresetT = TypeVar("_PresetT")


@attrs.frozen(kw_only=True)
class Facts:
    """What a game declares, once, for every tool."""

    name: str
    """Its name in the registry, with ``{players}`` where the table's size goes."""
    state: type["GameState"]
    presets: Mapping[str, Mapping[str, object]]
    words: Words = attrs.field(factory=Words)
    printing: Printing = ARABIC


class GameRules(ABC, Generic[MoveT, StateT, ViewT, CarryT]):
    """The rules of any built-in game. They follow :class:`Variant`, and have these members too."""

    # A game lists its Options first among its bases, so that their fields override the properties.
    _FACTS: ClassVar[Facts]

    @property
    @abstractmethod
    def players(self) -> int:
        """The number of seats."""

    @property
    @abstractmethod
    def hand_size(self) -> int:
        """How many cards each seat is dealt."""

    @property
    def name(self) -> str:
        """The name in the registry."""
        return self._FACTS.name.format(players=self.players)

    @property
    def _words(self) -> Words:
        return self._FACTS.words

    def title(self, *, language: str = "en") -> str:
        """Return the variant's name for players, such as ``"French Tarot for 4"``."""
        return self._title(self._voice(language))

    def _title(self, say: Voice) -> str:
        return say(self._words.title, players=self.players) if self._words.title else self.name

    def naming(self, *, language: str = "en") -> CardNames:
        """Return the game's own names: ``name(card)`` and ``suit_name(suit)``.

        Any function that takes a naming accepts the result.
        """
        from tarot import names

        return names.for_language(language, by_number=True)

    def _caption(self, card: Card, say: Voice) -> Sequence[str] | None:
        """Return the lines to print on the picture of *card*, if the game has any."""
        return None

    def _voice(
        self, language: str, name: Namer | None = None, players: Sequence[str] | None = None
    ) -> Voice:
        """Return a voice that has this game's words. With *name* ``str``, cards are their codes."""
        seats = tuple(players) if type(players) is list else players
        plain = seats is None or (type(seats) is tuple and all(type(n) is str for n in seats))
        if name is None and type(language) is str and plain:
            return _kept_voice(self, language, name, seats)
        return _new_voice(self, language, name, seats)

    @classmethod
    def preset(
        cls: Callable[_Options, _PresetT],
        name: str,
        *args: _Options.args,
        **options: _Options.kwargs,
    ) -> _PresetT:
        """Return the preset called *name*, with any further *options*, such as ``players``."""
        kind: Any = cls  # Typed as a constructor above, so that type checkers check the options.
        if not isinstance(name, str) or name not in kind._FACTS.presets:
            raise unknown_name("preset", name, kind._FACTS.presets)
        for option in options:
            if option not in (known := attrs.fields_dict(kind)):
                raise unknown_name("option", option, known)
        return cls(*args, **{**kind._FACTS.presets[name], **options})

    @classmethod
    def presets(cls) -> tuple[str, ...]:
        """Return the names that :meth:`preset` takes."""
        return tuple(cls._FACTS.presets)

    @abstractmethod
    def all_moves(self) -> tuple[MoveT, ...]:
        """Return every move under these rules, in the order of legal moves: an action space."""

    @abstractmethod
    def parse_move(self, text: str) -> MoveT:
        """Return the move that *text* spells: the inverse of ``str(move)``."""

    @property
    @abstractmethod
    def _cards(self) -> CardSet:
        """The cards to deal."""

    @abstractmethod
    def _start(self, dealt: Dealt, carry: CarryT) -> StateT:
        """Return the first state of a deal."""

    @lazy
    def _dealing(self) -> tuple[Dealer, CarryT]:
        return Dealer(self._cards, self.players, self.hand_size), self.first_carry

    @property
    def first_carry(self) -> CarryT:
        """What the first deal of a match starts with; ``None`` if nothing carries over."""
        return cast("CarryT", None)

    def deal(
        self,
        *,
        seed: Seed | None = None,
        dealer: int | None = None,
        rng: "Random | None" = None,
        carry: CarryT | None = None,
    ) -> StateT:
        """Shuffle and deal. The last seat deals unless *dealer* says otherwise.

        A *seed* gives the same cards in every release, whoever deals. An *rng* repeats only within
        a release. With neither, the system's entropy is used. *carry* is as for :meth:`start`.
        """
        cards, first_carry = self._dealing
        dealt = cards.deal(seed, rng, dealer)
        return self._start(dealt, first_carry if carry is None else self._carry(carry))

    def start(self, deal: Deal, *, carry: CarryT | None = None) -> StateT:
        """Begin with these cards. *carry* is the ``carry_out`` of the previous deal, if any."""
        check_deal(deal, self._cards, self.players, self.hand_size)
        dealt = from_hands([hand.bits for hand in deal.hands], deal.stock, deal.dealer)
        return self._start(dealt, self._carry(carry))

    def view_from_data(self, data: Mapping[str, object]) -> ViewT:
        """Return the view whose ``to_data`` gave *data*, under the options in that data."""
        from tarot._engine.view_data import from_data

        return cast("ViewT", from_data(self, data))

    def view_schema(self) -> dict[str, Any]:
        """Return the JSON Schema of a view's ``to_data``, under any options of this variant."""
        from tarot._engine.schema import of_views

        return of_views(self, self._FACTS.state._VIEW, self._every_move())

    def event_schema(self) -> dict[str, Any]:
        """Return the JSON Schema of an event's ``to_data``, under any options of this variant."""
        from tarot._engine.schema import of_events

        return of_events(self._FACTS.state._VIEW, self._every_move())

    def sorted(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """Return *cards* as a player sorts a hand: trumps and then each suit, weakest first."""
        return tuple(CardSet(cards))

    @lazy
    def _written_moves(self) -> dict[str, MoveT]:
        """The moves by their text, also in lower case. File readers try these before parsing."""
        moves = {str(move): move for move in self.all_moves()}
        return moves | {text.lower(): move for text, move in moves.items()}

    def _every_move(self) -> Iterable[MoveT]:
        """Return every move that the game has under any options."""
        return self.all_moves()

    def _carry(self, carry: CarryT | None) -> CarryT:
        """Return the carry to start with, or raise if it does not fit these rules."""
        first = self.first_carry
        if carry is None:
            return first
        if type(carry) is not type(first):
            wanted = "None" if first is None else "the carry_out of an earlier deal"
            raise wrong_type(f"the carry of {self.name}", wanted, carry)
        check_carry(carry, self.players)
        return carry


def _new_voice(
    rules: GameRules, language: str, name: Namer | None, players: Sequence[str] | None
) -> Voice:
    # Given the game's own card_name, use its whole naming, which names the suits too.
    if name is None or (isinstance(name, MethodType) and name.__self__ is rules):
        name = rules.naming(language=language)
    return Voice(language, name, rules._words.terms).at_table(rules.players, players)


_kept_voice: Final[Callable[..., Voice]] = functools.lru_cache(maxsize=256)(_new_voice)


class _Frozen:
    """Makes a state or a view immutable, and draws it in a notebook."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise attrs.exceptions.FrozenInstanceError

    def __delattr__(self, name: str) -> NoReturn:
        raise attrs.exceptions.FrozenInstanceError

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _repr_svg_(self) -> str:
        from tarot.svg import table

        return table(cast("GameState | GameView", self))


class GameState(_Frozen, StateShell[MoveT, SeenT], ABC, Generic[MoveT, RulesT, SeenT, CarryT]):
    """A state of any built-in game. It follows :class:`State`, and has these members too.

    Two states are equal when their rules, deals, carries and histories are. ``str`` gives what a
    spectator sees, and :meth:`narrate` every hand.
    """

    __slots__ = ()

    _VIEW: ClassVar[type["GameView"]]

    def unseen(self, seat: int | None) -> CardSet:
        """Return the cards whose place nothing has shown to *seat*."""
        return self.view(seat).unseen

    @property
    @abstractmethod
    def rules(self) -> RulesT:
        """The rules in force."""

    @property
    @abstractmethod
    def deal(self) -> Deal:
        """The cards as dealt."""

    @property
    @abstractmethod
    def carry_in(self) -> CarryT:
        """What the previous deal left to this one; ``None`` if nothing carries over."""

    @property
    def carry_out(self) -> CarryT | None:
        """What this deal leaves to the next; ``None`` until the end, or if nothing carries over."""
        return None

    @property
    @abstractmethod
    def history(self) -> tuple[tuple[int, MoveT], ...]:
        """Every move so far, each with the seat that made it."""

    @property
    @abstractmethod
    def hands(self) -> tuple[CardSet, ...]:
        """What each seat holds now."""

    @property
    @abstractmethod
    def void(self) -> bool:
        """Whether the deal is thrown in, to be dealt again."""

    @property
    @abstractmethod
    def scores(self) -> tuple[int, ...] | None:
        """Each seat's score; ``None`` until the end, and zeros for a void deal."""

    @property
    @abstractmethod
    def score(self) -> GameScore | None:
        """The itemised score; ``None`` until the end, and for a void deal."""

    @property
    @abstractmethod
    def result(self) -> str | None:
        """How the deal ended, in a few words such as ``"solo made"``; ``None`` until it has."""

    def narrate(
        self, name: Namer = str, players: Sequence[str] | None = None, *, language: str = "en"
    ) -> str:
        """Return the deal so far as text in *language*, with every hand open.

        *name* names the cards and *players* the seats.
        """
        return self._narrate(self.rules._voice(language, name, players))

    @abstractmethod
    def _narrate(self, say: Voice) -> str: ...

    @abstractmethod
    def _objection(self, move: object) -> Refusal:
        """Return the rule against an illegal *move*, from only what the seat on turn knows."""

    @abstractmethod
    def _shown_by_the_rules(self, seat: int | None) -> Iterable[Card]:
        """Yield the cards that *seat* has seen, beside its hand as dealt and the tricks.

        ``check_variant`` compares each view with this list, so it must not be computed from a view.
        """

    def _heard_by_the_rules(self) -> object:
        """Return what the rules have told of the hands without a move, such as declarations."""

    def _after_all(self, history: tuple[tuple[int, MoveT], ...]) -> Self | None:
        """Return the state after these moves, made in one step; None if one is illegal."""
        position = self._position.after_all(history)
        return None if position is None else cast("Self", wrapped(type(self), position))

    def _replayed(self, history: tuple[tuple[int, MoveT], ...]) -> Self:
        """Return the state after a view's *history*, or raise at its first illegal move."""
        if (last := self._after_all(history)) is not None:
            return last
        state = self
        for number, (_, move) in enumerate(history):
            with json_data.at(f"history[{number}]"):
                state = state.play(move)
        return state

    def _waiting(self) -> str:
        return f"seat {self.turn} to move"

    def _identity(self) -> tuple[object, ...]:
        return self.rules, self.deal, self.carry_in, self.history

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(tuple(self._position.outline()))

    def __reduce__(self) -> tuple[object, ...]:
        return _replay, (self.rules, self.deal, self.carry_in, [move for _, move in self.history])

    def __repr__(self) -> str:
        waiting = "over" if self.turn is None else self._waiting()
        return f"<State of {self.rules.name} after {len(self.history)} moves: {waiting}>"

    def __str__(self) -> str:
        return str(self.view(None))


def _replay(rules: GameRules, deal: Deal, carry: object, played: list[object]) -> object:
    return play_all(rules.start(deal, carry=carry), played)


class GameView(_Frozen, ViewShell[MoveT], ABC, Generic[MoveT, GameT, SampleT]):
    """A view of any built-in game. It follows :class:`View`, and has these members too."""

    # The keys of the data that define a view, beside its rules and moves, with their types.
    _STORED: ClassVar[Mapping[str, object]]
    # The stored keys that the data of earlier releases may lack. They are then None.
    _OPTIONAL: ClassVar[tuple[str, ...]] = ()
    # The keys that are computed from the stored ones, for clients that do not run this library.
    _DERIVED: ClassVar[tuple[str, ...]]

    @property
    @abstractmethod
    def rules(self) -> GameT:
        """The rules in force."""

    @property
    @abstractmethod
    def history(self) -> tuple[tuple[int, MoveT | None], ...]:
        """Every move so far with its seat. ``None`` is another seat's face-down discard."""

    @property
    @abstractmethod
    def dealer(self) -> int:
        """The seat that dealt."""

    @property
    @abstractmethod
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""

    @property
    @abstractmethod
    def played(self) -> CardSet:
        """Every card played so far."""

    @property
    def can_claim(self) -> bool:
        """Whether this seat is on turn and wins every remaining trick, however the cards lie.

        It is false in a game with no tricks, and in a contract where tricks are not wanted.
        """
        return False

    def moves_with(self, card: Card) -> tuple[MoveT, ...]:
        """Return the legal moves that picking *card* from the hand can mean.

        If there is none, raise the :class:`~tarot.IllegalMoveError` that says why.
        """
        if not isinstance(card, Card):
            raise wrong_type("card", "a Card (Card.parse reads text)", card)
        if moves := tuple(move for move in self.legal_moves() if self._picked(move) is card):
            return moves
        if self.turn not in (None, self.seat):
            raise IllegalMoveError(card, "out-of-turn", Message("it is not your turn"))
        if (meant := self._meant_by(card)) in self.legal_moves():
            return (meant,)
        from random import Random

        refusal = self.sample(Random(0))._objection(meant)
        raise refusal.error(meant, self.rules)

    @abstractmethod
    def _picked(self, move: object) -> Card | None:
        """Return the card of the hand that *move* plays, discards or shows."""

    @abstractmethod
    def _meant_by(self, card: Card) -> MoveT:
        """Return the move, legal or not, that a player who picks *card* has in mind."""

    def events(self) -> "tuple[ViewEvent[MoveT], ...]":
        """Return all that this seat has seen happen. A later view's events start with these."""
        from tarot.events import told_by

        return told_by(self.rules, self._events())

    @abstractmethod
    def _events(self) -> Iterable["Event"]: ...

    @property
    def _sides(self) -> tuple[Side | None, ...]:
        """The ``sides`` of the data. Only a trick game has an attack."""
        return (None,) * self.rules.players

    @property
    @abstractmethod
    def unseen(self) -> CardSet:
        """The cards whose place nothing has shown to this seat."""

    @property
    @abstractmethod
    def score(self) -> GameScore | None:
        """The itemised score; ``None`` until the end, and for a void deal."""

    @property
    def void(self) -> bool:
        """Whether the deal is thrown in, to be dealt again."""
        return self.turn is None and self.score is None

    @property
    def scores(self) -> tuple[int, ...] | None:
        """Each seat's score; ``None`` until the end, and zeros for a void deal."""
        if (score := self.score) is not None:
            return score.scores
        return (0,) * self.rules.players if self.void else None

    @abstractmethod
    def sample(self, rng: "Random") -> SampleT:
        """Return a full state that this seat could not tell from the real one."""

    def prompt(self, *, language: str = "en", players: Sequence[str] | None = None) -> str:
        """Say in *language* what this seat must do now, or whom it waits for.

        *players* names the seats, here and in the methods that follow.
        """
        return self._asked(self.rules._voice(language, None, players))

    def _asked(self, say: Voice) -> str:
        if (turn := self.turn) is None:
            return say("The cards are dealt again" if self.void else "The deal is over")
        if turn != self.seat:
            return say("Waiting for {player}", player=say.players[turn])
        return self._prompt(say)

    @property
    def to_pick(self) -> int:
        """How many more cards this seat must now discard or show; 0 at any other time."""
        return 0

    def label(
        self, move: MoveT | Card, *, language: str = "en", players: Sequence[str] | None = None
    ) -> str:
        """Return the text of a button for *move*, in the players' words. A card gives its name."""
        if not isinstance(move, Card | Term | Phrase) or isinstance(move, str):
            raise wrong_type("move", "a move or a Card (rules.parse_move reads text)", move)
        return self._label(move, self.rules._voice(language, None, players))

    def working(
        self, *, language: str = "en", players: Sequence[str] | None = None
    ) -> Working | None:
        """Return how the scores are reached, for a page to lay out; ``None`` until the end."""
        return self._working(self.rules._voice(language, None, players))

    def explain_score(self, *, language: str = "en", players: Sequence[str] | None = None) -> str:
        """Return the :meth:`working` as text, which is empty until the end."""
        return str(self.working(language=language, players=players) or "")

    @abstractmethod
    def _prompt(self, say: Voice) -> str:
        """Say what this seat, which is on turn, must do."""

    def _label(self, move: object, say: Voice) -> str:
        if (label := say.labels.get(text := text_of(move))) is None:
            label = say.labels[text] = self.rules._words.label(move, say)
        return label

    @abstractmethod
    def _result(self) -> str:
        """Return how the deal ended, in a few words."""

    @abstractmethod
    def _tell_score(self, teller: Teller) -> None:
        """Run the game's score formula, which reports each step to the *teller*."""

    def _tell_money(self, teller: Teller) -> Sequence[int] | None:
        """Run the formula of the money and return its totals, if they differ from the scores."""
        return None

    def _headline(self, say: Voice) -> str:
        if self.void:
            return say("Void: {result}. The cards are dealt again.", result=self._result())
        return say.again(sentence(self._result()))

    def _working(self, say: Voice) -> Working | None:
        from random import Random

        if (scores := self.scores) is None:
            return None
        teller = Teller(say, self.rules._words.doubles)
        if not self.void:
            self._tell_score(teller)
        lines, total = teller.ledger("score", scores)
        money = None if self.void else self._tell_money(teller)
        money_lines, paid = teller.ledger("money", money) if money else ((), None)
        carried: Iterable[str] = ()
        if isinstance(self.rules.first_carry, Noted):  # At the end, all samples carry the same.
            carried = carry_notes(self.sample(Random(0)).carry_out, say)
        return Working(
            result=self._headline(say),
            facts=tuple(teller.facts),
            players=tuple(say.players),
            lines=lines,
            total=total,
            money_lines=money_lines,
            money=paid,
            carry=tuple(say("Carried over: {note}.", note=note) for note in carried),
        )

    def describe(
        self,
        name: Namer | None = None,
        players: Sequence[str] | None = None,
        *,
        language: str = "en",
    ) -> str:
        """Return the table as text in *language*, without the hand. At the end it has the score.

        *name* names the cards, by default as the game does.
        """
        return self._describe(self.rules._voice(language, name, players))

    @abstractmethod
    def _describe(self, say: Voice) -> str: ...

    def to_data(self, *, language: str = "en", players: Sequence[str] | None = None) -> "ViewData":
        """Return the view as JSON values, safe to send, with its text in *language*."""
        from tarot._engine.view_data import to_data

        return to_data(self, language, players)

    @abstractmethod
    def _ready_data(self) -> dict[str, object]:
        """Return the derived keys that the compiled position writes directly, for speed."""

    def _stored(self) -> dict[str, object]:
        """Return the values that define this view, apart from its rules."""
        facts = {name: getattr(self, name) for name in self._STORED}
        return facts | {"history": self.history, "legal": self.legal_moves()}

    @classmethod
    @abstractmethod
    def _from_stored(cls, rules: Any, facts: dict[str, Any]) -> Self:
        """Return the view that has these stored *facts*, or raise if no deal gives one."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self.rules == other.rules and self._stored() == other._stored()

    def __hash__(self) -> int:
        return hash((self.rules, self.seat, self.hand.bits, self.history))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self)._from_stored, (self.rules, self._stored())

    def __repr__(self) -> str:
        who = "a spectator" if self.seat is None else f"seat {self.seat} holding [{self.hand}]"
        return f"<View of {self.rules.name} for {who} after {len(self.history)} moves>"

    def __str__(self) -> str:
        say = Voice()
        hand = [(say("Hand"), say.cards(self.rules.sorted(self.hand)))] if self.hand else []
        return paragraphs([self.describe(str)], row_lines(hand))
