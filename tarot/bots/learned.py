"""The bots that have learnt a trick game by self-play. NumPy is loaded when one first plays."""

import functools
import os
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Final, cast, final

import attrs

from tarot import chance
from tarot._engine.base import GameRules
from tarot._support import extras, files
from tarot._support.checks import check_count, check_fields, check_range
from tarot.bots.simple import moves_to_choose_from
from tarot.errors import FormatError, InvalidValueError, quote, wrong_type
from tarot.game import MoveT, Variant, View, check_rules
from tarot.messages import Voice

if TYPE_CHECKING:
    from tarot.bots.learning.deciding import Decision
    from tarot.tricks import TrickView

_DATA: Final = Path(__file__).parent / "learning" / "data"
_MOST_JOBS: Final = 64
_MOST_MINUTES: Final = 1_000_000


def has_weights(rules: Variant | None = None) -> bool:
    """Say whether the library comes with networks for this game, or for any."""
    if rules is None:
        return any(_DATA.glob("[!.]*.npz"))
    return isinstance(rules, GameRules) and (_DATA / f"{rules.name}.npz").is_file()


@functools.lru_cache(maxsize=8)
def _shipped(folder: Path, name: str) -> bytes | None:
    return path.read_bytes() if (path := folder / f"{name}.npz").is_file() else None


def _given_or_shipped(weights: bytes | None, rules: Variant) -> bytes:
    if weights is not None:
        return weights
    if not isinstance(rules, GameRules) or (content := _shipped(_DATA, rules.name)) is None:
        raise InvalidValueError(
            f"the library has no weights for {rules.name}: "
            "train some for a trick game, or choose random or search"
        )
    return content


def decision_at(view: View[MoveT], weights: bytes | None, rng: Random) -> "Decision[MoveT]":
    """Return the decision that *view* faces. With no *weights*, the library's own are used."""
    weights = _given_or_shipped(weights, view.rules)
    return _decision_class()(cast("TrickView", view), weights, rng)


@functools.cache
def _decision_class() -> "type[Decision]":
    extras.require("numpy", "bots")
    from tarot.bots.learning.deciding import Decision

    return Decision


@final
@attrs.frozen(kw_only=True)
class Learned:
    """A bot for a trick game that plays by its networks alone. It needs the ``bots`` extra."""

    weights: bytes | None = attrs.field(default=None, repr=False)
    """The content of a file from :func:`train`. ``None``: the library's own."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)

    def __call__(self, view: View[MoveT], rng: Random) -> MoveT:
        """Return the move that the networks like best."""
        moves = moves_to_choose_from(view, rng)
        if len(moves) == 1:
            return moves[0]
        return decision_at(view, self.weights, rng).by_networks()


@final
@attrs.frozen(kw_only=True)
class Expert:
    """:class:`Learned`, with a short search for its cards, the talon and its discards."""

    weights: bytes | None = attrs.field(default=None, repr=False)
    """As for :class:`Learned`."""
    samples: int = 48
    """How many deals it samples for a decision. There is no time limit."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_count("samples", self.samples)

    def __call__(self, view: View[MoveT], rng: Random) -> MoveT:
        """Try the networks' favourite moves in sampled deals, and return the best."""
        moves = moves_to_choose_from(view, rng)
        if len(moves) == 1:
            return moves[0]
        return decision_at(view, self.weights, rng).by_search(self.samples)

    def rank(self, view: View[MoveT], rng: Random) -> list[tuple[MoveT, float]]:
        """Return each legal move with the points that this seat can expect, best first.

        The networks play each move out, and the table's own rules score it. Where the scores do not
        add up to zero, a value is this seat's score minus the average score.
        """
        moves = moves_to_choose_from(view, rng)
        decision = decision_at(view, self.weights, rng)
        return decision.ranked(moves, self.samples)


