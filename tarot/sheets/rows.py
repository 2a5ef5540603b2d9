"""Typed rows: what a sheet says about each deal, whatever its layout."""

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, Final, TypeAlias, final

import attrs

from tarot._support.checks import check_fields
from tarot._support.enums import Term
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.games.french import Contract, Handful, Side

Scores: TypeAlias = Mapping[str, float]

LARGEST_SCORE: Final = 10**12

_NO_SCORES: Final[Scores] = MappingProxyType({})


@final
class Fact(Term):
    """Something that a sheet may have no column for."""

    PARTNER = "partner"
    PETIT_AU_BOUT = "petit-au-bout"
    HANDFULS = "handfuls"
    SLAM = "slam"
    MISERES = "miseres"


def check_figure(what: str, figure: Any) -> None:
    """Raise unless *figure* could be a score."""
    if type(figure) is not int and not isinstance(figure, float):
        raise wrong_type(what, "a number", figure)
    if not abs(figure) <= LARGEST_SCORE or figure * 2 % 1:
        raise InvalidValueError(f"{what} must be whole or end in a half, not {quote(figure)}")


def _scores(scores: Scores) -> Scores:
    if not isinstance(scores, Mapping) or not all(isinstance(name, str) for name in scores):
        raise wrong_type("scores", "a mapping from names to numbers", scores)
    for figure in scores.values():
        check_figure("a score", figure)
    return MappingProxyType(dict(scores)) if scores else _NO_SCORES


class _Pickled:
    """A read-only mapping cannot be pickled, so a copy is built anew."""

    __slots__ = ()

    def __reduce__(self) -> tuple[object, ...]:
        fields = attrs.asdict(self, recurse=False)  # type: ignore[arg-type]
        plain = {name: dict(v) if isinstance(v, Mapping) else v for name, v in fields.items()}
        return _rebuild, (type(self), plain)


def _rebuild(cls: type, fields: dict[str, Any]) -> object:
    return cls(**fields)


@final
@attrs.frozen(kw_only=True, getstate_setstate=False)
class Row(_Pickled):
    """One deal as it was written down, with players by name. Give whatever is known.

    >>> row = Row(contract=Contract.GARDE, taker="Ada", scores={"Ada": 132, "Bo": -66, "Cy": -66})
    """

    contract: Contract | None = None
    taker: str | None = None
    partner: str | None = None
    """``None`` if the taker was alone."""
    points: float | None = None
    """The attack's card points."""
    oudlers: int | None = None
    """The attack's oudlers."""
    made: bool | None = None
    margin: int | None = None
    """With no sign: see :attr:`made`."""
    petit_au_bout: Side | str | None = None
    """A side, or a player's name."""
    handfuls: tuple[Handful | int, ...] = ()
    """Each a handful, or a number of trumps shown."""
    slam: Side | None = None
    slam_announced: bool = False
    miseres: tuple[str, ...] = ()
    """The declarer of each misère."""
    value: float | None = None
    """What each defender pays, if that is written."""
    taker_score: float | None = None
    """What the taker scores, if that is written apart from :attr:`scores`."""
    scores: Scores = attrs.field(default=_NO_SCORES, converter=_scores, hash=False)
    """Each player's score for this deal. Whoever is missing, or has 0, sat out."""
    running: Scores = attrs.field(default=_NO_SCORES, converter=_scores, hash=False)
    """Each player's total after this deal."""
    players: tuple[str, ...] = ()
    """Who played, if the scores do not tell."""
    sitting_out: tuple[str, ...] = ()
    passed: bool = False
    """Whether the deal was thrown in."""
    new_evening: bool = False
    """Whether running totals may start again from zero here."""
    unrecorded: tuple[Fact, ...] = ()
    """What was not written down, as opposed to what did not happen."""
    contradictions: tuple[str, ...] = ()
    """Ways in which the deal's own cells disagree. Each is reported as a fault."""
    remark: str = ""
    line: int | None = None
    """Its line in the file."""
    worksheet: str = ""
    """Its worksheet."""
    date: str = ""
    """Its date, as written."""
    petit_chelem: bool = False
    """Whether the side that won the contract took all the tricks but one."""
    is_round: bool = False
    """Whether the scores are those of several deals, such as a whole evening's."""
    is_fine: bool = False
    """Whether this is no deal, but a fine or a bonus on a line of its own."""
    unread: tuple[str, ...] = ()
    """Its cells that were not understood, each after its header."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        for name in ("value", "taker_score"):
            if (figure := getattr(self, name)) is not None:
                check_figure(name, figure)

    @property
    def names(self) -> tuple[str, ...]:
        """Everyone whom the row names."""
        named = (self.taker, self.partner, self.petit_au_bout, *self.miseres, *self.sitting_out)
        everyone = (*self.scores, *self.running, *self.players, *named)
        return tuple(dict.fromkeys(name for name in everyone if isinstance(name, str)))


@final
@attrs.frozen(kw_only=True, getstate_setstate=False)
class Total(_Pickled):
    """A line of totals: for the evening, since the last such line, or for all the deals so far."""

    scores: Scores = attrs.field(converter=_scores, hash=False)
    line: int | None = None
    worksheet: str = ""

    def __attrs_post_init__(self) -> None:
        check_fields(self)


def rows_of(entries: Iterable[Row | Total]) -> list[Row]:
    """Leave out the lines of totals."""
    return [entry for entry in entries if isinstance(entry, Row)]


def steps(rows: Iterable[Row]) -> Iterator[Scores]:
    """Yield each row's scores; or, if it has none, how far its running totals moved."""
    before: dict[str, float] = {}
    for row in rows:
        yield row.scores or {name: sum_ - before.get(name, 0) for name, sum_ in row.running.items()}
        before |= row.running
