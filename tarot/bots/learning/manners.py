"""Keeping the bidding of self-play like that of a real table.

Left to its scores, it settles on one contract that keeps the others out, or on passing.
"""

from typing import Final, final

import numpy as np

from tarot.bots.learning.core.table import Table
from tarot.bots.learning.model import Model
from tarot.bots.learning.variant import Learnable

_MOST_VOID: Final = 0.22
# Each contract should be made this often at least, and all of them together this often at most.
_LEAST_MADE: Final = 0.58
_MOST_MADE: Final = 0.76
# The share of the deals that one contract should have.
_LEAST_SHARE: Final = 0.03
_MOST_SHARE: Final = 0.3
# A bid may be held far back, but only nudged forward: a slam is rare for good reason.
_LEANINGS: Final = (-2.0, 0.4)
_PACE: Final = 0.02
_MEMORY: Final = 0.9


@final
class Manners:
    """Moves a *model*'s leanings, and its cost of a void deal, while a bound above is broken."""

    def __init__(self, game: Learnable, model: Model) -> None:
        self._game, self._model = game, model
        words, contracts = model.lexicon.words, model.lexicon.contracts
        self._bids = [n for n, contract in enumerate(contracts) if contract in words]
        self._words = [words.index(contracts[n]) for n in self._bids]
        # For each contract, how often of late it was played, made and lost.
        self._counts = np.zeros((3, len(contracts)))

    def watch(self, tables: list[Table]) -> None:
        """Learn from finished deals in which every move of the talk was the model's choice."""
        game, model = self._game, self._model
        played = [table for table in tables if not game.is_void(table)]
        excess = 1 - len(played) / len(tables) - _MOST_VOID
        model.cost_of_void = max(0, model.cost_of_void + 0.008 * excess * float(model.units[0]))

        self._counts *= _MEMORY
        for table in played:
            if table.contract >= 0:
                made = game.is_made(table)
                self._counts[:, table.contract] += 1, made is True, made is False
        times, made, lost = self._counts[:, self._bids]
        shares = times / (self._counts[0].sum() + 1e-9)
        # A contract that is never bid is taken for a safe one, until it has been tried.
        success = (made + 2 * _MOST_MADE) / (made + lost + 2)
        most = max(_MOST_SHARE, 2 / max(len(self._bids), 1))
        more = np.maximum(
            made.sum() / (made.sum() + lost.sum() + 1) - _MOST_MADE, _LEAST_SHARE - shares
        )
        less = np.maximum(_LEAST_MADE - success, shares - most)
        leanings = model.leanings[self._words]
        push = np.where(less > 0, -less, np.where(more > 0, more, -0.01 * np.sign(leanings)))
        # To hold a bid back where too many deals are thrown in would only bring out a worse one.
        if model.cost_of_void:
            push = np.where(leanings > 0, push, np.maximum(push, 0.01 * (leanings < 0)))
        leanings += _PACE * np.clip(20 * push, -1, 1)
        model.leanings[self._words] = np.clip(leanings, *_LEANINGS)
