"""A guess at the hidden cards, and playouts in it. Compiled.

Guesses come from a Metropolis walk: cards change places at random, wherever they may lie, and a
change tends to stay if it fits the bids, the discard and the partner's play better.
"""

import math
from typing import Final, TypeAlias, final

from mypy_extensions import i64

from tarot.bots.french.core.bidding import Style, call, discard, strength
from tarot.bots.french.core.cardplay import Player
from tarot.bots.french.core.table import KING, NOBODY, Table, count, holding
from tarot.cards.core import ALL_TRUMP_BITS, SUIT_BITS, TRUMP_BITS
from tarot.games.french.core.play import EXCUSE, HALF_POINTS, is_oudler
from tarot.tricks.core.masks import holds

# The attack's half points, oudlers, petit au bout and slam, and the partner or else the taker.
Count: TypeAlias = tuple[int, int, int, int, int]

_KINGS: Final = KING | KING << SUIT_BITS | KING << 2 * SUIT_BITS | KING << 3 * SUIT_BITS
_MODULUS: Final = 2**31 - 1

# How unlikely each misfit makes a guess, as a logarithm. They are mild: people play otherwise.
_POINT_OF_STRENGTH: Final = 0.15
_ODD_DISCARD: Final = 0.45
_SIGN_OF_FRIENDSHIP: Final = 0.6


@final
class Cards:
    """A set of cards that can change."""

    def __init__(self, bits: int) -> None:
        self.trumps: i64 = bits & ALL_TRUMP_BITS
        self.suits: i64 = bits >> TRUMP_BITS

    def flip(self, card: i64) -> None:
        """Add *card*, or take it out."""
        if card < TRUMP_BITS:
            self.trumps ^= 1 << card
        else:
            self.suits ^= 1 << (card - TRUMP_BITS)


@final
class Place:
    """A hand or the pile set aside: what may be in it, and what is guessed to be."""

    def __init__(self, allowed: int, gone: int, weakest: float, strongest: float) -> None:
        self.allowed: Final = Cards(allowed)
        self.gone: Final = Cards(gone)  # What it has parted with in the open.
        self.weakest: Final = weakest  # The strengths that its bid suggests.
        self.strongest: Final = strongest
        self.cards = Cards(0)
        self.misfit = 0.0


