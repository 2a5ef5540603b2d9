"""Attrs classes written as JSON values and read back, by their annotations.

Understood: ``None``, ``bool``, ``int``, ``float``, ``str``, cards, card sets, enums, tuples,
``X | None``, and attrs classes made of these.
"""

import functools
import math
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from enum import Enum
from types import TracebackType
from typing import TYPE_CHECKING, Final, TypeAlias, TypeVar, cast, final

import attrs

from tarot._support import core
from tarot._support.checks import (
    check_seat,
    describe_type,
    field_types,
    item_type,
    type_test,
    unless_none,
)
from tarot._support.core import sparse as sparse
from tarot._support.core import to_data as to_data
from tarot.cards import Card, CardSet, parse_cards
from tarot.cards.card import BY_CODE
from tarot.errors import FormatError, TarotError, quote, unknown_name
from tarot.messages import Composed, Message, Voice, cause_of, joined

if TYPE_CHECKING:
    from typing_extensions import TypeForm

Json: TypeAlias = bool | int | float | str | Sequence["Json"] | Mapping[str, "Json"] | None
"""Any JSON value. Data with fixed keys is better typed as a ``TypedDict``."""
JsonObject: TypeAlias = dict[str, Json]

_T = TypeVar("_T")
# Takes data and its place in the document, such as "deal.hands[2]".
_Reader: TypeAlias = Callable[[object, str], object]

SPARSE: Final = core.SPARSE
"""The attrs ``metadata`` of a field that is left out while it has its default, as in a tariff."""


def to_object(instance: object) -> JsonObject:
    """Return the fields of an attrs *instance* as JSON values."""
    return cast("JsonObject", to_data(instance))


def from_data(kind: "TypeForm[_T]", data: object, place: str) -> _T:
    """Invert :func:`to_data`, or raise a :class:`FormatError` that points inside *place*."""
    try:
        return cast("_T", _reader(cast("object", kind))(data, place))
    except TarotError:
        with at(place):
            raise


@final
class at:  # noqa: N801
    """Turns the errors of a block into a :class:`FormatError` that points at *place*."""

    __slots__ = ("_place",)

    def __init__(self, place: str) -> None:
        self._place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, _: TracebackType | None) -> None:
        if isinstance(error, FormatError):
            if not error.place:
                raise placed(error, self._place) from error.__cause__
        elif isinstance(error, TarotError):
            raise placed(error, self._place) from error


def placed(error: TarotError, place: str) -> FormatError:
    """Return *error* as a :class:`FormatError` at *place*, unless it has a place already."""
    if isinstance(error, FormatError):
        return FormatError(error.cause, error.place or place, error.source)
    return FormatError(Composed(Voice.again, cause_of(error)), place)


def inside(part: str, error: FormatError) -> FormatError:
    """Return *error* with *part*, such as "deal 2", before its own place."""
    return FormatError(error.cause, joined(", ", (part, error.place)))


def at_line(number: int) -> str:
    """Return the place of a line, for an error."""
    return Message("line {number}", number=number)


@functools.cache
def _reader(kind: object) -> _Reader:
    inner: object = unless_none(kind)
    if inner is not None:
        read = _reader(inner)
        return lambda data, place: None if data is None else read(data, place)
    if (item := item_type(kind)) is not None:
        return functools.partial(_read_tuple, item, _reader(cast("object", item)))
    if kind is Card:
        return _read_card
    if kind is CardSet:
        return _read_cards
    if isinstance(kind, type) and issubclass(kind, Enum):
        return functools.partial(_read_member, [(member.value, member) for member in kind])
    if isinstance(kind, type) and attrs.has(kind):
        needed = [f.name for f in attrs.fields(kind) if f.init and f.default is attrs.NOTHING]
        return lambda data, place: kind(**_read_fields(kind, data, place, needed))
    return functools.partial(_read_plain, kind, type_test(kind))


def _read_tuple(
    item: "TypeForm[_T]", read: Callable[[object, str], _T], data: object, place: str
) -> tuple[_T, ...]:
    entries = read_list(data, place)
    try:
        return tuple([read(entry, place) for entry in entries])
    except TarotError:
        pass  # Read again with the place of each entry, which is slow to write.
    return tuple([from_data(item, entry, f"{place}[{n}]") for n, entry in enumerate(entries)])


def _read_card(data: object, place: str) -> Card:
    if type(data) is str and data in BY_CODE:
        return BY_CODE[data]
    return Card.parse(from_data(str, data, place))


