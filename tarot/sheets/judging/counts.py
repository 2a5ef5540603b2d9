"""The scores that a deal's facts give: one if its count is known, and many if it is not."""

import functools
import itertools
from collections.abc import Iterator
from typing import Any, Final

import attrs

from tarot.errors import InvalidValueError
from tarot.games import french
from tarot.games.french import Contract, Handful, Options, Outcome, Score, Side, Tally, scoring
from tarot.games.french.tally import PACK_POINTS, Terms, check_terms
from tarot.sheets.judging.seating import Seating
from tarot.sheets.rows import Fact, Row

_RESULTS: Final = (
    *((True, margin) for margin in range(PACK_POINTS - french.target(3) + 1)),
    *((False, margin) for margin in range(1, french.target(0) + 1)),
)
_HANDFULS: Final = tuple(
    shown for n in range(3) for shown in itertools.combinations_with_replacement(Handful, n)
)
_SLAMS: Final = tuple(itertools.product((None, *Side), (False, True)))


def is_counted(row: Row) -> bool:
    """Say whether the row has all that an exact score needs."""
    counted = row.points is not None and row.oudlers is not None
    return row.contract is not None and (counted or row.margin is not None)


def _bonuses(row: Row, seating: Seating) -> dict[str, Any]:
    return {
        "taker": seating.taker,
        "partner": seating.partner,
        "miseres": seating.miseres,
        "petit_au_bout": seating.side(row.petit_au_bout),
        "handfuls": seating.handfuls(row.handfuls),
        "slam": row.slam,
        "slam_announced": row.slam_announced,
    }


def exact_scores(row: Row, seating: Seating) -> Iterator[tuple[Tally | Outcome, Score]]:
    """Yield the row's score; or several, if it leaves a slam or the result open.

    Raise if its facts cannot be.
    """
    terms = _bonuses(row, seating) | {"contract": row.contract}
    slams = [(row.slam, row.slam_announced)]
    if Fact.SLAM in row.unrecorded:
        # "Announced" alone means made, if the count allows. A count can also prove a slam.
        announced = [(Side.ATTACK, True), (None, True), (Side.DEFENCE, True)]
        silent = [(None, False), (Side.ATTACK, False), (Side.ATTACK, True), (Side.DEFENCE, False)]
        slams = announced if row.slam_announced else silent
    counted = row.points is not None and row.oudlers is not None
    results = (row.made,) if counted or row.made is not None else (True, False)
    errors = []
    for (slam, slam_announced), made in itertools.product(slams, results):
        terms |= {"slam": slam, "slam_announced": slam_announced}
        try:
            if counted:
                tally = Tally(**terms, points=row.points, oudlers=row.oudlers)  # type: ignore[arg-type]
                yield tally, french.score(tally, seating.rules)
            else:
                outcome = Outcome(**terms, made=made, margin=row.margin)  # type: ignore[arg-type]
                yield outcome, french.settle(outcome, seating.rules)
        except InvalidValueError as error:
            errors.append(error)
    if len(errors) == len(slams) * len(results):
        raise errors[0]


def is_reachable(row: Row, seating: Seating, value: int) -> bool:
    """Say whether some count, with any bonuses that go unrecorded, gives this *value*.

    Raise if the row's facts cannot be.
    """
    known = _bonuses(row, seating)
    # Seats matter only by their sides, and fewer kinds of deal make the cache go further.
    attack = (seating.taker, seating.partner)
    known |= {"taker": 0, "partner": None}
    known["miseres"] = tuple(0 if seat in attack else 1 for seat in seating.miseres[:2])
    contracts = seating.rules.contracts if row.contract is None else (row.contract,)
    count = (row.points, row.oudlers, row.made, row.margin)
    return any(
        _reaches(Terms(contract=contract, **known), row.unrecorded, count, seating.rules, value)
        for contract in contracts
    )


_Count = tuple[float | None, int | None, bool | None, int | None]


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
        for made, margin in _results_by_value(terms, rules).get(value, ())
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


@functools.lru_cache(maxsize=4096)
def _results_by_value(terms: Terms, rules: Options) -> dict[int, list[tuple[bool, int]]]:
    results: dict[int, list[tuple[bool, int]]] = {}
    for made, margin in _RESULTS:
        if terms.slam is None or made == (terms.slam is Side.ATTACK):
            value = scoring.work_out(terms, made, margin, None, rules).value
            results.setdefault(value, []).append((made, margin))
    return results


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


def contract_name(contract: Contract | None) -> str:
    """Return a contract as a sentence has it."""
    return "deal" if contract is None else contract.value.replace("-", " ")
