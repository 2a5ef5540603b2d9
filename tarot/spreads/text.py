"""Text in several languages: titles and labels, language codes, and the built-in phrases."""

import datetime
import functools
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from types import UnionType
from typing import Any, Final, final

import attrs

from tarot._support.checks import describe_type
from tarot.errors import InvalidValueError, UnknownNameError, quote, unknown_name, wrong_type
from tarot.messages import invalid

DATA: Final = Path(__file__).with_name("data")
LANGUAGES: Final = ("en", "fr", "it", "es", "de", "pt")
"""The languages of the built-in texts."""
LONGEST_LABEL: Final = 200

_MOST_LANGUAGES: Final = 32
_LONGEST_PHRASE: Final = 500
_PLACEHOLDER: Final = re.compile(r"\{(\w+)\}")


@final
@attrs.frozen(init=False, repr=False)
class Text:
    """A title or a label. Plain text counts as English.

    >>> past = Text({"en": "Past", "fr": "Passé"})
    >>> past.get("fr-CA"), past.get("de"), str(past)
    ('Passé', 'Past', 'Past')
    """

    translations: tuple[tuple[str, str], ...]
    """Pairs of a language's code and the words in that language, sorted by code."""

    def __init__(self, words: str | Mapping[str, str]) -> None:
        if isinstance(words, str):
            words = {"en": words}
        if not isinstance(words, Mapping):
            raise wrong_type("a title or a label", "text, or text for each language", words)
        if not 0 < len(words) <= _MOST_LANGUAGES:
            raise invalid(
                "give 1 to {most} languages, not {count}", most=_MOST_LANGUAGES, count=len(words)
            )
        table = {
            language_code(language): check_words("a title or a label", text, LONGEST_LABEL)
            for language, text in words.items()
        }
        if len(table) < len(words):
            raise invalid("a language is there twice")
        self.__attrs_init__(tuple(sorted(table.items())))

    def get(self, language: str) -> str:
        """Return the words in *language*, or else in English, or else in the first language."""
        table = dict(self.translations)
        return table[nearest(language_code(language), table)]

    def to_data(self) -> str | dict[str, str]:
        """Return JSON values that the constructor takes."""
        table = dict(self.translations)
        return table["en"] if table.keys() == {"en"} else table

    def __str__(self) -> str:
        return self.get("en")

    def __repr__(self) -> str:
        return f"Text({self.to_data()!r})"


def as_text(words: Text | str | Mapping[str, str]) -> Text:
    """Return *words* as a :class:`Text`."""
    return words if isinstance(words, Text) else Text(words)


def in_six_languages(*words: str) -> Text:
    """Return a text from its *words* in each of :data:`LANGUAGES`, in order."""
    return Text(dict(zip(LANGUAGES, words, strict=True)))


def language_code(language: str) -> str:
    """Return a code such as ``fr`` or ``pt_BR`` in lower case, with hyphens."""
    check_argument("a language", language, str)
    code = language.strip().lower().replace("_", "-")
    if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{1,8}){0,3}", code):
        raise invalid("{code} is not a language's code, such as en, fr or it", code=quote(language))
    return code


def builtin_language(language: str) -> str:
    """Return the built-in language that a code such as ``pt-BR`` means, or raise."""
    if (code := language_code(language).partition("-")[0]) not in LANGUAGES:
        raise unknown_name("language", language, LANGUAGES)
    return code


def nearest(language: str, known: Collection[str] = LANGUAGES) -> str:
    """Choose among the *known* languages. For ``fr-ca``: fr-ca, fr, en, or else the first."""
    for choice in (language, language.partition("-")[0], "en"):
        if choice in known:
            return choice
    return min(known)


def builtin_table(folder: str, name: str) -> dict[str, Any]:
    """Return a built-in TOML file of texts, unchecked: the tests check these files."""
    return tomllib.loads((DATA / folder / f"{name}.toml").read_text("utf-8"))


@functools.cache
def builtin_phrases(language: str) -> Mapping[str, str]:
    """Return the phrases of a built-in language, under keys such as ``answer.yes``."""
    return dict(_flattened(builtin_table("phrases", language), ""))


def phrase(key: str, language: str, own: Mapping[str, str], **values: object) -> str:
    """Return the user's *own* phrase or else the built-in one, with *values* filled in."""
    template = own.get(key) or builtin_phrases(nearest(language)).get(key, "")
    return _PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), template)


def check_phrases(phrases: Mapping[str, object]) -> Mapping[str, str]:
    """Check a user's *phrases*, and flatten nested tables to keys such as ``answer.yes``."""
    check_argument("phrases", phrases, Mapping)
    table = dict(_flattened(phrases, ""))
    for key, words in table.items():
        if (english := builtin_phrases("en").get(key)) is None:
            raise UnknownNameError(
                f"unknown phrase {quote(key)}: the keys are those of Language.builtin().phrases"
            )
        if unknown := set(_PLACEHOLDER.findall(words)) - set(_PLACEHOLDER.findall(english)):
            raise InvalidValueError(
                f"the phrase {quote(key)} has no {{{min(unknown)}}}: in English it is {english!r}"
            )
    return table


def _flattened(table: Mapping[str, object], prefix: str) -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        key = f"{prefix}{name}"
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{key}.")
        else:
            yield key, check_words(f"the phrase {quote(key)}", value, _LONGEST_PHRASE)


def check_words(what: str, words: object, most: int) -> str:
    """Return *words*, checked to be text that is neither blank nor over *most* characters."""
    if not isinstance(words, str):
        raise wrong_type(what, "text", words)
    if not words.strip() or len(words) > most:
        raise InvalidValueError(f"{what} must have from 1 to {most} characters, not {quote(words)}")
    return words


def check_argument(name: str, value: object, kind: type | UnionType) -> None:
    """Raise unless the argument with this *name* is of this *kind*."""
    if not isinstance(value, kind):
        raise wrong_type(name, describe_type(kind), value)


def find_date(date: datetime.date | str | None) -> datetime.date | None:
    """Return the day of a date, a ``datetime``, or text such as ``2027-03-21``."""
    if date is None:
        return None
    if isinstance(date, datetime.date):
        return datetime.date(date.year, date.month, date.day)
    check_argument("date", date, datetime.date | str)
    try:
        return datetime.date.fromisoformat(date.strip())
    except ValueError:
        raise invalid("{date} is not a date: write as in 2027-03-21", date=quote(date)) from None


def slug(name: str) -> str:
    """Return a typed *name* as a key: in lower case, with hyphens between its words."""
    return "-".join(name.lower().replace("_", " ").split())
