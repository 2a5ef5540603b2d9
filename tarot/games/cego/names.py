"""The cards in the German of the Black Forest."""

from typing import Final

from tarot.cards import Card
from tarot.games.cego.options import PACK
from tarot.tricks.names import PIPS, CardNamer

_NAMER: Final = CardNamer(
    PACK,
    trumps=("Gstieß", "Geiß (1)", *(f"Trumpf {number}" for number in range(2, 21)), "Mond (21)"),
    suits=("Pik", "Herz", "Karo", "Kreuz"),
    ranks=("1", *PIPS, "Bube", "Reiter", "Dame", "König"),
    pattern="{suit}-{rank}",
)


def card_name(card: Card) -> str:
    """Return what players of Cego call *card*, which must be one of their 54.

    >>> card_name(Card.TRUMP_1), card_name(Card.TRUMP_19), card_name(Card.KING_OF_CLUBS)
    ('Geiß (1)', 'Trumpf 19', 'Kreuz-König')
    """
    return _NAMER(card)
