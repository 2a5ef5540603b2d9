"""Step 3: decide what each column of a table holds, from its header and its cells.

A player's column holds *figures*: scores, running totals or shares.
"""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from typing import Final, NamedTuple

import attrs

from tarot.errors import FormatError, quote
from tarot.messages import Message
from tarot.sheets import words
from tarot.sheets.game import FIGURES, INERT, LOOKALIKES, ROLES, Meaning, is_card
from tarot.sheets.load import at_column, refused
from tarot.sheets.reader import Reader
from tarot.sheets.report import Remedy
from tarot.sheets.rows import Column, is_balanced, steps_of
from tarot.sheets.tables import Table, players_in, stated_columns, stem
from tarot.sheets.words import amount, is_negative, is_number, mentions, name_key, read_name, says

Block = dict[int, str | int]
"""Columns of figures. Each maps to its player's name, or to the column that has the name."""

_SAMPLE: Final = 200
_LARGEST_SHARE: Final = 4
_PER_PLAYER: Final[tuple[Meaning, ...]] = (Column.PLAYER, *ROLES, *FIGURES)


@attrs.define
class Plan:
    """What each column of a table holds."""

    facts: dict[int, Meaning] = attrs.Factory(dict)
    lookalikes: dict[int, list[Column]] = attrs.Factory(dict)
    """The columns of numbers with several possible meanings. *facts* has the likeliest."""
    scores: Block = attrs.Factory(dict)
    running: Block = attrs.Factory(dict)
    shares: Block = attrs.Factory(dict)
    label: str = ""
    """``stated`` if the figures are known to be scores or running totals; ``total`` if their
    headers say "Total", which may mean either; otherwise empty.
    """
    kitty: str = ""
    headline: dict[str, float] = attrs.Factory(dict)
    """The totals that the header has after the names, as in ``Ada (105)``."""
    unknown: list[int] = attrs.Factory(list)

    def columns(self, *meanings: Meaning) -> list[int]:
        """Return the columns that have one of these *meanings*."""
        return [column for column, each in self.facts.items() if each in meanings]

    @property
    def is_long(self) -> bool:
        """Whether each player has a line in each deal."""
        return len(self.columns(Column.PLAYER)) == 1


def plan(table: Table, reader: Reader) -> Plan | None:
    """Return the meaning of each column, or None if the table holds no deals."""
    if table.given:
        found = Plan(dict(enumerate(table.given[:-1])), scores={4: 3})
        if mentions(table.header.cells[4], "cumulative"):
            found.scores, found.running, found.label = {}, found.scores, "stated"
        elif mentions(table.header.cells[4], "total", "summary", "so-far"):
            found.label = "total"
        return found
    return _Planner(table, reader).plan()


class _Owner(NamedTuple):
    """A header, read as a player's: "Total Ada" is ``("Ada", "running", "Total")``."""

    name: str
    kind: str = ""
    word: str = ""


def _owner(header: str) -> _Owner:
    before = r"(?P<word>[^\W\d_]+)(?:[ _:]+(?:de |of |- )?(?!\()(?P<name>.+))"
    around = r"(?P<word>[^\W\d_]+) ?\((?P<name>.+)\)"
    after = r"(?P<name>[^«].*?|«.*»)[ _:(-]{1,3}(?P<word>[^\W\d_]+)\)?"
    for pattern in (before, around, after):
        match = re.fullmatch(pattern, header[:300], re.DOTALL)
        if match and (kind := words.look_up("beside_a_name", match["word"])):
            return _Owner(read_name(match["name"]), kind, match["word"])
    return _Owner(read_name(header))


