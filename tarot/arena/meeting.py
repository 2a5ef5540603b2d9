"""Playing a series of deals for some pairs of bots, here or in an executor's workers."""

import contextlib
import pickle
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from enum import Enum
from random import Random
from typing import Final, Literal, NamedTuple, TypeAlias, TypeVar, final

import attrs

from tarot import chance
from tarot._engine import adapter
from tarot._support.checks import check_count
from tarot.arena.program import ProgramError
from tarot.arena.result import ROLES, DealResult
from tarot.bots import Bot
from tarot.errors import InvalidValueError, TarotError, unknown_name, wrong_type
from tarot.game import State, Variant, check_rules
from tarot.records import Record


class BotError(TarotError):
    """A bot raised an exception, chose an illegal move, or failed as a :class:`Program`."""

    def __init__(self, summary: str, record: Record, seat: int, seed: int, traceback: str) -> None:
        super().__init__(summary, record, seat, seed, traceback)  # Unpickling rebuilds from args.
        self.summary = summary
        """Which bot failed, where and how."""
        self.record = record
        """The deal up to the move that failed. Its tags hold the summary, seat and seed."""
        self.seat = seat
        """Where the bot sat."""
        self.seed = seed
        """The bot began the deal with the generator ``random.Random(seed)``."""
        self.traceback = traceback
        """The bot's own traceback as text; empty for an illegal move, and for a program."""

    def __str__(self) -> str:
        return self.summary

    def reproduce(self, bot: Bot) -> None:
        """Put *bot* in the same position with the same generator, and let it fail here.

        It is asked for its earlier moves too, since they used the generator. Once the bot is
        mended, this returns.
        """
        rng, state = Random(self.seed), self.record.rules.start(self.record.deal)
        for seat, move in self.record.moves:
            if seat == self.seat:
                bot(state.view(seat), rng)
            state = state.play(move)
        state.play(bot(state.view(self.seat), rng))


_SEEDS: Final = 2**53  # Any reader of JSON keeps these exactly.
# 128 bits: a bot that knows its own hand must not be able to try every seed.
_FRESH_DIGITS: Final = 32


def seed_or_fresh(seed: chance.Seed | None) -> str:
    """Return the *seed* of a series as text or, for ``None``, one that no bot can guess."""
    return chance.fresh()[:_FRESH_DIGITS] if seed is None else chance.derive(seed)


class Player(NamedTuple):
    """A bot, and what a message calls it."""

    title: str
    bot: Bot


@final
class Table:
    """The cards of deal *number*, counting from 1, and the seed of each seat's generator."""

    def __init__(self, rules: Variant, seed: chance.Seed, number: int) -> None:
        own_seed = chance.derive(seed, number)
        self.number = number
        self.start = rules.deal(seed=own_seed, dealer=(number - 2) % rules.players)
        self.seeds = [
            chance.digest(own_seed, f"seat {seat}") % _SEEDS for seat in range(rules.players)
        ]

    def play(self, players: Sequence[Player]) -> State:
        """Play the deal to its end, or raise a :class:`BotError`."""
        state, generators = self.start, [Random(seed) for seed in self.seeds]
        while (seat := state.turn) is not None:
            title, bot = players[seat]
            view = state.view(seat)
            try:
                move = bot(view, generators[seat])
            except ProgramError as error:  # The fault is in another process: our frames are noise.
                raise self._failure(state, seat, title, str(error), "") from error
            except (Exception, SystemExit) as error:
                cause = f"raised {type(error).__name__}: {error}".removesuffix(": ")
                raise self._failure(state, seat, title, cause, _trace(error)) from error
            try:
                state = state.play(move)
            except TarotError as error:
                cause = f"chose an illegal move: {error}"
                raise self._failure(state, seat, title, cause, "") from error
        return state

    def _failure(self, state: State, seat: int, title: str, cause: str, trace: str) -> BotError:
        summary = f"in deal {self.number}, {title} in seat {seat} {cause[:500]}"
        seed = self.seeds[seat]
        tags = {"failure": summary, "seat": str(seat), "generator seed": str(seed)}
        return BotError(summary, Record.of(state, tags), seat, seed, trace)


def _trace(error: BaseException) -> str:
    """Return the traceback from the bot's own frame down."""
    frames = error.__traceback__ and error.__traceback__.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))


_T = TypeVar("_T")

_IN_FLIGHT: Final = 256
_LARGEST: Final = 20


