"""Two kinds of small network, and the optimiser that trains them, in NumPy."""

from collections.abc import Sequence
from typing import Any, Final, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from tarot.bots.learning.core.features import ONE

Floats: TypeAlias = NDArray[np.float32]
Bytes: TypeAlias = NDArray[np.int8]
Ints: TypeAlias = NDArray[np.intp]

_UNIT: Final = np.float32(1 / ONE)
_ENTROPY: Final = 0.03
_CLIP: Final = 0.2


def rows(data: bytearray, count: int) -> Bytes:
    """Return features as an array with so many rows."""
    return np.frombuffer(data, np.int8).reshape(count, -1)


def _inputs(features: Bytes) -> Floats:
    inputs = features.astype(np.float32)
    inputs *= _UNIT
    return inputs


def _relu(values: Floats) -> Floats:
    return np.maximum(values, 0, out=values)


def _through_relu(gradient: Floats, outputs: Floats) -> Floats:
    gradient *= outputs > 0
    return gradient


class Network:
    """Layers of weights. The first input is always 1, so the first layer needs no bias."""

    def __init__(self, weights: Sequence[Floats]) -> None:
        self.weights = list(weights)


@final
class Scorer(Network):
    """Scores each legal move: what the seat knows is summed up once, and added to every move."""

    @staticmethod
    def shapes(state: int, move: int) -> list[tuple[int, ...]]:
        """Return the shape of each layer, for inputs of these widths."""
        return [(state, 128), (128, 64), (move, 64), (64, 32), (32,), (32, 1)]

    def forward(self, states: Bytes, moves: Bytes, counts: Ints) -> list[Floats]:
        """Return every layer's values, the scores last. Each state has one of *counts* moves."""
        first, summing, of_move, second, bias, last = self.weights
        x, y = _inputs(states), _inputs(moves)
        a = _relu(x @ first)
        b = y @ of_move
        b += (a @ summing).repeat(counts, 0)
        c = _relu(b) @ second
        c += bias
        return [x, y, a, b, c, (_relu(c) @ last)[:, 0]]

    def backward(self, layers: list[Floats], counts: Ints, slope: Floats) -> list[Floats]:
        """Return each layer's gradient, given that of the scores. *counts* must be sorted."""
        _, summing, _, second, _, last = self.weights
        x, y, a, b, c, _ = layers
        dc = _through_relu(slope[:, None] * last[:, 0], c)
        db = _through_relu(dc @ second.T, b)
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
        return [x.T @ da, a.T @ shared, y.T @ db, b.T @ dc, ones @ dc, (slope @ c)[:, None]]


@final
class Critic(Network):
    """Values a deal for each seat, with every hand open."""

    @staticmethod
    def shapes(width: int, players: int) -> list[tuple[int, ...]]:
        """Return the shape of each layer, for inputs of this width."""
        return [(width, 128), (128, 64), (64,), (64, players)]

    def forward(self, features: Bytes) -> list[Floats]:
        """Return every layer's values, the seats' last."""
        first, second, bias, last = self.weights
        x = _inputs(features)
        a = _relu(x @ first)
        b = a @ second
        b += bias
        return [x, a, b, _relu(b) @ last]

    def backward(self, layers: list[Floats], slope: Floats) -> list[Floats]:
        """Return each layer's gradient, given that of the values."""
        _, second, _, last = self.weights
        x, a, b, _ = layers
        db = _through_relu(slope @ last.T, b)
        da = _through_relu(db @ second.T, a)
        return [x.T @ da, a.T @ db, np.ones(len(db), np.float32) @ db, b.T @ slope]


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
                weights -= size * _orthogonal(0.9 * mean + 0.1 * gradient)
            else:
                square += 0.01 * (gradient * gradient - square)
                weights -= rate * unbiased * mean / (np.sqrt(square) + 1e-8)


def _orthogonal(matrix: Any) -> Any:
    """Return *matrix* with its singular values moved near 1, by Newton-Schulz steps."""
    tall = matrix.shape[0] > matrix.shape[1]
    x = (matrix.T if tall else matrix) / (np.linalg.norm(matrix) + 1e-12)
    for _ in range(5):
        a = x @ x.T.copy()  # The copy keeps NumPy from a slower routine for symmetric products.
        x = 3.4445 * x + (2.0315 * (a @ a) - 4.775 * a) @ x
    return x.T if tall else x


def padded(scores: Floats, counts: Ints) -> Floats:
    """Return the *scores* with a row for each state, filled up with minus infinity."""
    table = np.full((len(counts), counts.max()), -np.inf, np.float32)
    table[np.arange(table.shape[1]) < counts[:, None]] = scores
    return table


def log_chances(table: Floats) -> Floats:
    """Return the logarithm of the softmax of each row."""
    table = table - table.max(1, keepdims=True)
    logs: Floats = table - np.log(np.exp(table).sum(1, keepdims=True))
    return logs


def sample(logits: Floats, noise: np.random.Generator) -> Ints:
    """Draw a place from the softmax of each row."""
    choices: Ints = (logits + noise.gumbel(size=logits.shape)).argmax(1)
    return choices


def ppo(logits: Floats, counts: Ints, choices: Ints, before: Floats, advantage: Floats) -> Floats:
    """Return the slope of PPO's clipped loss, less a bonus for entropy, for each logit."""
    logs = log_chances(padded(logits, counts))
    real, everyone = np.isfinite(logs), np.arange(len(counts))
    chances, logs = np.exp(logs), np.where(real, logs, 0)
    ratio = np.exp(logs[everyone, choices] - before)
    push = advantage * ratio * ((ratio - 1) * np.sign(advantage) < _CLIP)
    entropy = -(chances * logs).sum(1, keepdims=True)
    slope = chances * (push[:, None] + _ENTROPY * (logs + entropy))
    slope[everyone, choices] -= push
    slopes: Floats = slope[real] / len(counts)
    return slopes
