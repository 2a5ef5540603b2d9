"""Workbooks: .xlsx, .xls and .ods, through the ``sheets`` extra."""

import io
import re
import zipfile
import zlib
from typing import Final
from xml.parsers import expat

from tarot._support import extras
from tarot.errors import FormatError, TarotError
from tarot.sheets.reading.grid import Grid, check_extent, to_lines

MOST_UNPACKED: Final = 256 * 1024 * 1024

_ZIP: Final = b"PK\x03\x04"
_OLD_EXCEL: Final = b"\xd0\xcf\x11\xe0"
# The reader copies a text for each cell that repeats it.
_MOST_COPIED: Final = 4 * MOST_UNPACKED
_FILLED_CELL: Final = re.compile(
    rb"""<(?:\w+:)?c\s(?:[^<>]*?\s)?r\s*=\s*["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]*(?<!/)>"""
)
_REMEDY: Final = "open it in a spreadsheet program and save it again as .xlsx or CSV"


def is_workbook(content: bytes) -> bool:
    """Tell a workbook by its content, since names mislead."""
    return content.startswith((_ZIP, _OLD_EXCEL))


def read(content: bytes) -> list[Grid]:
    """Return each worksheet, with the results that were last saved for its formulas."""
    if content.startswith(_ZIP):
        _check_archive(content)
    calamine = extras.require("python_calamine", "sheets")
    grids = []
    lines = 0
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        for entry in book.sheets_metadata:
            if entry.typ != calamine.SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_name(entry.name)
            if sheet.end is not None:
                lines += sheet.end[0] + 1
                check_extent(lines, sheet.end[1] + 1, f"worksheet {entry.name!r}")
                rows = sheet.to_python(skip_empty_area=False)
                grids.append(Grid(to_lines(enumerate(rows, 1)), worksheet=entry.name))
    except (TarotError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in the reader is not an Exception.
        raise FormatError(f"this workbook cannot be read ({error}): {_REMEDY}") from error
    return grids


def _check_archive(content: bytes) -> None:
    """Refuse, before the reader fills memory with it, what is small only while packed."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
                raise FormatError(f"too large: it unpacks to over {MOST_UNPACKED:,} bytes")
            cells = longest = 0
            for member in archive.infolist():
                part = archive.read(member)  # Fails if the member has lied about its size.
                if member.filename == "content.xml":
                    _OpenDocument().measure(part)
                elif "sharedstrings" in member.filename.lower():
                    longest = max(map(len, re.split(rb"</(?:\w+:)?si>", part)))
                else:
                    cells += _measure_worksheet(part)
            _check_copies(cells * longest)
    except TarotError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        EOFError,
        RuntimeError,
        ValueError,
    ) as error:
        raise FormatError(f"this workbook is damaged ({error}): {_REMEDY}") from error


def _check_copies(size: int) -> None:
    if size > _MOST_COPIED:
        raise FormatError("too large: it repeats a long text in very many cells")


def _measure_worksheet(xml: bytes) -> int:
    """Check how far the cells reach, and return how many there are."""
    cells = last_line = 0
    columns = set()
    for cell in _FILLED_CELL.finditer(xml):
        cells += 1
        columns.add(cell[1].upper())
        last_line = max(last_line, int(cell[2]))
    numbers = (sum((c - 64) * 26**n for n, c in enumerate(name[::-1])) for name in columns)
    check_extent(last_line, max(numbers, default=0))
    return cells


class _OpenDocument:
    """Measures an .ods file, in which one element can stand for a million cells."""

    def __init__(self) -> None:
        self.line = self.column = self.widest = self.rows = self.copies = self.copied = 0

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = lambda text: self._copy(len(text))
        parser.Parse(xml, True)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if name == "table:table":
            self.line = self.widest = 0
        elif name == "table:table-row":
            self.rows = int(attributes.get("table:number-rows-repeated", 1))
            self.line += self.rows
            self.column = 0
        elif name in ("table:table-cell", "table:covered-table-cell"):
            repeats = int(attributes.get("table:number-columns-repeated", 1))
            self.column += repeats
            self.copies = self.rows * repeats
            if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                self.widest = max(self.widest, self.column)
                check_extent(self.line, self.widest)
                self._copy(len(attributes.get("office:string-value", "")))
        elif name == "text:s":
            self._copy(int(attributes.get("text:c", 1)))

    def _copy(self, size: int) -> None:
        self.copied += size * self.copies
        _check_copies(self.copied)
