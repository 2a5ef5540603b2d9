"""Duplicate, where several tables play the same board: alone, in triplettes and between teams."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from math import isqrt
from statistics import mean
from typing import Final, TypeAlias, final

import attrs

from tarot._support.checks import (
    by_name,
    check_fields,
    check_name,
    check_names,
    check_points,
    check_seat,
    listed,
)
from tarot._support.markup import html_table
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.game import Deal
from tarot.games import french
from tarot.tournaments.ranking import Percentages, find_group, membership

_TEAM_SIZES: Final = range(4, 7)
_QUARTERS: Final = 4
_BOARDS: Final = range(16, 25)
_RULES: Final = french.Rules(players=4)
_CONTRACTS: Final = (
    french.Contract.GARDE,
    french.Contract.GARDE_SANS,
    french.Contract.GARDE_CONTRE,
)


@final
@attrs.frozen(kw_only=True)
class Board:
    """A board (*étui*): the deal and the taker, for four players. It has no petit sec."""

    deal: Deal
    """The hands, the dog and the dealer."""
    taker: int
    """The seat that takes."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_seat("the taker", self.taker, _RULES.players)
        if (seat := _RULES.start(self.deal).view(None).petit_sec) is not None:
            raise InvalidValueError(f"a board may have no petit sec, and seat {seat} holds one")

    def start(self, contract: french.Contract = french.Contract.GARDE) -> french.State:
        """Return the state after the auction: the taker has bid and the others have passed.

        Only in a team match may the *contract* be a garde sans or a garde contre.
        """
        _check_contract(contract)
        state = _RULES.start(self.deal)
        while state.phase is french.Phase.AUCTION:
            state = state.play(contract if state.turn == self.taker else french.Pass.PASS)
        return state

    def value(self, state: french.State) -> int:
        """Return the figure to record once the board is played: what one defender pays."""
        if not isinstance(state, french.State):
            raise wrong_type("state", "a french.State", state)
        same_board = (state.rules, state.deal, state.taker) == (_RULES, self.deal, self.taker)
        if not same_board or state.contract not in _CONTRACTS:
            raise InvalidValueError("this state does not come from this board's start()")
        if (score := state.score) is None:
            raise InvalidValueError("the board has no value until its last trick is played")
        return score.value


def _check_contract(contract: french.Contract) -> None:
    """Raise unless a board can be played in *contract*."""
    if not isinstance(contract, french.Contract):
        raise wrong_type("contract", "a french.Contract", contract)
    if contract not in _CONTRACTS:
        raise InvalidValueError(
            f"a board is played as a garde, a garde sans or a garde contre, not as a {contract}"
        )


def _defenders(defenders: Iterable[str]) -> tuple[str, ...]:
    return listed("defenders", defenders)


