"""The cards in the Italian of the Piedmontese pack."""

from typing import Final

from tarot.cards import Card
from tarot.games.scarto.options import PACK
from tarot.tricks.piedmont import in_italian

_NAMER: Final = in_italian(PACK)


def card_name(card: Card) -> str:
    """Return what players of Scarto call *card*.

    >>> card_name(Card.TRUMP_20), card_name(Card.KING_OF_HEARTS)
    ('Angelo (20)', 'Re di coppe')
    """
    return _NAMER(card)
