"""What the cards are taken to mean: keywords, sentences by topic, and a yes or a no.

Both kinds of table are keyed by card, such as ``"tower"`` or ``"cups-2"``, and then by side:
``"upright"`` or ``"reversed"``.
"""

import contextlib
import difflib
import functools
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Final, Literal, TypeAlias, TypeVar, final

import attrs

from tarot import names
from tarot._support import documents, files, json_data
from tarot.cards import SUIT_CARDS, Card, Rank, Suit
from tarot.errors import (
    FormatError,
    InvalidValueError,
    ParseError,
    TarotError,
    UnknownNameError,
    clip,
    quote,
)
from tarot.messages import Message, invalid
from tarot.names import Arcanum, Naming
from tarot.names.lexicon import has_thoth_courts, words
from tarot.spreads.text import builtin_language, builtin_table, check_argument, check_words, slug

Leaning: TypeAlias = Literal["yes", "no", "maybe"]

_KeyT = TypeVar("_KeyT", bound=str | Arcanum | Card | Suit)
_TableT = TypeVar("_TableT", "Keywords", "Meanings")

GENERAL: Final = "general"
TOPICS: Final = (GENERAL, "love", "work")
"""The topics of the built-in meanings."""
SUITS: Final = dict(zip(Suit, ("swords", "cups", "pentacles", "wands"), strict=True))
"""Each suit's key."""

_SIDES: Final = ("upright", "reversed")
# In a table of meanings, these two stand beside the topics.
_KEYWORDS, _YES_NO = "keywords", "yes_no"
_LEANINGS: Final[dict[str, Leaning]] = {"yes": "yes", "no": "no", "maybe": "maybe"}
_RANKS: Final = dict(zip(Rank, (*range(1, 11), "page", "knight", "queen", "king"), strict=True))
_KEYS: Final[dict[Arcanum | Card | Suit, str]] = {
    **{arcanum: arcanum.value for arcanum in Arcanum},
    **{suit: SUITS[suit] for suit in Suit},
    **{Card.of(s, r): f"{SUITS[s]}-{_RANKS[r]}" for s in Suit for r in Rank},
}
_KNOWN: Final = frozenset(_KEYS.values())

_MOST_KEYWORDS: Final = 20
_LONGEST_KEYWORD: Final = 100
_MOST_TOPICS: Final = 50
_LONGEST_TOPIC: Final = 40
_LONGEST_MEANING: Final = 5000


@final
@attrs.frozen(init=False, repr=False)
class Keywords:
    """Keywords for some or all of the cards. A major goes by its picture, not its number.

    *table* has the shape of a keywords file. A key may also be an :class:`~tarot.names.Arcanum`,
    a suit card or a :class:`~tarot.Suit`. In ``first | second``, the second's entries win.

    >>> mine = Keywords({"tower": {"upright": ["a clean slate"]}})
    >>> (Keywords.builtin("en") | mine).of(Arcanum.TOWER)
    ('a clean slate',)
    """

    # By card and side.
    _words: dict[tuple[str, str], tuple[str, ...]] = attrs.field(factory=dict, hash=False)

    def __init__(self, table: Mapping[_KeyT, Mapping[str, Sequence[str]]] | None = None) -> None:
        check_argument("keywords", table, Mapping | None)
        self.__attrs_init__()
        self._load(table or {})

    def _load(self, table: Mapping[_KeyT, object]) -> None:
        for subject, sides in table.items():
            key = card_key(subject)
            allowed = ("upright",) if key in SUITS.values() else _SIDES
            for side, listed in json_data.read_object(sides, key, (), allowed).items():
                self._add(key, side, listed, f"{key}.{side}")

    def _add(self, key: str, side: str, data: object, place: str) -> None:
        listed, checked = json_data.read_list(data, place), []
        if (key, side) in self._words:
            raise FormatError(Message("this is there twice"), place)
        if len(listed) > _MOST_KEYWORDS:
            template = "give at most {most} keywords, not {count}"
            raise FormatError(Message(template, most=_MOST_KEYWORDS, count=len(listed)), place)
        for index, word in enumerate(listed):
            with json_data.at(f"{place}[{index}]"):
                checked.append(check_words("a keyword", word, _LONGEST_KEYWORD))
        self._words[key, side] = tuple(checked)

    @classmethod
    def builtin(cls, language: str = "en") -> "Keywords":
        """Return the built-in keywords, which are model-written, in one of the six languages."""
        return _builtin_keywords(builtin_language(language))

    @classmethod
    def parse(cls, content: str | bytes) -> "Keywords":
        """Read keywords from TOML or JSON: a table for each card, or a data set's list of cards."""
        data = documents.load(content, "table of keywords")
        if not (listed := _read_data_set(data)):
            return read_table(cls(), data, "")
        table = {
            key: {side: found[_KEYWORDS] for side, found in sides.items() if _KEYWORDS in found}
            for key, sides in listed.items()
        }
        if not any(table.values()):
            raise FormatError(Message('no card has "keywords": read sentences as meanings instead'))
        return read_table(cls(), table, "")

    @classmethod
    def read(cls, path: files.FilePath) -> "Keywords":
        """Read keywords from a TOML or JSON file."""
        return documents.read(path, "table of keywords", cls.parse)

    def of(self, picture: Arcanum | Card, *, reversed: bool = False) -> tuple[str, ...]:
        """Return the keywords of a major's picture or of a suit card; empty if there are none.

        For a trump, whose picture depends on the numbering, pass ``naming.arcanum(card) or card``.
        """
        return self._words.get(_key_and_side(picture, reversed), ())

    def themes(self, suit: Suit) -> tuple[str, ...]:
        """Return what a whole *suit* stands for."""
        check_argument("suit", suit, Suit)
        return self._words.get((SUITS[suit], "upright"), ())

    def to_data(self) -> dict[str, dict[str, list[str]]]:
        """Return JSON values that the constructor takes."""
        table: dict[str, dict[str, list[str]]] = {}
        for (key, side), listed in self._words.items():
            table.setdefault(key, {})[side] = list(listed)
        return table

    def __or__(self, other: "Keywords") -> "Keywords":
        if not isinstance(other, Keywords):
            return NotImplemented
        both = Keywords()
        both._words.update(self._words | other._words)
        return both

    def __repr__(self) -> str:
        return f"<Keywords for {len(self.to_data())} cards and suits>"


