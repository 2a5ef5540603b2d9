"""What goes on what, worked out once for a set of options. Sets of cards are bare integers here."""

import functools
from typing import Final, final

from tarot.cards import PACK, SUIT_CARDS
from tarot.games.tarto import actions
from tarot.games.tarto.actions import END, Move
from tarot.games.tarto.attributions import matches
from tarot.games.tarto.options import AcesAndPages, Options
from tarot.games.tarto.reconstruction import ATTRIBUTIONS

MAJORS: Final = PACK - SUIT_CARDS
MAJOR_BITS: Final = MAJORS.bits

_TABLES: Final = tuple(actions.table(card) for card in MAJORS)


@final
class Chart:
    """The matches, in lists indexed by a card's value."""

    __slots__ = ("_stacks", "stackable", "targets")

    def __init__(self, rules: Options) -> None:
        table = rules.attributions or ATTRIBUTIONS
        elemental = rules.aces_and_pages is AcesAndPages.ELEMENTAL_TOO
        majors = list(zip(MAJORS, [table[each] for each in rules.numbering.pictures], strict=True))
        self.targets = [0] * len(PACK)
        self.stackable = [0] * len(PACK)
        self._stacks: list[list[tuple[int, Move]]] = [[] for _ in PACK]
        for minor in table.minors:
            card = minor.card
            for onto, major in majors:
                if matches(minor, major, elemental_majors=elemental):
                    self.targets[card.value] |= 1 << onto.value
                    self.stackable[onto.value] |= 1 << card.value
                    self._stacks[card.value].append((1 << onto.value, actions.stack(card, onto)))

    def moves(self, cards: int, tabled: int) -> tuple[Move, ...]:
        """Return every way to play one of *cards*, and then the end of the turn."""
        moves: list[Move] = []
        while cards:
            lowest = cards & -cards
            cards ^= lowest
            value = lowest.bit_length() - 1
            if lowest & MAJOR_BITS:
                moves.append(_TABLES[value])
            for major, move in self._stacks[value]:
                if major & tabled:
                    moves.append(move)
        moves.append(END)
        return tuple(moves)


chart: Final = functools.lru_cache(maxsize=64)(Chart)
