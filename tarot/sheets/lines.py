"""Step 4: group a table's lines into deals and totals, and read each player's figures."""

import contextlib
import itertools
import math
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import Final

import attrs

from tarot.errors import clip, quote
from tarot.messages import Message, cause_of
from tarot.sheets import words
from tarot.sheets.columns import Block, Plan
from tarot.sheets.game import INERT, KEYS, NAMES, Meaning, is_card, is_nobody
from tarot.sheets.load import Line, refused
from tarot.sheets.reader import Reader
from tarot.sheets.report import Remedy
from tarot.sheets.rows import Column, added, mismatches, steps_of
from tarot.sheets.tables import Table, players_in, stem
from tarot.sheets.words import UnreadableError, date_in, is_number, mentions, read_name, says

_DEAL, _TOTAL, _HEADING = range(3)
_EVERYONE: Final = Remedy("players")


@attrs.define(eq=False)
class Entry:
    """The lines of one deal, or of one set of totals."""

    lines: list[Line]
    scores: dict[str, float]
    running: dict[str, float]
    is_total: bool = False
    new_evening: bool = False
    """Whether an evening may start here."""
    date: str = ""
    roster: tuple[str, ...] = ()
    """Who was present, if the table has no column for each player."""
    may_be_total: bool = False
    """Whether the line could be a deal, but is also the sum of the lines above."""


def gather(table: Table, plan: Plan, reader: Reader) -> list[Entry]:
    """Return the deals and totals of *table*, and hand its other lines to the *reader*."""
    gatherer = _Gatherer(table, plan, reader)
    entries = list(gatherer.entries())
    if plan.scores or plan.running:
        gatherer.mark_unlabelled_totals(entries)
    elif not (plan.is_long or plan.shares or reader.hints.players):
        _infer_rosters([each for each in entries if not each.roster], table, plan, reader)
    deals = [each for each in entries if not each.is_total]
    gatherer.report_repeats(deals)
    reader.attendance.append(_attendance(deals, plan, reader))
    return entries


def _names_in(meaning: Meaning, text: str) -> list[str]:
    """Return the possible names in a cell for names, leaving out the words of the game."""
    if not text or is_nobody(meaning, text) or words.is_error(text) or is_card(text):
        return []
    listed = words.parts(text) if meaning in (Column.AT_TABLE, Column.SITTING_OUT) else [text]
    kinds = ("yes", "sitting-out", "no-name", "scoring", "alone", "passed", "unrecorded")
    tables = ("results", "contracts", "sides")
    return [
        name
        for name in listed
        if words.is_quoted(name) or (any(map(str.isalpha, name)) and not is_number(name))
        if len(name) == 1 or not says(name, *kinds)
        if len(name) < 4 or not any(words.look_up(table, name) for table in tables)
    ]


def _named(deal: Entry, plan: Plan, reader: Reader, *meanings: Meaning) -> dict[str, None]:
    """Return the players whom a deal names in the columns with these *meanings*."""
    cells = ((plan.facts[c], deal.lines[0].cells[c]) for c in plan.columns(*meanings))
    known = (name for pair in cells for name in _names_in(*pair) if reader.people.knows(name))
    return dict.fromkeys(filter(None, map(reader.people.find, known)))


def _attendance(deals: list[Entry], plan: Plan, reader: Reader) -> Iterator[set[str]]:
    """Yield who certainly played each deal. A score of 0 may stand for an absence."""
    headed = {name for name in (plan.scores | plan.running).values() if isinstance(name, str)}
    if len(headed) <= reader.game.table_sizes(False)[0]:
        yield headed
    for deal, steps in zip(deals, steps_of(each.running for each in deals), strict=True):
        scored = (name for name, figure in (deal.scores or steps).items() if figure)
        yield {*scored, *_named(deal, plan, reader, *NAMES)}


def _is_unnumbered(label: str) -> bool:
    """Say whether a line's *label* is neither a number, a date, nor such as "Round 2"."""
    word = stem(label)
    worded = len(word) > 3 and not says(word, "deal", "round", "evening") and not date_in(label)
    return worded or not label


def _first_word(text: str) -> str:
    return re.split("[ :]", text)[0]


