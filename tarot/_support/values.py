"""An option's value as people type it, in a record, an ending, a sheet or a command."""

import json
import re
from typing import Final

from tarot._support import files
from tarot._support.json_data import Json
from tarot.errors import FormatError, quote
from tarot.messages import Message

_WORD: Final = r"[a-z][a-z0-9-]*"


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
