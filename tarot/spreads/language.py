"""All the words of a reading in one language, as data that a user can supply."""

import functools
import re
from collections.abc import Mapping
from typing import Final, NamedTuple, final

import attrs

from tarot import names
from tarot._support import documents, files, json_data
from tarot._support.checks import check_fields
from tarot.cards import SUIT_CARDS
from tarot.errors import InvalidValueError, UnknownNameError, quote, wrong_type
from tarot.names import Arcanum, Naming, Numbering, Wording
from tarot.spreads import catalogue, keywords, meanings, phrases
from tarot.spreads.ahead import week_ahead, year_ahead
from tarot.spreads.card_tables import card_key
from tarot.spreads.keywords import Keywords
from tarot.spreads.meanings import Meanings
from tarot.spreads.spread import Position, Spread, has_room
from tarot.spreads.text import (
    LANGUAGES,
    LONGEST_LABEL,
    Text,
    builtin_language,
    check_words,
    language_code,
)

REVERSED: Final = Text(
    {
        "en": "reversed",
        "fr": "à l'envers",
        "it": "al rovescio",
        "es": "invertida",
        "de": "umgekehrt",
        "pt": "invertida",
    }
)

BY_LANGUAGE: Final = attrs.evolve(names.RWS)
"""The default naming: RWS, in the reading's language. It is told from a chosen RWS by identity."""

_KIND: Final = "language"
_VERSION: Final = 2


def _labels(labels: Mapping[str, str]) -> Mapping[str, str]:
    if not isinstance(labels, Mapping):
        raise wrong_type("labels", "a mapping from English to the language", labels)
    for english, words in labels.items():
        check_words("an English label", english, LONGEST_LABEL)
        check_words(f"the label for {quote(english)}", words, LONGEST_LABEL)
    return dict(labels)


@final
@attrs.frozen(kw_only=True, repr=False)
class Language:
    """A language of your own for readings. Give it as ``language=``, in place of a code.

    What it lacks stays English, and is listed in :attr:`missing`.
    """

    naming: Naming
    """The cards' names. Its wording has the language's code and its words for "reversed"."""
    keywords: Keywords = attrs.field(factory=Keywords)
    """What the cards are taken to mean."""
    labels: Mapping[str, str] = attrs.field(factory=dict, converter=_labels, hash=False)
    """The titles of spreads and the labels of positions, each under its English."""
    meanings: Meanings = attrs.field(factory=Meanings)
    """The cards' sentences."""
    phrases: Mapping[str, str] = attrs.field(factory=dict, converter=phrases.checked, hash=False)
    """What the positions ask and the summary says, under keys such as ``"answer.yes"``."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        if not self.naming.wording.reversal_words:
            raise InvalidValueError('a language needs a word for "reversed"')
        language_code(self.naming.language)

    @property
    def code(self) -> str:
        """Its code, such as ``"nl"``."""
        return language_code(self.naming.language)

    @property
    def missing(self) -> tuple[str, ...]:
        """What it lacks: labels, the cards with no keywords, then keys of meanings and phrases."""
        labels = (str(text) for text in _texts() if str(text) not in self.labels)
        bare = (
            str(card) if isinstance(card, Arcanum) else names.RWS.name(card)
            for card in (*Arcanum, *SUIT_CARDS)
            if not (self.keywords.of(card) and self.keywords.of(card, reversed=True))
        )
        unexplained = (
            f"meanings.{card_key(card)}"
            for card in (*Arcanum, *SUIT_CARDS)
            if not all(
                self.meanings.of(card, reversed=upside_down, topic=topic)
                for upside_down in (False, True)
                for topic in meanings.TOPICS
            )
        )
        unsaid = (f"phrases.{key}" for key in phrases.builtin("en") if key not in self.phrases)
        return tuple(dict.fromkeys((*labels, *bare, *unexplained, *unsaid)))

    @classmethod
    def builtin(cls, code: str = "en") -> "Language":
        """Return one of the library's six, to start your own from."""
        naming = names.for_language(code := builtin_language(code))
        wording = attrs.evolve(naming.wording, reversal_words=(REVERSED.get(code),))
        return cls(
            naming=attrs.evolve(naming, key=code, wording=wording),
            keywords=Keywords.builtin(code),
            labels={str(text): text.get(code) for text in _texts()},
            meanings=Meanings.builtin(code),
            phrases=phrases.builtin(code),
        )

    @classmethod
    def parse(cls, content: str | bytes) -> "Language":
        """Read a language from TOML or JSON."""
        data = json_data.read_object(documents.load(content, _KIND), "")
        json_data.check_header({"format": "tarot-language", "version": 1} | data, _KIND, _VERSION)
        optional = ("format", "version", "numbering", "keywords", "labels", "meanings", "phrases")
        entries = json_data.read_object(data, "", ("code", "reversed", "names"), optional)
        with json_data.at("code"):
            code = language_code(entries["code"])
        wording = json_data.from_data(Wording, entries["names"], "names")
        typed = entries["reversed"]
        with json_data.at("reversed"):
            words = [typed] if isinstance(typed, str) else typed
            words = json_data.from_data(tuple[str, ...], words, "reversed")
            wording = attrs.evolve(wording, language=code, reversal_words=tuple(words))
        numbering = json_data.from_data(Numbering, entries.get("numbering", "rws"), "numbering")
        with json_data.at("names"):
            naming = Naming(key=code, wording=wording, numbering=numbering)
        own = keywords.from_data(entries.get("keywords", {}), "keywords")
        texts = meanings.from_data(entries.get("meanings", {}), "meanings")
        with json_data.at("phrases"):
            sentences = phrases.checked(entries.get("phrases", {}))
        with json_data.at("labels"):
            labels = _labels(entries.get("labels", {}))
        with json_data.at("reversed"):
            return cls(
                naming=naming, keywords=own, labels=labels, meanings=texts, phrases=sentences
            )

    @classmethod
    def read(cls, path: files.FilePath) -> "Language":
        """Read a language from a TOML or JSON file."""
        return documents.read(path, _KIND, cls.parse)

    def to_json(self) -> str:
        """Return JSON that :meth:`parse` reads."""
        wording = json_data.to_data(self.naming.wording)
        added = {"phrases": self.phrases, "meanings": self.meanings.to_data()}
        data = {
            "format": "tarot-language",
            "version": _VERSION if any(added.values()) else 1,
            "code": wording.pop("language"),
            "reversed": wording.pop("reversal_words"),
            "numbering": self.naming.numbering.value,
            "names": wording,
            "labels": self.labels,
            "keywords": self.keywords.to_data(),
            **{key: value for key, value in added.items() if value},
        }
        return files.dump_json(data) + "\n"

    def __repr__(self) -> str:
        return f"<Language {self.code!r}>"


