"""Writes a built-in game's view as JSON values, and reads it back."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, Literal, TypedDict, cast

from tarot._engine.options import as_stored
from tarot._support import json_data
from tarot._support.core import codes_in, fields_data, is_exactly, moves_data, read_steps, text_of
from tarot._support.json_data import Json, JsonObject
from tarot.cards.card import BY_CODE
from tarot.errors import FormatError, TarotError, quote
from tarot.game import Variant
from tarot.words import Working, WorkingData, kind_of

VERSION: Final = 1
# The keys of the text for players, with their types. Data stored before release 2.0.0 lacks them.
WORDS: Final[Mapping[str, object]] = {
    "to_pick": int,
    "language": str,
    "prompt": str,
    "hand_labels": tuple[str, ...],
    "working": Working | None,
}

_MOST_MOVES: Final = 1000
_SEATS: Final = ("seat", "dealer", "turn")
DISAGREES: Final = "does not agree with the history and the hand"


class Choice(TypedDict):
    """A legal move, with what a client needs to offer it."""

    move: str
    kind: str
    cards: list[str]
    from_hand: bool
    label: str


class _TrickData(TypedDict):
    leader: int
    cards: list[str]
    winner: int


class _OwnKeys(TypedDict, total=False):
    """The keys that only some games have."""

    phase: str
    void: bool
    leader: int | None
    trick: list[str]
    tricks: list[_TrickData]
    tally: JsonObject | None
    carry: JsonObject | None
    contract: str | None
    taker: int | None
    partner: int | None
    called: str | None
    suspects: list[int | None]
    talon: list[str | None]
    drawn_by: list[int | None]
    open_hands: list[list[str] | None]
    discards: list[list[str]]
    shown: list[list[str]]
    pledges: list[JsonObject]
    declarations: list[JsonObject]
    bids: list[list[int | str]]
    dog: list[str]
    discard: list[str]
    petit_sec: int | None
    slam_announced: bool
    handfuls: list[JsonObject]
    miseres: list[list[int | str]]
    highest_bid: str | None
    promised: str | None
    declared: list[Json]
    gegensolo: bool
    stage: int
    forced_by: str | None
    draws: list[str]
    stock_size: int
    stacks: list[JsonObject]
    stacked: list[int]
    went_out: int | None
    winners: list[int] | None
    teams: list[list[int]]


class ViewData(_OwnKeys):
    """A view of a built-in game as JSON values. ``rules.view_schema()`` describes each key."""

    format: Literal["tarot-view"]
    version: int
    variant: str
    options: JsonObject
    seat: int | None
    dealer: int
    turn: int | None
    hand: list[str]
    sorted_hand: list[str]
    hand_labels: list[str]
    hand_sizes: list[int]
    history: list[list[int | str | None]]
    legal_moves: list[str]
    choices: list[Choice]
    sides: list[Literal["attack", "defence"] | None]
    to_pick: int
    can_claim: bool
    language: str
    prompt: str
    score: JsonObject | None
    scores: list[int] | None
    working: WorkingData | None


def to_data(view: Any, language: str, players: Sequence[str] | None) -> ViewData:
    """Return *view* as JSON values, with the keys that are derived from its stored keys."""
    say, derived = view.rules._voice(language, None, players), _derived(view)
    known, hand = say.labels.get, derived["sorted_hand"]
    for move, choice in zip(view.legal_moves(), derived["choices"], strict=True):
        choice["label"] = view._label(move, say)
    working = view._working(say) if view.turn is None else None
    stored = fields_data(view, view._STORED, {})
    data = {
        "format": "tarot-view",
        "version": VERSION,
        "variant": view.rules.name,
        "options": json_data.to_data(view.rules),
        **stored,
        "history": moves_data(view.history),
        "legal_moves": list(map(text_of, view.legal_moves())),
        **derived,
        "to_pick": view.to_pick,
        "language": language,
        "prompt": view._asked(say),
        "hand_labels": [known(code) or view._label(BY_CODE[code], say) for code in hand],
        "working": working and working.to_data(),
        "can_claim": view.can_claim,
    }
    return cast("ViewData", data)


def from_data(rules: Any, data: Mapping[str, object]) -> object:
    """Invert :func:`to_data`. The view is that of a real deal, which is found by sampling."""
    kind = rules._FACTS.state._VIEW
    json_data.check_header(data, "view", VERSION)
    entries = dict.fromkeys(kind._OPTIONAL) | json_data.read_object(data, "", ["variant"])
    if entries["variant"] != rules.name:
        raise FormatError(f"this is a view of {quote(entries['variant'])}, not of {rules.name}")
    json_data.read_object(entries, "", ["options", "history", "legal_moves", *kind._STORED])
    given = _read_rules(rules, entries["options"])
    stored = kind._STORED.items()
    facts = {key: json_data.from_data(each, entries[key], key) for key, each in stored}
    for key in _SEATS:
        if facts[key] is not None:
            json_data.read_seat(facts[key], rules.players, key)
    facts |= _read_moves(rules, rules._written_moves, entries)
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


def _read_rules(rules: Variant, options: object) -> Variant:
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
    data["choices"] = [
        {
            "move": (text := text_of(move)),
            "kind": kind_of(move),
            "cards": codes_in(text),
            "from_hand": view._picked(move) is not None,
        }
        for move in view.legal_moves()
    ]
    return data


def _read_moves(
    rules: Variant, by_text: dict[str, object], entries: Mapping[str, object]
) -> dict[str, object]:
    """Return the ``history`` and the ``legal`` moves of a view's data."""

    def listed(key: str) -> list[Json]:
        if len(moves := json_data.read_list(entries[key], key)) > _MOST_MOVES:
            raise FormatError(f"no deal has more than {_MOST_MOVES:,} moves", key)
        return moves

    def read_move(text: object, place: str) -> object:
        if type(text) is str and text in by_text:
            return by_text[text]
        with json_data.at(place):
            return rules.parse_move(cast("str", text))  # It refuses what is not text.

    def read_step(number: int, step: object) -> tuple[int, object]:
        place = f"history[{number}]"
        seat, text = json_data.read_pair(step, place)
        move = None if text is None else read_move(text, place)
        return json_data.read_seat(seat, rules.players, place), move

    legal = [read_move(text, f"legal_moves[{n}]") for n, text in enumerate(listed("legal_moves"))]
    history = read_steps(listed("history"), rules.players, by_text, read_step)
    return {"history": history, "legal": tuple(legal)}
