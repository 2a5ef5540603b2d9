"""Writing a scoresheet: a corrected one, or a match's."""

import csv
import io
import os
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Final, TypeAlias

import attrs

from tarot._support import extras, files, json_data
from tarot.errors import InvalidValueError, wrong_type
from tarot.games import french
from tarot.games.french import Handful, Options, Side
from tarot.matches import Match, Played
from tarot.records.text_format import write_value
from tarot.sheets.judging.counts import contract_name
from tarot.sheets.layout import cells, vocabulary
from tarot.sheets.layout.people import guard
from tarot.sheets.report import Check, Report
from tarot.sheets.rows import Fact, Row

Cell: TypeAlias = str | float | None

_SLAMS: Final = {
    (None, False): "",
    (None, True): "announced and failed",
    (Side.ATTACK, False): "unannounced",
    (Side.ATTACK, True): "announced and made",
    (Side.DEFENCE, False): "by the defence",
    (Side.DEFENCE, True): "announced and lost to the defence",
}


def _slam(row: Row) -> str:
    unsure = row.slam_announced and Fact.SLAM in row.unrecorded
    return "announced" if unsure else _SLAMS[row.slam, row.slam_announced]


def _handfuls(row: Row) -> str:
    return " + ".join(h.value if isinstance(h, Handful) else f"{h} trumps" for h in row.handfuls)


# Each column's header, how to fill it, and the fact that even an empty one records.
_COLUMNS: Final[tuple[tuple[str, Callable[[Row], Cell], Fact | None], ...]] = (
    (
        "Contract",
        lambda row: "passed" if row.passed else row.contract and contract_name(row.contract),
        None,
    ),
    ("Taker", lambda row: row.taker, None),
    ("Partner", lambda row: row.partner, Fact.PARTNER),
    ("Card points", lambda row: row.points, None),
    ("Oudlers", lambda row: row.oudlers, None),
    ("Result", lambda row: {None: "", True: "made", False: "failed"}[row.made], None),
    ("Margin", lambda row: row.margin, None),
    ("Petit au bout", lambda row: row.petit_au_bout and str(row.petit_au_bout), Fact.PETIT_AU_BOUT),
    ("Handful", _handfuls, Fact.HANDFULS),
    ("Slam", _slam, Fact.SLAM),
)


def to_table(source: Report | Match[Any, Any, Any]) -> list[list[Cell]]:
    """Return a report's corrected sheet, or a match's finished deals, as rows of cells."""
    if isinstance(source, Report):
        return _corrected(source)
    if not isinstance(source, Match):
        raise wrong_type("what is written", "a Report or a Match", source)
    rows = [_row(played) for played in source.played]
    titles = (
        _titles(source.rules)
        if isinstance(source.rules, Options)
        else [[f"Variant: {source.rules.name}"]]
    )
    return [*titles, *_table(rows, source.players, [{}] * len(rows))]


def _row(played: Played[Any]) -> Row:
    state, names = played.state, played.seats
    if state.void:
        return Row(passed=True)
    scores = dict(zip(names, state.scores or (), strict=True))
    if not isinstance(state, french.State) or (tally := state.tally) is None:
        return Row(scores=scores, unrecorded=tuple(Fact))
    return Row(
        contract=tally.contract,
        taker=names[tally.taker],
        partner=None if tally.partner is None else names[tally.partner],
        points=tally.points,
        oudlers=tally.oudlers,
        petit_au_bout=tally.petit_au_bout,
        handfuls=tally.handfuls,
        slam=tally.slam,
        slam_announced=tally.slam_announced,
        miseres=tuple(names[seat] for seat in tally.miseres),
        scores=scores,
        unrecorded=() if state.rules.has_call else (Fact.PARTNER,),
    )


def _corrected(report: Report) -> list[list[Cell]]:
    said: dict[int | None, str] = {}
    for problem in report.problems:
        said[problem.deal] = f"{said.get(problem.deal, '')} {problem.explanation}".strip()
    rows, remarks = [], []
    for verdict in report.verdicts:
        row = verdict.row
        # Where the count is there, a result or a margin beside it can only repeat it or be wrong.
        counted = row.points is not None and row.oudlers is not None
        changes: dict[str, Any] = {"made": None, "margin": None} if counted else {}
        passed = verdict.check is Check.PASSED
        rows.append(attrs.evolve(row, scores=verdict.scores, passed=passed, **changes))
        remarks.append({"Remarks": row.remark, "What was corrected": said.get(verdict.deal, "")})
    return [*_titles(report.rules), *_table(rows, report.players, remarks)]


