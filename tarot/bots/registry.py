"""The bots that come with the library, by name."""

import importlib.util
from collections.abc import Callable
from random import Random
from typing import Any, Final, Literal, Protocol, TypeAlias, overload

from typing_extensions import TypeVar

from tarot.bots.games import moves_to_choose_from, own_bots
from tarot.bots.learned import Expert, Learned, has_weights
from tarot.bots.search import Search
from tarot.errors import InvalidValueError, unknown_name, wrong_type
from tarot.game import MoveT, Variant, View, check_rules
from tarot.messages import Voice

_ViewT = TypeVar("_ViewT", default=Any)
_MoveT = TypeVar("_MoveT", default=Any)
Bot: TypeAlias = Callable[[_ViewT, Random], _MoveT]


class GeneralBot(Protocol):
    """A bot that takes the view of any game, and gives a move of that game."""

    def __call__(self, view: View[MoveT], rng: Random, /) -> MoveT:
        """Choose a legal move."""


def random(view: View, rng: Random) -> Any:
    """Choose evenly among the legal moves."""
    moves = moves_to_choose_from(view, rng)
    return rng.choice(moves)


def heuristic(view: View, rng: Random) -> Any:
    """Choose by the game's rules of thumb."""
    moves_to_choose_from(view, rng)
    own = own_bots(view.rules)
    if own is None:
        raise InvalidValueError(
            f"the heuristic bot plays French Tarot and Tarto, not {view.rules.name}: "
            "random and search play any game"
        )
    return own.choose(view, rng)


_BOTS: Final[dict[str, GeneralBot]] = {
    "random": random,
    "heuristic": heuristic,
    "search": Search(),
    "learned": Learned(),
    "expert": Expert(),
}


TITLES: Final = {
    "random": "Random play",
    "heuristic": "Casual player",
    "search": "Careful player",
    "learned": "Strong player",
    "expert": "Expert",
}


def title(name: str, *, language: str = "en") -> str:
    """Return the name for players of the bot called *name*.

    >>> from tarot import bots
    >>> bots.title("learned"), bots.title("random", language="fr")
    ('Strong player', 'Jeu au hasard')
    """
    get(name)
    return Voice(language).text(TITLES[name])


def names(rules: Variant | None = None) -> tuple[str, ...]:
    """Return the names of the bots that can play here, or of those that play *rules*.

    The first is the weakest, and the last is the one to seat. ``learned`` and ``expert`` are among
    them only with NumPy.

    >>> names()[:3]
    ('random', 'heuristic', 'search')
    """
    if rules is not None:
        check_rules(rules)
    learnt = has_weights(rules) and importlib.util.find_spec("numpy") is not None
    ruled = rules is None or own_bots(rules) is not None
    plays = {"heuristic": ruled, "learned": learnt, "expert": learnt}
    return tuple(name for name in _BOTS if plays.get(name, True))


@overload
def get(name: Literal["search"]) -> Search: ...
@overload
def get(name: Literal["expert"]) -> Expert: ...
@overload
def get(name: str) -> GeneralBot: ...
def get(name: str) -> GeneralBot:
    """Return the bot called *name*. Each can be pickled, and keeps nothing between moves.

    ``random`` and ``search`` play any variant; ``heuristic`` plays French Tarot and Tarto.
    ``learned`` and ``expert`` play the library's trick games, and need the ``bots`` extra.
    """
    if not isinstance(name, str):
        raise wrong_type("a bot's name", "text", name)
    if name not in _BOTS:
        raise unknown_name("bot", name, _BOTS)
    return _BOTS[name]
