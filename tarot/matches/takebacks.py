"""Taking moves back: when that is fair."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any, Final, TypeAlias, final

import attrs

from tarot import events
from tarot._engine import adapter
from tarot._engine.base import GameState
from tarot.game import State, View
from tarot.matches.log import Entry
from tarot.messages import Refusal

History: TypeAlias = tuple[tuple[int, Any], ...]

MOST_IN_A_DEAL: Final = 200

NOTHING_TO_UNDO: Final = Refusal("nothing-to-undo", "there is no move to take back in this deal")
_ANSWERED: Final = Refusal("already-answered", "another player has moved since")
_SEEN: Final = Refusal("already-seen", "that move has brought cards to light")
_TOO_MANY: Final = Refusal("too-many-takebacks", "too many moves were taken back in this deal")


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
        """How it is told."""
        return events.TakenBack(self.seat, len(self.moves))


def among(entries: Iterable[Entry]) -> list[Takeback]:
    """Return the takebacks among some *entries* of a match's log."""
    found = []
    for each in entries:
        if isinstance(each.event, events.TakenBack) and each.state is not None:
            history = each.state.history
            kept = len(history) - each.event.moves
            found.append(Takeback(kept, history[kept:]))
    return found


def rewound(state: State, history: Iterable[tuple[int, Any]]) -> State:
    """Return the deal of *state* after another *history*."""
    state = adapter.start(state.rules, state.deal, adapter.carry_in(state))
    for _, move in history:
        state = state.play(move)
    return state


def objection(
    state: State, earlier: Sequence[Takeback], wanted: Takeback, *, practice: bool
) -> Refusal | None:
    """Return the rule against the *wanted* takeback at *state*, after the deal's *earlier* ones."""
    if len(earlier) >= MOST_IN_A_DEAL:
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
    # A card from the dog has been seen already, but not whether the taker still held it.
    return any(map(_shows_a_hand, after.view(None).events()[len(before.view(None).events()) :]))


def _shows_a_hand(event: events.Event) -> bool:
    if isinstance(event, events.Moved):
        return bool(events.cards_in(event.move)) and events.kind_of(event.move) != "call"
    return isinstance(event, events.Declared | events.DiscardShown | events.HandShown)


def _named(view: View) -> set[str]:
    return set(re.findall(r"\w+", json.dumps(view.to_data()))) & events.CODES.keys()
