"""The moves of Troccas: their text, and which are legal. No state."""

from collections.abc import Iterable, Sequence
from typing import Final, TypeAlias

from tarot.cards import Card, CardSet
from tarot.errors import wrong_type
from tarot.games.troccas.options import HONOURS, PACK, PLAYERS, Options, TrumpDiscard
from tarot.tricks import moves as play
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.moves import Bars, Vocabulary, no_honours, trumps_last, unbarred
from tarot.tricks.types import DISCARDS, Discard

Move: TypeAlias = Discard | Card

POLICY: Final = PlayPolicy(PACK.strength, excuse=True)

ALL_MOVES: Final[tuple[Move, ...]] = (
    *(DISCARDS[card] for card in PACK.cards - HONOURS),
    *PACK.cards,
)

VOCABULARY: Final = Vocabulary[Move](
    "Troccas", lambda: (*DISCARDS.values(), *PACK.cards), "a card (HK, T20, EX) or discard H2"
)

_NO_HONOURS: Final = no_honours(HONOURS)


def discard_bars(hand: CardSet, rules: Options) -> Bars:
    """Return what may not be discarded next from *hand*."""
    strict = rules.trump_discard is TrumpDiscard.LAST_RESORT
    return trumps_last(hand, _NO_HONOURS) if strict else _NO_HONOURS


def discardable(hand: Iterable[Card], rules: Options) -> CardSet:
    """Return the cards of the dealer's *hand* that may go next into the scart: never an honour.

    >>> discardable(CardSet.parse("EX T20 T21 HK HQ"), Options())
    CardSet.parse('T20 HQ')
    """
    if not isinstance(rules, Options):
        raise wrong_type("rules", "a troccas.Rules", rules)
    cards = PACK.check(hand)
    return unbarred(cards, discard_bars(cards, rules))


def playable(hand: Iterable[Card], trick: Sequence[Card]) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    Follow suit, or else trump, with no duty to win. The Fool is always allowed.

    >>> playable(CardSet.parse("EX T3 H2 SK"), [Card.TEN_OF_HEARTS])
    CardSet.parse('EX H2')
    """
    return play.playable(POLICY, play.check_hand(PACK, hand, trick, PLAYERS), trick)


def trick_winner(trick: Sequence[Card]) -> int:
    """Return the index of the card that is winning *trick*. In cups and roses, low pips are high.

    >>> trick_winner([Card.TEN_OF_HEARTS, Card.ACE_OF_HEARTS, Card.TWO_OF_HEARTS])
    1
    """
    play.check_trick(PACK, trick, PLAYERS)
    return play.trick_winner(POLICY, trick)
