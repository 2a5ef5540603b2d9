"""Records as text that a person can type. docs/formats/record.rst is the specification."""

import functools
import json
import re
from collections.abc import Callable
from typing import Final, TypeVar

from tarot import variants
from tarot._engine.base import GameRules
from tarot._support import files, json_data
from tarot._support.checks import check_seat
from tarot._support.core import text_of
from tarot._support.documents import read_json, read_value, write_value
from tarot._support.json_data import JsonObject, at_line
from tarot.cards import CardSet, parse_cards
from tarot.errors import FormatError, TarotError, quote
from tarot.game import Deal, Variant
from tarot.messages import Message, invalid, joined
from tarot.records.core import bare, move_lines, moves_on
from tarot.records.record import (
    VERSION,
    Record,
    assembled,
    at_move,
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

_THE_DEAL: Final = Message("the deal")

_T = TypeVar("_T")


def write(record: Record) -> str:
    """Return *record* as text."""
    rules, deal = record.rules, record.deal
    carry = {} if record.carry is None else json_data.to_object(record.carry)
    lines = [
        f"tarot-record {VERSION}",
        f"variant: {rules.name}",
        *(f"tag {_tag_text(name, ':')}: {_tag_text(text)}" for name, text in record.tags.items()),
        *(_usual_options(rules) if isinstance(rules, GameRules) else _option_lines(rules)),
        *(f"carry {name}: {write_value(value)}" for name, value in carry.items()),
        "",
        f"dealer: {deal.dealer}",
        *(f"hand {seat}: {hand}" for seat, hand in enumerate(deal.hands)),
        f"stock: {' '.join(map(text_of, deal.stock))}",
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
    draft = _Draft()
    before, body, after = _parts(text, first_line)
    for line in before:
        draft.note(0, line)
    for number, line in body:
        try:
            draft.add(line, number)
        except TarotError as error:
            raise json_data.placed(error, at_line(number)) from error.__cause__
    for line in after:
        draft.note(len(draft.moves), line)
    return draft.record(variant)


def _parts(text: str, first_line: int) -> tuple[list[str], list[tuple[int, str]], list[str]]:
    """Return the lines up to the header, the numbered lines of the body, and those from 'end'."""
    numbered = enumerate(map(str.strip, files.lines(text)), first_line)
    lines = [(number, line) for number, line in numbered if line]
    proper = [index for index, (_, line) in enumerate(lines) if not line.startswith("#")]
    number, first = lines[proper[0]] if proper else (first_line, "")
    if (header := re.fullmatch(_HEADER, bare(first))) is None:
        template = "this is not a record: it must start 'tarot-record {version}'"
        raise FormatError(Message(template, version=VERSION), at_line(number))
    if (version := int(header[1])) != VERSION:
        json_data.check_version(version, "record", VERSION, at_line(number))
    for count, index in enumerate(proper, 1):
        if (line := lines[index][1])[0] in "eE" and bare(line) == "end":
            for after in proper[count:]:
                cause = Message("there is more after 'end': use read_all for several records")
                raise FormatError(cause, at_line(lines[after][0]))
            texts, start = [line for _, line in lines], proper[0] + 1
            return texts[:start], lines[start:index], texts[index:]
    cause = Message("the record stops without its 'end' line, as if truncated")
    raise FormatError(cause, at_line(lines[proper[-1]][0]))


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


class _Draft:
    """The lines of a record, sorted by kind. Fields and moves are still text, with their lines."""

    def __init__(self) -> None:
        self.fields: dict[str, tuple[int, str]] = {}
        self.tags: dict[str, str] = {}
        self.moves: list[tuple[int, int, str]] = []
        self.comments: dict[int, list[str]] = {}

    def add(self, line: str, number: int) -> None:
        initial = line[0]
        if initial in "tT" and (tag := re.fullmatch(_TAG, line)):
            name, text = _unquote(tag[1]), _unquote(tag[2])
            if name in self.tags:
                raise invalid("the tag {name} is there twice", name=quote(name))
            self.tags[name] = text
        elif initial in "tT" and re.fullmatch(_HEADER, bare(line)):
            raise invalid("a record starts here, and the one before has no 'end' line")
        elif initial.isalpha() and (field := (_option if initial == "o" else _field)(line)):
            key, value, rest = field
            if key in self.fields:
                template = "{key} is already given, on line {number}"
                raise invalid(template, key=quote(key), number=self.fields[key][0])
            self.fields[key] = number, value
            if "#" in rest:
                self.note(0, rest, f"{key}: ")
        else:
            self.moves += moves_on(bare(line), number)
            self.note(len(self.moves), line)

    def note(self, move: int, line: str, label: str = "") -> None:
        """Add any comment on *line* to that of the *move* with that number."""
        if "#" in line:
            self.comments.setdefault(move, []).append(label + comment_on(line))

    def record(self, variant: Variant | None) -> Record:
        named = self._take("variant", lambda name: find_rules(name, variant))
        rules = self._group("option", lambda given: with_options(named, given))
        carry = self._group("carry", lambda given: read_carry(rules, given) if given else None)
        deal = self._deal(rules)
        moves, players, known = [], rules.players, written_moves(rules)
        for line, seat, text in self.moves:
            if seat < players and text in known:
                moves.append((seat, known[text]))
                continue
            try:
                moves.append((check_seat("the seat", seat, players), rules.parse_move(text)))
            except TarotError as error:
                place = joined(", ", (at_line(line), at_move(len(moves) + 1)))
                raise json_data.placed(error, place) from error
        lines = tuple([line for line, _, _ in self.moves])
        comments = {move: "\n".join(texts) for move, texts in self.comments.items()}
        return assembled(rules, deal, carry, tuple(moves), self.tags, comments, lines)

    def _take(self, key: str, understand: Callable[[str], _T]) -> _T:
        """Remove a field, and return its value as *understand* reads it."""
        if key not in self.fields:
            raise FormatError(Message("the line '{key}: ...' is missing", key=key))
        line, text = self.fields.pop(key)
        try:
            return understand(text)
        except TarotError as error:
            raise json_data.placed(error, at_line(line)) from error

    def _group(self, word: str, understand: Callable[[JsonObject], _T]) -> _T:
        """Remove the fields whose keys are *word* and a name, and read them together."""
        values, lines, prefix = {}, {}, f"{word} "
        for key in [key for key in self.fields if key.startswith(prefix)]:
            name = key.removeprefix(prefix)
            lines[name] = self.fields[key][0]
            values[name] = self._take(key, _usual_value)
        try:
            return understand(values)
        except FormatError as error:
            # Point at the line of the first name that the error mentions.
            names = re.findall(r"\w+", f"{error.place} {error.cause}")
            line = next((at_line(lines[name]) for name in names if name in lines), "")
            raise json_data.inside(line, error) from error

    def _deal(self, rules: Variant) -> Deal:
        players = rules.players
        dealer = self._take("dealer", lambda n: json_data.read_seat(_usual_value(n), players, ""))
        hands = [CardSet(self._take(f"hand {seat}", parse_cards)) for seat in range(players)]
        stock = self._take("stock", parse_cards)
        for key, (line, _) in self.fields.items():
            cause = Message("{game} has no {key}: seats run from 0", game=rules.name, key=key)
            raise FormatError(cause, at_line(line))
        with json_data.at(_THE_DEAL):
            deal = Deal(hands=hands, stock=stock, dealer=dealer)
            rules.start(deal)
        return deal


def _unquote(text: str) -> str:
    text = text.strip()
    return str(read_json(text)) if re.fullmatch(_QUOTED, text) else text
