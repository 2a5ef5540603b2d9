"""A journal: many readings in one file, each a line of JSON; and counts of their cards."""

import contextlib
import datetime
import json
import os
import stat
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Final, Literal, final

import attrs

from tarot._support import documents, files, json_data
from tarot.cards import Card, Suit
from tarot.errors import FormatError, unknown_name
from tarot.messages import Message, joined
from tarot.names import Arcanum
from tarot.spreads.meanings import SUITS, card_key
from tarot.spreads.reading import Reading, from_data, to_data
from tarot.spreads.table import from_the_pack, in_laid_order
from tarot.spreads.text import check_argument, find_date

_VERSION: Final = 1
_HEADER: Final = b'{"format": "tarot-journal", "version": 1}\n'
_LONGEST_LINE: Final = documents.MOST_BYTES
# A power cut can leave zeros where the end of a file was to be.
_BLANK: Final = b" \t\r\n\0"
_PERIODS: Final[dict[str, Callable[[datetime.date], str]]] = {
    "day": datetime.date.isoformat,
    "week": lambda date: "{:04}-W{:02}".format(*date.isocalendar()),
    "month": lambda date: date.isoformat()[:7],
    "year": lambda date: date.isoformat()[:4],
}


@final
@attrs.frozen(kw_only=True)
class Counts:
    """How often the cards came up. A significator and a computed card are not counted."""

    readings: int
    """How many readings were counted."""
    total: int
    """How many cards they had."""
    cards: Mapping[Arcanum | Card, int] = attrs.field(hash=False)
    """Each card that came up, the commonest first. A major goes by its picture, not its number."""
    suits: Mapping[Suit, int] = attrs.field(hash=False)
    """How many were of each of the four suits."""
    majors: int
    """How many were majors."""
    reversed: int
    """How many were reversed."""


