"""The Piedmontese pack: its order, in which the Angel beats the World, and its Italian names."""

from typing import Final

from tarot.cards import TRUMPS, Card
from tarot.tricks.names import PIPS, CardNamer, numbered
from tarot.tricks.packs import COURT_VALUES, Pack

ANGEL: Final = Card.TRUMP_20
BAGATTO: Final = Card.TRUMP_1
FOOL: Final = Card.EXCUSE

_PICTURES: Final = (
    *("Bagatto", "Papessa", "Imperatrice", "Imperatore", "Papa", "Amanti", "Carro", "Giustizia"),
    *("Eremita", "Ruota", "Forza", "Appeso", "Morte", "Temperanza", "Diavolo", "Torre", "Stelle"),
    *("Luna", "Sole", "Angelo", "Mondo"),
)


def piedmontese(*, fool: int) -> Pack:
    """Return all 78 cards, with this value for the *fool*. The World is a blank."""
    return Pack(
        trumps=(ANGEL, *reversed(TRUMPS - {ANGEL}), FOOL),
        pips=10,
        values={**COURT_VALUES, ANGEL: 5, BAGATTO: 5, FOOL: fool},
    )


def in_italian(pack: Pack) -> CardNamer:
    """Return the names of the cards of *pack*."""
    return CardNamer(
        pack,
        trumps=("Matto", *numbered(_PICTURES)),
        suits=("spade", "coppe", "denari", "bastoni"),
        ranks=("Asso", *PIPS, "Fante", "Cavallo", "Donna", "Re"),
        pattern="{rank} di {suit}",
        courts="F C D R",
    )
