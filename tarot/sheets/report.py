"""What a check found, as values and as text for people."""

import re
import textwrap
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, Final, TypeAlias, final

import attrs

from tarot._support import json_data
from tarot._support.enums import Term
from tarot._support.files import shown
from tarot.game import Variant
from tarot.games.french import Options
from tarot.messages import Phrase, Voice, figure
from tarot.sheets import words
from tarot.sheets.rows import Row, Total, tidy

AnyRules: TypeAlias = Options | Variant

_SMALL_HOURS: Final = re.compile(r"[ T](?!00:00)0[0-4][:h]\d\d")


@final
@attrs.frozen
class Remedy(Phrase):
    """An argument of :func:`~tarot.sheets.check`, as part of a message."""

    name: str
    value: Any = None

    def _in_words(self, say: Voice) -> str:
        if say.spell_argument is not None:
            return say.spell_argument(self.name, self.value)
        if self.name == "variant":
            return f"rules=variants.get({self.value!r})"
        if self.name == "options":
            options = ", ".join(f"{option}={each!r}" for option, each in self.value.items())
            return f"rules=sheets.house_rules({options})"
        return f"{self.name}={'[...]' if self.value is None else repr(self.value)}"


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
    ADDED = "added"
    """It is a round or an adjustment whose scores need not sum to zero: it was only added up."""


@final
@attrs.frozen(kw_only=True)
class Problem:
    """A fault in a sheet. ``str(problem)`` tells it as the report does."""

    deal: int | None = None
    """Counted from 1 through the file, passed deals included; ``None`` if it is no one deal's."""
    line: int | None = None
    """Its line in the file."""
    worksheet: str = ""
    """Its worksheet, or empty."""
    code: str = "not-understood"
    """A stable name for the kind of fault."""
    expected: dict[str, float] | None = attrs.field(default=None, hash=False)
    """The right scores; ``None`` if the sheet does not settle them."""
    found: dict[str, float] = attrs.field(factory=dict, hash=False)
    """The scores written, or that the running totals imply."""
    explanation: str
    """The fault in a sentence or two, then the working."""

    @property
    def remedy(self) -> dict[str, Any]:
        """What the explanation asks for: ``columns``, ``players``, ``options`` and so on."""
        asked: dict[str, Any] = {}
        say = Voice()
        say.spell_argument = lambda name, value: str(asked.setdefault(name, value))
        say.again(self.explanation)
        return asked

    def describe(self, *, language: str = "en") -> str:
        """Tell the fault as the report does."""
        return self._told(Voice(language))

    def _told(self, say: Voice) -> str:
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


@final
@attrs.frozen(kw_only=True)
class Sheet:
    """A file, read and not yet judged."""

    rows: tuple[Row | Total, ...]
    players: tuple[str, ...]
    rules: AnyRules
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
    kitty: float = 0
    """What the kitty gained."""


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
    rules: AnyRules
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
    def kitty(self) -> float:
        """What the kitty holds, if the sheet has a column for one."""
        return tidy(sum(verdict.kitty for verdict in self.verdicts))

    @property
    def evenings(self) -> tuple[tuple[Verdict, ...], ...]:
        """The deals of each evening: by date or, with no date, by the sheet's own breaks."""
        evenings: dict[Hashable, list[Verdict]] = {}
        marks = [(each.row.date, each.row.new_evening) for each in self.verdicts]
        for key, verdict in zip(evening_keys(marks), self.verdicts, strict=True):
            evenings.setdefault(key, []).append(verdict)
        return tuple(map(tuple, evenings.values()))

    def to_data(self, *, language: str = "en") -> dict[str, Any]:
        """Return the report as JSON values, with its sentences in *language*."""
        return self._data(Voice(language))

    def _data(self, say: Voice) -> dict[str, Any]:
        return {
            "format": "tarot-report",
            "version": 1,
            "clean": self.clean,
            "players": list(self.players),
            "deals": self.deals,
            "totals": dict(self.totals),
            "written_totals": dict(self.written_totals),
            "kitty": self.kitty,
            "problems": [problem_data(problem, say) for problem in self.problems],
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
        return self._told(Voice(language))

    def _told(self, say: Voice) -> str:
        parts = [
            paragraphs(map(say.again, self.reading)),
            noted(self.notes, say),
            *([problem._told(say)] for problem in self.problems),
            _totals(self, say),
        ]
        return "\n\n".join(text for part in parts if (text := "\n".join(part)))

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        return f"<Report of {self.deals} deals with {len(self.problems)} problems>"


def problem_data(problem: Problem, say: Voice) -> dict[str, Any]:
    """Return a *problem* as JSON values."""
    told = {"explanation": say.again(problem.explanation), "remedy": problem.remedy}
    return attrs.asdict(problem) | told


def evening_keys(marks: Sequence[tuple[str, bool]]) -> Iterator[Hashable]:
    """Yield a key for each written date, which comes with whether an undated evening starts.

    Dates are compared as dates. The small hours belong to the evening before.
    """
    texts = {date: words.without_time(date) for date in {date for date, _ in marks if date}}
    days = {date: words.day(text) for date, text in texts.items()}
    dated = {day for day in days.values() if day and day.year != words.NO_YEAR}
    years = Counter(day.replace(year=words.NO_YEAR) for day in dated)
    with_year = {bare: day for day in dated if years[bare := day.replace(year=words.NO_YEAR)] == 1}
    key: Hashable = None
    for number, (date, fresh) in enumerate(marks):
        after_a_date = number > 0 and bool(marks[number - 1][0])
        if not date:
            key = number if fresh or after_a_date or not number else key
        elif not (after_a_date and _SMALL_HOURS.search(date)):
            key = with_year.get(day, day) if (day := days[date]) else texts[date]
        yield key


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
        Check.ADDED: say("{count:,} added", count=count),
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
    if report.kitty:
        yield say("The kitty holds {total}.", total=figure(report.kitty))


def noted(notes: Iterable[str], say: Voice, indent: str = "") -> Iterator[str]:
    """Yield a paragraph for each note."""
    return paragraphs((say("Note: {note}", note=note) for note in notes), indent)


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
