"""The bots that come with the library, by name."""

from collections.abc import Callable
from random import Random
from typing import Any, Final, TypeAlias

from tarot.bots.checks import moves_to_choose_from
from tarot.bots.experts import expert
from tarot.bots.search import Search
from tarot.errors import InvalidValueError, unknown_name, wrong_type
from tarot.game import View

# The view is Any, so that a function of one game's view is a bot too.
Bot: TypeAlias = Callable[[Any, Random], Any]


def random(view: View[Any], rng: Random) -> Any:
    """Choose evenly among the legal moves."""
    moves = moves_to_choose_from(view, rng)
    return rng.choice(moves)


def heuristic(view: View[Any], rng: Random) -> Any:
    """Choose by the game's rules of thumb."""
    moves_to_choose_from(view, rng)
    own = expert(view.rules)
    if own is None:
        raise InvalidValueError(
            f"the heuristic bot plays French Tarot and Tarto, not {view.rules.name}: "
            "random and search play any game"
        )
    return own.heuristic(view, rng)


_BOTS: Final[dict[str, Bot]] = {"random": random, "heuristic": heuristic, "search": Search()}


def names() -> tuple[str, ...]:
    """Return the names that :func:`get` knows, weakest first.

    >>> names()
    ('random', 'heuristic', 'search')
    """
    return tuple(_BOTS)


def get(name: str) -> Bot:
    """Return the bot called *name*. Each can be pickled, and keeps nothing between moves.

    ``random`` and ``search`` play any variant; ``heuristic`` plays French Tarot and Tarto.
    """
    if not isinstance(name, str):
        raise wrong_type("a bot's name", "text", name)
    if name not in _BOTS:
        raise unknown_name("bot", name, _BOTS)
    return _BOTS[name]