@final
class World:
    """One seat's guesses. *known* is the table as all have seen it; the last place is the pile."""

    def __init__(
        self,
        known: Table,
        places: list[Place],
        dog: int,
        styles: tuple[Style, Style],
        weights: list[float],
        seed: i64,
    ) -> None:
        self._known: Final = known
        self._places: Final = places
        self._pile: Final = places[-1]
        self._dog: Final = Cards(dog)  # Empty until the taker has taken it.
        self._style: Final = styles[0]
        self._weights: Final = weights
        self._table: Final = Table(known.players, known.tricks, known.last_excuse)
        self._player: Final = Player(self._table, styles[0], styles[1])
        self._random: i64 = seed % (_MODULUS - 1) + 1
        self._movable: list[int] = []
        self._where: Final = [0] * 78

    def set(self, layout: list[int], movable: list[int]) -> None:
        """Start from a layout, in which the *movable* cards are guesses."""
        self._movable = movable
        for index, bits in enumerate(layout):
            self._places[index].cards = cards = Cards(bits)
            for card in movable:
                if holds(cards.trumps, cards.suits, card):
                    self._where[card] = index
        for seat in range(self._known.players):
            self._places[seat].misfit = self._misfit(seat)

    def layout(self) -> list[int]:
        """Return the current guess, as :meth:`set` takes it."""
        return [
            int(each.cards.trumps) | int(each.cards.suits) << TRUMP_BITS for each in self._places
        ]

    def _draw(self) -> i64:
        """Return the next number of Park and Miller's generator."""
        self._random = self._random * 48271 % _MODULUS
        return self._random

    def wander(self, steps: i64) -> None:
        """Move on to another guess."""
        movable: i64 = len(self._movable)
        for _ in range(steps if movable else 0):
            one: i64 = self._movable[self._draw() % movable]
            other: i64 = self._movable[self._draw() % movable]
            here: i64 = self._where[one]
            there: i64 = self._where[other]
            if here != there and self._may_hold(here, other) and self._may_hold(there, one):
                self._try_swap(one, here, other, there)

    def _may_hold(self, place: i64, card: i64) -> bool:
        allowed = self._places[place].allowed
        return holds(allowed.trumps, allowed.suits, card)

    def _try_swap(self, one: i64, here: i64, other: i64, there: i64) -> None:
        self._swap(one, here, other, there)
        # A change to the discard changes how plausible the taker's hand is.
        first = self._known.taker if here == self._known.players else here
        second = self._known.taker if there == self._known.players else there
        first_misfit = self._misfit(first)
        second_misfit = first_misfit if second == first else self._misfit(second)
        change = first_misfit - self._places[first].misfit
        change += 0.0 if second == first else second_misfit - self._places[second].misfit
        if change <= 0.0 or float(self._draw()) < math.exp(-change) * _MODULUS:
            self._places[first].misfit, self._places[second].misfit = first_misfit, second_misfit
            self._where[one], self._where[other] = there, here
        else:
            self._swap(one, here, other, there)

    def _swap(self, one: i64, here: i64, other: i64, there: i64) -> None:
        for cards in (self._places[here].cards, self._places[there].cards):
            cards.flip(one)
            cards.flip(other)

    def strength(self, seat: i64) -> float:
        """Return the strength of a seat's hand as it was dealt."""
        place = self._places[seat]
        trumps, suits = place.cards.trumps | place.gone.trumps, place.cards.suits | place.gone.suits
        if seat == self._known.taker and (self._dog.trumps or self._dog.suits):
            trumps = (trumps | self._pile.cards.trumps) & ~self._dog.trumps
            suits = (suits | self._pile.cards.suits) & ~self._dog.suits
        return strength(trumps, suits, self._weights)

    def _misfit(self, seat: i64) -> float:
        place, known, held = self._places[seat], self._known, self.strength(seat)
        misfit = _POINT_OF_STRENGTH * max(place.weakest - held, max(held - place.strongest, 0.0))
        if known.called and holds(0, place.cards.suits, known.called):
            misfit -= _SIGN_OF_FRIENDSHIP * float(known.seats[seat].suspicion)
        if seat == known.taker and (self._dog.trumps or self._dog.suits):
            misfit += _ODD_DISCARD * float(self._odd_discards(place))
        return misfit

    def _odd_discards(self, taker: Place) -> i64:
        """Count the ways in which the guessed discard differs from the heuristic's own."""
        pile = self._pile.cards.suits
        wanted: i64 = 0
        for suit in range(i64(4)):
            wanted += count(holding(pile, suit))
        kept = whole = taker.cards.suits | taker.gone.suits | pile
        while wanted:
            kept ^= 1 << (discard(0, kept, wanted, self._known.called, self._style) - TRUMP_BITS)
            wanted -= 1
        odd: i64 = 0
        for suit in range(i64(4)):
            ours, guessed = holding(whole ^ kept, suit), holding(pile, suit)
            gap = count(ours) - count(guessed)
            odd += max(gap, -gap) + count((ours ^ guessed) >> 10)
        return odd

    def _deal(self) -> Table:
        table = self._table
        table.copy(self._known)
        for index in range(table.players):
            seat, cards = table.seats[index], self._places[index].cards
            seat.trumps, seat.suits = cards.trumps, cards.suits
        return table

    def after_card(self, card: i64, aside: int, counts_pile: bool) -> Count:
        """Play *card*, then the rest. *aside* is the part of the discard that is known."""
        table, known_aside, pile = self._deal(), Cards(aside), self._pile.cards
        if self._dog.trumps or self._dog.suits:
            table.discard = known_aside.suits | pile.suits
        partner = self._partner()
        table.play(card)
        if not counts_pile:
            return self._finish(partner, 0, 0)
        return self._finish(
            partner, known_aside.trumps | pile.trumps, known_aside.suits | pile.suits
        )

    def after_bid(
        self, taker: i64, leader: i64, called: i64, wanted: i64, aside: int, counts_pile: bool
    ) -> Count:
        """Play a whole contract, whose discard has *aside* and still lacks *wanted* cards.

        The taker takes any pile if cards are wanted, and calls if he must and *called* is EXCUSE.
        """
        table, discarded, pile = self._deal(), Cards(aside), self._pile.cards
        table.taker, table.turn, seat = taker, leader, table.seats[taker]
        table.called = called or (call(seat.suits, _KINGS) if table.players == 5 else EXCUSE)
        if wanted:
            seat.trumps, seat.suits = seat.trumps | pile.trumps, seat.suits | pile.suits
            if table.called and holds(0, pile.suits | self._dog.suits, table.called):
                table.partner = taker
        hand = Cards(0)
        hand.trumps, hand.suits = seat.trumps & ~discarded.trumps, seat.suits & ~discarded.suits
        for lacking in range(wanted, 0, -1):
            card = discard(hand.trumps, hand.suits, lacking, table.called, self._style)
            hand.flip(card)
            discarded.flip(card)
        seat.trumps, seat.suits = hand.trumps, hand.suits
        table.discard = discarded.suits
        table.unplayed_trumps &= ~discarded.trumps
        if not counts_pile:
            return self._finish(self._partner(), 0, 0)
        if not wanted:
            discarded.trumps, discarded.suits = (
                discarded.trumps | pile.trumps,
                discarded.suits | pile.suits,
            )
        return self._finish(self._partner(), discarded.trumps, discarded.suits)

    def _partner(self) -> i64:
        table = self._table
        if table.partner == NOBODY and table.called:
            for index in range(table.players):
                if holds(0, table.seats[index].suits, table.called):
                    return index
        return table.taker if table.partner == NOBODY else table.partner

    def _finish(self, partner: i64, trumps: i64, suits: i64) -> Count:
        """Play on and count, with the cards set aside that go to the attack."""
        self._player.play_out()
        half_points, oudlers, petit, slam = self._table.count(1 << self._table.taker | 1 << partner)
        card: i64 = 0
        while trumps >> card:
            if trumps >> card & 1:
                half_points += HALF_POINTS[card]
                oudlers += int(is_oudler(card))
            card += 1
        for card in range(i64(4 * SUIT_BITS)):
            if suits >> card & 1:
                half_points += HALF_POINTS[TRUMP_BITS + card]
        return half_points, oudlers, petit, slam, partner
