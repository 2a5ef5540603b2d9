"""Matches: an agreed number of deals of any variant, between players with names."""

from tarot.matches.json_format import from_json, read, to_json, write
from tarot.matches.log import Played
from tarot.matches.match import Match

__all__ = ["Match", "Played", "from_json", "read", "to_json", "write"]
