"""Choosing between the ways to read a table, and finding the tables that repeat others.

This calls the judge on purpose: the right reading is the one that makes the deals add up.
"""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

import attrs

from tarot.errors import FormatError, quote
from tarot.games.french import Options
from tarot.messages import Either, Message, joined
from tarot.sheets import cells
from tarot.sheets.columns import Plan
from tarot.sheets.judging import try_out, written_totals
from tarot.sheets.lines import Reader, Unreadable
from tarot.sheets.players import People
from tarot.sheets.rows import Row, Total, rows_of, steps
from tarot.sheets.settings import Hints, argument
from tarot.sheets.tables import Table
from tarot.sheets.vocabulary import INERT, KEYS, Column, mentions

_SAMPLE: Final = 60
# Fewer rounds than this may follow one another closely by chance.
_ENOUGH_ROUNDS: Final = 5


class Chooser:
    """Tries a table's plans on its first deals."""

    def __init__(self, table: Table, plans: list[Plan], rules: Options, hints: Hints) -> None:
        self._whole, self._plans, self._rules, self._hints = table, plans, rules, hints
        # Lines for each player may be sorted by player, and then no part of them will do.
        per_player = plans[0].column(Column.PLAYER) is not None
        self._table = table if per_player else table._replace(lines=table.lines[: _SAMPLE * 10])

    def choose(self) -> Plan:
        """Return the plan under which most deals are right."""
        plans, first = self._plans, self._plans[0]
        if first.scores or first.running:
            rounds = self._holds_rounds(first)
            plans = [plan._replace(rounds=rounds) for plan in plans]
        if first.scores and not first.labelled:
            running = self._hints.running
            if running is None or first.running:
                running = self._is_swapped(plans[0])
            plans = [plan.swapped() for plan in plans] if running else plans
        best = plans[0] if len(plans) == 1 else max(plans, key=self._merit)
        if not best.scores and not best.running:
            self._refuse_doubtful_points(best)
        elif len(plans) > 1 and sum(merit := self._merit(best)) <= 0 == merit[0]:
            # Where most deals fail, those that a wrong reading gets right by chance prove nothing.
            best = self._best_by_any_house(plans)
        return best

    def _best_by_any_house(self, plans: list[Plan]) -> Plan:
        merits = []
        for plan in (plans := [plan for plan in plans if not self._read(plan)[1]]):
            merits.append(merit := self._merit(plan, any_house=True))
            if merit == (0, len(_played(self._rows(plan))), 0):  # The others are slow to rule out.
                break
        return plans[merits.index(max(merits))]

    def _read(self, plan: Plan) -> tuple[list[Row | Total], int]:
        """Return the first entries, and how many of their cells are unreadable."""
        unreadable, hints = Unreadable(), self._hints
        people = People(hints.players, hints.aliases)
        try:
            entries = Reader(self._table, plan, people, unreadable, bool(hints.players)).entries()
            return list(itertools.islice(entries, _SAMPLE)), len(unreadable)
        except FormatError:  # Reading the whole table will report it.
            return [], _SAMPLE * len(self._table.header.cells)

    def _rows(self, plan: Plan) -> list[Row]:
        return rows_of(self._read(plan)[0])

    def _merit(self, plan: Plan, any_house: bool = False) -> tuple[int, int, int]:
        entries, unreadable = self._read(plan)
        exact, faults = try_out(rows_of(entries), self._rules, any_house=any_house)
        # With no scores to agree with, a looser reading would always have fewer faults.
        return -unreadable, exact, -faults if plan.scores or plan.running else 0

    def _holds_rounds(self, plan: Plan) -> bool:
        """Say whether the lines are rounds or evenings, which have no taker's shares."""
        if any(meaning not in (*INERT, Column.PLAYER) for meaning in plan.facts.values()):
            return False
        keys = [self._table.header.cell(c) for c, each in plan.facts.items() if each in KEYS]
        across = turned.header.cells if (turned := self._table.turned) else ()
        if any(mentions(header, "deal") for header in (*keys, *across)):
            return False
        as_is, swapped = (_played(self._rows(each)) for each in (plan, plan.swapped()))
        shaped = max(_in_shape(as_is), _in_shape(swapped))
        own_evenings = bool(keys) and all(row.new_evening for row in as_is)
        if (
            self._table.turned
            or own_evenings
            or any(mentions(key, "round", "evening") for key in keys)
        ):
            return 2 * shaped <= len(as_is) > shaped
        crowded = any(sum(map(bool, scores.values())) > 5 for scores in steps(as_is))
        balanced = sum(not sum(scores.values()) for scores in steps(as_is))
        return (crowded or len(as_is) > 1) and 4 * shaped <= len(as_is) <= 2 * balanced

    def _is_swapped(self, plan: Plan) -> bool:
        """Say whether the figures taken for deals' scores are running totals."""
        entries, unreadable = self._read(plan)
        as_is, swapped = rows_of(entries), self._rows(plan.swapped())
        if entries and isinstance(last := entries[-1], Total) and as_is and not plan.running:
            sums = {name: sum(row.scores.get(name, 0) for row in as_is) for name in last.scores}
            if sums == last.scores:
                return False
        if plan.rounds or (as_is and all(row.is_round for row in as_is)):
            return self._are_running_rounds(entries, swapped)
        if _in_shape(as_is) != _in_shape(swapped):
            return _in_shape(swapped) > _in_shape(as_is)
        (exact, faults), (exact_swapped, faults_swapped) = (
            try_out(as_is, self._rules),
            try_out(swapped, self._rules),
        )
        played = [row for row in as_is if any(row.scores.values())]
        differ = any(not row.new_evening and row.scores != row.running for row in played[1:])
        if differ and not faults and not faults_swapped and not unreadable:
            raise self._ambiguous(
                Message("add up both as each deal's scores and as running totals")
            )
        return differ and (exact_swapped, -faults_swapped) > (exact, -faults)

    def _are_running_rounds(self, entries: list[Row | Total], swapped: list[Row]) -> bool:
        """Tell running totals of rounds by other signs, as rounds sum to zero either way."""
        as_is = rows_of(entries)
        if any(row.running for row in as_is):
            return try_out(swapped, self._rules)[1] < try_out(as_is, self._rules)[1] or (
                as_is[-1].running != swapped[-1].running == _sums(swapped)
            )
        if len(as_is) > 1 and isinstance(last := entries[-1], Total):
            return last.scores == as_is[-1].scores
        moved, size = (
            sum(abs(figure) for scores in steps(rows) for figure in scores.values())
            for rows in (swapped, as_is)
        )
        if (
            len(as_is) >= _ENOUGH_ROUNDS
            and 0 < 4 * moved < 3 * size
            and all(any(scores.values()) for scores in steps(swapped))
        ):
            raise self._ambiguous(Message("change so little that they may be running totals"))
        return False

    def _ambiguous(self, why: str) -> FormatError:
        choice = Either((argument("running", True), argument("running", False)))
        cause = Message(
            "the players' figures {why}: say which, with {choice}", why=why, choice=choice
        )
        return FormatError(cause, self._table.place(self._table.header))

    def _refuse_doubtful_points(self, best: Plan) -> None:
        """Raise if the card points have a loss among them, and no scores tell what they are."""
        if (column := best.column(Column.POINTS)) is None:
            return
        others = sorted({plan.facts[column] for plan in self._plans} - {Column.POINTS}, key=str)
        for line in self._whole.lines if others else ():
            if cells.is_negative(line.cell(column)):
                raise FormatError(
                    Message(
                        "{cell} cannot be card points, so {header} may hold the {meanings}: "
                        "correct it, or say which, as in {example}",
                        cell=quote(line.cell(column)),
                        header=quote(self._table.header.cell(column)),
                        meanings=joined(" or the ", (Message(each.value) for each in others)),
                        example=argument("columns", {column + 1: "value"}),
                    ),
                    self._table.place(line, column),
                )

    def doubts(self, best: Plan) -> Iterator[str]:
        """Yield a note if the card points could as well be deals' values, and no scores tell."""
        column, rules = best.column(Column.POINTS), self._rules
        if best.scores or best.running or column is None:
            return
        if not any(plan.facts[column] is Column.VALUE for plan in self._plans):
            return
        fits = [
            row.points >= rules.base(row.contract)
            and not row.points % math.gcd(rules.multiplier(row.contract), 10)
            for row in self._rows(best)
            if row.contract in rules.contracts and row.contract and row.points is not None
        ]
        # A bonus for the losers can put a value under its base, but not most of them.
        if 4 * sum(fits) > 3 * len(fits):
            yield (
                Message(
                    "{cell} was read as card points, but its figures could be the deals' "
                    "values. If they are, give {example}.",
                    cell=quote(self._table.header.cell(column)),
                    example=argument("columns", {column + 1: "value"}),
                )
            )


