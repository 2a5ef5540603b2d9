"""A table's lines, read into typed rows under a plan."""

import contextlib
from collections.abc import Iterator
from typing import Final

from tarot._support import json_data
from tarot.errors import FormatError, quote
from tarot.sheets.layout import cells, facts
from tarot.sheets.layout.cells import UnreadableError
from tarot.sheets.layout.people import People
from tarot.sheets.layout.plans import Plan
from tarot.sheets.layout.sorting import Kind, Sorter
from tarot.sheets.layout.tables import Table
from tarot.sheets.layout.vocabulary import INERT, Column
from tarot.sheets.reading.grid import Line
from tarot.sheets.rows import Row, Total

_MAY_BE_SIGNED: Final = (Column.MARGIN, Column.CONTRACT, Column.VALUE, Column.TAKER_SCORE)

_Owned = list[tuple[Line, str | None]]


class Reader:
    """Reads one table under one plan."""

    def __init__(self, table: Table, plan: Plan, people: People, *, closed: bool = False) -> None:
        """Start reading; *closed* says that *people* has everyone already."""
        self._table, self._plan, self._people = table, plan, people
        self.sorter = Sorter(table, plan, people)
        self._player = next((c for c, each in plan.facts.items() if each is Column.PLAYER), None)
        self._read = [
            (column, meaning)
            for column, meaning in plan.facts.items()
            if meaning is Column.REMARK or meaning not in (*INERT, Column.PLAYER)
        ]
        self._absent = facts.unrecorded(plan)
        self._signed: set[Column] = {
            each for c, each in self._read if each in _MAY_BE_SIGNED and self._has_a_minus(c)
        }
        self._has_figures = bool(plan.scores or plan.running)
        if self._player is None:
            people.meet_together(plan.scores.values())
            people.meet_together(plan.running.values())
        closed = closed or self._has_figures or self._player is not None
        self._name = people.require if closed else people.meet

    def _has_a_minus(self, column: int) -> bool:
        for text in {line.cell(column) for line in self._table.lines}:
            with contextlib.suppress(UnreadableError):
                value = cells.READERS[self._plan.facts[column]](text)
                margin = getattr(value, "margin", value)
                if cells.is_negative(text) or getattr(margin, "made", None) is False:
                    return True
        return False

    def entries(self) -> Iterator[Row | Total]:
        """Yield each deal and each line of totals."""
        last = None
        for kind, lines in self.sorter.groups():
            if kind is Kind.HEADING:
                last = None
            elif kind is Kind.TOTAL:
                yield self._total(self._with_players(lines))
            else:
                fresh = last is None or self.sorter.starts_an_evening(last, lines[0])
                yield self._deal(self._with_players(lines), fresh)
                last = lines[0]

    def _unreadable(self, line: Line, column: int, error: UnreadableError) -> FormatError:
        header = self._table.header.cell(column)
        under = f" under {quote(header)}" if header else ""
        cause = f"{quote(line.cell(column))}{under} is not {error}"
        return self._table.unreadable(line, column, cause)

    def _with_players(self, lines: list[Line]) -> _Owned:
        if self._player is None:
            return [(lines[0], None)]
        owned: _Owned = []
        for line in lines:
            try:
                text = line.cell(self._player)
                if not text and any(map(line.cell, [*self._plan.scores, *self._plan.running])):
                    raise UnreadableError("a player's name")
                owned.append((line, self._people.meet(text) if text else None))
            except UnreadableError as error:
                raise self._unreadable(line, self._player, error) from None
        return owned

    def _figures(self, block: dict[int, str], lines: _Owned) -> dict[str, float]:
        figures = {}
        for line, player in lines:
            for column, name in block.items():
                try:
                    if (figure := cells.READERS[Column.SCORE](line.cell(column))) is not None:
                        figures[player or self._people.meet(name)] = figure
                except UnreadableError as error:
                    raise self._unreadable(line, column, error) from None
        return figures

    def _total(self, lines: _Owned) -> Total:
        scores = self._figures(self._plan.running, lines) | self._figures(self._plan.scores, lines)
        return Total(scores=scores, line=lines[0][0].number, worksheet=self._table.grid.worksheet)

    def _deal(self, lines: _Owned, fresh: bool) -> Row:
        deal, first = facts.Facts(self._people, self._name), lines[0][0]
        for column, meaning in self._read:
            # A fact that every player's line repeats is one fact, and nobody's own.
            repeated = len(lines) > 1 and len({line.cell(column) for line, _ in lines}) == 1
            for line, player in (
                [(first, None)] if repeated and meaning is not Column.ROLE else lines
            ):
                try:
                    if text := line.cell(column):
                        deal.read(meaning, text, player)
                except UnreadableError as error:
                    raise self._unreadable(line, column, error) from None
        if not self._has_figures:
            for player in filter(None, (player for _, player in lines)):
                deal.read(Column.AT_TABLE, player)
        scores = self._figures(self._plan.scores, lines)
        running = self._figures(self._plan.running, lines)
        with json_data.at(self._table.grid.place(first.number)):
            return deal.row(
                self._absent,
                self._signed,
                scores=scores,
                running=running,
                new_evening=fresh,
                line=first.number,
                worksheet=self._table.grid.worksheet,
            )
