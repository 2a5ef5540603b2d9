"""A whole sheet of typed rows, judged. A slip is blamed once, on the deal where it began."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from tarot._support.checks import as_tuple
from tarot.errors import FormatError, InvalidValueError, quote, wrong_type
from tarot.games.french import Options, Rules
from tarot.games.french.options import check_rules
from tarot.messages import Message, figure, joined, sentence
from tarot.sheets import deals, diagnosis
from tarot.sheets.deals import Finding, misses
from tarot.sheets.grid import at_line
from tarot.sheets.report import (
    Check,
    Problem,
    Report,
    Sheet,
    Verdict,
    not_understood,
    tidy,
)
from tarot.sheets.rows import Row, Scores, Total, rows_of, steps
from tarot.sheets.schemes import FEWEST_EXPLAINED, Scheme, detect
from tarot.sheets.seatings import TABLE_SIZES, Club, at_least
from tarot.sheets.settings import argument, check_names, petit_chelem_value

MOST_PLAYERS: Final = 1000

_RESTARTED = Message(
    "The running totals start again from zero here. If a new evening does, "
    "mark it with a date, a deal number 1 or an empty line. The totals "
    "count every deal."
)


def judge(
    rows: Sheet | Iterable[Row | Total],
    *,
    rules: Options | None = None,
    players: Iterable[str] = (),
) -> Report:
    """Judge what :func:`read` returned, or typed rows in the order played.

    The number of players in *rules* is not used: each deal has its own. *players* names anyone
    whom the rows do not.

    >>> from tarot.games.french import Contract
    >>> scores = {"Ada": 132, "Bo": -66, "Cy": -66}
    >>> row = Row(contract=Contract.GARDE_SANS, taker="Ada", points=49, oudlers=2, scores=scores)
    >>> judge([row]).problems[0].explanation[:37]
    'Scored as a garde, not a garde sans. '
    """
    if isinstance(rows, Sheet):
        everyone = (*check_names(players), *rows.players)
        return _judge(rows, rows.rules if rules is None else rules, everyone)
    entries = as_tuple(rows)
    if not isinstance(entries, tuple) or not all(isinstance(e, Row | Total) for e in entries):
        raise wrong_type("rows", "a list of Row and Total", rows)
    rules = Rules() if rules is None else rules
    sheet = Sheet(rows=entries, players=(), rules=rules, reading=(), notes=())
    return _judge(sheet, rules, check_names(players))


def _judge(sheet: Sheet, rules: Options, players: tuple[str, ...]) -> Report:
    club = _club(rows_of(sheet.rows), rules, players)
    first = last = _run(sheet.rows, club)
    schemes, club = detect(first.findings, club)
    if schemes:
        last = _run(sheet.rows, club)
    _require_a_check(last.findings)

    problems = list(sheet.problems or _unread(last.findings))
    if schemes:
        problems.append(_house_problem(schemes, first.findings, last.findings))
    slips = _slips(last.findings, club)
    verdicts = []
    totals: dict[str, float] = dict.fromkeys(club.roster, 0)
    for number, finding in enumerate(last.findings, 1):
        slip = slips.get(number)
        scores = dict(finding.found) if slip and slip.kept else finding.scores
        verdicts.append(Verdict(deal=number, row=finding.row, check=finding.check, scores=scores))
        for name, score in scores.items():
            totals[name] += score
        if problem := _deal_problem(number, finding, slip or _unpaid_petit_chelem(finding, club)):
            problems.append(problem)
        problems += [_sum_problem(number, bad_sum) for bad_sum in last.bad_sums.get(number, ())]
    return Report(
        totals={name: tidy(total) for name, total in totals.items()},
        written_totals={name: tidy(last.ledger.written[name]) for name in club.roster},
        problems=tuple(problems),
        verdicts=tuple(verdicts),
        rules=club.rules,
        reading=sheet.reading,
        notes=sheet.notes,
    )


def try_out(rows: list[Row], rules: Options, *, any_house: bool = False) -> tuple[int, int]:
    """Return how many of *rows* are exactly right, and how many are faulty.

    With *any_house*, that is by whichever house scheme they seem to follow.
    """
    club = _club(rows, rules, ())
    findings, bad_sums, _ = _run(tuple(rows), club)
    if any_house:
        findings, bad_sums, _ = _run(tuple(rows), detect(findings, club)[1])
    restarts = {number for number, sums in bad_sums.items() if sums[0].restarted}
    faulty = [
        finding.wrong or number in restarts or bool(diagnosis.contradictions(finding))
        for number, finding in enumerate(findings, 1)
    ]
    exact = (finding.check is Check.EXACT for finding in findings)
    return sum(a and not b for a, b in zip(exact, faulty, strict=True)), sum(faulty)


def written_totals(rows: list[Row], rules: Options) -> Scores:
    """Return the totals that the rows' own figures give."""
    return _run(tuple(rows), _club(rows, rules, ())).ledger.written


