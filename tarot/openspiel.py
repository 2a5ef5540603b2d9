"""Every variant as an OpenSpiel game. It needs the ``openspiel`` extra."""

import json
from collections.abc import Callable, Mapping
from itertools import chain, islice
from random import Random
from typing import Final

from tarot._support import extras

# First, so that the error names the extra.
extras.require("pyspiel", "openspiel")

import numpy as np  # noqa: E402
import pyspiel  # noqa: E402

from tarot import variants  # noqa: E402
from tarot._support.checks import check_range, check_seat  # noqa: E402
from tarot.cards import PACK, Card, CardSet  # noqa: E402
from tarot.envs.observations import encoding_of  # noqa: E402
from tarot.errors import InvalidValueError, wrong_type  # noqa: E402
from tarot.game import Deal, State, Variant, View  # noqa: E402

__all__ = ["register", "state_of"]

_DEFAULTS: Final = {"variant": "french-4"}
# OpenSpiel asks for bounds. These are far beyond any deal of a built-in variant.
_MOST_POINTS: Final = 1_000_000.0
_MOST_MOVES: Final = 1_000
_CARDS: Final = tuple(PACK)
_CHANCE: Final = int(pyspiel.PlayerId.CHANCE)
_TERMINAL: Final = int(pyspiel.PlayerId.TERMINAL)

