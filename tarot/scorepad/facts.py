"""The facts that players tell of a deal: their kinds, and their values by name and by seat."""

import functools
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from numbers import Integral, Real
from typing import Final, NamedTuple, TypeAlias, TypeVar, final

import attrs

from tarot._support.enums import Term
from tarot._support.json_data import Json, JsonObject
from tarot.errors import InvalidValueError, UnknownNameError, WrongTypeError, quote
from tarot.game import Side
from tarot.messages import Message, Phrase, Voice, invalid, languages

NOBODY: Final = "nobody"
GAME: Final = "game"
VOID: Final = "void"
SIDES: Final = ("attack", "defence", NOBODY)

_TermT = TypeVar("_TermT", bound=Enum)

_LARGEST: Final = 1_000_000
_MOST_ITEMS: Final = 32
# Other words for the same thing, besides the translations.
_SYNONYMS: Final = {
    **dict.fromkeys(("igra", "jatek"), GAME),
    **dict.fromkeys(("gagnee", "fait", "faite", "reussie"), "won"),
    **dict.fromkeys(("failed", "down", "chutee", "perdu", "perdue"), "lost"),
    "defense": "defence",
    "dve": "dva",
    "seule": "alone",
    "ecart": "margin",
    "morte": "out",
}


class MissingFactError(InvalidValueError):
    """The score depends on something that was not told."""

    fact: "Fact"
    """What to ask the players next."""


@final
class Kind(Term):
    """The form that a fact's value takes."""

    WORD = "word"
    """One of the fact's words."""
    WORDS = "words"
    """A list of them."""
    PLAYER = "player"
    PLAYERS = "players"
    """A list of players."""
    SIDE = "side"
    """``"attack"``, ``"defence"``, ``"nobody"``, or a player, for that player's side."""
    FLAG = "flag"
    """``True`` or ``False``."""
    NUMBER = "number"
    COUNTS = "counts"
    """A number for each player: ``{"Ana": 30, "Bo": 27}``, or a list in the order of the seats."""
    CLAIMS = "claims"
    """Who said each of the fact's words: ``{"pagat": "Ana"}``, or ``{"onori": {"Ana": 4}}``."""
    DOUBLES = "doubles"
    """How often each of the fact's words was doubled: ``{"game": 1, "pagat": "rekontra"}``."""


@final
@attrs.frozen
class Fact(Phrase):
    """One thing that a game can be told about a deal."""

    name: str
    """The keyword that :meth:`Scorepad.add` takes."""
    kind: Kind
    meaning: str
    """What it tells, in a few words."""
    words: tuple[str, ...] = ()
    """The words that it takes, if its kind has any."""
    parts: int = 1
    """How finely a number is counted: 2 for half points, 3 for thirds."""
    levels: tuple[str, ...] = ()
    """The names of the doubles, from the first up."""

    def _in_words(self, say: Voice) -> str:
        english = self.name.replace("_", "-")
        return self.name if (translated := say.text(english)) == english else translated


Who: TypeAlias = int | Side


class Claim(NamedTuple):
    """An announcement, a double or a declaration: its word, who said it, and any number."""

    word: str
    who: Who | None
    number: int | None


Value: TypeAlias = (
    str | int | Side | tuple[str, ...] | tuple[int, ...] | tuple[Claim, ...] | dict[int, int] | None
)
"""A fact's value once it is read: players are seats, and numbers are in the fact's parts."""


def missing(fact: Fact, *instead: Fact) -> MissingFactError:
    """Build the error for a *fact* that was not told. The facts *instead* would also do."""
    text = Message("{fact} is missing: {meaning}", fact=fact, meaning=fact.meaning)
    if len(instead) == 1:
        text = Message("{missing} (or give {other})", missing=text, other=instead[0])
    elif instead:
        one, other = instead
        text = Message("{missing} (or give {one} and {other})", missing=text, one=one, other=other)
    error = MissingFactError(text)
    error.fact = fact
    return error


