"""Step 2: find the tables in a grid, and turn each into a header over lines of deals.

A table with a column for each deal is transposed. A table with a line for each member and a column
for each round is rebuilt with a line for each member in each round.
"""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Final, NamedTuple

from tarot.errors import quote
from tarot.sheets import words
from tarot.sheets.game import FIGURES, INERT, KEYS, Meaning, SheetGame
from tarot.sheets.load import Grid, Line, refused
from tarot.sheets.rows import Column, is_balanced, tidy
from tarot.sheets.words import amount, is_negative, is_number, meanings, mentions, name_key, says

Stated = Mapping[str | int, Meaning]

_MOST_HEADERS: Final = 1000
_OF_A_DEAL: Final = {Column.CONTRACT, Column.TAKER, Column.IS_TAKER, Column.IS_PARTNER}


class _MovedCell(str):
    """A cell of a transposed or rebuilt table, which remembers its address in the file."""

    address: tuple[int, int]


def _moved(line: Line, column: int) -> str:
    cell = _MovedCell(line.cells[column])
    cell.address = line.number, column
    return cell


class Table(NamedTuple):
    """A header and its lines, all of one width. A repeat of the header stays among the lines."""

    grid: Grid
    titles: list[Line]
    header: Line
    lines: list[Line]
    given: tuple[Meaning, ...] = ()
    """The meaning of each column, if the table was rebuilt."""
    dropped: tuple[tuple[int, str, str], ...] = ()
    """The columns that rebuilding left out: each one's index, header and first cell."""

    def address(self, line: Line, column: int) -> tuple[int, int]:
        """Return the line and the column that a cell has in the file."""
        cell = line.cells[column]
        return cell.address if isinstance(cell, _MovedCell) else (line.number, column)

    def place(self, line: Line, column: int | None = None) -> str:
        """Describe the position of a line or a cell, for a message."""
        return self.grid.place(*(line.number,) if column is None else self.address(line, column))


def stated_columns(header: Line, stated: Stated) -> dict[int, Meaning]:
    """Return the meanings that the caller has stated, by column index."""
    said = (stated.get(n) or stated.get(words.squash(t)) for n, t in enumerate(header.cells, 1))
    return {column: meaning for column, meaning in enumerate(said) if meaning}


def players_in(titles: Iterable[Line], least: int = 3) -> list[str]:
    """Return the names that titles list: ``Players: Ada, Bo, Cy``, or ``Player 1: Ada``."""
    listed: list[str] = []
    for line in titles:
        label, *rest = line.filled
        label, _, first = label.partition(":")
        seat = re.fullmatch(r"(\D+)\d ?[: ] ?([^:]+)", line.text[:200])
        if says(label, "players") and not any(map(is_negative, rest)):
            listed = (
                [*words.parts(first), *rest] if first or rest[1:] else words.parts("".join(rest))
            )
        elif seat and says(seat[1], "seat"):
            listed.append(seat[2])
    return (
        list(map(words.read_name, listed))
        if len(listed) >= least and not is_number(listed[0])
        else []
    )


def find(grid: Grid, game: SheetGame, stated: Stated) -> list[Table]:
    """Return the tables of *grid*, top to bottom."""
    width = max(len(line.cells) for line in grid.lines)
    lines = [line if len(line.cells) == width else _padded(line, width) for line in grid.lines]
    if any(_lists_contracts(line, game) for line in lines[:60]):
        return [_transposed(grid, lines)]
    starts = _header_positions(lines, game, stated)
    if not starts or sum(any(map(is_negative, each.cells)) for each in lines[: starts[0]]) > 1:
        return _headerless(grid, lines, game)
    tables = [Table(grid, lines[: starts[0]], lines[starts[0]], [])]
    for start, end in itertools.pairwise([*starts, len(lines)]):
        last = tables[-1]
        if last.lines and lines[start].cells == last.header.cells:
            last.lines.append(lines[start])
        elif last.lines:
            titles = list(itertools.takewhile(_is_a_title, reversed(last.lines[1:])))[::-1]
            del last.lines[len(last.lines) - len(titles) :]
            tables.append(Table(grid, titles, lines[start], []))
        tables[-1].lines.extend(lines[start + 1 : end])
    if len(tables) > _MOST_HEADERS:
        raise refused("", "too large: the limit is {most:,} different headers", most=_MOST_HEADERS)
    widths = {line.number: len(line.cells) for line in grid.lines} if grid.separator else {}
    for table in tables if len({*widths.values()}) > 1 else ():
        _check_width(table, widths[table.header.number])
    cleaned = (_with_legend(_with_one_header(_with_totals_last(table))) for table in tables)
    return [_MemberTable(table, game, stated).rebuilt() or table for table in cleaned]


