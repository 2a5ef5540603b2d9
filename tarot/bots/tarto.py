"""Tarto's own bots: rules of thumb, and a search that plays each move out by those rules.

A card is worth 1 on a stack of the player's own side, 0 on another side's, and -1 in the hand. So
the heuristic plays every card that scores, gives away those that never can, and keeps a minor while
a major for it may still be drawn.

Here a card is its value, and a set of cards is an integer. A seat's side = seat % number of sides.
"""

import copy
import functools
from collections.abc import Iterator
from random import Random
from typing import Final, final

from tarot.cards import PACK, Card
from tarot.games.tarto import END, MAJORS, Move, Options, Stack, Table, View
from tarot.games.tarto.moves import chart, stack, table

_MAJOR_BITS: Final = MAJORS.bits


@functools.lru_cache(maxsize=64)
def _chart_bits(rules: Options) -> tuple[list[int], list[int]]:
    """Return, by a card's value, the majors that it goes on and the minors that go on it."""
    fits = chart(rules)
    return [cards.bits for cards in fits.targets], [cards.bits for cards in fits.stackable]


def _each(cards: int) -> Iterator[int]:
    """Yield the cards of a set, in pack order."""
    while cards:
        lowest = cards & -cards
        cards ^= lowest
        yield lowest.bit_length() - 1


@final
class Board:
    """What the seat to move can see, which is all that its tactics may use."""

    def __init__(self, view: View) -> None:
        assert view.turn is not None
        rules = view.rules
        self.targets, self.stackable = _chart_bits(rules)
        self.players, self.sides = rules.players, len(rules.sides)
        self.seat = view.turn
        self.hand = view.hand.bits
        self.hand_sizes = list(view.hand_sizes)
        self.stock_size = view.stock_size
        self.tabled = 0
        self.owners: dict[int, int] = {}
        self.fits = [0] * self.sides
        """The minors that go on each side's stacks."""
        self.playable = _MAJOR_BITS
        self.points = [-sum(view.hand_sizes[side :: self.sides]) for side in range(self.sides)]
        """Each side's score, were the game to end now."""
        self.idle = 0
        """How many turns in a row, this one included, have had no draw and no play."""
        self._follow(view)

    def _follow(self, view: View) -> None:
        undrawn = view.rules.stock_size - 1
        for seat, move in view.history:
            if type(move) is Table:
                self._open(move.card._value_, seat % self.sides)
            elif type(move) is Stack:
                self.points[self.owners[move.onto._value_]] += 1
            else:
                undrawn -= 1
            self.idle = self.idle + 1 if move is END and undrawn < 0 else 0

    def _open(self, major: int, side: int) -> None:
        self.tabled |= 1 << major
        self.owners[major] = side
        self.fits[side] |= self.stackable[major]
        self.playable |= self.stackable[major]
        self.points[side] += 1

    def copy(self) -> "Board":
        """Return a board that can change without changing this one."""
        board = copy.copy(self)
        board.hand_sizes, board.owners = self.hand_sizes.copy(), self.owners.copy()
        board.fits, board.points = self.fits.copy(), self.points.copy()
        return board

    def poorest(self, minor: int, points: list[int]) -> int:
        """Return the tabled major for *minor* whose owner has the fewest *points*."""
        places = self.targets[minor] & self.tabled
        if places.bit_count() == 1:
            return places.bit_length() - 1
        return min(_each(places), key=lambda major: points[self.owners[major]])

    def play(self, move: Move) -> None:
        """Play one card, or for ``end`` none."""
        side = self.seat % self.sides
        if type(move) is Table:
            self._open(move.card._value_, side)
        elif type(move) is Stack:
            self.points[self.owners[move.onto._value_]] += 1
        else:
            return
        self._shed(1 << move.card._value_)

    def lay(self, own: int, gifts: int) -> None:
        """Play *own* on this side's stacks, and *gifts* on those of the poorest other sides."""
        side, points = self.seat % self.sides, self.points
        if own & _MAJOR_BITS:
            for major in _each(own & _MAJOR_BITS):
                self._open(major, side)
        points[side] += (own & ~_MAJOR_BITS).bit_count()
        if gifts:
            for minor in _each(gifts):
                points[self.owners[self.poorest(minor, points)]] += 1
        self._shed(own | gifts)

    def _shed(self, cards: int) -> None:
        count = cards.bit_count()
        self.hand ^= cards
        self.hand_sizes[self.seat] -= count
        self.points[self.seat % self.sides] += count
        self.idle = 0

    def hand_over(self, hands: list[int], stock: list[int]) -> bool:
        """End the turn, and return whether the game goes on. The top of *stock* is its last."""
        if not self.hand:
            return False
        hands[self.seat] = self.hand
        self.seat = seat = (self.seat + 1) % self.players
        self.hand = hands[seat]
        if not self.stock_size:
            self.idle += 1
            return self.idle <= self.players
        self.stock_size -= 1
        self.hand |= stock[self.stock_size]
        self.hand_sizes[seat] += 1
        self.points[seat % self.sides] -= 1
        return True


