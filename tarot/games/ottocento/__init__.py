"""Ottocento, the partnership game of Bologna, under Maurizio Barilli's tournament rules."""

from tarot.games.ottocento.combining import Combination, combination_points, combinations
from tarot.games.ottocento.game import Rules, State, View
from tarot.games.ottocento.moves import DECLARE, Declare, Move, discardable, playable, trick_winner
from tarot.games.ottocento.names import card_name
from tarot.games.ottocento.options import HONOURS, PACK, Carry, GoingOut, Options
from tarot.games.ottocento.scoring import Declaration, Score, Tally, card_points, score
from tarot.tricks import PASS, Discard, Item, Pass, Phase, Side, Trick

__all__ = [
    "DECLARE",
    "HONOURS",
    "PACK",
    "PASS",
    "Carry",
    "Combination",
    "Declaration",
    "Declare",
    "Discard",
    "GoingOut",
    "Item",
    "Move",
    "Options",
    "Pass",
    "Phase",
    "Rules",
    "Score",
    "Side",
    "State",
    "Tally",
    "Trick",
    "View",
    "card_name",
    "card_points",
    "combination_points",
    "combinations",
    "discardable",
    "playable",
    "score",
    "trick_winner",
]
