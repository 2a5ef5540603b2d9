"""What a check found, as values and as text for people."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Final, final

import attrs

from tarot._support import json_data
from tarot._support.enums import Term
from tarot._support.files import shown
from tarot.games.french import Options
from tarot.sheets.rows import Row, Total
from tarot.sheets.vocabulary import day

_SMALL_HOURS: Final = re.compile(r"[ T](?!00:00)0[0-4][:h]\d\d")


@final
class Check(Term):
    """How closely a deal could be checked."""

    EXACT = "exact"
    """Its score was worked out from the count, and compared."""
    REACHABLE = "reachable"
    """Its value had to be one that the contract and the other known facts can give."""
    SHAPE = "shape"
    """Its scores had to sum to zero, in the shares of taker, partner and defenders."""
    SCORED = "scored"
    """No score was written: its facts had to be possible, and it was scored from them."""
    SUM = "sum"
    """It is a round of several deals, or a fine: its scores had only to sum to zero."""
    PASSED = "passed"
    """It was thrown in, and nobody may score."""
    NONE = "none"
    """Too little was written. This is always reported as a problem."""


@final
@attrs.frozen(kw_only=True)
class Problem:
    """A fault in a sheet. ``str(problem)`` tells it as the report does."""

    deal: int | None
    """Counted from 1 through the file, passed deals included; ``None`` if it is no one deal's."""
    line: int | None
    """Its line in the file."""
    worksheet: str
    """Its worksheet, or empty."""
    code: str
    """A stable name for the kind of fault."""
    expected: dict[str, float] | None = attrs.field(hash=False)
    """The right scores; ``None`` if the sheet does not settle them."""
    found: dict[str, float] = attrs.field(hash=False)
    """The scores written, or that the running totals imply."""
    explanation: str
    """The fault in a sentence or two, then the working."""

    def __str__(self) -> str:
        places = (
            f"Deal {self.deal}" if self.deal else "Totals" if self.found else "Sheet",
            self.worksheet and f"worksheet {self.worksheet!r}",
            self.line and f"line {self.line}",
        )
        lines = [shown(f"{', '.join(map(str, filter(None, places)))} [{self.code}]")]
        lines += paragraphs([self.explanation], indent="  ")
        names = list(dict.fromkeys([*self.found, *(self.expected or ())]))
        rows = [
            [label, *(figure(scores[name]) if name in scores else "" for name in names)]
            for label, scores in (("found", self.found), ("expected", self.expected))
            if scores
        ]
        return "\n".join([*lines, *(table([["", *names], *rows]) if rows else ())])


def not_understood(explanation: str, worksheet: str = "", line: int | None = None) -> Problem:
    """Build the problem for a part of a file that may bear on the totals, and was not read."""
    return Problem(
        deal=None,
        line=line,
        worksheet=worksheet,
        code="not-understood",
        expected=None,
        found={},
        explanation=explanation,
    )


@final
@attrs.frozen(kw_only=True)
class Sheet:
    """A file, read and not yet judged."""

    rows: tuple[Row | Total, ...]
    players: tuple[str, ...]
    rules: Options
    """Those given; or else those that a title line states, or the federation's."""
    reading: tuple[str, ...]
    """How the file was read."""
    notes: tuple[str, ...]
    """What was left out or taken for granted."""
    problems: tuple[Problem, ...] = ()
    """What was not understood, and may bear on a score or on who played."""


@final
@attrs.frozen(kw_only=True)
class Verdict:
    """One deal, checked."""

    deal: int
    row: Row
    """What was written."""
    check: Check
    scores: dict[str, float] = attrs.field(hash=False)
    """The scores that count: put right where that can be done, and otherwise as written."""


