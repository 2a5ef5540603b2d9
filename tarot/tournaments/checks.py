"""Checks on what an organiser hands in: names, teams, lists and figures."""

from collections.abc import Iterable, Mapping
from typing import Final, TypeVar

from tarot._support.checks import as_tuple, check_integer
from tarot.errors import InvalidValueError, quote, wrong_type

_T = TypeVar("_T")

_MOST_POINTS: Final = 10**12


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


def names(what: str, given: Iterable[str]) -> tuple[str, ...]:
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


def membership(
    kind: str, groups: Mapping[str, Iterable[str]], sizes: range | None = None
) -> dict[str, str]:
    """Return each player's group, given each group's players. The *kind* is "team", say."""
    group_of: dict[str, str] = {}
    for group, given in by_name(f"the {kind}s", groups).items():
        what = f"the {kind} {quote(group)}"
        if not (players := names(what, given)):
            raise InvalidValueError(f"{what} has no players")
        if sizes and len(players) not in sizes:
            wanted = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
            raise InvalidValueError(f"{what} must have {wanted} players, not {len(players)}")
        for player in players:
            if group_of.setdefault(player, group) != group:
                raise InvalidValueError(
                    f"{quote(player)} is in two {kind}s: "
                    f"{quote(group_of[player])} and {quote(group)}"
                )
    return group_of


def find_group(kind: str, player: str, group_of: Mapping[str, str]) -> str:
    """Return the group that :func:`membership` found for *player*."""
    if player not in group_of:
        raise InvalidValueError(f"{quote(player)} is in no {kind}")
    return group_of[player]
