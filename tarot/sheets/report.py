"""The results of a check, as values, as text, as JSON and as a table for a notebook."""

import enum
import re
import textwrap
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import TypeAlias, final

import attrs

from tarot._support.enums import Term
from tarot._support.files import shown
from tarot._support.json_data import JsonObject, to_data
from tarot._support.markup import html_table
from tarot.game import Variant
from tarot.games.french import Options
from tarot.messages import Phrase, Voice, columns, figure
from tarot.sheets.rows import Row, Total, options_of, tidy
from tarot.sheets.words import evening_keys

AnyRules: TypeAlias = Options | Variant


def family(rules: AnyRules) -> str:
    """Return the name of a game without its number of players, such as "slovenian"."""
    return "french" if isinstance(rules, Options) else rules.name.partition("-")[0]


@final
@attrs.frozen
class Remedy(Phrase):
    """An argument that a message asks for. The command shows it as a flag."""

    name: str
    value: object = None

    def _in_words(self, say: Voice) -> str:
        if say.spell_argument is not None:
            return say.spell_argument(self.name, self.value)
        if self.name == "variant":
            return f"rules=variants.get({self.value!r})"
        if self.name == "options" and isinstance(self.value, Mapping):
            options = ", ".join(f"{option}={each!r}" for option, each in self.value.items())
            return f"rules=sheets.house_rules({options})"
        return f"{self.name}={'[...]' if self.value is None else repr(self.value)}"


@final
class Check(Term):
    """How strictly a deal could be checked, given what its cells say."""

    EXACT = "exact"
    """The scores were worked out from the contract and the count, and compared."""
    REACHABLE = "reachable"
    """With part of a count, the deal's value had to be possible in that contract."""
    SHAPE = "shape"
    """With scores alone, they had to be in the proportions that a deal of the game has."""
    SCORED = "scored"
    """No scores were written. The facts had to be possible, and were scored."""
    SUM = "sum"
    """The line is a round of several deals, or a fine. It only had to sum to zero."""
    PASSED = "passed"
    """The deal was thrown in, and nobody may score."""
    NONE = "none"
    """Too little was written. This is always reported as a problem."""
    ADDED = "added"
    """The line is a round or an adjustment that need not sum to zero. It was only added up."""


@final
class Code(enum.StrEnum):
    """The kind of a problem. Each member equals its value, so ``code == "not-zero-sum"`` works.

    The slips from ``wrong-multiplier`` to ``wrong-bonus`` are looked for in French Tarot only.
    """

    WRONG_MULTIPLIER = "wrong-multiplier"
    """The deal was scored as another contract, or with another multiplier."""
    BASE_LEFT_OUT = "base-left-out"
    """The contract's 25 points are missing."""
    MARGIN_SIGN = "margin-sign"
    """The margin was subtracted from the 25 points, and not added."""
    WRONG_TARGET = "wrong-target"
    """The target for another number of oudlers was used."""
    WRONG_SIDE = "wrong-side"
    """The defence's count was scored as the attack's."""
    HALF_POINT = "half-point"
    """The odd half point went to the losers."""
    PETIT_AU_BOUT_SIGN = "petit-au-bout-sign"
    """Petit au bout was counted for the wrong side."""
    WRONG_BONUS = "wrong-bonus"
    """A bonus was left out, multiplied wrongly, or given to the wrong side."""
    UNRECORDED_BONUS = "unrecorded-bonus"
    """The scores fit a bonus that the sheet has no column for. They are kept as written."""
    SIGNS_REVERSED = "signs-reversed"
    """Gains were written as losses, and losses as gains."""
    WRONG_SCORE = "wrong-score"
    """The proportions are right, but no usual slip explains the value."""
    WRONG_TAKER = "wrong-taker"
    """The taker's share went to someone else."""
    PARTNER_SHARE = "partner-share"
    """The partner's share went to a defender, or to nobody."""
    LONE_TAKER = "lone-taker"
    """A taker who was alone against four was not paid four times the value."""
    NOT_ZERO_SUM = "not-zero-sum"
    """The scores do not sum to zero."""
    WRONG_SHAPE = "wrong-shape"
    """The scores are not in the proportions of a deal."""
    UNREACHABLE = "unreachable"
    """No count gives that value in that contract."""
    IMPOSSIBLE = "impossible"
    """The facts cannot be true, such as three oudlers in ten points."""
    CONTRADICTION = "contradiction"
    """Two cells disagree, such as "made" beside too few points."""
    PASSED_DEAL = "passed-deal"
    """Somebody scored on a passed deal."""
    TABLE_SIZE = "table-size"
    """Too few or too many players have a score."""
    INCOMPLETE = "incomplete"
    """Too little is written to check or to score the deal."""
    RUNNING_TOTAL = "running-total"
    """A running total is wrong. It is reported once, where the slip began."""
    WRONG_TOTAL = "wrong-total"
    """A line of totals does not add up."""
    MISERE = "misere"
    """The scores fit a misère, which is a house rule. They are kept as written."""
    HOUSE_RULES = "house-rules"
    """The line is a fine or a house bonus, or many deals fit one house scheme."""
    NOT_UNDERSTOOD = "not-understood"
    """Something that may affect a score was not read."""
    DUPLICATE = "duplicate"
    """Two sheets of a season may hold the same deals."""

    def __repr__(self) -> str:
        return repr(self.value)


