"""A record: the rules, the cards as dealt and the moves."""

import functools
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, Final, final

import attrs

from tarot import variants
from tarot._engine import adapter
from tarot._engine.base import GameRules, GameState
from tarot._engine.core import unchecked
from tarot._engine.options import as_stored
from tarot._support import files, json_data
from tarot._support.checks import as_tuple, check_seat, plain
from tarot.errors import FormatError, IllegalMoveError, InvalidValueError, quote, wrong_type
from tarot.game import Deal, State, Variant, check_carry, check_rules, check_state

VERSION: Final = 1
MOST_BYTES: Final = 256 * 1024

_NOTHING: Final[Mapping[Any, str]] = MappingProxyType({})


def _tags(tags: Mapping[str, str]) -> Mapping[str, str]:
    if not isinstance(tags, Mapping) or not all(
        isinstance(text, str) for pair in tags.items() for text in pair
    ):
        raise wrong_type("tags", "a mapping of text to text", tags)
    return MappingProxyType(dict(tags))


def _moves(moves: Iterable[tuple[int, Any]]) -> tuple[tuple[int, Any], ...]:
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


@final
@attrs.frozen(kw_only=True, getstate_setstate=False)
class Record:
    """A deal, finished or not, as it is stored."""

    rules: Variant
    """The variant, with every option."""
    deal: Deal
    """The cards as dealt."""
    carry: Any = None
    """What the deal before left to this one; ``None`` if nothing, or if it is a match's first."""
    moves: tuple[tuple[int, Any], ...] = attrs.field(default=(), converter=_moves)
    """Each move with its seat."""
    tags: Mapping[str, str] = attrs.field(factory=dict, converter=_tags, hash=False)
    """Free text that has no bearing on play: names, a date, a source."""
    # Where each move was read, for messages.
    _places: tuple[str, ...] = attrs.field(default=(), eq=False, repr=False)
    _source: str = attrs.field(default="", eq=False, repr=False)
    comments: Mapping[int, str] = attrs.field(factory=dict, converter=_comments, eq=False)
    """Text on a move, by its number from 1; 0 is before the first. Equality ignores it.

    Comments on a file's other lines are kept too: see :doc:`/records`. The spaces around each line
    are dropped. To cut moves off a record is to cut off their comments.
    """

    def __attrs_post_init__(self) -> None:
        check_rules(self.rules)
        adapter.start(self.rules, self.deal, self.carry)
        if self.carry == adapter.first_carry(self.rules):
            object.__setattr__(self, "carry", None)
        kept = {n: text for n, text in self.comments.items() if n <= len(self.moves)}
        object.__setattr__(self, "comments", MappingProxyType(kept))
        # Whether a move is legal is for replay to say; whether it can be stored, for us.
        for number, (seat, move) in enumerate(self.moves, 1):
            check_seat(f"the seat of move {number}", seat, self.rules.players)
            if self.rules.parse_move(str(move)) != move:
                raise wrong_type(f"move {number}", f"a move of {self.rules.name}", move)

    @classmethod
    def of(cls, game: "State | Record", tags: Mapping[str, str] | None = None) -> "Record":
        """Return the record of a state, or a record, with any further *tags*."""
        more = {} if tags is None else _tags(tags)
        if isinstance(game, Record):
            if not more:
                return game
            return attrs.evolve(game, tags={**game.tags, **more})
        if isinstance(game, GameState):
            return assembled(game.rules, game.deal, game.carry_in, game.history, more)
        check_state(game)
        carry = adapter.carry_in(game)
        return cls(rules=game.rules, deal=game.deal, carry=carry, moves=game.history, tags=more)

    def replay(self) -> State:
        """Play every move and return the last state.

        Nothing is repaired: the first bad move raises a :class:`~tarot.FormatError` that names it,
        and whose ``__cause__`` is the :class:`~tarot.IllegalMoveError`.
        """
        if isinstance(self.rules, GameRules):
            last: State | None = self.rules.start(self.deal, carry=self.carry)._after_all(
                self.moves
            )
            if last is not None:
                return last
        return deque(self._states(), maxlen=1)[0]

    def states(self) -> tuple[State, ...]:
        """Return the state as dealt and after each move, checked as by :meth:`replay`."""
        return tuple(self._states())

    def _states(self) -> Iterator[State]:
        yield (state := adapter.start(self.rules, self.deal, self.carry))
        for index, (seat, move) in enumerate(self.moves):
            try:
                if state.turn not in (seat, None):
                    raise IllegalMoveError(move, "out-of-turn", f"it is seat {state.turn}'s turn")
                state = state.play(move)
            except IllegalMoveError as error:
                place = ", ".join((*self._places[index : index + 1], f"move {index + 1}"))
                raise FormatError(f"seat {seat} {error}", place, self._source) from error
            yield state

    def __reduce__(self) -> tuple[object, ...]:
        notes = dict(self.tags), dict(self.comments)
        return _rebuild, (self.rules, self.deal, self.carry, self.moves, *notes)