def _in_order(
    work: Callable[[range], _T], deals: int, executor: Executor | None
) -> Generator[_T, None, None]:
    """Yield the *work* on each batch of the deals numbered from 1.

    Keeping to their order means that the first failure is the same one on every executor.
    """
    size = 1 if executor is None else min(max(deals // _IN_FLIGHT, 1), _LARGEST)
    batches = (range(first, min(first + size, deals + 1)) for first in range(1, deals + 1, size))
    if executor is None:
        yield from map(work, batches)
        return
    pending: deque[Future[_T]] = deque()
    try:
        for batch in batches:
            if len(pending) == _IN_FLIGHT:
                yield pending.popleft().result()
            pending.append(executor.submit(work, batch))
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


Keep: TypeAlias = Literal["totals", "scores", "records"]

_KEEPS: Final = ("totals", "scores", "records")


@final
@attrs.frozen
class Meeting:
    """All that a worker needs to play any deals. A pair is a candidate and a baseline, by place."""

    rules: Variant
    players: tuple[Player, ...]
    pairs: tuple[tuple[int, int], ...]
    seed: str = attrs.field(converter=seed_or_fresh)
    keep: Keep

    def __attrs_post_init__(self) -> None:
        check_rules(self.rules)
        for title, bot in self.players:
            if not callable(bot):
                what = title.removeprefix("the ")
                raise wrong_type(what, "a function of a view and an rng, as bots.get gives", bot)
        if self.keep not in _KEEPS:
            raise unknown_name("value of keep", self.keep, _KEEPS)

    def play(
        self, deals: int, executor: Executor | None, progress: Callable[[int], object] | None
    ) -> Iterator[list[DealResult]]:
        """Yield, deal by deal, the result of each pair."""
        check_count("deals", deals)
        if executor is not None and not isinstance(executor, Executor):
            raise wrong_type("executor", "a concurrent.futures.Executor", executor)
        if progress is not None and not callable(progress):
            raise wrong_type("progress", "a function of the number of deals finished", progress)
        done = 0
        with contextlib.closing(_in_order(self, deals, executor)) as results:
            if isinstance(executor, ProcessPoolExecutor):
                self._check_pickles()
            while done < deals:
                try:
                    batch = next(results)
                except BrokenExecutor as error:
                    raise TarotError(
                        "a worker died: a bot crashed it, or it could not import a bot. "
                        "Keep bots in a module, and start workers under if __name__ == '__main__'"
                    ) from error
                except (pickle.PicklingError, TypeError, AttributeError):
                    # Threads need no pickles and Dask can send lambdas, so they are tried first.
                    if executor is not None:
                        self._check_pickles()
                    raise
                yield from batch
                done += len(batch)
                if progress is not None:
                    progress(done)

    def __call__(self, numbers: range) -> list[list[DealResult]]:
        """Play the deals of these *numbers*."""
        return [self._play(Table(self.rules, self.seed, number)) for number in numbers]

    def _play(self, table: Table) -> list[DealResult]:
        seats = range(self.rules.players)
        baselines = dict.fromkeys(baseline for _, baseline in self.pairs)
        controls = {each: table.play([self.players[each] for _ in seats]) for each in baselines}
        results = []
        for candidate, baseline in self.pairs:
            games = [
                table.play([self.players[candidate if n == seat else baseline] for n in seats])
                for seat in seats
            ]
            results.append(self._result(table.number, controls[baseline], games))
        return results

    def _result(self, number: int, control: State, games: list[State]) -> DealResult:
        records = self.keep == "records"
        return DealResult(
            number=number,
            scores=tuple((game.scores or ())[seat] for seat, game in enumerate(games)),
            baseline_scores=tuple(control.scores or ()),
            roles=tuple(_role(game, seat) for seat, game in enumerate(games)),
            void=control.void and all(game.void for game in games),
            records=tuple(map(Record.of, games)) if records else (),
            baseline_record=Record.of(control) if records else None,
        )

    def _check_pickles(self) -> None:
        """Raise if something here cannot be sent to another process."""
        for title, value in (*self.players, ("the rules", self.rules)):
            try:
                pickle.dumps(value)
            except Exception as error:
                raise InvalidValueError(
                    f"{title} cannot be sent to another process ({error}): define it at the top "
                    "level of a module, not as a lambda or inside a function, or use no executor"
                ) from error


def _role(game: State, seat: int) -> str | None:
    """Return the role that *seat* had, in a game that has a taker."""
    if (side_of := adapter.side_of(game.view(seat))) is None:
        return None
    side = None if game.void else side_of(seat)
    name = side.value if isinstance(side, Enum) else side
    return str(name) if name in ROLES else "neither"
