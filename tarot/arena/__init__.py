"""Comparing bots on the same cards."""

from tarot.arena.duels import BotError, duel, round_robin
from tarot.arena.program import Program, ProgramError
from tarot.arena.results import DealResult, Part, Rating, Result, Role, Standings

__all__ = [
    "BotError", "DealResult", "Part", "Program", "ProgramError", "Rating", "Result", "Role",
    "Standings", "duel", "round_robin",
]  # fmt: skip
