"""The moves of Scarto: their text, and which are legal. No state."""

from collections.abc import Iterable, Sequence
from typing import Final, TypeAlias

from tarot.cards import TRUMPS, Card, CardSet
from tarot.games.scarto.options import PACK, PLAYERS
from tarot.messages import Refusal
from tarot.tricks import moves as play
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.moves import NO_KINGS, Bars, Vocabulary, unbarred
from tarot.tricks.packs import KINGS
from tarot.tricks.piedmont import ANGEL, BAGATTO, FOOL
from tarot.tricks.types import DISCARDS, Discard

Move: TypeAlias = Discard | Card

POLICY: Final = PlayPolicy(PACK.strength, excuse=True)
NEVER_DISCARDED: Final = KINGS | {ANGEL, BAGATTO}

ALL_MOVES: Final[tuple[Move, ...]] = (
    *(DISCARDS[card] for card in PACK.cards - NEVER_DISCARDED),
    *PACK.cards,
)

VOCABULARY: Final = Vocabulary[Move](
    "Scarto", lambda: (*DISCARDS.values(), *PACK.cards), "a card (HK, T20, EX) or discard H2"
)

_NO_HONOURS: Final = (
    NEVER_DISCARDED,
    Refusal("cannot-discard-honour", "the Angel and the Bagatto may never be discarded"),
)
_NO_FOOL: Final = (
    CardSet([FOOL]),
    Refusal("cannot-discard-fool", "the Fool may be discarded only by a dealer with no trump"),
)


def discard_bars(taken_up: CardSet) -> Bars:
    """Return what the dealer may not discard, given all that he has *taken_up*."""
    return (NO_KINGS, _NO_HONOURS, _NO_FOOL) if taken_up & TRUMPS else (NO_KINGS, _NO_HONOURS)


def discardable(hand: Iterable[Card], *, discarded: Iterable[Card] = ()) -> CardSet:
    """Return the cards of the dealer's *hand* that may join those already *discarded*.

    The Fool may go only if he had no trump, so discarding his trumps does not free it.

    >>> discardable(CardSet.parse("EX T20 T21 HK H2"))
    CardSet.parse('T21 H2')
    """
    cards = PACK.check(hand)
    return unbarred(cards, discard_bars(cards | PACK.check(discarded)))


def playable(hand: Iterable[Card], trick: Sequence[Card]) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    Follow suit, or else trump, with no duty to win. The Fool is always allowed.

    >>> playable(CardSet.parse("EX T3 T15 SK"), [Card.TEN_OF_HEARTS, Card.TRUMP_9])
    CardSet.parse('EX T3 T15')
    """
    return play.playable(POLICY, play.check_hand(PACK, hand, trick, PLAYERS), trick)


def trick_winner(trick: Sequence[Card]) -> int:
    """Return the index of the card that is winning *trick*.

    >>> trick_winner([Card.TRUMP_21, Card.TRUMP_20, Card.EXCUSE])
    1
    """
    play.check_trick(PACK, trick, PLAYERS)
    return play.trick_winner(POLICY, trick)
