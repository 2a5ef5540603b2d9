"""Cells of text, and the limits on how many."""

import datetime
from collections.abc import Iterable, Iterator, Mapping
from typing import Final, NamedTuple

from tarot.errors import FormatError, wrong_type

MOST_BYTES: Final = 64 * 1024 * 1024
MOST_LINES: Final = 1_000_000
MOST_COLUMNS: Final = 256
MOST_CELLS: Final = 10_000_000
LONGEST_CELL: Final = 32_767


class Line(NamedTuple):
    """A line that is not blank."""

    number: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        """Return a cell; those past the end are empty."""
        return self.cells[column] if column < len(self.cells) else ""


class Grid(NamedTuple):
    """A text file, or one worksheet."""

    lines: list[Line]
    worksheet: str = ""
    separator: str = ""
    """What sets the cells of a text file apart: a stray one shifts the rest of its line."""

    def place(self, line: int | None = None, column: int | None = None) -> str:
        """Say where something is."""
        parts = (
            self.worksheet and f"worksheet {self.worksheet!r}",
            "" if line is None else f"line {line}",
            "" if column is None else f"column {letters(column)}",
        )
        return ", ".join(filter(None, parts))


def letters(column: int) -> str:
    """Return a spreadsheet's name for a column, counted from 0."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def check_extent(lines: int, columns: int, place: str = "") -> None:
    """Raise if a table of this size is past the limits."""
    for size, most, what in (
        (lines, MOST_LINES, "lines"),
        (columns, MOST_COLUMNS, "columns"),
        (lines * columns, MOST_CELLS, "cells"),
    ):
        if size > most:
            raise FormatError(
                f"too large: the limit is {most:,} {what}; split the sheet, "
                "or clear any stray cell far from the table",
                place,
            )


def to_lines(rows: Iterable[tuple[int, Iterable[object]]]) -> list[Line]:
    """Turn numbered rows of values into text, leaving out the blank ones."""
    lines = []
    seen: dict[str, str] = {}  # A sheet repeats a few words many times.
    widest = 0
    for number, row in rows:
        cells = [seen.setdefault(text, text) for text in map(cell_text, row)]
        while len(cells) > MOST_COLUMNS and not cells[-1]:
            cells.pop()
        widest = max(widest, len(cells))
        check_extent(number, widest if any(cells) else 0, f"line {number}")
        if any(cells) and not _is_ruled(cells):
            lines.append(Line(number, tuple(cells)))
    return lines


def _is_ruled(cells: list[str]) -> bool:
    """Say whether a line only underlines the one above."""
    return all(len(cell) > 2 and not cell.strip("-=_:") for cell in cells if cell)


def cell_text(value: object) -> str:
    """Return a cell's value as a person would have typed it."""
    if isinstance(value, str):
        if len(value) > LONGEST_CELL:
            raise FormatError(f"too large: the limit for a cell is {LONGEST_CELL:,} characters")
        return value.strip().strip("\ufeff\u200b")
    if value is None or value != value:  # NaN is how data frames say "empty".
        return ""
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, int) and value.bit_length() > 64:
        raise FormatError("too large: no cell of a scoresheet holds such a number")
    return str(value)


def from_rows(rows: Iterable[object]) -> Grid:
    """Read rows built in code: lists of cells under a header, or mappings from header to cell."""
    return Grid(to_lines(enumerate(_as_lists(list(rows)), 1)))


def _as_lists(rows: list[object]) -> Iterator[Iterable[object]]:
    records = [row for row in rows if isinstance(row, Mapping)]
    if records and len(records) == len(rows):
        header = list(dict.fromkeys(key for record in records for key in record))
        yield header
        yield from ([record.get(key) for key in header] for record in records)
        return
    for row in rows:
        if not isinstance(row, list | tuple):
            raise wrong_type("the rows", "all lists of cells, all mappings or all Rows", row)
        yield row
