"""Totals and rankings. Scores are compared as exact fractions, so rounding never loses a tie."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Final, Generic, TypeAlias, TypeVar, final

import attrs

from tarot._support.checks import by_name, check_fields, check_names, check_points, listed
from tarot._support.markup import html_table
from tarot.errors import InvalidValueError, quote, wrong_type


def membership(
    kind: str, groups: Mapping[str, Iterable[str]], sizes: range | None = None
) -> dict[str, str]:
    """Return each player's group, given each group's players. *kind* is a word such as "team"."""
    group_of: dict[str, str] = {}
    for group, given in by_name(f"the {kind}s", groups).items():
        what = f"the {kind} {quote(group)}"
        if not (players := check_names(what, given)):
            raise InvalidValueError(f"{what} has no players")
        if sizes and len(players) not in sizes:
            wanted = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
            raise InvalidValueError(f"{what} must have {wanted} players, not {len(players)}")
        for player in players:
            if group_of.setdefault(player, group) != group:
                raise InvalidValueError(
                    f"{quote(player)} is in two {kind}s: "
                    f"{quote(group_of[player])} and {quote(group)}"
                )
    return group_of


def find_group(kind: str, player: str, group_of: Mapping[str, str]) -> str:
    """Return the group that :func:`membership` found for *player*."""
    if player not in group_of:
        raise InvalidValueError(f"{quote(player)} is in no {kind}")
    return group_of[player]


def totals(deals: Iterable[Mapping[str, int]]) -> dict[str, int]:
    """Add up each player's scores, from deals at any number of tables. Each must sum to zero.

    >>> totals([{"Ana": 52, "Bea": -26, "Cy": -26}, {"Ana": -60, "Bea": 120, "Cy": -60}])
    {'Ana': -8, 'Bea': 94, 'Cy': -86}
    """
    sums: dict[str, int] = {}
    for number, scores in enumerate(listed("deals", deals), 1):
        for player, score in by_name(f"deal {number}", scores).items():
            points = check_points(f"the score of {quote(player)} in deal {number}", score)
            sums[player] = sums.get(player, 0) + points
        if excess := sum(scores.values()):
            raise InvalidValueError(f"the scores of deal {number} add up to {excess}, not to 0")
    return sums


def team_totals(totals: Mapping[str, int], teams: Mapping[str, Iterable[str]]) -> dict[str, int]:
    """Add up the totals of each team's players. A player who is in no team is left out."""
    by_name("the totals", totals)
    sums: dict[str, int] = {}
    for player, team in membership("team", teams).items():
        if player not in totals:
            raise InvalidValueError(f"{quote(player)}, of the team {quote(team)}, has no total")
        total = check_points(f"the total of {quote(player)}", totals[player])
        sums[team] = sums.get(team, 0) + total
    return sums


# Above any float's exponent. It refuses Decimal("1e999999999"), whose fraction would be huge.
_MOST_EXPONENT: Final = 400


@final
@attrs.frozen(kw_only=True)
class Percentages:
    """How a player or a triplette did in a round of duplicate, from 0 to 100."""

    attack: Fraction | None
    """The mean of the marks as taker; ``None`` for one who never took."""
    defence: Fraction | None
    """The mean of the marks as defender; ``None`` for one who never defended."""
    overall: Fraction
    """The weighted mean of the two; if one is ``None``, the other. Rankings go by this."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)


Number: TypeAlias = int | float | Fraction | Decimal

_ScoreT = TypeVar("_ScoreT", bound=Number | Percentages)


@final
@attrs.frozen
class Standing(Generic[_ScoreT]):
    """One line of a ranking."""

    rank: int
    """From 1. Those who tie share a rank, and the next are skipped: 1, 2, 2, 4."""
    name: str
    """The player or the team."""
    score: _ScoreT
    """The score, as it was given."""


@final
class Ranking(tuple[Standing[_ScoreT], ...]):
    """A tuple of :class:`Standing`, highest first. A notebook shows it as a table."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        rows = [[str(line.rank), line.name, _figure(line.score)] for line in self]
        return html_table([["Rank", "Name", "Score"], *rows], "><")


