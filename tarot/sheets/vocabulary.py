"""What a column can mean, and the words of scoresheets as vocabulary.toml lists them."""

import functools
import re
import tomllib
from importlib import resources
from typing import Final, final

from tarot._support.enums import Term
from tarot.names.lexicon import fold


@final
class Column(Term):
    """What a column holds. Give these, or their values, to state a sheet's columns."""

    CONTRACT = "contract"
    """It may hold the deal's number and a signed margin too: ``3 Garde Sans, +8``."""
    TAKER = "taker"
    PARTNER = "partner"
    CALLED_CARD = "called-card"
    AT_TABLE = "at-table"
    """Names of people who played, such as the defenders."""
    SITTING_OUT = "sitting-out"
    POINTS = "points"
    """Card points: the attack's, unless a ``side`` column says otherwise."""
    OUDLERS = "oudlers"
    SIDE = "side"
    """Whose points and oudlers are written."""
    DEFENCE_POINTS = "defence-points"
    DEFENCE_OUDLERS = "defence-oudlers"
    MARGIN = "margin"
    RESULT = "result"
    FAILED = "failed"
    """A tick if the contract failed."""
    PETIT_AU_BOUT = "petit-au-bout"
    PETIT_FOR_ATTACK = "petit-for-attack"
    PETIT_FOR_DEFENCE = "petit-for-defence"
    HANDFUL = "handful"
    SIMPLE_HANDFUL = "simple-handful"
    DOUBLE_HANDFUL = "double-handful"
    TRIPLE_HANDFUL = "triple-handful"
    SLAM = "slam"
    SLAM_ANNOUNCED = "slam-announced"
    SLAM_MADE = "slam-made"
    MISERE = "misere"
    PASSED = "passed"
    VALUE = "value"
    """What each defender pays."""
    TAKER_SCORE = "taker-score"
    SCORE = "score"
    """The score of the player whom the header, or else the ``player`` column, names."""
    RUNNING = "running"
    """Likewise, a running total."""
    PLAYER = "player"
    """Whose line this is, where each player has one for each deal."""
    ROLE = "role"
    IS_TAKER = "is-taker"
    IS_PARTNER = "is-partner"
    NUMBER = "number"
    EVENING = "evening"
    ZERO_SUM = "zero-sum"
    """The sheet's own check that a deal sums to zero."""
    REMARK = "remark"
    IGNORE = "ignore"
    TARGET = "target"
    """The points that the attack needed, which tell its oudlers: 56, 51, 41 or 36."""
    PETIT_CHELEM = "petit-chelem"
    """A tick if a side won all the tricks but one."""
    SHARE = "share"
    """How many times the deal's value goes to the player whom the header names."""
    DEALER = "dealer"
    TABLE_SIZE = "table-size"
    """The number of players in the deal."""


KEYS: Final = (Column.NUMBER, Column.EVENING)
# Columns that bear on no score, but can show that a player has been missed.
WITNESSES: Final = (Column.DEALER, Column.TABLE_SIZE)
# Columns with no bearing on a score.
INERT: Final = (
    *KEYS,
    *WITNESSES,
    Column.CALLED_CARD,
    Column.ZERO_SUM,
    Column.REMARK,
    Column.IGNORE,
)
FIGURES: Final = (Column.SCORE, Column.RUNNING)
# Columns that make sense only where each player has a line.
PER_PLAYER: Final = (Column.PLAYER, Column.ROLE, Column.IS_TAKER, Column.IS_PARTNER, *FIGURES)
SEVERAL: Final = (Column.AT_TABLE, Column.SITTING_OUT, Column.HANDFUL, Column.MISERE)


HANDFULS_BY_SIZE: Final = (Column.SIMPLE_HANDFUL, Column.DOUBLE_HANDFUL, Column.TRIPLE_HANDFUL)
BONUSES: Final = (
    *HANDFULS_BY_SIZE,
    Column.HANDFUL,
    Column.PETIT_AU_BOUT,
    Column.PETIT_FOR_ATTACK,
    Column.PETIT_FOR_DEFENCE,
    Column.SLAM,
    Column.SLAM_ANNOUNCED,
    Column.SLAM_MADE,
    Column.PETIT_CHELEM,
    Column.MISERE,
)
# Numbers that look alike: only agreement with the scores tells them apart.
LOOKALIKES: Final = (
    Column.POINTS,
    Column.DEFENCE_POINTS,
    Column.MARGIN,
    Column.VALUE,
    Column.TAKER_SCORE,
)

NO_RESULT: Final = "#NO-RESULT!"
"""What stands in a cell for a formula whose result was never saved."""

_ERROR: Final = re.compile(r"(?i)#(?:[a-z][a-z0-9/_-]{2,15}[!?]|n/a|#{2,})|err ?: ?\d{3}")
_MONTH: Final = (
    r"(?:janv?(?:ier|uary)?|f[eé][vb]r?(?:ier|uary)?|mar(?:s|ch)?|a[vp]r(?:il)?|ma[iy]|juin|june?"
    r"|juil(?:let)?|july?|ao[uû]t|aug(?:ust)?|(?:sept?|oct|nov|d[eé]c)(?:[eo]m?b(?:re|er))?)"
)
_DATE: Final = re.compile(
    rf"(?i)(?<![\d.,])(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d\d(?:\d\d)?|\d\d?/\d\d"
    rf"|20\d\d[01]\d[0-3]\d|\d\d?(?:er|st|nd|rd|th)?[ -]?{_MONTH}\b\.?(?:[ -]\d{{4}}|-\d\d)?"
    rf"|\b{_MONTH}\.? \d\d?\b(?:,? \d{{4}})?)(?!\d)"
)


