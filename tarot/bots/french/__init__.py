"""French Tarot's own bots. Users reach them through :func:`tarot.bots.get`."""

from tarot.bots.french.club import heuristic
from tarot.bots.french.search import rank

__all__ = ["heuristic", "rank"]
