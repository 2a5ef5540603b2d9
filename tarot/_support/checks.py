"""Checks of arguments, and of the fields of an attrs class by their annotations."""

import functools
import types
import typing
from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from numbers import Integral
from typing import TYPE_CHECKING, TypeVar

import attrs

from tarot.errors import InvalidValueError, quote, wrong_type

if TYPE_CHECKING:
    from typing_extensions import TypeForm

_T = TypeVar("_T")

_MOST_POINTS = 10**12
_WORDS: dict[object, str] = {
    bool: "true or false",
    int: "an integer",
    float: "a number",
    str: "text",
}


def as_tuple(items: Iterable[_T]) -> tuple[_T, ...]:
    """Return ordered *items* as a tuple. Anything else is returned as it is, for a check."""
    if isinstance(items, Iterable) and not isinstance(
        items, str | bytes | Mapping | set | frozenset
    ):
        return tuple(items)
    return typing.cast("tuple[_T, ...]", items)


def plain(value: _T) -> _T:
    """Return any kind of integer, such as NumPy's, as an ``int``, and any other value as it is."""
    if type(value) is int or isinstance(value, bool) or not isinstance(value, Integral):
        return value
    return typing.cast("_T", int(value))


def check_integer(what: str, number: int, wanted: str = "an integer") -> int:
    """Return *number* as an ``int``, or raise unless it is some kind of integer."""
    if type(number := plain(number)) is not int:
        raise wrong_type(what, wanted, number)
    return number


def check_fields(instance: attrs.AttrsInstance) -> None:
    """Raise :class:`WrongTypeError` unless every field is what its annotation says.

    A list is replaced by a tuple, and another kind of integer by an ``int``.
    """
    for name, kind, fits in _checks(type(instance)):
        if not fits(value := getattr(instance, name)):
            usual = tuple(map(plain, value)) if isinstance(value, list | tuple) else plain(value)
            if not fits(usual):
                raise wrong_type(name, describe_type(kind), value)
            object.__setattr__(instance, name, usual)


def check_count(what: str, count: int, least: int = 1) -> int:
    """Return *count* as an ``int``, or raise unless it is an integer from *least* up."""
    if (count := check_integer(what, count)) < least:
        raise InvalidValueError(f"{what} must be at least {least}, not {quote(count)}")
    return count


def check_range(what: str, number: float | None, most: int, least: int = 0) -> None:
    """Raise if *number* is given, and is not from *least* to *most*."""
    if number is not None and not least <= number <= most:
        raise InvalidValueError(f"{what} must be from {least} to {most:,}, not {quote(number)}")


def require(condition: object, otherwise: str) -> None:
    """Raise an :class:`InvalidValueError` unless *condition* holds."""
    if not condition:
        raise InvalidValueError(otherwise)


def check_type(what: str, value: object, kind: type) -> None:
    """Raise unless *value* is of a game's own class, such as ``cego.Tally``."""
    if not isinstance(value, kind):
        name = "Rules" if kind.__name__ == "Options" else kind.__name__
        raise wrong_type(what, f"a {kind.__module__.split('.')[2]}.{name}", value)


def check_digits(what: str, number: int, most: int) -> None:
    """Raise if *number* is too long to be stored and read back."""
    if abs(number) >= 10**most:
        raise InvalidValueError(f"{what} can have at most {most} digits")


def check_seat(what: str, seat: int, players: int) -> int:
    """Return *seat* as an ``int``, or raise unless a table of *players* has that seat."""
    if not 0 <= (seat := check_integer(what, seat, "a seat number")) < players:
        raise InvalidValueError(f"{what} must be a seat from 0 to {players - 1}, not {quote(seat)}")
    return seat


def listed(what: str, items: Iterable[_T]) -> tuple[_T, ...]:
    """Return *items*, checked to be a list or the like."""
    if not isinstance(ordered := as_tuple(items), tuple):
        raise wrong_type(what, "a list", items)
    return ordered


