"""Mitigati, the three-handed game of Piedmont, as the Turin book of 1787 gives it."""

from tarot.games.mitigati.game import Rules, State, View
from tarot.games.mitigati.moves import (
    Declaration,
    Declare,
    Move,
    card_name,
    declarations,
    discardable,
    playable,
    trick_winner,
)
from tarot.games.mitigati.options import HONOURS, PACK, Holding, Options
from tarot.games.mitigati.scoring import Bagatto, Score, Tally, card_points, score, worth
from tarot.tricks import PASS, Discard, Item, Pass, Phase, Trick

__all__ = [
    "HONOURS",
    "PACK",
    "PASS",
    "Bagatto",
    "Declaration",
    "Declare",
    "Discard",
    "Holding",
    "Item",
    "Move",
    "Options",
    "Pass",
    "Phase",
    "Rules",
    "Score",
    "State",
    "Tally",
    "Trick",
    "View",
    "card_name",
    "card_points",
    "declarations",
    "discardable",
    "playable",
    "score",
    "trick_winner",
    "worth",
]
