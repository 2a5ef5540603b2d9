"""Choosing between the ways to read a table, by which makes its deals add up."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final

from tarot.errors import FormatError, quote
from tarot.games.french import Options
from tarot.sheets.judging.sheet import try_out
from tarot.sheets.layout import cells
from tarot.sheets.layout.lines import Reader
from tarot.sheets.layout.people import People
from tarot.sheets.layout.plans import Plan
from tarot.sheets.layout.tables import Table
from tarot.sheets.layout.vocabulary import Column
from tarot.sheets.rows import Row

_SAMPLE: Final = 60


def choose(table: Table, plans: list[Plan], rules: Options, running: bool | None) -> Plan:
    """Return the plan under which most deals are right. *running* is the caller's word."""
    first = plans[0]
    # Lines for each player may be sorted by player, and then no part of them will do.
    if Column.PLAYER not in first.facts.values():
        table = table._replace(lines=table.lines[: _SAMPLE * 10])
    if first.scores and not first.labelled:
        if running is None or first.running:
            running = _is_swapped(table, first, rules)
        plans = [plan.swapped() for plan in plans] if running else plans

    def merit(plan: Plan, any_house: bool = False) -> tuple[int, int]:
        try:
            exact, faults = try_out(_rows(table, plan), rules, any_house=any_house)
        except FormatError:
            return -1, 0
        # With no scores to agree with, a looser reading would always have fewer faults.
        return exact, -faults if plan.scores or plan.running else 0

    best = plans[0] if len(plans) == 1 else max(plans, key=merit)
    if not best.scores and not best.running:
        _refuse_doubtful_points(table, best, plans)
    elif len(plans) > 1 and sum(merit(best)) <= 0:
        # Where most deals fail, the few that a wrong reading gets right by chance prove nothing.
        best = max(plans, key=lambda plan: merit(plan, any_house=True))
    return best


def _refuse_doubtful_points(table: Table, best: Plan, plans: list[Plan]) -> None:
    """Raise if what was taken for card points has a loss in it, and no scores tell what it is."""
    for column, meaning in best.facts.items():
        others = sorted({plan.facts[column].value for plan in plans} - {meaning.value})
        if meaning is not Column.POINTS or not others:
            continue
        for line in table.lines:
            if cells.is_negative(line.cell(column)):
                header = table.header.cell(column)
                raise FormatError(
                    f"{quote(line.cell(column))} cannot be card points, so {quote(header)} may "
                    f"hold the {' or the '.join(others)}: "
                    f"correct it, or say which, as in --column {column + 1}=value",
                    table.grid.place(line.number, column),
                )


def doubts(table: Table, best: Plan, plans: list[Plan], rules: Options) -> Iterator[str]:
    """Yield a note if the card points could as well be deals' values, and no scores tell."""
    if best.scores or best.running:
        return
    for column, meaning in best.facts.items():
        if meaning is Column.POINTS and any(plan.facts[column] is Column.VALUE for plan in plans):
            fits = [
                row.points >= rules.base(row.contract)
                and not row.points % math.gcd(rules.multiplier(row.contract), 10)
                for row in _rows(table, best)
                if row.contract in rules.contracts and row.contract and row.points is not None
            ]
            # A bonus for the losers can put a value under its base, but not most of them.
            if 4 * sum(fits) > 3 * len(fits):
                yield (
                    f"{quote(table.header.cell(column))} was read as card points, but its figures "
                    f"could be the deals' values. If they are, give --column {column + 1}=value."
                )


def _rows(table: Table, plan: Plan) -> list[Row]:
    entries = Reader(table, plan, People()).entries()
    return list(itertools.islice((entry for entry in entries if isinstance(entry, Row)), _SAMPLE))


def _is_swapped(table: Table, plan: Plan, rules: Options) -> bool:
    """Say whether the figures taken for deals' scores are running totals."""
    as_is, swapped = _rows(table, plan), _rows(table, plan.swapped())
    if _in_shape(as_is) != _in_shape(swapped):
        return _in_shape(swapped) > _in_shape(as_is)
    (exact, faults), (exact_swapped, faults_swapped) = (
        try_out(as_is, rules),
        try_out(swapped, rules),
    )
    played = [row for row in as_is if any(row.scores.values())]
    differ = any(not row.new_evening and row.scores != row.running for row in played[1:])
    if differ and not faults and not faults_swapped:
        raise FormatError(
            "the players' figures add up both as each deal's scores and as running totals: "
            "say which, with --running or --no-running",
            table.grid.place(table.header.number),
        )
    return differ and (exact_swapped, -faults_swapped) > (exact, -faults)


def _in_shape(rows: list[Row]) -> int:
    """Count the deals in which all the defenders score alike, or nobody scores."""
    count = 0
    before: dict[str, float] = {}
    for row in rows:
        steps = [total - before.get(name, 0) for name, total in row.running.items()]
        afresh = row.new_evening and not _is_shaped(steps) and _is_shaped(row.running.values())
        count += _is_shaped(row.scores.values() or steps) or (afresh and not row.scores)
        before = dict(row.running) if afresh else before | dict(row.running)
    return count


def _is_shaped(scores: Iterable[float]) -> bool:
    played = [score for score in scores if score]
    alike = max(Counter(played).values(), default=0)
    return not sum(played) and (len(played), alike) in ((0, 0), (3, 2), (4, 3), (5, 3), (5, 4))
