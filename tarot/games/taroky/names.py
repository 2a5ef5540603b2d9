"""The cards in Czech."""

from typing import Final

from tarot.cards import Card
from tarot.games.taroky.options import PACK
from tarot.tricks.names import PIPS, ROMAN_NUMERALS, CardNamer

_NAMER: Final = CardNamer(
    PACK,
    trumps=("Škýz", "Pagát", *ROMAN_NUMERALS[1:-1], "Mond"),
    suits=("piky", "srdce", "káry", "kříže"),
    ranks=("1", *PIPS, "kluk", "kaval", "dáma", "král"),
    pattern="{rank} {suit}",
)


def card_name(card: Card) -> str:
    """Return what players of Taroky call *card*, which must be one of their 54.

    >>> card_name(Card.EXCUSE), card_name(Card.TRUMP_19), card_name(Card.KING_OF_HEARTS)
    ('Škýz', 'XIX', 'král srdce')
    """
    return _NAMER(card)
