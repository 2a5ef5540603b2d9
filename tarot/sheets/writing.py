"""Writing scores out, as a sheet that reads back with the same totals."""

import csv
import io
import itertools
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Final, NamedTuple, TypeAlias

import attrs

from tarot import variants
from tarot._support import extras, files, json_data
from tarot._support.documents import write_value
from tarot.errors import FormatError, InvalidValueError, wrong_type
from tarot.games import french
from tarot.games.french import Handful, Options, Side
from tarot.matches import Match
from tarot.messages import Message, Voice, joined, spaced
from tarot.scorepad import Line, Scorepad
from tarot.sheets import load, words
from tarot.sheets.french_deals import contract_name
from tarot.sheets.players import guard, write_name
from tarot.sheets.report import AnyRules, Check, Report
from tarot.sheets.rows import Fact, Row, tidy
from tarot.sheets.seasons import Season

Cell: TypeAlias = str | float | None
Scored: TypeAlias = Report | Season | Scorepad | Match

SETTLEMENT: Final = Message("Settlement")

_KITTY: Final[str] = Message("Kitty")
_LONGEST_REMARK: Final = 2000

_SLAMS: Final = {
    (None, False): "",
    (None, True): Message("announced and failed"),
    (Side.ATTACK, False): Message("unannounced"),
    (Side.ATTACK, True): Message("announced and made"),
    (Side.DEFENCE, False): Message("by the defence"),
    (Side.DEFENCE, True): Message("announced and lost to the defence"),
}
_RESULTS: Final = {None: "", True: Message("made"), False: Message("failed")}
_UNRECORDED: Final = Message("unrecorded")


def _contract(row: Row) -> str | None:
    if row.is_adjustment or row.passed:
        return Message("passed" if row.passed else "adjustment")
    if row.is_fine or row.is_round:
        return Message("fine" if row.is_fine else "round")
    return contract_name(row.contract) if row.contract else row.told.get("contract")


def _who(who: Side | str | None) -> str | None:
    return write_name(who) if isinstance(who, str) else who and spaced(who.value)


def _slam(row: Row) -> str:
    unsure = row.slam_announced and Fact.SLAM in row.unrecorded
    return Message("announced") if unsure else _SLAMS[row.slam, row.slam_announced]


def _petit(row: Row) -> str | None:
    unsure = row.petit_au_bout and Fact.PETIT_AU_BOUT in row.unrecorded
    return Message("yes") if unsure else _who(row.petit_au_bout)


def _handfuls(row: Row) -> str:
    if row.handfuls and Fact.HANDFULS in row.unrecorded:
        return Message("yes")
    sizes = [
        spaced(h.value) if isinstance(h, Handful) else Message("{count} trumps", count=h)
        for h in row.handfuls
    ]
    return joined(" + ", sizes) if sizes else ""


# Each column's header, how to fill it, and the fact that even an empty one records.
_COLUMNS: Final[tuple[tuple[str, Callable[[Row], Cell], Fact | None], ...]] = (
    (Message("Date"), lambda row: row.date, None),
    (Message("Contract"), _contract, None),
    (Message("Taker"), lambda row: _who(row.taker), None),
    (Message("Partner"), lambda row: _who(row.partner), Fact.PARTNER),
    (Message("Card points"), lambda row: row.points, None),
    (Message("Oudlers"), lambda row: row.oudlers, None),
    (Message("Result"), lambda row: _RESULTS[row.made], None),
    (Message("Margin"), lambda row: row.margin, None),
    (Message("Petit au bout"), _petit, Fact.PETIT_AU_BOUT),
    (Message("Handful"), _handfuls, Fact.HANDFULS),
    (Message("Slam"), _slam, Fact.SLAM),
    (Message("Petit chelem"), lambda row: Message("yes") if row.petit_chelem else "", None),
)


