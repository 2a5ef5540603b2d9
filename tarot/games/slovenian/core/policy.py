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
    """Trick play in any contract.

    If the trula must fall in an *order*, that has a mask of the cards allowed in each place, and
    *fallen* counts those that have kept to it in this trick.
    """

    def __init__(
        self,
        strength: bytes,
        colour: bool,
        must_beat: bool,
        held: tuple[int, int],
        order: tuple[int, ...],
        fallen: i64 = 0,
    ) -> None:
        super().__init__(strength, colour=colour, must_beat=must_beat, held=held, hooks=bool(order))
        self.order: Final = order
        self.fallen: Final = fallen

    def before(self, seat: i64, card: i64, led: i64, number: i64) -> PlayPolicy:
        """Return the policy once *card* has fallen."""
        fallen: i64 = 0 if led == NONE else self.fallen
        if card < TRUMP_BITS and fallen < len(self.order) and self.order[fallen] >> card & 1:
            fallen += 1
        if fallen == self.fallen:
            return self
        held: tuple[int, int] = self.held_trumps, self.held_suits
        return TarokPolicy(self.strength, self.colour, self.must_beat, held, self.order, fallen)

    def playable(
        self, trumps: i64, suits: i64, seat: i64, led: i64, best: i64, tabled: i64, number: i64
    ) -> tuple[i64, i64]:
        """Return the part of a hand that may be played to a trick."""
        # Only the Pagat can beat these two, but it may no more revoke than another trump.
        needs_pagat = self.must_beat and tabled & _SKIS_AND_MOND == _SKIS_AND_MOND
        in_order = not self.hooks or self.fallen == 2
        if needs_pagat and in_order and self.following(trumps, suits, led)[0] & _PAGAT_BIT:
            return _PAGAT_BIT, 0
        return PlayPolicy.playable(self, trumps, suits, seat, led, best, tabled, number)

    def seizing(self, led: i64, tabled: i64) -> i64:
        """Return the Pagat if it takes the trick, or NONE."""
        if tabled & _TRULA != _TRULA or (self.colour and led >= TRUMP_BITS):
            return NONE
        return _PAGAT if not self.hooks or self.fallen == 3 else NONE
