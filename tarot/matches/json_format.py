"""Matches as JSON. The manual's page on matches is the specification."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from typing import Any, Final, overload

import attrs

from tarot import events, variants
from tarot._engine import adapter
from tarot._engine.base import GameRules
from tarot._support import files, json_data
from tarot.errors import FormatError, wrong_type
from tarot.game import MoveT, State, StateT, Variant, ViewT, check_rules
from tarot.matches import takebacks
from tarot.matches.ledger import Agreement, Ledger, agree
from tarot.matches.log import Entry
from tarot.matches.match import Match
from tarot.matches.takebacks import MOST_IN_A_DEAL, History, Takeback
from tarot.records import json_format as record_format
from tarot.records import record
from tarot.tricks.game import TrickState

VERSION: Final = 3
MOST_BYTES: Final = 16 * 1024 * 1024

_TERMS: Final[json_data.Data] = {
    "players": tuple[str, ...],
    "deals": int,
    "seed": str,
    "first_dealer": str,
}
_KEYS: Final = ("format", "version", "variant", "options", *_TERMS, "played", "current")
# The keys that later versions added, with each one's version and annotation.
_LATER_TERMS: Final[json_data.Data] = {"target": (2, int | None), "takebacks": (3, bool)}
# What a match keeps of each deal's record. The rest would be the same every time, or
# follows from the deals before.
_DEAL_KEYS: Final = ("deal", "moves")
_NOTE_KEYS: Final = ("taken_back", "replaced", "claimed")


@attrs.frozen
class _Replacement:
    """A player replaced, after so many *takebacks* in the deal, and with so many moves *made*."""

    takebacks: int
    made: int
    old: str
    new: str


def to_json(match: Match) -> str:
    """Return *match* as JSON. It holds the seed and every hand: keep it from the players."""
    if not isinstance(match, Match):
        raise wrong_type("match", "a Match", match)
    entries = match._ledger.entry(match.state).since_deal(0)[: -1 if match.over else None]
    deals = [_deal_data(list(some)) for _, some in itertools.groupby(entries, lambda e: e.deal)]
    first_players, filed = entries[0].players, match._ledger.filed
    data = {
        "format": "tarot-match",
        "version": VERSION,
        "variant": match.rules.name,
        "options": variants.options(match.rules),
        "players": list(first_players),
        "deals": match.deals,
        "seed": match.seed,
        "first_dealer": first_players[match.players.index(match.first_dealer)],
        "target": match.target,
        "takebacks": match.takebacks,
        "played": deals[:filed],
        "current": deals[filed] if len(deals) > filed else None,
        **({"ended": True} if match.ended_early else {}),
    }
    try:
        text = files.dump_json(data) + "\n"
        files.check_size(len(text.encode()), MOST_BYTES, "match")
        # Another package's variant may have options, or a shuffle, that no file can bring back.
        ours = isinstance(match.rules, GameRules)
        if not ours and from_json(text, variant=match.rules) != match:
            raise FormatError("it would be read back as another match")
    except (FormatError, TypeError) as error:
        raise FormatError(f"this match cannot be saved: {error}") from error
    return text


@overload
def from_json(content: str | bytes, *, variant: None = None) -> Match: ...
@overload
def from_json(
    content: str | bytes, *, variant: Variant[MoveT, StateT, ViewT]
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
    data = json_data.check_header(files.load_json(text), "match", VERSION)
    later = [key for key, (version, _) in _LATER_TERMS.items() if version <= data["version"]]
    optional = ["ended"] if data["version"] >= 3 else []
    entries = json_data.read_object(data, "", (*_KEYS, *later), optional)
    ledger = Ledger.open(_agreement(entries, variant))
    ended = json_data.from_data(bool, entries.get("ended", False), "ended")
    played = json_data.read_list(entries["played"], "played")
    for number, entry in enumerate(played, 1):
        with _within(f"deal {number}"):
            ledger, state = _replay(entry, ledger)
            if state.turn is not None:
                raise FormatError("it is under 'played', but its moves stop before the end")
        ledger = ledger.file(state)
    with _within(f"deal {len(played) + 1}"):
        match = _current(entries["current"], ledger)
    if ended and match.over:
        raise FormatError("the match had run its course, and cannot have ended early", "ended")
    return match.end() if ended else match


def write(path: files.FilePath, match: Match) -> None:
    """Save *match* as JSON. The file is replaced in one step: a failure leaves the old whole."""
    with files.naming(path):
        files.write(path, to_json(match))


@overload
def read(path: files.FilePath, *, variant: None = None) -> Match: ...
@overload
def read(
    path: files.FilePath, *, variant: Variant[MoveT, StateT, ViewT]
) -> Match[MoveT, StateT, ViewT]: ...
def read(path: files.FilePath, *, variant: Any = None) -> Match[Any, Any, Any]:
    """Read a match from a file, as :func:`from_json` does."""
    with files.naming(path):
        return from_json(files.read_bytes(path, MOST_BYTES, "match"), variant=variant)


def _deal_data(entries: Sequence[Entry]) -> json_data.Data:
    """Return a deal as it is stored, from its entries in the log."""
    undone: list[json_data.Data] = []
    replaced, data = [], {}
    for entry in entries[1:]:
        state, event = entry.state, entry.event
        assert state is not None
        for each in takebacks.among([entry]):
            undone.append({"kept": each.kept, "moves": record_format.moves_data(each.moves)})
        if isinstance(event, events.Replaced):
            fields = len(undone), len(state.history), event.old, event.new
            replaced.append(json_data.to_data(_Replacement(*fields)))
        elif isinstance(event, events.Claimed):
            data["claimed"] = len(state.history)
    assert state is not None
    notes = {key: some for key, some in (("taken_back", undone), ("replaced", replaced)) if some}
    return record_format.deal_data(state.deal, state.history) | notes | data


def _agreement(entries: json_data.Data, variant: Variant | None) -> Agreement[Any]:
    with json_data.at("variant"):
        name = json_data.from_data(str, entries["variant"], "variant")
        rules = record.find_rules(name.strip().lower(), variant)
    rules = record.with_options(rules, entries["options"])
    terms = {key: json_data.from_data(kind, entries[key], key) for key, kind in _TERMS.items()}
    for key, (_, kind) in _LATER_TERMS.items():
        if key in entries:
            terms[key] = json_data.from_data(kind, entries[key], key)
    with json_data.at(""):
        return agree(rules, **terms)


def _current(entry: object, ledger: Ledger[Any]) -> Match:
    if entry is None:
        if not ledger.over:
            raise FormatError("the match is not over, but 'current' holds no deal")
        return Match(ledger, None)
    ledger, state = _replay(entry, ledger)
    if state.turn is None:
        raise FormatError("it is under 'current', but it is finished")
    return Match(ledger, state)


def _replay(entry: object, ledger: Ledger[Any]) -> tuple[Ledger[Any], State]:
    """Return the ledger with the notes of a stored deal, which must be the next, and its state."""
    if ledger.over:
        term = "deals" if ledger.counted == ledger.agreement.deals else "target"
        agreed = getattr(ledger.agreement, term)
        raise FormatError(f"the match was already over: {term!r} is {agreed}")
    rules = ledger.agreement.rules
    header = {"format": "tarot-record", "version": 1, "variant": rules.name, "options": {}}
    entries = json_data.read_object(entry, "", _DEAL_KEYS, _NOTE_KEYS)
    notes: json_data.Data = {key: entries.pop(key) for key in _NOTE_KEYS if key in entries}
    stored = record_format.from_data(header | entries, rules)
    ledger, first = ledger.deal()
    due = first.deal
    if stored.deal.dealer != due.dealer:
        raise FormatError(f"the dealer must be seat {due.dealer}, not {stored.deal.dealer}")
    if stored.deal != due:
        raise FormatError("these are not the cards that the match's seed gives")
    stored = attrs.evolve(stored, rules=rules, carry=adapter.carry_in(first))
    state = stored.replay()
    return _noted(ledger, notes, stored, state) if notes else ledger, state


def _noted(
    ledger: Ledger[Any], notes: json_data.Data, stored: record.Record, last: State
) -> Ledger[Any]:
    """Return the ledger after a deal's takebacks, replacements and claim, each in its place."""
    undone = _taken_back(notes.get("taken_back", []), stored)
    replaced = json_data.from_data(tuple[_Replacement, ...], notes.get("replaced", []), "replaced")
    waiting, least = list(enumerate(replaced))[::-1], 0

    def reached(history: History, made: int) -> State:
        most = len(history) - (history is stored.moves and last.turn is None)
        if not least <= made <= most:
            raise FormatError(f"expected from {least} to {most} moves to have been made")
        return takebacks.rewound(last, history[:made])

    for number, (history, takeback) in enumerate([*undone, (stored.moves, None)]):
        while waiting and waiting[-1][1].takebacks == number:
            index, each = waiting.pop()
            with json_data.at(f"replaced[{index}]"):
                ledger = ledger.replace(reached(history, each.made), each.old, each.new)
            least = each.made
        if takeback is not None:
            least = takeback.kept
            before, after = reached(history, len(history)), reached(history, least)
            ledger = ledger.note(before, takeback.event, after)
    if waiting:
        raise FormatError("its 'takebacks' is out of order", f"replaced[{waiting[-1][0]}]")
    if "claimed" in notes:
        with json_data.at("claimed"):
            state = reached(stored.moves, json_data.from_data(int, notes["claimed"], "claimed"))
            ledger = ledger.note(state, _claim(state, last), state)
    return ledger


