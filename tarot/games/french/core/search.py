"""The open-hand search. Compiled.

A deal's value is not a sum over tricks, so the search asks "is the value at least V?". Each ending
needs a certain surplus to be worth V. So the ending counts as a bonus on the surplus, which is a
sum over tricks. Null-window alpha-beta gives the answer, and bisection on V finds a card's value.

The *gain* of a position is what best play from it adds to the surplus, bonus included. Given a
*need*, a search returns a lower bound on the gain that meets it, or an upper bound that does not.
"""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from tarot.cards.core import ONE_SUIT, SUIT_BITS, TRUMP_BITS
from tarot.games.french.core.board import (
    ATTACK_WON,
    BOTH_WON,
    DEFENCE_WON,
    ENDINGS,
    EXCUSE_BIT,
    LEAST,
    MOST,
    PETIT_BIT,
    PETIT_MARK,
    PETIT_TAKEN,
    PLAIN,
    WORTH,
    Board,
    Seat,
    Values,
)
from tarot.games.french.core.play import EXCUSE, PETIT, beats, playable
from tarot.tricks.core.masks import first_card, highest, holds, lowest, size, without

# An entry of the table is two bounds of 11 bits, each offset by _FAR, and the best lead.
_FAR: Final = 1023
_BOUND: Final = 2047


