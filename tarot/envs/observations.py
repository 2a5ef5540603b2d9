"""Observations: each game's layout, and the compiled encoder that fills it from a view."""

import functools
import math
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import ClassVar, Final, TypedDict, TypeVar, cast, final

import attrs
import numpy as np
from numpy.typing import NDArray

from tarot import variants
from tarot._engine import adapter
from tarot._engine.base import GameState, GameView
from tarot._engine.core import Position, wrapped
from tarot._engine.observing.core import Encoder, Outside, OutsideEncoder
from tarot.cards import PACK, Card, CardSet
from tarot.errors import InvalidValueError, wrong_type
from tarot.game import State, Variant, View, check_rules, check_view
from tarot.games import french, tarto
from tarot.games.tarto.core.observer import TartoEncoder
from tarot.tricks.core.observer import MOST_SAID, TrickEncoder
from tarot.tricks.game import TrickRules
from tarot.tricks.types import Phase, Show, WithCard

_EntryT = TypeVar("_EntryT", bound=np.generic)

CARDS: Final = len(PACK)

# The columns of the field "phase". They are part of the layouts, and so never change.
_PHASES: Final = tuple(phase for phase in Phase if phase is not Phase.SLAM)
_FRENCH_PHASES: Final = tuple(
    map(Phase, ("auction", "call", "discard", "slam", "play", "show", "over"))
)
_LARGEST_BYTE: Final = 255


@final
@attrs.frozen
class Field:
    """One named part of an observation array."""

    name: str
    shape: tuple[int, ...]
    """Its shape after :meth:`Layout.split`. In the flat array, the last axis runs fastest."""
    meaning: str
    high: int = 1
    """Its entries are whole numbers from 0 to this."""

    @property
    def size(self) -> int:
        """The number of entries."""
        return math.prod(self.shape)


@final
@attrs.frozen
class Layout:
    """The fields of an observation array, from :func:`layout`. Print it for a table."""

    fields: tuple[Field, ...]
    """The fields, in the order of the array."""

    @cached_property
    def size(self) -> int:
        """The length of the array."""
        return sum(field.size for field in self.fields)

    @property
    def high(self) -> NDArray[np.float32]:
        """The upper bound of each entry. Divide by it to scale an array to between 0 and 1."""
        highs = np.array([field.high for field in self.fields], np.float32)
        return np.repeat(highs, [field.size for field in self.fields])

    @property
    def slices(self) -> dict[str, slice]:
        """Where each field lies in the array, by name."""
        return {field.name: span for field, span in self._spans}

    @cached_property
    def _spans(self) -> tuple[tuple[Field, slice], ...]:
        spans, start = [], 0
        for field in self.fields:
            spans.append((field, slice(start, start + field.size)))
            start += field.size
        return tuple(spans)

    def split(self, array: NDArray[_EntryT]) -> dict[str, NDArray[_EntryT]]:
        """Return each field of *array* by name, in its own shape. A batch keeps its first axes."""
        if not isinstance(array, np.ndarray):
            raise wrong_type("array", "a NumPy array, such as observation['observation']", array)
        if array.shape[-1:] != (self.size,):
            raise InvalidValueError(
                f"the array's last axis must have {self.size} entries; its shape is {array.shape}"
            )
        batch = array.shape[:-1]
        return {
            field.name: array[..., span].reshape(batch + field.shape) for field, span in self._spans
        }

    def __str__(self) -> str:
        rows = [("Start", "Field", "Shape", "High", "Meaning")]
        for field, span in self._spans:
            shape = "x".join(map(str, field.shape))
            rows.append((str(span.start), field.name, shape, str(field.high), field.meaning))
        return "\n".join("{:>5}  {:12}  {:5}  {:>4}  {}".format(*row) for row in rows)


class Observation(TypedDict):
    """What an agent is given: a plain dictionary of two new arrays."""

    observation: NDArray[np.float32]
    """The view, flat, as :func:`layout` describes."""
    action_mask: NDArray[np.int8]
    """1 for each legal move, in the order of ``rules.all_moves()``. All 0 out of turn."""


