"""The cards as Bologna names them. Only the trumps from 5 to 16 have a printed number."""

from typing import Final

from tarot._engine.printing import Printing
from tarot.cards import Card
from tarot.games.ottocento.options import PACK
from tarot.tricks.names import PIPS, CardNamer, numbered

_NUMBERED: Final = (
    *("Amore", "Carro", "Virtù", "Giustizia", "Forza", "Roda", "Eremita", "Traditore", "Morte"),
    *("Diavolo", "Saetta", "Stella"),
)
_NAMER: Final = CardNamer(
    PACK,
    trumps=(
        *("Matto", "Bégato", "Moro A", "Moro B", "Moro C", "Moro D"),
        *numbered(_NUMBERED, range(5, 17)),
        *("Luna", "Sole", "Mondo", "Angelo"),
    ),
    suits=("spade", "coppe", "danari", "bastoni"),
    ranks=("Asso", *PIPS, "Fante", "Cavallo", "Regina", "Re"),
    pattern="{rank} di {suit}",
)
PRINTING: Final = Printing(
    ("Bég", *["Mor"] * 4, *map(str, range(5, 17)), "Lun", "Sol", "Mon", "Ang"), latin=True
)


def card_name(card: Card) -> str:
    """Return what players of Ottocento call *card*. Letters tell the four equal Moors apart.

    >>> card_name(Card.TRUMP_21), card_name(Card.TRUMP_17), card_name(Card.TRUMP_2)
    ('Angelo', 'Stella (16)', 'Moro A')
    """
    return _NAMER(card)
