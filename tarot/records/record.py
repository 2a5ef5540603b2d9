"""A record: the rules, the cards as dealt and the moves; and its JSON format."""

import contextlib
import functools
import json
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, Final, Generic, NamedTuple, TypeAlias, cast, final

import attrs
from typing_extensions import TypeVar

from tarot import variants
from tarot._engine import adapter
from tarot._engine.base import GameRules, GameState
from tarot._engine.core import unchecked
from tarot._engine.options import as_stored
from tarot._support import files, json_data
from tarot._support.checks import as_tuple, check_seat, plain
from tarot._support.core import moves_data, read_steps
from tarot._support.json_data import JsonObject
from tarot.errors import (
    FormatError,
    IllegalMoveError,
    InvalidValueError,
    UnknownNameError,
    quote,
    wrong_type,
)
from tarot.game import Deal, MoveT, State, Variant, check_carry, check_rules, check_state
from tarot.messages import Message, invalid, joined

VERSION: Final = 1
MOST_BYTES: Final = 256 * 1024

StateT = TypeVar("StateT", bound=State, default=State[MoveT], covariant=True)
# For Record.of. With the class's own variables, pyright would take their defaults.
_MoveT = TypeVar("_MoveT", default=Any)
_StateT = TypeVar("_StateT", bound=State, default=State)
History: TypeAlias = tuple[tuple[int, MoveT], ...]
"""Moves in the order played, each with its seat."""

_NO_TAGS: Final[Mapping[str, str]] = MappingProxyType({})
_NO_COMMENTS: Final[Mapping[int, str]] = MappingProxyType({})


def _tags(tags: Mapping[str, str]) -> Mapping[str, str]:
    if not isinstance(tags, Mapping) or not all(
        isinstance(text, str) for pair in tags.items() for text in pair
    ):
        raise wrong_type("tags", "a mapping of text to text", tags)
    return MappingProxyType(dict(tags))


def _moves(moves: Iterable[tuple[int, Any]]) -> History:
    steps = as_tuple(moves)
    if not isinstance(steps, tuple) or not all(
        isinstance(step, tuple) and len(step) == 2 and type(plain(step[0])) is int for step in steps
    ):
        raise wrong_type("moves", "pairs of a seat and a move", moves)
    return tuple((plain(seat), move) for seat, move in steps)


def _comments(comments: Mapping[int, str]) -> Mapping[int, str]:
    if not isinstance(comments, Mapping) or not all(
        type(number) is int and number >= 0 and isinstance(text, str)
        for number, text in comments.items()
    ):
        raise wrong_type("comments", "a mapping of a move's number to text", comments)
    kept = {}
    for number in sorted(comments):
        if re.search("[\0\ud800-\udfff]", comments[number]):
            raise InvalidValueError(f"the comment on move {number} has a character no file holds")
        if text := "\n".join(map(str.strip, files.lines(comments[number]))).strip():
            kept[number] = text
    return MappingProxyType(kept)


class _Origin(NamedTuple):
    """Where a record was read, for the errors of its replay."""

    file: str = ""
    place: str = ""
    """Which record of the file it is, if there are several."""
    lines: tuple[int, ...] = ()
    """The line of each move, in the text format."""


