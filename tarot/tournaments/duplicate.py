"""Duplicate, alone or in triplettes: a result is marked against the others on its board."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from statistics import mean
from typing import Final, final

import attrs

from tarot._support.checks import check_fields, check_seat
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.game import Deal
from tarot.games import french
from tarot.tournaments.checks import check_points, find_group, listed, membership, names
from tarot.tournaments.ranking import Percentages

_RULES: Final = french.Rules(players=4)
_CONTRACTS: Final = (
    french.Contract.GARDE,
    french.Contract.GARDE_SANS,
    french.Contract.GARDE_CONTRE,
)


@final
@attrs.frozen(kw_only=True)
class Board:
    """An *étui*: what is the same at every table. It is for four players, and has no petit sec."""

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
        """Return the deal with its auction behind it: the taker has bid and the others passed.

        Only in a team match may the *contract* be a garde sans or a garde contre.
        """
        check_contract(contract)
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


def check_contract(contract: french.Contract) -> None:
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
    """The deal's value: what one defender pays, not the taker's treble."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_points("value", self.value)
        if len(self.defenders) != 3:
            raise InvalidValueError(f"a board has 3 defenders, not {len(self.defenders)}")
        names(f"a result of board {quote(self.board)}", (self.taker, *self.defenders))


def marks(values: Iterable[int]) -> tuple[Fraction, ...]:
    """Return the takers' marks, from the values that one board gave at each table.

    A mark is the percentage of the other takers that one has beaten, a tie counting half. Each
    defender's is 100 less. A board played only once is marked 50.

    >>> print(*marks([56, 62, 56]))
    25 100 25
    """
    given = [check_points("a value", value) for value in listed("values", values)]
    if len(given) == 1:
        return (Fraction(50),)
    ordered = sorted(given)
    # Those below are on the left of both bisections, and those equal, his own included, of one.
    halves = (bisect_left(ordered, value) + bisect_right(ordered, value) - 1 for value in given)
    return tuple(Fraction(50 * beaten, len(given) - 1) for beaten in halves)


def percentages(results: Iterable[Result]) -> dict[str, Percentages]:
    """Score a round of individual duplicate. Attack counts for a quarter, defence for the rest."""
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
        names(f"the results of board {quote(board)}", players)  # Nobody plays a board twice.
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
