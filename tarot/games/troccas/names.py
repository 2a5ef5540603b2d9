"""The cards in Romansh, with the French captions that players prefer for the trumps."""

from typing import Final

from tarot.cards import Card
from tarot.games.troccas.options import PACK
from tarot.tricks.names import PIPS, SWISS_NUMERALS, CardNamer, numbered

_CAPTIONS: Final = (
    *("Le Bateleur", "Junon", "L'Impératrice", "L'Empereur", "Jupiter", "L'Amoureux"),
    *("Le Chariot", "La Justice", "L'Ermite", "La Roue de Fortune", "La Force", "Le Pendu"),
    *("La Mort", "Tempérance", "Le Diable", "La Maison Dieu", "L'Étoile", "La Lune", "Le Soleil"),
    *("Le Jugement", "Le Monde"),
)
_NAMER: Final = CardNamer(
    PACK,
    trumps=("Le Mat", *numbered(_CAPTIONS, SWISS_NUMERALS)),
    suits=("spadas", "cuppas", "rosas", "bastuns"),
    ranks=("1", *PIPS, "buob", "cavagl", "regina", "retg"),
    pattern="{rank} da {suit}",
)


def card_name(card: Card) -> str:
    """Return what players of Troccas call *card*.

    >>> card_name(Card.TRUMP_19), card_name(Card.KING_OF_HEARTS)
    ('Le Soleil (XVIIII)', 'retg da cuppas')
    """
    return _NAMER(card)
