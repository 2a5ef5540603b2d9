"""Tournaments: seating, and the French federation's scoring of free deals, duplicate and teams."""

from tarot.tournaments.duplicate import Board, Result, marks, percentages, triplette_percentages
from tarot.tournaments.ranking import (
    Percentages,
    Standing,
    rank,
    rank_by_direction,
    sum_rounds,
    team_totals,
    totals,
)
from tarot.tournaments.seats import seating
from tarot.tournaments.team_matches import (
    Take,
    TeamMatch,
    match_points,
    quadrette_totals,
    team_match,
    team_points,
)

__all__ = [
    "Board", "Percentages", "Result", "Standing", "Take", "TeamMatch", "marks", "match_points",
    "percentages", "quadrette_totals", "rank", "rank_by_direction", "seating", "sum_rounds",
    "team_match", "team_points", "team_totals", "totals", "triplette_percentages",
]  # fmt: skip
