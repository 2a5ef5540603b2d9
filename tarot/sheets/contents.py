"""What a table seems to hold, and how it was read, in words."""

from collections.abc import Iterator
from typing import Final

from tarot.errors import quote
from tarot.messages import Message, counted, joined
from tarot.sheets import cells, tables, vocabulary
from tarot.sheets.columns import Plan
from tarot.sheets.grid import Line, at_column
from tarot.sheets.players import read_name
from tarot.sheets.tables import Table
from tarot.sheets.vocabulary import INERT, Column

SAMPLE: Final = 200


def may_hold_deals(table: Table) -> bool:
    """Tell a table of deals from the other worksheets of a club: it has takers, or losses."""
    headed = {meaning for text in table.header.cells for meaning in vocabulary.meanings(text)[:1]}
    if headed & tables.OF_A_DEAL - {Column.CONTRACT} or table.turned:
        return True
    lines = table.lines[:SAMPLE]
    named = bool(headed & {Column.CONTRACT, Column.PLAYER})
    return (
        (named and bool(signed_columns(lines))) or adds_up(lines) or len(signed_columns(lines)) >= 3
    )


def holds_deals(plan: Plan) -> bool:
    """Say whether a table has deals, if it is read by this *plan*."""
    meanings = {*plan.facts.values(), *plan.misfits.values()}
    if Column.PLAYER in meanings:  # A table of standings has players and totals too.
        return bool(meanings & {Column.NUMBER, *tables.OF_A_DEAL} or plan.scores)
    return bool(plan.scores or plan.running or plan.shares or Column.CONTRACT in meanings)


def signed_columns(lines: list[Line]) -> list[int]:
    """Return the columns that have a loss in them."""
    return sorted(
        {c for line in lines for c, text in enumerate(line.cells) if cells.is_negative(text)}
    )


def adds_up(lines: list[Line]) -> bool:
    """Say whether figures often sum to zero, along the lines or down the columns."""
    signed = signed_columns(lines)
    whole = [[cells.figure(text) or 0 for text in line.cells] for line in lines]
    along = [[cells.figure(line.cell(column)) or 0 for column in signed] for line in lines]
    for runs in (whole, along, zip(*along, strict=True)):
        sums = [sum(run) for run in runs if sum(map(bool, run)) > 2]
        if 4 * sums.count(0) > len(sums):
            return True
    return False


def describe(table: Table, plan: Plan) -> Iterator[str]:
    """Yield sentences on the layout."""

    def label(column: int) -> str:
        header = table.header.cell(column) or table.header.cell(column - 1) * (
            column not in plan.facts
        )
        return quote(read_name(header)) if header else at_column(column)

    unit = Message("round") if plan.rounds else Message("deal")
    per = (
        unit if plan.column(Column.PLAYER) is None else Message("player in each {unit}", unit=unit)
    )
    place = table.place(table.header)
    if table.turned:
        count = sum(line.cells[0].isdecimal() for line in table.lines)
        rounds = (
            counted("{count:,} round", "{count:,} rounds", count)
            if plan.rounds
            else counted("{count:,} deal", "{count:,} deals", count)
        )
        yield Message(
            "The table at {place} has a line for each player, and {rounds} across.",
            place=place,
            rounds=rounds,
        )
    elif table.grid.is_json:
        yield Message("In {place} there is an entry for each {per}.", place=place, per=per)
    else:
        yield Message("The header is at {place}, over a line for each {per}.", place=place, per=per)
    if plan.rounds:
        yield Message("A round is several deals, so its scores can only be checked to sum to zero.")
    blocks = {
        Message("Each {unit}'s scores", unit=unit): plan.scores,
        Message("Running totals"): plan.running,
        Message("Shares"): plan.shares,
    }
    for what, block in blocks.items():
        if block:
            yield Message("{what}: {columns}.", what=what, columns=joined(", ", map(label, block)))
    facts = [
        Message("{column} as {meaning}", column=label(column), meaning=each)
        for column, each in plan.facts.items()
        if not table.turned or each not in INERT
    ]
    if facts:
        yield Message("Columns: {columns}.", columns=joined(", ", facts))
