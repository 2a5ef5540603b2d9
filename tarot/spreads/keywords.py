"""What the cards are taken to mean, in a few words each."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any, Final, final

import attrs

from tarot._support import documents, files, json_data
from tarot.cards import Card, Suit
from tarot.errors import FormatError, InvalidValueError, wrong_type
from tarot.names import Arcanum
from tarot.spreads import card_tables
from tarot.spreads.card_tables import KEYWORDS, SIDES, SUITS, card_key
from tarot.spreads.text import builtin_language, check_words, own_data

_KIND: Final = "table of keywords"
_MOST_WORDS: Final = 20
_LONGEST_WORD: Final = 100


@final
@attrs.frozen(init=False, repr=False)
class Keywords:
    """Keywords for some or all of the cards, keyed on the picture and not on the number.

    *table* is shaped as a keywords file is. A key may also be an :class:`~tarot.names.Arcanum`,
    a suit card or a :class:`~tarot.Suit`. ``first | second`` lays the second over the first.

    >>> mine = Keywords({"tower": {"upright": ["a clean slate"]}})
    >>> (Keywords.builtin("en") | mine).of(Arcanum.TOWER)
    ('a clean slate',)
    """

    _words: dict[tuple[str, str], tuple[str, ...]] = attrs.field(hash=False)

    def __init__(self, table: Mapping[Any, Mapping[str, Sequence[str]]] | None = None) -> None:
        if not isinstance(table, Mapping | None):
            raise wrong_type("keywords", "a mapping", table)
        words: dict[tuple[str, str], tuple[str, ...]] = {}
        for subject, sides in (table or {}).items():
            key = card_key(subject)
            allowed = ("upright",) if key in SUITS.values() else SIDES
            for side, listed in json_data.read_object(sides, key, (), allowed).items():
                with json_data.at(f"{key}.{side}"):
                    if (key, side) in words:
                        raise InvalidValueError("this is there twice")
                    words[key, side] = read_words(listed, f"{key}.{side}")
        object.__setattr__(self, "_words", words)

    @classmethod
    def builtin(cls, language: str = "en") -> "Keywords":
        """Return the library's own, which are model-written, in one of its six languages."""
        return _builtin(builtin_language(language))

    @classmethod
    def parse(cls, content: str | bytes) -> "Keywords":
        """Read keywords from TOML or JSON: a table for each card, or a data set's list of cards."""
        data: object = documents.load(content, _KIND)
        if (listed := card_tables.from_list(data)) is not None:
            data = table = {
                key: {side: found[KEYWORDS] for side, found in sides.items() if KEYWORDS in found}
                for key, sides in listed.items()
            }
            if not any(table.values()):
                raise FormatError('no card has "keywords": read sentences as meanings instead')
        return from_data(data, "")

    @classmethod
    def read(cls, path: files.FilePath) -> "Keywords":
        """Read keywords from a TOML or JSON file."""
        return documents.read(path, _KIND, cls.parse)

    def of(self, picture: Arcanum | Card, *, reversed: bool = False) -> tuple[str, ...]:
        """Return the keywords of a major's picture or of a suit card; empty if there are none.

        A trump does not say which picture it bears: pass ``naming.arcanum(card) or card``.
        """
        return self._words.get(find_side(picture, reversed), ())

    def themes(self, suit: Suit) -> tuple[str, ...]:
        """Return what a whole *suit* stands for."""
        if not isinstance(suit, Suit):
            raise wrong_type("suit", "a Suit", suit)
        return self._words.get((SUITS[suit], "upright"), ())

    def to_data(self) -> dict[str, dict[str, list[str]]]:
        """Return JSON values that the constructor takes."""
        table: dict[str, dict[str, list[str]]] = {}
        for (key, side), words in self._words.items():
            table.setdefault(key, {})[side] = list(words)
        return table

    def __or__(self, other: "Keywords") -> "Keywords":
        if not isinstance(other, Keywords):
            return NotImplemented
        both = Keywords()
        both._words.update(self._words | other._words)
        return both

    def __repr__(self) -> str:
        return f"<Keywords for {len(self.to_data())} cards and suits>"


def from_data(data: object, place: str) -> Keywords:
    """Invert :meth:`Keywords.to_data`."""
    with card_tables.inside(place):
        return Keywords(json_data.read_object(data, ""))


def find_side(picture: Arcanum | Card, upside_down: bool) -> tuple[str, str]:
    """Return the keys of a card and of its way up."""
    if not isinstance(picture, Arcanum | Card):
        raise wrong_type("picture", "an Arcanum or a suit card", picture)
    if not isinstance(upside_down, bool):
        raise wrong_type("reversed", "true or false", upside_down)
    return card_key(picture), SIDES[upside_down]


def read_words(data: object, place: str) -> tuple[str, ...]:
    """Return a list of keywords, checked."""
    words = json_data.from_data(tuple[str, ...], data, place)
    if len(words) > _MOST_WORDS:
        raise InvalidValueError(f"give at most {_MOST_WORDS} keywords, not {len(words)}")
    for index, word in enumerate(words):
        with json_data.at(f"{place}[{index}]"):
            check_words("a keyword", word, _LONGEST_WORD)
    return tuple(words)


@functools.cache
def _builtin(language: str) -> Keywords:
    return Keywords(own_data("keywords", language))


NONE: Final = Keywords()
