"""Comparing bots on the same cards."""

from tarot.arena.duels import BotError, duel, round_robin
from tarot.arena.program import Program, ProgramError
from tarot.arena.results import (
    DealResult,
    DealResultData,
    Part,
    PartData,
    Rating,
    RatingData,
    Result,
    ResultData,
    Role,
    Standings,
    StandingsData,
)

__all__ = [
    "BotError", "DealResult", "DealResultData", "Part", "PartData", "Program", "ProgramError",
    "Rating", "RatingData", "Result", "ResultData", "Role", "Standings", "StandingsData", "duel",
    "round_robin",
]  # fmt: skip
