"""A tally of Hungarian Tarokk with its checks, its score, and the doubled rounds. No state."""

import itertools
from collections.abc import Iterable
from typing import Final, final

import attrs

from tarot._support.checks import check_fields, check_seat, check_type
from tarot.cards import Card
from tarot.errors import InvalidValueError
from tarot.games.hungarian import options
from tarot.games.hungarian.core.scoring import PACK_POINTS, Count
from tarot.games.hungarian.options import PLAYERS, Bonus, Carry, Contract, Holding, Kontra, Pledge
from tarot.messages import Message, invalid
from tarot.tricks.core.partners import side_of
from tarot.tricks.scoring import Itemised, check_attack, count_of, ensure, ensure_range, itemised
from tarot.tricks.types import Side

# The most that a discard can count: the four queens, and then knights.
_BEST_DISCARDS: Final = (4, 4, 4, 4, 3, 3)

_FEATS: Final = ("volat", "trull", "four_kings", "xxi_catch", "ultimo", "ultimo_lost")


@final
@attrs.frozen(kw_only=True)
class Tally:
    """A deal as counted. Only *contract*, *taker* and *points* are required."""

    contract: Contract
    taker: int
    """The taker's seat."""
    partner: int | None = None
    """The seat that held the called card; ``None`` if the taker was alone."""
    points: int | None
    """The attack's card points, the taker's discard included; ``None`` if he had to concede."""
    pledges: tuple[Pledge, ...] = ()
    """What was announced. The game may be left out unless it was doubled."""
    volat: Side | None = None
    """The side that won every trick. *trull* and *four_kings* may then be left out."""
    trull: Side | None = None
    """The side that took all three honours."""
    four_kings: Side | None = None
    """The side that took all four kings."""
    xxi_catch: Side | None = None
    """The side whose skíz took an opponent's XXI."""
    ultimo: Side | None = None
    """The side whose pagát won the last trick."""
    ultimo_lost: Side | None = None
    """The side whose pagát was beaten in the last trick, by either side."""
    holdings: tuple[Holding, ...] = ()
    """The hands of eight or nine trumps."""
    doubled_rounds: int = 0
    """How many doubled rounds were in force."""
    all_discards: bool = False
    """Whether *points* has all six discards, as the option of that name can give a lone taker."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_attack(self.taker, self.partner, PLAYERS)
        ensure_range("doubled_rounds", self.doubled_rounds, options.MOST_ROUNDS)
        if self.points is None:
            _check_conceded(self)
        else:
            _check_feats(self)
            _check_points(self, self.points)
            _check_pledges(self)
            _check_holdings(self)

    def side_of(self, seat: int) -> Side:
        """Return the side that *seat* played on."""
        return side_of(check_seat("seat", seat, PLAYERS), self.taker, self.partner)


@final
@attrs.frozen(kw_only=True)
class Score(Itemised):
    """A deal's score, which sums to zero.

    An item has the name of a :class:`Bonus` or of :class:`Tarokks`. A last one, ``doubled-round``,
    is what the doubled rounds add to all the others.
    """

    _WORDS = options.GAME_WORDS

    made: bool
    """Whether the attack reached 48 points."""


def after_void(carry: Carry, deals: int) -> Carry:
    """Start a round of this many *deals*. A void deal does not count towards other rounds."""
    return Carry(doubled=(*carry.doubled, deals)[-options.MOST_ROUNDS :]) if deals else carry


def after_score(carry: Carry) -> Carry:
    """Take one deal off each round."""
    return Carry(doubled=tuple(left - 1 for left in carry.doubled if left > 1))


def card_points(cards: Iterable[Card]) -> int:
    """Add up the values of *cards*. The pack has 94.

    >>> card_points([Card.KING_OF_HEARTS, Card.TRUMP_1, Card.TRUMP_20, Card.JACK_OF_CLUBS])
    13
    """
    return options.PACK.count(cards)


def score(tally: Tally) -> Score:
    """Score a deal from its count.

    >>> from tarot.games.hungarian import Contract
    >>> score(Tally(contract=Contract.KETTO, taker=0, partner=2, points=71)).scores
    (4, -4, 4, -4)
    """
    check_type("tally", tally, Tally)
    return score_of(count_of(tally, Count()), None)


def score_of(count: Count, rules: object) -> Score:
    """Return the itemised score of the engine's *count*."""
    return Score(**itemised(count, rules, PLAYERS), made=count.made)


