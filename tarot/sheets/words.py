"""Read one cell: a word of vocabulary.toml, a number, a date or a player's name."""

import datetime
import difflib
import functools
import itertools
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from importlib import resources
from typing import Final

from tarot.errors import InvalidValueError, clip, quote, wrong_type
from tarot.messages import Message, joined
from tarot.names.lexicon import fold
from tarot.sheets.rows import LARGEST_SCORE, Column

NO_YEAR: Final = 1904
"""The year given to a date that is written without one."""

_ERROR: Final = re.compile(r"(?i)#(?:[a-z][a-z0-9/_-]{2,15}[!?]|n/a|#{2,})|err ?: ?\d{3}")
_NUMBER: Final = re.compile(r"([-+]?)(\d{1,3}(?:[ ',.]\d{3})+|\d{1,13})(?:[.,](\d{1,9}))?")
_PLAIN_NUMBER: Final = re.compile(r"(-?)([0-9]{1,12})")
_UNIT: Final = re.compile(r"[€$£]|\b(?:eur|euros?|chf|kc|ft|p(?:oin)?ts?|bouts?|oudlers?)\b\.?")
_TIME: Final = re.compile(r"[ T]\d\d?[:h]\d\d.*")
_TIMESTAMP: Final = re.compile(r"1\d{9}(?:\d{3})?|20\d\d[01]\d[0-3]\d")

_SMALL_HOURS: Final = re.compile(r"[ T](?!00:00)0[0-4][:h]\d\d")


class UnreadableError(Exception):
    """A cell does not fit its column. The argument says what was expected: "a number"."""


def is_error(text: str) -> bool:
    """Say whether a cell holds a spreadsheet's error, such as ``#REF!``."""
    return text.startswith(("#", "E", "e")) and _ERROR.fullmatch(text) is not None


def is_quoted(text: str) -> bool:
    """Say whether a cell is between guillemets, which mark a name and never a word of the game."""
    return text.startswith("«") and text.endswith("»")


@functools.lru_cache(maxsize=1 << 14)
def squash(text: str) -> str:
    """Reduce *text* to unaccented small letters and digits, or to its symbols if it has none."""
    if is_quoted(text) or is_error(text):  # #N/A is not "n/a".
        return text
    return re.sub(r"[\W_]+", "", folded := fold(text)) or "".join(folded.split())


def split(text: str) -> list[str]:
    """Return the words and numbers of *text*, folded. camelCase counts as two words."""
    spaced = re.sub(r"(?<=[a-zé])(?=[A-Z])", " ", text[:500])
    return [] if is_quoted(text) else re.findall(r"\d+|[^\W\d_]+", fold(spaced))


def parts(text: str) -> list[str]:
    """Split a cell that lists several things."""
    listed = [text] if is_quoted(text) else re.split(r"(?i)[+,;&/\n]| (?:et|and|und) ", text)
    return [part.strip() for part in listed if part.strip()]


_FILE: Final = tomllib.loads(
    resources.files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8")
)
TABLES: Final[dict[str, dict[str, str]]] = {
    name: {squash(word): meaning for meaning, listed in table.items() for word in listed}
    for name, table in _FILE.items()
}
"""Each table of the vocabulary, from a squashed word to what it stands for."""
_KINDS: Final = {kind: frozenset(map(squash, listed)) for kind, listed in _FILE["words"].items()}
_HEADERS: Final = {w: tuple(map(Column, said.split())) for w, said in TABLES["headers"].items()}


def look_up(table: str, text: str) -> str:
    """Return what *text* stands for in a *table* of the vocabulary, or "" if it is not there."""
    return TABLES[table].get(squash(text), "")


@functools.lru_cache(maxsize=1 << 14)
def says(text: str, *kinds: str) -> bool:
    """Say whether the whole of *text* is in one of these lists of the vocabulary's [words]."""
    return any(squash(text) in _KINDS[kind] for kind in kinds)


