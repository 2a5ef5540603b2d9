"""Scarto, the three-handed game of Piedmont, as David Parlett gives it."""

from tarot.games.scarto.game import Rules, State, View
from tarot.games.scarto.moves import Move, discardable, playable, trick_winner
from tarot.games.scarto.names import card_name
from tarot.games.scarto.options import PACK, Options
from tarot.games.scarto.scoring import Score, Tally, card_points, score, stakes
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
