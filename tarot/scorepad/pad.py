"""The score pad: an evening's lines, its totals, and what carries from deal to deal."""

import datetime
import operator
import re
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from typing import Any, Final, NamedTuple, Self, cast, final

from tarot._support import files, json_data
from tarot._support.checks import by_name, check_count, check_integer, check_names, check_points
from tarot._support.markup import html_table
from tarot.errors import FormatError, InvalidValueError, UnknownNameError, quote, wrong_type
from tarot.game import Variant
from tarot.matches.ledger import Carried
from tarot.messages import Composed, Message, Voice, cause_of, columns, invalid, sentence
from tarot.records import record
from tarot.scorepad.facts import SIDES, VOID, Fact, Kind, missing
from tarot.scorepad.line import SETTLE, Line
from tarot.scorepad.scorers import scorer
from tarot.words import signed

VERSION: Final = 1
KIND: Final = "scorepad"
MOST_BYTES: Final = 32 * 1024 * 1024
MOST_PLAYERS: Final = 100
MOST_LINES: Final = 100_000
MOST_LETTERS: Final = 1000
SITTING_OUT: Final = Fact("sitting_out", Kind.PLAYERS, Message("who sat out"))

_LINES_SHOWN: Final = 60


@final
class _Sums(NamedTuple):
    """What the lines so far add up to. The tuples are in the order of the players."""

    totals: tuple[int, ...]
    money: tuple[int, ...]
    carried: Carried
    kitty: int = 0

    def plus(
        self, gains: tuple[int, ...], money: tuple[int, ...], carried: Carried, kitty: int = 0
    ) -> "_Sums":
        totals = tuple(map(operator.add, self.totals, gains))
        return _Sums(
            totals, tuple(map(operator.add, self.money, money)), carried, self.kitty + kitty
        )


