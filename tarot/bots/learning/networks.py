"""Two kinds of small network, and the optimiser that trains them, in NumPy."""

import functools
from collections.abc import Sequence
from typing import ClassVar, Final, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from tarot.bots.learning.core.features import ONE

Floats: TypeAlias = NDArray[np.float32]
Bytes: TypeAlias = NDArray[np.int8]
Ints: TypeAlias = NDArray[np.intp]

_UNIT: Final = np.float32(1 / ONE)
_ENTROPY: Final = 0.03
_CLIP: Final = 0.2
# Four odd polynomials, after the Polar Express (Amsel and others, 2025).
_NEWTON_SCHULZ: Final = (
    (8.205, -22.902, 16.461),
    (4.067, -2.861, 0.518),
    (3.909, -2.823, 0.525),
    (3.286, -2.415, 0.485),
)


def rows(data: bytearray, count: int) -> Bytes:
    """Return features as an array of *count* rows."""
    return np.frombuffer(data, np.int8).reshape(count, -1)


@functools.cache
def _zeros(bits: int) -> Floats:
    return np.zeros(1 << bits, np.float32)


def _relu(values: Floats) -> Floats:
    flat = values.reshape(-1)
    # NumPy compares with an array of zeros four times as fast as with the number 0.
    np.maximum(flat, _zeros(len(flat).bit_length())[: len(flat)], out=flat)
    return values


def _through_relu(gradient: Floats, outputs: Floats) -> Floats:
    gradient *= outputs > 0
    return gradient


class Network:
    """Layers of weights.

    One input is always 1, so the first layers need no bias. They are therefore linear in the
    inputs' unit, which is divided out only at the first layer that has a bias.
    """

    # For each layer of hidden units: the places of the weights into them, and of those out of them.
    _HIDDEN: ClassVar[tuple[tuple[tuple[int, ...], int], ...]]

    def __init__(self, weights: Sequence[Floats]) -> None:
        self.weights = list(weights)
        self._silent = [np.ones(len(self.weights[out]), np.bool_) for _, out in self._HIDDEN]

    def _noted(self, gradients: list[Floats]) -> list[Floats]:
        """Return the *gradients*, and note which units have fired: only those have one."""
        for silent, (_, out) in zip(self._silent, self._HIDDEN, strict=True):
            silent &= ~gradients[out].any(1)
        return gradients

    def revive(self, noise: np.random.Generator, follower: "Network | None" = None) -> None:
        """Give new inputs and no effect to the units that have not fired since the last call.

        In a long run, half of the critic's units would fall silent for good. The same units of a
        *follower* are changed alike.
        """
        for silent, (into, out) in zip(self._silent, self._HIDDEN, strict=True):
            for place in into if not silent.all() else ():
                layer = self.weights[place]
                fresh = noise.normal(0, layer.std() * (layer.ndim - 1), layer[..., silent].shape)
                for network in filter(None, (self, follower)):
                    network.weights[place][..., silent] = fresh
                    network.weights[out][silent] = 0
            silent[:] = True


@final
class Scorer(Network):
    """Scores each legal move: what the seat knows is summed up once, and added to every move."""

    _HIDDEN = (((0,), 1), ((1, 2), 3), ((3, 4), 5))

    @staticmethod
    def shapes(
        state: int, move: int, outputs: int = 1, hidden: tuple[int, int] = (128, 64)
    ) -> list[tuple[int, ...]]:
        """Return the shape of each layer, for inputs of these widths."""
        wide, narrow = hidden
        return [(state, wide), (wide, narrow), (move, narrow), (narrow, 32), (32,), (32, outputs)]

    def forward(self, states: Bytes, moves: Bytes, counts: Ints) -> list[Floats]:
        """Return every layer's values, the scores last. State n has ``counts[n]`` moves."""
        first, summing, of_move, second, bias, last = self.weights
        x, y = states.astype(np.float32), moves.astype(np.float32)
        a = _relu(x @ first)
        b = y @ of_move
        b += (a @ summing).repeat(counts, 0)
        c = _relu(b) @ (second * _UNIT)
        c += bias
        return [x, y, a, b, c, _relu(c) @ last]

    def backward(self, layers: list[Floats], counts: Ints, slope: Floats) -> list[Floats]:
        """Return each layer's gradient, given that of the scores. *counts* must be sorted."""
        _, summing, _, second, _, last = self.weights
        x, y, a, b, c, _ = layers
        dc = _through_relu(np.dot(slope, last.T), c)
        db = _through_relu(dc @ (second.T * _UNIT), b)
        # States with equally many moves are summed in one call: reduceat is ten times slower.
        sizes, times = np.unique(counts, return_counts=True)
        parts = np.split(db, np.cumsum(sizes * times)[:-1])
        shared = np.concatenate(
            [
                np.ones(size, np.float32) @ part.reshape(-1, size, db.shape[1])
                for size, part in zip(sizes, parts, strict=True)
            ]
        )
        da = _through_relu(shared @ summing.T, a)
        ones = np.ones(len(dc), np.float32)
        return self._noted(
            [x.T @ da, a.T @ shared, y.T @ db, b.T @ dc * _UNIT, ones @ dc, c.T @ slope]
        )


