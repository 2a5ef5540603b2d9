"""The 78 cards under the names that people use, and a parser for those names.

>>> from tarot import Card
>>> FRENCH.name(Card.KING_OF_HEARTS), ITALIAN.name(Card.KING_OF_HEARTS)
('Roi de cœur', 'Re di Coppe')
>>> RWS.parse("La Force"), ITALIAN.parse("strength")
(Card.TRUMP_8, Card.TRUMP_11)
"""

from typing import Final

import attrs

from tarot.errors import unknown_name, wrong_type
from tarot.names import wording
from tarot.names.arcana import (
    Arcanum,
    Correspondence,
    Element,
    Numbering,
    Planet,
    Sign,
    correspondence,
)
from tarot.names.parser import AmbiguousCardError, Naming, UnknownCardError, glyph
from tarot.names.wording import Numerals, Wording

__all__ = [
    "ENGLISH",
    "FRENCH",
    "GERMAN",
    "ITALIAN",
    "MARSEILLE",
    "NAMINGS",
    "PORTUGUESE",
    "PRINCESS",
    "RWS",
    "SPANISH",
    "THOTH",
    "AmbiguousCardError",
    "Arcanum",
    "Correspondence",
    "Element",
    "Naming",
    "Numbering",
    "Numerals",
    "Planet",
    "Sign",
    "UnknownCardError",
    "Wording",
    "correspondence",
    "for_language",
    "get",
    "glyph",
]

FRENCH: Final = Naming(key="french", wording=wording.FRENCH)
"""The French game: Roi de cœur, 12 d'atout, Petit, Excuse."""
ENGLISH: Final = Naming(key="english", wording=wording.ENGLISH)
"""The game in English: King of Hearts, 12 of Trumps, The Excuse."""
MARSEILLE: Final = Naming(key="marseille", wording=wording.MARSEILLE)
"""The Tarot de Marseille: Roi de Coupe, Le Pendu, Le Mat."""
ITALIAN: Final = Naming(key="italian", wording=wording.ITALIAN)
"""Italian: Re di Coppe, L'Appeso, Il Matto."""
RWS: Final = Naming(key="rws", wording=wording.RWS, numbering=Numbering.RWS)
"""Rider-Waite-Smith: King of Cups, The Hanged Man. It has Strength at VIII."""
THOTH: Final = Naming(key="thoth", wording=wording.THOTH)
"""Thoth: Adjustment, Lust, Disks; the courts, lowest first, are Princess, Prince, Queen, Knight."""
PRINCESS: Final = Naming(key="princess", wording=wording.PRINCESS)
"""RWS words with Marseille numbers, a Princess for the Page, and "The" before every trump."""
SPANISH: Final = Naming(key="spanish", wording=wording.SPANISH, numbering=Numbering.RWS)
"""Spanish: Rey de Copas, El Colgado. Numbered as RWS."""
GERMAN: Final = Naming(key="german", wording=wording.GERMAN, numbering=Numbering.RWS)
"""German: König der Kelche, Der Gehängte. Numbered as RWS."""
PORTUGUESE: Final = Naming(key="portuguese", wording=wording.PORTUGUESE, numbering=Numbering.RWS)
"""Portuguese: Rei de Copas, O Enforcado. Numbered as RWS."""

NAMINGS: Final = (
    *(FRENCH, ENGLISH, MARSEILLE, ITALIAN, RWS, THOTH, PRINCESS),
    *(SPANISH, GERMAN, PORTUGUESE),
)
"""The ten namings above."""


def for_language(
    language: str, numbering: Numbering = Numbering.RWS, *, by_number: bool = False
) -> Naming:
    """Return the naming that readers use in a *language*, such as ``"pt-BR"``, or else RWS.

    With *by_number*, return the naming that players use, in which a trump is called by its number,
    or else :data:`ENGLISH`.
    """
    if not isinstance(language, str):
        raise wrong_type("language", 'a code such as "en"', language)
    code = language.strip().lower().replace("_", "-").partition("-")[0]
    spoken = (n for n in NAMINGS if n.language == code and n.wording.by_number == by_number)
    naming = next(spoken, ENGLISH if by_number else RWS)
    if by_number or naming.numbering is numbering:
        return naming
    return attrs.evolve(naming, numbering=numbering)


def get(key: str) -> Naming:
    """Return the naming with this key, such as ``"marseille"``, in either letter case."""
    for naming in NAMINGS:
        if isinstance(key, str) and naming.key == key.strip().lower():
            return naming
    raise unknown_name("naming", key, (naming.key for naming in NAMINGS))
