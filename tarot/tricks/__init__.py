"""What the trick-taking games share. No module here knows a game by name.

Auctions and score formulas are not here: each game has its own, in plain code.
"""

from typing import TYPE_CHECKING

from tarot.tricks.types import (
    PASS,
    AnyPhase,
    Call,
    Declaration,
    Discard,
    Pass,
    Phase,
    Show,
    Side,
    Trick,
)

if TYPE_CHECKING:
    from tarot.tricks.announcing import Announce, Double, Pledge
    from tarot.tricks.game import TrickRules, TrickState, TrickView
    from tarot.tricks.packs import Pack
    from tarot.tricks.scoring import Item
else:  # A type checker that saw this function would accept any misspelt name.

    def __getattr__(name: str) -> object:
        """Load the other names on first use, since the modules that define them import this one."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if name in ("Announce", "Double", "Pledge"):
            from tarot.tricks import announcing as module
        elif name == "Pack":
            from tarot.tricks import packs as module
        elif name == "Item":
            from tarot.tricks import scoring as module
        else:
            from tarot.tricks import game as module
        return getattr(module, name)


__all__ = [
    "PASS", "Announce", "AnyPhase", "Call", "Declaration", "Discard", "Double", "Item", "Pack",
    "Pass", "Phase", "Pledge", "Show", "Side", "Trick", "TrickRules", "TrickState", "TrickView",
]  # fmt: skip
