"""The ways to read a table: a meaning for each column, and whose figures are where."""

import itertools
from collections import Counter
from typing import Final, NamedTuple

from tarot.errors import FormatError, quote
from tarot.sheets.layout import cells
from tarot.sheets.layout.survey import Stated, Survey
from tarot.sheets.layout.tables import Table
from tarot.sheets.layout.vocabulary import FIGURES, INERT, SEVERAL, Column
from tarot.sheets.reading.grid import letters

_MOST_PLANS: Final = 24
_MOST_TRIED: Final = 4096


class Plan(NamedTuple):
    """One way to read a table."""

    facts: dict[int, Column]
    scores: dict[int, str]
    """The player of each column of scores; empty where each line names its player."""
    running: dict[int, str]
    labelled: bool
    """Whether the headers, or the caller, said which figures are running totals."""
    unknown: tuple[int, ...]

    def swapped(self) -> "Plan":
        """Return the plan with scores and running totals the other way round."""
        return self._replace(scores=self.running, running=self.scores)


def plans(table: Table, stated: Stated) -> list[Plan]:
    """Return the ways to read *table*, likeliest first. Lookalike columns make several."""
    survey = Survey(table, stated)
    options = {column: survey.meanings(column) for column in survey.columns}
    figures = _figures(survey, options)
    unknown = tuple(column for column in options if not options[column] and column not in figures)
    for column in unknown:
        survey.refuse_if_it_bears(column)
    scores, running, labelled = _split(survey, figures)

    # A filled column has first choice, and then the one with the fewest meanings.
    order = [column for column in options if options[column] and column not in figures]
    order.sort(key=lambda column: (not survey.cells[column], len(options[column])))
    found: dict[object, Plan] = {}
    for choice in itertools.islice(
        itertools.product(*map(options.__getitem__, order)), _MOST_TRIED
    ):
        counts = Counter(meaning for meaning in choice if meaning not in INERT + SEVERAL)
        facts = dict(sorted(zip(order, choice, strict=True)))
        if not (twice := [meaning for meaning, count in counts.items() if count > 1]):
            filled = tuple(facts[column] for column in facts if survey.cells[column])
            found.setdefault(filled, Plan(facts, scores, running, labelled, unknown))
    if not found:
        one, other, *_ = (column for column in facts if facts[column] is twice[0])
        raise FormatError(
            f"columns {letters(one)} and {letters(other)} both hold the {twice[0]}: "
            f"say which to use, as in --column {other + 1}=ignore",
            table.grid.place(table.header.number),
        )
    return list(found.values())[:_MOST_PLANS]


def _figures(survey: Survey, options: dict[int, list[Column]]) -> list[int]:
    """Return the columns of players' figures."""
    sure = [column for column, each in options.items() if each and each[0] in FIGURES]
    if survey.per_player:
        return sure
    likely = [
        column
        for column, each in options.items()
        if not each and survey.table.header.cell(column) and survey.holds_scores(column)
    ]
    strangers = _strangers(survey, likely, sure)
    figures = sorted(sure + [column for column in likely if column not in strangers])
    return figures if sure or len(figures) >= 3 else []


def _strangers(survey: Survey, likely: list[int], sure: list[int]) -> tuple[int, ...]:
    """Return the columns of numbers that are nobody's: those without which deals sum to zero."""
    suspects = sorted((c for c in likely if not survey.is_named(c)), key=survey.has_negatives)[:8]
    deals = [
        {
            column: figure
            for column in likely + sure
            if cells.is_typical(Column.SCORE, text := line.cell(column))
            and (figure := cells.READERS[Column.SCORE](text)) is not None
        }
        for line in survey.lines[:60]
    ]

    # If the figures are running totals, it is their steps that sum to zero.
    steps, before = [], dict.fromkeys(likely + sure, 0)
    for deal in deals:
        steps.append({column: total - before[column] for column, total in deal.items()})
        before |= deal

    def balanced(left_out: tuple[int, ...]) -> int:
        counts = [0, 0]
        for index, lines in enumerate((deals, steps)):
            kept = ([figure for c, figure in line.items() if c not in left_out] for line in lines)
            counts[index] = sum(any(figures) and not sum(figures) for figures in kept)
        # Only a clear case unseats a column with losses in it.
        return max(counts) * (2 * max(counts) > len(deals) or not signed.intersection(left_out))

    signed = set(filter(survey.has_negatives, suspects))
    subsets = (each for size in range(4) for each in itertools.combinations(suspects, size))
    return max(subsets, key=balanced)


def _split(survey: Survey, figures: list[int]) -> tuple[dict[int, str], dict[int, str], bool]:
    """Sort the players' columns into scores and running totals. A name may have one of each."""
    scores: dict[int, str] = {}
    running: dict[int, str] = {}
    labelled = False
    for column in figures:
        name, kind = ("", survey.meanings(column)[0]) if survey.per_player else survey.owner(column)
        kind = survey.stated.get(column, kind)
        labelled = labelled or kind is Column.RUNNING or column in survey.stated
        block = running if kind is Column.RUNNING or name in scores.values() else scores
        if name in block.values():
            raise _twice(survey.table, column)
        block[column] = name
    if running and scores and len(scores) != len(running) and not labelled:
        raise _twice(survey.table, next(iter(running)))
    return scores, running, labelled


def _twice(table: Table, column: int) -> FormatError:
    return FormatError(
        f"{quote(table.header.cell(column))} has another column already: "
        f"give each player a name of their own, or use --column {column + 1}=ignore",
        table.grid.place(table.header.number, column),
    )