@final
@attrs.frozen(init=False, repr=False)
class Meanings:
    """Meanings for some or all of the cards, upright and reversed, by topic.

    *table* has the shape of a meanings file. A key may also be an :class:`~tarot.names.Arcanum` or
    a suit card. In ``first | second``, the second's entries win.

    >>> mine = Meanings({"tower": {"upright": {"garden": "Pull down the old shed."}}})
    >>> mine.of(Arcanum.TOWER, topic="garden"), mine.topics
    ('Pull down the old shed.', ('garden',))
    """

    # By card, side and topic. A leaning is kept as the text of the topic yes_no.
    _texts: dict[tuple[str, str, str], str] = attrs.field(factory=dict, hash=False)
    keywords: Keywords = attrs.field(factory=Keywords)
    """The keywords that came with the meanings, if any did."""

    def __init__(self, table: Mapping[_KeyT, Mapping[str, object]] | None = None) -> None:
        check_argument("meanings", table, Mapping | None)
        self.__attrs_init__()
        self._load(table or {})

    def _load(self, table: Mapping[_KeyT, object]) -> None:
        for subject, sides in table.items():
            if (key := card_key(subject)) in SUITS.values():
                raise FormatError(
                    Message("a meaning is for one card, and this is a whole suit"), key
                )
            for side, given in json_data.read_object(sides, key, (), _SIDES).items():
                topics = given if isinstance(given, Mapping) else {GENERAL: given}
                for typed, value in topics.items():
                    with json_data.at(place := f"{key}.{side}.{typed}"):
                        if (topic := topic_key(typed)) == _KEYWORDS:
                            self.keywords._add(key, side, value, place)
                        elif (key, side, topic) in self._texts:
                            raise invalid("this is there twice")
                        else:
                            self._texts[key, side, topic] = _read_text(topic, value)
        if len(self.topics) > _MOST_TOPICS:
            raise invalid(
                "give at most {most} topics, not {count}", most=_MOST_TOPICS, count=len(self.topics)
            )

    @classmethod
    def builtin(cls, language: str = "en") -> "Meanings":
        """Return the built-in meanings, which are model-written, in one of the six languages."""
        return _builtin_meanings(builtin_language(language))

    @classmethod
    def parse(cls, content: str | bytes) -> "Meanings":
        """Read meanings from TOML or JSON: a table for each card, or a data set's list of cards."""
        data = documents.load(content, "table of meanings")
        if (listed := _read_data_set(data)) and not any(listed.values()):
            raise FormatError(
                Message(
                    'no card has a meaning: expected keys such as "meaning_up" and '
                    '"meaning_rev", or "upright" and "reversed"'
                )
            )
        return read_table(cls(), listed or data, "")

    @classmethod
    def read(cls, path: files.FilePath) -> "Meanings":
        """Read meanings from a TOML or JSON file."""
        return documents.read(path, "table of meanings", cls.parse)

    @property
    def topics(self) -> tuple[str, ...]:
        """The topics that any card has a text for."""
        return tuple(dict.fromkeys(topic for _, _, topic in self._texts if topic != _YES_NO))

    def of(self, picture: Arcanum | Card, *, reversed: bool = False, topic: str = GENERAL) -> str:
        """Return the meaning of a major's picture or of a suit card; empty if there is none.

        For a trump, whose picture depends on the numbering, pass ``naming.arcanum(card) or card``.
        """
        slot = (*_key_and_side(picture, reversed), topic_key(topic))
        return "" if slot[2] == _YES_NO else self._texts.get(slot, "")

    def yes_no(self, picture: Arcanum | Card, *, reversed: bool = False) -> Leaning | None:
        """Return ``"yes"``, ``"no"`` or ``"maybe"``; ``None`` if the card has no leaning here."""
        return _LEANINGS.get(self._texts.get((*_key_and_side(picture, reversed), _YES_NO), ""))

    def to_data(self) -> dict[str, dict[str, dict[str, str | list[str]]]]:
        """Return JSON values that the constructor takes."""
        table: dict[str, dict[str, dict[str, str | list[str]]]] = {}
        for (key, side, topic), text in self._texts.items():
            table.setdefault(key, {}).setdefault(side, {})[topic] = text
        for key, sides in self.keywords.to_data().items():
            for side, listed in sides.items():
                table.setdefault(key, {}).setdefault(side, {})[_KEYWORDS] = listed
        return table

    def _only(self, keys: Collection[str]) -> "Meanings":
        """Keep the cards with these *keys*, and one text on each topic that would else be lost."""
        kept = Meanings()
        kept._texts.update({slot: text for slot, text in self._texts.items() if slot[0] in keys})
        kept.keywords._words.update({s: w for s, w in self.keywords._words.items() if s[0] in keys})
        lost = set(self.topics) - {*TOPICS, *kept.topics}
        for (key, side, topic), text in self._texts.items():
            if topic in lost:
                kept._texts[key, side, topic] = text
                lost.remove(topic)
        return kept

    def __or__(self, other: "Meanings") -> "Meanings":
        if not isinstance(other, Meanings):
            return NotImplemented
        both = Meanings()
        both.__attrs_init__(self._texts | other._texts, self.keywords | other.keywords)
        return both

    def __repr__(self) -> str:
        return f"<Meanings for {len(self.to_data())} cards>"


