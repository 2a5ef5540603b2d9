"""Asking the bots, so that a resumed game goes on exactly as it would have."""

import functools
import os
from random import Random

from tarot import bots, chance, review
from tarot.bots.learned import has_weights
from tarot.matches import Match


def level_of(given: str) -> str:
    """Return a bot's name, or the whole path of a file of weights, which a saved game keeps."""
    return os.path.abspath(given) if given.endswith(".npz") else given


@functools.lru_cache(maxsize=1)
def _trained(path: str) -> bots.Expert:
    return bots.Expert(weights=bots.load(path).weights)


def _bot(level: str) -> bots.GeneralBot:
    return _trained(level) if level.endswith(".npz") else bots.get(level)


def choose(level: str, match: Match) -> object:
    """Return what the bot of that *level* would do for the player on turn."""
    return _bot(level)(match.view(match.turn), _generator(match))


def rank(level: str, match: Match) -> list[tuple[object, float]]:
    """Return the moves of the player on turn with their expected scores, best first."""
    view = match.view(match.turn)
    best = _trained(level) if level.endswith(".npz") else review.adviser(view)
    return list(best.rank(view, _generator(match)))


def check(level: str, match: Match) -> None:
    """Raise unless there is a bot of that *level* for this game."""
    _bot(level)
    if level not in ("random", "search") and not match.over:  # Those play anything.
        state, rng = match.rules.deal(seed=0), Random(0)
        while state.turn is not None and len(moves := state.legal_moves()) < 2:
            state = state.play(moves[0])
        if state.turn is not None:
            _bot(level)(state.view(state.turn), rng)


def usual_level(match: Match) -> str:
    """Return the best bot that is installed for this game."""
    return bots.names(match.rules)[-1]


def lacks_extra(match: Match) -> bool:
    """Say whether better bots would play this game, if NumPy were installed."""
    return has_weights(match.rules) and "expert" not in bots.names(match.rules)


def _generator(match: Match) -> Random:
    moves = 0 if match.state is None else len(match.state.history)
    return Random(chance.digest(chance.derive(match.seed, len(match.played), moves), "bots"))