def layout(rules: str | Variant) -> Layout:
    """Return the fields of the observation array under *rules*, or a variant's name.

    >>> layout("french-4").slices["hand"]
    slice(15, 93, None)
    """
    return encoding_of(resolve(rules)).layout


def observe(view: View) -> Observation:
    """Return *view* as an environment would show it, with seats counted from the observer's.

    A spectator counts from seat 0.

    >>> from tarot import variants
    >>> observe(variants.get("french-4").deal(seed=7).view(0))["action_mask"][:7]
    array([1, 1, 1, 1, 1, 0, 0], dtype=int8)
    """
    check_view(view)
    encoding = encoding_of(view.rules)
    return {"observation": encoding.encode(view), "action_mask": encoding.mask(view.legal_moves())}


def resolve(rules: str | Variant) -> Variant:
    """Return the rules given or named."""
    variant = variants.get(rules) if isinstance(rules, str) else rules
    check_rules(variant)
    return variant


def encoding_of(rules: Variant) -> "Encoding":
    """Return the encoding of the views under *rules*."""
    # Another package's rules need not be hashable.
    return _cached_encoding(rules) if isinstance(rules, Hashable) else _OutsideEncoding(rules)


@functools.lru_cache(maxsize=64)
def _cached_encoding(rules: Variant) -> "Encoding":
    if isinstance(rules, french.Rules):
        return _french_encoding(rules)
    if isinstance(rules, tarto.Rules):
        return _TartoEncoding(rules)
    return _trick_encoding(rules) if isinstance(rules, TrickRules) else _OutsideEncoding(rules)


class Encoding:
    """Turns one variant's views into arrays. A subclass sets the :attr:`encoder`."""

    ENTRY: ClassVar[np.dtype[np.uint8 | np.uint16]] = np.dtype(np.uint8)
    """The type of the entries that the encoder writes."""

    encoder: Encoder

    def __init__(self, rules: Variant, layout: Layout) -> None:
        self.rules, self.layout = rules, layout
        self._starts = {name: span.start for name, span in layout.slices.items()}

    def __reduce__(self) -> tuple[object, ...]:
        return encoding_of, (self.rules,)  # A compiled encoder cannot be pickled.

    def position(self, source: State | View) -> Position:
        """Return the compiled position of a state or a view."""
        return cast("GameState | GameView", source)._position

    def state(self, position: Position) -> State:
        """Return the state at a batch's *position*."""
        raise NotImplementedError

    def encode(self, view: View) -> NDArray[np.float32]:
        """Return the observation array of *view*."""
        seat = -1 if view.seat is None else view.seat
        return self.array(self.encoder.observer(seat).look(self.position(view)))

    def array(self, entries: bytearray) -> NDArray[np.float32]:
        """Return a copy of the encoder's *entries*."""
        return np.frombuffer(entries, self.ENTRY).astype(np.float32)

    def mask(self, legal: Iterable[object]) -> NDArray[np.int8]:
        """Return the action mask of the *legal* moves."""
        mask = bytearray(len(self.encoder.moves))
        self.encoder.mark(mask, 0, tuple(legal))
        return np.frombuffer(mask, np.int8)

    def _blank(self, pack: CardSet, hand_size: int) -> bytes:
        """Return the entries that a deal starts from: full hands, and the whole *pack* unseen."""
        array = np.zeros(self.layout.size, self.ENTRY)
        parts = self.layout.split(array)
        parts["unseen"][[card.value for card in pack]] = 1
        parts["hand_sizes"][:] = hand_size
        return array.tobytes()


@final
class _TrickEncoding(Encoding):
    """*counted* maps each field that counts moves to the move of each of its columns."""

    def __init__(
        self,
        rules: TrickRules,
        layout: Layout,
        phases: tuple[Phase, ...],
        counted: dict[str, tuple[object, ...]],
    ) -> None:
        super().__init__(rules, layout)
        self._state_at: Callable[..., State] = rules._state
        # A field with no row for each seat counts the moves of all seats together.
        by_seat = {field.name for field in layout.fields if len(field.shape) == 2}
        entries = {
            move: (self._starts[name] + column, len(moves) if name in by_seat else 0)
            for name, moves in counted.items()
            for column, move in enumerate(moves)
        }
        blank = self._blank(rules.pack.cards, rules.hand_size)
        self.encoder = TrickEncoder(rules, self._starts, blank, entries, phases)

    def state(self, position: Position) -> State:
        return self._state_at(self.encoder.detached(position))


