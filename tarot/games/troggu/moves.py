"""The moves of Troggu: their text, and which are legal. No state."""

from collections.abc import Iterable, Sequence
from typing import Final, TypeAlias

from tarot._support.checks import check_type, require
from tarot.cards import Card, CardSet
from tarot.games.troggu.core import FoolPolicy
from tarot.games.troggu.options import ALONE, PACK, Alone, Contract, Options
from tarot.messages import Refusal
from tarot.tricks import moves as play
from tarot.tricks.moves import NO_TRULL, Bars, Vocabulary, check_bids, highest_lacking, unbarred
from tarot.tricks.packs import KINGS, TRULL, TRUMPS_AND_FOOL
from tarot.tricks.types import CALLS, DISCARDS, PASS, Call, Discard, Pass

Bid: TypeAlias = Pass | Contract
Move: TypeAlias = Bid | Alone | Call | Discard | Card

POLICY: Final = FoolPolicy(PACK.strength)
# From the top. A hand of eight lacks one of them.
CALLABLE: Final = tuple(map(Card, range(20, 11, -1)))

_MOST_PLAYERS: Final = 8
_BIDS: Final[tuple[Bid, ...]] = (PASS, Contract.TAPP, Contract.SOLO)
_WITHHELD: Final = FoolPolicy(PACK.strength, 1, True)
_REST: Final[tuple[Move, ...]] = (*(DISCARDS[card] for card in PACK.cards - TRULL), *PACK.cards)
_CALLS: Final[tuple[Move, ...]] = (ALONE, *(CALLS[card] for card in CardSet(CALLABLE)))

VOCABULARY: Final = Vocabulary[Move](
    "Troggu",
    lambda: (*_BIDS, ALONE, *(m for c in PACK.cards for m in (c, CALLS[c], DISCARDS[c]))),
    "a card of the 62 (HK, T21, EX), pass, tapp, solo, alone, call T20 or discard H2",
)

_NO_KINGS: Final = (
    KINGS,
    Refusal("cannot-discard-king", "a king may be discarded only together with the other three"),
)
_ONLY_KINGS: Final = (
    PACK.cards - KINGS,
    Refusal("must-discard-king", "you have discarded a king, so the others must go too"),
)


def all_moves(rules: Options) -> tuple[Move, ...]:
    """Return every move at this table."""
    return (*_BIDS, *(_CALLS if rules.has_call else ()), *_REST)


def bids_after(said: Sequence[Bid], players: int) -> tuple[Bid, ...]:
    """Return what may follow the legal bids *said*; nothing once the auction is over."""
    if len(said) == players or Contract.SOLO in said:
        return ()
    return (PASS, Contract.SOLO) if Contract.TAPP in said else _BIDS


def legal_bids(said: Sequence[Bid], rules: Options) -> tuple[Bid, ...]:
    """Return what the next seat may say, after the bids and passes *said* so far.

    >>> legal_bids([Contract.TAPP], Options())
    (Pass.PASS, Contract.SOLO)
    """
    check_type("rules", rules, Options)
    check_bids(said, lambda before: bids_after(before, rules.players))
    return bids_after(said, rules.players)


def callable_cards(hand: Iterable[Card]) -> CardSet:
    """Return the one card that *hand* may call: the highest trump from the 20 down that it lacks.

    >>> callable_cards(CardSet.parse("T21 T20 T18"))
    CardSet.parse('T19')
    """
    return highest_lacking(PACK.check(hand), CALLABLE)


def discard_bars(hand: CardSet, left: int, kings_gone: bool) -> Bars:
    """Return what may not go next from *hand*, which has so many discards *left* to make."""
    kings = (hand.bits & KINGS.bits).bit_count()
    if kings_gone:
        return (NO_TRULL, _ONLY_KINGS) if kings == left else (NO_TRULL,)
    return (NO_TRULL,) if left >= kings == len(KINGS) else (NO_TRULL, _NO_KINGS)


def discardable(hand: Iterable[Card], rules: Options, *, discarded: Iterable[Card] = ()) -> CardSet:
    """Return the cards of the Tappist's *hand* that may join those already *discarded*.

    No card worth 5 may go, but for all four kings together.

    >>> discardable(CardSet.parse("EX T5 HK HQ"), Options())
    CardSet.parse('T5 HQ')
    """
    check_type("rules", rules, Options)
    cards, gone = PACK.check(hand), PACK.check(discarded)
    left = rules.tapp_size - len(gone)
    return unbarred(cards, discard_bars(cards, left, bool(gone & KINGS))) if left > 0 else CardSet()


def playable(hand: Iterable[Card], trick: Sequence[Card], *, withheld: bool = False) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    Follow suit, or else trump. A player whose only trump is the Fool may play any card instead.
    Once the Fool is so *withheld*, it is no trump, and waits for the last trick.

    >>> playable(CardSet.parse("EX H2 S7"), [Card.TRUMP_9])
    CardSet.parse('EX S7 H2')
    >>> playable(CardSet.parse("EX S7"), [Card.TRUMP_9], withheld=True)
    CardSet.parse('S7')
    """
    cards = play.check_hand(PACK, hand, trick, _MOST_PLAYERS)
    if withheld and Card.EXCUSE in cards:
        require(len(cards & TRUMPS_AND_FOOL) == 1, "a hand with another trump withholds no Fool")
    return play.playable(_WITHHELD if withheld else POLICY, cards, trick)


def trick_winner(trick: Sequence[Card], *, withheld: bool = False) -> int:
    """Return the index of the card that is winning *trick*. A *withheld* Fool never wins.

    >>> trick = [Card.EXCUSE, Card.TWO_OF_HEARTS, Card.ACE_OF_HEARTS]
    >>> trick_winner(trick), trick_winner(trick, withheld=True)
    (0, 2)
    """
    play.check_trick(PACK, trick, _MOST_PLAYERS)
    return play.trick_winner(_WITHHELD if withheld else POLICY, trick)
