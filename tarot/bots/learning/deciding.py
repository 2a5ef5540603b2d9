"""Choosing a move from a view, by the networks alone or with a short search."""

import functools
import itertools
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Final, final

import numpy as np

from tarot.bots.learning import beliefs, weights
from tarot.bots.learning.core.table import Table
from tarot.bots.learning.model import PHASES, Model, Seen, is_discarding, phase_of
from tarot.bots.learning.networks import Floats
from tarot.bots.learning.variant import learnable
from tarot.cards import Card
from tarot.errors import InvalidValueError
from tarot.game import View

# The search tries the policy's best few cards, of those whose logit is so near the best.
_CANDIDATES: Final = 4
_NEAR: Final = 5
# What a unit of a logit is worth beside the critic's values, in this seat's stakes.
_PRIOR: Final = 0.012
# With so few tricks left, every card is tried, and the deal is played out with no critic.
_ENDGAME: Final = 3
# These kinds of talk are searched too. They turn less on the hidden hands than a card does, so
# more moves are tried in fewer deals.
_SEARCHED: Final = ("talon", "discard")
_TALK_CANDIDATES: Final = 5
_TALK_PRIOR: Final = 0.3
_WORLDS_FOR_NEW_WORDS: Final = 12


@functools.lru_cache(maxsize=8)
def model_of(content: bytes) -> Model:
    """Return the model in the *content* of a file."""
    return weights.parse(content)


@final
class Decision:
    """One decision of the seat whose *view* this is."""

    def __init__(self, view: View, content: bytes, rng: Random) -> None:
        self.model = model = model_of(content)
        if model.rules.name != view.rules.name:
            raise InvalidValueError(
                f"these weights are for {model.rules.name}, not for {view.rules.name}"
            )
        self.game = learnable(view.rules, model.lexicon)
        # Any deal that fits the view will do, as the features read only what this seat knows.
        self.table = table = self.game.follow(view.sample(rng))
        talk = not table.playing
        self._scores = model.scores(Seen.at([table], talk=talk), talk=talk)
        self._worlds = beliefs.worlds(model, view, table, rng)

    def worlds(self, count: int) -> list[Table]:
        """Return fresh guesses at the deal."""
        return list(itertools.islice(self._worlds, count))

    def follow(
        self,
        worlds: list[Table],
        lines: Sequence[Sequence[Any]],
        goes_on: Callable[[Table], object] = bool,
    ) -> list[Table]:
        """Return each of the *worlds* after each of the *lines* of moves, world by world.

        The networks then play for as long as a table *goes_on*: by default, to the end.
        """
        branches = [world.copy() for world in worlds for _ in lines]
        for branch, line in zip(branches, itertools.cycle(lines)):
            for move in line:
                branch.play(move)
            branch.skip_forced()
        self.model.play_on(branches, goes_on)
        return branches

    def values(self, branches: list[Table], lines: int) -> Floats:
        """Return this seat's value in the *branches* of so many *lines*: a row for each world."""
        return self.model.values(self.game, branches)[:, self.table.turn].reshape(-1, lines)

    def by_networks(self) -> Any:
        """Return the networks' move."""
        moves, token = self.table.moves, self.game.game.token
        new = [n for n, move in enumerate(moves) if type(move) is not Card and token(move) < 0]
        if not new:
            return moves[self._scores.argmax()]
        # The networks know nothing of a word that only house rules have, so it is tried out.
        self._scores[new] = -np.inf
        lines = [[moves[n]] for n in dict.fromkeys([int(self._scores.argmax()), *new])]
        branches = self.follow(self.worlds(_WORLDS_FOR_NEW_WORDS), lines)
        return lines[self.values(branches, len(lines)).mean(0).argmax()][0]

    def by_search(self, samples: int) -> Any:
        """Return the best of the networks' likeliest moves, as the critic judges them."""
        move, table = self.by_networks(), self.table
        gaps = self._scores - self._scores.max()
        likeliest = np.argsort(-gaps).tolist()
        near = [n for n in likeliest if gaps[n] > -_NEAR]
        last_trick = 0
        places: list[int] = []
        if type(move) is Card:
            ending = table.game.hand_size - table.now.number <= _ENDGAME
            last_trick = table.game.hand_size if ending else table.now.number + 1
            places = likeliest if ending else near[:_CANDIDATES]
            places = [n for n in places if type(table.moves[n]) is Card]
        elif PHASES[phase_of(table)] in _SEARCHED and np.isfinite(gaps).all():
            places, samples = near[:_TALK_CANDIDATES], 1 + samples // 3
        if len(places) < 2:
            return move

        branches = self.follow(
            self.worlds(samples),
            [[table.moves[n]] for n in places],
            lambda branch: not branch.playing or branch.now.number < last_trick,
        )
        values = self.model.values(self.game, branches)
        merits = values[:, table.turn].reshape(samples, -1).mean(0)
        if table.playing or is_discarding(table):
            sizes = np.abs(values).mean(0) + 1e-6
            stake = self.model.stake([table]) * sizes[table.turn] / np.sqrt((sizes**2).mean())
            merits += _PRIOR * stake * gaps[places]
        else:
            merits += _TALK_PRIOR * self.model.in_points(gaps[places], phase_of(table))
        return table.moves[places[merits.argmax()]]
