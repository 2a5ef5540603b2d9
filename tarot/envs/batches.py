"""Many deals stepped together, as a Gymnasium vector environment."""

from collections.abc import Iterable
from typing import Any, Literal, final

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray
from typing_extensions import override

from tarot import chance
from tarot._observing.core.observer import look_at_each, turns
from tarot._support.checks import check_count, check_range
from tarot.bots import Bot
from tarot.envs import observing
from tarot.envs.episodes import Episode, Episodes
from tarot.envs.one_seat import numpy_seed
from tarot.envs.table import box
from tarot.errors import InvalidValueError, TarotError, wrong_type
from tarot.game import State, Variant

_LARGEST = 65_536


def batch(
    rules: str | Variant[Any],
    size: int,
    *,
    start: Literal["deal", "play"] = "deal",
    opponents: str | Bot | None = None,
    seats: Iterable[int] | None = None,
    bidder: str | Bot | None = None,
) -> "Batch":
    """Return *size* tables that move together. The other arguments are as for :func:`env`.

    >>> observations, info = batch("french-4", 8).reset(seed=7)
    >>> observations.shape, info["action_mask"].shape
    ((8, 1879), (8, 181))
    """
    return Batch(rules, size, start=start, opponents=opponents, seats=seats, bidder=bidder)


@final
class Batch(VectorEnv[NDArray[np.float32], ArrayLike, NDArray[Any]]):
    """Tables that each wait for an agent's move, from :func:`batch`.

    A row is the observation of the seat to move at that table. A table whose deal ends is dealt
    the next of the series in the same step.
    """

    rules: Variant[Any]
    """The rules in force."""
    moves: tuple[Any, ...]
    """The move that each action stands for: ``rules.all_moves()``."""

    def __init__(
        self,
        rules: str | Variant[Any],
        size: int,
        *,
        start: Literal["deal", "play"] = "deal",
        opponents: str | Bot | None = None,
        seats: Iterable[int] | None = None,
        bidder: str | Bot | None = None,
    ) -> None:
        self.rules = observing.resolve(rules)
        check_count("size", size)
        check_range("size", size, _LARGEST, 1)
        self._episodes = Episodes(self.rules, start, opponents, bidder, seats)
        self.metadata = {"autoreset_mode": AutoresetMode.SAME_STEP, "render_modes": []}
        self.moves = self.rules.all_moves()
        self.num_envs = size
        self.single_action_space = spaces.Discrete(len(self.moves))
        self.single_observation_space = box(self.rules)
        self.action_space = batch_space(self.single_action_space, size)
        self.observation_space = batch_space(self.single_observation_space, size)
        self._begin([])

    def _begin(self, episodes: list[Episode]) -> None:
        self._encoding = observing.encoding(self.rules)
        self._states = [episode.state for episode in episodes]
        self._generators = [episode.rng for episode in episodes]
        self._observers = [self._encoding.observers() for _ in episodes]
        self._seats = turns(self._states)

    @property
    def games(self) -> tuple[State[Any], ...]:
        """The deal in progress at each table, with every card known."""
        return tuple(self._states)

    @override
    def reset(
        self, *, seed: chance.Seed | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Deal to each table in turn as :meth:`Environment.reset` does.

        Return the observations, and an info with each table's ``"seat"`` and ``"action_mask"``.
        """
        seeds = [seed, *[None] * (self.num_envs - 1)]
        self._begin([self._episodes.reset(each, options) for each in seeds])
        super().reset(seed=numpy_seed(seed))
        return self._look()

    @override
    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float32], NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Play an action at each table. If one is refused, none is played.

        Return the observations, rewards, terminations, truncations and info. A reward is for the
        seat that has just moved. The info also has every seat's ``"scores"`` where a deal ended.
        """
        episodes, movers = self._episodes, self._seats
        states = self._play(self._checked(actions))
        if episodes.opponents is not None:
            states = list(map(episodes.answer, states, self._generators))
        seats = turns(states)
        over = np.array(seats) < 0
        fresh = {table: episodes.reset(None, None) for table in np.flatnonzero(over).tolist()}
        scores = np.zeros((self.num_envs, self.rules.players), np.float32)
        rewards, finals = np.zeros(self.num_envs, np.float32), np.full(self.num_envs, None)
        for table, episode in fresh.items():
            end, mover = states[table], movers[table]
            scores[table] = end.scores
            rewards[table] = scores[table, mover]
            finals[table] = self._encoding.array(self._observers[table].look(end, mover))
            states[table], self._generators[table] = episode
            seats[table] = episode.state.turn or 0
            self._observers[table] = self._encoding.observers()
        self._states, self._seats = states, seats
        observations, info = self._look()
        info["scores"] = scores
        if fresh:
            info |= {"final_obs": finals, "_final_obs": over.copy()}
            info |= {"final_info": {}, "_final_info": over.copy()}
        return observations, rewards, over, np.zeros(self.num_envs, np.bool_), info

    def _checked(self, actions: ArrayLike) -> list[int]:
        self._check_dealt()
        wanted = f"{self.num_envs:,} integers, one for each table"
        try:
            array = np.asarray(actions)
        except (ValueError, TypeError, RuntimeError):
            raise wrong_type("actions", wanted, actions) from None
        if array.dtype.kind not in "iu":
            raise wrong_type("actions", wanted, actions)
        if array.shape != (self.num_envs,):
            raise InvalidValueError(f"actions must be {wanted}; their shape is {array.shape}")
        if (outside := (array < 0) | (array >= len(self.moves))).any():
            table = int(outside.argmax())
            raise InvalidValueError(
                f"an action must be from 0 to {len(self.moves) - 1}, not {array[table]} "
                f"at table {table}"
            )
        checked: list[int] = array.tolist()
        return checked

    def _check_dealt(self) -> None:
        if not self._states:
            raise InvalidValueError("the batch has no deals yet: call reset")

    def _play(self, actions: list[int]) -> list[State[Any]]:
        try:
            return self._encoding.actions.play(self._states, actions)
        except TarotError as error:
            legal = self.action_masks()[np.arange(self.num_envs), actions]
            error.add_note(f"That was at table {legal.argmin()}.")
            raise

    def _look(self) -> tuple[NDArray[np.float32], dict[str, Any]]:
        entries = look_at_each(self._observers, self._states, self._seats)
        masks = self._encoding.masks(self._states).reshape(self.num_envs, -1)
        info = {"seat": np.array(self._seats), "action_mask": masks}
        return self._encoding.array(entries).reshape(self.num_envs, -1), info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal at each table."""
        self._check_dealt()
        return self._encoding.masks(self._states).view(np.bool_).reshape(self.num_envs, -1)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_encoding": None, "_observers": None}

    def __setstate__(self, kept: dict[str, Any]) -> None:
        vars(self).update(kept)
        self._begin(list(map(Episode, self._states, self._generators)))