@functools.lru_cache(maxsize=1 << 14)
def mentions(text: str, *kinds: str) -> bool:
    """Say whether *text*, or up to three words of it in a row, is in one of these lists."""
    words = split(text)
    phrases = ("".join(words[n : n + size]) for n in range(len(words)) for size in (1, 2, 3))
    return says(text, *kinds) or any(each in _KINDS[kind] for each in phrases for kind in kinds)


def _gist(header: str) -> frozenset[str]:
    """Return the significant words of a header, so that "Nb pts du preneur" = "Preneur points"."""
    return frozenset(TABLES["in_a_header"].get(word, word) for word in split(header)) - {""}


# A match needs two words, since "Le Roi" and "Petit D." may be players.
_BY_GIST: Final = {
    gist: _HEADERS[squash(header)]
    for headers in _FILE["headers"].values()
    for header in headers
    if len(gist := _gist(header)) > 1 or _HEADERS[squash(header)] == (Column.OUDLERS,)
}
_BY_A_WORD: Final = {"date": Column.EVENING, "remark": Column.REMARK, "bookkeeping": Column.IGNORE}
SEVERAL: Final = (Column.AT_TABLE, Column.SITTING_OUT, Column.HANDFUL, Column.MISERE, Column.BONUS)
"""The meanings that more than one column of a table may have."""


@functools.lru_cache(maxsize=1 << 12)
def meanings(header: str) -> tuple[Column, ...]:
    """Return what *header* may mean, likeliest first. A trailing number or note is ignored."""
    if known := _HEADERS.get(squash(header)) or _BY_GIST.get(_gist(header)):
        return known
    bare = squash(re.split(r"[(\[/]", header.replace("(s)", "s"))[0])
    # "Points (0-91)" is a header with a note, but "Score (Player 1)" is a player's column.
    if bare in _HEADERS and (not look_up("beside_a_name", bare) or re.search(r"91|[+/€]", header)):
        return _HEADERS[bare]
    if several := [each for each in _HEADERS.get(bare.rstrip("0123456789"), ()) if each in SEVERAL]:
        return tuple(several)
    if len(split(header)) < 2 or mentions(header, "scoring"):
        return ()
    return tuple(meaning for kind, meaning in _BY_A_WORD.items() if mentions(header, kind))[:1]


def plain(text: str) -> str:
    """Return *text* folded, with plain signs and spaces, and without a unit such as € or pts."""
    folded = re.sub("[\u2010-\u2015\u2212]", "-", fold(re.sub(" ?½", ".5", text[:200])))
    bare = _UNIT.sub("", re.sub(r"(?<=\d)(?=[a-z])", " ", folded.lstrip("'")))
    return " ".join(bare.split())


@functools.lru_cache(maxsize=1 << 16)
def _numeral(text: str) -> tuple[str, ...] | None:
    """Return the sign, the whole part and the decimals. ``(66)`` and ``66-`` are losses."""
    if simple := _PLAIN_NUMBER.fullmatch(text):
        return (*simple.groups(), "")
    if re.fullmatch(r"-?[0-9](\.[0-9]{1,15})?[Ee]\+?0?[0-9]", text):
        text = f"{float(text):.4f}"
    if _TIME.search(text):
        return None
    signed = re.sub(r"^\((\d.*)\)$|^(\d[^-]*\d|\d) ?-$", r"-\1\2", plain(text))
    match = _NUMBER.fullmatch(re.sub(r"(?<=^[-+]) |,-$", "", signed))
    return match.groups("") if match else None


def is_number(text: str) -> bool:
    """Say whether *text* is written as a number."""
    return text.isdecimal() or _numeral(text) is not None


def is_negative(text: str) -> bool:
    """Say whether *text* is written as a negative number."""
    return not text.isdecimal() and (_numeral(text) or "+")[0] == "-"


