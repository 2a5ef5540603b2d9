"""Reading one cell. Each reader returns None for "nothing here", or raises UnreadableError."""

import contextlib
import functools
import re
from collections.abc import Callable
from typing import Any, Final, NamedTuple

from tarot import names
from tarot.errors import TarotError
from tarot.games.french import Contract, Handful, Side
from tarot.games.french.tally import PACK_POINTS, TARGETS
from tarot.messages import Message
from tarot.names.lexicon import fold
from tarot.sheets import vocabulary
from tarot.sheets.rows import LARGEST_SCORE
from tarot.sheets.vocabulary import BONUSES, INERT, Column, mentions, says, squash

_NUMBER: Final = re.compile(r"([-+]?) ?(\d{1,3}(?:[ ',.]\d{3})+|\d{1,13})(?:[.,](\d{1,9}))?")
_BID: Final = re.compile(r"(?:\d+\W+)?(\D*[^\W\d])\W*?(?:([-+]? ?\d\d?(?:[.,][05])?)\W*)?")
_LONGEST: Final = 200


class UnreadableError(Exception):
    """A cell is not what its column holds. The argument says what would be."""


class Margin(NamedTuple):
    """A margin, and the result if a sign or a word gives it."""

    size: int
    made: bool | None


class Bid(NamedTuple):
    """A contract, and any margin written beside it."""

    contract: Contract | None
    margin: Margin | None = None
    instead: str = ""
    """What the line is if it has no contract: ``passed``, ``fine``, ``round`` or ``bonus``."""


def _plain(text: str) -> str:
    """Return *text* folded, with plain signs and spaces, and with no word that adds nothing."""
    if len(text) > _LONGEST:
        raise UnreadableError(Message("at most {most} characters long", most=_LONGEST))
    folded = re.sub("[\u2010-\u2015\u2212]", "-", fold(re.sub(" ?½", ".5", text)))
    words = re.split(r"([^\W\d_]+)", folded.lstrip("'"))
    return " ".join("".join(word for word in words if not says(word, "units")).split())


def _empty(text: str) -> bool:
    return not text or says(text, "nothing")


def _number(text: str) -> float | None:
    """Read a whole or half number, with a decimal point or comma."""
    if _empty(text):
        return None
    match = _NUMBER.fullmatch(re.sub(r"^\((\d.*)\)$", r"-\1", _plain(text)))
    if match is None:
        raise UnreadableError(Message("a number"))
    sign, whole, decimals = match.groups("")
    # No score has thousandths, so 1,045 is a thousand and more. But 1,500 might be 1.5.
    if re.fullmatch(r"\d+[.,][05]00", whole) and not decimals:
        raise UnreadableError(
            Message("a number that reads only one way: write it with no thousands mark")
        )
    if decimals.rstrip("0") not in ("", "5"):
        raise UnreadableError(Message("a whole number, or one that ends in a half"))
    size = int(re.sub(r"\D", "", whole)) + (0.5 if decimals.rstrip("0") else 0)
    if size > LARGEST_SCORE:
        raise UnreadableError(Message("a number up to {most:,}", most=LARGEST_SCORE))
    return -size if sign == "-" else size


@functools.lru_cache(maxsize=1 << 16)
def is_number(text: str) -> bool:
    """Say whether *text* is written as a number, of any kind."""
    return re.fullmatch(r"'?[-+\u2212\u2013(]?\s?\d[\d\s.,')]*", text) is not None


def is_negative(text: str) -> bool:
    """Say whether *text* is written as a negative number."""
    return is_number(text) and text.lstrip("'")[0] in "-\u2212\u2013("


def _score(text: str) -> float | None:
    return None if says(text, "sitting-out", "passed") else _number(text)


def figure(text: str) -> float | None:
    """Return the score in a cell, or None if it holds anything else."""
    try:
        value: float | None = READERS[Column.SCORE](text)
    except UnreadableError:
        return None
    return value


def _whole(text: str) -> int | None:
    value = 0 if says(text, "zero") else _number(text)
    if value is not None and value % 1:
        raise UnreadableError(Message("a whole number"))
    return None if value is None else int(value)


def _oudlers(text: str) -> int | None:
    """Read a number of oudlers, or their names, as in ``Petit + 21``."""
    try:
        return _whole(text)
    except UnreadableError:
        named = [vocabulary.OUDLERS.get(squash(part)) for part in re.split("[,;+&/]| et ", text)]
        if None in named or len(set(named)) < len(named):
            raise
        return len(named)


def _margin(text: str) -> Margin | None:
    worded = re.fullmatch(r"([^\W\d]+)(?: de| by)? (\d.*)", _plain(text))
    if (value := _number(worded[2] if worded else text)) is None:
        return None
    made = _result(worded[1]) if worded else None
    if value < 0 or _plain(text).startswith(("+", "-")):
        made = _plain(text).startswith("+")
    return Margin(int(abs(value) + 0.5), made)


