"""The legal moves of Scarto, from a hand and a trick. No state."""

from collections.abc import Iterable, Sequence
from typing import Final

from tarot.cards import TRUMPS, Card, CardSet
from tarot.games.scarto.options import ANGEL, BAGATTO, FOOL, PACK, PLAYERS
from tarot.tricks import play
from tarot.tricks.core.policy import Play
from tarot.tricks.packs import KINGS

PLAY: Final = Play(PACK.strength, excuse=True)
NEVER_DISCARDED: Final = KINGS | {ANGEL, BAGATTO}


def discardable(hand: Iterable[Card], *, discarded: Iterable[Card] = ()) -> CardSet:
    """Return the cards of the dealer's *hand* that may join those already *discarded*.

    The Fool may go only if he had no trump, so discarding his trumps does not free it.

    >>> discardable(CardSet.parse("EX T20 T21 HK H2"))
    CardSet.parse('T21 H2')
    """
    cards = PACK.check(hand)
    has_trump = (cards | PACK.check(discarded)) & TRUMPS
    return cards - NEVER_DISCARDED - ({FOOL} if has_trump else set())


def playable(hand: Iterable[Card], trick: Sequence[Card]) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    Follow suit, or else trump, with no duty to win. The Fool is always allowed.

    >>> playable(CardSet.parse("EX T3 T15 SK"), [Card.TEN_OF_HEARTS, Card.TRUMP_9])
    CardSet.parse('EX T3 T15')
    """
    return play.playable(PLAY, play.check_hand(PACK, hand, trick, PLAYERS), trick)


def trick_winner(trick: Sequence[Card]) -> int:
    """Return the index of the card that is winning *trick*.

    >>> trick_winner([Card.TRUMP_21, Card.TRUMP_20, Card.EXCUSE])
    1
    """
    play.check_trick(PACK, trick, PLAYERS)
    return play.trick_winner(PLAY, trick)
