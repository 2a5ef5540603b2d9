"""The cards in Italian. A trump's printed number is one less than its code."""

from typing import Final

from tarot._engine.printing import Printing
from tarot.cards import Card
from tarot.games.sicilian.options import PACK
from tarot.tricks.names import PIPS, CardNamer, numbered

_PICTURES: Final = (
    *("Picciotti", "Imperatrice", "Imperatore", "Costanza", "Temperanza", "Fortezza", "Giustizia"),
    *("Amore", "Carro", "Ruota", "Appeso", "Tempo", "Morte", "Vascello", "Torre", "Stella"),
    *("Luna", "Sole", "Palla", "Giove"),
)
_NAMER: Final = CardNamer(
    PACK,
    trumps=("Fuggitivo", "Miseria", *numbered(_PICTURES, range(1, 21))),
    suits=("spade", "coppe", "oro", "mazze"),
    ranks=("Asso", *PIPS, "Donna", "Cavallo", "Regina", "Re"),
    pattern="{rank} di {suit}",
)
PRINTING: Final = Printing(("Mis", *map(str, range(1, 21))), latin=True)


def card_name(card: Card) -> str:
    """Return what Sicilian players call *card*, which must be one of their 63.

    >>> card_name(Card.TRUMP_1), card_name(Card.TRUMP_21), card_name(Card.JACK_OF_DIAMONDS)
    ('Miseria', 'Giove (20)', 'Donna di oro')
    """
    return _NAMER(card)
