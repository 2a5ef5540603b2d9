"""A table as a PettingZoo AEC environment."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, SupportsIndex, TypeAlias, final

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from typing_extensions import override

from tarot import chance
from tarot.bots import Bot
from tarot.envs import observing
from tarot.envs.episodes import RENDER_MODES, Episodes, Table, box
from tarot.envs.observing import Observation
from tarot.errors import IllegalMoveError, unknown_name
from tarot.game import State, Variant


@final
class Environment(AECEnv[str, Observation, SupportsIndex | None]):
    """A PettingZoo table under *rules*, or a variant's name. An episode is one deal.

    Seat 0 is ``"player_0"``. With *opponents*, a bot or its name, the agents have only the *seats*:
    seat 0 by default. With ``start="play"``, the *bidder* makes every move up to the first card.

    >>> env("tarto-2").possible_agents
    ['player_0', 'player_1']
    >>> env("french-4", start="play", opponents="heuristic").possible_agents
    ['player_0']
    """

    rules: Variant
    """The rules in force."""
    moves: tuple[Any, ...]
    """The move that each action stands for: ``rules.all_moves()``."""

    def __init__(
        self,
        rules: str | Variant,
        *,
        render_mode: Literal["ansi", "human"] | None = None,
        start: Literal["deal", "play"] = "deal",
        opponents: str | Bot | None = None,
        seats: Iterable[int] | None = None,
        bidder: str | Bot | None = None,
    ) -> None:
        self.rules = observing.resolve(rules)
        self._table = Table(Episodes(self.rules, start, opponents, bidder, seats), render_mode)
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{self.rules.name.replace('-', '_')}_v0",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.moves = self.rules.all_moves()
        self._agents = {seat: f"player_{seat}" for seat in self._table.episodes.seats}
        self._seats = {agent: seat for seat, agent in self._agents.items()}
        self.possible_agents = list(self._seats)
        # A space holds a generator, so each agent has its own.
        self.action_spaces = {agent: self._action_space() for agent in self.possible_agents}
        self.observation_spaces = {
            agent: self._observation_space() for agent in self.possible_agents
        }
        self._begin()

    def _action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(len(self.moves))

    def _observation_space(self) -> spaces.Space[Any]:
        mask = spaces.Box(0, 1, (len(self.moves),), np.int8)
        return spaces.Dict({"observation": box(self.rules), "action_mask": mask})

    @property
    def game(self) -> State:
        """The deal in progress, with every card known. It is for records, not for agents.

        Assigning a state is the same as ``reset(options={"state": state})``.
        """
        return self._table.state

    @game.setter
    def game(self, state: State) -> None:
        self.reset(options={"state": state})

    @override
    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return a ``Discrete`` space with an action for each of :attr:`moves`."""
        self._seat(agent)
        return self.action_spaces[agent]

    @override
    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Return a ``Dict`` space with a ``Box`` for each array of an :class:`Observation`."""
        self._seat(agent)
        return self.observation_spaces[agent]

    @override
    def reset(
        self, seed: chance.Seed | None = None, options: Mapping[str, Any] | None = None
    ) -> None:
        """Deal the first of the series that *seed* gives, or with no seed the next of this one.

        A deal in which no agent has a move is passed over. With ``options={"state": state}`` the
        episode starts from that state instead. Other options are ignored, as PettingZoo requires.
        """
        self._table.reset(seed, options)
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
        table, agent = self._table, self.agent_selection
        if not self.agents:
            raise IllegalMoveError(None, "game-over", "every agent has left: call reset")
        if not self.terminations[agent] and not self.truncations[agent]:
            table.play(table.move(action))
            self._select()
            if self.render_mode == "human":
                self.render()
        elif action is None:
            for other in self.agents:
                self.truncations[other] |= not self.terminations[other]
            self._was_dead_step(None)
        else:
            detail = f"the episode is over for {agent}: step with None"
            raise IllegalMoveError(table.move(action), "game-over", detail)

    def _select(self) -> None:
        state = self._table.state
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
        return {"observation": self._table.array(seat), "action_mask": self._table.mask(seat)}

    def _seat(self, agent: str) -> int:
        if not isinstance(agent, str) or agent not in self._seats:
            raise unknown_name("agent", agent, self.possible_agents)
        return self._seats[agent]

    @override
    def render(self) -> str | None:
        """Tell what a lone agent sees, or else a spectator. ``"ansi"`` returns it as text."""
        return self._table.render(self.render_mode)

    @override
    def close(self) -> None:
        """Do nothing: there is nothing to release."""


env: TypeAlias = Environment
