"""The bot that tries each move in worlds that fit its view."""

from random import Random
from typing import final

import attrs

from tarot._plain import check_count
from tarot.bots import general
from tarot.bots.checks import moves_to_choose_from
from tarot.bots.experts import expert
from tarot.game import MoveT, View


@final
@attrs.frozen
class Search:
    """A bot for any variant. It deals the unseen cards at random, and plays each move out.

    It aims at its own score. French Tarot and Tarto are played out with skill, and other games
    with random cards. The budget is a count and not a clock, so a generator's state fixes the move.
    """

    samples: int | None = None
    """How many worlds to sample for a decision. ``None``: the game's default."""

    def __attrs_post_init__(self) -> None:
        if self.samples is not None:
            check_count("samples", self.samples)

    def __call__(self, view: View[MoveT], rng: Random) -> MoveT:
        """Return the first move of :meth:`rank`, or a forced move at no cost."""
        moves = moves_to_choose_from(view, rng)
        return moves[0] if len(moves) == 1 else self.rank(view, rng)[0][0]

    def rank(self, view: View[MoveT], rng: Random) -> list[tuple[MoveT, float]]:
        """Return each legal move with this seat's estimated score after it, best first: a hint."""
        moves = moves_to_choose_from(view, rng)
        if (own := expert(view.rules)) is not None:
            return own.rank(view, rng, self.samples)
        return general.rank(view, moves, rng, self.samples)
