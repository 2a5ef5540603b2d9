"""Troggu's Fool, which is the top trump until its holder withholds it. Compiled."""

from typing import Final, final

from mypy_extensions import i64

from tarot.cards.core import TRUMP_BITS
from tarot.tricks.core.policy import FOOL, NONE, SUIT_START, PlayPolicy


@final
class FoolPolicy(PlayPolicy):
    """Trick play in which the seats in the mask *trumpless* have failed to trump.

    Whoever has failed to trump and still holds the Fool has withheld it. That follows from the
    cards on the table, so the policy holds no secret.
    """

    def __init__(self, strength: bytes, trumpless: i64 = 0, excuse: bool = False) -> None:
        super().__init__(strength, excuse=excuse, hooks=True)
        self.trumpless: Final = trumpless

    def playable(
        self, trumps: i64, suits: i64, seat: i64, led: i64, best: i64, tabled: i64, number: i64
    ) -> tuple[i64, i64]:
        """Return the part of the hand of *seat* that may be played to a trick."""
        if trumps == 1 and suits and self.trumpless >> seat & 1:
            return self.following(0, suits, led)
        allowed = self.following(trumps, suits, led)
        if allowed[0] == 1 and not allowed[1]:
            return trumps, suits
        return allowed

    def before(self, seat: i64, card: i64, led: i64, number: i64) -> PlayPolicy:
        """Return the policy that judges *card*, and all that follows."""
        if self.trumpless >> seat & 1:
            return FoolPolicy(self.strength, self.trumpless, True) if card == FOOL else self
        if led != NONE and card >= TRUMP_BITS and SUIT_START[card] != SUIT_START[led]:
            return FoolPolicy(self.strength, self.trumpless | 1 << seat, self.excuse)
        return self
