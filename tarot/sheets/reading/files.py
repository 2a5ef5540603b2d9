"""Choosing the reader for a file's content."""

from tarot._support import files
from tarot.sheets.reading import text, workbook
from tarot.sheets.reading.grid import MOST_BYTES, Grid

_ENCODINGS = {"utf-8-sig": "UTF-8", "cp1252": "Windows-1252"}


def read(content: str | bytes) -> tuple[list[Grid], str]:
    """Return the cells of a file, and a line that says what kind of file it was."""
    files.check_size(len(content), MOST_BYTES, "scoresheet")
    if isinstance(content, bytes) and workbook.is_workbook(content):
        grids = workbook.read(content)
        return grids, f"A workbook with {len(grids)} worksheet{'' if len(grids) == 1 else 's'}."
    kind = "Text"
    if isinstance(content, bytes):
        content, encoding = files.decode(content)
        kind = f"Text in {_ENCODINGS.get(encoding, encoding.upper())}"
    grid = text.read(content.lstrip("\ufeff"))
    return [grid], f"{kind}, with {text.SEPARATORS[grid.separator]} between cells."
