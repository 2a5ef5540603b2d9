"""Spreads and readings: drawn or entered from a real table, explained, saved and pictured.

>>> reading = enter("three-card", ["Le Bateleur", "tower reversed", "3 of swords"])
>>> [(drawn.label, drawn.name, drawn.reversed) for drawn in reading][1]
('Present', 'The Tower', True)
"""

from tarot.spreads.drawing import card_of_the_day, draw, enter
from tarot.spreads.journal import Counts, Journal
from tarot.spreads.language import Language
from tarot.spreads.meanings import Keywords, Meanings
from tarot.spreads.narration import Pattern, Summary
from tarot.spreads.pack import synthesis
from tarot.spreads.picture import to_png, to_svg
from tarot.spreads.reading import Reading
from tarot.spreads.spread import Kind, Position, Spread, get, names, week_ahead, year_ahead
from tarot.spreads.table import Drawn
from tarot.spreads.text import Text
from tarot.svg.deck import Deck

__all__ = [
    "Counts",
    "Deck",
    "Drawn",
    "Journal",
    "Keywords",
    "Kind",
    "Language",
    "Meanings",
    "Pattern",
    "Position",
    "Reading",
    "Spread",
    "Summary",
    "Text",
    "card_of_the_day",
    "draw",
    "enter",
    "get",
    "names",
    "synthesis",
    "to_png",
    "to_svg",
    "week_ahead",
    "year_ahead",
]