def number(text: str) -> float | None:
    """Read a number with up to two decimals. Return None for an empty cell, "-" and the like."""
    if (numeral := _numeral(text)) is None:
        if not text or says(text, "nothing"):
            return None
        raise UnreadableError(Message("a number"))
    sign, whole, decimals = numeral
    # No score has three decimals, so 1,045 is 1045. But 1,500 might be 1.5.
    if re.fullmatch(r"\d+[.,]\d00|0[.,].*", whole) and not decimals:
        template = "a number that reads only one way: write it with no thousands mark"
        raise UnreadableError(Message(template))
    size: float = int(re.sub(r"\D", "", whole))
    if decimals := decimals.rstrip("0"):
        size = float(f"{size}.{decimals}")
    if len(decimals) > 2 or size > LARGEST_SCORE:
        raise UnreadableError(Message("a number of up to twelve digits and two decimals"))
    return -size if sign == "-" else size


@functools.lru_cache(maxsize=1 << 16)
def score(text: str) -> float | None:
    """Read a score or a running total. Return None if the player sat out."""
    if _PLAIN_NUMBER.fullmatch(text):
        return int(text)
    return None if not is_number(text) and says(text, "sitting-out", "passed") else number(text)


def amount(text: str) -> float:
    """Return the number in a cell, or 0 if it holds anything else."""
    try:
        return score(text) or 0
    except UnreadableError:
        return 0


def without_time(date: str) -> str:
    """Return a written date without its time of day."""
    return _TIME.sub("", date)


@functools.lru_cache(maxsize=1 << 14)
def day(text: str) -> datetime.date | None:
    """Read a date, or return None. If the order is ambiguous, the day comes before the month."""
    import dateparser  # type: ignore[import-untyped]  # Slow, and many sheets have no date.

    found = dateparser.parse(
        text[:80],
        date_formats=["%Y%m%d"] if _TIMESTAMP.fullmatch(text) else None,
        languages=["fr", "en", "de", "sl", "hu", "cs", "it"],
        settings={
            "DATE_ORDER": "DMY",
            "PARSERS": ["timestamp", "custom-formats", "absolute-time"],
            "RELATIVE_BASE": datetime.datetime(NO_YEAR, 1, 1),
            "REQUIRE_PARTS": ["day", "month"],
            "TIMEZONE": "UTC",
        },
    )
    return found.date() if found else None


def date_in(text: str) -> str:
    """Return the date that *text* ends with, as written, or "" if there is none."""
    dated = re.search(r"\d[-./ ] ?\w|[^\W\d]\.? \d|^\d\d?[^\W\d]{3}", text) and not is_number(text)
    if not (dated or _TIMESTAMP.fullmatch(text)):
        return ""
    endings = (each for each in (re.sub(r"^\D+", "", text), text) if len(each) > 2)
    return next((each for each in endings if day(without_time(each))), "")


def evening_keys(marks: Sequence[tuple[str, bool]]) -> Iterator[Hashable]:
    """Yield a key for each deal, which is the same for all the deals of one evening.

    Each mark is a deal's written date, and whether the sheet has a break before the deal. Breaks
    count only among undated deals. A deal played before 5 a.m. belongs to the evening before.
    """
    texts = {date: without_time(date) for date in {date for date, _ in marks if date}}
    days = {date: day(text) for date, text in texts.items()}
    # "4 mars" is 4 March 2026, if that is the only 4 March with a year.
    dated = {each for each in days.values() if each and each.year != NO_YEAR}
    years = Counter(each.replace(year=NO_YEAR) for each in dated)
    with_year = {bare: each for each in dated if years[bare := each.replace(year=NO_YEAR)] == 1}
    key: Hashable = None
    for index, (date, after_a_break) in enumerate(marks):
        after_a_date = index > 0 and bool(marks[index - 1][0])
        if not date:
            key = index if after_a_break or after_a_date or not index else key
        elif not (after_a_date and _SMALL_HOURS.search(date)):
            key = with_year.get(found, found) if (found := days[date]) else texts[date]
        yield key


