"""Choosing a move from a view: by the networks alone, with a short search, or by playouts.

The engine scores every playout, so a move's value is in points under the table's own rules.
"""

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, Final, Generic, final

import numpy as np

from tarot.bots.learning import weights
from tarot.bots.learning.core.layouts import Layout
from tarot.bots.learning.core.table import Table
from tarot.bots.learning.model import PHASES, Model, Seen, is_discarding, phase_of
from tarot.bots.learning.networks import Floats
from tarot.bots.learning.variant import learnable
from tarot.cards import Card
from tarot.cards.card import CARDS
from tarot.errors import InvalidValueError
from tarot.game import MoveT
from tarot.tricks import TrickState, TrickView

# Guesses come from a Markov chain that swaps hidden cards. These are the swaps tried for each
# card before the chain's first layout, and between two layouts.
_FIRST_STIR: Final = 8
_STIR: Final = 2
# Swaps alone may not reach every layout, so a new chain starts after this many.
_CHAIN: Final = 12


# The search tries at most this many cards, whose logits are within _NEAR of the best.
_CANDIDATES: Final = 4
_NEAR: Final = 5
# A card's merit = the critic's value + _PRIOR * the seat's stake * the card's logit.
_PRIOR: Final = 0.012
# In the last few tricks, every card is tried, and the deal is played out with no critic.
_ENDGAME: Final = 3
# These kinds of talk are searched too. They depend less on the hidden hands than a card does, so
# more moves are tried in fewer deals.
_SEARCHED: Final = ("talon", "discard")
_TALK_CANDIDATES: Final = 5
_TALK_PRIOR: Final = 0.3
_WORLDS_FOR_NEW_WORDS: Final = 12
# A move is clearly better or worse if the difference is this many standard errors.
_CLEAR: Final = 2.5
# A bid or an announcement changes the deal more than a card does, and needs more deals.
_MORE_FOR_WORDS: Final = 3


@functools.lru_cache(maxsize=8)
def model_of(content: bytes) -> Model:
    """Return the model in the *content* of a file."""
    return weights.parse(content)


def believed_worlds(model: Model, view: TrickView, table: Table, rng: Random) -> Iterator[Table]:
    """Yield deals that fit *view*, each as often as the model believes in it."""
    beliefs = model.beliefs.forward(*Seen.of_suits([table]))[-1].ravel().tolist()
    sampler, random = view._sampler, rng.random
    while True:
        layout = Layout(table.game, table.turn, view._knowledge, sampler.placing.piles(random))
        found = False
        for index in range(_CHAIN):
            layout.stir(beliefs, _STIR if index else _FIRST_STIR, random)
            world = sampler.replay(layout.piles(), random)
            if world is not None and sampler.gives_sight(world):
                found = True
                yield table.redealt(world)
        if not found:  # The beliefs favour layouts that the rules exclude here.
            yield table.redealt(view.sample(rng)._position)


@final
class Decision(Generic[MoveT]):
    """The decision that a *view* faces, for the networks in the *content* of a file."""

    def __init__(self, view: TrickView[MoveT], content: bytes, rng: Random) -> None:
        self.model = model = model_of(content)
        if model.rules.name != view.rules.name:
            raise InvalidValueError(
                f"these weights are for {model.rules.name}, not for {view.rules.name}"
            )
        self.game = learnable(view.rules, model.lexicon)
        # Any deal that fits the view will do, as the features read only what this seat knows.
        self.table = table = self.game.follow(view.sample(rng))
        self._moves: tuple[MoveT, ...] = table.moves
        talk = not table.playing
        self._scores = model.scores(Seen.at([table], talk=talk), talk=talk)
        self._worlds = believed_worlds(model, view, table, rng)

    def worlds(self, count: int) -> list[Table]:
        """Return fresh guesses at the deal."""
        return list(itertools.islice(self._worlds, count))

    def follow(
        self,
        worlds: list[Table],
        lines: Sequence[Sequence[MoveT]],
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
        """Return this seat's values: a row for each world, and a column for each of the *lines*."""
        return self.model.values(self.game, branches)[:, self.table.turn].reshape(-1, lines)

    def by_networks(self) -> MoveT:
        """Return the networks' move."""
        moves, token = self._moves, self.game.game.token
        new = [n for n, move in enumerate(moves) if type(move) is not Card and token(move) < 0]
        if not new:
            return moves[int(self._scores.argmax())]
        # The networks know nothing of a word that only house rules have, so it is tried out.
        self._scores[new] = -np.inf
        lines = [[moves[n]] for n in dict.fromkeys([int(self._scores.argmax()), *new])]
        branches = self.follow(self.worlds(_WORLDS_FOR_NEW_WORDS), lines)
        return lines[int(self.values(branches, len(lines)).mean(0).argmax())][0]

    def by_search(self, samples: int) -> MoveT:
        """Try the networks' favourite moves in sampled deals, and return the critic's choice."""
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
        return self._moves[places[int(merits.argmax())]]

    @property
    def is_about_cards(self) -> bool:
        """Whether the choice is among cards, which the search judges better than playouts do."""
        return is_discarding(self.table) or all(type(m) is Card for m in self.table.moves)

    def ranked(self, legal: Sequence[MoveT], samples: int) -> list[tuple[MoveT, float]]:
        """Return each of the *legal* moves with its mean score, best first.

        The search's move comes first, unless another clearly does better in the playouts. A move
        that does better only within the error is given the same value as the search's.
        """
        favourite, table = self.by_search(samples), self.table
        moves = [favourite, *(move for move in table.moves if move != favourite)]
        samples *= 1 if self.is_about_cards else _MORE_FOR_WORDS
        # Every move is tried in a quarter of the deals. Clearly worse moves then drop out.
        scores = np.full((samples, len(moves)), np.nan)
        tried = np.arange(len(moves))
        for rows in np.split(scores, [1 + samples // 4]):
            if len(rows):
                lines = [[moves[n]] for n in tried]
                branches = self.follow(self.worlds(len(rows)), lines)
                rows[:, tried] = self.values(branches, len(lines))
            gaps = scores - scores[:, :1]
            means = np.nanmean(gaps, 0)
            errors = np.nanstd(gaps, 0) / np.sqrt(np.maximum(np.isfinite(gaps).sum(0) - 1, 1e-9))
            tried = np.flatnonzero(means + _CLEAR * errors >= 0)
        best = int(np.where(means > _CLEAR * errors, means, 0).argmax())
        values = scores[:, 0].mean() + np.minimum(means, means[best])

        def offered(move: Any) -> MoveT:
            """Return the move that was tried for *move*: itself, or the lowest equal card."""
            return move if move in moves else offered(CARDS[table.lower_equal(move.value)])

        found = [(move, float(values[moves.index(offered(move))])) for move in legal]
        return sorted(found, key=lambda pair: (-pair[1], pair[0] != moves[best]))

    def playouts(self, lines: Sequence[Sequence[MoveT]], samples: int) -> list[list[TrickState]]:
        """Return the final states after each of the *lines* of moves, in the same sampled deals."""
        branches = self.follow(self.worlds(samples), lines)
        return [list(map(self.game.state, branches[n :: len(lines)])) for n in range(len(lines))]
