"""What the trick-taking games share. No module here knows a game by name.

Auctions and score formulas are not here: each game has its own, in plain code.
"""

import importlib
from typing import TYPE_CHECKING

from tarot.tricks.types import PASS, AnyPhase, Call, Discard, Pass, Phase, Show, Side, Trick

if TYPE_CHECKING:
    from tarot.tricks.announcing import Announce, Double, Pledge
    from tarot.tricks.packs import Pack
    from tarot.tricks.protocols import TrickRules, TrickState, TrickView
    from tarot.tricks.scoring import Item
else:

    def __getattr__(name: str) -> object:
        """Load these when first used, so that a game that has no need of them starts sooner."""
        for module in ("announcing", "packs", "protocols", "scoring") if name in __all__ else ():
            if found := getattr(importlib.import_module(f"{__name__}.{module}"), name, None):
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "PASS", "Announce", "AnyPhase", "Call", "Discard", "Double", "Item", "Pack", "Pass", "Phase",
    "Pledge", "Show", "Side", "Trick", "TrickRules", "TrickState", "TrickView",
]  # fmt: skip
