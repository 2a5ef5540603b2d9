"""A French deal as the heuristic follows it. It changes in place, for speed. Compiled."""

from typing import Final, final

from mypy_extensions import i64

from tarot.cards.core import ALL_TRUMP_BITS, ONE_SUIT, SUIT_BITS, TRUMP_BITS
from tarot.games.french.core.play import (
    EXCUSE,
    HALF_POINTS,
    ORDINARY_TRICK,
    PETIT,
    beats,
    is_oudler,
    keeps_last_excuse,
)
from tarot.games.french.options import LastExcuse
from tarot.tricks.core.masks import Masks
from tarot.tricks.core.policy import Progress

EXCUSE_BIT: Final = 1  # In a mask of trumps.

# A suit's holding has a bit for each rank, the ace lowest.
KING: Final = 1 << 13
QUEEN: Final = 1 << 12
KNIGHT: Final = 1 << 11
JACK: Final = 1 << 10

_COUNT: Final = bytes(map(int.bit_count, range(1 << SUIT_BITS)))


def count(mask: i64) -> i64:
    """Return the number of cards in a holding, or in a mask of trumps."""
    low: i64 = _COUNT[mask & ONE_SUIT]
    high: i64 = _COUNT[mask >> SUIT_BITS]
    return low + high


def holding(suits: i64, suit: i64) -> i64:
    """Return one suit, from 0 to 3, of a mask of suits."""
    return suits >> (suit * SUIT_BITS) & ONE_SUIT


def suit_of(card: i64) -> i64:
    """Return the suit of a suit card."""
    return (card - TRUMP_BITS) // SUIT_BITS


def card_of(suit: i64, rank: i64) -> i64:
    """Return the card with this bit of this suit's holding."""
    return TRUMP_BITS + suit * SUIT_BITS + rank


_ALL_SUIT_BITS: Final = (1 << 4 * SUIT_BITS) - 1
NOBODY: Final = -1


@final
class Seat:
    """A hand, and what the table has seen of its owner."""

    def __init__(self) -> None:
        self.trumps: i64 = 0
        self.suits: i64 = 0
        self.possible: Masks = ALL_TRUMP_BITS, _ALL_SUIT_BITS  # The cards that it may still hold.
        self.suspicion: i64 = 0  # How much it has played like the taker's partner.
        self.half_points: i64 = 0
        self.oudlers: i64 = 0

    def is_void(self, suit: i64) -> bool:
        """Say whether it has shown that it has none of a suit."""
        return not holding(self.possible[1], suit)

    def copy(self, other: "Seat") -> None:
        """Copy everything from *other* except the hand."""
        self.possible, self.suspicion = other.possible, other.suspicion
        self.half_points, self.oudlers = other.half_points, other.oudlers


