"""Computer players. A bot is any function of a view and a generator that returns a move."""

from tarot.bots.learned import Expert, Learned, load, train
from tarot.bots.progress import Progress
from tarot.bots.registry import Bot, GeneralBot, get, names, title
from tarot.bots.search import Search

__all__ = [
    "Bot",
    "Expert",
    "GeneralBot",
    "Learned",
    "Progress",
    "Search",
    "get",
    "load",
    "names",
    "title",
    "train",
]
