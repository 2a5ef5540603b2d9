"""Step 5: turn each deal into a typed row, after settling what the headers leave open.

The players' figures may be scores or running totals, and "Score" may be card points or a deal's
value. The first deals are judged under each reading. If that does not decide, the file is refused.
"""

import itertools
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Final

import attrs

from tarot.errors import FormatError, quote
from tarot.messages import Either, Message, cause_of
from tarot.sheets import game, rows, words
from tarot.sheets.columns import Plan
from tarot.sheets.game import INERT, Context, Fields, Finding, Meaning, contradict, merge, tuple_in
from tarot.sheets.lines import Entry
from tarot.sheets.load import Line, refused
from tarot.sheets.other_games import refuse_other_shapes
from tarot.sheets.reader import Reader
from tarot.sheets.report import Check, Remedy
from tarot.sheets.rows import Column, Row, Scores, change, is_balanced, mismatches
from tarot.sheets.tables import Table
from tarot.sheets.words import UnreadableError, date_in, mentions, says

_Lines = Sequence[Scores]

_SAMPLE: Final = 200
_JUDGED: Final = 20
_OVERWHELMING: Final = math.log(1000)
_WHICH: Final = Either((Remedy("running", True), Remedy("running", False)))


class Parser:
    """Reads the deals of one table, given what each column of facts holds."""

    def __init__(
        self, table: Table, plan: Plan, facts: Mapping[int, Meaning], reader: Reader
    ) -> None:
        self._table, self._plan, self._game = table, plan, reader.game
        self._facts = {c: e for c, e in facts.items() if e not in INERT or e is Column.REMARK}
        self._checks = {c: e for c, e in facts.items() if e in game.ROSTER_CHECKS}
        self._owner = plan.columns(Column.PLAYER)[0] if plan.is_long else None
        self._people, self._reader = reader.people, reader
        signed = {
            meaning
            for column, meaning in facts.items()
            if meaning in (*game.LOOKALIKES, Column.CONTRACT)
            if any(map(_has_a_minus, {line.cells[column] for line in table.lines}))
        }
        columns = {*facts.values(), *[Column.SHARE] * bool(plan.shares)}
        self._context = Context(self._people, columns, bool(plan.scores or plan.running), signed)
        self._constant = {"worksheet": table.grid.worksheet, "kitty": plan.kitty}
        self._unrecorded = self._game.unrecorded(columns)
        self._labels = plan.columns(Column.CONTRACT) + plan.columns(Column.NUMBER, Column.TAKER)
        self._counts = plan.columns(Column.OUDLERS, Column.POINTS, Column.MARGIN)
        self._read: dict[tuple[int, str, str | None], Fields] = {}
        self.unreadable: list[tuple[Line, int, str]] = []
        """Each cell that could not be read, with what was wanted there."""
        self.notes: list[str] = []

    def row(self, entry: Entry, is_round: bool = False) -> Row:
        """Return the deal of an *entry*."""
        first = entry.lines[0]
        fields: Fields = {"unrecorded": self._unrecorded}
        if self._owner is not None:
            self._read_players_lines(fields, entry.lines, self._owner)
        elif not self._read_as_a_fine(fields, first):
            for column in self._facts:
                if text := first.cells[column]:
                    cell = self._read.get((column, text, None)) or self._cell(first, column)
                    if fields.keys().isdisjoint(cell):
                        fields.update(cell)
                    else:
                        merge(fields, cell)
            for line in entry.lines[1:]:
                self._read_bonus_line(fields, line)
        if self._plan.shares:
            self._read_shares(fields, first)
        if self._plan.unknown:
            cells = ((c, line.cells[c]) for c in self._plan.unknown for line in entry.lines)
            fields["unread"] = tuple(f"{self._table.header.cells[c]}: {t}" for c, t in cells if t)
        if fields.pop("goes_through", False):  # Beside a contract, "Passe" means made.
            merge(fields, {"made" if "contract" in fields else "passed": True})
        if "partner" in fields and fields["partner"] == fields.get("taker"):
            del fields["partner"]
        if "players" in fields or "sitting_out" in fields or not self._context.scored:
            self._seat(fields, entry)
        self._game.finish(fields, self._context)
        if "remark" in fields:
            self._check_remarks(fields, entry)
        if "note" in fields:
            place = self._table.place(first)
            self.notes.append(Message("At {place}, {note}.", place=place, note=fields.pop("note")))
        if is_round and not (fields.get("is_fine") or fields.get("is_adjustment")):
            fields["is_round"] = True
        if entry.scores:
            fields["scores"] = MappingProxyType(entry.scores)
        if entry.running:
            fields["running"] = MappingProxyType(entry.running)
        fields.update(
            self._constant, line=first.number, date=entry.date, new_evening=entry.new_evening
        )
        return rows.parsed_row(fields)

    def _cell(self, line: Line, column: int, owner: str | None = None) -> Fields:
        """Read one cell. The result is cached, since most cells repeat an earlier one."""
        key = column, line.cells[column], owner
        if key not in self._read:
            try:
                if words.is_error(key[1]) and self._facts[column] is not Column.REMARK:
                    raise UnreadableError("")
                context = self._context._replace(owner=owner)
                self._read[key] = self._game.read(self._facts[column], key[1], context)
            except UnreadableError as error:
                self.unreadable.append((line, column, cause_of(error)))
        return self._read.get(key, {})

    def _read_as_a_fine(self, fields: Fields, line: Line) -> bool:
        """If the line is a fine or an adjustment, record that in *fields* and return true."""
        if not self._context.scored or any(map(line.cells.__getitem__, self._counts)):
            return False
        for column in self._labels:
            text = line.cells[column]
            if text.isdecimal() or not text or says(text, "nothing") or self._people.knows(text):
                continue
            bid = self._facts.get(column) is Column.CONTRACT
            if bid and (self._game.contract(text) or self._game.is_typical(Column.CONTRACT, text)):
                return False
            # Any other word in place of a contract is a fine: a misspelt contract has a count.
            uncounted = self._counts and bid
            if says(text, "adjustment", "settlement") or mentions(text, "fine") or uncounted:
                settles = says(text, "settlement") and not self._game.zero_sum
                fields["is_adjustment" if settles or says(text, "adjustment") else "is_fine"] = True
                remarks = (line.cells[c] for c in self._plan.columns(Column.REMARK))
                fields["remark"] = (text, *filter(None, remarks))
                return True
        return False

    def _read_players_lines(self, fields: Fields, lines: list[Line], player: int) -> None:
        owners = [self._people.find(line.cells[player]) for line in lines]
        for column, meaning in self._facts.items():
            # A cell that is the same on every player's line belongs to the deal, not to a player.
            once = len({line.cells[column] for line in lines}) == 1 < len(lines)
            owned = list(zip(lines, owners, strict=True))
            if once and meaning is not Column.ROLE:
                owned = [(lines[0], None)]
            cells = [self._cell(line, column, who) for line, who in owned if line.cells[column]]
            bids = [each for each in cells if "contract" in each]
            if bids and any("passed" in each for each in cells):  # Each player's bid is written.
                cells = [max(bids, key=lambda bid: self._game.contracts.index(bid["contract"]))]
            for each in cells:
                merge(fields, each)
        if not self._context.scored:
            merge(fields, {"players": tuple(filter(None, owners))})

    def _read_bonus_line(self, fields: Fields, line: Line) -> None:
        """Read a bonus that has a line of its own. With no name, it is the top scorer's."""
        label = next(line.cells[c] for c in self._labels if self._game.bonus_line(line.cells[c]))
        meaning = self._game.bonus_line(label) or Column.REMARK
        skipped = (Column.CONTRACT, Column.TAKER, Column.PARTNER, Column.RESULT, *game.LOOKALIKES)
        others = [c for c, each in self._facts.items() if each not in skipped and line.cells[c]]
        for column in others:
            merge(fields, self._cell(line, column))
        gains = {name: words.amount(line.cells[c]) for c, name in self._plan.scores.items()}
        named = [line.cells[c] for c in self._plan.columns(Column.TAKER) if line.cells[c]]
        who = named[0] if named else str(max(gains, key=gains.__getitem__, default=label))
        bare = words.meanings(label)[:1] == (meaning,)
        text = who if meaning in (Column.MISERE, Column.PETIT_AU_BOUT) else "yes" if bare else label
        others_unrecorded = self._game.unrecorded([meaning])
        fields["unrecorded"] = tuple({*tuple_in(fields, "unrecorded")} & {*others_unrecorded})
        try:
            if not any(self._facts[column] == meaning for column in others):
                merge(fields, self._game.read(meaning, text, self._context))
        except UnreadableError as error:
            self.unreadable.append((line, line.cells.index(label), cause_of(error)))

    def _read_shares(self, fields: Fields, line: Line) -> None:
        """Take the roles from each player's share: 2 or more for the taker, 1 for the partner."""
        cells = {str(name): line.cells[column] for column, name in self._plan.shares.items()}
        for column in self._plan.shares:
            if not self._game.is_typical(Column.SCORE, line.cells[column]) and line.cells[column]:
                self.unreadable.append((line, column, Message("a number")))
        if not (shares := {name: n for name, text in cells.items() if (n := words.amount(text))}):
            return
        taker = max(shares, key=lambda name: abs(shares[name]))
        allies = [name for name in shares if name != taker and shares[name] * shares[taker] > 0]
        defenders = {abs(n) for n in shares.values() if n * shares[taker] < 0}
        if is_balanced(shares.values()) and len(allies) < 2 and defenders == {1}:
            merge(fields, {"taker": taker, "partner": allies[0]} if allies else {"taker": taker})
        else:
            contradict(fields, Message("its shares are not those of a taker and defenders"))
        merge(fields, {"players": tuple(shares)})

    def _seat(self, fields: Fields, entry: Entry) -> None:
        """Work out who played. A dealer or a head count that does not fit is unreadable."""
        out = fields["sitting_out"] = tuple(dict.fromkeys(tuple_in(fields, "sitting_out")))
        roles = [fields[role] for role in ("taker", "partner") if role in fields]
        others = tuple_in(fields, "players")
        listed = dict.fromkeys([*roles, *others]) if others else {}
        seated = listed if len(listed) >= 3 else () if self._context.scored else entry.roster
        playing = fields["players"] = tuple(name for name in seated if name not in out)
        if absent := [name for name in roles if name in out or name not in (seated or roles)]:
            template = "{name} has a role, but was not at the table"
            contradict(fields, Message(template, name=absent[0]))
        for column, meaning in self._checks.items() if seated and seated is entry.roster else ():
            text = entry.lines[0].cells[column]
            if meaning is Column.DEALER:
                fits = self._people.knows(text) or words.is_number(text)
            else:
                fits = words.amount(text) in (len(seated), len(playing))
            if text and not fits:
                template = "consistent with the {count} known players: list them all in {example}"
                wanted = Message(template, count=len(seated), example=Remedy("players"))
                self.unreadable.append((entry.lines[0], column, wanted))

    def _check_remarks(self, fields: Fields, entry: Entry) -> None:
        """Report a remark that cancels the deal, or names a bonus or a fine that was not scored."""
        remark = fields["remark"] = "; ".join(map(str, dict.fromkeys(tuple_in(fields, "remark"))))
        all_zeros = entry.scores and not any(entry.scores.values())
        if all_zeros or any(map(fields.get, ("passed", "is_fine", "is_adjustment"))):
            return
        unscored = not self._context.scored
        counted = unscored or fields.get("points") or fields.get("told") or "margin" in fields
        bonus = counted and self._game.unrecorded_bonus(remark, fields)
        owed = any(map(str.isdecimal, remark)) and self._people.named_in(remark)
        fine = mentions(remark, "fine") and (counted or owed)
        # With no scores to compare, even a hint of a change must be reported.
        has_bonus = fields.get("handfuls") or fields.get("petit_au_bout")
        hint = owed or re.search(r"(?<!\w)[-+x] ?\d", remark) or mentions(remark, "who-played")
        hint = hint or (mentions(remark, "may-be-scoring") and not has_bonus)
        if mentions(remark, "cancelled") or bonus or fine or (hint and unscored):
            template = "the remark {remark} may affect the score, but was not counted"
            contradict(fields, Message(template, remark=quote(remark)))


