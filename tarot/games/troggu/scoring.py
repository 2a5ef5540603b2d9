"""The score of a deal of Troggu from its tally, by the project's house tariff. No state."""

from collections.abc import Iterable
from typing import Final, final

import attrs

from tarot._support.checks import check_fields, check_range, check_seat, check_type, require
from tarot.cards import Card
from tarot.games.troggu.options import PACK, Contract, MisereLoser, Options, Tie
from tarot.tricks.negative import most_points_pay
from tarot.tricks.scoring import Item, Itemised, check_counted_by

PACK_POINTS: Final = 114
TARGET: Final = PACK_POINTS // 2 + 1

_HEAVY_LOSS: Final = 30
_CONTRACTS: Final = tuple(Contract)


@final
@attrs.frozen(kw_only=True)
class Tally:
    """A deal as counted: a *taker* and his side's *points*, or in Misère the *piles*."""

    contract: Contract
    taker: int | None = None
    """The taker's seat; ``None`` in Misère."""
    partner: int | None = None
    """The seat that held the called card; ``None`` if the taker was alone."""
    points: int | None = None
    """The attack's card points, with the Tapp or the discard."""
    trickless: bool = False
    """Whether the side that lost won no trick."""
    piles: tuple[int, ...] | None = None
    """In Misère, each seat's points. Nobody has those of the Tapp."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        misere = self.contract is Contract.MISERE
        counts = {"points": self.points, "piles": self.piles}
        check_counted_by(self.contract, "piles" if misere else "points", counts)
        require(misere == (self.taker is None), "every contract has a taker, except misere")
        require(not (misere and self.trickless), "trickless is for a tapp or a solo")
        if self.partner is not None:
            require(self.contract is Contract.TAPP, "only a tapp is played with a partner")
            require(self.partner != self.taker, "a taker who is alone has partner=None")
        check_range("points", self.points, PACK_POINTS)
        for pile in self.piles or ():
            check_range("a pile", pile, PACK_POINTS)


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's score, which sums to zero. It has one item, whose *factor* is the multiplier."""

    made: bool | None
    """Whether the attack has 58 points or more; ``None`` in Misère."""


def card_points(cards: Iterable[Card]) -> int:
    """Add up the values of *cards*. The pack has 114, and 58 win.

    >>> from tarot import CardSet
    >>> card_points(CardSet.parse("EX T21 HK SQ DN CJ T9 H6"))
    26
    """
    return PACK.count(cards)


def score(tally: Tally, rules: Options) -> Score:
    """Return the score of a deal.

    >>> tally = Tally(contract=Contract.TAPP, taker=0, partner=3, points=70)
    >>> score(tally, Options(players=7)).scores
    (4, -1, -1, 1, -1, -1, -1)
    """
    check_type("tally", tally, Tally)
    check_type("rules", rules, Options)
    stake = rules.stakes[_CONTRACTS.index(tally.contract)]
    if tally.points is None or tally.taker is None:
        made, (factor, gains) = None, _misere(tally.piles or (), rules)
    else:
        made, (factor, gains) = tally.points >= TARGET, _two_sides(tally, tally.points, rules)
    scores = tuple([gain * stake * factor for gain in gains])
    item = Item(name=str(tally.contract), scores=scores, factor=factor)
    return Score(items=(item,), scores=scores, made=made)


def _two_sides(tally: Tally, points: int, rules: Options) -> tuple[int, Iterable[int]]:
    """Return the multiplier, and the stakes that each seat wins."""
    assert tally.taker is not None
    check_seat("the taker", tally.taker, rules.players)
    sign = 1 if points >= TARGET else -1
    if 2 * points == PACK_POINTS and rules.tie is Tie.NOBODY_PAYS:
        sign = 0
    gains = [-sign] * rules.players
    if tally.partner is not None:
        require(rules.has_call, "a partner is called only with seven or eight players")
        check_seat("the partner", tally.partner, rules.players)
        gains[tally.partner] = sign
    gains[tally.taker] -= sum(gains)
    heavy = min(points, PACK_POINTS - points) < _HEAVY_LOSS
    return (3 if tally.trickless else 1 + heavy) if rules.multipliers else 1, gains


def _misere(piles: tuple[int, ...], rules: Options) -> tuple[int, Iterable[int]]:
    require(len(piles) == rules.players, f"piles must be {rules.players} counts, one for each seat")
    check_range("the sum of the piles", sum(piles), PACK_POINTS - rules.tapp_size)
    if rules.misere_loser is MisereLoser.OVER_58 and max(piles) <= TARGET:
        return 1, (0,) * rules.players
    return 1 + (rules.multipliers and max(piles) >= TARGET), most_points_pay(piles, lambda *_: 1)
