"""Finding the tables in a grid: each a header, with a line for each deal under it.

A table with a line for each player and a column for each round is turned, so that the later steps
need not know of it.
"""

import itertools
import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from tarot.errors import FormatError, quote
from tarot.messages import Message
from tarot.sheets import cells, vocabulary
from tarot.sheets.grid import Grid, Line
from tarot.sheets.players import name_key, write_name
from tarot.sheets.settings import Stated
from tarot.sheets.vocabulary import INERT, Column, date_in, meanings, mentions, says, squash

OF_A_DEAL: Final = {Column.CONTRACT, Column.TAKER, Column.ROLE, Column.IS_TAKER}

_SEARCHED: Final = 40
_LEAST_MERIT: Final = 3
_MOST_TABLES: Final = 1000
_MOST_MEMBERS: Final = 1100


class Turned(NamedTuple):
    """Where a turned table's cells are in the file."""

    header: Line
    lines: list[int]
    """The line that each column was."""
    columns: list[int]
    """The column that each line was."""
    unknown: dict[int, str]
    """The columns that were not understood, each with one of its cells."""
    totals_only: bool
    members: range
    """The columns that were the members' lines."""


class Table(NamedTuple):
    """A header and its lines. The same header, met again, stays among the lines."""

    grid: Grid
    titles: list[Line]
    """What stands above the header."""
    header: Line
    lines: list[Line]
    turned: Turned | None = None

    def position(self, line: Line, column: int | None = None) -> tuple[int, int | None]:
        """Return the line and the column that a cell has in the file."""
        if self.turned is None:
            return line.number, column
        number = self.header.number if column is None else self.turned.lines[column]
        return number, None if line is self.header else self.turned.columns[line.number - 1]

    def place(self, line: Line, column: int | None = None) -> str:
        """Say where a line or a cell is."""
        return self.grid.place(*self.position(line, column))


def stated_columns(header: Line, stated: Stated) -> dict[int, Column]:
    """Return what the caller said of each column, by its number or its header."""
    said = (stated.get(n) or stated.get(squash(text)) for n, text in enumerate(header.cells, 1))
    return {column: meaning for column, meaning in enumerate(said) if meaning}


def find(grid: Grid, stated: Stated) -> list[Table]:
    """Return the tables of *grid*, top to bottom."""
    tables: list[Table] = []
    start = 0
    while turned := _Members(grid, grid.lines[start : start + _MOST_MEMBERS], stated).turn():
        tables += turned[0]
        start += turned[1]
        _check_count(tables)
    upright = _find_upright(grid, grid.lines[start:], stated)
    if not upright and tables and start < len(grid.lines):
        tables[-1].titles.extend(grid.lines[start:])
    for table in upright[1:]:
        lines = [table.header, *table.lines[:_MOST_MEMBERS]]
        if (turned := _Members(grid, lines, stated).turn()) and turned[1] > len(table.lines):
            index = upright.index(table)
            upright[index : index + 1] = turned[0]
    return tables + upright


def _check_count(tables: list[Table]) -> None:
    if len(tables) > _MOST_TABLES:
        raise FormatError(
            Message("too large: the limit is {most:,} different headers", most=_MOST_TABLES)
        )


def _find_upright(grid: Grid, lines: list[Line], stated: Stated) -> list[Table]:
    merits = [_merit(lines, index, stated) for index in range(min(len(lines), _SEARCHED))]
    first = next((index for index, merit in enumerate(merits) if merit >= _LEAST_MERIT), None)
    if first is None:
        return []
    # Titles with several cells may pass for a header; the real one is next to the deals.
    while first + 1 < len(lines) and _merit(lines, first + 1, stated, strict=True) >= _LEAST_MERIT:
        first += 1
    header = lines[first]
    tables = [_table(grid, lines[:first], header)]
    for index in range(first + 1, len(lines)):
        line = lines[index]
        if line.cells == header.cells:
            tables[-1].lines.append(tables[-1].header._replace(number=line.number))
        elif _merit(lines, index, stated, strict=True) >= _LEAST_MERIT:
            tables.append(_table(grid, [], header := line))
            _check_count(tables)
        else:
            tables[-1].lines.append(line)
    return list(map(_with_totals_last, (table for table in tables if table.lines)))


