"""A series of deals as episodes: where each starts, the bots' moves, and the deal in progress."""

import contextlib
import copy
import operator
from collections.abc import Iterable, Mapping
from random import Random
from typing import Final, Literal, NamedTuple, SupportsIndex, TypeAlias, TypeVar, cast, final

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tarot import bots, chance
from tarot._engine.base import GameView
from tarot._engine.observing.core import Observers
from tarot._support.checks import as_tuple, check_seat, plain
from tarot.bots import Bot
from tarot.cards import Card
from tarot.envs.observations import Layout, encoding_of, resolve
from tarot.errors import IllegalMoveError, InvalidValueError, quote, unknown_name, wrong_type
from tarot.game import State, Variant, check_state

Start: TypeAlias = Literal["deal", "play"]
RenderMode: TypeAlias = Literal["ansi", "human"]

_EntryT = TypeVar("_EntryT", bound=np.floating | np.integer)

RENDER_MODES: Final = ("ansi", "human")

_STARTS: Final = ("deal", "play")
_BIDDERS: Final = ("heuristic", "learned", "random")
_MOST_SKIPPED: Final = 1000


class Episode(NamedTuple):
    """A deal at an agent's turn or at its end, and the generator of its bots if it has any."""

    state: State
    rng: Random | None


@final
class Series:
    """A series of deals: its seed, which is random by default, and how many have been dealt."""

    def __init__(self, seed: chance.Seed | None = None) -> None:
        self.seed = chance.fresh() if seed is None else chance.derive(seed)
        self.dealt = 0


@final
class Episodes:
    """Starts episodes and plays the bots' moves. The agents have the *seats*, bots the rest."""

    def __init__(
        self,
        rules: str | Variant,
        start: Start,
        opponents: str | Bot | None,
        bidder: str | Bot | None,
        seats: Iterable[int] | None,
    ) -> None:
        self.rules = rules = resolve(rules)
        if not isinstance(start, str):
            raise wrong_type("start", "'deal' or 'play' (a state goes in reset's options)", start)
        if start not in _STARTS:
            raise unknown_name("start", start, _STARTS)
        if bidder is not None and start != "play":
            raise InvalidValueError("a bidder has no move to make unless start is 'play'")
        self.encoding = encoding_of(rules)
        self.opponents = None if opponents is None else _bot("opponents", opponents, rules)
        self.seats = _seats(seats, rules.players, with_bots=opponents is not None)
        self._bidder = None if bidder is None else _bot("bidder", bidder, rules)
        if start == "deal" or not any(isinstance(move, Card) for move in rules.all_moves()):
            self._bidder = None
        elif bidder is None:
            self._bidder = bots.get(next(name for name in _BIDDERS if name in bots.names(rules)))

    def next(self, series: Series, options: Mapping[str, object] | None = None) -> Episode:
        """Begin the next episode of a *series*. A refusal leaves the series as it was."""
        check_options(options)
        if not options or "state" not in options:
            return self._deal(series)
        episode = self._resume(options["state"], chance.derive(series.seed, series.dealt + 1))
        series.dealt += 1
        return episode

    def play_bots(self, state: State, rng: Random | None) -> State:
        """Return *state* once the bots have moved, up to an agent's turn or the end."""
        if self.opponents is not None and rng is not None:
            while state.turn is not None and state.turn not in self.seats:
                state = _ask(self.opponents, state, rng)
        return state

    def _deal(self, series: Series) -> Episode:
        """Return the next deal in which an agent has a move."""
        for number in range(series.dealt + 1, series.dealt + 1 + _MOST_SKIPPED):
            seed = chance.derive(series.seed, number)
            state = self.rules.deal(seed=seed, dealer=(number - 2) % self.rules.players)
            rng = self._generator(seed)
            if self._bidder is not None and rng is not None:
                while state.turn is not None and not _in_play(state):
                    state = _ask(self._bidder, state, rng)
            if (state := self.play_bots(state, rng)).turn is not None:
                series.dealt = number
                return Episode(state, rng)
        raise InvalidValueError(
            f"{_MOST_SKIPPED:,} deals in a row ended before an agent's turn: "
            "does the bot always pass?"
        )

    def _resume(self, given: object, seed: str) -> Episode:
        check_state(given)
        state = cast("State", given)
        if state.rules != self.rules:
            raise InvalidValueError(f"the state is under {state.rules!r}, not {self.rules!r}")
        if state.turn is None:
            raise InvalidValueError("the state is at the end of its deal: there is no move to make")
        rng = self._generator(seed)
        if (state := self.play_bots(state, rng)).turn is None:
            raise InvalidValueError("the bots ended that deal before an agent's turn")
        return Episode(state, rng)

    def _generator(self, seed: str) -> Random | None:
        if self.opponents is None and self._bidder is None:
            return None  # Seeding one costs as much as a few moves.
        return Random(chance.digest(seed, "bots"))