def _check_width(table: Table, width: int) -> None:
    """Raise for a line longer than the header: a stray separator has shifted its cells."""
    for line in table.lines:
        extra = next(filter(None, line.cells[width:]), "")
        if extra and not says(line.filled[0], "total"):
            template = (
                "this line has more cells than the header, so {extra} has no column: "
                "put any cell that holds {separator} in quotation marks"
            )
            separator = quote(table.grid.separator)
            raise refused(table.place(line), template, extra=quote(extra), separator=separator)


def _padded(line: Line, width: int) -> Line:
    return Line(line.number, line.cells + ("",) * (width - len(line.cells)))


def _is_a_title(line: Line) -> bool:
    """Say whether a line is a single cell, a list of players, or a label with a date."""
    label, *rest = line.filled
    return not rest or bool(players_in([line])) or (says(label, "date") and len(rest) == 1)


def _is_figure(text: str) -> bool:
    return is_number(text) or words.is_error(text)


def _header_positions(lines: list[Line], game: SheetGame, stated: Stated) -> list[int]:
    """Return the indexes of the headers. The search goes upwards: a header needs lines below."""
    starts = [len(lines)]
    for index in range(len(lines) - 2, -1, -1):
        cells = lines[index].cells
        if any(map(is_number, cells)) and not ("1" in cells and _counts_rounds(lines[index])):
            continue
        below = lines[index + 1 : min(index + 9, starts[-1])]
        again = starts[1:] and cells == lines[starts[-1]].cells
        if below and (again or _is_a_header(lines[index], below, game, stated)):
            starts.append(index)
    return starts[:0:-1]


def _counts_rounds(line: Line) -> bool:
    """Say whether a line's numbers are 1, 2, 3 and so on, as in a header over rounds."""
    numbers = list(filter(is_number, line.cells))
    counts = len(numbers) > 1 and all(text == str(n) for n, text in enumerate(numbers, 1))
    return counts and bool(line.cells[0] in ("", "1") or meanings(line.filled[0]))


def _is_a_header(line: Line, below: list[Line], game: SheetGame, stated: Stated) -> bool:
    """Say whether *line* has enough known headers, or names over numbers, to be a header."""
    known = over_figures = contracts = 0
    for column, cell in enumerate(line.cells):
        if not cell:
            continue
        meant = game.meanings(cell)
        if words.squash(cell) in stated or (meant and meant[0] not in INERT):
            is_a_value = says(cell, "sitting-out", "passed", "alone")
            known += not is_a_value and cell != below[0].cells[column]
        elif len(cell) > 1 and not meant and game.contract(cell) and not is_number(cell):
            contracts += 1
        if not says(cell, "nothing", "sitting-out", "passed") and not words.is_error(cell):
            over_figures += any(_is_figure(each.cells[column]) for each in below)
    # A line with a contract in it is a deal, unless a player is called Petit or Garde.
    has_names = over_figures >= 3 and not any(map(game.contract, below[0].cells))
    is_a_deal = contracts and known < 3 and not has_names
    losses = any(is_negative(cell) for each in below for cell in each.cells)
    is_a_roster = players_in([line]) and not losses
    is_a_summary = says(line.filled[0], "not-a-deal") and not known
    if is_a_deal or is_a_roster or is_a_summary or len(line.filled) < 2:
        return False
    enough = 2 if losses or game.fewest_columns < 3 else 3
    return (known >= 2 and 2 * known >= len(line.filled)) or known + over_figures >= enough


