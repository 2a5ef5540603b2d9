"""What a check found."""

from collections import Counter
from typing import Any, final

import attrs

from tarot._support import json_data
from tarot._support.enums import Term
from tarot.games.french import Options
from tarot.sheets.rows import Row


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
    PASSED = "passed"
    """It was thrown in, and nobody may score."""
    NONE = "none"
    """Too little was written. This is always reported as a problem."""


@final
@attrs.frozen(kw_only=True)
class Problem:
    """A fault in a sheet. ``str(problem)`` tells it as the report does."""

    deal: int | None
    """Counted from 1 through the file, passed deals included; ``None`` for a line of totals."""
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
        from tarot.sheets.printing import problem_lines

        return "\n".join(problem_lines(self))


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
    """What was left out or taken for granted, and may bear on the result."""
    source: str = attrs.field(default="", eq=False)
    """The path of the file, if there was one."""

    @property
    def clean(self) -> bool:
        """Whether no fault was found."""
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
                    "check": verdict.check.value,
                    "scores": dict(verdict.scores),
                }
                for verdict in self.verdicts
            ],
        }

    def __str__(self) -> str:
        from tarot.sheets.printing import to_text

        return to_text(self)

    def __repr__(self) -> str:
        return f"<Report of {self.deals} deals with {len(self.problems)} problems>"
