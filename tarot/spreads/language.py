"""A user's own language, and the choice of all the words that one reading uses."""

import functools
import re
from collections.abc import Mapping
from typing import Final, NamedTuple, final

import attrs

from tarot import names
from tarot._support import documents, files, json_data
from tarot._support.checks import check_fields
from tarot.cards import SUIT_CARDS, Card
from tarot.errors import UnknownNameError, quote, unknown_name, wrong_type
from tarot.messages import invalid
from tarot.names import Arcanum, Naming, Numbering, Wording
from tarot.spreads import spread as layouts
from tarot.spreads.meanings import (
    GENERAL,
    NO_KEYWORDS,
    NO_MEANINGS,
    TOPICS,
    Keywords,
    Meanings,
    card_key,
    read_table,
    topic_key,
)
from tarot.spreads.spread import Position, Spread
from tarot.spreads.text import (
    LANGUAGES,
    LONGEST_LABEL,
    Text,
    builtin_language,
    builtin_phrases,
    check_argument,
    check_phrases,
    check_words,
    in_six_languages,
    language_code,
    nearest,
    phrase,
)

_VERSION: Final = 2
_REVERSED: Final = in_six_languages(
    "reversed", "à l'envers", "al rovescio", "invertida", "umgekehrt", "invertida"
)


def _check_labels(labels: Mapping[str, object]) -> Mapping[str, str]:
    if not isinstance(labels, Mapping):
        raise wrong_type("labels", "a mapping from English to the language", labels)
    checked = {}
    for english, words in labels.items():
        check_words("an English label", english, LONGEST_LABEL)
        checked[english] = check_words(f"the label for {quote(english)}", words, LONGEST_LABEL)
    return checked


