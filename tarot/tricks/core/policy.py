"""The rules of trick play, on card values and masks. Compiled.

A trick in progress is *led*, the card that set its suit; *best*, the card that is winning it; and
*tabled*, the mask of its trumps. The first two are NONE until it has a suit. *number* counts the
tricks before it.
"""

from typing import Any, Final

from mypy_extensions import i64, mypyc_attr

from tarot.cards.core import ALL_TRUMP_BITS, ONE_SUIT, SUIT_BITS, TRUMP_BITS
from tarot.tricks.core.bits import first_card, holds, without

NONE: Final = -1
FOOL: Final = 0
# Where each suit card's suit starts in the mask of suits; the trumps are a suit of their own.
SUIT_START: Final = bytes(
    [255] * TRUMP_BITS + [card // SUIT_BITS * SUIT_BITS for card in range(4 * SUIT_BITS)]
)


@mypyc_attr(allow_interpreted_subclasses=True)
class PlayPolicy:
    """How tricks are played in one contract. A game adds its own rules in a subclass.

    With *excuse*, the Fool may always be played, never wins, and stays with its player; with
    *excuse_waits* too, it is led only as a last card. With *colour*, trumps do not beat a suit.
    With *must_beat*, the best card must be beaten if it can be. The cards in the masks *held* may
    be played only when no other may. Of two cards of equal strength, the later wins.

    :meth:`before`, :meth:`restrict`, :meth:`winner` and :meth:`leader` are called only with
    *hooks*, so that other contracts do not pay for them.
    """

    def __init__(
        self,
        strength: bytes,
        *,
        excuse: bool = False,
        excuse_waits: bool = False,
        colour: bool = False,
        must_beat: bool = False,
        held: tuple[int, int] = (0, 0),
        hooks: bool = False,
    ) -> None:
        self.strength: Final = strength
        self.excuse: Final = excuse
        self.excuse_waits: Final = excuse_waits
        self.colour: Final = colour
        self.must_beat: Final = must_beat
        self.held_trumps: Final[i64] = held[0]
        self.held_suits: Final[i64] = held[1]
        self.hooks: Final = hooks

    def playable(
        self, trumps: i64, suits: i64, seat: i64, led: i64, best: i64, tabled: i64, number: i64
    ) -> tuple[i64, i64]:
        """Return the part of the hand of *seat* that may be played to a trick."""
        trumps, suits = self.following(trumps, suits, led)
        if self.must_beat and best != NONE:
            trumps, suits = self.beating(trumps, suits, best)
        if self.excuse_waits and led == NONE and (trumps > 1 or suits):
            trumps &= ~1
        if trumps & ~self.held_trumps or suits & ~self.held_suits:
            return trumps & ~self.held_trumps, suits & ~self.held_suits
        return trumps, suits

    def seizing(self, led: i64, tabled: i64) -> i64:
        """Return the trump that takes a whole trick from its best card, or NONE."""
        return NONE

    def following(self, trumps: i64, suits: i64, led: i64) -> tuple[i64, i64]:
        """Return the part of a hand that follows suit; else its trumps; else all of it."""
        if led == NONE:
            return trumps, suits
        free: i64 = trumps & 1 if self.excuse else 0
        if led >= TRUMP_BITS:
            start: i64 = SUIT_START[led]
            suited = suits & (ONE_SUIT << start)
            if suited:
                return free, suited
        if trumps != free:
            return trumps, 0
        return trumps, suits

    def beating(self, trumps: i64, suits: i64, best: i64) -> tuple[i64, i64]:
        """Return those of some cards that beat *best*; all of them if none does."""
        high_trumps, high_suits = left_trumps, left_suits = trumps, suits
        while left_trumps or left_suits:
            card = first_card(left_trumps, left_suits)
            left_trumps, left_suits = without(left_trumps, left_suits, card)
            if not self.beats(card, best):
                high_trumps, high_suits = without(high_trumps, high_suits, card)
        if high_trumps or high_suits:
            return high_trumps, high_suits
        return trumps, suits

    def beats(self, card: i64, best: i64) -> bool:
        """Say whether *card* takes a trick that *best* is winning."""
        if card == FOOL and self.excuse:
            return False
        if best == NONE:
            return True
        if SUIT_START[card] == SUIT_START[best]:
            return self.strength[card] >= self.strength[best]
        return card < TRUMP_BITS and not self.colour

    def before(self, seat: i64, card: i64, led: i64, number: i64) -> "PlayPolicy":
        """Return the policy that judges *card*, which *seat* is playing, and all that follows."""
        return self

    def restrict(
        self, allowed: tuple[i64, i64], others: tuple[i64, i64], best: i64, last: bool, number: i64
    ) -> tuple[i64, i64]:
        """Narrow the *allowed* cards by a rule that turns on what the *others* hold between them.

        *last* says whether the card ends the trick. Nothing is inferred from this rule: a sample
        that breaks it is thrown back.
        """
        return allowed

    def winner(self, leader: i64, winner: i64, best: i64, number: i64) -> i64:
        """Return the seat that takes a whole trick, which by the usual rule is *winner*."""
        return winner

    def leader(self, leader: i64, winner: i64, tabled: i64, number: i64) -> i64:
        """Return the seat that leads to the next trick, or NONE to end the play."""
        return winner


def add(policy: PlayPolicy, card: i64, led: i64, best: i64, tabled: i64) -> tuple[i64, i64, i64]:
    """Return a trick in progress once *card* is on it."""
    if policy.beats(card, best):
        best = card
        if led == NONE:
            led = card
    if card < TRUMP_BITS:
        tabled |= 1 << card
    return led, best, tabled


def standing(policy: PlayPolicy, cards: list[int]) -> tuple[i64, i64, i64]:
    """Return the trick in progress that *cards* make."""
    led: i64 = NONE
    best: i64 = NONE
    tabled: i64 = 0
    for card in cards:
        led, best, tabled = add(policy, card, led, best, tabled)
    return led, best, tabled


def ruled_out(policy: PlayPolicy, plays: tuple[Any, ...], players: i64, maybe: list[int]) -> None:
    """Take from the cards that each seat may hold, in *maybe*, those that its *plays* deny."""
    all_trumps = [cards & ALL_TRUMP_BITS for cards in maybe]
    all_suits = [cards >> TRUMP_BITS for cards in maybe]
    led: i64 = NONE
    best: i64 = NONE
    tabled: i64 = 0
    for index in range(len(plays)):
        seat: i64 = plays[index][0]
        card: i64 = plays[index][1]._value_
        number: i64 = index // players
        if index % players == 0:
            led, best, tabled = NONE, NONE, 0
        trumps, suits = without(all_trumps[seat], all_suits[seat], card)
        not_trumps, not_suits = without(-1, -1, card)
        left_trumps, left_suits = trumps, suits
        while left_trumps or left_suits:
            other = first_card(left_trumps, left_suits)
            left_trumps, left_suits = without(left_trumps, left_suits, other)
            # With only these two cards, could the one have been played?
            rest = without(not_trumps, not_suits, other)
            allowed = policy.playable(~rest[0], ~rest[1], seat, led, best, tabled, number)
            if not holds(allowed[0], allowed[1], card):
                trumps, suits = without(trumps, suits, other)
        all_trumps[seat], all_suits[seat] = trumps, suits
        if policy.hooks:
            policy = policy.before(seat, card, led, number)
        led, best, tabled = add(policy, card, led, best, tabled)
    for index in range(len(maybe)):
        maybe[index] = all_trumps[index] | all_suits[index] << TRUMP_BITS
