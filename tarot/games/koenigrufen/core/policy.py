"""What colour games and announced cards add to following suit. Compiled."""

from typing import Final, final

from mypy_extensions import i64

from tarot.cards.core import TRUMP_BITS
from tarot.tricks.core.bits import first_card, highest, without
from tarot.tricks.core.policy import NONE, PlayPolicy

TRICKS: Final = 12


@final
class ColourPolicy(PlayPolicy):
    """Trumps beat no suit, and are led only from a hand that has nothing else."""

    def __init__(self, strength: bytes) -> None:
        super().__init__(strength, colour=True)

    def playable(
        self, trumps: i64, suits: i64, seat: i64, led: i64, best: i64, tabled: i64, number: i64
    ) -> tuple[i64, i64]:
        """Return the part of a hand that may be played to a trick."""
        if led == NONE and suits:
            return 0, suits
        return self.following(trumps, suits, led)


def due_trick(card: i64) -> i64:
    """Return the trick, from 0, that a bird or the called king is meant for."""
    return TRICKS - (card if card < TRUMP_BITS else 1)


@final
class Duties(PlayPolicy):
    """Plain trick play, with what the *announced* birds and king demand of their holders.

    A holder can count the cards that are out, but cannot tell a hand from a *blind* talon.
    """

    def __init__(
        self, strength: bytes, announced: tuple[int, int], blind: tuple[int, int] = (0, 0)
    ) -> None:
        super().__init__(strength, hooks=True)
        self._trumps: Final[i64] = announced[0]
        self._suits: Final[i64] = announced[1]
        self._blind_trumps: Final[i64] = blind[0]
        self._blind_suits: Final[i64] = blind[1]

    def restrict(
        self, allowed: tuple[i64, i64], others: tuple[i64, i64], best: i64, last: bool, number: i64
    ) -> tuple[i64, i64]:
        """Play an announced card to its trick, and win no earlier trick with it."""
        if not (allowed[0] & self._trumps or allowed[1] & self._suits):
            return allowed
        due = self.timed(allowed, number, number)
        if due[0] or due[1]:
            return due
        allowed = self.in_order(allowed, number)
        trumps, suits = allowed
        left_trumps, left_suits = self.timed(allowed, number + 1, TRICKS)
        while left_trumps or left_suits:
            card = first_card(left_trumps, left_suits)
            left_trumps, left_suits = without(left_trumps, left_suits, card)
            if self.sure_to_win(card, others, best, last):
                trumps, suits = without(trumps, suits, card)
        if trumps or suits:
            return trumps, suits
        return allowed

    def timed(self, cards: tuple[i64, i64], first: i64, last: i64) -> tuple[i64, i64]:
        """Return those of *cards* that are announced for a trick from *first* to *last*."""
        trumps, suits = left_trumps, left_suits = cards[0] & self._trumps, cards[1] & self._suits
        while left_trumps or left_suits:
            card = first_card(left_trumps, left_suits)
            left_trumps, left_suits = without(left_trumps, left_suits, card)
            if not first <= due_trick(card) <= last:
                trumps, suits = without(trumps, suits, card)
        return trumps, suits

    def in_order(self, cards: tuple[i64, i64], number: i64) -> tuple[i64, i64]:
        """Return *cards*, less the lower birds if all are for later tricks, so that one must go."""
        waiting = self.timed(cards, number + 1, TRICKS)
        if cards[0] and waiting[0] == cards[0] and waiting[1] == cards[1]:
            return 1 << highest(cards[0]), cards[1]
        return cards

    def sure_to_win(self, card: i64, others: tuple[i64, i64], best: i64, last: bool) -> bool:
        """Say whether *card* wins its trick, whichever of the *others* may follow it."""
        if not self.beats(card, best):
            return False
        trumps, suits = others[0] | self._blind_trumps, others[1] | self._blind_suits
        while not last and (trumps or suits):
            other = first_card(trumps, suits)
            trumps, suits = without(trumps, suits, other)
            if self.beats(other, card):
                return False
        return True
