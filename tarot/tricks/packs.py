"""Packs: which cards a game uses, how they rank and what they count."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Final, final

from tarot.cards import TRUMPS, Card, CardSet, Rank, Suit
from tarot.errors import InvalidValueError
from tarot.tricks.core.cards import TRULL, Worth

_COURTS: Final = {Rank.KING: 5, Rank.QUEEN: 4, Rank.KNIGHT: 3, Rank.JACK: 2}
COURT_VALUES: Final[Mapping[Card, int]] = MappingProxyType(
    {Card.of(suit, rank): value for suit in Suit for rank, value in _COURTS.items()}
)


@final
class Pack:
    """The cards of a game.

    *trumps* run from the strongest down. Each suit keeps its courts and its best *pips*: from the
    ten down in the black suits, from the ace down in the red. A card not in *values* counts 1.
    """

    __slots__ = ("_worth", "cards", "order", "strength")

    order: tuple[Card, ...]
    """Every card: the trumps, then each suit, strongest first."""
    cards: CardSet
    """The same, as a set."""
    strength: bytes
    """Each card's strength within its suit, indexed by its place in the full pack."""

    def __init__(self, trumps: Sequence[Card], pips: int, values: Mapping[Card, int]) -> None:
        self._rank([trumps, *(_ranked(suit, pips) for suit in Suit)], values)

    @classmethod
    def from_order(
        cls, runs: Iterable[Sequence[Card | CardSet]], values: Mapping[Card, int]
    ) -> "Pack":
        """Return a pack with any ranking. *runs* are the trumps and each suit, strongest first.

        The cards of a set in a run are equal, and the later of two takes the trick.

        >>> from tarot import parse_cards
        >>> runs = [[Card.TRUMP_6, CardSet.parse("T2 T3")], parse_cards("HK H10 H1")]
        >>> pack = Pack.from_order(runs, {Card.KING_OF_HEARTS: 5})
        >>> [pack.strength[card.value] for card in pack.order], pack.count(pack.cards)
        ([2, 1, 1, 3, 2, 1], 10)
        """
        pack = cls.__new__(cls)
        pack._rank(runs, values)
        return pack

    def _rank(self, runs: Iterable[Sequence[Card | CardSet]], values: Mapping[Card, int]) -> None:
        ranked = [
            (card, len(run) - place)
            for run in runs
            for place, equals in enumerate(run)
            for card in (equals if isinstance(equals, CardSet) else (equals,))
        ]
        self.order = tuple(card for card, _ in ranked)
        self.cards = CardSet(self.order)
        if len(self.cards) < len(self.order):
            raise InvalidValueError("a card is in the pack twice")
        strength = dict(ranked)
        self.strength = bytes(strength.get(card, 0) for card in Card)
        self._worth = Worth(bytes(values.get(card, 1) - 1 for card in Card))

    def check(self, cards: Iterable[Card]) -> CardSet:
        """Return *cards* as a set, or raise if one of them is not in this pack."""
        given = cards if type(cards) is CardSet else CardSet(cards)
        if given.bits & ~self.cards.bits:
            raise InvalidValueError(f"not in this game's pack: {given - self.cards}")
        return given

    def count(self, cards: Iterable[Card], group: int = 1) -> int:
        """Return what *cards* count in groups of *group*, in units of 1/*group* of a point.

        The result is the sum of ``group * (value - 1) + 1`` over the cards. That is exact for a
        pile of any size: with ``group=3`` it is in thirds of a point.
        """
        return self._worth.count(self.check(cards), group)


def weakest_first(order: tuple[Card, ...]) -> dict[Card, int]:
    """Return each card's place in a hand as players sort it, from a pack's *order*."""
    runs = itertools.groupby(order, key=lambda card: card.suit)
    cards = (card for _, run in runs for card in reversed(list(run)))
    return {card: place for place, card in enumerate(cards)}


def _ranked(suit: Suit, pips: int) -> list[Card]:
    numbers = [rank for rank in Rank if rank not in _COURTS]
    if suit in (Suit.SPADES, Suit.CLUBS):
        numbers.reverse()
    return [Card.of(suit, rank) for rank in (*_COURTS, *numbers[:pips])]


def fool_high(pips: int) -> Pack:
    """Return a pack of central Europe: the Fool is the top trump, and the trull counts as kings."""
    return Pack((Card.EXCUSE, *reversed(TRUMPS)), pips, {**COURT_VALUES, **dict.fromkeys(TRULL, 5)})
