"""A match's log: what has happened, the events that each player saw, and the rules of undo."""

import itertools
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final, Generic, Self, cast, final

import attrs

from tarot import events
from tarot._engine import adapter
from tarot._engine.base import GameState
from tarot.errors import UnknownNameError, quote, wrong_type
from tarot.events import Event, among
from tarot.game import State, StateT, View, ViewT
from tarot.messages import Message, Refusal
from tarot.records.record import History

MOST_TAKEBACKS: Final = 200

NOTHING_TO_UNDO: Final = Refusal("nothing-to-undo", "there is no move to take back in this deal")
_ANSWERED: Final = Refusal("already-answered", "another player has moved since")
_SEEN: Final = Refusal("already-seen", "that move has brought cards to light")
_TOO_MANY: Final = Refusal("too-many-takebacks", "too many moves were taken back in this deal")


@final
@attrs.frozen(kw_only=True)
class Played(Generic[StateT, ViewT]):
    """A finished deal of a match, void or not. A replaced player has the newcomer's name."""

    state: StateT
    """Its last state."""
    seats: tuple[str, ...]
    """The players' names, by seat."""
    dealer: str
    """Who dealt."""
    sitting_out: tuple[str, ...]
    """Who had no seat, at a table with more players than seats."""

    @property
    def scores(self) -> dict[str, int]:
        """Each player's score, with 0 for one who sat out."""
        seated = dict(zip(self.seats, self.state.scores or (), strict=True))
        return seated | dict.fromkeys(self.sitting_out, 0)

    def view(self, name: str | None) -> ViewT:
        """Return what that player knew at the end; ``None`` is a spectator."""
        return cast("ViewT", self.state.view(seat_of(name, self.seats, self.sitting_out)))


def seat_of(name: str | None, seats: tuple[str, ...], sitting_out: tuple[str, ...]) -> int | None:
    """Return a player's seat, or None for a spectator and for one who sits out."""
    if name is None:
        return None
    if not isinstance(name, str):
        raise wrong_type("a player's name", "text", name)
    if name in seats:
        return seats.index(name)
    if name not in sitting_out:
        known = ", ".join(map(quote, seats + sitting_out))
        sentence = "unknown player {name}: the players are {players}"
        error = UnknownNameError(Message(sentence, name=quote(name), players=known))
        raise error.because("unknown-player")
    return None


@final
@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class Entry:
    """A step of the log: the moves of a deal up to some point, and then an event of the match.

    Entries form a linked list, so adding one copies none. A player's *place* is his index in the
    list of players. A newcomer takes the place of the player whom he replaces.
    """

    previous: "Entry | None"
    deal: int
    """How many deals were finished before this one, void ones included."""
    players: tuple[str, ...]
    """The players' names at that time."""
    places: tuple[int, ...]
    """The place of the player in each seat."""
    state: State | None
    """The deal as it stood; None before it is dealt."""
    event: Event | None = None
    resumed: State | None = None
    """The state from which play went on: after a takeback, an earlier one."""
    played: Played | None = None
    """The deal, if this is its end."""
    # For each place that has asked: how many events it has seen, up to the end of this entry.
    _counts: dict[int | None, int] = attrs.field(factory=dict, init=False)

    def __iter__(self) -> Iterator["Entry"]:
        """Yield this entry and those before it, the latest first."""
        entry: Entry | None = self
        while entry is not None:
            yield entry
            entry = entry.previous

    def since_deal(self, deal: int) -> list["Entry"]:
        """Return the entries from the start of a *deal* on, oldest first."""
        return [*itertools.takewhile(lambda entry: entry.deal >= deal, self)][::-1]

    def own_events(self, place: int | None) -> tuple[Event, ...]:
        """Return what the player at *place* has seen since the previous entry."""
        seat = self.places.index(place) if place in self.places else None
        resumed, seen = self.previous and self.previous.resumed, cast("tuple[Event, ...]", ())
        if self.state is not resumed:
            seen = _events(self.state, seat)[len(_events(resumed, seat)) :]
        seen += () if self.event is None else (self.event,)
        among([self.players[each] for each in self.places], seen)
        return seen

    def events(self, place: int | None, since: int) -> tuple[Event, ...]:
        """Return the events that the player at *place* has seen, without the first *since*.

        Each entry keeps a running count, so that a later call can skip the early entries.
        """
        wanted, count, found = [], 0, list[Event]()
        for entry in self:
            if entry._counts.get(place, since + 1) <= since:
                count = entry._counts[place]
                break
            wanted.append(entry)
        for entry in reversed(wanted):
            own = entry.own_events(place)
            found += own[max(since - count, 0) :]
            count = entry._counts[place] = count + len(own)
        return tuple(found)

    def __reduce__(self) -> tuple[object, ...]:
        # Pickle would recurse down the chain.
        return self._linked, ([attrs.astuple(each, recurse=False)[1:-1] for each in self],)

    @classmethod
    def _linked(cls, fields: list[tuple[Any, ...]]) -> Self | None:
        entry = None
        for each in reversed(fields):
            entry = cls(entry, *each)
        return entry


