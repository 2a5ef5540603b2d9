"""Sicilian tarocchi, as three play it in Tortorici. Several rules are the project's own."""

from tarot.games.sicilian.game import Rules, State, View
from tarot.games.sicilian.moves import Move, discardable, legal_bids, playable, trick_winner
from tarot.games.sicilian.names import card_name
from tarot.games.sicilian.options import HONOURS, PACK, Claim, Contract, DiscardRule, Options
from tarot.games.sicilian.scoring import Score, Tally, card_points, score
from tarot.tricks import PASS, Discard, Item, Pass, Phase, Side, Trick

__all__ = [
    "HONOURS",
    "PACK",
    "PASS",
    "Claim",
    "Contract",
    "Discard",
    "DiscardRule",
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
    "discardable",
    "legal_bids",
    "playable",
    "score",
    "trick_winner",
]
