"""The score of a deal of Ottocento from its tally. No state."""

from collections.abc import Iterable
from typing import Final, final

import attrs

from tarot._support.checks import check_fields, check_range, check_seat, check_type, require
from tarot.cards import Card, CardSet
from tarot.games.ottocento.combining import combination_points
from tarot.games.ottocento.options import PACK, PLAYERS
from tarot.tricks.scoring import Item, Itemised, check_shares, count_with_excuse, total

LAST_TRICK: Final = 6
PACK_POINTS: Final = 87 + LAST_TRICK

_MOST: Final = combination_points(PACK.cards)


@final
@attrs.frozen(kw_only=True)
class Declaration:
    """The combinations that a seat has declared."""

    seat: int
    shown: CardSet
    """Every card of its hand that counts in one."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_seat("seat", self.seat, PLAYERS)

    @property
    def points(self) -> int:
        """What they score, doubling included."""
        return combination_points(self.shown)


@final
@attrs.frozen(kw_only=True)
class Tally:
    """The count of a deal. Each field has two figures: for seats 0 and 2, and for seats 1 and 3."""

    points: tuple[int, ...] | None
    """The card points with 6 for the last trick, 93 in all; ``None`` if a declaration went out."""
    combinations: tuple[int, ...] = (0, 0)
    """The :func:`combination_points` of each side's pile."""
    declared: tuple[int, ...] = (0, 0)
    """The sums of what each side's players declared."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        if self.points is not None:
            check_shares("points", self.points, 2, PACK_POINTS)
        for name, figures in (("combinations", self.combinations), ("declared", self.declared)):
            require(len(figures) == 2, f"{name} must be two figures, one for each side")
            for figure in figures:
                check_range(name, figure, _MOST)
        require(self.points or not any(self.combinations), "a deal that is not played has no piles")


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's score. Partners write the same, and the scores do not sum to zero."""


def card_points(cards: Iterable[Card]) -> int:
    """Count a pile in pairs, each less 1, without the 6 for the last trick. The Matto brings 4.

    >>> card_points([Card.TRUMP_1, Card.KNIGHT_OF_SPADES])
    7
    """
    return count_with_excuse(PACK, cards, 2)


def score(tally: Tally) -> Score:
    """Return the score of a deal: each side's declarations, card points and combinations.

    >>> score(Tally(points=(66, 27), combinations=(140, 0), declared=(0, 15))).scores
    (206, 42, 206, 42)
    """
    check_type("tally", tally, Tally)
    items = [Item(name="declared", scores=tally.declared * 2)]
    if tally.points is not None:
        items.append(Item(name="points", scores=tally.points * 2))
        items.append(Item(name="combinations", scores=tally.combinations * 2))
    return Score(items=tuple(items), scores=total(items, PLAYERS))
