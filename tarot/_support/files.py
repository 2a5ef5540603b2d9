"""Reading files as people save them, within limits, and writing them without risk of loss."""

import contextlib
import errno
import io
import json
import math
import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator
from typing import IO, AnyStr, BinaryIO, TextIO, TypeAlias, cast

from tarot._support.core import laid_out
from tarot._support.core import printable as printable
from tarot._support.json_data import Json, JsonObject, at_line, check_header
from tarot.errors import FileError, FormatError, MissingFileError, TarotError, quote, wrong_type
from tarot.messages import Composed, Message, Voice

FilePath: TypeAlias = str | os.PathLike[str]

MOST_NESTING = 16
# Options and carries may have fewer digits still, so that their scores can be read back too.
MOST_DIGITS = 200

_UP_TO_A_BRACKET = r'(?:[^][{}"]++|"(?:[^"\\]++|\\.)*+"?)*+([][{}]?)'
_ENCODINGS = {
    "utf_8": "UTF-8",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16",
    "utf_16_be": "UTF-16",
    "utf_32": "UTF-32",
}
_WIDE = ("utf_16", "utf_16_le", "utf_16_be", "utf_32")


def path_text(path: FilePath) -> str:
    """Return *path* as text, or raise if it is not a path."""
    if not isinstance(path, str | os.PathLike):
        raise wrong_type("a path", "text or a pathlib.Path", path)
    return os.fspath(path)


@contextlib.contextmanager
def naming(path: FilePath) -> Iterator[None]:
    """Make the errors of a block, the system's included, name the file that it works on."""
    source = path_text(path)
    if not source or re.search("[\0\ud800-\udc7f\udd00-\udfff]", source):
        raise FormatError(Message("{name} is not a file name", name=quote(source)))
    try:
        yield
    except FormatError as error:
        raise type(error)(error.cause, error.place, error.source or source) from error.__cause__
    except OSError as error:
        kind = MissingFileError if isinstance(error, FileNotFoundError) else FileError
        raise kind(Composed(Voice.text, str(error.strerror or error)), source=source) from error


@contextlib.contextmanager
def refusing_damage(cause: Callable[[Exception], str]) -> Iterator[None]:
    """Turn any error of a parser into a :class:`FormatError` that says *cause*.

    A warning raised as an error, a failed import and a lack of memory are not the file's fault.
    """
    try:
        yield
    except (TarotError, Warning, ImportError, MemoryError):
        raise
    except Exception as error:
        raise FormatError(cause(error)) from error


def check_size(size: int, most: int, kind: str) -> None:
    """Raise if a *kind* of document is longer than *most* bytes or characters."""
    if size > most:
        template = "too large: the limit for a {kind} is {most:,} bytes"
        raise FormatError(Message(template, kind=Message(kind), most=most))


def read_bytes(path: FilePath, most: int, kind: str) -> bytes:
    """Return a file's content, never reading more than one byte past the limit."""
    with open(path, "rb") as file:
        return read_to_end(file, most, kind)


def read_to_end(file: IO[AnyStr], most: int, kind: str) -> AnyStr:
    """Return the rest of an open *file*. One read of a pipe gives only what has come so far."""
    parts: list[AnyStr] = []
    size = 0
    while True:
        part = cast("AnyStr | None", file.read(most + 1 - size))
        if part is None:
            raise FormatError(
                Message("this stream does not block, and has not ended: read it whole first")
            )
        parts.append(part)
        check_size(size := size + len(part), most, kind)
        # A buffered file has read to its end, and a terminal would wait for a second Ctrl-D.
        if not part or (isinstance(file, io.BufferedReader) and file.isatty()):
            return part[:0].join(parts)


def as_text(content: str | bytes, most: int, kind: str) -> str:
    """Return *content* as text with no byte-order mark. It may be neither empty nor too large."""
    if not isinstance(content, str | bytes):
        raise wrong_type(f"a {kind}", "text or bytes", content)
    check_size(len(content), most, kind)
    text = (decode(content)[0] if isinstance(content, bytes) else content).lstrip("\ufeff")
    if not text.strip():
        raise FormatError(Message("the {kind} is empty", kind=Message(kind)))
    return text


def decode(content: bytes, code_page: str = "cp1252") -> tuple[str, str]:
    """Return the text of a file and the usual name of its encoding.

    Text that is not Unicode is read in *code_page*: a short file does not show which it is in.
    """
    text, codec = _decode(content, code_page)
    return text, _ENCODINGS[codec]