class Ledger(NamedTuple):
    """Whatever can be written or drawn, as rows with their final scores."""

    rows: list[Row]
    players: Sequence[str]
    rules: AnyRules | None
    settled: bool = False
    """Whether the last row is a match's settlement."""


def ledger_of(source: Scored) -> Ledger:
    """Return the deals of a report, a pad or a match, or the evenings of a season."""
    if isinstance(source, Season):
        return Ledger(list(source.evenings), [line.name for line in source.standings], None)
    if isinstance(source, Report):
        return Ledger(list(_corrected(source)), source.players, source.rules)
    if isinstance(source, Scorepad):
        rows = [
            Row(**_fields_of(line, source), date=str(source.date or "")) for line in source.lines
        ]
        return Ledger(rows, source.players, source.rules)
    if not isinstance(source, Match):
        raise wrong_type("what is written", "a Report, a Season, a Scorepad or a Match", source)
    rows = []
    for each in source.played:
        scores = dict(zip(each.seats, each.state.scores or (), strict=True))
        tally = each.state.tally if isinstance(each.state, french.State) else None
        void = each.state.void and not any(scores.values())
        rows.append(Row(passed=True) if void else Row(**_counted(tally, each.seats), scores=scores))
    settled = any(source.settlement.values())
    rows += [Row(scores=source.settlement, is_adjustment=True)] * settled
    return Ledger(rows, source.players, source.rules, settled)


def _corrected(report: Report) -> Iterator[Row]:
    for verdict in report.verdicts:
        row, kitty = verdict.row, {_KITTY: verdict.kitty} if verdict.kitty else {}
        # Where the count is there, a result or a margin beside it can only repeat it or be wrong.
        counted = row.points is not None and row.oudlers is not None
        changes: dict[str, Any] = {"made": None, "margin": None} if counted else {}
        if verdict.check is Check.PASSED:
            changes |= {"passed": True, "is_fine": False, "is_round": False}
        yield attrs.evolve(row, scores=verdict.scores | kitty, kitty="".join(kitty), **changes)


def _counted(tally: object, names: Sequence[str]) -> dict[str, Any]:
    """Return the count of a deal of French Tarot, as the fields of a row. Other games have none."""
    if not isinstance(tally, french.Tally):
        return {"unrecorded": tuple(Fact)}
    return attrs.asdict(tally, recurse=False) | {
        "taker": names[tally.taker],
        "partner": None if tally.partner is None else names[tally.partner],
        "miseres": tuple(names[seat] for seat in tally.miseres),
        "unrecorded": () if len(names) == 5 else (Fact.PARTNER,),
    }


def _fields_of(line: Line, pad: Scorepad) -> dict[str, Any]:
    """Return a pad's line as the fields of a row."""
    scores = {name: n for name, n in line.scores.items() if n or name in line.seats}
    fields: dict[str, Any] = {"scores": scores, "remark": line.note, "passed": line.void}
    if line.kitty:
        scores[_KITTY], fields["kitty"] = line.kitty, _KITTY
    if line.void or not line.is_deal:
        return fields | {"is_adjustment": not line.is_deal}
    if line.tally is not None:
        return fields | _counted(line.tally, line.seats)
    told = {name: each for name, each in line.facts.items() if name not in ("taker", "partner")}
    fields |= {"taker": line.taker, "partner": line.partner, "made": told.pop("made", None)}
    fields["unrecorded"] = () if "partner" in pad.facts else (Fact.PARTNER,)
    if not isinstance(pad.rules, Options):
        return fields | {"told": told}
    for bonus in told.keys() & {"slam", "petit_au_bout"}:
        attack = told[bonus] in ("attack", line.taker, line.partner)
        told[bonus] = None if told[bonus] == "nobody" else Side.ATTACK if attack else Side.DEFENCE
    told["contract"] = french.Contract(told["contract"])
    return fields | told | {"handfuls": tuple(map(Handful, told.get("handfuls", ())))}


