"""A table's lines, sorted into deals, totals and headings, and read into typed rows."""

import contextlib
import itertools
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import Final

from tarot.errors import FormatError, TarotError, quote
from tarot.messages import Message, cause_of, joined, spaced
from tarot.sheets import cells, facts, vocabulary
from tarot.sheets.cells import UnreadableError
from tarot.sheets.columns import Plan
from tarot.sheets.grid import Line, letters
from tarot.sheets.players import People
from tarot.sheets.rows import Row, Total
from tarot.sheets.settings import argument
from tarot.sheets.tables import Table
from tarot.sheets.vocabulary import INERT, KEYS, LOOKALIKES, Column, date_in, day, says

MOST_LISTED: Final = 1000

_MOST_IN_A_ROUND: Final = 300
_MAY_BE_SIGNED: Final = (Column.MARGIN, Column.CONTRACT, Column.VALUE, Column.TAKER_SCORE)
_COUNTS: Final = (Column.POINTS, Column.DEFENCE_POINTS, Column.OUDLERS, Column.MARGIN)
# The only cells that can add a player.
_WHERE_NAMES_GO: Final = (Column.TAKER, Column.PARTNER, Column.AT_TABLE, Column.SITTING_OUT)

_Owned = list[tuple[Line, str | None]]


class Unreadable:
    """The cells of a file that cannot be read, gathered so that one error lists them all."""

    def __init__(self) -> None:
        self._worksheets: dict[str, int] = {}
        self._cells: dict[tuple[int, int, int], tuple[str, str]] = {}
        self._remedy = ""

    def __len__(self) -> int:
        return len(self._cells)

    def add(self, table: Table, line: Line, column: int, fault: str) -> None:
        """Note a cell, with its *fault*: "is not a number", say."""
        header, text = table.header.cell(column), line.cell(column)
        shown = Message("a formula") if text == vocabulary.NO_RESULT else quote(text)
        if header and line is not table.header:
            template = "{cell} for {header}" if table.turned else "{cell} under {header}"
            shown = Message(template, cell=shown, header=quote(header))
        number, source = table.position(line, column)
        sheet = self._worksheets.setdefault(table.grid.worksheet, len(self._worksheets))
        cause = joined(" ", (shown, fault))
        self._cells.setdefault((sheet, number, source or 0), (table.place(line, column), cause))
        key = (source or 0) + 1 if table.turned else header or column + 1
        self._remedy = self._remedy or argument("columns", {key: "ignore"})
        if len(self) >= MOST_LISTED:
            self.refuse()

    def refuse(self) -> None:
        """Raise if there is any."""
        if not self._cells:
            return
        (place, cause), *others = (self._cells[key] for key in sorted(self._cells))
        if not others:
            template = "{cause}; correct it, or say what the column holds, as in {example}"
            raise FormatError(Message(template, cause=cause, example=self._remedy), place)
        count = (
            Message("Reading stopped at these {count:,} cells", count=len(self))
            if len(self) >= MOST_LISTED
            else Message("These {count} cells cannot be read", count=len(self))
        )
        template = "{cells}: correct them, or say what the column holds, as in {example}"
        remedy = Message(template, cells=count, example=self._remedy)
        listed = (joined(": ", each) for each in others)
        raise FormatError(joined("\n", (cause, *listed, remedy)), place)


class _Kind(Enum):
    DEAL = auto()
    TOTAL = auto()
    HEADING = auto()


