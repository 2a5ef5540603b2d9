"""The moves of Ottocento: their text, and which are legal. No state."""

from collections.abc import Iterable, Sequence
from typing import Final, TypeAlias, final

from tarot._support.enums import Term
from tarot.cards import Card, CardSet
from tarot.games.ottocento.options import HONOURS, PACK, PLAYERS
from tarot.tricks import moves as play
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.moves import Vocabulary, no_honours, unbarred
from tarot.tricks.types import DISCARDS, PASS, Discard, Pass


@final
class Declare(Term):
    """The type of :data:`DECLARE`."""

    DECLARE = "declare"


DECLARE: Final = Declare.DECLARE

Move: TypeAlias = Discard | Pass | Declare | Card

POLICY: Final = PlayPolicy(PACK.strength, excuse=True)
DISCARD_BARS: Final = no_honours(HONOURS)

ALL_MOVES: Final[tuple[Move, ...]] = (
    *(DISCARDS[card] for card in PACK.cards - HONOURS),
    PASS,
    DECLARE,
    *PACK.cards,
)

VOCABULARY: Final = Vocabulary[Move](
    "Ottocento",
    lambda: (*ALL_MOVES, *(DISCARDS[card] for card in HONOURS)),
    "a card of the 62 (HK, T21, EX), discard H6, declare or pass",
)


def discardable(hand: Iterable[Card]) -> CardSet:
    """Return the cards of the dealer's *hand* that may be discarded: those not worth 5.

    >>> discardable(CardSet.parse("EX T19 T20 HK HQ"))
    CardSet.parse('T19 HQ')
    """
    return unbarred(PACK.check(hand), DISCARD_BARS)


def playable(hand: Iterable[Card], trick: Sequence[Card]) -> CardSet:
    """Return the cards of *hand* that follow suit, or else its trumps; and always the Matto."""
    return play.playable(POLICY, play.check_hand(PACK, hand, trick, PLAYERS), trick)


def trick_winner(trick: Sequence[Card]) -> int:
    """Return the index of the card that is winning *trick*. Of two Moors, the later wins.

    >>> trick_winner([Card.TRUMP_5, Card.TRUMP_2, Card.TRUMP_1])
    1
    """
    play.check_trick(PACK, trick, PLAYERS)
    return play.trick_winner(POLICY, trick)
