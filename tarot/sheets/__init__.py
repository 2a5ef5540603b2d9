"""Check scoresheets as people keep them, rank a season, and write sheets."""

from collections.abc import Iterable, Mapping

from tarot.sheets import pipeline
from tarot.sheets.ledger import judge
from tarot.sheets.pipeline import Columns, Source
from tarot.sheets.report import AnyRules, Check, Code, Problem, Report, Sheet, Verdict
from tarot.sheets.rows import Column, Fact, Row, Total, house_rules
from tarot.sheets.seasons import Season, SeasonStanding, season, standings
from tarot.sheets.writing import to_svg, to_table, write

__all__ = [
    "Check",
    "Code",
    "Column",
    "Fact",
    "Problem",
    "Report",
    "Row",
    "Season",
    "SeasonStanding",
    "Sheet",
    "Total",
    "Verdict",
    "check",
    "house_rules",
    "judge",
    "read",
    "season",
    "standings",
    "to_svg",
    "to_table",
    "write",
]


def check(
    source: Source,
    *,
    rules: AnyRules | None = None,
    columns: Columns | None = None,
    players: Iterable[str] = (),
    running: bool | None = None,
    aliases: Mapping[str, str] | None = None,
) -> Report:
    """Check a scoresheet: :func:`read` it, then :func:`judge` it.

    >>> report = check([["Ada", "Bo", "Cy", "Di"], [198, -66, -66, -66], [-74, 212, -74, -74]])
    >>> report.problems[0].deal, report.totals["Bo"]
    (2, 156)
    """
    return pipeline.check(source, pipeline.hints(rules, columns, players, running, aliases))


def read(
    source: Source,
    *,
    rules: AnyRules | None = None,
    columns: Columns | None = None,
    players: Iterable[str] = (),
    running: bool | None = None,
    aliases: Mapping[str, str] | None = None,
) -> Sheet:
    """Read a scoresheet into typed rows, or raise a :class:`~tarot.FormatError`.

    *source* is a path, an open file, a pandas or polars DataFrame, or rows: lists of cells,
    mappings from header to cell, or :class:`Row` and :class:`Total` values. The other arguments
    settle what the file leaves open:

    - *rules* are those of any trick game. By default they are the rules that a title line names,
      or else French Tarot's.
    - *columns* maps a header, or a column's number from 1, to a :class:`Column` or its value.
    - *players* lists everyone who played.
    - *running* says whether the players' columns hold running totals.
    - *aliases* maps other spellings of a name to the one to use.
    """
    return pipeline.read(source, pipeline.hints(rules, columns, players, running, aliases))
