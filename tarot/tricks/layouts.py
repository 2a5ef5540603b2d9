"""Hidden cards laid out at random among the places where they may be, every layout as likely."""

import bisect
import itertools
import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple, final

from tarot.cards import CardSet
from tarot.tricks.core.placing import Placing


class _Quota(NamedTuple):
    cards: CardSet
    least: int
    most: int


class _Part(NamedTuple):
    """So many of these cards, in this place."""

    place: int
    cards: CardSet
    size: int


class Places:
    """The *hidden* cards, and places of these *sizes* with what each may hold."""

    def __init__(self, hidden: CardSet, sizes: list[int]) -> None:
        self.hidden = hidden
        self.sizes = sizes
        self.allowed = [hidden] * len(sizes)
        self._quotas: dict[int, list[_Quota]] = {}

    def confine(self, cards: CardSet, *places: int) -> None:
        """Note that any of *cards* that is still hidden is in one of these *places*."""
        for place in range(len(self.allowed)):
            if place not in places:
                self.bar(place, cards)

    def bar(self, place: int, cards: CardSet) -> None:
        """Note that *place* has none of *cards*."""
        self.allowed[place] -= cards

    def limit(self, place: int, cards: CardSet, least: int, most: int) -> None:
        """Note that *place* has from *least* to *most* of *cards*.

        Each number that is left open multiplies the cost of the first layout.
        """
        self._quotas.setdefault(place, []).append(_Quota(cards, least, most))

    def splits(self, place: int) -> Iterator[list[_Part]]:
        """Yield each way to make up *place* from kinds of card, that meets its limits."""
        quotas, size = self._quotas.get(place, []), self.sizes[place]
        kinds = [self.allowed[place]]
        for quota in quotas:
            kinds = [part for kind in kinds for part in (kind & quota.cards, kind - quota.cards)]
        last, *others = [kind for kind in kinds if kind] or [CardSet()]
        for sizes in itertools.product(*(range(min(len(kind), size) + 1) for kind in others)):
            parts = [_Part(place, last, size - sum(sizes))]
            parts += [_Part(place, *pair) for pair in zip(others, sizes, strict=True)]
            if 0 <= parts[0].size <= len(last) and all(
                least <= sum(part.size for part in parts if part.cards <= cards) <= most
                for cards, least, most in quotas
            ):
                yield [part for part in parts if part.size]


@final
class Layouts:
    """All the layouts that some :class:`Places` allow; :attr:`count` says how many."""

    def __init__(self, known: Places) -> None:
        self._places = len(known.sizes)
        self._placings: list[tuple[Placing, list[int]]] = []
        self._running: list[int] = []
        self.count = 0
        for split in itertools.product(*map(known.splits, range(self._places))):
            parts = [part for parts in split for part in parts]
            sizes, allowed = [part.size for part in parts], [part.cards.bits for part in parts]
            placing = Placing(known.hidden.bits, sizes, allowed)
            if placing.ways:
                # A placing tells apart the orders of the cards within a place.
                self.count += placing.ways // math.prod(map(math.factorial, sizes))
                self._placings.append((placing, [part.place for part in parts]))
                self._running.append(self.count)

    def draw(self, rng: Random) -> list[int]:
        """Return the bits of the cards in each place."""
        index = 0
        if len(self._placings) > 1:
            index = bisect.bisect(self._running, rng.randrange(self.count))
        placing, places = self._placings[index]
        layout = [0] * self._places
        for place, cards in zip(places, placing.layout(rng.randrange(placing.ways)), strict=True):
            layout[place] |= cards
        return layout
