"""Records of deals, in JSON and in text that a person can type."""

import io
from collections.abc import Iterable, Iterator, Mapping
from typing import cast

from tarot._support import files
from tarot.errors import wrong_type
from tarot.game import MoveT, State, Variant
from tarot.records import stream, text_format
from tarot.records.record import MOST_BYTES, Record, StateT, from_data, set_origin, to_data

__all__ = [
    "Record", "parse", "parse_all", "read", "read_all", "to_json", "to_text", "write", "write_all",
]  # fmt: skip


def to_json(game: State | Record, tags: Mapping[str, str] | None = None) -> str:
    """Return a state or a record as JSON, with any further *tags*."""
    return files.dump_document(to_data(Record.of(game, tags)), MOST_BYTES, "record")


def to_text(game: State | Record, tags: Mapping[str, str] | None = None) -> str:
    """Return a state or a record as text, with any further *tags*."""
    text = text_format.write(Record.of(game, tags))
    files.check_size(len(text.encode()), MOST_BYTES, "record")
    return text


def write(
    path: files.FilePath, game: State | Record, tags: Mapping[str, str] | None = None
) -> None:
    """Save a state or a record: as JSON if *path* ends in ``.json``, and otherwise as text.

    The file is replaced in one step, so a failure leaves the old one whole. A write-protected
    file raises a :class:`~tarot.FileError`.
    """
    files.write(path, (to_json if _is_json(path) else to_text)(game, tags))


def write_all(path: files.FilePath, games: Iterable[State | Record]) -> None:
    """Save many states or records in one file, as :func:`write` does, holding one at a time."""
    if isinstance(games, str) or not isinstance(games, Iterable):
        raise wrong_type("games", "an iterable of states or records", games)
    as_json = _is_json(path)

    def parts() -> Iterator[str]:
        yield "[\n" if as_json else ""
        for number, game in enumerate(games):
            if number:
                yield ",\n" if as_json else "\n"
            yield to_json(game).rstrip() if as_json else to_text(game)
        yield "\n]\n" if as_json else ""

    files.write(path, parts())


def parse(
    content: str | bytes, *, variant: Variant[MoveT, StateT] | None = None
) -> Record[MoveT, StateT]:
    """Read a record in either format. Its moves are checked by :meth:`Record.replay`.

    Give *variant* for a game that is not in the registry, or to insist on one game and so give
    the record its types. The options are the record's own.
    """
    text = files.as_text(content, MOST_BYTES, "record")
    files.refuse_commented_json(text)
    if text.lstrip()[0] in "{[":
        return cast("Record[MoveT, StateT]", from_data(files.load_json(text), variant))
    return cast("Record[MoveT, StateT]", text_format.read(text, variant))


def read(
    path: files.FilePath, *, variant: Variant[MoveT, StateT] | None = None
) -> Record[MoveT, StateT]:
    """Read a record from a file, as :func:`parse` does."""
    with files.naming(path):
        record = parse(files.read_bytes(path, MOST_BYTES, "record"), variant=variant)
    set_origin(record, files.path_text(path))
    return record


def parse_all(
    content: str | bytes, *, variant: Variant[MoveT, StateT] | None = None
) -> Iterator[Record[MoveT, StateT]]:
    """Yield each record of *content* in turn: records one after another, or a JSON list of them."""
    if not isinstance(content, str | bytes):
        raise wrong_type("content", "text or bytes", content)
    raw = content if isinstance(content, bytes) else files.printable(content).encode()
    return stream.records(io.BytesIO(raw), variant, "")


def read_all(
    path: files.FilePath, *, variant: Variant[MoveT, StateT] | None = None
) -> Iterator[Record[MoveT, StateT]]:
    """Yield each record of a file, as :func:`parse_all` does, holding one at a time."""
    with files.naming(path), open(path, "rb") as file:
        yield from stream.records(file, variant, files.path_text(path))


def _is_json(path: files.FilePath) -> bool:
    return files.path_text(path).lower().endswith(".json")
