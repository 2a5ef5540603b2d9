"""The cards in the Italian of the Piedmontese pack."""

from typing import Final

from tarot.cards import Card, Rank, Suit
from tarot.errors import wrong_type

# The pictures from the Fool up, by their printed numbers.
_TRUMPS: Final = (
    *("Matto", "Bagatto", "Papessa", "Imperatrice", "Imperatore", "Papa", "Amanti", "Carro"),
    *("Giustizia", "Eremita", "Ruota", "Forza", "Appeso", "Morte", "Temperanza", "Diavolo"),
    *("Torre", "Stelle", "Luna", "Sole", "Angelo", "Mondo"),
)
_SUITS: Final = {
    Suit.SPADES: "spade",
    Suit.HEARTS: "coppe",
    Suit.DIAMONDS: "denari",
    Suit.CLUBS: "bastoni",
}
_RANKS: Final = dict(
    zip(Rank, ("Asso", *map(str, range(2, 11)), "Fante", "Cavallo", "Donna", "Re"), strict=True)
)


def card_name(card: Card) -> str:
    """Return what players of Scarto call *card*.

    >>> card_name(Card.TRUMP_20), card_name(Card.KING_OF_HEARTS)
    ('Angelo (20)', 'Re di coppe')
    """
    if not isinstance(card, Card):
        raise wrong_type("card", "a Card", card)
    if card.suit is not None and card.rank is not None:
        return f"{_RANKS[card.rank]} di {_SUITS[card.suit]}"
    return f"{_TRUMPS[card.number]} ({card.number})" if card.number else _TRUMPS[0]