def _has_totals_under_each_deal(entries: list[Entry]) -> bool:
    if len(entries) < 4:
        return False
    first, again, second, both = (each.scores for each in entries[:4])
    return not (mismatches(first, again) or mismatches(added(first, second), both))


class _Gatherer:
    """Sorts the lines of one table into deals, totals and headings."""

    def __init__(self, table: Table, plan: Plan, reader: Reader) -> None:
        self._table, self._plan, self._reader = table, plan, reader
        self._game, self._people = reader.game, reader.people
        self._figures = [*plan.scores, *plan.running]
        self._facts = [c for c, each in plan.facts.items() if each not in (*INERT, Column.PLAYER)]
        self._deal_columns = [*self._figures, *plan.shares, *plan.unknown, *self._facts]
        self._keys = plan.columns(*KEYS)
        if plan.is_long:  # A column that numbers every line does not tell the deals apart.
            size = len(table.lines)
            self._keys = [c for c in self._keys if len({e.cells[c] for e in table.lines}) < size]
        self._numbers = [c for c in self._keys if plan.facts[c] is Column.NUMBER]
        self._contract = plan.columns(Column.CONTRACT)
        titled = [] if reader.hints.players else players_in(table.titles)
        self._roster = reader.hints.players or self._add_players(titled, table.header)
        for block in (plan.scores, plan.running, plan.shares):
            names = [name for name in block.values() if isinstance(name, str)]
            met = dict(zip(names, self._add_players(names, table.header), strict=True))
            block.update({c: met[name] for c, name in block.items() if isinstance(name, str)})
        texts = set(itertools.chain.from_iterable(line.cells for line in table.lines))
        worded = (text for text in texts if any(map(str.isalpha, text[:9])))
        kinds = ("total", "not-a-deal", "carried-over", "players", "date")
        self._labels = {t for t in worded if says(t, *kinds) or says(_first_word(t), *kinds)}

    def _add_players(self, names: list[str], line: Line) -> tuple[str, ...]:
        try:
            met = self._people.add_all(names)
        except UnreadableError as error:
            place = self._table.place(line)
            raise refused(place, "this line needs {wanted}", wanted=cause_of(error)) from None
        return tuple(met[name] for name in names)

    def _add_players_of(self, lines: list[Line]) -> None:
        """Add the players in the player and role cells. No other cell can add a player."""
        players = self._plan.columns(Column.PLAYER)
        listed = self._figures or self._plan.shares or self._roster
        for column in players or ([] if listed else self._plan.columns(*NAMES)):
            cells = dict.fromkeys(line.cells[column] for line in lines)
            texts = [text for text in cells if text and not words.is_error(text)]
            if self._table.given:
                self._add_players(list(map(read_name, texts)), self._table.header)
            for text in texts:
                for name in [text] if players else _names_in(self._plan.facts[column], text):
                    with contextlib.suppress(UnreadableError):  # The parser will report the cell.
                        self._people.add(name)

    def entries(self) -> Iterator[Entry]:
        table, plan, long = self._table, self._plan, self._plan.is_long
        runs = [(kind, list(run)) for kind, run in itertools.groupby(table.lines, self._kind)]
        self._add_players_of([line for kind, run in runs if kind == _DEAL for line in run])
        titles = (text for line in reversed(table.titles) for text in line.filled)
        date = next(filter(None, map(date_in, (*titles, table.grid.worksheet))), "")
        dates = [c for c in self._plan.columns(Column.EVENING) if self._holds_dates(c)]
        for column in plan.columns(Column.EVENING) if date else ():
            if len({line.cells[column] for line in table.lines} - {""}) > 1:
                date = ""  # One date in a title cannot cover several evenings.
        gaps = (b.number - a.number for a, b in itertools.pairwise(table.lines))
        spacing, last = min(gaps, default=1), None
        for kind, run in runs:
            if kind == _HEADING:
                headings = [line for line in run if line.cells != table.header.cells]
                self._reader.unused_lines += ((table, line) for line in headings)
                cells = (text for line in reversed(headings) for text in line.filled)
                date, last = next(filter(None, map(date_in, cells)), date), None
                self._roster = self._add_players(players_in(headings), run[0]) or self._roster
                continue
            for lines in self._by_player(run) if long else self._by_line(run, kind):
                first = lines[0]
                if kind == _TOTAL:
                    yield self._total(lines)
                    continue
                for column in dates[:1]:
                    date = first.cells[column] or date
                gap = last is not None and not long and first.number - last.number > spacing
                new_evening = last is None or self._starts_an_evening(last, first, gap)
                scores = self.read(plan.scores, lines)
                running = self.read(plan.running, lines) if plan.running else {}
                yield Entry(lines, scores, running, False, new_evening, date, self._roster)
                last = lines[-1]

    def _holds_dates(self, column: int) -> bool:
        cells = itertools.islice(filter(None, (e.cells[column] for e in self._table.lines)), 3)
        return mentions(self._table.header.cells[column], "date") or any(map(date_in, cells))

    def _kind(self, line: Line) -> int:
        """Say whether a line is a deal, a line of totals, or a heading or other text."""
        cells = line.cells
        if cells == self._table.header.cells:
            return _HEADING
        if cells.count("") < len(cells) - 1 and self._labels.isdisjoint(cells):
            return _DEAL
        if any(self._game.contract(cells[column]) for column in self._contract):
            return _DEAL
        filled = line.filled
        for column, text in enumerate(cells):
            is_a_name = self._people.knows(text) and column not in self._keys
            free = self._plan.facts.get(column) in (Column.REMARK, Column.IGNORE, Column.PLAYER)
            if text not in self._labels or is_a_name or (free and text != filled[0]):
                continue
            if mentions(text, "carried-over"):
                template = "{text} brings in totals from another sheet: remove the line"
                raise refused(self._table.place(line), template, text=quote(text))
            has_figures = self._figures and any(map(is_number, cells))
            owned = all(cells[column] for column in self._plan.columns(Column.PLAYER))
            if mentions(text, "total") and not mentions(text, "not-a-deal"):
                return _TOTAL if has_figures and owned else _HEADING
            if not says(text.split()[0], "date") or not has_figures:
                return _HEADING
        lone = not filled[1:] and not is_number(filled[0]) and not self._people.knows(filled[0])
        return _HEADING if lone and not says(filled[0], "passed") else _DEAL

    def _by_line(self, lines: list[Line], kind: int) -> Iterator[list[Line]]:
        """Yield the lines of each deal: its own, and any lines for its bonuses."""
        # Two or more last lines with only a number are spare lines. A single one is a passed deal.
        unused = len(list(itertools.takewhile(self._is_unused, reversed(lines))))
        columns = self._contract or self._numbers
        labels = {line.cells[column] for column in columns for line in lines}
        bonuses = {text for text in labels if not text.isdecimal() and self._game.bonus_line(text)}
        deal: list[Line] = []
        for line in lines[: -unused if unused > 1 else None]:
            if deal and kind == _DEAL and bonuses and line.cells[columns[0]] in bonuses:
                numbers = [(line.cells[c], deal[0].cells[c]) for c in self._numbers]
                if all(own == deals or not own.isdecimal() for own, deals in numbers):
                    deal.append(line)
                    continue
            yield from [deal] if deal else ()
            deal = [line]
        yield from [deal] if deal else ()

    def _is_unused(self, line: Line) -> bool:
        passed = any(says(text, "passed") for text in line.filled)
        return not passed and not any(line.cells[column] for column in self._deal_columns)

    def _by_player(self, lines: list[Line]) -> list[list[Line]]:
        """Return the lines of each deal, in a table where each player has a line."""
        (player,) = self._plan.columns(Column.PLAYER)
        marks = self._keys + ([] if self._numbers else self._plan.columns(Column.TAKER))
        deals: list[list[Line]] = []
        seated: set[str] = set()
        for line in lines:
            first, name = deals[-1][0] if deals else line, line.cells[player]
            # The number may be on a deal's first line alone, or start again, or be missing.
            renumbered = any(line.cells[c] not in ("", first.cells[c]) for c in marks)
            if not deals or name in seated or renumbered:
                deals.append([])
                seated.clear()
            deals[-1].append(line)
            seated.add(name)
        if self._keys and 2 * len(deals) > len(lines):  # The lines are sorted by player.
            keyed = defaultdict(list)
            for line in lines:
                keyed[tuple(line.cells[c] for c in self._keys)].append(line)
            return list(keyed.values())
        return deals

    def _starts_an_evening(self, last: Line, line: Line, gap: bool) -> bool:
        """Say whether the date changes, the numbering restarts, or else a *gap* is left."""
        for column in self._keys:
            before, now = last.cells[column], line.cells[column]
            if before == now or not now or self._plan.facts[column] is Column.TABLE:
                continue
            if column not in self._numbers:
                if words.without_time(now) != words.without_time(before):
                    return True
            elif now == "1" and before != "0" and not self._numbers[1:]:
                return True
            elif gap and words.amount(now) == words.amount(before) + 1:
                gap = False
        return gap

    def read(self, block: Block, lines: list[Line]) -> dict[str, float]:
        """Return each player's figure in *lines*: the sum of the scores, or the last total."""
        figures: dict[str, float] = {}
        for line in lines:
            cells = line.cells
            for column, owner in block.items():
                try:
                    if (figure := words.score(cells[column])) is None:
                        continue
                    if isinstance(owner, int):
                        owner = self._people.require(cells[owner])
                except UnreadableError as error:
                    at = owner if isinstance(owner, int) and is_number(cells[column]) else column
                    self._reader.unreadable(self._table, line, at, cause_of(error))
                    continue
                adds = owner in figures and block is not self._plan.running
                figures[owner] = added(figures, {owner: figure})[owner] if adds else figure
        return figures

    def _total(self, lines: list[Line]) -> Entry:
        line, columns = lines[0], sorted(self._figures)
        numbers = list(filter(is_number, line.cells))
        # Some programs write the totals a column to one side, or from the start of the line.
        if len(numbers) == len(columns) > 1 and not all(is_number(line.cells[c]) for c in columns):
            placed = dict(zip(columns, numbers, strict=True))
            lines = [Line(line.number, tuple(placed.get(c, "") for c in range(len(line.cells))))]
        scores = self.read(self._plan.running, lines) | self.read(self._plan.scores, lines)
        return Entry(lines, scores, {}, is_total=True)

    def mark_unlabelled_totals(self, entries: list[Entry]) -> None:
        """Find the totals among the lines that have no facts and no number or date.

        Such a line may also be a deal, an amount of money or last season's totals.
        """
        if self._plan.is_long:
            return
        keys = (self._numbers or self._keys)[:1]
        bare = (e for e in entries if not any(map(e.lines[0].cells.__getitem__, self._facts)))
        labels = {e: e.lines[0].cells[keys[0]] if keys else "" for e in bare}
        labels = {entry: label for entry, label in labels.items() if _is_unnumbered(label)}
        stand_out = 2 * len(labels) < len(entries) + bool(keys or self._facts)
        sums: list[dict[str, float]] = [{}, {}]  # Since the last totals, and since the top.
        for count, entry in enumerate(entries if labels else ()):
            own = {name: figure for name, figure in entry.scores.items() if figure}
            if entry in labels and own and not entry.is_total:
                line, label, last = entry.lines[0].number, labels[entry], entry is entries[-1]
                summing = count > 1 or (count == 1 and _has_totals_under_each_deal(entries))
                slips = min(len(mismatches(each, own)) for each in sums) if summing else math.inf
                set_apart = stand_out and (last or not self._game.in_shape(own.values()))
                nearly = set_apart and last and 2 * slips < len(own)
                exactly = not slips and (set_apart or not self._game.may_be_a_deal(own.values()))
                if nearly or exactly:
                    entry.is_total = True
                    template = "Line {line} was taken for the totals."
                    self._reader.notes.append(Message(template, line=line))
                elif not slips:
                    entry.may_be_total = True
                elif (
                    stand_out and label and not mentions(label, "fine", "adjustment", "settlement")
                ):
                    template = "This line was counted, but may not be a deal: number or remove it."
                    self._reader.doubt(self._table.grid, line, template)
            sums = [{}, sums[1]] if entry.is_total else [added(each, own) for each in sums]

    def report_repeats(self, deals: list[Entry]) -> None:
        """Report a deal's number that comes twice in an evening, or a dated round that does."""
        headers = [self._table.header.cells[column] for column in self._numbers]
        evenings = itertools.accumulate(each.new_evening for each in deals)
        keys = list(zip(evenings, map(self._identity, deals), strict=True))
        counts = Counter(key for key in keys if key[1])
        # Under "Round", a number may stand for several deals.
        if not mentions(" ".join(headers), "deal") and 3 < 2 * len(counts) <= len(keys):
            return
        template = "Line {line} has the same deal number or the same scores. Both were counted."
        first: dict[Hashable, int] = {}
        for key, deal in zip(keys, deals, strict=True):
            line = deal.lines[0].number
            if counts[key] > 1 and first.setdefault(key, line) != line:
                self._reader.doubt(self._table.grid, line, template, line=first[key])

    def _identity(self, deal: Entry) -> Hashable:
        """Return what no two lines of an evening may share: a number, or a dated round's scores."""
        cells = deal.lines[0].cells
        if self._numbers and cells[self._numbers[-1]].isdecimal():
            return self._is_played(cells) and tuple([cells[column] for column in self._keys])
        figures = deal.scores.values()
        is_round = deal.date and not self._facts and not self._game.in_shape(figures)
        return is_round and any(figures) and frozenset(deal.scores.items())

    def _is_played(self, cells: tuple[str, ...]) -> bool:
        """Say whether a line is a played deal. A redeal or a fine may share a deal's number."""
        if self._contract:
            return bool(self._game.contract(cells[self._contract[0]]))
        return any(words.amount(cells[column]) for column in self._figures)


