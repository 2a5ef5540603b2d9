"""The scores that a deal's facts give: one if the count is known, and many if it is not."""

import bisect
import functools
import itertools
from collections.abc import Callable
from typing import Any, Final, NamedTuple

import attrs

from tarot.errors import InvalidValueError
from tarot.games import french
from tarot.games.french import (
    Contract,
    Handful,
    Options,
    Outcome,
    Score,
    Side,
    Tally,
    scoring,
)
from tarot.games.french.tally import PACK_POINTS, Terms, check_terms
from tarot.sheets.rows import Fact, Row
from tarot.sheets.seatings import Seating
from tarot.sheets.settings import petit_chelem_value

_MARGINS: Final = {
    True: range(PACK_POINTS - french.target(3) + 1),
    False: range(1, french.target(0) + 1),
}
_HANDFULS: Final = tuple(
    shown for n in range(3) for shown in itertools.combinations_with_replacement(Handful, n)
)
_SLAMS: Final = tuple(itertools.product((None, *Side), (False, True)))


def is_counted(row: Row) -> bool:
    """Say whether the row has all that an exact score needs."""
    counted = row.points is not None and row.oudlers is not None
    return row.contract is not None and (counted or row.margin is not None)


class _Known(NamedTuple):
    """A deal's terms, by seat and side."""

    taker: int
    partner: int | None
    miseres: tuple[int, ...]
    petit_au_bout: Side | None
    handfuls: tuple[Handful, ...]
    slam: Side | None
    slam_announced: bool


_Count = tuple[float | None, int | None, bool | None, int | None]


def _known(row: Row, seating: Seating) -> _Known:
    petit, handfuls = seating.side(row.petit_au_bout), seating.handfuls(row.handfuls)
    seats = (seating.taker, seating.partner, seating.miseres)
    return _Known(*seats, petit, handfuls, row.slam, row.slam_announced)


def exact_scores(row: Row, seating: Seating) -> list[tuple[Tally | Outcome, Score]]:
    """Return the row's score; or several, if it leaves a slam or the result open.

    Raise if its facts cannot be.
    """
    count = (row.points, row.oudlers, row.made, row.margin)
    bonus = row.petit_chelem * petit_chelem_value(seating.rules)
    known, open_slam = _known(row, seating), Fact.SLAM in row.unrecorded
    return _scores_of(row.contract, known, count, open_slam, bonus, seating.rules)


# A long sheet has the same deal many times.
@functools.lru_cache(maxsize=1 << 14)
def _scores_of(
    contract: Contract,
    known: _Known,
    count: _Count,
    open_slam: bool,
    petit_chelem: int,
    rules: Options,
) -> list[tuple[Tally | Outcome, Score]]:
    points, oudlers, written_made, margin = count
    slams = [(known.slam, known.slam_announced)]
    if open_slam:
        # "Announced" alone means made, if the count allows. A count can also prove a slam.
        announced = [(Side.ATTACK, True), (None, True), (Side.DEFENCE, True)]
        silent = [(None, False), (Side.ATTACK, False), (Side.ATTACK, True), (Side.DEFENCE, False)]
        slams = announced if known.slam_announced else silent[1:3] if known.slam else silent
    counted = points is not None and oudlers is not None
    results = (written_made,) if counted or written_made is not None else (True, False)
    scored: list[tuple[Tally | Outcome, Score]] = []
    errors = []
    for (slam, slam_announced), made in itertools.product(slams, results):
        terms: dict[str, Any] = known._replace(slam=slam, slam_announced=slam_announced)._asdict()
        try:
            if counted:
                tally = Tally(contract=contract, **terms, points=points, oudlers=oudlers)  # type: ignore[arg-type]
                scored.append((tally, french.score(tally, rules)))
            else:
                outcome = Outcome(contract=contract, **terms, made=made, margin=margin)  # type: ignore[arg-type]
                scored.append((outcome, french.settle(outcome, rules)))
        except InvalidValueError as error:
            errors.append(error)
    if not scored:
        raise errors[0]
    return [(each, _with_petit_chelem(each, score, petit_chelem, rules)) for each, score in scored]