@final
@attrs.frozen(kw_only=True, repr=False)
class Report:
    """The result of checking a scoresheet. ``str(report)`` is what the command prints."""

    totals: dict[str, float] = attrs.field(hash=False)
    """Each player's total, once the faults are put right."""
    written_totals: dict[str, float] = attrs.field(hash=False)
    """The totals that the sheet's own figures give."""
    problems: tuple[Problem, ...]
    verdicts: tuple[Verdict, ...]
    """One for each deal."""
    rules: Options
    """The rules behind the totals: those given, or the house scheme that a problem names."""
    reading: tuple[str, ...] = ()
    """How the file was read."""
    notes: tuple[str, ...] = ()
    """What was left out or taken for granted."""
    source: str = attrs.field(default="", eq=False)
    """The path of the file, if there was one."""

    @property
    def clean(self) -> bool:
        """Whether no fault was found, and all that could bear on the totals was understood."""
        return not self.problems

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone on the sheet."""
        return tuple(self.totals)

    @property
    def deals(self) -> int:
        """The number of deals, passed ones included."""
        return len(self.verdicts)

    @property
    def checks(self) -> dict[Check, int]:
        """How many deals had each kind of check."""
        counts = Counter(verdict.check for verdict in self.verdicts)
        return {check: counts[check] for check in Check if counts[check]}

    @property
    def evenings(self) -> tuple[tuple[Verdict, ...], ...]:
        """The deals of each evening: by date or, with no date, by the sheet's own breaks."""
        evenings: dict[str | int, list[Verdict]] = {}
        key: str | int = 0
        last = None
        for verdict in self.verdicts:
            row = verdict.row
            if row.date:
                if not (last and last.date and _SMALL_HOURS.search(row.date)):
                    key = day(row.date)
            elif not last or last.date or row.new_evening or row.worksheet != last.worksheet:
                key = len(evenings)
            evenings.setdefault(key, []).append(verdict)
            last = row
        return tuple(map(tuple, evenings.values()))

    def to_data(self) -> dict[str, Any]:
        """Return the report as JSON values."""
        return {
            "format": "tarot-report",
            "version": 1,
            "clean": self.clean,
            "players": list(self.players),
            "deals": self.deals,
            "totals": dict(self.totals),
            "written_totals": dict(self.written_totals),
            "problems": [attrs.asdict(problem) for problem in self.problems],
            "reading": list(self.reading),
            "notes": list(self.notes),
            "options": {k: v for k, v in json_data.to_data(self.rules).items() if k != "players"},
            "verdicts": [
                {
                    "deal": verdict.deal,
                    "line": verdict.row.line,
                    "worksheet": verdict.row.worksheet,
                    "date": verdict.row.date,
                    "check": verdict.check.value,
                    "scores": dict(verdict.scores),
                }
                for verdict in self.verdicts
            ],
        }

    def __str__(self) -> str:
        parts = [
            paragraphs(self.reading),
            paragraphs([f"Note: {note}" for note in self.notes]),
            *([str(problem)] for problem in self.problems),
            _totals(self),
        ]
        return "\n\n".join(text for part in parts if (text := "\n".join(part)))

    def __repr__(self) -> str:
        return f"<Report of {self.deals} deals with {len(self.problems)} problems>"


def summary(report: Report) -> str:
    """Say in a line how much was checked, and what came of it."""
    checks = ", ".join(f"{count:,} {check}" for check, count in report.checks.items())
    unit = "round" if all(verdict.row.is_round for verdict in report.verdicts) else "deal"
    verdict = counted(len(report.problems), "problem") if report.problems else "no fault found"
    return f"{counted(report.deals, unit)} ({checks}): {verdict}."


def _totals(report: Report) -> Iterator[str]:
    yield summary(report)
    columns = {"Total": report.totals}
    if report.written_totals != report.totals:
        columns["As written"] = report.written_totals
    ranked = sorted(report.totals, key=lambda name: -report.totals[name])
    rows = [[name, *(figure(totals[name]) for totals in columns.values())] for name in ranked]
    yield from table([["Player", *columns], *rows])


def counted(number: int, thing: str) -> str:
    """Write so many things."""
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def figure(number: float) -> str:
    """Write a score with its sign."""
    return f"{number:+.12g}" if number else "0"


def tidy(number: float) -> float:
    """Return a whole number as an integer."""
    return int(number) if number % 1 == 0 else number


def paragraphs(texts: Sequence[str], indent: str = "") -> Iterator[str]:
    """Wrap each text, with nothing in it that a terminal would obey."""
    for text in texts:
        yield textwrap.fill(
            shown(text), 100, initial_indent=indent, subsequent_indent="  ", break_on_hyphens=False
        )


def table(rows: list[list[str]]) -> Iterator[str]:
    """Lay out labels, with figures in columns beside them."""
    rows = [[shown(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for label, *cells in rows:
        figures = "  ".join(map(str.rjust, cells, widths[1:]))
        yield f"  {label:{widths[0]}}  {figures}".rstrip()
