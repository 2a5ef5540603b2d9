"""Roman numerals, suit signs and Unicode's playing cards."""

from typing import Final

from tarot.cards import Card, Suit
from tarot.names.arcana import check_card

SUIT_SIGNS: Final = {Suit.SPADES: "♠♤", Suit.HEARTS: "♥♡", Suit.DIAMONDS: "♦♢", Suit.CLUBS: "♣♧"}

_FOOL: Final = 0x1F0E0
_SUIT_BLOCKS: Final = {
    Suit.SPADES: 0x1F0A0,
    Suit.HEARTS: 0x1F0B0,
    Suit.DIAMONDS: 0x1F0C0,
    Suit.CLUBS: 0x1F0D0,
}


def glyph(card: Card) -> str:
    """Return Unicode's character for *card*. A trump's shows its number, not a picture.

    >>> import unicodedata
    >>> unicodedata.name(glyph(Card.KNIGHT_OF_HEARTS))
    'PLAYING CARD KNIGHT OF HEARTS'
    """
    check_card(card)
    if card.suit is None or card.rank is None:
        return chr(_FOOL + card.value)
    return chr(_SUIT_BLOCKS[card.suit] + card.rank.value)


def roman(number: int, *, additive: bool = False) -> str:
    """Write a number from 1 to 39; *additive* gives Marseille's IIII and VIIII."""
    tens, units = divmod(number, 10)
    last = "V" * (units // 5) + "I" * (units % 5)
    return "X" * tens + (last if additive else {4: "IV", 9: "IX"}.get(units, last))
