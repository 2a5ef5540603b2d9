"""Pictures of cards, hands and tables, as SVG that refers to no other file.

>>> from tarot import Card, svg
>>> svg.card(Card.TRUMP_21)[:4]
'<svg'
"""

from tarot.svg.deck import Deck
from tarot.svg.drawings import back, card, hand, table

__all__ = ["Deck", "back", "card", "hand", "table"]
