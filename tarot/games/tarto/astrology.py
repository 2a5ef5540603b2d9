"""The elements, signs and planets that cards stand for."""

import itertools
from typing import Final, final

from tarot._support.enums import Term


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
        """The element that this sign shares with two others."""
        return _ELEMENTS[self]


@final
class Planet(Term):
    """A planet, as astrologers count them. The last three are for tables other than ours."""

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
