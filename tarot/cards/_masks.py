"""Cards as two machine words, for the compiled core.

*trumps* has bit n for trump n and bit 0 for the Excuse; *suits* has 14 bits a suit, ace lowest.
One 78-bit integer would be simpler, but compiled code could not keep it in a register.
"""

from typing import Final

from mypy_extensions import i64

from tarot.cards.card import CARDS, Card

COMPILED: Final[bool] = not __file__.endswith((".py", ".pyc"))

TRUMP_BITS: Final = 22
ALL_TRUMP_BITS: Final = (1 << TRUMP_BITS) - 1
SUIT_BITS: Final = 14
ONE_SUIT: Final = (1 << SUIT_BITS) - 1

_HALF_TRUMPS: Final = 11
_LOW_TRUMPS: Final = (1 << _HALF_TRUMPS) - 1

# The cards for each holding in one suit or half the trumps. Filled as they are met: in full they
# would take 7 MB and slow the import.
_RUNS: Final[dict[int, tuple[Card, ...]]] = {}


def _run(first: i64, holding: i64) -> tuple[Card, ...]:
    key = holding << 7 | first
    run = _RUNS.get(key)
    if run is None:
        run = _RUNS[key] = tuple([CARDS[first + n] for n in range(SUIT_BITS) if holding >> n & 1])
    return run


def unpack(trumps: i64, suits: i64) -> tuple[Card, ...]:
    """Return the cards of two masks, in pack order."""
    cards: tuple[Card, ...] = ()
    if trumps & _LOW_TRUMPS:
        cards = _run(0, trumps & _LOW_TRUMPS)
    if trumps > _LOW_TRUMPS:
        cards += _run(_HALF_TRUMPS, trumps >> _HALF_TRUMPS)
    first: i64 = TRUMP_BITS
    while suits:
        if suits & ONE_SUIT:
            cards += _run(first, suits & ONE_SUIT)
        suits >>= SUIT_BITS
        first += SUIT_BITS
    return cards