def check_name(what: str, name: str) -> None:
    """Raise unless *name* is text with something in it."""
    if not isinstance(name, str):
        raise wrong_type(f"a name in {what}", "text", name)
    if not name.strip():
        raise InvalidValueError(f"a name in {what} is blank").because("bad-name")


def check_names(what: str, given: Iterable[str]) -> tuple[str, ...]:
    """Return the *given* names, checked to be there once each."""
    seen: dict[str, None] = {}
    for name in listed(what, given):
        check_name(what, name)
        if name in seen:
            raise InvalidValueError(f"{quote(name)} is there twice in {what}").because("name-taken")
        seen[name] = None
    return tuple(seen)


def by_name(what: str, entries: Mapping[str, _T]) -> Mapping[str, _T]:
    """Return *entries*, checked to be a mapping whose keys are names."""
    if not isinstance(entries, Mapping):
        raise wrong_type(what, "a mapping with names for keys", entries)
    for name in entries:
        check_name(what, name)
    return entries


def check_points(what: str, points: int) -> int:
    """Return *points* as an ``int``, or raise unless they can be a score or a deal's value."""
    if abs(points := check_integer(what, points)) > _MOST_POINTS:
        raise InvalidValueError(f"{what} must be within {_MOST_POINTS:,} of 0, not {quote(points)}")
    return points


@functools.cache
def field_types(cls: type) -> "dict[str, TypeForm[object]]":
    """Return the annotation of each field that the constructor of *cls* takes."""
    fields = [field for field in attrs.fields(cls) if field.init]
    if any(isinstance(field.type, str) for field in fields):
        hints = typing.get_type_hints(cls)
        return {field.name: hints[field.name] for field in fields}
    return {field.name: field.type for field in fields}


@functools.cache
def _checks(cls: type) -> list[tuple[str, object, Callable[[object], bool]]]:
    return [(name, kind, type_test(kind)) for name, kind in field_types(cls).items()]


def type_test(kind: object) -> Callable[[object], bool]:
    """Return a function that says whether a value fits the annotation *kind*."""
    if kinds := _choices(kind):
        checks = [type_test(each) for each in kinds if each is not types.NoneType]
        if len(checks) == 1:
            fits = checks[0]
            return lambda value: value is None or fits(value)
        optional = types.NoneType in kinds
        return lambda value: optional if value is None else any(each(value) for each in checks)
    if (item := item_type(kind)) is not None:
        fits = type_test(item)
        return lambda value: isinstance(value, tuple) and all(map(fits, value))
    if kind is float:
        return lambda value: type(value) is int or isinstance(value, float)
    if kind is int:
        return lambda value: type(value) is int
    cls = _class_of(kind)
    return lambda value: isinstance(value, cls)


def _choices(kind: object) -> "tuple[TypeForm[object], ...]":
    """Return the members of a union, and nothing for any other annotation."""
    union = typing.get_origin(kind) in (types.UnionType, typing.Union)
    return typing.get_args(kind) if union else ()


def _class_of(kind: object) -> type:
    return typing.cast("type", typing.get_origin(kind) or kind)


def unless_none(kind: object) -> "TypeForm[object] | None":
    """Return X for ``X | None``, and None for any other annotation."""
    return next((each for each in _choices(kind) if each is not types.NoneType), None)


def item_type(kind: object) -> "TypeForm[object] | None":
    """Return X for ``tuple[X, ...]``, and None for any other annotation."""
    return typing.get_args(kind)[0] if typing.get_origin(kind) is tuple else None


def describe_type(kind: object) -> str:
    """Return the annotation *kind* in words, for a message."""
    if kinds := _choices(kind):
        return " or ".join(
            "None" if each is types.NoneType else describe_type(each) for each in kinds
        )
    if (item := item_type(kind)) is not None:
        return f"a tuple, each item {describe_type(item)}"
    if kind in _WORDS:
        return _WORDS[kind]
    cls = _class_of(kind)
    members = list(cls) if issubclass(cls, Enum) else []
    example = f" (such as {members[0]!r})" if members else ""
    return f"{'an' if cls.__name__[0] in 'AEIOU' else 'a'} {cls.__name__}{example}"
