"""One deal at a time: a PettingZoo environment, and a Gymnasium environment for one seat."""

from collections.abc import Iterable, Mapping
from typing import Final, Generic, Literal, NotRequired, SupportsIndex, TypedDict, cast, final

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray
from pettingzoo import AECEnv
from typing_extensions import override

from tarot import chance
from tarot._support.checks import plain
from tarot.bots import Bot
from tarot.envs.episodes import RENDER_MODES, CurrentDeal, Episodes, box, numpy_seed
from tarot.envs.observations import Observation
from tarot.errors import IllegalMoveError, unknown_name, wrong_type
from tarot.game import MoveT, StateT, Variant

_ID: Final = "tarot/Single-v0"
_ENTRY_POINT: Final = "tarot.envs:Single"

# An agent that ignores the mask and repeats its action would never finish an episode.
_MOST_REFUSALS_IN_A_ROW: Final = 10_000


@final
class Environment(AECEnv[str, Observation, SupportsIndex | None], Generic[MoveT, StateT]):
    """A PettingZoo AEC environment for *rules*, or a variant's name. An episode is one deal.

    Seat 0 is ``"player_0"``. With *opponents*, a bot or its name, the agents have only the *seats*:
    seat 0 by default. With ``start="play"``, the *bidder* makes every move up to the first card.

    >>> env("tarto-2").possible_agents
    ['player_0', 'player_1']
    >>> env("french-4", start="play", opponents="heuristic").possible_agents
    ['player_0']
    """

    rules: Variant[MoveT, StateT]
    """The rules in force."""
    moves: tuple[MoveT, ...]
    """The move that each action stands for: ``rules.all_moves()``."""

    def __init__(
        self,
        rules: str | Variant[MoveT, StateT],
        *,
        render_mode: Literal["ansi", "human"] | None = None,
        start: Literal["deal", "play"] = "deal",
        opponents: str | Bot | None = None,
        seats: Iterable[int] | None = None,
        bidder: str | Bot | None = None,
    ) -> None:
        episodes = Episodes(rules, start, opponents, bidder, seats)
        self._deal = CurrentDeal(episodes, render_mode)
        self.rules = cast("Variant[MoveT, StateT]", episodes.rules)
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{self.rules.name.replace('-', '_')}_v0",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.moves = self.rules.all_moves()
        self._agents = {seat: f"player_{seat}" for seat in episodes.seats}
        self._seats = {agent: seat for seat, agent in self._agents.items()}
        self.possible_agents = list(self._seats)
        # A space holds a generator, so each agent has its own.
        self.action_spaces, self.observation_spaces = {}, {}
        for agent in self.possible_agents:
            self.action_spaces[agent] = spaces.Discrete(len(self.moves))
            array = box(episodes.encoding.layout, np.dtype(np.float32))
            mask = spaces.Box(0, 1, (len(self.moves),), np.int8)
            both = spaces.Dict({"observation": array, "action_mask": mask})
            self.observation_spaces[agent] = cast("spaces.Space[Observation]", both)
        self._begin()

    @property
    def game(self) -> StateT:
        """The deal in progress, with every card known. It is for records, not for agents.

        Assigning a state is the same as ``reset(options={"state": state})``.
        """
        return cast("StateT", self._deal.state)

    @game.setter
    def game(self, state: StateT) -> None:
        self.reset(options={"state": state})

    @override
    def action_space(self, agent: str) -> spaces.Space[SupportsIndex | None]:
        """Return a ``Discrete`` space with an action for each of :attr:`moves`."""
        self._seat(agent)
        return self.action_spaces[agent]

    @override
    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        """Return a ``Dict`` space with a ``Box`` for each array of an :class:`Observation`."""
        self._seat(agent)
        return self.observation_spaces[agent]

    @override
    def reset(
        self, seed: chance.Seed | None = None, options: Mapping[str, object] | None = None
    ) -> None:
        """Start the series of deals that *seed* gives or, with no seed, go on to the next deal.

        A deal in which no agent has a move is skipped. With ``options={"state": state}`` the
        episode starts from that state instead. Other options are ignored, as PettingZoo requires.
        """
        self._deal.reset(seed, options)
        self._begin()
        if self.render_mode == "human":
            self.render()

    def _begin(self) -> None:
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._select()

    @override
    def step(self, action: SupportsIndex | None) -> None:
        """Play *action* for the selected agent. A terminated or truncated one steps with ``None``.

        Anything else raises a :class:`~tarot.TarotError` and changes nothing. Once one agent has
        left an unfinished deal, the others are truncated.
        """
        deal, agent = self._deal, self.agent_selection
        if not self.agents:
            raise IllegalMoveError(None, "game-over", "every agent has left: call reset")
        if not self.terminations[agent] and not self.truncations[agent]:
            deal.play(deal.move(action))
            self._select()
            if self.render_mode == "human":
                self.render()
        elif action is None:
            for other in self.agents:
                self.truncations[other] |= not self.terminations[other]
            self._was_dead_step(None)
        else:
            detail = f"the episode is over for {agent}: step with None"
            raise IllegalMoveError(deal.move(action), "game-over", detail)

    def _select(self) -> None:
        state = self._deal.state
        if (turn := state.turn) is not None:
            self.agent_selection = self._agents[turn]
            return
        scores = state.scores or ()
        self.agent_selection = self.agents[0]
        self.rewards = {agent: scores[seat] for agent, seat in self._seats.items()}
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()

    @override
    def observe(self, agent: str) -> Observation:
        """Return what *agent* sees, in turn or not."""
        seat = self._seat(agent)
        return {"observation": self._deal.array(seat), "action_mask": self._deal.mask(seat)}

    def _seat(self, agent: str) -> int:
        if not isinstance(agent, str) or agent not in self._seats:
            raise unknown_name("agent", agent, self.possible_agents)
        return self._seats[agent]

    @override
    def render(self) -> str | None:
        """Show what the only agent sees, or else a spectator. ``"ansi"`` returns it as text."""
        return self._deal.render(self.render_mode)

    @override
    def close(self) -> None:
        """Do nothing: there is nothing to release."""