def _decode(content: bytes, code_page: str = "cp1252") -> tuple[str, str]:
    """Return the text of a file and Python's name for its encoding."""
    from charset_normalizer import from_bytes  # Slow to import, and most programs read no file.

    # The library judges prose, and would take a table with a rare name for mojibake. Without a
    # NUL byte the file is not UTF-16, so it judges one character: valid UTF-8 then always wins.
    has_nul = b"\0" in content
    match = from_bytes(
        content,
        cp_isolation=["utf_8", code_page, *(_WIDE if has_nul else ())],
        steps=1,
        chunk_size=512 if has_nul else 1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise FormatError(
            Message("this is not text in UTF-8, UTF-16 or Windows-1252: save it as UTF-8")
        )
    if "\0" in str(match):
        raise FormatError(Message("this is not text, or it is damaged: it holds a NUL byte"))
    return str(match), match.encoding if match.encoding in _ENCODINGS else "utf_8"


@contextlib.contextmanager
def as_stream(file: BinaryIO) -> Iterator[TextIO]:
    """Read a *file* of any length as text. Pass each piece cut from it to :func:`mended`."""
    buffered = io.BufferedReader(cast("io.RawIOBase", file), 256 * 1024)
    head = buffered.peek()
    head = head[: len(head) // 4 * 4]
    while not head[-2:].isascii():  # The sample must not end within a character.
        head = head[:-4]
    codec = _decode(head)[1].replace("cp1252", "utf_8")
    try:
        with io.TextIOWrapper(buffered, codec, "surrogateescape") as text:
            yield text
    except UnicodeError:
        cause = Message("the file mixes encodings, or is cut short: save it as UTF-8")
        raise FormatError(cause) from None


def mended(piece: str) -> str:
    """Decode a *piece* of a stream again if it was not UTF-8: joined files may mix encodings."""
    escaped = re.search("[\udc80-\udcff]", piece)
    return decode(piece.encode(errors="surrogateescape"))[0] if escaped else piece


def lines(text: str) -> list[str]:
    """Split at LF, CRLF and CR. ``str.splitlines`` also cuts at characters that names may hold."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def load_json(text: str) -> Json:
    """Parse JSON, refusing deep nesting, very long numbers and a key that comes twice."""
    refuse_commented_json(text)
    depth = 0
    for bracket in re.findall(_UP_TO_A_BRACKET, text):
        if bracket in ("[", "{"):
            depth += 1
            if depth > MOST_NESTING:
                raise too_deep()
        elif bracket:
            depth -= 1
    try:
        data: Json = json.loads(text, object_pairs_hook=_unique_keys, parse_int=_short_integer)
    except json.JSONDecodeError as error:
        template = (
            "the JSON stops short, as if truncated ({detail})"
            if depth > 0
            else "this is not valid JSON ({detail})"
        )
        place = Message("line {line}, column {column}", line=error.lineno, column=error.colno)
        raise FormatError(Message(template, detail=error.msg), place) from None
    return data


def too_deep(place: str = "") -> FormatError:
    """Build the error for a document that is nested past the limit."""
    return FormatError(Message("nested more than {most} levels deep", most=MOST_NESTING), place)


def refuse_commented_json(text: str) -> None:
    """Raise if *text* is JSON after a comment line. A parser would give a misleading error."""
    if re.match(r"\s*+(?:(?:#|//)[^\r\n]*+\s*+)++(?:\{|\[\s*+[][{])", text):
        cause = Message("this is JSON, which allows no comment: remove the comment")
        raise FormatError(cause, at_line(1))


def _unique_keys(pairs: list[tuple[str, Json]]) -> JsonObject:
    entries: JsonObject = {}
    for key, value in pairs:
        if key in entries:
            raise FormatError(Message("the key {key} is there twice", key=quote(key)))
        entries[key] = value
    return entries


def _short_integer(digits: str) -> int:
    if len(digits) > MOST_DIGITS:
        raise FormatError(Message("the number {number} is too long", number=quote(digits)))
    return int(digits)


def dump_json(data: object) -> str:
    """Return *data* as JSON that people can read: whatever fits on a line stays on one."""
    return laid_out(data)


def load_document(content: str | bytes, most: int, kind: str, newest: int) -> JsonObject:
    """Parse a *kind* of JSON document, and check its size, its format and its version."""
    return check_header(load_json(as_text(content, most, kind)), kind, newest)


def dump_document(data: object, most: int, kind: str) -> str:
    """Return the text of a JSON document, or raise if it would be too large to read back."""
    text = laid_out(data) + "\n"
    check_size(len(text.encode()), most, kind)
    return text


def shown(text: str) -> str:
    """Return a user's *text* with its control characters escaped, for a terminal."""
    controls = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]"
    return re.sub(controls, lambda mark: mark[0].encode("unicode_escape").decode(), text)


def is_same(one: FilePath | int, other: FilePath | int) -> bool:
    """Say whether two paths or descriptors are one ordinary file, or will be once it is written."""
    try:
        return os.path.samefile(one, other) and stat.S_ISREG(os.stat(one).st_mode)
    except ValueError:  # No file can have such a name.
        return False
    except OSError:
        if isinstance(one, int) or isinstance(other, int):
            return False
        return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def check_unprotected(path: FilePath) -> None:
    """Raise if *path* is a write-protected file. Root may write to any, so its mode counts too."""
    with naming(path):
        if os.path.isfile(path) and not (
            os.stat(path).st_mode & stat.S_IWUSR and os.access(path, os.W_OK)
        ):
            raise PermissionError(errno.EACCES, Message("the file is write-protected"))


def write(path: FilePath, content: str | bytes | Iterable[str]) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole."""
    with naming(path):
        parts = [content] if isinstance(content, str | bytes) else content
        raw = (part.encode() if isinstance(part, str) else part for part in parts)
        if os.path.exists(path) and not os.path.isfile(path):  # A pipe or a device.
            with open(path, "wb") as file:
                file.writelines(raw)
            return
        check_unprotected(path)  # A rename asks only for the right to write in the folder.
        target = os.path.realpath(path)
        # The target's own name may already be as long as a name can be.
        draft = os.path.join(os.path.dirname(target), f".tarot-{os.urandom(8).hex()}.tmp")
        try:
            with open(draft, "xb") as file:
                if os.path.exists(target):  # A private file stays private.
                    os.chmod(draft, os.stat(target).st_mode)
                file.writelines(raw)
            os.replace(draft, target)
        finally:
            with contextlib.suppress(FileNotFoundError):
                os.remove(draft)