@final
class Journal:
    """The journal at *path*, which the first :meth:`add` creates. Iterating gives its readings."""

    def __init__(self, path: files.FilePath) -> None:
        with files.naming(path):
            self._name = files.path_text(path)
            self._path = Path(path).absolute()  # The working directory may change.

    def add(self, reading: Reading) -> Reading:
        """Append *reading*, and return it. A reading with no date is given today's.

        It is on the disk when this returns. Earlier readings are never rewritten, so a crash, a
        full disk or another process cannot harm them. A file that is not a journal is refused.
        """
        check_argument("reading", reading, Reading)
        if reading.date is None:
            reading = attrs.evolve(reading, date=datetime.date.today())
        with files.naming(self._name):
            line = _to_line(reading)
            with self._opened(os.O_RDWR | os.O_CREAT | os.O_APPEND) as file, _locked(file):
                _append(file, _check_start(file) + line)
                _sync_folder(self._path)
        return reading

    def check(self) -> None:
        """Raise if the file is not a journal or cannot be added to. Nothing is written."""
        with files.naming(self._name):
            if self._path.exists() or not self._path.parent.is_dir():
                with self._opened(os.O_RDWR) as file, _locked(file):
                    _check_start(file)

    def __iter__(self) -> Iterator[Reading]:
        return self.readings()

    def readings(
        self, since: datetime.date | str | None = None, until: datetime.date | str | None = None
    ) -> Iterator[Reading]:
        """Yield the readings in the order that they were added, from one date to another.

        Both dates are included. A line that a crash cut short is skipped with a ``UserWarning``;
        any other damage is a :exc:`~tarot.FormatError` that names the line.
        """
        first, last = find_date(since) or datetime.date.min, find_date(until) or datetime.date.max
        return (each for each in self._read() if each.date and first <= each.date <= last)

    def counts(
        self, since: datetime.date | str | None = None, until: datetime.date | str | None = None
    ) -> Counts:
        """Count the cards and the suits of the readings from one date to another."""
        return _count(map(_drawn, self.readings(since, until)))

    def counts_by(
        self,
        period: Literal["day", "week", "month", "year"],
        since: datetime.date | str | None = None,
        until: datetime.date | str | None = None,
    ) -> dict[str, Counts]:
        """Return the :meth:`counts` of each *period* that has a reading, the earliest first.

        The keys are as in ``"2027-03-21"``, ``"2027-W11"``, ``"2027-03"`` and ``"2027"``.
        """
        if not isinstance(period, str) or period not in _PERIODS:
            raise unknown_name("period", period, _PERIODS)
        groups: dict[str, list[list[tuple[Arcanum | Card, bool]]]] = {}
        for reading in self.readings(since, until):
            if reading.date:
                groups.setdefault(_PERIODS[period](reading.date), []).append(_drawn(reading))
        return {key: _count(groups[key]) for key in sorted(groups)}

    def __repr__(self) -> str:
        return f"Journal({self._name!r})"

    @contextlib.contextmanager
    def _opened(self, flags: int) -> Iterator[int]:
        if self._path.exists() and not stat.S_ISREG(self._path.stat().st_mode):
            raise FormatError(Message("a journal must be an ordinary file"))
        if flags & os.O_RDWR:
            files.check_unprotected(self._path)
        if sys.platform == "win32":
            flags |= os.O_BINARY
        file = os.open(self._path, flags, 0o600)  # A journal is private.
        try:
            yield file
        finally:
            os.close(file)

    def _read(self) -> Iterator[Reading]:
        with files.naming(self._name), self._opened(os.O_RDONLY) as file:
            with _locked(file):  # Read only up to the present size, so never a half-written line.
                _check_start(file)
                left = os.fstat(file).st_size
            with open(file, "rb", closefd=False) as lines:
                lines.seek(number := 0)
                while line := lines.readline(min(left, _LONGEST_LINE + 1)):
                    left, number = left - len(line), number + 1
                    if (reading := self._read_line(line, json_data.at_line(number))) is not None:
                        yield reading

    def _read_line(self, line: bytes, place: str) -> Reading | None:
        text = _text_of(line)
        try:
            files.check_size(len(line), _LONGEST_LINE, "reading")
            return _from_line(files.mended(text)) if text else None
        except FormatError as error:
            if len(line) <= _LONGEST_LINE and _is_cut_short(text):
                cause = "this reading was cut short as it was written, and is skipped"
                warnings.warn(f"{self._name}: {place}: {cause}", stacklevel=4)
                return None
            inside = error.place.removeprefix("line 1, ")
            raise FormatError(error.cause, joined(", ", (place, inside))) from None


def _to_line(reading: Reading) -> bytes:
    # Keep only the user's texts for the cards on the table: all 78 would be most of every line.
    keys = {card_key(drawn.picture) for drawn in in_laid_order(reading)}.union(SUITS.values())
    data = to_data(reading)
    data["keywords"] = {key: sides for key, sides in data["keywords"].items() if key in keys}
    data["meanings"] = reading.meanings._only(keys).to_data()
    line = (files.printable(json.dumps(data, ensure_ascii=False)) + "\n").encode()
    files.check_size(len(line), _LONGEST_LINE, "reading")
    return line


def _from_line(text: str) -> Reading | None:
    """Return a line's reading, or ``None`` for a header: journals may have been joined."""
    data = files.load_json(text)
    if isinstance(data, dict) and data.get("format") == "tarot-journal":
        json_data.check_header(data, "journal", _VERSION)
        return None
    reading = from_data(data)
    if reading.date is None:
        raise FormatError(Message('a reading in a journal needs a "date"'))
    return reading


def _text_of(line: bytes) -> str:
    return line.strip(_BLANK).decode(errors="surrogateescape").lstrip("\ufeff")


def _is_cut_short(text: str) -> bool:
    """Say whether *text* is the start of a JSON object, with no fault but that it stops."""
    if not text.startswith("{"):
        return False
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        # For an unfinished string, escape or word, the parser points at its start.
        rest = text[error.pos :]
        return error.msg.startswith("Unterminated") or not set(rest) & set('",]}')
    except (ValueError, RecursionError):  # A journal never has such long numbers or nesting.
        pass
    return False