@final
class Solver:
    """Values the cards of *board*, with a table of at most *room* entries.

    *allowance* says how many more cards may be tried, or raises. Being plain Python, it also lets
    Ctrl-C in.
    """

    def __init__(
        self, board: Board, values: Values, room: int, allowance: Callable[[], int]
    ) -> None:
        self._board: Final = board
        self._values: Final = values
        self._room: Final = room
        self._allowance: Final = allowance
        self._work: i64 = 0
        self._table: Final[dict[int, int]] = {}
        self._alike: Final = _alike(board)
        self._trump_width: Final = size(board.trumps)
        self._suit_width: Final = size(board.suits)
        self._endings: Final = _endings(board)
        self._bonuses: Final = [0] * ENDINGS
        # A bound is valid only for the bonuses that it was found with, so each set is numbered.
        self._scales: Final[dict[tuple[int, ...], int]] = {}
        self._petit_scale: i64 = 0
        self._slam_scale: i64 = 0
        # Killer moves: the last lead that caused a cutoff, for each seat and number of tricks left.
        self._leads: Final = [EXCUSE] * int(8 * board.tricks + 8)

    def solve(self, cards: list[int]) -> list[int]:
        """Return the value of the deal after each of these legal *cards*."""
        board = self._board
        if board.tricks == 1:
            gain, ending = board.last_trick(board.turn, board.trumps, board.suits, board.past)
            return [self._values.at(board.surplus + gain, ending)]
        found: list[int] = []
        for card in cards:
            found.append(self._value(card, found[-1] if found else None))
        return found

    def _value(self, card: i64, guess: int | None) -> i64:
        """Find the value after *card* by bisection, starting from a *guess* if there is one."""
        low = self._values.at(LEAST, self._endings[0])
        high = self._values.at(MOST, self._endings[-1])
        asked: i64 = (low + high + 1) >> 1 if guess is None else guess
        stride: i64 = high - low if guess is None else 0
        while low < high:
            met, bound = self._ask(card, min(max(asked, low + 1), high))
            if met:
                low = bound
                asked = min(low + stride, (low + high + 1) >> 1)
            else:
                high = bound
                asked = max(high - stride, (low + high + 1) >> 1)
            stride = min(2 * stride + 2, high - low)
        return low

    def _ask(self, card: i64, value: i64) -> tuple[bool, i64]:
        """Say whether *card* is worth *value* or more, and give the bound that shows it."""
        board, values, bonuses = self._board, self._values, self._bonuses
        needed = values.needed(value, PLAIN)
        for ending in self._endings:
            bonuses[ending] = needed - values.needed(value, ending)
        self._petit_scale = self._scale((bonuses[PLAIN - 3], bonuses[PLAIN + 3]))
        self._slam_scale = self._scale(tuple(bonuses))

        reached = board.surplus + self._play(
            card,
            board.turn,
            board.winner,
            board.trumps,
            board.suits,
            board.led,
            board.best,
            board.waiting,
            board.pot,
            board.past,
            board.tricks,
            needed - board.surplus,
        )
        met = reached >= needed
        bounds: list[int] = []
        for ending in self._endings:
            surplus = reached - bonuses[ending]
            if surplus <= MOST if met else surplus >= LEAST:
                bounds.append(values.at(min(max(surplus, LEAST), MOST), ending))
        return met, min(bounds) if met else max(bounds)

    def _scale(self, bonuses: tuple[int, ...]) -> i64:
        return self._scales.setdefault(bonuses, len(self._scales) + 1)

    def _play(
        self,
        card: i64,
        seat: Seat,
        winner: Seat,
        trumps: i64,
        suits: i64,
        led: i64,
        best: i64,
        waiting: i64,
        pot: i64,
        past: i64,
        tricks: i64,
        need: i64,
    ) -> i64:
        """Bound the gain once *seat* has added *card* to the trick."""
        if not self._work:
            self._work = self._allowance()
        self._work -= 1
        trumps, suits = without(trumps, suits, card)
        pot += WORTH[card]
        if beats(card, best):
            best, winner = card, seat
        if waiting == 1:
            gain, past = self._board.gather(pot, winner.attacks, past)
            return gain + self._lead(winner, trumps, suits, past, tricks - 1, need - gain)

        seat, led, waiting = seat.next, led or card, waiting - 1
        legal = playable((trumps & seat.trumps, suits & seat.suits), led, best)
        high, low = distinct(legal[0], legal[1], trumps, suits, best)
        bound: i64 = -_FAR if seat.attacks else _FAR
        while high or low:
            card = likeliest(high, low, seat, winner, trumps, suits, led, best, waiting)
            gain = self._play(
                card, seat, winner, trumps, suits, led, best, waiting, pot, past, tricks, need
            )
            if (gain >= need) == seat.attacks:
                return gain
            bound = max(bound, gain) if seat.attacks else min(bound, gain)
            high, low = without(high, low, card)
        return bound

    def _lead(self, seat: Seat, trumps: i64, suits: i64, past: i64, tricks: i64, need: i64) -> i64:
        """Bound the gain with *seat* on lead."""
        board = self._board
        if tricks == 1:
            gain, ending = board.last_trick(seat, trumps, suits, past)
            return gain + self._bonuses[ending]

        least, most = sure_bounds(board, self._bonuses, seat, trumps, suits, past, tricks)
        if least >= need:
            return least
        if most < need:
            return most
        key = self._key(seat, trumps, suits, past)
        card: i64 = self._leads[8 * tricks + seat.number]
        known = self._table.get(key)
        if known is not None:
            entry: i64 = known
            least, most = (entry & _BOUND) - _FAR, (entry >> 11 & _BOUND) - _FAR
            if least >= need:
                return least
            if most < need:
                return most
            card = entry >> 22

        players = board.players
        high, low = distinct(trumps & seat.trumps, suits & seat.suits, trumps, suits, EXCUSE)
        if not holds(high, low, card):
            card = likeliest(high, low, seat, seat, trumps, suits, EXCUSE, EXCUSE, players)
        bound: i64 = -_FAR if seat.attacks else _FAR
        first = card
        while True:
            gain = self._play(
                card, seat, seat, trumps, suits, EXCUSE, EXCUSE, players, 0, past, tricks, need
            )
            bound = max(bound, gain) if seat.attacks else min(bound, gain)
            if (gain >= need) == seat.attacks:
                self._leads[8 * tricks + seat.number] = first = card
                break
            high, low = without(high, low, card)
            if not (high or low):
                break
            card = likeliest(high, low, seat, seat, trumps, suits, EXCUSE, EXCUSE, players)

        if bound >= need:
            least = bound
        else:
            most = bound
        if len(self._table) >= self._room:
            self._table.clear()
        self._table[key] = first << 22 | (most + _FAR) << 11 | (least + _FAR)
        return bound

    def _key(self, seat: Seat, trumps: i64, suits: i64, past: i64) -> int:
        """Return a number shared by the positions that differ only in the cards that are gone."""
        scale: i64 = 0
        if past & BOTH_WON != BOTH_WON:
            scale = self._slam_scale
        elif trumps & PETIT_BIT:
            scale = self._petit_scale
        # Who took the Petit matters only to what a lost Excuse would cost.
        past &= BOTH_WON | PETIT_TAKEN if trumps & EXCUSE_BIT else BOTH_WON
        rest = (scale << 6 | past << 3 | seat.number) << self._trump_width | self._shape(trumps, 0)
        return int(rest) << int(self._suit_width) | int(self._shape(suits, TRUMP_BITS))

    def _shape(self, mask: i64, start: i64) -> i64:
        """Replace each card of *mask* by the lowest equivalent card, keeping the cards' order."""
        shape: i64 = 0
        above: i64 = -1
        while mask:
            free: i64 = self._alike[start + lowest(mask)] & above
            shape |= free & -free
            above = free ^ -free
            mask &= mask - 1
        return shape


