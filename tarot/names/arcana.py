"""The 22 pictures of the majors, their two numberings, and the Golden Dawn's astrology."""

import functools
import itertools
from typing import Final, final

import attrs

from tarot._support.enums import Term
from tarot.cards import Card, Rank, Suit
from tarot.errors import InvalidValueError, wrong_type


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
    """Raise unless *card* is a Card."""
    if not isinstance(card, Card):
        raise wrong_type("card", "a Card", card)


@final
class Element(Term):
    """One of the four elements, in the order in which the zodiac runs through them."""

    FIRE = "fire"
    EARTH = "earth"
    AIR = "air"
    WATER = "water"


@final
class Sign(Term):
    """A sign of the zodiac."""

    ARIES = "aries"
    TAURUS = "taurus"
    GEMINI = "gemini"
    CANCER = "cancer"
    LEO = "leo"
    VIRGO = "virgo"
    LIBRA = "libra"
    SCORPIO = "scorpio"
    SAGITTARIUS = "sagittarius"
    CAPRICORN = "capricorn"
    AQUARIUS = "aquarius"
    PISCES = "pisces"

    @property
    def element(self) -> Element:
        """The sign's element."""
        return _ELEMENTS[self]


@final
class Planet(Term):
    """A planet, as astrologers count them. The Golden Dawn's table has only the first seven."""

    SATURN = "saturn"
    JUPITER = "jupiter"
    MARS = "mars"
    SUN = "sun"
    VENUS = "venus"
    MERCURY = "mercury"
    MOON = "moon"
    URANUS = "uranus"
    NEPTUNE = "neptune"
    PLUTO = "pluto"


_ELEMENTS: Final = dict(zip(Sign, itertools.cycle(Element)))


@final
@attrs.frozen(kw_only=True)
class Correspondence:
    """A card's astrology, by the Golden Dawn. A field is ``None`` where the card has none."""

    element: Element | None = None
    """The element of its suit, its sign or its picture. The majors of the planets have none."""
    sign: Sign | None = None
    """Twelve majors have one, as do the twos to tens, the knights, the queens and the kings."""
    planet: Planet | None = None
    """Seven majors have one. For the twos to tens, it is the ruler of the card's decan."""
    decan: int | None = None
    """For the twos to tens, which third of its sign the card stands for: 1, 2 or 3."""


def correspondence(picture: Arcanum | Card) -> Correspondence:
    """Return the astrology of a major's picture or of a suit card.

    For a trump, whose picture depends on the numbering, pass ``naming.arcanum(card) or card``.

    >>> from tarot import Card
    >>> correspondence(Card.TWO_OF_CLUBS)
    Correspondence(element=Element.FIRE, sign=Sign.ARIES, planet=Planet.MARS, decan=1)
    """
    if not isinstance(picture, Arcanum | Card):
        raise wrong_type("picture", "an Arcanum or a suit card", picture)
    if picture not in _table():
        raise InvalidValueError(f"{picture} is not a suit card: for a major, give its Arcanum")
    return _table()[picture]


_MAJORS: Final[dict[Arcanum, Element | Sign | Planet]] = {
    Arcanum.FOOL: Element.AIR,
    Arcanum.MAGICIAN: Planet.MERCURY,
    Arcanum.HIGH_PRIESTESS: Planet.MOON,
    Arcanum.EMPRESS: Planet.VENUS,
    Arcanum.EMPEROR: Sign.ARIES,
    Arcanum.HIEROPHANT: Sign.TAURUS,
    Arcanum.LOVERS: Sign.GEMINI,
    Arcanum.CHARIOT: Sign.CANCER,
    Arcanum.STRENGTH: Sign.LEO,
    Arcanum.HERMIT: Sign.VIRGO,
    Arcanum.WHEEL_OF_FORTUNE: Planet.JUPITER,
    Arcanum.JUSTICE: Sign.LIBRA,
    Arcanum.HANGED_MAN: Element.WATER,
    Arcanum.DEATH: Sign.SCORPIO,
    Arcanum.TEMPERANCE: Sign.SAGITTARIUS,
    Arcanum.DEVIL: Sign.CAPRICORN,
    Arcanum.TOWER: Planet.MARS,
    Arcanum.STAR: Sign.AQUARIUS,
    Arcanum.MOON: Sign.PISCES,
    Arcanum.SUN: Planet.SUN,
    Arcanum.JUDGEMENT: Element.FIRE,
    Arcanum.WORLD: Planet.SATURN,
}

_SUITS: Final = {
    Element.FIRE: Suit.CLUBS,  # Wands.
    Element.EARTH: Suit.DIAMONDS,  # Pentacles.
    Element.AIR: Suit.SPADES,  # Swords.
    Element.WATER: Suit.HEARTS,  # Cups.
}

# The court card and the three decans of a cardinal, a fixed and a mutable sign, which take turns.
_RANKS: Final = (
    (Rank.QUEEN, (Rank.TWO, Rank.THREE, Rank.FOUR)),
    (Rank.KING, (Rank.FIVE, Rank.SIX, Rank.SEVEN)),
    (Rank.KNIGHT, (Rank.EIGHT, Rank.NINE, Rank.TEN)),
)

# The planets rule the 36 decans by turns, from the first of Aries.
_RULERS: Final = (
    Planet.MARS,
    Planet.SUN,
    Planet.VENUS,
    Planet.MERCURY,
    Planet.MOON,
    Planet.SATURN,
    Planet.JUPITER,
)


@functools.cache
def _table() -> dict[Arcanum | Card, Correspondence]:
    table: dict[Arcanum | Card, Correspondence] = {}
    for arcanum, term in _MAJORS.items():
        match term:
            case Sign():
                table[arcanum] = Correspondence(element=term.element, sign=term)
            case Planet():
                table[arcanum] = Correspondence(planet=term)
            case Element():
                table[arcanum] = Correspondence(element=term)
    for element, suit in _SUITS.items():
        for rank in (Rank.ACE, Rank.JACK):
            table[Card.of(suit, rank)] = Correspondence(element=element)
    rulers = itertools.cycle(_RULERS)
    for sign, (court, pips) in zip(Sign, itertools.cycle(_RANKS)):
        suit, whole = _SUITS[sign.element], Correspondence(element=sign.element, sign=sign)
        table[Card.of(suit, court)] = whole
        for decan, rank in enumerate(pips, 1):
            table[Card.of(suit, rank)] = attrs.evolve(whole, planet=next(rulers), decan=decan)
    return table
