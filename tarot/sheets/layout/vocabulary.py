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


KEYS: Final = (Column.NUMBER, Column.EVENING)
# Columns with no bearing on a score.
INERT: Final = (*KEYS, Column.CALLED_CARD, Column.ZERO_SUM, Column.REMARK, Column.IGNORE)
FIGURES: Final = (Column.SCORE, Column.RUNNING)
# Columns that make sense only where each player has a line.
PER_PLAYER: Final = (Column.PLAYER, Column.ROLE, Column.IS_TAKER, Column.IS_PARTNER, *FIGURES)
SEVERAL: Final = (Column.AT_TABLE, Column.SITTING_OUT, Column.HANDFUL, Column.MISERE)


@functools.lru_cache(maxsize=1 << 14)
def squash(text: str) -> str:
    """Reduce *text* to its letters and digits; or, if it has none, to its signs."""
    folded = fold(text)
    return re.sub(r"[\W_]+", "", folded) or "".join(folded.split())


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


def _gist(header: str) -> frozenset[str]:
    """Return a header's telling words, so that "Nb pts du preneur" is "Preneur points"."""
    words = re.findall(r"[^\W_]+", fold(header))
    return frozenset(_IN_A_HEADER.get(word, word) for word in words) - {""}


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
    bare = squash(re.split(r"[(\[]", header)[0])
    if known := HEADERS.get(squash(header)) or _BY_GIST.get(_gist(header)):
        return known
    if bare in HEADERS and bare not in BESIDE_A_NAME:
        return HEADERS[bare]
    if bare in HEADERS and re.search(r"\d|/", header):  # "Points (0-91)", but not "Score (Ada)".
        return HEADERS[bare]
    return tuple(each for each in HEADERS.get(bare.rstrip("0123456789"), ()) if each in SEVERAL)