def _has_a_minus(text: str) -> bool:
    return any(map(words.is_negative, (text, *text.replace(",", " ").split()[1:])))


class Settler:
    """Decides between the readings of one table, and updates its plan and entries to match."""

    def __init__(self, table: Table, plan: Plan, entries: list[Entry], reader: Reader) -> None:
        self._table, self._plan, self._entries, self._reader = table, plan, entries, reader
        self._game = reader.game
        self._deals = [entry for entry in entries if not entry.is_total][:_SAMPLE]
        self._keys = " ".join(table.header.cells[column] for column in plan.columns(*game.KEYS))
        self._has_facts = any(e not in (*INERT, Column.PLAYER) for e in plan.facts.values())

    def settle(self) -> bool:
        """Settle the figures and the lookalike columns. Return whether the lines are rounds."""
        plan = self._plan
        if not (plan.scores or plan.running):
            plan.facts |= self._by_the_facts() if plan.lookalikes else {}
            return False
        from_a_start = self._take_off_the_start()
        figures: list[Scores] = [entry.scores or entry.running for entry in self._deals]
        steps = self._steps(figures)
        readings = [[self._own(each) for each in lines] for lines in (figures, steps)]
        refuse_other_shapes(self._table.place(self._table.header), readings, self._game)
        rounds = self._are_rounds(figures, steps)
        unsure = plan.scores and plan.label != "stated"
        if unsure and (from_a_start or self._are_running(figures, steps, rounds)):
            plan.scores, plan.running = plan.running, plan.scores
            for entry in (each for each in self._entries if not each.is_total):
                entry.scores, entry.running = entry.running, entry.scores
        if not plan.scores and self._is_newest_first():
            template = "running totals must go from the first deal to the last: sort the lines"
            raise refused(self._table.place(self._table.header), template)
        template = (
            "This line was counted as a deal, but may be the sum of those above: "
            "label it Total, or number the deals."
        )
        for entry in (each for each in self._entries if each.may_be_total and plan.scores):
            self._reader.doubt(self._table.grid, entry.lines[0].number, template)
        scores = [entry.scores for entry in self._deals] if plan.scores else steps
        plan.facts |= self._by_the_scores(scores) if plan.lookalikes else {}
        return rounds

    def _is_newest_first(self) -> bool:
        ends = self._deals[0], self._deals[-1]
        for column in self._plan.columns(Column.NUMBER)[:1]:
            numbers = [words.amount(entry.lines[0].cells[column]) for entry in self._deals]
            if numbers[1:] and all(a > b > 0 for a, b in itertools.pairwise(numbers)):
                return True
        dates = [words.without_time(entry.date) for entry in ends]
        first, last = map(words.day, dates) if len({*dates} - {""}) == 2 else (None, None)
        return bool(first and last and first.year != words.NO_YEAR != last.year and first > last)

    def _own(self, scores: Scores) -> list[float]:
        """Return the players' figures, without the kitty's."""
        return [figure for name, figure in scores.items() if name != self._plan.kitty]

    def _count(self, test: Callable[[list[float]], bool], lines: _Lines) -> int:
        return sum(any(each.values()) and test(self._own(each)) for each in lines)

    def _steps(self, totals: _Lines) -> list[Scores]:
        """Return the change at each line of running *totals*, which may restart each evening."""
        steps: list[Scores] = []
        before: Scores = {}
        for entry, now in zip(self._deals, totals, strict=True):
            step, shaped = change(before, now), self._game.in_shape
            if entry.new_evening and shaped(self._own(now)) and not shaped(self._own(step)):
                step, before = dict(now), {}
            steps.append(step)
            before = {**before, **now}
        return steps

    def _take_off_the_start(self) -> bool:
        """Subtract a starting total, such as 100. Return true if that shows running totals."""
        lines = [entry.running or entry.scores for entry in self._deals]
        if len(lines) < 2 or not lines[0] or self._reader.hints.running is False:
            return False
        start = rows.tidy(sum(lines[0].values()) / len(lines[0]))
        opening = {*lines[0].values()} == {start}
        kept_up = sum(is_balanced(n - start for n in each.values()) for each in lines)
        if not self._game.zero_sum or start <= 0 or (start % 50 and not opening):
            return False
        if 4 * kept_up < 3 * len(lines):
            return False
        for figures in (entry.running or entry.scores for entry in self._entries):
            figures.update(change(dict.fromkeys(figures, start), figures))
        if opening:
            self._entries.remove(self._deals.pop(0))
        template = "Everyone starts with {start}, which the totals leave out."
        self._reader.notes.append(Message(template, start=start))
        return not self._plan.running

    def _are_rounds(self, figures: _Lines, steps: _Lines) -> bool:
        """Say whether each line is a round of several deals, or an evening, and not one deal."""
        game, keys, played = self._game, self._keys, max(self._count(any, figures), 1)
        shaped = max(self._count(game.in_shape, lines) for lines in (figures, steps))
        if self._has_facts or 2 * shaped > played or mentions(keys, "deal"):
            return False
        own_evenings = keys and all(entry.new_evening for entry in self._deals)
        seats = len(self._plan.columns(Column.PLAYER)) > 1
        if own_evenings or seats or self._table.given or mentions(keys, "round", "evening"):
            return True
        several = played > 1 or len(figures[0]) > max(game.table_sizes(True))
        unshaped = 4 * shaped <= played <= 2 * self._count(is_balanced, figures)
        return game.has_shapes and game.zero_sum and several and unshaped

    def _are_running(self, figures: list[Scores], steps: list[Scores], rounds: bool) -> bool:
        """Say whether the *figures* are running totals. The first test that decides is used."""
        if self._plan.running:  # With two sets of columns, one is the other's change.
            others: list[Scores] = [entry.running for entry in self._deals]
            return sum(map(_same, steps, others)) > sum(map(_same, self._steps(others), figures))
        if self._reader.hints.running is not None or all(map(_same, figures, steps)):
            return bool(self._reader.hints.running)
        if not (self._game.zero_sum or self._has_facts):  # Rounds may pass for deals by chance.
            rounds = rounds or mentions(self._keys, "round", "evening")
        for as_scores, as_running in self._evidence(figures, steps, rounds):
            if as_scores != as_running:
                return as_running > as_scores
        if not rounds and (self._game.has_shapes or not self._game.zero_sum):
            why = Message("add up both as each deal's scores and as running totals")
            raise self._ambiguous(why)
        in_order = figures[::-1] if self._is_newest_first() else figures
        odds = _log_odds_of_running(in_order)
        if not self._plan.label and odds <= -_OVERWHELMING:
            return False
        by_date = all(entry.new_evening and date_in(entry.date) for entry in self._deals)
        if self._plan.label or odds >= 0 or not by_date:
            raise self._ambiguous(Message("may be each line's own, or running totals"))
        # By custom, a line with a date of its own is that evening's result.
        template = (
            "Each line was taken for one evening's scores, but may be running totals: "
            "say which, with {choice}."
        )
        self._reader.doubt(self._table.grid, self._table.header.number, template, choice=_WHICH)
        return False

    def _evidence(self, own: _Lines, steps: _Lines, rounds: bool) -> Iterator[list[int]]:
        """Yield how well the figures do as scores and as running totals, best test first."""
        game, readings = self._game, (own, steps)
        if (last := self._entries[-1]).is_total:
            lines = [entry.scores for entry in self._entries if not entry.is_total]
            latest = {name: figure for each in lines for name, figure in each.items()}
            slips = [len(mismatches(each, last.scores)) for each in (rows.summed(lines), latest)]
            yield [not count for count in slips]
            yield [2 * count < len(last.scores) for count in slips]
        # A passed deal fits either reading.
        shaped = [self._count(game.in_shape, e) + len(e) - self._count(any, e) for e in readings]
        if game.has_shapes and not rounds and 2 * max(shaped) > len(own) >= 2 * min(shaped):
            yield shaped
        findings = [[] if rounds else self._judged(self._plan.facts, lines) for lines in readings]
        yield [sum(map(_is_exact, each)) for each in findings]
        if game.has_shapes and not rounds and 2 * max(shaped) > len(own):
            yield shaped
        titles = [self._table.grid.worksheet, *(line.text for line in self._table.titles)]
        yield [False, any(mentions(title, "cumulative") for title in titles)]
        if rounds and not game.zero_sum:
            return  # Any figures could be a round's.
        fits = is_balanced if rounds else game.allows
        fitting = [sum(fits(list(each.values())) for each in lines) for lines in readings]
        if game.zero_sum and not game.has_shapes and 0 < fitting[1] - fitting[0] < 3:
            return  # One or two figures out of range may be slips, and prove nothing.
        yield fitting
        faults = [sum(finding.wrong for finding in each) for each in findings]
        yield [-count for count in faults]
        yield [faults[0] > 0, False]  # The report will not be clean in either reading.

    def _ambiguous(self, why: str) -> FormatError:
        self._reader.refuse_unreadable()
        template = "the players' figures {why}: say which, with {choice}"
        return refused(self._table.place(self._table.header), template, why=why, choice=_WHICH)

    def _judged(self, facts: dict[int, Meaning], scores: _Lines) -> list[Finding]:
        """Judge the first deals as if the columns held these *facts*."""
        parser = Parser(self._table, self._plan, facts, self._reader)
        deals = [parser.row(entry) for entry in self._deals[:_JUDGED]]
        game = attrs.evolve(self._game, roster=self._reader.people.names)
        findings: list[Finding] = []
        for row, found in zip(deals, scores, strict=False):
            other = row.is_fine or row.is_adjustment or row.passed or found.get(row.kitty)
            if not other and (row.contract or row.taker or row.told or any(found.values())):
                carry = findings[-1].carry if findings else None
                own = {name: figure for name, figure in found.items() if name != row.kitty}
                findings.append(game.judge(row, own, carry))
        return [] if parser.unreadable and self._plan.lookalikes else findings

    def _choices(self, options: dict[int, list[Column]]) -> Iterator[dict[int, Meaning]]:
        """Yield each way to give the columns different meanings, likeliest first."""
        taken = [each for column, each in self._plan.facts.items() if column not in options]
        for choice in itertools.islice(itertools.product(*options.values()), 200):
            if len({*choice}) == len(choice) and not any(each in taken for each in choice):
                yield dict(zip(options, choice, strict=True))

    def _by_the_scores(self, scores: _Lines) -> dict[int, Meaning]:
        """Give the lookalike columns the meanings that agree best with the *scores*.

        A number that equals a player's score is a value. Others must make most deals exact.
        """
        options = dict(self._plan.lookalikes)
        sizes = [[abs(n) for n in each.values() if n] or [0] for each in scores]
        for column, meanings in options.items():
            cells = [abs(words.amount(entry.lines[0].cells[column])) for entry in self._deals]
            for meaning, pick in ((Column.TAKER_SCORE, max), (Column.VALUE, min)):
                agree = [n == pick(each) for n, each in zip(cells, sizes, strict=True) if n]
                if meaning in meanings and 2 * sum(agree) > len(agree):
                    options[column] = [meaning]
        choices = list(self._choices(options))
        for choice in choices if choices[1:] else ():
            findings = self._judged(self._plan.facts | choice, scores)
            exact = (_is_exact(e) and not self._game.contradictions(e) for e in findings)
            if 2 * sum(exact) > len(findings):
                return choice
        return choices[0] if choices else {}

    def _by_the_facts(self) -> dict[int, Meaning]:
        """With no scores, choose the only meanings under which the deals are possible."""
        column, *more = self._plan.lookalikes
        header, lowest = self._table.header.cells[column], self._game.contracts[0]
        sound: list[dict[int, Meaning]] = []
        results: list[list[Scores]] = []
        for choice in self._choices(self._plan.lookalikes):
            findings = self._judged(self._plan.facts | choice, [{}] * _JUDGED)
            faults = sum(each.wrong or bool(self._game.contradictions(each)) for each in findings)
            if sound and Column.POINTS in sound[0].values():
                # Card points are the usual reading, and often equal a possible value of a petite.
                higher = sum(each.row.contract != lowest for each in findings)
                by_chance = mentions(header, "ranking-points") and higher < 3
                if more or faults or by_chance or choice[column] not in game.VALUES:
                    continue
            scores = [each.scores for each in findings]
            if 4 * faults < len(findings) and scores not in results:
                results.append(scores)
                sound.append(choice)
        if sound[1:]:
            remedies = Either(Remedy("columns", {header: str(each[column])}) for each in sound[:2])
            template = "{header} can be read in two ways, and no scores tell which: give {example}"
            place = self._table.place(self._table.header, column)
            raise refused(place, template, header=quote(header), example=remedies)
        return sound[0] if sound else {}


def _is_exact(finding: Finding) -> bool:
    return finding.check is Check.EXACT and not finding.wrong


def _same(one: Scores, other: Scores) -> bool:
    return all(one.get(name, 0) == other.get(name, 0) for name in {*one, *other})


def _log_odds_of_running(lines: _Lines) -> float:
    """Return the log odds that *lines* are sums of independent draws, and not the draws.

    For normal draws, odds = (sum of squared figures / sum of squared steps) ^ (n / 2).
    """
    readings = lines, list(rows.steps_of(lines))
    own, steps = (sum(n * n for line in each for n in line.values()) + 1 for each in readings)
    return sum(len(each) - 1 for each in lines) / 2 * math.log(own / steps)
