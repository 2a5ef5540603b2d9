"""Tarto, Patrick Mulcahy's game of signs and planets, for 2, 3 and 4 players or two teams."""

from tarot.games.tarto.attributions import ATTRIBUTIONS, Attribution, Attributions, Major, Minor
from tarot.games.tarto.core.board import MAJORS
from tarot.games.tarto.game import Rules, State, View
from tarot.games.tarto.moves import legal_moves, stackable, targets
from tarot.games.tarto.options import END, AcesAndPages, End, Move, Options, Stack, Table, Teams
from tarot.games.tarto.scoring import Pile, Score, score
from tarot.names import Element, Planet, Sign

__all__ = [
    "ATTRIBUTIONS", "END", "MAJORS", "AcesAndPages", "Attribution", "Attributions", "Element",
    "End", "Major", "Minor", "Move", "Options", "Pile", "Planet", "Rules", "Score", "Sign", "Stack",
    "State", "Table", "Teams", "View", "legal_moves", "score", "stackable", "targets",
]  # fmt: skip
