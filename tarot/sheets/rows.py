"""The checker's input as typed values: rows, the meanings of columns, and house rules."""

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Final, TypeAlias, final

import attrs

from tarot._support import json_data
from tarot._support.checks import check_fields, check_range, check_type
from tarot._support.enums import Term
from tarot.errors import InvalidValueError, quote, wrong_type
from tarot.games.french import Contract, Handful, Options, Rules, Side

Scores: TypeAlias = Mapping[str, float]

LARGEST_SCORE: Final = 10**12

_NO_SCORES: Final[Scores] = MappingProxyType({})


@final
class Column(Term):
    """What a column holds. Pass a member, or its value, in ``columns=``."""

    CONTRACT = "contract"
    """The cell may also have the deal's number and margin: ``3 Garde Sans, +8``."""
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
    """The score of the player named by the header, or by the ``player`` column."""
    RUNNING = "running"
    """The running total of the player named by the header, or by the ``player`` column."""
    PLAYER = "player"
    """The player's name, in a table with a line for each player in each deal."""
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
    """The points that the attack needed: 56, 51, 41 or 36. They stand in for the oudlers."""
    PETIT_CHELEM = "petit-chelem"
    """A tick if a side won all the tricks but one."""
    SHARE = "share"
    """A player's score divided by the deal's value, such as 2, 1 or -1."""
    DEALER = "dealer"
    TABLE_SIZE = "table-size"
    """The number of players in the deal."""
    DOUBLE_MISERE = "double-misere"
    BONUS = "bonus"
    """Bonuses, announcements and doubles by name, in a game other than French Tarot."""
    KITTY = "kitty"
    """What the kitty gains. It counts towards a line's sum, but not as a player."""
    TABLE = "table"
    """Which of an evening's tables the line is from."""


@final
class Fact(Term):
    """A fact of a deal that a sheet may not record. See :attr:`Row.unrecorded`."""

    PARTNER = "partner"
    PETIT_AU_BOUT = "petit-au-bout"
    HANDFULS = "handfuls"
    SLAM = "slam"
    MISERES = "miseres"
    BONUSES = "bonuses"
    """The bonuses and doubles of a game other than French Tarot."""


def tidy(number: float) -> float:
    """Round away floating-point error, and return an integer if *number* is whole."""
    if type(number) is int:
        return number
    return int(rounded) if (rounded := round(number, 4)) % 1 == 0 else rounded


def check_figure(what: str, figure: object) -> None:
    """Raise unless *figure* could be a score."""
    if type(figure) is not int and not isinstance(figure, float):
        raise wrong_type(what, "a number", figure)
    if not abs(figure) <= LARGEST_SCORE or tidy(figure * 100) % 1:
        raise InvalidValueError(f"{what} must be whole or in hundredths, not {quote(figure)}")


def _scores(scores: Scores) -> Scores:
    if not isinstance(scores, Mapping) or not all(isinstance(name, str) for name in scores):
        raise wrong_type("scores", "a mapping from names to numbers", scores)
    for figure in scores.values():
        check_figure("a score", figure)
    return MappingProxyType(dict(scores)) if scores else _NO_SCORES


@attrs.frozen(slots=False)
class _Picklable:
    """Pickles the fields as plain dictionaries, since read-only mappings cannot be pickled."""

    def __reduce__(self) -> tuple[object, ...]:
        fields = attrs.asdict(self, recurse=False).items()
        plain = {name: dict(v) if isinstance(v, Mapping) else v for name, v in fields}
        return functools.partial(type(self), **plain), ()


@final
@attrs.frozen(kw_only=True, slots=False)
class Row(_Picklable):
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
    """The distance from the target, with no sign. :attr:`made` gives the direction."""
    petit_au_bout: Side | str | None = None
    """A side, or a player's name."""
    handfuls: tuple[Handful | int, ...] = ()
    """Each handful shown, as its size or as a number of trumps."""
    slam: Side | None = None
    slam_announced: bool = False
    miseres: tuple[str, ...] = ()
    """The declarer of each misère."""
    value: float | None = None
    """What each defender pays, if that is written."""
    taker_score: float | None = None
    """What the taker scores, if that is written apart from :attr:`scores`."""
    scores: Scores = attrs.field(default=_NO_SCORES, converter=_scores, hash=False)
    """Each player's score for this deal. A player who is missing, or has 0, sat out."""
    running: Scores = attrs.field(default=_NO_SCORES, converter=_scores, hash=False)
    """Each player's total after this deal."""
    players: tuple[str, ...] = ()
    """Who played. It is needed only if the scores do not show that."""
    sitting_out: tuple[str, ...] = ()
    passed: bool = False
    """Whether the deal was thrown in."""
    new_evening: bool = False
    """Whether running totals may start again from zero here."""
    unrecorded: tuple[Fact, ...] = ()
    """The facts that the sheet has no place for. They are unknown, rather than absent."""
    contradictions: tuple[str, ...] = ()
    """Sentences on cells that disagree with each other. Each is reported as a fault."""
    remark: str = ""
    line: int | None = None
    """The line number in the file."""
    worksheet: str = ""
    """The worksheet's name, if the file is a workbook."""
    date: str = ""
    """The date, as written."""
    petit_chelem: bool = False
    """Whether the side that won the contract took all the tricks but one."""
    is_round: bool = False
    """Whether the scores are those of several deals, such as a whole evening's."""
    is_fine: bool = False
    """Whether the line is a fine or a bonus, and not a deal."""
    unread: tuple[str, ...] = ()
    """The cells that were not understood, each as ``"header: text"``."""
    told: Mapping[str, object] = attrs.field(default=_NO_SCORES, hash=False)
    """In games other than French Tarot: the contract and count, as ``Scorepad.add`` takes them."""
    kitty: str = ""
    """The key in :attr:`scores` or :attr:`running` that is the kitty, if there is one."""
    is_adjustment: bool = False
    """Whether the line is a score pad's adjustment or a match's settlement. Neither is a fault."""

    def __attrs_post_init__(self) -> None:
        check_fields(self)
        check_figure("value", self.value or 0)
        check_figure("taker_score", self.taker_score or 0)

    @property
    def names(self) -> tuple[str, ...]:
        """Everyone whom the row names."""
        named = (self.taker, self.partner, self.petit_au_bout, *self.miseres, *self.sitting_out)
        everyone = (*self.scores, *self.running, *self.players, *named)
        return tuple(dict.fromkeys(n for n in everyone if isinstance(n, str) and n != self.kitty))