def _club(rows: list[Row], rules: Options, players: tuple[str, ...]) -> Club:
    check_rules(rules)
    roster = dict.fromkeys(players)
    for row in rows:
        roster.update(dict.fromkeys(row.names))
    if len(roster) > MOST_PLAYERS:
        raise InvalidValueError(
            Message("too large: the limit is {most:,} players", most=MOST_PLAYERS)
        )
    names = tuple(roster)
    sizes = Counter(
        len(at_least(row, scores, names))
        for row, scores in zip(rows, steps(rows), strict=True)
        if any(scores.values())
    )
    usual = max(TABLE_SIZES, key=lambda size: (sizes[size], size == len(names), size))
    return Club(rules, names, usual)


class _BadSum(NamedTuple):
    """A running total or a total that does not follow from the scores."""

    entry: Row | Total
    expected: dict[str, float]
    restarted: bool = False
    """Whether the running totals start again from zero, where no evening does."""


class _Ledger:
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

    def add(self, row: Row) -> tuple[Finding, _BadSum | None]:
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
            finding = deals.judge(row, row.scores, self.club)
            base = self._running
        elif row.scores:
            finding = deals.judge(row, row.scores, self.club)
            base, bad_sum = self._check_running(finding, bases)
        else:
            finding, base = self._judge_steps(row, bases)

        carried = self._true if base else {}
        if base and not restart and (afresh := self._started_again(finding, bad_sum)):
            sums = _plus(base, afresh.found)
            bad_sum = _BadSum(row, {name: sums.get(name, 0) for name in row.running}, True)
            finding, base = afresh, {}

        scores = finding.scores
        for name, score in scores.items():
            self.right[name] += score
        for name, score in (finding.found or scores).items():
            self.written[name] += score
        if row.running or self._running:
            self._true = _plus(carried, scores)
            self._mended = _plus(base, scores)
            self._running = _plus(base, finding.found or scores) | dict(row.running)
        return finding, bad_sum

    def _started_again(self, finding: Finding, bad_sum: _BadSum | None) -> Finding | None:
        """Return the deal, if running totals that do not follow are its own scores."""
        row = finding.row
        if row.scores:
            return finding if bad_sum and not misses(row.scores, row.running) else None
        if not finding.wrong or finding.check is Check.SUM or not any(row.running.values()):
            return None
        afresh = deals.judge(row, row.running, self.club)
        # Where the steps are in shape too, only a count can tell that they are not the deal.
        sure = afresh.check is Check.EXACT or _misfit(finding)[0]
        return afresh if sure and not afresh.wrong else None

    def _judge_steps(
        self, row: Row, bases: list[dict[str, float]]
    ) -> tuple[Finding, dict[str, float]]:
        """Judge a deal by how the running totals moved."""
        tried = []
        for base in bases:
            moved = {name: total - base.get(name, 0) for name, total in row.running.items()}
            finding = deals.judge(row, moved, self.club)
            if not finding.wrong:
                if base and base is not self._running:  # A slip that was not carried on.
                    for name in moved:
                        self.written[name] += base.get(name, 0) - self._running.get(name, 0)
                return finding, base
            tried.append((finding, base))
        return min(tried, key=lambda each: _misfit(each[0]))

    def _check_running(
        self, finding: Finding, bases: list[dict[str, float]]
    ) -> tuple[dict[str, float], _BadSum | None]:
        running = finding.row.running
        sums = [
            (base, {name: base.get(name, 0) + scores.get(name, 0) for name in running})
            for base in bases
            for scores in (finding.found, finding.scores)
        ]
        base, expected = min(sums, key=lambda each: len(misses(each[1], running)))
        return base, _BadSum(finding.row, expected) if misses(expected, running) else None

    def total(self, total: Total) -> _BadSum | None:
        """Check a line of totals. It may add up the sheet's slips: those are already blamed."""
        sums = [{name: each.get(name, 0) for name in total.scores} for each in self._sums()]
        self._mark("total")
        self._after_total = True
        expected = min(sums, key=lambda each: len(misses(each, total.scores)))
        return _BadSum(total, expected) if misses(expected, total.scores) else None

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
    return finding.written_value is None, len(misses(finding.reading.scores, finding.found))