@final
class Scorepad:
    """The scores of one table, deal by deal. It never changes: each method returns a new pad.

    There may be more *players* than the game has seats.

    >>> from tarot import variants
    >>> pad = Scorepad(variants.get("french-4"), ["Ana", "Bo", "Cy", "Di"])
    >>> pad.add("garde", taker="Ana", points=49, oudlers=2).totals
    {'Ana': 198, 'Bo': -66, 'Cy': -66, 'Di': -66}
    """

    __slots__ = ("_before", "_date", "_last", "_players", "_scorer", "_sums")

    def __init__(
        self, rules: Variant, players: Iterable[str], *, date: datetime.date | None = None
    ) -> None:
        self._scorer = scorer(rules)
        self._players = _checked_players(rules, players)
        if date is not None and type(date) is not datetime.date:
            raise wrong_type("date", "a datetime.date", date)
        self._date = date
        zeros = (0,) * len(self._players)
        self._sums = _Sums(zeros, zeros, Carried.first(rules, self._players))
        # Each pad points at the one before, so that adding a line copies none.
        self._before: Scorepad | None = None
        self._last: Line | None = None

    @property
    def rules(self) -> Variant:
        """The game, with its options."""
        return self._scorer.rules

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names, in playing order."""
        return self._players

    @property
    def date(self) -> datetime.date | None:
        """The day of play, if it was given."""
        return self._date

    @property
    def facts(self) -> Mapping[str, Fact]:
        """What :meth:`add` can be told in this game, by name."""
        return self._scorer.facts

    @property
    def lines(self) -> tuple[Line, ...]:
        """The deals and adjustments, oldest first."""
        lines, pad = [], self
        while pad._before is not None and pad._last is not None:
            lines.append(pad._last)
            pad = pad._before
        return tuple(reversed(lines))

    @property
    def last(self) -> Line | None:
        """The newest line, if there is one."""
        return self._last

    @property
    def totals(self) -> dict[str, int]:
        """Each player's sum of the lines. It leaves out the :attr:`settlement`."""
        return self._by_name(self._sums.totals)

    @property
    def settlement(self) -> dict[str, int]:
        """What stopping now would add to each total, such as -100 for each unused radelc."""
        return self._by_name(self._sums.carried.settlement(self.rules, self._players))

    @property
    def money(self) -> dict[str, int]:
        """The totals with Königrufen's kontras, which its score ignores; elsewhere the totals."""
        return self._by_name(self._sums.money)

    @property
    def kitty(self) -> int:
        """What is in the kitty."""
        return self._sums.kitty

    def carry(self, seats: Iterable[str] | None = None) -> Any:
        """Return the game's ``Carry`` for a next deal with these *seats*, if the game has one.

        Where nobody sits out, *seats* may be left out.
        """
        return self._carry(self._seats(seats, None))

    def add(
        self,
        contract: str | Enum | None = None,
        *,
        sitting_out: Iterable[str] | str | None = None,
        seats: Iterable[str] | None = None,
        note: str = "",
        **facts: object,
    ) -> Self:
        """Return the pad with one more deal, told by its *contract* and other :attr:`facts`.

        With more players than seats, give who is *sitting_out*, or else the *seats* in order.
        A deal that was thrown in is the contract ``"void"``. If the score depends on a fact that
        is not given, this raises :class:`MissingFactError`.
        """
        return self._with_deal(
            {"contract": contract, **facts}, self._seats(seats, sitting_out), note
        )

    def add_tally(
        self, tally: object, *, seats: Iterable[str] | None = None, note: str = "", **facts: object
    ) -> Self:
        """Return the pad with a deal given as the game's own ``Tally``, whose seats are *seats*.

        A *tally* of ``None`` adds a void deal. The pad supplies the radelci or the doubled round if
        the tally has none, and refuses radelci that differ from its own. A tally does not hold
        Königrufen's ``mond_caught``, so give that here too.
        """
        if tally is None:
            facts["contract"] = VOID
        return self._with_deal(facts, self._seats(seats, None), note, tally)

    def adjust(self, amounts: Mapping[str, int], *, note: str = "", kitty: bool = False) -> Self:
        """Return the pad with a line that adds *amounts* to some players' totals, such as a fine.

        They need not add up to 0. With *kitty*, what the players lose goes into the kitty, and
        what they gain comes out of it.
        """
        if not by_name("amounts", amounts):
            raise invalid("an adjustment needs a player and an amount")
        if not isinstance(kitty, bool):
            raise wrong_type("kitty", "true or false", kitty)
        self._known(amounts)
        gains = tuple([check_points("an amount", amounts.get(name, 0)) for name in self._players])
        paid, sums = -sum(gains) * kitty, self._sums
        if sums.kitty + paid < 0:
            template = "the kitty holds {held}, so it cannot pay {amount}"
            raise invalid(template, held=sums.kitty, amount=-paid)
        sums = sums.plus(gains, gains, sums.carried, paid)
        return self._with_line(sums, seats=(), gains=gains, note=note, kitty=paid)

    def settle(self) -> Self:
        """Return the pad with its :attr:`settlement` as a line, and nothing left to carry.

        Where there is nothing to settle, the pad is returned as it is.
        """
        if not any(gains := tuple(self.settlement.values())):
            return self
        sums = self._sums.plus(gains, gains, Carried.first(self.rules, self._players))
        return self._with_line(sums, seats=(), gains=gains, note="", is_settlement=True)

    def undo(self) -> "Scorepad":
        """Return the pad without its last line."""
        if self._before is None:
            raise invalid("there is no line to take back")
        return self._before

    def remove(self, number: int) -> "Scorepad":
        """Return the pad without the line of that *number*. Later lines are scored again."""
        before, later = self._split(number)
        return before._with_lines(later)

    def correct(self, number: int, contract: str | Enum | None = None, **facts: Any) -> "Scorepad":
        """Return the pad with a deal, told as to :meth:`add`, in place of line *number*.

        It keeps that line's seats unless others are given. Later lines are scored again.
        """
        before, later = self._split(number)
        if "seats" not in facts and "sitting_out" not in facts:
            facts["seats"] = self.lines[number - 1].seats or None
        return before.add(contract, **facts)._with_lines(later)

    def table(self, *, language: str = "en", last: int | None = None) -> list[list[str]]:
        """Return the pad as rows of text: the names, the lines or the *last* few, and the sums."""
        say, lines = Voice(language), self.lines
        if last is not None:
            lines = lines[max(len(lines) - check_count("last", last, least=0), 0) :]

        def row(label: str, figures: Mapping[str, int]) -> list[str]:
            return ["", label, *map(signed, figures.values())]

        rows = [["", "", *self._players]]
        for line in lines:
            gains = [
                signed(n) if n or name in line.seats else "" for name, n in line.scores.items()
            ]
            rows.append([str(line.number), line.describe(language), *gains])
        rows.append(row(say("Total"), totals := self.totals))
        if self.money != totals:
            rows.append(row(say("With the doubles"), self.money))
        if any(radelci := self._sums.carried.radelci(self._players).values()):
            rows.append(["", say("radelci").capitalize(), *map(str, radelci)])
        if any((settlement := self.settlement).values()):
            settled = {name: totals[name] + settlement[name] for name in totals}
            rows += row(say("Settlement"), settlement), row(say("If play stops now"), settled)
        return rows

    def describe(self, *, language: str = "en", last: int | None = None) -> str:
        """Return the :meth:`table` as text, with the kitty and what holds for the next deal."""
        rows = [list(map(files.shown, row)) for row in self.table(language=language, last=last)]
        lines = columns(rows, "><" + ">" * len(self._players))
        return "\n".join([*lines, *self._notices(Voice(language))])

    def _notices(self, say: Voice) -> Iterator[str]:
        for notice in self._scorer._notices(self._sums.carried.carry):
            yield say.again(sentence(notice))
        if self.kitty:
            yield say("The kitty holds {amount}.", amount=self.kitty)

    def _repr_html_(self) -> str:
        return html_table(self.table(last=_LINES_SHOWN), "><", notes=self._notices(Voice()))

    def to_json(self) -> str:
        """Return the pad as JSON: the rules, the players, and each line as it was told."""
        data = {
            **record.header(KIND, VERSION, self.rules),
            "players": list(self._players),
            "date": None if self._date is None else self._date.isoformat(),
            "lines": [line._to_data() for line in self.lines],
        }
        return files.dump_document(data, MOST_BYTES, KIND)

    @classmethod
    def from_json(cls, content: str | bytes) -> "Scorepad":
        """Invert :meth:`to_json`, checking and scoring every line."""
        data = files.load_document(content, MOST_BYTES, KIND, VERSION)
        json_data.read_object(data, "", (*record.HEADER_KEYS, "players", "lines"), ["date"])
        with json_data.at(""):
            pad = Scorepad(
                record.read_rules(data),
                json_data.from_data(tuple[str, ...], data["players"], "players"),
                date=_read_date(json_data.from_data(str | None, data.get("date"), "date")),
            )
        for number, line in enumerate(json_data.read_list(data["lines"], "lines")):
            with json_data.at(place := f"lines[{number}]"):
                pad = pad._with_data(line, place)
        return pad

    def _with_data(self, data: object, place: str) -> Self:
        """Return the pad with a line given as a file holds it."""
        if (entry := json_data.read_object(data, place)) == SETTLE:
            return self.settle()
        note = json_data.from_data(str, entry.get("note", ""), f"{place}.note")
        if "adjust" in entry:
            json_data.read_object(entry, place, optional=("adjust", "kitty", "note"))
            # adjust() checks their types.
            amounts, kitty = cast("dict[str, int]", entry["adjust"]), entry.get("kitty", False)
            return self.adjust(amounts, note=note, kitty=cast("bool", kitty))
        json_data.read_object(entry, place, optional=("deal", "tally", "adjust", "seats", "note"))
        facts = json_data.read_object(entry.get("deal", {}), f"{place}.deal")
        seats, tally = self._seats(cast("list[str] | None", entry.get("seats")), None), None
        if "tally" in entry:
            tally = json_data.from_data(self._scorer.tally_type, entry["tally"], f"{place}.tally")
        return self._with_deal(facts, seats, note, tally)

    def _split(self, number: int) -> tuple["Scorepad", tuple[Line, ...]]:
        """Return the pad as it was before a line, and the lines after that one."""
        lines = self.lines
        pad: Scorepad = self
        if not 1 <= check_integer("a line's number", number) <= len(lines):
            raise invalid("there is no line {number}", number=quote(number))
        for _ in lines[number - 1 :]:
            pad = pad.undo()
        return pad, lines[number:]

    def _with_lines(self, lines: Iterable[Line]) -> "Scorepad":
        pad: Scorepad = self
        for line in lines:
            try:
                pad = pad._with_data(line._to_data(), "")
            except InvalidValueError as error:
                template = "line {number} would no longer hold: {cause}"
                cause = cause_of(error)
                raise invalid(template, number=line.number, cause=cause) from None
        return pad

    def _by_name(self, figures: Iterable[int]) -> dict[str, int]:
        return dict(zip(self._players, figures, strict=True))

    def _known(self, players: Iterable[str]) -> None:
        for name in players:
            if name not in self._players:
                template = "unknown player {name}: the players are {players}"
                known = ", ".join(self._players)
                raise UnknownNameError(Message(template, name=quote(name), players=known))

    def _seats(
        self, seats: Iterable[str] | None, sitting_out: Iterable[str] | str | None
    ) -> tuple[str, ...]:
        """Return the players of a deal, by seat."""
        places, seated = self._scorer.rules.players, self._players
        if seats is None and sitting_out is None:
            if len(seated) > places:
                raise missing(SITTING_OUT)
            return seated
        if seats is not None:
            self._known(seated := check_names("seats", seats))
        if sitting_out is not None:
            out = check_names(
                "sitting_out", [sitting_out] if isinstance(sitting_out, str) else sitting_out
            )
            self._known(out)
            seated = tuple([name for name in seated if name not in out])
        if len(seated) != places:
            template = "{game} is played by {places}, and this deal has {count} players"
            raise invalid(template, game=self.rules.name, places=places, count=len(seated))
        return seated

    def _carry(self, seats: tuple[str, ...]) -> object:
        if (carry := self._sums.carried.seated(seats)) is None:
            return None
        totals = self.totals
        return self._scorer._with_totals(carry, tuple([totals[name] for name in seats]))

    def _with_deal(
        self, facts: Mapping[str, object], seats: tuple[str, ...], note: str, tally: object = None
    ) -> Self:
        values, carry = self._scorer._read(facts, seats), self._carry(seats)
        try:
            scored = self._scorer._score(values, carry, tally)
        except InvalidValueError as error:
            if re.search(r"\bseat \d", cause := cause_of(error)):
                error.args = (Composed(_with_names, cause, seats),)
            raise
        gains = self._spread(seats, scored.scores)
        money = gains if scored.money is None else self._spread(seats, scored.money)
        sums = self._sums.plus(gains, money, self._sums.carried.leaving(scored.carry, seats))
        pad = self._with_line(
            sums, seats=seats, gains=gains, note=note, values=values, scored=scored, tally=tally
        )
        if carry is not None and pad._last is not None:
            self._scorer._check_contract(pad._last.contract, carry)
        return pad

    def _spread(self, seats: tuple[str, ...], scores: tuple[int, ...]) -> tuple[int, ...]:
        """Return *scores*, which are by seat, in the order of the players."""
        if seats == self._players:
            return scores
        seated = dict(zip(seats, scores, strict=True))
        return tuple([seated.get(name, 0) for name in self._players])

    def _with_line(self, sums: _Sums, note: str, **fields: Any) -> Self:
        _check_text("a note", note)
        number = 1 if self._last is None else self._last.number + 1
        if number > MOST_LINES:
            raise invalid("a score pad has at most {most:,} lines", most=MOST_LINES)
        pad = object.__new__(type(self))
        pad._scorer, pad._players, pad._date = self._scorer, self._players, self._date
        pad._before, pad._sums = self, sums
        pad._last = Line(
            number=number,
            note=note,
            players=self._players,
            totals=sums.totals,
            scorer=self._scorer,
            **fields,
        )
        return pad

    def _heading(self) -> tuple[object, ...]:
        return self.rules, self._players, self._date

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Scorepad):
            return NotImplemented
        return self._heading() == other._heading() and self.lines == other.lines

    def __hash__(self) -> int:
        return hash((self._heading(), self._last))

    def __reduce__(self) -> tuple[object, ...]:
        # Pickle would recurse down the chain of pads.
        return Scorepad.from_json, (self.to_json(),)

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        lines = 0 if self._last is None else self._last.number
        return f"<Scorepad {self.rules.name}, lines: {lines}, totals: {self.totals}>"


