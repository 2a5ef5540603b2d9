"""A table as a PettingZoo AEC environment."""

import contextlib
import operator
from collections.abc import Mapping
from typing import Any, Literal, SupportsIndex, final

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from typing_extensions import override

from tarot import chance
from tarot.envs import observing
from tarot.envs.observing import Observation
from tarot.errors import IllegalMoveError, InvalidValueError, quote, unknown_name, wrong_type
from tarot.game import State, Variant


def env(rules: str | Variant[Any], *, render_mode: Literal["ansi"] | None = None) -> "Environment":
    """Return an environment for *rules*, or a variant's name.

    >>> env("tarto-2").possible_agents
    ['player_0', 'player_1']
    """
    return Environment(rules, render_mode=render_mode)


@final
class Environment(AECEnv[str, Observation, SupportsIndex | None]):
    """A table at which an episode is one deal, from :func:`env`. Seat 0 is ``"player_0"``."""

    rules: Variant[Any]
    """The rules in force."""
    moves: tuple[Any, ...]
    """The move that each action stands for: ``rules.all_moves()``."""
    game: State[Any]
    """The deal in progress, with every card known. It is for records, not for agents."""

    def __init__(
        self, rules: str | Variant[Any], *, render_mode: Literal["ansi"] | None = None
    ) -> None:
        self.rules = observing.resolve(rules)
        if render_mode not in (None, "ansi"):
            raise unknown_name("render mode", render_mode, ["ansi"])
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{self.rules.name.replace('-', '_')}_v0",
            "render_modes": ["ansi"],
            "is_parallelizable": False,
        }
        self.moves = self.rules.all_moves()
        self.possible_agents = [f"player_{seat}" for seat in range(self.rules.players)]
        # A space holds a generator, so each agent has its own.
        self.action_spaces = {agent: self._action_space() for agent in self.possible_agents}
        self.observation_spaces = {
            agent: self._observation_space() for agent in self.possible_agents
        }
        self._seed: chance.Seed = chance.fresh()
        self._dealt = 0
        # Dealt now so that no call can come too early, but not counted: seat 0 opens after a reset.
        self._begin(self._deal(self._seed, 0)[1])

    def _action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(len(self.moves))

    def _observation_space(self) -> spaces.Space[Any]:
        array = spaces.Box(0, observing.layout(self.rules).high, dtype=np.float32)
        mask = spaces.Box(0, 1, (len(self.moves),), np.int8)
        return spaces.Dict({"observation": array, "action_mask": mask})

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

        A petit sec has no move, so it is passed over. *options* is ignored.
        """
        if isinstance(seed, np.integer):
            seed = int(seed)
        series, dealt = (self._seed, self._dealt) if seed is None else (seed, 0)
        self._dealt, game = self._deal(series, dealt)
        self._seed = series
        self._begin(game)

    def _deal(self, seed: chance.Seed, dealt: int) -> tuple[int, State[Any]]:
        """Return the next deal that has a move after *dealt* of them, with its number."""
        number = dealt + 1
        dealer = (dealt - 1) % self.rules.players
        game = self.rules.deal(seed=chance.derive(seed, number), dealer=dealer)
        return self._deal(seed, number) if game.void else (number, game)

    def _begin(self, game: State[Any]) -> None:
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._advance(game)

    @override
    def step(self, action: SupportsIndex | None) -> None:
        """Play *action* for the selected agent; once the deal is over, each steps with ``None``.

        Anything else raises a :class:`~tarot.TarotError` and changes nothing.
        """
        if self.game.turn is not None or action is not None:
            self._advance(self.game.play(self._move(action)))
        elif self.agents:
            self._was_dead_step(None)
        else:
            raise IllegalMoveError(None, "game-over", "every agent has left: call reset")

    def _move(self, action: SupportsIndex | None) -> object:
        index = None
        if action is not None and not isinstance(action, bool | np.bool_):
            with contextlib.suppress(TypeError):
                index = operator.index(action)
        if index is None:
            raise wrong_type("an action", "an integer, the move's place in env.moves", action)
        if not 0 <= index < len(self.moves):
            raise InvalidValueError(
                f"an action must be from 0 to {len(self.moves) - 1}, not {quote(index)}"
            )
        return self.moves[index]

    def _advance(self, game: State[Any]) -> None:
        self.game = game
        self.agent_selection = self.agents[game.turn or 0]
        if (scores := game.scores) is not None:
            self.rewards = dict(zip(self.agents, scores, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()

    @override
    def observe(self, agent: str) -> Observation:
        """Return what *agent* sees, in turn or not."""
        return observing.observe(self.game.view(self._seat(agent)))

    def _seat(self, agent: str) -> int:
        if not isinstance(agent, str) or agent not in self.possible_agents:
            raise unknown_name("agent", agent, self.possible_agents)
        return self.possible_agents.index(agent)

    @override
    def render(self) -> str | None:
        """In the ``"ansi"`` mode, return the deal so far as text, with every hand open."""
        game: Any = self.game  # Both games narrate, though the State protocol does not ask it.
        return game.narrate() if self.render_mode == "ansi" else None

    @override
    def close(self) -> None:
        """Do nothing: there is nothing to release."""
