"""Translatable text.

A sentence is an English ``str.format`` template, which is also its key in the gettext catalogue.
A :class:`Voice` translates and fills in templates at once. A :class:`Text` is an English ``str``
that keeps its template, so that a voice can translate it later.
"""

import functools
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Final, Protocol, Self, TypeVar, final

from tarot._support.enums import Term
from tarot.cards import Card, CardSet, Suit
from tarot.errors import (
    CardNames,
    Explainable,
    IllegalMoveError,
    InvalidValueError,
    ParseError,
    UnknownName,
    quote,
    unknown_name,
    wrong_type,
)
from tarot.game import Namer

if TYPE_CHECKING:
    from gettext import NullTranslations

ENGLISH: Final = "en"

_T = TypeVar("_T")

_SUBJECTS: Final = ("{player} ", "{players} ")
DOMAIN: Final = "tarot"
LOCALE: Final = os.path.join(os.path.dirname(__file__), "locale")


class Phrase:
    """A template's argument that needs a voice to be written, such as a move that names a card."""

    __slots__ = ()

    def _in_words(self, say: "Voice") -> str:
        return say.text(str(self))


@final
class Either(tuple[object, ...], Phrase):
    """An argument that reads as "this or that"."""

    __slots__ = ()

    def _in_words(self, say: "Voice") -> str:
        first, *others = self
        return (
            say("{one} or {other}", one=first, other=Either(others))
            if others
            else f"{say.word(first)}"
        )


@final
class Seats(tuple[int, ...], Phrase):
    """An argument that reads as the names of these seats' players."""

    __slots__ = ()

    def _in_words(self, say: "Voice") -> str:
        return say.listed(say.players[n] if say.players else f"seat {n}" for n in self)


class GameWords(Protocol):
    """Rules that have their own names for cards, contracts and bonuses."""

    def _voice(
        self, language: str, name: Namer | None = None, players: Sequence[str] | None = None
    ) -> "Voice": ...


@final
class Voice:
    """Fills in templates, in one language and with one set of names for cards and seats.

    *terms* maps a game's codes, such as ``garde-sans``, to its players' words.
    """

    def __init__(
        self,
        language: str = ENGLISH,
        name: Namer = str,
        terms: Mapping[str, str] = MappingProxyType({}),
    ) -> None:
        if isinstance(name, str):
            from tarot import names  # Large, and a game can be played without it.

            name = names.get(name)
        self._suit_name = None
        if not callable(name) or hasattr(name, "suit_name"):
            if not isinstance(name, CardNames):
                raise wrong_type("name", "a naming, its key, or a function of a card", name)
            self._suit_name = name.suit_name
            name = name.name
        if not isinstance(language, str):
            raise wrong_type("language", 'a code such as "en"', language)
        self._catalogue = None if language == ENGLISH else _catalogue(language)
        sample = self.text("1,234.5")
        self.decimal_mark = sample[-2]
        self._marks = {ord(","): sample[1:-5], ord("."): self.decimal_mark}
        self.name: Callable[[Card], str] = name
        self._terms = terms
        self.names_players = False
        self.labels: dict[str, str] = {}
        """A cache of the labels that do not depend on the position, by move text."""
        self.players: Sequence[str] = ()
        """What each seat is called."""
        self.spell_argument: Callable[[str, object], str] | None = None
        """Writes a keyword argument and its value as a flag, for messages on the command line."""

    def at_table(self, seats: int, players: Sequence[str] | None = None) -> Self:
        """Name the seats after *players*, or else by their numbers."""
        self.names_players = players is not None
        if players is None:
            players = [self("seat {seat}", seat=seat) for seat in range(seats)]
        elif not isinstance(players, list | tuple) or len(players) != seats:
            raise wrong_type("players", "a list with a name for each seat", players)
        self.players = players
        return self

    def __call__(self, template: str, /, **params: object) -> str:
        """Return *template*, translated and filled in."""
        text = self._fill(self.text(template), params)
        # "seat 2" takes a capital where it starts a sentence. A player's own name stays as it is.
        return capital(text) if not self.names_players and template.startswith(_SUBJECTS) else text

    def counted(self, one: str, many: str, /, count: int, **params: object) -> str:
        """Return the singular or the plural template for *count*, translated and filled in."""
        if self._catalogue is not None:
            one = many = self._catalogue.ngettext(one, many, count)
        return self._fill(one if count == 1 else many, {"count": count, **params})

    def text(self, english: str) -> str:
        """Return fixed text, translated."""
        return english if self._catalogue is None else self._catalogue.gettext(english)

    def term(self, code: object) -> str:
        """Return the players' word for a contract, a bonus or a line of a score."""
        if isinstance(code, Phrase):
            return code._in_words(self)
        return self.text(self._terms.get(text := str(code), text))

    def listed(self, words: Iterable[str]) -> str:
        """Return *words* as in "this, that and the other"."""
        *others, last = [*words] or [""]
        return self("{one} and {other}", one=", ".join(others), other=last) if others else last

    def each(self, values: Iterable[object]) -> str:
        """Return each player's name with a value, within a sentence."""
        pairs = zip(self.players, values, strict=True)
        if self.names_players:
            return ", ".join(f"{player} {self.word(value)}" for player, value in pairs)
        return ", ".join(self("{value} for {player}", player=p, value=v) for p, v in pairs)

    def number(self, english: str) -> str:
        """Return a written number with this language's marks for thousands and decimals."""
        return english.translate(self._marks)

    def again(self, text: str) -> str:
        """Translate a :class:`Text`, and return a plain string as it is."""
        if isinstance(text, UnknownName):
            kind, name, close, known = text.parts
            template = "unknown {kind} {name}: {hint}choose from {known}"
            hint = self("did you mean {names}? ", names=Either(map(repr, close))) if close else ""
            return self(
                template, kind=self.text(kind), name=name, hint=hint, known=", ".join(known)
            )
        return text._in_words(self) if isinstance(text, Text) else text

    def cards(self, cards: Iterable[Card]) -> str:
        """Return the names of *cards* on one line."""
        return (" " if self.name is str else ", ").join(map(self.name, cards))

    def by_seat(self, values: Iterable[object]) -> str:
        """Return a value for each seat, on one line."""
        return ", ".join(self.said(seat, value) for seat, value in enumerate(values))

    def said(self, seat: int, value: object) -> str:
        """Return *value* after the name of *seat*."""
        return self("{player}: {value}", player=self.players[seat], value=value)

    def word(self, value: object) -> object:
        """Return a template's argument in this voice. Numbers and plain text stay as they are."""
        if self is _ENGLISH_VOICE and isinstance(value, str):
            return value
        if isinstance(value, Card):
            return self.name(value)
        if isinstance(value, CardSet):
            return self.cards(value)
        if isinstance(value, Suit):
            return self._suit_name(value) if self._suit_name else self.text(value.name.lower())
        if isinstance(value, Phrase):
            return value._in_words(self)
        if isinstance(value, Term):
            return self.term(value)
        return self.again(value) if isinstance(value, UnknownName) else value

    def _fill(self, template: str, params: Mapping[str, object]) -> str:
        words = {key: self.word(value) for key, value in params.items()}
        if self._catalogue is not None:
            words |= {k: _Number(n, self) for k, n in words.items() if isinstance(n, int | float)}
        return template.format_map(words)


