"""Trick play as immutable positions: the hot path. Compiled."""

from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from tarot._engine.core import Log
from tarot.cards.core import TRUMP_BITS, unpack
from tarot.tricks.core.policy import NONE, Play, add


@final
class Table:
    """What all the positions of one deal share."""

    __slots__ = ("play", "players", "setup", "suits", "trumps", "watched")

    def __init__(
        self, setup: Any, play: Play, trumps: list[int], suits: list[int], watched: i64
    ) -> None:
        self.setup: Final = setup
        self.play: Final = play
        self.players: Final[i64] = len(trumps)
        # Each seat's hand before the first trick.
        self.trumps: Final = trumps
        self.suits: Final = suits
        # A bit for each seat whose tricks can end the play early.
        self.watched: Final = watched

    def holder(self, trump: i64) -> i64:
        """Return the seat that had *trump*."""
        seat: i64 = 0
        while not self.trumps[seat] >> trump & 1:
            seat += 1
        return seat


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Position:
    """A moment in trick play. Points are not tracked: they are counted from the log at the end."""

    __slots__ = (
        "best",
        "led",
        "legal",
        "log",
        "number",
        "spare",
        "suits",
        "table",
        "tabled",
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
        hands: tuple[i64, i64],
        trick: tuple[i64, i64, i64],
        winner: i64,
        waiting: i64,
        number: i64,
        spare: i64,
    ) -> None:
        self.table: Final = table
        self.log: Final = log
        self.turn: Final = turn
        # The cards still in anyone's hand.
        self.trumps: Final = hands[0]
        self.suits: Final = hands[1]
        # The trick in progress: see _play. *waiting* counts the cards that it still lacks.
        self.led: Final = trick[0]
        self.best: Final = trick[1]
        self.tabled: Final = trick[2]
        self.winner: Final = winner
        self.waiting: Final = waiting
        self.number: Final = number
        # The tricks that the watched seats may still win without ending the play.
        self.spare: Final = spare
        legal: tuple[Any, ...] = ()
        if turn is not None:
            trumps, suits = hands[0] & table.trumps[turn], hands[1] & table.suits[turn]
            masks = table.play.playable(trumps, suits, trick[0], trick[1], trick[2], number)
            legal = unpack(masks[0], masks[1])
        self.legal: Final = legal

    @property
    def setup(self) -> Any:
        """What was settled before the first trick."""
        return self.table.setup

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
        table, log, number, spare = self.table, (self.log, self.turn, move), self.number, self.spare
        trick = add(table.play, card, self.led, self.best, self.tabled)
        winner = seat if trick[1] == card else self.winner
        if waiting := self.waiting - 1:
            seat = seat + 1 if seat + 1 < table.players else 0
            return Position(
                table, log, seat, (trumps, suits), trick, winner, waiting, number, spare
            )

        seizing = table.play.seizing(trick[0], trick[2])
        if seizing != NONE:
            winner = table.holder(seizing)
        spare -= table.watched >> winner & 1
        leader: int | None = None
        if spare >= 0 and (trumps or suits):
            leader = winner
        return before_lead(table, log, leader, (trumps, suits), number + 1, spare)

    def hand(self, seat: i64) -> tuple[i64, i64]:
        """Return the masks of the cards that *seat* holds."""
        return self.trumps & self.table.trumps[seat], self.suits & self.table.suits[seat]


def before_lead(
    table: Table, log: Log, leader: int | None, hands: tuple[i64, i64], number: i64, spare: i64
) -> Position:
    """Return the position between two tricks; with no *leader*, the last."""
    return Position(table, log, leader, hands, (NONE, NONE, 0), 0, table.players, number, spare)


def advance(state: Any, moment: Any, move: Any) -> Any:
    """Return a twin of the frozen *state* around what follows *move*, or None if it is not legal.

    A frozen class's own constructor would cost more than the move.
    """
    # Naming the class makes a direct call of it, once compiled.
    after: object = Position.play(moment, move) if type(moment) is Position else moment.play(move)
    if after is None:
        return None
    twin = type(state)()
    object.__setattr__(twin, "_moment", after)
    return twin
