"""Matches between teams: each team's taker plays the same board against the other's defenders.

Match points are counted in whole thousandths, so no float or decimal context bears on a total.
"""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from math import isqrt
from typing import Final, TypeAlias, final

import attrs

from tarot._support.checks import check_fields
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.games import french
from tarot.tournaments.checks import (
    by_name,
    check_name,
    check_points,
    find_group,
    listed,
    membership,
)
from tarot.tournaments.duplicate import check_contract


def match_points(ours: int, theirs: int) -> Decimal:
    """Return our match points on a board, from the values that the two takers made.

    That is the square root of the difference, to three decimals, with the difference's sign.

    >>> match_points(-68, -58)
    Decimal('-3.162')
    """
    return _as_points(_thousandths(ours, theirs))


def quadrette_totals(boards: Iterable[Mapping[str, int]]) -> dict[str, Decimal]:
    """Add up each team's match points. A board maps two teams to the values of their takers.

    Each board is rounded before it is added, as when it is read from the federation's grid.
    """
    sums: dict[str, int] = {}
    for number, board in enumerate(listed("boards", boards), 1):
        for team, value in by_name(f"board {number}", board).items():
            check_points(f"the value of {quote(team)} on board {number}", value)
        if len(board) != 2:
            raise InvalidValueError(f"board {number} must have 2 teams, not {len(board)}")
        won = _thousandths(*board.values())
        for team, gain in zip(board, (won, -won), strict=True):
            sums[team] = sums.get(team, 0) + gain
    return {team: _as_points(total) for team, total in sums.items()}


def _thousandths(ours: int, theirs: int) -> int:
    """Return :func:`match_points` times 1,000."""
    ours = check_points("our taker's value", ours)
    theirs = check_points("their taker's value", theirs)
    # Twice the root, rounded down, tells which thousandth is nearest.
    root = (isqrt(4 * abs(ours - theirs) * 1000**2) + 1) // 2
    return root if ours >= theirs else -root


def _as_points(count: int) -> Decimal:
    """Return a *count* of thousandths as match points."""
    return Decimal(f"{count}e-3")


_TEAM_SIZES: Final = range(4, 7)
_QUARTERS: Final = 4
_BOARDS: Final = range(16, 25)


@final
@attrs.frozen(kw_only=True)
class Take:
    """What one team's taker did with one board."""

    taker: str
    """His name."""
    contract: french.Contract = french.Contract.GARDE
    """A garde, a garde sans or a garde contre: he may not pass."""
    value: int
    """The deal's value: what one defender pays."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_name("a take", self.taker)
        check_contract(self.contract)
        check_points("value", self.value)


@final
@attrs.frozen(kw_only=True)
class TeamMatch:
    """The score of a team match. Each pair of match points is in the order of :attr:`teams`."""

    teams: tuple[str, str]
    """The names of the teams."""
    boards: tuple[tuple[Decimal, Decimal], ...]
    """The match points of each board."""
    quarters: tuple[tuple[Decimal, Decimal], ...]
    """Their sums, quarter by quarter."""
    totals: tuple[Decimal, Decimal]
    """Their sums over the match."""

    @property
    def winner(self) -> str | None:
        """The team with more match points; ``None`` for a draw."""
        first, second = self.totals
        return None if first == second else self.teams[second > first]


_Board: TypeAlias = tuple[Take, Take]


def team_points(ours: int, theirs: int) -> tuple[Decimal, Decimal]:
    """Return both teams' match points on one board of a team match: the worse gets none.

    >>> team_points(66, 82)
    (Decimal('0.000'), Decimal('4.000'))
    """
    return _shares([_thousandths(ours, theirs)])


def team_match(
    teams: Mapping[str, Iterable[str]], quarters: Iterable[Iterable[Iterable[Take]]]
) -> TeamMatch:
    """Check and score a whole match. A quarter lists its boards, and a board its two takes.

    There are 16 to 24 boards in four quarters, and each team has a new taker for each quarter.
    """
    team_of = membership("team", teams, _TEAM_SIZES)
    if len(teams) != 2:
        raise InvalidValueError(f"a team match has 2 teams, not {len(teams)}")
    first, second = teams
    played = [
        [
            _board(f"board {index} of quarter {number}", takes, team_of, first)
            for index, takes in enumerate(listed(f"quarter {number}", quarter), 1)
        ]
        for number, quarter in enumerate(listed("quarters", quarters), 1)
    ]
    _check_length(played)
    _check_takers(played)
    gains = [[_thousandths(ours.value, theirs.value) for ours, theirs in part] for part in played]
    every_gain = [gain for part in gains for gain in part]
    return TeamMatch(
        teams=(first, second),
        boards=tuple(_shares([gain]) for gain in every_gain),
        quarters=tuple(map(_shares, gains)),
        totals=_shares(every_gain),
    )


def _shares(gains: list[int]) -> tuple[Decimal, Decimal]:
    """Return what each team scores from the first one's *gains* and losses, in thousandths."""
    won, lost = sum(max(gain, 0) for gain in gains), sum(max(-gain, 0) for gain in gains)
    return _as_points(won), _as_points(lost)


def _board(what: str, given: Iterable[Take], team_of: Mapping[str, str], first: str) -> _Board:
    """Return the two takes of a board, the *first* team's first."""
    takes = listed(what, given)
    for take in takes:
        if not isinstance(take, Take):
            raise wrong_type(f"each item of {what}", "a Take", take)
    sides = [find_group("team", take.taker, team_of) for take in takes]
    if len(sides) != 2 or sides[0] == sides[1]:
        raise InvalidValueError(f"{what} must have one take from each team")
    return (takes[0], takes[1]) if sides[0] == first else (takes[1], takes[0])


def _check_length(quarters: list[list[_Board]]) -> None:
    if len(quarters) != _QUARTERS:
        raise InvalidValueError(f"a team match has {_QUARTERS} quarters, not {len(quarters)}")
    if [] in quarters:
        raise InvalidValueError(f"quarter {quarters.index([]) + 1} has no boards")
    if (boards := sum(map(len, quarters))) not in _BOARDS:
        raise InvalidValueError(
            f"a team match has {_BOARDS[0]} to {_BOARDS[-1]} boards, not {boards}"
        )


def _check_takers(quarters: list[list[_Board]]) -> None:
    quarter_of: dict[str, int] = {}
    for number, boards in enumerate(quarters, 1):
        for side in zip(*boards, strict=True):
            taker, *others = dict.fromkeys(take.taker for take in side)
            if others:
                raise InvalidValueError(
                    f"{quote(taker)} and {quote(others[0])} both take in quarter {number}: "
                    "a team has one taker a quarter"
                )
            if quarter_of.setdefault(taker, number) != number:
                raise InvalidValueError(
                    f"{quote(taker)} takes in quarters {quarter_of[taker]} and {number}: "
                    "each quarter needs a different taker"
                )
