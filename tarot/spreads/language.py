"""All the words of a reading in one language, as data that a user can supply."""

import functools
from collections.abc import Mapping
from typing import Final, NamedTuple, final

import attrs

from tarot import names
from tarot._support import documents, files, json_data
from tarot._support.checks import check_fields
from tarot.cards import SUIT_CARDS
from tarot.errors import InvalidValueError, quote, unknown_name, wrong_type
from tarot.names import Arcanum, Naming, Numbering, Wording
from tarot.spreads import catalogue, keywords
from tarot.spreads.ahead import week_ahead, year_ahead
from tarot.spreads.keywords import Keywords
from tarot.spreads.spread import Spread, has_room
from tarot.spreads.text import LONGEST_LABEL, Text, check_words, language_code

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
_VERSION: Final = 1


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
        """The library's labels that it lacks, then the cards that it has no keywords for."""
        labels = (str(text) for text in _texts() if str(text) not in self.labels)
        bare = (
            str(card) if isinstance(card, Arcanum) else names.RWS.name(card)
            for card in (*Arcanum, *SUIT_CARDS)
            if not (self.keywords.of(card) and self.keywords.of(card, reversed=True))
        )
        return tuple(dict.fromkeys((*labels, *bare)))

    @classmethod
    def builtin(cls, code: str = "en") -> "Language":
        """Return one of the library's six, to start your own from."""
        if (code := language_code(code).partition("-")[0]) not in keywords.LANGUAGES:
            raise unknown_name("language", code, keywords.LANGUAGES)
        naming = names.for_language(code)
        wording = attrs.evolve(naming.wording, reversal_words=(REVERSED.get(code),))
        return cls(
            naming=attrs.evolve(naming, key=code, wording=wording),
            keywords=Keywords.builtin(code),
            labels={str(text): text.get(code) for text in _texts()},
        )

    @classmethod
    def parse(cls, content: str | bytes) -> "Language":
        """Read a language from TOML or JSON."""
        data = json_data.read_object(documents.load(content, _KIND), "")
        json_data.check_header({"format": "tarot-language", "version": 1} | data, _KIND, _VERSION)
        optional = ("format", "version", "numbering", "keywords", "labels")
        entries = json_data.read_object(data, "", ("code", "reversed", "names"), optional)
        with json_data.at("code"):
            code = language_code(entries["code"])
        wording = json_data.from_data(Wording, entries["names"], "names")
        typed = entries["reversed"]
        with json_data.at("reversed"):
            words = [typed] if isinstance(typed, str) else json_data.read_list(typed, "reversed")
            wording = attrs.evolve(wording, language=code, reversal_words=tuple(words))
        numbering = json_data.from_data(Numbering, entries.get("numbering", "rws"), "numbering")
        with json_data.at("names"):
            naming = Naming(key=code, wording=wording, numbering=numbering)
        meanings = keywords.from_data(entries.get("keywords", {}), "keywords")
        with json_data.at("labels"):
            labels = _labels(entries.get("labels", {}))
        with json_data.at("reversed"):
            return cls(naming=naming, keywords=meanings, labels=labels)

    @classmethod
    def read(cls, path: files.FilePath) -> "Language":
        """Read a language from a TOML or JSON file."""
        return documents.read(path, _KIND, cls.parse)

    def to_json(self) -> str:
        """Return JSON that :meth:`parse` reads."""
        wording = json_data.to_data(self.naming.wording)
        data = {
            "format": "tarot-language",
            "version": _VERSION,
            "code": wording.pop("language"),
            "reversed": wording.pop("reversal_words"),
            "numbering": self.naming.numbering.value,
            "names": wording,
            "labels": self.labels,
            "keywords": self.keywords.to_data(),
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
    return tuple(
        text
        for spread in spreads
        for text in (spread.title, *(place.label for place in (*spread.positions, spread.aside)))
    )


class Settled(NamedTuple):
    """What a reading keeps of a language, so that it opens without the language's file."""

    spread: Spread
    naming: Naming
    language: str
    keywords: Keywords


def choose_words(
    spread: Spread,
    naming: Naming | str,
    numbering: Numbering | None,
    language: Language | str | None,
    meanings: Keywords | None,
) -> Settled:
    """Settle the arguments that choose a reading's words."""
    if not isinstance(numbering, Numbering | None):
        raise wrong_type("numbering", "a Numbering or None", numbering)
    if not isinstance(meanings := Keywords() if meanings is None else meanings, Keywords):
        raise wrong_type("keywords", "a Keywords", meanings)
    if isinstance(language, Language):
        naming, code = _naming_in(language, naming), language.code
        spread, meanings = _spread_in(language, spread), language.keywords | meanings
    elif language is None:
        naming = names.RWS if naming is BY_LANGUAGE else find_naming(naming)
        code = naming.language
    else:
        code = language_code(language)
        naming = names.for_language(code) if naming is BY_LANGUAGE else find_naming(naming)
    if numbering is not None:
        naming = attrs.evolve(naming, numbering=numbering)
    return Settled(spread, naming, code, meanings)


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
        words = language.labels.get(str(text))
        return text if words is None else Text(dict(text.translations) | {language.code: words})

    places = [attrs.evolve(place, label=added(place.label)) for place in spread.positions]
    if (aside := spread.aside) not in spread.positions and has_room(spread):
        places.append(attrs.evolve(aside, label=added(aside.label)))
    return attrs.evolve(spread, title=added(spread.title), positions=places)
