"""Titles and labels, which may come in several languages."""

import re
from collections.abc import Collection, Mapping
from typing import Final, final

import attrs

from tarot.errors import InvalidValueError, quote, wrong_type

LONGEST_LABEL: Final = 200
MOST_LANGUAGES: Final = 32


@final
@attrs.frozen(init=False, repr=False)
class Text:
    """A title or a label. Plain text counts as English.

    >>> past = Text({"en": "Past", "fr": "Passé"})
    >>> past.get("fr-CA"), past.get("de"), str(past)
    ('Passé', 'Past', 'Past')
    """

    translations: tuple[tuple[str, str], ...]
    """Pairs of a language's code and the words, in the order of the codes."""

    def __init__(self, words: str | Mapping[str, str]) -> None:
        if isinstance(words, str):
            words = {"en": words}
        if not isinstance(words, Mapping):
            raise wrong_type("a title or a label", "text, or text for each language", words)
        if not 0 < len(words) <= MOST_LANGUAGES:
            raise InvalidValueError(f"give 1 to {MOST_LANGUAGES} languages, not {len(words)}")
        table = {language_code(language): text for language, text in words.items()}
        if len(table) < len(words):
            raise InvalidValueError("a language is there twice")
        for text in table.values():
            check_words("a title or a label", text, LONGEST_LABEL)
        object.__setattr__(self, "translations", tuple(sorted(table.items())))

    def get(self, language: str) -> str:
        """Return the words in *language*; failing that in English, or in the first there is."""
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


def language_code(language: str) -> str:
    """Return a code such as ``fr`` or ``pt_BR`` in lower case, with hyphens."""
    if not isinstance(language, str):
        raise wrong_type("a language", "text", language)
    code = language.strip().lower().replace("_", "-")
    if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{1,8}){0,3}", code):
        raise InvalidValueError(f"{quote(language)} is not a language's code, such as en, fr or it")
    return code


def nearest(language: str, known: Collection[str]) -> str:
    """Return the one of the *known* languages that best stands in for *language*."""
    for choice in (language, language.partition("-")[0], "en"):
        if choice in known:
            return choice
    return min(known)


def check_words(what: str, words: str, most: int) -> None:
    """Raise unless *words* are text, neither blank nor longer than *most* characters."""
    if not isinstance(words, str):
        raise wrong_type(what, "text", words)
    if not words.strip() or len(words) > most:
        raise InvalidValueError(f"{what} must have from 1 to {most} characters, not {quote(words)}")


def slug(name: str) -> str:
    """Return a typed *name* as a key: in lower case, with hyphens between its words."""
    return "-".join(name.lower().replace("_", " ").split())
