"""Computer players. A bot is any function of a view and a generator that returns a move."""

from tarot.bots.levels import Bot, get, names

__all__ = ["Bot", "get", "names"]
