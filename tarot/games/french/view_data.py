"""A view as JSON values, and back."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Final

from tarot._engine import view_data
from tarot._support import json_data
from tarot.cards import Card
from tarot.errors import FormatError
from tarot.games.french.stages import Phase
from tarot.games.french.view import View

if TYPE_CHECKING:
    from tarot.games.french.rules import Rules

# What follows from a view's fields, written out for clients that do not run this library.
_DERIVED: Final = (
    "hand_sizes",
    "bids",
    "taker",
    "contract",
    "called",
    "partner",
    "discard",
    "slam_announced",
    "handfuls",
    "miseres",
    "leader",
    "trick",
    "tricks",
    "void",
    "score",
    "scores",
)


def to_data(view: View) -> dict[str, Any]:
    """Return *view* as JSON values."""
    return view_data.to_data(view, ()) | _derived(view)


def _derived(view: View) -> dict[str, Any]:
    sides = tuple(map(view.side_of, range(view.rules.players)))
    return {
        **{name: json_data.to_data(getattr(view, name)) for name in _DERIVED},
        "sides": json_data.to_data(sides),
    }


def from_data(rules: "Rules", data: Mapping[str, Any]) -> View:
    """Invert :func:`to_data`. The options are those that *data* gives."""
    view: View = view_data.read(View, rules, data)
    if view.petit_sec is not None:
        json_data.read_seat(view.petit_sec, rules.players, "petit_sec")
    with json_data.at("tally"):
        derived = _derived(view)
    view_data.check_derived(data, derived)
    _check_agreement(view)
    return view


def _check_agreement(view: View) -> None:
    if (view.phase is Phase.OVER) != (view.turn is None):
        raise FormatError("does not agree with the turn", "phase")
    if len(view.dog) not in (0, view.rules.dog_size):
        raise FormatError(f"expected no card, or {view.rules.dog_size}", "dog")
    legal = view.legal_moves()
    if bool(legal) != (view.turn is not None and view.turn == view.seat) or any(
        move not in view.hand for move in legal if isinstance(move, Card)
    ):
        raise FormatError("does not agree with the turn and the hand", "legal_moves")
    if view.seat is not None and len(view.hand) != view.hand_sizes[view.seat]:
        raise FormatError(f"expected {view.hand_sizes[view.seat]} cards", "hand")
    if len(view.played | view.hand) != len(view.plays) + len(view.hand):
        raise FormatError("a card is played twice, or played and still in the hand", "history")