def _infer_rosters(deals: list[Entry], table: Table, plan: Plan, reader: Reader) -> None:
    """Take those named in an evening's cells for its players, in a table that lists none.

    A player who never took is named nowhere. So this is safe only if the names fill the table.
    """

    def names(deal: Entry, *meanings: Meaning) -> dict[str, None]:
        return _named(deal, plan, reader, *meanings)

    def size(deal: Entry) -> int:
        return len(deal.roster) - len(names(deal, Column.SITTING_OUT))

    played = [e for e in deals if names(e, Column.TAKER) and not names(e, Column.AT_TABLE)]
    partnered = any(e.lines[0].cells[c] for c in plan.columns(Column.PARTNER) for e in played)
    sizes = reader.game.table_sizes(partnered)
    keys = words.evening_keys([(deal.date, deal.new_evening) for deal in deals])
    evening_of = dict(zip(deals, keys, strict=True))
    rosters: defaultdict[Hashable, dict[str, None]] = defaultdict(dict)
    for deal in deals:
        rosters[evening_of[deal]] |= names(deal, *NAMES)
    for deal in played:
        deal.roster = tuple(rosters[evening_of[deal]])
    short = [deal for deal in played if size(deal) != sizes[-1]]
    heads = plan.columns(Column.TABLE_SIZE)  # The parser checks the roster against this column.
    counted = heads and all(deal.lines[0].cells[heads[0]] for deal in short)
    for deal in short:
        listed = {"count": len(deal.roster), "names": clip(", ".join(deal.roster), 200)}
        if size(deal) not in sizes or (len(rosters) > 1 and not counted):
            # An unreadable taker may be the cause, and makes the better message.
            for each, column in itertools.product(deals, plan.columns(Column.TAKER)):
                text = each.lines[0].cells[column]
                if text and not (reader.people.knows(text) or says(text, "passed", "nothing")):
                    reader.unreadable(table, each.lines[0], column, Message("a player's name"))
            reader.refuse_unreadable()
            template = (
                "nothing says who played this deal, and its evening's cells name {count} "
                "({names}): give everyone in {everyone}, or in a title 'Players: ...'. "
                "An empty line or a new date starts a new evening"
            )
            raise refused(table.place(deal.lines[0]), template, everyone=_EVERYONE, **listed)
        if deal is short[0] and not counted:
            template = (
                "The cells name {count} players ({names}), and the totals are for those. Someone "
                "who never took would be missed: give everyone in {everyone}."
            )
            reader.doubt(table.grid, None, template, everyone=_EVERYONE, **listed)