def check_options(options: object) -> None:
    """Raise unless these can be the *options* of a reset."""
    if options is not None and not isinstance(options, Mapping):
        raise wrong_type("options", "a mapping, such as {'state': state}", options)


def _bot(what: str, bot: str | Bot, rules: Variant) -> Bot:
    if callable(bot):
        return bot
    if not isinstance(bot, str):
        raise wrong_type(what, "a bot's name, or a function of a view and an rng", bot)
    found = bots.get(bot)
    if bot not in (able := bots.names(rules)):
        raise InvalidValueError(f"{bot} does not play {rules.name}: choose from {', '.join(able)}")
    return found


def _seats(seats: Iterable[int] | None, players: int, *, with_bots: bool) -> tuple[int, ...]:
    if seats is None:
        return (0,) if with_bots else tuple(range(players))
    given = as_tuple(seats)
    if not isinstance(given, tuple):
        raise wrong_type("seats", "a list of seats", seats)
    given = tuple(check_seat("an agent's seat", seat, players) for seat in given)
    if not given or len(set(given)) < len(given):
        raise InvalidValueError(f"seats must have at least one seat and none twice, not {seats}")
    if len(given) < players and not with_bots:
        raise InvalidValueError("the other seats need opponents")
    return tuple(sorted(given))


def _in_play(state: State) -> bool:
    return Card in map(type, state.legal_moves())


def _ask(bot: Bot, state: State, rng: Random) -> State:
    move = bot(state.view(state.turn), rng)
    try:
        return state.play(move)
    except IllegalMoveError as error:  # Left as it is, it would look like the agent's mistake.
        raise InvalidValueError(
            f"the bot in seat {state.turn} chose an illegal move: {error}"
        ) from error


def box(layout: Layout, dtype: np.dtype[_EntryT]) -> spaces.Space[NDArray[_EntryT]]:
    """Return the space of the observation arrays that have this *layout*."""
    return spaces.Box(0, layout.high.astype(dtype), dtype=dtype)


def numpy_seed(seed: chance.Seed | None) -> int | None:
    """Return a seed that Gymnasium accepts, for a *seed* that may be text or negative."""
    seed = plain(seed)
    if seed is None or (isinstance(seed, int) and seed >= 0):
        return seed
    return chance.digest(seed, "gymnasium") % 2**63


@final
class CurrentDeal:
    """The deal in progress in an environment, with each seat's observation."""

    def __init__(self, episodes: Episodes, render_mode: RenderMode | None) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise unknown_name("render mode", render_mode, RENDER_MODES)
        self.episodes = episodes
        self._encoding = episodes.encoding
        # Deal now, so that any method works before a reset. The series does not count this deal.
        self._series = Series()
        self._begin(episodes.next(copy.copy(self._series)))

    def reset(self, seed: chance.Seed | None, options: Mapping[str, object] | None) -> None:
        """Begin the next episode, or the first of *seed*. A refusal changes nothing."""
        series = self._series if seed is None else Series(seed)
        self._begin(self.episodes.next(series, options))
        self._series = series

    def _begin(self, episode: Episode) -> None:
        self.state, self._rng = episode
        self._observers = Observers(self._encoding.encoder)

    def move(self, action: SupportsIndex | None) -> object:
        """Return the move that *action* stands for."""
        index, moves = None, self._encoding.encoder.moves
        if type(action) is int:
            index = action
        elif action is not None and not isinstance(action, bool | np.bool_):
            with contextlib.suppress(TypeError):
                index = operator.index(action)
        if index is None:
            raise wrong_type("an action", "an integer, the move's place in env.moves", action)
        if not 0 <= index < len(moves):
            raise InvalidValueError(
                f"an action must be from 0 to {len(moves) - 1}, not {quote(index)}"
            )
        return moves[index]

    def play(self, move: object) -> None:
        """Make an agent's move and the bots' replies. If one fails, none is made."""
        self.state = self.episodes.play_bots(self.state.play(move), self._rng)

    def array(self, seat: int) -> NDArray[np.float32]:
        """Return the observation array of *seat*."""
        encoding = self._encoding
        return encoding.array(self._observers.look(encoding.position(self.state), seat))

    def mask(self, seat: int) -> NDArray[np.int8]:
        """Return the action mask of *seat*."""
        return self._encoding.mask(self.state.legal_moves() if seat == self.state.turn else ())

    def render(self, mode: str | None) -> str | None:
        """Return the table as text, or print it: as a lone agent sees it, or else a spectator."""
        if mode is None:
            return None
        seats = self.episodes.seats
        view = self.state.view(seats[0] if len(seats) == 1 else None)
        text = str(view if isinstance(view, GameView) else view.to_data())
        if mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def __getstate__(self) -> tuple[Episodes, Series, Episode]:
        return self.episodes, self._series, Episode(self.state, self._rng)

    def __setstate__(self, kept: tuple[Episodes, Series, Episode]) -> None:
        self.episodes, self._series, episode = kept
        self._encoding = self.episodes.encoding
        self._begin(episode)
