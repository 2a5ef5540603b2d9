"""Many deals stepped together, as a Gymnasium vector environment."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Final, Generic, Literal, NotRequired, TypeAlias, TypedDict, cast, final

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, DTypeLike, NDArray
from typing_extensions import override

from tarot import chance
from tarot._engine.observing.core import Tables
from tarot._support.checks import check_count, check_range, require
from tarot.bots import Bot
from tarot.envs.episodes import Episodes, Series, box, check_options, numpy_seed
from tarot.envs.observations import Layout
from tarot.errors import InvalidValueError, TarotError, quote, wrong_type
from tarot.game import MoveT, State, StateT, Variant

_Seeds: TypeAlias = chance.Seed | Sequence[chance.Seed | None] | None
_Rows: TypeAlias = NDArray[np.floating | np.integer]
_Flags: TypeAlias = NDArray[np.bool_]

_LARGEST: Final = 65_536
# Rows are converted this many at a time, so that they stay in the processor's cache.
_BLOCK: Final = 64


class BatchInfo(TypedDict):
    """The info of a :class:`Batch`: a plain dictionary of arrays, with a row for each table.

    As in Gymnasium, a key with a leading underscore marks the rows of that key that are valid.
    """

    seat: NDArray[np.int64]
    """The seat to move."""
    action_mask: NDArray[np.int8]
    """1 for each legal action."""
    _seat: NDArray[np.bool_]
    _action_mask: NDArray[np.bool_]


class BatchStepInfo(BatchInfo):
    """The info of :meth:`Batch.step`."""

    scores: NDArray[np.float32]
    """Every seat's score where the deal has just ended, and 0 elsewhere."""
    final_obs: NotRequired[NDArray[np.object_]]
    """With ``SAME_STEP``, the last observation where the deal has just ended."""
    final_info: NotRequired[dict[str, object]]
    _scores: NDArray[np.bool_]
    _final_obs: NotRequired[NDArray[np.bool_]]
    _final_info: NotRequired[NDArray[np.bool_]]


