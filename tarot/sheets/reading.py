"""From the grids of a file to typed rows, with an account of everything in them.

Whatever is filled in ends up in one of four places: in the rows; in a note, if it cannot bear on a
score or on who played; in a problem, if it could; or in the error that lists unreadable cells.
"""

import itertools
import re
from typing import Final

from tarot import variants
from tarot._support import json_data
from tarot._support.values import read_value
from tarot.errors import FormatError, clip, quote
from tarot.games.french import Options, Rules
from tarot.messages import Message, joined
from tarot.sheets import cells, columns, layout, tables, vocabulary
from tarot.sheets.columns import Plan
from tarot.sheets.contents import (
    SAMPLE,
    adds_up,
    describe,
    holds_deals,
    may_hold_deals,
    signed_columns,
)
from tarot.sheets.grid import MOST_CELLS, MOST_COLUMNS, MOST_LINES, Grid, Line, at_column
from tarot.sheets.layout import Chooser, Part
from tarot.sheets.lines import Reader, Unreadable
from tarot.sheets.players import People
from tarot.sheets.report import Problem, Sheet, not_understood
from tarot.sheets.roster import Roster, lists_players, names_a_seat, seated
from tarot.sheets.rows import Row, Total, rows_of
from tarot.sheets.settings import Hints, WherePresent, argument, house_rules
from tarot.sheets.tables import Table
from tarot.sheets.vocabulary import INERT, Column, date_in, is_error, mentions, says, squash

_MOST_NOTED: Final = 5
_LEFT_OUT: Final = {
    "hidden": Message("hidden"),
    "too wide": Message("too large: the limit is {most} columns", most=MOST_COLUMNS),
    "too large": Message(
        "too large: the limit is {lines:,} lines and {cells:,} cells",
        lines=MOST_LINES,
        cells=MOST_CELLS,
    ),
}


class NoSheetError(FormatError):
    """Nothing in a file looks like scores."""


def recognise(grids: list[Grid], kind: str, hints: Hints) -> Sheet:
    """Read every table in *grids*; *kind* says what they came from."""
    account = _Account(hints, kind)
    try:
        account.read(grids)
    except FormatError:
        account.unreadable.refuse()  # Whatever else went wrong may follow from those cells.
        raise
    account.unreadable.refuse()
    return account.sheet()


