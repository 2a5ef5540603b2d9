"""CSV, TSV and pipe tables."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import Final

from tarot._support import files
from tarot.errors import FormatError
from tarot.sheets.reading.grid import MOST_COLUMNS, Grid, check_extent, to_lines

SEPARATORS: Final = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "pipes", " ": "spaces"}

_SAMPLE: Final = 60
_RULE: Final = re.compile(r"(?=.*[-=\u2500-\u257f]{3})[-=+|:\s\u2500-\u257f]*|\s*```\w*\s*")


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
            check_extent(0, line.rstrip(separator).count(separator) // 8, f"line {number}")
    if separator == " ":
        rows = _spaced(lines)
    elif separator == "|" and not any('|"' in line for line in lines[:_SAMPLE]):
        rows = _piped(lines)
    else:
        rows = _delimited(lines, separator)
    return Grid(to_lines(rows), separator=separator)


def _fullness(sample: list[str], separator: str) -> int:
    """Count the separators in the lines of the commonest width."""
    widths = Counter(re.sub(r'"[^"]*"', "", line).count(separator) for line in sample)
    return max((width * lines for width, lines in widths.items()), default=0)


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
                raise csv.Error("a quotation mark is not closed")
            yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise FormatError(f"{error}: check the line's quotation marks", f"line {start}") from None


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
                f"this line has {len(cells)} cells and the first has {width}; spaces cannot show "
                "which is missing, so set the cells apart with commas, semicolons or tabs",
                f"line {number}",
            )
        yield number, cells
