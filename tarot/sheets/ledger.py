"""Judge a whole sheet of typed rows. A slip is reported once, at the deal where it began."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, NamedTuple

import attrs

from tarot._support.checks import as_tuple
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.game import Variant
from tarot.games.french import Options, Rules
from tarot.messages import Message, figure, joined, sentence
from tarot.sheets.french import French
from tarot.sheets.game import Carry, Finding, Scheme, SheetGame, fault
from tarot.sheets.load import refused
from tarot.sheets.other_games import OtherGame
from tarot.sheets.report import AnyRules, Check, Code, Problem, Remedy, Report, Sheet, Verdict
from tarot.sheets.rows import Row, Scores, Total, added, change, gains_of, mismatches, tidy

MOST_PLAYERS: Final = 1000

_KEPT_AS_WRITTEN: Final = (Code.MISERE, Code.UNRECORDED_BONUS)
_RESTARTED: Final = Message(
    "The running totals start again from zero here. If a new evening does, "
    "mark it with a date, a deal number 1 or an empty line. The totals "
    "count every deal."
)


def game_for(rules: AnyRules) -> SheetGame:
    """Return what reads and judges the sheets of a game."""
    if isinstance(rules, Options):
        return French(rules=rules)
    if not isinstance(rules, Variant):
        raise wrong_type("rules", "a trick game's, such as french.Rules()", rules)
    try:
        return OtherGame.of(rules)
    except InvalidValueError:
        raise refused("", "only trick games can be checked, not {game}", game=rules.name) from None


def check_names(players: Iterable[str]) -> tuple[str, ...]:
    """Return *players*, checked to be names."""
    names = as_tuple(players)
    if not isinstance(names, tuple) or not all(isinstance(name, str) for name in names):
        raise wrong_type("players", "a list of names", players)
    return names


def judge(
    rows: Sheet | Iterable[Row | Total],
    *,
    rules: AnyRules | None = None,
    players: Iterable[str] = (),
) -> Report:
    """Judge what :func:`read` returned, or your own typed rows in the order played.

    *players* lists any players whom the rows do not name. In French Tarot, each deal's players
    are counted, so the number in *rules* is not used.

    >>> from tarot.games.french import Contract
    >>> scores = {"Ada": 132, "Bo": -66, "Cy": -66}
    >>> row = Row(contract=Contract.GARDE_SANS, taker="Ada", points=49, oudlers=2, scores=scores)
    >>> judge([row]).problems[0].explanation[:37]
    'Scored as a garde, not a garde sans. '
    """
    if not isinstance(sheet := rows, Sheet):
        entries = as_tuple(sheet)
        if not isinstance(entries, tuple) or not all(isinstance(e, Row | Total) for e in entries):
            raise wrong_type("rows", "a list of Row and Total", rows)
        sheet = Sheet(rows=entries, players=(), rules=Rules(), reading=(), notes=())
    game = _with_roster(game_for(sheet.rules if rules is None else rules), sheet, players)
    first = ledger = _Ledger(game, sheet.rows)
    schemes, house = game.house_schemes(first.findings)
    problems = list(sheet.problems or _unread(first.findings))
    if schemes:
        ledger = _Ledger(game := attrs.evolve(game, rules=house), sheet.rows)
        problems.append(_house_problem(schemes, first.findings, ledger.findings))
    _require_a_check(ledger.findings)
    slips, verdicts = _slips(ledger.findings, game), []
    totals = defaultdict[str, float](int, dict.fromkeys(game.roster, 0))
    for number, finding in enumerate(ledger.findings, 1):
        row, slip = finding.row, slips.get(number)
        scores = dict(finding.found if slip and slip.kept else finding.scores)
        kitty = scores.pop(row.kitty, 0) if row.kitty else 0
        verdict = Verdict(deal=number, row=row, check=finding.check, scores=scores, kitty=kitty)
        verdicts.append(verdict)
        for name, score in scores.items():
            totals[name] += score
        if slip or row.contradictions or finding.candidate:
            problems += _deal_problem(number, finding, slip, game)
        problems += ledger.bad_sums.get(number, ())
    return Report(
        totals={name: tidy(total) for name, total in totals.items()},
        written_totals={name: tidy(ledger.written[name]) for name in totals},
        problems=tuple(problems),
        verdicts=tuple(verdicts),
        rules=game.rules,
        reading=sheet.reading,
        notes=sheet.notes,
    )


def _with_roster(game: SheetGame, sheet: Sheet, players: Iterable[str]) -> SheetGame:
    """Return *game* with everyone on the sheet, and with how many usually play."""
    rows = [row for row in sheet.rows if isinstance(row, Row)]
    roster = dict.fromkeys((*check_names(players), *sheet.players))
    for row in () if sheet.reading else rows:  # Reading a file has found its players.
        roster.update(dict.fromkeys(row.names))
    if len(roster) > MOST_PLAYERS:
        limit = Message("too large: the limit is {most:,} players", most=MOST_PLAYERS)
        raise InvalidValueError(limit)
    sizes = Counter(map(len, gains_of(rows[:300])))
    usual = max((3, 4, 5), key=lambda size: (sizes[size], size == len(roster), size))
    return attrs.evolve(game, roster=tuple(roster), usual_size=usual)


class _Ledger:
    """Judges each deal from top to bottom, and checks the running totals and lines of totals."""

    def __init__(self, game: SheetGame, entries: Sequence[Row | Total]) -> None:
        self.findings: list[Finding] = []
        self.bad_sums: defaultdict[int, list[Problem]] = defaultdict(list)
        """The totals that do not add up, under the number of the last deal before each."""
        self.written: defaultdict[str, float] = defaultdict(int)
        self._game = game
        self._carry: Carry | None = None
        self._mended: defaultdict[str, float] = defaultdict(int)  # Right totals - written totals.
        # What the next running totals may follow from: the last ones as written, with the last
        # deal corrected, and with every deal corrected.
        self._bases: tuple[Scores, ...] = ({}, {}, {})
        # The sums at each point that a line of totals may count from: the top of the sheet, of the
        # worksheet and of the evening, and the last line of totals.
        self._marks: dict[str, tuple[Scores, Scores]] = {"top": ({}, {})}
        self._after_several = False  # Whether the evening before had more than one line.
        for last, entry in itertools.pairwise([*entries[:1], *entries]):
            if isinstance(entry, Total):
                self._check_total(entry)
                continue
            if elsewhere := entry.worksheet != last.worksheet:
                self._mark("worksheet")
            if fresh := entry.new_evening or elsewhere:
                self._mark("evening")
            self._after_several = elsewhere or not (isinstance(last, Row) and last.new_evening)
            self._add(entry, restart=fresh or isinstance(last, Total))

    def _mark(self, name: str) -> None:
        self._marks[name] = dict(self.written), dict(self._mended)

    def _judge(self, row: Row, found: Scores) -> Finding:
        """Judge a passed deal, a round, a fine or an adjustment. The game judges any other line."""
        scored, game = any(found.values()), self._game
        summed = row.is_round or row.is_fine or row.is_adjustment or found.get(row.kitty)
        has_facts = row.contract or row.taker or row.value or row.taker_score or row.told
        if not (summed or row.passed) and (scored or has_facts):
            if row.kitty:
                found = {name: score for name, score in found.items() if name != row.kitty}
            return game.judge(row, found, self._carry)
        excess = tidy(sum(found.values())) * (game.zero_sum and not row.is_adjustment)
        if not scored:
            finding = Finding(row, found, Check.PASSED)
        elif row.passed and excess:
            cause, zeros = Message("it was passed, so nobody scores"), dict.fromkeys(found, 0)
            finding = Finding(row, found, Check.PASSED, True, zeros, Code.PASSED_DEAL, cause)
        elif row.passed:
            cause = Message("the deal was passed, but its scores sum to zero and could be a fine")
            finding = fault(row, found, Check.SUM, Code.PASSED_DEAL, cause)
        elif excess:
            cause = Message("the scores sum to {excess}, not to zero", excess=figure(excess))
            finding = fault(row, found, Check.SUM, Code.NOT_ZERO_SUM, cause)
        elif row.is_fine and not found.get(row.kitty):
            cause = Message("this is a fine or a house bonus")
            finding = fault(row, found, Check.SUM, Code.HOUSE_RULES, cause)
        else:
            finding = Finding(row, found, Check.ADDED if tidy(sum(found.values())) else Check.SUM)
        return finding._replace(carry=game.carry_on(row, self._carry))

    def _add(self, row: Row, restart: bool) -> None:
        if row.running:
            finding = self._follow_running(row, restart)
        else:
            finding = self._judge(row, row.scores)
            if self._bases[0]:
                self._bases = tuple(added(base, finding.scores) for base in self._bases)
        self.findings.append(finding)
        self._carry = finding.carry
        for name, score in (finding.found or finding.scores).items():
            self.written[name] += score
        if finding.wrong and finding.found:
            for name in {**finding.found, **finding.scores}:
                self._mended[name] += finding.scores.get(name, 0) - finding.found.get(name, 0)

    def _follow_running(self, row: Row, restart: bool) -> Finding:
        """Judge a deal that has running totals."""
        running, number = row.running, len(self.findings) + 1
        bases = [*self._bases, {}] if restart else list(self._bases)
        expected = afresh = None
        if row.scores:
            finding = self._judge(row, row.scores)
            base, expected = _nearest(bases, finding, running)
            afresh = finding if expected and not mismatches(row.scores, running) else None
        else:
            finding, base = self._judge_steps(row, bases)
            if finding.wrong and finding.check is not Check.SUM and any(running.values()):
                # The totals may have restarted. If their change is in shape too, only a count
                # can show that.
                again = self._judge(row, running)
                sure = again.check is Check.EXACT or not self._game.in_shape(finding.found.values())
                afresh = again if sure and not again.wrong else None
            elif restart and base and self._after_several:
                finding, base = self._carried_or_afresh(finding, base)
        true = self._bases[2] if base else {}
        if base and afresh and not restart:
            problem = _sum_problem(number, row, added(base, afresh.found))
            self.bad_sums[number].append(attrs.evolve(problem, explanation=_RESTARTED))
            finding, base = afresh, {}
        elif expected:
            self.bad_sums[number].append(_sum_problem(number, row, expected))
        if finding.wrong or expected or true != base or len(running) < len(finding.scores):
            written = added(base, finding.found) | dict(running)
            self._bases = written, added(base, finding.scores), added(true, finding.scores)
        else:
            self._bases = ({**base, **running},) * 3
        return finding

    def _judge_steps(self, row: Row, bases: list[Scores]) -> tuple[Finding, Scores]:
        """Judge a deal by the change in its running totals, from the first of *bases* that fits."""
        tried = []
        for base in bases:
            finding = self._judge(row, change(base, row.running))
            if not finding.wrong:
                mended = base and base is not bases[0]  # The scorekeeper corrected a slip.
                for name, gap in change(bases[0], base).items() if mended else ():
                    self.written[name] += gap
                    self._mended[name] -= gap
                return finding, base
            tried.append((finding, base))
        return min(tried, key=lambda each: self._badness(each[0]))

    def _carried_or_afresh(self, carried: Finding, base: Scores) -> tuple[Finding, Scores]:
        """Decide whether a new evening's running totals carry on or restart, if both would fit."""
        row, number = carried.row, len(self.findings) + 1
        afresh = self._judge(row, row.running)
        same = not mismatches(carried.found, afresh.found)
        if same or afresh.wrong or afresh.check is Check.PASSED:
            return carried, base
        shapes = [self._game.in_shape(each.found.values()) for each in (carried, afresh)]
        if shapes == [True, False]:
            return carried, base
        if shapes == [False, True] and not row.is_round:
            return afresh, {}
        template = "The running totals may carry on here, or start again: write the scores too."
        self.bad_sums[number].append(_problem(number, row, Code.RUNNING_TOTAL, Message(template)))
        sizes = [sum(map(abs, each.found.values())) for each in (carried, afresh)]
        return (carried, base) if sizes[0] <= sizes[1] else (afresh, {})

    def _badness(self, finding: Finding) -> tuple[bool, int]:
        """Rank the readings of a wrong deal: first those in shape, then by the wrong scores."""
        found, right = finding.found, finding.right
        wrong_scores = len(mismatches(right, found)) if right else MOST_PLAYERS
        return not self._game.in_shape(found.values()), wrong_scores

    def _check_total(self, total: Total) -> None:
        """Check a line of totals. It may include the deals' slips, which are reported already."""
        sums: list[Scores] = []
        for written, mended in reversed(self._marks.values()):
            as_written = change(written, self.written)
            sums += as_written, added(as_written, change(mended, self._mended))
        sums += filter(None, self._bases[:1])
        tried = ({name: each.get(name, 0) for name in total.scores} for each in sums)
        expected = min(tried, key=lambda each: len(mismatches(each, total.scores)))
        self._mark("total")
        if mismatches(expected, total.scores):
            self.bad_sums[len(self.findings) or 1].append(_sum_problem(None, total, expected))