def _with_petit_chelem(terms: Terms, score: Score, bonus: int, rules: Options) -> Score:
    if not bonus:
        return score
    item = french.Item("petit-chelem", bonus if score.made else -bonus)
    value = score.value + item.value
    owed = scoring.shares(value, terms.taker, terms.partner, rules)
    scores = tuple(share + paid for share, paid in zip(owed, score.payments, strict=True))
    return attrs.evolve(score, value=value, items=(*score.items, item), scores=scores)


def is_reachable(row: Row, seating: Seating, value: int) -> bool:
    """Say whether some count, with any bonuses that go unrecorded, gives this *value*.

    Raise if the row's facts cannot be.
    """
    known = _known(row, seating)._asdict()
    # Seats matter only by their sides, and fewer kinds of deal make the cache go further.
    attack = (seating.taker, seating.partner)
    known |= {"taker": 0, "partner": None}
    known["miseres"] = tuple(0 if seat in attack else 1 for seat in seating.miseres[:2])
    contracts = seating.rules.contracts if row.contract is None else (row.contract,)
    count = (row.points, row.oudlers, row.made, row.margin)
    if row.petit_chelem:
        value -= petit_chelem_value(seating.rules) * (1 if value > 0 else -1)
    return any(
        _reaches(Terms(contract=contract, **known), row.unrecorded, count, seating.rules, value)
        for contract in contracts
    )


@functools.lru_cache(maxsize=1 << 16)
def _reaches(
    known: Terms, unrecorded: tuple[Fact, ...], count: _Count, rules: Options, value: int
) -> bool:
    check_terms(known, rules)
    if count[1] is not None:
        french.target(count[1])
    return any(
        _can_be(terms, made, margin, count, rules)
        for terms in _with_any_bonuses(known, unrecorded, rules)
        for made in (True, False)
        for margin in _margins_worth(value, terms, made, rules)
    )


@functools.lru_cache(maxsize=1024)
def _with_any_bonuses(known: Terms, unrecorded: tuple[Fact, ...], rules: Options) -> list[Terms]:
    slams = [slam for slam in _SLAMS if slam[1] or not known.slam_announced]
    possible = []
    for (slam, announced), handfuls, petit in itertools.product(
        slams if Fact.SLAM in unrecorded else [(known.slam, known.slam_announced)],
        _HANDFULS if Fact.HANDFULS in unrecorded else [known.handfuls],
        (None, *Side) if Fact.PETIT_AU_BOUT in unrecorded else [known.petit_au_bout],
    ):
        try:
            terms = attrs.evolve(
                known, slam=slam, slam_announced=announced, handfuls=handfuls, petit_au_bout=petit
            )
            check_terms(terms, rules)
        except InvalidValueError:
            continue
        possible.append(terms)
    return possible


def _margins_worth(value: int, terms: Terms, made: bool, rules: Options) -> range:
    """Return the margins that give this *value*: several, where the club rounds."""
    margins, sign = _MARGINS[made], 1 if made else -1
    if terms.slam is not None and made != (terms.slam is Side.ATTACK):
        return range(0)
    gain = _winners_gain(terms, made, rules)
    if not gain(margins[0]) <= sign * value <= gain(margins[-1]):
        return range(0)
    first = bisect.bisect_left(margins, sign * value, key=gain)
    return margins[first : bisect.bisect_right(margins, sign * value, first, key=gain)]


@functools.lru_cache(maxsize=4096)
def _winners_gain(terms: Terms, made: bool, rules: Options) -> Callable[[int], int]:
    """Return the deal's value to its winners, as a function that grows with the margin."""
    sign = 1 if made else -1
    return functools.cache(lambda by: sign * scoring.work_out(terms, made, by, None, rules).value)


def _can_be(terms: Terms, made: bool, margin: int, count: _Count, rules: Options) -> bool:
    points, oudlers, written_made, written_margin = count
    if written_made not in (None, made) or written_margin not in (None, margin):
        return False
    for held in range(4) if oudlers is None else (oudlers,):
        for short in (0, 0.5) if margin else (0,):
            won = french.target(held) + (margin - short) * (1 if made else -1)
            if points in (None, won):
                try:
                    fields = attrs.asdict(terms, recurse=False)
                    french.score(Tally(**fields, points=won, oudlers=held), rules)
                except InvalidValueError:
                    continue
                return True
    return False
