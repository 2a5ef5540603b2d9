"""Playing duels and round robins, in this process or in an executor's workers."""

import contextlib
import itertools
import pickle
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from enum import Enum
from random import Random
from typing import Final, Literal, NamedTuple, TypeAlias, final, get_args

import attrs

from tarot import chance
from tarot._engine import adapter
from tarot._support.checks import check_count
from tarot.arena.program import ProgramError
from tarot.arena.results import DealResult, Rating, Result, Role, RunningMean, Standings, Totals
from tarot.bots import Bot
from tarot.errors import InvalidValueError, TarotError, unknown_name, wrong_type
from tarot.game import MoveT, State, Variant, ViewT, check_rules
from tarot.records import Record

Keep: TypeAlias = Literal["totals", "scores", "records"]
_Batch: TypeAlias = list[list[DealResult]]  # For each deal, the result of each pair.

_SEEDS: Final = 2**53  # Any reader of JSON keeps integers below this exactly.
_FRESH_DIGITS: Final = 32  # 128 bits: a bot that knows its hand must not be able to try every seed.
_MOST_BATCHES_IN_FLIGHT: Final = 256
_LARGEST_BATCH: Final = 20


def duel(
    rules: Variant[MoveT, State, ViewT],
    candidate: Bot[ViewT, MoveT],
    baseline: Bot[ViewT, MoveT],
    deals: int = 1000,
    seed: chance.Seed | None = None,
    executor: Executor | None = None,
    *,
    progress: Callable[[int], object] | None = None,
    keep: Keep = "totals",
) -> Result:
    """Measure what *candidate* gains over *baseline* in the same seat, with the same cards.

    With no *seed*, one is drawn that no bot can guess, and kept as :attr:`Result.seed`.
    Any *executor* gives the same result, and is left open. *progress* is called in this thread
    with the number of deals finished so far. A bot that fails raises a :class:`BotError`.
    To have :attr:`Result.by_deal`, *keep* each deal's ``"scores"``, or its ``"records"`` too.

    A seat has the same generator in every game of a deal, so a bot gains nothing over itself:

    >>> from tarot import bots, variants
    >>> duel(variants.get("tarto-2"), bots.get("random"), bots.get("random"), deals=5).interval
    (0.0, 0.0)
    """
    entrants = Entrant("the candidate", candidate), Entrant("the baseline", baseline)
    runner = DuelRunner(rules, entrants, ((0, 1),), seed, keep)
    totals = Totals(rules.players, by_deal=keep != "totals")
    for (result,) in runner.run(deals, executor, progress):
        totals.add(result)
    return totals.result(runner.seed, fresh=seed is None)