def _check_conceded(tally: Tally) -> None:
    if tally.contract is not Contract.HAROM:
        raise invalid(
            "{contract} needs points: only harom can be conceded", contract=tally.contract
        )
    given = attrs.asdict(tally, recurse=False)
    for name in ("partner", "pledges", "holdings", "all_discards", *_FEATS):
        if given[name] != attrs.fields_dict(Tally)[name].default:
            raise invalid("a conceded deal is not played, so it has no {name}", name=name)


def _check_feats(tally: Tally) -> None:
    if tally.ultimo and tally.ultimo_lost:
        raise invalid("the pagat cannot both win and lose the last trick")
    need_honour = {"xxi_catch": tally.xxi_catch, "ultimo": tally.ultimo}
    need_trick = {"trull": tally.trull, "four_kings": tally.four_kings, **need_honour}
    for name, side in need_trick.items():
        if tally.volat and side is tally.volat.other:
            raise invalid(
                "the {side} won no trick, so it has no {name}", side=tally.volat.other, name=name
            )
    for name, side in need_honour.items():
        if tally.trull and side is tally.trull.other:
            raise invalid(
                "the {side} took no honour, so it has no {name}", side=tally.trull.other, name=name
            )


def _check_points(tally: Tally, points: int) -> None:
    ensure_range("points", points, PACK_POINTS)
    if tally.all_discards and tally.partner is not None:
        raise invalid("the taker gets all the discards only when he has no partner")
    drawn = options.TALON_SIZE if tally.all_discards else tally.contract.draws[0]
    shares = (
        (Side.ATTACK, points, drawn),
        (Side.DEFENCE, PACK_POINTS - points, options.TALON_SIZE - drawn),
    )
    for side, count, discards in shares:
        if tally.volat is side.other:
            least, most = discards, sum(_BEST_DISCARDS[:discards])
            if not least <= count <= most:
                raise invalid(
                    "with no trick the {side} has only {discards} discards, worth from "
                    "{least} to {most} points and not {count}",
                    side=side,
                    discards=discards,
                    least=least,
                    most=most,
                    count=count,
                )
        elif count < (least := discards + _least_in_tricks(tally, side)):
            template = (
                "the {side} has at least {least} points in its tricks and discards, not {count}"
            )
            cause = Message(template, side=side, least=least, count=count)
            if count < discards + PLAYERS:
                raise invalid("{cause}; if it won no trick, give volat", cause=cause)
            raise InvalidValueError(cause)


def _least_in_tricks(tally: Tally, side: Side) -> int:
    """Return the fewest points in the tricks of *side*, given the cards worth 5 that it took."""
    honours = 2 * (tally.xxi_catch is side) + (tally.ultimo is side)
    fives = (3 if tally.trull is side else honours) + 4 * (tally.four_kings is side)
    # Four kings in one trick are possible, and so is the whole trull.
    tricks = max(1, -(-fives // PLAYERS), (tally.xxi_catch is side) + (tally.ultimo is side))
    return PLAYERS * tricks + 4 * fives


def _check_pledges(tally: Tally) -> None:
    seen = set()
    for pledge in tally.pledges:
        speakers = (pledge.seat, *pledge.doubled_by)
        sides = [tally.side_of(seat) for seat in speakers]
        if pledge.bonus is Bonus.JATEK and pledge.seat != tally.taker:
            raise invalid("the game is the taker's, not seat {seat}'s", seat=pledge.seat)
        if (pledge.bonus, sides[0]) in seen:
            raise invalid("the {side} has {bonus} twice", side=sides[0], bonus=pledge.bonus)
        seen.add((pledge.bonus, sides[0]))
        if len(pledge.doubled_by) > len(Kontra):
            raise invalid(
                "{bonus} can be doubled at most {most} times", bonus=pledge.bonus, most=len(Kontra)
            )
        if any(one is other for one, other in itertools.pairwise(sides)):
            raise invalid("the sides must take turns to double {bonus}", bonus=pledge.bonus)
        for holding in tally.holdings:
            if pledge.bonus is Bonus.PAGATULTIMO and holding.seat in speakers:
                ensure(
                    holding.declared,
                    "seat {seat} spoke on pagatultimo, so it had to declare {tarokks}",
                    seat=holding.seat,
                    tarokks=holding.tarokks,
                )


def _check_holdings(tally: Tally) -> None:
    seats = [holding.seat for holding in tally.holdings]
    ensure(len(set(seats)) >= len(seats), "a seat has two holdings")
    ensure(len(seats) <= 2, "22 trumps make at most two hands of eight or nine")