@final
class Critic(Network):
    """Values a deal for each seat, with every hand open."""

    _HIDDEN = (((0,), 1), ((1, 2), 3))

    @staticmethod
    def shapes(width: int, players: int) -> list[tuple[int, ...]]:
        """Return the shape of each layer, for inputs of this width."""
        return [(width, 128), (128, 64), (64,), (64, players)]

    def forward(self, features: Bytes) -> list[Floats]:
        """Return every layer's values, with the seats' values last."""
        first, second, bias, last = self.weights
        x = features.astype(np.float32)
        a = _relu(x @ first)
        b = a @ (second * _UNIT)
        b += bias
        return [x, a, b, _relu(b) @ last]

    def backward(self, layers: list[Floats], slope: Floats) -> list[Floats]:
        """Return each layer's gradient, given that of the values."""
        _, second, _, last = self.weights
        x, a, b, _ = layers
        db = _through_relu(slope @ last.T, b)
        da = _through_relu(db @ (second.T * _UNIT), a)
        return self._noted(
            [x.T @ da, a.T @ db * _UNIT, np.ones(len(db), np.float32) @ db, b.T @ slope]
        )


def untrained(shapes: Sequence[tuple[int, ...]], rng: np.random.Generator) -> list[Floats]:
    """Return small random layers."""
    return [(rng.uniform(-1, 1, shape) / shape[0] ** 0.5).astype(np.float32) for shape in shapes]


@final
class Optimiser:
    """Muon (Keller Jordan and others, 2024) for the hidden matrices, and Adam for the rest."""

    def __init__(self, network: Network) -> None:
        self._weights = network.weights
        self._means = [np.zeros_like(layer) for layer in network.weights]
        self._squares = [np.zeros_like(layer) for layer in network.weights]
        self._steps = 0

    def step(self, gradients: list[Floats], rate: float) -> None:
        """Move the weights against their *gradients*."""
        self._steps += 1
        unbiased = (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        layers = zip(self._weights, gradients, self._means, self._squares, strict=True)
        for weights, gradient, mean, square in layers:
            mean += 0.1 * (gradient - mean)
            if weights.ndim == 2 and weights is not self._weights[-1]:
                size = 0.2 * rate * max(weights.shape) ** 0.5
                weights *= 1 - 0.02 * rate
                weights -= size * _orthogonal(mean + gradient / 9)
            else:
                square += 0.01 * (gradient * gradient - square)
                weights -= rate * unbiased * mean / (np.sqrt(square) + 1e-8)


def _orthogonal(matrix: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return *matrix* with its singular values moved near 1, by Newton-Schulz steps."""
    tall = matrix.shape[0] > matrix.shape[1]
    x = matrix.T if tall else matrix
    x = x * np.float32(1 / (np.linalg.norm(x) + 1e-12))
    for linear, cubic, quintic in _NEWTON_SCHULZ:
        a = x @ x.T.copy()  # The copy keeps NumPy from a slower routine for symmetric products.
        factor = a @ (quintic * a)
        factor += cubic * a
        factor.flat[:: len(a) + 1] += linear
        x = factor @ x
    return x.T if tall else x


def padded(scores: Floats, counts: Ints) -> Floats:
    """Return the *scores* with a row for each state, filled up with minus infinity."""
    table = np.full((len(counts), counts.max()), -np.inf, np.float32)
    table[np.arange(table.shape[1]) < counts[:, None]] = scores
    return table


def log_chances(logits: Floats, counts: Ints) -> Floats:
    """Return the logarithm of each move's chance. State n has ``counts[n]`` moves."""
    starts = counts.cumsum() - counts
    logs = logits - np.maximum.reduceat(logits, starts).repeat(counts)
    logs -= np.log(np.add.reduceat(np.exp(logs), starts)).repeat(counts)
    return logs


def sample(logs: Floats, counts: Ints, noise: np.random.Generator) -> tuple[Ints, Floats]:
    """Draw a move for each state. Return each move's index in its state, and its log chance."""
    ends, sums = counts.cumsum(), np.exp(logs).cumsum(dtype=np.float64)
    drawn = sums.searchsorted(sums[ends - 1] - noise.random(len(counts)))
    drawn = drawn.clip(ends - counts, ends - 1)
    return drawn - ends + counts, logs[drawn]


def ppo(
    logits: Floats, counts: Ints, choices: Ints, before: Floats, advantage: Floats, weight: Floats
) -> Floats:
    """Return the slope of PPO's clipped loss, less a bonus for entropy, for each of the *logits*.

    The logarithm of each choice's chance was *before*, and each state counts for its *weight*.
    """
    logs, starts = log_chances(logits[:, 0], counts), counts.cumsum() - counts
    chances, ratio = np.exp(logs), np.exp(logs[starts + choices] - before)
    push = advantage * ratio * ((ratio - 1) * np.sign(advantage) < _CLIP)
    entropy = -np.add.reduceat(chances * logs, starts)
    slope = chances * ((push + _ENTROPY * entropy).repeat(counts) + _ENTROPY * logs)
    slope[starts + choices] -= push
    slope *= (weight / len(counts)).repeat(counts)
    slopes: Floats = slope[:, None]
    return slopes