FORMULA_START: Final = r"(?=\s*[=+@-]|[\t\r])"
# Characters that a reader could take for the end of a cell.
_SEPARATORS: Final = '\\,;:|"\u2502\u2503\u2551'
_LONGEST_PLAIN: Final = 100
_SHORTEST_TYPO: Final = 4
# Turns Windows-1250 text that was read as Windows-1252 back into its own letters.
_LETTERS: Final = bytes(range(0xC0, 0x100))
_CENTRAL_EUROPEAN: Final = str.maketrans(_LETTERS.decode("cp1252"), _LETTERS.decode("cp1250"))


@functools.lru_cache(maxsize=1 << 12)
def write_name(name: str) -> str:
    """Return a cell that reads back as *name*. One like a word or a number gets guillemets."""
    word_tables = ("beside_a_name", "sides", "results")
    if not (
        len(name) > _LONGEST_PLAIN
        or not (name.isprintable() and name == name.strip() == read_name(name))
        or any(c in _SEPARATORS for c in name.replace(",", "", 1))
        or re.match(r"[-+(]?\d|.*\(\d", name)
        or not name.strip("-=_:*")
        or is_error(name)
        or meanings(name)
        or any(look_up(table, name) for table in TABLES)
        or any(look_up(table, word) for table in word_tables for word in split(name))
    ):
        return name
    escaped = (c if c.isprintable() and c not in _SEPARATORS else f"\\{ord(c):x}\\" for c in name)
    return f"«{''.join(escaped)}»"


def read_name(text: str) -> str:
    """Invert :func:`write_name`, and remove any apostrophe put there to disarm a formula."""
    if not is_quoted(text):
        return re.sub(rf"(^|[;,])'{FORMULA_START}", r"\1", text) if "'" in text else text
    return re.sub(r"\\((?:10|[0-9a-f])?[0-9a-f]{1,4})\\", lambda c: chr(int(c[1], 16)), text[1:-1])


def name_key(text: str) -> str:
    """Return a name as it is compared: without case, accents, hyphens and full stops."""
    return _key(read_name(text))


@functools.lru_cache(maxsize=1 << 14)
def _key(name: str) -> str:
    return " ".join(re.sub(r"[-.,_]", " ", fold(name)).split()) or name


def _any_order(name: str) -> str:
    """Return one key for both "BEC Paul" and "Paul Bec". A hyphenated name keeps its order."""
    return "|".join(sorted(map(_key, name.split())))


@functools.lru_cache(maxsize=1 << 14)
def _loose_keys(name: str) -> tuple[str, ...]:
    """Return keys that ignore word order, and that match Črt with its garbled form, Èrt."""
    return tuple(dict.fromkeys(map(_any_order, (name, name.translate(_CENTRAL_EUROPEAN)))))