def _target(text: str) -> int | None:
    """Read a target as the oudlers that set it."""
    if (points := _whole(text)) is not None and points not in TARGETS:
        raise UnreadableError(Message("a target: 56, 51, 41 or 36"))
    return None if points is None else TARGETS.index(points)


def _bid(text: str) -> Bid | None:
    if contract := vocabulary.CONTRACTS.get(squash(text)):
        return Bid(Contract(contract))
    if _empty(text):
        return None
    if bonus(text):
        return Bid(None, instead="bonus")
    if names_a_fine(text):
        return Bid(None, instead="fine")
    if says(text, "round"):
        return Bid(None, instead="round")
    if match := _BID.fullmatch(re.sub(r" ?\(?x ?\d+\)?$", "", _plain(text))):
        if says(match[1], "passed") and not match[2]:
            return Bid(None, instead="passed")
        if contract := vocabulary.CONTRACTS.get(squash(match[1])):
            return Bid(Contract(contract), _margin(match[2] or ""))
    raise UnreadableError(Message("a contract: petite, garde, garde sans, garde contre or passe"))


@functools.lru_cache(maxsize=1 << 10)
def names_a_fine(text: str) -> bool:
    """Say whether a line's label calls it a fine or a house bonus."""
    return not text.isdecimal() and mentions(text, "fine") and not has_a_contract(text)


def has_a_contract(text: str) -> bool:
    """Say whether *text* starts with a contract's name, and not just its initials."""
    first = next((word for word in vocabulary.words(text) if not word.isdecimal()), "")
    return len(first) > 3 and first in vocabulary.CONTRACTS


@functools.lru_cache(maxsize=1 << 10)
def bonus(label: str) -> Column | None:
    """Return the bonus that a line's *label* names, as the column that would hold it."""
    if (meaning := next(iter(vocabulary.meanings(label)), None)) in BONUSES:
        return meaning
    for word in vocabulary.words(label):
        named = vocabulary.HEADERS.get(word)
        if named == (Column.MISERE,) and not has_a_contract(label):
            return Column.MISERE
        if named in ((Column.HANDFUL,), (Column.SLAM,)) and is_typical(named[0], label):
            return named[0]
    return None


def _tick(text: str) -> bool | None:
    if says(text, "yes", "no") and not is_negative(text):
        return says(text, "yes")
    if _empty(text):
        return None
    raise UnreadableError(Message("yes or no"))


def _result(text: str) -> bool | None:
    if word := vocabulary.RESULTS.get(squash(text)):
        return word == "made"
    try:
        return _tick(text)
    except UnreadableError:
        raise UnreadableError(Message("a result: made or failed, réussie or chutée")) from None


def _side(text: str) -> Side | None:
    if word := vocabulary.SIDES.get(squash(text)):
        return Side(word)
    if _empty(text):
        return None
    raise UnreadableError(Message("a side: attack or defence"))


def petit_side(text: str) -> Side | None:
    """Read a side, or what became of petit au bout as the taker sees it; None for other words."""
    phrase = re.sub(r"\b(?:petit|au bout|par|by|pour|for|la|le|l|the)\b", "", fold(text))
    if side := vocabulary.SIDES.get(word := squash(phrase)):
        return Side(side)
    if len(pair := vocabulary.words(phrase)) == 2:  # "Perdu par la défense"
        for outcome, whose in (pair, pair[::-1]):
            if outcome in vocabulary.RESULTS and whose in vocabulary.SIDES:
                winner = Side(vocabulary.SIDES[whose])
                return winner if vocabulary.RESULTS[outcome] == "made" else winner.other
    if word == "10":
        return Side.DEFENCE if is_negative(text) else Side.ATTACK
    if vocabulary.RESULTS.get(word) == "made" or says(word, "petit-won"):
        return Side.ATTACK
    return Side.DEFENCE if word in vocabulary.RESULTS else None


def _role(text: str) -> Column | None:
    if says(text, "sitting-out"):
        return Column.SITTING_OUT
    if (role := vocabulary.ROLES.get(squash(text))) or _empty(text):
        return role
    raise UnreadableError(Message("a role: taker, partner or defender"))


def parts(text: str) -> list[str]:
    """Split a cell that lists several things."""
    return [part.strip() for part in re.split(r"(?i)[+,;&/\n]| et | and ", text) if part.strip()]


def _handfuls(text: str) -> tuple[Handful | int, ...]:
    return () if _empty(text) or says(text, "no") else tuple(map(_handful, parts(text)))


def _handful(text: str) -> Handful | int:
    # Who showed it, which may follow in brackets or as a side, makes no difference.
    words = re.findall(r"\d+|[^\W\d]+", re.split(r"[(:]", _plain(text))[0])
    counted = any(says(word, "trumps") for word in words)
    rest = "".join(
        word
        for word in words
        if not says(word, "trumps") and (len(word) == 1 or word not in vocabulary.SIDES)
    )
    size = vocabulary.HANDFULS.get(rest or squash(text))
    if rest.isdecimal() and (counted or (not size and 8 <= int(rest) <= 22)):
        return int(rest)
    if size and not is_negative(text):
        return Handful(size)
    raise UnreadableError(Message("a handful: simple, double, triple, or a number of trumps"))


