"""The legal moves of Slovenian Tarok, from a hand and what has been said. No state."""

import functools
from collections.abc import Iterable, Sequence
from typing import Final

from tarot.cards import Card, CardSet
from tarot.cards.cardset import to_masks
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.games.slovenian.auction import Auction, Bid
from tarot.games.slovenian.cards import PACK, PAGAT, PLAIN
from tarot.games.slovenian.contracts import NEGATIVE, Contract
from tarot.games.slovenian.core import TarokPlay
from tarot.games.slovenian.options import Options, TrumpDiscard, check_rules
from tarot.tricks import play
from tarot.tricks.core.policy import Play
from tarot.tricks.packs import KINGS, TRULL, first_held

NEVER_DISCARDED: Final = KINGS | TRULL

_MOST_PLAYERS: Final = 4


def legal_bids(
    said: Sequence[Bid], rules: Options, *, compulsory_klop: bool = False
) -> tuple[Bid, ...]:
    """Return what the next seat may say, after the bids and passes *said* so far.

    The seat after forehand speaks first. Here forehand may hold the dealer's valat:

    >>> from tarot.games.slovenian import Rules
    >>> from tarot.tricks import PASS
    >>> legal_bids([PASS, Contract.DVA, Contract.VALAT], Rules(players=4))
    (Pass.PASS, Contract.VALAT)
    """
    check_rules(rules)
    if not isinstance(said, list | tuple):
        raise wrong_type("said", "a list of contracts and passes", said)
    auction = Auction(rules, compulsory_klop)
    for number, bid in enumerate(said, 1):
        if auction.contract is not None or bid not in auction.legal():
            raise InvalidValueError(f"{quote(bid)} cannot be bid number {number} of this auction")
        auction = auction.after(bid)
    return auction.legal() if auction.contract is None else ()


def discardable(hand: Iterable[Card], rules: Options) -> CardSet:
    """Return the cards of *hand* that may be discarded next: never a king or one of the trula.

    >>> from tarot.games.slovenian import Rules
    >>> discardable(CardSet.parse("EX T5 HK H2"), Rules())
    CardSet.parse('T5 H2')
    """
    check_rules(rules)
    cards = PACK.check(hand) - NEVER_DISCARDED
    return cards if rules.trump_discard is TrumpDiscard.FREE else first_held(cards, PLAIN, cards)


def playable(
    hand: Iterable[Card], trick: Sequence[Card], contract: Contract, *, ultimo: Iterable[Card] = ()
) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    Follow suit, or else trump. In klop and the beggars, beat the best card if you can, and keep the
    Pagat. The cards announced for *ultimo* are kept likewise.

    >>> playable(CardSet.parse("T1 T3 T15 SK"), [Card.ACE_OF_HEARTS, Card.TRUMP_20], Contract.KLOP)
    CardSet.parse('T3 T15')
    """
    cards = play.check_hand(PACK, hand, trick, _MOST_PLAYERS)
    return play.playable(play_of(_checked(contract), PACK.check(ultimo)), cards, trick)


def trick_winner(trick: Sequence[Card], contract: Contract) -> int:
    """Return the index of the card that is winning *trick*.

    >>> trick_winner([Card.TRUMP_21, Card.EXCUSE, Card.TRUMP_1], Contract.TRI)
    2
    """
    play.check_trick(PACK, trick, _MOST_PLAYERS)
    return play.trick_winner(play_of(_checked(contract), CardSet()), trick)


@functools.lru_cache(maxsize=128)
def play_of(contract: Contract, ultimo: CardSet) -> Play:
    """Return the rules of trick play in *contract*, with these cards announced for *ultimo*."""
    negative = contract in NEGATIVE
    return TarokPlay(
        PACK.strength,
        colour=contract is Contract.BARVNI_VALAT,
        must_beat=negative,
        held=to_masks(ultimo | {PAGAT} if negative else ultimo),
    )


def _checked(contract: Contract) -> Contract:
    if not isinstance(contract, Contract):
        raise wrong_type("contract", "a slovenian.Contract", contract)
    return contract
