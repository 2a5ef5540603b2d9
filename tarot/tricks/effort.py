"""Splits playouts and searches into batches, so that Ctrl-C can stop the compiled code."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from tarot import chance
from tarot._support.checks import check_count
from tarot.errors import BudgetError
from tarot.tricks.core.search import SEEDS

if TYPE_CHECKING:
    from random import Random

_PLAYOUTS_A_BATCH: Final = 4096
_CARDS_A_BATCH: Final = 65_536


def playouts(count: int, rng: "Random") -> Iterator[tuple[int, int]]:
    """Yield the size and the seed of each batch of *count* playouts."""
    count, rng = check_count("count", count), chance.generator(rng)
    for done in range(0, count, _PLAYOUTS_A_BATCH):
        yield min(count - done, _PLAYOUTS_A_BATCH), rng.randrange(1, SEEDS)


def allowances(budget: int | None) -> Iterator[int]:
    """Return how many cards a search may try in each batch. Past the *budget*, it raises."""
    return _allowances(None if budget is None else check_count("budget", budget))


def _allowances(budget: int | None) -> Iterator[int]:
    while budget is None:
        yield _CARDS_A_BATCH
    for spent in range(0, budget, _CARDS_A_BATCH):
        yield min(budget - spent, _CARDS_A_BATCH)
    raise BudgetError(
        f"the solver tried {budget:,} cards and had not finished: "
        "give it a larger budget, or a position with fewer tricks left"
    )