_TYPE: Final = pyspiel.GameType(
    short_name="tarot",
    long_name="Tarot",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.GENERAL_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=8,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


def register() -> None:
    """Let ``pyspiel.load_game("tarot", {"variant": name})`` load any variant by its name.

    >>> import pyspiel
    >>> register()
    >>> pyspiel.load_game("tarot", {"variant": "cego"}).num_players()
    4
    """
    if _TYPE.short_name not in pyspiel.registered_names():
        pyspiel.register_game(_TYPE, _Game)


def state_of(state: object) -> State:
    """Return the :class:`~tarot.State` inside an OpenSpiel *state*, once its cards are dealt."""
    if not isinstance(state, _State):
        raise wrong_type("state", "an OpenSpiel state of the game 'tarot'", state)
    if state.held is None:
        raise InvalidValueError("the cards are still being dealt")
    return state.held


class _Shared:
    """What the states of one variant share. It never changes, so a clone does not copy it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.rules: Variant = variants.get(name)
        self.encoding = encoding_of(self.rules)
        model = self.rules.deal(seed=0).deal
        self.pack = bytes(card.value for card in model.cards)
        self._sizes = [len(hand) for hand in model.hands]
        self._dealer = model.dealer

    def start(self, order: bytes) -> State:
        """Give each seat in turn its whole hand from this *order*. The rest is the stock."""
        cards = (_CARDS[value] for value in order)
        hands = [CardSet(islice(cards, size)) for size in self._sizes]
        return self.rules.start(Deal(hands=hands, stock=tuple(cards), dealer=self._dealer))

    def __deepcopy__(self, memo: object) -> "_Shared":
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return _Shared, (self.name,)


class _Game(pyspiel.Game):  # type: ignore[misc]
    """One deal of a variant. An action is a move's index in ``rules.all_moves()``."""

    def __init__(self, params: Mapping[str, str] | None = None) -> None:
        params = {**_DEFAULTS, **(params or {})}
        variant = _Shared(params["variant"])
        info = pyspiel.GameInfo(
            num_distinct_actions=len(variant.encoding.encoder.moves),
            max_chance_outcomes=len(_CARDS),
            num_players=variant.rules.players,
            min_utility=-_MOST_POINTS,
            max_utility=_MOST_POINTS,
            max_game_length=_MOST_MOVES,
        )
        super().__init__(_TYPE, info, params)
        self.variant = variant

    def __reduce__(self) -> tuple[object, ...]:
        # OpenSpiel's own pickle restores the C++ base alone, without this class's attributes.
        return _Game, (self.get_parameters(),)

    def new_initial_state(self) -> "_State":
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return len(self.variant.pack)

    def make_py_observer(
        self, kind: pyspiel.IIGObservationType | None = None, params: object = None
    ) -> "_Observer":
        if params:
            raise InvalidValueError(f"an observer takes no parameters, not {params}")
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise InvalidValueError("an observer sees what one seat sees, or what a spectator does")
        return _Observer(self.variant, kind)


class _State(pyspiel.State):  # type: ignore[misc]
    """Chance deals one card at a time, by its value. Then :attr:`held` is our own state."""

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.variant = game.variant
        self.dealt = b""
        self.held: State | None = None

    def current_player(self) -> int:
        if self.held is None:
            return _CHANCE
        return _TERMINAL if self.held.turn is None else self.held.turn

    def is_terminal(self) -> bool:
        return self.held is not None and self.held.turn is None

    def chance_outcomes(self) -> list[tuple[int, float]]:
        left = self.variant.pack.translate(None, self.dealt)
        return [(card, 1 / len(left)) for card in left]

    def _legal_actions(self, player: int) -> list[int]:
        moves = () if self.held is None else self.held.legal_moves()
        return sorted(map(self.variant.encoding.encoder.action_of, moves))

    def _apply_action(self, action: int) -> None:
        variant = self.variant
        if self.held is not None:
            self.held = self.held.play(self._move(action))
            return
        if not 0 <= action < len(_CARDS) or action not in variant.pack or action in self.dealt:
            raise InvalidValueError(f"{action} is not the value of a card that is left to deal")
        self.dealt += bytes([action])
        if len(self.dealt) == len(variant.pack):
            self.held = variant.start(self.dealt)

    def _move(self, action: int) -> object:
        moves = self.variant.encoding.encoder.moves
        check_range("an action", action, len(moves) - 1)
        return moves[action]

    def _action_to_string(self, player: int, action: int) -> str:
        return f"deal {Card(action)}" if player == _CHANCE else str(self._move(action))

    def returns(self) -> list[float]:
        scores = None if self.held is None else self.held.scores
        return [float(score) for score in scores or [0] * self.variant.rules.players]

    def view(self, player: int | None) -> View | None:
        """Return what *player* knows. Nobody looks at a card until all are dealt."""
        return None if self.held is None else self.held.view(player)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        """Return a state that *player* could not tell from this one, from its view alone."""
        rng, variant = Random(sampler()), self.variant
        if (view := self.view(check_seat("player", player, variant.rules.players))) is None:
            actions = rng.sample(variant.pack, len(self.dealt))
        else:
            sample = view.sample(rng)
            hands = (rng.sample(list(hand), len(hand)) for hand in sample.deal.hands)
            actions = [card.value for card in chain(*hands, sample.deal.stock)]
            actions += [variant.encoding.encoder.action_of(move) for _, move in sample.history]
        state: _State = self.get_game().new_initial_state()
        for action in actions:
            state.apply_action(action)
        return state

    def __str__(self) -> str:
        moves = () if self.held is None else self.held.history
        dealt = " ".join(str(_CARDS[value]) for value in self.dealt)
        return "\n".join([f"dealt {dealt}", *(f"{seat}: {move}" for seat, move in moves)])


class _Observer:
    """Gives a view as text and, unless perfect recall is asked for, as an array."""

    def __init__(self, variant: _Shared, kind: pyspiel.IIGObservationType) -> None:
        self._encoding = variant.encoding
        self._private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        layout = self._encoding.layout
        # The array leaves out the order of some moves.
        self.tensor = None if kind.perfect_recall else np.zeros(layout.size, np.float32)
        self.dict = {} if self.tensor is None else layout.split(self.tensor)

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            view = state.view(player if self._private else None)
            self.tensor[:] = 0 if view is None else self._encoding.encode(view)

    def string_from(self, state: _State, player: int) -> str:
        seat = player if self._private else None
        if (view := state.view(seat)) is None:
            return json.dumps({"seat": seat, "dealt": len(state.dealt)})
        return json.dumps(view.to_data())
