"""Trick play as immutable positions: the hot path. Compiled."""

from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from tarot._engine.core import Log
from tarot.cards.card import Card
from tarot.cards.core import TRUMP_BITS, unpack
from tarot.games.french.core.rule import EXCUSE, beats, opening_lead, playable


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
@mypyc_attr(acyclic=True, free_list_len=1)
class Position:
    """A moment in trick play. Points are not tracked: they are counted from the log at the end."""

    __slots__ = (
        "best",
        "led",
        "legal",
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
        legal: tuple[Any, ...],
        trumps: i64,
        suits: i64,
        led: i64,
        best: i64,
        winner: i64,
        waiting: i64,
    ) -> None:
        self.table: Final = table
        self.log: Final = log
        self.turn: Final = turn
        self.legal: Final = legal
        # The cards still in anyone's hand.
        self.trumps: Final = trumps
        self.suits: Final = suits
        # The trick in progress: see _core. *waiting* counts the cards that it still lacks.
        self.led: Final = led
        self.best: Final = best
        self.winner: Final = winner
        self.waiting: Final = waiting

    def play(self, move: Any) -> "Position | None":
        """Return the position after *move*, or None if it is not a legal card."""
        for allowed in self.legal:
            if allowed is move:
                break
        else:
            return None

        card: i64 = allowed._value_
        trumps, suits = self.trumps, self.suits
        if card < TRUMP_BITS:
            trumps ^= 1 << card
        else:
            suits ^= 1 << (card - TRUMP_BITS)

        seat: i64 = self.turn or 0
        table, log = self.table, (self.log, self.turn, move)
        led, best, winner = self.led or card, self.best, self.winner
        if beats(card, best):
            best, winner = card, seat
        if waiting := self.waiting - 1:
            seat = seat + 1 if seat + 1 < table.players else 0
        elif trumps or suits:
            seat, waiting = winner, table.players
            led = best = EXCUSE
        else:
            return Position(table, log, None, (), 0, 0, EXCUSE, EXCUSE, 0, 0)

        masks = playable(trumps & table.trumps[seat], suits & table.suits[seat], led, best)
        cards = unpack(masks[0], masks[1])
        return Position(table, log, seat, cards, trumps, suits, led, best, winner, waiting)

    def hand(self, seat: i64) -> tuple[i64, i64]:
        """Return the masks of the cards that *seat* holds."""
        return self.trumps & self.table.trumps[seat], self.suits & self.table.suits[seat]

    def with_log(self, log: Log) -> "Position":
        """Return the same position after a move that plays no card."""
        return Position(
            self.table,
            log,
            self.turn,
            self.legal,
            self.trumps,
            self.suits,
            self.led,
            self.best,
            self.winner,
            self.waiting,
        )


def first_position(table: Table, log: Log, leader: i64, banned_by: Card | None) -> Position:
    """Return the position before the first card; *banned_by* is a call that binds the lead."""
    masks: tuple[i64, i64] = table.trumps[leader], table.suits[leader]
    if banned_by is not None:
        masks = opening_lead(masks[0], masks[1], banned_by._value_)
    cards, trumps, suits = unpack(masks[0], masks[1]), sum(table.trumps), sum(table.suits)
    return Position(table, log, leader, cards, trumps, suits, EXCUSE, EXCUSE, leader, table.players)


def advance(wrapper: Any, moment: Any, move: Any) -> Any:
    """Return a frozen *wrapper* around what follows *move*, or None if it is not legal.

    A frozen class's own constructor would cost more than the move.
    """
    # Naming the class makes a direct call of it, once compiled.
    after: object = Position.play(moment, move) if type(moment) is Position else moment.play(move)
    if after is None:
        return None
    state = wrapper()
    object.__setattr__(state, "_moment", after)
    return state
