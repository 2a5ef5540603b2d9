"""Layouts of the hidden cards, made likelier or less likely by what a seat believes. Compiled.

A place is a hand, a discard or the talon, numbered as in :class:`Knowledge`. What a place holds of
one suit is a holding, and has some traits, such as its length. A seat's beliefs are a weight for
each trait of each holding, and chance(layout) is in proportion to exp(sum of weight * trait).
"""

import math
from collections.abc import Callable
from typing import Final, TypeAlias, final

from mypy_extensions import i64

from tarot.bots.learning.core.features import ONE
from tarot.bots.learning.core.table import SUITS, Game, bit
from tarot.cards.core import TRUMP_BITS, CardSet, card_set
from tarot.tricks.core.masks import FOOL, PAGAT, any_of, first, has, size, without_first
from tarot.tricks.core.sampling import Knowledge

TRAITS: Final = 7
_Traits: TypeAlias = tuple[i64, i64, i64, i64, i64, i64, i64]
_TOP_TRUMP: Final = 21


def belief_width(game: Game) -> i64:
    """Return the number of weights for a suit: in each other hand, a discard and the talon."""
    return (game.players + 1) * TRAITS


@final
class _Suit:
    """The cards of one suit that its traits name: its upper half, and three that matter most."""

    def __init__(self, game: Game, suit: i64) -> None:
        run = game.suits[suit].run
        self.upper: Final = game.suits[suit].top(len(run) // 2)
        self.one: Final = bit(run[0] if suit else _TOP_TRUMP)
        self.two: Final = bit(run[1] if suit else PAGAT)
        self.three: Final = bit(run[2] if suit else FOOL)

    def traits(self, holding: i64) -> _Traits:
        """Return the traits of a *holding*, in which ``ONE`` stands for 1."""
        length = size(holding)
        return (
            length * ONE,
            (length - 3) * (length - 3) * 2,
            i64(length == 0) * ONE,
            size(holding & self.upper) * ONE,
            i64(holding & self.one != 0) * ONE,
            i64(holding & self.two != 0) * ONE,
            i64(holding & self.three != 0) * ONE,
        )


@final
class Layout:
    """The *piles* of hidden cards in each place. It changes by swaps that are *known* to be legal.

    The seat *me* is the one that guesses.
    """

    def __init__(self, game: Game, me: i64, known: Knowledge, piles: list[CardSet]) -> None:
        players = game.players
        self._game: Final = game
        self._known: Final = known
        self._suits: Final = [_Suit(game, suit) for suit in range(SUITS)]
        # Where each place's weights start among those of a suit. The seat's own hand never changes.
        kinds = [(seat + players - me - 1) % players for seat in range(players)]
        kinds += [players - 1] * int(players) + [players]
        self._starts: Final = bytes([int(kind * TRAITS) for kind in kinds])
        self._holdings: Final = [0] * (len(piles) * SUITS)
        self._place_of: Final = bytearray(len(game.cards))
        # The cards that have more than one possible place.
        self._loose: Final[list[int]] = []
        for place in range(i64(len(piles))):
            cards = piles[place]._masks
            while any_of(cards):
                card, cards = first(cards), without_first(cards)
                self._place_of[card] = int(place)
                self._holdings[place * SUITS + self._suit_of(card)] |= int(bit(card))
                for other in range(i64(len(piles))):
                    if other != place and known.sizes[other] and self._allows(other, card):
                        self._loose.append(int(card))
                        break
        self._one: i64 = 0
        self._other: i64 = 0

    def _suit_of(self, card: i64) -> i64:
        return i64(0) if card < TRUMP_BITS else self._game.suit_of(card)

    def _allows(self, place: i64, card: i64) -> bool:
        return has(self._known.allowed[place]._masks, card)

    def _pick(self, random: Callable[[], float]) -> bool:
        """Pick two cards, and say whether each may go to the other's place."""
        count: i64 = len(self._loose)
        pair = i64(random() * float(count * count))
        self._one, self._other = self._loose[pair // count], self._loose[pair % count]
        here: i64 = self._place_of[self._one]
        there: i64 = self._place_of[self._other]
        return here != there and self._allows(there, self._one) and self._allows(here, self._other)

    def _swap(self) -> None:
        """Swap the two cards that were picked. A second call swaps them back."""
        here: i64 = self._place_of[self._one]
        there: i64 = self._place_of[self._other]
        self._move(self._one, here, there)
        self._move(self._other, there, here)

    def _move(self, card: i64, here: i64, there: i64) -> None:
        suit, holdings = self._suit_of(card), self._holdings
        source: i64 = holdings[here * SUITS + suit]
        target: i64 = holdings[there * SUITS + suit]
        holdings[here * SUITS + suit] = int(source ^ bit(card))
        holdings[there * SUITS + suit] = int(target ^ bit(card))
        self._place_of[card] = int(there)

    def _touched(self, index: i64) -> tuple[i64, i64]:
        """Return the place and the suit of one of the holdings that the swap changes."""
        place: i64 = self._place_of[self._one if index & 1 else self._other]
        return place, self._suit_of(self._one if index & 2 else self._other)

    def _touches(self) -> i64:
        return i64(2) if self._suit_of(self._one) == self._suit_of(self._other) else i64(4)

    def _keeps_limits(self) -> bool:
        for limit in self._known.limits:
            held: i64 = 0
            for place in range(i64(len(self._starts))):
                if limit.places >> int(place) & 1:
                    cards = self._pile(place)
                    held += size(cards[0] & limit.masks[0]) + size(cards[1] & limit.masks[1])
            if not limit.least <= int(held) <= limit.most:
                return False
        return True

    def _pile(self, place: i64) -> tuple[i64, i64]:
        suits: i64 = 0
        for suit in range(i64(1), SUITS):
            holding: i64 = self._holdings[place * SUITS + suit]
            suits |= holding
        return self._holdings[place * SUITS], suits

    def _merit(self, beliefs: list[float]) -> float:
        """Return the sum of weight * trait over the holdings that the swap changes."""
        total = 0.0
        for index in range(self._touches()):
            place, suit = self._touched(index)
            a, b, c, d, e, f, g = self._suits[suit].traits(self._holdings[place * SUITS + suit])
            at = suit * belief_width(self._game) + self._starts[place]
            total += beliefs[at] * float(a) + beliefs[at + 1] * float(b)
            total += beliefs[at + 2] * float(c) + beliefs[at + 3] * float(d)
            total += beliefs[at + 4] * float(e) + beliefs[at + 5] * float(f)
            total += beliefs[at + 6] * float(g)
        return total / ONE

    def stir(self, beliefs: list[float], times: i64, random: Callable[[], float]) -> None:
        """Try *times* swaps for each loose card, and keep them by the Metropolis rule."""
        for _ in range(times * len(self._loose)):
            if self._pick(random):
                before = self._merit(beliefs)
                self._swap()
                gain = self._merit(beliefs) - before
                if (gain < 0.0 and random() > math.exp(gain)) or not self._keeps_limits():
                    self._swap()

    def piles(self) -> list[int]:
        """Return the cards in each place, with a bit for each card."""
        return [card_set(self._pile(place)).bits for place in range(i64(len(self._starts)))]

    def contrasts(self, count: i64, random: Callable[[], float]) -> bytearray:
        """Return *count* rows: this layout's traits minus those after a swap, or else zeros.

        Beliefs are trained to tell the real layout from such neighbours.
        """
        width = SUITS * belief_width(self._game)
        found = bytearray(count * width)
        row: i64 = 0
        for _ in range(4 * count if self._loose else 0):
            if row < count and self._pick(random):
                self._swap()
                if self._keeps_limits():
                    self._add_traits(found, row * width, -1)
                    self._swap()
                    self._add_traits(found, row * width, 1)
                    row += 1
                else:
                    self._swap()
        return found

    def _add_traits(self, found: bytearray, start: i64, sign: i64) -> None:
        """Add the traits that the swap changes. A sum wraps round, as signed bytes do."""
        for index in range(self._touches()):
            place, suit = self._touched(index)
            a, b, c, d, e, f, g = self._suits[suit].traits(self._holdings[place * SUITS + suit])
            at = start + suit * belief_width(self._game) + self._starts[place]
            for trait in (a, b, c, d, e, f, g):
                before: i64 = found[at]
                found[at] = int(before + sign * trait & 255)
                at += 1
