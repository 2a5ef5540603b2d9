"""The picture of a reading."""

from tarot.spreads.picture.render import to_png, to_svg
from tarot.svg.deck import Deck

__all__ = ["Deck", "to_png", "to_svg"]
