"""Measuring one bot against another, on the same cards."""

from tarot.arena.duels import Rating, Standings, duel, round_robin
from tarot.arena.meeting import BotError
from tarot.arena.program import Program, ProgramError
from tarot.arena.result import DealResult, Part, Result

__all__ = [
    "BotError", "DealResult", "Part", "Program", "ProgramError", "Rating", "Result", "Standings",
    "duel", "round_robin",
]  # fmt: skip
