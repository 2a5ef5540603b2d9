"""Hungarian Tarokk: Paskievics, or XX-calling, as pagat.com gives it."""

from collections.abc import Iterable, Sequence
from typing import Final

from tarot.cards import Card, CardSet
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.games.hungarian.auction import open_auction
from tarot.games.hungarian.core import deal
from tarot.games.hungarian.core.deal import POLICY, POLICY_FOR_ULTIMO
from tarot.games.hungarian.game import Move, Rules, State, View
from tarot.games.hungarian.options import (
    HOLD,
    HONOURS,
    PACK,
    PLAYERS,
    Bid,
    Bonus,
    Contract,
    Hold,
    Holding,
    Kontra,
    Options,
    Pledge,
    Report,
    Tarokks,
    ThrowIn,
    checked_rules,
)
from tarot.games.hungarian.scoring import Carry, Score, Tally, card_points, score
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
from tarot.tricks.core.cards import ALL_CARDS, KINGS, Choice

__all__ = [
    "HOLD", "HONOURS", "PACK", "PASS", "Announce", "Bonus", "Call", "Carry", "Contract", "Discard",
    "Double", "Hold", "Holding", "Item", "Kontra", "Move", "Options", "Pass", "Phase", "Pledge",
    "Report", "Rules", "Score", "Side", "State", "Tally", "Tarokks", "ThrowIn", "Trick", "View",
    "callable_cards", "card_name", "card_points", "discardable", "legal_bids", "may_annul",
    "playable", "score", "trick_winner",
]  # fmt: skip


def legal_bids(
    hand: Iterable[Card], said: Sequence[Bid] = (), *, rules: Options | None = None
) -> tuple[Bid, ...]:
    """Return what *hand* may say next, after all that has been *said* from the first seat on.

    Kettő would promise the XIX here, and an opening szóló promises nothing:

    >>> legal_bids(CardSet.parse("T1 T18 HK"))
    (Pass.PASS, Contract.HAROM, Contract.EGY, Contract.SZOLO)
    """
    cards, so_far = PACK.check(hand), open_auction(checked_rules(rules))
    if not isinstance(said, list | tuple) or not all(isinstance(bid, Bid) for bid in said):
        raise wrong_type("said", "a list of contracts, PASS and HOLD", said)
    for number, bid in enumerate(said, 1):
        # The whole pack stands for a hand that has whatever the bid needs.
        if so_far.over or so_far.objection(bid, ALL_CARDS):
            raise InvalidValueError(f"{bid} cannot have been word {number} of the auction")
        so_far = so_far.after(bid)
    return () if so_far.over else so_far.legal(cards)


def discardable(
    hand: Iterable[Card], *, promised: Card | None = None, rules: Options | None = None
) -> CardSet:
    """Return the cards of *hand* that may be discarded. *promised* is a card that must be called.

    >>> discardable(CardSet.parse("T1 T19 T20 HK HQ"), promised=Card.TRUMP_19)
    CardSet.parse('T20 HQ')
    """
    choice = Choice(PACK.check(hand))
    deal.bar_discards(choice, _checked_promise(promised), checked_rules(rules))
    return choice.left


def may_annul(hand: Iterable[Card], *, discarded: Iterable[Card] = ()) -> bool:
    """Say whether a seat that has *discarded* and kept *hand* may annul the deal.

    >>> may_annul(CardSet.parse("T1 T21 HK HQ HN HJ H1 SK SQ"))
    True
    """
    return deal.may_annul(*_checked_exchange(hand, discarded))


def callable_cards(
    hand: Iterable[Card],
    *,
    discarded: Iterable[Card] = (),
    promised: Card | None = None,
    free: bool = False,
    rules: Options | None = None,
) -> CardSet:
    """Return the cards that a taker may call, who has *discarded* and kept *hand*.

    *promised* is the card of another seat's cue bid or yield. The call is *free* if another seat
    has discarded a trump.

    >>> callable_cards(CardSet.parse("EX T20 T19 T17"))
    CardSet.parse('T18 T20')
    """
    choice, (cards, gone) = Choice(ALL_CARDS), _checked_exchange(hand, discarded)
    deal.bar_calls(
        choice, cards, gone, _checked_promise(promised), bool(free), checked_rules(rules)
    )
    return choice.left


def playable(hand: Iterable[Card], trick: Sequence[Card], *, ultimo: bool = False) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    Follow suit, or else trump, with no duty to win. A side that has announced the *ultimo* keeps
    its pagát while it can.

    >>> playable(CardSet.parse("EX T1 SK"), [Card.KING_OF_HEARTS], ultimo=True)
    CardSet.parse('EX')
    """
    return moves.playable(POLICY_FOR_ULTIMO if ultimo else POLICY, PACK, PLAYERS, hand, trick)


def trick_winner(trick: Sequence[Card]) -> int:
    """Return the index of the card that is winning *trick*.

    >>> trick_winner([Card.TRUMP_21, Card.EXCUSE, Card.TRUMP_1])
    1
    """
    return moves.trick_winner(POLICY, PACK, PLAYERS, trick)


def _checked_promise(card: Card | None) -> Card | None:
    if card not in (None, Card.TRUMP_18, Card.TRUMP_19, Card.TRUMP_20):
        raise InvalidValueError(f"only the XVIII, XIX or XX can be promised, not {quote(card)}")
    return card


def _checked_exchange(hand: Iterable[Card], discarded: Iterable[Card]) -> tuple[CardSet, CardSet]:
    cards, gone = PACK.check(hand), PACK.check(discarded)
    if wrong := (gone & (cards | KINGS | HONOURS)):
        raise InvalidValueError(f"held, or a king or an honour, and so not discarded: {wrong}")
    return cards, gone


card_name: Final = Rules().card_name
