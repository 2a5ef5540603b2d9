"""Records as text that a person can type. The manual's page on records is its specification."""

import functools
import json
import re
from collections.abc import Callable
from typing import Any, Final, TypeVar

from tarot import variants
from tarot._engine.base import GameRules
from tarot._support import files, json_data
from tarot._support.checks import check_seat
from tarot._support.values import read_json, read_value, write_value
from tarot.cards import CardSet, parse_cards
from tarot.errors import FormatError, TarotError, quote
from tarot.game import Deal, Variant
from tarot.records.core import bare, move_lines, moves_on
from tarot.records.record import (
    VERSION,
    Record,
    assembled,
    find_rules,
    read_carry,
    with_options,
    written_moves,
)

_QUOTED: Final = r'"(?:[^"\\]|\\.)*+"'
_HEADER: Final = r"(?i)tarot[-\s]record\s++([0-9]{1,9})"
_TAG: Final = rf'(?i)tag\s++({_QUOTED}|[^:"]++)\s*+:(.*)'
_UP_TO_A_COMMENT: Final = rf"(?:{_QUOTED}|[^#])*+"
_FIELD: Final = r"(variant|dealer|stock|hand [0-9]{1,3}|(?:option|carry) [\w-]++) ?:(.*)"

_T = TypeVar("_T")


def write(record: Record) -> str:
    """Return *record* as text."""
    rules, deal, carry = record.rules, record.deal, json_data.to_data(record.carry) or {}
    lines = [
        f"tarot-record {VERSION}",
        f"variant: {rules.name}",
        *(f"tag {_tag_text(name, ':')}: {_tag_text(text)}" for name, text in record.tags.items()),
        *(_usual_options(rules) if isinstance(rules, GameRules) else _option_lines(rules)),
        *(f"carry {name}: {write_value(value)}" for name, value in carry.items()),
        "",
        f"dealer: {deal.dealer}",
        *(f"hand {seat}: {hand}" for seat, hand in enumerate(deal.hands)),
        f"stock: {' '.join(json_data.to_data(deal.stock))}",
        "",
        *move_lines(record.moves, record.comments, rules.players),
        "end",
    ]
    return "\n".join(lines) + "\n"


def _option_lines(rules: Variant) -> list[str]:
    return [
        f"option {name}: {write_value(value)}" for name, value in variants.options(rules).items()
    ]


# The rules of another package may not be hashable.
_usual_options: Final = functools.lru_cache(maxsize=32)(_option_lines)


def _tag_text(text: str, also_quote: str = "") -> str:
    plain = text and text.isprintable() and text == text.strip()
    if plain and not any(mark in text for mark in '"' + also_quote):
        return text
    return files.printable(json.dumps(text, ensure_ascii=False))


def read(text: str, variant: Variant | None, first_line: int = 1) -> Record:
    """Invert :func:`write`, for a record that starts on the *first_line* of its file."""
    sheet = _Sheet()
    before, body, after = _parts(text, first_line)
    for line in before:
        sheet.note(0, line)
    for place, line in body:
        try:
            sheet.add(line, place)
        except TarotError:
            with json_data.at(place):
                raise
    for line in after:
        sheet.note(len(sheet.moves), line)
    return sheet.record(variant)


def _parts(text: str, first_line: int) -> tuple[list[str], list[tuple[str, str]], list[str]]:
    """Return the lines up to the header, those within with their places, and those from the end."""
    numbered = enumerate(map(str.strip, files.lines(text)), first_line)
    lines = [(f"line {number}", line) for number, line in numbered if line]
    proper = [index for index, (_, line) in enumerate(lines) if not line.startswith("#")]
    place, first = lines[proper[0]] if proper else ("", "")
    header = re.fullmatch(_HEADER, bare(first))
    if header is None:
        raise FormatError(f"this is not a record: it must start 'tarot-record {VERSION}'", place)
    json_data.check_version(int(header[1]), "record", VERSION, place)
    for number, index in enumerate(proper, 1):
        if (line := lines[index][1])[0] in "eE" and bare(line) == "end":
            for after in proper[number:]:
                cause = "there is more after 'end': this takes one record, and read_all several"
                raise FormatError(cause, lines[after][0])
            texts, start = [line for _, line in lines], proper[0] + 1
            return texts[:start], lines[start:index], texts[index:]
    cause = "the record stops without its 'end' line, as if truncated"
    raise FormatError(cause, lines[proper[-1]][0])


