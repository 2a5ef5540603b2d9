"""The cards in Slovenian."""

from typing import Final

from tarot.cards import Card, Rank, Suit
from tarot.errors import wrong_type
from tarot.games.slovenian.options import MOND, PACK, PAGAT, SKIS

_TRULA: Final = {SKIS: "škis", MOND: "mond", PAGAT: "pagat"}
_UNITS: Final = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")

# A suit is named by an adjective, which agrees with the card: each takes -a for a feminine one.
_SUITS: Final = {
    Suit.SPADES: "pikov",
    Suit.HEARTS: "srčev",
    Suit.DIAMONDS: "karin",
    Suit.CLUBS: "križev",
}
_RANKS: Final = {
    Rank.ACE: "as",
    Rank.TWO: "dvojka",
    Rank.THREE: "trojka",
    Rank.FOUR: "štirica",
    Rank.SEVEN: "sedmica",
    Rank.EIGHT: "osmica",
    Rank.NINE: "devetka",
    Rank.TEN: "desetka",
    Rank.JACK: "fant",
    Rank.KNIGHT: "kaval",
    Rank.QUEEN: "dama",
    Rank.KING: "kralj",
}


def card_name(card: Card) -> str:
    """Return what players of Slovenian Tarok call *card*, which must be one of their 54.

    >>> [card_name(card) for card in (Card.EXCUSE, Card.TRUMP_14, Card.QUEEN_OF_HEARTS)]
    ['škis', 'XIV', 'srčeva dama']
    """
    if not isinstance(card, Card):
        raise wrong_type("card", "a Card", card)
    PACK.check([card])
    if card.suit is not None and card.rank is not None:
        rank = _RANKS[card.rank]
        return f"{_SUITS[card.suit]}{'a' * rank.endswith('a')} {rank}"
    tens, units = divmod(card.number or 0, 10)
    return _TRULA.get(card, "X" * tens + _UNITS[units])
