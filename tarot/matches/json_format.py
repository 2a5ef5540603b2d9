"""Matches as JSON. The manual's page on matches is the specification."""

import contextlib
from collections.abc import Iterator
from typing import Any, Final, overload

import attrs

from tarot import variants
from tarot._engine.carry import carry_in
from tarot._engine.typed import StateT, TypedVariant, ViewT
from tarot._support import files, json_data
from tarot.errors import FormatError, wrong_type
from tarot.game import MoveT, State, Variant, check_rules
from tarot.matches.ledger import Agreement, Ledger, agree, open_ledger
from tarot.matches.match import Match
from tarot.records import json_format as record_format
from tarot.records import record

# Version 2 adds a target. A match that has none is still written as version 1.
VERSION: Final = 2
MOST_BYTES: Final = 16 * 1024 * 1024

_TERMS: Final = {"players": tuple[str, ...], "deals": int, "seed": str, "first_dealer": str}
_KEYS: Final = ("format", "version", "variant", "options", *_TERMS, "played", "current")
# What a match keeps of each deal's record. The rest would be the same every time, or
# follows from the deals before.
_DEAL_KEYS: Final = ("deal", "moves")


def to_json(match: Match[Any, Any, Any]) -> str:
    """Return *match* as JSON. It holds the seed and every hand: keep it from the players."""
    if not isinstance(match, Match):
        raise wrong_type("match", "a Match", match)
    data = {
        "format": "tarot-match",
        "version": 1 if match.target is None else VERSION,
        "variant": match.rules.name,
        "options": variants.options(match.rules),
        **{key: json_data.to_data(getattr(match, key)) for key in _TERMS},
        **({} if match.target is None else {"target": match.target}),
        "played": [_deal_data(played.state) for played in match.played],
        "current": None if match.state is None else _deal_data(match.state),
    }
    try:
        text = files.dump_json(data) + "\n"
        files.check_size(len(text.encode()), MOST_BYTES, "match")
        # Another package's variant may have options, or a shuffle, that no file can bring back.
        ours = type(match.rules).__module__.startswith("tarot.games.")
        if not ours and from_json(text, variant=match.rules) != match:
            raise FormatError("it would be read back as another match")
    except (FormatError, TypeError) as error:
        raise FormatError(f"this match cannot be saved: {error}") from error
    return text


@overload
def from_json(content: str | bytes, *, variant: None = None) -> Match[Any]: ...
@overload
def from_json(
    content: str | bytes, *, variant: TypedVariant[MoveT, StateT, ViewT]
) -> Match[MoveT, StateT, ViewT]: ...
def from_json(content: str | bytes, *, variant: Any = None) -> Match[Any, Any, Any]:
    """Invert :func:`to_json`, checking every deal against the seed and replaying every move.

    Give *variant* for a game that is not in the registry, or to insist on one game and so give
    the match its types. The options are the file's.
    """
    if variant is not None:
        check_rules(variant)
    text = files.as_text(content, MOST_BYTES, "match")
    if not text.strip():
        raise FormatError("the match is empty")
    data = files.load_json(text)
    json_data.check_header(data, "match", VERSION)
    keys = _KEYS if data["version"] == 1 else (*_KEYS, "target")
    entries = json_data.read_object(data, "", keys, optional=())
    ledger = open_ledger(_agreement(entries, variant))
    played = json_data.read_list(entries["played"], "played")
    for number, entry in enumerate(played, 1):
        with _in_deal(number):
            if (state := _replay(entry, ledger)).turn is not None:
                raise FormatError("it is under 'played', but its moves stop before the end")
        ledger = ledger.file(state)
    with _in_deal(len(played) + 1):
        return Match(ledger, _current(entries["current"], ledger))


def write(path: files.FilePath, match: Match[Any, Any, Any]) -> None:
    """Save *match* as JSON. The file is replaced in one step: a failure leaves the old whole."""
    with files.naming(path):
        files.write(path, to_json(match))


@overload
def read(path: files.FilePath, *, variant: None = None) -> Match[Any]: ...
@overload
def read(
    path: files.FilePath, *, variant: TypedVariant[MoveT, StateT, ViewT]
) -> Match[MoveT, StateT, ViewT]: ...
def read(path: files.FilePath, *, variant: Any = None) -> Match[Any, Any, Any]:
    """Read a match from a file, as :func:`from_json` does."""
    with files.naming(path):
        return from_json(files.read_bytes(path, MOST_BYTES, "match"), variant=variant)


def _deal_data(state: State[Any]) -> json_data.Data:
    return record_format.deal_data(state.deal, state.history)


def _agreement(entries: json_data.Data, variant: Variant[Any] | None) -> Agreement[Any]:
    with json_data.at("variant"):
        name = json_data.from_data(str, entries["variant"], "variant")
        rules = record.find_rules(name.strip().lower(), variant)
    rules = record.with_options(rules, entries["options"])
    terms = {key: json_data.from_data(kind, entries[key], key) for key, kind in _TERMS.items()}
    target = json_data.from_data(int, entries["target"], "target") if "target" in entries else None
    with json_data.at(""):
        return agree(rules, **terms, target=target)


def _current(entry: object, ledger: Ledger[Any]) -> State[Any] | None:
    if entry is None:
        if not ledger.over:
            raise FormatError("the match is not over, but 'current' holds no deal")
        return None
    if (state := _replay(entry, ledger)).turn is None:
        raise FormatError("it is under 'current', but it is finished")
    return state


def _replay(entry: object, ledger: Ledger[Any]) -> State[Any]:
    """Return the last state of a stored deal, which must be the *ledger*'s next."""
    if ledger.over:
        term = "deals" if ledger.counted == ledger.agreement.deals else "target"
        agreed = getattr(ledger.agreement, term)
        raise FormatError(f"the match was already over: {term!r} is {agreed}")
    rules = ledger.agreement.rules
    header = {"format": "tarot-record", "version": 1, "variant": rules.name, "options": {}}
    stored = record_format.from_data(
        header | json_data.read_object(entry, "", _DEAL_KEYS, ()), rules
    )
    first = ledger.deal()
    due = first.deal
    if stored.deal.dealer != due.dealer:
        raise FormatError(f"the dealer must be seat {due.dealer}, not {stored.deal.dealer}")
    if stored.deal != due:
        raise FormatError("these are not the cards that the match's seed gives")
    return attrs.evolve(stored, carry=carry_in(first)).replay()


@contextlib.contextmanager
def _in_deal(number: int) -> Iterator[None]:
    """Make the errors of a block name the deal, counted through the file from 1."""
    try:
        yield
    except FormatError as error:
        place = ", ".join(filter(None, (f"deal {number}", error.place)))
        raise FormatError(error.cause, place) from error.__cause__
