"""Many records in one file, cut apart as it is read."""

import contextlib
import re
from collections.abc import Iterator
from typing import BinaryIO, Final, NamedTuple, TextIO, final

import attrs

from tarot._support import files
from tarot.errors import FormatError
from tarot.game import Variant
from tarot.records import json_format, text_format
from tarot.records.record import MOST_BYTES, Record

# Files that were joined each bring their byte-order mark.
_GAP: Final = re.compile(r"(?:[\s\ufeff]++|#.*+\n)++")
_BLANK_LINE: Final = re.compile(r"\n[^\S\n]*+\n")
_END: Final = re.compile(r"(?im)^[^\S\n]*+end[^\S\n]*+(?:#.*+)?$")
_BRACES: Final = re.compile(r'"(?:[^"\\]|\\.)*+"?|[{}]')


class _Piece(NamedTuple):
    """The text of a record, the line that it starts on, and the comments on either side."""

    line: int
    text: str
    before: str
    after: str


def records(file: BinaryIO, variant: Variant | None, source: str) -> Iterator[Record]:
    """Yield the records of *file*. An error names the record, and the line where it can."""
    for number, (line, text, before, after) in enumerate(_pieces(file), 1):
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
        if "#" in before or "#" in after:
            record = _with_comments(record, before, after)
        # It is not yet anyone else's, and a copy would check every move again.
        lines = [f"{place}, {each}" for each in record._places] or [place] * len(record.moves)
        object.__setattr__(record, "_places", tuple(lines))
        object.__setattr__(record, "_source", source)
        yield record


def _with_comments(record: Record, before: str, after: str) -> Record:
    """Add the comments that stand *before* a record to number 0, and those *after* to its last."""
    comments, last = dict(record.comments), len(record.moves)
    comments[0] = "\n".join([*_comments_in(before), comments.get(0, "")]).strip()
    comments[last] = "\n".join([comments.get(last, ""), *_comments_in(after)])
    return attrs.evolve(record, comments=comments)


def _comments_in(gap: str) -> list[str]:
    with contextlib.suppress(FormatError):  # Bytes that are no text are kept as escapes.
        gap = files.mended(gap)
    return [text_format.comment_on(line) for line in files.lines(gap) if "#" in line]


def _pieces(file: BinaryIO) -> Iterator[_Piece]:
    with files.as_stream(file) as text:
        yield from _Cutter(text).pieces()


@final
class _Cutter:
    """Holds enough of a file that the longest record fits."""

    def __init__(self, file: TextIO) -> None:
        self._file, self._text, self._at, self._line = file, "", 0, 1
        self._in_list = False

    def pieces(self) -> Iterator[_Piece]:
        """Yield each record. A comment is the next one's, unless it touches only the one before."""
        before = self._gap()
        while first := self._text[self._at : self._at + 1]:
            line, text = self._line, self._take(self._end(first))
            gap, cut = self._gap(), None
            if self._at < len(self._text):
                blank = _BLANK_LINE.search(gap)
                cut = blank.start() if blank else max(gap.find("\n"), 0)
            yield _Piece(line, text, before, gap[:cut])
            before = gap[cut:]
        if self._in_list:
            raise FormatError("the JSON list stops short, as if truncated")

    def _gap(self) -> str:
        """Take all that comes before the next record: spaces, comments and a list's marks."""
        parts: list[str] = []
        while True:
            if len(self._text) - self._at <= MOST_BYTES:
                self._text, self._at = self._text[self._at :] + self._file.read(2 * MOST_BYTES), 0
            first = self._text[self._at : self._at + 1]
            if gap := _GAP.match(self._text, self._at):
                end = gap.end()
            elif first and first in ("]," if self._in_list else "["):
                self._in_list, end = first != "]", self._at + 1
            # A comment that no line end follows is the last of the file, or past the limit.
            elif first == "#" and len(self._text) - self._at <= MOST_BYTES:
                end = len(self._text)
            else:
                return "".join(parts)
            piece = self._take(end)
            # A long run of blank lines takes no memory.
            parts.append(piece if "#" in piece else "\n" * min(piece.count("\n"), 2))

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