def to_table(source: Scored, *, language: str = "en") -> list[list[Cell]]:
    """Return a report's corrected sheet, a season's evenings, or the deals of a pad or a match.

    A match's settlement has a line of its own, so that the last line is ``match.totals``.
    """
    say = Voice(language)
    rows, players, rules, settled = ledger_of(source)
    numbers: list[Cell] = [*range(1, len(rows) + 1 - settled), *[SETTLEMENT] * settled]
    columns: dict[str, list[Cell]] = {Message("Evening" if rules is None else "Deal"): numbers}
    remarks = {
        Message("Not understood"): ["; ".join(row.unread) for row in rows],
        Message("Remarks"): [row.remark for row in rows],
    }
    if isinstance(source, Report):
        evenings = {each.deal: n for n, deals in enumerate(source.evenings, 1) for each in deals}
        if max(evenings.values(), default=0) > 1 and not all(row.date for row in rows):
            columns[Message("Evening")] = [evenings[deal] for deal in sorted(evenings)]
        corrections = remarks[Message("What was corrected")] = [""] * len(rows)
        for problem in (each for each in source.problems if each.deal):
            corrections[(problem.deal or 0) - 1] += f" {say.again(problem.explanation)}"
    columns |= _facts(rows[: len(rows) - settled], players, isinstance(rules, Options))
    totals: list[Cell] = [Message("Total"), *[None] * (len(columns) - 1)]
    headers = {name: write_name(name) for name in players}
    headers |= {row.kitty: _KITTY for row in rows if row.kitty}
    for name, header in headers.items():
        # An empty column would not be read back as a player's.
        absent = None if any(name in row.scores for row in rows) else 0
        columns[header] = [row.scores.get(name, absent) for row in rows]
        totals.append(tidy(sum(row.scores.get(name, 0) for row in rows)))
    for header, texts in remarks.items():
        columns |= {header: list(map(_remark, texts))} if any(texts) else {}
    lines = itertools.zip_longest(*([header, *cells] for header, cells in columns.items()))
    table = [*_titles(rules), *lines, totals + [None] * (len(columns) - len(totals))]
    return [[say.again(cell) if isinstance(cell, str) else cell for cell in line] for line in table]


def _titles(rules: Any) -> Iterator[list[Cell]]:
    """Yield a line for the game, unless it is French Tarot, and one for any house rules."""
    usual = given = {}
    if isinstance(rules, Options):
        usual, given = json_data.to_data(Options(players=rules.players)), json_data.to_data(rules)
    elif rules is not None:
        yield [Message("Variant: {name}", name=rules.name)]
        if rules.name in variants.names():
            usual, given = variants.options(variants.get(rules.name)), variants.options(rules)
    if chosen := {name: value for name, value in given.items() if value != usual.get(name)}:
        if "handful_sizes" in chosen:  # They hold for one size of table.
            chosen["players"] = rules.players
        pairs = (f"{name}={_option(value)}" for name, value in chosen.items())
        yield [Message("Rules: {options}", options=" ".join(pairs))]


def _option(value: object) -> str:
    return write_value(value).replace(", ", ",").replace(" ", "/")


