"""The score of a deal of Sicilian tarocchi from its tally. No state."""

from collections.abc import Iterable
from typing import Final, final

import attrs

from tarot._support.checks import check_fields, check_range, check_seat, check_type
from tarot.cards import Card
from tarot.games.sicilian.options import PACK, PLAYERS, Contract, Options
from tarot.tricks.scoring import (
    Item,
    Itemised,
    check_counted_by,
    check_shares,
    count_with_excuse,
    paid_item,
    total,
)

LAST_TRICK: Final = 5
PACK_POINTS: Final = 104 + LAST_TRICK
TARGET: Final = 55

_PAR: Final = PACK_POINTS // PLAYERS


@final
@attrs.frozen(kw_only=True)
class Tally:
    """A deal as counted, with 5 for the last trick. It needs one of *points* and *piles*."""

    contract: Contract
    taker: int
    """The soloist's seat, or that of the player who said chiamo."""
    points: int | None = None
    """In a solo, the soloist's points. A Cappotto is 109."""
    piles: tuple[int, ...] | None = None
    """After chiamo, each seat's points. They add up to 109."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_seat("the taker", self.taker, PLAYERS)
        needed = "points" if self.contract is Contract.SOLO else "piles"
        check_counted_by(self.contract, needed, {"points": self.points, "piles": self.piles})
        check_range("points", self.points, PACK_POINTS, least=1)  # He has his discard.
        if self.piles is not None:
            check_shares("piles", self.piles, PLAYERS, PACK_POINTS)


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's score, which sums to zero."""

    made: bool | None
    """Whether the soloist has 55 points or more; ``None`` after chiamo."""


def card_points(cards: Iterable[Card]) -> int:
    """Count a pile in threes, without the 5 for the last trick. The Fuggitivo brings 9.

    >>> from tarot import CardSet
    >>> card_points(CardSet.parse("T2 T17 HK"))
    18
    """
    return count_with_excuse(PACK, cards, PLAYERS)


def score(tally: Tally, rules: Options) -> Score:
    """Return the score of a deal.

    >>> score(Tally(contract=Contract.SOLO, taker=0, points=70), Options()).scores
    (30, -15, -15)
    """
    check_type("tally", tally, Tally)
    check_type("rules", rules, Options)
    if tally.points is None:
        # The taker bears the pack's odd point.
        par = tuple(-_PAR - (seat == tally.taker) for seat in range(PLAYERS))
        items = [Item(name="points", scores=tally.piles or ()), Item(name="par", scores=par)]
        return Score(items=tuple(items), scores=total(items, PLAYERS), made=None)
    margin = tally.points - TARGET
    items = [paid_item(tally.contract, margin, (tally.taker,), PLAYERS)]
    if tally.points == PACK_POINTS and rules.double_cappotto:
        items.append(paid_item("cappotto", margin, (tally.taker,), PLAYERS))
    return Score(items=tuple(items), scores=total(items, PLAYERS), made=margin >= 0)
