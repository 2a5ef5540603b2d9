"""From the grids of a file to typed rows, with an account of how they were read."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple, final

import attrs

from tarot import variants
from tarot._support import json_data
from tarot.errors import FormatError, clip, quote
from tarot.games.french import Options, Rules
from tarot.records.text_format import read_value
from tarot.sheets.layout import account, choice, tables, twins
from tarot.sheets.layout.lines import Reader
from tarot.sheets.layout.people import People
from tarot.sheets.layout.plans import Plan, plans
from tarot.sheets.layout.survey import Stated
from tarot.sheets.layout.tables import Table
from tarot.sheets.layout.vocabulary import Column, says, squash
from tarot.sheets.reading.grid import Grid
from tarot.sheets.rows import Fact, Row, Total

_NO_TABLE: Final = (
    "no scoresheet was found: it needs a header line, with three or more players' names over their "
    "scores or with headers such as Contract, Taker, Points and Oudlers. Other headers can be "
    "stated with --column"
)
_OF_A_DEAL: Final = {Column.NUMBER, Column.CONTRACT, Column.TAKER, Column.ROLE, Column.IS_TAKER}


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


class Hints(NamedTuple):
    """What the caller has said."""

    rules: Options | None
    columns: Stated
    players: tuple[str, ...]
    running: bool | None


def recognise(grids: list[Grid], kind: str, hints: Hints) -> Sheet:
    """Read every table in *grids*; *kind* says what they came from."""
    reading, notes = [kind], []
    found: list[Table] = []
    for grid in filter(lambda grid: grid.lines, grids):
        found += (own := tables.find(grid, [key for key in hints.columns if isinstance(key, str)]))
        notes += [] if own else [f"Not read: {grid.place()}, which has no header over any deals."]
    _check_stated(found, hints.columns)
    rules = _stated_rules(found, hints.rules, reading)
    people = People(hints.players)
    parts: list[list[Row | Total]] = []
    for table in found:
        tables.check_widths(table)
        possible = plans(table, hints.columns)
        if not _holds_deals(possible[0]):
            notes.append(f"Not read: the table at {table.grid.place(table.header.number)}.")
            continue
        plan = choice.choose(table, possible, rules, hints.running)
        reader = Reader(table, plan, people, closed=bool(hints.players))
        _add(parts, _with_unlabelled_total(list(reader.entries()), notes), notes)
        reading += account.describe(table, plan)
        notes += choice.doubts(table, plan, possible, rules)
        notes += account.omissions(table, plan, reader.sorter.skipped)
    if not parts:
        raise FormatError(_NO_TABLE if notes else "the sheet is empty")
    rows = tuple(entry for part in parts for entry in part)
    if not hints.players:
        notes += _check_roster([row for row in rows if isinstance(row, Row)], people.names)
    return Sheet(
        rows=rows, players=people.names, rules=rules, reading=tuple(reading), notes=tuple(notes)
    )


def _check_stated(found: list[Table], stated: Stated) -> None:
    headers = {squash(cell) for table in found for cell in table.header.cells}
    width = max((len(table.header.cells) for table in found), default=0)
    for key in stated if found else ():
        if key not in headers and key not in range(1, width + 1):
            there = ", ".join(filter(None, found[0].header.cells))
            raise FormatError(f"there is no column {quote(key)}: the header has {clip(there, 300)}")


def _stated_rules(found: list[Table], given: Options | None, reading: list[str]) -> Options:
    """Read the titles that our own sheets have, such as ``Rules: misere=each-pays``."""
    for table in found:
        for line in table.titles:
            label, _, text = next(filter(None, line.cells)).partition(":")
            with json_data.at(table.grid.place(line.number)):
                if says(label, "game") and text.strip() in variants.names():
                    if not isinstance(variants.get(text.strip()), Options):
                        raise FormatError(f"only French Tarot can be checked, not {text.strip()}")
                elif (
                    given is None
                    and says(label, "rules")
                    and (pairs := re.findall(r"(\w+)=(\S+)", text[:2000]))
                ):
                    reading.append(f"House rules, from line {line.number}: {text.strip()[:2000]}.")
                    values = {name.lower(): read_value(v.replace("/", " ")) for name, v in pairs}
                    given = variants.configure(Rules(), values)
    return given or Rules()


def _holds_deals(plan: Plan) -> bool:
    meanings = set(plan.facts.values())
    if Column.PLAYER in meanings:  # A table of standings has players and totals too.
        return bool(meanings & _OF_A_DEAL or plan.scores)
    return bool(plan.scores or plan.running or Column.CONTRACT in meanings)


def _with_unlabelled_total(entries: list[Row | Total], notes: list[str]) -> list[Row | Total]:
    """Take a last line with no facts, whose figures are the columns' sums, for the totals."""
    rows = [entry for entry in entries if isinstance(entry, Row)]
    if len(rows) < 3 or (last := rows.pop()) is not entries[-1] or last.contract or last.taker:
        return entries
    sums = {name: sum(row.scores.get(name, 0) for row in rows) for name in last.scores}
    if (
        sums != last.scores
        or not any(sums.values())
        or sum(any(row.scores.values()) for row in rows) < 2
    ):
        return entries
    notes.append(f"Line {last.line} has no label, and was taken for the totals: it is their sum.")
    return [*entries[:-1], Total(scores=last.scores, line=last.line, worksheet=last.worksheet)]


def _add(parts: list[list[Row | Total]], entries: list[Row | Total], notes: list[str]) -> None:
    """Add a table's deals, unless an earlier table has the same ones."""
    for index, part in enumerate(parts):
        if abs(len(part) - len(entries)) <= len(part) // 4 + 1 and (
            both := twins.merged(part, entries)
        ):
            one, two = (
                f"worksheet {first.worksheet!r}" if first.worksheet else f"line {first.line}"
                for first in (part[0], entries[0])
            )
            notes.append(f"The deals at {one} and at {two} are the same, and were counted once.")
            parts[index] = both
            return
    parts += [entries] if entries else []


def _check_roster(rows: list[Row], names: tuple[str, ...]) -> Iterator[str]:
    """Where no column lists the players, the names met must make a table."""
    unseated = [row for row in rows if row.contract and not row.players]
    if not unseated or any(row.scores or row.running for row in rows):
        return
    listed = f"the cells name {len(names)} ({clip(', '.join(names), 200)})"
    sizes = {3, 4} if Fact.PARTNER in unseated[0].unrecorded else {3, 4, 5}
    if any(row.partner for row in unseated):
        sizes = {5}
    if any(len(names) - len(row.sitting_out) not in sizes for row in unseated):
        raise FormatError(
            f"nothing says who played each deal: no column lists the players, and {listed}. Mend "
            "any misspelt name, give them all with --players, or add a column for who sits out"
        )
    yield f"No column lists the players, and {listed}. If there were more, give --players."