class _Run(NamedTuple):
    findings: list[Finding]
    bad_sums: dict[int, list[_BadSum]]
    """Under the number of the last deal before each."""
    ledger: _Ledger


def _run(entries: tuple[Row | Total, ...], club: Club) -> _Run:
    run = _Run([], {}, _Ledger(club))
    for entry in entries:
        if isinstance(entry, Total):
            bad_sum = run.ledger.total(entry)
        else:
            finding, bad_sum = run.ledger.add(entry)
            run.findings.append(finding)
        if bad_sum is not None:
            run.bad_sums.setdefault(len(run.findings) or 1, []).append(bad_sum)
    return run


def _require_a_check(findings: list[Finding]) -> None:
    if any(finding.check not in (Check.NONE, Check.PASSED) for finding in findings):
        return
    for number, finding in enumerate(findings, 1):
        if finding.check is Check.NONE:
            place = (
                Message("deal {number}", number=number)
                if finding.row.line is None
                else at_line(finding.row.line)
            )
            raise FormatError(
                Message("no deal could be checked; in this one, {cause}", cause=finding.cause),
                place,
            )
    raise FormatError(Message("nothing could be checked: there is no deal that was played"))


class _Slip(NamedTuple):
    code: str
    cause: str
    kept: bool = False
    """Whether the scores stay as written, though the formula gives others."""


def _slips(findings: list[Finding], club: Club) -> dict[int, _Slip]:
    """Name each wrong deal's slip, and decide whether the sheet settles the right scores."""
    named = {
        number: diagnosis.name_slip(finding, club)
        for number, finding in enumerate(findings, 1)
        if finding.wrong
    }
    # Where no usual slip explains most of the deals, the club has a formula of its own.
    odd = sum(code in ("wrong-score", "unrecorded-bonus") for code, _ in named.values())
    exact = sum(finding.check is Check.EXACT for finding in findings)
    own_formula = odd >= FEWEST_EXPLAINED and 2 * odd > exact > 0
    slips = {}
    for number, (code, cause) in named.items():
        row, found = findings[number - 1].row, findings[number - 1].found
        balanced = any(found.values()) and not sum(found.values())
        kept = code in diagnosis.UNSETTLED
        if balanced and not kept and not findings[number - 1].code and (row.unread or own_formula):
            kept = True
            template = (
                "{cause}. But {cell} may account for it"
                if row.unread
                else "{cause}. But most deals depart from the formula, so the club may have its own"
            )
            cause = Message(template, cause=cause, cell=quote(next(iter(row.unread), "")))
        slips[number] = _Slip(code, cause, kept)
    return slips


