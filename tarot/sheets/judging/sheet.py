"""A whole sheet of typed rows, judged."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from tarot._support.checks import as_tuple
from tarot.errors import FormatError, InvalidValueError, wrong_type
from tarot.games.french import Options, Rules
from tarot.games.french.options import check_rules
from tarot.records.text_format import write_value
from tarot.sheets.judging import schemes, slips
from tarot.sheets.judging.deal import Finding
from tarot.sheets.judging.ledger import BadSum, Ledger
from tarot.sheets.judging.seating import TABLE_SIZES, Club, at_least
from tarot.sheets.printing import figure
from tarot.sheets.report import Check, Problem, Report, Verdict
from tarot.sheets.rows import Row, Total

MOST_PLAYERS = 1000

_RESTARTED = (
    "The running totals start again from zero here. If a new evening does, mark it with a date, "
    "a deal number 1 or an empty line. The totals count every deal."
)


def judge(
    rows: Iterable[Row | Total], *, rules: Options | None = None, players: Iterable[str] = ()
) -> Report:
    """Judge typed rows, in the order played.

    The number of players in *rules* is not used: each deal has its own. *players* names anyone
    whom the rows do not.

    >>> from tarot.games.french import Contract
    >>> scores = {"Ada": 132, "Bo": -66, "Cy": -66}
    >>> row = Row(contract=Contract.GARDE_SANS, taker="Ada", points=49, oudlers=2, scores=scores)
    >>> judge([row]).problems[0].explanation[:37]
    'Scored as a garde, not a garde sans. '
    """
    entries = as_tuple(rows)
    if not isinstance(entries, tuple) or not all(isinstance(e, Row | Total) for e in entries):
        raise wrong_type("rows", "a list of Row and Total", rows)
    club = _club([entry for entry in entries if isinstance(entry, Row)], rules, players)
    first = last = _run(entries, club)
    house_rules, club = schemes.detect(first.findings, club)
    if house_rules:
        last = _run(entries, club)
    _require_a_check(last.findings)

    problems = [_house_problem(house_rules, first.findings, last.findings)] if house_rules else []
    verdicts = []
    totals: dict[str, float] = dict.fromkeys(club.roster, 0)
    for number, finding in enumerate(last.findings, 1):
        problem = _deal_problem(number, finding, club)
        kept = problem is not None and problem.code == "misere"
        scores = dict(finding.found) if kept else finding.scores
        verdicts.append(Verdict(deal=number, row=finding.row, check=finding.check, scores=scores))
        for name, score in scores.items():
            totals[name] = _tidy(totals[name] + score)
        problems += [problem] if problem else []
        problems += [_sum_problem(number, bad_sum) for bad_sum in last.bad_sums.get(number, ())]
    return Report(
        totals=totals,
        written_totals={name: _tidy(last.ledger.written[name]) for name in club.roster},
        problems=tuple(problems),
        verdicts=tuple(verdicts),
        rules=club.rules,
    )


def try_out(rows: list[Row], rules: Options, *, any_house: bool = False) -> tuple[int, int]:
    """Return how many of *rows* are exactly right, and how many are faulty.

    With *any_house*, that is by whichever house scheme they seem to follow.
    """
    club = _club(rows, rules, ())
    findings, bad_sums, _ = _run(tuple(rows), club)
    if any_house:
        findings, bad_sums, _ = _run(tuple(rows), schemes.detect(findings, club)[1])
    restarts = {number for number, sums in bad_sums.items() if sums[0].restarted}
    faulty = [
        finding.wrong or number in restarts or bool(slips.contradictions(finding))
        for number, finding in enumerate(findings, 1)
    ]
    exact = (finding.check is Check.EXACT for finding in findings)
    return sum(a and not b for a, b in zip(exact, faulty, strict=True)), sum(faulty)


def check_names(players: Iterable[str]) -> tuple[str, ...]:
    """Return *players*, checked to be names."""
    names = as_tuple(players)
    if not isinstance(names, tuple) or not all(isinstance(name, str) for name in names):
        raise wrong_type("players", "a list of names", players)
    return names


def _tidy(number: float) -> float:
    return int(number) if number % 1 == 0 else number


def _club(rows: list[Row], rules: Options | None, players: Iterable[str]) -> Club:
    check_rules(rules := Rules() if rules is None else rules)
    roster = tuple(dict.fromkeys([*check_names(players), *(n for row in rows for n in row.names)]))
    if len(roster) > MOST_PLAYERS:
        raise InvalidValueError(f"too large: the limit is {MOST_PLAYERS:,} players")
    sizes: Counter[int] = Counter()
    before: dict[str, float] = {}
    for row in rows:
        steps = row.scores or {n: total - before.get(n, 0) for n, total in row.running.items()}
        before |= row.running
        if any(steps.values()):
            sizes[len(at_least(row, steps, roster))] += 1
    usual = max(TABLE_SIZES, key=lambda size: (sizes[size], size == len(roster), size))
    return Club(rules, roster, usual)


class _Run(NamedTuple):
    findings: list[Finding]
    bad_sums: dict[int, list[BadSum]]
    """Under the number of the last deal before each."""
    ledger: Ledger


def _run(entries: tuple[Row | Total, ...], club: Club) -> _Run:
    run = _Run([], {}, Ledger(club))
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
            place = f"deal {number}" if finding.row.line is None else f"line {finding.row.line}"
            raise FormatError(f"no deal could be checked; in this one, {finding.cause}", place)
    raise FormatError("nothing could be checked: there is no deal that was played")


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _deal_problem(number: int, finding: Finding, club: Club) -> Problem | None:
    row, reading = finding.row, finding.reading
    causes = slips.contradictions(finding)
    if not finding.wrong and not causes:
        return None
    code = "contradiction"
    if finding.wrong:
        code, cause = (
            (finding.code, finding.cause) if finding.code else slips.name_slip(finding, club)
        )
        if code == "not-zero-sum" and row.running and not row.scores:
            code, cause = "running-total", f"a running total slips here; {cause}"
        causes.insert(0, cause)
    sentences = list(map(_sentence, causes))
    if reading is not None:
        sentences.append(slips.working(reading))
    elif finding.found and finding.check is not Check.PASSED and code != "misere":
        sentences.append("The totals count the scores as written.")
    expected = None if reading is None else reading.scores
    return Problem(
        deal=number,
        line=row.line,
        worksheet=row.worksheet,
        code=code,
        expected=dict.fromkeys(finding.found, 0) if finding.check is Check.PASSED else expected,
        found=dict(finding.found),
        explanation=" ".join(sentences),
    )


def _sum_problem(number: int, bad_sum: BadSum) -> Problem:
    entry, expected, restarted = bad_sum
    found = entry.scores if isinstance(entry, Total) else entry.running
    what = "total" if isinstance(entry, Total) else "running total"
    wrong = "; ".join(
        f"{name} has {figure(found[name])}, and the scores add up to {figure(right)}"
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
        explanation=_RESTARTED if restarted else f"A {what} is wrong: {wrong}.",
    )


def _house_problem(
    house_rules: list[schemes.Scheme], before: list[Finding], after: list[Finding]
) -> Problem:
    pairs = enumerate(zip(before, after, strict=True), 1)
    mended = [(number, old) for number, (old, new) in pairs if old.wrong and not new.wrong]
    number, first = mended[0]
    options = " ".join(
        f"--option {name}={write_value(value).replace(' ', ',')}"
        for scheme in house_rules
        for name, value in scheme.options.items()
    )
    deals = f"This deal and {len(mended) - 1:,} more are" if mended[1:] else "This deal is"
    return Problem(
        deal=number,
        line=first.row.line,
        worksheet=first.row.worksheet,
        code="house-rules",
        expected=first.reading and first.reading.scores,
        found=dict(first.found),
        explanation=(
            f"{deals} wrong by the rules given, and right by a "
            f"house scheme: {'; '.join(scheme.name for scheme in house_rules)}. The totals and any "
            f"other problems follow that scheme. If it is your club's, check with: {options}"
        ),
    )