def _nearest(bases: list[Scores], deal: Finding, running: Scores) -> tuple[Scores, Scores | None]:
    """Return the base that *running* totals fit best, and the right totals if they are wrong."""
    tried = []
    for base, scores in itertools.product(bases, (deal.found, deal.scores)):
        expected = {name: tidy(base.get(name, 0) + scores.get(name, 0)) for name in running}
        if expected == running or not mismatches(expected, running):
            return base, None
        tried.append((base, expected))
    return min(tried, key=lambda each: len(mismatches(each[1], running)))


def _require_a_check(findings: list[Finding]) -> None:
    """Raise if no deal at all could be checked."""
    if any(finding.check not in (Check.NONE, Check.PASSED) for finding in findings):
        return
    for number, finding in enumerate(findings, 1):
        if finding.check is Check.NONE:
            line = finding.row.line
            place = Message("line {number}" if line else "deal {number}", number=line or number)
            template = "no deal could be checked; in this one, {cause}"
            raise refused(place, template, cause=finding.cause)
    raise refused("", "nothing could be checked: there is no deal that was played")


class _Slip(NamedTuple):
    code: Code
    cause: str
    kept: bool
    """Whether the scores stay as written, though the formula gives others."""


def _slips(findings: list[Finding], game: SheetGame) -> dict[int, _Slip]:
    """Name each wrong deal's slip, and decide whether its scores are corrected or kept."""
    named = {n: game.explain(each) for n, each in enumerate(findings, 1) if each.wrong}
    # Where no usual slip explains most of the deals, the club has a formula of its own.
    odd = sum(code in (Code.WRONG_SCORE, Code.UNRECORDED_BONUS) for code, _ in named.values())
    own_formula = odd >= 3 and 2 * odd > sum(each.check is Check.EXACT for each in findings) > 0
    slips = {}
    for number, (code, cause) in named.items():
        row, found, *_ = finding = findings[number - 1]
        balanced = any(found.values()) and game.allows(list(found.values()))
        kept = code in _KEPT_AS_WRITTEN
        if balanced and not kept and finding.right is not None and (row.unread or own_formula):
            template = (
                "{cause}. But {cell} may account for it"
                if row.unread
                else "{cause}. But most deals depart from the formula, so the club may have its own"
            )
            cell = quote(next(iter(row.unread), ""))
            kept, cause = True, Message(template, cause=cause, cell=cell)
        if code == Code.NOT_ZERO_SUM and row.running and not row.scores:
            code = Code.RUNNING_TOTAL
            cause = Message("a running total slips here; {cause}", cause=cause)
        slips[number] = _Slip(code, cause, kept)
    return slips