def _played(rows: list[Row]) -> list[Row]:
    return [row for row in rows if any(row.scores.values()) or any(row.running.values())]


def _sums(rows: list[Row]) -> dict[str, float]:
    return {name: sum(row.scores.get(name, 0) for row in rows) for name in rows[-1].scores}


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


class Part(NamedTuple):
    """A table, read."""

    table: Table
    entries: list[Row | Total]

    @property
    def place(self) -> str:
        """Where it starts."""
        grid = self.table.grid
        return grid.place() if grid.worksheet else grid.place(self.entries[0].line)

    @property
    def date(self) -> str:
        """The date of its first deal."""
        return next((entry.date for entry in self.entries if isinstance(entry, Row)), "")


def _differ_in_date(one: Part, other: Part) -> bool:
    return len({one.date, other.date} - {""}) > 1


def merged(earlier: Part, later: Part) -> Part | None:
    """Return two tables as one, if they have the same deals: as scores and running totals, say."""
    if abs(len(earlier.entries) - len(later.entries)) > len(earlier.entries) // 4 + 1:
        return None
    one, other = rows_of(earlier.entries), rows_of(later.entries)
    if not one or len(one) != len(other) or _differ_in_date(earlier, later):
        return None
    has_scores = [any(row.scores for row in rows) for rows in (one, other)]
    if has_scores[0] == has_scores[1]:
        copies = (
            a.scores == b.scores
            and attrs.evolve(a, line=b.line, worksheet=b.worksheet, date=b.date) == b
            for a, b in zip(one, other, strict=True)
        )
        return earlier if len(one) > 2 and all(copies) else None
    scored, running = (earlier, other) if has_scores[0] else (later, one)
    alike = sum(
        any(
            all(each.get(name, 0) == figure for name, figure in row.scores.items())
            for each in (moved, twin.running)
        )
        for row, twin, moved in zip(rows_of(scored.entries), running, steps(running), strict=True)
    )
    if 2 * alike <= len(running):
        return None
    twins = iter(running)
    entries = [
        attrs.evolve(entry, running=next(twins).running) if isinstance(entry, Row) else entry
        for entry in scored.entries
    ]
    return scored._replace(entries=entries)