def comment_on(line: str) -> str:
    """Return what follows the first ``#`` of *line*, as text that a file can hold."""
    return files.printable(line.partition("#")[2]).replace("\0", "").strip()


def _field(line: str) -> tuple[str, str, str] | None:
    """Return the key, the value and the rest of a *line* that is a field."""
    if (field := re.fullmatch(_FIELD, bare(line))) is None:
        return None
    key, value = field[1].replace("-", "_"), line.partition(":")[2].strip()
    # JSON keeps its letter case, and any '#' within its quotes.
    if value.startswith(("[", "{", '"')) and (as_json := re.match(_UP_TO_A_COMMENT, value)):
        return key, as_json[0], value[as_json.end() :]
    return key, field[2].strip(), value


# Most of the records that a program reads have the same options.
_option: Final = functools.lru_cache(maxsize=256)(_field)
_usual_value: Final = functools.lru_cache(maxsize=256)(read_value)


class _Sheet:
    """The lines of a record, sorted by kind but not yet understood."""

    def __init__(self) -> None:
        self.fields: dict[str, tuple[str, str]] = {}
        self.tags: dict[str, str] = {}
        self.moves: list[tuple[str, int, str]] = []
        self.comments: dict[int, list[str]] = {}

    def add(self, line: str, place: str) -> None:
        initial = line[0]
        if initial in "tT" and (tag := re.fullmatch(_TAG, line)):
            name, text = _unquote(tag[1]), _unquote(tag[2])
            if name in self.tags:
                raise FormatError(f"the tag {quote(name)} is there twice")
            self.tags[name] = text
        elif initial in "tT" and re.fullmatch(_HEADER, bare(line)):
            raise FormatError("a record starts here, and the one before has no 'end' line")
        elif initial.isalpha() and (field := (_option if initial == "o" else _field)(line)):
            key, value, rest = field
            if key in self.fields:
                raise FormatError(f"{quote(key)} is already given, on {self.fields[key][0]}")
            self.fields[key] = place, value
            if "#" in rest:
                self.note(0, rest, f"{key}: ")
        else:
            self.moves += moves_on(bare(line), place)
            self.note(len(self.moves), line)

    def note(self, number: int, line: str, label: str = "") -> None:
        """Add any comment on *line* to that of move *number*."""
        if "#" in line:
            self.comments.setdefault(number, []).append(label + comment_on(line))

    def _take(self, key: str) -> tuple[str, str]:
        if key not in self.fields:
            raise FormatError(f"the line '{key}: ...' is missing")
        return self.fields.pop(key)

    def record(self, variant: Variant | None) -> Record:
        rules = self._rules(variant)
        carry = self._group("carry", lambda given: read_carry(rules, given) if given else None)
        deal = self._deal(rules)
        moves, players, known = [], rules.players, written_moves(rules)
        for line, seat, text in self.moves:
            if seat < players and text in known:
                moves.append((seat, known[text]))
                continue
            with json_data.at(f"{line}, move {len(moves) + 1}"):
                moves.append((check_seat("this", seat, players), rules.parse_move(text)))
        places = tuple([line for line, _, _ in self.moves])
        comments = {number: "\n".join(lines) for number, lines in self.comments.items()}
        return assembled(rules, deal, carry, tuple(moves), self.tags, comments, places)

    def _rules(self, variant: Variant | None) -> Variant:
        place, name = self._take("variant")
        with json_data.at(place):
            rules = find_rules(name, variant)
        return self._group("option", lambda given: with_options(rules, given))

    def _group(self, word: str, understand: Callable[[dict[str, Any]], _T]) -> _T:
        """Read the lines that start with *word* and go on with a name and a value."""
        values, places, prefix = {}, {}, f"{word} "
        for key in [key for key in self.fields if key.startswith(prefix)]:
            name = key.removeprefix(prefix)
            places[name], text = self.fields.pop(key)
            try:
                values[name] = _usual_value(text)
            except TarotError:
                with json_data.at(places[name]):
                    raise
        try:
            return understand(values)
        except FormatError as error:
            # Point at the line that the error names first.
            words = re.findall(r"\w+", f"{error.place} {error.cause}")
            line = next((places[word] for word in words if word in places), "")
            raise FormatError(error.cause, ", ".join(filter(None, (line, error.place)))) from error

    def _deal(self, rules: Variant) -> Deal:
        place, text = self._take("dealer")
        with json_data.at(place):
            dealer = json_data.read_seat(_usual_value(text), rules.players, place)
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
    return str(read_json(text)) if re.fullmatch(_QUOTED, text) else text
