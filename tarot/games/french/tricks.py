"""Finished tricks, from the compiled core's count."""

from typing import Any, Final

from tarot.games.french.core import count, rule
from tarot.games.french.options import LastExcuse, Options
from tarot.tricks.types import Trick

_RULES: Final = {
    LastExcuse.CHANGES_SIDES: rule.CHANGES_SIDES,
    LastExcuse.TO_WINNER: rule.TO_WINNER,
    LastExcuse.NEVER_LOST: rule.NEVER_LOST,
}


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
    played = count.finished_tricks(
        history, rules.players, rules.hand_size, count_rule(rules), attack
    )
    return tuple(Trick(*trick) for trick in played)
