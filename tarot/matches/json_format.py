"""Matches as JSON. docs/formats/match.rst is the specification."""

import itertools
from collections.abc import Sequence
from typing import Final, cast

import attrs

from tarot import events
from tarot._engine import adapter
from tarot._engine.base import GameRules
from tarot._support import files, json_data
from tarot._support.core import moves_data
from tarot._support.json_data import JsonObject
from tarot.errors import FormatError, wrong_type
from tarot.game import Deal, MoveT, State, StateT, Variant, ViewT, check_rules
from tarot.matches.ledger import Agreement, Ledger, agree
from tarot.matches.log import MOST_TAKEBACKS, Entry, Takeback, rewound, takebacks_in
from tarot.matches.match import Match
from tarot.messages import Message, invalid
from tarot.records import record
from tarot.records.record import History, Record
from tarot.tricks.game import TrickState

VERSION: Final = 3
MOST_BYTES: Final = 16 * 1024 * 1024

_FIRST_KEYS: Final = (
    *record.HEADER_KEYS,
    *("players", "deals", "seed", "first_dealer", "played", "current"),
)
_KEYS_BY_VERSION: Final[dict[object, tuple[str, ...]]] = {
    1: _FIRST_KEYS,
    2: (*_FIRST_KEYS, "target"),
    3: (*_FIRST_KEYS, "target", "takebacks"),
}


@attrs.frozen
class _Replacement:
    """A player was replaced when the deal had had so many *takebacks* and moves *made*."""

    takebacks: int
    made: int
    old: str
    new: str


