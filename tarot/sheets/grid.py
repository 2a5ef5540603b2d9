"""Cells of text, the limits on how many, and cutting a text file into them."""

import csv
import datetime
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from tarot._support import files
from tarot.errors import FormatError
from tarot.messages import Message, cause_of, joined

MOST_BYTES: Final = 64 * 1024 * 1024
MOST_LINES: Final = 1_000_000
MOST_COLUMNS: Final = 256
MOST_CELLS: Final = 10_000_000
LONGEST_CELL: Final = 32_767


SEPARATORS: Final = {
    ",": Message("commas"),
    ";": Message("semicolons"),
    "\t": Message("tabs"),
    "|": Message("pipes"),
    " ": Message("spaces"),
}

_SAMPLE: Final = 60
_BLANK: Final = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\ufeff\u200b"
_RULE: Final = re.compile(r"(?=.*[-=\u2500-\u257f]{3})[-=+|:\s\u2500-\u257f]*|\s*```\w*\s*")


class Line(NamedTuple):
    """A line that is not blank."""

    number: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        """Return a cell; those past the end are empty."""
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def label(self) -> str:
        """The first filled cell."""
        return next(filter(None, self.cells), "")

    @property
    def text(self) -> str:
        """All the cells, as a phrase."""
        return " ".join(filter(None, self.cells))


class Grid(NamedTuple):
    """A text file, or one worksheet."""

    lines: list[Line]
    worksheet: str = ""
    separator: str = ""
    """What sets the cells of a text file apart: a stray one shifts the rest of its line."""

    is_json: bool = False
    """Whether the lines are the entries of a list, and the columns their keys."""
    left_out: str = ""
    """Why a worksheet is not read: ``hidden``, ``too wide`` (and cropped here) or ``too large``."""

    def place(self, line: int | None = None, column: int | None = None) -> str:
        """Say where something is."""
        if self.is_json:
            parts = (self.worksheet, Message("entry {number}", number=line) if line else "")
            return joined(", ", parts) or Message("the JSON")
        where = (
            self.worksheet and Message("worksheet {name!r}", name=self.worksheet),
            "" if line is None else at_line(line),
            "" if column is None else at_column(column),
        )
        return joined(", ", where)


def at_line(number: int) -> str:
    """Name a line as a place."""
    return Message("line {number}", number=number)


def at_column(column: int) -> str:
    """Name a column as a place."""
    return Message("column {letters}", letters=letters(column))


def letters(column: int) -> str:
    """Return a spreadsheet's name for a column, counted from 0."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def check_extent(lines: int, columns: int, place: str | int = "") -> None:
    """Raise if a table of this size is past the limits. A number for *place* is a line's."""
    if lines > MOST_LINES:
        limit = Message("{count:,} lines", count=MOST_LINES)
    elif columns > MOST_COLUMNS:
        limit = Message("{count:,} columns", count=MOST_COLUMNS)
    elif lines * columns > MOST_CELLS:
        limit = Message("{count:,} cells", count=MOST_CELLS)
    else:
        return
    raise FormatError(
        Message(
            "too large: the limit is {limit}; split the sheet, or clear any stray "
            "cell far from the table",
            limit=limit,
        ),
        at_line(place) if isinstance(place, int) else place,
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
        check_extent(number, widest if any(cells) else 0, number)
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
            raise FormatError(
                Message("too large: the limit for a cell is {most:,} characters", most=LONGEST_CELL)
            )
        return value.strip() if value.isascii() else value.strip(_BLANK)
    # Data frames say "empty" with NaN, or with an NA that cannot be compared.
    if value is None or type(value).__name__ == "NAType" or value != value:
        return ""
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat().replace("T", " ").removesuffix(" 00:00:00")
    if isinstance(value, int) and value.bit_length() > 64:
        raise FormatError(Message("too large: no cell of a scoresheet holds such a number"))
    return str(value)


def read(text: str) -> Grid:
    """Cut *text* into cells, at whichever separator makes the fullest table."""
    check_extent(max(text.count("\n"), text.count("\r")), 0)
    lines = files.lines(re.sub("[\u2502\u2503\u2551]", "|", text.rstrip("\x1a")))
    if stated := re.fullmatch(r'(?i)"?sep=([,;\t|])"?[,;\t]*', lines[0]):  # Excel's own hint.
        separator, lines[0] = stated[1], ""
    else:
        sample = [line[:5000] for line in lines[: _SAMPLE * 20] if line.strip()][:_SAMPLE]
        separator = max(",;\t|", key=lambda each: _fullness(sample, each))
        if not _fullness(sample, separator):
            separator = " "
    for number, line in enumerate(lines, 1):
        if len(line) > MOST_COLUMNS and separator != " ":
            check_extent(0, line.rstrip(separator).count(separator) // 8, number)
    if separator == " ":
        rows = _spaced(lines)
    elif separator == "|" and not any('|"' in line for line in lines[:_SAMPLE]):
        rows = _piped(lines)
    else:
        rows = _delimited(lines, separator)
    return Grid(to_lines(rows), separator=separator)


def _fullness(sample: list[str], separator: str) -> int:
    """Count the separators in the lines of the commonest width. One line alone proves little."""
    widths = Counter(re.sub(r'"[^"]*"', "", line).count(separator) for line in sample)
    return max((w * n if n > 1 else min(w, 3) for w, n in widths.items()), default=0)


def _delimited(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    source = io.StringIO("\n".join(lines))
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            # A quotation mark that is never closed would swallow the deals after it.
            if any(cell.count("\n") > 0 and cell.count(separator) > 2 for cell in cells) and (
                "".join(lines[start - 1 : reader.line_num]).count('"') % 2
                or reader.line_num - start > 10
            ):
                raise csv.Error(Message("a quotation mark is not closed"))
            yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise FormatError(
            Message("{fault}: check the line's quotation marks", fault=cause_of(error)),
            at_line(start),
        ) from None


def _piped(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    first = next((line.strip() for line in lines if line.count("|") > 1), "")
    boxed = first.startswith("|") and first.endswith("|")
    for number, line in enumerate(lines, 1):
        if _RULE.fullmatch(text := line.strip()):
            continue
        cells = [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", text)]
        cells = [re.sub(r"^\*\*(.+)\*\*$", r"\1", cell) for cell in cells]
        if boxed and text.startswith("|"):
            cells = cells[1:]
        elif boxed and text.endswith("|"):  # A line of totals that starts part of the way along.
            cells = [""] * (first.count("|") - len(cells)) + cells
        yield number, cells


def _spaced(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Cut at runs of spaces, which is safe only if no cell is empty."""
    wide = any("  " in line.strip() for line in lines[:_SAMPLE])
    width = 0
    for number, line in enumerate(lines, 1):
        if _RULE.fullmatch(line):
            continue
        cells = re.split(r"\s{2,}" if wide else r"\s", line.strip(), maxsplit=MOST_COLUMNS)
        if len(cells) > 1 and (width := width or len(cells)) != len(cells):
            raise FormatError(
                Message(
                    "this line has {count} cells and the first has {width}; spaces cannot "
                    "show which is missing, so set the cells apart with commas, semicolons "
                    "or tabs",
                    count=len(cells),
                    width=width,
                ),
                at_line(number),
            )
        yield number, cells