@final
@attrs.frozen(kw_only=True, repr=False)
class Language:
    """A language of your own for readings. Give it as ``language=``, in place of a code.

    Anything that it lacks stays in English, and is listed in :attr:`missing`.
    """

    naming: Naming
    """The cards' names. Its wording has the language's code and its words for "reversed"."""
    keywords: Keywords = attrs.field(factory=Keywords)
    """The cards' keywords."""
    labels: Mapping[str, str] = attrs.field(factory=dict, converter=_check_labels, hash=False)
    """The titles of spreads and the labels of positions, keyed by their English text."""
    meanings: Meanings = attrs.field(factory=Meanings)
    """The cards' sentences."""
    phrases: Mapping[str, str] = attrs.field(factory=dict, converter=check_phrases, hash=False)
    """The positions' questions and the summary's sentences, under keys such as ``"answer.yes"``."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        if not self.naming.wording.reversal_words:
            raise invalid('a language needs a word for "reversed"')
        language_code(self.naming.language)

    @property
    def code(self) -> str:
        """Its code, such as ``"nl"``."""
        return language_code(self.naming.language)

    @property
    def missing(self) -> tuple[str, ...]:
        """What it lacks: labels, then cards with no keywords, then keys of meanings and phrases."""
        labels = (str(text) for text in _builtin_labels() if str(text) not in self.labels)
        no_keywords = (
            str(card) if isinstance(card, Arcanum) else names.RWS.name(card)
            for card in (*Arcanum, *SUIT_CARDS)
            if not (self.keywords.of(card) and self.keywords.of(card, reversed=True))
        )
        no_meanings = (
            f"meanings.{card_key(card)}"
            for card in (*Arcanum, *SUIT_CARDS)
            if not all(
                self.meanings.of(card, reversed=upside_down, topic=topic)
                for upside_down in (False, True)
                for topic in TOPICS
            )
        )
        no_phrase = (f"phrases.{key}" for key in builtin_phrases("en") if key not in self.phrases)
        return tuple(dict.fromkeys((*labels, *no_keywords, *no_meanings, *no_phrase)))

    @classmethod
    def builtin(cls, code: str = "en") -> "Language":
        """Return one of the six built-in languages, as a start for your own."""
        naming = names.for_language(code := builtin_language(code))
        wording = attrs.evolve(naming.wording, reversal_words=(_REVERSED.get(code),))
        return cls(
            naming=attrs.evolve(naming, key=code, wording=wording),
            keywords=Keywords.builtin(code),
            labels={str(text): text.get(code) for text in _builtin_labels()},
            meanings=Meanings.builtin(code),
            phrases=builtin_phrases(code),
        )

    @classmethod
    def parse(cls, content: str | bytes) -> "Language":
        """Read a language from TOML or JSON."""
        data = json_data.read_object(documents.load(content, "language"), "")
        json_data.check_header(
            {"format": "tarot-language", "version": 1} | data, "language", _VERSION
        )
        optional = ("format", "version", "numbering", "keywords", "labels", "meanings", "phrases")
        entries = json_data.read_object(data, "", ("code", "reversed", "names"), optional)
        with json_data.at("code"):
            code = language_code(json_data.from_data(str, entries["code"], "code"))
        wording = json_data.from_data(Wording, entries["names"], "names")
        typed = entries["reversed"]
        with json_data.at("reversed"):
            listed = [typed] if isinstance(typed, str) else typed
            words = json_data.from_data(tuple[str, ...], listed, "reversed")
            wording = attrs.evolve(wording, language=code, reversal_words=words)
        numbering = json_data.from_data(Numbering, entries.get("numbering", "rws"), "numbering")
        with json_data.at("names"):
            naming = Naming(key=code, wording=wording, numbering=numbering)
        own = read_table(Keywords(), entries.get("keywords", {}), "keywords")
        texts = read_table(Meanings(), entries.get("meanings", {}), "meanings")
        with json_data.at("phrases"):
            sentences = check_phrases(json_data.read_object(entries.get("phrases", {}), ""))
        with json_data.at("labels"):
            labels = _check_labels(json_data.read_object(entries.get("labels", {}), ""))
        with json_data.at("reversed"):
            return cls(
                naming=naming, keywords=own, labels=labels, meanings=texts, phrases=sentences
            )

    @classmethod
    def read(cls, path: files.FilePath) -> "Language":
        """Read a language from a TOML or JSON file."""
        return documents.read(path, "language", cls.parse)

    def to_json(self) -> str:
        """Return JSON that :meth:`parse` reads."""
        wording = json_data.to_object(self.naming.wording)
        data = {
            "format": "tarot-language",
            "version": _VERSION,
            "code": wording.pop("language"),
            "reversed": wording.pop("reversal_words"),
            "numbering": self.naming.numbering.value,
            "names": wording,
            "labels": self.labels,
            "keywords": self.keywords.to_data(),
            "phrases": self.phrases,
            "meanings": self.meanings.to_data(),
        }
        return files.dump_json(data) + "\n"

    def __repr__(self) -> str:
        return f"<Language {self.code!r}>"


@functools.cache
def _builtin_labels() -> tuple[Text, ...]:
    """Return every built-in title and label."""
    named = map(layouts.get, layouts.names())
    texts: list[Text] = []
    for spread in (*named, layouts.daily(), layouts.year_ahead(), layouts.week_ahead()):
        texts += (spread.title, *(place.label for place in (*spread.positions, spread.aside)))
    return (*texts, layouts.NUMBERED_TITLE, layouts.NUMBERED_LABEL)


class Words(NamedTuple):
    """The fields of a reading that give its words. A built-in text loads when it is first needed.

    *keywords*, *meanings* and *phrases* are the user's own, which win over the built-in ones. They
    are saved with the reading, so that it opens without the files that they came from.
    """

    spread: Spread
    naming: Naming
    language: str
    keywords: Keywords = NO_KEYWORDS
    meanings: Meanings = NO_MEANINGS
    phrases: Mapping[str, str] = {}

    @property
    def reversed_word(self) -> str:
        """The word for "reversed"."""
        own = self.naming.wording.reversal_words
        if own and language_code(self.naming.language) == self.language:
            return own[0]
        return _REVERSED.get(self.language)

    @property
    def topics(self) -> tuple[str, ...]:
        """The built-in topics, then the user's."""
        return tuple(dict.fromkeys((*TOPICS, *self.meanings.topics)))

    def find_topic(self, typed: str) -> str:
        """Return the one of :attr:`topics` that was typed, or raise."""
        if (topic := topic_key(typed)) not in TOPICS and topic not in self.topics:
            raise unknown_name("topic", typed, self.topics)
        return topic

    def meaning(self, picture: Arcanum | Card, upside_down: bool, topic: str) -> str:
        """Return a card's meaning on *topic*, or its general meaning if it has none on that."""
        topic = self.find_topic(topic)
        if own := self.meanings.of(picture, reversed=upside_down, topic=topic):
            return own
        if topic not in TOPICS:
            return self.meaning(picture, upside_down, GENERAL)
        builtin = Meanings.builtin(nearest(self.language))
        return builtin.of(picture, reversed=upside_down, topic=topic)

    def say(self, key: str, **values: object) -> str:
        """Return the phrase with this *key*, with *values* filled in."""
        return phrase(key, self.language, self.phrases, **values)