def _titles(rules: Options) -> list[list[Cell]]:
    usual = json_data.to_data(Options(players=rules.players))
    chosen = {
        name: value for name, value in json_data.to_data(rules).items() if value != usual[name]
    }
    if "handful_sizes" in chosen:  # They hold for one size of table.
        chosen["players"] = rules.players
    pairs = (f"{name}={_option(value)}" for name, value in chosen.items())
    return [[f"Rules: {' '.join(pairs)}"]] if chosen else []


def _option(value: object) -> str:
    return "/".join(map(str, value)) if isinstance(value, list) else write_value(value)


def _table(
    rows: list[Row], players: Sequence[str], remarks: list[dict[str, str]]
) -> list[list[Cell]]:
    columns: list[tuple[str, list[Cell]]] = [("Deal", list(range(1, len(rows) + 1)))]
    for header, fill, fact in _COLUMNS:
        values = list(map(fill, rows))
        recorded = fact and any(fact not in row.unrecorded and not row.passed for row in rows)
        if recorded or any(value not in (None, "") for value in values):
            columns.append((header, values))
    # One name a cell, since a name may hold anything.
    for n in range(max((len(row.miseres) for row in rows), default=0)):
        columns.append((f"Misere {n + 1}", [(*row.miseres[n:], "")[0] for row in rows]))
    totals: list[Cell] = ["Total", *[None] * (len(columns) - 1)]
    for name in players:
        columns.append((_header(name), [row.scores.get(name) for row in rows]))
        totals.append(sum(row.scores.get(name, 0) for row in rows))
    for header in remarks[0] if remarks else ():
        if any(each[header] for each in remarks):
            columns.append((header, [each[header] for each in remarks]))
    lines = zip(*([header, *values] for header, values in columns), strict=True)
    return [*map(list, lines), totals + [None] * (len(columns) - len(totals))]


def _header(name: str) -> str:
    """Return the header for a player, which must read back as that player's and no other thing."""
    words = {vocabulary.squash(word) for word in re.findall(r"[^\W_]+", name)}
    mistakable = (
        vocabulary.meanings(name)
        or words & vocabulary.BESIDE_A_NAME.keys()
        or vocabulary.squash(name) in vocabulary.CONTRACTS
        or vocabulary.says(name, *vocabulary.WORDS)
        or cells.is_number(name)
    )
    return f"Score ({name})" if mistakable else name


def write(path: files.FilePath, source: Report | Match[Any, Any, Any]) -> None:
    """Save :func:`to_table` as .xlsx, .tsv or CSV, by the ending of *path*.

    A report is never written over the file that it came from, and no text becomes a formula.
    """
    table = to_table(source)
    check_not_the_input(path, source)
    ending = os.path.splitext(files.path_text(path))[1].lower()
    if ending not in (".xlsx", ".csv", ".tsv", ".txt"):
        raise InvalidValueError(f"{os.fspath(path)}: a sheet is written as .csv, .tsv or .xlsx")
    files.write(path, _workbook(table) if ending == ".xlsx" else _text(table, ending == ".tsv"))


def check_not_the_input(path: files.FilePath, source: object) -> None:
    """Raise if *path* is the file that a report came from."""
    origin = source.source if isinstance(source, Report) else ""
    with files.naming(path):
        same = os.path.exists(origin) and os.path.exists(path) and os.path.samefile(origin, path)
    if same:
        raise InvalidValueError(f"{os.fspath(path)} is the sheet that was checked: name another")


def _text(table: Iterable[list[Cell]], tabs: bool) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter="\t" if tabs else ",", quoting=csv.QUOTE_MINIMAL).writerows(
        map(_guarded, line) for line in table
    )
    # The mark tells Excel that this is UTF-8.
    return files.printable(text.getvalue()).encode("utf-8-sig")


def _guarded(cell: Cell) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else f"{cell:.15g}"
    return guard(cell)


def _workbook(table: list[list[Cell]]) -> bytes:
    content = io.BytesIO()
    book = extras.require("xlsxwriter", "sheets").Workbook(content, {"in_memory": True})
    sheet, bold = book.add_worksheet("Scores"), book.add_format({"bold": True})
    header = next(number for number, line in enumerate(table) if len(line) > 1)
    for number, line in enumerate(table):
        style = bold if number in (header, len(table) - 1) else None
        for column, cell in enumerate(line):
            if isinstance(cell, str) and cell:
                sheet.write_string(number, column, files.printable(cell), style)
            elif isinstance(cell, int | float):
                sheet.write_number(number, column, cell, style)
    sheet.freeze_panes(header + 1, 0)
    for column in range(len(table[header])):
        widest = max(len(str(line[column] or "")) for line in table[header : header + 200])
        sheet.set_column(column, column, min(widest + 2, 60))
    book.close()
    return content.getvalue()