def _table_fields(rules: TrickRules, phases: tuple[Phase, ...], talon: int) -> tuple[Field, ...]:
    """Return the fields for whose turn it is, and for the observer's cards."""
    seats = rules.players
    return (
        Field("dealer", (seats,), "The seat that dealt"),
        Field("turn", (seats,), "The seat to move"),
        Field("phase", (len(phases),), ", ".join(map(str, phases))),
        Field("hand", (CARDS,), "The observer's cards"),
        Field("hand_sizes", (seats,), "How many cards each seat holds", rules.hand_size + talon),
        Field("unseen", (CARDS,), "The cards whose place nothing has shown"),
    )


def _play_fields(rules: TrickRules, tricks: int) -> tuple[Field, ...]:
    """Return the fields for so many *tricks*."""
    seats = rules.players
    return (
        Field("leader", (seats,), "The leader of the trick in progress"),
        Field("trick", (seats, CARDS), "Each seat's card in that trick"),
        Field("played", (seats, CARDS), "Every card that each seat has played"),
        Field("trick_played", (CARDS,), "The trick that a card was played to, from 1", tricks),
        Field("led", (CARDS,), "The first card of every trick"),
        Field("won", (seats, CARDS), "The cards played to tricks that each seat won"),
    )


def _trick_encoding(rules: TrickRules) -> _TrickEncoding:
    """Return the encoding of any trick game but French Tarot, without the fields it cannot use."""
    facts, moves = rules._FACTS, rules.all_moves()
    seats, cards = rules.players, len(rules.pack.cards)
    talon = cards - seats * rules.hand_size
    cardless = tuple(move for move in moves if not isinstance(move, Card | WithCard))
    shows = facts.declares or any(isinstance(move, Show) for move in moves)
    said = "How often each seat has made each move that names no card"
    declared = f"Each seat's {', '.join(map(str, facts.holdings))}"
    fields = (
        *_table_fields(rules, _PHASES, talon),
        Field("said", (seats, len(cardless)), said, MOST_SAID),
        Field("taker", (seats if facts.contracts else 0,), "The taker"),
        Field("contract", (len(facts.contracts),), ", ".join(map(str, facts.contracts))),
        Field("called", (CARDS if facts.calls else 0,), "The called card"),
        Field("sides", (seats, 2), "attack, defence; neither while unknown"),
        Field("talon", (CARDS,), "A seen card's place in the talon, from 1", talon),
        Field("drawn_by", (seats, talon), "The places of the talon that each seat took"),
        Field("discards", (seats, CARDS), "The known part of each seat's discard"),
        Field("declared", (seats, len(facts.holdings)), declared, rules.hand_size),
        Field("shown", (seats, CARDS if shows else 0), "The cards that each seat has shown"),
        Field("open_hands", (seats, CARDS), "The hands that lie open"),
        *_play_fields(rules, cards // seats),
    )
    layout = Layout(tuple(field for field in fields if field.size))
    return _TrickEncoding(rules, layout, _PHASES, {"said": cardless})


def _french_encoding(rules: french.Rules) -> _TrickEncoding:
    """Return the encoding of French Tarot, whose layout depends only on the number of players."""
    seats, phases = rules.players, _FRENCH_PHASES
    counted: dict[str, tuple[object, ...]] = {
        "bids": (french.PASS, *french.Contract),
        "slam": (french.Slam.ANNOUNCE,),
        "handfuls": tuple(french.Handful),
        "miseres": tuple(french.Misere),
    }
    fields = (
        *_table_fields(rules, phases, rules.dog_size),
        Field("bids", (seats, len(counted["bids"])), "Each seat's bid: pass, then as in contract"),
        Field("taker", (seats,), "The taker, once the auction is over"),
        Field("contract", (len(french.Contract),), ", ".join(map(str, french.Contract))),
        Field("called", (CARDS,), "The called card"),
        Field("sides", (seats, 2), "attack, defence; neither while unknown"),
        Field("dog", (CARDS,), "The dog, once turned up"),
        Field("discard", (CARDS,), "The known part of the discard"),
        Field("slam", (1,), "Whether a slam is announced"),
        Field("handfuls", (seats, len(french.Handful)), "Who declared a simple, double, triple"),
        Field("shown", (seats, CARDS), "The cards of each seat's handful"),
        Field("miseres", (seats, len(french.Misere)), "Who declared no trumps, no courts"),
        *_play_fields(rules, rules.hand_size),
    )
    return _TrickEncoding(rules, Layout(fields), phases, counted)


@final
class _TartoEncoding(Encoding):
    ENTRY = np.dtype("<u2")

    def __init__(self, rules: tarto.Rules) -> None:
        super().__init__(rules, _tarto_layout(rules))
        blank = self._blank(PACK, rules.hand_size)
        self.encoder = TartoEncoder(rules.players, rules.all_moves(), self._starts, blank)

    def state(self, position: Position) -> State:
        state: State = wrapped(tarto.State, self.encoder.detached(position))
        return state


def _tarto_layout(rules: tarto.Rules) -> Layout:
    seats, stock = rules.players, rules.stock_size
    # Once the stock is out, a game goes on only while every round has a play.
    turns = stock + (CARDS + 1) * seats + 1
    fields = (
        Field("dealer", (seats,), "The seat that dealt"),
        Field("turn", (seats,), "The seat to move"),
        Field("hand", (CARDS,), "The observer's cards"),
        Field("hand_sizes", (seats,), "How many cards each seat holds", rules.hand_size + stock),
        Field("unseen", (CARDS,), "The cards in other hands or the stock"),
        Field("stock_size", (1,), "How many cards are still to be drawn", stock),
        Field("stacks", (seats, CARDS), "The majors and minors in each seat's stacks"),
        Field("onto", (CARDS,), "The major under a minor, as its value plus 1", len(tarto.MAJORS)),
        Field("played", (seats, CARDS), "Every card that each seat has played"),
        Field("turn_number", (1,), "This turn's number, from 1; each end adds 1", turns),
        Field("turn_played", (CARDS,), "The turn in which a card was played", turns),
        Field("turn_drawn", (CARDS,), "The turn in which the observer drew a card", stock),
        Field("idle", (1,), "Turns since the last with a draw or a play", seats + 1),
    )
    return Layout(fields)


@final
class _OutsideEncoding(Encoding):
    """Another package's game, of which only the hand, the turn and the history are known."""

    def __init__(self, rules: Variant) -> None:
        seats, moves = rules.players, tuple(rules.all_moves())
        when = "When each seat last made each move, from 1"
        fields = (
            Field("turn", (seats,), "The seat to move"),
            Field("hand", (CARDS,), "The observer's cards"),
            Field("moves", (seats, len(moves)), when, _LARGEST_BYTE),
        )
        super().__init__(rules, Layout(fields))
        self.encoder = OutsideEncoder(seats, moves, self._entries)

    def _entries(self, view: View) -> bytearray:
        entries = bytearray(self.layout.size)
        parts = self.layout.split(np.frombuffer(entries, self.ENTRY))
        observer, players = view.seat or 0, self.rules.players
        if view.turn is not None:
            parts["turn"][(view.turn - observer) % players] = 1
        parts["hand"][[card.value for card in view.hand]] = 1
        for number, (seat, move) in enumerate(adapter.history(view), 1):
            if move is not None:
                entry = (seat - observer) % players, self.encoder.action_of(move)
                parts["moves"][entry] = min(number, _LARGEST_BYTE)
        return entries

    def position(self, source: State | View) -> Position:
        return Outside(source)

    def state(self, position: Position) -> State:
        assert isinstance(position, Outside)
        state: State = position.held
        return state