def choose_words(
    spread: Spread,
    naming: Naming | str | None,
    numbering: Numbering | None,
    language: Language | str | None,
    keywords: Keywords | None,
    meanings: Meanings | None,
) -> Words:
    """Check and combine the arguments of ``draw`` that choose a reading's words."""
    check_argument("numbering", numbering, Numbering | None)
    check_argument("keywords", keywords, Keywords | None)
    check_argument("meanings", meanings, Meanings | None)
    keywords, phrases = keywords or NO_KEYWORDS, {}
    if meanings is not None:
        keywords = meanings.keywords | keywords
    meanings = meanings or NO_MEANINGS
    if isinstance(language, Language):
        naming, code = _naming_in(language, naming), language.code
        spread, phrases = _spread_in(language, spread), _phrases_for(spread, language.phrases)
        keywords = language.meanings.keywords | language.keywords | keywords
        meanings = language.meanings | meanings
    elif language is None:
        naming = names.RWS if naming is None else find_naming(naming)
        code = naming.language
    else:
        code = language_code(language)
        naming = names.for_language(code) if naming is None else find_naming(naming)
        check_spoken(code, spread, naming)
    if numbering is not None:
        naming = attrs.evolve(naming, numbering=numbering)
    return Words(spread, naming, code, keywords, meanings, phrases)


def check_spoken(code: str, spread: Spread, naming: Naming) -> None:
    """Raise unless a language is built in, or the user's *spread* or *naming* has words in it."""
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
    check_argument("naming", naming, Naming | str)
    return names.get(naming) if isinstance(naming, str) else naming


def _naming_in(language: Language, naming: Naming | str | None) -> Naming:
    if naming is None:
        return language.naming
    naming, words = find_naming(naming), language.naming.wording.reversal_words
    wording = attrs.evolve(naming.wording, language=language.code, reversal_words=words)
    return attrs.evolve(naming, wording=wording)


def _phrases_for(spread: Spread, phrases: Mapping[str, str]) -> dict[str, str]:
    """Return *phrases* without the questions of other spreads."""
    own = f"asks.{spread.name}."
    return {k: v for k, v in phrases.items() if k.startswith(own) or not k.startswith("asks.")}


def _spread_in(language: Language, spread: Spread) -> Spread:
    """Return *spread* with the translations of its title, labels and questions added."""

    def added(text: Text) -> Text:
        words = _translated(str(text), language.labels)
        return text if words is None else Text(dict(text.translations) | {language.code: words})

    def in_it(place: Position) -> Position:
        return attrs.evolve(place, label=added(place.label), asks=place.asks and added(place.asks))

    places = list(map(in_it, spread.positions))
    if (aside := spread.aside) not in spread.positions and layouts.has_room(spread):
        places.append(in_it(aside))
    return attrs.evolve(spread, title=added(spread.title), positions=places)


def _translated(english: str, labels: Mapping[str, str]) -> str | None:
    """Return a label's translation. That of "Card 3" may be listed under "Card #"."""
    if english in labels or (number := re.search("[0-9]+", english)) is None:
        return labels.get(english)
    form = labels.get(english.replace(number[0], "#", 1))
    return form and form.replace("#", number[0])
