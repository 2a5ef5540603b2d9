"""The course of a game: drawing, playing and the end. Sets of cards are bare integers here."""

from typing import TYPE_CHECKING, final

import attrs

from tarot._engine.core import Log
from tarot.game import Deal
from tarot.games.tarto.actions import END, Move, Stack, Table
from tarot.games.tarto.chart import MAJOR_BITS, Chart, chart

if TYPE_CHECKING:
    from tarot.games.tarto.rules import Rules


@final
@attrs.frozen(eq=False)
class Setup:
    """What every position of one game shares."""

    rules: "Rules"
    deal: Deal
    chart: Chart


@final
@attrs.define(eq=False, weakref_slot=False)
class Position:
    """A moment in a game. It is never changed, but a frozen class takes far longer to build."""

    setup: Setup
    log: Log
    turn: int | None
    hands: tuple[int, ...]
    tabled: int
    playable: int
    """The cards with a place to go: every major, and the minors that fit a tabled one."""
    drawn: int
    """How many cards have left the stock."""
    idle: int
    """How many turns in a row, this one included, have had no draw and no play."""

    def legal_moves(self) -> tuple[Move, ...]:
        """Return the moves that :meth:`after` accepts."""
        if self.turn is None:
            return ()
        return self.setup.chart.moves(self.hands[self.turn] & self.playable, self.tabled)

    def after(self, move: object) -> "Position | None":
        """Return the position after *move*; None if it is illegal."""
        seat = self.turn
        if seat is None:
            return None
        if move is END:
            return self.hand_over(seat, (self.log, seat, move))

        setup, tabled, playable = self.setup, self.tabled, self.playable
        if type(move) is Stack:
            value = move.card._value_
            if not (setup.chart.targets[value] & tabled) >> move.onto._value_ & 1:
                return None
        elif type(move) is Table and MAJOR_BITS >> (value := move.card._value_) & 1:
            tabled |= 1 << value
            playable |= setup.chart.stackable[value]
        else:
            return None

        hands = list(self.hands)
        if not hands[seat] >> value & 1:
            return None
        hands[seat] ^= 1 << value
        log, turn = (self.log, seat, move), seat if hands[seat] else None
        return Position(setup, log, turn, tuple(hands), tabled, playable, self.drawn, 0)

    def hand_over(self, seat: int, log: Log) -> "Position":
        """Return the position once *seat* has finished and the next has drawn, if it can."""
        hands, drawn, idle = list(self.hands), self.drawn, 0
        stock, following = self.setup.deal.stock, (seat + 1) % len(hands)
        if drawn < len(stock):
            hands[following] |= 1 << stock[drawn]._value_
            drawn += 1
        else:
            idle = self.idle + 1
        turn = None if idle > len(hands) else following
        return Position(
            self.setup, log, turn, tuple(hands), self.tabled, self.playable, drawn, idle
        )


def begin(rules: "Rules", deal: Deal) -> Position:
    """Return the first position: the seat after the dealer has drawn."""
    setup, hands = Setup(rules, deal, chart(rules)), tuple(hand.bits for hand in deal.hands)
    dealt = Position(setup, None, None, hands, tabled=0, playable=MAJOR_BITS, drawn=0, idle=0)
    return dealt.hand_over(deal.dealer, None)
