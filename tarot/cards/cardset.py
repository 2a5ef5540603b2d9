"""An immutable set of cards."""

import functools
from collections.abc import Callable, Iterable, Iterator, Set
from typing import Any, Final, final

import attrs

from tarot.cards.card import CARDS, Card, Rank, Suit, parse_cards
from tarot.cards.core import (
    ALL_TRUMP_BITS,
    ONE_SUIT,
    SUIT_BITS,
    TRUMP_BITS,
    unpack_bits,
    wrap,
)
from tarot.cards.notebook import picture
from tarot.errors import InvalidValueError, quote, wrong_type

_ALL_BITS: Final = (1 << len(CARDS)) - 1


@final
@attrs.frozen(init=False, eq=False, repr=False, weakref_slot=False, getstate_setstate=False)
class CardSet(Set[Card]):
    """An immutable set of cards, with set operators. It holds nothing but cards.

    It iterates in pack order: the Excuse, the trumps from 1, then spades, hearts, diamonds and
    clubs, each from the ace to the king.

    >>> hand = CardSet.parse("HK T21 EX H2")
    >>> hand - {Card.EXCUSE}
    CardSet.parse('T21 H2 HK')
    >>> len(hand.of_suit(Suit.HEARTS))
    2
    """

    bits: int
    """The set as an integer, with bit ``card.value`` set for each card."""

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        object.__setattr__(self, "bits", _bits_of(cards))

    @classmethod
    def parse(cls, text: str) -> "CardSet":
        """Read codes set apart by spaces or commas. No card may come twice."""
        return cls(parse_cards(text))

    @classmethod
    def from_bits(cls, bits: int) -> "CardSet":
        """Invert :attr:`bits`."""
        if type(bits) is not int:
            raise wrong_type("bits", "an integer", bits)
        if not 0 <= bits <= _ALL_BITS:
            raise InvalidValueError(f"a set of cards has 78 bits, and {quote(bits)} does not fit")
        return _wrap(bits)

    def of_suit(self, suit: Suit) -> "CardSet":
        """Return the cards of one suit."""
        if not isinstance(suit, Suit):
            raise wrong_type("suit", "a Suit", suit)
        return _wrap(self.bits & _SUIT_BITS[suit])

    def of_rank(self, *ranks: Rank) -> "CardSet":
        """Return the suit cards of these ranks."""
        return self & CardSet(Card.of(suit, rank) for rank in ranks for suit in Suit)

    def __contains__(self, card: object) -> bool:
        return isinstance(card, Card) and self.bits >> card._value_ & 1 == 1

    def __iter__(self) -> Iterator[Card]:
        return iter(unpack_bits(self.bits))

    def __reversed__(self) -> Iterator[Card]:
        return reversed(tuple(self))

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __bool__(self) -> bool:
        return self.bits != 0

    def __and__(self, other: Set[Any]) -> "CardSet":
        return _wrap(self.bits & _bits_of(other))

    def __or__(self, other: Set[Card]) -> "CardSet":  # type: ignore[override]
        return _wrap(self.bits | _bits_of(other))

    def __sub__(self, other: Set[Any]) -> "CardSet":
        return _wrap(self.bits & ~_bits_of(other))

    def __xor__(self, other: Set[Card]) -> "CardSet":  # type: ignore[override]
        return _wrap(self.bits ^ _bits_of(other))

    def __le__(self, other: Set[Any]) -> bool:
        if type(other) is CardSet:
            return not self.bits & ~other.bits
        return super().__le__(other)

    def __ge__(self, other: Set[Any]) -> bool:
        if type(other) is CardSet:
            return not other.bits & ~self.bits
        return super().__ge__(other)

    def __eq__(self, other: object) -> bool:
        if type(other) is CardSet:
            return self.bits == other.bits
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(frozenset(self))  # The two compare equal, so they must hash alike.

    def __reduce__(self) -> tuple[object, ...]:
        return CardSet.from_bits, (self.bits,)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"CardSet.parse({str(self)!r})"

    def _repr_svg_(self) -> str:
        return picture("hand", self)


_wrap: Final[Callable[[int], CardSet]] = functools.partial(wrap, CardSet)


def _bits_of(cards: Iterable[Card]) -> int:
    if type(cards) is CardSet:
        return cards.bits
    if type(cards) not in (list, tuple) and (
        isinstance(cards, str) or not isinstance(cards, Iterable)
    ):
        raise wrong_type("a set of cards", "made of cards (CardSet.parse reads text)", cards)
    bits = 0
    for card in cards:
        if type(card) is not Card:
            raise wrong_type("each member of a CardSet", "a Card", card)
        bits |= 1 << card._value_
    return bits


def to_masks(cards: CardSet) -> tuple[int, int]:
    """Split *cards* into the compiled core's two words: trumps, then suits."""
    return cards.bits & ALL_TRUMP_BITS, cards.bits >> TRUMP_BITS


def from_masks(trumps: int, suits: int) -> CardSet:
    """Invert :func:`to_masks`."""
    return _wrap(trumps | suits << TRUMP_BITS)


_SUIT_BITS: Final = {suit: ONE_SUIT << (TRUMP_BITS + SUIT_BITS * n) for n, suit in enumerate(Suit)}

PACK: Final = _wrap(_ALL_BITS)
TRUMPS: Final[CardSet] = _wrap(ALL_TRUMP_BITS) - {Card.EXCUSE}
SUIT_CARDS: Final = PACK - _wrap(ALL_TRUMP_BITS)