def _with_totals_last(table: Table) -> Table:
    """Move totals that are kept at the top, above or below the header, to the end."""
    for lines, index in ((table.titles, -1), (table.lines, 0)):
        label = lines[index].label if lines and len(table.lines) > 1 else ""
        if says(label, "total") and any(map(cells.is_negative, lines[index].cells)):
            meaning = meanings(table.header.cell(lines[index].cells.index(label)))
            if not {Column.TAKER, Column.PLAYER} & {*meaning}:
                table.lines.append(lines.pop(index))
    return table


def check_widths(table: Table) -> None:
    """Raise for a line of text whose cells a stray separator has shifted."""
    grid = table.grid
    for line in table.lines if grid.separator else ():
        if extra := list(filter(None, line.cells[len(table.header.cells) :])):
            raise FormatError(
                Message(
                    "this line has more cells than the header, so {extra} has no column: "
                    "put any cell that holds {separator} in quotation marks",
                    extra=quote(extra[0]),
                    separator=quote(grid.separator),
                ),
                grid.place(line.number),
            )


def _is_figure(text: str) -> bool:
    return cells.is_number(text) or vocabulary.is_error(text)


def _holds_a_deal(line: Line) -> bool:
    return any(map(cells.is_number, line.cells))


def _merit(lines: list[Line], index: int, stated: Stated, *, strict: bool = False) -> int:
    """Count a line's telling headers and its names over numbers.

    Below the first header the count is *strict*, since a passed deal may be all words.
    """
    line = lines[index]
    if _holds_a_deal(line) or (strict and not _could_head(line)):
        return 0
    merit = 0
    for column, cell in enumerate(line.cells):
        if not cell or says(cell, "nothing") or (strict and says(cell, "sitting-out", "passed")):
            continue
        known = meanings(cell)
        if squash(cell) in stated or (known and known[0] not in INERT):
            merit += 1 if strict and known[:1] != (Column.PLAYER,) else 2
        else:
            merit += any(_is_figure(below.cell(column)) for below in lines[index + 1 : index + 5])
    return merit


def _could_head(line: Line) -> bool:
    """Rule out a line with a word that only a deal or a ranking has."""
    odd = (cell for cell in line.cells if len(cell) > 1 and not meanings(cell))
    bids = sum(
        squash(cell) in vocabulary.CONTRACTS or says(cell, "not-a-deal") or _is_figure(cell)
        for cell in odd
    )
    return not bids or sum(bool(meanings(cell)) for cell in line.cells) > 3


def _table(grid: Grid, titles: list[Line], header: Line) -> Table:
    """Take in the line above the header, if merged cells made the two one header."""
    if not titles or titles[-1].number + 1 != header.number or _holds_a_deal(titles[-1]):
        return Table(grid, titles, header, [])
    kinds = [vocabulary.BESIDE_A_NAME.get(squash(cell)) for cell in header.cells]
    under_names = max(kinds.count(Column.SCORE), kinds.count(Column.RUNNING)) >= 3
    merged, name = [], ""
    for top, cell in itertools.zip_longest(titles[-1].cells, header.cells, fillvalue=""):
        name = top or name
        if under_names and squash(cell) in vocabulary.BESIDE_A_NAME and not meanings(name):
            cell = f"{cell} {name}"
        merged.append(cell or (top if meanings(top) else ""))
    if list(filter(None, merged)) == list(filter(None, header.cells)):
        return Table(grid, titles, header, [])
    return Table(grid, titles[:-1], Line(header.number, tuple(merged)), [])


def _stem(header: str) -> str:
    """Return what the headers of one series, such as S1, S2 and S3, have in common."""
    if date_in(header):
        return "date"
    return "#" + re.sub(r"\d+(?:ere|er|eme|e|st|nd|rd|th)?", "", squash(header)) if header else ""


def _is_a_fact(label: str) -> bool:
    """Say whether a line's label is the header of some fact, such as the contract."""
    return bool(known := meanings(label)) and known[0] not in (Column.PLAYER, Column.AT_TABLE)


