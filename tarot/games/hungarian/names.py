"""The cards in Hungarian."""

from typing import Final

from tarot._engine.printing import Printing
from tarot.cards import Card
from tarot.games.hungarian.options import PACK
from tarot.tricks.names import PIPS, CardNamer

# The cards print the four as IIII.
_TRUMPS: Final = (
    *("skíz", "pagát", "II", "III", "IIII", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"),
    *("XIII", "XIV", "XV", "XVI", "XVII", "XVIII", "XIX", "XX", "XXI"),
)
_NAMER: Final = CardNamer(
    PACK,
    trumps=_TRUMPS,
    suits=("pikk", "kőr", "káró", "treff"),
    ranks=("ász", *PIPS[:-1], "tízes", "bubi", "lovas", "dáma", "király"),
    pattern="{suit} {rank}",
)
PRINTING: Final = Printing(("I", *_TRUMPS[2:]))


def card_name(card: Card) -> str:
    """Return what players of Hungarian Tarokk call *card*, which must be in their pack.

    >>> card_name(Card.EXCUSE), card_name(Card.TRUMP_20), card_name(Card.KING_OF_HEARTS)
    ('skíz', 'XX', 'kőr király')
    """
    return _NAMER(card)