@final
@attrs.frozen(kw_only=True)
class Result:
    """What one table did with one board."""

    board: int
    """The board's number."""
    taker: str
    """The taker's name."""
    defenders: tuple[str, ...] = attrs.field(converter=_defenders)
    """The names of the other three."""
    value: int
    """The deal's value: what one defender pays, which is a third of the taker's score."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_points("value", self.value)
        if len(self.defenders) != 3:
            raise InvalidValueError(f"a board has 3 defenders, not {len(self.defenders)}")
        check_names(f"a result of board {quote(self.board)}", (self.taker, *self.defenders))


def marks(values: Iterable[int]) -> tuple[Fraction, ...]:
    """Return the takers' marks, from the values that one board gave at each table.

    A mark is the percentage of the other takers that this taker beat, a tie counting half. Each
    defender gets 100 - mark. A board played only once is marked 50.

    >>> print(*marks([56, 62, 56]))
    25 100 25
    """
    given = [check_points("a value", value) for value in listed("values", values)]
    if len(given) == 1:
        return (Fraction(50),)
    ordered = sorted(given)
    # 2 * lower values + equal values, not counting the taker's own.
    halves = (bisect_left(ordered, value) + bisect_right(ordered, value) - 1 for value in given)
    return tuple(Fraction(50 * beaten, len(given) - 1) for beaten in halves)


def percentages(results: Iterable[Result]) -> dict[str, Percentages]:
    """Score a round of individual duplicate. Overall is (attack + 3 * defence) / 4."""
    marked = ((result.taker, result.defenders, mark) for result, mark in _marked(results))
    return _averages(marked, attack_share=Fraction(1, 4))


def triplette_percentages(
    results: Iterable[Result], teams: Mapping[str, Iterable[str]]
) -> dict[str, Percentages]:
    """Score a round for *teams* of three, who defend together. Attack and defence count alike."""
    team_of = membership("team", teams, sizes=range(3, 4))
    marked = []
    for result, mark in _marked(results):
        attack = find_group("team", result.taker, team_of)
        defence = {find_group("team", player, team_of) for player in result.defenders}
        if len(defence) > 1:
            raise InvalidValueError(
                f"on board {quote(result.board)}, the defenders against {quote(result.taker)} "
                "are not of one team"
            )
        marked.append((attack, defence, mark))
    return _averages(marked, attack_share=Fraction(1, 2))


def _marked(results: Iterable[Result]) -> Iterator[tuple[Result, Fraction]]:
    boards: defaultdict[int, list[Result]] = defaultdict(list)
    for result in listed("results", results):
        if not isinstance(result, Result):
            raise wrong_type("each result", "a Result", result)
        boards[result.board].append(result)
    for board, tables in boards.items():
        players = [player for table in tables for player in (table.taker, *table.defenders)]
        check_names(f"the results of board {quote(board)}", players)  # Nobody plays a board twice.
        yield from zip(tables, marks(table.value for table in tables), strict=True)


def _averages(
    marked: Iterable[tuple[str, Iterable[str], Fraction]], attack_share: Fraction
) -> dict[str, Percentages]:
    earned: defaultdict[str, tuple[list[Fraction], list[Fraction]]] = defaultdict(lambda: ([], []))
    for taker, defenders, mark in marked:
        earned[taker][0].append(mark)
        for defender in defenders:
            earned[defender][1].append(100 - mark)
    return {name: _weigh(*sides, attack_share) for name, sides in earned.items()}


def _weigh(taking: list[Fraction], defending: list[Fraction], share: Fraction) -> Percentages:
    attack = mean(taking) if taking else None
    defence = mean(defending) if defending else None
    if attack is None or defence is None:
        return Percentages(attack=attack, defence=defence, overall=mean(taking or defending))
    overall = share * attack + (1 - share) * defence
    return Percentages(attack=attack, defence=defence, overall=overall)


# Match points are counted in whole thousandths, so no rounding of floats can change a total.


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
    # round(root) = (floor(2 * root) + 1) // 2, in integers.
    root = (isqrt(4 * abs(ours - theirs) * 1000**2) + 1) // 2
    return root if ours >= theirs else -root


def _as_points(count: int) -> Decimal:
    """Return a *count* of thousandths as match points."""
    return Decimal(f"{count}e-3")


@final
@attrs.frozen(kw_only=True)
class Take:
    """What one team's taker did with one board."""

    taker: str
    """The taker's name."""
    contract: french.Contract = french.Contract.GARDE
    """A garde, a garde sans or a garde contre: the taker may not pass."""
    value: int
    """The deal's value: what one defender pays."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_name("a take", self.taker)
        _check_contract(self.contract)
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

    def _repr_html_(self) -> str:
        rows = [[f"Quarter {n}", *map(str, each)] for n, each in enumerate(self.quarters, 1)]
        return html_table([["", *self.teams], *rows, ["Total", *map(str, self.totals)]], "<")


_Takes: TypeAlias = tuple[Take, Take]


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


def _board(what: str, given: Iterable[Take], team_of: Mapping[str, str], first: str) -> _Takes:
    """Return the two takes of a board, the *first* team's first."""
    takes = listed(what, given)
    for take in takes:
        if not isinstance(take, Take):
            raise wrong_type(f"each item of {what}", "a Take", take)
    sides = [find_group("team", take.taker, team_of) for take in takes]
    if len(sides) != 2 or sides[0] == sides[1]:
        raise InvalidValueError(f"{what} must have one take from each team")
    return (takes[0], takes[1]) if sides[0] == first else (takes[1], takes[0])


def _check_length(quarters: list[list[_Takes]]) -> None:
    if len(quarters) != _QUARTERS:
        raise InvalidValueError(f"a team match has {_QUARTERS} quarters, not {len(quarters)}")
    if [] in quarters:
        raise InvalidValueError(f"quarter {quarters.index([]) + 1} has no boards")
    if (boards := sum(map(len, quarters))) not in _BOARDS:
        raise InvalidValueError(
            f"a team match has {_BOARDS[0]} to {_BOARDS[-1]} boards, not {boards}"
        )


def _check_takers(quarters: list[list[_Takes]]) -> None:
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
