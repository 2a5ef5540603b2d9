"""Random playouts and exact endgames, in every trick game."""

from random import Random
from typing import Any, Final

from tarot.cards import Card
from tarot.cards.core import card_set
from tarot.errors import InvalidValueError, wrong_type
from tarot.game import State
from tarot.tricks import effort
from tarot.tricks.core.search import Search, play_out
from tarot.tricks.core.table import Table
from tarot.tricks.game import TrickState

__all__ = ["rollouts", "solve"]

_BUDGET: Final = 20_000_000


def rollouts(state: State, count: int, rng: Random) -> tuple[float, ...]:
    """Return each seat's mean score over *count* random playouts from *state*, in any phase.

    At each turn every legal move is equally likely, bids and announcements too. A deal that is
    thrown in scores 0.
    """
    table = _table(state)
    totals = [0] * table.players
    for times, seed in effort.playouts(count, rng):
        play_out(table, times, seed, totals)
    return tuple(total / int(count) for total in totals)


def solve(state: State, *, budget: int | None = _BUDGET) -> dict[Card, int]:
    """Return the final score of the seat on turn after each legal card, with all hands open.

    The seats of its side play to raise that score, and all the others to lower it. *budget* is the
    most cards that the search may try (``None``: no limit) before it raises
    :class:`~tarot.BudgetError`.
    """
    table = _table(state)
    if not (cards := card_set(table.playable)):
        now = "is over" if state.turn is None else f"is in the phase '{table.phase}'"
        raise InvalidValueError(f"the solver needs a card to be due, and this deal {now}")
    sides, seat = table.game.sides(table), table.turn
    allies = {seat} | {n for n, side in enumerate(sides) if side and side is sides[seat]}
    search = Search(seat, sum(1 << ally for ally in allies), effort.allowances(budget).__next__)
    return {card: search.after_card(table, card.value) for card in cards}


def _table(state: State) -> Table[Any]:
    if isinstance(state, TrickState):
        return state._position
    if isinstance(state, State):
        raise InvalidValueError(f"{state.rules.name} is not one of the library's trick games")
    raise wrong_type("state", "a state, such as a sample of a view", state)
