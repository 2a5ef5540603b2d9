"""What the steps share while they read a file, and what becomes of the parts that none used.

Each step hands over the cells that it cannot read, and the columns, lines and worksheets that it
does not use. Any of those that may affect a score keeps the report from being clean.
"""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Final, NamedTuple

from tarot.errors import FormatError, quote
from tarot.messages import Message, joined
from tarot.sheets import words
from tarot.sheets.game import SheetGame
from tarot.sheets.load import Grid, Line, at_column
from tarot.sheets.report import AnyRules, Problem, Remedy
from tarot.sheets.tables import Stated, Table, players_in
from tarot.sheets.words import People, mentions, near_duplicates, says

MOST_LISTED: Final = 1000

_MOST_NOTED: Final = 5


class Hints(NamedTuple):
    """The caller's arguments, checked."""

    rules: AnyRules | None
    columns: Stated
    players: tuple[str, ...]
    running: bool | None
    aliases: Mapping[str, str] | None
    columns_optional: bool = False
    """Whether a file may lack some of the *columns*, as one of a season's files may."""


class Reader:
    """The game, the players and the caller's hints, with the notes and problems found so far."""

    def __init__(self, game: SheetGame, people: People, hints: Hints) -> None:
        self.game, self.people, self.hints = game, people, hints
        self.reading: list[str] = []
        self.notes: list[str] = []
        self.problems: list[Problem] = []
        self.unused_lines: list[tuple[Table, Line]] = []
        self.unused_grids: list[Grid] = []
        self.attendance: list[Iterable[set[str]]] = []
        """For each table, a lazy list of who played each deal. It is read if names are alike."""
        self.scored = True
        """Whether every table has scores. If so, a title about the rules cannot change them."""
        self._unreadable: dict[str, str] = {}
        self._remedy: Remedy | None = None

    def doubt(self, grid: Grid, line: int | None, template: str, /, **params: object) -> None:
        """Report a ``not-understood`` problem: something that may affect the totals."""
        cause = Message(template, **params)
        self.problems.append(
            Problem(worksheet=grid.worksheet, line=line or None, explanation=cause)
        )

    def unused_column(self, table: Table, column: int, header: str, example: str) -> None:
        """Report a filled column whose meaning is not known."""
        label = joined(" ", (at_column(column), header and f"({quote(header)})"))
        label = Message("the key {name}", name=quote(header)) if table.grid.is_json else label
        template = "Not used: {label}, which holds {example}."
        self.notes.append(Message(template, label=label, example=quote(example)))
        template = (
            "It is not clear what {label} holds, and it may affect a score or "
            "who played. Say what it is, as in {example}."
        )
        remedy = Remedy("columns", {header or column + 1: "ignore"})
        self.doubt(table.grid, table.header.number, template, label=label, example=remedy)

    def unreadable(self, table: Table, line: Line, column: int, wanted: str) -> None:
        """Record a cell that is not what was *wanted*. One error will list all such cells."""
        header, text = table.header.cells[column], line.cells[column]
        shown = Message("{cell} under {header}", cell=quote(text), header=quote(header))
        error = words.is_error(text)
        template = "{cell} is a formula's error" if error else "{cell} is not {wanted}"
        cause = Message(template, cell=shown if header else quote(text), wanted=wanted)
        self._unreadable.setdefault(table.place(line, column), cause)
        key = table.address(line, column)[1] + 1 if table.given or not header else header
        self._remedy = self._remedy or Remedy("columns", {key: "ignore"})
        if len(self._unreadable) >= MOST_LISTED:
            self.refuse_unreadable()

    def refuse_unreadable(self) -> None:
        """Raise if any cell could not be read."""
        if not self._unreadable:
            return
        (place, cause), *others = self._unreadable.items()
        template = "{cause}; correct it, or say what the column holds, as in {example}"
        if others:
            template = "{cause}\nCorrect these cells, or say what a column holds, as in {example}"
            cause = joined("\n", (cause, *(joined(": ", each) for each in others)))
        raise FormatError(Message(template, cause=cause, example=self._remedy), place)

    def close(self) -> None:
        """Report each unused part that may affect a score as a problem, and the others as notes."""
        self._doubt_alike_names()
        harmless = []
        for table, line in self.unused_lines:
            below = line.number > table.header.number
            if self._may_matter(line, below):
                template = (
                    "{text} was not understood, and may affect a score. Make it a deal "
                    "like the others, or remove it."
                )
                self.doubt(table.grid, line.number, template, text=quote(line.text))
            elif (below or len(line.filled) > 2) and not players_in([line]):
                harmless.append((table.grid.place(line.number), quote(line.text)))
        template = "Not read as a deal: {place}, {text}."
        for place, text in harmless[:_MOST_NOTED]:
            self.notes.append(Message(template, place=place, text=text))
        for grid in self.unused_grids:
            place = grid.place(None if grid.worksheet else grid.lines[0].number)
            template = "Not read: {place}, which has no header over any deals."
            if grid.left_out:
                template = "Not read: {place}, which is {why}."
            self.notes.append(Message(template, place=place, why=grid.left_out))
            if self.may_hold_scores(grid):
                template = (
                    "Nothing was counted from {place}, and it may affect the scores. Show it "
                    "under a header like the others', or remove it."
                )
                self.doubt(grid, grid.lines[0].number, template, place=place)

    def _doubt_alike_names(self) -> None:
        """Report nearly identical names, unless both are in one deal or in ``players=``."""
        if not (pairs := near_duplicates(self.people.names, typos_only=True)):
            return
        deals: defaultdict[str, set[int]] = defaultdict(set)
        attendance = itertools.chain([self.hints.players], *self.attendance)
        for number, present in enumerate(attendance):
            for name in present:
                deals[name].add(number)
        apart = (pair for pair in pairs if deals[pair[0]].isdisjoint(deals[pair[1]]))
        template = (
            "{one} and {other} were counted as two players. If they are one, give {example}; "
            "if not, give everyone in {everyone}."
        )
        for one, other in itertools.islice(apart, _MOST_NOTED):
            remedies = {"example": Remedy("aliases", {other: one}), "everyone": Remedy("players")}
            cause = Message(template, one=quote(one), other=quote(other), **remedies)
            self.problems.append(Problem(explanation=cause))

    def _may_matter(self, line: Line, below: bool) -> bool:
        """Say whether a title, or a line *below* the header that is no deal, may change a total."""
        text = line.text[:500]
        if says(text.split()[0], "not-a-deal") or players_in([line], least=1) or "=" in text[:30]:
            # A ranking, a roster or a legend is harmless, but "Ada = 30" is not.
            return "=" in text and bool(self.people.named_in(text)) and not players_in([line])
        if any(map(words.is_error, line.cells)) or (below and mentions(text, "cancelled")):
            return True
        for cell in line.filled:
            text = text.replace(words.date_in(cell), "")
        numbers = len(re.findall(r"(?<![\w/.:])x?\d+(?![\w/.:])", text))
        names, contract = len(self.people.named_in(text)), self._has_a_contract(text)
        negative = re.search(r"(?<![\w/.:)-])[-\u2212]\d|\d-(?!\S)", text)
        about_scoring = mentions(text, "scoring") or (numbers and contract)
        only_a_name = self.people.knows(re.sub(r"[\d+:=€]", "", text))
        other_names = not self.hints.players and 2 <= names < len(words.parts(text))
        return bool(
            negative
            or (numbers > 1 and (below or names))
            or (numbers and (only_a_name or (below and mentions(text, "fine"))))
            or (about_scoring and names)
            or (not self.scored and (about_scoring or (below and contract) or other_names))
        )

    def _has_a_contract(self, text: str) -> bool:
        return any(len(word) > 3 and self.game.contract(word) for word in words.split(text))

    def may_hold_scores(self, grid: Grid) -> bool:
        """Say whether an unused *grid* may have scores, unlike a list of members or a calendar."""
        lines = grid.lines[:500]
        texts = [text for line in lines for text in line.filled]
        losses = [sum(map(words.is_negative, line.filled)) for line in lines]
        named = [len(self.people.named_in(line.text)) for line in lines]
        if grid.is_json:
            about_scoring = any(mentions(text, "scoring", "carried-over") for text in texts)
            return about_scoring or any(losses) or any(named)
        if sum(losses) > 1 or (max(named) > 1 and any(re.search(r"\d", text) for text in texts)):
            return True
        return any(
            (loss or mentions(f"{grid.worksheet} {lines[0].text} {line.text}", "scoring"))
            if name
            else self._has_a_contract(line.text) and len(line.filled) > 3
            for line, loss, name in zip(lines, losses, named, strict=True)
        )
