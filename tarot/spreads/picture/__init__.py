"""The picture of a reading."""

from tarot.spreads.picture.deck import Deck
from tarot.spreads.picture.render import to_png, to_svg

__all__ = ["Deck", "to_png", "to_svg"]