def _events(state: State | None, seat: int | None) -> tuple[Event, ...]:
    if state is None:
        return ()
    return adapter.events(state.view(seat))


@final
@attrs.frozen
class Takeback:
    """One undo. The first of the moves is that of the seat which asked for it."""

    kept: int
    """How many moves of the deal were left standing."""
    moves: History
    """The moves that were taken back, each with its seat."""

    @property
    def seat(self) -> int:
        """The seat that asked."""
        return self.moves[0][0]

    @property
    def event(self) -> events.TakenBack:
        """The event that tells the players of it."""
        return events.TakenBack(self.seat, len(self.moves))


def takebacks_in(entries: Iterable[Entry]) -> list[Takeback]:
    """Return the takebacks among some *entries* of a match's log."""
    found = []
    for each in entries:
        if isinstance(each.event, events.TakenBack) and each.state is not None:
            history = each.state.history
            kept = len(history) - each.event.moves
            found.append(Takeback(kept, history[kept:]))
    return found


def rewound(state: StateT, history: History) -> StateT:
    """Start the deal of *state* again, and return its state after *history*."""
    state = cast("StateT", adapter.start(state.rules, state.deal, adapter.carry_in(state)))
    for _, move in history:
        state = state.play(move)
    return state


def objection_to_undo(
    state: State, earlier: Sequence[Takeback], wanted: Takeback, *, practice: bool
) -> Refusal | None:
    """Return the rule against the *wanted* takeback at *state*, after the deal's *earlier* ones."""
    if len(earlier) >= MOST_TAKEBACKS:
        return _TOO_MANY
    if practice:
        return None
    if len(wanted.moves) > 1 or _answer_withdrawn(earlier, wanted):
        return _ANSWERED
    return _SEEN if _brings_to_light(rewound(state, state.history[:-1]), state) else None


def _answer_withdrawn(earlier: Sequence[Takeback], wanted: Takeback) -> bool:
    """Say whether another seat moved after this move, and then took its own move back."""
    for takeback in reversed(earlier):
        if takeback.kept <= wanted.kept:  # The move was made after this takeback.
            break
        if takeback.seat != wanted.seat:
            return True
    return False


def _brings_to_light(before: State, after: State) -> bool:
    """Say whether the move between two states told any seat of a card or of a holding."""
    seats = (*range(before.rules.players), None)
    if not (isinstance(before, GameState) and isinstance(after, GameState)):
        return any(_named(after.view(seat)) - _named(before.view(seat)) for seat in seats)
    if any(before.unseen(seat) != after.unseen(seat) for seat in seats):
        return True
    # Everyone has seen the dog's cards, but playing one shows that it was not discarded.
    return any(map(_shows_a_hand, after.view(None).events()[len(before.view(None).events()) :]))


def _shows_a_hand(event: events.Event) -> bool:
    if isinstance(event, events.Moved):
        return bool(events.cards_in(event.move)) and events.kind_of(event.move) != "call"
    return isinstance(event, events.Declared | events.DiscardShown | events.HandShown)


def _named(view: View) -> set[str]:
    return set(re.findall(r"\w+", json.dumps(view.to_data()))) & events.CODES.keys()