def _alike(board: Board) -> list[int]:
    """For each card, mask those of the same hand, suit and worth, numbering only cards in play."""
    alike = [0] * len(WORTH)
    kinds = [0] * len(WORTH)
    masks: dict[int, int] = {}
    for seat in board.seats:
        trumps, suits = seat.trumps, seat.suits
        while trumps or suits:
            card = first_card(trumps, suits)
            trumps, suits = without(trumps, suits, card)
            if card < TRUMP_BITS:
                run = min(card, PETIT)
                place = size(board.trumps & (1 << card) - 1)
            else:
                run = 2 + (card - TRUMP_BITS) // SUIT_BITS
                place = size(board.suits & (1 << (card - TRUMP_BITS)) - 1)
            kinds[card] = kind = int((WORTH[card] << 3 | run) << 3 | seat.number)
            masks[kind] = masks.get(kind, 0) | int(1 << place)
    for index, each in enumerate(kinds):
        if each:
            alike[index] = masks[each]
    return alike


def _endings(board: Board) -> list[int]:
    """List the endings that may yet be, with the attack's worst first and its best last."""
    petit_in_play = board.trumps & PETIT_BIT != 0 or board.pot >= PETIT_MARK
    return [
        PLAIN + 3 * petit + slam
        for petit in ([-1, 0, 1] if petit_in_play else [0])
        for slam in (-1, 0, 1)
        if petit * slam >= 0
        and not (slam and board.past & (DEFENCE_WON if slam > 0 else ATTACK_WON))
    ]


# Pruning: bounds that need no search, and the order in which to try the cards.

# For each set of one suit's court cards: their half points, less 1 for each card.
_COURTS: Final = bytes(
    [sum([WORTH[TRUMP_BITS + 10 + n] - 1 for n in range(4) if held >> n & 1]) for held in range(16)]
)


def sure_bounds(
    board: Board, bonuses: list[int], leader: Seat, trumps: i64, suits: i64, past: i64, tricks: i64
) -> tuple[i64, i64]:
    """Bound the gain without searching. There must be two *tricks* or more to play."""
    least: i64 = 0
    most = tricks * board.players
    courts = suits >> (SUIT_BITS - 4)
    while courts:
        most += i64(_COURTS[courts & 15])
        courts >>= SUIT_BITS
    petit: i64 = 0
    if trumps & PETIT_BIT:
        petit = 3
        most += board.petit_gain
    attack_slam: i64 = 0 if past & DEFENCE_WON else 1
    defence_slam: i64 = 0 if past & ATTACK_WON else 1
    worst, best = PLAIN - petit - defence_slam, PLAIN + petit + attack_slam

    if _takes_the_rest(leader, trumps, suits):
        kept_for_last = petit if leader.trumps & PETIT_BIT else 0
        if leader.attacks:
            least, worst = most, PLAIN + kept_for_last + attack_slam
        else:
            most, best = least, PLAIN - kept_for_last - defence_slam
    else:
        # A trump above all the other side's wins a trick, unless their Excuse ends a slam on it.
        ours, theirs = trumps & board.attack_trumps, trumps & ~board.attack_trumps
        sure = _longest(leader, trumps & -2 << highest(min(ours, theirs))) * board.players
        if sure and ours > theirs and not (defence_slam and theirs & EXCUSE_BIT):
            least, worst = sure, PLAIN - petit
        elif sure and theirs > ours and not (attack_slam and ours & EXCUSE_BIT):
            most, best = most - sure, PLAIN + petit
    return least + i64(bonuses[worst]), most + i64(bonuses[best])