@final
@attrs.frozen(kw_only=True, slots=False)
class Total(_Picklable):
    """A line of totals: for the evening, since the last such line, or for all the deals so far."""

    scores: Scores = attrs.field(converter=_scores, hash=False)
    line: int | None = None
    worksheet: str = ""

    def __attrs_post_init__(self) -> None:
        check_fields(self)


_BLANK_ROW: Final = attrs.asdict(Row(), recurse=False)


def parsed_row(fields: Mapping[str, object]) -> Row:
    """Build a row from *fields* that are known to be valid. It is ten times as fast as ``Row``."""
    row = object.__new__(Row)
    object.__setattr__(row, "__dict__", {**_BLANK_ROW, **fields})
    return row


def is_balanced(figures: Iterable[float]) -> bool:
    """Say whether *figures* sum to zero."""
    return not tidy(sum(figures))


def change(before: Scores, after: Scores) -> dict[str, float]:
    """Return *after* - *before*, for each name in *after*."""
    steps = {name: total - before.get(name, 0) for name, total in after.items()}
    whole = type(sum(steps.values())) is int
    return steps if whole else {name: tidy(step) for name, step in steps.items()}


def added(base: Scores, scores: Scores) -> dict[str, float]:
    """Return *base* plus *scores*."""
    return {**base, **{name: tidy(base.get(name, 0) + each) for name, each in scores.items()}}


def summed(lines: Iterable[Scores]) -> dict[str, float]:
    """Return each player's sum over *lines*."""
    sums: dict[str, float] = {}
    for name, figure in (pair for line in lines for pair in line.items()):
        sums[name] = sums.get(name, 0) + figure
    return {name: tidy(total) for name, total in sums.items()}


def steps_of(totals: Iterable[Scores]) -> Iterator[Scores]:
    """Yield the change at each line of running *totals*. A missing total has not changed."""
    before: dict[str, float] = {}
    for now in totals:
        yield change(before, now)
        before |= now


def gains_of(rows: Sequence[Row]) -> Iterator[dict[str, float]]:
    """Yield each row's scores, or else the change in its running totals, without the zeros."""
    for row, step in zip(rows, steps_of(row.running for row in rows), strict=True):
        yield {name: gain for name, gain in (row.scores or step).items() if gain}


def mismatches(expected: Scores, found: Scores) -> list[float]:
    """Return found - expected, for each score that differs.

    At five, taker and partner may write an equal split of an odd sum with half a point each.
    """
    gaps = [tidy(found.get(name, 0) - expected.get(name, 0)) for name in {**expected, **found}]
    wrong = [gap for gap in gaps if gap]
    return [] if sorted(wrong) == [-0.5, 0.5] and len(expected) == 5 else wrong


@final
@attrs.frozen(kw_only=True, repr=False)
class _ClubRules(Rules):
    """French Tarot's rules, with a bonus that is paid on scoresheets and not in play."""

    # With init=False it is no option of the game, so a saved match or pad leaves it out and opens.
    petit_chelem: int = attrs.field(default=0, init=False)


def house_rules(rules: Options | None = None, /, **options: object) -> Rules:
    """Return French Tarot's *rules*, or the federation's, with a club's *options* as plain data.

    Besides the :ref:`game's options <french-options>` there is ``petit_chelem``: what a side
    gains, not multiplied, for winning all the tricks but one. Only the checker pays that bonus.

    >>> house_rules(misere="to-winners", misere_value=20)
    Rules(players=4, misere=MiserePayment.TO_WINNERS, misere_value=20)
    """
    check_type("rules", rules := Rules() if rules is None else rules, Options)
    given = json_data.to_data(options.pop("petit_chelem", petit_chelem_value(rules)))
    bonus = json_data.from_data(int, given, "options.petit_chelem")
    check_range("petit_chelem", bonus, 1_000_000)
    usual = attrs.asdict(rules, recurse=False, filter=attrs.filters.exclude("petit_chelem"))
    start = _ClubRules(**usual) if bonus else Rules(**usual)
    house = json_data.changed(start, json_data.to_data(options), "options")
    if bonus:
        object.__setattr__(house, "petit_chelem", bonus)
    return house


def petit_chelem_value(rules: object) -> int:
    """Return what a petit chelem is worth under *rules*. The federation pays nothing."""
    return rules.petit_chelem if isinstance(rules, _ClubRules) else 0


def options_of(rules: object) -> json_data.JsonObject:
    """Return the options of *rules* as JSON values, with any petit chelem."""
    bonus = petit_chelem_value(rules)
    return json_data.to_object(rules) | ({"petit_chelem": bonus} if bonus else {})
