"""One seat's observation of Tarto, built from its sight. Compiled.

An entry has two bytes, the low one first.
"""

from typing import Final, final

from mypy_extensions import i64

from tarot._engine.core import Position
from tarot._engine.observing.core import CARDS, Encoder, Observer, place_of
from tarot.cards.core import TRUMP_BITS
from tarot.games.tarto.core.board import HAND_SIZE, Board, Sight, Step
from tarot.games.tarto.options import Move
from tarot.tricks.core import masks
from tarot.tricks.core.masks import NONE, any_of, first, less


@final
class TartoEncoder(Encoder):
    """The layout: *start* is each field's offset, and *blank* the observation before the deal."""

    def __init__(
        self, players: i64, moves: tuple[Move, ...], start: dict[str, int], blank: bytes
    ) -> None:
        super().__init__(players, moves)
        self._moves: Final = moves
        self.blank: Final = blank
        self.dealer: Final[i64] = start["dealer"]
        self.turn: Final[i64] = start["turn"]
        self.hand: Final[i64] = start["hand"]
        self.hand_sizes: Final[i64] = start["hand_sizes"]
        self.unseen: Final[i64] = start["unseen"]
        self.stock_size: Final[i64] = start["stock_size"]
        self.stacks: Final[i64] = start["stacks"]
        self.onto: Final[i64] = start["onto"]
        self.played: Final[i64] = start["played"]
        self.turn_number: Final[i64] = start["turn_number"]
        self.turn_played: Final[i64] = start["turn_played"]
        self.turn_drawn: Final[i64] = start["turn_drawn"]
        self.idle: Final[i64] = start["idle"]

    def observer(self, seat: i64) -> Observer:
        """Return an observer of a new game for *seat*. A spectator counts from seat 0."""
        return TartoObserver(self, max(seat, i64(0)))

    def detached(self, position: Position) -> Position:
        """Return a copy of the board."""
        assert isinstance(position, Board)
        board = position.copy()
        board.legal = position.legal
        return board

    def advance(self, position: Position, action: i64) -> Position:
        """Make a legal move on the board itself."""
        assert isinstance(position, Board)
        position.apply(self._moves[action])
        position.list_moves()
        return position


@final
class TartoObserver(Observer):
    """Updates the observation of one *seat* from each new sight. Seats are relative to it."""

    def __init__(self, fields: TartoEncoder, seat: i64) -> None:
        self._fields: Final = fields
        self._seat: Final = seat
        self._row: Final = bytearray(fields.blank)
        # The place of the seat that has tabled each major, and how many cards each has played.
        self._owners: Final = bytearray(TRUMP_BITS)
        self._spent: Final = bytearray(fields.players)
        self._last: Step | None = None
        self._turn: i64 = 1
        self._draws: i64 = 0
        self._hand = masks.no_cards()

    def look(self, sight: Position) -> bytearray:
        """Return the entries of *sight*."""
        assert isinstance(sight, Sight)
        fields, game = self._fields, sight.game
        steps, step = [], sight.last
        while step is not None and step is not self._last:
            steps.append(step)
            step = step.previous
        self._last = sight.last
        for step in reversed(steps):
            self._see(step)
        self._note_hand(sight)
        for seat in range(game.players):
            place = self._place(seat)
            draws = (sight.drawn - game.first_draw(seat) + game.players - 1) // game.players
            self._put(fields.hand_sizes + place, HAND_SIZE + draws - self._spent[place])
            self._put(fields.turn + place, i64(seat == sight.turn))
        self._put(fields.dealer + self._place(game.dealer), 1)
        self._put(fields.stock_size, game.stock_size - sight.drawn)
        self._put(fields.turn_number, self._turn)
        self._put(fields.idle, sight.idle)
        return self._row

    def _place(self, seat: i64) -> i64:
        return place_of(seat, self._seat, self._fields.players)

    def _put(self, entry: i64, value: i64) -> None:
        self._row[2 * entry], self._row[2 * entry + 1] = value & 255, value >> 8

    def _see(self, step: Step) -> None:
        fields, card, place = self._fields, step.card, self._place(step.seat)
        if card == NONE:
            self._turn += 1
            return
        owner = place
        if step.onto == NONE:
            self._owners[card] = place
        else:
            owner = self._owners[step.onto]
            self._put(fields.onto + card, step.onto + 1)
        self._spent[place] = self._spent[place] + 1  # Compiled, += would make objects.
        self._put(fields.stacks + owner * CARDS + card, 1)
        self._put(fields.played + place * CARDS + card, 1)
        self._put(fields.turn_played + card, self._turn)
        self._put(fields.hand + card, 0)
        self._put(fields.unseen + card, 0)

    def _note_hand(self, sight: Sight) -> None:
        fields, game = self._fields, sight.game
        new, self._hand = less(sight.held, self._hand), sight.held
        while any_of(new):
            self._put(fields.hand + first(new), 1)
            self._put(fields.unseen + first(new), 0)
            new = masks.without_first(new)
        while self._draws < len(sight.draws):
            card: i64 = sight.draws[self._draws]._value_
            turn = game.first_draw(self._seat) + self._draws * game.players + 1
            self._put(fields.turn_drawn + card, turn)
            self._draws += 1
