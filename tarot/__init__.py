"""The rules of tarot: cards, games, scores and records."""

from tarot._engine.carry import BY_SEAT
from tarot.cards import PACK, SUIT_CARDS, TRUMPS, Card, CardSet, Rank, Suit, parse_cards
from tarot.cards.core import COMPILED
from tarot.errors import (
    BudgetError,
    FileError,
    FormatError,
    IllegalMoveError,
    InvalidValueError,
    MissingExtraError,
    MissingFileError,
    ParseError,
    TarotError,
    UnknownNameError,
    WrongTypeError,
)
from tarot.game import Deal, GameRules, GameState, GameView, State, Variant, View, play_all

__version__ = "1.0.0"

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
    "FileError",
    "FormatError",
    "GameRules",
    "GameState",
    "GameView",
    "IllegalMoveError",
    "InvalidValueError",
    "MissingExtraError",
    "MissingFileError",
    "ParseError",
    "Rank",
    "State",
    "Suit",
    "TarotError",
    "UnknownNameError",
    "Variant",
    "View",
    "WrongTypeError",
    "parse_cards",
    "play_all",
]
