"""The legal moves of Hungarian Tarokk, from a hand and what has been said. No state."""

from collections.abc import Iterable, Sequence
from typing import Final

from tarot.cards import Card, CardSet
from tarot.cards.cardset import to_masks
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.games.hungarian.auction import Auction
from tarot.games.hungarian.options import HONOURS, PACK, PAGAT, PLAYERS, TAROKKS, XX, XXI
from tarot.games.hungarian.terms import Bid
from tarot.tricks import play
from tarot.tricks.core.policy import Play
from tarot.tricks.packs import KINGS

PLAY: Final = Play(PACK.strength)
PLAY_FOR_ULTIMO: Final = Play(PACK.strength, held=to_masks(CardSet([PAGAT])))
NEVER_DISCARDED: Final = KINGS | HONOURS
CALLABLE: Final = TAROKKS - HONOURS

_PROMISABLE: Final = (None, Card.TRUMP_18, Card.TRUMP_19, XX)


def legal_bids(hand: Iterable[Card], said: Sequence[Bid] = ()) -> tuple[Bid, ...]:
    """Return what *hand* may say next, after all that has been *said* from the first seat on.

    Kettő would promise the XIX here, and an opening szóló promises nothing:

    >>> legal_bids(CardSet.parse("T1 T18 HK"))
    (Pass.PASS, Contract.HAROM, Contract.EGY, Contract.SZOLO)
    """
    cards, auction = PACK.check(hand), Auction(turn=0)
    if not isinstance(said, list | tuple) or not all(isinstance(bid, Bid) for bid in said):
        raise wrong_type("said", "a list of contracts, PASS and HOLD", said)
    for number, bid in enumerate(said, 1):
        # The whole pack stands for a hand that has whatever the bid needs.
        if auction.over or auction.fault(bid, PACK.cards):
            raise InvalidValueError(f"{bid} cannot have been word {number} of the auction")
        auction = auction.after(bid)
    return () if auction.over else auction.legal(cards)


def discardable(hand: Iterable[Card], *, promised: Card | None = None) -> CardSet:
    """Return the cards of *hand* that may be discarded. *promised* is a card that must be called.

    >>> discardable(CardSet.parse("T1 T19 T20 HK HQ"), promised=Card.TRUMP_19)
    CardSet.parse('T20 HQ')
    """
    return PACK.check(hand) - NEVER_DISCARDED - _promised(promised)


def may_annul(hand: Iterable[Card], *, discarded: Iterable[Card] = ()) -> bool:
    """Say whether a seat that has *discarded* and kept *hand* may annul the deal.

    >>> may_annul(CardSet.parse("T1 T21 HK HQ HN HJ H1 SK SQ"))
    True
    """
    cards, gone = _check_exchange(hand, discarded)
    return cards >= KINGS or (cards | gone) & TAROKKS <= {XXI, PAGAT}


def callable_cards(
    hand: Iterable[Card],
    *,
    discarded: Iterable[Card] = (),
    promised: Card | None = None,
    free: bool = False,
) -> CardSet:
    """Return the cards that a taker may call, who has *discarded* and kept *hand*.

    *promised* is the card of another seat's cue bid or yield. The call is *free* if another seat
    has discarded a trump.

    >>> callable_cards(CardSet.parse("EX T20 T19 T17"))
    CardSet.parse('T18 T20')
    """
    cards, gone = _check_exchange(hand, discarded)
    if due := _promised(promised):
        return due
    if free:
        return CALLABLE - gone
    return CardSet(list(CALLABLE - cards - gone)[-1:]) | (cards & {XX})


def playable(hand: Iterable[Card], trick: Sequence[Card], *, ultimo: bool = False) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    Follow suit, or else trump, with no duty to win. A side that has announced the *ultimo* keeps
    its pagát while it can.

    >>> playable(CardSet.parse("EX T1 SK"), [Card.KING_OF_HEARTS], ultimo=True)
    CardSet.parse('EX')
    """
    cards = play.check_hand(PACK, hand, trick, PLAYERS)
    return play.playable(PLAY_FOR_ULTIMO if ultimo else PLAY, cards, trick)


def trick_winner(trick: Sequence[Card]) -> int:
    """Return the index of the card that is winning *trick*.

    >>> trick_winner([Card.TRUMP_21, Card.EXCUSE, Card.TRUMP_1])
    1
    """
    play.check_trick(PACK, trick, PLAYERS)
    return play.trick_winner(PLAY, trick)


def _promised(card: Card | None) -> CardSet:
    if card not in _PROMISABLE:
        raise InvalidValueError(f"only the XVIII, XIX or XX can be promised, not {quote(card)}")
    return CardSet([] if card is None else [card])


def _check_exchange(hand: Iterable[Card], discarded: Iterable[Card]) -> tuple[CardSet, CardSet]:
    cards, gone = PACK.check(hand), PACK.check(discarded)
    if wrong := gone & (cards | NEVER_DISCARDED):
        raise InvalidValueError(f"held, or a king or an honour, and so not discarded: {wrong}")
    return cards, gone
