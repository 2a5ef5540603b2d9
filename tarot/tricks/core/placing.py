"""Placing hidden cards at random, each where it may lie, by counting and never by trial. Compiled.

A place (a hand, the dog) has so many free slots. Cards are placed one by one, and a place is chosen
with odds in proportion to the ways that the remaining cards can then fill the remaining slots.
That makes every layout equally likely.
"""

from typing import Final, final

from mypy_extensions import i64


@final
class Placing:
    """The layouts of *cards* in places of these *sizes*, each limited to its *allowed* cards.

    All sets of cards are integers with a bit for each card.
    """

    def __init__(self, cards: int, sizes: list[int], allowed: list[int]) -> None:
        self._sizes: Final = sizes
        kinds: dict[tuple[int, ...], list[int]] = {}
        for card in range(cards.bit_length()):
            if cards >> card & 1:
                homes = [n for n in range(len(sizes)) if sizes[n] and allowed[n] >> card & 1]
                kinds.setdefault(tuple(homes), []).append(1 << card)
        # Places that no later card tells apart are counted as one, which keeps the table small.
        # So rare kinds of card go first, and those that can lie anywhere go last.
        open_places = len([size for size in sizes if size])
        order = sorted([(len(homes) == open_places, len(kinds[homes]), homes) for homes in kinds])
        self._cards: Final = [card for _, _, homes in order for card in kinds[homes]]
        self._homes: Final = [homes for _, _, homes in order for _ in kinds[homes]]
        self._weights: Final = _weights(self._homes, sizes)
        self._known: Final[list[dict[int, int]]] = [{} for _ in self._cards]
        fits = all(size >= 0 for size in sizes) and sum(sizes) == len(self._cards)
        self.ways: Final = self._count(0, list(sizes)) if fits else 0

    def _count(self, index: i64, room: list[int]) -> int:
        """Return the ways to put the cards from *index* on into the slots that *room* has left."""
        if index == len(self._cards):
            return 1
        weights = self._weights[index]
        key: i64 = 0
        for place in range(len(room)):
            key += room[place] * weights[place]
        ways = self._known[index].get(key)
        if ways is not None:
            return ways
        total = 0
        for place in self._homes[index]:
            slots = room[place]
            if slots:
                room[place] = slots - 1
                total += slots * self._count(index + 1, room)
                room[place] = slots
        self._known[index][key] = total
        return total

    def layout(self, number: int) -> list[int]:
        """Return the cards in each place for the *number*-th of :attr:`ways`."""
        room = list(self._sizes)
        places = [0] * len(room)
        for index in range(len(self._cards)):
            for place in self._homes[index]:
                slots = room[place]
                if not slots:
                    continue
                room[place] = slots - 1
                share = slots * self._count(index + 1, room)
                if number < share:
                    number //= slots
                    places[place] |= self._cards[index]
                    break
                number -= share
                room[place] = slots
        return places


def _weights(homes: list[tuple[int, ...]], sizes: list[int]) -> list[list[int]]:
    """For each card, weigh the places so that those alike from there on add up in one digit."""
    weights: list[list[int]] = []
    places = len(sizes)
    profiles = [0] * places
    for index in range(len(homes) - 1, -1, -1):
        profiles = [2 * profiles[place] + int(place in homes[index]) for place in range(places)]
        slots: dict[int, int] = {}
        for place in range(places):
            slots[profiles[place]] = slots.get(profiles[place], 0) + max(sizes[place], 0)
        digits: dict[int, int] = {}
        weight = 1
        for profile, most in slots.items():
            digits[profile] = weight
            weight *= most + 1
        weights.append([digits[profile] for profile in profiles])
    weights.reverse()
    return weights
