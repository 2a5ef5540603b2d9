"""The exchange with the blind: what each rung needs, shows and lays away. No state."""

from collections.abc import Iterator
from typing import Final

from tarot._engine.core import card_set
from tarot.cards import SUIT_CARDS, Card, CardSet, Suit
from tarot.games.cego.options import BLANKS, GEISS, PACK, Contract
from tarot.messages import Refusal
from tarot.tricks.moves import Bars
from tarot.tricks.packs import TRUMPS_AND_FOOL

SUITS: Final = tuple(PACK.cards.of_suit(suit) for suit in Suit)
NEED_GEISS: Final = (Contract.KLEINER_MANN, Contract.ULTIMO)

_SUIT_BITS: Final = tuple(suit.bits for suit in SUITS)
_TRUMPS_DOWN: Final = tuple(card for card in PACK.order if card in TRUMPS_AND_FOOL)

_KEEP_SHOWN: Final = Refusal("cannot-discard-shown", "a card that you have shown must be kept")
_NO_TRUMPS: Final = TRUMPS_AND_FOOL, Refusal("must-show-blank", "a trump is never shown as a blank")
_NO_COURTS: Final = (
    SUIT_CARDS - BLANKS,
    Refusal("must-show-blank", "a court card is shown only when your pip cards do not suffice"),
)
_ONLY_GEISS: Final = (
    PACK.cards - {GEISS},
    Refusal("must-show-geiss", "the card to show and keep is {card}", card=GEISS),
)
_NOT_TWICE: Final = Refusal("already-shown", "you have shown that card already")
_ONE_SUIT: Final = Refusal("must-show-one-suit", "you must show two blanks of one suit")
_TWO_SUITS: Final = Refusal("must-show-two-suits", "you must show two blanks of different suits")


def suffices(cards: int, contract: Contract) -> bool:
    """Say whether the bits of *cards* have what *contract* needs, with courts as blanks."""
    if contract in NEED_GEISS:
        return bool(cards >> GEISS._value_ & 1)
    if not contract.shows:
        return True
    lengths = [(cards & suit).bit_count() for suit in _SUIT_BITS]
    if contract is Contract.ZWEI_VERSCHIEDENE:
        return lengths.count(0) <= len(SUITS) - 2
    return max(lengths) >= contract.shows


def lacking(contract: Contract) -> Refusal:
    """Return the refusal of a bid for *contract* from a hand that does not suffice."""
    if contract in NEED_GEISS:
        return Refusal("lacks-cards", "for {bid} you must hold {card}", bid=contract, card=GEISS)
    if contract is Contract.ZWEI_VERSCHIEDENE:
        return Refusal("lacks-cards", "for {bid} you must hold cards of two suits", bid=contract)
    if contract is Contract.ZWEI_LEERE:
        return Refusal("lacks-cards", "for {bid} you must hold two cards of one suit", bid=contract)
    return Refusal("lacks-cards", "for {bid} you must hold a card that is no trump", bid=contract)


def suits_of(cards: CardSet) -> CardSet:
    """Return the whole of each suit that has one of *cards*."""
    return card_set(sum([suit for suit in _SUIT_BITS if suit & cards.bits]))


def show_bars(
    hand: CardSet, contract: Contract, shown: CardSet
) -> Iterator[tuple[CardSet, Refusal]]:
    """Yield what may not be shown next from *hand*, which still has the cards *shown* so far."""
    if contract is Contract.KLEINER_MANN:
        yield _ONLY_GEISS
        return
    yield from ((shown, _NOT_TWICE), _NO_TRUMPS)
    if suffices(hand.bits & BLANKS.bits, contract):
        hand &= BLANKS
        yield _NO_COURTS
    if contract is Contract.ZWEI_VERSCHIEDENE:
        yield suits_of(shown), _TWO_SUITS
    elif contract is Contract.ZWEI_LEERE:
        for suit in SUITS:
            if len(hand & suit) < 2 or not shown <= suit:
                yield suit, _ONE_SUIT


def trumps_in_order_due(contract: Contract) -> tuple[Card, ...]:
    """Return the trumps in order, where the first that the blind has must be discarded face up."""
    if contract is Contract.ZWEI_LEERE:
        return _TRUMPS_DOWN[::-1]
    return _TRUMPS_DOWN if contract is Contract.ZWEI_VERSCHIEDENE else ()


def early_bars(shown: CardSet) -> Bars:
    """Return what may not be laid away before the blind is taken."""
    return ((shown, _KEEP_SHOWN),)


def late_bars(hand: CardSet, contract: Contract, shown: CardSet) -> Bars:
    """Return what may not be discarded from *hand* once the blind is in it."""
    due = next((card for card in trumps_in_order_due(contract) if card in hand), None)
    if due is None:
        return early_bars(shown)
    if contract is Contract.ZWEI_LEERE:
        refusal = Refusal("must-discard-trump", "you must discard your lowest trump, face up")
    else:
        refusal = Refusal("must-discard-trump", "you must discard your highest trump, face up")
    return ((hand - {due}, refusal),)
