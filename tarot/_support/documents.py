"""Reading the TOML or JSON of a spread, a table of keywords, a reading or a deck."""

import re
import tomllib
from collections.abc import Callable
from typing import Final, TypeVar

from tarot._support import files
from tarot._support.json_data import Json, at_line
from tarot.errors import FormatError
from tarot.messages import Message

MOST_BYTES: Final = 1_000_000

_T = TypeVar("_T")

# JSON behind a comment is still JSON, and its error should say so.
_JSON_START: Final = re.compile(r"(?:\s|(?:#|//|/\*|```).*)*+(?:\[\s*)?\{")
# Strings and comments are matched only to be skipped.
_TOML_TOKEN: Final = re.compile(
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
    if _JSON_START.match(text):
        return files.load_json(text)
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
    for token in _TOML_TOKEN.finditer(text):
        mark = token[0]
        brackets += (mark in "[{") - (mark in "]}")
        dots = 0 if mark in "=,\n" else dots + (mark == ".")
        if brackets + dots > files.MOST_NESTING:
            raise files.too_deep(at_line(text.count("\n", 0, token.start()) + 1))
