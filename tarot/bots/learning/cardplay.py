"""Learning to play the cards: PPO, with a critic that sees every hand at each trick's start."""

from typing import Final, NamedTuple, final

import numpy as np

from tarot.bots.learning.core.overview import overview
from tarot.bots.learning.core.table import Table, standing, step
from tarot.bots.learning.model import Model, Seen, rotated
from tarot.bots.learning.networks import (
    Bytes,
    Floats,
    Ints,
    Optimiser,
    log_chances,
    ppo,
    rows,
    sample,
)
from tarot.bots.learning.variant import Learnable

# A trick's return = lambda * the next trick's return + (1 - lambda) * the critic's value of it.
_LAMBDA: Final = 0.6
# The share of the decisions that are learnt from, and how many of them make a batch.
_KEPT: Final = 0.5
_BATCH: Final = 1200


class _Choices(NamedTuple):
    """Decisions of trick play: where each was made, by whom, and how likely the choice was."""

    deals: Ints
    tricks: Ints
    seats: Ints
    choices: Ints
    logs: Floats


class _Judged(NamedTuple):
    """The critic's inputs at the first decision of some tricks, and each row's first seat."""

    deals: Ints
    tricks: Ints
    firsts: Ints
    inputs: Bytes


@final
class CardTrainer:
    """Trains the card play, the critic and the stakes of a *model*."""

    def __init__(self, game: Learnable, model: Model, noise: np.random.Generator) -> None:
        self._game, self._model, self._noise = game, model, noise
        self._cards, self._critic = Optimiser(model.cards), Optimiser(model.critic)
        # The normal equations of the stakes, which start with a prior at the known stakes.
        self._products = np.eye(len(model.stakes)) * (100 if model.deals else 1)
        self._sums = self._products @ model.stakes

    def learn(self, tables: list[Table], natural: int, rate: float) -> list[Table]:
        """Play *tables* out, and learn at this *rate*. Return positions of the first *natural*."""
        model, terms = self._model, self._model.terms(tables)
        takers = np.array([table.taker for table in tables])
        seen, made, judged, snapshots = self._play(tables, natural)
        model.deals += len(tables)

        scores = model.values(self._game, tables)
        self._fit_stakes(terms, scores)
        later = scores / np.exp(terms @ model.stakes)[:, None]
        values = np.zeros((judged.tricks.max() + 1, *scores.shape), np.float32)
        guesses = model.critic.forward(judged.inputs)[-1]
        values[judged.tricks, judged.deals] = rotated(guesses, -judged.firsts)
        weight = np.zeros((*values.shape[:2], 1), np.float32)
        weight[judged.tricks, judged.deals] = 1 - _LAMBDA
        returns = np.empty_like(values)
        for trick in reversed(range(len(values))):
            returns[trick] = later
            later = later + weight[trick] * (values[trick] - later)

        advantage = (returns - values)[made.tricks, made.deals, made.seats]
        # A taker plays for several times a defender's stake, and would outweigh the defenders.
        taking = made.seats == takers[made.deals]
        for role in (taking, ~taking):
            if role.any():
                advantage[role] /= advantage[role].std() + 1e-6
        self._learn_policy(seen, made, advantage.clip(-8, 8), rate)
        targets = rotated(returns[judged.tricks, judged.deals], judged.firsts)
        self._learn_critic(judged.inputs, targets, rate)
        return snapshots

    def _play(self, live: list[Table], natural: int) -> tuple[Seen, _Choices, _Judged, list[Table]]:
        seens: list[Seen] = []
        made, judged, snapshots = [], [], []
        deals, last_judged = np.arange(len(live)), np.full(len(live), -1)
        seats, tricks = rows(standing(live), len(live)).T
        while live:
            if len(new := np.flatnonzero(tricks != last_judged[deals])):
                data, firsts = overview([live[n] for n in new.tolist()])
                judged.append((deals[new], tricks[new], firsts, rows(data, len(new))))
                last_judged[deals] = tricks
            if (pick := self._noise.integers(natural + 1)) < deals.searchsorted(natural):
                snapshots.append(live[pick].copy())
            seens.append(seen := Seen.at(live, talk=False))
            logs = log_chances(self._model.scores(seen, talk=False), seen.counts)
            choices, chosen = sample(logs, seen.counts, self._noise)
            made.append((deals, tricks, seats, choices, chosen))
            step(live, choices.tolist())
            seats, tricks = rows(standing(live), len(live)).T
            if len(going := np.flatnonzero(seats >= 0)) < len(live):
                live = [live[n] for n in going.tolist()]
                deals, seats, tricks = deals[going], seats[going], tricks[going]
        return (
            Seen.joined(seens),
            _Choices(*map(np.concatenate, zip(*made, strict=True))),
            _Judged(*map(np.concatenate, zip(*judged, strict=True))),
            snapshots,
        )

    def _learn_policy(self, seen: Seen, made: _Choices, advantage: Floats, rate: float) -> None:
        """Learn from a sample of the decisions, drawn by the size of their gradients."""
        sizes = np.abs(advantage) * (1 - np.exp(made.logs))
        odds = np.minimum(1, _KEPT * (sizes / (sizes.mean() + 1e-9) + 0.3))
        kept = self._noise.permutation(np.flatnonzero(self._noise.random(len(odds)) < odds))
        for batch in _batches(kept):
            batch = batch[np.argsort(seen.counts[batch])]
            part = seen.only(batch)
            layers = self._model.cards.forward(*part)
            facts = made.choices[batch], made.logs[batch], advantage[batch], 1 / odds[batch]
            slope = ppo(layers[-1], part.counts, *facts)
            self._cards.step(self._model.cards.backward(layers, part.counts, slope), rate)

    def _learn_critic(self, inputs: Bytes, targets: Floats, rate: float) -> None:
        critic = self._model.critic
        for batch in _batches(self._noise.permutation(len(targets))):
            layers = critic.forward(inputs[batch])
            errors = (layers[-1] - targets[batch]).clip(-5, 5) / len(batch)
            self._critic.step(critic.backward(layers, errors), rate)

    def _fit_stakes(self, terms: Floats, scores: Floats) -> None:
        """Fit the stakes to the sizes of the *scores*, so that costly deals do not dominate."""
        sizes = np.sqrt((scores * scores).mean(1))
        logs = np.log(sizes + 0.15 * np.median(sizes) + 0.1)
        self._products = 0.995 * self._products + terms.T @ terms
        self._sums = 0.995 * self._sums + terms.T @ logs
        ridge = np.eye(len(self._sums))
        self._model.stakes[:] = np.linalg.solve(self._products + ridge, self._sums)


def _batches(order: Ints) -> list[Ints]:
    return np.array_split(order, max(round(len(order) / _BATCH), 1)) if len(order) else []