@final
class Table:
    """What has been played. Tricks are credited to seats, so that the sides can stay unknown."""

    def __init__(self, players: i64, tricks: i64, last_excuse: LastExcuse) -> None:
        self.players: Final = players
        self.tricks: Final = tricks
        self.last_excuse: Final = last_excuse
        self.seats: Final = [Seat() for _ in range(players)]
        self._trick: Final = Progress(ORDINARY_TRICK, players, None)  # Only to infer from.
        self.taker: i64 = 0
        self.called: i64 = EXCUSE  # The Excuse stands for no call.
        self.lead_ban = False
        self.partner: i64 = NOBODY  # The taker himself, once he is seen to be alone.
        self.discard: i64 = 0  # Its suit cards, which only the taker may look at.
        self.unplayed_trumps: i64 = ALL_TRUMP_BITS
        self.unplayed_suits: i64 = _ALL_SUIT_BITS
        self.opened: i64 = 0
        self.winners: i64 = 0
        self.left: i64 = tricks
        self.turn: i64 = 0
        # The trick in progress.
        self.led: i64 = EXCUSE
        self.best: i64 = EXCUSE
        self.winner: i64 = 0
        self.waiting: i64 = players
        self.half_points: i64 = 0
        self.oudlers: i64 = 0
        self.has_petit = False
        self.excused: i64 = NOBODY

    def copy(self, other: "Table") -> None:
        """Copy everything from *other* except the hands."""
        for index in range(self.players):
            self.seats[index].copy(other.seats[index])
        self.taker, self.called, self.lead_ban = other.taker, other.called, other.lead_ban
        self.partner, self.discard = other.partner, other.discard
        self.unplayed_trumps, self.unplayed_suits = other.unplayed_trumps, other.unplayed_suits
        self.opened, self.winners, self.left = other.opened, other.winners, other.left
        self.turn, self.led, self.best = other.turn, other.led, other.best
        self.winner, self.waiting, self.excused = other.winner, other.waiting, other.excused
        self.half_points, self.oudlers = other.half_points, other.oudlers
        self.has_petit = other.has_petit

    def play(self, card: i64) -> None:
        """Play *card* for the seat on turn. The last trick stays on the table."""
        seat = self.seats[self.turn]
        if card < TRUMP_BITS:
            seat.trumps &= ~(1 << card)
            self.unplayed_trumps &= ~(1 << card)
        else:
            seat.suits &= ~(1 << (card - TRUMP_BITS))
            self.unplayed_suits &= ~(1 << (card - TRUMP_BITS))
        if card == EXCUSE:
            self.excused = self.turn
        else:
            self._add(seat, card)
        self.waiting -= 1
        self.turn = self.turn + 1 if self.turn + 1 < self.players else 0
        if not self.waiting:
            self._gather()

    def _add(self, seat: Seat, card: i64) -> None:
        wins = beats(card, self.best)
        worth: i64 = HALF_POINTS[card]
        if self.led == EXCUSE:
            self.led = card
        else:
            self._trick.led, self._trick.best = self.led, self.best
            seat.possible = self._trick.still_possible(seat.possible, card)
        if card == self.called:
            self.partner = self.turn
        elif self.called and self.partner == NOBODY and self.best != EXCUSE:
            # Giving points to the taker suggests the partner; withholding them, a defender.
            if self.winner == self.taker:
                seat.suspicion += -1 if wins and card >= TRUMP_BITS else 0 if wins else worth // 2
            elif not wins:
                seat.suspicion -= worth // 4
        if wins:
            self.best, self.winner = card, self.turn
        self.half_points += worth
        self.oudlers += int(is_oudler(card))
        self.has_petit = self.has_petit or card == PETIT

    def _gather(self) -> None:
        winner = self.seats[self.winner]
        winner.half_points += self.half_points
        winner.oudlers += self.oudlers
        self.winners |= 1 << self.winner
        self.left -= 1
        if not self.left:
            return
        if self.excused != NOBODY:
            self._give_excuse(self.excused)
        if self.led >= TRUMP_BITS:
            self.opened |= 1 << suit_of(self.led)
        self.turn, self.waiting = self.winner, self.players
        self.led = self.best = EXCUSE
        self.half_points = self.oudlers = 0
        self.has_petit, self.excused = False, NOBODY

    def _give_excuse(self, keeper: i64) -> None:
        self.seats[keeper].half_points += HALF_POINTS[EXCUSE] - 1
        self.seats[keeper].oudlers += 1
        self.seats[self.winner].half_points += 1

    def count(self, attack: i64) -> tuple[i64, i64, i64, i64]:
        """Return the attack's half points, oudlers, petit au bout and slam, once play is over.

        It is an estimate in one case: an Excuse never takes the last trick.
        """
        won = attack >> self.winner & 1 == 1
        slam: i64 = 1 if not self.winners & ~attack else -1 if not self.winners & attack else 0
        if self.excused != NOBODY:
            own = attack >> self.excused & 1 == 1
            kept = keeps_last_excuse(self.last_excuse, own == won, slam == (1 if own else -1))
            keeper: i64 = 0
            while (attack >> keeper & 1 == 1) != (own == kept):
                keeper += 1
            self._give_excuse(keeper)
        half_points: i64 = 0
        oudlers: i64 = 0
        for index in range(self.players):
            if attack >> index & 1:
                half_points += self.seats[index].half_points
                oudlers += self.seats[index].oudlers
        return half_points, oudlers, (1 if won else -1) if self.has_petit else 0, slam
