"""What the bids and the exchange tell of the hidden cards."""

import functools
from typing import Any

from tarot.cards import CardSet
from tarot.games.cego import exchange
from tarot.games.cego.auction import Auction
from tarot.games.cego.options import BLANKS, GEISS, HAND_SIZE, Claim, Contract
from tarot.tricks.core.cards import Cards
from tarot.tricks.knowledge import Knowledge
from tarot.tricks.protocols import TrickView
from tarot.tricks.types import Pass


def from_bids(view: TrickView[Any], auction: Auction, known: Knowledge) -> None:
    """Whoever named or kept a contract was dealt the cards that it needs."""
    for seat, bid in view.history:
        if not isinstance(bid, Pass | Contract | Claim):
            return
        if (contract := auction.contract_of(bid)) in exchange.NEED_GEISS:
            known.dealt(seat, CardSet([GEISS]))
        elif contract is not None and contract.shows and seat != view.seat:
            known.conditions.append(functools.partial(_was_dealt, seat, contract))
        auction = auction.after(bid)


def _was_dealt(seat: int, contract: Contract, cards: Cards) -> bool:
    return exchange.suffices(cards.bits(seat), contract)


def from_exchange(view: TrickView[Any], contract: Contract, taker: int, known: Knowledge) -> None:
    """Note that the taker kept what he showed, and laid the rest away before he drew."""
    shown, away = view.shown[taker], known.discard(taker)
    known.early[taker] = HAND_SIZE - contract.keeps
    known.dealt(taker, shown)
    known.bar(away, shown)
    if shown - BLANKS - {GEISS}:
        # He showed a court, so he had too few pip cards. Most layouts would give him more.
        if contract.shows == 1:
            known.limit([away], BLANKS, 0, contract.keeps - 1)
        for suit in exchange.SUITS if contract is Contract.ZWEI_LEERE else ():
            known.limit([away], BLANKS & suit, 0, 1 - len(shown & BLANKS & suit))
    if (due := exchange.trumps_in_order_due(contract)) and view.seat != taker:
        for card in view.discards[taker] if view.turn is not None else ():
            known.bar(taker, CardSet(due[: due.index(card)] if card in due else due))