class _Sorter:
    """Sorts the lines of one table under one plan."""

    def __init__(self, table: Table, plan: Plan, people: People) -> None:
        self._table, self._plan, self._people = table, plan, people
        self._where = {meaning: column for column, meaning in plan.facts.items()}
        self._keys = [column for column, meaning in plan.facts.items() if meaning in KEYS]
        self._figures = [*plan.scores, *plan.running]
        self._telling = [*self._figures, *plan.shares, *plan.unknown, *plan.misfits]
        self._telling += [column for column, each in plan.facts.items() if each not in INERT]
        self._free = {c for c, each in plan.facts.items() if each in (Column.REMARK, Column.IGNORE)}
        gaps = (b.number - a.number for a, b in itertools.pairwise(table.lines))
        self._spacing = min(gaps, default=1)
        self.skipped: list[Line] = []

    def groups(self) -> Iterator[tuple[_Kind, list[Line]]]:
        """Yield the lines of each deal, of each set of totals, and of each heading."""
        self.skipped = []
        player = self._where.get(Column.PLAYER)
        for kind, run in itertools.groupby(self._table.lines, self._kind):
            lines = list(run)
            if kind is _Kind.DEAL:
                lines = self._without_unused(lines)
                deals = self._with_bonuses(lines) if player is None else self._gather(lines, player)
                yield from ((kind, deal) for deal in deals)
            elif player is None:
                yield from ((kind, [line]) for line in lines)
            else:
                yield kind, lines

    def _without_unused(self, lines: list[Line]) -> list[Line]:
        """Drop last lines that were numbered and never filled in. A single one is a passed deal."""
        unused = len(list(itertools.takewhile(self._is_unused, reversed(lines))))
        if unused < 2:
            return lines
        self.skipped += lines[-unused:]
        return lines[:-unused]

    def _says_passed(self, line: Line) -> bool:
        """Say whether some cell calls the deal passed, and no figure says otherwise."""
        said = any(says(text, "passed") and not self._people.knows(text) for text in line.cells)
        return said and not any(map(cells.is_negative, map(line.cell, self._figures)))

    def _is_unused(self, line: Line) -> bool:
        numbered = any(map(cells.is_number, line.cells))
        return numbered and not any(map(line.cell, self._telling)) and not self._says_passed(line)

    def _cell(self, line: Line, meaning: Column) -> str:
        return line.cell(self._where.get(meaning, len(line.cells)))

    def _kind(self, line: Line) -> _Kind:
        if line.cells == self._table.header.cells:
            return _Kind.HEADING
        contract = self._cell(line, Column.CONTRACT)
        if (
            contract
            and cells.is_typical(Column.CONTRACT, contract)
            and not says(contract, "nothing")
        ):
            return _Kind.DEAL
        filled = [text for text in line.cells if text]
        keys = set(map(line.cell, self._keys))
        labels = [
            text
            for column, text in enumerate(line.cells)
            if text and not cells.is_number(text) and column != self._where.get(Column.REMARK)
            if column not in self._free or text == filled[0]
            if text in keys or not self._people.knows(text)
        ]
        has_figures = any(map(cells.is_number, map(line.cell, self._figures)))
        for text in labels[:2]:
            if says(text, "carried-over"):
                cause = Message(
                    "{text} brings in totals from another sheet: remove the line", text=quote(text)
                )
                raise FormatError(cause, self._table.place(line))
            if says(text, "total") or says(text.split()[0], "total"):
                # Where each player has a line, a total of everybody's is nobody's.
                owned = Column.PLAYER not in self._where or line.cell(self._where[Column.PLAYER])
                return _Kind.TOTAL if has_figures and owned else self._skip(line)
            if says(text, "not-a-deal"):
                return self._skip(line)
        lone_words = len(filled) == 1 and (not cells.is_number(filled[0]) or date_in(filled[0]))
        if lone_words and not self._people.knows(filled[0]) and not self._says_passed(line):
            return self._skip(line)
        return _Kind.DEAL

    def _skip(self, line: Line) -> _Kind:
        self.skipped.append(line)
        return _Kind.HEADING

    def bonus_label(self, line: Line) -> str:
        """Return the words by which a line says that it is a bonus, and not a deal."""
        label = self._cell(line, Column.CONTRACT) or self._cell(line, Column.NUMBER)
        return label if label and not label.isdecimal() and cells.bonus(label) else ""

    def _with_bonuses(self, lines: list[Line]) -> Iterator[list[Line]]:
        """Gather each deal's line, and after it those of its bonuses."""
        deal: list[Line] = []
        for line in lines:
            number = self._cell(line, Column.NUMBER)
            same = bool(deal and number) and number == self._cell(deal[0], Column.NUMBER)
            if deal and self._is_bonus(line, deal[0], same):
                deal.append(line)
            elif same and self.bonus_label(deal[0]) and self._cell(line, Column.CONTRACT):
                deal.insert(0, line)
            else:
                yield from filter(None, [deal])
                deal = [line]
        yield from filter(None, [deal])

    def _is_bonus(self, line: Line, first: Line, same_number: bool) -> bool:
        if self.bonus_label(line):
            numbered = self._cell(line, Column.NUMBER).isdecimal()
            return same_number or not numbered
        unbid = self._cell(first, Column.CONTRACT) and not self._cell(line, Column.CONTRACT)
        return bool(same_number and unbid and any(map(line.cell, self._telling)))

    def _gather(self, lines: list[Line], player: int) -> Iterable[list[Line]]:
        """Gather the lines of each deal, where each player has one."""
        keyed: dict[tuple[str, ...], list[Line]] = {}
        for line in lines:
            keyed.setdefault(tuple(map(line.cell, self._keys)), []).append(line)
        distinct = (
            len({line.cell(player) for line in deal}) == len(deal) for deal in keyed.values()
        )
        if Column.NUMBER in self._where and all(map(all, keyed)) and all(distinct):
            return keyed.values()
        # The number may be on a deal's first line alone, or start again, or not be there.
        deals: list[list[Line]] = []
        for line in lines:
            if not deals or not self._belongs(line, deals[-1], player):
                deals.append([])
            deals[-1].append(line)
        return deals

    def _belongs(self, line: Line, deal: list[Line], player: int) -> bool:
        if len(deal) > _MOST_IN_A_ROUND or any(
            line.cell(player) == other.cell(player) for other in deal
        ):
            return False
        if any(line.cell(column) not in ("", deal[0].cell(column)) for column in self._keys):
            return False
        marks = (self._where.get(each) for each in (Column.TAKER, Column.CONTRACT))
        return Column.NUMBER in self._where or all(
            len({line.cell(c), deal[0].cell(c)} - {""}) < 2 for c in marks if c is not None
        )

    def starts_an_evening(self, last: Line, line: Line) -> bool:
        """Say whether the numbering restarts, the date changes or a gap is left before *line*."""
        if Column.PLAYER not in self._where and line.number - last.number > self._spacing:
            return True
        for column in self._keys:
            before, now = last.cell(column), line.cell(column)
            if self._plan.facts[column] is Column.NUMBER:
                both = before.isdecimal() and now.isdecimal()
                if now == "1" or (both and (len(now), now) < (len(before), before)):
                    return True
            elif now and day(now) != day(before):
                return True
        return False


