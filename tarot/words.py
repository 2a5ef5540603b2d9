"""Text for players: a game's words for its moves and cards, and the working of a score.

>>> from tarot import simulation, variants
>>> (state,) = simulation.random_deals(variants.get("scarto"), 1, 7)
>>> [line.label for line in state.view(0).working().lines]
['Card points', 'Par']
"""

import functools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Final, NamedTuple, Protocol, TypedDict, cast, final, runtime_checkable

import attrs

from tarot._support import json_data
from tarot._support.core import text_of
from tarot.cards import Card
from tarot.messages import Seats, Voice, capital, columns

__all__ = ["Line", "LineData", "Working", "WorkingData"]

_TIMES: Final = "\N{MULTIPLICATION SIGN}"

# For each kind of move: its label, and the sentence that reports it. The past tense
# agrees with any name, "You" included.
MOVES: Final = {
    "card": ("{card}", "{player} played {card}"),
    "pass": ("Pass", "{player} passed"),
    "contract": ("{move}", "{player} bid {move}"),
    "call": ("Call {card}", "{player} called {card}"),
    "discard": ("Discard {card}", "{player} discarded {card}"),
    "show": ("Show {card}", "{player} showed {card}"),
    "announce": ("Announce {bonus}", "{player} announced {bonus}"),
    "double": ("{word} on {bonus}", "{player} said {word} on {bonus}"),
    "": ("{move}", "{player} said {move}"),
}
TERMS: Final = {"game": "the game", "points": "card points"}


@functools.cache
def hyphenated(name: str) -> str:
    """Return a class's *name* in lower case with hyphens, as in ``trick-won``."""
    return re.sub("(?<=.)(?=[A-Z])", "-", name).lower()


def kind_of(move: object) -> str:
    """Return the kind of a move: its class, as in ``"card"``, ``"contract"`` or ``"discard"``."""
    return "discard" if move is None else hyphenated(type(move).__name__)


def spaced(*codes: object, capitals: bool = False) -> dict[str, str]:
    """Return the term for each of *codes*: the code with spaces for its hyphens."""
    words = {str(code): str(code).replace("-", " ") for code in codes}
    return {code: capital(word) if capitals else word for code, word in words.items()}


@final
@attrs.frozen(kw_only=True, eq=False)
class Words:
    """The words of one game's players, in English. The catalogues translate them."""

    title: str = ""
    """The game's name, with ``{players}`` where the table's size goes."""
    talon: str = "Talon"
    terms: Mapping[str, str] = attrs.field(factory=dict)
    """The words for those contracts, bonuses and lines of a score that differ from their codes."""
    moves: Mapping[str, tuple[str, str]] = attrs.field(factory=dict)
    """Labels and reports as in ``MOVES``, keyed by a move's text or by its kind."""
    prompts: Mapping[str, str] = attrs.field(factory=dict)
    """Prompts, keyed by the kind of the last legal move, or by ``"{phase} {that move}"``."""
    doubles: tuple[object, ...] = attrs.field(default=(), converter=tuple[object, ...])
    """Kontra and its answers, in order."""

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "terms", {**TERMS, **self.terms})
        object.__setattr__(self, "moves", {**MOVES, **self.moves})

    def label(self, move: object, say: Voice) -> str:
        """Return the text of the button for *move*."""
        return say.name(move) if type(move) is Card else capital(self._fill(0, move, say))

    def told(self, seat: int, move: object, say: Voice) -> str:
        """Return the sentence that reports that *seat* has made *move*."""
        return self._fill(1, move, say, player=Seats([seat]))

    def _fill(self, form: int, move: object, say: Voice, **facts: object) -> str:
        forms = self.moves.get(text_of(move)) or self.moves.get(hyphenated(type(move).__name__))
        if attrs.has(type(move)):
            fields = attrs.asdict(cast("attrs.AttrsInstance", move), recurse=False)
            facts |= fields | ({"other": Seats([fields["seat"]])} if "seat" in fields else {})
        return say((forms or MOVES[""])[form], **{"move": move, "card": move, **facts})


class LineData(TypedDict):
    """A :class:`Line` as JSON values."""

    label: str
    detail: str
    formula: str
    seats: list[int]
    made: bool | None
    scores: list[int]


