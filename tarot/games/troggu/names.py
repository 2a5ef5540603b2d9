"""The cards in the German of the Valais."""

from typing import Final

from tarot.cards import Card
from tarot.games.troggu.options import PACK
from tarot.tricks.names import PIPS, SWISS_NUMERALS, CardNamer, numbered

_PICTURES: Final = (
    *("Bagat", "Junon", "Die Herrscherin", "Der Herrscher", "Jupiter", "Die Liebenden"),
    *("Der Wagen", "Gerechtigkeit", "Der Eremit", "Das Rad des Schicksals", "Die Kraft"),
    *("Der Gehängte", "Der Tod", "Die Mässigkeit", "Der Teufel", "Der Turm", "Der Stern"),
    *("Der Mond", "Die Sonne", "Das Gericht", "Mund"),
)
_NAMER: Final = CardNamer(
    PACK,
    trumps=("Bättler", *numbered(_PICTURES, SWISS_NUMERALS)),
    suits=("Schwärte", "Guppe", "Roose", "Stäcke"),
    ranks=("1", *PIPS, "Bube", "Ritter", "Königin", "König"),
    pattern="{suit}-{rank}",
)


def card_name(card: Card) -> str:
    """Return what players of Troggu call *card*, which must be one of their 62.

    >>> card_name(Card.TRUMP_4), card_name(Card.TRUMP_21), card_name(Card.KING_OF_HEARTS)
    ('Der Herrscher (IIII)', 'Mund (XXI)', 'Guppe-König')
    """
    return _NAMER(card)
