"""Training for a set time, on one processor or several, from nothing or from other networks."""

import contextlib
import gc
import multiprocessing
import signal
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from random import Random
from typing import Final

import numpy as np

from tarot import chance
from tarot._support import files
from tarot.bots.learning import weights
from tarot.bots.learning.core.features import move_names, state_names, suit_names
from tarot.bots.learning.core.overview import overview_names
from tarot.bots.learning.model import Model
from tarot.bots.learning.networks import Floats
from tarot.bots.learning.selfplay import SelfPlay
from tarot.bots.learning.variant import Learnable, learnable
from tarot.game import Variant

_RATE: Final = 0.003
_REPORTS: Final = 10
_CHECKPOINT_SECONDS: Final = 30
_SAMPLE: Final = 200
_OBJECTS_PER_COLLECTION: Final = 100_000

# In a worker process: its own copy of the model, in training.
_worker: Final[list[SelfPlay]] = []


def run(
    rules: Variant,
    seconds: float,
    path: files.FilePath,
    earlier: Model | None,
    teacher: Model | None,
    seed: chance.Seed,
    report: Callable[[float, int, float | None, float], object],
    jobs: int,
) -> None:
    """Train for *seconds* in each of the *jobs*, from an *earlier* model or a *teacher*'s weights.

    *report* is given the minutes and the deals so far, and the shares of :func:`_shares`.
    """
    game = learnable(rules, earlier and earlier.lexicon)
    rng = Random(chance.digest(chance.derive(seed, earlier.deals if earlier else 0), "training"))
    model = earlier or Model.new(game, np.random.default_rng(rng.getrandbits(64)))
    if teacher is not None:
        transfer(teacher, model)
    play, start = SelfPlay(game, model, rng), time.process_time()
    weights.write(path, model)  # A file that cannot be written is reported at once.
    spent = saved = reported = 0.0
    with contextlib.ExitStack() as cleanup:
        cleanup.callback(weights.write, path, model)
        # The collector would search the tables for cycles again and again, and they have none.
        cleanup.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(_OBJECTS_PER_COLLECTION)
        workers = [cleanup.enter_context(_start_worker(model, rng)) for _ in range(jobs - 1)]
        while spent < seconds:
            # The rate falls to nearly nothing over the last two thirds.
            _round_together(play, workers, _RATE * min(1, 0.03 + 1.5 * (1 - spent / seconds)))
            spent, before = time.process_time() - start, spent
            model.seconds += jobs * (spent - before)
            if spent >= saved + _CHECKPOINT_SECONDS:
                weights.write(path, model)
                saved = spent
            if spent >= min(reported + seconds / _REPORTS, seconds):
                report(model.seconds / 60, model.deals, *_shares(game, model))
                reported = spent


def _start_worker(model: Model, rng: Random) -> Executor:
    """Return a worker process that has a copy of *model*."""
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(1, context, _set_up, (model, rng.getrandbits(64)))


def _set_up(model: Model, seed: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The main process saves, and stops this one.
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    _worker.append(SelfPlay(learnable(model.rules, model.lexicon), model, Random(seed)))


def _round_in_worker(arrays: list[Floats], deals: int, rate: float) -> tuple[list[Floats], int]:
    """Play a round in a worker, from these *arrays*. Return the new ones, and the deals played."""
    (play,) = _worker
    for own, given in zip(play.arrays, arrays, strict=True):
        own[:] = given
    play.model.deals = deals
    play.round(rate)
    return play.arrays, play.model.deals - deals


def _round_together(play: SelfPlay, workers: list[Executor], rate: float) -> None:
    """Play a round here and one in each worker, and take the mean of what they have learnt."""
    rate *= (1 + len(workers)) ** 0.5  # A mean of n rounds has 1 / sqrt(n) of the noise of one.
    arrays = [array.copy() for array in play.arrays] if workers else []
    futures = [each.submit(_round_in_worker, arrays, play.model.deals, rate) for each in workers]
    play.round(rate)
    for count, future in enumerate(futures, 2):
        arrays, deals = future.result()
        play.model.deals += deals
        for own, theirs in zip(play.arrays, arrays, strict=True):
            own += (theirs - own) / count


def _shares(game: Learnable, model: Model) -> tuple[float | None, float]:
    """Return the share of contracts that *model* makes, and of deals that it throws in."""
    rng = Random(0)
    tables = [game.deal(rng) for _ in range(_SAMPLE)]
    model.play_on(tables, lambda _: True)
    ends = Counter(map(game.is_made, tables))
    contracts = ends[True] + ends[False]
    void = sum(table.now.void for table in tables)
    return ends[True] / contracts if contracts else None, void / _SAMPLE


def transfer(teacher: Model, pupil: Model) -> None:
    """Give *pupil* the weights of *teacher*. An input that only it has starts with none."""
    theirs, ours = _inputs(teacher, teacher), _inputs(pupil, teacher)
    networks = zip(teacher.networks.values(), pupil.networks.values(), theirs, ours, strict=True)
    for source, target, old, new in networks:
        for index, (layer, copy) in enumerate(zip(source.weights, target.weights, strict=True)):
            if index in old:
                _copy_rows(layer, old[index], copy, new[index])
            elif layer is teacher.critic.weights[-1]:
                _copy_rows(layer.T, _seats(teacher, teacher), copy.T, _seats(pupil, teacher))
            elif layer.shape == copy.shape:
                copy[:] = layer
    if pupil.rules.name == teacher.rules.name:
        # The same game has about the same stakes, and needs no warming up.
        _copy_rows(teacher.stakes[:, None], _terms(teacher), pupil.stakes[:, None], _terms(pupil))
        pupil.units[:], pupil.deals, pupil.seconds = teacher.units, teacher.deals, teacher.seconds


def _terms(model: Model) -> list[str]:
    """Name the terms of a model's stakes."""
    return ["", *(f"contract {each}" for each in model.lexicon.contracts), *model.lexicon.words]


def _seats(model: Model, teacher: Model) -> list[str]:
    """Name each seat, from the first, for the one of the *teacher* that plays most like it."""
    players, known = model.rules.players, teacher.rules.players
    if players <= known:
        return [*map(str, range(players - 1)), str(known - 1)]
    return [*map(str, range(known - 1)), *["new"] * (players - known), str(known - 1)]


def _inputs(model: Model, teacher: Model) -> list[dict[int, list[str]]]:
    """Return, for each network, the names of the rows of each layer that reads inputs."""
    seats = _seats(model, teacher)
    words, contracts = list(model.lexicon.words), list(model.lexicon.contracts)
    state = state_names(seats, words, contracts)
    return [
        {0: state, 2: move_names(seats, words, False)},
        {0: state, 2: move_names(seats, words, True)},
        {0: overview_names(seats, words, contracts)},
        {0: state, 2: suit_names(0, seats)},
    ]


def _copy_rows(source: Floats, old: list[str], target: Floats, new: list[str]) -> None:
    rows = dict(zip(old, source, strict=True))
    for name, row in zip(new, target, strict=True):
        row[:] = rows.get(name, 0)