def _check_start(file: int) -> bytes:
    """Check that *file* is a journal, and return what must be written before a new line."""
    os.lseek(file, 0, os.SEEK_SET)
    head, size = os.read(file, 4096), os.fstat(file).st_size
    if _HEADER.startswith(head):  # Empty, or cut short as it was created.
        return _HEADER[size:]
    first = _text_of(head.lstrip(_BLANK).partition(b"\n")[0])
    if not first and size == len(head):
        return b"\n" + _HEADER
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise FormatError(Message("a journal is in UTF-8, and this file is in UTF-16"))
    if first.startswith(_HEADER.decode().replace("\n", "\r")):
        raise FormatError(Message("this journal's lines end in CR alone: save it with LF or CRLF"))
    try:
        header = files.load_json(first)
    except FormatError:
        header = None
    if not isinstance(header, dict) or header.get("format") != "tarot-journal":
        template = "this is not a journal, whose first line is {header}"
        raise FormatError(Message(template, header=_HEADER.decode().strip()))
    json_data.check_header(header, "journal", _VERSION)
    os.lseek(file, -1, os.SEEK_END)
    # Keep a last line that has no line end: a person may have edited it.
    return b"" if os.read(file, 1) == b"\n" else b"\n"


def _append(file: int, content: bytes) -> None:
    size = os.fstat(file).st_size
    try:
        while content:
            content = content[os.write(file, content) :]
        os.fsync(file)
    except BaseException:
        with contextlib.suppress(OSError):
            os.ftruncate(file, size)
        raise


if sys.platform == "win32":
    import msvcrt

    @contextlib.contextmanager
    def _locked(file: int) -> Iterator[None]:
        def lock(mode: int) -> None:
            os.lseek(file, 2**31 - 2, os.SEEK_SET)  # A locked byte cannot be read: take a far one.
            msvcrt.locking(file, mode, 1)

        lock(msvcrt.LK_LOCK)
        try:
            yield
        finally:
            lock(msvcrt.LK_UNLCK)

    def _sync_folder(path: Path) -> None:
        """Do nothing: Windows cannot open a folder."""

else:
    import fcntl

    @contextlib.contextmanager
    def _locked(file: int) -> Iterator[None]:
        """Wait until nobody else is adding to *file*. The system frees the lock after a crash."""
        writes = fcntl.fcntl(file, fcntl.F_GETFL) & os.O_RDWR
        fcntl.flock(file, fcntl.LOCK_EX if writes else fcntl.LOCK_SH)
        try:
            yield
        finally:
            fcntl.flock(file, fcntl.LOCK_UN)

    def _sync_folder(path: Path) -> None:
        """Flush the folder too, so that a new journal survives a power cut."""
        with contextlib.suppress(OSError):
            folder = os.open(path.resolve().parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def _drawn(reading: Reading) -> list[tuple[Arcanum | Card, bool]]:
    return [(drawn.picture, drawn.reversed) for drawn in from_the_pack(reading)]


def _count(readings: Iterable[list[tuple[Arcanum | Card, bool]]]) -> Counts:
    cards: Counter[Arcanum | Card] = Counter()
    count = turned = 0
    for laid in readings:
        cards.update(picture for picture, _ in laid)
        count, turned = count + 1, turned + sum(upside_down for _, upside_down in laid)
    suits = dict.fromkeys(Suit, 0)
    for picture, times in cards.items():
        if isinstance(picture, Card) and picture.suit is not None:
            suits[picture.suit] += times
    return Counts(
        readings=count,
        total=cards.total(),
        cards=Counter(dict(cards.most_common())),
        suits=suits,
        majors=cards.total() - sum(suits.values()),
        reversed=turned,
    )
