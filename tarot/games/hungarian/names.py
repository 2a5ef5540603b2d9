"""The cards in Hungarian."""

from typing import Final

from tarot.cards import Card, Rank, Suit
from tarot.errors import wrong_type
from tarot.games.hungarian.options import PACK

# The cards print the four as IIII.
_TRUMPS: Final = (
    *("skíz", "pagát", "II", "III", "IIII", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"),
    *("XIII", "XIV", "XV", "XVI", "XVII", "XVIII", "XIX", "XX", "XXI"),
)
_SUITS: Final = {
    Suit.SPADES: "pikk",
    Suit.HEARTS: "kőr",
    Suit.DIAMONDS: "káró",
    Suit.CLUBS: "treff",
}
_RANKS: Final = {
    Rank.ACE: "ász",
    Rank.TEN: "tízes",
    Rank.JACK: "bubi",
    Rank.KNIGHT: "lovas",
    Rank.QUEEN: "dáma",
    Rank.KING: "király",
}


def card_name(card: Card) -> str:
    """Return what players of Hungarian Tarokk call *card*, which must be in their pack.

    >>> card_name(Card.EXCUSE), card_name(Card.TRUMP_20), card_name(Card.KING_OF_HEARTS)
    ('skíz', 'XX', 'kőr király')
    """
    if not isinstance(card, Card):
        raise wrong_type("card", "a Card", card)
    PACK.check([card])
    if card.suit is not None and card.rank is not None:
        return f"{_SUITS[card.suit]} {_RANKS[card.rank]}"
    return _TRUMPS[card.number or 0]
