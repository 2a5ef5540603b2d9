"""Matches: an agreed number of deals of any variant, between players with names."""

from tarot.matches.json_format import from_json, read, to_json, write
from tarot.matches.log import Played
from tarot.matches.match import Match
from tarot.matches.view_data import DealData, MatchData, StandingData

__all__ = [
    "DealData", "Match", "MatchData", "Played", "StandingData", "from_json", "read", "to_json",
    "write",
]  # fmt: skip
