"""Saying how a table was read, and what of it was left out."""

from collections.abc import Iterator
from typing import Final

from tarot.errors import quote
from tarot.sheets.layout.plans import Plan
from tarot.sheets.layout.tables import Table
from tarot.sheets.layout.vocabulary import Column
from tarot.sheets.reading.grid import Line, letters

_MOST_LISTED: Final = 5


def describe(table: Table, plan: Plan) -> Iterator[str]:
    """Yield sentences on the layout."""

    def label(column: int) -> str:
        header = table.header.cell(column)
        return quote(header) if header else f"column {letters(column)}"

    per = "player in each deal" if Column.PLAYER in plan.facts.values() else "deal"
    yield f"The header is at {table.grid.place(table.header.number)}, over a line for each {per}."
    for what, block in (("Each deal's scores", plan.scores), ("Running totals", plan.running)):
        if block:
            yield f"{what}: {', '.join(map(label, block))}."
    if plan.facts:
        yield f"Columns: {', '.join(f'{label(c)} as {each}' for c, each in plan.facts.items())}."


def omissions(table: Table, plan: Plan, skipped: list[Line]) -> Iterator[str]:
    """Yield a sentence for each column and line that was not used."""
    for column in plan.unknown:
        example = next(filter(None, (line.cell(column) for line in table.lines)), "")
        named = f" ({quote(header)})" if (header := table.header.cell(column)) else ""
        yield (
            f"Not used: {table.grid.place(column=column)}{named}, which "
            f"{f'holds {quote(example)}' if example else 'is empty'}. "
            "If it bears on the score, say what it is with --column."
        )
    skipped = [line for line in table.titles if sum(map(bool, line.cells)) > 2] + skipped
    for line in skipped[:_MOST_LISTED]:
        text = " ".join(filter(None, line.cells))
        yield f"Not read as a deal: {table.grid.place(line.number)}, {quote(text)}."
    if len(skipped) > _MOST_LISTED:
        yield f"Not read as deals: {len(skipped) - _MOST_LISTED:,} more such lines."
