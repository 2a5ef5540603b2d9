"""The score of a deal of Troccas from its tally. No state."""

from collections.abc import Iterable
from typing import Final, final

import attrs

from tarot._support.checks import check_fields
from tarot.cards import Card
from tarot.errors import wrong_type
from tarot.games.troccas.options import PACK, PLAYERS
from tarot.tricks.scoring import Itemised, against_par, check_shares, count_with_excuse, total

PACK_POINTS: Final = 72


@final
@attrs.frozen(kw_only=True)
class Tally:
    """The count at the end of a deal."""

    points: tuple[int, ...]
    """The card points of seats 0 and 2, and of seats 1 and 3. They add up to 72."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_shares("points", self.points, 2, PACK_POINTS)


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's score. Its items are ``points`` and ``par``, and partners write the same."""


def card_points(cards: Iterable[Card]) -> int:
    """Count a side's pile in fours: each four less 3, and the scart less 1. The Fool brings 4.

    >>> from tarot import CardSet
    >>> card_points(CardSet.parse("HK DQ S2 T5"))
    8
    """
    return count_with_excuse(PACK, cards, PLAYERS)


def score(tally: Tally) -> Score:
    """Return the score of a deal: each side's points, less 36.

    >>> score(Tally(points=(37, 35))).scores
    (1, -1, 1, -1)
    """
    if not isinstance(tally, Tally):
        raise wrong_type("tally", "a troccas.Tally", tally)
    items = against_par(tally.points * 2, PACK_POINTS // 2)
    return Score(items=items, scores=total(items, PLAYERS))
