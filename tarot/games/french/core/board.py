"""A position laid out for analysis, with the count kept as the tricks fall. Compiled.

The count is one number, the *surplus*: the attack's half points over its target. The 21 and the
Excuse are credited to their sides from the start, and then count as low cards in their tricks.
A *pot* is the sum of WORTH over a trick. A *past* is a set of flags for the earlier tricks: which
sides have won one, and what became of the Petit.
"""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from tarot.cards.core import TRUMP_BITS, CardSet
from tarot.games.french.core.play import (
    EXCUSE,
    HALF_POINTS,
    PETIT,
    TWENTY_ONE,
    beats,
    excuse_wins,
    keeps_last_excuse,
    playable,
)
from tarot.games.french.options import LastExcuse
from tarot.games.french.tally import PACK_POINTS, TARGETS
from tarot.tricks.core.masks import first_card, nth, size, without
from tarot.tricks.core.policy import Tricks
from tarot.tricks.core.search import below, next_seed

EXCUSE_BIT: Final = 1 << EXCUSE
PETIT_BIT: Final = 1 << PETIT

# The bits of a past.
ATTACK_WON: Final = 1
DEFENCE_WON: Final = 2
BOTH_WON: Final = 3
PETIT_TAKEN: Final = 4
PETIT_JUST_FELL: Final = 8

# ending = PLAIN + 3 * petit au bout + slam. Each is 1 for the attack, -1 for the defence, or 0.
PLAIN: Final = 4
ENDINGS: Final = 9

# What the Petit is worth depends on the other oudlers, so it leaves a mark in the pot.
PETIT_MARK: Final = 128
WORTH: Final = bytes(
    [1, PETIT_MARK + 1, *HALF_POINTS[PETIT + 1 : TWENTY_ONE], 1, *HALF_POINTS[TRUMP_BITS:]]
)


@final
class Seat:
    """A seat's side, and the cards that it holds at the position analysed."""

    def __init__(self, number: i64, attacks: bool, trumps: i64, suits: i64) -> None:
        self.number: Final = number
        self.attacks: Final = attacks
        self.trumps = trumps
        self.suits = suits
        self.next: Seat = self


@final
class Board:
    """The *hands* at the start of a trick, and the *half_points* and *oudlers* of the *attack*."""

    def __init__(
        self,
        hands: list[CardSet],
        leader: i64,
        attack: i64,
        rule: LastExcuse,
        half_points: i64,
        oudlers: i64,
    ) -> None:
        self.players: Final[i64] = len(hands)
        self.rule: Final = rule
        self.seats: Final = [
            Seat(seat, attack >> seat & 1 == 1, hands[seat]._masks[0], hands[seat]._masks[1])
            for seat in range(len(hands))
        ]
        self.trumps: i64 = 0
        self.suits: i64 = 0
        attack_trumps: i64 = 0
        for seat in self.seats:
            seat.next = self.seats[(seat.number + 1) % self.players]
            self.trumps |= seat.trumps
            self.suits |= seat.suits
            attack_trumps |= seat.trumps if seat.attacks else 0
        self.attack_trumps: Final = attack_trumps

        # Credit the attack with its Excuse and its 21 now. A Petit in play is credited when won.
        surplus: i64 = half_points - 2 * TARGETS[oudlers]
        for card in (EXCUSE, TWENTY_ONE):
            if attack_trumps >> card & 1:
                surplus += _oudler_gain(oudlers)
                oudlers += 1
        self.oudlers: Final = oudlers
        self.petit_gain: Final[i64] = _oudler_gain(oudlers) if oudlers < 3 else 0
        self.surplus = surplus

        # The tricks left, with the one in progress.
        self.tricks: i64 = (size(self.trumps) + size(self.suits)) // self.players
        self.turn: Seat = self.seats[leader]
        self.winner: Seat = self.turn
        self.led: i64 = EXCUSE
        self.best: i64 = EXCUSE
        self.waiting: i64 = self.players
        self.pot: i64 = 0
        self.past: i64 = 0

    def catch_up(self, played: Tricks) -> None:
        """Replay the cards *played* since the board's start, except those of the last trick."""
        for trick in played.finished():
            for place in range(self.players):
                self._play(trick.card_at(place))
        for place in range(played.size if self.tricks > 1 else i64(0)):
            self._play(played.card_at(place))
        for each in self.seats:
            each.trumps &= self.trumps
            each.suits &= self.suits

    def _play(self, card: i64) -> None:
        seat = self.turn
        self.trumps, self.suits = without(self.trumps, self.suits, card)
        self.led = self.led or card
        if beats(card, self.best):
            self.best, self.winner = card, seat
        self.pot += WORTH[card]
        self.waiting -= 1
        self.turn = seat.next
        if not self.waiting:
            gain, self.past = self.gather(self.pot, self.winner.attacks, self.past)
            self.surplus += gain
            self.turn, self.waiting = self.winner, self.players
            self.led = self.best = EXCUSE
            self.pot = 0
            self.tricks -= 1

    def gather(self, pot: i64, won: bool, past: i64) -> tuple[i64, i64]:
        """Return what a trick adds to the surplus, and the new past. *won*: the attack took it."""
        past &= ~PETIT_JUST_FELL
        if pot >= PETIT_MARK:
            pot += self.petit_gain - PETIT_MARK
            past |= PETIT_JUST_FELL | PETIT_TAKEN if won else PETIT_JUST_FELL
        if won:
            return pot, past | ATTACK_WON
        return 0, past | DEFENCE_WON

    def last_trick(self, leader: Seat, trumps: i64, suits: i64, past: i64) -> tuple[i64, i64]:
        """Return what the last trick adds to the surplus, and the ending."""
        seat, won = leader, False
        best: i64 = EXCUSE
        pot: i64 = 0
        for _place in range(self.players):
            card = first_card(trumps & seat.trumps, suits & seat.suits)
            pot += WORTH[card]
            if beats(card, best):
                best, won = card, seat.attacks
            seat = seat.next

        at_the_end = pot >= PETIT_MARK
        unbeaten = not past & (DEFENCE_WON if leader.attacks else ATTACK_WON)
        if trumps & leader.trumps & EXCUSE_BIT and excuse_wins(self.rule, unbeaten):
            won = leader.attacks
            at_the_end = at_the_end or past & PETIT_JUST_FELL != 0
        gain, past = self.gather(pot, won, past)
        sign: i64 = 1 if won else -1
        swept = past & BOTH_WON != BOTH_WON

        if trumps & EXCUSE_BIT:
            own = self.attack_trumps & EXCUSE_BIT != 0
            if not keeps_last_excuse(self.rule, own == won, own == won and swept):
                oudlers = self.oudlers + (1 if past & PETIT_TAKEN else 0)
                gain += -_oudler_gain(oudlers - 1) if own else _oudler_gain(oudlers)
        return gain, PLAIN + (3 * sign if at_the_end else 0) + (sign if swept else 0)