def round_robin(
    rules: Variant[MoveT, State, ViewT],
    entrants: Mapping[str, Bot[ViewT, MoveT]],
    deals: int = 1000,
    seed: chance.Seed | None = None,
    executor: Executor | None = None,
    *,
    progress: Callable[[int], object] | None = None,
    keep: Keep = "totals",
) -> Standings:
    """Play a :func:`duel` each way between every two *entrants*, which are bots by name.

    A's lead over B is (A's gain over B - B's gain over A) / 2. The ratings are the numbers whose
    differences fit the leads best, by least squares.
    """
    if not isinstance(entrants, Mapping) or not all(isinstance(name, str) for name in entrants):
        raise wrong_type("entrants", "a mapping of names to bots", entrants)
    if len(entrants) < 2:
        raise InvalidValueError(f"a round robin needs at least 2 bots, not {len(entrants)}")
    names, bots = list(entrants), tuple(itertools.starmap(Entrant, entrants.items()))
    pairs = tuple(itertools.permutations(range(len(names)), 2))
    runner = DuelRunner(rules, bots, pairs, seed, keep)
    totals = [Totals(rules.players, by_deal=keep != "totals") for _ in pairs]
    # The least-squares rating of A is the sum of A's leads / the number of bots.
    means = [RunningMean(divisor=2 * len(names) * rules.players) for _ in names]
    for results in runner.run(deals, executor, progress):
        balances = [0] * len(names)
        for (candidate, baseline), total, result in zip(pairs, totals, results, strict=True):
            total.add(result)
            balances[candidate] += sum(result.gains)
            balances[baseline] -= sum(result.gains)
        for mean, balance in zip(means, balances, strict=True):
            mean.add(balance)
    ratings = [
        Rating(name=name, mean=each.mean, interval=each.interval)
        for name, each in zip(names, means, strict=True)
    ]
    return Standings(
        ratings=tuple(sorted(ratings, key=lambda rating: -rating.mean)),
        results={
            (names[candidate], names[baseline]): total.result(runner.seed, fresh=seed is None)
            for (candidate, baseline), total in zip(pairs, totals, strict=True)
        },
        deals=deals,
        seed=runner.seed,
        fresh=seed is None,
    )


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
        """Ask *bot* for the move that failed, with the same generator, for a debugger to follow.

        It is first asked for its earlier moves, since they used the generator. Once the bot is
        fixed, this returns without an error.
        """
        rng, state = Random(self.seed), self.record.rules.start(self.record.deal)
        for seat, move in self.record.moves:
            if seat == self.seat:
                bot(state.view(seat), rng)
            state = state.play(move)
        state.play(bot(state.view(self.seat), rng))


def seed_or_fresh(seed: chance.Seed | None) -> str:
    """Return *seed* as text or, for ``None``, a new seed that no bot can guess."""
    return chance.fresh()[:_FRESH_DIGITS] if seed is None else chance.derive(seed)


class Entrant(NamedTuple):
    """A bot, with its name in messages."""

    name: str
    bot: Bot


@final
class SeededDeal:
    """Deal *number* of a series, from 1: its cards, and the seed of each seat's generator."""

    def __init__(self, rules: Variant, seed: chance.Seed, number: int) -> None:
        own_seed, seats = chance.derive(seed, number), range(rules.players)
        self.number = number
        self._start = rules.deal(seed=own_seed, dealer=(number - 2) % rules.players)
        self._seeds = [chance.digest(own_seed, f"seat {seat}") % _SEEDS for seat in seats]

    def play(self, seats: Sequence[Entrant]) -> State:
        """Play the deal to its end with a bot in each seat, or raise a :class:`BotError`."""
        state, generators = self._start, [Random(seed) for seed in self._seeds]
        while (seat := state.turn) is not None:
            name, bot = seats[seat]
            view = state.view(seat)
            try:
                move = bot(view, generators[seat])
            except ProgramError as error:  # The fault is in another process: no traceback helps.
                raise self._failure(state, seat, name, str(error)) from error
            except (Exception, SystemExit) as error:
                cause = f"raised {type(error).__name__}: {error}".removesuffix(": ")
                bots_frames = error.__traceback__ and error.__traceback__.tb_next
                trace = "".join(traceback.format_exception(type(error), error, bots_frames))
                raise self._failure(state, seat, name, cause, trace) from error
            try:
                state = state.play(move)
            except TarotError as error:
                raise self._failure(state, seat, name, f"chose an illegal move: {error}") from error
        return state

    def _failure(self, state: State, seat: int, name: str, cause: str, trace: str = "") -> BotError:
        summary = f"in deal {self.number}, {name} in seat {seat} {cause[:500]}"
        tags = {"failure": summary, "seat": str(seat), "generator seed": str(self._seeds[seat])}
        return BotError(summary, Record.of(state, tags), seat, self._seeds[seat], trace)


