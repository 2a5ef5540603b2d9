"""Sorting a table's lines into deals, totals and headings."""

import itertools
import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto

from tarot.errors import FormatError, quote
from tarot.sheets.layout import cells
from tarot.sheets.layout.people import People
from tarot.sheets.layout.plans import Plan
from tarot.sheets.layout.tables import Table
from tarot.sheets.layout.vocabulary import INERT, KEYS, Column, says
from tarot.sheets.reading.grid import Line


class Kind(Enum):
    """What some lines are."""

    DEAL = auto()
    TOTAL = auto()
    HEADING = auto()


class Sorter:
    """Sorts the lines of one table under one plan."""

    def __init__(self, table: Table, plan: Plan, people: People) -> None:
        self._table, self._plan, self._people = table, plan, people
        self._where = {meaning: column for column, meaning in plan.facts.items()}
        self._keys = [column for column, meaning in plan.facts.items() if meaning in KEYS]
        self._figures = [*plan.scores, *plan.running]
        self._telling = self._figures + [c for c, each in plan.facts.items() if each not in INERT]
        gaps = (b.number - a.number for a, b in itertools.pairwise(table.lines))
        self._spacing = min(gaps, default=1)
        self.skipped: list[Line] = []

    def groups(self) -> Iterator[tuple[Kind, list[Line]]]:
        """Yield the lines of each deal, of each set of totals, and of each heading."""
        player = self._where.get(Column.PLAYER)
        for kind, run in itertools.groupby(self._table.lines, self._kind):
            lines = list(run)
            if kind is Kind.DEAL:
                lines = self._without_unused(lines)
            if player is None:
                yield from ((kind, [line]) for line in lines)
            elif kind is Kind.DEAL:
                yield from ((kind, deal) for deal in self._gather(lines, player))
            else:
                yield kind, lines

    def _without_unused(self, lines: list[Line]) -> list[Line]:
        """Drop last lines that were numbered and never filled in. A single one is a passed deal."""
        unused = len(list(itertools.takewhile(self._is_unused, reversed(lines))))
        if unused < 2:
            return lines
        self.skipped += lines[-unused:]
        return lines[:-unused]

    def _says_passed(self, line: Line) -> bool:
        """Say whether some cell calls the deal passed, and no figure says otherwise."""
        said = any(says(text, "passed") and not self._people.knows(text) for text in line.cells)
        return said and not any(map(cells.is_negative, map(line.cell, self._figures)))

    def _is_unused(self, line: Line) -> bool:
        numbered = any(map(cells.is_number, line.cells))
        return numbered and not any(map(line.cell, self._telling)) and not self._says_passed(line)

    def _kind(self, line: Line) -> Kind:
        if line.cells == self._table.header.cells:
            return Kind.HEADING
        contract = line.cell(self._where.get(Column.CONTRACT, len(line.cells)))
        if (
            contract
            and cells.is_typical(Column.CONTRACT, contract)
            and not says(contract, "nothing")
        ):
            return Kind.DEAL
        labels = [
            text
            for column, text in enumerate(line.cells)
            if text and not cells.is_number(text) and column != self._where.get(Column.REMARK)
        ]
        keys = set(map(line.cell, self._keys))
        labels = [text for text in labels if text in keys or not self._people.knows(text)]
        has_figures = any(map(cells.is_number, map(line.cell, self._figures)))
        for text in labels[:2]:
            if says(text, "carried-over"):
                cause = f"{quote(text)} brings in totals from another sheet: remove the line"
                raise FormatError(cause, self._table.grid.place(line.number))
            if says(text, "total") or says(text.split()[0], "total"):
                # Where each player has a line, a total of everybody's is nobody's.
                owned = Column.PLAYER not in self._where or line.cell(self._where[Column.PLAYER])
                return Kind.TOTAL if has_figures and owned else self._skip(line)
            if says(text, "not-a-deal"):
                return self._skip(line)
        filled = [text for text in line.cells if text]
        lone_words = len(filled) == 1 and not cells.is_number(filled[0])
        if lone_words and not self._people.knows(filled[0]) and not self._says_passed(line):
            return self._skip(line)
        return Kind.DEAL

    def _skip(self, line: Line) -> Kind:
        self.skipped.append(line)
        return Kind.HEADING

    def _gather(self, lines: list[Line], player: int) -> Iterable[list[Line]]:
        """Gather the lines of each deal, where each player has one."""
        keyed: dict[tuple[str, ...], list[Line]] = {}
        for line in lines:
            keyed.setdefault(tuple(map(line.cell, self._keys)), []).append(line)
        distinct = (
            len({line.cell(player) for line in deal}) == len(deal) for deal in keyed.values()
        )
        if Column.NUMBER in self._where and all(map(all, keyed)) and all(distinct):
            return keyed.values()
        # The number may be on a deal's first line alone, or start again, or not be there.
        deals: list[list[Line]] = []
        for line in lines:
            if not deals or not self._belongs(line, deals[-1], player):
                deals.append([])
            deals[-1].append(line)
        return deals

    def _belongs(self, line: Line, deal: list[Line], player: int) -> bool:
        if len(deal) > 50 or any(line.cell(player) == other.cell(player) for other in deal):
            return False
        if any(line.cell(column) not in ("", deal[0].cell(column)) for column in self._keys):
            return False
        marks = (self._where.get(each) for each in (Column.TAKER, Column.CONTRACT))
        return Column.NUMBER in self._where or all(
            len({line.cell(c), deal[0].cell(c)} - {""}) < 2 for c in marks if c is not None
        )

    def starts_an_evening(self, last: Line, line: Line) -> bool:
        """Say whether the numbering restarts, the date changes or a gap is left before *line*."""
        if Column.PLAYER not in self._where and line.number - last.number > self._spacing:
            return True
        for column in self._keys:
            before, now = last.cell(column), line.cell(column)
            if self._plan.facts[column] is Column.NUMBER:
                both = before.isdecimal() and now.isdecimal()
                if now == "1" or (both and (len(now), now) < (len(before), before)):
                    return True
            elif now and _day(now) != _day(before):
                return True
        return False


def _day(text: str) -> str:
    return re.split(r"[ T]\d\d?[:h]\d\d", text)[0]
