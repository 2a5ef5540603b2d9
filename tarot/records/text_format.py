"""Records as text that a person can type. The manual's page on records is its specification."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, Final, TypeVar

from tarot import variants
from tarot._support import files, json_data
from tarot.cards import Card, CardSet, parse_cards
from tarot.errors import FormatError, quote
from tarot.game import Deal, Variant
from tarot.records.record import VERSION, Record, find_rules, read_carry, with_options

_QUOTED: Final = r'"(?:[^"\\]|\\.)*+"'
_HEADER: Final = r"(?i)tarot[-\s]record\s++([0-9]{1,9})"
_TAG: Final = rf'(?i)tag\s++({_QUOTED}|[^:"]++)\s*+:(.*)'
_FIELD: Final = r"(variant|dealer|stock|hand [0-9]{1,3}|(?:option|carry) [\w-]++) ?:(.*)"
_MOVE: Final = r"(?:seat )?([0-9]{1,3})(?: ?: ?| )(.+)"
_WORD: Final = r"[a-z][a-z0-9-]*"
_MOVES_A_LINE: Final = 6

_T = TypeVar("_T")


def write(record: Record) -> str:
    """Return *record* as text."""
    deal, carry = record.deal, json_data.to_data(record.carry) or {}
    lines = [
        f"tarot-record {VERSION}",
        f"variant: {record.rules.name}",
        *(f"tag {_tag_text(name, ':')}: {_tag_text(text)}" for name, text in record.tags.items()),
        *(
            f"option {name}: {write_value(value)}"
            for name, value in variants.options(record.rules).items()
        ),
        *(f"carry {name}: {write_value(value)}" for name, value in carry.items()),
        "",
        f"dealer: {deal.dealer}",
        *(f"hand {seat}: {hand}" for seat, hand in enumerate(deal.hands)),
        f"stock: {' '.join(map(str, deal.stock))}",
        "",
        *_move_lines(record),
        "end",
    ]
    return "\n".join(lines) + "\n"


def _move_lines(record: Record) -> Iterator[str]:
    """Put each trick, and each run of other moves, on a line of its own."""
    line: list[str] = []
    in_trick = False
    for seat, move in record.moves:
        full = len(line) == (record.rules.players if in_trick else _MOVES_A_LINE)
        if line and (full or in_trick != isinstance(move, Card)):
            yield ", ".join(line)
            line = []
        in_trick = isinstance(move, Card)
        line.append(f"{seat}: {move}")
    if line:
        yield ", ".join(line)


def _tag_text(text: str, also_quote: str = "") -> str:
    bare = text and text.isprintable() and text == text.strip()
    if bare and not any(mark in text for mark in '"' + also_quote):
        return text
    return files.printable(json.dumps(text, ensure_ascii=False))


def write_value(value: Any) -> str:
    """Return an option's value in the plainest text that reads back the same."""
    for text in (str(value), " ".join(map(str, value)) if isinstance(value, list) else ""):
        if re.fullmatch(r"[a-z0-9][a-z0-9 -]*", text) and read_value(text) == value:
            return text
    return json.dumps(value)


def read_value(text: str) -> Any:
    """Read an option's value: JSON, a bare word, or several of those for a list."""
    text = text.strip()
    if text.startswith(("[", "{", '"')):
        return _json(text)
    words = [
        word
        if re.fullmatch(_WORD, word) and word not in ("null", "true", "false")
        else _number(word)
        for word in text.lower().replace(",", " ").split()
    ]
    if not words:
        raise FormatError("the value is missing")
    return words[0] if len(words) == 1 else words


def _json(text: str) -> Any:
    try:
        return files.load_json(text)
    except FormatError as error:
        raise FormatError(error.cause) from None  # Its own "line 1" is not the record's.


def _number(word: str) -> Any:
    try:
        return files.load_json(word)
    except FormatError:
        raise FormatError(f"{quote(word)} is neither a word nor a number") from None


def read(text: str, variant: Variant[Any] | None) -> Record:
    """Invert :func:`write`."""
    sheet = _Sheet()
    for place, line in _body(text):
        with json_data.at(place):
            sheet.add(line, place)
    return sheet.record(variant)


def _body(text: str) -> list[tuple[str, str]]:
    """Return the lines between the header and the end, each with its place."""
    numbered = ((f"line {n}", line.strip()) for n, line in enumerate(files.lines(text), 1))
    lines = [(place, line) for place, line in numbered if line and not line.startswith("#")]
    place, first = lines[0] if lines else ("", "")
    header = re.fullmatch(_HEADER, _bare(first))
    if header is None:
        raise FormatError(f"this is not a record: it must start 'tarot-record {VERSION}'", place)
    json_data.check_version(int(header[1]), "record", VERSION, place)
    for index, (_, line) in enumerate(lines):
        if _bare(line) == "end":
            if index + 1 < len(lines):
                raise FormatError("there is more after 'end'", lines[index + 1][0])
            return lines[1:index]
    raise FormatError("the record stops without its 'end' line, as if truncated", lines[-1][0])


