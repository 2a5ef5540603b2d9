"""Records of deals, in JSON and in text that a person can type."""

from collections.abc import Mapping
from typing import Any

import attrs

from tarot._support import files
from tarot.errors import FormatError
from tarot.game import State, Variant
from tarot.records import json_format, text_format
from tarot.records.record import MOST_BYTES, Record

__all__ = ["Record", "parse", "read", "to_json", "to_text", "write"]


def to_json(game: State[Any] | Record, tags: Mapping[str, str] | None = None) -> str:
    """Return a state or a record as JSON, with any further *tags*."""
    return _readable(json_format.write(Record.of(game, tags)))


def to_text(game: State[Any] | Record, tags: Mapping[str, str] | None = None) -> str:
    """Return a state or a record as text, with any further *tags*."""
    return _readable(text_format.write(Record.of(game, tags)))


def write(
    path: files.FilePath, game: State[Any] | Record, tags: Mapping[str, str] | None = None
) -> None:
    """Save a state or a record: as JSON if *path* ends in ``.json``, and otherwise as text.

    The file is replaced in one step, so a failure leaves the old one whole.
    """
    as_json = files.path_text(path).lower().endswith(".json")
    files.write(path, (to_json if as_json else to_text)(game, tags))


def parse(content: str | bytes, *, variant: Variant[Any] | None = None) -> Record:
    """Read a record in either format. Its moves are checked by :meth:`Record.replay`.

    Give *variant* for a game that is not in the registry.
    """
    text = files.as_text(content, MOST_BYTES, "record")
    if not text.strip():
        raise FormatError("the record is empty")
    files.refuse_commented_json(text)
    reader = json_format if text.lstrip()[0] in "{[" else text_format
    record: Record = reader.read(text, variant)
    return record


def read(path: files.FilePath, *, variant: Variant[Any] | None = None) -> Record:
    """Read a record from a file, as :func:`parse` does."""
    with files.naming(path):
        record = parse(files.read_bytes(path, MOST_BYTES, "record"), variant=variant)
    return attrs.evolve(record, source=files.path_text(path))


def _readable(text: str) -> str:
    """Refuse to write what could not be read back."""
    files.check_size(len(text.encode()), MOST_BYTES, "record")
    return text