def to_json(match: Match[MoveT, StateT, ViewT]) -> str:
    """Return *match* as JSON. It holds the seed and every hand: keep it from the players."""
    if not isinstance(match, Match):
        raise wrong_type("match", "a Match", match)
    entries = match._ledger.entry(match.state).since_deal(0)[: -1 if match.over else None]
    deals = [_deal_data(list(some)) for _, some in itertools.groupby(entries, lambda e: e.deal)]
    first_players, filed = entries[0].players, match._ledger.filed
    data = {
        **record.header("match", VERSION, match.rules),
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
        text = files.dump_document(data, MOST_BYTES, "match")
        # Another package's variant may have options, or a shuffle, that no file can bring back.
        if not isinstance(match.rules, GameRules) and from_json(text, variant=match.rules) != match:
            raise FormatError("it would be read back as another match")
    except (FormatError, TypeError) as error:
        raise FormatError(f"this match cannot be saved: {error}") from error
    return text


def from_json(
    content: str | bytes, *, variant: Variant[MoveT, StateT, ViewT] | None = None
) -> Match[MoveT, StateT, ViewT]:
    """Invert :func:`to_json`, checking every deal against the seed and replaying every move.

    Give *variant* for a game that is not in the registry, or to insist on one game and so give
    the match its types. The options are the file's.
    """
    if variant is not None:
        check_rules(variant)
    data = files.load_document(content, MOST_BYTES, "match", VERSION)
    optional = ["ended"] if data["version"] == 3 else []
    json_data.read_object(data, "", _KEYS_BY_VERSION[data["version"]], optional)
    ledger = Ledger.open(_agreement(data, variant))
    played = json_data.read_list(data["played"], "played")
    try:
        for entry in played:
            ledger, state = _replay(entry, ledger)
            if state.turn is not None:
                raise FormatError(
                    Message("it is under 'played', but its moves stop before the end")
                )
            ledger = ledger.file(state)
        match = _current(data["current"], ledger)
    except FormatError as error:
        place = Message("deal {number}", number=ledger.filed + 1)
        raise json_data.inside(place, error) from error.__cause__
    if json_data.from_data(bool, data.get("ended", False), "ended"):
        if match.over:
            cause = Message("the match had run its course, and cannot have ended early")
            raise FormatError(cause, "ended")
        match = match.end()
    return cast("Match[MoveT, StateT, ViewT]", match)


def write(path: files.FilePath, match: Match[MoveT, StateT, ViewT]) -> None:
    """Save *match* as JSON. The file is replaced in one step: a failure leaves the old whole."""
    with files.naming(path):
        files.write(path, to_json(match))


def read(
    path: files.FilePath, *, variant: Variant[MoveT, StateT, ViewT] | None = None
) -> Match[MoveT, StateT, ViewT]:
    """Read a match from a file, as :func:`from_json` does."""
    with files.naming(path):
        return from_json(files.read_bytes(path, MOST_BYTES, "match"), variant=variant)


def _deal_data(entries: Sequence[Entry]) -> JsonObject:
    """Return a deal as it is stored, from its entries in the log."""
    undone: list[JsonObject] = []
    replaced, claimed = [], {}
    for entry in entries[1:]:
        state, event = entry.state, entry.event
        assert state is not None
        for each in takebacks_in([entry]):
            undone.append({"kept": each.kept, "moves": moves_data(each.moves)})
        if isinstance(event, events.Replaced):
            fields = len(undone), len(state.history), event.old, event.new
            replaced.append(json_data.to_object(_Replacement(*fields)))
        elif isinstance(event, events.Claimed):
            claimed["claimed"] = len(state.history)
    assert state is not None
    return {
        "deal": json_data.to_object(state.deal),
        "moves": moves_data(state.history),
        **{key: some for key, some in (("taken_back", undone), ("replaced", replaced)) if some},
        **claimed,
    }


def _agreement(data: JsonObject, variant: Variant | None) -> Agreement:
    with json_data.at(""):
        return agree(
            record.read_rules(data, variant),
            json_data.from_data(tuple[str, ...], data["players"], "players"),
            json_data.from_data(int, data["deals"], "deals"),
            json_data.from_data(str, data["seed"], "seed"),
            json_data.from_data(str, data["first_dealer"], "first_dealer"),
            json_data.from_data(int | None, data.get("target"), "target"),
            json_data.from_data(bool, data.get("takebacks", False), "takebacks"),
        )


def _current(entry: object, ledger: Ledger) -> Match:
    if entry is None:
        if not ledger.over:
            raise FormatError(Message("the match is not over, but 'current' holds no deal"))
        return Match(ledger, None)
    ledger, state = _replay(entry, ledger)
    if state.turn is None:
        raise FormatError(Message("it is under 'current', but it is finished"))
    return Match(ledger, state)


def _replay(entry: object, ledger: Ledger) -> tuple[Ledger, State]:
    """Replay the ledger's next deal from its stored *entry*. Return the ledger and last state."""
    terms = ledger.agreement
    if ledger.over:
        ended = (
            ("deals", terms.deals) if ledger.counted == terms.deals else ("target", terms.target)
        )
        template = "the match was already over: '{key}' is {value}"
        raise FormatError(Message(template, key=ended[0], value=ended[1]))
    notes = "taken_back", "replaced", "claimed"
    data = json_data.read_object(entry, "", ("deal", "moves"), notes)
    deal = json_data.from_data(Deal, data["deal"], "deal")
    ledger, first = ledger.deal()
    if deal.dealer != first.deal.dealer:
        template = "the dealer must be seat {wanted}, not {seat}"
        raise FormatError(Message(template, wanted=first.deal.dealer, seat=deal.dealer))
    if deal != first.deal:
        with json_data.at("deal"):
            terms.rules.start(deal)  # A missing card gets a more exact error.
        raise FormatError(Message("these are not the cards that the match's seed gives"))
    moves = record.read_moves(data["moves"], terms.rules)
    stored = record.assembled(terms.rules, deal, adapter.carry_in(first), moves)
    last = stored.replay()
    return _with_notes(ledger, data, stored, last) if len(data) > 2 else ledger, last


def _with_notes(ledger: Ledger, data: JsonObject, stored: Record, last: State) -> Ledger:
    """Log a deal's takebacks, replacements and claim, in the order in which they happened."""
    undone = _taken_back(data.get("taken_back", []), stored)
    replaced = json_data.from_data(tuple[_Replacement, ...], data.get("replaced", []), "replaced")
    waiting, least = list(enumerate(replaced))[::-1], 0

    def reached(history: History, made: int) -> State:
        most = len(history) - (history is stored.moves and last.turn is None)
        if not least <= made <= most:
            template = "expected from {least} to {most} moves to have been made"
            raise FormatError(Message(template, least=least, most=most))
        return rewound(last, history[:made])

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
        raise FormatError(Message("its 'takebacks' is out of order"), f"replaced[{waiting[-1][0]}]")
    if "claimed" in data:
        with json_data.at("claimed"):
            state = reached(stored.moves, json_data.from_data(int, data["claimed"], ""))
            ledger = ledger.note(state, _claim(state, last), state)
    return ledger


def _claim(state: State, last: State) -> events.Claimed:
    """Return the claim that was made at *state*, in a deal that ended in *last*."""
    if isinstance(state, TrickState) and isinstance(last, TrickState):
        won = [trick.winner for trick in last.tricks[len(state.tricks) :]]
        if last.turn is None and set(won) == {state.turn}:
            return events.Claimed(won[0], len(won))
    raise invalid("the player on turn there did not win every remaining trick")


def _taken_back(data: object, stored: Record) -> list[tuple[History, Takeback]]:
    """Read a deal's takebacks, each with the moves made before it, which must be legal."""
    entries = json_data.read_list(data, "taken_back")
    if len(entries) > MOST_TAKEBACKS:
        cause = Message("a deal has at most {most} takebacks", most=MOST_TAKEBACKS)
        raise FormatError(cause, "taken_back")
    found, later = [], stored.moves
    for index, entry in reversed(list(enumerate(entries))):
        place = f"taken_back[{index}]"
        fields = json_data.read_object(entry, place, ("kept", "moves"), ())
        kept = json_data.from_data(int, fields["kept"], f"{place}.kept")
        try:
            moves = record.read_moves(fields["moves"], stored.rules)
            if not (moves and 0 <= kept <= len(later)):
                template = "expected some moves, and from 0 to {most} kept"
                raise FormatError(Message(template, most=len(later)))
            later = later[:kept] + moves
            if attrs.evolve(stored, moves=later).replay().turn is None:
                raise FormatError(Message("a finished deal cannot be taken back"))
        except FormatError as error:
            raise json_data.inside(place, error) from error.__cause__
        found.append((later, Takeback(kept, moves)))
    return found[::-1]
