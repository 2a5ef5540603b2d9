"""Placing hidden cards at random, each where it may lie, by counting and not by trial. Compiled.

A place (a hand, a discard, the talon) has so many free slots. Cards are placed one by one, and a
place is chosen with odds in proportion to the ways that the remaining cards can then fill the
remaining slots. That makes every layout equally likely, to the precision of a float.

All sets of cards are integers with a bit for each card.
"""

import math
from collections.abc import Callable
from typing import Any, Final, final

from mypy_extensions import i64

from tarot._engine.core import Dealt, from_hands, shuffle
from tarot.cards.card import CARDS
from tarot.cards.core import ALL_TRUMP_BITS, TRUMP_BITS
from tarot.tricks.core.bits import first_card, without
from tarot.tricks.types import DISCARDS


@final
class Limit:
    """The *places* in a mask have from *least* to *most* of *cards* between them."""

    def __init__(self, places: int, cards: int, least: int, most: int) -> None:
        self.places: Final = places
        self.cards: Final = cards
        self.least: Final = least
        self.most: Final = most


@final
class _Step:
    """One card to place, with the ways to place it and those after it."""

    def __init__(self, card: int, homes: list[int], limits: list[int]) -> None:
        self.card: Final = card
        self.homes: Final = homes
        # The limits that count this card, and those for which it is the last.
        self.limits: Final = limits
        self.closes: Final[list[int]] = []
        # The room in each place and the count for each limit, times these, add up to a key.
        self.weights: Final[list[int]] = []
        self.ways: Final[dict[int, float]] = {}


@final
class Placing:
    """The layouts of *cards* in places of these *sizes*, each limited to its *allowed* cards.

    If the table would need more entries than a *budget*, that is an ``OverflowError``.
    """

    def __init__(
        self, cards: int, sizes: list[int], allowed: list[int], limits: list[Limit], budget: int = 0
    ) -> None:
        self._budget: i64 = budget
        self._limits: Final = limits
        self._places: Final = len(sizes)
        self._fixed: Final = [0] * len(sizes)
        # The room in each place, then the count for each limit.
        self._start: Final = sizes + [0] * len(limits)
        self._steps: Final[list[_Step]] = []
        # The cards that can lie anywhere come last, and need no counting.
        self._free: Final[list[int]] = []
        self._sort(cards, allowed)
        self._weigh()
        self._free_ways: Final = float(math.factorial(len(self._free)))
        self.count: Final = self._count_layouts()

    def _sort(self, cards: int, allowed: list[int]) -> None:
        """Place the cards that have one home, and order the rest so as to keep the table small."""
        start, limits, loose = self._start, self._limits, []
        places = range(self._places)
        homes = [place for place in places if start[place] > 0]
        for value in range(cards.bit_length()):
            card = 1 << value
            if cards & card:
                step = _Step(
                    card,
                    [place for place in homes if allowed[place] & card],
                    [n for n in range(len(limits)) if limits[n].cards & card],
                )
                if len(step.homes) == 1:
                    self._fixed[step.homes[0]] |= card
                    self._put(step, step.homes[0], start, 1)
                else:
                    loose.append(step)
        kinds: dict[tuple[Any, ...], list[_Step]] = {}
        open_places = [place for place in places if start[place] > 0]
        for step in loose:
            step.homes[:] = [place for place in step.homes if start[place] > 0]
            if step.limits or step.homes != open_places:
                # The narrowest limits go first, since a limit that is settled leaves the key.
                narrowest = min([limits[n].cards.bit_count() for n in step.limits] + [len(CARDS)])
                kinds.setdefault((narrowest, tuple(step.limits), tuple(step.homes)), []).append(
                    step
                )
            else:
                self._free.append(step.card)
        for _, _, kind in sorted([(kind[0], len(kinds[kind]), kind) for kind in kinds]):
            self._steps.extend(kinds[kind])

    def _weigh(self) -> None:
        """Weigh the places so that those that no later card tells apart add up in one digit."""
        limits, places = self._limits, range(self._places)
        profiles = [0] * self._places
        pending: list[int] = []
        for step in reversed(self._steps):
            for n in step.limits:
                if n not in pending:
                    pending.append(n)
                    step.closes.append(n)
                    profiles = [2 * profiles[p] + (limits[n].places >> p & 1) for p in places]
            profiles = [2 * profiles[place] + int(place in step.homes) for place in places]
            profiles = [profiles.index(profile) for profile in profiles]
            digits = [0] * self._places
            weight = 1
            for first in places:
                digits[first] = weight
                weight *= 1 + sum([max(self._start[p], 0) for p in places if profiles[p] == first])
            step.weights.extend([digits[profile] for profile in profiles])
            for n in range(len(limits)):
                step.weights.append(weight if n in pending else 0)
                weight *= limits[n].cards.bit_count() + 1 if n in pending else 1

    def _count_layouts(self) -> float:
        room = self._start[: self._places]
        if min(room) < 0 or sum(room) != len(self._steps) + len(self._free):
            return 0.0
        counted = [n for step in self._steps for n in step.closes]
        for n, limit in enumerate(self._limits):
            if n not in counted and not limit.least <= self._start[self._places + n] <= limit.most:
                return 0.0
        # The ways tell apart the orders of the cards within a place.
        ways = self._ways(0, self._start.copy())
        for slots in room:
            ways /= float(math.factorial(slots))
        return ways

    def _put(self, step: _Step, place: int, state: list[int], cards: int) -> None:
        """Put the card of *step* in *place*; with -1 *cards*, take it out again."""
        state[place] -= cards
        for n in step.limits:
            if self._limits[n].places >> place & 1:
                state[self._places + n] += cards

    def _ways(self, index: int, state: list[int]) -> float:
        """Return the ways to put the cards from *index* on into the slots that are left."""
        if index == len(self._steps):
            return self._free_ways
        step = self._steps[index]
        key = 0
        for digit in range(len(state)):
            key += state[digit] * step.weights[digit]
        known = step.ways.get(key)
        if known is not None:
            return known
        ways = 0.0
        for place in step.homes:
            ways += self._share(index, place, state)
        step.ways[key] = ways
        self._budget -= 1
        if not self._budget:
            raise OverflowError("the table is too large")
        return ways

    def _share(self, index: int, place: int, state: list[int]) -> float:
        """Return those of the ways that put the card at *index* in *place*."""
        slots, step = state[place], self._steps[index]
        if not slots:
            return 0.0
        self._put(step, place, state, 1)
        fits = True
        for n in step.limits:
            fits = fits and state[self._places + n] <= self._limits[n].most
        for n in step.closes:
            fits = fits and self._limits[n].least <= state[self._places + n]
        ways = slots * self._ways(index + 1, state) if fits else 0.0
        self._put(step, place, state, -1)
        return ways

    def layout(self, random: Callable[[], float]) -> list[int]:
        """Return the cards in each place of a random layout. There must be one."""
        state, layout = self._start.copy(), self._fixed.copy()
        for index in range(len(self._steps)):
            step, chosen = self._steps[index], 0
            left = random() * self._ways(index, state)
            for place in step.homes:
                share = self._share(index, place, state)
                if share > 0.0:
                    chosen = place
                    left -= share
                    if left < 0.0:
                        break
            self._put(step, chosen, state, 1)
            layout[chosen] |= step.card
        free = self._free.copy()
        shuffle(free, random)
        for place in range(self._places):
            for _ in range(state[place]):
                layout[place] |= free.pop()
        return layout


