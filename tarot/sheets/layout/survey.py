"""What each column of a table may mean, judged by its header and a sample of its cells."""

import itertools
import re
from collections.abc import Iterator, Mapping
from typing import Final, TypeAlias

from tarot.errors import quote
from tarot.sheets.layout import cells, vocabulary
from tarot.sheets.layout.people import name_key, unguard
from tarot.sheets.layout.tables import Table
from tarot.sheets.layout.vocabulary import FIGURES, INERT, PER_PLAYER, Column, says, squash
from tarot.sheets.reading.grid import Line

Stated: TypeAlias = Mapping[str | int, Column]

_SAMPLE: Final = 300
# Numbers that look alike: only agreement with the scores tells them apart.
_LOOKALIKES: Final = (
    Column.POINTS,
    Column.DEFENCE_POINTS,
    Column.MARGIN,
    Column.VALUE,
    Column.TAKER_SCORE,
)


class Survey:
    """The first filled cells of each column."""

    def __init__(self, table: Table, stated: Stated) -> None:
        self.table = table
        self.lines = [line for line in table.lines if self._may_be_a_deal(line)] or table.lines
        width = max(len(line.cells) for line in (table.header, *table.lines))
        self.cells = [
            list(itertools.islice(filter(None, (line.cell(c) for line in self.lines)), _SAMPLE))
            for c in range(width)
        ]
        self.columns = [c for c in range(width) if self.cells[c] or table.header.cell(c)]
        self.stated = {
            column: meaning
            for column in self.columns
            if (meaning := stated.get(column + 1) or stated.get(squash(table.header.cell(column))))
        }
        self._owners = {self.owner(column)[0] for column in self.columns}
        self._named = {
            name_key(cell)
            for column in self.columns
            if {Column.TAKER, Column.PARTNER}
            & {*vocabulary.meanings(table.header.cell(column)), self.stated.get(column)}
            for cell in set(self.cells[column])
        }
        self.per_player = Column.PLAYER in self.stated.values() or self._has_a_player_column()

    def _may_be_a_deal(self, line: Line) -> bool:
        filled = [cell for cell in line.cells if cell]
        summary = any(says(cell, "total", "not-a-deal") for cell in filled[:2])
        summary = summary and not any(squash(cell) in vocabulary.CONTRACTS for cell in filled)
        return len(filled) > 1 and not summary and line.cells != self.table.header.cells

    def _has_a_player_column(self) -> bool:
        headers = [vocabulary.meanings(self.table.header.cell(c)) for c in self.columns]
        named = [c for c, each in zip(self.columns, headers, strict=True) if Column.PLAYER in each]
        if len(named) != 1 or not self._mostly(named[0], Column.PLAYER):
            return False
        # Under "Player" may also stand the taker, in a sheet with a line for each deal.
        everyone = set(map(name_key, self.cells[named[0]]))
        if sum(name_key(self.owner(column)[0]) in everyone for column in self.columns) > 1:
            return False
        return any(
            Column.ROLE in each or Column.IS_TAKER in each or self._holds_figures(column, each)
            for column, each in zip(self.columns, headers, strict=True)
        )

    def _holds_figures(self, column: int, meanings: tuple[Column, ...]) -> bool:
        figures = self.stated.get(column) in FIGURES or bool(set(meanings) & set(FIGURES))
        return figures and self.has_negatives(column)

    def has_negatives(self, column: int) -> bool:
        """Say whether some cell is a negative number."""
        return any(map(cells.is_negative, self.cells[column]))

    def is_named(self, column: int) -> bool:
        """Say whether the name in this column's header is also some taker's or partner's."""
        return name_key(self.owner(column)[0]) in self._named

    def owner(self, column: int) -> tuple[str, Column | None]:
        """Return the player whom a header names, and what it says of the figures."""
        header = self.table.header.cell(column)
        first = re.fullmatch(
            r"(?s)([^\W\d_]+)(?:[ _:]+(?:de |of |- )?(?!\()(.+)| ?\((.+)\))", header
        )
        if first and (kind := vocabulary.BESIDE_A_NAME.get(squash(first[1]))):
            return unguard(first[2] or first[3]), kind
        last = re.fullmatch(r"(?s)(.*[^ _:(-])[ _:(-]{1,3}([^\W\d_]+)\)?", header[:200])
        if last and (kind := vocabulary.BESIDE_A_NAME.get(squash(last[2]))):
            return unguard(last[1]), kind
        return unguard(header), None

    def holds_scores(self, column: int) -> bool:
        """Say whether a column could be a player's."""
        sample = self.cells[column]
        readable = sum(cells.is_number(c) or cells.is_typical(Column.SCORE, c) for c in sample)
        return 2 * readable > len(sample) or (bool(readable) and self.is_named(column))

    def _mostly(self, column: int, meaning: Column) -> bool:
        sample = self.cells[column]
        names = self._owners if cells.holds_names(meaning) else ()
        typical = sum(cell in names or cells.is_typical(meaning, cell) for cell in sample)
        return not sample or 2 * typical > len(sample)

    def _fits(self, column: int, meaning: Column) -> bool:
        sample, possible = self.cells[column], vocabulary.meanings(self.table.header.cell(column))
        if meaning in PER_PLAYER and not self.per_player:
            return False
        if meaning in FIGURES and not self.has_negatives(column):
            return False
        if meaning in INERT and meaning is not Column.ZERO_SUM and self.has_negatives(column):
            return False  # A player whose name is King, say.
        if meaning is Column.NUMBER and Column.EVENING in possible:  # "Partie" may be either.
            numbers = (vocabulary.meanings(cell) == (meaning,) for cell in self.table.header.cells)
            return not any(numbers) and (self.per_player or len(set(sample)) * 2 > len(sample))
        return self._mostly(column, meaning)

    def meanings(self, column: int) -> list[Column]:
        """Return what the column may hold; several only for numbers that look alike."""
        if column in self.stated:
            return [self.stated[column]]
        if self.is_named(column) and any(map(cells.is_number, self.cells[column])):
            return []  # A player, whatever else the name could mean.
        sample, possible = self.cells[column], vocabulary.meanings(self.table.header.cell(column))
        guesses = possible or (_by_content(sample) if sample else ())
        fitting = [meaning for meaning in guesses if self._fits(column, meaning)]
        if fitting and not sample:  # An empty column says that the thing never happened.
            telling = [each for each in fitting if each is not Column.CALLED_CARD]
            return (
                [*telling[-1:], Column.IGNORE]
                if Column.PARTNER in fitting
                else [fitting[0], Column.IGNORE]
            )
        if fitting and fitting[0] in _LOOKALIKES:
            return [meaning for meaning in fitting if meaning in _LOOKALIKES]
        return fitting[:1]

    def refuse_if_it_bears(self, column: int) -> None:
        """Raise for a column that plainly bears on the score and cannot be read."""
        header, sample, line = self.table.header.cell(column), self.cells[column], self.table.header
        possible = vocabulary.meanings(header)
        bearing = [each for each in possible if each not in INERT + PER_PLAYER]
        if sample and bearing and possible[0] is not Column.CALLED_CARD:
            odd = (
                each for each in self.lines if not cells.is_typical(bearing[0], each.cell(column))
            )
            line = next(odd, line)
            cause = (
                f"{quote(line.cell(column))} does not look like the "
                f"{bearing[0].value.replace('-', ' ')} that {quote(header)} suggests"
            )
        elif sample and all(len(c) > 2 and squash(c) in vocabulary.SIDES for c in sample):
            cause = f"{quote(header)} names a side, which may be for the points or petit au bout"
        elif not header and self.has_negatives(column):
            cause = "this column looks like a player's scores, and has no name"
        else:
            return
        raise self.table.unreadable(line, column, cause)


def _by_content(sample: list[str]) -> Iterator[Column]:
    """Yield what a column with an unknown header, or none, can only be."""
    words = [squash(cell).strip("0123456789") for cell in sample]
    if any(len(word) > 1 and word in vocabulary.CONTRACTS for word in words):
        yield Column.CONTRACT
    if any(len(word) > 2 and word in vocabulary.HANDFULS for word in words):
        yield Column.HANDFUL
    if all(len(word) > 3 and word in vocabulary.RESULTS for word in words):
        yield Column.RESULT
    if all(cell.isdecimal() and len(cell) < 9 for cell in sample):
        numbers = list(map(int, sample))
        steps = sum(b - a == 1 for a, b in itertools.pairwise(numbers))
        if numbers[0] <= 1 and 2 * steps >= len(numbers) - 1:
            yield Column.NUMBER
