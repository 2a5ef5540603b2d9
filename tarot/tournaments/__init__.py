"""Tournaments: seating, and the French federation's scoring of free deals, duplicate and teams."""

from tarot.tournaments.duplicate import (
    Board,
    Result,
    Take,
    TeamMatch,
    marks,
    match_points,
    percentages,
    quadrette_totals,
    team_match,
    team_points,
    triplette_percentages,
)
from tarot.tournaments.ranking import (
    Percentages,
    Ranking,
    Standing,
    rank,
    rank_by_direction,
    sum_rounds,
    team_totals,
    totals,
)
from tarot.tournaments.seats import Seating, seating

__all__ = [
    "Board", "Percentages", "Ranking", "Result", "Seating", "Standing", "Take", "TeamMatch",
    "marks", "match_points", "percentages", "quadrette_totals", "rank", "rank_by_direction",
    "seating", "sum_rounds", "team_match", "team_points", "team_totals", "totals",
    "triplette_percentages",
]  # fmt: skip