@final
@attrs.frozen(kw_only=True)
class Problem:
    """A fault in a sheet. ``str(problem)`` is its text in the report."""

    deal: int | None = None
    """The deal's number, from 1 and with passed deals; ``None`` if no one deal is at fault."""
    line: int | None = None
    """The line number in the file."""
    worksheet: str = ""
    """The worksheet's name, if the file is a workbook."""
    code: Code = Code.NOT_UNDERSTOOD
    expected: dict[str, float] | None = attrs.field(default=None, hash=False)
    """The right scores. If the sheet does not determine them, ``None``: those found are counted."""
    found: dict[str, float] = attrs.field(factory=dict, hash=False)
    """The scores as written, or as the running totals imply them."""
    explanation: str
    """The fault in a sentence or two, then how the right score is worked out."""

    @property
    def remedy(self) -> dict[str, object]:
        """The arguments that would clear the problem, by name: ``columns``, ``players``, etc."""
        asked: dict[str, object] = {}
        say = Voice()
        say.spell_argument = lambda name, value: str(asked.setdefault(name, value))
        say.again(self.explanation)
        return asked

    def describe(self, *, language: str = "en") -> str:
        """Return the problem's text in the report, in *language*."""
        return self._text(Voice(language))

    def _heading(self, say: Voice) -> str:
        whole = say("Totals") if self.found else say("Sheet")
        places = (
            say("Deal {number}", number=self.deal) if self.deal else whole,
            self.worksheet and say("worksheet {name!r}", name=self.worksheet),
            self.line and say("line {number}", number=self.line),
        )
        return shown(f"{', '.join(map(str, filter(None, places)))} [{self.code}]")

    def _text(self, say: Voice) -> str:
        lines = [self._heading(say), *paragraphs([say.again(self.explanation)], indent="  ")]
        names = list(dict.fromkeys([*self.found, *(self.expected or ())]))
        rows = [
            [label, *(say.again(figure(scores[name])) if name in scores else "" for name in names)]
            for label, scores in ((say("found"), self.found), (say("expected"), self.expected))
            if scores
        ]
        return "\n".join([*lines, *(table([["", *names], *rows]) if rows else ())])

    def _data(self, say: Voice) -> JsonObject:
        texts = {"code": str(self.code), "explanation": say.again(self.explanation)}
        return {**attrs.asdict(self), **texts, "remedy": to_data(self.remedy)}

    def __str__(self) -> str:
        return self.describe()


@final
@attrs.frozen(kw_only=True)
class Sheet:
    """A file that has been read, and not yet judged."""

    rows: tuple[Row | Total, ...]
    players: tuple[str, ...]
    rules: AnyRules
    """The rules given; or else those that a title line names; or else French Tarot's."""
    reading: tuple[str, ...]
    """Sentences on how the file was read."""
    notes: tuple[str, ...]
    """Sentences on what was left out or assumed."""
    problems: tuple[Problem, ...] = ()
    """What was not understood, and may affect a score or who played."""


@final
@attrs.frozen(kw_only=True)
class Verdict:
    """One deal, checked."""

    deal: int
    row: Row
    """What was written."""
    check: Check
    scores: dict[str, float] = attrs.field(hash=False)
    """The scores in the totals: corrected where that is possible, and otherwise as written."""
    kitty: float = 0
    """What the kitty gained."""


