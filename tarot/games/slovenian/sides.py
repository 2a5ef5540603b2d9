"""Who knows who is on which side.

A *holder* is a seat that may have the called king. The taker is the holder whenever he is alone,
wherever the king is.
"""

from tarot.tricks.types import Side


def side_of(seat: int, taker: int, holders: tuple[int, ...]) -> Side | None:
    """Return the side of *seat*, if it is the same whichever of *holders* has the king."""
    if seat == taker or holders == (seat,):
        return Side.ATTACK
    return None if seat in holders else Side.DEFENCE


def known_to(seat: int | None, holder: int, public: tuple[int, ...]) -> tuple[int, ...]:
    """Narrow the *public* holders by what *seat* sees in its hand, when *holder* has the king."""
    return (holder,) if seat == holder else tuple(each for each in public if each != seat)


def opposed(one: int, other: int, taker: int, holders: tuple[int, ...]) -> set[bool]:
    """Return whether two seats are opponents, for each of *holders*: one answer, if it is sure."""
    return {(one in (taker, holder)) != (other in (taker, holder)) for holder in holders}


def after_double(seat: int, target: int, taker: int, public: tuple[int, ...]) -> tuple[int, ...]:
    """Narrow the *public* holders once *seat* has shown that it knows *target* for an opponent."""
    return tuple(
        holder
        for holder in public
        if opposed(seat, target, taker, known_to(seat, holder, public)) == {True}
    )
