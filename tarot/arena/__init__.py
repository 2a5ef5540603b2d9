"""Measuring one bot against another, on the same cards."""

from tarot.arena.child import ProgramError
from tarot.arena.duelling import duel
from tarot.arena.failure import BotError
from tarot.arena.program import Program
from tarot.arena.ratings import Rating, Standings, round_robin
from tarot.arena.result import DealResult, Part, Result

__all__ = [
    "BotError",
    "DealResult",
    "Part",
    "Program",
    "ProgramError",
    "Rating",
    "Result",
    "Standings",
    "duel",
    "round_robin",
]