def assembled(
    rules: Variant,
    deal: Deal,
    carry: object,
    moves: tuple[tuple[int, Any], ...],
    tags: Mapping[str, str],
    comments: Mapping[int, str] = _NOTHING,
    places: tuple[str, ...] = (),
) -> Record:
    """Return the record of a deal, a carry and moves that *rules* have made or accepted.

    For a built-in game they are not checked again.
    """
    fields: dict[str, Any] = {"rules": rules, "deal": deal, "carry": carry, "moves": moves}
    if not isinstance(rules, GameRules):
        return Record(**fields, tags=tags, comments=comments, places=places)
    if carry is not None and carry == rules.first_carry:
        fields["carry"] = None
    fields["tags"] = _NOTHING if tags == {} else _tags(tags)
    fields["comments"] = _comments(comments) if comments else _NOTHING
    fields["_places"] = places
    record: Record = unchecked(Record, fields)
    return record


def _rebuild(
    rules: Variant, deal: Deal, carry: Any, moves: Any, tags: Any, comments: Any = None
) -> Record:
    notes = {"tags": tags, "comments": comments or {}}
    return Record(rules=rules, deal=deal, carry=carry, moves=moves, **notes)


def find_rules(name: str, variant: Variant | None) -> Variant:
    """Return the rules that a record names: from the registry, unless *variant* is given."""
    if variant is None:
        return variants.get(name)
    check_rules(variant)
    if variant.name != name:
        raise InvalidValueError(f"this is a record of {quote(name)}, not of {variant.name}")
    return variant


def written_moves(rules: Variant) -> dict[str, Any]:
    """Return the moves that can be found by their text, with no parsing."""
    return rules._written_moves if isinstance(rules, GameRules) else {}


def read_carry(rules: Variant, data: object) -> Any:
    """Return the carry that a record gives as *data*. What it leaves out is as in a first deal."""
    first = adapter.first_carry(rules)
    with json_data.at("carry"):
        if first is None:
            raise FormatError(f"in {rules.name} nothing carries over from one deal to the next")
        carry = json_data.changed(first, data, "carry")
        check_carry(carry, rules.players)
    return carry


def with_options(rules: Variant, options: object) -> Variant:
    """Return *rules* under a record's *options*, which may not make it another variant."""
    if isinstance(rules, GameRules) and type(options) is dict:
        return _with_usual_options(rules, _AsWritten(repr(options), options))
    return _with_options(rules, options)


@attrs.frozen
class _AsWritten:
    """Options that compare by their *text*, which tells ``true`` from ``1``."""

    text: str
    options: object = attrs.field(eq=False)


@functools.lru_cache(maxsize=32)
def _with_usual_options(rules: Variant, given: _AsWritten) -> Variant:
    """Most of the records that a program reads have the same options."""
    return _with_options(rules, given.options)


def _with_options(rules: Variant, options: object) -> Variant:
    changed = variants.configure(rules, as_stored(type(rules), options))
    if changed.name != rules.name:
        raise FormatError(f"these are options of {changed.name}, not of {rules.name}", "options")
    return changed