def read_table(empty: _TableT, data: object, place: str) -> _TableT:
    """Fill an *empty* table from JSON values. An error points inside *place*."""
    try:
        empty._load(json_data.read_object(data, ""))
    except FormatError as error:
        raise FormatError(error.cause, ".".join(filter(None, (place, error.place)))) from None
    except TarotError as error:
        raise json_data.placed(error, place) from None
    return empty


def card_key(subject: object) -> str:
    """Return the key of a picture, a suit card or a suit, which may be given by its name."""
    if isinstance(subject, Card) and subject not in SUIT_CARDS:
        raise InvalidValueError(
            f"keywords and meanings follow the picture, and {subject} is a number: give an Arcanum"
        )
    if isinstance(subject, Arcanum | Card | Suit):
        return _KEYS[subject]
    typed = subject if isinstance(subject, str) else ""
    if (key := slug(typed).removeprefix("the-")) in _KNOWN:
        return key
    with contextlib.suppress(ParseError):
        return _key_of_name(typed, names.RWS)
    close = difflib.get_close_matches(clip(key), _KEYS.values(), n=1)
    hint = f"did you mean {close[0]!r}? " if close else ""
    raise UnknownNameError(
        f"unknown card {quote(subject)}: {hint}write as in high-priestess, cups-1 or cups-page"
    )


def _key_of_name(name: str, naming: Naming) -> str:
    """Return the key of the card with this *name*. A bare 8 or 11 is refused as ambiguous."""
    typed = name.replace("_", " ")
    other = names.PRINCESS if naming is names.RWS else naming  # PRINCESS has Justice at 8.
    found = {each.arcanum(card := each.parse(typed)) or card for each in (naming, other)}
    if len(found) > 1:
        raise ParseError(f"{quote(name)} could be Strength or Justice: give its name")
    return _KEYS[found.pop()]