def fold(text: str) -> str:
    """Return *text* with no capitals or accents, and with hyphens between its words."""
    letters = unicodedata.normalize("NFKD", text.strip().casefold())
    return re.sub(r"[\s_-]+", "-", "".join(c for c in letters if not unicodedata.combining(c)))


@functools.lru_cache(maxsize=512)
def spellings(words: tuple[str, ...]) -> dict[str, str]:
    """Return each of *words* under its folded spelling in every language."""
    found = {other: word for other, word in _SYNONYMS.items() if word in words}
    for language in reversed(languages()):
        say = Voice(language)
        found |= {fold(say.text(word)): word for word in words}
    return {fold(word.replace("ae", "ä")): word for word in words} | found


def read_word(fact: Fact, value: object, words: tuple[str, ...]) -> str:
    """Return which of *words* is meant by *value*, which is text or an enum."""
    text = value.value if isinstance(value, Enum) else value
    if isinstance(text, str):
        if text in words:
            return text
        if (word := spellings(words).get(fold(text[:100]))) is not None:
            return word
    template = "{fact} cannot be {value}: choose from {words}"
    raise UnknownNameError(Message(template, fact=fact, value=quote(text), words=Words(words)))


@final
class Words(tuple[str, ...], Phrase):
    """A list of words in a message, each translated."""

    __slots__ = ()

    def _in_words(self, say: Voice) -> str:
        return ", ".join(map(say.text, self))


def read_number(fact: Fact, value: object) -> int:
    """Return *value* in the fact's parts. Thirds may be written ``"35/2"`` or ``"35 2/3"``."""
    if type(value) is int and 0 <= value <= _LARGEST:
        return value * fact.parts
    if isinstance(value, str) and fact.parts == 3:
        if found := re.fullmatch(r"([0-9]{1,3})(?:/([012])| ([12])/3)", value):
            return 3 * int(found[1]) + int(found[2] or found[3])
    elif (
        isinstance(value, Real)
        and not isinstance(value, bool)
        and value < _LARGEST
        and not value < 0
    ):
        # A third has no exact decimal: 35.67 and 35.7 are both 35 and two thirds.
        exact, slack = float(value) * fact.parts, 0.21 if fact.parts == 3 else 0
        if abs(exact - round(exact)) <= slack:
            return round(exact)
    template = (
        "{fact} must be a whole number from 0, not {value}"
        if fact.parts == 1
        else "{fact} must be whole or half points from 0, not {value}"
        if fact.parts == 2
        else "{fact} must be points, such as 40, or 35/2 for 35 points and 2 cards, not {value}"
    )
    error = InvalidValueError if isinstance(value, Real) else WrongTypeError
    raise error(Message(template, fact=fact, value=quote(value)))


def write_number(number: int, parts: int) -> int | float | str:
    """Invert :func:`read_number`."""
    whole, odd = divmod(number, parts)
    return whole if not odd else number / 2 if parts == 2 else f"{whole}/{odd}"


