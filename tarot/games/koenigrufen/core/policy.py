"""How each contract is played: colour games, and the duties of announced cards. Compiled."""

from typing import Final, final

from mypy_extensions import i64

from tarot.cards.core import CardSet
from tarot.games.koenigrufen.options import PACK, PLAYERS, TRICKS, Bonus, Contract
from tarot.tricks.core import masks
from tarot.tricks.core.cards import NOTHING
from tarot.tricks.core.masks import NONE, Masks, any_of, common, first, less, only, or_else
from tarot.tricks.core.policy import NegativePolicy, PlayPolicy, Progress, following

GAME: Final = Bonus.GAME
VALAT: Final = Bonus.VALAT

_STRENGTH: Final = PACK.strength


@final
class ColourPolicy(PlayPolicy):
    """Trumps beat no suit, and are led only from a hand that has nothing else."""

    def __init__(self) -> None:
        super().__init__(_STRENGTH, colour=True)

    def playable(self, hand: Masks, trick: Progress) -> Masks:
        if trick.led == NONE:
            return or_else(masks.suit_cards_in(hand), hand)
        return following(hand, trick.led, False)


def due_trick(card: i64) -> i64:
    """Return the trick, from 0, that a bird or the called king is meant for."""
    return TRICKS - (card if masks.is_trump(card) else i64(1))


@final
class Duties(PlayPolicy):
    """Trick play with the duties of those who hold the *announced* birds and king.

    A holder knows which cards are still out, but not which of them lie in a *blind* (unseen) talon.
    """

    def __init__(self, announced: CardSet, blind: CardSet = NOTHING) -> None:
        super().__init__(_STRENGTH)
        self.restricts = True
        self._announced: Final = masks.masks_of(announced)
        self._blind: Final = masks.masks_of(blind)

    def restrict(self, allowed: Masks, others: Masks, trick: Progress) -> Masks:
        """Play an announced card to its trick, and win no earlier trick with it."""
        if not any_of(common(allowed, self._announced)):
            return allowed
        due = self.timed(allowed, trick.number, trick.number)
        if any_of(due):
            return due
        allowed = free = self.in_order(allowed, trick.number)
        waiting = self.timed(allowed, trick.number + 1, TRICKS)
        while any_of(waiting):
            card = first(waiting)
            waiting = less(waiting, only(card))
            if self.sure_to_win(card, others, trick):
                free = less(free, only(card))
        return or_else(free, allowed)

    def timed(self, cards: Masks, earliest: i64, latest: i64) -> Masks:
        """Return those of *cards* that are announced for a trick from *earliest* to *latest*."""
        found, left = masks.no_cards(), common(cards, self._announced)
        while any_of(left):
            card = first(left)
            left = less(left, only(card))
            if earliest <= due_trick(card) <= latest:
                found = masks.with_card(found, card)
        return found

    def in_order(self, cards: Masks, number: i64) -> Masks:
        """If every one of *cards* is announced for a later trick, drop all but the highest bird."""
        if any_of(masks.trumps_in(cards)) and masks.same(
            self.timed(cards, number + 1, TRICKS), cards
        ):
            return masks.with_card(masks.suit_cards_in(cards), masks.highest_trump(cards))
        return cards

    def sure_to_win(self, card: i64, others: Masks, trick: Progress) -> bool:
        """Say whether *card* wins *trick*, whichever of the *others* may follow it."""
        if not self.beats(card, trick.best):
            return False
        live = masks.no_cards() if trick.size == PLAYERS - 1 else masks.union(others, self._blind)
        while any_of(live):
            if self.beats(first(live), card):
                return False
            live = less(live, only(first(live)))
        return True


@final
class Plan:
    """A *contract*'s rules of play, and a copy of its properties that is quick to read."""

    def __init__(self, contract: Contract) -> None:
        self.contract: Final = contract
        self.calls: Final = contract.calls
        self.draws: Final = contract.draws
        self.colour: Final = contract.colour
        self.negative: Final = contract.negative
        self.solo: Final = contract.solo
        self.ouvert: Final = contract.ouvert
        self.tricks: Final = contract.tricks
        self.bonuses: Final = contract.bonuses
        self.owes_bird: Final = contract is Contract.BESSERRUFER
        self.policy: PlayPolicy = ColourPolicy() if contract.colour else PlayPolicy(_STRENGTH)
        if contract.negative:
            self.policy = NegativePolicy(_STRENGTH)


PLANS: Final = {contract: Plan(contract) for contract in Contract}