@final
@attrs.frozen(kw_only=True, getstate_setstate=False)
class Record(Generic[MoveT, StateT]):
    """A deal, finished or not, as it is stored."""

    rules: Variant[MoveT, StateT]
    """The variant, with every option."""
    deal: Deal
    """The cards as dealt."""
    carry: Any = None
    """What the deal before left to this one; ``None`` if nothing, or if it is a match's first."""
    moves: tuple[tuple[int, MoveT], ...] = attrs.field(default=(), converter=_moves)
    """Each move with its seat."""
    tags: Mapping[str, str] = attrs.field(factory=dict, converter=_tags, hash=False)
    """Free text that has no bearing on play: names, a date, a source."""
    _origin: _Origin = attrs.field(default=_Origin(), eq=False, repr=False)
    comments: Mapping[int, str] = attrs.field(factory=dict, converter=_comments, eq=False)
    """The comment on each move, by its number from 1; number 0 comes before the first move.

    Equality ignores comments. The spaces around each line are dropped, and so is a comment on a
    move that the record does not have.
    """

    def __attrs_post_init__(self) -> None:
        check_rules(self.rules)
        adapter.start(self.rules, self.deal, self.carry)
        if self.carry == adapter.first_carry(self.rules):
            object.__setattr__(self, "carry", None)
        kept = {n: text for n, text in self.comments.items() if n <= len(self.moves)}
        object.__setattr__(self, "comments", MappingProxyType(kept))
        # Check only that each move can be stored. replay() checks that it is legal.
        for number, (seat, move) in enumerate(self.moves, 1):
            check_seat(f"the seat of move {number}", seat, self.rules.players)
            if self.rules.parse_move(str(move)) != move:
                raise wrong_type(f"move {number}", f"a move of {self.rules.name}", move)

    @staticmethod
    def of(
        game: "_StateT | Record[_MoveT, _StateT]", tags: Mapping[str, str] | None = None
    ) -> "Record[_MoveT, _StateT]":
        """Return the record of a state, or a record, with any further *tags*."""
        more = _NO_TAGS if tags is None else _tags(tags)
        if isinstance(game, Record):
            return attrs.evolve(game, tags={**game.tags, **more}) if more else game
        check_state(game)
        rules = cast("Variant[_MoveT, _StateT]", game.rules)
        return assembled(rules, game.deal, adapter.carry_in(game), game.history, more)

    def replay(self) -> StateT:
        """Play every move and return the last state.

        The first illegal move raises a :class:`~tarot.FormatError` that names it. Its
        ``__cause__`` is the :class:`~tarot.IllegalMoveError`.
        """
        first = adapter.start(self.rules, self.deal, self.carry)
        if isinstance(first, GameState) and (last := first._after_all(self.moves)) is not None:
            return last
        return deque(self._states(), maxlen=1)[0]

    def states(self) -> tuple[StateT, ...]:
        """Return the state as dealt and after each move, checked as by :meth:`replay`."""
        return tuple(self._states())

    def _states(self) -> Iterator[StateT]:
        yield (state := adapter.start(self.rules, self.deal, self.carry))
        for index, (seat, move) in enumerate(self.moves):
            try:
                if state.turn not in (seat, None):
                    turn = Message("it is seat {seat}'s turn", seat=state.turn)
                    raise IllegalMoveError(move, "out-of-turn", turn)
                state = state.play(move)
            except IllegalMoveError as error:
                file, record, lines = self._origin
                line = json_data.at_line(lines[index]) if index < len(lines) else ""
                template = "seat {seat} cannot play {move}: {rule}"
                cause = Message(template, seat=seat, move=str(move), rule=error.detail)
                place = joined(", ", (record, line, at_move(index + 1)))
                raise FormatError(cause, place, file) from error
            yield state

    def __reduce__(self) -> tuple[object, ...]:
        notes = dict(self.tags), dict(self.comments)
        return _rebuild, (self.rules, self.deal, self.carry, self.moves, *notes)


def _rebuild(
    rules: Variant,
    deal: Deal,
    carry: object,
    moves: History,
    tags: Mapping[str, str],
    comments: Mapping[int, str] = _NO_COMMENTS,
) -> Record:
    return Record(rules=rules, deal=deal, carry=carry, moves=moves, tags=tags, comments=comments)


def assembled(
    rules: Variant[MoveT, StateT],
    deal: Deal,
    carry: object,
    moves: History[MoveT],
    tags: Mapping[str, str] = _NO_TAGS,
    comments: Mapping[int, str] = _NO_COMMENTS,
    lines: tuple[int, ...] = (),
) -> Record[MoveT, StateT]:
    """Return the record of a deal, a carry and moves that *rules* have made or already checked.

    For a built-in game they are not checked again. *lines* has the line of each move.
    """
    record: Record[MoveT, StateT] = unchecked(
        Record,
        {
            "rules": rules,
            "deal": deal,
            "carry": None if carry is None or carry == adapter.first_carry(rules) else carry,
            "moves": moves,
            "tags": _NO_TAGS if tags is _NO_TAGS or tags == {} else _tags(tags),
            "comments": _comments(comments) if comments else _NO_COMMENTS,
            "_origin": _Origin("", "", lines),
        },
    )
    return record if isinstance(rules, GameRules) else attrs.evolve(record)


def set_origin(record: Record, file: str, place: str = "") -> None:
    """Note where *record* was just read. It is not shared yet, so changing it is safe."""
    object.__setattr__(record, "_origin", _Origin(file, place, record._origin.lines))


def at_move(number: int) -> str:
    """Return the place of a move, for an error."""
    return Message("move {number}", number=number)


def to_data(record: Record) -> JsonObject:
    """Return *record* in the JSON format."""
    comments = {str(number): text for number, text in record.comments.items()}
    return {
        **header("record", VERSION, record.rules),
        "tags": dict(record.tags),
        **({} if record.carry is None else {"carry": json_data.to_object(record.carry)}),
        "deal": json_data.to_object(record.deal),
        "moves": moves_data(record.moves),
        **({"comments": comments} if comments else {}),
    }


