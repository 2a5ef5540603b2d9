"""Cards as two machine words, for the compiled core.

*trumps* has bit n for trump n and bit 0 for the Excuse; *suits* has 14 bits a suit, ace lowest.
One 78-bit integer would be simpler, but compiled code could not keep it in a register.
"""

from collections.abc import Callable
from typing import Any, Final

from mypy_extensions import i64

from tarot.cards.card import CARDS, Card

COMPILED: Final[bool] = not __file__.endswith((".py", ".pyc"))

TRUMP_BITS: Final = 22
ALL_TRUMP_BITS: Final = (1 << TRUMP_BITS) - 1
SUIT_BITS: Final = 14
ONE_SUIT: Final = (1 << SUIT_BITS) - 1

_HALF_TRUMPS: Final = 11
_LOW_TRUMPS: Final = (1 << _HALF_TRUMPS) - 1

# The pack in six runs: the low trumps, the high trumps and the suits. _HOLDINGS has the cards for
# each part of each run, filled as they are met: in full it would take 7 MB and slow the import.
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


def unpack_bits(bits: int) -> tuple[Card, ...]:
    """Return the cards of a set's *bits*, in pack order."""
    return unpack(bits & ALL_TRUMP_BITS, bits >> TRUMP_BITS)


_new: Final[Callable[[Any], Any]] = object.__new__


def wrap(kind: Any, bits: int) -> Any:
    """Return the card set of these *bits*. *kind* is its class, which is built on this module."""
    cards = _new(kind)
    object.__setattr__(cards, "bits", bits)
    return cards
