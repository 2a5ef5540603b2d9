"""What moves are worth: the networks play each one out, in the same guesses at the deal.

The engine scores every playout, so the values are points under the table's own rules.
"""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from tarot.bots.learning.deciding import Decision
from tarot.bots.learning.model import is_discarding
from tarot.cards import Card
from tarot.cards.card import CARDS
from tarot.game import State

# A move's gap to the favourite is clear if it is so many standard errors.
_CLEAR: Final = 2.5
# A bid or an announcement changes the deal more than a card does, and needs more deals.
_MORE_FOR_WORDS: Final = 3


def is_about_cards(decision: Decision) -> bool:
    """Say whether it is a choice among cards, which the search judges better than playouts do."""
    return is_discarding(decision.table) or all(type(m) is Card for m in decision.table.moves)


def ranked(decision: Decision, legal: Sequence[Any], samples: int) -> list[tuple[Any, float]]:
    """Return each of the *legal* moves with its mean score, the favourite first.

    The favourite is the search's move, unless another clearly does better in the playouts. A move
    that leads it only by luck is given the same value.
    """
    favourite, table = decision.by_search(samples), decision.table
    moves = [favourite, *(move for move in table.moves if move != favourite)]
    samples *= 1 if is_about_cards(decision) else _MORE_FOR_WORDS
    # Every move has a quarter of the deals. Those that are not clearly worse have the rest too.
    scores = np.full((samples, len(moves)), np.nan)
    tried = np.arange(len(moves))
    for rows in np.split(scores, [1 + samples // 4]):
        if len(rows):
            lines = [[moves[n]] for n in tried]
            branches = decision.follow(decision.worlds(len(rows)), lines)
            rows[:, tried] = decision.values(branches, len(lines))
        gaps = scores - scores[:, :1]
        means = np.nanmean(gaps, 0)
        errors = np.nanstd(gaps, 0) / np.sqrt(np.maximum(np.isfinite(gaps).sum(0) - 1, 1e-9))
        tried = np.flatnonzero(means + _CLEAR * errors >= 0)
    best = int(np.where(means > _CLEAR * errors, means, 0).argmax())
    values = scores[:, 0].mean() + np.minimum(means, means[best])

    def offered(move: Any) -> Any:
        """Return the lowest card that is the equal of *move*, if only that one was tried."""
        return move if move in moves else offered(CARDS[table.lower_equal(move.value)])

    found = [(move, float(values[moves.index(offered(move))])) for move in legal]
    return sorted(found, key=lambda pair: (-pair[1], pair[0] != moves[best]))


def playouts(decision: Decision, lines: Sequence[Sequence[Any]], samples: int) -> list[list[State]]:
    """Return, for each of the *lines* of moves, how the same so many deals end after it."""
    branches = decision.follow(decision.worlds(samples), lines)
    return [list(map(decision.game.state, branches[n :: len(lines)])) for n in range(len(lines))]