def read(path: files.FilePath) -> Scorepad:
    """Read a pad from a file, as :meth:`Scorepad.from_json` does."""
    with files.naming(path):
        return Scorepad.from_json(files.read_bytes(path, MOST_BYTES, KIND))


def write(path: files.FilePath, pad: Scorepad) -> None:
    """Save *pad* as JSON. The file is replaced in one step: a failure leaves the old one whole."""
    if not isinstance(pad, Scorepad):
        raise wrong_type("pad", "a Scorepad", pad)
    with files.naming(path):
        files.write(path, pad.to_json())


def _checked_players(rules: Variant, players: Iterable[str]) -> tuple[str, ...]:
    table = check_names("players", players)
    if not rules.players <= len(table) <= MOST_PLAYERS:
        template = "a score pad for {game} needs from {least} to {most} players, not {count}"
        raise invalid(
            template, game=rules.name, least=rules.players, most=MOST_PLAYERS, count=len(table)
        )
    for name in table:
        _check_text("a name", name)
        if name in SIDES:
            raise invalid("a player cannot be called {name}, which names a side", name=repr(name))
    return table


def _check_text(what: str, text: str) -> None:
    if not isinstance(text, str):
        raise wrong_type(what, "text", text)
    if len(text) > MOST_LETTERS:
        raise invalid("a name or a note can have at most {most:,} characters", most=MOST_LETTERS)


def _read_date(text: str | None) -> datetime.date | None:
    try:
        return None if text is None else datetime.date.fromisoformat(text)
    except ValueError:
        cause = Message("expected a date such as 2027-01-31, found {found}", found=quote(text))
        raise FormatError(cause, "date") from None


def _with_names(say: Voice, text: str, seats: tuple[str, ...]) -> str:
    """Return a game's refusal with the players' names where it has "seat 0", "seat 1" and so on."""
    names = {say("seat {seat}", seat=seat): name for seat, name in enumerate(seats)}
    return re.sub(rf"\b({'|'.join(names)})\b", lambda seat: names[seat[0]], say.again(text))
