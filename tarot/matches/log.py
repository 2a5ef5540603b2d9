"""What has happened in a match, and the events that each player has seen of it."""

import itertools
from collections.abc import Iterator
from typing import Any, Generic, Self, cast, final

import attrs

from tarot._engine import adapter
from tarot.errors import UnknownNameError, quote, wrong_type
from tarot.events import Event, among
from tarot.game import State, StateT, ViewT
from tarot.messages import Message


@final
@attrs.frozen(kw_only=True)
class Played(Generic[StateT, ViewT]):
    """A finished deal of a match, void or not. It has the names of those who are playing now."""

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
    """The moves of a deal up to some point, and what the match then did.

    Entries form a chain, so that adding one copies none of the others. A player is known here by
    his place in the list of players, which one who replaces him takes over.
    """

    previous: "Entry | None"
    deal: int
    """How many deals were finished before this one, void ones included."""
    players: tuple[str, ...]
    """The names as they were until then."""
    places: tuple[int, ...]
    """The place of the player in each seat."""
    state: State | None
    """The deal as it stood; None before it is dealt."""
    event: Event | None = None
    resumed: State | None = None
    """Where the deal went on from."""
    played: Played[Any, Any] | None = None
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
        """Return what the player at *place* has seen of the match, less the first so many events.

        An entry that has been counted, and ends before those wanted, is not told again.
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
