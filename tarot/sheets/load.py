"""Step 1: turn text, a workbook, a data frame or lists of cells into grids of text."""

import csv
import datetime
import io
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final, NamedTuple, Protocol

from tarot._support import extras, files
from tarot.errors import FormatError, wrong_type
from tarot.messages import Message, joined

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

MOST_BYTES: Final = 64 * 1024 * 1024
MOST_UNPACKED: Final = 256 * 1024 * 1024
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
WORKBOOK_MARKS: Final = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_INVISIBLE: Final = re.compile("[\ufeff\u200b\x1a]")
_RULED: Final = re.compile(r"(?m)^(?=.*[-=\u2500-\u257f]{3})[-=+|:,;_ \t\u2500-\u257f]*$|^```\w*$")
# How pandas and polars label a column with no header, and a column whose header came before.
_NO_HEADER: Final = re.compile(r"Unnamed: \d+(?:_level_\d+)?|__UNNAMED__\d+|_duplicated_\d+")
_REPEATED: Final = re.compile(r"(.+?)(?:\.\d+|_duplicated_\d+)")
# An .xlsx cell with a formula and any saved result; an .ods cell with a formula and no result.
_FORMULA: Final = re.compile(rb'<c r="([A-Z]+)(\d+)"([^>]*)><f(?:[^>]*/>|[^<]*</f>)(?:<v>([^<]*))?')
_BARE_FORMULA: Final = re.compile(rb"<table:table-cell(?![^>]*value-type)[^>]*:formula=[^>]*/>")


class Frame(Protocol):
    """A pandas or polars DataFrame."""

    @property
    def columns(self) -> object:
        """The headers."""

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""


class Line(NamedTuple):
    """A line that is not blank."""

    number: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return list(filter(None, self.cells))

    @property
    def text(self) -> str:
        """The cells, joined by spaces."""
        return " ".join(self.filled)


class Grid(NamedTuple):
    """A text file, one worksheet, or one list of a JSON file."""

    lines: list[Line]
    worksheet: str = ""
    separator: str = ""
    is_json: bool = False
    left_out: str = ""
    """Why the worksheet is not to be read, or ""."""

    def place(self, line: int | None = None, column: int | None = None) -> str:
        """Describe a position for a message, as in "worksheet 'May', line 3, column B"."""
        if self.is_json:
            entry = Message("entry {number}", number=line) if line else ""
            return joined(", ", (self.worksheet, entry)) or Message("the JSON")
        sheet = self.worksheet and Message("worksheet {name!r}", name=self.worksheet)
        at_line = "" if line is None else Message("line {number}", number=line)
        return joined(", ", (sheet, at_line, "" if column is None else at_column(column)))


def refused(place: str, template: str, /, **params: object) -> FormatError:
    """Build the error that refuses a file, with a translatable cause."""
    return FormatError(Message(template, **params), place)


