"""Computer players. A bot is any function of a view and a generator that returns a move."""

import importlib.util
from collections.abc import Callable
from random import Random
from typing import Any, Final, Literal, Protocol, TypeAlias, overload

from typing_extensions import TypeVar

from tarot.bots.learned import Expert, Learned, Progress, has_weights, load, train
from tarot.bots.simple import Search, heuristic, own_bots, random
from tarot.errors import unknown_name, wrong_type
from tarot.game import MoveT, Variant, View, check_rules
from tarot.messages import Voice

__all__ = [
    "Bot",
    "Expert",
    "GeneralBot",
    "Learned",
    "Progress",
    "Search",
    "get",
    "load",
    "names",
    "title",
    "train",
]

_ViewT = TypeVar("_ViewT", default=Any)
_MoveT = TypeVar("_MoveT", default=Any)
Bot: TypeAlias = Callable[[_ViewT, Random], _MoveT]


class GeneralBot(Protocol):
    """A bot that takes the view of any game, and gives a move of that game."""

    def __call__(self, view: View[MoveT], rng: Random, /) -> MoveT:
        """Choose a legal move."""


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
    """Return the title that players see for the bot called *name*.

    >>> from tarot import bots
    >>> bots.title("learned"), bots.title("random", language="fr")
    ('Strong player', 'Jeu au hasard')
    """
    get(name)
    return Voice(language).text(TITLES[name])


def names(rules: Variant | None = None) -> tuple[str, ...]:
    """Return the names of all the bots, or of those that play *rules*, from weakest to strongest.

    ``learned`` and ``expert`` are listed only if NumPy is installed.

    >>> names()[:3]
    ('random', 'heuristic', 'search')
    """
    if rules is not None:
        check_rules(rules)
    trained = has_weights(rules) and importlib.util.find_spec("numpy") is not None
    has_heuristic = rules is None or own_bots(rules) is not None
    plays = {"heuristic": has_heuristic, "learned": trained, "expert": trained}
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
