"""A score as a list of items, each with what it gives every seat."""

from collections.abc import Collection, Iterable
from typing import final

import attrs


@final
@attrs.frozen(kw_only=True)
class Item:
    """One line of a score."""

    name: str
    """What it is for, in the game's words."""
    scores: tuple[int, ...]
    """What it gives each seat, doubles included."""
    announced: bool = False
    """Whether it is a bonus that was announced."""
    factor: int = 1
    """What doubles have multiplied it by."""


@attrs.frozen(kw_only=True)
class Itemised:
    """A deal's score, with its working."""

    items: tuple[Item, ...]
    """The lines that add up to :attr:`scores`."""
    scores: tuple[int, ...]
    """Each seat's score."""


def total(items: Iterable[Item], players: int) -> tuple[int, ...]:
    """Return what *items* give each seat."""
    lines = [item.scores for item in items]
    return tuple(sum(line[seat] for line in lines) for seat in range(players))


def paid(value: int, side: Collection[int], players: int) -> tuple[int, ...]:
    """Return each seat's gain when all the others pay *value*, and *side* shares it."""
    share = value * (players - len(side)) // len(side)
    return tuple(share if seat in side else -value for seat in range(players))
