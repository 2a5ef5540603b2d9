"""The score of a deal of Taroky from its tally, in hellers. No state."""

import itertools
from collections.abc import Iterable
from typing import Final, final

import attrs

from tarot._support.checks import check_fields, check_range, check_seat, check_type, require
from tarot.cards import Card
from tarot.games.taroky.core import PACK_POINTS, TRUMPS_OF, Count
from tarot.games.taroky.options import (
    DUTIES,
    GAME_WORDS,
    PACK,
    PLAYERS,
    Bonus,
    Contract,
    Declaration,
    Options,
    Pledge,
)
from tarot.tricks.core.cards import whole_points
from tarot.tricks.core.partners import side_of
from tarot.tricks.negative import check_piles
from tarot.tricks.scoring import Itemised, check_attack, check_counted_by, count_of, itemised
from tarot.tricks.types import Side

_STAGES: Final = 3


@final
@attrs.frozen(kw_only=True)
class Tally:
    """A deal as counted. It needs *points* or, in Varšava, *piles*."""

    contract: Contract
    taker: int
    """The taker's seat: in Varšava, forehand's."""
    partner: int | None = None
    """The seat that held the called trump; ``None`` if the taker was alone."""
    stage: int = 1
    """In a preferanc, 2 if he refused one half of the talon, and 3 if both."""
    points: int | None = None
    """The attack's card points."""
    piles: tuple[int, ...] | None = None
    """In Varšava, each seat's points in thirds. They add up to 210."""
    pagat: Side | None = None
    """The side whose Pagát won the last trick."""
    valat: Side | None = None
    """The side that won every trick."""
    declarations: tuple[Declaration, ...] = ()
    pledges: tuple[Pledge, ...] = ()
    """What was announced and doubled. A second duty has the taker's Pagát here."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_attack(self.taker, self.partner, PLAYERS)
        needed = "piles" if self.contract is Contract.VARSAVA else "points"
        check_counted_by(self.contract, needed, {"points": self.points, "piles": self.piles})
        check_range("points", self.points, PACK_POINTS)
        check_range("stage", self.stage, _STAGES if self.contract is Contract.PREFERANC else 1, 1)
        if self.partner is not None:
            require(self.contract in DUTIES, f"in a {self.contract} the taker has no partner")
        if self.piles is not None:
            check_piles(self.piles, PLAYERS, 3 * PACK_POINTS)
            bonuses = self.pagat or self.valat or self.declarations or self.pledges
            require(not bonuses, "varsava has no declarations, bonuses or doubles")
        require(len({self.pagat, self.valat} - {None}) < 2, "a side with no trick has no pagat")
        kinds = {(each.seat, each.holding in TRUMPS_OF) for each in self.declarations}
        require(len(kinds) == len(self.declarations), "a seat declares once for each kind of card")
        _check_pledges(self)

    def side_of(self, seat: int) -> Side:
        """Return the side that *seat* played on."""
        return side_of(check_seat("seat", seat, PLAYERS), self.taker, self.partner)


def _check_pledges(tally: Tally) -> None:
    pledges = {pledge.bonus: pledge for pledge in tally.pledges}
    require(len(pledges) == len(tally.pledges), "the same pledge is there twice")
    for bonus, pledge in pledges.items():
        for seat in (speakers := (pledge.seat, *pledge.doubled_by)):
            check_seat("each speaker of a pledge", seat, PLAYERS)
        require(all(a != b for a, b in itertools.pairwise(speakers)), "no seat can double itself")
        require(bonus is not Bonus.GAME or pledge.seat == tally.taker, "the game is the taker's")
    pagat = pledges.get(Bonus.PAGAT)
    if tally.contract is Contract.SECOND_DUTY:
        require(pagat and pagat.seat == tally.taker, "a second duty needs the taker's pagat pledge")
    if pagat is not None:
        mine = tally.pagat in (None, tally.side_of(pagat.seat))
        require(
            mine, f"seat {pagat.seat} held the pagat, so the other side cannot have won with it"
        )


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's score in hellers, which sums to zero: the game, the bonuses, the declarations."""

    _WORDS = GAME_WORDS

    made: bool | None
    """Whether the attack won the game; ``None`` in Varšava."""


def card_thirds(cards: Iterable[Card]) -> int:
    """Return what *cards* count in thirds of a point, as a tally has the piles of a Varšava."""
    return PACK.count(cards, 3)


def card_points(cards: Iterable[Card]) -> int:
    """Count a pile in threes, each less 2, and less 1 for a card or two left over.

    >>> from tarot import CardSet
    >>> card_points(CardSet.parse("HK SQ T7 EX"))
    12
    """
    return whole_points(card_thirds(cards))


def score(tally: Tally, rules: Options) -> Score:
    """Return the score of a deal.

    >>> score(Tally(contract=Contract.FIRST_DUTY, taker=0, partner=2, points=18), Options()).scores
    (-90, 90, -90, 90)
    """
    check_type("tally", tally, Tally)
    check_type("rules", rules, Options)
    for pledge in tally.pledges:
        check_range("the number of doubles", len(pledge.doubled_by), len(rules._doubles))
    return score_of(count_of(tally, Count()), rules)


def score_of(count: Count, rules: Options) -> Score:
    """Return the itemised score of the engine's *count*."""
    lines = itemised(count, rules, PLAYERS)
    made = None if count.piles is not None else lines["items"][0].scores[count.taker] > 0
    return Score(**lines, made=made)
