"""The cards in the German of Austrian players."""

from typing import Final

from tarot.cards import Card, Rank, Suit
from tarot.errors import wrong_type
from tarot.games.koenigrufen.options import PACK

_TRUMPS: Final = (
    *("Sküs", "Pagat", "Uhu", "Kakadu", "Quapil", "V", "VI", "VII", "VIII", "IX", "X"),
    *("XI", "XII", "XIII", "XIV", "XV", "XVI", "XVII", "XVIII", "XIX", "XX", "Mond"),
)
_SUITS: Final = {
    Suit.SPADES: "Pik",
    Suit.HEARTS: "Herz",
    Suit.DIAMONDS: "Karo",
    Suit.CLUBS: "Treff",
}
_RANKS: Final = dict(
    zip(Rank, ("As", *map(str, range(2, 11)), "Bube", "Reiter", "Dame", "König"), strict=True)
)


def card_name(card: Card) -> str:
    """Return what players of Königrufen call *card*, which must be one of their 54.

    >>> card_name(Card.TRUMP_2), card_name(Card.TRUMP_19), card_name(Card.KING_OF_HEARTS)
    ('Uhu', 'XIX', 'Herz-König')
    """
    if not isinstance(card, Card):
        raise wrong_type("card", "a Card", card)
    PACK.check([card])
    if card.suit is not None and card.rank is not None:
        return f"{_SUITS[card.suit]}-{_RANKS[card.rank]}"
    return _TRUMPS[card.number or 0]
