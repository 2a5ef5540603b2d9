"""What Cego adds to trick play: compulsory leads that cannot win, and the Ultimo. Compiled."""

from typing import Final, final

from mypy_extensions import i64

from tarot.cards.core import TRUMP_BITS
from tarot.tricks.core.bits import holds
from tarot.tricks.core.policy import NONE, SUIT_START, PlayPolicy

_GEISS_BIT: Final = 1 << 1


@final
class UltimoPolicy(PlayPolicy):
    """The play ends with the trick in which the 1 falls."""

    def leader(self, leader: i64, winner: i64, tabled: i64, number: i64) -> i64:
        """Return the winner, or NONE once the Ultimo is decided."""
        return NONE if tabled & _GEISS_BIT else winner


@final
class LeadPolicy(PlayPolicy):
    """The taker leads a card of the masks *due* to each of the first tricks, *leads* of them.

    A card so led joins the mask of suit cards that are *powerless*. The 1 need not join them: it is
    the lowest trump, and the defence has more cards than the suits have.
    """

    def __init__(self, strength: bytes, leads: i64, due: tuple[i64, i64], powerless: i64) -> None:
        super().__init__(strength, hooks=True)
        self.leads: Final = leads
        self.due_trumps: Final = due[0]
        self.due_suits: Final = due[1]
        self.powerless: Final = powerless

    def playable(
        self, trumps: i64, suits: i64, seat: i64, led: i64, best: i64, tabled: i64, number: i64
    ) -> tuple[i64, i64]:
        """Return the part of a hand that may be played to a trick."""
        if led == NONE and number < self.leads:
            return trumps & self.due_trumps, suits & self.due_suits
        return self.following(trumps, suits, led)

    def beats(self, card: i64, best: i64) -> bool:
        """Say whether *card* takes a trick that *best* is winning."""
        if best != NONE and SUIT_START[card] == SUIT_START[best]:
            if holds(0, self.powerless, card):
                return False
            if holds(0, self.powerless, best):
                return True
        return PlayPolicy.beats(self, card, best)

    def before(self, seat: i64, card: i64, led: i64, number: i64) -> PlayPolicy:
        """Return the policy once *card* is played."""
        if led != NONE or number >= self.leads or card < TRUMP_BITS:
            return self
        powerless = self.powerless | 1 << (card - TRUMP_BITS)
        return LeadPolicy(self.strength, self.leads, (self.due_trumps, self.due_suits), powerless)

    def winner(self, leader: i64, winner: i64, best: i64, number: i64) -> i64:
        """Return the next seat if nobody could follow or trump a powerless lead."""
        return (leader + 1) % 4 if holds(0, self.powerless, best) else winner

    def leader(self, leader: i64, winner: i64, tabled: i64, number: i64) -> i64:
        """Return the taker again while he owes a lead."""
        return leader if number + 1 < self.leads else winner
