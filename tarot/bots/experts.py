"""The bots written for one game, each loaded when that game is first played."""

import functools
import importlib
from random import Random
from typing import Any, Final, Protocol, cast

from tarot.game import Variant, View

# Keyed on where the rules are defined, so that telling the game imports no other.
_PACKAGES: Final = {
    "tarot.games.french.rules": "tarot.bots.french",
    "tarot.games.tarto.rules": "tarot.bots.tarto",
}


class Expert(Protocol):
    """What a game's package of bots exports."""

    def heuristic(self, view: View[Any], rng: Random) -> Any:
        """Choose a move by rules of thumb."""

    def rank(self, view: View[Any], rng: Random, samples: int | None) -> list[tuple[Any, float]]:
        """Return each legal move with the score that it promises, best first."""


def expert(rules: Variant[Any]) -> Expert | None:
    """Return the bots of the game that *rules* belong to, if it has its own."""
    return _load(type(rules).__module__)


@functools.cache
def _load(home: str) -> Expert | None:
    package = _PACKAGES.get(home)
    return None if package is None else cast("Expert", importlib.import_module(package))
