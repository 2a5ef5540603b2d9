"""Taroky, the Czech game of calling the XIX, under the Vysočina tournament rules."""

from collections.abc import Iterable, Sequence
from typing import Final

from tarot._support.checks import check_type, require
from tarot.cards import Card, CardSet
from tarot.games.taroky import core
from tarot.games.taroky.auction import Auction, Bid
from tarot.games.taroky.core import holdings
from tarot.games.taroky.game import Move, Rules, State, View
from tarot.games.taroky.options import (
    PACK,
    PLAYERS,
    Bonus,
    Contract,
    Declaration,
    Flek,
    Holding,
    Look,
    Options,
    Pledge,
    Tariff,
)
from tarot.games.taroky.scoring import Score, Tally, card_points, card_thirds, score
from tarot.tricks import (
    PASS,
    Announce,
    Call,
    Discard,
    Double,
    Item,
    Pass,
    Phase,
    Side,
    Trick,
    moves,
)
from tarot.tricks.core.cards import Choice

__all__ = [
    "PACK", "PASS", "Announce", "Bonus", "Call", "Contract", "Declaration", "Discard", "Double",
    "Flek", "Holding", "Item", "Look", "Move", "Options", "Pass", "Phase", "Pledge", "Rules",
    "Score", "Side", "State", "Tally", "Tariff", "Trick", "View", "callable_cards", "card_name",
    "card_points", "card_thirds", "declarations", "discardable", "legal_bids", "playable", "score",
    "trick_winner",
]  # fmt: skip


def legal_bids(said: Sequence[Bid], hand: Iterable[Card]) -> tuple[Bid, ...]:
    """Return what the next seat may say with *hand*, after the bids and passes *said* so far.

    >>> legal_bids([Contract.FIRST_DUTY], CardSet.parse("T5 HK"))
    (Pass.PASS, Contract.PREFERANC, Contract.SOLO)
    """
    moves.next_bids(said, lambda bids: Auction(bids).legal(PACK.cards))
    return Auction(tuple(said)).legal(PACK.check(hand))


def callable_cards(hand: Iterable[Card], rules: Options) -> CardSet:
    """Return what *hand* may call: the highest of the XIX to the XVI that it lacks, or the XIX.

    >>> callable_cards(CardSet.parse("T19 T17"), Options())
    CardSet.parse('T18')
    """
    check_type("rules", rules, Options)
    return core.callable_cards(PACK.check(hand), rules.call_own_xix)


def discardable(hand: Iterable[Card], *, called: Card | None = None) -> CardSet:
    """Return the cards of *hand* that may be discarded next. A trump goes last, and face up.

    >>> discardable(CardSet.parse("T1 T5 T19 HK"), called=Card.TRUMP_19)
    CardSet.parse('T5')
    """
    choice = Choice(PACK.check(hand))
    if called is not None:
        check_type("called", called, Card)
    core.bar_discards(choice, called)
    return choice.left


def declarations(hand: Iterable[Card]) -> tuple[Holding, ...]:
    """Return what *hand* must declare, once it has discarded.

    >>> declarations(CardSet.parse("EX T21 T1 HK HQ HN HJ SQ SN SJ S7 S8"))
    (Holding.TRUL_HONERY,)
    """
    return tuple(holdings(PACK.check(hand)))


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
    return moves.playable(
        core.policy_of(contract, bool(pagat_announced)), PACK, PLAYERS, hand, trick
    )


def trick_winner(trick: Sequence[Card]) -> int:
    """Return the index of the card that is winning *trick*. The Škýz is the top trump."""
    return moves.trick_winner(core.PLAIN, PACK, PLAYERS, trick)


card_name: Final = Rules().card_name
