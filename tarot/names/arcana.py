"""The 22 pictures, and the two ways of numbering them."""

from typing import Final, final

from tarot._support.enums import Term
from tarot.cards import Card
from tarot.errors import wrong_type


@final
class Arcanum(Term):
    """The picture on a trump or the Excuse, whatever its number. Listed in Marseille order."""

    FOOL = "fool"
    MAGICIAN = "magician"
    HIGH_PRIESTESS = "high-priestess"
    EMPRESS = "empress"
    EMPEROR = "emperor"
    HIEROPHANT = "hierophant"
    LOVERS = "lovers"
    CHARIOT = "chariot"
    JUSTICE = "justice"
    HERMIT = "hermit"
    WHEEL_OF_FORTUNE = "wheel-of-fortune"
    STRENGTH = "strength"
    HANGED_MAN = "hanged-man"
    DEATH = "death"
    TEMPERANCE = "temperance"
    DEVIL = "devil"
    TOWER = "tower"
    STAR = "star"
    MOON = "moon"
    SUN = "sun"
    JUDGEMENT = "judgement"
    WORLD = "world"


@final
class Numbering(Term):
    """Which picture bears which number. The two differ only in Justice and Strength.

    >>> Numbering.MARSEILLE.arcanum(Card.TRUMP_8), Numbering.RWS.arcanum(Card.TRUMP_8)
    (Arcanum.JUSTICE, Arcanum.STRENGTH)
    """

    MARSEILLE = "marseille"
    """Justice is VIII and Strength XI."""
    RWS = "rws"
    """Strength is VIII and Justice XI."""

    @property
    def pictures(self) -> tuple[Arcanum, ...]:
        """The pictures by number, from the Fool at 0."""
        return _ORDERS[self]

    def arcanum(self, card: Card) -> Arcanum | None:
        """Return the picture on *card*; ``None`` for a suit card."""
        check_card(card)
        return None if card.number is None else self.pictures[card.number]

    def card(self, arcanum: Arcanum) -> Card:
        """Return the card that has this picture."""
        if not isinstance(arcanum, Arcanum):
            raise wrong_type("arcanum", "an Arcanum", arcanum)
        return Card(self.pictures.index(arcanum))

    def convert(self, card: Card, to: "Numbering") -> Card:
        """Return the card that has the same picture in another numbering."""
        if not isinstance(to, Numbering):
            raise wrong_type("to", "a Numbering", to)
        arcanum = self.arcanum(card)
        return card if arcanum is None else to.card(arcanum)


_SWAPPED: Final = {Arcanum.JUSTICE: Arcanum.STRENGTH, Arcanum.STRENGTH: Arcanum.JUSTICE}
_ORDERS: Final = {
    Numbering.MARSEILLE: tuple(Arcanum),
    Numbering.RWS: tuple(_SWAPPED.get(arcanum, arcanum) for arcanum in Arcanum),
}


def check_card(card: Card) -> None:
    """Raise unless *card* is one."""
    if not isinstance(card, Card):
        raise wrong_type("card", "a Card", card)