@final
@attrs.frozen
class DuelRunner:
    """Plays a series of deals for some pairs of bots. An executor's workers are sent a copy."""

    rules: Variant
    entrants: tuple[Entrant, ...]
    pairs: tuple[tuple[int, int], ...]
    """Each duel's candidate and baseline, as indexes into the entrants."""
    seed: str = attrs.field(converter=seed_or_fresh)
    keep: Keep

    def __attrs_post_init__(self) -> None:
        check_rules(self.rules)
        for name, bot in self.entrants:
            if not callable(bot):
                what = name.removeprefix("the ")
                raise wrong_type(what, "a function of a view and an rng, as bots.get gives", bot)
        if self.keep not in get_args(Keep):
            raise unknown_name("value of keep", self.keep, get_args(Keep))

    def run(
        self, deals: int, executor: Executor | None, progress: Callable[[int], object] | None
    ) -> Iterator[list[DealResult]]:
        """Yield, deal by deal, the result of each pair."""
        check_count("deals", deals)
        if executor is not None and not isinstance(executor, Executor):
            raise wrong_type("executor", "a concurrent.futures.Executor", executor)
        if progress is not None and not callable(progress):
            raise wrong_type("progress", "a function of the number of deals finished", progress)
        numbers = range(1, deals + 1)
        if executor is None:
            batches = (self._play([number]) for number in numbers)
        else:
            batches = self._play_in_workers(numbers, executor)
        with contextlib.closing(batches):
            for batch in batches:
                yield from batch
                if progress is not None:
                    progress(batch[-1][0].number)

    def _play_in_workers(self, numbers: range, executor: Executor) -> Generator[_Batch, None, None]:
        """Yield the batches in order, so that every executor reports the same first failure."""
        if isinstance(executor, ProcessPoolExecutor):
            self._check_pickles()
        size = min(max(len(numbers) // _MOST_BATCHES_IN_FLIGHT, 1), _LARGEST_BATCH)
        pending: deque[Future[_Batch]] = deque()
        try:
            for first in range(0, len(numbers), size):
                if len(pending) == _MOST_BATCHES_IN_FLIGHT:
                    yield pending.popleft().result()
                pending.append(executor.submit(self._play, numbers[first : first + size]))
            while pending:
                yield pending.popleft().result()
        except BrokenExecutor as error:
            raise TarotError(
                "a worker died: a bot crashed it, or it could not import a bot. "
                "Keep bots in a module, and start workers under if __name__ == '__main__'"
            ) from error
        except (pickle.PicklingError, TypeError, AttributeError):
            # Not checked beforehand, since threads need no pickles and Dask can send lambdas.
            self._check_pickles()
            raise
        finally:
            for future in pending:
                future.cancel()

    def _play(self, numbers: Sequence[int]) -> _Batch:
        return [self._play_deal(SeededDeal(self.rules, self.seed, number)) for number in numbers]

    def _play_deal(self, deal: SeededDeal) -> list[DealResult]:
        seats = range(self.rules.players)
        baselines = dict.fromkeys(baseline for _, baseline in self.pairs)
        controls = {each: deal.play([self.entrants[each] for _ in seats]) for each in baselines}
        results = []
        for candidate, baseline in self.pairs:
            games = [
                deal.play([self.entrants[candidate if n == seat else baseline] for n in seats])
                for seat in seats
            ]
            results.append(self._result(deal.number, controls[baseline], games))
        return results

    def _result(self, number: int, control: State, games: list[State]) -> DealResult:
        """Compare the candidate's game in each seat with the *control* game, played without it."""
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
        for name, value in (*self.entrants, ("the rules", self.rules)):
            try:
                pickle.dumps(value)
            except Exception as error:
                raise InvalidValueError(
                    f"{name} cannot be sent to another process ({error}): define it at the top "
                    "level of a module, not as a lambda or inside a function, or use no executor"
                ) from error


def _role(game: State, seat: int) -> Role | None:
    """Return the role that *seat* had, in a game that has a taker."""
    if (side_of := adapter.side_of(game.view(seat))) is None:
        return None
    side = None if game.void else side_of(seat)
    name = side.value if isinstance(side, Enum) else side
    return next((role for role in Role if role == name), Role.NEITHER)
