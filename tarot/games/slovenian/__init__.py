"""Slovenian Tarok for 3 and 4 players, as pagat.com describes it."""

import functools
from collections.abc import Iterable, Sequence
from typing import Final

from tarot._support.checks import check_type
from tarot.cards import Card, CardSet
from tarot.games.slovenian.auction import Auction, Bid, open_auction
from tarot.games.slovenian.core.deal import bar_discards
from tarot.games.slovenian.core.policy import TarokPolicy
from tarot.games.slovenian.game import Move, Rules, State, View
from tarot.games.slovenian.options import (
    PACK,
    Bonus,
    Contract,
    Kontra,
    Options,
    Pledge,
    Rounding,
    Take,
    TriBid,
    TrulaTrick,
    TrumpDiscard,
)
from tarot.games.slovenian.scoring import Carry, Score, Tally, card_points, score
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
    "PACK", "PASS", "Announce", "Bonus", "Call", "Carry", "Contract", "Discard", "Double", "Item",
    "Kontra", "Move", "Options", "Pass", "Phase", "Pledge", "Rounding", "Rules", "Score", "Side",
    "State", "Take", "Tally", "TriBid", "Trick", "TrulaTrick", "TrumpDiscard", "View", "card_name",
    "card_points", "discardable", "legal_bids", "playable", "score", "trick_winner",
]  # fmt: skip


_MOST_PLAYERS: Final = 4


def legal_bids(
    said: Sequence[Bid], rules: Options, *, compulsory_klop: bool = False
) -> tuple[Bid, ...]:
    """Return what the next seat may say, after the bids and passes *said* so far.

    Of four, the seat after forehand speaks first. Here forehand may hold the dealer's valat:

    >>> from tarot.games.slovenian import Rules
    >>> from tarot.tricks import PASS
    >>> legal_bids([PASS, Contract.DVA, Contract.VALAT], Rules(players=4))
    (Pass.PASS, Contract.VALAT)
    """
    check_type("rules", rules, Options)
    first = open_auction(rules, bool(compulsory_klop))
    return moves.next_bids(said, lambda bids: functools.reduce(Auction.after, bids, first).legal())


def discardable(hand: Iterable[Card], rules: Options) -> CardSet:
    """Return the cards of *hand* that may be discarded next: never a king or one of the trula.

    >>> from tarot.games.slovenian import Rules
    >>> discardable(CardSet.parse("EX T5 HK H2"), Rules())
    CardSet.parse('T5 H2')
    """
    check_type("rules", rules, Options)
    choice = Choice(PACK.check(hand))
    bar_discards(choice, rules)
    return choice.left


def playable(
    hand: Iterable[Card],
    trick: Sequence[Card],
    contract: Contract,
    *,
    ultimo: Iterable[Card] = (),
    rules: Options | None = None,
) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    Follow suit, or else trump. In klop and the beggars, beat the best card if you can, and keep the
    Pagat. The cards announced for *ultimo* are kept likewise.

    >>> playable(CardSet.parse("T1 T3 T15 SK"), [Card.ACE_OF_HEARTS, Card.TRUMP_20], Contract.KLOP)
    CardSet.parse('T3 T15')
    """
    return moves.playable(_policy(contract, rules, ultimo), PACK, _MOST_PLAYERS, hand, trick)


def trick_winner(trick: Sequence[Card], contract: Contract, *, rules: Options | None = None) -> int:
    """Return the index of the card that is winning *trick*.

    >>> trick_winner([Card.TRUMP_21, Card.EXCUSE, Card.TRUMP_1], Contract.TRI)
    2
    """
    return moves.trick_winner(_policy(contract, rules, ()), PACK, _MOST_PLAYERS, trick)


def _policy(contract: Contract, rules: Options | None, ultimo: Iterable[Card]) -> TarokPolicy:
    check_type("contract", contract, Contract)
    check_type("rules", rules := Options() if rules is None else rules, Options)
    return TarokPolicy(contract, rules.trula_trick, PACK.check(ultimo))


card_name: Final = Rules().card_name
