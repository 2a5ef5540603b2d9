"""Measuring one bot against another, on the same cards."""

from tarot.arena.duelling import duel
from tarot.arena.failure import BotError
from tarot.arena.result import Part, Result

__all__ = ["BotError", "Part", "Result", "duel"]