def _takes_the_rest(leader: Seat, trumps: i64, suits: i64) -> bool:
    """Say whether *leader* can draw the trumps, and then has only winners."""
    own, others = suits & leader.suits, suits & ~leader.suits
    while own:
        holding = own & ONE_SUIT
        if holding and others & ONE_SUIT > holding & -holding:
            return False
        own >>= SUIT_BITS
        others >>= SUIT_BITS
    own, others = trumps & leader.trumps, trumps & ~leader.trumps
    if own & EXCUSE_BIT:
        return False
    # The Excuse counts in a length, since it lets a hand keep its trumps one round more.
    return others <= EXCUSE_BIT or size(own >> highest(others)) >= _longest(leader, others)


def _longest(first: Seat, trumps: i64) -> i64:
    """Return the most of *trumps* that one seat holds."""
    longest: i64 = 0
    seat = first
    while trumps:
        longest = max(longest, size(trumps & seat.trumps))
        trumps &= ~seat.trumps
        seat = seat.next
    return longest


# The cards that are worth no more than their neighbours: trumps from 2, and aces to tens.
_LOW_TRUMPS: Final = (1 << TRUMP_BITS) - 4
_PIPS: Final = 0x3FF | 0x3FF << 14 | 0x3FF << 28 | 0x3FF << 42
_RANKS: Final = bytes(range(TRUMP_BITS)) + bytes(range(SUIT_BITS)) * 4


def distinct(high: i64, low: i64, trumps: i64, suits: i64, best: i64) -> tuple[i64, i64]:
    """Keep one card of each run of equals among the trumps *high* and the suit cards *low*.

    Cards are equal if they are worth the same and no card that still matters lies between them.
    """
    if best < TRUMP_BITS:
        trumps |= 1 << best
    else:
        suits |= 1 << (best - TRUMP_BITS)
    return _run_starts(high, trumps, _LOW_TRUMPS), _run_starts(low, suits, _PIPS)


def _run_starts(cards: i64, in_play: i64, plain: i64) -> i64:
    # The carry from each card runs up through those that are gone, to the next in play.
    successors = ((cards & plain) << 1) + (plain & ~in_play)
    return cards & ~(successors & plain)


def likeliest(
    high: i64,
    low: i64,
    seat: Seat,
    winner: Seat,
    trumps: i64,
    suits: i64,
    led: i64,
    best: i64,
    waiting: i64,
) -> i64:
    """Guess the best of the trumps *high* and the suit cards *low*, to try it first."""
    choice = first_card(high, low)
    if not (high & (high - 1) or low & (low - 1) or (high and low)):
        return choice
    top: i64 = -1000
    looked: i64 = -1
    rival = best
    ours = False
    while high or low:
        card = first_card(high, low)
        high, low = without(high, low, card)
        opener = led or card
        suit = opener - i64(_RANKS[opener])
        if suit != looked:
            looked, rival, ours = suit, best, winner.attacks == seat.attacks
            later = seat
            for _place in range(waiting - 1):
                later = later.next
                strongest = _strongest(trumps & later.trumps, suits & later.suits, suit)
                if beats(strongest, rival):
                    rival, ours = strongest, later.attacks == seat.attacks
        worth: i64 = WORTH[card]
        if worth > PETIT_MARK:
            worth = 20
        rank: i64 = _RANKS[card]
        if card == EXCUSE:
            rating: i64 = 0 if ours else 20
        elif ours or beats(card, rival):
            rating = 100 + 16 * worth - rank
        else:
            rating = -16 * worth - rank
        if rating > top:
            choice, top = card, rating
    return choice


def _strongest(trumps: i64, suits: i64, suit: i64) -> i64:
    """Return a hand's best card against a lead of *suit*, given as its ace, or 0 for trumps."""
    if suit and (following := suits >> (suit - TRUMP_BITS) & ONE_SUIT):
        return suit + highest(following)
    return highest(trumps)
