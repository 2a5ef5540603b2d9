"""Common sets of cards, what a pile counts, and a choice among cards. Compiled."""

from typing import Final, TypeVar, final

from mypy_extensions import i64

from tarot.cards import Card, Rank
from tarot.cards.card import CARDS
from tarot.cards.core import PACK, SUIT_CARDS, TRUMPS, CardSet, card_set
from tarot.messages import Refusal
from tarot.tricks.core import masks
from tarot.tricks.core.masks import FOOL, NONE, Masks, any_of, common, count, first, has, less

_MoveT = TypeVar("_MoveT")

_CARDS: Final = CARDS
_ALONE: Final = {card: CardSet([card]) for card in CARDS}


def has_any(cards: CardSet, wanted: CardSet) -> bool:
    """Say whether one of the *wanted* cards is among *cards*."""
    return any_of(common(cards._masks, wanted._masks))


def count_among(cards: CardSet, wanted: CardSet) -> int:
    """Return how many of the *wanted* cards are among *cards*."""
    return count(common(cards._masks, wanted._masks))


def highest_trump(cards: CardSet) -> CardSet:
    """Return the trump of *cards* that has the highest number, as a set; empty if there is none."""
    return card_set(common(cards._masks, masks.only(masks.highest_trump(cards._masks))))


def just(card: Card | None) -> CardSet:
    """Return the set of one card, or of none."""
    return NOTHING if card is None else _ALONE[card]


def card_of(value: i64) -> Card:
    """Return the card that has this *value*."""
    return _CARDS[value]


def moves_for(cards: CardSet, moves: tuple[_MoveT, ...]) -> tuple[_MoveT, ...]:
    """Return the move for each of *cards*; *moves* has one for each card of the full pack."""
    found, left = [], cards._masks
    while any_of(left):
        found.append(moves[first(left)])
        left = masks.without_first(left)
    return tuple(found)


NOTHING: Final = card_set(masks.no_cards())
ALL_CARDS: Final = PACK
TRUMPS_AND_FOOL: Final = TRUMPS | just(Card.EXCUSE)
KINGS: Final = PACK.of_rank(Rank.KING)
TRULL: Final = CardSet([Card.EXCUSE, Card.TRUMP_1, Card.TRUMP_21])


@final
class Worth:
    """What the cards of a pack count. *surplus* has each card's value less 1, from 0 to 15."""

    def __init__(self, surplus: bytes) -> None:
        self._ones: Final = _with_digit(surplus, 1)
        self._twos: Final = _with_digit(surplus, 2)
        self._fours: Final = _with_digit(surplus, 4)
        self._eights: Final = _with_digit(surplus, 8)

    def surplus(self, pile: CardSet) -> int:
        """Return the sum of (value - 1) over the cards of *pile*."""
        cards = pile._masks
        low = count(common(cards, self._ones)) + 2 * count(common(cards, self._twos))
        return low + 4 * count(common(cards, self._fours)) + 8 * count(common(cards, self._eights))

    def count(self, pile: CardSet, group: int = 1) -> int:
        """Count *pile* in groups of *group* cards. The result is in 1/*group* of a point."""
        return group * self.surplus(pile) + len(pile)

    def count_with_excuse(self, pile: CardSet, group: int) -> int:
        """Count a pile in whole groups of *group*, in a game whose Fool stays with its player.

        The Fool counts its value - 1 and joins no group, and a short group counts as if filled
        with blanks. So the blank that players give in exchange for the Fool need not be moved.
        """
        grouped = len(pile) - int(has(pile._masks, FOOL))
        return self.surplus(pile) + (grouped + group - 1) // group


def whole_points(thirds: int) -> int:
    """Round *thirds* to the nearest point. Counting a pile in threes gives the same result."""
    return (thirds + 1) // 3


def _with_digit(numbers: bytes, digit: int) -> Masks:
    """Return the cards whose number has this binary *digit*."""
    return CardSet([card for card in _CARDS if numbers[card._value_] & digit])._masks


@final
class Choice:
    """The cards that a seat may choose among. Each rule in turn bars some of them.

    One pass through the rules gives the cards that are :attr:`left` and, if one card was *asked*
    about, the first rule that bars that card.
    """

    def __init__(self, cards: CardSet, asked: Card | None = None) -> None:
        self._left = cards._masks
        self._asked: Final[i64] = NONE if asked is None else asked._value_
        self.refusal: Refusal | None = None

    @property
    def left(self) -> CardSet:
        """The cards that no rule has barred."""
        return card_set(self._left)

    def bar(self, cards: CardSet, refusal: Refusal) -> None:
        """Bar *cards*, with the *refusal* that explains why."""
        if self.bars_asked(cards):
            self.refusal = refusal

    def bars_asked(self, cards: CardSet) -> bool:
        """Bar *cards*, and say whether the caller must now set :attr:`refusal`.

        Use it for a refusal with arguments, which is too slow to build at every turn.
        """
        self._left = less(self._left, cards._masks)
        return self._asked != NONE and self.refusal is None and has(cards._masks, self._asked)


NO_KINGS: Final = Refusal("cannot-discard-king", "a king may never be discarded")
NO_HONOURS: Final = Refusal("cannot-discard-honour", "an honour may never be discarded")
NO_TRULL: Final = Refusal(
    "cannot-discard-trull", "none of these may be discarded: {cards}", cards=TRULL
)
_NO_TRUMPS: Final = Refusal(
    "cannot-discard-trump", "a trump may be discarded only when no suit card may"
)


def bar_trumps_until_last(choice: Choice) -> None:
    """Bar the discard of a trump while a suit card is left to choose."""
    if has_any(choice.left, SUIT_CARDS):
        choice.bar(TRUMPS, _NO_TRUMPS)