@final
@attrs.frozen(kw_only=True, repr=False)
class Report:
    """The result of checking a scoresheet. ``str(report)`` is what the command prints."""

    totals: dict[str, float] = attrs.field(hash=False)
    """Each player's total, with the faults corrected."""
    written_totals: dict[str, float] = attrs.field(hash=False)
    """The totals that the sheet's own figures give."""
    problems: tuple[Problem, ...]
    verdicts: tuple[Verdict, ...]
    """One for each deal."""
    rules: AnyRules
    """The rules behind the totals: those given, or the house scheme that a problem names."""
    reading: tuple[str, ...] = ()
    """Sentences on how the file was read."""
    notes: tuple[str, ...] = ()
    """Sentences on what was left out or assumed."""
    source: str = attrs.field(default="", eq=False)
    """The path of the file, if there was one."""

    @property
    def clean(self) -> bool:
        """Whether there is no problem: no fault, and nothing unread that could affect a total."""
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

    def to_data(self, *, language: str = "en") -> JsonObject:
        """Return the report as JSON values, with its sentences in *language*."""
        return self._data(Voice(language))

    def _data(self, say: Voice) -> JsonObject:
        return {
            "format": "tarot-report",
            "version": 1,
            "clean": self.clean,
            "players": list(self.players),
            "deals": self.deals,
            "totals": dict(self.totals),
            "written_totals": dict(self.written_totals),
            "kitty": self.kitty,
            "problems": [problem._data(say) for problem in self.problems],
            "reading": list(map(say.again, self.reading)),
            "notes": list(map(say.again, self.notes)),
            "options": {k: v for k, v in options_of(self.rules).items() if k != "players"},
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
        return self._text(Voice(language))

    def _text(self, say: Voice) -> str:
        parts = [
            paragraphs(map(say.again, self.reading)),
            noted(self.notes, say),
            *([problem._text(say)] for problem in self.problems),
            [summary(self, say), *table(self._totals(say)), *self._kitty_note(say)],
        ]
        return "\n\n".join(text for part in parts if (text := "\n".join(part)))

    def _totals(self, say: Voice) -> list[list[str]]:
        sums = {say("Total"): self.totals}
        if self.written_totals != self.totals:
            sums[say("As written")] = self.written_totals
        rows = [[say("Player"), *sums]]
        for name in sorted(self.totals, key=lambda name: -self.totals[name]):
            rows.append([name, *(say.again(figure(each[name])) for each in sums.values())])
        return rows

    def _kitty_note(self, say: Voice) -> list[str]:
        return [say("The kitty holds {total}.", total=figure(self.kitty))] if self.kitty else []

    def _repr_html_(self) -> str:
        say = Voice()
        notes = [*self._kitty_note(say), *self.notes]
        return as_html(summary(self, say), self._totals(say), self.problems, notes)

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        return f"<Report of {self.deals} deals with {len(self.problems)} problems>"


def as_html(
    caption: str, rows: list[list[str]], problems: Iterable[Problem], notes: Iterable[str]
) -> str:
    """Return a table for a notebook, with the *problems* and the *notes* below it."""
    faults = [f"{problem._heading(Voice())}: {problem.explanation}" for problem in problems]
    return html_table(rows, "<", caption=caption, notes=[*faults, *notes])


def summary(report: Report, say: Voice) -> str:
    """Say in one line how many deals were checked, how strictly, and with how many problems."""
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


def noted(notes: Iterable[str], say: Voice, indent: str = "") -> Iterator[str]:
    """Yield a paragraph for each note."""
    return paragraphs((say("Note: {note}", note=note) for note in notes), indent)


def paragraphs(texts: Iterable[str], indent: str = "") -> Iterator[str]:
    """Wrap each text, with its control characters escaped."""
    for text in texts:
        # French has a space before a colon, and no line may start there.
        glued = re.sub(" (?=[:;] )", "\0", shown(text))
        yield textwrap.fill(
            glued, 100, initial_indent=indent, subsequent_indent="  ", break_on_hyphens=False
        ).replace("\0", " ")


def table(rows: list[list[str]]) -> list[str]:
    """Lay out an indented table: labels on the left, and figures aligned right."""
    cells = [list(map(shown, row)) for row in rows]
    return [f"  {line}" for line in columns(cells, "<".ljust(len(rows[0]), ">"))]
