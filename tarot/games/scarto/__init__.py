"""Scarto, the three-handed game of Piedmont, as David Parlett gives it."""

from tarot.games.scarto.actions import Move
from tarot.games.scarto.moves import discardable, playable, trick_winner
from tarot.games.scarto.names import card_name
from tarot.games.scarto.options import PACK, Options
from tarot.games.scarto.rules import Rules
from tarot.games.scarto.scoring import Score, card_points, score, stakes
from tarot.games.scarto.state import State
from tarot.games.scarto.tally import Tally
from tarot.games.scarto.view import View
from tarot.tricks import Discard, Item, Phase, Trick

__all__ = [
    "PACK",
    "Discard",
    "Item",
    "Move",
    "Options",
    "Phase",
    "Rules",
    "Score",
    "State",
    "Tally",
    "Trick",
    "View",
    "card_name",
    "card_points",
    "discardable",
    "playable",
    "score",
    "stakes",
    "trick_winner",
]