class WorkingData(TypedDict):
    """A :class:`Working` as JSON values."""

    result: str
    facts: list[str]
    players: list[str]
    lines: list[LineData]
    total: LineData
    money_lines: list[LineData]
    money: LineData | None
    carry: list[str]


@final
@attrs.frozen(kw_only=True)
class Line:
    """One line of a :class:`Working`."""

    label: str
    """What is scored: the contract, a bonus or a penalty."""
    detail: str
    """Who won or lost it, in words. It may be empty."""
    formula: str
    """How its value is reached, with each factor named. It may be empty."""
    seats: tuple[int, ...]
    """The seats that played for it; empty if it belongs to no side."""
    made: bool | None
    """Whether those seats made it; ``None`` if it cannot be made or failed."""
    scores: tuple[int, ...]
    """Each seat's points for it."""


@final
@attrs.frozen(kw_only=True)
class Working:
    """How a deal's scores are reached, as a player would tell it. ``str`` lays it out."""

    result: str
    """How the deal ended, in a sentence."""
    facts: tuple[str, ...]
    """Sentences on the points taken and needed, the doubles, and any special rule that applied."""
    players: tuple[str, ...]
    """The heading of each seat's column."""
    lines: tuple[Line, ...]
    """The lines that add up to the scores."""
    total: Line
    """The scores."""
    money_lines: tuple[Line, ...]
    """The lines of the money in Königrufen, if doubles have made it differ from the score."""
    money: Line | None
    """The sum of :attr:`money_lines`."""
    carry: tuple[str, ...]
    """Sentences on what the next deal starts with, such as radelci."""

    def to_data(self) -> WorkingData:
        """Return the fields as JSON values."""
        return cast("WorkingData", json_data.to_object(self))

    def __str__(self) -> str:
        ledgers = (self.lines, self.total), (self.money_lines, self.money)
        tables = [self._table([*lines, total]) for lines, total in ledgers if lines and total]
        parts = map("\n".join, [(self.result, *self.facts), *tables, self.carry])
        return "\n\n".join(filter(None, parts))

    def _table(self, lines: Sequence[Line]) -> Iterator[str]:
        title = lines[-1].label if self.money else ""
        rows = [[line.label, *map(signed, line.scores)] for line in lines]
        heading, *laid_out = columns([[title, *self.players], *rows], "<" + ">" * len(self.players))
        yield heading
        for line, text in zip(lines, laid_out, strict=True):
            yield text
            yield from (f"  {note}" for note in (line.detail, line.formula) if note)


@runtime_checkable
class Noted(Protocol):
    """A carry that players are told about."""

    def _notes(self, say: Voice) -> Iterable[str]: ...


def carry_notes(carry: object, say: Voice) -> Iterable[str]:
    """Return a clause for each thing in a *carry* that players should be told of."""
    return carry._notes(say) if carry is not None and isinstance(carry, Noted) else ()


def doubled_round(deals: int, say: Voice) -> str:
    """Describe a doubled round that lasts for *deals* more deals."""
    return say.counted(
        "a doubled round, with {count} deal to run",
        "a doubled round, with {count} deals to run",
        deals,
    )


def signed(score: int) -> str:
    """Return *score* with its sign, unless it is 0."""
    return f"{score:+}" if score else "0"


