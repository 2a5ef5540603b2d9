"""What the checker needs to know of a game, and the cells that read the same in every game."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from typing import Final, NamedTuple, TypeAlias

import attrs

from tarot.errors import clip
from tarot.matches.ledger import Carried
from tarot.messages import Message, figure, joined, spaced
from tarot.sheets import words
from tarot.sheets.report import AnyRules, Check, Code
from tarot.sheets.rows import Column, Fact, Row, Scores, is_balanced, tidy
from tarot.sheets.words import People, UnreadableError, mentions, says

Meaning: TypeAlias = Column | str
"""What a column holds: a ``Column``, or the name of a fact that a score pad takes."""
Fields: TypeAlias = dict[str, object]
"""What has been read from cells, under the names of ``Row``'s fields."""

KEYS: Final = (Column.NUMBER, Column.EVENING, Column.TABLE)
ROSTER_CHECKS: Final = (Column.DEALER, Column.TABLE_SIZE)
"""The columns that can show a player to be missing from the roster."""
_ASIDES: Final = (Column.CALLED_CARD, Column.ZERO_SUM, Column.REMARK, Column.IGNORE)
INERT: Final = (*KEYS, *ROSTER_CHECKS, *_ASIDES)
"""The columns that do not affect a score."""
FIGURES: Final = (Column.SCORE, Column.RUNNING)
ROLES: Final = (Column.ROLE, Column.IS_TAKER, Column.IS_PARTNER)
NAMES: Final = (Column.TAKER, Column.PARTNER, Column.AT_TABLE, Column.SITTING_OUT)
"""The only columns, besides the players' own, that can add a player."""
VALUES: Final = (Column.VALUE, Column.TAKER_SCORE)
LOOKALIKES: Final = (Column.POINTS, Column.DEFENCE_POINTS, Column.MARGIN, *VALUES)
"""The columns of numbers that may share a header, such as "Score"."""
COMMON: Final = {*INERT, *FIGURES, *ROLES, *NAMES, *VALUES, Column.PLAYER, Column.KITTY}
COMMON.update((Column.CONTRACT, Column.RESULT, Column.FAILED, Column.PASSED))

_FIELDS: Final[dict[Meaning, str]] = {
    Column.TAKER: "taker",
    Column.IS_TAKER: "taker",
    Column.PARTNER: "partner",
    Column.IS_PARTNER: "partner",
    Column.AT_TABLE: "players",
    Column.SITTING_OUT: "sitting_out",
    Column.VALUE: "value",
    Column.TAKER_SCORE: "taker_score",
}
# Words that may stand in place of a contract, and the field that each sets.
_NOT_A_CONTRACT: Final = {
    "adjustment": "is_adjustment",
    "fine": "is_fine",
    "round": "is_round",
    "passed": "passed",
}


class Context(NamedTuple):
    """What is known of a table when one of its cells is read."""

    people: People
    columns: Collection[Meaning] = ()
    scored: bool = True
    """Whether the table has scores, which can settle what a bare tick leaves open."""
    signed: Collection[Meaning] = ()
    """The columns with a minus sign somewhere. In those, an unsigned number is positive."""
    owner: str | None = None
    """The player whose line it is, if each player has a line."""


class Carry(NamedTuple):
    """What a deal leaves to the next, such as radelci, with that deal's date and worksheet."""

    carried: Carried | None
    """``None`` once a deal has had too few facts to work it out."""
    where: tuple[str, str] | None = None


class Finding(NamedTuple):
    """The result of checking one deal, whose scores were *found* as written."""

    row: Row
    found: Scores
    check: Check
    wrong: bool = False
    right: Scores | None = None
    """The right scores, if the row determines them."""
    code: Code | None = None
    """A wrong deal may have none yet: :meth:`SheetGame.explain` finds it, which is slow."""
    cause: str = ""
    candidate: object = None
    """In French Tarot, the interpretation of the row that gives the right scores."""
    carry: Carry | None = None

    @property
    def scores(self) -> Scores:
        """The scores that go into the totals."""
        if self.right is not None and (self.wrong or not self.found):
            return self.right
        return {} if self.check is Check.PASSED else self.found


class Scheme(NamedTuple):
    """A house rule that clubs are known to play: its description, and its options."""

    name: str
    options: dict[str, object]