def _facts(
    rows: list[Row], players: Sequence[str], is_french: bool
) -> Iterator[tuple[str, list[Cell]]]:
    """Yield each column that says something. In it, an empty cell means "none"."""
    played = [not (row.passed or row.is_fine or row.is_round or row.is_adjustment) for row in rows]
    columns = [
        (header, list(map(fill, rows)), fact)
        for header, fill, fact in _COLUMNS
        if is_french or fact in (None, Fact.PARTNER)
    ]
    # One name a cell, since a name may hold anything.
    for n in range(max((len(row.miseres) for row in rows), default=0)):
        names: list[Cell] = [_who((*row.miseres[n:], None)[0]) for row in rows]
        columns.append(
            (Message("Misere {number}", number=n + 1), names, None if n else Fact.MISERES)
        )
    for name in dict.fromkeys(name for row in rows for name in row.told if name != "contract"):
        header = "Card points" if name == "points" else name.replace("_", " ").capitalize()
        columns.append((header, [_told(row.told.get(name), players) for row in rows], None))
    for header, cells, fact in columns:
        lost = [p and fact in row.unrecorded for p, row in zip(played, rows, strict=True)]
        recorded = fact and sum(lost) < sum(played) and any(row.taker for row in rows)
        if recorded or any(cell not in (None, "") for cell in cells):
            pairs = zip(cells, lost, strict=True)
            yield header, [(cell or _UNRECORDED) if unknown else cell for cell, unknown in pairs]


def _told(value: Any, players: Sequence[str]) -> Cell:
    """Return a fact of another game as a cell. A mapping is written ``pagat: Ana; trull: Bo``."""
    if isinstance(value, bool) or value == "either side":
        return Message("yes" if value else "no")
    if isinstance(value, list | dict):
        return "; ".join(": ".join(str(_told(e, players)) for e in path) for path in _paths(value))
    return write_name(value) if value in players else value


def _paths(value: Any) -> Iterator[tuple[Any, ...]]:
    if isinstance(value, dict):
        yield from ((key, *path) for key, inner in value.items() for path in _paths(inner))
    elif isinstance(value, list):
        yield from itertools.chain.from_iterable(map(_paths, value))
    else:
        yield (value,)


def _remark(text: str) -> str:
    """Return a remark as one line of text, which cannot be taken for a score."""
    line = files.shown(" ".join(text.split()))[:_LONGEST_REMARK]
    return f"«{line}»" if words.is_negative(line) else line


def write(path: files.FilePath, source: Scored, *, language: str = "en") -> None:
    """Save :func:`to_table` as .xlsx, .tsv or CSV, by the ending of *path*.

    A report is never written over the file that it came from, and no text becomes a formula.
    In a *language* that has a decimal comma, a CSV file has semicolons, as its spreadsheets expect.
    """
    table, say = to_table(source, language=language), Voice(language)
    check_ending(path)
    origins = source.sources if isinstance(source, Season) else [getattr(source, "source", "")]
    if any(origin and files.is_same(path, origin) for origin in origins):
        raise InvalidValueError(f"{os.fspath(path)} is the sheet that was checked: name another")
    ending = os.path.splitext(path)[1].lower()
    try:
        load.check_extent(len(table), max(map(len, table)))
        list(map(load.cell_text, next(line for line in table if len(line) > 1)))
        content = _workbook(table) if ending == ".xlsx" else _text(table, ending == ".tsv", say)
        files.check_size(len(content), load.MOST_BYTES, "scoresheet")
    except FormatError as error:
        cause = f"{os.fspath(path)} was not written, as it could not be read back: {error.cause}"
        raise InvalidValueError(cause) from None
    files.write(path, content)


def check_ending(path: files.FilePath) -> None:
    """Raise unless a sheet can be written under this name."""
    if os.path.splitext(files.path_text(path))[1].lower() not in (".xlsx", ".csv", ".tsv", ".txt"):
        raise InvalidValueError(f"{os.fspath(path)}: a sheet is written as .csv, .tsv or .xlsx")


def _text(table: Iterable[list[Cell]], tabs: bool, say: Voice) -> bytes:
    separator = "\t" if tabs else ";" if say.decimal_mark == "," else ","
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_MINIMAL).writerows(
        [_guarded(cell, separator, say) for cell in line] for line in table
    )
    # The mark tells Excel that this is UTF-8.
    return files.printable(text.getvalue()).encode("utf-8-sig")


def _guarded(cell: Cell, separator: str, say: Voice) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else say.number(f"{cell:.15g}")
    return guard(cell, "," if separator == ";" else ";")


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