class _Members:
    """Reads the first lines of a grid as a line for each player, if that is what they are."""

    def __init__(self, grid: Grid, lines: list[Line], stated: Stated) -> None:
        self._grid, self._lines, self._given = grid, lines, stated
        self._header = Line(0, ())
        self._stated: dict[int, Column] = {}
        self._names: list[int] = []
        self._has_deals = False
        self._facts: list[Line] = []
        self._members: list[Line] = []

    def turn(self) -> tuple[list[Table], int] | None:
        """Return a table for each evening, and how many lines they took; or None."""
        anchors = ((n, self._anchor(line)) for n, line in enumerate(self._lines))
        anchor, column = next(((n, c) for n, c in anchors if c is not None), (0, None))
        if column is None:
            return None
        heads = [n for n, line in enumerate(self._lines) if _heads_rounds(line, column)]
        top = max((n for n in heads if n < anchor), default=None)
        end = min((n for n in heads if n > anchor), default=len(self._lines))
        while _is_lone(self._lines[end - 1]) and end - 1 > anchor:  # The next table's title.
            end -= 1
        if top is None:
            start = min(n for n in range(anchor + 1) if self._lines[n].cell(column))
            self._header = Line(self._lines[start].number, ())
        else:
            start, self._header = top + 1, self._lines[top]
        titles, block = self._lines[: start if top is None else top], self._lines[start:end]
        if not self._sort([line for line in block if not _is_lone(line)]):
            return None
        rounds = self._rounds(self._members)
        if not rounds or not self._goes_down(rounds):
            return None
        if end == _MOST_MEMBERS:
            raise FormatError(Message("too large: the limit is 1,000 players"), self._grid.place())
        evenings = self._evenings(block)
        tables = [self._table([*titles, *headings], lines) for headings, lines in evenings]
        return [table for table in tables if table.lines], end

    @staticmethod
    def _anchor(line: Line) -> int | None:
        """Return the column of a line's first loss or, in a line of contracts, of the first."""
        of_contracts = _lists_contracts(line)
        for column, text in enumerate(line.cells):
            bid = of_contracts and text != line.label and squash(text) in vocabulary.CONTRACTS
            if bid or cells.is_negative(text):
                return column
        return None

    def _meanings(self, column: int) -> tuple[Column, ...]:
        stated = self._stated.get(column)
        return (stated,) if stated else meanings(self._header.cell(column))

    def _sort(self, block: list[Line]) -> bool:
        """Find the names, and tell the members' lines from the others. False if there are none."""
        width = max((len(line.cells) for line in block), default=0)
        padded = self._header.cells + ("",) * (width - len(self._header.cells))
        self._header = self._header._replace(cells=padded)
        self._stated = stated_columns(self._header, self._given)
        self._names = self._name_columns(block)
        others = (c for c in range(width) if c not in self._names)
        if not self._names or any(self._tells_of_deals(c, block) for c in others):
            return False
        self._has_deals = any(map(_lists_contracts, block))
        if not self._has_deals and _is_a_fact(block[0].label) and not _holds_a_deal(block[0]):
            return False  # It is the header of a table with a line for each deal.
        for line in block:
            name = self._name(line)
            if says(name or line.label, "total", "not-a-deal") or (
                meanings(name) == (Column.ZERO_SUM,)
            ):
                continue
            keyed = {*meanings(name)} & {*vocabulary.KEYS}
            losses = any(map(cells.is_negative, line.cells))
            if _is_a_fact(name) and (self._has_deals or (keyed and not losses)):
                self._facts.append(line)
            elif name or losses:
                self._members.append(line)
        headed = self._meanings(self._names[0])[:1] == (Column.PLAYER,)
        return self._has_deals or len(self._members) >= (2 if headed else 3)

    def _tells_of_deals(self, column: int, block: list[Line]) -> bool:
        """Say whether a column holds contracts or roles: "Position" may also be over ranks."""
        meaning = next(iter(self._meanings(column)), None)
        if meaning is Column.ROLE:
            return any(squash(line.cell(column)) in vocabulary.ROLES for line in block)
        return meaning in OF_A_DEAL

    def _name_columns(self, block: list[Line]) -> list[int]:
        def is_text(column: int) -> bool:
            texts = (line.cell(column) for line in block)
            worded = sum(bool(t) and not _is_figure(t) and not date_in(t) for t in texts)
            return 2 * worded > len(block) and not any(
                cells.is_negative(e.cell(column)) for e in block
            )

        columns = [c for c in range(len(self._header.cells)) if is_text(c)]
        if named := [c for c in columns if self._meanings(c)[:1] == (Column.PLAYER,)]:
            parts = [
                c
                for c in named
                if c in self._stated or says(self._header.cell(c), "part-of-a-name")
            ]
            return parts if len(parts) > 1 else named[:1]
        free = [c for c in columns if self._meanings(c)[:1] in ((), (Column.AT_TABLE,))]
        if not free:  # The corner may say what goes across: "Deal", over the players' names.
            return [c for c in columns[:1] if Column.NUMBER in self._meanings(c)]
        pair = free[1:2] == [free[0] + 1] and not self._header.cell(free[1])
        return free[: 2 if pair and not any(map(_is_a_fact, (line.label for line in block))) else 1]

    def _name(self, line: Line) -> str:
        return " ".join(filter(None, map(line.cell, self._names)))

    def _figures(self, column: int, members: list[Line]) -> list[float]:
        return [cells.figure(line.cell(column)) or 0 for line in members]

    def _rounds(self, members: list[Line]) -> dict[int, bool]:
        """Return the columns of scores, each with whether it holds totals."""
        columns = [c for c in range(len(self._header.cells)) if c not in self._names]
        if self._has_deals:
            filled = [c for c in columns if any(each.cell(c) for each in self._facts + members)]
            return {c: self._says_total(c) for c in filled}
        signed = [
            c
            for c in columns
            if self._stated.get(c) in vocabulary.FIGURES
            or (
                any(cells.is_negative(line.cell(c)) for line in members)
                and self._meanings(c)[:1] not in ((Column.IGNORE,), (Column.REMARK,))
                and not mentions(self._header.cell(c), "not-a-deal")
            )
        ]
        stems = [_stem(self._header.cell(c)) for c in signed]
        rounds = {
            c: self._says_total(c)
            for c in columns
            if c in signed
            or (c not in self._stated and _stem(self._header.cell(c)) in {*stems} - {""})
            if any(line.cell(c) for line in members)
        }
        for column, stem in zip(signed, stems, strict=True):
            others = [c for c, is_total in rounds.items() if not is_total and c != column]
            if stems.count(stem) == 1 and column in rounds and column not in self._stated:
                rounds[column] |= 2 * self._agreements(column, others, members) > len(members)
        return rounds

    def _says_total(self, column: int) -> bool:
        if column in self._stated:
            return self._stated[column] is Column.RUNNING
        return Column.RUNNING in self._meanings(column) or mentions(
            self._header.cell(column), "total"
        )

    def _agreements(self, total: int, rounds: list[int], members: list[Line]) -> int:
        """Count the members whose figure in the column *total* is the sum of their *rounds*."""
        lines = zip(*(self._figures(c, members) for c in (total, *rounds)), strict=True)
        return sum(first == sum(rest) for first, *rest in lines) if rounds else 0

    def _evenings(self, block: list[Line]) -> Iterator[tuple[list[Line], list[Line]]]:
        """Yield each evening's headings and members: under one header, the names may come again."""
        names = [name_key(self._name(line)) for line in self._members]
        if len(set(names)) == len(names):
            yield list(filter(_is_lone, block)), self._members
            return
        columns = [c for c in range(len(self._header.cells)) if Column.EVENING in self._meanings(c)]
        wanted, evening = set(self._members), ""
        headings: list[Line] = []
        members: list[Line] = []
        for line in block:
            label = line.cell(columns[0]) or evening if columns else ""
            if members and (_is_lone(line) or (line in wanted and label != evening)):
                yield headings, members
                headings, members = [], []
            if _is_lone(line):
                headings.append(line)
            elif line in wanted:
                members.append(line)
                evening = label
        yield headings, members

    def _goes_down(self, rounds: dict[int, bool]) -> bool:
        """Say whether the scores sum to zero down the columns, rather than along the lines."""
        if self._has_deals:
            return True
        played = [c for c, is_total in rounds.items() if not is_total] or list(rounds)
        stems = [_stem(text) for text in map(self._header.cell, played) if re.search(r"\d", text)]
        series = len(played) == len(stems) > len({*stems})
        repeated = len({name_key(self._name(line)) for line in self._members}) < len(self._members)
        if repeated and not series:
            return False
        numeric = [
            c for c in range(len(self._header.cells)) if c in played or not self._meanings(c)
        ]
        across = max(map(self._balanced_lines, (played, numeric))) / len(self._members)
        down = sum(not sum(self._figures(c, self._members)) for c in played) / len(played)
        if across >= 0.5 and across >= down:
            return False
        headed = self._meanings(self._names[0])[:1] == (Column.PLAYER,)
        return down > across or (not repeated and (headed or (series and not across)))

    def _balanced_lines(self, columns: list[int]) -> int:
        lines = zip(*(self._figures(column, self._members) for column in columns), strict=True)
        return sum(any(figures) and not sum(figures) for figures in lines)

    def _table(self, titles: list[Line], members: list[Line]) -> Table:
        rounds = self._rounds(members)
        members = [line for line in members if not all(_is_absence(line.cell(c)) for c in rounds)]
        self._check_names(members)
        played = [c for c, is_total in rounds.items() if not is_total]
        # Totals that stand before the rounds are those of them all.
        order = sorted(rounds, key=lambda c: rounds[c] and not any(each < c for each in played))
        keys = [c for c in range(len(self._header.cells)) if Column.EVENING in self._meanings(c)]
        dates = (date_in(line.cell(c)) for c in keys if c not in rounds for line in members[:1])
        date = next(filter(None, dates), "")
        lines = []
        for number, column in enumerate(order, 1):
            label = self._header.cell(column)
            evening = label if mentions(label, "evening") else ""
            marks = (str(number), evening, label if date_in(label) else date, label)
            figures = (line.cell(column) for line in self._facts + members)
            is_total = rounds[column] and played
            lines.append(Line(number, (*(("Total", "", "", "") if is_total else marks), *figures)))
        names = [self._name(line) for line in members]
        names = [name if vocabulary.is_quoted(name) else write_name(name) for name in names]
        headers = ("N°", "Evening", "Date", "Remarks", *map(self._name, self._facts), *names)
        sources = [self._header.number] * 4 + [line.number for line in self._facts + members]
        owned = range(len(headers) - len(names), len(headers))
        unknown = self._unknown(rounds, members)
        turned = Turned(self._header, sources, order, unknown, not played, owned)
        return Table(self._grid, titles, Line(self._header.number, headers), lines, turned)

    def _check_names(self, members: list[Line]) -> None:
        seen: dict[str, int] = {}
        for line in members:
            name, place = self._name(line), self._grid.place(line.number, self._names[0])
            if not name or vocabulary.is_error(name):
                raise FormatError(
                    Message("these scores have no name, but {name}", name=quote(name)), place
                )
            if seen.setdefault(name, line.number) != line.number:
                cause = Message(
                    "{name} is at line {line} too: give each a name of their own",
                    name=quote(name),
                    line=seen[name],
                )
                raise FormatError(cause, place)

    def _unknown(self, rounds: dict[int, bool], members: list[Line]) -> dict[int, str]:
        """Return the columns that may bear on a score. Totals that add up show that none does."""
        played = [c for c, is_total in rounds.items() if not is_total]
        proven = any(
            self._agreements(c, played, members) == len(members) for c in {*rounds} - {*played}
        )
        unknown = {}
        for column, header in enumerate(self._header.cells):
            texts = [text for line in members if (text := line.cell(column))]
            known = self._meanings(column)
            if not texts or column in rounds or column in self._names or {*known} & {*INERT}:
                continue
            harmless = (
                Column.PLAYER in known
                or mentions(header, "not-a-deal", "ranking-points")
                or _are_ranks(texts)
                or (proven and all(map(cells.is_number, texts)))
                or all(map(date_in, texts))
                or all(map(cells.is_prose, texts))
            )
            if not harmless or mentions(header, "scoring"):
                unknown[column] = texts[0]
        return unknown


