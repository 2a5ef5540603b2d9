"""Finished tricks, as players see them."""

from typing import Any, Final, final

import attrs

from tarot.cards import Card
from tarot.games.french import _core, _count
from tarot.games.french.options import LastExcuse, Options

_RULES: Final = {
    LastExcuse.CHANGES_SIDES: _core.CHANGES_SIDES,
    LastExcuse.TO_WINNER: _core.TO_WINNER,
    LastExcuse.NEVER_LOST: _core.NEVER_LOST,
}


@final
@attrs.frozen
class Trick:
    """A finished trick."""

    leader: int
    """The seat that led."""
    cards: tuple[Card, ...]
    """The cards in the order played."""
    winner: int
    """The seat that won it."""


def count_rule(rules: Options) -> int:
    """Return the compiled core's number for the rule on a last-trick Excuse."""
    return _RULES[rules.last_excuse]


def seat_mask(*seats: int | None) -> int:
    """Return a side as the compiled core takes it."""
    return sum(1 << seat for seat in seats if seat is not None)


def finished_tricks(
    history: tuple[tuple[int, Any], ...], rules: Options, attack: int
) -> tuple[Trick, ...]:
    """Gather the whole tricks of *history*. Only the deal's last depends on who is *attack*."""
    played = _count.finished_tricks(
        history, rules.players, rules.hand_size, count_rule(rules), attack
    )
    return tuple(Trick(*trick) for trick in played)
