"""Running totals and lines of totals. A slip is blamed once, on the deal where it began."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tarot.sheets.judging import deal
from tarot.sheets.judging.deal import Finding
from tarot.sheets.judging.seating import Club, misses
from tarot.sheets.report import Check
from tarot.sheets.rows import Row, Scores, Total


class BadSum(NamedTuple):
    """A running total or a total that does not follow from the scores."""

    entry: Row | Total
    expected: dict[str, float]
    restarted: bool = False
    """Whether the running totals start again from zero, where no evening does."""


class Ledger:
    """Follows a sheet from top to bottom, as its scorekeeper did."""

    def __init__(self, club: Club) -> None:
        self.club = club
        self.right: defaultdict[str, float] = defaultdict(int)
        self.written: defaultdict[str, float] = defaultdict(int)
        # The last running totals: as written, without the last deal's slip, and without any slip.
        self._running: dict[str, float] = {}
        self._mended: dict[str, float] = {}
        self._true: dict[str, float] = {}
        # Where a line of totals may count from: the top, the worksheet, the evening, the last one.
        self._marks: dict[str, tuple[Scores, Scores]] = {"top": ({}, {})}
        self._sheet = ""
        self._after_total = False

    def add(self, row: Row) -> tuple[Finding, BadSum | None]:
        """Judge the next deal."""
        fresh = row.new_evening or row.worksheet != self._sheet
        if fresh:
            self._mark("evening")
        if row.worksheet != self._sheet:
            self._sheet = row.worksheet
            self._mark("worksheet")
        restart = fresh or self._after_total
        bases = [self._running, self._mended, self._true, *([{}] if restart else [])]
        self._after_total = False

        bad_sum = None
        if not row.running:
            finding = deal.judge(row, row.scores, self.club)
            base = self._running
        elif row.scores:
            finding = deal.judge(row, row.scores, self.club)
            base, bad_sum = self._check_running(finding, bases)
        else:
            finding, base = self._judge_steps(row, bases)

        carried = self._true if base else {}
        if base and not restart and (afresh := self._started_again(finding, bad_sum)):
            sums = _plus(base, afresh.found)
            bad_sum = BadSum(row, {name: sums.get(name, 0) for name in row.running}, True)
            finding, base = afresh, {}

        scores = finding.scores
        for name, figure in scores.items():
            self.right[name] += figure
        for name, figure in (finding.found or scores).items():
            self.written[name] += figure
        if row.running or self._running:
            self._true = _plus(carried, scores)
            self._mended = _plus(base, scores)
            self._running = _plus(base, finding.found or scores) | dict(row.running)
        return finding, bad_sum

    def _started_again(self, finding: Finding, bad_sum: BadSum | None) -> Finding | None:
        """Return the deal, if running totals that do not follow are its own scores."""
        row = finding.row
        if row.scores:
            return finding if bad_sum and not misses(row.scores, row.running) else None
        if not finding.wrong or not any(row.running.values()):
            return None
        afresh = deal.judge(row, row.running, self.club)
        # Where the steps are in shape too, only a count can tell that they are not the deal.
        sure = afresh.check is Check.EXACT or _misfit(finding)[0]
        return afresh if sure and not afresh.wrong else None

    def _judge_steps(
        self, row: Row, bases: list[dict[str, float]]
    ) -> tuple[Finding, dict[str, float]]:
        """Judge a deal by how the running totals moved."""
        tried = []
        for base in bases:
            steps = {name: total - base.get(name, 0) for name, total in row.running.items()}
            finding = deal.judge(row, steps, self.club)
            if not finding.wrong:
                if base and base is not self._running:  # A slip that was not carried on.
                    for name in steps:
                        self.written[name] += base.get(name, 0) - self._running.get(name, 0)
                return finding, base
            tried.append((finding, base))
        return min(tried, key=lambda each: _misfit(each[0]))

    def _check_running(
        self, finding: Finding, bases: list[dict[str, float]]
    ) -> tuple[dict[str, float], BadSum | None]:
        running = finding.row.running
        sums = [
            (base, {name: base.get(name, 0) + scores.get(name, 0) for name in running})
            for base in bases
            for scores in (finding.found, finding.scores)
        ]
        base, expected = min(sums, key=lambda each: len(misses(each[1], running)))
        return base, BadSum(finding.row, expected) if misses(expected, running) else None

    def total(self, total: Total) -> BadSum | None:
        """Check a line of totals. It may add up the sheet's slips: those are already blamed."""
        sums = [{name: each.get(name, 0) for name in total.scores} for each in self._sums()]
        self._mark("total")
        self._after_total = True
        expected = min(sums, key=lambda each: len(misses(each, total.scores)))
        return BadSum(total, expected) if misses(expected, total.scores) else None

    def _sums(self) -> Iterator[Scores]:
        for right, written in reversed(self._marks.values()):
            yield _plus(self.written, written, -1)
            yield _plus(self.right, right, -1)
        if self._running:
            yield self._running

    def _mark(self, name: str) -> None:
        self._marks[name] = dict(self.right), dict(self.written)


def _plus(base: Scores, scores: Scores, times: int = 1) -> dict[str, float]:
    return {**base, **{name: base.get(name, 0) + times * each for name, each in scores.items()}}


def _misfit(finding: Finding) -> tuple[bool, int]:
    """Rank the readings of a wrong deal: one in shape, then one with few wrong scores."""
    if finding.reading is None:
        return finding.code != "unreachable", len(finding.found) + 1
    seating, found = finding.reading.seating, finding.found
    shaped = any(not misses(seating.scores(value), found) for value in seating.values(found))
    return not shaped, len(misses(finding.reading.scores, found))