def _with_totals_last(table: Table) -> Table:
    """Move totals that are kept at the top, above or below the header, to the end."""
    for lines, index in ((table.titles, -1), (table.lines, 0)):
        line = lines[index] if lines and len(table.lines) > 1 else Line(0, ("-",))
        if says(line.filled[0], "total") and sum(map(is_number, line.cells)) > 1:
            over = meanings(table.header.cells[line.cells.index(line.filled[0])])
            if Column.TAKER not in over:
                table.lines.append(lines.pop(index))
    return table


def _with_one_header(table: Table) -> Table:
    """Join a two-line header, such as each name over "Score" and "Total", into one line."""
    header, top = table.header, (table.titles or [table.header])[-1]
    if top.number + 1 != header.number or any(map(is_number, top.cells)) or table.grid.is_json:
        return table
    under_names = sum(bool(words.look_up("beside_a_name", cell)) for cell in header.cells) >= 3
    merged, name = [], ""
    for above, cell in zip(top.cells, header.cells, strict=True):
        name = above or name
        if under_names and name and words.look_up("beside_a_name", cell) and not meanings(name):
            cell = f"{cell} {name}"
        merged.append(cell or (above if meanings(above) and top.filled[1:] else ""))
    if tuple(merged) == header.cells:
        return table
    one = Line(header.number, tuple(merged))
    lines = [e._replace(cells=one.cells) if e.cells == header.cells else e for e in table.lines]
    return table._replace(titles=table.titles[:-1], header=one, lines=lines)


def _with_legend(table: Table) -> Table:
    """Spell out the contracts, results and bonuses that titles such as ``K=Klop`` abbreviate."""
    cells = (cell for line in table.titles for cell in line.filled if "=" in cell)
    pairs = (re.findall(r"(\w{1,3}) ?= ?([^\W\d].*?)(?=\s+\w+ ?=|$)", cell[:999]) for cell in cells)
    if not (legend := dict(itertools.chain.from_iterable(pairs))):
        return table
    worded = {Column.CONTRACT, Column.RESULT, Column.BONUS}
    wanted = [not worded.isdisjoint(meanings(cell)) for cell in table.header.cells]

    def spelt(cell: str, wanted: bool) -> str:
        short = re.split(r"[\s,+]+", cell)
        known = wanted and {*short} <= {*legend}
        return ", ".join(legend[each] for each in short) if known else cell

    lines = [Line(line.number, tuple(map(spelt, line.cells, wanted))) for line in table.lines]
    return table._replace(lines=lines)


def _lists_contracts(line: Line, game: SheetGame) -> bool:
    """Say whether a line is the label "Contract" followed by contracts."""
    label, *rest = line.filled
    bids = sum(bool(game.contract(text)) for text in rest if not meanings(text)[1:])
    return Column.CONTRACT in meanings(label) and 2 * bids > len(rest)


def _transposed(grid: Grid, lines: list[Line]) -> Table:
    """Transpose a table that has a line for each fact and a column for each deal."""
    titles, body = list(filter(_is_a_title, lines)), [e for e in lines if not _is_a_title(e)]
    body = [line for line in body if not says(line.filled[0], "total")]
    columns = (tuple(_moved(line, c) for line in body) for c in range(len(lines[0].cells)))
    header, *deals = (Line(body[0].number, cells) for cells in columns if any(cells))
    return Table(grid, titles, header, deals)


