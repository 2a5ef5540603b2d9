"""Many records in one file, cut apart as it is read."""

import re
from collections.abc import Iterator
from typing import Any, BinaryIO, Final, TextIO, final

from tarot._support import files
from tarot.errors import FormatError
from tarot.game import Variant
from tarot.records import json_format, text_format
from tarot.records.record import MOST_BYTES, Record

# Files that were joined each bring their byte-order mark.
_GAP: Final = re.compile(r"(?:[\s\ufeff]++|#.*+\n)*+")
_END: Final = re.compile(r"(?im)^[^\S\n]*+end[^\S\n]*+(?:#.*+)?$")
_BRACES: Final = re.compile(r'"(?:[^"\\]|\\.)*+"?|[{}]')


def records(file: BinaryIO, variant: Variant[Any] | None, source: str) -> Iterator[Record]:
    """Yield the records of *file*. An error names the record, and the line where it can."""
    for number, (line, text) in enumerate(_pieces(file), 1):
        place = f"record {number}"
        try:
            files.check_size(len(text), MOST_BYTES, "record")
            text = files.mended(text)
            if text[0] == "{":
                place += f" (from line {line})"
                record = json_format.read(text, variant)
            else:
                record = text_format.read(text, variant, line)
        except FormatError as error:
            place = ", ".join(filter(None, (place, error.place)))
            raise FormatError(error.cause, place) from error.__cause__
        # It is not yet anyone else's, and a copy would check every move again.
        lines = [f"{place}, {each}" for each in record._places] or [place] * len(record.moves)
        object.__setattr__(record, "_places", tuple(lines))
        object.__setattr__(record, "_source", source)
        yield record


def _pieces(file: BinaryIO) -> Iterator[tuple[int, str]]:
    with files.as_stream(file) as text:
        yield from _Cutter(text).pieces()


@final
class _Cutter:
    """Holds enough of a file that the longest record fits."""

    def __init__(self, file: TextIO) -> None:
        self._file, self._text, self._at, self._line = file, "", 0, 1

    def pieces(self) -> Iterator[tuple[int, str]]:
        """Yield the text of each record, with the line that it starts on."""
        in_list = False
        while first := self._next_character():
            if first in ("]," if in_list else "["):
                in_list = first != "]"
                self._take(self._at + 1)
            else:
                yield self._line, self._take(self._end(first))
        if in_list:
            raise FormatError("the JSON list stops short, as if truncated")

    def _next_character(self) -> str:
        while True:
            if len(self._text) - self._at <= MOST_BYTES:
                self._text, self._at = self._text[self._at :] + self._file.read(2 * MOST_BYTES), 0
            gap = _GAP.match(self._text, self._at)
            if gap is None or not self._take(gap.end()):
                break
        rest = self._text[self._at : self._at + 1]
        # A comment that no line end follows is the last of the file, or past the limit.
        return "" if rest == "#" and len(self._text) - self._at <= MOST_BYTES else rest

    def _end(self, first: str) -> int:
        """Return where the record ends; if it does not, its reader will say what is wrong."""
        limit = min(len(self._text), self._at + MOST_BYTES + 1)
        if first != "{":
            found = _END.search(self._text, self._at, limit)
            return limit if found is None else found.end()
        depth = 0
        for token in _BRACES.finditer(self._text, self._at, limit):
            depth += (token[0] == "{") - (token[0] == "}")
            if not depth:
                return token.end()
        return limit

    def _take(self, end: int) -> str:
        piece, self._at = self._text[self._at : end], end
        self._line += piece.count("\n")
        return piece
