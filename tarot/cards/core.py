"""An immutable set of cards, held as two machine words. Compiled.

The mask *trumps* has bit n for trump n, and bit 0 for the Excuse. The mask *suits* has 14 bits for
each suit, with the ace lowest.

One 78-bit integer would be simpler, but compiled code could not keep it in a register.
"""

import _abc
from collections.abc import Iterable, Iterator, Set
from typing import Any, Final, TypeAlias, final

from mypy_extensions import i64

from tarot.cards.card import CARDS, CODES, Card, Rank, Suit, parse_cards
from tarot.errors import InvalidValueError, quote, wrong_type

# A set's two masks. Being a tuple, this is true even for an empty set.
# mypyc cannot read a constant of this type, so declare constants as CardSets.
Masks: TypeAlias = tuple[i64, i64]

COMPILED: Final[bool] = not __file__.endswith((".py", ".pyc"))

TRUMP_BITS: Final = 22
ALL_TRUMP_BITS: Final = (1 << TRUMP_BITS) - 1
SUIT_BITS: Final = 14
ONE_SUIT: Final = (1 << SUIT_BITS) - 1

EACH_BYTE: Final = 0x01010101010101

_CARD: Final[object] = Card
_CODES: Final = CODES
_SUITS: Final = tuple(Suit)
_NO_CARDS: Final[Iterable[Card]] = ()
_HALF_TRUMPS: Final = 11
_LOW_TRUMPS: Final = (1 << _HALF_TRUMPS) - 1

# The pack is cut into six runs: low trumps, high trumps and the four suits. _HOLDINGS caches the
# cards of each subset of a run. Filled in advance, it would take 7 MB and slow the import.
_RUN_STARTS: Final = (0, _HALF_TRUMPS, *range(TRUMP_BITS, len(CARDS), SUIT_BITS))
_RUN: Final = 1 << SUIT_BITS
_HOLDINGS: Final[list[tuple[Card, ...]]] = [()] * (_RUN * len(_RUN_STARTS))


def _fill(key: i64) -> tuple[Card, ...]:
    start = _RUN_STARTS[key >> SUIT_BITS]
    _HOLDINGS[key] = tuple([CARDS[start + n] for n in range(SUIT_BITS) if key >> n & 1])
    return _HOLDINGS[key]


def unpack(trumps: i64, suits: i64) -> tuple[Card, ...]:
    """Return the cards of two masks, in pack order."""
    cards: tuple[Card, ...] = ()
    if trumps:
        if key := trumps & _LOW_TRUMPS:
            cards = _HOLDINGS[key] or _fill(key)
        if trumps > _LOW_TRUMPS:
            key = _RUN + (trumps >> _HALF_TRUMPS)
            cards = cards + (_HOLDINGS[key] or _fill(key))
    run: i64 = 2 * _RUN
    while suits:
        if holding := suits & ONE_SUIT:
            key = run + holding
            cards = cards + (_HOLDINGS[key] or _fill(key))
        suits >>= SUIT_BITS
        run += _RUN
    return cards


def size(mask: i64) -> i64:
    """Return the number of cards in one mask."""
    # In compiled code, int.bit_count would first allocate a Python integer.
    return running_sizes(mask) >> 48 & 0xFF if COMPILED else _bit_count(mask)


def _bit_count(mask: i64) -> i64:
    return int(mask).bit_count()


def running_sizes(mask: i64) -> i64:
    """Return, in each of seven bytes, the number of bits in that byte of *mask* and below."""
    mask -= mask >> 1 & 0x55 * EACH_BYTE
    mask = (mask & 0x33 * EACH_BYTE) + (mask >> 2 & 0x33 * EACH_BYTE)
    return ((mask + (mask >> 4)) & 0x0F * EACH_BYTE) * EACH_BYTE


