"""The parts of writing and reading JSON that run for every card and move. Compiled."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from types import MappingProxyType
from typing import Any, Final, TypeVar, final

import attrs

from tarot.cards.card import BY_CODE, CODES, Card
from tarot.cards.core import CardSet, unpack

_MoveT = TypeVar("_MoveT")

SPARSE: Final[Mapping[str, bool]] = MappingProxyType({"tarot.sparse": True})

_CARD: Final[object] = Card
_CODES: Final = CODES
_BY_CODE: Final = BY_CODE
_WIDTH: Final = 120
_MOST_TEXTS: Final = 4096


@final
class _Shape:
    """How the instances of one class are written."""

    def __init__(self, kind: type) -> None:
        self.is_enum: Final = issubclass(kind, Enum)
        self.is_tuple: Final = issubclass(kind, tuple)
        self.has_fields: Final[bool] = attrs.has(kind)
        fields = attrs.fields(kind) if self.has_fields else ()
        self.names: Final[list[str]] = [field.name for field in fields if field.init]
        self.sparse: Final = [field for field in fields if field.metadata == SPARSE]


_shapes: Final[dict[object, _Shape]] = {}


def _shape_of(kind: type) -> _Shape:
    shape = _shapes.get(kind)
    if shape is None:
        shape = _shapes[kind] = _Shape(kind)
    return shape


def sparse(cls: type) -> list[str]:
    """Return the names of the attrs fields of *cls* that are marked as :data:`SPARSE`."""
    return [field.name for field in _shape_of(cls).sparse]


def to_data(value: Any) -> Any:
    """Return *value* as JSON values: cards as their codes, other enums as their values."""
    kind = type(value)
    if kind is _CARD:
        return _CODES[value._value_]
    if value is None or kind is int or kind is str:
        return value
    if kind is tuple:
        items: tuple[object, ...] = value
        return [to_data(item) for item in items]
    if isinstance(value, CardSet):
        return [_CODES[card._value_] for card in unpack(value._masks[0], value._masks[1])]
    shape = _shape_of(kind)
    if shape.is_enum:
        return value._value_
    if shape.is_tuple:
        return to_data(tuple(value))
    if not shape.has_fields:
        return value
    data = {name: to_data(getattr(value, name)) for name in shape.names}
    for field in shape.sparse:
        if getattr(value, field.name) == field.default:
            del data[field.name]
    return data


def fields_data(value: object, names: Iterable[str], ready: dict[str, Any]) -> dict[str, Any]:
    """Return the attributes that have these *names* as JSON values, unless they are *ready*."""
    return {name: ready[name] if name in ready else to_data(getattr(value, name)) for name in names}


# The text of each built-in move, by the move's id: hashing a move is as slow as making its text.
# The move is kept beside its text, so that no other object can take its id.
_texts: Final[dict[int, tuple[str, object]]] = {}


def text_of(move: Any) -> str:
    """Return ``str(move)``."""
    if type(move) is _CARD:
        value: int = move._value_
        return _CODES[value]
    known = _texts.get(id(move))
    if known is not None:
        return known[0]
    text = str(move)
    if type(move).__module__.startswith("tarot."):
        if len(_texts) >= _MOST_TEXTS:
            _texts.clear()
        _texts[id(move)] = text, move
    return text


def moves_data(moves: Iterable[tuple[object, object]]) -> list[list[Any]]:
    """Return each move as its seat and its text. A hidden move stays None."""
    return [[seat, None if move is None else text_of(move)] for seat, move in moves]


def read_steps(
    steps: list[Any],
    players: int,
    known: dict[str, _MoveT],
    read_any: Callable[[int, object], tuple[int, _MoveT]],
) -> tuple[tuple[int, _MoveT], ...]:
    """Invert :func:`moves_data`, for the moves that are *known* by their text.

    Any other step is passed, with its index, to *read_any*, which may refuse it.
    """
    read: list[tuple[int, _MoveT]] = []
    for step in steps:
        if isinstance(step, list) and len(step) == 2:
            seat, text = step[0], step[1]
            if type(seat) is int and 0 <= seat < players and type(text) is str and text in known:
                read.append((seat, known[text]))
                continue
        read.append(read_any(len(read), step))
    return tuple(read)


def is_exactly(given: object, ours: object) -> bool:
    """Say whether two JSON values are the same. Unlike ``==``, it tells 1 from true."""
    if type(given) is not type(ours):
        return False
    if isinstance(given, dict) and isinstance(ours, dict):
        return len(given) == len(ours) and all(
            key in given and is_exactly(given[key], ours[key]) for key in ours
        )
    if isinstance(given, list) and isinstance(ours, list):
        return len(given) == len(ours) and all(
            is_exactly(given[n], ours[n]) for n in range(len(ours))
        )
    return given == ours


def codes_in(text: str) -> list[str]:
    """Return the codes of the cards that a move's *text* names, in order."""
    return [word for word in text.upper().split() if word in _BY_CODE]


def laid_out(data: object) -> str:
    """Return *data* as JSON text in which whatever fits on a line stays on one."""
    import json  # Slow to import, and a game can be played without it.

    return _Layout(json.encoder.encode_basestring, json.JSONEncoder(ensure_ascii=False).encode).of(
        data, "", 0
    )


@final
class _Layout:
    """Breaks JSON into lines. *quote* writes a string, and *encode* any value."""

    def __init__(self, quote: Callable[[str], str], encode: Callable[[object], str]) -> None:
        self._quote: Final = quote
        self._encode: Final = encode

    def _quoted(self, text: str) -> str:
        quoted = self._quote(text)
        return quoted if quoted.isascii() else printable(quoted)

    def of(self, data: object, indent: str, lead: int) -> str:
        """Return *data* as text, on one line if that fits after *indent* and *lead* columns."""
        if isinstance(data, str):
            return self._quoted(data)
        if isinstance(data, list):
            items = [self.of(item, indent + " ", 0) for item in data]
            flat = "[" + ", ".join(items) + "]"
            if len(indent) + lead + len(flat) <= _WIDTH or not _has_containers(data):
                return flat
        elif isinstance(data, dict):
            items = [
                self._quoted(key) + ": " + self.of(value, indent + " ", len(key))
                for key, value in data.items()
            ]
            flat = "{" + ", ".join(items) + "}"
            if len(indent) + lead + len(flat) <= _WIDTH:
                return flat
        elif type(data) is int:
            return str(data)
        elif data is None or isinstance(data, bool):
            return "null" if data is None else "true" if data else "false"
        else:
            return printable(self._encode(data))
        inner = "\n " + indent
        return flat[0] + inner + ("," + inner).join(items) + "\n" + indent + flat[-1]


def printable(text: str) -> str:
    """Escape the lone surrogates that no file can hold."""
    return text.encode(errors="backslashreplace").decode()


def _has_containers(items: list[object]) -> bool:
    return any(isinstance(item, (dict, list)) for item in items)
