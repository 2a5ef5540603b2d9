"""What people type: documents in TOML or JSON, such as a spread, and the values of options."""

import json
import re
from collections.abc import Callable
from typing import Final, TypeVar

from tarot._support import files
from tarot._support.json_data import Json, at_line
from tarot.errors import FormatError, quote
from tarot.messages import Message

MOST_BYTES: Final = 1_000_000

_T = TypeVar("_T")

_WORD: Final = r"[a-z][a-z0-9-]*"
# JSON behind a comment is still JSON, and its error should say so.
_JSON_START: Final = r"(?:\s|(?:#|//|/\*|```).*)*+(?:\[\s*)?\{"
# Strings and comments are matched only to be skipped.
_TOML_TOKEN: Final = (
    r'''"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?|'''
    r"""'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#.*|[][{}.=,\n]"""
)


def read(path: files.FilePath, kind: str, parse: Callable[[bytes], _T]) -> _T:
    """Give a file's content to *parse*, and have any error name the file."""
    with files.naming(path):
        return parse(files.read_bytes(path, MOST_BYTES, kind))


def text_of(content: str | bytes, kind: str) -> str:
    """Return the text of a *kind* of document, with LF for its line ends."""
    return "\n".join(files.lines(files.as_text(content, MOST_BYTES, kind)))


def load(content: str | bytes, kind: str) -> Json:
    """Parse a document as JSON if it starts as JSON does, and otherwise as TOML."""
    text = text_of(content, kind)
    if re.match(_JSON_START, text):
        return files.load_json(text)
    import tomllib  # Slow to import, and records do without it.

    _check_nesting(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        detail, _, place = str(error).removesuffix(")").rpartition(" (at ")
        if numbers := re.fullmatch(r"line (\d+), column (\d+)", place):
            place = Message("line {line}, column {column}", line=numbers[1], column=numbers[2])
        cause = Message("this is not valid TOML ({detail})", detail=detail)
        raise FormatError(cause, place) from None
    except ValueError:  # Python refuses to read the longest integers.
        raise FormatError(Message("a number is too long")) from None


def _check_nesting(text: str) -> None:
    """Refuse the brackets that would overflow tomllib's stack, and the keys that would stall it."""
    brackets = dots = 0
    for token in re.finditer(_TOML_TOKEN, text):
        mark = token[0]
        brackets += (mark in "[{") - (mark in "]}")
        dots = 0 if mark in "=,\n" else dots + (mark == ".")
        if brackets + dots > files.MOST_NESTING:
            raise files.too_deep(at_line(text.count("\n", 0, token.start()) + 1))


def write_value(value: object) -> str:
    """Return an option's value in the plainest text that reads back the same."""
    for text in (str(value), " ".join(map(str, value)) if isinstance(value, list) else ""):
        if re.fullmatch(r"[a-z0-9][a-z0-9 -]*", text) and read_value(text) == value:
            return text
    return json.dumps(value)


def read_value(text: str) -> Json:
    """Read an option's value: JSON, a bare word, or several of those for a list."""
    text = text.strip()
    if text.startswith(("[", "{", '"')):
        return read_json(text)
    words = [
        word
        if re.fullmatch(_WORD, word) and word not in ("null", "true", "false")
        else _number(word)
        for word in text.lower().replace(",", " ").split()
    ]
    if not words:
        raise FormatError(Message("the value is missing"))
    return words[0] if len(words) == 1 else words


def read_json(text: str) -> Json:
    """Read JSON that is part of a line."""
    try:
        return files.load_json(text)
    except FormatError as error:
        raise FormatError(error.cause) from None  # Its own "line 1" is not the record's.


def _number(word: str) -> Json:
    try:
        return files.load_json(word)
    except FormatError:
        cause = Message("{word} is neither a word nor a number", word=quote(word))
        raise FormatError(cause) from None