@final
class Batch(VectorEnv[_Rows, ArrayLike, NDArray[np.generic]], Generic[MoveT, StateT]):
    """*size* tables that step together. Row *n* is what the seat to move sees at table *n*.

    *dtype* is that of the observations, and must hold every entry exactly. *autoreset_mode* says
    when a table whose deal has ended is dealt again. The rest is as for :class:`Environment`.

    >>> observations, info = batch("french-4", 8).reset(seed=7)
    >>> observations.shape, info["action_mask"].shape
    ((8, 1879), (8, 181))
    """

    rules: Variant[MoveT, StateT]
    """The rules in force."""
    moves: tuple[MoveT, ...]
    """The move that each action stands for: ``rules.all_moves()``."""

    def __init__(
        self,
        rules: str | Variant[MoveT, StateT],
        size: int,
        *,
        start: Literal["deal", "play"] = "deal",
        opponents: str | Bot | None = None,
        seats: Iterable[int] | None = None,
        bidder: str | Bot | None = None,
        dtype: DTypeLike = np.float32,
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
    ) -> None:
        size = check_count("size", size)
        check_range("size", size, _LARGEST, 1)
        self._episodes = Episodes(rules, start, opponents, bidder, seats)
        self.rules = cast("Variant[MoveT, StateT]", self._episodes.rules)
        self._encoding = self._episodes.encoding
        self._dtype = _checked_dtype(dtype, self._encoding.layout)
        self._mode = _checked_mode(autoreset_mode)
        self.metadata = {"autoreset_mode": self._mode, "render_modes": []}
        self.moves = self.rules.all_moves()
        self.num_envs = size
        self.single_action_space = spaces.Discrete(len(self.moves))
        self.single_observation_space = box(self._encoding.layout, self._dtype)
        self.action_space = batch_space(self.single_action_space, size)
        self.observation_space = batch_space(self.single_observation_space, size)
        # The tables share one series, unless each is given a seed.
        self._series = [Series()] * size
        self._generators: list[Random | None] = [None] * size
        self._ended: list[int] = []  # The tables that wait for a new deal.
        self._tables: Tables | None = None
        self._everywhere = np.ones(size, np.bool_)

    def _new_tables(self) -> Tables:
        agents = sum(1 << seat for seat in self._episodes.seats)
        return Tables(self._encoding.encoder, self.num_envs, agents)

    def _started(self) -> Tables:
        if self._tables is None:
            raise InvalidValueError("the batch has no deals in progress: call reset")
        return self._tables

    @property
    def games(self) -> tuple[StateT, ...]:
        """The deal at each table, with every card known."""
        positions = self._tables.positions if self._tables else ()
        return cast("tuple[StateT, ...]", tuple(map(self._encoding.state, positions)))

    @override
    def reset(  # type: ignore[override]
        self, *, seed: _Seeds = None, options: Mapping[str, object] | None = None
    ) -> tuple[_Rows, BatchInfo]:
        """Deal to each table in turn as :meth:`Environment.reset` does.

        One *seed* starts a series that the tables share. In a list, each table has its own, or
        ``None`` to go on. With ``options={"reset_mask": mask}`` only those tables are dealt again.
        """
        check_options(options)
        chosen: Sequence[int] = range(self.num_envs)
        if options and "reset_mask" in options:
            chosen = _checked_reset_mask(options["reset_mask"], self.num_envs)
        tables = self._new_tables() if len(chosen) == self.num_envs else self._started()
        series = self._series_from(seed, chosen)
        episodes = [self._episodes.next(series[table], options) for table in chosen]
        for table, (state, rng) in zip(chosen, episodes, strict=True):
            self._generators[table] = rng
            tables.begin(table, self._encoding.position(state))
        self._tables, self._series = tables, series
        self._ended = sorted(set(self._ended).difference(chosen))
        super().reset(seed=numpy_seed(seed) if isinstance(seed, int | np.integer | str) else None)
        return self._look(tables)

    def _series_from(self, seed: _Seeds, chosen: Sequence[int]) -> list[Series]:
        """Return a copy of each table's series, with those *chosen* started again from a *seed*."""
        copies = {old: copy.copy(old) for old in set(self._series)}
        series = [copies[old] for old in self._series]
        if isinstance(seed, list | tuple) or (isinstance(seed, np.ndarray) and seed.ndim):
            if len(seed) != self.num_envs:
                raise InvalidValueError(
                    f"a list of seeds must have {self.num_envs:,}, one for each table, "
                    f"not {len(seed):,}"
                )
            for table in chosen:
                series[table] = series[table] if seed[table] is None else Series(seed[table])
        elif seed is not None:
            shared = Series(cast("chance.Seed", seed))
            for table in chosen:
                series[table] = shared
        return series

    @override
    def step(  # type: ignore[override]
        self, actions: ArrayLike
    ) -> tuple[_Rows, NDArray[np.float32], _Flags, _Flags, BatchStepInfo]:
        """Play an action at each table. If one is refused, none is played.

        Return the observations, rewards, terminations, truncations and info. A reward is for the
        seat that has just moved.
        """
        tables, size = self._started(), self.num_envs
        checked = self._checked(tables, actions)
        scores = np.zeros((size, self.rules.players), np.float32)
        rewards, over = np.zeros(size, np.float32), np.zeros(size, np.bool_)
        final_rows = None
        try:
            ended = self._play(tables, checked)
            for table, paid in ended.items():
                scores[table], rewards[table], over[table] = paid, paid[tables.seats[table]], True
            if self._mode is AutoresetMode.SAME_STEP and ended:
                final_rows, self._ended = self._final_rows(tables, ended), list(ended)
            for table in self._ended:
                state, self._generators[table] = self._episodes.next(self._series[table])
                tables.begin(table, self._encoding.position(state))
            self._ended = list(ended) if final_rows is None else []
        except BaseException:  # A bot has failed, with some tables moved and others not.
            self._tables = None
            raise
        observations, seen = self._look(tables)
        info = cast("BatchStepInfo", seen)
        info["scores"], info["_scores"] = scores, over.copy()
        if final_rows is not None:
            info["final_obs"], info["_final_obs"] = final_rows, over.copy()
            info["final_info"], info["_final_info"] = {}, over.copy()
        return observations, rewards, over, np.zeros(size, np.bool_), info

    def _play(self, tables: Tables, actions: list[int]) -> dict[int, tuple[int, ...]]:
        """Play the *actions*, and the bots' moves. Return the scores of each deal that ends."""
        encoding, ended = self._encoding, {}
        for table in tables.play(actions):
            state = encoding.state(tables.positions[table])
            if state.turn is not None:
                state = self._episodes.play_bots(state, self._generators[table])
                tables.resume(table, encoding.position(state))
            if state.turn is None:
                ended[table] = state.scores or ()
        return ended

    def _final_rows(self, tables: Tables, ended: Iterable[int]) -> NDArray[np.object_]:
        rows = np.empty(self.num_envs, object)
        for table in ended:
            rows[table] = self._array(tables.rows[table])
        return rows

    def _array(self, entries: bytes | bytearray) -> _Rows:
        return np.frombuffer(entries, self._encoding.ENTRY).astype(self._dtype)

    def _checked(self, tables: Tables, actions: ArrayLike) -> list[int]:
        if self._ended and self._mode is AutoresetMode.DISABLED:
            raise InvalidValueError(
                f"the deal at table {self._ended[0]} is over: "
                "call reset(options={'reset_mask': terminated})"
            )
        try:
            array = np.asarray(actions)
        except (ValueError, TypeError, RuntimeError):
            array = np.asarray(None)
        if array.dtype.kind not in "iu" or array.shape != (self.num_envs,):
            wanted = f"{self.num_envs:,} integers, one for each table"
            if array.dtype.kind not in "iu":
                raise wrong_type("actions", wanted, actions)
            raise InvalidValueError(f"actions must be {wanted}; their shape is {array.shape}")
        checked: list[int] = array.tolist()
        if (table := tables.first_refused(checked)) >= 0:
            self._refuse(tables, table, checked[table])
        return checked

    def _refuse(self, tables: Tables, table: int, action: int) -> None:
        if not 0 <= action < len(self.moves):
            raise InvalidValueError(
                f"an action must be from 0 to {len(self.moves) - 1}, not {action} at table {table}"
            )
        try:
            self._encoding.state(tables.positions[table]).play(self.moves[action])
        except TarotError as error:
            error.add_note(f"That was at table {table}.")
            raise

    def _look(self, tables: Tables) -> tuple[_Rows, BatchInfo]:
        size, entry, rows = self.num_envs, self._encoding.ENTRY, tables.rows
        observations: _Rows
        if self._dtype == entry:
            observations = np.frombuffer(bytearray().join(rows), entry).reshape(size, -1)
        elif size <= _BLOCK:
            observations = self._array(b"".join(rows)).reshape(size, -1)
        else:
            observations = np.empty((size, self._encoding.layout.size), self._dtype)
            for first in range(0, size, _BLOCK):
                block = np.frombuffer(b"".join(rows[first : first + _BLOCK]), entry)
                observations[first : first + _BLOCK] = block.reshape(-1, observations.shape[1])
        return observations, {
            "seat": np.frombuffer(tables.seats, np.uint8).astype(np.int64),
            "action_mask": np.frombuffer(tables.masks.copy(), np.int8).reshape(size, -1),
            "_seat": self._everywhere.copy(),
            "_action_mask": self._everywhere.copy(),
        }

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal at each table."""
        return np.frombuffer(self._started().masks.copy(), np.bool_).reshape(self.num_envs, -1)

    def __getstate__(self) -> tuple[dict[str, object], tuple[State, ...], bytes]:
        seats = bytes(self._tables.seats) if self._tables else b""
        return {**vars(self), "_tables": None}, self.games, seats

    def __setstate__(self, kept: tuple[dict[str, object], tuple[State, ...], bytes]) -> None:
        fields, games, seats = kept
        vars(self).update(fields)
        if games:
            self._tables = self._new_tables()
            self._tables.seats[:] = seats
            for table, state in enumerate(games):
                self._tables.begin(table, self._encoding.position(state))


def _checked_dtype(dtype: DTypeLike, layout: Layout) -> np.dtype[np.floating | np.integer]:
    try:
        checked = np.dtype(dtype)
    except (TypeError, ValueError):
        checked = None
    if dtype is None or checked is None or checked.kind not in "iuf":
        raise wrong_type("dtype", "a NumPy type of number, such as numpy.uint8", dtype)
    highest = max(field.high for field in layout.fields)
    if checked.kind != "f" and highest > np.iinfo(checked.name).max:
        raise InvalidValueError(
            f"{checked} cannot hold this variant's entries, which reach {highest}: use numpy.uint16"
        )
    return cast("np.dtype[np.floating | np.integer]", checked)


def _checked_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        modes = ", ".join(map(str, AutoresetMode))
        raise InvalidValueError(
            f"autoreset_mode must be one of {modes}, not {quote(mode)}"
        ) from None


def _checked_reset_mask(mask: object, size: int) -> list[int]:
    """Return the tables that a *mask* marks."""
    if not isinstance(mask, np.ndarray) or mask.dtype != np.bool_:
        raise wrong_type("reset_mask", "a NumPy array of booleans", mask)
    if mask.shape != (size,):
        raise InvalidValueError(f"reset_mask must have the shape ({size},), not {mask.shape}")
    require(mask.any(), "reset_mask must mark at least one table")
    return [int(table) for table in np.flatnonzero(mask)]


batch = Batch
