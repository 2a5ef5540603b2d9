"""The moves of Hungarian Tarokk: their text, and which are legal. No state."""

from collections.abc import Iterable, Sequence
from typing import Final, TypeAlias

from tarot._engine.core import card_set
from tarot.cards import Card, CardSet
from tarot.cards.cardset import to_masks
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.games.hungarian.auction import BIDS, open_auction
from tarot.games.hungarian.core.announcing import WORDS, Word
from tarot.games.hungarian.options import (
    HONOURS,
    PACK,
    PAGAT,
    PLAYERS,
    TAROKKS,
    XX,
    XXI,
    Bid,
    Options,
    Report,
    ThrowIn,
    checked_rules,
)
from tarot.messages import Either, Refusal
from tarot.tricks import moves as play
from tarot.tricks.core.policy import PlayPolicy
from tarot.tricks.moves import NO_KINGS, Bars, Vocabulary, unbarred
from tarot.tricks.packs import KINGS
from tarot.tricks.types import CALLS, DISCARDS, PASS, Call, Discard

Move: TypeAlias = Bid | Discard | Report | ThrowIn | Call | Word | Card

POLICY: Final = PlayPolicy(PACK.strength)
POLICY_FOR_ULTIMO: Final = PlayPolicy(PACK.strength, held=to_masks(CardSet([PAGAT])))
NEVER_DISCARDED: Final = KINGS | HONOURS
CALLABLE: Final = TAROKKS - HONOURS

ALL_MOVES: Final[tuple[Move, ...]] = (
    *BIDS,
    *(DISCARDS[card] for card in PACK.cards - NEVER_DISCARDED),
    *Report,
    *ThrowIn,
    *(CALLS[card] for card in CALLABLE),
    *(word for word in WORDS if word is not PASS),
    *PACK.cards,
)

VOCABULARY: Final = Vocabulary[Move](
    "Hungarian Tarokk",
    lambda: (*ALL_MOVES, *(kind[card] for kind in (CALLS, DISCARDS) for card in PACK.cards)),
    "a card (HK, T20, EX), pass, harom, tartom, discard HJ, tiszta, call T20, announce trull "
    "or kontra jatek",
)

_PROMISABLE: Final = (None, Card.TRUMP_18, Card.TRUMP_19, XX)
_XX_ALONE: Final = CardSet([XX])
_ABOVE_ANNULLING: Final = TAROKKS - {XXI, PAGAT}
_NOT_CALLABLE: Final = (
    PACK.cards - CALLABLE,
    Refusal("cannot-call", "you must call a trump that is not an honour"),
)
_NO_HONOURS: Final = HONOURS, Refusal("cannot-discard-honour", "an honour may never be discarded")
_NO_XX: Final = _XX_ALONE, Refusal("cannot-discard-xx", "{card} may never be discarded", card=XX)


def legal_bids(
    hand: Iterable[Card], said: Sequence[Bid] = (), *, rules: Options | None = None
) -> tuple[Bid, ...]:
    """Return what *hand* may say next, after all that has been *said* from the first seat on.

    Kettő would promise the XIX here, and an opening szóló promises nothing:

    >>> legal_bids(CardSet.parse("T1 T18 HK"))
    (Pass.PASS, Contract.HAROM, Contract.EGY, Contract.SZOLO)
    """
    cards, so_far = PACK.check(hand), open_auction(checked_rules(rules), 0)
    if not isinstance(said, list | tuple) or not all(isinstance(bid, Bid) for bid in said):
        raise wrong_type("said", "a list of contracts, PASS and HOLD", said)
    for number, bid in enumerate(said, 1):
        # The whole pack stands for a hand that has whatever the bid needs.
        if so_far.over or so_far.objection(bid, PACK.cards):
            raise InvalidValueError(f"{bid} cannot have been word {number} of the auction")
        so_far = so_far.after(bid)
    return () if so_far.over else so_far.legal(cards)


def discard_bars(promised: Card | None, rules: Options) -> Bars:
    """Return what may not be discarded. *promised* is a card that must be called."""
    bars = [NO_KINGS, _NO_HONOURS]
    if promised is not None:
        sentence = "you have promised that card, and the taker must call it"
        bars.append((_promised(promised), Refusal("cannot-discard-promised", sentence)))
    return [*bars, _NO_XX] if rules.keep_xx else bars


