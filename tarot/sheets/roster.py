"""Who played, where a sheet has no column for each player."""

import re
from collections import Counter
from collections.abc import Iterator

import attrs

from tarot.errors import FormatError, clip, quote
from tarot.messages import Message, cause_of, joined
from tarot.sheets import cells
from tarot.sheets.grid import Line
from tarot.sheets.layout import Part
from tarot.sheets.players import People, near_duplicates, read_name
from tarot.sheets.report import Problem, not_understood
from tarot.sheets.rows import Fact, Row, Total, rows_of
from tarot.sheets.settings import argument
from tarot.sheets.tables import Table
from tarot.sheets.vocabulary import says


class Roster:
    """Who played, as far as a file's titles and cells tell."""

    def __init__(self, people: People) -> None:
        self._people = people
        self._head_count = 0

    def listed(self, table: Table) -> tuple[str, ...]:
        """Return the players whom a title lists, as in ``Players: Ada, Bo, Cy``."""
        seats = [seat[2] for line in table.titles if (seat := names_a_seat(line))]
        for line in filter(lists_players, (*reversed(table.titles), Line(0, ("Players", *seats)))):
            label, *rest = filter(None, line.cells)
            first = label.partition(":")[2]
            listed = (
                [*cells.parts(first), *rest] if len(rest) != 1 or first else cells.parts(rest[0])
            )
            if listed and re.fullmatch("[0-9]{1,3}", listed[0]):
                self._head_count = max(self._head_count, int(listed[0]))
            elif len(listed) >= 3:
                try:
                    return tuple(self._people.meet_together(map(read_name, listed)).values())
                except cells.UnreadableError as error:
                    place = table.grid.place(line.number)
                    raise FormatError(
                        Message("the list of players needs {wanted}", wanted=cause_of(error)), place
                    ) from None
        return ()

    def check(self, rows: list[Row], parts: list[Part]) -> tuple[list[str], list[Problem]]:
        """Where no column lists the players, the names met must make a table.

        Return the notes and the problems that follow.
        """
        names = self._people.names
        unseated = [
            row for row in rows if row.contract and not (row.players or row.scores or row.running)
        ]
        if not unseated or any(row.scores or row.running for row in rows if row.contract):
            return [], []
        listed = Message(
            "the cells name {count} ({names})", count=len(names), names=clip(", ".join(names), 200)
        )
        everyone = argument("players")
        sizes = {3, 4} if Fact.PARTNER in unseated[0].unrecorded else {3, 4, 5}
        if any(row.partner for row in unseated):
            sizes = {5}
        if self._head_count > len(names) or any(
            len(names) - len(row.sitting_out) not in sizes for row in unseated
        ):
            unread = [
                Message("{cell} is not understood", cell=quote(row.unread[0]))
                for row in rows
                if row.unread
            ]
            raise FormatError(
                Message(
                    "nothing says who played each deal: {causes}, and {listed}. Mend any "
                    "misspelt name, give them all in {everyone}, or add a column for who "
                    "sits out",
                    causes=joined(", ", (Message("no column lists the players"), *unread[:1])),
                    listed=listed,
                    everyone=everyone,
                )
            )
        note = Message(
            "No column lists the players, and {listed}. If there were more, give {everyone}.",
            listed=listed,
            everyone=everyone,
        )
        template = "{doubt}, or list everyone in {everyone}."
        doubts = (
            Message(template, doubt=each, everyone=everyone) for each in _doubts(unseated, parts)
        )
        return [note], list(map(not_understood, doubts))


def _doubts(rows: list[Row], parts: list[Part]) -> Iterator[str]:
    """Yield the signs that the names met are not those of one table."""
    named = Counter(name for row in rows for name in row.names)
    together = {frozenset((row.taker, row.partner)) for row in rows}
    for one, other in near_duplicates(named, typos_only=True):
        if frozenset((one, other)) not in together and min(named[one], named[other]) == 1:
            yield (
                Message(
                    "{one} and {other} were counted as two players, and may be one. Mend the name",
                    one=quote(one),
                    other=quote(other),
                )
            )
    each_table = ({name for row in rows_of(part.entries) for name in row.names} for part in parts)
    if all(3 <= len(names) < len(named) for names in each_table):
        yield (
            Message(
                "The tables name different players, and all were taken to have played "
                "every deal. List each table's players in a title"
            )
        )


def lists_players(line: Line) -> bool:
    """Say whether a title starts as ``Players:`` does."""
    return says(line.label.partition(":")[0], "players")


def names_a_seat(line: Line) -> re.Match[str] | None:
    """Match a title that names one player, as in ``Player 1: Ada``."""
    found = re.fullmatch(r"(\D+)\d ?[: ] ?([^:]+)", line.text[:200])
    return found if found and says(found[1], "seat") else None


def seated(entry: Row | Total, roster: tuple[str, ...]) -> Row | Total:
    """Give a deal that lists no players those of the *roster*."""
    if isinstance(entry, Total) or entry.players:
        return entry
    return attrs.evolve(entry, players=tuple(n for n in roster if n not in entry.sitting_out))