def _bare(line: str) -> str:
    """Return *line* in lower case, with single spaces and no comment."""
    return " ".join(line.partition("#")[0].lower().split())


class _Sheet:
    """The lines of a record, sorted by kind but not yet understood."""

    def __init__(self) -> None:
        self.fields: dict[str, tuple[str, str]] = {}
        self.tags: dict[str, str] = {}
        self.moves: list[tuple[str, int, str]] = []

    def add(self, line: str, place: str) -> None:
        if tag := re.fullmatch(_TAG, line):
            name, text = _unquote(tag[1]), _unquote(tag[2])
            if name in self.tags:
                raise FormatError(f"the tag {quote(name)} is there twice")
            self.tags[name] = text
        elif field := re.fullmatch(_FIELD, _bare(line)):
            key, value = field[1].replace("-", "_"), line.partition(":")[2].strip()
            if key in self.fields:
                raise FormatError(f"{quote(key)} is already given, on {self.fields[key][0]}")
            # JSON keeps its letter case, and any '#' within its quotes.
            as_json = re.match(rf'(?=[\[{{"])(?:{_QUOTED}|[^#])*+', value)
            self.fields[key] = place, as_json[0] if as_json else field[2].strip()
        else:
            for part in filter(None, map(str.strip, re.split("[,;]", _bare(line)))):
                if (move := re.fullmatch(_MOVE, part)) is None:
                    raise FormatError(
                        f"cannot read {quote(part)}: expected a move with its seat ('2: garde'), "
                        "or variant, option, carry, tag, dealer, hand or stock and a colon"
                    )
                self.moves.append((place, int(move[1]), move[2]))

    def _take(self, key: str) -> tuple[str, str]:
        if key not in self.fields:
            raise FormatError(f"the line '{key}: ...' is missing")
        return self.fields.pop(key)

    def record(self, variant: Variant[Any] | None) -> Record:
        rules = self._rules(variant)
        carry = self._group("carry", lambda given: read_carry(rules, given) if given else None)
        deal = self._deal(rules)
        moves = []
        for number, (line, seat, text) in enumerate(self.moves, 1):
            with json_data.at(place := f"{line}, move {number}"):
                moves.append(
                    (json_data.read_seat(seat, rules.players, place), rules.parse_move(text))
                )
        places = tuple(line for line, _, _ in self.moves)
        return Record(
            rules=rules, deal=deal, carry=carry, moves=moves, tags=self.tags, places=places
        )

    def _rules(self, variant: Variant[Any] | None) -> Variant[Any]:
        place, name = self._take("variant")
        with json_data.at(place):
            rules = find_rules(name, variant)
        return self._group("option", lambda given: with_options(rules, given))

    def _group(self, word: str, understand: Callable[[dict[str, Any]], _T]) -> _T:
        """Read the lines that start with *word* and go on with a name and a value."""
        values, places = {}, {}
        for key in [key for key in self.fields if key.startswith(f"{word} ")]:
            name = key.removeprefix(f"{word} ")
            places[name], text = self._take(key)
            with json_data.at(places[name]):
                values[name] = read_value(text)
        try:
            return understand(values)
        except FormatError as error:
            # Point at the line that the error names first.
            words = re.findall(r"\w+", f"{error.place} {error.cause}")
            line = next((places[word] for word in words if word in places), "")
            raise FormatError(error.cause, ", ".join(filter(None, (line, error.place)))) from error

    def _deal(self, rules: Variant[Any]) -> Deal:
        place, text = self._take("dealer")
        with json_data.at(place):
            dealer = json_data.read_seat(read_value(text), rules.players, place)
        piles = []
        for key in (*(f"hand {seat}" for seat in range(rules.players)), "stock"):
            place, text = self._take(key)
            with json_data.at(place):
                piles.append(parse_cards(text))
        for key, (place, _) in self.fields.items():
            raise FormatError(f"{rules.name} has no {key}: seats run from 0", place)
        with json_data.at("the deal"):
            deal = Deal(hands=map(CardSet, piles[:-1]), stock=piles[-1], dealer=dealer)
            rules.start(deal)
        return deal


def _unquote(text: str) -> str:
    text = text.strip()
    return str(_json(text)) if re.fullmatch(_QUOTED, text) else text
