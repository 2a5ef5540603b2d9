"""A view as JSON values, and back."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Final

from tarot import _plain
from tarot.cards import Card, CardSet
from tarot.errors import FormatError, quote
from tarot.games.french.actions import Move, parse_move
from tarot.games.french.stages import Phase
from tarot.games.french.tally import Tally
from tarot.games.french.view import View

if TYPE_CHECKING:
    from tarot.games.french.rules import Rules

VERSION: Final = 1

_MOST_MOVES: Final = 200

# What a view is made of, beside its rules and moves.
_FIELDS: Final[dict[str, Any]] = {
    "seat": int | None,
    "dealer": int,
    "phase": Phase,
    "turn": int | None,
    "hand": CardSet,
    "dog": CardSet,
    "petit_sec": int | None,
    "tally": Tally | None,
}
# What follows from that, written out for clients that do not run this library.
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
    return {
        "format": "tarot-view",
        "version": VERSION,
        "variant": view.rules.name,
        "options": _plain.to_data(view.rules),
        **{name: _plain.to_data(getattr(view, name)) for name in _FIELDS},
        "history": [[seat, None if move is None else str(move)] for seat, move in view.history],
        "legal_moves": [str(move) for move in view.legal_moves()],
        **_derived(view),
    }


def _derived(view: View) -> dict[str, Any]:
    sides = tuple(map(view.side_of, range(view.rules.players)))
    return {
        **{name: _plain.to_data(getattr(view, name)) for name in _DERIVED},
        "sides": _plain.to_data(sides),
    }


def from_data(rules: "Rules", data: Mapping[str, Any]) -> View:
    """Invert :func:`to_data`. The options are those that *data* gives."""
    _plain.check_header(data, "view", VERSION)
    entries = _plain.read_object(
        data, "", ["variant", "options", "history", "legal_moves", *_FIELDS]
    )
    given = _plain.from_data(type(rules), entries["options"], "options")
    if not entries["variant"] == given.name == rules.name:
        raise FormatError(f"this is a view of {quote(entries['variant'])}, not of {rules.name}")
    fields = {name: _plain.from_data(kind, entries[name], name) for name, kind in _FIELDS.items()}
    for name in ("seat", "dealer", "turn", "petit_sec"):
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


def _read_history(data: object, players: int) -> tuple[tuple[int, Move | None], ...]:
    steps = _plain.read_list(data, "history")
    if len(steps) > _MOST_MOVES:
        raise FormatError(f"no deal has more than {_MOST_MOVES} moves", "history")
    history = []
    for number, step in enumerate(steps):
        place = f"history[{number}]"
        seat, text = _plain.read_pair(step, place)
        move = None if text is None else _read_move(text, place)
        history.append((_plain.read_seat(seat, players, place), move))
    return tuple(history)


def _read_move(text: Any, place: str) -> Move:
    with _plain.at(place):
        return parse_move(text)


def _check_agreement(view: View, entries: dict[str, Any]) -> None:
    with _plain.at("tally"):
        derived = _derived(view)
    for name, value in derived.items():
        if entries.get(name, value) != value:
            raise FormatError("does not agree with the history and the hand", name)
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