@functools.cache
def _texts() -> tuple[Text, ...]:
    """Return every title and label that the library has."""
    spreads = (
        *map(catalogue.get, catalogue.names()),
        catalogue.daily(),
        year_ahead(),
        week_ahead(),
    )
    texts = (
        text
        for spread in spreads
        for text in (spread.title, *(place.label for place in (*spread.positions, spread.aside)))
    )
    return (*texts, catalogue.NUMBERED_TITLE, catalogue.NUMBERED_LABEL)


class Settled(NamedTuple):
    """What a reading keeps of a language, so that it opens without the language's file."""

    spread: Spread
    naming: Naming
    language: str
    keywords: Keywords
    meanings: Meanings
    phrases: Mapping[str, str]


def choose_words(
    spread: Spread,
    naming: Naming | str,
    numbering: Numbering | None,
    language: Language | str | None,
    own: Keywords | None,
    texts: Meanings | None,
) -> Settled:
    """Settle the arguments that choose a reading's words."""
    if not isinstance(numbering, Numbering | None):
        raise wrong_type("numbering", "a Numbering or None", numbering)
    if not isinstance(own := keywords.NONE if own is None else own, Keywords):
        raise wrong_type("keywords", "a Keywords", own)
    if not isinstance(texts, Meanings | None):
        raise wrong_type("meanings", "a Meanings", texts)
    own, texts = (own, meanings.NONE) if texts is None else (texts.keywords | own, texts)
    sentences = {}
    if isinstance(language, Language):
        naming, code = _naming_in(language, naming), language.code
        spread, sentences = (
            _spread_in(language, spread),
            phrases.needed(language.phrases, spread.name),
        )
        own, texts = language.meanings.keywords | language.keywords | own, language.meanings | texts
    elif language is None:
        naming = names.RWS if naming is BY_LANGUAGE else find_naming(naming)
        code = naming.language
    else:
        code = language_code(language)
        naming = names.for_language(code) if naming is BY_LANGUAGE else find_naming(naming)
        check_spoken(code, spread, naming)
    if numbering is not None:
        naming = attrs.evolve(naming, numbering=numbering)
    return Settled(spread, naming, code, own, texts, sentences)


def check_spoken(code: str, spread: Spread, naming: Naming) -> None:
    """Raise unless the library, or a user's own *spread* or *naming*, has words in a language."""
    if (spoken := code.partition("-")[0]) in LANGUAGES:
        return
    texts = (spread.title, *(position.label for position in spread.positions))
    own = (language_code(naming.language), *(c for text in texts for c, _ in text.translations))
    if spoken not in (each.partition("-")[0] for each in own):
        raise UnknownNameError(
            f"unknown language {quote(code)}: choose from {', '.join(LANGUAGES)}, "
            "or give a language of your own"
        )


def find_naming(naming: Naming | str) -> Naming:
    """Return *naming*, looking it up if it is a key."""
    if not isinstance(naming, Naming | str):
        raise wrong_type("naming", "a Naming or the key of one", naming)
    return names.get(naming) if isinstance(naming, str) else naming


def _naming_in(language: Language, naming: Naming | str) -> Naming:
    if naming is BY_LANGUAGE:
        return language.naming
    naming, words = find_naming(naming), language.naming.wording.reversal_words
    wording = attrs.evolve(naming.wording, language=language.code, reversal_words=words)
    return attrs.evolve(naming, wording=wording)


def _spread_in(language: Language, spread: Spread) -> Spread:
    def added(text: Text) -> Text:
        words = _translated(str(text), language.labels)
        return text if words is None else Text(dict(text.translations) | {language.code: words})

    def in_it(place: Position) -> Position:
        return attrs.evolve(place, label=added(place.label), asks=place.asks and added(place.asks))

    places = list(map(in_it, spread.positions))
    if (aside := spread.aside) not in spread.positions and has_room(spread):
        places.append(in_it(aside))
    return attrs.evolve(spread, title=added(spread.title), positions=places)


def _translated(english: str, labels: Mapping[str, str]) -> str | None:
    """Return the translation of a label, or else of its form with # in place of its number."""
    if english in labels or (number := re.search("[0-9]+", english)) is None:
        return labels.get(english)
    form = labels.get(english.replace(number[0], "#", 1))
    return form and form.replace("#", number[0])
