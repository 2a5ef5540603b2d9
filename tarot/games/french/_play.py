"""Trick play as immutable positions: the hot path. Compiled."""

from typing import Any, Final, final

from mypy_extensions import i64

from tarot._history import Log
from tarot.cards._masks import TRUMP_BITS, unpack
from tarot.cards.card import Card
from tarot.games.french._core import EXCUSE, beats, opening_lead, playable


@final
class Table:
    """What all the positions of one deal share."""

    __slots__ = ("players", "setup", "suits", "trumps")

    def __init__(self, setup: Any, trumps: list[int], suits: list[int]) -> None:
        self.setup: Final = setup
        self.players: Final[i64] = len(trumps)
        # Each seat's hand before the first trick.
        self.trumps: Final = trumps
        self.suits: Final = suits


@final
class Position:
    """A moment in trick play. Points are not tracked: they are counted from the log at the end."""

    __slots__ = (
        "best",
        "led",
        "legal_suits",
        "legal_trumps",
        "log",
        "suits",
        "table",
        "trumps",
        "turn",
        "waiting",
        "winner",
    )

    def __init__(
        self,
        table: Table,
        log: Log,
        turn: int | None,
        trumps: i64,
        suits: i64,
        legal_trumps: i64,
        legal_suits: i64,
        led: i64,
        best: i64,
        winner: i64,
        waiting: i64,
    ) -> None:
        self.table: Final = table
        self.log: Final = log
        self.turn: Final = turn
        # The cards still in anyone's hand.
        self.trumps: Final = trumps
        self.suits: Final = suits
        self.legal_trumps: Final = legal_trumps
        self.legal_suits: Final = legal_suits
        # The trick in progress: see _core. *waiting* counts the cards that it still lacks.
        self.led: Final = led
        self.best: Final = best
        self.winner: Final = winner
        self.waiting: Final = waiting

    def legal_moves(self) -> tuple[Card, ...]:
        """Return the cards that the seat on turn may play."""
        return unpack(self.legal_trumps, self.legal_suits)

    def play(self, move: Any) -> "Position | None":
        """Return the position after *move*, or None if it is not a legal card."""
        turn = self.turn
        if type(move) is not Card or turn is None:
            return None
        card: i64 = move._value_
        trumps, suits = self.trumps, self.suits
        if card < TRUMP_BITS:
            trumps ^= self.legal_trumps & (1 << card)
            if trumps == self.trumps:
                return None
        else:
            suits ^= self.legal_suits & (1 << (card - TRUMP_BITS))
            if suits == self.suits:
                return None

        table, log = self.table, (self.log, turn, move)
        seat: i64 = turn
        led, best, winner = self.led or card, self.best, self.winner
        if beats(card, best):
            best, winner = card, seat
        waiting = self.waiting - 1
        if waiting:
            seat = (seat + 1) % table.players
        elif trumps or suits:
            seat, waiting = winner, table.players
            led = best = EXCUSE
        else:
            return Position(table, log, None, 0, 0, 0, 0, EXCUSE, EXCUSE, 0, 0)

        legal_trumps, legal_suits = playable(
            trumps & table.trumps[seat], suits & table.suits[seat], led, best
        )
        return Position(
            table, log, seat, trumps, suits, legal_trumps, legal_suits, led, best, winner, waiting
        )

    def hand(self, seat: i64) -> tuple[i64, i64]:
        """Return the masks of the cards that *seat* holds."""
        return self.trumps & self.table.trumps[seat], self.suits & self.table.suits[seat]

    def with_log(self, log: Log) -> "Position":
        """Return the same position after a move that plays no card."""
        return Position(
            self.table,
            log,
            self.turn,
            self.trumps,
            self.suits,
            self.legal_trumps,
            self.legal_suits,
            self.led,
            self.best,
            self.winner,
            self.waiting,
        )


def first_position(table: Table, log: Log, leader: i64, banned_by: Card | None) -> Position:
    """Return the position before the first card; *banned_by* is a call that binds the lead."""
    legal: tuple[i64, i64] = table.trumps[leader], table.suits[leader]
    if banned_by is not None:
        legal = opening_lead(legal[0], legal[1], banned_by._value_)
    trumps, suits = sum(table.trumps), sum(table.suits)
    return Position(
        table, log, leader, trumps, suits, legal[0], legal[1], EXCUSE, EXCUSE, leader, table.players
    )
