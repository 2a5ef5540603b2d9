"""A score pad for every trick game. It takes each deal as the players tell it."""

from tarot.scorepad.facts import Fact, Kind, MissingFactError
from tarot.scorepad.games import scorer
from tarot.scorepad.line import Line
from tarot.scorepad.pad import Scorepad, read, write
from tarot.scorepad.scoring import Scored, Scorer, Working

__all__ = [
    "Fact", "Kind", "Line", "MissingFactError", "Scored", "Scorepad", "Scorer", "Working", "read",
    "scorer", "write",
]  # fmt: skip
