"""The networks of one game, and their outputs for many tables at once."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple, final

import attrs
import numpy as np

from tarot.bots.learning.core import features, layouts, overview
from tarot.bots.learning.core.table import SUITS, Table, step, terms
from tarot.bots.learning.networks import (
    Bytes,
    Critic,
    Floats,
    Ints,
    Network,
    Scorer,
    padded,
    rows,
    untrained,
)
from tarot.bots.learning.variant import Learnable, Lexicon
from tarot.game import Variant

# The talk is every move but a card played. Each of its phases has its own unit of points.
PHASES: Final = ("auction", "call", "talon", "discard", "announce", "other")
AUCTION: Final = PHASES.index("auction")
DISCARD: Final = PHASES.index("discard")
LARGEST_GAP: Final = 12
_WARM_DEALS: Final = 12_000
_PHASE_NUMBERS: Final = {name: index for index, name in enumerate(PHASES)}


class Seen(NamedTuple):
    """The networks' inputs: what the seats on turn know, and the moves that they are offered."""

    states: Bytes
    moves: Bytes
    counts: Ints

    @classmethod
    def at(cls, tables: list[Table], *, talk: bool) -> "Seen":
        """Return the inputs for *tables* that are all in the *talk*, or all in trick play."""
        states, moves, counts = features.observe(tables, talk)
        return cls(rows(states, len(tables)), rows(moves, sum(counts)), np.array(counts))

    @classmethod
    def of_suits(cls, tables: list[Table]) -> "Seen":
        """Return the inputs of the beliefs, which have the five suits in place of the moves."""
        states, suits = features.observe_suits(tables)
        counts = np.full(len(tables), SUITS)
        return cls(rows(states, len(tables)), rows(suits, SUITS * len(tables)), counts)

    @classmethod
    def joined(cls, parts: Sequence["Seen"]) -> "Seen":
        """Return the *parts* as one batch."""
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def only(self, chosen: Ints) -> "Seen":
        """Return some of the states, with their moves."""
        counts, ends = self.counts[chosen], self.counts.cumsum()[chosen]
        moves = np.arange(counts.sum()) + (ends - counts.cumsum()).repeat(counts)
        return Seen(self.states.take(chosen, 0), self.moves.take(moves, 0), counts)


def phase_of(table: Table) -> int:
    """Return the number of the kind of talk that is awaited."""
    return _PHASE_NUMBERS.get(table.now.phase._value_, len(PHASES) - 1)


def is_discarding(table: Table) -> bool:
    """Say whether a discard is awaited."""
    return table.turn >= 0 and not table.playing and phase_of(table) == DISCARD


