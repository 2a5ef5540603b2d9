"""Cego for four, under the rules of the Black Forest championship."""

import functools
from collections.abc import Iterable, Sequence
from typing import Final

from tarot._support.checks import check_type
from tarot.cards import Card, CardSet
from tarot.errors import InvalidValueError
from tarot.games.cego import core
from tarot.games.cego.auction import Auction, Bid
from tarot.games.cego.core import PLAIN, LeadPolicy
from tarot.games.cego.game import Move, Rules, State, View
from tarot.games.cego.options import PACK, PLAYERS, Claim, Contract, Ledger, Options
from tarot.games.cego.scoring import Score, Tally, card_points, score
from tarot.tricks import PASS, Discard, Item, Pass, Phase, Show, Side, Trick, moves
from tarot.tricks.core.cards import Choice
from tarot.tricks.core.masks import masks_of, no_cards, suit_cards_in

__all__ = [
    "PACK", "PASS", "Claim", "Contract", "Discard", "Item", "Ledger", "Move", "Options", "Pass",
    "Phase", "Rules", "Score", "Show", "Side", "State", "Tally", "Trick", "View", "card_name",
    "card_points", "discardable", "leadable", "legal_bids", "playable", "score", "showable",
    "trick_winner",
]  # fmt: skip


def legal_bids(said: Sequence[Bid], hand: Iterable[Card], rules: Options) -> tuple[Bid, ...]:
    """Return what the next seat may say with *hand*, after the bids and passes *said* so far.

    After two rounds of passes forehand holds Cego, and the next seat may challenge:

    >>> legal_bids([PASS] * 8, CardSet.parse("T5 H2"), Options())
    (Pass.PASS, Contract.HALBE)
    """
    check_type("rules", rules, Options)
    first = Auction(rules.ultimo_over_solo, rules.raeuber)

    def after(bids: Sequence[Bid], cards: CardSet = PACK.cards) -> tuple[Bid, ...]:
        return core.bids_of(functools.reduce(Auction.after, bids, first), cards)

    moves.next_bids(said, after)
    return after(said, PACK.check(hand))


def showable(hand: Iterable[Card], contract: Contract, shown: Iterable[Card] = ()) -> CardSet:
    """Return the cards of the taker's *hand* that he may show next, after those *shown*.

    Courts stand in for blanks only when the pip cards do not suffice:

    >>> showable(CardSet.parse("T5 HK H2 S7"), Contract.ZWEI_LEERE)
    CardSet.parse('H2 HK')
    """
    cards, seen = _checked(hand, contract, shown)
    if len(seen) == contract.shows or not core.suffices(cards, contract):
        return CardSet()
    core.bar_shows(choice := Choice(cards), contract, seen)
    return choice.left


def discardable(
    hand: Iterable[Card], contract: Contract, shown: Iterable[Card] = (), *, drawn: bool = False
) -> CardSet:
    """Return the cards of *hand* that may be discarded next; with *drawn*, the blind is in it.

    >>> hand, shown = CardSet.parse("T3 T9 H2 H3 SK"), CardSet.parse("H2 H3")
    >>> discardable(hand, Contract.ZWEI_LEERE, shown, drawn=True)
    CardSet.parse('T3')
    """
    cards, seen = _checked(hand, contract, shown)
    if not contract.rung or (drawn and contract.keeps == 1):
        return CardSet()
    core.bar_discards(choice := Choice(cards), contract, seen, bool(drawn))
    return choice.left


def leadable(hand: Iterable[Card], contract: Contract, shown: Iterable[Card]) -> CardSet:
    """Return the cards of the taker's *hand* that meet a compulsory lead of those *shown*.

    >>> leadable(CardSet.parse("T9 H2 HK S7"), Contract.HALBE, [Card.TWO_OF_HEARTS])
    CardSet.parse('H2 HK')
    """
    cards, seen = PACK.check(hand), PACK.check(shown)
    check_type("contract", contract, Contract)
    if len(seen) != contract.shows:
        raise InvalidValueError(f"{contract} shows {contract.shows} cards, not {len(seen)}")
    return moves.playable(core.policy_of(contract, seen), PACK, PLAYERS, cards, ())


def playable(hand: Iterable[Card], trick: Sequence[Card]) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*, but for a compulsory lead.

    Follow suit, or else trump, with no duty to win.

    >>> playable(CardSet.parse("EX T3 SK"), [Card.ACE_OF_HEARTS, Card.TRUMP_9])
    CardSet.parse('EX T3')
    """
    return moves.playable(PLAIN, PACK, PLAYERS, hand, trick)


def trick_winner(trick: Sequence[Card], *, powerless: Iterable[Card] = ()) -> int:
    """Return the index of the card that is winning *trick*. A compulsory lead is *powerless*.

    If nobody follows or trumps such a lead, the next seat takes the trick:

    >>> from tarot import parse_cards
    >>> trick_winner(parse_cards("HK S7 SK C8"), powerless=[Card.KING_OF_HEARTS])
    1
    """
    policy = LeadPolicy(0, no_cards(), suit_cards_in(masks_of(PACK.check(powerless))))
    if (winner := moves.trick_winner(policy, PACK, PLAYERS, trick)) == len(trick):
        raise InvalidValueError("the trick has no card that can win it")
    return winner


def _checked(
    hand: Iterable[Card], contract: Contract, shown: Iterable[Card]
) -> tuple[CardSet, CardSet]:
    cards, seen = PACK.check(hand), PACK.check(shown)
    check_type("contract", contract, Contract)
    if missing := seen - cards:
        raise InvalidValueError(f"shown, but not in the hand: {missing}")
    if len(seen) > contract.shows:
        raise InvalidValueError(f"{contract} shows {contract.shows} cards, not {len(seen)}")
    return cards, seen


card_name: Final = Rules().card_name
