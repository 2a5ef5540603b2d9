"""The ways to read a table: a meaning for each column, judged by its header and its cells."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from tarot.errors import FormatError, quote
from tarot.messages import Message
from tarot.sheets import cells, vocabulary
from tarot.sheets.grid import Line, letters
from tarot.sheets.players import name_key, read_name
from tarot.sheets.settings import Stated, argument
from tarot.sheets.tables import Table, stated_columns
from tarot.sheets.vocabulary import (
    BONUSES,
    FIGURES,
    INERT,
    LOOKALIKES,
    PER_PLAYER,
    SEVERAL,
    Column,
    meanings,
    says,
    squash,
)

_SAMPLE: Final = 300
_MOST_PLANS: Final = 24
_MOST_TRIED: Final = 4096
_LARGEST_SHARE: Final = 4


class Plan(NamedTuple):
    """One way to read a table."""

    facts: dict[int, Column]
    scores: dict[int, str]
    """The player of each column of scores; empty where each line names its player."""
    running: dict[int, str]
    shares: dict[int, str]
    labelled: bool
    """Whether the headers, or the caller, said which figures are running totals."""
    unknown: tuple[int, ...]
    """The filled columns that were not understood."""
    misfits: dict[int, Column]
    """The columns whose cells are not what their headers suggest."""
    rounds: bool = False
    """Whether each line is several deals."""

    def swapped(self) -> "Plan":
        """Return the plan with scores and running totals the other way round."""
        return self._replace(scores=self.running, running=self.scores)

    def column(self, meaning: Column) -> int | None:
        """Return the first column that has this *meaning*."""
        return next((column for column, each in self.facts.items() if each is meaning), None)


def plans(table: Table, stated: Stated, players: Iterable[str]) -> list[Plan]:
    """Return the ways to read *table*, likeliest first. Lookalike columns make several."""
    survey = _Survey(table, stated, players)
    options = {column: survey.meanings(column) for column in survey.columns}
    figures = _figures(survey, options)
    shares = _shares(survey, figures, options)
    scores, running, labelled = _split(survey, [c for c in figures if c not in shares])
    left = [c for c in options if not options[c] and c not in figures and survey.cells[c]]
    misfits = {c: meaning for c in left if (meaning := survey.suggested(c))}
    options |= {c: [Column.REMARK] for c in left if c not in misfits and survey.holds_remarks(c)}
    unknown = tuple(c for c in left if c not in misfits and not options[c])
    for column in unknown:
        survey.refuse_if_it_bears(column)
    plan = Plan({}, scores, running, shares, labelled, unknown, misfits)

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
            found.setdefault(filled, plan._replace(facts=facts))
    if not found:
        one, other, *_ = (column for column in facts if facts[column] is twice[0])
        raise FormatError(
            Message(
                "columns {one} and {other} both hold the {meaning}: say which to use, "
                "as in {example}",
                one=letters(one),
                other=letters(other),
                meaning=twice[0],
                example=argument("columns", {other + 1: "ignore"}),
            ),
            table.place(table.header),
        )
    return list(found.values())[:_MOST_PLANS]


class _Survey:
    """The first filled cells of each column."""

    def __init__(self, table: Table, stated: Stated, players: Iterable[str]) -> None:
        self.table = table
        self.lines = [line for line in table.lines if self._may_be_a_deal(line)] or table.lines
        width = max(len(line.cells) for line in (table.header, *table.lines))
        self.cells = [
            list(itertools.islice(filter(None, (line.cell(c) for line in self.lines)), _SAMPLE))
            for c in range(width)
        ]
        header = table.header.cells + ("",) * (width - len(table.header.cells))
        self.stated = {} if table.turned else stated_columns(Line(0, header), stated)
        self.headers = self._spread(list(header))
        self.columns = [c for c in range(width) if self.cells[c] or self.headers[c]]
        self._owners = {name_key(self.owner(column)[0]) for column in self.columns}
        self._owners.update(map(name_key, players))
        self._named = {
            name_key(cell)
            for column in self.columns
            if {Column.TAKER, Column.PARTNER} & {*self.possible(column), self.stated.get(column)}
            for cell in set(self.cells[column])
        }
        self.per_player = Column.PLAYER in self.stated.values() or self._has_a_player_column()

    def _may_be_a_deal(self, line: Line) -> bool:
        filled = [cell for cell in line.cells if cell]
        summary = any(says(cell, "total", "not-a-deal") for cell in filled[:2])
        summary = summary and not any(squash(cell) in vocabulary.CONTRACTS for cell in filled)
        return len(filled) > 1 and not summary and line.cells != self.table.header.cells

    def _spread(self, headers: list[str]) -> list[str]:
        """Give a name that is merged over two columns to both, where all the names are."""
        numeric = {c for c, texts in enumerate(self.cells) if any(map(cells.is_number, texts))}
        bare = {c for c in numeric if not headers[c]}
        signed = set(filter(self.has_negatives, bare))
        named = {c for c in numeric - bare if not meanings(headers[c])}
        for step in (-1, 1):
            paired = {c for c in bare if c + step in named}
            if len(paired) >= 3 and signed and signed <= paired:
                return [headers[c + step * (c in paired)] for c in range(len(headers))]
        return headers

    def possible(self, column: int) -> tuple[Column, ...]:
        """Return what the column's header may mean."""
        return meanings(self.headers[column])

    def _has_a_player_column(self) -> bool:
        named = [c for c in self.columns if Column.PLAYER in self.possible(c)]
        if len(named) != 1 or not self._mostly(named[0], Column.PLAYER):
            return False
        # Under "Player" may also stand the taker, in a sheet with a line for each deal.
        everyone = set(map(name_key, self.cells[named[0]]))
        if sum(name_key(self.owner(column)[0]) in everyone for column in self.columns) > 1:
            return False
        return any(
            {Column.ROLE, Column.IS_TAKER} & {*self.possible(column)}
            or (
                {*self.possible(column), self.stated.get(column)} & {*FIGURES}
                and self.has_negatives(column)
            )
            for column in self.columns
        )

    def has_negatives(self, column: int) -> bool:
        """Say whether some cell is a negative number."""
        return any(map(cells.is_negative, self.cells[column]))

    def is_named(self, column: int) -> bool:
        """Say whether the header is a member's name, or also some taker's or partner's."""
        if self.table.turned and column in self.table.turned.members:
            return True
        key = name_key(self.owner(column)[0])
        # A player called Deal has "Score (Deal)", and the deals still have their numbers.
        claimed = (self.possible(column) and not self.headers[column].endswith(")")) and any(
            name_key(self.owner(other)[0]) == key and self.headers[other] != self.headers[column]
            for other in self.columns
        )
        return key in self._named and not claimed

    def owner(self, column: int) -> tuple[str, Column | None]:
        """Return the player whom a header names, and what it says of the figures."""
        header = self.headers[column]
        first = re.fullmatch(
            r"(?s)([^\W\d_]+)(?:[ _:]+(?:de |of |- )?(?!\()(.+)| ?\((.+)\))", header
        )
        if first and (kind := vocabulary.BESIDE_A_NAME.get(squash(first[1]))):
            return read_name(first[2] or first[3]), kind
        last = re.fullmatch(r"(?s)(.*[^ _:(-])[ _:(-]{1,3}([^\W\d_]+)\)?", header[:200])
        kind = last and vocabulary.BESIDE_A_NAME.get(squash(last[2]))
        if last and kind and not vocabulary.is_quoted(header):
            return read_name(last[1]), kind
        return read_name(header), None

    def holds_scores(self, column: int) -> bool:
        """Say whether a column could be a player's."""
        sample = self.cells[column]
        if all(len(c) == 1 and not c.isdecimal() for c in sample) and not self.is_named(column):
            return False  # A cross may say that someone sat out, but is likelier a tick.
        readable = sum(cells.is_number(c) or cells.is_typical(Column.SCORE, c) for c in sample)
        return 2 * readable > len(sample) or (bool(readable) and self.is_named(column))

    def is_a_name(self, column: int) -> bool:
        """Say whether the header can only be a player's, even over an empty column."""
        header = self.headers[column]
        absent = all(
            cells.figure(c) is None and cells.is_typical(Column.SCORE, c)
            for c in self.cells[column]
        )
        return vocabulary.is_quoted(header) and absent

    def holds_shares(self, column: int) -> bool:
        """Say whether a column's figures are as small as the shares 2, 1 and -1."""
        figures = [cells.figure(text) or 0 for text in self.cells[column]]
        return any(figures) and 4 * sum(abs(f) > _LARGEST_SHARE for f in figures) < len(figures)

    def holds_remarks(self, column: int) -> bool:
        """Say whether a column with an unknown header is free text, with no word of the game."""
        if vocabulary.mentions(self.headers[column], "scoring"):
            return False
        known = self._named | self._owners
        texts = {line.cell(column) for line in self.lines} - {""}
        return all(cells.is_prose(text) and name_key(text) not in known for text in texts)

    def _mostly(self, column: int, meaning: Column) -> bool:
        sample = self.cells[column]
        names = self._owners if cells.holds_names(meaning) else ()
        typical = sum(name_key(c) in names or cells.is_typical(meaning, c) for c in sample)
        return not sample or 2 * typical > len(sample)

    def _fits(self, column: int, meaning: Column) -> bool:
        sample, possible = self.cells[column], self.possible(column)
        if meaning in PER_PLAYER and not self.per_player:
            return False
        if meaning in FIGURES and not self.has_negatives(column):
            return False
        if meaning in INERT and meaning is not Column.ZERO_SUM and self.has_negatives(column):
            # A player whose name is King, say.
            return meaning is Column.REMARK and not self.holds_scores(column)
        if meaning is Column.NUMBER and Column.EVENING in possible:  # "Partie" may be either.
            numbers = (meanings(text) == (meaning,) for text in self.headers)
            return not any(numbers) and (self.per_player or len(set(sample)) * 2 > len(sample))
        if meaning is Column.CONTRACT and sample and all(map(cells.bonus, sample)):
            return False
        if meaning is Column.PARTNER and possible[0] is Column.CALLED_CARD:
            takers = (self.cells[c] for c in self.columns if Column.TAKER in self.possible(c))
            known = self._owners.union(*(map(name_key, each) for each in takers))
            return 2 * sum(name_key(text) in known for text in sample) >= len(sample)
        if meaning in BONUSES and len(possible) == 1 and not any(map(cells.is_number, sample)):
            return True  # Its cells may be names, which only the whole sheet can tell.
        return self._mostly(column, meaning)

    def meanings(self, column: int) -> list[Column]:
        """Return what the column may hold; several only for numbers that look alike."""
        if column in self.stated:
            return [self.stated[column]]
        sample, possible = self.cells[column], self.possible(column)
        if self.is_named(column) and any(map(cells.is_number, sample)):
            return []  # A player, whatever else the name could mean.
        guesses = list(possible)
        if sample and not vocabulary.is_quoted(self.headers[column]):
            told = list(_by_content(sample, min(len(self.lines), _SAMPLE)))
            if not possible and not says(self.headers[column], "unread"):
                bears = self.owner(column)[1] or vocabulary.mentions(
                    self.headers[column], "scoring"
                )
                guesses = [each for each in told if not (bears and each in INERT)]
            elif Column.CONTRACT in told and Column.NUMBER in possible:  # "Game" may be the bid.
                guesses.insert(0, Column.CONTRACT)
        fitting = [meaning for meaning in guesses if self._fits(column, meaning)]
        if fitting and not sample:  # An empty column says that the thing never happened.
            telling = [each for each in fitting if each is not Column.CALLED_CARD]
            return (
                [*telling[-1:], Column.IGNORE]
                if Column.PARTNER in fitting
                else [fitting[0], Column.IGNORE]
            )
        if fitting and fitting[0] in LOOKALIKES:
            return [meaning for meaning in fitting if meaning in LOOKALIKES]
        return fitting[:1]

    def suggested(self, column: int) -> Column | None:
        """Return the fact that a header plainly names, though the cells do not bear it out."""
        possible = self.possible(column)
        if possible[:1] == (Column.CALLED_CARD,):
            return None
        return next((each for each in possible if each not in INERT + PER_PLAYER), None)

    def refuse_if_it_bears(self, column: int) -> None:
        """Raise for an unknown column without which the totals would be meaningless."""
        header, sample = self.headers[column], self.cells[column]
        if all(len(c) > 2 and squash(c) in vocabulary.SIDES for c in sample):
            cause = Message(
                "{header} names a side, which may be for the points or petit au bout",
                header=quote(header),
            )
        elif not header and self.has_negatives(column):
            cause = Message("this column looks like a player's scores, and has no name")
        else:
            return
        raise FormatError(
            Message(
                "{cause}; correct it, or say what the column holds, as in {example}",
                cause=cause,
                example=argument("columns", {header or column + 1: "ignore"}),
            ),
            self.table.place(self.table.header, column),
        )


