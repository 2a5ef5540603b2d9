"""Our table of attributions: the Golden Dawn's, with courts that fit Mulcahy's examples."""

import itertools
from collections.abc import Iterator
from typing import Final

from tarot.cards import Card, Rank, Suit
from tarot.games.tarto.astrology import Element, Planet, Sign
from tarot.games.tarto.attributions import Attributions, Major, Minor
from tarot.names import Arcanum

_MAJORS: Final = (
    Major(Arcanum.FOOL, element=Element.AIR),
    Major(Arcanum.MAGICIAN, planet=Planet.MERCURY),
    Major(Arcanum.HIGH_PRIESTESS, planet=Planet.MOON),
    Major(Arcanum.EMPRESS, planet=Planet.VENUS),
    Major(Arcanum.EMPEROR, sign=Sign.ARIES),
    Major(Arcanum.HIEROPHANT, sign=Sign.TAURUS),
    Major(Arcanum.LOVERS, sign=Sign.GEMINI),
    Major(Arcanum.CHARIOT, sign=Sign.CANCER),
    Major(Arcanum.STRENGTH, sign=Sign.LEO),
    Major(Arcanum.HERMIT, sign=Sign.VIRGO),
    Major(Arcanum.WHEEL_OF_FORTUNE, planet=Planet.JUPITER),
    Major(Arcanum.JUSTICE, sign=Sign.LIBRA),
    Major(Arcanum.HANGED_MAN, element=Element.WATER),
    Major(Arcanum.DEATH, sign=Sign.SCORPIO),
    Major(Arcanum.TEMPERANCE, sign=Sign.SAGITTARIUS),
    Major(Arcanum.DEVIL, sign=Sign.CAPRICORN),
    Major(Arcanum.TOWER, planet=Planet.MARS),
    Major(Arcanum.STAR, sign=Sign.AQUARIUS),
    Major(Arcanum.MOON, sign=Sign.PISCES),
    Major(Arcanum.SUN, planet=Planet.SUN),
    Major(Arcanum.JUDGEMENT, element=Element.FIRE),
    Major(Arcanum.WORLD, planet=Planet.SATURN),
)

_SUITS: Final = {
    Element.FIRE: Suit.CLUBS,  # Wands.
    Element.EARTH: Suit.DIAMONDS,  # Pentacles.
    Element.AIR: Suit.SPADES,  # Swords.
    Element.WATER: Suit.HEARTS,  # Cups.
}

# The signs are cardinal, fixed and mutable by turns. Each has a court card and three decans.
_RANKS: Final = (
    (Rank.KING, (Rank.TWO, Rank.THREE, Rank.FOUR)),
    (Rank.QUEEN, (Rank.FIVE, Rank.SIX, Rank.SEVEN)),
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


def _minors() -> Iterator[Minor]:
    for element, suit in _SUITS.items():
        yield Minor(Card.of(suit, Rank.ACE), element=element)
        yield Minor(Card.of(suit, Rank.JACK), element=element)
    rulers = itertools.cycle(_RULERS)
    for sign, (court, decans) in zip(Sign, itertools.cycle(_RANKS)):
        suit = _SUITS[sign.element]
        yield Minor(Card.of(suit, court), sign=sign)
        for rank in decans:
            yield Minor(Card.of(suit, rank), planet=next(rulers), sign=sign)


ATTRIBUTIONS: Final = Attributions(majors=_MAJORS, minors=_minors())