class Reader:
    """Reads one table under one plan."""

    def __init__(
        self, table: Table, plan: Plan, people: People, unreadable: Unreadable, listed: bool
    ) -> None:
        """Start reading; *listed* says that *people* has everyone already."""
        self._table, self._plan, self._people, self._unreadable = table, plan, people, unreadable
        self.notes: list[str] = []
        self._sorter = _Sorter(table, plan, people)
        self._player = plan.column(Column.PLAYER)
        self._read: list[tuple[int, Column]] = [
            (column, meaning)
            for column, meaning in plan.facts.items()
            if meaning is Column.REMARK or meaning not in (*INERT, Column.PLAYER)
        ]
        self._contract = plan.column(Column.CONTRACT)
        self._counts = [c for c, each in plan.facts.items() if each in _COUNTS]
        self._labels = [c for c, each in plan.facts.items() if each in (Column.TAKER, *KEYS)]
        self._dates = [
            column
            for column, meaning in plan.facts.items()
            if meaning in KEYS and any(self._is_date(line, column) for line in table.lines[:50])
        ]
        self._scores, self._running, self._shares = map(
            self._meet_owners, (plan.scores, plan.running, plan.shares)
        )
        columns = {*plan.facts.values(), *([Column.SHARE] if plan.shares else ())}
        self._absent = facts.unrecorded(columns)
        signed = {each for c, each in self._read if each in _MAY_BE_SIGNED and self._has_a_minus(c)}
        self._context = facts.Context(people, columns, bool(plan.scores or plan.running), signed)
        # Whether the only sign of who played is who took, was called or sat out.
        self._unlisted = not (listed or plan.scores or plan.running or plan.shares)
        if self._player is not None or self._unlisted:
            self._meet_everyone()

    @property
    def skipped(self) -> list[Line]:
        """The lines that were taken for neither deals nor totals."""
        return self._sorter.skipped

    def _meet_owners(self, block: dict[int, str]) -> dict[int, str]:
        if self._player is not None:
            return block
        try:
            players = self._people.meet_together(block.values())
        except UnreadableError as error:
            cause = Message("the header needs {wanted}", wanted=cause_of(error))
            raise FormatError(cause, self._table.place(self._table.header)) from None
        return {column: players[name] for column, name in block.items()}

    def _meet_everyone(self) -> None:
        """Meet the names in the cells where names go, so that no other cell has to add one."""
        homes = _WHERE_NAMES_GO if self._player is None else (Column.PLAYER,)
        columns = [(column, each) for column, each in self._plan.facts.items() if each in homes]
        deals = (lines for kind, lines in self._sorter.groups() if kind is _Kind.DEAL)
        lines = itertools.chain.from_iterable(deals)
        texts = {(each, line.cell(column)): None for line in lines for column, each in columns}
        for meaning, text in texts:
            if text and not self._people.knows(text):
                for name in [text] if self._player is not None else facts.new_names(meaning, text):
                    with contextlib.suppress(UnreadableError):  # Reading the cell reports it.
                        self._people.meet(name)

    def _has_a_minus(self, column: int) -> bool:
        for text in {line.cell(column) for line in self._table.lines}:
            with contextlib.suppress(UnreadableError):
                value = cells.READERS[self._plan.facts[column]](text)
                margin = getattr(value, "margin", value)
                if cells.is_negative(text) or getattr(margin, "made", None) is False:
                    return True
        return False

    def _is_date(self, line: Line, column: int) -> bool:
        text = line.cell(column)
        return bool(text and (date_in(text) or says(self._table.header.cell(column), "date")))

    def entries(self, date: str = "") -> Iterator[Row | Total]:
        """Yield each deal and each line of totals. The *date* holds until a line gives another."""
        last = None
        for kind, lines in self._sorter.groups():
            if kind is _Kind.HEADING:
                date = next(filter(None, map(date_in, lines[-1].cells)), date)
                last = None
            elif kind is _Kind.TOTAL:
                yield self._total(self._with_players(lines))
            else:
                first = lines[0]
                date = next((first.cell(c) for c in self._dates if self._is_date(first, c)), date)
                fresh = last is None or self._sorter.starts_an_evening(last, first)
                yield self._deal(lines, fresh, date)
                last = lines[-1] if self._player is None else first

    def _refuse(self, line: Line, column: int, error: UnreadableError) -> None:
        self._unreadable.add(
            self._table, line, column, Message("is not {wanted}", wanted=cause_of(error))
        )

    def _with_players(self, lines: list[Line]) -> _Owned:
        if self._player is None:
            return [(line, None) for line in lines]
        owned: _Owned = []
        for line in lines:
            try:
                text = line.cell(self._player)
                if not text and any(map(line.cell, [*self._scores, *self._running])):
                    raise UnreadableError(Message("a player's name"))
                owned.append((line, self._people.require(text) if text else None))
            except UnreadableError as error:
                self._refuse(line, self._player, error)
                owned.append((line, None))
        return owned

    def _figures(self, block: dict[int, str], lines: _Owned) -> dict[str, float]:
        """Return each player's figures in these lines: scores add up, and a running total holds."""
        figures: dict[str, float] = {}
        read, adds = cells.READERS[Column.SCORE], block is not self._running
        for line, player in lines:
            own: dict[str, float] = {}
            for column, name in block.items():
                try:
                    if (figure := read(line.cell(column))) is not None:
                        owner = name if player is None else player
                        own[owner] = own[owner] + figure if owner in own else figure
                except UnreadableError as error:
                    self._refuse(line, column, error)
            if figures and adds:
                own = {name: figure + figures.get(name, 0) for name, figure in own.items()}
            figures |= own
        return figures

    def _total(self, lines: _Owned) -> Total:
        scores = self._figures(self._running, lines) | self._figures(self._scores, lines)
        number = self._table.position(lines[0][0])[0]
        return Total(scores=scores, line=number, worksheet=self._table.grid.worksheet)

    def _deal(self, lines: list[Line], fresh: bool, date: str) -> Row:
        deal, first = facts.Facts(self._context, self._absent), lines[0]
        owned = self._with_players(lines)
        unread = self._unread(lines, self._plan.unknown)
        fine = self._fine_label(first) if len(lines) == 1 else ""
        if fine:
            deal.read(Column.REMARK, fine)
            self._read_line(deal, first, (each for each in self._read if each[1] is Column.REMARK))
        elif self._player is not None:
            self._read_players_lines(deal, owned)
        else:
            self._read_line(deal, first, self._read)
            for line in lines[1:]:
                unread += self._read_bonus_line(deal, line)
        if self._shares:
            deal.read_shares(self._figures(self._shares, owned[:1]))
        for line, (column, meaning) in itertools.product(lines, self._plan.misfits.items()):
            if line.cell(column) not in ("", fine) and not cells.is_typical(
                meaning, line.cell(column)
            ):
                fact = spaced(meaning.value)
                fault = Message("does not look like the {fact} that the header suggests", fact=fact)
                self._unreadable.add(self._table, line, column, fault)
        scores, running = self._figures(self._scores, owned), self._figures(self._running, owned)
        try:
            row = deal.row(
                scores=scores,
                running=running,
                new_evening=fresh,
                date=date,
                is_round=self._plan.rounds and not fine,
                is_fine=bool(fine),
                unread=unread,
                line=self._table.position(first)[0],
                worksheet=self._table.grid.worksheet,
            )
        except TarotError as error:
            raise FormatError(cause_of(error), self._table.place(first)) from error
        if deal.note:
            self.notes.append(
                Message("At {place}, {note}.", place=self._table.place(first), note=deal.note)
            )
        if not (self._context.has_figures or row.players):
            self._hear_witnesses(first, row)
        return row

    def _fine_label(self, line: Line) -> str:
        """Return the words on a line that has scores for something other than a deal."""
        contract = "" if self._contract is None else line.cell(self._contract)
        if not self._context.has_figures or (
            contract and cells.is_typical(Column.CONTRACT, contract)
        ):
            return ""
        if not any(map(line.cell, self._counts)):
            for text in map(line.cell, self._labels):
                if text and cells.names_a_fine(text) and not self._people.knows(text):
                    return text
            # Clubs fine for all sorts of things. A misspelt contract would have its count.
            if self._counts and any(c.isalpha() for c in contract):
                return contract
        return ""

    def _unread(self, lines: list[Line], columns: Iterable[int]) -> tuple[str, ...]:
        return tuple(
            f"{self._table.header.cell(column) or letters(column)}: {line.cell(column)}"
            for column in columns
            for line in lines
            if line.cell(column)
        )

    def _read_line(
        self,
        deal: facts.Facts,
        line: Line,
        columns: Iterable[tuple[int, Column]],
        player: str | None = None,
    ) -> None:
        for column, meaning in columns:
            if text := line.cell(column):
                try:
                    deal.read(meaning, text, player)
                except UnreadableError as error:
                    self._refuse(line, column, error)

    def _read_players_lines(self, deal: facts.Facts, lines: _Owned) -> None:
        for column, meaning in self._read:
            # A fact that every player's line repeats is one fact, and nobody's own.
            repeated = len(lines) > 1 and len({line.cell(column) for line, _ in lines}) == 1
            once = repeated and meaning is not Column.ROLE
            for line, player in [(lines[0][0], None)] if once else lines:
                self._read_line(deal, line, [(column, meaning)], player)
        for _, player in () if self._context.has_figures else lines:
            if player is not None:
                deal.seat(player)

    def _read_bonus_line(self, deal: facts.Facts, line: Line) -> tuple[str, ...]:
        """Take in a bonus that has a line of its own, and return the cells that were not read."""
        roles = (Column.CONTRACT, Column.TAKER, Column.PARTNER, Column.RESULT, *LOOKALIKES)
        others = [(column, meaning) for column, meaning in self._read if meaning not in roles]
        self._read_line(deal, line, others)
        label, taker = self._sorter.bonus_label(line), self._plan.column(Column.TAKER)
        said = [meaning for column, meaning in others if line.cell(column)]
        if label and cells.bonus(label) not in said:
            who = "" if taker is None else line.cell(taker)
            try:
                deal.read_bonus(label, who, self._figures(self._scores, [(line, None)]))
            except UnreadableError as error:
                self._refuse(line, line.cells.index(who or label), error)
        # Beside the players' own figures, the bonus's value adds nothing.
        values = (column for column, meaning in self._read if meaning in LOOKALIKES)
        return () if self._context.has_figures else self._unread([line], values)

    def _hear_witnesses(self, line: Line, row: Row) -> None:
        """Refuse a dealer or a number of players that shows somebody to have been missed."""
        everyone = len(self._people.names)
        for column, meaning in self._plan.facts.items():
            text = line.cell(column)
            if meaning is Column.TABLE_SIZE and text.isdecimal():
                missed = text not in (str(everyone), str(everyone - len(row.sitting_out)))
            else:
                named = meaning is Column.DEALER and facts.new_names(meaning, text) and text
                missed = bool(named) and self._unlisted and not self._people.knows(text)
            if missed:
                fault = Message(
                    "does not go with the {everyone} players whom the sheet names: list "
                    "them all in {example}",
                    everyone=everyone,
                    example=argument("players"),
                )
                self._unreadable.add(self._table, line, column, fault)