def at_column(column: int) -> str:
    """Name a column, counted from 0, as a spreadsheet does."""
    letters = (chr(64 + column // 26) if column >= 26 else "") + chr(65 + column % 26)
    return Message("column {letters}", letters=letters)


def check_extent(lines: int, columns: int, place: str = "") -> None:
    """Raise if a table of this size is past the limits."""
    if lines > MOST_LINES:
        limit = Message("{count:,} lines", count=MOST_LINES)
    elif columns > MOST_COLUMNS:
        limit = Message("{count:,} columns", count=MOST_COLUMNS)
    elif lines * columns > MOST_CELLS:
        limit = Message("{count:,} cells", count=MOST_CELLS)
    else:
        return
    raise refused(place, "too large: the limit is {limit}; clear any stray cell", limit=limit)


def cell_text(value: object) -> str:
    """Return a cell's value as a person would have typed it."""
    if isinstance(value, str):
        if len(value) > LONGEST_CELL:
            raise refused("", "too large: a cell has over {most:,} characters", most=LONGEST_CELL)
        return (value if value.isascii() else _INVISIBLE.sub("", value)).strip()
    # An empty cell of a data frame is NaN, or pandas' NA, which cannot be compared.
    if value is None or type(value).__name__ == "NAType" or value != value:
        return ""
    if isinstance(value, float):  # A fourth decimal keeps 1.045 from being read as 1,045.
        return f"{value:.0f}" if value.is_integer() else f"{value:.4f}".removesuffix("00")
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat().replace("T", " ").removesuffix(" 00:00:00")
    if isinstance(value, int) and value.bit_length() > 64:
        raise refused("", "too large: no cell of a scoresheet holds such a number")
    return str(value)


def _filled_lines(lines: Iterable[Line]) -> list[Line]:
    """Return the lines that are not blank, and raise as soon as they pass a limit."""
    kept, widest = [], 0
    for line in lines:
        if any(line.cells):
            if len(line.cells) > widest or not line.number % 1000:
                # Empty cells past the last column allowed are only trailing separators.
                width = len(line.cells) if any(line.cells[MOST_COLUMNS:]) else MOST_COLUMNS
                line = Line(line.number, line.cells[:width])
                check_extent(line.number, widest := max(widest, len(line.cells)))
            kept.append(line)
    return kept


def from_rows(rows: Sequence[object], first: int = 1) -> Grid:
    """Read lists of cells, or mappings from header to cell. Lines are numbered from *first*."""
    records = [row for row in rows if isinstance(row, Mapping)]
    if records and len(records) == len(rows):
        header = list(dict.fromkeys(key for record in records for key in record))
        check_extent(len(rows), len(header))
        rows = [header, *([record.get(key) for key in header] for record in records)]
    return Grid(_filled_lines(Line(n, _texts(row)) for n, row in enumerate(rows, first)))


def _texts(row: object) -> tuple[str, ...]:
    if not isinstance(row, list | tuple):
        raise wrong_type("the rows", "all lists of cells, all mappings or all Rows", row)
    return tuple(map(cell_text, row))


def is_frame(source: object) -> bool:
    """Say whether *source* is a pandas or polars DataFrame, without importing either."""
    return not {"itertuples", "iter_rows"}.isdisjoint(dir(type(source)))


def from_frame(frame: Any) -> Grid:
    """Read a pandas or polars DataFrame as the file that it came from."""
    check_extent(*frame.shape)
    labels = [label if isinstance(label, tuple) else (label,) for label in frame.columns]
    headers = [_frame_header(list(map(cell_text, level))) for level in zip(*labels, strict=True)]
    if "iter_rows" in dir(type(frame)):  # polars
        rows = frame.iter_rows()
    else:
        rows, index = frame.itertuples(index=False, name=None), frame.index
        if any(index.names) or index.dtype.kind not in "iu":  # The index is more than row numbers.
            keys = (key if index.nlevels > 1 else (key,) for key in index)
            rows = ((*key, *row) for key, row in zip(keys, rows, strict=True))
            headers = [[*index.names, *header] for header in headers]
    return from_rows([*(header for header in headers if any(header)), *rows])


def _frame_header(texts: list[str]) -> list[str]:
    """Undo the labels that a data frame invents for missing and repeated headers."""
    if all(text in (str(n), f"column_{n + 1}") for n, text in enumerate(texts)):
        return [""] * len(texts)
    repeats = ((text, _REPEATED.fullmatch(text)) for text in texts)
    headers = (twice[1] if twice and twice[1] in texts else text for text, twice in repeats)
    return ["" if _NO_HEADER.fullmatch(text) else text for text in headers]


def from_text(text: str) -> Grid:
    """Split *text* into cells. The rules of a Markdown or box-drawn table are dropped."""
    check_extent(max(text.count("\n"), text.count("\r")), 0)
    text = _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub("[\u2502\u2503\u2551]", "|", _RULED.sub("", text).replace("**", ""))
    separator = _separator(text[:4000])
    cut = _spaced(text) if separator == " " else _delimited(text, separator)
    return Grid(_filled_lines(cut), separator=separator)


def _separator(sample: str) -> str:
    if named := re.match("sep=([,;\t|])\n", sample):  # Excel's way to name it.
        return named[1]
    present = [each for each in ",;\t|" if each in sample]
    if len(present) < 2:
        return "".join(present) or " "
    try:
        from clevercsv.consistency import ConsistencyDetector  # Slow to import.
        from clevercsv.dialect import SimpleDialect
    except ModuleNotFoundError as error:  # Pyodide has no CleverCSV.
        raise refused("", "the separator is unclear: add a first line such as sep=;") from error

    dialects = [SimpleDialect(each, '"', "") for each in present]
    scores = ConsistencyDetector(skip=False).compute_consistency_scores(sample, dialects)
    return max(scores, key=lambda each: scores[each].Q or 0).delimiter or " "


def _delimited(text: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            # After a quotation mark that is never closed, later lines end up inside one cell.
            spans = reader.line_num > start or (cells and cells[-1].endswith("\n"))
            if spans and any("\n" in cell and cell.count(separator) > 2 for cell in cells):
                raise csv.Error
            yield Line(start, tuple(map(sys.intern, map(str.strip, cells))))
            start = reader.line_num + 1
    except csv.Error:
        place = Message("line {number}", number=start)
        raise refused(place, "a quotation mark is not closed, or a cell is far too long") from None


def _spaced(text: str) -> Iterator[Line]:
    """Split at spaces. An empty cell would shift the others, so lines must be equally long."""
    gap, width = r"\s{2,}" if re.search(r"\S {2,}\S", text[:4000]) else r"\s", 0
    for number, line in enumerate(text.split("\n"), 1):
        cells = re.split(gap, line.strip(), maxsplit=MOST_COLUMNS)
        if len(cells) > 1 and (width := width or len(cells)) != len(cells):
            place = Message("line {number}", number=number)
            raise refused(place, "spaces cannot show which cell is missing: use commas or tabs")
        yield Line(number, tuple(map(cell_text, cells)))


def from_workbook(content: bytes) -> list[Grid]:
    """Return each worksheet, with the results that were last saved for its formulas."""
    calamine = extras.require("python_calamine", "sheets")
    try:
        with files.refusing_damage(_unreadable):
            if content.startswith(WORKBOOK_MARKS[0]):
                _check_archive(content)
            book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
            sheets = (s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet)
            visible = calamine.SheetVisibleEnum.Visible
            return [_worksheet(book, each.name, each.visible != visible) for each in sheets]
    except BaseException as error:
        # Some damage makes calamine panic. Its PanicException cannot be imported.
        if type(error).__name__ == "PanicException":
            raise FormatError(_unreadable(error)) from error
        raise


def _unreadable(error: BaseException) -> str:
    template = "this workbook cannot be read ({error}): save it again, with no password"
    return Message(template, error=str(error))


def _worksheet(book: "CalamineWorkbook", name: str, hidden: bool) -> Grid:
    from python_calamine import CellError

    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    height, width = (size + 1 for size in sheet.end or (0, 0))
    check_extent(height, min(width, MOST_COLUMNS), Grid([], name).place())
    rows = [
        [cell.value if isinstance(cell, CellError) else cell for cell in row[:MOST_COLUMNS]]
        for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)
    ]
    left_out = Message("hidden") if hidden else Message("too wide") if width > MOST_COLUMNS else ""
    return from_rows(rows)._replace(worksheet=name, left_out=left_out)


def _check_archive(content: bytes) -> None:
    """Refuse a huge archive, and formulas with no saved result, which calamine reads as empty."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
            raise refused("", "too large: it unpacks to over {most:,} bytes", most=MOST_UNPACKED)
        xml = b"".join(archive.read(name) for name in archive.namelist() if name.endswith(".xml"))
    formulas = _FORMULA.findall(xml) if b"<f" in xml else []
    # XlsxWriter saves 0 for every result, and asks the next program to work them out.
    stale = b'fullCalcOnLoad="1"' in xml and all(each[3] in (b"", b"0") for each in formulas)
    unsaved = [each for each in formulas if stale or not (each[3] or b't="str"' in each[2])]
    if unsaved or _BARE_FORMULA.search(xml):
        raise refused(
            ", ".join((column + line).decode() for column, line, *_ in unsaved[:9]),
            "formulas have no saved result: open the file in a spreadsheet program and save it",
        )