def is_error(text: str) -> bool:
    """Say whether a cell holds a spreadsheet's error, such as ``#REF!``."""
    return text.startswith(("#", "E", "e")) and _ERROR.fullmatch(text) is not None


def is_quoted(text: str) -> bool:
    """Say whether a cell is a name between guillemets, which is never taken for a word."""
    return text.startswith("«") and text.endswith("»")


def date_in(text: str) -> str:
    """Return the first date in *text*, or nothing."""
    return found[0] if (found := _DATE.search(text[:200])) else ""


def day(date: str) -> str:
    """Return a date without its time."""
    return re.split(r"[ T]\d\d?[:h]\d\d", date)[0]


@functools.lru_cache(maxsize=1 << 14)
def squash(text: str) -> str:
    """Reduce *text* to its letters and digits; or, if it has none, to its signs."""
    if is_quoted(text) or is_error(text):  # #N/A is not "n/a".
        return text
    folded = fold(text)
    return re.sub(r"[\W_]+", "", folded) or "".join(folded.split())


def words(text: str) -> list[str]:
    """Return the folded words and numbers of *text*, with those of camelCase apart."""
    spaced = re.sub(r"(?<=[a-zé])(?=[A-Z])", " ", text[:500])
    return [] if is_quoted(text) else re.findall(r"\d+|[^\W\d_]+", fold(spaced))


_FILE: Final = tomllib.loads(
    resources.files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8")
)


def _meanings(table: str) -> dict[str, str]:
    return {squash(word): meaning for meaning, words in _FILE[table].items() for word in words}


HEADERS: Final = {
    word: tuple(map(Column, meanings.split())) for word, meanings in _meanings("headers").items()
}
_IN_A_HEADER: Final = _meanings("in_a_header")
BESIDE_A_NAME: Final = {word: Column(kind) for word, kind in _meanings("beside_a_name").items()}
CONTRACTS: Final = _meanings("contracts")
SIDES: Final = _meanings("sides")
ROLES: Final = {word: Column(role) for word, role in _meanings("roles").items()}
OUDLERS: Final = _meanings("oudlers")
HANDFULS: Final = _meanings("handfuls")
SLAMS: Final = _meanings("slams")
RESULTS: Final = _meanings("results")
WORDS: Final[dict[str, frozenset[str]]] = {
    kind: frozenset(map(squash, words)) for kind, words in _FILE["words"].items()
}


@functools.lru_cache(maxsize=1 << 14)
def says(text: str, *kinds: str) -> bool:
    """Say whether *text* is one of these kinds of word."""
    word = squash(text)
    return any(word in WORDS[kind] for kind in kinds)


def mentions(text: str, *kinds: str) -> bool:
    """Say whether *text* is, or has in it, one of these kinds of word."""
    return says(text, *kinds) or any(says(word, *kinds) for word in words(text))


def _gist(header: str) -> frozenset[str]:
    """Return a header's telling words, so that "Nb pts du preneur" is "Preneur points"."""
    return frozenset(_IN_A_HEADER.get(word, word) for word in words(header)) - {""}


# Any other word alone is too little: "Le Roi" and "Petit D." are players.
_BY_GIST: Final = {
    gist: HEADERS[squash(header)]
    for headers in _FILE["headers"].values()
    for header in headers
    if len(gist := _gist(header)) > 1 or HEADERS[squash(header)] == (Column.OUDLERS,)
}


@functools.lru_cache(maxsize=1 << 10)
def meanings(header: str) -> tuple[Column, ...]:
    """Return what *header* may mean. A number or a note in brackets after it changes nothing."""
    if is_quoted(header):
        return ()
    if known := HEADERS.get(squash(header)) or _BY_GIST.get(_gist(header)):
        return known
    bare = squash(re.split(r"[(\[]", header)[0])
    # "Points (0-91)" is a header with a note, and "Score (Player 1)" is a player's.
    if bare in HEADERS and (bare not in BESIDE_A_NAME or re.search(r"\b91\b|\+ ?/ ?-", header)):
        return HEADERS[bare]
    first, slash, _ = header.partition("/")
    if slash and squash(first) in HEADERS and not is_error(header):  # "Contrat / Annonce"
        return HEADERS[squash(first)]
    if several := [m for m in HEADERS.get(bare.rstrip("0123456789"), ()) if m in SEVERAL]:
        return tuple(several)
    return _by_a_word(header)


def _by_a_word(header: str) -> tuple[Column, ...]:
    """Recognise dates, remarks and bookkeeping by one word, as in "Date de la partie"."""
    if len(words(header)) > 1 and not mentions(header, "scoring"):
        for kind, meaning in (
            ("date", Column.EVENING),
            ("remark", Column.REMARK),
            ("bookkeeping", Column.IGNORE),
        ):
            if mentions(header, kind):
                return (meaning,)
    return ()