def _key_and_side(picture: Arcanum | Card, upside_down: bool) -> tuple[str, str]:
    check_argument("picture", picture, Arcanum | Card)
    check_argument("reversed", upside_down, bool)
    return card_key(picture), _SIDES[upside_down]


def topic_key(typed: str) -> str:
    """Return the key of a topic as it was typed."""
    key = slug(check_words("a topic", typed, _LONGEST_TOPIC))
    return _YES_NO if key in ("yes-no", "yesno") else key


def _read_text(topic: str, value: object) -> str:
    if topic != _YES_NO:
        if isinstance(value, list):
            raise invalid("a meaning must be text: a list goes under 'keywords'")
        return check_words("a meaning", value, _LONGEST_MEANING).strip()
    if not isinstance(value, str) or value.strip().lower() not in _LEANINGS:
        raise invalid("expected yes, no or maybe, found {found}", found=quote(value))
    return value.strip().lower()


def builtin_leaning(picture: Arcanum | Card, upside_down: bool) -> Leaning:
    """Return a card's built-in leaning, which is the same in every language."""
    return _builtin_leanings()[card_key(picture)][_SIDES[upside_down]]


@functools.cache
def _builtin_leanings() -> Mapping[str, Mapping[str, Leaning]]:
    return builtin_table("meanings", "leanings")


@functools.cache
def _builtin_keywords(language: str) -> Keywords:
    return Keywords(builtin_table("keywords", language))


@functools.cache
def _builtin_meanings(language: str) -> Meanings:
    meanings = Meanings()
    for key, sides in builtin_table("meanings", language).items():
        for side, topics in sides.items():
            for topic, text in (topics | {_YES_NO: _builtin_leanings()[key][side]}).items():
                meanings._texts[key, side, topic] = text
    return meanings


NO_KEYWORDS: Final = Keywords()
NO_MEANINGS: Final = Meanings()

# Published data sets have a list of cards in place of a table, and no two agree on their keys. So a
# field is known by the words in its key: meaning_rev, reversedMeaning and meanings.shadow are all
# the reversed meaning.
_NAME_FIELDS: Final = ("name", "cardname", "card", "title")
_SIDE_WORDS: Final = {
    **dict.fromkeys(("upright", "up", "light"), "upright"),
    **dict.fromkeys(("reversed", "reverse", "rev", "inverted", "shadow", "down"), "reversed"),
}
_MEANING_WORDS: Final = frozenset(
    ("meaning", "meanings", "interpretation", "interpretations", GENERAL)
)
# These mark a meaning only together with a side: alone, "description" describes the picture.
_WEAK_WORDS: Final = frozenset(("description", "desc", "text", "summary"))
_PICTURE_WORDS: Final = frozenset(("image", "img", "url", "src", "file", "path", "icon", "emoji"))
_TOPIC_WORDS: Final = {
    **dict.fromkeys(("love", "relationship", "relationships"), "love"),
    **dict.fromkeys(("work", "career"), "work"),
    **{t: t for t in ("advice", "finance", "finances", "health", "money", "spirituality")},
}


def _read_data_set(data: object) -> dict[str, dict[str, dict[str, object]]]:
    """Return a data set's cards as a table of meanings; empty if *data* has no list of cards."""
    listed = [(_name(entry, place), entry, place) for entry, place in _entries(data, "")]
    thoth = has_thoth_courts(words(clip(name)) for name, _, _ in listed)
    table = {}
    places: dict[str, str] = {}
    for name, entry, place in listed:
        key = _listed_key(name, entry, names.THOTH if thoth else names.RWS, place)
        if places.setdefault(key, place) != place:
            template = "{name} is there twice: it is also {place}"
            raise FormatError(Message(template, name=quote(name), place=places[key]), place)
        table[key] = _sides(entry, f"{place} ({clip(name)})")
    return table


def _entries(data: object, place: str) -> Iterator[tuple[object, str]]:
    """Yield each card with its place. There may be several lists, such as one for each suit."""
    if isinstance(data, list) and any(isinstance(item, Mapping) for item in data):
        yield from ((item, f"{place}[{index}]") for index, item in enumerate(data))
    elif isinstance(data, Mapping):
        for key, value in data.items():
            if key not in _SIDES and "spreads" not in _words_of_key(key):
                yield from _entries(value, f"{place}.{key}" if place else str(key))