class _Planner:
    """Makes a table's plan, from a sample of the filled cells of each column."""

    def __init__(self, table: Table, reader: Reader) -> None:
        self.table, self.game = table, reader.game
        header = table.header.cells
        self.lines = [
            line
            for line in table.lines[: 5 * _SAMPLE]
            if line.cells != header
            if line.filled[1:] or (not self.game.zero_sum and is_number(line.filled[0]))
            if not says(line.filled[0], "total", "not-a-deal", "players")
        ] or table.lines
        # A column that is seldom filled may have its first cell far down.
        lines = [*self.lines, *(e for e in table.lines[5 * _SAMPLE :] if e.cells != header)]
        filled = (filter(None, (line.cells[c] for line in lines)) for c in range(len(header)))
        self.cells = [list(itertools.islice(cells, _SAMPLE)) for cells in filled]
        self.stated = stated_columns(table.header, reader.hints.columns)
        self.headers = self._spread(list(header))
        self.columns = [c for c, text in enumerate(self.headers) if text or self.cells[c]]
        self.meant = [self.game.meanings(text) if text else () for text in self.headers]
        self.headline = self._headline()
        self.owners = list(map(_owner, self.headers))
        takers = (c for c in self.columns if self._may_be(c, Column.TAKER, Column.PARTNER))
        named = [text for column in takers for text in self.cells[column] if not is_number(text)]
        self.named = {*map(name_key, (*named, *reader.hints.players, *players_in(table.titles)))}
        self.seats = self._seats()
        self.long = not self.seats and self._is_long()

    def _may_be(self, column: int, *meanings: Meaning) -> bool:
        meant = (self.stated[column],) if column in self.stated else self.meant[column]
        return any(each in meanings for each in meant)

    def _signed(self, column: int) -> bool:
        return any(map(is_negative, self.cells[column]))

    def _numeric(self, column: int) -> bool:
        return any(map(is_number, self.cells[column]))

    def _spread(self, headers: list[str]) -> list[str]:
        """Copy each name to the headerless column beside it, if names are merged over two."""
        numeric = set(filter(self._numeric, range(len(headers))))
        bare = {c for c in numeric if not headers[c]}
        named = {c for c in numeric - bare if not words.meanings(headers[c])}
        for step in (-1, 1):
            paired = {c for c in bare if c + step in named}
            if len(paired) >= 3 and set(filter(self._signed, bare)) <= paired:
                return [headers[c + step * (c in paired)] for c in range(len(headers))]
        return headers

    def _headline(self) -> dict[str, float]:
        """Remove and return the totals of headers such as ``Ada (105)``, if there are three."""
        found = {c: re.fullmatch(r"(.+?) ?\((.+)\)", self.headers[c][:200]) for c in self.columns}
        numbered = {c: match for c, match in found.items() if match and is_number(match[2])}
        kept = {c: match for c, match in numbered.items() if not words.meanings(match[1])}
        if len(kept) < 3 or len({match[1] for match in kept.values()}) < len(kept):
            return {}
        for column, match in kept.items():
            self.headers[column] = match[1]
        return {read_name(match[1]): amount(match[2]) for match in kept.values()}

    def _seats(self) -> Block:
        """Pair the columns of a table that has a name and a score for each seat."""
        stems = {c: stem(self.headers[c]) for c in self.columns if c not in self.stated}
        names = [c for c in stems if says(stems[c], "seat") and not self._signed(c)]
        names += [c for c in self.stated if self.stated[c] is Column.PLAYER]
        scores = [c for c in stems if Column.SCORE in words.meanings(stems[c]) and self._numeric(c)]
        scores += [c for c in self.stated if self.stated[c] is Column.SCORE]
        paired = len(names) == len(scores) >= 3
        return dict(zip(sorted(scores), sorted(names), strict=True)) if paired else {}

    def _is_long(self) -> bool:
        """Say whether each player has a line in each deal. "Player" may also head the takers."""
        named = [c for c in self.columns if self._may_be(c, Column.PLAYER)]
        if Column.PLAYER in self.stated.values():
            return True
        if len(named) != 1 or not self._mostly(named[0], Column.PLAYER):
            return False
        everyone = set(map(name_key, self.cells[named[0]]))
        if sum(name_key(owner.name) in everyone for owner in self.owners) > 1:
            return False
        marks = ((c, each) for c in self.columns for each in ROLES if self._may_be(c, each))
        has_roles = any(self.cells[c] and self._mostly(c, each) for c, each in marks)
        numbers = (self.cells[c] for c in self.columns if self._may_be(c, Column.NUMBER))
        repeated = any(len({*cells}) < len(self.lines) / 2 for cells in numbers)
        bids = any(self.game.names_contracts(cells) for cells in self.cells)
        figures = any(self._fits_figures(c) for c in self.columns if self._may_be(c, *FIGURES))
        return has_roles or (figures and (repeated or not bids))

    def _fits_figures(self, column: int) -> bool:
        return self._signed(column) or (not self.game.zero_sum and self._numeric(column))

    def _mostly(self, column: int, meaning: Meaning) -> bool:
        """Say whether most of a column's cells fit *meaning*."""
        counts = Counter(self.cells[column])
        typical = sum(n for text, n in counts.items() if self.game.is_typical(meaning, text))
        return not counts or 2 * typical > counts.total()

    def _is_named(self, column: int) -> bool:
        """Say whether the header is a taker's, a partner's or a listed player's name."""
        header, key = self.headers[column], name_key(self.owners[column].name)
        # If a player called Deal has the column «Deal» or "Score (Deal)", the column "Deal" keeps
        # its usual meaning. So does "Card points" beside «Card».
        twins = {self.headers[c] for c in self.columns if name_key(self.owners[c].name) == key}
        plain = not self.owners[column].kind or any(map(words.is_quoted, twins))
        is_a_fact = self.meant[column] and plain and twins != {header}
        return words.is_quoted(header) or (key in self.named and not is_a_fact)

    def _fits(self, column: int, meaning: Meaning) -> bool:
        """Say whether a column's cells allow the *meaning* that its header suggests."""
        cells, meant = self.cells[column], self.meant[column]
        if meaning in _PER_PLAYER and not self.long:
            return False
        if meaning in FIGURES:
            return self._fits_figures(column)
        if meaning in INERT and meaning is not Column.ZERO_SUM and self._signed(column):
            # Negative numbers show a player's column, even under a header such as King.
            return meaning is Column.REMARK and not self._mostly(column, Column.SCORE)
        if meaning is Column.NUMBER and Column.EVENING in meant:  # "Partie" is a deal or a night.
            return (meaning,) not in self.meant and (self.long or 2 * len({*cells}) > len(cells))
        if meaning is Column.CONTRACT and cells and all(map(self.game.bonus_line, cells)):
            return False
        if meaning in (Column.TAKER, Column.PARTNER) and cells:
            owners = {name_key(owner.name) for owner in self.owners}
            if 2 * sum(name_key(text) in owners for text in cells) > len(cells):
                return True
        return self._mostly(column, meaning)

    def _meanings(self, column: int) -> list[Meaning]:
        """Return a column's meaning; several for lookalike numbers; none for a player's."""
        cells, meant = self.cells[column], self.meant[column]
        if column in self.stated:
            return [self.stated[column]]
        if column in self.seats or column in self.seats.values():
            return [Column.SCORE if column in self.seats else Column.PLAYER]
        if self._is_named(column) and (self._numeric(column) or not meant) and not self.long:
            return []  # A player, whatever else the name could mean.
        if not cells:  # An empty column still records a fact: that it never happened.
            own = [each for each in meant if each not in _PER_PLAYER]
            return [Column.PARTNER] if Column.IS_PARTNER in meant else own[:1]
        running = any(Column.RUNNING in each for each in self.meant)
        if self.long and running and says(self.headers[column], "previous"):
            return [Column.IGNORE]  # The totals before each deal add nothing to those after it.
        guesses = [*meant] or list(self._by_content(column))
        if Column.NUMBER in meant and Column.CONTRACT in self._by_content(column):
            guesses.insert(0, Column.CONTRACT)  # "Game" may be the bid.
        fitting = [meaning for meaning in guesses if self._fits(column, meaning)]
        if fitting and fitting[0] in LOOKALIKES:
            return [meaning for meaning in fitting if meaning in LOOKALIKES]
        return fitting[:1]

    def _by_content(self, column: int) -> Iterator[Column]:
        """Yield the meanings that a column's cells show, whatever its header."""
        cells, header = self.cells[column], self.headers[column]
        if self.game.names_contracts(cells):
            yield Column.CONTRACT
        if all(len(text) > 3 and words.look_up("results", text) for text in cells):
            yield Column.RESULT
        if self.owners[column].kind or mentions(header, "scoring", "fine"):
            return
        if self._numbers_the_lines(column):
            yield Column.NUMBER
        elif all(re.fullmatch(r"\d\d?[:h]\d\d(?::\d\d)?", cell) for cell in cells):
            yield Column.IGNORE
        elif all(map(is_card, cells)):
            yield Column.CALLED_CARD
        elif all(map(words.date_in, cells[:3] + cells[-1:])):
            yield Column.EVENING
        elif all(map(self._is_prose, {e.cells[column] for e in self.table.lines} - {"", header})):
            yield Column.REMARK

    def _numbers_the_lines(self, column: int) -> bool:
        """Say whether a column numbers the lines. A number may come again, or go back to 1."""
        cells = self.cells[column]
        numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 9]
        if len(numbers) < len(cells) or 2 * len(cells) <= min(len(self.lines), _SAMPLE):
            return False
        steady = numbers[0] <= 1 and all(b in (1, a, a + 1) for a, b in itertools.pairwise(numbers))
        # Under a header, a few small numbers could be a player's scores.
        sure = not self.headers[column] or max(numbers) >= min(len(numbers), 5) > 2
        return steady and sure

    def _is_prose(self, text: str) -> bool:
        """Say whether *text* is a phrase with no figure, no name and no word of the game."""
        parts = words.split(text)
        phrase = sum(len(word) > 1 for word in parts) > 1 and any(map(str.islower, text.split()))
        game_word = mentions(text, "scoring", "may-be-scoring", "who-played", "cancelled")
        has_number = any(map(is_number, parts))
        return phrase and not (game_word or has_number or name_key(text) in self.named)

    def _may_be_a_player(self, column: int) -> bool:
        header = self.headers[column]
        return bool(header) and (
            self._is_named(column)
            or (
                self._numeric(column)
                and self._mostly(column, Column.SCORE)
                and (self._signed(column) or not self.meant[column])
                and not mentions(header, "unread", "scoring")
            )
        )

    def _players(self, free: list[int], stated: list[int]) -> list[int]:
        """Return the *free* columns that are players': the set that makes the most lines add up."""
        likely = list(filter(self._may_be_a_player, free))
        names = {c: self.owners[c].name for c in likely + stated}
        counts = Counter(names.values())
        suspects = [c for c in likely if not self._is_named(c) and counts[names[c]] < 2]
        suspects = sorted((c for c in suspects if not says(names[c], "kitty")), key=self._signed)
        first = {name: c for c, name in reversed(names.items())}
        deals = [
            {name: amount(line.cells[c]) for name, c in first.items() if is_number(line.cells[c])}
            for line in self.lines[:30]
        ]
        readings = deals, list(steps_of(deals))
        fits = is_balanced if self.game.zero_sum else self.game.allows

        def lines_that_fit(without: tuple[int, ...]) -> int:
            out = {names[c] for c in without}
            kept = ([[n for k, n in e.items() if k not in out] for e in each] for each in readings)
            count = max(sum(any(each) and fits(each) for each in lines) for lines in kept)
            # A column with negative numbers is left out only if most lines then fit.
            return count if 2 * count > len(deals) or not any(map(self._signed, without)) else 0

        if lines_that_fit(()) == len(deals):
            return likely
        # Where scores need not sum to zero, only the takers' names can show who is no player.
        sizes = range(4 if self.game.zero_sum or self.named else 1)
        subsets = (each for size in sizes for each in itertools.combinations(suspects[:8], size))
        strangers = max(subsets, key=lines_that_fit)
        return [c for c in likely if c not in strangers]

    def plan(self) -> Plan | None:
        options = {column: self._meanings(column) for column in self.columns}
        kinds = (*FIGURES, Column.SHARE, Column.KITTY)
        figures = [c for c in options if options[c] and options[c][0] in kinds]
        if not (self.long or self.seats):
            players = self._players([c for c in options if not options[c]], figures)
            enough = self.stated.keys() & figures or len(players) >= self.game.fewest_columns
            figures = sorted(figures + players) if enough else []
        found = Plan(headline=self.headline)
        # Filled columns choose first, and among them those with the fewest possible meanings.
        order = sorted(options, key=lambda c: (not self.cells[c], len(options[c])))
        for column in (each for each in order if each not in figures):
            self._assign(found, column, options[column] or self._suggested(column))
        found.facts = dict(sorted(found.facts.items()))
        self._sort_figures(found, figures, options)
        valued = found.columns(Column.TAKER, *ROLES) and found.columns(*LOOKALIKES)
        if not (figures or valued or found.columns(Column.CONTRACT)):
            return None
        for column in found.unknown:
            self._refuse_if_essential(column)
        return found

    def _suggested(self, column: int) -> list[Meaning]:
        """Return the header's meaning though the cells do not fit, so that each gets an error."""
        facts: list[Meaning] = [e for e in self.meant[column] if e not in (*INERT, *_PER_PLAYER)]
        numbers = self._numeric(column) and (len(facts) > 1 or self._signed(column))
        return [] if numbers or Column.CALLED_CARD in self.meant[column][:1] else facts[:1]

    def _assign(self, found: Plan, column: int, options: list[Meaning]) -> None:
        """Give a column the first of its *options* that no other column has."""
        shared = (*INERT, *words.SEVERAL, Column.PLAYER)
        if free := [each for each in options if each in shared or each not in found.facts.values()]:
            found.facts[column] = free[0]
            if options[1:]:
                found.lookalikes[column] = list(map(Column, options))
        elif options and self.cells[column]:
            other = at_column(found.columns(options[0])[0])
            cause = Message("{other} holds the {meaning} too", other=other, meaning=options[0])
            raise self._refusal(column, cause)
        elif self.cells[column]:
            found.unknown.append(column)

    def _sort_figures(
        self, found: Plan, figures: list[int], options: dict[int, list[Meaning]]
    ) -> None:
        """Sort the players' columns into scores, running totals and shares."""
        small = list(filter(self._holds_shares, figures))
        counts = Counter(self.owners[c].name for c in figures)
        valued = len(small) == len(figures) and found.columns(*LOOKALIKES)
        paired = len(figures) > len(small) > 2
        player = found.columns(Column.PLAYER) if self.long else []
        for column in figures:
            name, kind, word = self.owners[column]
            owner = self.seats.get(column, player[0] if player else name)
            if options[column]:
                kind, word = str(options[column][0]), self.headers[column]
            elif not kind and column in small and name not in found.shares.values():
                kind = "share" if valued or (paired and counts[name] > 1) else ""
            is_pot = says(name, "kitty") and not self._is_named(column) and len(counts) > 3
            is_pot = is_pot and not self._plays(column, figures)
            found.kitty = name if is_pot or kind == "kitty" else found.kitty
            again = kind != "share" and owner in found.scores.values()
            blocks = {"share": found.shares, "running": found.running}
            block = found.running if again else blocks.get(kind, found.scores)
            if owner in block.values() or (again and not kind and len(figures) < 2 * len(counts)):
                cell = quote(self.headers[column])
                raise self._refusal(column, Message("{cell} has another column already", cell=cell))
            block[column] = owner
            if self.stated.get(column) in FIGURES or mentions(word, "cumulative"):
                found.label = "stated"
            elif kind == "running":
                found.label = found.label or "total"
        numbered = all(str(name).isdecimal() for name in found.running.values())
        if numbered and len(found.running) == len(found.scores):  # "Cumul 1" is for the first name.
            found.running = dict(zip(found.running, found.scores.values(), strict=True))
        if found.label == "total" and not found.scores:  # Settler decides what "Total" means.
            found.scores, found.running = found.running, {}

    def _plays(self, column: int, figures: list[int]) -> bool:
        """Say whether a column has a player's share in most deals: someone may be called Kitty."""
        lines = [line.cells for line in self.lines[:30] if amount(line.cells[column])]
        shaped = sum(self.game.in_shape(amount(cells[c]) for c in figures) for cells in lines)
        return 2 * shaped > max(len(lines), 2)

    def _holds_shares(self, column: int) -> bool:
        """Say whether a column's figures are too small for scores, as 2, 1 and -1 are."""
        sizes = [abs(amount(text)) for text in self.cells[column]]
        small = any(sizes) and 4 * sum(size > _LARGEST_SHARE for size in sizes) < len(sizes)
        return small and Column.SHARE in self.game.meanings("share")

    def _refuse_if_essential(self, column: int) -> None:
        """Raise for an unknown column of sides or of scores, which the totals depend on."""
        header, cells = self.headers[column], self.cells[column]
        if all(len(text) > 2 and words.look_up("sides", text) for text in cells):
            template = "{header} names a side, which may be for the points or petit au bout"
        elif not header and self._signed(column):
            template = "this column looks like a player's scores, and has no name"
        else:
            return
        raise self._refusal(column, Message(template, header=quote(header)))

    def _refusal(self, column: int, cause: str) -> FormatError:
        template = "{cause}; correct it, or say what the column holds, as in {example}"
        place, remedy = self.table.place(self.table.header, column), {column + 1: "ignore"}
        return refused(place, template, cause=cause, example=Remedy("columns", remedy))
