"""The moves of Sicilian tarocchi: their text, and which are legal. No state."""

from collections.abc import Iterable, Sequence
from typing import Final, TypeAlias

from tarot._support.checks import check_type
from tarot.cards import Card, CardSet
from tarot.games.sicilian.options import (
    HONOURS,
    PACK,
    PLAYERS,
    Claim,
    Contract,
    DiscardRule,
    Options,
)
from tarot.messages import Refusal
from tarot.tricks import moves as play
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.moves import Bars, Vocabulary, check_bids, no_honours, trumps_last, unbarred
from tarot.tricks.packs import COURT_VALUES
from tarot.tricks.types import DISCARDS, PASS, Discard, Pass

Bid: TypeAlias = Pass | Contract | Claim
Move: TypeAlias = Bid | Discard | Card

POLICY: Final = PlayPolicy(PACK.strength, excuse=True, excuse_waits=True)

ALL_MOVES: Final[tuple[Move, ...]] = (
    PASS,
    *Contract,
    *Claim,
    *(DISCARDS[card] for card in PACK.cards - HONOURS),
    *PACK.cards,
)

VOCABULARY: Final = Vocabulary[Move](
    "Sicilian tarocchi",
    lambda: (*ALL_MOVES, *(DISCARDS[card] for card in HONOURS)),
    "a card of the 63 (HK, T21, EX), chiamo, solo, solo-io, pass or discard H5",
    also={"bene": PASS},
)

_NO_HONOURS: Final = no_honours(HONOURS)
_COURTS: Final = CardSet(COURT_VALUES)
_NO_COURTS: Final = _COURTS, Refusal("must-discard-blank", "only a card worth 1 may be discarded")


def bids_after(said: Sequence[Bid]) -> tuple[Bid, ...]:
    """Return what may follow the legal bids *said*; nothing once the auction is over."""
    if not said:
        return Contract.CHIAMO, Contract.SOLO
    if said[0] is Contract.SOLO or Contract.SOLO in said[:-1]:
        return ()
    if said[-1] is Contract.SOLO:
        return PASS, Claim.SOLO_IO
    return (PASS, Contract.SOLO) if len(said) < PLAYERS else ()


def against_bid(said: Sequence[Bid]) -> Refusal:
    """Return the rule against any bid that may not follow those *said*."""
    if not said:
        return Refusal("must-open", "the first player must say chiamo or solo")
    if said[-1] is Contract.SOLO:
        return Refusal("must-answer", "you have been overcalled: say solo-io, or pass")
    return Refusal("bid-too-low", "after chiamo you may only say solo, or pass")


def legal_bids(said: Sequence[Bid]) -> tuple[Bid, ...]:
    """Return what the next seat may say, after the bids and passes *said* so far.

    >>> legal_bids([Contract.CHIAMO, Contract.SOLO])
    (Pass.PASS, Claim.SOLO_IO)
    """
    check_bids(said, bids_after)
    return bids_after(said)


def discard_bars(hand: CardSet, rules: Options) -> Bars:
    """Return what may not be discarded next from *hand*."""
    if rules.discard is DiscardRule.LAST_RESORT:
        return trumps_last(hand, _NO_HONOURS)
    if rules.discard is DiscardRule.BLANKS and hand - HONOURS - _COURTS:
        return *_NO_HONOURS, _NO_COURTS
    return _NO_HONOURS


def discardable(hand: Iterable[Card], rules: Options) -> CardSet:
    """Return the cards of the taker's *hand* that may be discarded next.

    >>> discardable(CardSet.parse("EX T1 T2 T17 HK HQ"), Options())
    CardSet.parse('T1 HQ')
    """
    check_type("rules", rules, Options)
    cards = PACK.check(hand)
    return unbarred(cards, discard_bars(cards, rules))


def playable(hand: Iterable[Card], trick: Sequence[Card]) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    Follow suit, or else trump. The Fuggitivo may follow anything, but is led only as a last card.

    >>> playable(CardSet.parse("EX H5"), [])
    CardSet.parse('H5')
    """
    return play.playable(POLICY, play.check_hand(PACK, hand, trick, PLAYERS), trick)


def trick_winner(trick: Sequence[Card]) -> int:
    """Return the index of the card that is winning *trick*. The ten is the best pip in every suit.

    >>> trick_winner([Card.FIVE_OF_HEARTS, Card.TEN_OF_HEARTS, Card.SIX_OF_HEARTS])
    1
    """
    play.check_trick(PACK, trick, PLAYERS)
    return play.trick_winner(POLICY, trick)
