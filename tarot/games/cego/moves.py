"""The moves of Cego: their text, and which are legal. No state."""

import functools
from collections.abc import Iterable, Sequence
from typing import Final, TypeAlias

from tarot._support.checks import check_type
from tarot.cards import SUIT_CARDS, Card, CardSet
from tarot.cards.cardset import to_masks
from tarot.errors import InvalidValueError
from tarot.games.cego import exchange
from tarot.games.cego.auction import BIDS, Auction, Bid
from tarot.games.cego.core import LeadPolicy, UltimoPolicy
from tarot.games.cego.options import GEISS, PACK, PLAYERS, Claim, Contract, Options
from tarot.messages import Refusal
from tarot.tricks import moves as play
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.moves import Vocabulary, check_bids, unbarred
from tarot.tricks.types import DISCARDS, PASS, SHOWS, Discard, Pass, Show

Move: TypeAlias = Pass | Contract | Claim | Show | Discard | Card

_PLAIN: Final = PlayPolicy(PACK.strength)
_ULTIMO: Final = UltimoPolicy(PACK.strength, hooks=True)
# In these no other card of its suit may be led in place of a shown one.
_EXACT_LEADS: Final = (Contract.ZWEI_VERSCHIEDENE, Contract.KLEINER_MANN)

ALL_MOVES: Final[tuple[Move, ...]] = (
    *BIDS,
    *(SHOWS[card] for card in PACK.cards & SUIT_CARDS | {GEISS}),
    *(DISCARDS[card] for card in PACK.cards),
    *PACK.cards,
)

VOCABULARY: Final = Vocabulary[Move](
    "Cego",
    lambda: (*ALL_MOVES, *(SHOWS[card] for card in PACK.cards)),
    "a card of the 54 (HK, T21, EX), pass, a bid such as solo, halbe or selber, show H2 or "
    "discard H2",
    also={"fort": PASS, "gut": PASS, "räuber": Contract.RAEUBER},
)


def legal_bids(said: Sequence[Bid], hand: Iterable[Card], rules: Options) -> tuple[Bid, ...]:
    """Return what the next seat may say with *hand*, after the bids and passes *said* so far.

    After two rounds of passes forehand holds Cego, and the next seat may challenge:

    >>> legal_bids([PASS] * 8, CardSet.parse("T5 H2"), Options())
    (Pass.PASS, Contract.HALBE)
    """
    check_type("rules", rules, Options)
    first = Auction(rules.ultimo_over_solo, rules.raeuber)

    def after(bids: Sequence[Bid], cards: CardSet = PACK.cards) -> tuple[Bid, ...]:
        return functools.reduce(Auction.after, bids, first).legal(cards.bits)

    check_bids(said, after)
    return after(said, PACK.check(hand))


def showable(hand: Iterable[Card], contract: Contract, shown: Iterable[Card] = ()) -> CardSet:
    """Return the cards of the taker's *hand* that he may show next, after those *shown*.

    Courts stand in for blanks only when the pip cards do not suffice:

    >>> showable(CardSet.parse("T5 HK H2 S7"), Contract.ZWEI_LEERE)
    CardSet.parse('H2 HK')
    """
    cards, seen = _checked(hand, contract, shown)
    if len(seen) == contract.shows or not exchange.suffices(cards.bits, contract):
        return CardSet()
    return unbarred(cards, exchange.show_bars(cards, contract, seen))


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
    bars = exchange.late_bars(cards, contract, seen) if drawn else exchange.early_bars(seen)
    return unbarred(cards, bars)


def leadable(hand: Iterable[Card], contract: Contract, shown: Iterable[Card]) -> CardSet:
    """Return the cards of the taker's *hand* that meet a compulsory lead of those *shown*.

    >>> leadable(CardSet.parse("T9 H2 HK S7"), Contract.HALBE, [Card.TWO_OF_HEARTS])
    CardSet.parse('H2 HK')
    """
    cards, seen = PACK.check(hand), PACK.check(shown)
    check_type("contract", contract, Contract)
    if len(seen) != contract.shows:
        raise InvalidValueError(f"{contract} shows {contract.shows} cards, not {len(seen)}")
    return play.playable(policy_of(contract, seen.bits), cards, ())


def playable(hand: Iterable[Card], trick: Sequence[Card]) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*, but for a compulsory lead.

    Follow suit, or else trump, with no duty to win.

    >>> playable(CardSet.parse("EX T3 SK"), [Card.ACE_OF_HEARTS, Card.TRUMP_9])
    CardSet.parse('EX T3')
    """
    return play.playable(_PLAIN, play.check_hand(PACK, hand, trick, PLAYERS), trick)


def trick_winner(trick: Sequence[Card], *, powerless: Iterable[Card] = ()) -> int:
    """Return the index of the card that is winning *trick*. A compulsory lead is *powerless*.

    If nobody follows or trumps such a lead, the next seat takes the trick:

    >>> from tarot import parse_cards
    >>> trick_winner(parse_cards("HK S7 SK C8"), powerless=[Card.KING_OF_HEARTS])
    1
    """
    play.check_trick(PACK, trick, PLAYERS)
    policy = LeadPolicy(PACK.strength, 0, (0, 0), to_masks(PACK.check(powerless))[1])
    best = play.trick_winner(policy, trick)
    if (winner := policy.winner(0, best, trick[best]._value_, 0)) == len(trick):
        raise InvalidValueError("the trick has no card that can win it")
    return winner


@functools.lru_cache(maxsize=256)
def policy_of(contract: Contract, shown: int) -> PlayPolicy:
    """Return the rules of trick play in *contract*; *shown* has a bit for each card shown."""
    if not contract.shows:
        return _ULTIMO if contract is Contract.ULTIMO else _PLAIN
    cards = CardSet.from_bits(shown)
    due = cards if contract in _EXACT_LEADS else exchange.suits_of(cards)
    return LeadPolicy(PACK.strength, contract.shows, to_masks(due), 0)


def against_lead(contract: Contract) -> Refusal:
    """Return the rule against a card that does not meet a compulsory lead."""
    if contract in _EXACT_LEADS:
        return Refusal("must-lead-shown", "you must lead a card that you showed")
    return Refusal("must-lead-shown", "you must lead a card of the suit that you showed")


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
