"""Many records in one file, cut apart as it is read."""

import contextlib
import re
from collections.abc import Iterator
from typing import BinaryIO, Final, NamedTuple, TextIO, cast, final

import attrs

from tarot._support import files, json_data
from tarot.errors import FormatError
from tarot.game import MoveT, Variant
from tarot.messages import Message
from tarot.records import text_format
from tarot.records.record import MOST_BYTES, Record, StateT, from_data, set_origin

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


def records(
    file: BinaryIO, variant: Variant[MoveT, StateT] | None, source: str
) -> Iterator[Record[MoveT, StateT]]:
    """Yield the records of *file*. An error names the record, and the line where it can."""
    with files.as_stream(file) as stream:
        for number, (line, text, before, after) in enumerate(_Cutter(stream).pieces(), 1):
            template = "record {number} (from line {line})" if text[0] == "{" else "record {number}"
            place = Message(template, number=number, line=line)
            try:
                record = _read(text, line, variant)
            except FormatError as error:
                raise json_data.inside(place, error) from error.__cause__
            if "#" in before or "#" in after:
                record = _with_comments(record, before, after)
            set_origin(record, source, place)
            yield cast("Record[MoveT, StateT]", record)


def _read(text: str, first_line: int, variant: Variant | None) -> Record:
    files.check_size(len(text), MOST_BYTES, "record")
    text = files.mended(text)
    if text[0] == "{":
        return from_data(files.load_json(text), variant)
    return text_format.read(text, variant, first_line)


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


@final
class _Cutter:
    """Cuts a stream into records. It buffers just enough text for the longest record."""

    def __init__(self, file: TextIO) -> None:
        self._file, self._text, self._at, self._line = file, "", 0, 1
        self._in_list = False

    def pieces(self) -> Iterator[_Piece]:
        """Yield each record. A comment goes to the next, unless it touches only the last."""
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
            raise FormatError(Message("the JSON list stops short, as if truncated"))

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
            # A comment with no line end is the last line of the file, unless it is too long.
            elif first == "#" and len(self._text) - self._at <= MOST_BYTES:
                end = len(self._text)
            else:
                return "".join(parts)
            piece = self._take(end)
            # A long run of blank lines takes no memory.
            parts.append(piece if "#" in piece else "\n" * min(piece.count("\n"), 2))

    def _end(self, first: str) -> int:
        """Return where the record ends, or the size limit if it has no end."""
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
