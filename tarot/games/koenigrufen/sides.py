"""Who is against whom, and who can tell.

*suspects* are the seats that may be the taker's partner, with None if he may be alone.
"""

from typing import TypeAlias

from tarot.games.koenigrufen.contracts import Pledge
from tarot.tricks.types import Side

Suspects: TypeAlias = tuple[int | None, ...]


def side_of(seat: int, taker: int, partner: int | None) -> Side:
    """Return the side of *seat*."""
    return Side.ATTACK if seat in (taker, partner) else Side.DEFENCE


def known_side(seat: int, taker: int | None, suspects: Suspects) -> Side | None:
    """Return the side of *seat* if it is the same whichever of the *suspects* is the partner."""
    if taker is None:
        return None
    sides = {side_of(seat, taker, partner) for partner in suspects}
    return sides.pop() if len(sides) == 1 else None


def suspected_by(seat: int | None, partner: int | None, suspects: Suspects) -> Suspects:
    """Narrow the table's *suspects* by what *seat* sees in its own hand."""
    if seat is None:
        return suspects
    return (seat,) if seat == partner else tuple(each for each in suspects if each != seat)


def doubles_that_count(speakers: tuple[int, ...], taker: int, partner: int | None) -> int:
    """Count the doubles of a pledge up to the first that is against one's own side.

    *speakers* are the seat that announced it, and those that doubled it.
    """
    sides = [side_of(seat, taker, partner) for seat in speakers]
    doubles = len(speakers) - 1
    return next((n for n in range(doubles) if sides[n] is sides[n + 1]), doubles)


def might_count(pledge: Pledge, seat: int, taker: int, suspects: Suspects) -> bool:
    """Say whether a double of *pledge* by *seat* would count with one of the *suspects*."""
    speakers = (pledge.seat, *pledge.doubled_by, seat)
    return any(doubles_that_count(speakers, taker, each) == len(speakers) - 1 for each in suspects)
