"""What French Tarot adds to trick play: overtrumping, the lead ban, the last Excuse. Compiled.

The functions take a trick as two card values: *led*, which set its suit, and *best*, which is
winning it. An Excuse on lead sets no suit and beats nothing, so EXCUSE may stand for NONE in both.
"""

from typing import Final, final

from mypy_extensions import i64

from tarot.cards import Card
from tarot.games.french.options import PACK, LastExcuse
from tarot.tricks.core import masks
from tarot.tricks.core.masks import NOBODY, NONE, Masks, Seats, any_of, common, less, only, union
from tarot.tricks.core.policy import PlayPolicy, Progress, following, takes_trick

EXCUSE: Final = 0
PETIT: Final = 1
TWENTY_ONE: Final = 21
HALF_POINTS: Final = bytes([PACK.count([card], 2) for card in Card])

_STRENGTH: Final = PACK.strength
_CHANGES_SIDES: Final = LastExcuse.CHANGES_SIDES
_NEVER_LOST: Final = LastExcuse.NEVER_LOST


def is_oudler(card: i64) -> bool:
    """Say whether *card* is the Excuse, the Petit or the 21."""
    return card <= PETIT or card == TWENTY_ONE


def playable(hand: Masks, led: i64, best: i64) -> Masks:
    """Return the cards of *hand* that may be played. A trump must go higher if it can."""
    if led <= EXCUSE:
        return hand
    cards = following(hand, led, True)
    # A suit card's value is above 21, so nothing has to be beaten while one is winning.
    higher = common(cards, masks.trumps_above(min(best, TWENTY_ONE)))
    if any_of(higher):
        return union(higher, common(hand, only(EXCUSE)))
    return cards


def opening_lead(hand: Masks, called: i64) -> Masks:
    """Return the cards of *hand* that may open the play: of the *called* suit, only that card."""
    return masks.or_else(less(hand, less(masks.whole_suit(called), only(called))), hand)


def beats(card: i64, best: i64) -> bool:
    """Say whether *card* takes a trick that *best* is winning. Each suit ranks in pack order."""
    return takes_trick(card, i64(NONE) if best == EXCUSE else best, card > best, True, False)


def excuse_wins(rule: LastExcuse, unbeaten: bool) -> bool:
    """Say whether an Excuse that is led wins the last trick. Its side must be *unbeaten*."""
    return unbeaten and rule is not _NEVER_LOST


def keeps_last_excuse(rule: LastExcuse, won_trick: bool, won_all: bool) -> bool:
    """Say whether the side that played the Excuse in the last trick keeps it."""
    if rule is _CHANGES_SIDES:
        return won_all
    return won_trick or rule is _NEVER_LOST


@final
class Policy(PlayPolicy):
    """Trick play in a deal of this many *tricks*. The suit of *banned_by* may not open it."""

    def __init__(
        self, tricks: i64, rule: LastExcuse, attack: Seats, banned_by: Card | None
    ) -> None:
        super().__init__(_STRENGTH, excuse=True)
        self._last_trick: Final = tricks - 1
        self._rule: Final = rule
        self._attack: Final = attack
        self._banned_by: Final[i64] = NONE if banned_by is None else banned_by._value_

    def playable(self, hand: Masks, trick: Progress) -> Masks:
        if self._banned_by != NONE and not trick.number and not trick.size:
            return opening_lead(hand, self._banned_by)
        return playable(hand, trick.led, trick.best)

    def winner(self, trick: Progress) -> i64:
        if trick.excused == trick.leader and trick.number == self._last_trick:
            attack = self._attack
            others = (
                masks.all_but(attack, trick.players)
                if masks.among(trick.leader, attack)
                else attack
            )
            if excuse_wins(self._rule, trick.won(others) == 0):
                return trick.leader
        return trick.best_seat


# For any trick with neither a lead ban nor an Excuse that wins.
ORDINARY_TRICK: Final = Policy(0, _NEVER_LOST, NOBODY, None)
