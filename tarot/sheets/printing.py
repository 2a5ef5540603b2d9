"""A report as text for people."""

import textwrap
from collections.abc import Iterator, Sequence

from tarot._support.files import shown
from tarot.sheets.report import Problem, Report


def to_text(report: Report) -> str:
    """Return how the file was read, each problem, and the totals."""
    parts = [
        _paragraphs(report.reading),
        _paragraphs([f"Note: {note}" for note in report.notes]),
        *map(problem_lines, report.problems),
        _totals(report),
    ]
    return "\n\n".join(text for part in parts if (text := "\n".join(part)))


def figure(number: float) -> str:
    """Write a score with its sign."""
    return f"{number:+.12g}" if number else "0"


def _paragraphs(texts: Sequence[str], indent: str = "") -> Iterator[str]:
    for text in texts:
        yield textwrap.fill(
            shown(text), 100, initial_indent=indent, subsequent_indent="  ", break_on_hyphens=False
        )


def problem_lines(problem: Problem) -> Iterator[str]:
    """Yield where *problem* is, what it is, and the scores found and expected."""
    places = (
        "Totals" if problem.deal is None else f"Deal {problem.deal}",
        problem.worksheet and f"worksheet {problem.worksheet!r}",
        problem.line and f"line {problem.line}",
    )
    yield shown(f"{', '.join(map(str, filter(None, places)))} [{problem.code}]")
    yield from _paragraphs([problem.explanation], indent="  ")
    versions = {"found": problem.found, "expected": problem.expected}
    names = list(dict.fromkeys([*problem.found, *(problem.expected or ())]))
    rows = [
        [label, *(figure(scores[name]) if name in scores else "" for name in names)]
        for label, scores in versions.items()
        if scores
    ]
    if rows:
        yield from _table([["", *names], *rows])


def _totals(report: Report) -> Iterator[str]:
    checks = ", ".join(f"{count:,} {check}" for check, count in report.checks.items())
    faults = len(report.problems)
    verdict = f"{faults:,} problem{'s' * (faults > 1)}" if faults else "no fault found"
    yield f"{report.deals:,} deal{'s' * (report.deals > 1)} ({checks}): {verdict}."
    columns = {"Total": report.totals}
    if report.written_totals != report.totals:
        columns["As written"] = report.written_totals
    ranked = sorted(report.totals, key=lambda name: -report.totals[name])
    rows = [[name, *(figure(totals[name]) for totals in columns.values())] for name in ranked]
    yield from _table([["Player", *columns], *rows])


def _table(rows: list[list[str]]) -> Iterator[str]:
    rows = [[shown(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for label, *cells in rows:
        figures = "  ".join(map(str.rjust, cells, widths[1:]))
        yield f"  {label:{widths[0]}}  {figures}".rstrip()