def _by_content(sample: list[str], lines: int) -> Iterator[Column]:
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
        counts_on = 2 * steps >= len(numbers) - 1 and max(numbers) > (lines > 2)
        if numbers[0] <= 1 and counts_on and 2 * len(numbers) > lines:
            yield Column.NUMBER
    if all(vocabulary.date_in(cell) and len(cell) < 40 for cell in sample):
        yield Column.EVENING
    if all(re.fullmatch(r"\d\d?[:h]\d\d(?::\d\d)?", cell) for cell in sample):
        yield Column.IGNORE
    if not any(map(cells.is_number, sample)) and all(map(cells.is_card, set(sample))):
        yield Column.CALLED_CARD


def _figures(survey: _Survey, options: dict[int, list[Column]]) -> list[int]:
    """Return the columns of players' figures."""
    kinds = (*FIGURES, Column.SHARE)
    sure = [column for column, each in options.items() if each and each[0] in kinds]
    if survey.per_player:
        return sure
    likely = [
        column
        for column, each in options.items()
        if not each
        and survey.headers[column]
        and (survey.holds_scores(column) or survey.is_a_name(column))
    ]
    owners = Counter(survey.owner(column)[0] for column in likely)
    doubtful = [
        c
        for c in likely
        if not (
            survey.holds_shares(c) and (survey.has_negatives(c) or owners[survey.owner(c)[0]] > 1)
        )
    ]
    strangers = _strangers(survey, doubtful, sure)
    figures = sorted(sure + [column for column in likely if column not in strangers])
    return figures if sure or len(figures) >= 3 else []