def _headerless(grid: Grid, lines: list[Line], game: SheetGame) -> list[Table]:
    """Read lines with no header: a name and its scores, or all the names and then the scores."""
    titles, body = list(filter(_is_a_title, lines)), [e for e in lines if not _is_a_title(e)]
    blank = Line(lines[0].number, ("",) * len(lines[0].cells))
    if body and (members := _MemberTable(Table(grid, titles, blank, body), game, {}).rebuilt()):
        return [members]
    seated = []
    for number, line in enumerate(body, 1):
        cells = [_moved(line, column) for column, text in enumerate(line.cells) if text]
        size = len(list(itertools.takewhile(is_number, reversed(cells))))
        rest, names, scores = cells[: -2 * size], cells[-2 * size : -size], cells[-size:]
        if size < 3 or len(names) < size or any(map(is_number, names)):
            return []
        date = next(filter(words.date_in, rest), "")
        remark = " ".join(cell for cell in rest if cell is not date)
        pairs = zip(names, scores, strict=True)
        seated += [Line(line.number, (str(number), date, remark, *pair)) for pair in pairs]
    return [_long(Table(grid, titles, blank, seated), "Score")] if seated else []


def _long(table: Table, figures: str, unit: str = "Round") -> Table:
    """Give a rebuilt table its header. *figures* labels the column of scores."""
    header = Line(table.header.number, (unit, "Date", "Remarks", "Player", figures))
    given = (Column.NUMBER, Column.EVENING, Column.REMARK, Column.PLAYER, Column.SCORE)
    return table._replace(header=header, given=given)


def stem(header: str) -> str:
    """Return what the headers of one series, such as S1, S2 and S3, have in common."""
    return re.sub(r"\d+(?:ere|er|eme|e|st|nd|rd|th)?", "", words.squash(header))


def _is_absence(text: str) -> bool:
    return not text or (says(text, "sitting-out", "nothing") and not is_number(text))


