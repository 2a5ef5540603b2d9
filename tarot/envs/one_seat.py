"""One seat among bots, as a Gymnasium environment."""

from typing import Any, Final, Literal, SupportsIndex, TypeAlias, final

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray
from typing_extensions import override

from tarot import chance
from tarot._support.checks import plain
from tarot.bots import Bot
from tarot.envs import observing
from tarot.envs.episodes import RENDER_MODES, Episodes, Table, box
from tarot.errors import IllegalMoveError, wrong_type
from tarot.game import State, Variant

_ID: Final = "tarot/Single-v0"
_ENTRY_POINT: Final = "tarot.envs:Single"

# An agent that ignores the mask and never changes its mind would never finish an episode.
_MOST_REFUSALS_RUNNING: Final = 10_000


def numpy_seed(seed: chance.Seed | None) -> int | None:
    """Return what Gymnasium takes for *seed*, which may be text or negative."""
    seed = plain(seed)
    if seed is None or (isinstance(seed, int) and seed >= 0):
        return seed
    return chance.digest(seed, "gymnasium") % 2**63


@final
class Single(gymnasium.Env[NDArray[np.float32], SupportsIndex]):
    """A Gymnasium environment for one *seat* among bots. An episode is one deal.

    An illegal action makes no move: the step returns the same observation, with the refusal in
    ``info["illegal"]``. With *strict*, the refusal is raised. The other arguments are as for
    :class:`Environment`.

    >>> observation, info = single("french-4", opponents="heuristic").reset(seed=7)
    >>> observation.shape, int(info["action_mask"].sum())
    ((1879,), 5)
    """

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012
    """:meta private:"""

    rules: Variant
    """The rules in force."""
    moves: tuple[Any, ...]
    """The move that each action stands for: ``rules.all_moves()``."""

    def __init__(
        self,
        rules: str | Variant,
        *,
        opponents: str | Bot = "random",
        start: Literal["deal", "play"] = "deal",
        seat: int = 0,
        bidder: str | Bot | None = None,
        strict: bool = False,
        render_mode: Literal["ansi", "human"] | None = None,
    ) -> None:
        if not isinstance(strict, bool):
            raise wrong_type("strict", "true or false", strict)
        self.rules = observing.resolve(rules)
        self._table = Table(Episodes(self.rules, start, opponents, bidder, [seat]), render_mode)
        self._seat, self._strict, self._refusals = plain(seat), strict, 0
        self.render_mode = render_mode
        self.moves = self.rules.all_moves()
        self.action_space = spaces.Discrete(len(self.moves))
        self.observation_space = box(self.rules)
        arguments: dict[str, Any] = {"rules": rules, "opponents": opponents, "start": start}
        arguments |= {"seat": seat, "bidder": bidder, "strict": strict, "render_mode": render_mode}
        self.spec = EnvSpec(_ID, _ENTRY_POINT, kwargs=arguments)

    @property
    def game(self) -> State:
        """The deal in progress, as :attr:`Environment.game`."""
        return self._table.state

    @game.setter
    def game(self, state: State) -> None:
        self.reset(options={"state": state})

    @override
    def reset(
        self, *, seed: chance.Seed | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Begin a deal as :meth:`Environment.reset` does, and return the observation and info."""
        self._table.reset(seed, options)
        self._refusals = 0
        super().reset(seed=numpy_seed(seed))
        return self._look({})

    @override
    def step(
        self, action: SupportsIndex
    ) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        """Play *action*, and let the bots play. The reward is 0 until the end, then the score."""
        table, info = self._table, {}
        try:
            table.play(table.move(action))
        except IllegalMoveError as refusal:
            if self._strict or table.state.turn is None:
                raise
            info["illegal"] = str(refusal)
        self._refusals = self._refusals + 1 if info else 0
        observation, info = self._look(info)
        over = table.state.turn is None
        scores = table.state.scores if over else None
        reward = float(scores[self._seat]) if scores else 0.0
        return observation, reward, over, self._refusals >= _MOST_REFUSALS_RUNNING, info

    def _look(self, info: dict[str, Any]) -> tuple[NDArray[np.float32], dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        return self._table.array(self._seat), info | {"action_mask": self._table.mask(self._seat)}

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal, as sb3-contrib asks."""
        return self._table.mask(self._seat).view(np.bool_)

    @override
    def render(self) -> Any:
        """Tell what the agent sees, as :meth:`Environment.render` does."""
        return self._table.render(self.render_mode)


gymnasium.register(_ID, _ENTRY_POINT, kwargs={"rules": "french-4"})


single: TypeAlias = Single