def _are_ranks(texts: list[str]) -> bool:
    """Say whether cells count from 1 in some order, with those that tie sharing a number."""
    if len(set(texts)) < 3 or not all(text.isdecimal() and len(text) < 5 for text in texts):
        return False
    ranks = sorted(map(int, texts))
    return all(rank == ranks.index(rank) + 1 for rank in ranks)


def _lists_contracts(line: Line) -> bool:
    label, *rest = filter(None, line.cells)
    if Column.CONTRACT not in meanings(label):
        return False
    return 2 * sum(cells.is_typical(Column.CONTRACT, text) for text in rest) > len(rest) and any(
        squash(text) in vocabulary.CONTRACTS for text in rest
    )


def _is_absence(text: str) -> bool:
    return not text or says(text, "sitting-out", "nothing")


def _is_lone(line: Line) -> bool:
    return sum(map(bool, line.cells)) == 1


def _heads_rounds(line: Line, column: int) -> bool:
    """Say whether *line* could be the header over a *column* of scores."""
    text, label = line.cell(column), line.label
    if _is_absence(text) or vocabulary.is_error(text):
        return False
    keyed = {*meanings(label)} & {*INERT, Column.SCORE}
    if label != text and _is_a_fact(label) and not keyed:
        return False
    numbers = [each for each in line.cells if cells.is_number(each) and not date_in(each)]
    if not numbers:
        return True
    counts = numbers == [str(n) for n in range(1, len(numbers) + 1)] and text in numbers
    return counts and (label == "1" or bool(meanings(label))) and len(numbers) > 1