class _MemberTable:
    """Recognises and rebuilds a table with a line for each member and a column for each round."""

    def __init__(self, table: Table, game: SheetGame, stated: Stated) -> None:
        self._table, self._game, self._header = table, game, table.header.cells
        self._stated = stated_columns(table.header, stated)
        self._meant = [
            (self._stated[c],) if c in self._stated else game.meanings(text)
            for c, text in enumerate(self._header)
        ]
        of_deals = any(meant[0] in _OF_A_DEAL for meant in self._meant if meant)
        self._lines = [] if of_deals else list(filter(self._is_a_member, table.lines[:300]))
        self._cells = [[line.cells[c] for line in self._lines] for c in range(len(self._header))]

    def _is_a_member(self, line: Line) -> bool:
        summary = says(line.filled[0], "total", "not-a-deal")
        return not (summary or _is_a_title(line) or line.cells == self._header)

    def _first(self, column: int) -> Meaning | None:
        """Return the likeliest meaning of a column."""
        return next(iter(self._meant[column]), None)

    def rebuilt(self) -> Table | None:
        """Return the table with a line for each member in each round; None if it is not one."""
        roles = (c for c, meant in enumerate(self._meant) if Column.ROLE in meant[:1])
        if any(words.look_up("roles", text) for c in roles for text in self._cells[c]):
            return None
        if any(map(self._game.names_contracts, self._cells)):
            return None
        if len(self._lines) < 2 or not (names := self._name_columns()):
            return None
        rounds, totals = self._figure_columns(names)
        if not (rounds or totals) or not self._goes_down(names, rounds or totals):
            return None
        if not rounds and totals[1:]:  # Whether they are running totals is settled later.
            rounds, totals = totals, []
        labels = " ".join(self._header[c] for c in rounds)
        cumulative = all(mentions(self._header[c], "total", "cumulative", "so-far") for c in rounds)
        unit = "Deal" if mentions(f"{labels} {self._header[names[0]]}", "deal") else "Round"
        titles = filter(_is_a_title, self._table.lines if self._is_one_evening(names) else ())
        table = self._table._replace(
            titles=[*self._table.titles, *titles],
            lines=list(self._long_lines(names, rounds, totals)),
            dropped=tuple(self._unknown(names, rounds, totals)),
        )
        if {self._stated.get(c) for c in rounds} == {Column.RUNNING}:
            return _long(table, "Running", unit)
        return _long(table, (labels or "Total") if cumulative else "Score", unit)

    def _name_columns(self) -> list[int]:
        """Return the column of names, or two columns for a first name and a surname."""

        def is_text(column: int) -> bool:
            cells = self._cells[column]
            worded = sum(not (_is_absence(text) or _is_figure(text)) for text in cells)
            return 2 * worded > len(cells) and not any(map(is_negative, cells))

        columns = list(filter(is_text, range(len(self._header))))
        if named := [c for c in columns if self._first(c) is Column.PLAYER]:
            parts = [
                c for c in named if c in self._stated or says(self._header[c], "part-of-a-name")
            ]
            return parts if parts[1:] else named[:1]
        free = [c for c in columns if self._first(c) in (None, Column.AT_TABLE, Column.NUMBER)]
        free = [c for c in free if not any(map(words.date_in, self._cells[c][:2]))]
        return free[: 2 if free[1:] and free[1] == free[0] + 1 and not self._header[free[1]] else 1]

    def _figure_columns(self, names: list[int]) -> tuple[list[int], list[int]]:
        """Return the columns of rounds, and those of totals."""
        columns = [c for c in range(len(self._header)) if c not in names]
        numeric = [c for c in columns if any(map(_is_figure, self._cells[c]))]
        stems = {
            c: "date" if words.date_in(self._header[c]) else stem(self._header[c]) for c in numeric
        }
        signed = list(filter(self._may_be_scores, numeric))
        series = {stems[c] for c in signed if re.search(r"\d", self._header[c])}
        rounds: list[int] = []
        totals: list[int] = []
        for column in numeric:
            stated, header = self._stated.get(column), self._header[column]
            if stated is Column.RUNNING or stated is Column.SCORE:
                (totals if stated is Column.RUNNING else rounds).append(column)
            elif not stated and (column in signed or stems[column] in series):
                (totals if mentions(header, "total", "summary") else rounds).append(column)
        for column in [c for c in rounds if stems[c] not in series and c not in self._stated]:
            others = [c for c in rounds if c != column]
            if others[1:] and 2 * self._agreements(column, others) > len(self._lines):
                rounds, totals = others, [*totals, column]
        # A column outside the series may be a fine or money. Only a total can prove it a round.
        alike = [c for c in rounds if stems[c] in series or c in self._stated]
        alike = alike or [c for c in rounds if not self._meant[c]] or rounds[:1]
        proven = any(2 * self._agreements(c, rounds) > len(self._lines) for c in totals)
        return rounds if proven else alike, totals

    def _may_be_scores(self, column: int) -> bool:
        if self._first(column) in (Column.IGNORE, Column.REMARK, Column.VALUE):
            return False
        headed = {*self._meant[column]} & {*FIGURES} or re.search(r"\d", self._header[column])
        signed = any(map(is_negative, self._cells[column]))
        return signed or bool(headed and not self._game.zero_sum)

    def _agreements(self, total: int, rounds: list[int]) -> int:
        """Count the members whose figure in the column *total* is the sum of their *rounds*."""
        lines = ([amount(line.cells[c]) for c in (total, *rounds)] for line in self._lines)
        return sum(first == tidy(sum(rest)) for first, *rest in lines)

    def _is_one_evening(self, names: list[int]) -> bool:
        """Say whether each name has only one line."""
        keys = {name_key(" ".join(line.cells[c] for c in names)) for line in self._lines}
        return len(keys) == len(self._lines)

    def _goes_down(self, names: list[int], rounds: list[int]) -> bool:
        """Say whether each column is a round. If each line is one, the table is of another kind."""
        headers = [self._header[c] for c in rounds]
        numbered = all(re.search(r"\d", text) for text in headers)
        series = numbered and (
            len({*map(stem, headers)}) < len(headers) or all(map(words.date_in, headers))
        )
        headed = self._first(names[0]) is Column.PLAYER
        if {*map(name_key, headers)} & {*map(name_key, self._cells[names[0]])} - {""}:
            return False
        keys = (c for c, meant in enumerate(self._meant) if meant[:1] == (Column.NUMBER,))
        if not series and any(len({*self._cells[c]}) < len(self._lines) / 2 for c in keys):
            return False
        if not series and not self._is_one_evening(names) and not (headed and (rounds + names)[2:]):
            return False
        lines = ([amount(line.cells[c]) for c in rounds] for line in self._lines)
        across = sum(any(each) and is_balanced(each) for each in lines) / len(self._lines)
        down = sum(is_balanced(map(amount, self._cells[c])) for c in rounds) / len(rounds)
        if across >= 0.5 and across >= down:
            return False
        return headed or (len(self._lines) > 2 and (down > across or series))

    def _evenings(self, names: list[int]) -> Iterator[tuple[list[Line], str, list[Line]]]:
        """Yield the title lines, the date and the members' lines of each evening in the table."""
        dates = [c for c, meant in enumerate(self._meant) if Column.EVENING in meant]
        if self._is_one_evening(names):
            members = list(filter(self._is_a_member, self._table.lines))
            yield [], next((members[0].cells[c] for c in dates), ""), members
            return
        headings: list[Line] = []
        for is_member, run in itertools.groupby(self._table.lines, self._is_a_member):
            if not is_member:
                headings = list(filter(_is_a_title, run))
                continue
            lines = list(run)
            written = [next((line.cells[c] for c in dates), "") for line in lines]
            carried: Iterator[str] = itertools.accumulate(written, lambda last, now: now or last)
            for date, pairs in itertools.groupby(zip(carried, lines, strict=True), lambda p: p[0]):
                yield headings, date, [line for _, line in pairs]
                headings = []

    def _long_lines(self, names: list[int], rounds: list[int], totals: list[int]) -> Iterator[Line]:
        # A total to the left of the rounds covers them all, so it moves to the end.
        order = sorted(rounds + totals, key=lambda c: (c < min(rounds, default=0), c))
        for headings, date, lines in self._evenings(names):
            yield from (Line(each.number, ("", "", each.text, "", "")) for each in headings)
            present: dict[str, Line] = {}
            for line in (e for e in lines if not all(_is_absence(e.cells[c]) for c in order)):
                name = " ".join(filter(None, (line.cells[c] for c in names)))
                if (first := present.setdefault(name, line)) is not line:
                    template = "{name} is at line {line} too: give each a name of their own"
                    place = self._table.place(line, names[0])
                    raise refused(place, template, name=quote(name), line=first.number)
            for number, column in enumerate(order, 1):
                label = self._header[column]
                own = label if words.date_in(label) or mentions(label, "evening") else date
                key = "Total" if rounds and column in totals else str(number)
                for name, line in present.items():
                    yield Line(line.number, (key, own, "", name, _moved(line, column)))

    def _unknown(
        self, names: list[int], rounds: list[int], totals: list[int]
    ) -> Iterator[tuple[int, str, str]]:
        """Yield the unused columns that may affect a score, which right totals can rule out."""
        proven = rounds and any(self._agreements(c, rounds) == len(self._lines) for c in totals)
        for column, header in enumerate(self._header):
            texts = list(filter(None, self._cells[column]))
            known = {*self._meant[column]} & {*INERT, *KEYS, Column.PLAYER}
            if not texts or known or column in (*names, *rounds, *totals):
                continue
            numbers = sorted(map(amount, texts)) if all(map(is_number, texts)) else []
            ranks = len({*numbers}) > 2 and all(n == numbers.index(n) + 1 for n in numbers)
            points = mentions(header, "ranking-points") and not any(map(is_negative, texts))
            harmless = mentions(header, "not-a-deal") or points or ranks or (proven and numbers)
            if not harmless or mentions(header, "scoring", "carried-over"):
                yield column, header, texts[0]
