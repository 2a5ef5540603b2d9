"""The rules of tarot: cards, games, scores and records."""

import importlib
from typing import TYPE_CHECKING

from tarot.cards import PACK, SUIT_CARDS, TRUMPS, Card, CardSet, Rank, Suit, parse_cards
from tarot.cards.core import COMPILED
from tarot.errors import (
    BudgetError,
    ErrorData,
    FileError,
    FormatError,
    IllegalMoveError,
    InvalidValueError,
    MissingExtraError,
    MissingFileError,
    ParseError,
    Reason,
    RefusalData,
    TarotError,
    UnknownNameError,
    WrongTypeError,
)
from tarot.game import BY_SEAT, Deal, GameScore, State, Variant, View, play_all

__version__ = "2.0.0"

__all__ = [
    "BY_SEAT",
    "COMPILED",
    "PACK",
    "SUIT_CARDS",
    "TRUMPS",
    "BudgetError",
    "Card",
    "CardSet",
    "Deal",
    "ErrorData",
    "FileError",
    "FormatError",
    "GameRules",
    "GameScore",
    "GameState",
    "GameView",
    "IllegalMoveError",
    "InvalidValueError",
    "MissingExtraError",
    "MissingFileError",
    "ParseError",
    "Rank",
    "Reason",
    "RefusalData",
    "State",
    "Suit",
    "TarotError",
    "UnknownNameError",
    "Variant",
    "View",
    "ViewData",
    "WrongTypeError",
    "parse_cards",
    "play_all",
]

_MODULES = (
    *("arena", "bots", "deals", "envs", "events", "games", "matches", "names", "records"),
    *("review", "scorepad", "sheets", "simulation", "spreads", "svg", "testing", "tournaments"),
    *("tricks", "variants", "words"),
)

if TYPE_CHECKING:
    from tarot._engine.base import GameRules, GameState, GameView
    from tarot._engine.view_data import ViewData
else:  # A type checker that saw this function would accept any misspelt name.

    def __getattr__(name: str) -> object:
        """Load the games' base classes, or a module such as ``tarot.variants``, on first use."""
        if name in _MODULES:
            return importlib.import_module(f"{__name__}.{name}")
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if name == "ViewData":
            from tarot._engine import view_data as module
        else:
            from tarot._engine import base as module
        return globals().setdefault(name, getattr(module, name))
