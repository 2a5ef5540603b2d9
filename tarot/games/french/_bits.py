"""Counting and finding the cards of a mask. Compiled."""

from typing import Final

from mypy_extensions import i64

from tarot.cards._masks import ONE_SUIT, SUIT_BITS, TRUMP_BITS

# The first 58 powers of two leave different remainders when divided by 59.
_MODULUS: Final = 59
_LOGARITHMS: Final = bytes(
    [0, *sorted(range(_MODULUS - 1), key=lambda power: pow(2, power, _MODULUS))]
)
_TOPS: Final = b"\0" + b"".join([bytes([bit]) * (1 << bit) for bit in range(SUIT_BITS)])


def lowest(mask: i64) -> i64:
    """Return the number of the lowest bit of *mask*, which must have one."""
    return _LOGARITHMS[(mask & -mask) % _MODULUS]


def highest(run: i64) -> i64:
    """Return the number of the highest bit of the trumps or of one suit; 0 if there is none."""
    if run > ONE_SUIT:
        return SUIT_BITS + _TOPS[run >> SUIT_BITS]
    return _TOPS[run]


def size(mask: i64) -> i64:
    """Return the number of cards in one mask."""
    mask -= mask >> 1 & 0x55555555555555
    mask = (mask & 0x33333333333333) + (mask >> 2 & 0x33333333333333)
    mask = (mask + (mask >> 4)) & 0x0F0F0F0F0F0F0F
    mask += mask >> 8
    mask += mask >> 16
    return (mask + (mask >> 32)) & 0x7F


def first_card(trumps: i64, suits: i64) -> i64:
    """Return the first card, in pack order, of two masks."""
    return lowest(trumps) if trumps else TRUMP_BITS + lowest(suits)


def without(trumps: i64, suits: i64, card: i64) -> tuple[i64, i64]:
    """Return two masks less *card*."""
    if card < TRUMP_BITS:
        return trumps & ~(1 << card), suits
    return trumps, suits & ~(1 << (card - TRUMP_BITS))