def load(path: files.FilePath) -> Learned:
    """Return the bot in a file from :func:`train`. Give its *weights* to :class:`Expert` to search.

    The file holds no code and no pickle, and is at most 4 MB.
    """
    extras.require("numpy", "bots")
    from tarot.bots.learning import deciding, weights

    with files.naming(path):
        content = files.read_bytes(path, weights.MOST_BYTES, "file of weights")
        deciding.model_of(content)
    return Learned(weights=content)


def rules_in(path: files.FilePath) -> Variant:
    """Return the rules that a file from :func:`train` was trained under."""
    extras.require("numpy", "bots")
    from tarot.bots.learning import weights

    return weights.read(path).rules


@final
@attrs.frozen(kw_only=True)
class Progress:
    """How far training has come. ``str`` gives it on one line."""

    minutes: float
    """The CPU minutes spent, those of earlier runs included."""
    deals: int
    """The deals played out."""
    made: float | None
    """The share of contracts made in 200 deals of self-play; ``None`` if there were none."""
    void: float
    """The share of those deals that were thrown in."""

    def describe(self, *, language: str = "en") -> str:
        """Return the figures as one line of text."""
        say = Voice(language)
        parts = [
            say("{minutes:6.1f} min {deals:11,} deals", minutes=self.minutes, deals=self.deals)
        ]
        if self.made is not None:
            parts.append(say("makes {share:.0%} of its contracts", share=self.made))
        if self.void:
            parts.append(say("throws in {share:.0%} of the deals", share=self.void))
        return ", ".join(parts)

    def __str__(self) -> str:
        return self.describe()


def train(
    rules: Variant,
    minutes: float,
    path: files.FilePath,
    *,
    resume: bool = False,
    replace: bool = False,
    seed: chance.Seed = 1,
    progress: Callable[[Progress], object] | None = None,
    start: Learned | None = None,
    jobs: int = 1,
) -> Learned:
    """Learn a trick game by self-play for *minutes* of CPU time, and save the networks in *path*.

    The file is saved every half minute, and on an interrupt. With *resume*, training continues
    from the file, and *rules* must be those that it was trained under. Otherwise the file must not
    exist, unless *replace* is true. New networks start from random weights, or from those of the
    bot *start*, which may play another game or other rules. *progress* is called ten times. Set
    the environment variable ``OPENBLAS_NUM_THREADS`` to 1 first, as the command does: on matrices
    this small, more threads are slower.

    Each of the *jobs* is a process that trains for those minutes. With more than one, call this
    under ``if __name__ == "__main__":``.
    """
    check_rules(rules)
    if type(minutes) not in (int, float):
        raise wrong_type("minutes", "a number", minutes)
    if not 0 < minutes <= _MOST_MINUTES:
        raise InvalidValueError(
            f"minutes must be above 0 and at most {_MOST_MINUTES:,}, not {quote(minutes)}"
        )
    check_count("jobs", jobs)
    check_range("jobs", jobs, _MOST_JOBS)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function of a Progress", progress)
    if start is not None and not isinstance(start, Learned):
        raise wrong_type("start", "a Learned bot", start)
    if start is not None and resume:
        raise InvalidValueError("start is for new networks: leave it out to resume")
    extras.require("numpy", "bots")
    from tarot.bots.learning import training, weights

    teacher = None if start is None else weights.parse(_given_or_shipped(start.weights, rules))
    earlier = weights.read(path) if resume else None
    with files.naming(path):
        if earlier is None and not replace and os.path.lexists(path):
            raise FormatError("the file exists already: resume from it, or name another file")
        if earlier is not None and earlier.rules.name != rules.name:
            raise FormatError(f"these weights are for {earlier.rules.name}, not for {rules.name}")
        if earlier is not None and earlier.rules != rules:
            raise FormatError(
                f"these weights were trained under other rules, {earlier.rules!r}: "
                "resume under those, or start a new file from this one"
            )

    def report(minutes: float, deals: int, made: float | None, void: float) -> None:
        if progress is not None:
            progress(Progress(minutes=minutes, deals=deals, made=made, void=void))

    training.run(rules, 60 * minutes, path, earlier, teacher, seed, report, jobs)
    return load(path)