def discardable(
    hand: Iterable[Card], *, promised: Card | None = None, rules: Options | None = None
) -> CardSet:
    """Return the cards of *hand* that may be discarded. *promised* is a card that must be called.

    >>> discardable(CardSet.parse("T1 T19 T20 HK HQ"), promised=Card.TRUMP_19)
    CardSet.parse('T20 HQ')
    """
    return unbarred(PACK.check(hand), discard_bars(promised, checked_rules(rules)))


def may_annul(hand: Iterable[Card], *, discarded: Iterable[Card] = ()) -> bool:
    """Say whether a seat that has *discarded* and kept *hand* may annul the deal.

    >>> may_annul(CardSet.parse("T1 T21 HK HQ HN HJ H1 SK SQ"))
    True
    """
    cards, gone = _check_exchange(hand, discarded)
    return can_annul(cards.bits, gone.bits)


def can_annul(hand: int, discard: int) -> bool:
    """Answer :func:`may_annul` for the bits of a *hand* and its *discard*."""
    return hand & KINGS.bits == KINGS.bits or not (hand | discard) & _ABOVE_ANNULLING.bits


def call_bars(
    hand: CardSet, discard: CardSet, promised: Card | None, free: bool, rules: Options
) -> Bars:
    """Yield what a taker may not call: see :func:`callable_cards`."""
    if promised is not None:
        sentence = "you must call {card}, as it has been promised"
        yield (
            PACK.cards - _promised(promised),
            Refusal("must-call-promised", sentence, card=promised),
        )
        return
    yield _NOT_CALLABLE
    yield discard, Refusal("cannot-call", "you may not call a card that you have discarded")
    if not free or (rules.free_call_needs_xx and XX not in hand):
        lacking = CALLABLE.bits & ~hand.bits & ~discard.bits
        highest = 1 << lacking.bit_length() >> 1
        cards = card_set(highest | hand.bits & _XX_ALONE.bits)
        if free:
            sentence = "only a taker who holds {card} may call freely, so you must {calls}"
        else:
            sentence = "no other seat has discarded a trump, so you must {calls}"
        facts = {"calls": Either(CALLS[c] for c in cards), **({"card": XX} if free else {})}
        yield (CALLABLE - cards, Refusal("cannot-call", sentence, **facts))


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
    cards, gone = _check_exchange(hand, discarded)
    return unbarred(PACK.cards, call_bars(cards, gone, promised, free, checked_rules(rules)))


def playable(hand: Iterable[Card], trick: Sequence[Card], *, ultimo: bool = False) -> CardSet:
    """Return the cards of *hand* that may be played to *trick*.

    Follow suit, or else trump, with no duty to win. A side that has announced the *ultimo* keeps
    its pagát while it can.

    >>> playable(CardSet.parse("EX T1 SK"), [Card.KING_OF_HEARTS], ultimo=True)
    CardSet.parse('EX')
    """
    cards = play.check_hand(PACK, hand, trick, PLAYERS)
    return play.playable(POLICY_FOR_ULTIMO if ultimo else POLICY, cards, trick)


def trick_winner(trick: Sequence[Card]) -> int:
    """Return the index of the card that is winning *trick*.

    >>> trick_winner([Card.TRUMP_21, Card.EXCUSE, Card.TRUMP_1])
    1
    """
    play.check_trick(PACK, trick, PLAYERS)
    return play.trick_winner(POLICY, trick)


def _promised(card: Card | None) -> CardSet:
    if card not in _PROMISABLE:
        raise InvalidValueError(f"only the XVIII, XIX or XX can be promised, not {quote(card)}")
    return CardSet([] if card is None else [card])


def _check_exchange(hand: Iterable[Card], discarded: Iterable[Card]) -> tuple[CardSet, CardSet]:
    cards, gone = PACK.check(hand), PACK.check(discarded)
    if wrong := gone & (cards | NEVER_DISCARDED):
        raise InvalidValueError(f"held, or a king or an honour, and so not discarded: {wrong}")
    return cards, gone
