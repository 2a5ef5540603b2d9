"""Asking the bots, so that a resumed game goes on exactly as it would have."""

from random import Random
from typing import Any

from tarot import bots, chance
from tarot.matches import Match


def choose(level: str, match: Match[Any]) -> object:
    """Return what the bot of that *level* would do for the player on turn."""
    return bots.get(level)(match.view(match.turn), _generator(match))


def rank(match: Match[Any]) -> list[tuple[object, float]]:
    """Return the moves of the player on turn with their expected scores, best first."""
    return list(bots.Search().rank(match.view(match.turn), _generator(match)))


def check(level: str, match: Match[Any]) -> None:
    """Raise unless there is a bot of that *level* for this game."""
    bots.get(level)
    if level == "heuristic" and not match.over:  # The others play anything.
        choose(level, match)


def usual_level(match: Match[Any]) -> str:
    """Return ``"heuristic"``, or ``"search"`` for a game that it does not know."""
    return "heuristic" if "heuristic" in bots.names(match.rules) else "search"


def _generator(match: Match[Any]) -> Random:
    moves = 0 if match.state is None else len(match.state.history)
    return Random(chance.digest(chance.derive(match.seed, len(match.played), moves), "bots"))
