"""A history as a linked list, so that a state shares all but its last move with its parent."""

from typing import Any, TypeAlias

# (earlier log, seat, move), or None before the first move.
Log: TypeAlias = Any


def unroll(log: Log) -> tuple[tuple[int, Any], ...]:
    """Return the seats and moves of *log*, oldest first."""
    history: list[Any] = []
    while log is not None:
        history.append(log[1:])
        log = log[0]
    history.reverse()
    return tuple(history)
