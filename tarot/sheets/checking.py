"""The three jobs in a row: read the cells, recognise the layout, judge the rows."""

import contextlib
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import IO, Any, TypeAlias

import attrs

from tarot._support.files import naming, read_bytes
from tarot.errors import FormatError, wrong_type
from tarot.games.french import Options
from tarot.games.french.options import check_rules
from tarot.sheets.judging.sheet import check_names, judge
from tarot.sheets.layout.recognise import Hints, Sheet, recognise
from tarot.sheets.layout.survey import Stated
from tarot.sheets.layout.vocabulary import Column, squash
from tarot.sheets.reading import files, grid
from tarot.sheets.report import Report
from tarot.sheets.rows import Row, Total

Source: TypeAlias = (
    str
    | os.PathLike[str]
    | IO[str]
    | IO[bytes]
    | Iterable[Sequence[object] | Mapping[str, object] | Row | Total]
)
"""A path, an open file, or rows: lists of cells under a header, mappings, or typed rows."""


def check(
    source: Source,
    *,
    rules: Options | None = None,
    columns: Mapping[Any, Column | str] | None = None,
    players: Iterable[str] = (),
    running: bool | None = None,
) -> Report:
    """Check a French Tarot scoresheet: :func:`read` it, then :func:`judge` it.

    >>> report = check([["Ada", "Bo", "Cy", "Di"], [198, -66, -66, -66], [-74, 212, -74, -74]])
    >>> report.problems[0].deal, report.totals["Bo"]
    (2, 156)
    """
    sheet = read(source, rules=rules, columns=columns, players=players, running=running)
    with _naming(source):
        report = judge(sheet.rows, rules=sheet.rules, players=sheet.players)
    return attrs.evolve(report, reading=sheet.reading, notes=sheet.notes, source=_path(source))


def read(
    source: Source,
    *,
    rules: Options | None = None,
    columns: Mapping[Any, Column | str] | None = None,
    players: Iterable[str] = (),
    running: bool | None = None,
) -> Sheet:
    """Read a scoresheet into typed rows, or raise a :class:`~tarot.FormatError`.

    *columns* states what some columns hold, by header or by number from 1. *players* names
    everyone, for a sheet that does not. *running* says whether the players' figures are running
    totals. Each is worked out from the file if left out.
    """
    if rules is not None:
        check_rules(rules)
    if not isinstance(running, bool | None):
        raise wrong_type("running", "true, false or None", running)
    hints = Hints(rules, _stated(columns), check_names(players), running)
    with _naming(source):
        if isinstance(source, str | os.PathLike):
            return recognise(*files.read(read_bytes(source, grid.MOST_BYTES, "scoresheet")), hints)
        if hasattr(source, "read"):
            return recognise(*files.read(_content(source)), hints)
        if isinstance(source, bytes | Mapping) or not isinstance(source, Iterable):
            raise wrong_type("a scoresheet", "a path, an open file or a list of rows", source)
        rows: list[Any] = list(source)
        if rows and all(isinstance(row, Row | Total) for row in rows):
            return Sheet(
                rows=tuple(rows),
                players=hints.players,
                rules=rules or Options(),
                reading=(),
                notes=(),
            )
        return recognise([grid.from_rows(rows)], "Rows built in code.", hints)


def _content(file: Any) -> str | bytes:
    try:
        content: str | bytes = file.read(grid.MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise FormatError(f"cannot read the open file ({error}): open it with mode 'rb'") from error
    return content


def _path(source: object) -> str:
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "")
    return os.path.abspath(path) if path and isinstance(path, str | os.PathLike) else ""


@contextlib.contextmanager
def _naming(source: object) -> Iterator[None]:
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    named = naming(path) if isinstance(path, str | os.PathLike) else contextlib.nullcontext()
    try:
        with named:
            yield
    except FormatError as error:
        if " --" in error.cause:
            error.add_note("In code, those flags are the arguments columns, players and running.")
        raise


def _stated(columns: Mapping[Any, Column | str] | None) -> Stated:
    if columns is None:
        return {}
    if not isinstance(columns, Mapping) or not all(isinstance(key, str | int) for key in columns):
        raise wrong_type("columns", "a mapping from headers or numbers to meanings", columns)
    return {
        squash(key) if isinstance(key, str) else key: Column(kind) for key, kind in columns.items()
    }
