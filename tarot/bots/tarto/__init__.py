"""Tarto's bots. Reach them through :func:`tarot.bots.get` and :class:`tarot.bots.Search`."""

from tarot.bots.tarto.lookahead import rank
from tarot.bots.tarto.tactics import choose

__all__ = ["choose", "rank"]
