"""Lets a type checker learn a game's own state and view from its rules."""

from collections.abc import Mapping
from typing import Any, Protocol

from typing_extensions import TypeVar

from tarot.game import Deal, MoveT, State, Variant, View

StateT = TypeVar("StateT", bound=State, default=State)
ViewT = TypeVar("ViewT", bound=View, default=View)
_StateT = TypeVar("_StateT", bound=State, covariant=True, default=State)
_ViewT = TypeVar("_ViewT", bound=View, covariant=True, default=View)


class TypedVariant(Variant[MoveT], Protocol[MoveT, _StateT, _ViewT]):
    """Any variant."""

    def start(self, deal: Deal) -> _StateT:
        """Begin a game with these cards."""

    def view_from_data(self, data: Mapping[str, Any]) -> _ViewT:
        """Invert a view's ``to_data``."""
