"""Sequences and cricche, in a hand or in a side's pile. No state."""

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple, final

import attrs

from tarot._engine.core import card_set
from tarot.cards import Card, CardSet, Rank, Suit
from tarot.games.ottocento.options import MOORS, PACK, TAROCCHI


@final
@attrs.frozen(kw_only=True)
class Combination:
    """One sequence or cricca."""

    name: str
    """A sequence is ``grande``, ``mori``, ``assi`` or a suit; a cricca ``tarocchi`` or a rank."""
    is_sequence: bool
    cards: CardSet
    """The cards that count in it. A sequence has every contatore that is held."""
    points: int
    """What it scores, doubled if there are three or more of its kind."""


class _Found(NamedTuple):
    name: str
    bits: int
    points: int


def _of_rank(rank: Rank) -> int:
    return PACK.cards.of_rank(rank).bits


_CONTATORI: Final = CardSet.parse("EX T1").bits
_ANGELO: Final = 1 << Card.TRUMP_21.value
_BELOW_ANGELO: Final = CardSet.parse("T18 T19 T20").bits
_RUN: Final = tuple(1 << value for value in range(17, 5, -1))
_ACES: Final = _of_rank(Rank.ACE)
_KINGS: Final = _of_rank(Rank.KING)
_LOWER_COURTS: Final = _of_rank(Rank.QUEEN) | _of_rank(Rank.KNIGHT) | _of_rank(Rank.JACK)
_SUITS: Final = [
    (name, PACK.cards.of_suit(suit).bits & (_KINGS | _LOWER_COURTS | _ACES))
    for name, suit in zip(("spade", "coppe", "danari", "bastoni"), Suit, strict=True)
]
# What three of each kind score.
_CRICCHE: Final = (
    ("tarocchi", TAROCCHI.bits, 18),
    ("re", _KINGS, 17),
    ("regine", _of_rank(Rank.QUEEN), 14),
    ("cavalli", _of_rank(Rank.KNIGHT), 13),
    ("fanti", _of_rank(Rank.JACK), 12),
)


def _is_headed(followers: int, wild: int) -> bool:
    """Say whether a top card has two followers, of which one may be a contatore."""
    return followers.bit_count() >= (1 if wild else 2)


def _grande(held: int, wild: int) -> int:
    """Return the real cards of the sequence of trumps, if there is one."""
    if not (held & _ANGELO and _is_headed(held & _BELOW_ANGELO, wild)):
        return 0
    cards = held & (_ANGELO | _BELOW_ANGELO)
    unspent, bridged = wild - (cards.bit_count() == 2), False
    for card in _RUN:
        if held & card:
            cards, bridged = cards | card, False
        elif unspent and not bridged:
            unspent, bridged = unspent - 1, True
        else:
            return cards
    return cards | held & MOORS.bits


def _sequences(held: int) -> list[_Found]:
    wild = (contatori := held & _CONTATORI).bit_count()
    real = [("grande", _grande(held, wild))]
    for name, suit in _SUITS:
        if (cards := held & suit) & _KINGS and _is_headed(cards & _LOWER_COURTS, wild):
            real.append((name, cards))
    for name, kind in (("mori", MOORS.bits), ("assi", _ACES)):
        if (held & kind).bit_count() >= (2 if wild else 3):
            real.append((name, held & kind))
    return [
        _Found(name, cards | contatori, 5 * (cards.bit_count() + wild - 1))
        for name, cards in real
        if cards
    ]


def _cricche(held: int) -> list[_Found]:
    return [
        _Found(name, held & kind, points * (count - 2))
        for name, kind, points in _CRICCHE
        if (count := (held & kind).bit_count()) >= 3
    ]


def _found(held: int) -> Iterator[tuple[_Found, bool, int]]:
    """Yield each combination, whether it is a sequence, and what its points are multiplied by."""
    for is_sequence, kind in ((True, _sequences(held)), (False, _cricche(held))):
        for each in kind:
            yield each, is_sequence, 1 + (len(kind) >= 3)


def counting(held: int) -> int:
    """Return the bits of the cards *held* that count in some combination."""
    cards = 0
    for each in _sequences(held) + _cricche(held):
        cards |= each.bits
    return cards


def combinations(cards: Iterable[Card]) -> tuple[Combination, ...]:
    """Return the sequences and then the cricche among *cards*.

    >>> [(each.name, each.points) for each in combinations(CardSet.parse("T21 T19 EX T1 T16"))]
    [('grande', 20), ('tarocchi', 18)]
    """
    return tuple(
        Combination(name=name, is_sequence=is_sequence, cards=card_set(bits), points=points * times)
        for (name, bits, points), is_sequence, times in _found(PACK.check(cards).bits)
    )


def combination_points(cards: Iterable[Card]) -> int:
    """Return the total of the sequences and cricche in a hand or a pile, doubling included.

    >>> combination_points(CardSet.parse("SK SQ T1 S1")), combination_points(PACK.cards)
    (15, 846)
    """
    return sum([each.points * times for each, _, times in _found(PACK.check(cards).bits)])