@final
class Teller:
    """Builds a :class:`Working` from the calls that a game's score formula makes as it runs.

    For each line, the formula gives its factors and its seats, and then calls :meth:`line`. A set
    of seats is a bit mask. *doubles* are the game's words for kontra and its answers.
    """

    def __init__(self, say: Voice, doubles: Sequence[object] = ()) -> None:
        self._say, self._doubles = say, doubles
        self.facts: list[str] = []
        self._lines: list[Line] = []
        self._begin()

    def _begin(self) -> None:
        self._detail = self._formula = self._product = ""
        self._seats: tuple[int, ...] = ()
        self._made: bool | None = None

    def _among(self, seats: int) -> Seats:
        return Seats(seat for seat in range(len(self._say.players)) if seats >> seat & 1)

    def fact(self, template: str, seats: int = 0, /, **params: object) -> None:
        """Add a sentence, in which ``{players}`` are these *seats*."""
        if (text := self._say(template, players=self._among(seats), **params)) not in self.facts:
            self.facts.append(text)

    def took(self, seats: int, points: object, whole: object, needed: object) -> None:
        """Add the card points that a side took and needed."""
        sentence = "{players} took {points} of the {whole} card points, and needed {needed}."
        self.fact(sentence, seats, points=points, whole=whole, needed=needed)

    def piles(self, points: Iterable[object]) -> None:
        """Add each seat's card points."""
        self.fact("Card points: {each}.", each=self._say.each(points))

    def tricks(self, seats: int, won: int, wanted: int) -> None:
        """Add the tricks *won* by a side that had to win exactly *wanted*."""
        sentence = "{players} had to win {wanted}, and won {won}."
        self.fact(sentence, seats, wanted=self._tricks(wanted), won=self._tricks(won))

    def _tricks(self, count: int) -> str:
        say = self._say
        return say.counted("{count} trick", "{count} tricks", count) if count else say("no trick")

    def doubles(self, bonus: object, seats: Sequence[int]) -> None:
        """Add the seats that doubled a *bonus*, in order."""
        say, steps = self._say, zip(seats, self._doubles, strict=False)
        said = (say("{player} said {move}", player=Seats([n]), move=word) for n, word in steps)
        self.facts.append(say("On {bonus}: {said}.", bonus=bonus, said=say.listed(said)))

    def detail(self, template: str, seats: int = 0, /, **params: object) -> None:
        """Set the next line's detail, and the *seats* that it belongs to."""
        self._seats = tuple(players := self._among(seats))
        self._detail = self._say(template, players=players, **params)

    def whose(self, seats: int, made: bool, announcer: int = -1) -> None:
        """Set the next line's detail: whether these *seats* made it."""
        self._made = made
        if announcer < 0:
            self.detail("{players} won it" if made else "{players} lost it", seats)
        elif made:
            self.detail("{player} announced it, and it was made", seats, player=Seats([announcer]))
        else:
            self.detail("{player} announced it, and it failed", seats, player=Seats([announcer]))

    def start(self, number: int, why: object) -> None:
        """Begin the next line's formula with a *number* that has a name."""
        self._formula = f"{self._say.number(str(number))} ({self._say.term(why)})"

    def times(self, value: int, factor: int, why: object) -> None:
        """Multiply the next line's *value*. The sign is left to the line."""
        self._formula = self._formula or str(abs(value))
        if factor != 1:
            self._formula += f" {_TIMES} {factor} ({self._say.term(why)})"
            self._product = f" = {abs(value * factor)}"

    def doubled(self, value: int, factor: int, said: int) -> None:
        """Multiply by the *factor* of the valid doubles. *said* counts the void ones too."""
        self.times(value, factor, factor > 1 and self._doubles[factor.bit_length() - 2])
        if said > factor:
            self.fact("A double against a partner is void.")

    def becomes(self, template: str, value: int) -> None:
        """Round or cap the next line's value, which is then *value*."""
        self._formula += f"{self._product}, {self._say(template, value=abs(value))}"
        self._product = ""

    def line(self, name: object, gains: Sequence[int]) -> None:
        """Add a line, with the detail and the formula given since the last line."""
        formula = self._formula + self._product
        line = Line(
            label=capital(self._say.term(name)),
            detail=self._detail,
            formula="" if formula.isdecimal() else formula,
            seats=self._seats,
            made=self._made,
            scores=tuple(gains),
        )
        self._lines.append(line)
        self._begin()

    def ledger(self, name: str, totals: Sequence[int]) -> tuple[tuple[Line, ...], Line]:
        """Return the lines so far and a line for their *totals*, and clear the lines."""
        self.line(name, totals)
        (*lines, total), self._lines = self._lines, []
        return tuple(lines), total


class Printing(NamedTuple):
    """The index of each trump from the first up, and whether the suits are swords, cups and so on.

    A trump that has no number has the start of its name.
    """

    trumps: tuple[str, ...]
    latin: bool = False


ARABIC: Final = Printing(tuple(map(str, range(1, 22))))
