"""Learning the talk: bids, calls, the talon, discards, announcements and doubles.

Several moves are tried in the same deal, and the critic says what each has led to by the first
trick. The network is fitted to the differences. A discard is tried whole, and learnt by its policy
gradient: a void needs every card of its suit put away, so valuing one card at a time finds few.
"""

from collections import deque
from typing import Final, NamedTuple, final

import numpy as np
from numpy.typing import NDArray

from tarot.bots.learning.core.table import Table, step
from tarot.bots.learning.model import (
    AUCTION,
    LARGEST_GAP,
    PHASES,
    Model,
    Seen,
    is_discarding,
    phase_of,
)
from tarot.bots.learning.networks import (
    Floats,
    Ints,
    Optimiser,
    Scorer,
    log_chances,
    padded,
    ppo,
    sample,
)
from tarot.bots.learning.variant import Learnable
from tarot.tricks.types import PASS

_TRIED: Final = 4
# A detour is a decision that follows a tried move. Detours kept = _DETOURS * the trials.
_DETOURS: Final = 0.35
# In this share of the trials, the other seats pass throughout the auction. Otherwise a hopeless bid
# would look free wherever the networks always bid higher, and people do not. With more seats
# than CROWD somebody nearly always bids higher, so the share is larger.
CROWD: Final = 4
_TIMID: Final = 0.1
_TIMID_IN_A_CROWD: Final = 0.4
_BATCH: Final = 512
# A trial is one deal, so fitting it many times would learn its luck.
_USES: Final = 4
_ROUNDS_KEPT: Final = 30
# Each round, played weights += _FOLLOWING * (fitted - played). Otherwise bids would swing wildly.
_FOLLOWING: Final = 0.2


class _Trial(NamedTuple):
    """Some decisions of the talk, with the moves that were tried and the value of each."""

    states: NDArray[np.int8]
    moves: NDArray[np.int8]
    real: NDArray[np.bool_]
    """False where a decision has too few moves."""
    phases: Ints
    values: Floats