@attrs.frozen(kw_only=True)
class SheetGame(ABC):
    """Reads and judges the deals of one game."""

    rules: AnyRules
    contracts: tuple[object, ...]
    """The contracts, from the lowest."""
    zero_sum: bool = True
    fewest_columns: int = 3
    """The fewest columns of scores: 2 if a sheet may have one for each side."""
    has_shapes: bool = True
    """Whether a deal's scores come in a few proportions, or *shapes*, such as 3, -1, -1, -1."""
    roster: tuple[str, ...] = ()
    """Everyone on the sheet."""
    usual_size: int = 0
    """The number of players in most of the sheet's deals."""

    @abstractmethod
    def meanings(self, header: str) -> tuple[Meaning, ...]:
        """Return what *header* may mean in this game."""

    @abstractmethod
    def contract(self, text: str) -> Fields | None:
        """Read a contract, or return None if *text* is none."""

    @abstractmethod
    def read_own(self, meaning: Meaning, text: str, context: Context) -> Fields:
        """Read a cell of one of this game's own columns."""

    @abstractmethod
    def unrecorded(self, columns: Collection[Meaning]) -> tuple[Fact, ...]:
        """Return the facts that none of these *columns* holds."""

    @abstractmethod
    def finish(self, fields: Fields, context: Context) -> None:
        """Complete *fields* once all of a deal's cells are read. Only a row's fields remain."""

    @abstractmethod
    def table_sizes(self, partnered: bool) -> tuple[int, ...]:
        """Return the possible numbers of players, given whether a sheet names partners."""

    @abstractmethod
    def in_shape(self, scores: Iterable[float]) -> bool:
        """Say whether *scores* are in the usual proportions of one deal."""

    @abstractmethod
    def judge(self, row: Row, found: Scores, carry: Carry | None) -> Finding:
        """Compare the scores *found* for a deal that was played with what its facts allow."""

    def stated(self, meaning: Meaning) -> Meaning:
        """Check and return a meaning that the caller gave in ``columns=``."""
        return Column(meaning)

    def allows(self, scores: Collection[float]) -> bool:
        """Say whether a deal, however rare, could give these *scores*."""
        return is_balanced(scores)

    def may_be_a_deal(self, scores: Collection[float]) -> bool:
        """Say whether *scores*, with no facts beside them, would be accepted as one deal."""
        return self.in_shape(scores)

    def is_typical(self, meaning: Meaning, text: str) -> bool:
        """Say whether *text* would be at home in a column with this *meaning*."""
        if says(text, "passed", "unrecorded", "nothing") or words.is_error(text):
            return True
        if meaning in (*NAMES, Column.PLAYER):
            return not words.is_number(text) or says(text, "no")
        if meaning in (Column.IS_TAKER, Column.IS_PARTNER):
            return says(text, "yes", "no")
        if meaning is Column.ZERO_SUM:
            return not words.amount(text)
        if meaning is Column.CALLED_CARD:
            return says(text, "card-initial", "court") or is_card(text)
        try:
            self.read(meaning, text, Context(People(), owner="?"))
        except UnreadableError:
            return False
        return True

    def names_contracts(self, cells: Collection[str]) -> bool:
        """Say whether most *cells* are contracts, and at least one is more than an initial."""
        named = [text for text in cells if not words.is_number(text) and self.contract(text)]
        return 2 * len(named) > len(cells) and any(sum(map(str.isalpha, e)) > 1 for e in named)

    def bonus_line(self, label: str) -> Meaning | None:
        """If a line's *label* names a bonus, return the column that would hold that bonus."""
        return None

    @abstractmethod
    def unrecorded_bonus(self, remark: str, fields: Fields) -> bool:
        """Say whether a *remark* names a bonus that the deal's other cells do not have."""

    def carry_on(self, row: Row, carry: Carry | None) -> Carry | None:
        """Return what is carried past a *row* that is not a played deal."""
        return carry

    def explain(self, finding: Finding) -> tuple[Code, str]:
        """Return the code and the cause of a wrong deal."""
        return finding.code or Code.WRONG_SCORE, finding.cause

    def working(self, finding: Finding) -> str:
        """Show how the right score comes about."""
        return ""

    def contradictions(self, finding: Finding) -> list[str]:
        """Return the ways in which a row's other cells disagree with its count."""
        return []

    def house_schemes(self, findings: list[Finding]) -> tuple[list[Scheme], AnyRules]:
        """Return the house schemes that a sheet seems to follow, and the rules with them."""
        return [], self.rules

    def read(self, meaning: Meaning, text: str, context: Context) -> Fields:
        """Return what a cell says, or raise :class:`UnreadableError`."""
        if meaning in (*INERT, Column.PLAYER):
            return {"remark": (text,)} if meaning is Column.REMARK else {}
        if context.people.knows(text) and meaning in NAMES:
            return _names(meaning, text, context)
        if says(text, "unrecorded") and context.scored:
            return {"unrecorded": tuple({*self.unrecorded(())} - {*self.unrecorded([meaning])})}
        if meaning is Column.CONTRACT:
            return self._read_contract(text)
        if says(text, "passed") and not context.people.knows(text):
            through = meaning is Column.RESULT and says(text, "goes-through")
            return {"goes_through" if through else "passed": True}
        if meaning in (*NAMES, *ROLES):
            return _names(meaning, text, context)
        if meaning in (*VALUES, *FIGURES):
            return field(_FIELDS.get(meaning, ""), words.score(text))
        if meaning is Column.PASSED:
            return field("passed", tick(text))
        if meaning is Column.FAILED:
            return {} if (failed := tick(text)) is None else {"made": not failed}
        if meaning is Column.RESULT:
            return field("made", result(text))
        return self.read_own(meaning, text, context)

    def _read_contract(self, text: str) -> Fields:
        if (fields := self.contract(text)) is not None or says(text, "nothing"):
            return fields or {}
        if self.bonus_line(text):
            return {"is_fine": True}
        for kind, name in _NOT_A_CONTRACT.items():
            if says(text.lstrip("0123456789"), kind) or (kind == "fine" and mentions(text, kind)):
                return {name: True}
        listed = ", ".join(map(str, self.contracts))
        raise UnreadableError(Message("a contract: {contracts}", contracts=listed))


