"""The card that sums up others, as in the tirage en croix."""

from collections.abc import Iterable

from tarot._support.checks import as_tuple
from tarot.errors import InvalidValueError, wrong_type
from tarot.names import Arcanum, Numbering
from tarot.spreads.spread import MAJORS


def synthesis(pictures: Iterable[Arcanum], numbering: Numbering = Numbering.MARSEILLE) -> Arcanum:
    """Return the picture whose number is the sum of those of *pictures*.

    The Fool counts as 22. While the total is over 22, its digits are added up.

    >>> synthesis([Arcanum.SUN, Arcanum.JUDGEMENT, Arcanum.WORLD, Arcanum.FOOL])  # 82, so 8 + 2
    Arcanum.WHEEL_OF_FORTUNE
    """
    given = as_tuple(pictures)
    if not isinstance(given, tuple) or not all(isinstance(each, Arcanum) for each in given):
        raise wrong_type("pictures", "a list, each item an Arcanum", pictures)
    if not isinstance(numbering, Numbering):
        raise wrong_type("numbering", "a Numbering", numbering)
    if not given:
        raise InvalidValueError("a synthesis needs at least one card")
    total = sum(numbering.pictures.index(picture) or MAJORS for picture in given)
    while total > MAJORS:
        total = sum(map(int, str(total)))
    return numbering.pictures[total % MAJORS]
