"""French Tarot's own bots. Users reach them through :func:`tarot.bots.get`."""

from tarot.bots.french.heuristic import choose
from tarot.bots.french.search import rank

__all__ = ["choose", "rank"]