@final
class _Number:
    def __init__(self, number: float, say: Voice) -> None:
        self._number, self._say = number, say

    def __format__(self, spec: str) -> str:
        return self._say.number(format(self._number, spec))


_ENGLISH_VOICE: Final = Voice()


class Text(Explainable, Phrase):
    """An English string that a voice can translate later."""

    _rules: GameWords | None = None

    def explain(self, language: str, naming: CardNames | str | None) -> str:
        """Return the text in *language*, with the cards and suits of *naming*."""
        if self._rules is not None:
            return self._in_words(self._rules._voice(language, naming))
        return self._in_words(Voice(language, str if naming is None else naming))


@final
class Message(Text):
    """A template, with its arguments."""

    _template: str
    _params: dict[str, object]

    def __new__(cls, template: str, /, **params: object) -> Self:
        """Fill in *template* in English, with cards as their codes."""
        message = super().__new__(cls, _ENGLISH_VOICE(template, **params))
        message._template, message._params = template, params
        return message

    @property
    def params(self) -> Mapping[str, object]:
        """The template's arguments."""
        return MappingProxyType(self._params)

    def _in_words(self, say: Voice) -> str:
        return say(self._template, **self._params)

    def __reduce__(self) -> tuple[object, ...]:
        return (
            functools.partial(Message, **self._params),
            (self._template,),
            {"_rules": self._rules},
        )


def invalid(template: str, /, **params: object) -> InvalidValueError:
    """Return an :class:`InvalidValueError` whose message can be translated."""
    return InvalidValueError(Message(template, **params))


@final
class Composed(Text):
    """The text that ``write(voice, *parts)`` returns."""

    _recipe: tuple[Callable[..., str], tuple[object, ...]]

    def __new__(cls, write: Callable[..., str], *parts: object) -> Self:
        """Call *write* with the English voice."""
        text = super().__new__(cls, write(_ENGLISH_VOICE, *parts))
        text._recipe = write, parts
        return text

    def _in_words(self, say: Voice) -> str:
        return self._recipe[0](say, *self._recipe[1])

    def __reduce__(self) -> tuple[object, ...]:
        return Composed, (self._recipe[0], *self._recipe[1])


def capital(text: str) -> str:
    """Return *text* with a capital first letter."""
    return text[:1].upper() + text[1:]