def _oudler_gain(oudlers: i64) -> i64:
    """Return what one more oudler adds to a surplus, over a low card: it lowers the target too."""
    return HALF_POINTS[PETIT] - 1 + 2 * (TARGETS[oudlers] - TARGETS[oudlers + 1])


LEAST: Final[i64] = -2 * max(TARGETS)
MOST: Final[i64] = 2 * (PACK_POINTS - min(TARGETS))


@final
class Values:
    """A cache of *work_out*(surplus, ending). A value never falls as the surplus rises."""

    def __init__(self, work_out: Callable[[int, int], int]) -> None:
        self._work_out: Final = work_out
        self._known: Final[list[int | None]] = [None] * int((MOST - LEAST + 1) * ENDINGS)

    def at(self, surplus: i64, ending: i64) -> i64:
        """Return the value of a deal with this *surplus* and *ending*."""
        index = (surplus - LEAST) * ENDINGS + ending
        value = self._known[index]
        if value is None:
            value = self._known[index] = self._work_out(surplus, ending)
        return value

    def needed(self, value: i64, ending: i64) -> i64:
        """Return the least surplus that is worth *value* or more; MOST + 1 if none is."""
        low, high = LEAST, MOST + 1
        while low < high:
            middle = (low + high) >> 1
            if self.at(middle, ending) >= value:
                high = middle
            else:
                low = middle + 1
        return low


# Random playouts.


def play_out(
    board: Board, values: Values, legal: tuple[i64, i64], count: i64, seed: i64
) -> list[int]:
    """Return the values of *count* playouts from *legal* cards, drawn from *seed*."""
    found: list[int] = []
    while len(found) < count:
        seat, winner, trumps, suits = board.turn, board.winner, board.trumps, board.suits
        led, best, waiting, pot = board.led, board.best, board.waiting, board.pot
        surplus, past, tricks = board.surplus, board.past, board.tricks
        cards = legal
        while tricks > 1:
            seed = next_seed(seed)
            in_trumps = size(cards[0])
            place = below(in_trumps + size(cards[1]), seed)
            if place < in_trumps:
                card = nth(cards[0], place)
                trumps ^= 1 << card
            else:
                card = nth(cards[1], place - in_trumps)
                suits ^= 1 << card
                card += TRUMP_BITS
            led = led or card
            pot += WORTH[card]
            if beats(card, best):
                best, winner = card, seat
            if waiting := waiting - 1:
                seat = seat.next
            else:
                gain, past = board.gather(pot, winner.attacks, past)
                surplus += gain
                seat, waiting, tricks = winner, board.players, tricks - 1
                led = best = pot = EXCUSE
            cards = playable((trumps & seat.trumps, suits & seat.suits), led, best)
        gain, ending = board.last_trick(seat, trumps, suits, past)
        found.append(values.at(surplus + gain, ending))
    return found