@final
class Redealer:
    """Turns a layout of the hidden cards back into a deal and its discards.

    The places are each seat's hand, each seat's face-down discard, and the unseen talon. *gone* is
    what each seat has parted with in the open. *talon* and *discards* have None for what is hidden.
    No card of *not_drawn* is among the talon's unseen ones, and nor are a seat's *early* discards.
    """

    def __init__(
        self,
        gone: list[int],
        talon: list[tuple[Any, int | None]],
        discards: list[tuple[int, Any]],
        not_drawn: int,
        early: list[int],
        dealer: int,
        hand_size: int,
    ) -> None:
        self._gone: Final = gone
        self._talon: Final = talon
        self._discards: Final = discards
        self._not_drawn: Final = not_drawn
        self._early: Final = early
        self._dealer: Final = dealer
        self._hand_size: Final = hand_size

    def redeal(
        self, layout: list[int], random: Callable[[], float]
    ) -> tuple[Dealt, tuple[Any, ...]] | None:
        """Return the deal and its discards in order; None if the layout makes no deal."""
        players = len(self._gone)
        hands = [layout[n] | layout[players + n] | self._gone[n] for n in range(players)]
        face_down = [_shuffled(layout[players + seat], random) for seat in range(players)]
        early, not_drawn = self._early.copy(), self._not_drawn
        discards: list[Any] = []
        for seat, move in self._discards:
            made = DISCARDS[CARDS[face_down[seat].pop()]] if move is None else move
            discards.append(made)
            if early[seat]:
                early[seat] -= 1
                not_drawn |= 1 << int(made.card._value_)

        # The cards that each seat may have drawn unseen, and last those that nobody drew.
        unseen: list[list[int] | None] = [None] * (players + 1)
        stock: list[Any] = []
        for card, by in self._talon:
            source = players if by is None else by
            if card is None:
                pool = unseen[source]
                if pool is None:
                    cards = layout[-1] if by is None else hands[by] & ~not_drawn
                    pool = unseen[source] = _shuffled(cards, random)
                if not pool:
                    return None
                card = CARDS[pool.pop()]
            stock.append(card)
            if by is not None:
                hands[by] &= ~(1 << int(card._value_))
        for hand in hands:
            if hand.bit_count() != self._hand_size:
                return None
        return from_hands(hands, tuple(stock), self._dealer), tuple(discards)


def _shuffled(cards: int, random: Callable[[], float]) -> list[int]:
    trumps: i64 = cards & ALL_TRUMP_BITS
    suits: i64 = cards >> TRUMP_BITS
    values: list[int] = []
    while trumps or suits:
        card = first_card(trumps, suits)
        trumps, suits = without(trumps, suits, card)
        values.append(card)
    shuffle(values, random)
    return values