@final
class Seats:
    """Reads and writes the values of facts. *players* are names by seat, or seat numbers."""

    __slots__ = ("players",)

    def __init__(self, players: Sequence[str] | Sequence[int]) -> None:
        self.players: Sequence[str | int] = players

    def read(self, fact: Fact, value: object) -> Value:
        """Return the *value* of a *fact*, checked, with seats for its players."""
        match fact.kind:
            case Kind.WORD:
                return read_word(fact, value, fact.words)
            case Kind.PLAYER:
                return None if value is None or value == NOBODY else self._seat(fact, value)
            case Kind.NUMBER:
                return read_number(fact, value)
            case Kind.FLAG:
                if not isinstance(value, bool):
                    template = "{fact} must be true or false, not {value}"
                    raise WrongTypeError(Message(template, fact=fact, value=quote(value)))
                return value
            case Kind.SIDE:
                return self._who(fact, value)
            case Kind.WORDS:
                return tuple([read_word(fact, each, fact.words) for each in _items(fact, value)])
            case Kind.PLAYERS:
                return tuple([self._seat(fact, each) for each in _items(fact, value)])
            case Kind.COUNTS:
                return self._counts(fact, value)
            case Kind.CLAIMS | Kind.DOUBLES:
                return tuple(self._claims(fact, value))

    def write(self, fact: Fact, value: Value) -> Json:
        """Invert :meth:`read` into JSON values, for players who have names."""
        if isinstance(value, dict):
            return {self._name(n): write_number(value[n], fact.parts) for n in sorted(value)}
        if isinstance(value, tuple):
            if fact.kind in (Kind.CLAIMS, Kind.DOUBLES):
                return self._write_claims([each for each in value if isinstance(each, Claim)])
            return [self._name(each) if isinstance(each, int) else str(each) for each in value]
        if isinstance(value, bool | str) or (value is None and fact.name == "partner"):
            return value
        if isinstance(value, int) and fact.kind is Kind.NUMBER:
            return write_number(value, fact.parts)
        return self._name(value)

    def _name(self, who: Who | None) -> str:
        return NOBODY if who is None else str(who if isinstance(who, Side) else self.players[who])

    def _seat(self, fact: Fact, player: object) -> int:
        if isinstance(player, str | Integral) and not isinstance(player, bool):
            for seat, name in enumerate(self.players):
                if name == player:
                    return seat
        template = "{fact}: {value} is not playing this deal; the players are {players}"
        players = ", ".join(map(str, self.players))
        raise UnknownNameError(Message(template, fact=fact, value=quote(player), players=players))

    def _who(self, fact: Fact, value: object) -> Who | None:
        if value is False:
            return None
        if value is not True and isinstance(value, str | Integral) and value in self.players:
            return self._seat(fact, value)
        try:
            word = read_word(fact, value, SIDES)
        except UnknownNameError:
            template = "{fact} must be attack, defence, nobody or a player of the deal, not {value}"
            raise UnknownNameError(Message(template, fact=fact, value=quote(value))) from None
        return None if word == NOBODY else Side(word)

    def _counts(self, fact: Fact, value: object) -> dict[int, int]:
        if isinstance(value, Mapping):
            return {self._seat(fact, who): read_number(fact, n) for who, n in value.items()}
        if isinstance(value, list | tuple) and len(value) <= len(self.players):
            return {seat: read_number(fact, number) for seat, number in enumerate(value)}
        template = "{fact} must give a number for each player, not {value}"
        raise WrongTypeError(Message(template, fact=fact, value=quote(value)))

    def _claims(self, fact: Fact, value: object) -> Iterator[Claim]:
        doubles = fact.kind is Kind.DOUBLES
        if doubles and not isinstance(value, Mapping):
            value = {GAME: value}
        if not isinstance(value, Mapping):
            template = "{fact} must say who said each of {words}, not {value}"
            words = Words(fact.words)
            raise WrongTypeError(Message(template, fact=fact, words=words, value=quote(value)))
        for key, said in value.items():
            word = read_word(fact, key, fact.words)
            if isinstance(said, Mapping):
                for who, number in said.items():
                    yield Claim(word, self._speaker(fact, who), _times(fact, number))
            elif doubles and not (isinstance(said, str) and said in self.players):
                if times := _times(fact, said):
                    yield Claim(word, None, times)
            else:
                for who in _items(fact, said):
                    yield Claim(word, self._speaker(fact, who), 1 if doubles else None)

    def _speaker(self, fact: Fact, value: object) -> Who:
        who = self._who(fact, value)
        return self._seat(fact, value) if who is None else who

    def _write_claims(self, claims: Sequence[Claim]) -> JsonObject:
        written: JsonObject = {}
        for word in dict.fromkeys(claim.word for claim in claims):
            said = [(claim.who, claim.number) for claim in claims if claim.word == word]
            if said[0][0] is None:
                written[word] = said[0][1]
            elif any(number is not None for _, number in said):
                written[word] = {self._name(who): number for who, number in said}
            else:
                names = [self._name(who) for who, _ in said]
                written[word] = names if len(names) > 1 else names[0]
        return written


