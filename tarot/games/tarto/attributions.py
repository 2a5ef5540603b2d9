"""The sign, the planet and the element that each card has in Tarto, and tables of them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final, TypeVar, final, overload

import attrs

from tarot._support.checks import as_tuple, check_fields
from tarot.cards import SUIT_CARDS, Card, Rank, Suit
from tarot.errors import InvalidValueError, clip, wrong_type
from tarot.messages import Phrase, Voice
from tarot.names import Arcanum, Element, Planet, Sign, correspondence

_Key = TypeVar("_Key", Arcanum, Card)


@attrs.frozen(kw_only=True)
class Attribution(Phrase):
    """What a :class:`Major` or a :class:`Minor` stands for. ``str`` gives it in words."""

    sign: Sign | None = None
    planet: Planet | None = None
    element: Element | None = None
    """A sign brings its own element, which need not be given."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        if self.sign is not None:
            if self.element not in (None, self.sign.element):
                raise InvalidValueError(
                    f"{self.sign} is a sign of {self.sign.element}, not of {self.element}"
                )
            object.__setattr__(self, "element", self.sign.element)

    def __str__(self) -> str:
        return self._in_words(Voice())

    def _words(self, say: Voice) -> list[str]:
        return [say.term(term).title() for term in (self.planet, self.sign or self.element) if term]

    def _in_words(self, say: Voice) -> str:
        if len(words := self._words(say)) < 2:
            return words[0] if words else say("nothing")
        planet, other = words
        if self.sign:
            return say("{planet} in {sign}", planet=planet, sign=other)
        return say("{planet} and {element}", planet=planet, element=other)

    def _shared_with(self, other: "Attribution", say: Voice) -> str:
        """Name the sign, planet or element that lets a minor go on a major."""
        if self.sign and self.sign is other.sign:
            return say("same sign, {name}", name=say.term(self.sign).title())
        if self.planet and self.planet is other.planet:
            return say("same planet, {name}", name=say.term(self.planet).title())
        return say("same element, {name}", name=say.term(self.element).title())

    def _arguments(self) -> str:
        given = {
            "planet": self.planet,
            "sign" if self.sign else "element": self.sign or self.element,
        }
        return "".join(f", {name}={term!r}" for name, term in given.items() if term)


@final
@attrs.frozen(repr=False)
class Major(Attribution):
    """What a major stands for. It is given by its picture, since decks number some differently."""

    arcanum: Arcanum

    def __repr__(self) -> str:
        return f"Major({self.arcanum!r}{self._arguments()})"


@final
@attrs.frozen(repr=False)
class Minor(Attribution):
    """What a suit card stands for."""

    card: Card

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        _check_minor(self.card)

    def __repr__(self) -> str:
        return f"Minor({self.card!r}{self._arguments()})"


def matches(minor: Minor, major: Major, *, elemental_majors: bool) -> bool:
    """Return whether *minor* goes on *major*."""
    if minor.sign is not None and minor.sign is major.sign:
        return True
    if minor.planet is not None and minor.planet is major.planet:
        return True
    # The element counts only for a card that has nothing else: an Ace or a Page.
    if minor.sign is None and minor.planet is None and minor.element is not None:
        return minor.element is major.element and (elemental_majors or major.sign is not None)
    return False


def _majors(majors: Iterable[Major]) -> tuple[Major, ...]:
    return as_tuple(majors)


def _minors(minors: Iterable[Minor]) -> tuple[Minor, ...]:
    return as_tuple(minors)


