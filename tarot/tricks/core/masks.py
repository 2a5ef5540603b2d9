"""Sets of cards and of seats as machine words, behind named functions. Compiled.

The rules of trick play run at every card, so they use these, which make no object. A card is its
``value`` here. Rules that run a few times a deal use :class:`~tarot.CardSet`.
"""

from typing import Final, TypeAlias

from mypy_extensions import i64

from tarot.cards.core import (
    ALL_TRUMP_BITS,
    EACH_BYTE,
    ONE_SUIT,
    SUIT_BITS,
    TRUMP_BITS,
    CardSet,
    running_sizes,
)
from tarot.cards.core import Masks as Masks
from tarot.cards.core import size as size

# A set of seats.
Seats: TypeAlias = i64

NONE: Final = -1
"""No card, or no seat."""
FOOL: Final = 0
PAGAT: Final = 1

NOBODY: Final = 0

# Where each card's suit starts in the mask of suits. The trumps are a suit of their own.
_SUIT_START: Final = bytes(
    [255] * TRUMP_BITS + [card // SUIT_BITS * SUIT_BITS for card in range(4 * SUIT_BITS)]
)


def no_cards() -> Masks:
    """Return the empty set."""
    return 0, 0


def is_trump(card: i64) -> bool:
    """Say whether *card* is a trump or the Fool."""
    return card < TRUMP_BITS


def same_suit(one: i64, other: i64) -> bool:
    """Say whether two cards are of one suit, or both trumps."""
    return _SUIT_START[one] == _SUIT_START[other]


def only(card: i64) -> Masks:
    """Return the set of one card."""
    if card < TRUMP_BITS:
        return 1 << card, 0
    return 0, 1 << (card - TRUMP_BITS)


def with_card(cards: Masks, card: i64) -> Masks:
    """Return *cards* with *card* added."""
    if card < TRUMP_BITS:
        return cards[0] | 1 << card, cards[1]
    return cards[0], cards[1] | 1 << (card - TRUMP_BITS)


def whole_suit(card: i64) -> Masks:
    """Return every card of the suit of *card*; for a trump, all the trumps and the Fool."""
    if card < TRUMP_BITS:
        return ALL_TRUMP_BITS, 0
    start: i64 = _SUIT_START[card]
    return 0, ONE_SUIT << start


def trumps_above(trump: i64) -> Masks:
    """Return the trumps whose numbers are higher than that of *trump*."""
    return ALL_TRUMP_BITS >> (trump + 1) << (trump + 1), 0


def trumps_in(cards: Masks) -> Masks:
    """Return the trumps of *cards*, with the Fool."""
    return cards[0], 0


def suit_cards_in(cards: Masks) -> Masks:
    """Return those of *cards* that belong to one of the four suits."""
    return 0, cards[1]


def has(cards: Masks, card: i64) -> bool:
    """Say whether *card* is among *cards*."""
    return holds(cards[0], cards[1], card)


def any_of(cards: Masks) -> bool:
    """Say whether there is any card in *cards*."""
    return cards[0] | cards[1] != 0


def same(one: Masks, other: Masks) -> bool:
    """Say whether two sets have the same cards."""
    return one[0] == other[0] and one[1] == other[1]


def union(one: Masks, other: Masks) -> Masks:
    """Return the cards that are in either set."""
    return one[0] | other[0], one[1] | other[1]


def common(one: Masks, other: Masks) -> Masks:
    """Return the cards that are in both sets."""
    return one[0] & other[0], one[1] & other[1]


def less(cards: Masks, unwanted: Masks) -> Masks:
    """Return *cards* without those that are *unwanted*."""
    return cards[0] & ~unwanted[0], cards[1] & ~unwanted[1]


def or_else(preferred: Masks, others: Masks) -> Masks:
    """Return the *preferred* cards if there is any, and else the *others*."""
    if any_of(preferred):
        return preferred
    return others


def count(cards: Masks) -> i64:
    """Return the number of *cards*."""
    return size(cards[0]) + size(cards[1])


def first(cards: Masks) -> i64:
    """Return the first of *cards* in pack order. The set must not be empty."""
    return first_card(cards[0], cards[1])


def without_first(cards: Masks) -> Masks:
    """Return *cards* without their :func:`first`."""
    if cards[0]:
        return cards[0] & cards[0] - 1, cards[1]
    return 0, cards[1] & cards[1] - 1


def highest_trump(cards: Masks) -> i64:
    """Return the trump of *cards* that has the highest number."""
    return highest(cards[0])


def card_at(cards: Masks, place: i64) -> i64:
    """Return the card at index *place* of *cards*, in pack order."""
    trumps = size(cards[0])
    if place < trumps:
        return nth(cards[0], place)
    return TRUMP_BITS + nth(cards[1], place - trumps)


def masks_of(cards: CardSet) -> Masks:
    """Return *cards* as masks. ``card_set`` is the inverse."""
    return cards._masks


def alone(seat: i64) -> Seats:
    """Return the set of one seat."""
    return 1 << seat


def team(seat: i64, partner: int | None) -> Seats:
    """Return the set of a seat and its *partner*, if it has one."""
    if partner is None:
        return alone(seat)
    return alone(seat) | alone(partner)


def joined(seats: Seats, seat: i64) -> Seats:
    """Return *seats* with *seat* added."""
    return seats | alone(seat)


def all_but(seats: Seats, players: i64) -> Seats:
    """Return the other seats of a table of *players*."""
    return (1 << players) - 1 & ~seats


def among(seat: i64, seats: Seats) -> bool:
    """Say whether *seat* is one of *seats*."""
    return seats >> seat & 1 == 1


def how_many(seats: Seats) -> i64:
    """Return the number of *seats*."""
    return size(seats)


def seats_with(counts: tuple[int, ...], wanted: int) -> Seats:
    """Return the seats whose entry in *counts* is *wanted*."""
    seats: Seats = NOBODY
    for seat in range(len(counts)):
        if counts[seat] == wanted:
            seats = joined(seats, seat)
    return seats


# Counting and finding the bits of one mask.

# Products here may overflow once compiled, but only in bits that are then masked off.
# Each shift of a de Bruijn sequence has different top six bits.
_DE_BRUIJN: Final = 0x03F79D71B4CB0A89
_SHIFTS: Final = bytes(sorted(range(64), key=lambda shift: _DE_BRUIJN << shift >> 58 & 63))
_TOPS: Final = b"\0" + b"".join([bytes([bit]) * (1 << bit) for bit in range(SUIT_BITS)])
# The bits of each byte, lowest first, padded to eight.
_BITS: Final = b"".join(
    [bytes([bit for bit in range(8) if byte >> bit & 1]).ljust(8) for byte in range(256)]
)


def lowest(mask: i64) -> i64:
    """Return the number of the lowest bit of *mask*, which must have one."""
    return _SHIFTS[(mask & -mask) * _DE_BRUIJN >> 58 & 63]


def highest(run: i64) -> i64:
    """Return the number of the highest bit in a mask of trumps, or of one suit; 0 if empty."""
    if run > ONE_SUIT:
        return SUIT_BITS + _TOPS[run >> SUIT_BITS]
    return _TOPS[run]


def nth(mask: i64, skip: i64) -> i64:
    """Return the number of set bit *skip* of *mask*, counting from 0. Branching would be slower."""
    sizes = running_sizes(mask)
    passed = ((skip + 0x80) * EACH_BYTE - sizes) >> 7 & EACH_BYTE
    start = (passed * EACH_BYTE >> 48 & 0xFF) * 8
    skip -= sizes << 8 >> start & 0xFF
    bit: i64 = _BITS[(mask >> start & 0xFF) * 8 + skip]
    return start + bit


def first_card(trumps: i64, suits: i64) -> i64:
    """Return the first card, in pack order, of two masks."""
    return lowest(trumps) if trumps else TRUMP_BITS + lowest(suits)


def holds(trumps: i64, suits: i64, card: i64) -> bool:
    """Say whether *card* is in two masks."""
    return (trumps >> card if card < TRUMP_BITS else suits >> (card - TRUMP_BITS)) & 1 == 1


def without(trumps: i64, suits: i64, card: i64) -> tuple[i64, i64]:
    """Return two masks without *card*."""
    if card < TRUMP_BITS:
        return trumps & ~(1 << card), suits
    return trumps, suits & ~(1 << (card - TRUMP_BITS))