def near_copies(parts: list[Part]) -> Iterator[tuple[Part, Part]]:
    """Yield each table that has most of an earlier one's deals, with that one."""
    first_seen: dict[object, Part] = {}
    for part in parts if len(parts) > 1 else ():
        rows = rows_of(part.entries)[:_SAMPLE]
        gains = (frozenset(pair for pair in each.items() if pair[1]) for each in steps(rows))
        deals = (
            gain or (row.contract and (row.contract, row.taker, row.points, row.margin))
            for row, gain in zip(rows, gains, strict=True)
        )
        owners = [first_seen.setdefault((n, deal), part) for n, deal in enumerate(deals) if deal]
        copied = [each for each in owners if each is not part and not _differ_in_date(each, part)]
        if len(copied) >= 3 and 2 * len(copied) > min(len(owners), len(copied[0].entries)):
            yield part, copied[0]


def without_summaries(parts: list[Part], rules: Options) -> tuple[list[Part], list[Part]]:
    """Set apart the standings that sum up the other tables, each as one line of totals."""
    candidates = [
        part
        for part in parts
        if part.table.turned or all(row.is_round for row in rows_of(part.entries))
    ]
    if not candidates or len(parts) < 2:
        return parts, []
    sums = {id(part): written_totals(rows_of(part.entries), rules) for part in parts}
    everything: defaultdict[str, float] = defaultdict(int)
    for name, total in itertools.chain.from_iterable(each.items() for each in sums.values()):
        everything[name] += total
    any_deals = not all(map(_says_summary, parts))
    summaries = []
    for part in sorted(candidates, key=lambda each: not _says_summary(each)):
        own = {name: total for name, total in sums[id(part)].items() if total}
        agrees = 2 * sum(everything[name] == 2 * total for name, total in own.items()) > len(own)
        two_evenings = len(parts) == 2 and _differ_in_date(*parts)
        if len(parts) > 1 and (
            (any_deals and _says_summary(part)) or (agrees and not two_evenings)
        ):
            parts = [each for each in parts if each is not part]
            everything.update({name: everything[name] - total for name, total in own.items()})
            first = part.entries[0]
            totals = Total(scores=own, line=first.line, worksheet=first.worksheet)
            summaries.append(part._replace(entries=[totals]))
    return parts, summaries


def _says_summary(part: Part) -> bool:
    turned = part.table.turned
    return bool(turned and turned.totals_only) or mentions(part.table.grid.worksheet, "summary")