def _slam(text: str) -> str | None:
    if _empty(text) or says(text, "no"):
        return None
    if says(text, "petit-chelem"):
        return "petit-chelem"
    if kind := vocabulary.SLAMS.get(squash(_plain(text))) or _slam_in_words(_plain(text)):
        return kind
    raise UnreadableError(Message("a slam: announced, unannounced, failed, or by the defence"))


def _slam_in_words(text: str) -> str | None:
    """Read a phrase such as "réussi sans annonce", in any order."""
    said: dict[str, bool] = {}
    negated = False
    for word in vocabulary.words(text):
        if says(word, "not"):
            negated = True
        elif word in vocabulary.RESULTS or vocabulary.SLAMS.get(word) == "announced-missed":
            said["made"], negated = (vocabulary.RESULTS.get(word) == "made") != negated, False
        elif says(word, "announced", "unannounced"):
            said["announced"], negated = says(word, "announced") != negated, False
        elif not says(word, "filler"):
            return None
    if said.get("made") is False:
        return "announced-missed" if said.get("announced", True) else None
    if said.get("announced"):
        return "announced-made" if said.get("made") else "announced"
    return "made" if said else None


def _text(text: str) -> str:
    """Keep a cell as it is. Names are matched with the players later."""
    return text


_READERS: Final[tuple[tuple[Callable[[str], Any], str], ...]] = (
    (_bid, "contract"),
    (_number, "points defence-points taker-score"),
    (_target, "target"),
    (_oudlers, "oudlers defence-oudlers"),
    (_whole, "value"),
    (_score, "score running share"),
    (_margin, "margin"),
    (_result, "result"),
    (_side, "side"),
    (_role, "role"),
    (_handfuls, "handful"),
    (_slam, "slam"),
    (_tick, "passed failed petit-for-attack petit-for-defence slam-announced slam-made"),
    (_tick, "simple-handful double-handful triple-handful is-taker is-partner petit-chelem"),
)
# A sheet says the same few things many times.
READERS: Final[dict[Column, Callable[[str], Any]]] = dict.fromkeys(Column, _text) | {
    Column(name): functools.lru_cache(maxsize=1 << 14)(reader)
    for reader, columns in _READERS
    for name in columns.split()
}


@functools.lru_cache(maxsize=1 << 14)
def is_typical(meaning: Column, text: str) -> bool:
    """Say whether a cell looks like one of such a column: stricter than being readable."""
    if says(text, "passed", "unrecorded"):
        return True
    try:
        value = READERS[meaning](text)
        match meaning:
            case Column.POINTS | Column.DEFENCE_POINTS:
                return value is None or 0 <= value <= PACK_POINTS
            case Column.OUDLERS | Column.DEFENCE_OUDLERS:
                return value is None or 0 <= value < len(TARGETS)
            case Column.MARGIN:
                return value is None or value.size <= max(TARGETS)
            case Column.ZERO_SUM:
                return not is_number(text) or not _number(text)
            case Column.CALLED_CARD:
                return _empty(text) or says(text, "card-initial", "court") or is_card(text)
            case Column.PETIT_AU_BOUT if petit_side(text):
                return True
    except UnreadableError:
        return False
    return not (holds_names(meaning) and is_number(text)) or says(text, "yes", "no")


def holds_names(meaning: Column) -> bool:
    """Say whether the cells of such a column name players."""
    return READERS[meaning] is _text and meaning not in INERT


def is_prose(text: str) -> bool:
    """Say whether *text* is a phrase, with no figure in it and no word of the game."""
    words = vocabulary.words(text)
    phrase = sum(len(word) > 1 for word in words) > 1 and any(map(str.islower, text.split()))
    telling = is_of_the_game(text) or mentions(text, "who-played")
    return phrase and not telling and not re.search(r"(?<![\w:/])\d+(?![\w:/])", text)


def is_of_the_game(text: str) -> bool:
    """Say whether *text* has a word for a contract, a bonus or a fine."""
    words = vocabulary.words(text)
    return mentions(text, "scoring", "may-be-scoring") or any(map(has_a_contract, words))


@functools.lru_cache(maxsize=1 << 10)
def is_card(text: str) -> bool:
    """Say whether *text* names a suit or a suit's card, in French or in English."""
    # The parser is slow to refuse, as it looks for near misses.
    if not (mentions(text, "suit") or re.search("[\u2660-\u2667]|^[SHDC][KQ]$", text)):
        return False
    for naming, king in ((names.FRENCH, "roi"), (names.ENGLISH, "king of")):
        for guess in (text, f"{king} {text}"):
            with contextlib.suppress(TarotError):
                if naming.parse(guess[:_LONGEST]).suit is not None:
                    return True
    return False