def _name(entry: object, place: str) -> str:
    if not isinstance(entry, Mapping):
        raise FormatError(
            Message("expected a card, as an object, found {found}", found=quote(entry)), place
        )
    fields = {"".join(_words_of_key(key)): value for key, value in entry.items()}
    for field in _NAME_FIELDS:
        if isinstance(name := fields.get(field), str):
            return name
    raise FormatError(Message('this card has no "name" in text'), place)


def _listed_key(name: str, entry: object, naming: Naming, place: str) -> str:
    try:
        return _key_of_name(name, naming)
    except ParseError as error:
        if isinstance(entry, Mapping) and isinstance(suit := entry.get("suit"), str):
            with contextlib.suppress(ParseError):  # The name may be the rank alone.
                return _key_of_name(f"{name} {suit}", naming)
        raise json_data.placed(error, place) from None


def _sides(entry: object, place: str) -> dict[str, dict[str, object]]:
    """Return one card's texts by side and topic. If two fields compete, the less vague key wins."""
    found_for: dict[tuple[str, str], list[tuple[int, str, object]]] = {}
    for path, value in _fields(entry, ()):
        if value not in (None, "", []) and (slot := _classify(path, value)):
            side, topic, vagueness = slot
            field = ".".join(path)
            read = _value(topic, value, f"{place}.{field}")
            found_for.setdefault((side, topic), []).append((vagueness, field, read))
    sides: dict[str, dict[str, object]] = {}
    for (side, topic), found in found_for.items():
        (best, field, value), *others = sorted(found, key=lambda each: each[0])
        for vagueness, rival, other in others:
            if vagueness == best and other != value:
                template = "{one} and {other} both give {side}.{topic}: keep one"
                cause = Message(
                    template, one=quote(field), other=quote(rival), side=side, topic=topic
                )
                raise FormatError(cause, place)
        sides.setdefault(side, {})[topic] = value
    return sides


def _fields(data: object, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], object]]:
    if isinstance(data, Mapping):
        for key, value in data.items():
            yield from _fields(value, (*path, str(key)))
    else:
        yield path, data


def _words_of_key(key: object) -> list[str]:
    """Cut a key such as ``meaning_up`` or ``uprightKeywords`` into words."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(key)).lower())


def _classify(path: tuple[str, ...], value: object) -> tuple[str, str, int] | None:
    """Return a field's side, its topic and how vague its key is; ``None`` to skip the field."""
    parts = [part for key in path for part in _words_of_key(key)]
    sides = {_SIDE_WORDS[part] for part in parts if part in _SIDE_WORDS}
    rest = [part for part in parts if part not in _SIDE_WORDS]
    topic = [part for part in rest if part not in _MEANING_WORDS | _WEAK_WORDS]
    side, vagueness = min(sides, default="upright"), 0 if sides else 3
    if len(sides) > 1 or _PICTURE_WORDS.intersection(parts):
        return None
    if "".join(topic) in ("yesno", "yesorno"):
        return side, _YES_NO, vagueness
    if isinstance(value, bool):  # A flag, such as "reversed": false.
        return None
    if "".join(topic) in ("keyword", "keywords"):
        return None if topic != rest else (side, _KEYWORDS, vagueness)
    if len(topic) == 1 and topic[0] in _TOPIC_WORDS:
        return side, _TOPIC_WORDS[topic[0]], vagueness + (topic[0] != _TOPIC_WORDS[topic[0]])
    if topic:  # An unknown topic is read only inside a side's table, as in upright.garden.
        is_text = all(isinstance(v, str) for v in (value if isinstance(value, list) else [value]))
        return (side, "-".join(topic), 0) if sides and len(path) > 1 and is_text else None
    if _MEANING_WORDS.intersection(rest):
        return side, GENERAL, vagueness
    if not sides:
        return None
    return side, _KEYWORDS if not rest and isinstance(value, list) else GENERAL, 1 + bool(rest)


def _value(topic: str, value: object, place: str) -> object:
    if topic == _YES_NO and isinstance(value, bool):
        return "yes" if value else "no"
    items = value if isinstance(value, list) else [value]
    texts = [item.strip() for item in items if isinstance(item, str)]
    if len(texts) < len(items):
        raise FormatError(
            Message("expected text or a list of texts, found {found}", found=quote(value)), place
        )
    if topic == _KEYWORDS:
        listed = texts if isinstance(value, list) else re.split("[,;]", texts[0])
        return [word.strip() for word in listed if word.strip()]
    if len(texts) == 1:
        return texts[0]
    return " ".join(f"{text}." if text[-1].isalnum() else text for text in texts if text)