class _Account:
    """What has been made of a file so far."""

    def __init__(self, hints: Hints, kind: str) -> None:
        self._hints = hints
        self._rules = hints.rules or Rules()
        self._people = People(hints.players, hints.aliases)
        self._reading = [kind]
        self._notes: list[str] = []
        self._problems: list[Problem] = []
        self._parts: list[Part] = []
        self._left_out: list[str] = []
        self._has_scores = False
        self._roster = Roster(self._people)
        self.unreadable = Unreadable()

    def read(self, grids: list[Grid]) -> None:
        found: list[Table] = []
        others: list[Table] = []
        for grid in grids:
            own = [] if self._is_left_out(grid) else tables.find(grid, self._hints.columns)
            found += map(self._without_errors, own)
            if grid.lines and not own and not grid.left_out:
                others.append(Table(grid, [], grid.lines[0], grid.lines))
        found = [table for table in found if table.lines]
        _check_stated(found, self._hints)
        self._read_titles(found)
        for table in found:
            tables.check_widths(table)
            if (len(found) > 1 and not may_hold_deals(table)) or not self._read_table(table):
                others.append(table)
        for table in others:
            self._leave_out(table)

    def _is_left_out(self, grid: Grid) -> bool:
        """Account for a worksheet that is hidden or past the limits."""
        if not grid.left_out:
            return False
        why, lines = _LEFT_OUT[grid.left_out], grid.lines[:SAMPLE]
        bids = any(cells.has_a_contract(text) for line in lines for text in line.cells)
        if bids or adds_up(lines):
            raise FormatError(
                Message("this is {why}; clear any stray cell far from the table", why=why),
                grid.place(),
            )
        self._left_out.append(
            Message("Not read: {place}, which is {why}.", place=grid.place(), why=why)
        )
        self._notes.append(self._left_out[-1])
        if grid.left_out == "too large":
            self._has_scores = True
            remedy = Message(
                "Clear any stray cell far from its table, or hide it if it has no scores."
            )
            self._doubt(
                grid, None, Message("The worksheet could not be looked at. {remedy}", remedy=remedy)
            )
        return True

    def _doubt(self, grid: Grid, line: int | None, explanation: str) -> None:
        self._problems.append(not_understood(explanation, grid.worksheet, line or None))

    def _without_errors(self, table: Table) -> Table:
        """Note each of the spreadsheet's errors, and empty its cell so that the rest is read."""
        stated = {} if table.turned else tables.stated_columns(table.header, self._hints.columns)
        lines = []
        for line in (table.header, *table.lines):
            if any(map(is_error, line.cells)):
                for column, text in enumerate(line.cells):
                    known = vocabulary.meanings(table.header.cell(column))
                    meaning = stated.get(column) or next(iter(known), None)
                    if is_error(text) and meaning not in INERT:
                        self.unreadable.add(table, line, column, _error_fault(text))
                line = line._replace(cells=tuple("" if is_error(c) else c for c in line.cells))
            lines.append(line)
        return table._replace(lines=[line for line in lines[1:] if any(line.cells)])

    def _read_titles(self, found: list[Table]) -> None:
        """Read the titles that our own sheets have, such as ``Rules: misere=each-pays``."""
        stated = self._hints.rules is not None
        for table in found:
            for line in table.titles:
                label, _, text = line.label.partition(":")
                with json_data.at(table.grid.place(line.number)):
                    if says(label, "game") and text.strip() in variants.names():
                        if not isinstance(variants.get(text.strip()), Options):
                            raise FormatError(
                                Message(
                                    "only French Tarot can be checked, not {game}",
                                    game=text.strip(),
                                )
                            )
                    elif not stated and says(label, "rules") and (options := _options(text)):
                        self._reading.append(
                            Message(
                                "House rules, from a title: {options}.", options=text.strip()[:2000]
                            )
                        )
                        self._rules, stated = house_rules(**options), True

    def _read_table(self, table: Table) -> bool:
        """Read a table's deals, or return False if it has none."""
        roster = self._roster.listed(table)
        hints = self._hints._replace(players=self._hints.players or roster)
        possible = columns.plans(table, hints.columns, hints.players)
        if not holds_deals(possible[0]):
            return False
        chooser = Chooser(table, possible, self._rules, hints)
        plan = chooser.choose()
        reader = Reader(table, plan, self._people, self.unreadable, bool(hints.players))
        titles = (text for line in reversed(table.titles) for text in line.cells)
        date = next(filter(None, map(date_in, (*titles, table.grid.worksheet))), "")
        entries = self._with_unlabelled_total(list(reader.entries(date)))
        if roster and not (plan.scores or plan.running):
            entries = [seated(entry, roster) for entry in entries]
        self._add(Part(table, entries))
        self._reading += describe(table, plan)
        self._notes += [*chooser.doubts(plan), *reader.notes[:_MOST_NOTED]]
        self._account_for_columns(table, plan)
        self._account_for_lines(table, reader.skipped, plan, bool(hints.players))
        self._account_for_remarks(table, entries)
        return True

    def _with_unlabelled_total(self, entries: list[Row | Total]) -> list[Row | Total]:
        """Take a last line with no facts, whose figures are the columns' sums, for the totals."""
        rows = rows_of(entries)
        if len(rows) < 3 or (last := rows.pop()) is not entries[-1] or last.contract or last.taker:
            return entries
        sums = {name: sum(row.scores.get(name, 0) for row in rows) for name in last.scores}
        if (
            sums != last.scores
            or not any(sums.values())
            or sum(any(row.scores.values()) for row in rows) < 2
        ):
            return entries
        self._notes.append(
            Message(
                "Line {line} has no label, and was taken for the totals: it is their sum.",
                line=last.line,
            )
        )
        total = Total(scores=last.scores, line=last.line, worksheet=last.worksheet)
        return [*entries[:-1], total]

    def _add(self, part: Part) -> None:
        """Add a table's deals, unless an earlier table has the same ones."""
        for index, earlier in enumerate(self._parts):
            if both := layout.merged(earlier, part):
                self._notes.append(
                    Message(
                        "The deals at {one} and at {other} are the same, and were counted once.",
                        one=earlier.place,
                        other=part.place,
                    )
                )
                self._parts[index] = both
                return
        self._parts += [part] if part.entries else []

    def _account_for_columns(self, table: Table, plan: Plan) -> None:
        header = table.turned.header if table.turned else table.header
        unknown = dict(table.turned.unknown) if table.turned else {}
        for column in plan.unknown:
            example = next(filter(None, (line.cell(column) for line in table.lines)))
            if table.turned:
                texts = (table.header.cell(column), example)
                self._doubt_line(table, Line(table.turned.lines[column], texts))
            else:
                unknown[column] = example
        for column, example in unknown.items():
            name = header.cell(column)
            label: str = joined(" ", (at_column(column), name and f"({quote(name)})"))
            label = Message("the key {name}", name=quote(name)) if table.grid.is_json else label
            self._notes.append(
                Message(
                    "Not used: {label}, which holds {example}.", label=label, example=quote(example)
                )
            )
            self._doubt(
                table.grid,
                header.number,
                Message(
                    "It is not clear what {label} holds, and it may bear on a score or on "
                    "who played. Say what it is, as in {example}.",
                    label=label,
                    example=argument("columns", {name or column + 1: "ignore"}),
                ),
            )

    def _account_for_lines(
        self, table: Table, skipped: list[Line], plan: Plan, listed: bool
    ) -> None:
        remarks = None if table.turned else plan.column(Column.REMARK)
        scored = bool(plan.scores or plan.running)
        noted = []
        for line in table.titles + skipped:
            below = line.number > table.header.number
            is_remark = below and remarks is not None and line.cell(remarks) == line.text
            if not is_remark and self._may_bear(line, below=below, scored=scored):
                self._doubt_line(table, line)
            elif not (scored or listed) and self._may_list_others(line):
                everyone = argument("players")
                self._doubt(
                    table.grid,
                    line.number,
                    Message(
                        "{text} may say who played. Start it with 'Players:', or list everyone "
                        "in {everyone}.",
                        text=quote(line.text),
                        everyone=everyone,
                    ),
                )
            elif (below or sum(map(bool, line.cells)) > 2) and not lists_players(line):
                noted += [] if table.turned else [line]
        for line in noted[:_MOST_NOTED]:
            place = table.grid.place(line.number)
            self._notes.append(
                Message("Not read as a deal: {place}, {text}.", place=place, text=quote(line.text))
            )
        if len(noted) > _MOST_NOTED:
            self._notes.append(
                Message(
                    "Not read as deals: {count:,} more such lines.", count=len(noted) - _MOST_NOTED
                )
            )

    def _doubt_line(self, table: Table, line: Line) -> None:
        self._doubt(
            table.grid,
            line.number,
            Message(
                "{text} was not understood, and may bear on a score. Make it a deal "
                "like the others, or remove it.",
                text=quote(line.text),
            ),
        )

    def _account_for_remarks(self, table: Table, entries: list[Row | Total]) -> None:
        """Note a remark on a bonus, where no written score shows whether it was paid."""
        unscored = (row for row in rows_of(entries) if not (row.scores or row.running))
        telling = (row for row in unscored if row.remark and mentions(row.remark, "fine", "bonus"))
        for row in itertools.islice(telling, _MOST_NOTED):
            place = table.grid.place(row.line)
            self._notes.append(
                Message(
                    "Not scored: the remark at {place}, {remark}.",
                    place=place,
                    remark=quote(row.remark),
                )
            )

    def _may_list_others(self, line: Line) -> bool:
        """Say whether a line lists some of the players, and more names besides."""
        parts = [part for text in line.cells for part in cells.parts(text[:500].rpartition(":")[2])]
        known = sum(bool(self._people.named_in(part)) for part in parts)
        return 2 <= known < len(parts)

    def _may_bear(self, line: Line, *, below: bool, scored: bool) -> bool:
        """Say whether a line that is no deal may change a score.

        Where the scores are written, a word on the rules cannot: they are checked as they stand.
        """
        text = line.text[:500]
        if (
            says(line.label.split()[0], "not-a-deal", "rules")
            or lists_players(line)
            or names_a_seat(line)
        ):
            return False
        undated = text.replace(date_in(text), "")
        if re.search(r"(?<![\w/.:)-])[-\u2212]\d", undated) or any(map(is_error, line.cells)):
            return True
        figures = len(re.findall(r"(?<![\w/.:])x?\d+(?![\w/.:])", undated))
        bid = any(map(cells.has_a_contract, vocabulary.words(text)))
        telling = mentions(text, "scoring") or (bid and figures > 0)
        if not scored and (telling or (below and (figures > 1 or cells.is_of_the_game(text)))):
            return True
        if figures and (
            self._people.knows(re.sub(r"[\d+:=]", "", text)) or (below and cells.names_a_fine(text))
        ):
            return True
        return (telling or figures > 1) and bool(self._people.named_in(text))

    def _leave_out(self, table: Table) -> None:
        """Account for a table or a worksheet in which no deals were found."""
        grid, lines = table.grid, table.lines[:SAMPLE]
        place = grid.place(None if table.lines is grid.lines else table.header.number)
        self._notes.append(
            Message(
                "Not read: {place}, which has no header over any deals.",
                place=place or Message("the file"),
            )
        )
        texts = (grid.worksheet, *(line.text for line in lines))
        if self._may_hold_scores(table.header, lines) or (
            grid.is_json and any(mentions(t, "scoring") or self._people.named_in(t) for t in texts)
        ):
            self._has_scores = True
            remedy = (
                ""
                if grid.is_json
                else Message("Give it a header like the others', hide it or remove it.")
            )
            explanation = Message(
                "No deals could be read at {place}, and it may bear on the scores.", place=place
            )
            self._doubt(grid, table.header.number, joined(" ", (explanation, remedy)))

    def _may_hold_scores(self, header: Line, lines: list[Line]) -> bool:
        """Tell what could be scores from a list of members, the accounts or a scale of points."""
        if adds_up(lines) or len(signed_columns(lines)) >= 3:
            return True
        if sum(map(self._people.knows, header.cells)) >= 3:
            return any(map(cells.is_number, (text for line in lines for text in line.cells)))
        for line in lines:
            losses = any(map(cells.is_negative, line.cells))
            of_the_game = mentions(f"{header.text} {line.text}", "scoring") or any(
                map(cells.has_a_contract, line.cells)
            )
            if (losses or of_the_game) and self._people.named_in(line.text):
                return True
        return False

    def sheet(self) -> Sheet:
        """Return the rows, once all the tables are read."""
        if not self._parts:
            raise self._nothing_found()
        parts, summaries = layout.without_summaries(self._parts, self._rules)
        for part in summaries:
            self._notes.append(
                Message("The table at {place} was checked as the others' totals.", place=part.place)
            )
        for copy, original in layout.near_copies(parts):
            self._doubt(
                copy.table.grid,
                copy.table.header.number,
                Message(
                    "Most of these deals are also at {place}, but not all. Both were "
                    "counted: if one is a copy, hide it or remove it.",
                    place=original.place,
                ),
            )
        entries = tuple(entry for part in parts + summaries for entry in part.entries)
        if not self._hints.players:
            notes, problems = self._roster.check(rows_of(entries), self._parts)
            self._notes += notes
            self._problems += problems
        return Sheet(
            rows=entries,
            players=self._people.names,
            rules=self._rules,
            reading=tuple(dict.fromkeys(self._reading)),
            notes=tuple(dict.fromkeys(self._notes)),
            problems=tuple(self._problems),
        )

    def _nothing_found(self) -> FormatError:
        if not self._notes:
            return NoSheetError(Message("the sheet is empty"))
        cause = Message(
            "no scoresheet was found: it needs a header line, with three or more "
            "players' names over their scores or with headers such as Contract, "
            "Taker, Points and Oudlers. Other headers can be stated, as in "
            "{example}",
            example=argument("columns", {"Qui": "taker"}),
        )
        kind = FormatError if self._has_scores else NoSheetError
        return kind(joined("\n", [cause, *self._left_out[:_MOST_NOTED]]))


def _error_fault(text: str) -> str:
    if text == vocabulary.NO_RESULT:
        return Message(
            "has no saved result, which a spreadsheet program adds when it saves the file"
        )
    return Message("is a formula's error")


def _options(text: str) -> dict[str, object]:
    pairs = re.findall(r"(\w+)=(\S+)", text[:2000])
    return {name.lower(): read_value(value.replace("/", " ")) for name, value in pairs}


def _check_stated(found: list[Table], hints: Hints) -> None:
    lines = [table.turned.header if table.turned else table.header for table in found]
    headers = {squash(cell) for line in lines for cell in line.cells}
    width = max((len(each.cells) for table in found for each in table.lines[:SAMPLE]), default=0)
    width = max([width, *(len(line.cells) for line in lines)])
    for key in hints.columns if found and not isinstance(hints.columns, WherePresent) else ():
        if key not in headers and key not in range(1, width + 1):
            there = ", ".join(filter(None, lines[0].cells))
            raise FormatError(
                Message(
                    "there is no column {column}: the header has {header}",
                    column=quote(key),
                    header=clip(there, 300),
                )
            )