@final
@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Attributions:
    """What all 78 cards stand for. Index it by picture or by suit card, or iterate over it.

    Every card must be there once, in any order, and every minor must have a major to go on.

    >>> from tarot.games.tarto import ATTRIBUTIONS
    >>> ATTRIBUTIONS[Arcanum.EMPEROR]
    Major(Arcanum.EMPEROR, sign=Sign.ARIES)
    >>> print(ATTRIBUTIONS[Card.TWO_OF_CLUBS])
    Mars in Aries
    """

    majors: tuple[Major, ...] = attrs.field(converter=_majors)
    """The 22 pictures, kept in the order of :class:`~tarot.names.Arcanum`."""
    minors: tuple[Minor, ...] = attrs.field(converter=_minors)
    """The 56 suit cards, kept in pack order."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        _check_each_once("majors", [major.arcanum for major in self.majors], list(Arcanum))
        _check_each_once("minors", [minor.card for minor in self.minors], list(SUIT_CARDS))
        # Sorted, so that tables with the same entries are equal.
        object.__setattr__(self, "majors", tuple([self[arcanum] for arcanum in Arcanum]))
        object.__setattr__(self, "minors", tuple([self[card] for card in SUIT_CARDS]))
        for minor in self.minors:
            if not any(matches(minor, major, elemental_majors=False) for major in self.majors):
                raise InvalidValueError(
                    f"{minor.card} could never be played: it stands for {minor}, "
                    "and no major matches that"
                )

    @overload
    def __getitem__(self, key: Arcanum) -> Major: ...
    @overload
    def __getitem__(self, key: Card) -> Minor: ...
    def __getitem__(self, key: Arcanum | Card) -> Major | Minor:
        if isinstance(key, Arcanum):
            return next(major for major in self.majors if major.arcanum is key)
        if not isinstance(key, Card):
            raise wrong_type("the key", "an Arcanum or a suit card", key)
        _check_minor(key)
        return next(minor for minor in self.minors if minor.card is key)

    def __iter__(self) -> Iterator[Major | Minor]:
        return iter(self.majors + self.minors)

    def replace(self, *changes: Major | Minor) -> "Attributions":
        """Return a table in which *changes* take the place of the entries for the same cards."""
        for change in changes:
            if not isinstance(change, Major | Minor):
                raise wrong_type("each change", "a Major or a Minor", change)
        changed = {_key(change) for change in changes}
        entries = [*changes, *(entry for entry in self if _key(entry) not in changed)]
        return Attributions(
            majors=[entry for entry in entries if isinstance(entry, Major)],
            minors=[entry for entry in entries if isinstance(entry, Minor)],
        )

    def __repr__(self) -> str:
        return "<Attributions of 78 cards>"


def _key(entry: Major | Minor) -> Arcanum | Card:
    return entry.arcanum if isinstance(entry, Major) else entry.card


def _check_minor(card: Card) -> None:
    if card not in SUIT_CARDS:
        raise InvalidValueError(f"{card} is not a suit card: give a major as an Arcanum")


def _check_each_once(what: str, given: list[_Key], wanted: list[_Key]) -> None:
    times = Counter(given)
    faults = {
        "missing": [str(key) for key in wanted if not times[key]],
        "repeated": [str(key) for key in wanted if times[key] > 1],
    }
    if told := [f"{fault} {clip(' '.join(keys))}" for fault, keys in faults.items() if keys]:
        raise InvalidValueError(f"{what} must have each card once: {'; '.join(told)}")


# Mulcahy's examples put the Kings in the cardinal signs. The Golden Dawn has the Queens there, and
# the Kings in the fixed signs, so Kings and Queens are swapped. The rest is the Golden Dawn's.
_EXCHANGED: Final = {Rank.KING: Rank.QUEEN, Rank.QUEEN: Rank.KING}


def _major(arcanum: Arcanum) -> Major:
    found = correspondence(arcanum)
    return Major(arcanum, sign=found.sign, planet=found.planet, element=found.element)


def _minor(suit: Suit, rank: Rank) -> Minor:
    found = correspondence(Card.of(suit, _EXCHANGED.get(rank, rank)))
    return Minor(Card.of(suit, rank), sign=found.sign, planet=found.planet, element=found.element)


ATTRIBUTIONS: Final = Attributions(
    majors=map(_major, Arcanum), minors=(_minor(suit, rank) for suit in Suit for rank in Rank)
)