# Every draw is worth points, so the bot does not go out while the stock is larger than this.
PATIENCE: Final = 25
# Somebody with this few cards may go out at any turn.
_SHORT_HAND: Final = 2


def choose(view: View, rng: Random) -> Move:
    """Return the next move of this turn's plan."""
    if len(view.legal_moves()) == 1:
        return END
    board = Board(view)
    return first_move(board, *plan(board, PATIENCE))


def plan(board: Board, patience: int) -> tuple[int, int]:
    """Return the cards to play this turn: on one's own side's stacks, and on others'.

    It goes out to win once the stock is down to *patience*, and in any case after its last draw.
    """
    hand = board.hand
    fits = board.fits[board.seat % board.sides]
    if hand & _MAJOR_BITS:
        for major in _each(hand & _MAJOR_BITS):
            fits |= board.stackable[major]
    own = hand & (_MAJOR_BITS | fits)
    gifts = hand & board.playable & ~own
    if board.stock_size < board.players:
        return own, gifts
    if own | gifts == hand and board.stock_size <= patience and _wins(board, own, gifts):
        return own, gifts
    hopes = _hopes(board, gifts) if gifts else 0
    if hopes and not _threatened(board):
        return own, gifts ^ hopes
    if own | gifts != hand:
        return own, gifts
    # One card must stay in hand. Keep the one that loses least by waiting, and prefer a minor.
    if gifts:
        return own, gifts ^ _last(hopes or gifts)
    return own ^ _last(own & ~_MAJOR_BITS or own), 0


def first_move(board: Board, own: int, gifts: int) -> Move:
    """Return the move that begins a plan: majors come first, then one's own stacks, then gifts."""
    if own & _MAJOR_BITS:
        return table(Card(next(_each(own & _MAJOR_BITS))))
    if own:
        minor, side = next(_each(own)), board.seat % board.sides
        places = _each(board.targets[minor] & board.tabled)
        onto = next(major for major in places if board.owners[major] == side)
    elif gifts:
        minor = next(_each(gifts))
        onto = board.poorest(minor, board.points)
    else:
        return END
    return stack(Card(minor), Card(onto))


def _wins(board: Board, own: int, gifts: int) -> bool:
    after = board.copy()
    after.lay(own, gifts)
    mine = after.points.pop(board.seat % board.sides)
    return mine > max(after.points)


def _hopes(board: Board, minors: int) -> int:
    """Return those of *minors* that go on a major that is not yet tabled."""
    hopes = 0
    for minor in _each(minors):
        if board.targets[minor] & ~board.tabled:
            hopes |= 1 << minor
    return hopes


def _threatened(board: Board) -> bool:
    sizes, seat = board.hand_sizes, board.seat
    return min(sizes[:seat] + sizes[seat + 1 :]) <= _SHORT_HAND


def _last(cards: int) -> int:
    return 1 << cards.bit_length() - 1


_SAMPLES: Final = 16
# The searcher aims at points, so it does not expect to end the game early for a win.
_OWN_PATIENCE: Final = 0


def rank(view: View, rng: Random, samples: int | None) -> list[tuple[Move, float]]:
    """Return each legal move with this seat's mean score after it, best first."""
    board = Board(view)
    unseen = [1 << card for card in _each((PACK - view.hand - view.played).bits)]
    worlds = [_sample(board, unseen, rng) for _ in range(samples or _SAMPLES)]
    values: dict[tuple[int, ...], float] = {}
    ranking = []
    for move in view.legal_moves():
        after = board.copy()
        after.play(move)
        if move is not END and after.hand:
            after.lay(*plan(after, _OWN_PATIENCE))
        # Most moves are one turn in another order, and need no playouts of their own.
        outcome = (after.hand, *after.points)
        if outcome not in values:
            scores = [play_out(after, *world, _OWN_PATIENCE) for world in worlds]
            values[outcome] = sum(scores) / len(scores)
        ranking.append((move, values[outcome]))
    usual = first_move(board, *plan(board, _OWN_PATIENCE))
    return sorted(ranking, key=lambda entry: (-entry[1], entry[0] != usual))


def play_out(start: Board, hands: list[int], stock: list[int], patience: int) -> int:
    """End the turn at *start*, and return the score of that seat, which plays with *patience*."""
    board, hands = start.copy(), hands.copy()
    while board.hand_over(hands, stock):
        if board.hand & board.playable:
            own, gifts = plan(board, patience if board.seat == start.seat else PATIENCE)
            if own or gifts:
                board.lay(own, gifts)
    return board.points[start.seat % board.sides]


def _sample(board: Board, unseen: list[int], rng: Random) -> tuple[list[int], list[int]]:
    """Return other hands and a stock, as likely as in ``view.sample`` but with no history."""
    stock = rng.sample(unseen, len(unseen))
    hands = [
        0 if seat == board.seat else sum(stock.pop() for _ in range(size))
        for seat, size in enumerate(board.hand_sizes)
    ]
    return hands, stock
