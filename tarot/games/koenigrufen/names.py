"""The cards in the German of Austrian players."""

from typing import Final

from tarot.cards import Card
from tarot.games.koenigrufen.options import PACK
from tarot.tricks.names import PIPS, CardNamer

_TRUMPS: Final = (
    *("Sküs", "Pagat", "Uhu", "Kakadu", "Quapil", "V", "VI", "VII", "VIII", "IX", "X"),
    *("XI", "XII", "XIII", "XIV", "XV", "XVI", "XVII", "XVIII", "XIX", "XX", "Mond"),
)
_NAMER: Final = CardNamer(
    PACK,
    trumps=_TRUMPS,
    suits=("Pik", "Herz", "Karo", "Treff"),
    ranks=("As", *PIPS, "Bube", "Reiter", "Dame", "König"),
    pattern="{suit}-{rank}",
)


def card_name(card: Card) -> str:
    """Return what players of Königrufen call *card*, which must be one of their 54.

    >>> card_name(Card.TRUMP_2), card_name(Card.TRUMP_19), card_name(Card.KING_OF_HEARTS)
    ('Uhu', 'XIX', 'Herz-König')
    """
    return _NAMER(card)