def _times(fact: Fact, value: object) -> int | None:
    """Return a claim's number. A double may also be given by its name."""
    if fact.levels and isinstance(value, str | Enum):
        return fact.levels.index(read_word(fact, value, fact.levels)) + 1
    if fact.levels and isinstance(value, bool):
        return int(value)
    return None if value is None and not fact.levels else read_number(fact, value)


def _items(fact: Fact, value: object) -> Sequence[object]:
    """Return a list as it is, and any other value as a list of one."""
    if not isinstance(value, list | tuple):
        return (value,)
    if len(value) > _MOST_ITEMS:
        template = "{fact} can list at most {most}, not {count}"
        raise invalid(template, fact=fact, most=_MOST_ITEMS, count=len(value))
    return value


def words_of(terms: Iterable[Enum]) -> tuple[str, ...]:
    """Return the values of a game's *terms*, for a fact that takes them."""
    return tuple(term.value for term in terms)


# The facts that several games share.

TAKER: Final = Fact("taker", Kind.PLAYER, Message("who took"))
TAKER_OR_FOREHAND: Final = Fact(
    "taker", Kind.PLAYER, Message("who took, or forehand where each plays alone")
)
PARTNER: Final = Fact(
    "partner", Kind.PLAYER, Message("who was called, or nobody if the taker was alone")
)
MADE: Final = Fact("made", Kind.FLAG, Message("won or lost"))
POINTS: Final = Fact("points", Kind.NUMBER, Message("the attack's card points"))
MARGIN: Final = Fact("margin", Kind.NUMBER, Message("by how many points it was won or lost"))
DIFFERENCE: Final = Fact("difference", Kind.NUMBER, Message("how far the count was from 35"))
TRICKS: Final = Fact("tricks", Kind.NUMBER, Message("the taker's tricks, in a piccolo or a bettel"))
PILES: Final = Fact("piles", Kind.COUNTS, Message("each player's card points, if each plays alone"))
LOSERS: Final = Fact("losers", Kind.PLAYERS, Message("who took the most points"))
NO_TRICKS: Final = Fact("no_tricks", Kind.PLAYERS, Message("who won no trick, if each plays alone"))
MAJORITY: Final = Fact(
    "majority", Kind.FLAG, Message("whether the loser took over half the points")
)


def contract(contracts: Iterable[Enum]) -> Fact:
    """Return the fact that names one of *contracts*, or a void deal."""
    return Fact("contract", Kind.WORD, Message("what was played"), (*words_of(contracts), VOID))


def name_of(term: Enum) -> str:
    """Return the keyword of the fact that is named after a game's *term*."""
    return str(term.value).replace("-", "_")


def bonuses(terms: Iterable[_TermT], game: _TermT | None = None) -> dict[_TermT, Fact]:
    """Return the fact that tells which side made each bonus. The *game* itself is no bonus."""
    template = "the side that made {bonus}, or nobody"
    return {
        term: Fact(name_of(term), Kind.SIDE, Message(template, bonus=term))
        for term in terms
        if term is not game
    }


def declared(holdings: Iterable[Enum]) -> Fact:
    """Return the fact that tells who declared which of *holdings*."""
    return Fact("declared", Kind.CLAIMS, Message("who declared what"), words_of(holdings))


def pledges(bonuses: Iterable[Enum], doubles: Iterable[Enum]) -> tuple[Fact, Fact]:
    """Return the facts that tell which *bonuses* were announced, and what was doubled."""
    words, levels = words_of(bonuses), words_of(doubles)
    return (
        Fact("announced", Kind.CLAIMS, Message("who announced which bonus"), words),
        Fact("doubled", Kind.DOUBLES, Message("what was doubled"), (GAME, *words), levels=levels),
    )
