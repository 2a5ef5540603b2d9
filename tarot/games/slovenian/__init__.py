"""Slovenian Tarok for 3 and 4 players, as pagat.com describes it."""

from tarot.games.slovenian.actions import Move, Take
from tarot.games.slovenian.cards import PACK
from tarot.games.slovenian.carry import Carry
from tarot.games.slovenian.contracts import Bonus, Contract, Kontra, Pledge
from tarot.games.slovenian.moves import discardable, legal_bids, playable, trick_winner
from tarot.games.slovenian.names import card_name
from tarot.games.slovenian.options import Options, Rounding, TriBid, TrumpDiscard
from tarot.games.slovenian.rules import Rules
from tarot.games.slovenian.scoring import Score, card_points, score
from tarot.games.slovenian.state import State
from tarot.games.slovenian.tally import Tally
from tarot.games.slovenian.view import View
from tarot.tricks import PASS, Announce, Call, Discard, Double, Item, Pass, Phase, Side, Trick

__all__ = [
    "PACK",
    "PASS",
    "Announce",
    "Bonus",
    "Call",
    "Carry",
    "Contract",
    "Discard",
    "Double",
    "Item",
    "Kontra",
    "Move",
    "Options",
    "Pass",
    "Phase",
    "Pledge",
    "Rounding",
    "Rules",
    "Score",
    "Side",
    "State",
    "Take",
    "Tally",
    "TriBid",
    "Trick",
    "TrumpDiscard",
    "View",
    "card_name",
    "card_points",
    "discardable",
    "legal_bids",
    "playable",
    "score",
    "trick_winner",
]
