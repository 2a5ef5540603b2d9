"""A game's view as JSON values, and back, by the annotations of its stored keys."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final

from tarot import events
from tarot._engine.options import as_stored
from tarot._support import json_data
from tarot._support.core import fields_data, is_exactly, moves_data, read_steps, text_of
from tarot.errors import FormatError, TarotError, quote
from tarot.words import Working

VERSION: Final = 1
# The keys for a table to show, which data stored before release 2.0.0 lacks.
WORDS: Final[Mapping[str, Any]] = {
    "to_pick": int,
    "language": str,
    "prompt": str,
    "hand_labels": tuple[str, ...],
    "working": Working | None,
}

_MOST_MOVES: Final = 1000
_SEATS: Final = ("seat", "dealer", "turn")
DISAGREES: Final = "does not agree with the history and the hand"


def to_data(view: Any, language: str, players: Sequence[str] | None) -> dict[str, Any]:
    """Return *view* as JSON values, with what follows from its fields written out."""
    say, derived = view.rules._voice(language, None, players), _derived(view)
    known, hand = say.labels.get, derived["sorted_hand"]
    for move, choice in zip(view.legal_moves(), derived["choices"], strict=True):
        choice["label"] = view._label(move, say)
    working = view._working(say) if view.turn is None else None
    return {
        "format": "tarot-view",
        "version": VERSION,
        "variant": view.rules.name,
        "options": json_data.to_data(view.rules),
        **fields_data(view, _written(view), {}),
        "history": moves_data(view.history),
        "legal_moves": list(map(text_of, view.legal_moves())),
        **derived,
        "to_pick": view.to_pick,
        "language": language,
        "prompt": view._asked(say),
        "hand_labels": [known(code) or view._label(events.CODES[code], say) for code in hand],
        "working": working and working.to_data(),
        "can_claim": view.can_claim,
    }


def from_data(kind: Any, rules: Any, data: Mapping[str, Any]) -> Any:
    """Invert :func:`to_data`. The view is that of a real deal, which is found by sampling."""
    given, facts = _read(kind, rules, data)
    try:
        view = kind._from_stored(given, facts)
    except FormatError:
        raise
    except (TarotError, LookupError, ValueError, AssertionError) as error:
        # Facts that contradict each other can trip any step of rebuilding the deal.
        raise FormatError("no deal gives this view: it has been edited") from error
    for name, value in _derived(view).items():
        if _without_labels(data.get(name, value)) != value:
            raise FormatError(DISAGREES, name)
    return view


def _without_labels(value: object) -> object:
    """Leave out text for players, which differs between languages and releases."""
    if isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
        return [{key: each[key] for key in each if key != "label"} for each in value]
    return value


def replayed(state: Any, history: tuple[tuple[int, Any], ...]) -> Any:
    """Return *state* after a view's *history*, or raise the rule against its first illegal move."""
    if (last := state._after_all(history)) is not None:
        return last
    for number, (_, move) in enumerate(history):
        with json_data.at(f"history[{number}]"):
            state = state.play(move)
    return state


def _read(kind: Any, rules: Any, data: Mapping[str, Any]) -> tuple[Any, dict[str, Any]]:
    """Return the rules that *data* gives, and the facts of a view of this *kind*."""
    json_data.check_header(data, "view", VERSION)
    entries = json_data.read_object(data, "", ["variant"])
    if entries["variant"] != rules.name:
        raise FormatError(f"this is a view of {quote(entries['variant'])}, not of {rules.name}")
    kinds, entries = kind._STORED, dict.fromkeys(kind._ADDED) | entries
    json_data.read_object(entries, "", ["options", "history", "legal_moves", *kinds])
    given = _read_rules(rules, entries["options"])
    values = {name: json_data.from_data(each, entries[name], name) for name, each in kinds.items()}
    for name in _SEATS:
        if values[name] is not None:
            json_data.read_seat(values[name], rules.players, name)
    texts = enumerate(_read_moves(entries["legal_moves"], "legal_moves"))
    legal = tuple(_read_move(rules, text, f"legal_moves[{n}]") for n, text in texts)
    return given, values | {"history": _read_history(rules, entries), "legal": legal}


def _read_rules(rules: Any, options: object) -> Any:
    if is_exactly(options, json_data.to_data(rules)):
        return rules
    given = json_data.from_data(type(rules), as_stored(type(rules), options), "options")
    if given.name != rules.name:
        raise FormatError(f"these are options of {given.name}, not of {rules.name}", "options")
    return given


def _derived(view: Any) -> dict[str, Any]:
    data = fields_data(view, view._DERIVED, view._ready_data())
    data["sides"] = json_data.to_data(view._sides)
    data["sorted_hand"] = json_data.to_data(view.rules.sorted(view.hand))
    choices = data["choices"] = []
    for move in view.legal_moves():
        choices.append(events.move_data(move))
        choices[-1]["from_hand"] = view._picked(move) is not None
    return data


def _written(view: Any) -> Iterable[str]:
    unused = [name for name in view._ADDED if getattr(view, name) is None]
    names: Iterable[str] = view._STORED
    return [name for name in names if name not in unused] if unused else names


def _read_moves(data: object, place: str) -> list[Any]:
    if len(moves := json_data.read_list(data, place)) > _MOST_MOVES:
        raise FormatError(f"no deal has more than {_MOST_MOVES:,} moves", place)
    return moves


def _read_history(rules: Any, entries: Mapping[str, Any]) -> tuple[tuple[int, Any], ...]:
    def read_any(number: int, step: object) -> tuple[int, Any]:
        place = f"history[{number}]"
        seat, text = json_data.read_pair(step, place)
        move = None if text is None else _read_move(rules, text, place)
        return json_data.read_seat(seat, rules.players, place), move

    steps = _read_moves(entries["history"], "history")
    return read_steps(steps, rules.players, rules._written_moves, read_any)


def _read_move(rules: Any, text: Any, place: str) -> Any:
    if type(text) is str and text in rules._written_moves:
        return rules._written_moves[text]
    with json_data.at(place):
        return rules.parse_move(text)
