"""Training for so many minutes, on one processor or several, with checkpoints and reports."""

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
from tarot.bots.learning.model import Model
from tarot.bots.learning.networks import Floats
from tarot.bots.learning.selfplay import SelfPlay
from tarot.bots.learning.transfer import transfer
from tarot.bots.learning.variant import Learnable, learnable
from tarot.bots.progress import Progress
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
    report: Callable[[Progress], object] | None,
    jobs: int,
) -> None:
    """Train for some *seconds* of each of the *jobs*, from an *earlier* model or a *teacher*'s."""
    game = learnable(rules, earlier and earlier.lexicon)
    rng = Random(chance.digest(chance.derive(seed, earlier.deals if earlier else 0), "training"))
    model = earlier or Model.new(game, np.random.default_rng(rng.getrandbits(64)))
    if teacher is not None:
        transfer(teacher, model)
    play, start = SelfPlay(game, model, rng), time.process_time()
    weights.write(path, model)  # If it cannot be written, say so now.
    spent = saved = reported = 0.0
    with contextlib.ExitStack() as cleanup:
        cleanup.callback(weights.write, path, model)
        # The collector would search the tables for cycles again and again, and they have none.
        cleanup.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(_OBJECTS_PER_COLLECTION)
        workers = [cleanup.enter_context(_start(model, rng)) for _ in range(jobs - 1)]
        while spent < seconds:
            # The rate falls to nearly nothing over the last two thirds.
            _round_together(play, workers, _RATE * min(1, 0.03 + 1.5 * (1 - spent / seconds)))
            spent, before = time.process_time() - start, spent
            model.seconds += jobs * (spent - before)
            if spent >= saved + _CHECKPOINT_SECONDS:
                weights.write(path, model)
                saved = spent
            if report is not None and spent >= min(reported + seconds / _REPORTS, seconds):
                report(_progress(game, model))
                reported = spent


def _start(model: Model, rng: Random) -> Executor:
    """Return a process that has a copy of *model*."""
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(1, context, _set_up, (model, rng.getrandbits(64)))


def _set_up(model: Model, seed: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The main process saves, and stops this one.
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    _worker.append(SelfPlay(learnable(model.rules, model.lexicon), model, Random(seed)))


def _round_apart(arrays: list[Floats], deals: int, rate: float) -> tuple[list[Floats], int]:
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
    futures = [each.submit(_round_apart, arrays, play.model.deals, rate) for each in workers]
    play.round(rate)
    for count, future in enumerate(futures, 2):
        arrays, deals = future.result()
        play.model.deals += deals
        for own, theirs in zip(play.arrays, arrays, strict=True):
            own += (theirs - own) / count


def _progress(game: Learnable, model: Model) -> Progress:
    rng = Random(0)
    tables = [game.deal(rng) for _ in range(_SAMPLE)]
    model.play_on(tables, lambda _: True)
    ends = Counter(map(game.is_made, tables))
    contracts = ends[True] + ends[False]
    return Progress(
        minutes=model.seconds / 60,
        deals=model.deals,
        made=ends[True] / contracts if contracts else None,
        void=sum(map(game.is_void, tables)) / _SAMPLE,
    )