@final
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

    __slots__ = ("_masks",)

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self._masks: Masks = _masks_of(cards)

    # With Any in an annotation, mypyc leaves the type to our own check, whose error is clearer.
    @classmethod
    def parse(cls, text: str | Any) -> "CardSet":
        """Read codes separated by spaces or commas. No card may come twice."""
        return CardSet(parse_cards(text))

    @classmethod
    def from_bits(cls, bits: int | Any) -> "CardSet":
        """Invert :attr:`bits`."""
        if type(bits) is not int:
            raise wrong_type("bits", "an integer", bits)
        if not 0 <= bits < 1 << len(CARDS):
            raise InvalidValueError(f"a set of cards has 78 bits, and {quote(bits)} does not fit")
        return card_set((bits & ALL_TRUMP_BITS, bits >> TRUMP_BITS))

    @property
    def bits(self) -> int:
        """The set as an integer, with bit ``card.value`` set for each card."""
        return int(self._masks[0]) | int(self._masks[1]) << TRUMP_BITS

    def of_suit(self, suit: Suit) -> "CardSet":
        """Return the cards of one suit."""
        given: object = suit
        if not isinstance(given, Suit):
            raise wrong_type("suit", "a Suit", suit)
        start: i64 = SUIT_BITS * _SUITS.index(suit)
        return card_set((0, self._masks[1] & ONE_SUIT << start))

    def of_rank(self, *ranks: Rank) -> "CardSet":
        """Return the suit cards of these ranks."""
        return self & CardSet([Card.of(suit, rank) for rank in ranks for suit in _SUITS])

    def isdisjoint(self, other: Iterable[object]) -> bool:
        """Say whether none of the *other* cards is here."""
        if isinstance(other, CardSet):
            return self._masks[0] & other._masks[0] | self._masks[1] & other._masks[1] == 0
        return not any([card in self for card in other])  # noqa: C419

    def __contains__(self, card: object) -> bool:
        if type(card) is not _CARD:
            return False
        value: i64 = card._value_  # type: ignore[attr-defined]
        if value < TRUMP_BITS:
            return self._masks[0] >> value & 1 == 1
        return self._masks[1] >> (value - TRUMP_BITS) & 1 == 1

    def __iter__(self) -> Iterator[Card]:
        return iter(unpack(self._masks[0], self._masks[1]))

    def __reversed__(self) -> Iterator[Card]:
        return reversed(unpack(self._masks[0], self._masks[1]))

    def __len__(self) -> int:
        return size(self._masks[0]) + size(self._masks[1])

    def __bool__(self) -> bool:
        return self._masks[0] | self._masks[1] != 0

    def __and__(self, other: Set[object]) -> "CardSet":
        trumps, suits = _masks_of(other)
        return card_set((self._masks[0] & trumps, self._masks[1] & suits))

    def __or__(self, other: Set[Card]) -> "CardSet":  # type: ignore[override]
        trumps, suits = _masks_of(other)
        return card_set((self._masks[0] | trumps, self._masks[1] | suits))

    def __sub__(self, other: Set[object]) -> "CardSet":
        trumps, suits = _masks_of(other)
        return card_set((self._masks[0] & ~trumps, self._masks[1] & ~suits))

    def __xor__(self, other: Set[Card]) -> "CardSet":  # type: ignore[override]
        trumps, suits = _masks_of(other)
        return card_set((self._masks[0] ^ trumps, self._masks[1] ^ suits))

    def __rand__(self, other: Set[object]) -> "CardSet":
        return CardSet([card for card in other if isinstance(card, Card) and card in self])

    def __ror__(self, other: Set[Card]) -> "CardSet":
        return self | other

    def __rsub__(self, other: Set[Card]) -> "CardSet":
        return CardSet(other) - self

    def __rxor__(self, other: Iterable[Any]) -> "CardSet":
        return self ^ CardSet(other)

    def __le__(self, other: Set[object]) -> bool:
        if isinstance(other, CardSet):
            return self._masks[0] & ~other._masks[0] | self._masks[1] & ~other._masks[1] == 0
        return frozenset(self) <= other

    def __ge__(self, other: Set[object]) -> bool:
        return other <= self if isinstance(other, CardSet) else frozenset(self) >= other

    def __lt__(self, other: Set[object]) -> bool:
        return self <= other and len(self) < len(other)

    def __gt__(self, other: Set[object]) -> bool:
        return self >= other and len(self) > len(other)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, CardSet):
            return self._masks[0] == other._masks[0] and self._masks[1] == other._masks[1]
        return frozenset(self) == other if isinstance(other, Set) else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset(self))  # A frozenset of the same cards is equal to this set.

    def __reduce__(self) -> tuple[object, ...]:
        return CardSet.from_bits, (self.bits,)

    def __str__(self) -> str:
        return " ".join([_CODES[card._value_] for card in unpack(self._masks[0], self._masks[1])])

    def __repr__(self) -> str:
        return f"CardSet.parse({str(self)!r})"

    def _repr_svg_(self) -> str:
        from tarot.svg import hand

        return hand(self)


if COMPILED:
    # mypyc skips this step of making an abstract class. CardSet would then share Set's cache of
    # subclasses, and isinstance would give wrong answers for both.
    _abc._abc_init(CardSet)


def card_set(masks: Masks) -> CardSet:
    """Return the set of these *masks*, with no check."""
    cards = CardSet(_NO_CARDS)
    cards._masks = masks
    return cards


def _masks_of(cards: Iterable[Any]) -> Masks:
    if isinstance(cards, CardSet):
        return cards._masks
    trumps: i64 = 0
    suits: i64 = 0
    if cards is _NO_CARDS:
        return trumps, suits
    if type(cards) is not list and type(cards) is not tuple:
        _check_iterable(cards)
    for card in cards:
        if type(card) is not _CARD:
            raise wrong_type("each member of a CardSet", "a Card", card)
        value: i64 = card._value_
        if value < TRUMP_BITS:
            trumps |= 1 << value
        else:
            suits |= 1 << (value - TRUMP_BITS)
    return trumps, suits


def _check_iterable(cards: object) -> None:
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        raise wrong_type("a set of cards", "made of cards (CardSet.parse reads text)", cards)


PACK: Final = CardSet(CARDS)
TRUMPS: Final = CardSet(CARDS[1:TRUMP_BITS])
SUIT_CARDS: Final = CardSet(CARDS[TRUMP_BITS:])