class People:
    """The players of a file or a season, each under the first spelling that was seen."""

    def __init__(self, given: Iterable[str] = (), aliases: Mapping[str, str] | None = None) -> None:
        self._exact: dict[str, None] = {}
        self._by_key: dict[str, list[str]] = {}
        self._by_words: dict[str, list[str]] = {}
        self._aliases = _resolved({} if aliases is None else aliases)
        self.add_all(given)

    @property
    def names(self) -> tuple[str, ...]:
        """Every player added so far."""
        return tuple(self._exact)

    def add_all(self, names: Iterable[str]) -> dict[str, str]:
        """Add a list of *names*, and return the player for each.

        Within one list, near matches such as Léa and Lea are different people.
        """
        listed = dict.fromkeys(names)
        alike = Counter(key for name in listed for key in {_key(name), *_loose_keys(name)})
        for name in listed:
            key = _key(name)
            twin = any(alike[each] > 1 for each in (key, *_loose_keys(name)))
            if twin and key not in self._aliases and name not in self._exact:
                self._insert(name)
            elif not self._match(name):
                self._insert(self._aliases.get(key, name))
        return {name: self._match(name) or name for name in listed}

    def add(self, text: str) -> str:
        """Return the player whom a cell names, after adding the name if it is new."""
        name = read_name(text)
        return self._match(name) or self._insert(self._aliases.get(name_key(text), name))

    def _insert(self, name: str) -> str:
        self._exact[name] = None
        self._by_key.setdefault(_key(name), []).append(name)
        for key in _loose_keys(name):
            self._by_words.setdefault(key, []).append(name)
        return name

    def knows(self, text: str) -> bool:
        """Say whether a cell is somebody's name."""
        key = name_key(text)
        return key in self._by_key or key in self._aliases or bool(self._loosely(text))

    def _loosely(self, name: str) -> list[str]:
        return next(filter(None, map(self._by_words.get, _loose_keys(name))), [])

    def find(self, text: str) -> str | None:
        """Return the player whom a cell names, if there is one."""
        return self._match(read_name(text))

    def _match(self, name: str) -> str | None:
        name = self._aliases.get(_key(name), name)
        if name in self._exact:
            return name
        alike = self._by_key.get(_key(name)) or self._loosely(name)
        if len(alike) > 1:
            names = joined(" from ", map(quote, alike))
            raise UnreadableError(Message("a name that tells {names}", names=names))
        return alike[0] if alike else None

    def require(self, text: str) -> str:
        """Return the player whom a cell names, or raise if the name is unknown."""
        if (name := self.find(text)) is not None:
            return name
        close = difflib.get_close_matches(text[:100], self.names, n=1)
        listed = ", ".join(map(clip, self.names[:12]))
        hint = Message("{close}, perhaps", close=quote(close[0])) if close else listed
        raise UnreadableError(Message("one of the players ({hint})", hint=hint))

    def named_in(self, text: str) -> list[str]:
        """Return the players whom a phrase mentions."""
        phrase = f" {' '.join(split(text))} "
        return [alike[0] for key, alike in self._by_key.items() if f" {key} " in phrase]


def _resolved(aliases: Mapping[str, str]) -> dict[str, str]:
    """Return the final name for each alias's key. An alias may point to another alias."""
    if not isinstance(aliases, Mapping) or not all(
        isinstance(name, str) for pair in aliases.items() for name in pair
    ):
        raise wrong_type("aliases", "a mapping from other spellings to players' names", aliases)
    direct = {_key(alias): name for alias, name in aliases.items()}
    resolved = {}
    for key, name in direct.items():
        met = {key}
        while direct.get(_key(name), name) != name:
            if _key(name) in met:
                raise InvalidValueError(f"the aliases of {quote(name)} go round in a circle")
            met.add(_key(name))
            name = direct[_key(name)]
        resolved[key] = name
    return resolved


def near_duplicates(names: Iterable[str], *, typos_only: bool = False) -> list[tuple[str, str]]:
    """Return pairs of names that may be one person: a letter apart, or one short for the other."""
    groups: defaultdict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
    for name in names:
        for mark in _shared_keys(_key(name[:_LONGEST_PLAIN]).split()):
            groups[mark][name] = None
    pairs = (
        pair
        for (kind, *_), group in groups.items()
        for pair in itertools.combinations(group, 2)
        if kind != "start" or (not typos_only and _is_cut_short(*pair))
    )
    return list(dict.fromkeys(pairs))


def _shared_keys(parts: list[str]) -> Iterator[tuple[str, ...]]:
    """Yield keys for a name, of which any near-duplicate shares at least one."""
    yield from (("start", word) for word in parts if len(word) > 2 and word.isalpha())
    yield "typo", "".join(parts)
    for index, word in enumerate(parts):
        # A different initial or number is deliberate, so only longer words can have a typo.
        if len(word) >= _SHORTEST_TYPO and word.isalpha():
            for cut in range(len(word)):
                shorter = word[:cut] + word[cut + 1 :]
                yield "typo", "".join([*parts[:index], shorter, *parts[index + 1 :]])


def _is_cut_short(one: str, other: str) -> bool:
    """Say whether one name is part of the other, as Paul and Paul B. are of Paul Bec."""
    short, long = sorted((_key(one).split(), _key(other).split()), key=lambda w: len("".join(w)))
    return all(
        any(each == word or (word.isalpha() and each.startswith(word)) for each in long)
        for word in short
    )
