"""A score pad for every trick game. It takes each deal as the players tell it."""

from tarot.scorepad.facts import Fact, Kind, MissingFactError
from tarot.scorepad.line import Line
from tarot.scorepad.pad import Scorepad, read, write
from tarot.scorepad.scorers import scorer
from tarot.scorepad.scoring import Scored, Scorer

__all__ = [
    "Fact", "Kind", "Line", "MissingFactError", "Scored", "Scorepad", "Scorer", "read", "scorer",
    "write",
]  # fmt: skip