def columns(rows: Sequence[Sequence[str]], alignments: str) -> list[str]:
    """Return *rows* as lines, with each column aligned by its ``<`` or ``>``."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(text: str, side: str, width: int) -> str:
        return format(text, f"{side}{width + len(text) - _width(text)}")

    return ["  ".join(map(padded, row, alignments, widths)).rstrip() for row in rows]


def _width(text: str) -> int:
    """Return the terminal cells that *text* fills: none for an accent, and two for an ideograph."""
    if text.isascii():
        return len(text)
    letters = (each for each in text if not unicodedata.combining(each))
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in letters)


def counted(one: str, many: str, /, count: int, **params: object) -> Text:
    """Return :meth:`Voice.counted` as text that can be translated later."""
    return Composed(_counted, one, many, count, params)


def joined(separator: str, parts: Iterable[str]) -> Text:
    """Return those *parts* that are not empty, as one text."""
    return Composed(_joined, separator, tuple(filter(None, parts)))


def sentence(clause: str) -> Text:
    """Return a *clause* with a capital and a full stop."""
    return Composed(_sentence, clause)


def spaced(term: str) -> Text:
    """Return a *term* such as ``garde-sans`` with spaces for its hyphens."""
    return Composed(_spaced, term)


def figure(score: float) -> Text:
    """Return a score with its sign."""
    return Composed(Voice.number, f"{score:+.12g}" if score else "0")


def cause_of(error: Exception) -> str:
    """Return an *error*'s message, which is a :class:`Text` if it was raised with one."""
    return error.args[0] if len(error.args) == 1 and isinstance(error.args[0], str) else str(error)


def _counted(say: Voice, one: str, many: str, count: int, params: dict[str, object]) -> str:
    return say.counted(one, many, count, **params)


def _joined(say: Voice, separator: str, parts: tuple[str, ...]) -> str:
    return say.text(separator).join(map(say.again, parts))


def _spaced(say: Voice, term: str) -> str:
    return say.text(term).replace("-", " ")


def _sentence(say: Voice, clause: str) -> str:
    return f"{capital(say.again(clause))}."


@final
class Refusal:
    """Why a move is illegal: a stable *reason*, and a template that is filled in only if raised."""

    __slots__ = ("params", "reason", "template")

    def __init__(self, reason: str, template: str, /, **params: object) -> None:
        self.reason = reason
        self.template = template
        self.params = params

    def error(self, move: object, rules: GameWords | None = None) -> IllegalMoveError:
        """Return the error that refuses *move*, to be explained in the words of these *rules*."""
        detail = Message(self.template, **self.params)
        detail._rules = rules
        return IllegalMoveError(move, self.reason, detail)


NOT_IN_HAND: Final = Refusal("not-in-hand", "you do not hold that card")


def not_a_move(thing: object, game: str) -> Refusal:
    """Return the refusal of a *thing* that is not a move of *game*."""
    template = "this {kind} is not a move of {game}; rules.parse_move reads text"
    return Refusal("not-a-move", template, kind=type(thing).__name__, game=game)


def unreadable_move(text: str, game: str, examples: str) -> ParseError:
    """Return the error for a *text* that is not a move. The *examples* appear only in English."""
    return ParseError(Composed(_unreadable_move, quote(text), game, examples))


def _unreadable_move(say: Voice, text: str, game: str, examples: str) -> str:
    if say._catalogue is None:
        return f"{text} is not a move of {game}: write {examples}"
    return say("{text} is not a move", text=text)


def languages() -> list[str]:
    """Return the code of each language that is installed."""
    names = sorted(os.listdir(LOCALE)) if os.path.isdir(LOCALE) else []
    return [ENGLISH, *filter(_is_a_language, names)]


def _is_a_language(name: str) -> bool:
    """Say whether *name* is a translation's folder, and not a copy of one or a stray file."""
    catalogue = os.path.join(LOCALE, name, "LC_MESSAGES", f"{DOMAIN}.mo")
    return re.fullmatch(r"[a-z]{2,3}([_@]\w+)*", name) is not None and os.path.isfile(catalogue)


def translations(moves: Iterable[_T]) -> Iterator[tuple[str, _T]]:
    """Yield (translation, move) for each of *moves* in each language except English."""
    voices = [Voice(language) for language in languages()[1:]]
    return ((str(say.word(move)), move) for move in moves for say in voices)


def language_of(code: str) -> str:
    """Return the installed language that a *code* such as ``fr``, ``fr-CA`` or ``fr_FR`` means."""
    known = languages()
    for language in (code.replace("-", "_"), re.split("[-_.]", code)[0].lower()):
        if language in known:
            return language
    raise unknown_name("language", code, known)


@functools.lru_cache(maxsize=64)
def _catalogue(code: str) -> "NullTranslations | None":
    import gettext

    language = language_of(code)
    return None if language == ENGLISH else gettext.translation(DOMAIN, LOCALE, [language])