def _problem(
    number: int | None,
    entry: Row | Total,
    code: Code,
    explanation: str,
    found: Scores | None = None,
    expected: Scores | None = None,
) -> Problem:
    return Problem(
        deal=number,
        line=entry.line,
        worksheet=entry.worksheet,
        code=code,
        explanation=explanation,
        found=dict(found or {}),
        expected=None if expected is None else dict(expected),
    )


def _unread(findings: list[Finding]) -> Iterator[Problem]:
    """Report the first unread cell, for rows that were judged without their ``Sheet``."""
    if row := next((each.row for each in findings if each.row.unread), None):
        text = Message("{cell} was not understood.", cell=quote(row.unread[0]))
        yield _problem(None, row, Code.NOT_UNDERSTOOD, text)


def _deal_problem(
    number: int, finding: Finding, slip: _Slip | None, game: SheetGame
) -> Iterator[Problem]:
    row, found = finding.row, finding.found
    causes = [slip.cause if slip else "", *row.contradictions, *game.contradictions(finding)]
    if not any(causes):
        return
    expected = None if slip and slip.kept else finding.right
    sentences = [*map(sentence, filter(None, causes)), game.working(finding)]
    if found and expected is None:
        sentences.append(Message("The totals count the scores as written."))
    code, text = slip.code if slip else Code.CONTRADICTION, joined(" ", sentences)
    yield _problem(number, row, code, text, found, expected)


