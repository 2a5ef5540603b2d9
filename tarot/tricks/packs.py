"""Packs: which cards a game uses, how they rank and what they count."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Final, final

from tarot.cards import PACK, TRUMPS, Card, CardSet, Rank, Suit
from tarot.errors import InvalidValueError

KINGS: Final = PACK.of_rank(Rank.KING)
TRULL: Final = CardSet([Card.EXCUSE, Card.TRUMP_1, Card.TRUMP_21])
TRUMPS_AND_FOOL: Final = TRUMPS | {Card.EXCUSE}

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

    __slots__ = ("_values", "cards", "order", "strength")

    def __init__(self, trumps: Sequence[Card], pips: int, values: Mapping[Card, int]) -> None:
        runs = [trumps, *(_ranked(suit, pips) for suit in Suit)]
        self.order: Final = tuple(card for run in runs for card in run)
        """Every card: the trumps, then each suit, strongest first."""
        self.cards: Final = CardSet(self.order)
        """The same, as a set."""
        strength = {card: len(run) - place for run in runs for place, card in enumerate(run)}
        self.strength: Final = bytes(strength.get(card, 0) for card in Card)
        """Each card's strength within its suit, indexed by its place in the full pack."""
        self._values: Final = {card: values.get(card, 1) for card in self.order}

    def check(self, cards: Iterable[Card]) -> CardSet:
        """Return *cards* as a set, or raise if one of them is not in this pack."""
        given = CardSet(cards)
        if foreign := given - self.cards:
            raise InvalidValueError(f"not in this game's pack: {foreign}")
        return given

    def count(self, cards: Iterable[Card], group: int = 1) -> int:
        """Return what *cards* count in groups of *group*, in parts of that many to a point.

        A group counts its values, less one for each card but the first. Spread over its cards,
        that is exact for a pile of any size: with ``group=3`` the result is in thirds.
        """
        return sum(group * self._values[card] - (group - 1) for card in self.check(cards))


def _ranked(suit: Suit, pips: int) -> list[Card]:
    numbers = [rank for rank in Rank if rank not in _COURTS]
    if suit in (Suit.SPADES, Suit.CLUBS):
        numbers.reverse()
    return [Card.of(suit, rank) for rank in (*_COURTS, *numbers[:pips])]


def fool_high(pips: int) -> Pack:
    """Return a pack of central Europe: the Fool is the top trump, and the trull counts as kings."""
    return Pack((Card.EXCUSE, *reversed(TRUMPS)), pips, {**COURT_VALUES, **dict.fromkeys(TRULL, 5)})


def first_held(hand: CardSet, *choices: CardSet) -> CardSet:
    """Return what *hand* holds of the first of *choices* that it has: a discard's last resorts."""
    return next((held for choice in choices if (held := hand & choice)), CardSet())
