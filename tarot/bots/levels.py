"""The bots that come with the library, by name."""

from collections.abc import Callable
from random import Random
from typing import Any, TypeAlias

from tarot.errors import unknown_name
from tarot.game import View

Bot: TypeAlias = Callable[[Any, Random], Any]


def random(view: View[Any], rng: Random) -> Any:
    """Choose evenly among the legal moves."""
    return rng.choice(view.legal_moves())


# The two stronger levels follow.
_BOTS: dict[str, Bot] = {"random": random, "heuristic": random, "search": random}


def names() -> tuple[str, ...]:
    """Return the names that :func:`get` knows, weakest first."""
    return tuple(_BOTS)


def get(name: str) -> Bot:
    """Return the bot called *name*."""
    if name not in names():
        raise unknown_name("bot", name, names())
    return _BOTS[name]