def from_data(data: object, variant: Variant | None) -> Record:
    """Invert :func:`to_data`."""
    json_data.check_header(data, "record", VERSION)
    optional = "tags", "carry", "comments"
    entries = json_data.read_object(data, "", (*HEADER_KEYS, "deal", "moves"), optional)
    rules = read_rules(entries, variant)
    carry = None if entries.get("carry") is None else read_carry(rules, entries["carry"])
    deal = json_data.from_data(Deal, entries["deal"], "deal")
    with json_data.at("deal"):
        rules.start(deal)
    moves = read_moves(entries["moves"], rules)
    with json_data.at("tags"):
        record = assembled(
            rules, deal, carry, moves, cast("dict[str, str]", entries.get("tags", {}))
        )
    if "comments" not in entries:
        return record
    with json_data.at("comments"):
        comments = json_data.read_object(entries["comments"], "")
        for key in sorted(comments.keys() - set(map(str, range(len(moves) + 1)))):
            template = "{key} is not a move's number, from 0 to {most}"
            raise invalid(template, key=quote(key), most=len(moves))
        texts = {int(key): json_data.from_data(str, text, "") for key, text in comments.items()}
        return attrs.evolve(record, comments=texts)


# The parts that the files of matches and score pads share with records.

HEADER_KEYS: Final = ("format", "version", "variant", "options")


def header(kind: str, version: int, rules: Variant) -> JsonObject:
    """Return the first keys of a *kind* of document."""
    return {
        "format": f"tarot-{kind}",
        "version": version,
        "variant": rules.name,
        "options": variants.options(rules),
    }


def read_rules(entries: JsonObject, variant: Variant | None = None) -> Variant:
    """Return the rules in the :func:`header` of a document."""
    with json_data.at("variant"):
        name = json_data.from_data(str, entries["variant"], "")
        rules = find_rules(name.strip().lower(), variant)
    return with_options(rules, entries["options"])


def find_rules(name: str, variant: Variant | None) -> Variant:
    """Return the rules that a file names: from the registry, or else the caller's *variant*."""
    if variant is None:
        return variants.get(name)
    check_rules(variant)
    if variant.name != name:
        template = "this is a record of {name}, not of {wanted}"
        raise invalid(template, name=quote(name), wanted=variant.name)
    # An option that the file leaves out has its default, whatever options the caller's rules have.
    with contextlib.suppress(UnknownNameError):
        if isinstance(variant, GameRules) and type(listed := variants.get(name)) is type(variant):
            return listed
    return variant


def with_options(rules: Variant, options: object) -> Variant:
    """Return *rules* with a file's *options*, which may not make them another variant."""
    if isinstance(rules, GameRules):
        return _with_usual_options(rules, json.dumps(options))
    return _with_options(rules, options)


@functools.lru_cache(maxsize=32)
def _with_usual_options(rules: Variant, as_json: str) -> Variant:
    """Do as :func:`_with_options`, once. Most records that a program reads have the same."""
    return _with_options(rules, json.loads(as_json))


def _with_options(rules: Variant, options: object) -> Variant:
    changed = variants.configure(rules, as_stored(type(rules), options))
    if changed.name != rules.name:
        template = "these are options of {name}, not of {wanted}"
        raise FormatError(Message(template, name=changed.name, wanted=rules.name), "options")
    return changed


def read_carry(rules: Variant, data: object) -> object:
    """Return the carry that a record gives as *data*. What it leaves out is as in a first deal."""
    with json_data.at("carry"):
        if (first := adapter.first_carry(rules)) is None:
            template = "in {game} nothing carries over from one deal to the next"
            raise invalid(template, game=rules.name)
        carry = json_data.changed(first, data, "carry")
        check_carry(carry, rules.players)
    return carry


def read_moves(data: object, rules: Variant[MoveT]) -> History[MoveT]:
    """Read a JSON list of moves, each a seat and the move's text."""

    def parse(index: int, step: object) -> tuple[int, MoveT]:
        with json_data.at(at_move(index + 1)):
            seat, text = json_data.read_pair(step, "")
            move = rules.parse_move(json_data.from_data(str, text, ""))
            return json_data.read_seat(seat, rules.players, ""), move

    steps = json_data.read_list(data, "moves")
    return read_steps(steps, rules.players, written_moves(rules), parse)


def written_moves(rules: Variant[MoveT]) -> dict[str, MoveT]:
    """Return the moves that can be looked up by their text, with no parsing."""
    return rules._written_moves if isinstance(rules, GameRules) else {}
