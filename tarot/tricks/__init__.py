"""What the trick-taking games share. No module here knows a game by name.

Auctions and score formulas are not here: each game has its own, in plain code.
"""

from tarot.tricks.announcing import Announce, Double, Pledge
from tarot.tricks.packs import Pack
from tarot.tricks.scoring import Item
from tarot.tricks.terms import PASS, Call, Discard, Pass, Phase, Side, Trick

__all__ = [
    "PASS",
    "Announce",
    "Call",
    "Discard",
    "Double",
    "Item",
    "Pack",
    "Pass",
    "Phase",
    "Pledge",
    "Side",
    "Trick",
]