class SingleInfo(TypedDict):
    """The info of a :class:`Single`: a plain dictionary."""

    action_mask: NDArray[np.int8]
    """1 for each legal action."""
    illegal: NotRequired[str]
    """Why the action was refused, if it was."""


@final
class Single(gymnasium.Env[NDArray[np.float32], SupportsIndex], Generic[MoveT, StateT]):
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

    rules: Variant[MoveT, StateT]
    """The rules in force."""
    moves: tuple[MoveT, ...]
    """The move that each action stands for: ``rules.all_moves()``."""

    def __init__(
        self,
        rules: str | Variant[MoveT, StateT],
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
        episodes = Episodes(rules, start, opponents, bidder, [seat])
        self._deal = CurrentDeal(episodes, render_mode)
        self.rules = cast("Variant[MoveT, StateT]", episodes.rules)
        self._seat, self._strict, self._refusals = plain(seat), strict, 0
        self.render_mode = render_mode
        self.moves = self.rules.all_moves()
        self.action_space = spaces.Discrete(len(self.moves))
        self.observation_space = box(episodes.encoding.layout, np.dtype(np.float32))
        arguments: dict[str, object] = {"rules": rules, "opponents": opponents, "start": start}
        arguments |= {"seat": seat, "bidder": bidder, "strict": strict, "render_mode": render_mode}
        self.spec = EnvSpec(_ID, _ENTRY_POINT, kwargs=arguments)

    @property
    def game(self) -> StateT:
        """The deal in progress, as :attr:`Environment.game`."""
        return cast("StateT", self._deal.state)

    @game.setter
    def game(self, state: StateT) -> None:
        self.reset(options={"state": state})

    @override
    def reset(  # type: ignore[override]
        self, *, seed: chance.Seed | None = None, options: Mapping[str, object] | None = None
    ) -> tuple[NDArray[np.float32], SingleInfo]:
        """Begin a deal as :meth:`Environment.reset` does, and return the observation and info."""
        self._deal.reset(seed, options)
        self._refusals = 0
        super().reset(seed=numpy_seed(seed))
        return self._look()

    @override
    def step(  # type: ignore[override]
        self, action: SupportsIndex
    ) -> tuple[NDArray[np.float32], float, bool, bool, SingleInfo]:
        """Play *action*, and let the bots play. The reward is 0 until the end, then the score."""
        deal = self._deal
        try:
            deal.play(deal.move(action))
        except IllegalMoveError as refusal:
            if self._strict or deal.state.turn is None:
                raise
            self._refusals += 1
            observation, info = self._look()
            info["illegal"] = str(refusal)
            return observation, 0.0, False, self._refusals >= _MOST_REFUSALS_IN_A_ROW, info
        self._refusals = 0
        observation, info = self._look()
        over = deal.state.turn is None
        reward = float((deal.state.scores or ())[self._seat]) if over else 0.0
        return observation, reward, over, False, info

    def _look(self) -> tuple[NDArray[np.float32], SingleInfo]:
        if self.render_mode == "human":
            self.render()
        return self._deal.array(self._seat), {"action_mask": self._deal.mask(self._seat)}

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal, as sb3-contrib asks."""
        return self._deal.mask(self._seat).view(np.bool_)

    @override
    def render(self) -> str | None:
        """Show what the agent sees, as :meth:`Environment.render` does."""
        return self._deal.render(self.render_mode)


gymnasium.register(_ID, _ENTRY_POINT, kwargs={"rules": "french-4"})

env = Environment
single = Single