def field(name: str, value: object) -> Fields:
    """Return one field, or none if *value* is None."""
    return {} if value is None else {name: value}


def number_in(fields: Fields, name: str) -> float | None:
    """Return a field that holds a number, or None if it has not been read."""
    return value if isinstance(value := fields.get(name), int | float) else None


def tuple_in(fields: Fields, name: str) -> tuple[object, ...]:
    """Return a field that holds a tuple, which is empty if it has not been read."""
    return value if isinstance(value := fields.get(name), tuple) else ()


def merge(fields: Fields, more: Fields) -> None:
    """Add *more* to *fields*. Tuples are joined, and other values must not differ."""
    for name, value in more.items():
        if isinstance(value, tuple):
            fields[name] = tuple_in(fields, name) + value
        elif fields.setdefault(name, value) != value:
            disagree(fields, name)


def contradict(fields: Fields, cause: str) -> None:
    """Record a contradiction among a deal's cells."""
    merge(fields, {"contradictions": (cause,)})


def disagree(fields: Fields, name: str) -> None:
    """Record that two cells give different values for the field *name*."""
    meaning = Column.RESULT if name == "made" else spaced(name.replace("_", "-"))
    contradict(fields, Message("its cells disagree about the {meaning}", meaning=meaning))


def give_signs(fields: Fields, context: Context, lost: bool) -> None:
    """Make the value of a *lost* deal negative, if its column is written without signs."""
    for meaning in VALUES if lost else ():
        if (value := number_in(fields, _FIELDS[meaning])) and meaning not in context.signed:
            fields[_FIELDS[meaning]] = -value


def tick(text: str) -> bool | None:
    """Read yes or no."""
    if says(text, "yes", "no") and not words.is_negative(text):
        return says(text, "yes")
    if says(text, "nothing"):
        return None
    raise UnreadableError(Message("yes or no"))


def result(text: str) -> bool | None:
    """Read whether the contract was made."""
    if word := words.look_up("results", text):
        return word == "made"
    if says(text, "yes", "no", "nothing"):
        return tick(text)
    raise UnreadableError(Message("a result: made or failed, réussie or chutée"))


