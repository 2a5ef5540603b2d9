"""French Tarot for 3, 4 and 5 players, under the federation's rules of 2012."""

from typing import TYPE_CHECKING

from tarot.games.french.core.deal import OUDLERS
from tarot.games.french.game import Rules, State, View
from tarot.games.french.moves import (
    Move,
    callable_cards,
    discardable,
    is_petit_sec,
    legal_bids,
    legal_handfuls,
    legal_miseres,
    playable,
    showable,
    trick_winner,
)
from tarot.games.french.options import (
    Calling,
    CallTime,
    Contract,
    FirstLead,
    Handful,
    Handfuls,
    LastExcuse,
    LeadBan,
    Misere,
    MiserePayment,
    Options,
    PetitAuBout,
    PetitSec,
    Rounding,
    ShownHandful,
    Slam,
    Slams,
    Split,
    TrumpDiscard,
)
from tarot.games.french.scoring import Item, Score, card_points, score, settle, target
from tarot.games.french.tally import Outcome, Tally
from tarot.tricks import PASS, Call, Discard, Pass, Phase, Show, Side, Trick

if TYPE_CHECKING:
    from tarot.games.french.ending import Ending
    from tarot.games.french.solver import rollouts, solve
else:

    def __getattr__(name: str) -> object:
        """Load endings and the solver when first used, so that a game starts sooner."""
        if name not in ("Ending", "rollouts", "solve"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from tarot.games.french import solver

        return {"Ending": solver.Ending, "rollouts": solver.rollouts, "solve": solver.solve}[name]


__all__ = [
    "OUDLERS", "PASS", "Call", "CallTime", "Calling", "Contract", "Discard", "Ending", "FirstLead",
    "Handful", "Handfuls", "Item", "LastExcuse", "LeadBan", "Misere", "MiserePayment", "Move",
    "Options", "Outcome", "Pass", "PetitAuBout", "PetitSec", "Phase", "Rounding", "Rules", "Score",
    "Show", "ShownHandful", "Side", "Slam", "Slams", "Split", "State", "Tally", "Trick",
    "TrumpDiscard", "View", "callable_cards", "card_points", "discardable", "is_petit_sec",
    "legal_bids", "legal_handfuls", "legal_miseres", "playable", "rollouts", "score", "settle",
    "showable", "solve", "target", "trick_winner",
]  # fmt: skip