@final
@attrs.define(eq=False, repr=False)
class Model:
    """All that has been learnt of one variant."""

    rules: Variant
    """The rules that it was trained under."""
    lexicon: Lexicon
    cards: Scorer
    """Gives the logits of the moves in trick play."""
    talk: Scorer
    """Gives the logits of discards, and what other moves gain: see :meth:`in_points`."""
    critic: Critic
    """Gives (a seat's score - the average score) / the stake, for each seat."""
    beliefs: Scorer
    """Gives, for each suit, the weights by which ``core.layouts`` places the hidden cards."""
    stakes: Floats
    """What the contract and each word add to the logarithm of a deal's stake."""
    units: Floats
    """For each phase, how many points its moves usually differ by."""
    margins: Floats
    """What is taken off the score of each word, so that it must win by that much."""
    seconds: float = 0.0
    """The CPU time that it has been trained for."""
    deals: int = 0
    """The deals that it has played out."""

    @classmethod
    def shapes(cls, game: Learnable) -> dict[str, list[tuple[int, ...]]]:
        """Return the shapes of all its arrays."""
        inner, state = game.game, features.state_width(game.game)
        return {
            "cards": Scorer.shapes(state, features.move_width(inner, False)),
            "talk": Scorer.shapes(state, features.move_width(inner, True)),
            "critic": Critic.shapes(overview.overview_width(inner), inner.players),
            "beliefs": Scorer.shapes(
                state, features.suit_width(inner), layouts.belief_width(inner), (48, 48)
            ),
            "stakes": [(1 + inner.contracts + inner.words,)],
            "units": [(len(PHASES),)],
            "margins": [(inner.words,)],
        }

    @classmethod
    def new(cls, game: Learnable, rng: np.random.Generator) -> "Model":
        """Return a model with random weights."""
        shapes = cls.shapes(game)
        beliefs = Scorer(untrained(shapes["beliefs"], rng))
        beliefs.weights[-1][:] = 0
        return cls(
            game.rules,
            game.lexicon,
            Scorer(untrained(shapes["cards"], rng)),
            Scorer(untrained(shapes["talk"], rng)),
            Critic(untrained(shapes["critic"], rng)),
            beliefs,
            np.zeros(shapes["stakes"][0], np.float32),
            np.ones(shapes["units"][0], np.float32),
            np.zeros(shapes["margins"][0], np.float32),
        )

    @property
    def is_warm(self) -> bool:
        """Whether it has played enough for its units to be known."""
        return self.deals >= _WARM_DEALS

    @property
    def networks(self) -> dict[str, Network]:
        """Each network, in the order of a file."""
        return {
            "cards": self.cards,
            "talk": self.talk,
            "critic": self.critic,
            "beliefs": self.beliefs,
        }

    def scores(self, seen: Seen, *, talk: bool) -> Floats:
        """Return the score of each move."""
        scores = (self.talk if talk else self.cards).forward(*seen)[-1][:, 0]
        if talk:
            words = seen.moves[:, -features.DRAWN - len(self.margins) : -features.DRAWN] > 0
            scores -= words @ self.margins
        return scores

    def in_points(self, gaps: Floats, phases: Ints | int) -> Floats:
        """Return what moves of the talk lose, given the *gaps* = score - the best score.

        The scale is fine for close choices, and coarse enough for a hopeless slam.
        """
        points: Floats = np.sinh(np.maximum(gaps, -LARGEST_GAP)) * self.units[phases]
        return points

    def best(self, tables: list[Table]) -> list[int]:
        """Return the index of the best move at each table."""
        choices = [0] * len(tables)
        for talk in (True, False):
            if places := [n for n, table in enumerate(tables) if table.playing is not talk]:
                seen = Seen.at([tables[n] for n in places], talk=talk)
                scores = padded(self.scores(seen, talk=talk), seen.counts)
                for place, choice in zip(places, scores.argmax(1).tolist(), strict=True):
                    choices[place] = choice
        return choices

    def play_on(self, tables: list[Table], goes_on: Callable[[Table], object]) -> None:
        """Make the best moves at each table for as long as it *goes_on*, and is not over."""
        while tables := [table for table in tables if table.turn >= 0 and goes_on(table)]:
            step(tables, self.best(tables))

    def terms(self, tables: list[Table]) -> Floats:
        """Return what each deal's stake depends on: its contract, and the words said."""
        return rows(terms(tables), len(tables)).astype(np.float32)

    def stake(self, tables: list[Table]) -> Floats:
        """Return about how many points each deal is played for."""
        # No real stake comes near these bounds, but one from a damaged file could overflow.
        stakes: Floats = np.exp((self.terms(tables) @ self.stakes).clip(-30, 30))
        return stakes

    def values(self, game: Learnable, tables: list[Table]) -> Floats:
        """Return each seat's score minus the average: as scored, or as the critic expects."""
        values = np.zeros((len(tables), game.rules.players), np.float32)
        if over := [n for n, table in enumerate(tables) if table.turn < 0]:
            values[over] = [game.scores(tables[n]) for n in over]
        if places := [n for n, table in enumerate(tables) if table.turn >= 0]:
            live = [tables[n] for n in places]
            data, firsts = overview.overview(live)
            guess = self.critic.forward(rows(data, len(live)))[-1] * self.stake(live)[:, None]
            values[places] = rotated(guess, -np.array(firsts))
        values -= values.mean(1, keepdims=True)
        return values


def rotated(values: Floats, firsts: Ints) -> Floats:
    """Return a value for each seat, with row n starting from the seat ``firsts[n]``."""
    seats = (np.arange(values.shape[1]) + firsts[:, None]) % values.shape[1]
    return np.take_along_axis(values, seats, 1)
