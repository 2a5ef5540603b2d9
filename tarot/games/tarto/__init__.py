"""Tarto, Patrick Mulcahy's game of signs and planets, for 2, 3 and 4 players or two teams."""

from tarot.games.tarto.actions import END, End, Move, Stack, Table
from tarot.games.tarto.astrology import Element, Planet, Sign
from tarot.games.tarto.attributions import Attribution, Attributions, Major, Minor
from tarot.games.tarto.moves import MAJORS, legal_moves, stackable, targets
from tarot.games.tarto.options import AcesAndPages, Options, Teams
from tarot.games.tarto.reconstruction import ATTRIBUTIONS
from tarot.games.tarto.rules import Rules
from tarot.games.tarto.scoring import Score, score
from tarot.games.tarto.state import State
from tarot.games.tarto.view import Pile, View

__all__ = [
    "ATTRIBUTIONS",
    "END",
    "MAJORS",
    "AcesAndPages",
    "Attribution",
    "Attributions",
    "Element",
    "End",
    "Major",
    "Minor",
    "Move",
    "Options",
    "Pile",
    "Planet",
    "Rules",
    "Score",
    "Sign",
    "Stack",
    "State",
    "Table",
    "Teams",
    "View",
    "legal_moves",
    "score",
    "stackable",
    "targets",
]
