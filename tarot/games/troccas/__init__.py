"""Troccas, the partnership game of the Grisons, under Vigeli Berther's Tujetsch rules of 1962."""

from tarot.games.troccas.game import Rules, State, View
from tarot.games.troccas.moves import Move, discardable, playable, trick_winner
from tarot.games.troccas.names import card_name
from tarot.games.troccas.options import HONOURS, PACK, Options, Trickless, TrumpDiscard
from tarot.games.troccas.scoring import Score, Tally, card_points, score
from tarot.tricks import Discard, Item, Phase, Side, Trick

__all__ = [
    "HONOURS",
    "PACK",
    "Discard",
    "Item",
    "Move",
    "Options",
    "Phase",
    "Rules",
    "Score",
    "Side",
    "State",
    "Tally",
    "Trick",
    "Trickless",
    "TrumpDiscard",
    "View",
    "card_name",
    "card_points",
    "discardable",
    "playable",
    "score",
    "trick_winner",
]
