"""The pack of Slovenian Tarok, and the cards that its rules single out."""

from typing import Final

from tarot.cards import Card
from tarot.tricks.packs import KINGS, TRUMPS_AND_FOOL, fool_high

PACK: Final = fool_high(pips=4)
PACK_POINTS: Final = 70
HALF: Final = PACK_POINTS // 2
TALON_SIZE: Final = 6

SKIS: Final = Card.EXCUSE
MOND: Final = Card.TRUMP_21
PAGAT: Final = Card.TRUMP_1

PLAIN: Final = PACK.cards - TRUMPS_AND_FOOL - KINGS


def whole_points(thirds: int) -> int:
    """Return the nearest whole count, which is what counting a pile in threes comes to."""
    return (thirds + 1) // 3
