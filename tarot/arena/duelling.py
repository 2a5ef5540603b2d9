"""A duel: each deal with the baseline in every seat, then with the candidate in each in turn."""

import contextlib
import pickle
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from enum import Enum
from typing import Any, final

import attrs

from tarot import chance
from tarot._engine.optional import HasFixedSides, HasSides
from tarot._engine.typed import TypedVariant, ViewT
from tarot._support.checks import check_count
from tarot.arena import batches
from tarot.arena.result import ROLES, Result, Sums, summarise
from tarot.arena.table import Player, Table
from tarot.bots import Bot
from tarot.errors import InvalidValueError, TarotError, wrong_type
from tarot.game import MoveT, State, Variant, check_rules


def duel(
    rules: TypedVariant[MoveT, Any, ViewT],
    candidate: Bot[ViewT, MoveT],
    baseline: Bot[ViewT, MoveT],
    deals: int = 1000,
    seed: chance.Seed = 1,
    executor: Executor | None = None,
    *,
    progress: Callable[[int], object] | None = None,
) -> Result:
    """Measure what *candidate* gains over *baseline* in the same seat, with the same cards.

    Any *executor* gives the same result, and is left open. *progress* is called in this thread
    with the number of deals finished so far. A bot that fails raises a :class:`BotError`.

    A seat has the same generator in every game of a deal, so a bot gains nothing over itself:

    >>> from tarot import bots, variants
    >>> duel(variants.get("tarto-2"), bots.get("random"), bots.get("random"), deals=5).interval
    (0.0, 0.0)
    """
    check_rules(rules)
    check_count("deals", deals)
    for what, bot in (("candidate", candidate), ("baseline", baseline)):
        if not callable(bot):
            raise wrong_type(what, "a function of a view and an rng, as bots.get gives", bot)
    if executor is not None and not isinstance(executor, Executor):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function of the number of deals finished", progress)

    pairing = _Pairing(
        rules,
        Player("the candidate", candidate),
        Player("the baseline", baseline),
        chance.derive(seed),
    )
    sums = Sums()
    with contextlib.closing(batches.in_order(pairing, deals, executor)) as results:
        if isinstance(executor, ProcessPoolExecutor):
            pairing.check_pickles()
        while sums["deals"] < deals:
            try:
                sums.update(next(results))
            except BrokenExecutor as error:
                raise TarotError(
                    "a worker died: a bot crashed it, or it could not import a bot. "
                    "Keep bots in a module, and start workers under if __name__ == '__main__'"
                ) from error
            except (pickle.PicklingError, TypeError, AttributeError):
                # Threads need no pickles and Dask can send lambdas, so they are tried first.
                if executor is not None:
                    pairing.check_pickles()
                raise
            if progress is not None:
                progress(sums["deals"])
    return summarise(sums, rules.players)


@final
@attrs.frozen
class _Pairing:
    """All that a worker needs to play any deals of a duel."""

    rules: Variant[Any]
    candidate: Player
    baseline: Player
    seed: str

    def __call__(self, numbers: range) -> Sums:
        sums = Sums()
        for number in numbers:
            self._play(Table(self.rules, self.seed, number), sums)
        return sums

    def _play(self, table: Table, sums: Sums) -> None:
        seats = range(self.rules.players)
        control = table.play([self.baseline for _ in seats])
        total, void = 0, control.void
        for seat, par in enumerate(control.scores or ()):
            game = table.play([self.candidate if each == seat else self.baseline for each in seats])
            gain = (game.scores or ())[seat] - par
            total, void = total + gain, void and game.void
            if (role := _role(game, seat)) is not None:
                sums[role, "games"] += 1
                sums[role, "gain"] += gain
        sums.update({"deals": 1, "void": int(void), "gain": total, "squares": total**2})

    def check_pickles(self) -> None:
        """Raise if something here cannot be sent to another process."""
        for title, value in (self.candidate, self.baseline, ("the rules", self.rules)):
            try:
                pickle.dumps(value)
            except Exception as error:
                raise InvalidValueError(
                    f"{title} cannot be sent to another process ({error}): define it at the top "
                    "level of a module, not as a lambda or inside a function, or use no executor"
                ) from error


def _role(game: State[Any], seat: int) -> str | None:
    """Return the role that *seat* had, in a game that has a taker."""
    view = game.view(seat)
    if isinstance(game.rules, HasFixedSides) or not isinstance(view, HasSides):
        return None
    side = None if game.void else view.side_of(seat)
    name = side.value if isinstance(side, Enum) else side
    return str(name) if name in ROLES else "neither"