def _figure(score: Number | Percentages) -> str:
    if isinstance(score, Percentages):
        return f"{float(score.overall):.2f}%"
    return f"{float(score):.2f}" if isinstance(score, Fraction) else str(score)


def rank(scores: Mapping[str, _ScoreT]) -> Ranking[_ScoreT]:
    """Rank players or teams, highest first. Those who tie stay in the order given.

    >>> [(line.rank, line.name) for line in rank({"Ana": -80, "Bea": 40, "Cy": 40})]
    [(1, 'Bea'), (1, 'Cy'), (3, 'Ana')]
    """
    return _standings(scores, _exact_scores("the scores", scores))


def rank_by_direction(
    scores: Mapping[str, _ScoreT], directions: Mapping[str, Iterable[str]]
) -> Ranking[_ScoreT]:
    """Rank a duplicate of one round, given the players who sat in each direction.

    The winners of the directions come first, then the seconds, and so on, each tier by score.
    """
    exact = _exact_scores("the scores", scores)
    direction_of = membership("direction", directions)
    _check_complete("the scores", exact, direction_of)
    rivals: defaultdict[str, dict[str, Fraction]] = defaultdict(dict)
    for name, score in exact.items():
        rivals[find_group("direction", name, direction_of)][name] = score
    tier = {line.name: line.rank for field in rivals.values() for line in rank(field)}
    return _standings(scores, {name: (-tier[name], score) for name, score in exact.items()})


def sum_rounds(
    rounds: Iterable[Mapping[str, Number | Percentages]],
    weights: Iterable[Number] | None = None,
) -> dict[str, Fraction]:
    """Add up each player's percentages over several rounds, each times its weight (by default 1).

    >>> sum_rounds([{"Ana": 60, "Bea": 40}, {"Ana": 45, "Bea": 55}], weights=[1, 1.2])
    {'Ana': Fraction(114, 1), 'Bea': Fraction(106, 1)}
    """
    played = [
        _exact_scores(f"round {number}", scores)
        for number, scores in enumerate(listed("rounds", rounds), 1)
    ]
    given = (1,) * len(played) if weights is None else listed("weights", weights)
    factors = [_exact("a weight", weight) for weight in given]
    if len(factors) != len(played):
        raise InvalidValueError(f"give one weight a round: {len(played)}, not {len(factors)}")
    if any(factor <= 0 for factor in factors):
        raise InvalidValueError("each weight must be above 0")
    sums = {name: Fraction() for scores in played for name in scores}
    for number, (scores, factor) in enumerate(zip(played, factors, strict=True), 1):
        _check_complete(f"round {number}", scores, sums)
        for name, score in scores.items():
            sums[name] += score * factor
    return sums


def _standings(
    scores: Mapping[str, _ScoreT],
    merit: Mapping[str, Fraction] | Mapping[str, tuple[int, Fraction]],
) -> Ranking[_ScoreT]:
    order = sorted(scores, key=lambda name: merit[name], reverse=True)
    first_with: dict[object, int] = {}
    return Ranking(
        Standing(first_with.setdefault(merit[name], place), name, scores[name])
        for place, name in enumerate(order, 1)
    )


def _check_complete(what: str, scores: Mapping[str, object], names: Iterable[str]) -> None:
    for name in names:
        if name not in scores:
            raise InvalidValueError(f"{quote(name)} is missing from {what}")


def _exact_scores(what: str, scores: Mapping[str, Number | Percentages]) -> dict[str, Fraction]:
    return {
        name: score.overall
        if isinstance(score, Percentages)
        else _exact(f"the score of {quote(name)} in {what}", score)
        for name, score in by_name(what, scores).items()
    }


def _exact(what: str, number: Number) -> Fraction:
    if isinstance(number, bool) or not isinstance(number, Number):
        raise wrong_type(what, "a number", number)
    if isinstance(number, int | Fraction):
        return Fraction(number)
    written = Decimal(str(number))  # Whoever types 1.2 means six fifths, not the nearest float.
    if not written.is_finite() or abs(written.adjusted()) > _MOST_EXPONENT:
        raise InvalidValueError(f"{what} cannot be {quote(number)}")
    return Fraction(written)
