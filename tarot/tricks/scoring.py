"""Counting a pile, and a score as a list of items, each with what it gives every seat."""

import functools
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import final

import attrs

from tarot._engine.score_table import ScoreTable
from tarot._support.checks import require
from tarot.cards import Card
from tarot.errors import InvalidValueError, quote
from tarot.messages import Voice
from tarot.tricks.packs import Pack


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
class Itemised(ScoreTable):
    """A deal's score, with its working."""

    items: tuple[Item, ...]
    """The lines that add up to :attr:`scores`."""
    scores: tuple[int, ...]
    """Each seat's score."""

    def _table(self, say: Voice) -> list[list[str]]:
        rows = [["", *say.players]]
        for item in self.items:
            name = say.text(item.name)
            label = say("{item}, announced", item=name) if item.announced else name
            label += f" x{item.factor}" * (item.factor > 1)
            rows.append([label, *(f"{gain:+}" if gain else "" for gain in item.scores)])
        return [*rows, [say("score"), *(f"{gain:+}" for gain in self.scores)]]


def total(items: Sequence[Item], players: int) -> tuple[int, ...]:
    """Return what *items* give each seat."""
    if len(items) == 1:
        return items[0].scores
    return tuple(map(sum, zip((0,) * players, *[item.scores for item in items], strict=True)))


def paid(value: int, side: Collection[int], players: int) -> tuple[int, ...]:
    """Return each seat's gain when all the others pay *value*, and *side* shares it."""
    share = value * (players - len(side)) // len(side)
    return tuple([share if seat in side else -value for seat in range(players)])


@functools.lru_cache(maxsize=4096)
def paid_item(
    name: object,
    value: int,
    side: tuple[int, ...],
    players: int,
    announced: bool = False,
    factor: int = 1,
) -> Item:
    """Return the item in which *side* is :func:`paid` a *value*. The same few come up again."""
    return Item(
        name=str(name), scores=paid(value, side, players), announced=announced, factor=factor
    )


def count_with_excuse(pack: Pack, cards: Iterable[Card], group: int) -> int:
    """Count a pile in whole groups of *group*, in a game whose Fool stays with its player.

    The Fool brings its value less 1 and joins no group, and a short group counts as if filled with
    blanks. That settles the blank that is owed for the Fool, so no card has to move.
    """
    pile = pack.check(cards)
    grouped = len(pile) - (pile.bits & 1)
    return pack._surplus(pile) + (grouped + group - 1) // group


def against_par(points: tuple[int, ...], par: int) -> tuple[Item, Item]:
    """Return the items of a score in which each seat writes its *points* less *par*."""
    return Item(name="points", scores=points), Item(name="par", scores=(-par,) * len(points))


def check_counted_by(contract: object, needed: str, counts: Mapping[str, object]) -> None:
    """Raise unless, of a tally's *counts*, only the one that its *contract* needs is given."""
    given = [name for name, count in counts.items() if count is not None]
    require(given == [needed], f"a {contract} is counted by {needed}, and by nothing else")


def check_shares(what: str, shares: Sequence[int], parts: int, whole: int) -> None:
    """Raise unless *shares* divide a pack of *whole* points into so many *parts*."""
    require(
        len(shares) == parts and min(shares) >= 0, f"{what} must be {parts} counts, none below 0"
    )
    if sum(shares) != whole:
        raise InvalidValueError(f"the {what} add up to {quote(sum(shares))}, not {whole}")
