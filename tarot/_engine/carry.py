"""What one deal leaves to the next, in the games where something does."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Final, cast

import attrs

from tarot.errors import InvalidValueError
from tarot.game import Deal, MoveT, State, Variant

BY_SEAT: Final[Mapping[str, bool]] = MappingProxyType({"by_seat": True})
"""The attrs ``metadata`` of a carry's field that is a tuple with an item for each seat."""


def seat_fields(carry: Any) -> tuple[str, ...]:
    """Return the names of the fields of *carry* that follow a player from seat to seat."""
    return tuple(f.name for f in attrs.fields(type(carry)) if f.metadata.get("by_seat"))


def check_carry(carry: object, players: int) -> None:
    """Raise unless *carry* is for a table of *players*."""
    for name in seat_fields(carry):
        if (given := len(getattr(carry, name))) != players:
            raise InvalidValueError(f"the carry has {name} for {given} seats, not {players}")


def first_carry(rules: Variant) -> Any:
    """Return what a match starts with; None in a game where nothing carries over."""
    return getattr(rules, "first_carry", None)


def carry_in(state: State) -> Any:
    """Return what the deal before left to *state*; None in a game where nothing carries over."""
    return getattr(state, "carry_in", None)


def start(rules: Variant[MoveT], deal: Deal, carry: object) -> State[MoveT]:
    """Begin *deal* with a *carry*, or without one if that is None."""
    if carry is None:
        return rules.start(deal)
    if first_carry(rules) is None:
        raise InvalidValueError(f"in {rules.name} nothing carries over from one deal to the next")
    state: State[MoveT] = cast("Any", rules).start(deal, carry=carry)
    return state
