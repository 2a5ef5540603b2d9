"""What a check found, as values and as text for people."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, Final, final

import attrs

from tarot._support import json_data
from tarot._support.enums import Term
from tarot._support.files import shown
from tarot.games.french import Options
from tarot.messages import Voice, figure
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

    def describe(self, *, language: str = "en") -> str:
        """Tell the fault as the report does."""
        say = Voice(language)
        whole = say("Totals") if self.found else say("Sheet")
        places = (
            say("Deal {number}", number=self.deal) if self.deal else whole,
            self.worksheet and say("worksheet {name!r}", name=self.worksheet),
            self.line and say("line {number}", number=self.line),
        )
        lines = [shown(f"{', '.join(map(str, filter(None, places)))} [{self.code}]")]
        lines += paragraphs([say.again(self.explanation)], indent="  ")
        names = list(dict.fromkeys([*self.found, *(self.expected or ())]))
        rows = [
            [label, *(say.again(figure(scores[name])) if name in scores else "" for name in names)]
            for label, scores in ((say("found"), self.found), (say("expected"), self.expected))
            if scores
        ]
        return "\n".join([*lines, *(table([["", *names], *rows]) if rows else ())])

    def __str__(self) -> str:
        return self.describe()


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

    def to_data(self, *, language: str = "en") -> dict[str, Any]:
        """Return the report as JSON values, with its sentences in *language*."""
        say = Voice(language)
        return {
            "format": "tarot-report",
            "version": 1,
            "clean": self.clean,
            "players": list(self.players),
            "deals": self.deals,
            "totals": dict(self.totals),
            "written_totals": dict(self.written_totals),
            "problems": [
                attrs.asdict(problem) | {"explanation": say.again(problem.explanation)}
                for problem in self.problems
            ],
            "reading": list(map(say.again, self.reading)),
            "notes": list(map(say.again, self.notes)),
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

    def describe(self, *, language: str = "en") -> str:
        """Return what the command prints: how the file was read, each fault, and the totals."""
        say = Voice(language)
        parts = [
            paragraphs(map(say.again, self.reading)),
            noted(self.notes, say),
            *([problem.describe(language=language)] for problem in self.problems),
            _totals(self, say),
        ]
        return "\n\n".join(text for part in parts if (text := "\n".join(part)))

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        return f"<Report of {self.deals} deals with {len(self.problems)} problems>"


def summary(report: Report, say: Voice) -> str:
    """Say in a line how much was checked, and what came of it."""
    checks = ", ".join(_checked(check, count, say) for check, count in report.checks.items())
    if all(verdict.row.is_round for verdict in report.verdicts):
        size = say.counted("{count:,} round", "{count:,} rounds", report.deals)
    else:
        size = say.counted("{count:,} deal", "{count:,} deals", report.deals)
    problems = say.counted("{count:,} problem", "{count:,} problems", len(report.problems))
    verdict = problems if report.problems else say("no fault found")
    return say("{size} ({checks}): {verdict}.", size=size, checks=checks, verdict=verdict)


def _checked(check: Check, count: int, say: Voice) -> str:
    return {
        Check.EXACT: say("{count:,} exact", count=count),
        Check.REACHABLE: say("{count:,} reachable", count=count),
        Check.SHAPE: say("{count:,} shape", count=count),
        Check.SCORED: say("{count:,} scored", count=count),
        Check.SUM: say("{count:,} sum", count=count),
        Check.PASSED: say("{count:,} passed", count=count),
        Check.NONE: say("{count:,} none", count=count),
    }[check]


def _totals(report: Report, say: Voice) -> Iterator[str]:
    yield summary(report, say)
    columns = {say("Total"): report.totals}
    if report.written_totals != report.totals:
        columns[say("As written")] = report.written_totals
    ranked = sorted(report.totals, key=lambda name: -report.totals[name])
    rows = [
        [name, *(say.again(figure(each[name])) for each in columns.values())] for name in ranked
    ]
    yield from table([[say("Player"), *columns], *rows])


def noted(notes: Iterable[str], say: Voice, indent: str = "") -> Iterator[str]:
    """Yield a paragraph for each note."""
    return paragraphs((say("Note: {note}", note=note) for note in notes), indent)


def tidy(number: float) -> float:
    """Return a whole number as an integer."""
    return int(number) if number % 1 == 0 else number


def paragraphs(texts: Iterable[str], indent: str = "") -> Iterator[str]:
    """Wrap each text, with nothing in it that a terminal would obey."""
    for text in texts:
        # French has a space before a colon, and no line may start there.
        glued = re.sub(" (?=[:;] )", "\0", shown(text))
        yield textwrap.fill(
            glued, 100, initial_indent=indent, subsequent_indent="  ", break_on_hyphens=False
        ).replace("\0", " ")


def table(rows: list[list[str]]) -> Iterator[str]:
    """Lay out labels, with figures in columns beside them."""
    rows = [[shown(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for label, *cells in rows:
        figures = "  ".join(map(str.rjust, cells, widths[1:]))
        yield f"  {label:{widths[0]}}  {figures}".rstrip()
