"""Each game's observations: a layout, and the compiled encoder that fills it."""

from typing import Any, ClassVar, Final, TypeAlias, final

import numpy as np
from numpy.typing import DTypeLike, NDArray

from tarot._engine.core import Position, wrapped
from tarot._engine.observing.core import Encoder, Outside, OutsideEncoder
from tarot.cards import PACK, Card, CardSet
from tarot.envs.fields import CARDS, Field, Layout, mark
from tarot.game import State, Variant
from tarot.games import french, tarto
from tarot.games.tarto.observing.core import TartoEncoder
from tarot.tricks.core.observer import MOST_SAID, TrickEncoder
from tarot.tricks.game import TrickRules
from tarot.tricks.types import AnyPhase, Phase, Show, WithCard


class Encoding:
    """The observations of one variant. A subclass sets the :attr:`encoder`."""

    # The type of an observer's entries.
    ENTRY: ClassVar[np.dtype[Any]] = np.dtype("u1")

    encoder: Encoder

    def __init__(self, rules: Variant, layout: Layout) -> None:
        self.rules: Any = rules
        self.layout = layout
        self.start = {name: span.start for name, span in layout.slices.items()}

    def position(self, state: Any) -> Position:
        """Return what the encoder takes for a *state* or a view."""
        position: Position = state._position
        return position

    def state(self, position: Position) -> State:
        """Return the state that a batch's *position* has reached."""
        state: State = wrapped(self.rules._FACTS.state, self.encoder.detached(position))
        return state

    def encode(self, view: Any) -> NDArray[np.float32]:
        """Return the array of *view*."""
        seat = -1 if view.seat is None else view.seat
        return self.array(self.encoder.observer(seat).look(self.position(view)))

    def array(self, entries: bytes | bytearray, dtype: DTypeLike = np.float32) -> NDArray[Any]:
        """Return a copy of an observer's *entries*."""
        return np.frombuffer(entries, self.ENTRY).astype(dtype)

    def mask(self, legal: tuple[Any, ...]) -> NDArray[np.int8]:
        """Return the action mask of some *legal* moves."""
        mask = bytearray(len(self.encoder.moves))
        self.encoder.mark(mask, 0, tuple(legal))
        return np.frombuffer(mask, np.int8)

    def blank(self, pack: CardSet, hand_size: int) -> bytes:
        """Return an observer's entries before it looks: full hands, and the whole *pack* unseen."""
        array = np.zeros(self.layout.size, self.ENTRY)
        parts = self.layout.split(array)
        mark(parts["unseen"], pack)
        parts["hand_sizes"][:] = hand_size
        return array.tobytes()


Rules: TypeAlias = TrickRules

_PHASES: Final = tuple(Phase)


@final
class TrickEncoding(Encoding):
    """The observations of a trick game.

    *words* has the fields that count moves, each with the move of every column.
    """

    def __init__(
        self,
        rules: Rules,
        layout: Layout,
        phases: tuple[AnyPhase, ...],
        words: dict[str, tuple[object, ...]],
    ) -> None:
        super().__init__(rules, layout)
        # A field with no row for each seat counts the moves of all.
        by_seat = {field.name for field in layout.fields if len(field.shape) == 2}
        entries = {
            move: (self.start[name] + column, len(moves) if name in by_seat else 0)
            for name, moves in words.items()
            for column, move in enumerate(moves)
        }
        blank = self.blank(rules.pack.cards, rules.hand_size)
        self.encoder = TrickEncoder(rules, self.start, blank, entries, phases)

    def state(self, position: Position) -> State:
        """Return the state that a batch's *position* has reached."""
        state: State = self.rules._state(self.encoder.detached(position))
        return state


def _table_fields(rules: Rules, phases: tuple[AnyPhase, ...], talon: int) -> tuple[Field, ...]:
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


def _play_fields(rules: Rules, tricks: int) -> tuple[Field, ...]:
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


def trick_encoding(rules: Rules) -> TrickEncoding:
    """Return the observations of a game other than French Tarot, less the fields it cannot use."""
    facts, moves = rules._FACTS, rules.all_moves()
    seats, cards = rules.players, len(rules.pack.cards)
    talon = cards - seats * rules.hand_size
    words = tuple(move for move in moves if not isinstance(move, Card | WithCard))
    shows = facts.declares or any(isinstance(move, Show) for move in moves)
    said = "How often each seat has made each move that names no card"
    declared = f"Each seat's {', '.join(map(str, facts.holdings))}"
    fields = (
        *_table_fields(rules, _PHASES, talon),
        Field("said", (seats, len(words)), said, MOST_SAID),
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
    return TrickEncoding(rules, layout, _PHASES, {"said": words})


def french_encoding(rules: french.Rules) -> TrickEncoding:
    """Return the observations of French Tarot, whose layout depends on the table's size alone."""
    seats, phases = rules.players, tuple(french.Phase)
    words: dict[str, tuple[object, ...]] = {
        "bids": (french.PASS, *french.Contract),
        "slam": (french.Slam.ANNOUNCE,),
        "handfuls": tuple(french.Handful),
        "miseres": tuple(french.Misere),
    }
    fields = (
        *_table_fields(rules, phases, rules.dog_size),
        Field("bids", (seats, len(words["bids"])), "Each seat's bid: pass, then as in contract"),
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
    return TrickEncoding(rules, Layout(fields), phases, words)


@final
class TartoEncoding(Encoding):
    """The observations of Tarto."""

    ENTRY = np.dtype("<u2")

    def __init__(self, rules: tarto.Rules) -> None:
        super().__init__(rules, _tarto_layout(rules))
        self.encoder = TartoEncoder(rules, self.start, self.blank(PACK, rules.hand_size))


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


_MOST = 255


@final
class OutsideEncoding(Encoding):
    """The observations of a game that we know nothing about."""

    def __init__(self, rules: Variant) -> None:
        seats, moves = rules.players, tuple(rules.all_moves())
        when = "When each seat last made each move, from 1"
        fields = (
            Field("turn", (seats,), "The seat to move"),
            Field("hand", (CARDS,), "The observer's cards"),
            Field("moves", (seats, len(moves)), when, _MOST),
        )
        super().__init__(rules, Layout(fields))
        self.encoder = OutsideEncoder(seats, moves, self._entries)

    def _entries(self, view: Any) -> bytearray:
        entries = bytearray(self.layout.size)
        parts = self.layout.split(np.frombuffer(entries, self.ENTRY))
        observer, players = view.seat or 0, self.rules.players
        if view.turn is not None:
            parts["turn"][(view.turn - observer) % players] = 1
        mark(parts["hand"], view.hand)
        for number, (seat, move) in enumerate(getattr(view, "history", ()), 1):
            if move is not None:
                entry = (seat - observer) % players, self.encoder.action_of(move)
                parts["moves"][entry] = min(number, _MOST)
        return entries

    def position(self, state: Any) -> Position:
        """Return a position that holds *state*."""
        return Outside(state)

    def state(self, position: Position) -> State:
        """Return the state that *position* holds."""
        assert isinstance(position, Outside)
        state: State = position.held
        return state
