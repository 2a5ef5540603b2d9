"""One seat's observation of Tarto, two bytes an entry with the low one first. Compiled.

It reads the public log, the seat's own cards, and how many there are in each hand and the stock.
"""

from typing import Any, Final, final

from mypy_extensions import i64

from tarot._engine.core import Log
from tarot._observing.core.observer import Observer, place_of, since
from tarot.cards.core import TRUMP_BITS, unpack_bits
from tarot.games.tarto.core import Position

_CARDS: Final = 78


@final
class Plan:
    """Where the fields of the layout *start*, the *blank* entries, and the move *end*."""

    def __init__(self, players: i64, start: dict[str, int], blank: bytes, end: Any) -> None:
        self.players: Final = players
        self.blank: Final = blank
        self.end: Final = end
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

    def observer(self, seat: int) -> Observer:
        """Return an observer for a new game."""
        return TartoObserver(self, seat)


@final
class TartoObserver(Observer):
    """What *seat* has taken in so far. Other seats go by their places from it."""

    def __init__(self, plan: Plan, seat: i64) -> None:
        self._plan: Final = plan
        self._seat: Final = seat
        self._row: Final = bytearray(plan.blank)
        self._log: Log = None
        self._owners: Final = bytearray(TRUMP_BITS)
        self._turn: i64 = 1
        # Where in the stock its next card lies; -1 until it has looked at its hand.
        self._next: i64 = -1

    def look(self, point: Any) -> bytearray:
        """Return the entries at *point*."""
        plan, node = self._plan, point
        assert isinstance(node, Position)
        self._draw(node)
        for each in since(self._log, node.log):
            step: tuple[Any, ...] = each
            if step[2] is plan.end:
                self._turn += 1
            else:
                self._see(place_of(step[1], self._seat, plan.players), step[2])
        self._log = node.log
        turn = node.turn
        for seat in range(plan.players):
            place = place_of(seat, self._seat, plan.players)
            self._put(plan.turn + place, 1 if turn is not None and turn == seat else 0)
            self._put(plan.hand_sizes + place, node.hands[seat].bit_count())
        self._put(plan.stock_size, len(node.context.dealt.stock) - node.drawn)
        self._put(plan.turn_number, self._turn)
        self._put(plan.idle, node.idle)
        return self._row

    def _put(self, entry: i64, value: i64) -> None:
        self._row[2 * entry] = value & 255
        self._row[2 * entry + 1] = value >> 8

    def _draw(self, node: Position) -> None:
        plan, dealt = self._plan, node.context.dealt
        if self._next < 0:
            dealer = place_of(dealt.dealer, self._seat, plan.players)
            self._put(plan.dealer + dealer, 1)
            self._next = plan.players - 1 - dealer
            for each in unpack_bits(dealt.hand(self._seat)):
                self._take(each._value_)
        while self._next < node.drawn:
            card: i64 = dealt.stock[self._next]._value_
            self._take(card)
            self._put(plan.turn_drawn + card, self._next + 1)
            self._next += plan.players

    def _take(self, card: i64) -> None:
        self._put(self._plan.hand + card, 1)
        self._put(self._plan.unseen + card, 0)

    def _see(self, place: i64, move: Any) -> None:
        plan = self._plan
        card: i64 = move.card._value_
        major = card
        if card < TRUMP_BITS:
            self._owners[card] = place
        else:
            major = move.onto._value_
            self._put(plan.onto + card, major + 1)
        owner: i64 = self._owners[major]
        self._put(plan.stacks + owner * _CARDS + card, 1)
        self._put(plan.played + place * _CARDS + card, 1)
        self._put(plan.turn_played + card, self._turn)
        self._put(plan.hand + card, 0)
        self._put(plan.unseen + card, 0)
