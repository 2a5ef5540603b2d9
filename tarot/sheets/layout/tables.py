"""Finding the tables in a grid: each a header, with the lines under it."""

import itertools
from collections.abc import Collection
from typing import Final, NamedTuple

from tarot.errors import FormatError, quote
from tarot.sheets.layout import cells, vocabulary
from tarot.sheets.layout.vocabulary import INERT, Column, says, squash
from tarot.sheets.reading.grid import Grid, Line

_SEARCHED: Final = 40
_LEAST_MERIT: Final = 3
_MOST_TABLES: Final = 1000


class Table(NamedTuple):
    """A header and its lines. The same header, met again, stays among the lines."""

    grid: Grid
    titles: list[Line]
    """What stands above the header."""
    header: Line
    lines: list[Line]

    def unreadable(self, line: Line, column: int, cause: str) -> FormatError:
        """Build the error for a cell, with its place and the remedy."""
        argument = quote(f"{self.header.cell(column) or column + 1}=ignore")
        return FormatError(
            f"{cause}; correct it, or say what the column holds, as in --column {argument}",
            self.grid.place(line.number, column),
        )


def find(grid: Grid, stated: Collection[str]) -> list[Table]:
    """Return the tables of *grid*, top to bottom; *stated* are headers that the caller named."""
    lines = grid.lines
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
            if len(tables) > _MOST_TABLES:
                raise FormatError(f"too large: the limit is {_MOST_TABLES:,} different headers")
        else:
            tables[-1].lines.append(line)
    return [table for table in tables if table.lines]


def check_widths(table: Table) -> None:
    """Raise for a line of text whose cells a stray separator has shifted."""
    grid = table.grid
    for line in table.lines if grid.separator else ():
        if extra := list(filter(None, line.cells[len(table.header.cells) :])):
            raise FormatError(
                f"this line has more cells than the header, so {quote(extra[0])} has no column: "
                f"put any cell that holds {quote(grid.separator)} in quotation marks",
                grid.place(line.number),
            )


def _holds_a_deal(line: Line) -> bool:
    return any(map(cells.is_number, line.cells))


def _merit(lines: list[Line], index: int, stated: Collection[str], *, strict: bool = False) -> int:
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
        meanings = vocabulary.meanings(cell)
        if squash(cell) in stated or (meanings and meanings[0] not in INERT):
            merit += 1 if strict else 2
        else:
            merit += any(
                cells.is_number(below.cell(column)) for below in lines[index + 1 : index + 5]
            )
    return merit


def _could_head(line: Line) -> bool:
    """Rule out a line with a word that only a deal or a ranking has."""
    odd = (cell for cell in line.cells if len(cell) > 1 and not vocabulary.meanings(cell))
    bids = sum(squash(cell) in vocabulary.CONTRACTS or says(cell, "not-a-deal") for cell in odd)
    return not bids or sum(bool(vocabulary.meanings(cell)) for cell in line.cells) > 3


def _table(grid: Grid, titles: list[Line], header: Line) -> Table:
    """Take in the line above the header, if merged cells made the two one header."""
    if not titles or titles[-1].number + 1 != header.number or _holds_a_deal(titles[-1]):
        return Table(grid, titles, header, [])
    kinds = [vocabulary.BESIDE_A_NAME.get(squash(cell)) for cell in header.cells]
    under_names = max(kinds.count(Column.SCORE), kinds.count(Column.RUNNING)) >= 3
    merged, name = [], ""
    for top, cell in itertools.zip_longest(titles[-1].cells, header.cells, fillvalue=""):
        name = top or name
        if (
            under_names
            and squash(cell) in vocabulary.BESIDE_A_NAME
            and not vocabulary.meanings(name)
        ):
            cell = f"{cell} {name}"
        merged.append(cell or (top if vocabulary.meanings(top) else ""))
    if list(filter(None, merged)) == list(filter(None, header.cells)):
        return Table(grid, titles, header, [])
    return Table(grid, titles[:-1], Line(header.number, tuple(merged)), [])
