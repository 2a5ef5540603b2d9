"""Troggu, the game of the Valais for three to eight. Its payments are the project's own."""

from tarot.games.troggu.game import Rules, State, View
from tarot.games.troggu.moves import (
    Move,
    callable_cards,
    discardable,
    legal_bids,
    playable,
    trick_winner,
)
from tarot.games.troggu.names import card_name
from tarot.games.troggu.options import (
    ALONE,
    PACK,
    Alone,
    Contract,
    MisereLead,
    MisereLoser,
    Options,
    Tie,
)
from tarot.games.troggu.scoring import Score, Tally, card_points, score
from tarot.tricks import PASS, Call, Discard, Item, Pass, Phase, Side, Trick

__all__ = [
    "ALONE",
    "PACK",
    "PASS",
    "Alone",
    "Call",
    "Contract",
    "Discard",
    "Item",
    "MisereLead",
    "MisereLoser",
    "Move",
    "Options",
    "Pass",
    "Phase",
    "Rules",
    "Score",
    "Side",
    "State",
    "Tally",
    "Tie",
    "Trick",
    "View",
    "callable_cards",
    "card_name",
    "card_points",
    "discardable",
    "legal_bids",
    "playable",
    "score",
    "trick_winner",
]
