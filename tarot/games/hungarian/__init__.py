"""Hungarian Tarokk: Paskievics, or XX-calling, as pagat.com gives it."""

from tarot.games.hungarian.actions import Move
from tarot.games.hungarian.carry import Carry
from tarot.games.hungarian.moves import (
    callable_cards,
    discardable,
    legal_bids,
    may_annul,
    playable,
    trick_winner,
)
from tarot.games.hungarian.names import card_name
from tarot.games.hungarian.options import HONOURS, PACK, Options
from tarot.games.hungarian.rules import Rules
from tarot.games.hungarian.scoring import Score, card_points, score
from tarot.games.hungarian.state import State
from tarot.games.hungarian.tally import Holding, Tally
from tarot.games.hungarian.terms import (
    HOLD,
    Bonus,
    Contract,
    Hold,
    Kontra,
    Pledge,
    Report,
    Tarokks,
    ThrowIn,
)
from tarot.games.hungarian.view import View
from tarot.tricks import PASS, Announce, Call, Discard, Double, Item, Pass, Phase, Side, Trick

__all__ = [
    "HOLD",
    "HONOURS",
    "PACK",
    "PASS",
    "Announce",
    "Bonus",
    "Call",
    "Carry",
    "Contract",
    "Discard",
    "Double",
    "Hold",
    "Holding",
    "Item",
    "Kontra",
    "Move",
    "Options",
    "Pass",
    "Phase",
    "Pledge",
    "Report",
    "Rules",
    "Score",
    "Side",
    "State",
    "Tally",
    "Tarokks",
    "ThrowIn",
    "Trick",
    "View",
    "callable_cards",
    "card_name",
    "card_points",
    "discardable",
    "legal_bids",
    "may_annul",
    "playable",
    "score",
    "trick_winner",
]
