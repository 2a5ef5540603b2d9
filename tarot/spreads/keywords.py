"""What the cards are taken to mean, in a few words each."""

import difflib
import functools
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Final, final

import attrs

from tarot._support import documents, files, json_data
from tarot.cards import SUIT_CARDS, Card, Rank, Suit
from tarot.errors import (
    FormatError,
    InvalidValueError,
    TarotError,
    UnknownNameError,
    clip,
    quote,
    wrong_type,
)
from tarot.names import Arcanum
from tarot.spreads.text import check_words, language_code, nearest, slug

LANGUAGES: Final = ("en", "fr", "it", "es", "de", "pt")

_KIND: Final = "table of keywords"
_MOST_WORDS: Final = 20
_LONGEST_WORD: Final = 100

_SUITS: Final = dict(zip(Suit, ("swords", "cups", "pentacles", "wands"), strict=True))
_RANKS: Final = dict(zip(Rank, (*range(1, 11), "page", "knight", "queen", "king"), strict=True))
_KEYS: Final[dict[Arcanum | Card | Suit, str]] = {
    **{arcanum: arcanum.value for arcanum in Arcanum},
    **{suit: _SUITS[suit] for suit in Suit},
    **{Card.of(s, r): f"{_SUITS[s]}-{_RANKS[r]}" for s in Suit for r in Rank},
}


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
            key = _key(subject)
            allowed = ("upright",) if key in _SUITS.values() else ("upright", "reversed")
            for side, listed in json_data.read_object(sides, key, (), allowed).items():
                with json_data.at(f"{key}.{side}"):
                    if (key, side) in words:
                        raise InvalidValueError("this is there twice")
                    words[key, side] = _read_words(listed, f"{key}.{side}")
        object.__setattr__(self, "_words", words)

    @classmethod
    def builtin(cls, language: str = "en") -> "Keywords":
        """Return the library's own, which are model-written.

        They are in English, French, Italian, Spanish, German and Portuguese. Any other language
        gets the English ones.
        """
        return _builtin(nearest(language_code(language), LANGUAGES))

    @classmethod
    def parse(cls, content: str | bytes) -> "Keywords":
        """Read keywords from TOML or JSON."""
        return from_data(documents.load(content, _KIND), "")

    @classmethod
    def read(cls, path: files.FilePath) -> "Keywords":
        """Read keywords from a TOML or JSON file."""
        return documents.read(path, _KIND, cls.parse)

    def of(self, picture: Arcanum | Card, *, reversed: bool = False) -> tuple[str, ...]:
        """Return the keywords of a major's picture or of a suit card; empty if there are none.

        A trump does not say which picture it bears: pass ``naming.arcanum(card) or card``.
        """
        if not isinstance(picture, Arcanum | Card):
            raise wrong_type("picture", "an Arcanum or a suit card", picture)
        if not isinstance(reversed, bool):
            raise wrong_type("reversed", "true or false", reversed)
        return self._words.get((_key(picture), "reversed" if reversed else "upright"), ())

    def themes(self, suit: Suit) -> tuple[str, ...]:
        """Return what a whole *suit* stands for."""
        if not isinstance(suit, Suit):
            raise wrong_type("suit", "a Suit", suit)
        return self._words.get((_SUITS[suit], "upright"), ())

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
    try:
        return Keywords(json_data.read_object(data, ""))
    except FormatError as error:
        inside = ".".join(part for part in (place, error.place) if part)
        raise FormatError(error.cause, inside) from None
    except TarotError as error:
        raise FormatError(str(error), place) from None


def _key(subject: object) -> str:
    if isinstance(subject, Card) and subject not in SUIT_CARDS:
        raise InvalidValueError(
            f"keywords follow the picture, and {subject} is a number: give an Arcanum"
        )
    if isinstance(subject, Arcanum | Card | Suit):
        return _KEYS[subject]
    key = slug(subject).removeprefix("the-") if isinstance(subject, str) else ""
    if key not in _KEYS.values():
        close = difflib.get_close_matches(clip(key), _KEYS.values(), n=1)
        hint = f"did you mean {close[0]!r}? " if close else ""
        raise UnknownNameError(
            f"unknown card {quote(subject)}: {hint}write as in high-priestess, cups-1 or cups-page"
        )
    return key


def _read_words(data: object, place: str) -> tuple[str, ...]:
    words = json_data.read_list(data, place)
    if len(words) > _MOST_WORDS:
        raise InvalidValueError(f"give at most {_MOST_WORDS} keywords, not {len(words)}")
    for index, word in enumerate(words):
        with json_data.at(f"{place}[{index}]"):
            check_words("a keyword", word, _LONGEST_WORD)
    return tuple(words)


@functools.cache
def _builtin(language: str) -> Keywords:
    return Keywords.read(Path(__file__).with_name("data") / "keywords" / f"{language}.toml")
