"""The moves of Taroky: their text, and which are legal. No state."""

import functools
import itertools
from collections.abc import Iterable, Sequence
from typing import Final, TypeAlias

from tarot._support.checks import check_type, require
from tarot.cards import SUIT_CARDS, Card, CardSet
from tarot.games.taroky.declaring import HONOURS
from tarot.games.taroky.options import PACK, PAGAT, PLAYERS, Bonus, Contract, Flek, Look, Options
from tarot.messages import Refusal
from tarot.tricks import moves as play
from tarot.tricks.announcing import Announce, Double
from tarot.tricks.core.negative import NegativePolicy
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.moves import (
    NO_KINGS,
    NO_TRULL,
    Bars,
    Vocabulary,
    check_bids,
    highest_lacking,
    trumps_last,
    unbarred,
)
from tarot.tricks.types import CALLS, DISCARDS, PASS, Call, Discard, Pass

Bid: TypeAlias = Pass | Contract
Move: TypeAlias = Bid | Call | Look | Discard | Announce | Double | Card

CALLABLE: Final = (Card.TRUMP_19, Card.TRUMP_18, Card.TRUMP_17, Card.TRUMP_16)
FACE_DOWN: Final = (PACK.cards & SUIT_CARDS) - HONOURS
ANNOUNCES: Final = (Announce(Bonus.PAGAT), Announce(Bonus.VALAT))
DOUBLES: Final = {bonus: tuple(Double(word, bonus) for word in Flek) for bonus in Bonus}

_LADDER: Final = tuple(Contract)
_BIDS: Final[tuple[Bid, ...]] = (PASS, *Contract)
_PLAIN: Final = PlayPolicy(PACK.strength)
_PAGAT_HELD: Final = PlayPolicy(PACK.strength, held=(1 << PAGAT.value, 0))
_VARSAVA: Final = NegativePolicy(PACK.strength)
_NOT_CALLED: Final = Refusal("cannot-discard-called", "the called trump may never be discarded")


@functools.cache
def all_moves(doubles: int) -> tuple[Move, ...]:
    """Return every move at a table that has so many *doubles*."""
    return (
        *_BIDS,
        *(CALLS[card] for card in CardSet(CALLABLE)),
        *Look,
        *(DISCARDS[card] for card in PACK.cards - HONOURS),
        *ANNOUNCES,
        *itertools.chain(*(words[:doubles] for words in DOUBLES.values())),
        *PACK.cards,
    )


VOCABULARY: Final = Vocabulary[Move](
    "Taroky",
    lambda: (*all_moves(len(Flek)), *(m[card] for m in (CALLS, DISCARDS) for card in PACK.cards)),
    "a card of the 54 (HK, T21, EX), pass, first-duty, preferanc, call T19, keep, discard H2, "
    "announce pagat or flek game",
    also={"první povinnost": Contract.FIRST_DUTY, "druhá povinnost": Contract.SECOND_DUTY},
)


def highest(said: Sequence[Bid]) -> Contract | None:
    """Return the last contract among the bids *said*."""
    return next((bid for bid in reversed(said) if isinstance(bid, Contract)), None)


def against_bid(bid: Bid, said: Sequence[Bid], has_pagat: bool) -> Refusal | None:
    """Return the rule against *bid* after those *said*, if there is one."""
    if len(said) == PLAYERS:
        if bid in (Contract.FIRST_DUTY, Contract.VARSAVA):
            return None
        return Refusal("must-name-contract", "the others have passed: say first-duty or varsava")
    if not isinstance(bid, Contract):
        return None if said else Refusal("must-open", "forehand must bid")
    if bid is Contract.VARSAVA:
        sentence = "{bid} is only for forehand, once all have passed his first duty"
        return Refusal("after-three-passes", sentence, bid=bid)
    if (held := highest(said)) is not None and _LADDER.index(bid) <= _LADDER.index(held):
        return Refusal("bid-too-low", "you must bid higher than {highest}", highest=held)
    if bid is Contract.SECOND_DUTY and not has_pagat:
        return Refusal("lacks-cards", "for {bid} you must hold {card}", bid=bid, card=PAGAT)
    return None


@functools.cache
def bids_after(said: tuple[Bid, ...], has_pagat: bool = True) -> tuple[Bid, ...]:
    """Return what may follow the legal bids *said*; nothing once the auction is over."""
    turns = PLAYERS + (highest(said[:PLAYERS]) is Contract.FIRST_DUTY)
    if len(said) == turns or Contract.SOLO in said:
        return ()
    return tuple(bid for bid in _BIDS if against_bid(bid, said, has_pagat) is None)


def legal_bids(said: Sequence[Bid], hand: Iterable[Card]) -> tuple[Bid, ...]:
    """Return what the next seat may say with *hand*, after the bids and passes *said* so far.

    >>> legal_bids([Contract.FIRST_DUTY], CardSet.parse("T5 HK"))
    (Pass.PASS, Contract.PREFERANC, Contract.SOLO)
    """
    check_bids(said, lambda before: bids_after(tuple(before)))
    return bids_after(tuple(said), PAGAT in PACK.check(hand))


def callable_cards(hand: Iterable[Card], rules: Options) -> CardSet:
    """Return what *hand* may call: the highest of the XIX to the XVI that it lacks, or the XIX.

    >>> callable_cards(CardSet.parse("T19 T17"), Options())
    CardSet.parse('T18')
    """
    check_type("rules", rules, Options)
    due = highest_lacking(PACK.check(hand), CALLABLE)
    return due if due and not rules.call_own_xix else due | {CALLABLE[0]}


def discard_bars(hand: CardSet, called: Card | None) -> Bars:
    """Return what may not be discarded next from *hand*."""
    kept = CardSet() if called is None else CardSet([called])
    return trumps_last(hand, (NO_KINGS, NO_TRULL, (kept, _NOT_CALLED)))


def discardable(hand: Iterable[Card], *, called: Card | None = None) -> CardSet:
    """Return the cards of *hand* that may be discarded next. A trump goes last, and face up.

    >>> discardable(CardSet.parse("T1 T5 T19 HK"), called=Card.TRUMP_19)
    CardSet.parse('T5')
    """
    cards = PACK.check(hand)
    if called is not None:
        check_type("called", called, Card)
    return unbarred(cards, discard_bars(cards, called))


def policy_of(contract: Contract | None, pagat_announced: bool) -> PlayPolicy:
    """Return the rules of trick play."""
    return _VARSAVA if contract is Contract.VARSAVA else _PAGAT_HELD if pagat_announced else _PLAIN


def playable(
    hand: Iterable[Card],
    trick: Sequence[Card],
    contract: Contract = Contract.FIRST_DUTY,
    *,
    pagat_announced: bool = False,
) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    Follow suit, or else trump. In Varšava, beat the best card, and keep the Pagát to the last.

    >>> playable(CardSet.parse("T1 T3 T15 SK"), [Card.TRUMP_9], Contract.VARSAVA)
    CardSet.parse('T15')
    """
    check_type("contract", contract, Contract)
    require(not (pagat_announced and contract is Contract.VARSAVA), "varsava has no announcements")
    cards = play.check_hand(PACK, hand, trick, PLAYERS)
    return play.playable(policy_of(contract, pagat_announced), cards, trick)


def trick_winner(trick: Sequence[Card]) -> int:
    """Return the index of the card that is winning *trick*. The Škýz is the top trump."""
    play.check_trick(PACK, trick, PLAYERS)
    return play.trick_winner(_PLAIN, trick)