@final
class TalkTrainer:
    """Trains the talk of a *model*."""

    def __init__(self, game: Learnable, model: Model, noise: np.random.Generator) -> None:
        self._game, self._model, self._noise = game, model, noise
        self.fitted = Scorer([layer.copy() for layer in model.talk.weights])
        self._words, self._discards = Optimiser(self.fitted), Optimiser(self.fitted)
        self._trials: deque[_Trial] = deque(maxlen=_ROUNDS_KEPT)
        self.detours: list[Table] = []
        """Decisions that followed a tried move. The next round tries them in their turn."""

    def follow(self) -> None:
        """Move the network that plays toward the one that is fitted."""
        for played, fitted in zip(self._model.talk.weights, self.fitted.weights, strict=True):
            played += _FOLLOWING * (fitted - played)

    def learn_discards(self, starts: list[Table], rate: float) -> list[Table]:
        """Try several whole discards from each of the *starts*. Return the tables after each."""
        model = self._model
        tables = [table.copy() for table in starts for _ in range(_TRIED)]
        seats = [table.turn for table in tables]
        seens, drawn, owners = [], [], []
        going = list(range(len(tables)))
        while going := [
            n for n in going if is_discarding(tables[n]) and tables[n].turn == seats[n]
        ]:
            live = [tables[n] for n in going]
            seens.append(seen := Seen.at(live, talk=True))
            logs = log_chances(self.fitted.forward(*seen)[-1][:, 0], seen.counts)
            drawn.append(sample(logs, seen.counts, self._noise))
            owners += going
            step(live, drawn[-1][0].tolist())
        model.play_on(tables, lambda table: not table.playing)
        values = model.values(self._game, tables)[np.arange(len(tables)), seats]
        values = values.reshape(-1, _TRIED) / model.stake(starts)[:, None]
        gains = (values - values.mean(1, keepdims=True)).ravel()
        gains /= gains.std() + 1e-6

        seen = Seen.joined(seens)
        order = np.argsort(seen.counts)
        choices, logs = (np.concatenate(each)[order] for each in zip(*drawn, strict=True))
        seen, weight = seen.only(order), np.ones(len(order), np.float32)
        layers = self.fitted.forward(*seen)
        slope = ppo(layers[-1], seen.counts, choices, logs, gains[owners][order], weight)
        self._discards.step(self.fitted.backward(layers, seen.counts, slope), rate)
        return tables

    def learn_words(self, decisions: list[Table], rate: float) -> tuple[list[Table], Floats]:
        """Try several moves of each decision. Return the unchosen moves' tables and gains."""
        model, seen = self._model, Seen.at(decisions, talk=True)
        scores = padded(model.talk.forward(*seen)[-1][:, 0], seen.counts)
        tried = self._moves_to_try(seen, scores)
        real, everyone = tried >= 0, np.arange(len(tried))
        owners, places = np.nonzero(real)
        branches = [decisions[owner].copy() for owner in owners.tolist()]
        step(branches, tried[real].tolist())
        seats = np.array([table.turn for table in decisions])
        timid = _TIMID if model.rules.players <= CROWD else _TIMID_IN_A_CROWD
        for n in np.flatnonzero((self._noise.random(len(seats)) < timid)[owners]).tolist():
            _pass_round_to(branches[n], seats[owners[n]])
        detours = self._finish_talk(branches)

        values = np.zeros(tried.shape, np.float32)
        values[real] = model.values(self._game, branches)[np.arange(len(branches)), seats[owners]]
        phases, tried = np.array(list(map(phase_of, decisions))), np.maximum(tried, 0)
        moves = seen.moves[(seen.counts.cumsum() - seen.counts)[:, None] + tried]
        self._trials.append(_Trial(seen.states, moves, real, phases, values))

        guesses = np.where(real, np.take_along_axis(scores, tried, 1), -np.inf)
        runner_up = 1 + guesses[:, 1:].argmax(1)
        self._fit_units(phases, np.abs(values[everyone, runner_up] - values[:, 0]))
        self._fit(rate)

        # If what follows a tried move were never learnt, a blunder there would keep the move out
        # for good. So those decisions are kept, most of all where the outcome was a surprise.
        gains = (values - values[:, :1])[real]
        expected = model.in_points(np.minimum(guesses - guesses[:, :1], 0)[real], phases[owners])
        odds = np.log(np.abs(gains - expected)[[branch for branch, _ in detours]] + 1e-3)
        chosen = np.argsort(-odds - self._noise.gumbel(size=len(odds)))
        self.detours = [detours[n][1] for n in chosen[: int(_DETOURS * len(decisions))].tolist()]
        others = np.flatnonzero(places > 0).tolist()
        return [branches[n] for n in others], gains[others]

    def _moves_to_try(self, seen: Seen, scores: Floats) -> Ints:
        """Return the indexes of the model's move, a random move and two likely ones; -1 pads."""
        likely = np.maximum(scores - scores.max(1, keepdims=True), -8) / 0.5
        noisy = likely + self._noise.gumbel(size=scores.shape)
        keys, everyone = np.where(np.isfinite(scores), noisy, -np.inf), np.arange(len(scores))
        keys[everyone, self._noise.integers(seen.counts)] = 1e5
        keys[everyone, padded(self._model.scores(seen, talk=True), seen.counts).argmax(1)] = 1e6
        tried = np.full((len(keys), _TRIED), -1)
        tried[:, : keys.shape[1]] = np.argsort(-keys, 1)[:, :_TRIED]
        tried[np.arange(_TRIED) >= seen.counts[:, None]] = -1
        return tried

    def _finish_talk(self, branches: list[Table]) -> list[tuple[int, Table]]:
        """Bring *branches* to the first trick. Return some decisions met, each with its branch."""
        met: list[tuple[int, Table]] = []
        going = list(enumerate(branches))
        while going := [(n, table) for n, table in going if table.turn >= 0 and not table.playing]:
            picked = np.flatnonzero(self._noise.random(len(going)) < 0.15).tolist()
            met += [(going[n][0], going[n][1].copy()) for n in picked]
            live = [table for _, table in going]
            step(live, self._model.best(live))
        return met

    def _fit_units(self, phases: Ints, gaps: Floats) -> None:
        """Move each phase's unit toward the median of the *gaps* between its two best moves."""
        units = self._model.units
        pace = 0.03 if self._model.is_warm else 1 / len(self._trials)
        for phase in range(len(PHASES)):
            # Two words that are said in either order differ by nothing.
            if len(these := gaps[(phases == phase) & (gaps > 1e-3)]) > 10:
                units[phase] *= (float(np.median(these)) / units[phase]) ** pace

    def _fit(self, rate: float) -> None:
        """Fit the differences between the moves tried, most closely for the best moves."""
        kept = _Trial(*map(np.concatenate, zip(*self._trials, strict=True)))
        for _ in range(1 + _USES * len(self._trials[-1].real) // _BATCH):
            batch = self._noise.integers(len(kept.real), size=_BATCH)
            batch = batch[np.argsort(kept.real[batch].sum(1))]
            real, units = kept.real[batch], self._model.units[kept.phases[batch], None]
            layers = self.fitted.forward(kept.states[batch], kept.moves[batch][real], real.sum(1))
            slope = _regression(layers[-1][:, 0], real, kept.values[batch] / units)
            self._words.step(self.fitted.backward(layers, real.sum(1), slope[:, None]), rate)


def _pass_round_to(table: Table, seat: int) -> None:
    """Let the other seats pass, until the auction ends or comes back to *seat*."""
    while table.turn not in (seat, -1) and phase_of(table) == AUCTION and table.moves[0] is PASS:
        table.play(PASS)
        table.skip_forced()


def _regression(scores: Floats, real: NDArray[np.bool_], values: Floats) -> Floats:
    """Return the slope for each score, so that sinh(its gap to the best) fits that of *values*."""
    table = np.full(real.shape, -np.inf, np.float32)
    table[real] = scores
    everyone, best = np.arange(len(table)), table.argmax(1)
    gaps = np.where(real, np.maximum(table - table[everyone, best, None], -LARGEST_GAP), 0)
    errors = (np.sinh(gaps) - values + values[everyone, best, None]) / np.cosh(gaps)
    slope = real * np.clip(errors, -6, 6) / (1 - gaps)
    slope[everyone, best] -= slope.sum(1)
    slopes: Floats = (slope[real] / len(table)).astype(np.float32)
    return slopes