def margin(text: str) -> Fields:
    """Read a margin, with the result if a sign or a word gives it."""
    plain = words.plain(text)
    worded = re.fullmatch(r"([^\W\d]+)(?: de| by)? (\d.*)", plain)
    if (size := words.number(worded[2] if worded else text)) is None:
        return {}
    made = result(worded[1]) if worded else None
    if plain.startswith("+") or words.is_negative(text):
        made = plain.startswith("+")
    return {"margin": int(abs(size) + 0.5), **field("made", made)}


def is_card(text: str) -> bool:
    """Say whether *text* names a suit or a suit's card."""
    rest = [word for word in words.split(text) if not says(word, "court", "card-initial", "of")]
    marked = re.search("[\u2660-\u2667]|^[SHDC][KQ]$", text)
    return bool(marked) or (len(rest) == 1 and says(rest[0], "suit"))


def is_nobody(meaning: Meaning, text: str) -> bool:
    """Say whether a cell for a name says "nobody", "alone" or the like."""
    alone = meaning is Column.PARTNER and mentions(text, "alone", "no-partner")
    return alone or says(text, "nothing", "no")


def named(text: str, context: Context) -> tuple[str, ...]:
    """Read a list of players. On a player's own line, a tick stands for that player."""
    if context.people.knows(text):
        return (context.people.require(text),)
    if says(text, "nothing", "no"):
        return ()
    if says(text, "yes") and context.owner is not None:
        return (context.owner,)
    return tuple(map(context.people.require, words.parts(text)))


def _names(meaning: Meaning, text: str, context: Context) -> Fields:
    if meaning is Column.ROLE and not says(text, "nothing"):
        role = "sitting-out" if says(text, "sitting-out") else words.look_up("roles", text)
        if not role:
            raise UnreadableError(Message("a role: taker, partner or defender"))
        meaning, text = Column(role), "yes"
    if is_nobody(meaning, text) and not context.people.knows(text):
        return {}
    names, name = named(text, context), _FIELDS[meaning]
    if name in ("taker", "partner") and len(names) != 1:
        raise UnreadableError(Message("a player's name"))
    return {name: names[0] if name in ("taker", "partner") else names}


def fault(row: Row, found: Scores, check: Check, code: Code, cause: str) -> Finding:
    """Return the finding for a wrong deal whose right scores are not known."""
    return Finding(row, found, check, True, None, code, cause)


def shape_fault(found: Scores, right: Scores | None, zero_sum: bool = True) -> tuple[Code, str]:
    """Return the code and the cause for scores that are not in a deal's proportions."""
    code, cause = (
        Code.WRONG_SHAPE,
        Message("the scores are not in the shares of taker and defenders"),
    )
    if zero_sum and (excess := tidy(sum(found.values()))):
        code = Code.NOT_ZERO_SUM
        cause = Message("the scores sum to {excess}, not to zero", excess=figure(excess))
    if right is None:
        return code, Message("{cause}, and the sheet does not settle which is wrong", cause=cause)
    template = "{name} should have {right}, not {found}"
    pairs = ((name, right.get(name, 0), found.get(name, 0)) for name in {**found, **right})
    changes = (
        Message(template, name=n, right=figure(a), found=figure(b)) for n, a, b in pairs if a != b
    )
    return code, joined(": ", (cause, joined("; ", changes)))


def wrong_table_size(
    row: Row, found: Scores, players: Collection[str], sizes: Iterable[int]
) -> Finding:
    """Return the finding for a deal with too few or too many *players*."""
    template = "it has {count} players ({names}), but such a deal has {sizes}"
    names, listed = clip(", ".join(map(clip, players)), 200), ", ".join(map(str, sizes))
    cause = Message(template, count=len(players), names=names, sizes=listed)
    return fault(row, found, Check.NONE, Code.TABLE_SIZE, cause)


def misstated(row: Row, value: float, taker_score: float) -> list[str]:
    """Describe how the row's value and taker's score differ from these, ignoring signs."""
    template = "{what} is written as {written:.12g}, but is {right:.12g}"
    return [
        Message(template, what=what, written=written, right=right)
        for what, written, right in (
            (Message("the deal's value"), row.value, value),
            (Message("the taker's score"), row.taker_score, taker_score),
        )
        if written is not None and abs(written) != abs(right)
    ]