def _shares(
    survey: _Survey, figures: list[int], options: dict[int, list[Column]]
) -> dict[int, str]:
    """Return the columns of shares: small figures, beside the players' scores or a deal's value."""
    small = [column for column in figures if survey.holds_shares(column)]
    owners = Counter(survey.owner(column)[0] for column in figures)
    valued = len(small) == len(figures) and any(
        {*each} & {*LOOKALIKES} for each in options.values()
    )
    shares: dict[int, str] = {}
    for column in figures:
        name, kind = survey.owner(column)
        paired = owners[name] > 1 and name not in shares.values() and len(figures) > len(small) > 2
        guessed = kind is None and column in small and (valued or paired)
        if survey.stated.get(column, Column.SHARE if guessed else kind) is Column.SHARE:
            shares[column] = name
    return shares


def _strangers(survey: _Survey, likely: list[int], sure: list[int]) -> tuple[int, ...]:
    """Return the columns of numbers that are nobody's: those without which deals sum to zero."""
    owners = Counter(survey.owner(column)[0] for column in likely + sure)
    twice = {
        c
        for c in likely
        if owners[survey.owner(c)[0]] > 1
        and (survey.has_negatives(c) or survey.owner(c)[1] is Column.RUNNING)
    }
    unnamed = (c for c in likely if not survey.is_named(c) and c not in twice)
    plain = (c for c in unnamed if not vocabulary.is_quoted(survey.headers[c]))
    suspects = sorted(plain, key=survey.has_negatives)[:8]
    deals = [
        {
            column: figure
            for column in likely + sure
            if (figure := cells.figure(line.cell(column))) is not None
        }
        for line in survey.lines[:60]
    ]

    # If the figures are running totals, it is their steps that sum to zero.
    steps = []
    before: dict[int, float] = dict.fromkeys(likely + sure, 0)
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


def _split(survey: _Survey, figures: list[int]) -> tuple[dict[int, str], dict[int, str], bool]:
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
        Message(
            "{cell} has another column already: give each player a name of their "
            "own, or use {example}",
            cell=quote(table.header.cell(column)),
            example=argument("columns", {column + 1: "ignore"}),
        ),
        table.place(table.header, column),
    )