def _read_cards(data: object, place: str) -> CardSet:
    listed = _read_tuple(Card, _read_card, data, place)
    if len(cards := CardSet(listed)) < len(listed):
        parse_cards(" ".join(map(str, listed)))  # Raises, naming the card that is there twice.
    return cards


def _read_member(members: list[tuple[object, Enum]], data: object, place: str) -> Enum:
    given = unicodedata.normalize("NFC", data.strip().lower()) if isinstance(data, str) else data
    for value, member in members:
        if value == given:
            return member
    raise unknown_name("value", data, (str(value) for value, _ in members))


def _read_plain(kind: object, fits: Callable[[object], bool], data: object, place: str) -> object:
    if not fits(data) or (isinstance(data, float) and not math.isfinite(data)):
        raise _unexpected(Message(describe_type(kind)), data, place)
    return data


def _unexpected(wanted: str, data: object, place: str) -> FormatError:
    cause = Message("expected {wanted}, found {found}", wanted=wanted, found=quote(data))
    return FormatError(cause, place)


def _read_fields(
    cls: type, data: object, place: str, required: Collection[str] = ()
) -> dict[str, object]:
    """Read a JSON object as arguments for the constructor of *cls*."""
    kinds = field_types(cls)
    entries = read_object(data, place, required, kinds)
    return {name: from_data(kinds[name], entries[name], within(place, name)) for name in entries}


def changed(instance: _T, changes: object, place: str) -> _T:
    """Return an attrs *instance* with some fields changed, given as JSON values.

    Where a field is a list, one item stands for a list of one, and ``"none"`` for null.
    """
    cls: type = type(instance)
    with at(place):
        kinds, given = field_types(cls), read_object(changes, place).items()
        lists = {name: _as_list(kinds.get(name), value) for name, value in given}
        return attrs.evolve(instance, **_read_fields(cls, lists, place))  # type: ignore[misc]


def _as_list(kind: object, data: object) -> object:
    inner = unless_none(kind)
    if item_type(inner or kind) is None or not isinstance(data, str | int):
        return data
    return None if inner is not None and data == "none" else [data]


def read_list(data: object, place: str) -> list[Json]:
    """Return *data*, checked to be a JSON array."""
    if not isinstance(data, (list, tuple)):
        raise _unexpected(Message("a list"), data, place)
    return list(data)


def read_pair(data: object, place: str) -> list[Json]:
    """Return *data*, checked to be a seat and a move."""
    if len(pair := read_list(data, place)) != 2:
        raise _unexpected(Message("a seat and a move"), data, place)
    return pair


def read_seat(data: object, players: int, place: str) -> int:
    """Return *data*, checked to be a seat at a table of *players*."""
    if type(data) is int and 0 <= data < players:
        return data
    with at(place):
        return check_seat("this", cast("int", data), players)


def read_object(
    data: object,
    place: str,
    required: Collection[str] = (),
    optional: Collection[str] | None = None,
) -> JsonObject:
    """Return *data*, checked to be a JSON object. With *optional*, no other key may be there."""
    if type(data) is not dict and not isinstance(data, Mapping):
        raise _unexpected(Message("an object"), data, place)
    if optional is not None:
        for key in data:
            if key not in required and key not in optional:
                known = dict.fromkeys((*required, *optional))
                raise placed(unknown_name("key", key, known), place)
    for key in required:
        if key not in data:
            raise FormatError(Message("{key} is missing", key=repr(key)), place)
    return dict(data)


def check_header(data: object, kind: str, newest: int) -> JsonObject:
    """Return *data*, checked to be a *kind* of document in a version that this release reads."""
    header = read_object(data, "")
    if header.get("format") != f"tarot-{kind}":
        template = 'this is not a {kind}: it lacks "format": "tarot-{code}"'
        raise FormatError(Message(template, kind=Message(kind), code=kind))
    version = read_object(data, "", ["version"])["version"]
    check_version(from_data(int, version, "version"), kind, newest, "version")
    return header


def check_version(version: int, kind: str, newest: int, place: str) -> None:
    """Raise unless this release reads that *version* of a format."""
    if version > newest:
        template = (
            "this {kind} has format version {version}, newer than the {newest} "
            "that this release reads: upgrade tarot-rules"
        )
        cause = Message(template, kind=Message(kind), version=quote(version), newest=newest)
        raise FormatError(cause, place)
    if version < 1:
        cause = Message("there is no format version {version}", version=quote(version))
        raise FormatError(cause, place)


def within(place: str, key: str) -> str:
    """Return the path of *key* inside *place*."""
    return f"{place}.{key}" if place else key