def _claim(state: State, last: State) -> events.Claimed:
    """Return the claim that was made at *state*, of a deal that ended in *last*."""
    if isinstance(state, TrickState) and isinstance(last, TrickState):
        won = [trick.winner for trick in last.tricks[len(state.tricks) :]]
        if last.turn is None and set(won) == {state.turn}:
            return events.Claimed(won[0], len(won))
    raise FormatError("the player on turn there did not win every remaining trick")


def _taken_back(data: object, stored: record.Record) -> list[tuple[History, Takeback]]:
    """Read a deal's takebacks, each with the moves that stood before it, which must be legal."""
    entries = json_data.read_list(data, "taken_back")
    if len(entries) > MOST_IN_A_DEAL:
        raise FormatError(f"a deal has at most {MOST_IN_A_DEAL} takebacks", "taken_back")
    found, later = [], stored.moves
    for index, entry in reversed(list(enumerate(entries))):
        place = f"taken_back[{index}]"
        fields = json_data.read_object(entry, place, ("kept", "moves"), ())
        kept = json_data.from_data(int, fields["kept"], f"{place}.kept")
        with _within(place):
            moves = record_format.read_moves(fields["moves"], stored.rules)
            if not (moves and 0 <= kept <= len(later)):
                raise FormatError(f"expected some moves, and from 0 to {len(later)} kept")
            later = later[:kept] + moves
            if attrs.evolve(stored, moves=later).replay().turn is None:
                raise FormatError("a finished deal cannot be taken back")
        found.append((later, Takeback(kept, moves)))
    return found[::-1]


@contextlib.contextmanager
def _within(part: str) -> Iterator[None]:
    """Make the errors of a block name this *part* of the file, before their own place."""
    try:
        yield
    except FormatError as error:
        place = ", ".join(filter(None, (part, error.place)))
        raise FormatError(error.cause, place) from error.__cause__
