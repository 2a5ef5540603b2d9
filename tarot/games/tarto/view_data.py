"""A view as JSON values, and back."""

from collections.abc import Mapping
from random import Random
from typing import TYPE_CHECKING, Any, Final

from tarot import _plain
from tarot.cards import Card, CardSet
from tarot.errors import FormatError, quote
from tarot.games.tarto.actions import Move, parse_move
from tarot.games.tarto.view import View

if TYPE_CHECKING:
    from tarot.games.tarto.rules import Rules

VERSION: Final = 1

# What a view is made of, beside its rules and moves.
_FIELDS: Final[dict[str, Any]] = {
    "seat": int | None,
    "dealer": int,
    "turn": int | None,
    "hand": CardSet,
    "draws": tuple[Card, ...],
    "hand_sizes": tuple[int, ...],
    "stock_size": int,
}
# What follows from that, written out for clients that do not run this library.
_DERIVED: Final = ("stacks", "stacked", "went_out", "score", "scores", "winners")

_DISAGREES: Final = "does not agree with the history and the hand"


def to_data(view: View) -> dict[str, Any]:
    """Return *view* as JSON values."""
    return {
        "format": "tarot-view",
        "version": VERSION,
        "variant": view.rules.name,
        "options": _plain.to_data(view.rules),
        **{name: _plain.to_data(getattr(view, name)) for name in _FIELDS},
        "history": [[seat, str(move)] for seat, move in view.history],
        "legal_moves": [str(move) for move in view.legal_moves()],
        **{name: _plain.to_data(getattr(view, name)) for name in _DERIVED},
    }


def from_data(rules: "Rules", data: Mapping[str, Any]) -> View:
    """Invert :func:`to_data`. The options are those that *data* gives."""
    _plain.check_header(data, "view", VERSION)
    entries = _plain.read_object(data, "", ["variant"])
    if entries["variant"] != rules.name:
        raise FormatError(f"this is a view of {quote(entries['variant'])}, not of {rules.name}")
    _plain.read_object(entries, "", ["options", "history", "legal_moves", *_FIELDS])
    given = _plain.from_data(type(rules), entries["options"], "options")
    if given.name != rules.name:
        raise FormatError(f"these are options of {given.name}, not of {rules.name}", "options")
    fields = {name: _plain.from_data(kind, entries[name], name) for name, kind in _FIELDS.items()}
    for name in ("seat", "dealer", "turn"):
        if fields[name] is not None:
            _plain.read_seat(fields[name], rules.players, name)
    view = View(
        rules=given,
        history=_read_history(entries["history"], rules.players),
        legal=tuple(
            _read_move(text, f"legal_moves[{n}]")
            for n, text in enumerate(_plain.read_list(entries["legal_moves"], "legal_moves"))
        ),
        **fields,
    )
    _check_agreement(view, entries)
    return view


def _read_history(data: object, players: int) -> tuple[tuple[int, Move], ...]:
    history = []
    for number, step in enumerate(_plain.read_list(data, "history")):
        place = f"history[{number}]"
        seat, text = _plain.read_pair(step, place)
        history.append((_plain.read_seat(seat, players, place), _read_move(text, place)))
    return tuple(history)


def _read_move(text: Any, place: str) -> Move:
    with _plain.at(place):
        return parse_move(text)


def _check_agreement(view: View, entries: dict[str, Any]) -> None:
    """Play a game that fits the hand and the history, and require all the rest to match it."""
    real = view.sample(Random(0)).view(view.seat)
    for name in _FIELDS:
        if getattr(view, name) != getattr(real, name):
            raise FormatError(_DISAGREES, name)
    if view.legal_moves() != real.legal_moves():
        raise FormatError(_DISAGREES, "legal_moves")
    for name in _DERIVED:
        if name in entries and entries[name] != _plain.to_data(getattr(real, name)):
            raise FormatError(_DISAGREES, name)
