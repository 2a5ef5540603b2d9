"""Readings from a shuffled pack."""

import datetime
import unicodedata
from typing import TYPE_CHECKING, Final

from tarot import chance
from tarot.cards import PACK, Card
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.names import Naming, Numbering
from tarot.spreads import catalogue
from tarot.spreads.entering import find_significator
from tarot.spreads.keywords import Keywords
from tarot.spreads.language import BY_LANGUAGE, Language, choose_words
from tarot.spreads.reading import Reading
from tarot.spreads.spread import MAJORS, Spread

if TYPE_CHECKING:
    from random import Random

_PACK: Final = tuple(PACK)


def draw(
    spread: Spread | str,
    *,
    seed: chance.Seed | None = None,
    rng: "Random | None" = None,
    reversals: bool = False,
    majors_only: bool = False,
    optional: bool = False,
    significator: Card | str | None = None,
    naming: Naming | str = BY_LANGUAGE,
    language: Language | str | None = None,
    question: str = "",
    keywords: Keywords | None = None,
    sum_numbering: Numbering = Numbering.MARSEILLE,
    numbering: Numbering | None = None,
) -> Reading:
    """Shuffle the pack and lay a spread.

    A *seed* gives the same pictures for good, in every naming; *rng* repeats only within a release;
    with neither, the system's entropy is used. With *reversals*, each card has an even chance of
    lying upside down. *optional* fills the optional positions too. Neither changes any other card.
    A *significator* leaves the pack before the shuffle. A *language* with no *naming* names the
    cards too, and *numbering* moves Strength and Justice. The rest is as in :class:`Reading`.

    >>> len(draw("celtic-cross", seed="any text", significator="queen of cups"))
    10
    """
    spread, naming, language, keywords = choose_words(
        catalogue.find(spread), naming, numbering, language, keywords
    )
    switches = {"reversals": reversals, "majors_only": majors_only, "optional": optional}
    for name, switch in switches.items():
        if not isinstance(switch, bool):
            raise wrong_type(name, "true or false", switch)
    seed = _seed(seed, rng)
    chosen = find_significator(significator, naming)

    # The pictures are shuffled, in Marseille order, so that a naming cannot change them.
    pack = list(_PACK[:MAJORS] if majors_only or spread.majors_only else _PACK)
    if chosen and (aside := naming.numbering.convert(chosen, Numbering.MARSEILLE)) in pack:
        pack.remove(aside)
    count = sum(optional or not position.optional for position in spread.drawn)
    if count > len(pack):
        raise InvalidValueError(f"{len(pack)} cards cannot fill {count} positions")
    cards = chance.shuffled(pack, seed, "reading")[:count]
    turns = chance.digest(seed, "reversals") if reversals else 0

    return Reading(
        spread=spread,
        cards=tuple(Numbering.MARSEILLE.convert(card, naming.numbering) for card in cards),
        reversals=tuple(bool(turns >> index & 1) for index in range(count)),
        chosen=chosen,
        naming=naming,
        language=language,
        question=question,
        keywords=keywords,
        sum_numbering=sum_numbering,
    )


def card_of_the_day(
    user: chance.Seed,
    date: datetime.date | str | None = None,
    *,
    spread: Spread | str | None = None,
    reversals: bool = False,
    majors_only: bool = False,
    naming: Naming | str = BY_LANGUAGE,
    language: Language | str | None = None,
    keywords: Keywords | None = None,
    numbering: Numbering | None = None,
) -> Reading:
    """Return one card, or a whole *spread*, the same whenever this *user* asks on this *date*.

    *user* is a name or an id. *date* is a date, or text such as ``"2027-03-21"``; by default, today
    on this machine. A ``datetime`` stands for its own date, in its own time zone.
    """
    if isinstance(user, bool) or not isinstance(user, int | str):
        raise wrong_type("user", "an integer or text", user)
    if isinstance(user, str):  # Systems differ in how they store the accents of a name.
        user = unicodedata.normalize("NFC", user)
    return draw(
        catalogue.daily() if spread is None else spread,
        seed=chance.derive("card-of-the-day", _day(date).isoformat(), user),
        reversals=reversals,
        majors_only=majors_only,
        naming=naming,
        language=language,
        keywords=keywords,
        numbering=numbering,
    )


def _seed(seed: chance.Seed | None, rng: "Random | None") -> chance.Seed:
    if rng is None:
        return chance.fresh() if seed is None else seed
    if seed is not None:
        raise InvalidValueError("give a seed or an rng, not both")
    return chance.generator(rng).getrandbits(512)


def _day(date: datetime.date | str | None) -> datetime.date:
    if date is None:
        return datetime.date.today()
    if isinstance(date, datetime.date):
        return datetime.date(date.year, date.month, date.day)
    if not isinstance(date, str):
        raise wrong_type("date", "a datetime.date or text", date)
    try:
        return datetime.date.fromisoformat(date.strip())
    except ValueError:
        raise InvalidValueError(f"{quote(date)} is not a date: write as in 2027-03-21") from None
