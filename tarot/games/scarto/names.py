"""The cards in the Italian of the Piedmontese pack."""

from typing import Final

from tarot.cards import Card
from tarot.games.scarto.options import PACK
from tarot.tricks.names import PIPS, CardNamer, numbered

_PICTURES: Final = (
    *("Bagatto", "Papessa", "Imperatrice", "Imperatore", "Papa", "Amanti", "Carro", "Giustizia"),
    *("Eremita", "Ruota", "Forza", "Appeso", "Morte", "Temperanza", "Diavolo", "Torre", "Stelle"),
    *("Luna", "Sole", "Angelo", "Mondo"),
)
_NAMER: Final = CardNamer(
    PACK,
    trumps=("Matto", *numbered(_PICTURES)),
    suits=("spade", "coppe", "denari", "bastoni"),
    ranks=("Asso", *PIPS, "Fante", "Cavallo", "Donna", "Re"),
    pattern="{rank} di {suit}",
)


def card_name(card: Card) -> str:
    """Return what players of Scarto call *card*.

    >>> card_name(Card.TRUMP_20), card_name(Card.KING_OF_HEARTS)
    ('Angelo (20)', 'Re di coppe')
    """
    return _NAMER(card)
