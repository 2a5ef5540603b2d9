"""What a table shows in words: the names that a game gives its moves, and the working of a score.

>>> from tarot import simulation, variants
>>> (state,) = simulation.random_deals(variants.get("scarto"), 1, 7)
>>> [line.label for line in state.view(0).working().lines]
['Card points', 'Par']
"""

import functools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Final, Protocol, final, runtime_checkable

import attrs

from tarot._support import json_data
from tarot._support.core import text_of
from tarot.cards import Card
from tarot.messages import Seats, Voice, capital, columns

__all__ = ["Line", "Working"]

_TIMES: Final = "\N{MULTIPLICATION SIGN}"

# For a kind of move: the text of its button, and how the table is told of it. The past tense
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
    """Return the name of a class as data spells it."""
    return re.sub("(?<=.)(?=[A-Z])", "-", name).lower()


def spaced(*codes: object, capitals: bool = False) -> dict[str, str]:
    """Return terms that are their *codes* with spaces for hyphens, and perhaps with a capital."""
    words = {str(code): str(code).replace("-", " ") for code in codes}
    return {code: capital(word) if capitals else word for code, word in words.items()}


@final
@attrs.frozen(kw_only=True, eq=False)
class Words:
    """What the players of one game say. All of it is in English, and has its translations."""

    title: str = ""
    """The game's name, with ``{players}`` where the table's size goes."""
    talon: str = "Talon"
    terms: Mapping[str, str] = attrs.field(factory=dict)
    """The words for those contracts, bonuses and lines of a score that differ from their codes."""
    moves: Mapping[str, tuple[str, str]] = attrs.field(factory=dict)
    """As ``MOVES``, for a move's text or its kind."""
    prompts: Mapping[str, str] = attrs.field(factory=dict)
    """What to ask of a seat, by the kind of its last legal move, or by the phase and that move."""
    doubles: tuple[object, ...] = attrs.field(default=(), converter=tuple[object, ...])
    """Kontra and its answers, in order."""

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "terms", {**TERMS, **self.terms})
        object.__setattr__(self, "moves", {**MOVES, **self.moves})

    def label(self, move: object, say: Voice) -> str:
        """Return the text of the button for *move*."""
        return say.name(move) if type(move) is Card else capital(self._fill(0, move, say))

    def told(self, seat: int, move: object, say: Voice) -> str:
        """Tell the table that *seat* has made *move*."""
        return self._fill(1, move, say, player=Seats([seat]))

    def _fill(self, form: int, move: Any, say: Voice, **facts: object) -> str:
        forms = self.moves.get(text_of(move)) or self.moves.get(hyphenated(type(move).__name__))
        if attrs.has(type(move)):
            facts |= attrs.asdict(move, recurse=False)
            if "seat" in facts:
                facts["other"] = Seats([move.seat])
        return say((forms or MOVES[""])[form], **{"move": move, "card": move, **facts})


@final
@attrs.frozen(kw_only=True)
class Line:
    """One line of a :class:`Working`."""

    label: str
    """What it is for: the contract, a bonus or a penalty."""
    detail: str
    """Whose it was and how it went, in words. It may be empty."""
    formula: str
    """How its value is reached, with each factor named. It may be empty."""
    seats: tuple[int, ...]
    """Whose it was; none if it belongs to no side."""
    made: bool | None
    """Whether those seats made it; ``None`` if it is nothing to make."""
    scores: tuple[int, ...]
    """What it gives each seat."""


@final
@attrs.frozen(kw_only=True)
class Working:
    """How a deal's scores are reached, as a player would tell it. ``str`` lays it out."""

    result: str
    """How the deal ended, in a sentence."""
    facts: tuple[str, ...]
    """Sentences on the count: the points taken and needed, the doubles, and any rule that bore."""
    players: tuple[str, ...]
    """The heading of each seat's column."""
    lines: tuple[Line, ...]
    """The lines that add up to the scores."""
    total: Line
    """The scores."""
    money_lines: tuple[Line, ...]
    """In Königrufen, where doubles change only the money: its lines, if they differ."""
    money: Line | None
    """The sum of those."""
    carry: tuple[str, ...]
    """Sentences on what the next deal starts with, such as radelci."""

    def to_data(self) -> dict[str, Any]:
        """Return the fields as JSON values."""
        data: dict[str, Any] = json_data.to_data(self)
        return data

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
class _Noted(Protocol):
    def _notes(self, say: Voice) -> Iterable[str]: ...


def carry_notes(carry: object, say: Voice) -> Iterable[str]:
    """Return a clause for each thing in a *carry* that players should be told of."""
    return carry._notes(say) if carry is not None and isinstance(carry, _Noted) else ()


def doubled_round(deals: int, say: Voice) -> str:
    """Tell of a doubled round that has so many *deals* to run."""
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
    """Listens to a game's formula, and puts it into words.

    The formula tells of a line's factors and of whose it is, and then writes the line. A set of
    seats is a mask, with a bit for each. *doubles* are the game's words for kontra and its answers.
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
        """Tell the count of a side."""
        sentence = "{players} took {points} of the {whole} card points, and needed {needed}."
        self.fact(sentence, seats, points=points, whole=whole, needed=needed)

    def piles(self, points: Iterable[object]) -> None:
        """Tell each seat's count."""
        self.fact("Card points: {each}.", each=self._say.each(points))

    def tricks(self, seats: int, won: int, wanted: int) -> None:
        """Tell how a side fared that had to win exactly so many tricks."""
        sentence = "{players} had to win {wanted}, and won {won}."
        self.fact(sentence, seats, wanted=self._tricks(wanted), won=self._tricks(won))

    def _tricks(self, count: int) -> str:
        say = self._say
        return say.counted("{count} trick", "{count} tricks", count) if count else say("no trick")

    def doubles(self, bonus: object, seats: Sequence[int]) -> None:
        """Tell who has doubled a *bonus*, in order."""
        say, steps = self._say, zip(seats, self._doubles, strict=False)
        said = (say("{player} said {move}", player=Seats([n]), move=word) for n, word in steps)
        self.facts.append(say("On {bonus}: {said}.", bonus=bonus, said=say.listed(said)))

    def detail(self, template: str, seats: int = 0, /, **params: object) -> None:
        """Say what the next line is, and that it belongs to these *seats*."""
        self._seats = tuple(players := self._among(seats))
        self._detail = self._say(template, players=players, **params)

    def whose(self, seats: int, made: bool, announcer: int = -1) -> None:
        """Say that the next line is what these *seats* have made, or failed to make."""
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
        """Multiply by the *factor* of those doubles that count. All that were *said* make more."""
        self.times(value, factor, factor > 1 and self._doubles[factor.bit_length() - 2])
        if said > factor:
            self.fact("A double against a partner is void.")

    def becomes(self, template: str, value: int) -> None:
        """Round or cap the next line's value, which is then *value*."""
        self._formula += f"{self._product}, {self._say(template, value=abs(value))}"
        self._product = ""

    def line(self, name: object, gains: Sequence[int]) -> None:
        """Write a line, with what has been told of it."""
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
        """Return the lines so far and one for their *totals*, and start afresh."""
        self.line(name, totals)
        (*lines, total), self._lines = self._lines, []
        return tuple(lines), total