def _unpaid_petit_chelem(finding: Finding, club: Club) -> _Slip | None:
    """Where no score is written, nothing tells what a petit chelem is worth."""
    unknown = finding.check is Check.SCORED and not petit_chelem_value(club.rules)
    if not (finding.row.petit_chelem and unknown):
        return None
    example = argument("rules", {"petit_chelem": 100})
    return _Slip(
        "house-rules",
        Message("its petit chelem was not paid: give its value, as in {example}", example=example),
    )


def _unread(findings: list[Finding]) -> Iterator[Problem]:
    """Report unread cells in rows that came without their sheet's own problems."""
    if row := next((each.row for each in findings if each.row.unread), None):
        yield not_understood(
            Message("{cell} was not understood.", cell=quote(row.unread[0])),
            row.worksheet,
            row.line,
        )


def _deal_problem(number: int, finding: Finding, slip: _Slip | None) -> Problem | None:
    row, reading = finding.row, finding.reading
    causes = diagnosis.contradictions(finding)
    if slip is None and not causes:
        return None
    code, kept = "contradiction", False
    if slip is not None:
        code, cause, kept = slip
        if code == "not-zero-sum" and row.running and not row.scores:
            code, cause = (
                "running-total",
                Message("a running total slips here; {cause}", cause=cause),
            )
        causes.insert(0, cause)
    sentences: list[str] = [sentence(cause) for cause in causes]
    if reading is not None:
        sentences.append(diagnosis.working(reading))
    expected = None if reading is None or kept else dict(reading.scores)
    if finding.check is Check.PASSED:
        expected = dict.fromkeys(finding.found, 0)
    elif finding.found and expected is None:
        sentences.append(Message("The totals count the scores as written."))
    return Problem(
        deal=number,
        line=row.line,
        worksheet=row.worksheet,
        code=code,
        expected=expected,
        found=dict(finding.found),
        explanation=joined(" ", sentences),
    )


def _sum_problem(number: int, bad_sum: _BadSum) -> Problem:
    entry, expected, restarted = bad_sum
    found = entry.scores if isinstance(entry, Total) else entry.running
    template = (
        "A total is wrong: {faults}."
        if isinstance(entry, Total)
        else "A running total is wrong: {faults}."
    )
    faults = (
        Message(
            "{name} has {found}, and the scores add up to {right}",
            name=name,
            found=figure(found[name]),
            right=figure(right),
        )
        for name, right in expected.items()
        if right != found[name]
    )
    return Problem(
        deal=None if isinstance(entry, Total) else number,
        line=entry.line,
        worksheet=entry.worksheet,
        code="wrong-total" if isinstance(entry, Total) else "running-total",
        expected=expected,
        found=dict(found),
        explanation=_RESTARTED if restarted else Message(template, faults=joined("; ", faults)),
    )


def _house_problem(schemes: list[Scheme], before: list[Finding], after: list[Finding]) -> Problem:
    pairs = enumerate(zip(before, after, strict=True), 1)
    mended = [(number, old) for number, (old, new) in pairs if old.wrong and not new.wrong]
    number, first = mended[0]
    options = {name: value for scheme in schemes for name, value in scheme.options.items()}
    template = (
        "This deal and {more:,} more are wrong by the rules given, "
        "and right by a house scheme: {schemes}."
        if mended[1:]
        else "This deal is wrong by the rules given, and right by a house scheme: {schemes}."
    )
    fault = Message(
        template, more=len(mended) - 1, schemes=joined("; ", (each.name for each in schemes))
    )
    return Problem(
        deal=number,
        line=first.row.line,
        worksheet=first.row.worksheet,
        code="house-rules",
        expected=first.reading and dict(first.reading.scores),
        found=dict(first.found),
        explanation=Message(
            "{fault} The totals and any other problems follow that scheme. If it is "
            "your club's, check with: {example}",
            fault=fault,
            example=argument("rules", options),
        ),
    )
