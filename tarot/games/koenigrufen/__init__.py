"""Königrufen, under the Upper Austrian tournament rules of April 2023."""

from collections.abc import Iterable, Sequence
from typing import Final

from tarot._support.checks import check_type
from tarot.cards import Card, CardSet
from tarot.cards.core import card_set
from tarot.errors import InvalidValueError
from tarot.games.koenigrufen.auction import Auction, against_declaring
from tarot.games.koenigrufen.core.deal import bar_calls, bar_discards
from tarot.games.koenigrufen.core.policy import PLANS, Duties
from tarot.games.koenigrufen.game import Move, Rules, State, View
from tarot.games.koenigrufen.options import (
    BIRDS,
    FOURTH_KING,
    PACK,
    PLAYERS,
    TRICKS,
    Bonus,
    Carry,
    Contract,
    Forehand,
    FourthKing,
    Kontra,
    Options,
    Pledge,
    Redouble,
    Talon,
    Tariff,
)
from tarot.games.koenigrufen.scoring import Score, Tally, card_thirds, score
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
    "BIRDS", "FOURTH_KING", "PACK", "PASS", "Announce", "Bonus", "Call", "Carry", "Contract",
    "Discard", "Double", "Forehand", "FourthKing", "Item", "Kontra", "Move", "Options", "Pass",
    "Phase", "Pledge", "Redouble", "Rules", "Score", "Side", "State", "Tally", "Talon", "Tariff",
    "Trick", "View", "callable_cards", "can_declare", "card_name", "card_thirds", "discardable",
    "legal_bids", "playable", "score", "trick_winner",
]  # fmt: skip


def can_declare(hand: Iterable[Card], contract: Contract) -> bool:
    """Say whether *hand* may bid or hold *contract*.

    A call needs a king to be missing, and a Besserrufer needs a bird.
    """
    cards = PACK.check(hand)
    return against_declaring(_checked(contract), cards) is None


def legal_bids(
    hand: Iterable[Card], highest: Contract | None = None, *, passes: int | None = None
) -> tuple[Contract, ...]:
    """Return the contracts that *hand* may bid over *highest*.

    While nothing is bid, forehand gives the number of *passes*: 0 at his first word, and 3 when
    the others have passed his "Vorhand".

    >>> legal_bids(CardSet.parse("T1 HK"), Contract.PICCOLO_OUVERT)
    (Contract.BETTEL_OUVERT, Contract.SOLODREIER)
    """
    cards = PACK.check(hand)
    if passes is not None and (highest is not None or passes not in (0, PLAYERS - 1)):
        raise InvalidValueError("passes is for forehand while nothing is bid, and is 0 or 3")
    if highest is not None:
        auction = Auction(turn=1, highest=_checked(highest))
    else:
        auction = Auction(turn=int(passes is None), passed=frozenset(range(1, 1 + (passes or 0))))
    return tuple(bid for bid in Contract if auction.objection(bid, cards) is None)


def callable_cards(hand: Iterable[Card]) -> CardSet:
    """Return the kings that *hand* may call. If only one, it may be called as the fourth king."""
    choice = Choice(ALL_CARDS)
    bar_calls(choice, PACK.check(hand))
    return choice.left


def discardable(hand: Iterable[Card], contract: Contract, *, drawn: Iterable[Card] = ()) -> CardSet:
    """Return the cards of *hand* that may go next into the discard.

    A Besserrufer has to keep a bird that was not *drawn* from the talon.

    >>> discardable(CardSet.parse("EX T5 HK H2"), Contract.DREIER)
    CardSet.parse('H2')
    >>> discardable(CardSet.parse("EX T5 HK H2"), Contract.FARBENDREIER)
    CardSet.parse('T5')
    """
    cards, talon = PACK.check(hand), PACK.check(drawn)
    if not _checked(contract).draws:
        raise InvalidValueError(f"a {contract} has no discard")
    choice = Choice(cards)
    bar_discards(choice, cards - talon, PLANS[contract])
    return choice.left


def playable(
    hand: Iterable[Card],
    trick: Sequence[Card],
    contract: Contract = Contract.RUFER,
    *,
    announced: Iterable[Card] = (),
    gone: Iterable[Card] = (),
) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    *announced* are the birds and the king that this player has announced. The size of the hand
    then tells which trick this is, and *gone* are the cards that he knows to be out of play.

    >>> playable(CardSet.parse("T1 T3 T15 SK"), [Card.ACE_OF_HEARTS, Card.TRUMP_9], Contract.BETTEL)
    CardSet.parse('T15')
    >>> playable(CardSet.parse("T2 T15"), [Card.TRUMP_9], announced=[Card.TRUMP_2])
    CardSet.parse('T2')
    """
    cards, promised = moves.check_hand(PACK, hand, trick, PLAYERS), PACK.check(announced)
    if promised and (_checked(contract).negative or contract.colour):
        raise InvalidValueError(f"no card can be announced in a {contract}")
    if others := promised - BIRDS - (KINGS if _checked(contract).calls else CardSet()):
        raise InvalidValueError(f"only birds and a called king can be announced, not {others}")
    following = moves.playable(PLANS[contract].policy, PACK, PLAYERS, cards, trick)
    live = PACK.cards - cards - CardSet(trick) - PACK.check(gone)
    duties = Duties(promised)
    so_far = moves.progress(duties, PLAYERS, trick, TRICKS - len(cards))
    return card_set(duties.restrict(following._masks, live._masks, so_far))


def trick_winner(trick: Sequence[Card], contract: Contract = Contract.RUFER) -> int:
    """Return the index of the card that is winning *trick*.

    >>> trick_winner([Card.FOUR_OF_HEARTS, Card.EXCUSE, Card.ACE_OF_HEARTS], Contract.FARBENSOLO)
    2
    """
    return moves.trick_winner(PLANS[_checked(contract)].policy, PACK, PLAYERS, trick)


def _checked(contract: Contract) -> Contract:
    check_type("contract", contract, Contract)
    return contract


card_name: Final = Rules().card_name
