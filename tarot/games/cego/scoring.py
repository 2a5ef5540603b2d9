"""A tally of Cego with its checks, and its score. No state."""

from collections.abc import Iterable
from typing import Final, final

import attrs

from tarot._support.checks import check_fields, check_range, check_seat, check_type, require
from tarot.cards import Card
from tarot.games.cego.core import PACK_POINTS, TRICKS, Count, points_of
from tarot.games.cego.options import (
    BLIND_SIZE,
    FOR_POINTS,
    GAME_WORDS,
    HAND_SIZE,
    PACK,
    PLAYERS,
    Contract,
    Options,
)
from tarot.tricks.core.sheet import Sheet
from tarot.tricks.scoring import Itemised, check_counted_by, count_of

_COUNTED_BY: Final = {
    **dict.fromkeys(FOR_POINTS, "points"),
    **dict.fromkeys(TRICKS, "tricks"),
    Contract.ULTIMO: "ultimo",
    Contract.RAEUBER: "piles",
}


@final
@attrs.frozen(kw_only=True)
class Tally:
    """A deal as counted. It needs one of *points*, *tricks*, *ultimo* and *piles*."""

    contract: Contract
    taker: int
    """The taker's seat: in Räuber, forehand's."""
    points: int | None = None
    """On the ladder and in Solo, the taker's points, with what he laid away or with the blind."""
    trickless: bool = False
    """Whether that taker won no trick."""
    gegensolo: bool = False
    """Whether the blind was taken against a Solo."""
    tricks: int | None = None
    """In Piccolo and Bettel, the taker's tricks."""
    ultimo: bool | None = None
    """In Ultimo, whether the 1 won the last trick."""
    piles: tuple[int, ...] | None = None
    """In Räuber, each seat's points. Nobody has those of the blind."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_seat("the taker", self.taker, PLAYERS)
        counts = {name: getattr(self, name) for name in ("points", "tricks", "ultimo", "piles")}
        check_counted_by(self.contract, _COUNTED_BY[self.contract], counts)
        require(self.contract.rung or not self.gegensolo, "a gegensolo is a rung of the ladder")
        require(self.points is not None or not self.trickless, "trickless goes with points")
        check_range("points", self.points, PACK_POINTS)
        check_range("tricks", self.tricks, HAND_SIZE)
        if self.piles is not None:
            require(len(self.piles) == PLAYERS and min(self.piles) >= 0, "piles are four counts")
            check_range("the sum of the piles", sum(self.piles), PACK_POINTS - BLIND_SIZE // 2)


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's score. It has one item, for the contract."""

    _WORDS = GAME_WORDS

    made: bool | None
    """Whether the taker won; ``None`` in Räuber."""
    value: int
    """What the deal is worth to each opponent."""
    steps: int | None = None
    """On the ladder and in Solo, the number of *Fach* by which it was won or lost."""


def card_points(cards: Iterable[Card]) -> int:
    """Count a pile in pairs, each less 1. The pack has 79, and 40 win.

    >>> from tarot import CardSet
    >>> card_points(CardSet.parse("EX T1 HK SQ DJ T9 C7 H4"))
    20
    """
    return points_of(PACK.check(cards))


def score(tally: Tally, rules: Options) -> Score:
    """Return the score of a deal.

    >>> result = score(Tally(contract=Contract.HALBE, taker=0, points=34), Options())
    >>> result.steps, result.value, result.scores
    (2, 20, (-60, 20, 20, 20))
    """
    check_type("tally", tally, Tally)
    check_type("rules", rules, Options)
    return score_of(count_of(tally, Count()), rules)


def score_of(count: Count, rules: Options) -> Score:
    """Return the itemised score of the engine's *count*."""
    made = count.made() if count.piles is None else None
    value = count.value(Sheet(PLAYERS, False))
    return Score._of(count, rules, made=made, value=value, steps=count.steps())