def _sum_problem(number: int | None, entry: Row | Total, sums: Scores) -> Problem:
    found = dict(entry.scores if isinstance(entry, Total) else entry.running)
    expected = {name: sums.get(name, 0) for name in found}
    template = "{name} has {found}, but the scores add up to {right}"
    wrong = [(name, found[name], right) for name, right in expected.items() if right != found[name]]
    faults = [Message(template, name=n, found=figure(a), right=figure(b)) for n, a, b in wrong]
    template = "A running total is wrong: {faults}." if number else "A total is wrong: {faults}."
    code = Code.RUNNING_TOTAL if number else Code.WRONG_TOTAL
    text = Message(template, faults=joined("; ", faults))
    return _problem(number, entry, code, text, found, expected)


def _house_problem(schemes: list[Scheme], before: list[Finding], after: list[Finding]) -> Problem:
    pairs = enumerate(zip(before, after, strict=True), 1)
    mended = [(number, old) for number, (old, new) in pairs if old.wrong and not new.wrong]
    (number, first), *more = mended or [(1, before[0])]
    options = {name: value for scheme in schemes for name, value in scheme.options.items()}
    template = (
        "This deal and {more:,} more are wrong by the rules given, "
        "and right by a house scheme: {schemes}."
        if more
        else "This deal is wrong by the rules given, and right by a house scheme: {schemes}."
    )
    text = Message(template, more=len(more), schemes=joined("; ", (each.name for each in schemes)))
    template = (
        "{fault} The totals and any other problems follow that scheme. If it is "
        "your club's, check with: {example}"
    )
    text = Message(template, fault=text, example=Remedy("options", options))
    return _problem(number, first.row, Code.HOUSE_RULES, text, first.found, first.right)
