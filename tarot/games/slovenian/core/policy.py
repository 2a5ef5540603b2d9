"""What Slovenian Tarok adds to trick play: the Pagat takes a trick that has the trula. Compiled."""

from typing import Final, final

from mypy_extensions import i64

from tarot.cards.core import TRUMP_BITS
from tarot.tricks.core.policy import NONE, PlayPolicy

_PAGAT: Final = 1
_PAGAT_BIT: Final = 1 << _PAGAT
_SKIS_AND_MOND: Final = 1 | 1 << 21
_TRULA: Final = _SKIS_AND_MOND | _PAGAT_BIT


@final
class TarokPolicy(PlayPolicy):
    """Trick play in any contract."""

    def playable(
        self, trumps: i64, suits: i64, seat: i64, led: i64, best: i64, tabled: i64, number: i64
    ) -> tuple[i64, i64]:
        """Return the part of a hand that may be played to a trick."""
        # Only the Pagat can beat these two, but it may no more revoke than another trump.
        needs_pagat = self.must_beat and tabled & _SKIS_AND_MOND == _SKIS_AND_MOND
        if needs_pagat and self.following(trumps, suits, led)[0] & _PAGAT_BIT:
            return _PAGAT_BIT, 0
        return PlayPolicy.playable(self, trumps, suits, seat, led, best, tabled, number)

    def seizing(self, led: i64, tabled: i64) -> i64:
        """Return the Pagat if it takes the trick, or NONE."""
        if tabled & _TRULA != _TRULA or (self.colour and led >= TRUMP_BITS):
            return NONE
        return _PAGAT
