"""The score of a deal of Scarto from its tally, and the stakes of a game of three. No state."""

from collections.abc import Iterable, Sequence
from typing import Final, final

import attrs

from tarot._support.checks import check_fields
from tarot.cards import Card
from tarot.errors import wrong_type
from tarot.games.scarto.options import PACK, PLAYERS
from tarot.tricks.piedmont import FOOL
from tarot.tricks.scoring import Itemised, against_par, check_shares, count_with_excuse, total

PACK_POINTS: Final = 78
_PAR: Final = PACK_POINTS // PLAYERS


@final
@attrs.frozen(kw_only=True)
class Tally:
    """The count at the end of a deal."""

    points: tuple[int, ...]
    """Each seat's card points. They add up to 78."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_shares("points", self.points, PLAYERS, PACK_POINTS)


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's score. Its items are ``points`` and ``par``, and its scores sum to zero."""


def card_points(cards: Iterable[Card]) -> int:
    """Count a pile in threes. The Fool stands apart, and a short group is filled with blanks.

    >>> card_points([Card.KING_OF_HEARTS, Card.TRUMP_21, Card.EXCUSE])
    9
    """
    pile = PACK.check(cards)
    return count_with_excuse(PACK, pile, 3) + (FOOL in pile)


def score(tally: Tally) -> Score:
    """Return the score of a deal: each seat's points, less 26.

    >>> score(Tally(points=(30, 27, 21))).scores
    (4, 1, -5)
    """
    if not isinstance(tally, Tally):
        raise wrong_type("tally", "a scarto.Tally", tally)
    items = against_par(tally.points, _PAR)
    return Score(items=items, scores=total(items, PLAYERS))


def stakes(totals: Sequence[int]) -> tuple[int, ...]:
    """Return the stakes that each player wins or pays, from the *totals* after three deals.

    The lowest pays one to each player above him, so two who tie for last both pay the third.

    >>> stakes([7, -9, 2])
    (1, -2, 1)
    """
    if not isinstance(totals, list | tuple) or [type(each) for each in totals] != [int] * PLAYERS:
        raise wrong_type("totals", "a list of three integers", totals)
    losers = totals.count(lowest := min(totals))
    return tuple(losers - PLAYERS if each == lowest else losers for each in totals)
