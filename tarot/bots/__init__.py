"""Computer players. A bot is any function of a view and a generator that returns a move."""

from tarot.bots.registry import Bot, GeneralBot, get, names
from tarot.bots.search import Search

__all__ = ["Bot", "GeneralBot", "Search", "get", "names"]
