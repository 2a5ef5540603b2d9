"""The rules of trick play, each once, on card values and masks. Compiled.

A trick in progress is two cards: *led*, which set its suit, and *best*, which is winning it. Both
are EXCUSE until it has a suit, since an Excuse on lead sets none and beats nothing.
"""

from typing import Final

from mypy_extensions import i64

from tarot.cards.core import ONE_SUIT, SUIT_BITS, TRUMP_BITS

EXCUSE: Final = 0
PETIT: Final = 1
TWENTY_ONE: Final = 21
EXCUSE_BIT: Final = 1

# What becomes of an Excuse in the last trick; see options.LastExcuse.
CHANGES_SIDES: Final = 0
TO_WINNER: Final = 1
NEVER_LOST: Final = 2

# Where each suit card's suit starts in the mask of suits.
_SUIT_START: Final = bytes(
    [255] * TRUMP_BITS + [card // SUIT_BITS * SUIT_BITS for card in range(4 * SUIT_BITS)]
)
HALF_POINTS: Final = bytes([9, 9] + [1] * 19 + [9] + ([1] * 10 + [3, 5, 7, 9]) * 4)


def is_oudler(card: i64) -> bool:
    """Say whether *card* is the Excuse, the Petit or the 21."""
    return card <= PETIT or card == TWENTY_ONE


def playable(trumps: i64, suits: i64, led: i64, best: i64) -> tuple[i64, i64]:
    """Return the part of a hand that may be played to a trick."""
    if led == EXCUSE:
        return trumps, suits
    if led >= TRUMP_BITS:
        start: i64 = _SUIT_START[led]
        following = suits & (ONE_SUIT << start)
        if following:
            return trumps & EXCUSE_BIT, following
    if trumps <= EXCUSE_BIT:
        return trumps, suits
    if best < TRUMP_BITS:
        higher = trumps >> best << best
        if higher:
            return higher | (trumps & EXCUSE_BIT), 0
    return trumps, 0


def opening_lead(trumps: i64, suits: i64, called: i64) -> tuple[i64, i64]:
    """Return the part of a hand that may open the play once *called* has been called."""
    start: i64 = _SUIT_START[called]
    banned = (ONE_SUIT << start) ^ (1 << (called - TRUMP_BITS))
    if trumps or suits & ~banned:
        return trumps, suits & ~banned
    return trumps, suits


def beats(card: i64, best: i64) -> bool:
    """Say whether *card* takes a trick that *best* is winning."""
    if card < TRUMP_BITS:
        return card != EXCUSE and (best >= TRUMP_BITS or card > best)
    return best == EXCUSE or (card > best and _SUIT_START[card] == _SUIT_START[best])


def excuse_wins(rule: i64, side: i64, winners: i64) -> bool:
    """Say whether an Excuse led to the last trick takes it.

    *side* has a bit for each seat of the leader's side, *winners* for each that has won a trick.
    """
    return rule != NEVER_LOST and not winners & ~side


def keeps_last_excuse(rule: i64, won_trick: bool, won_all: bool) -> bool:
    """Say whether the side that played the Excuse in the last trick keeps it."""
    if rule == CHANGES_SIDES:
        return won_all
    return won_trick or rule == NEVER_LOST
