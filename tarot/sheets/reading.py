"""The pipeline from grids to a sheet: each table goes once through each step."""

import re
from collections.abc import Iterator
from typing import Any, Final

from tarot import variants
from tarot._support import files, json_data
from tarot._support.documents import read_value
from tarot.errors import FormatError, clip, quote
from tarot.games.french import Options
from tarot.messages import Message, joined
from tarot.sheets import columns, copies, lines, settling, tables, words
from tarot.sheets.account import Account, Hints
from tarot.sheets.columns import Plan
from tarot.sheets.copies import Part
from tarot.sheets.game import INERT
from tarot.sheets.ledger import game_for
from tarot.sheets.load import Grid, at_column, refused
from tarot.sheets.parsing import Parser
from tarot.sheets.players import People
from tarot.sheets.report import AnyRules, Remedy, Sheet
from tarot.sheets.rows import Column, Row, Total, house_rules, moved, summed
from tarot.sheets.tables import Table

_MOST_UNKNOWN_KEYS: Final = 2


class NoSheetError(FormatError):
    """Nothing in a file looks like scores."""


class WherePresent(dict[str | int, str]):
    """Columns that are stated for several files, of which some may lack them."""


def recognise(
    grids: list[Grid], kind: str, rules: AnyRules | None, people: People, hints: Hints
) -> Sheet:
    """Read every table in *grids*; *kind* says what they came from."""
    shown = [grid for grid in grids if grid.lines and not grid.left_out]
    rules, titled = _rules(shown, rules)
    game = game_for(rules)
    hints = hints._replace(columns={key: game.stated(each) for key, each in hints.columns.items()})
    account = Account(game, people, hints)
    account.reading += [kind, *titled]
    account.unused_grids += (grid for grid in grids if grid.lines and grid.left_out)
    found = []
    for grid in shown:
        found += (own := tables.find(grid, account.game, hints.columns))
        account.unused_grids += [] if own else [grid]
    _check_stated(found, hints)
    parts = [part for table in found if (part := _read(table, account, alone=not found[1:]))]
    account.refuse_unreadable()
    if not parts:
        raise _nothing_found(account)
    entries = copies.assembled(parts, account) if parts[1:] else parts[0].entries
    account.close()
    kitties = {row.kitty for part in parts for row in part.rows[:1]}
    return Sheet(
        rows=tuple(entries),
        players=tuple(name for name in people.names if name not in kitties),
        rules=rules,
        reading=tuple(dict.fromkeys(account.reading)),
        notes=tuple(dict.fromkeys(account.notes)),
        problems=tuple(dict.fromkeys(account.problems)),
    )


def _rules(grids: list[Grid], given: AnyRules | None) -> tuple[AnyRules, list[str]]:
    """Return the rules *given*, or those of titles such as ``Variant: cego``, with those titles."""
    rules: Any = given
    titled: list[str] = []
    for grid, line in [(each, top) for each in grids for top in each.lines[:4]]:
        label, _, text = line.text.partition(":")
        pairs = re.findall(r"(\w+)=(\S+)", text[:2000])
        if words.says(label, "game") and (name := text.strip()) in variants.names():
            rules = rules or variants.get(name)
            if not isinstance(variants.get(name), type(rules)) and not (
                isinstance(rules, Options) and name.startswith("french")
            ):
                raise settling.other_game(Table(grid, [], line, []), [name])
        elif given is None and pairs and words.says(label, "rules"):
            with json_data.at(grid.place(line.number)):
                options = {key.lower(): read_value(each.replace("/", " ")) for key, each in pairs}
                french = rules is None or isinstance(rules, Options)
                rules = house_rules(**options) if french else variants.configure(rules, options)
        else:
            continue
        titled.append(Message("From a title: {text}.", text=clip(line.text, 2000)))
    return rules or house_rules(), titled


def _check_stated(found: list[Table], hints: Hints) -> None:
    cells = [line.cells for table in found for line in table.grid.lines[:60]]
    known = {*map(words.squash, (text for each in cells for text in each))}
    known |= {words.squash(text) for table in found for text in table.header.cells}
    for key in hints.columns if found and not hints.where_present else ():
        if key not in known and key not in range(1, max(map(len, cells)) + 1):
            template = "there is no column {column}: the header has {header}"
            header = clip(", ".join(found[0].header.filled), 300)
            raise refused("", template, column=quote(key), header=header)


def _read(table: Table, account: Account, alone: bool) -> Part | None:
    """Take one table through the steps, or leave it to the *account* if it has no deals."""
    grid = table.grid._replace(lines=[table.header, *table.lines])
    headed = {each for text in table.header.cells for each in words.meanings(text)[:1]}
    losses = any(words.is_negative(text) for line in table.lines[:200] for text in line.cells)
    likely = alone or losses or Column.CONTRACT in headed or not account.game.zero_sum
    settling.refuse_other_contracts(table, account.game)
    account.unused_lines += ((table, line) for line in table.titles)
    if not likely or (plan := columns.plan(table, account)) is None:
        account.unused_grids.append(grid)
        return None
    if grid.is_json and len(plan.unknown) > _MOST_UNKNOWN_KEYS:
        template = (
            "these keys are not known: {keys}. Feed such a file to a score pad, as the manual shows"
        )
        keys = ", ".join(table.header.cells[column] for column in plan.unknown)
        raise refused(table.place(table.header), template, keys=files.shown(clip(keys, 400)))
    entries = lines.gather(table, plan, account)
    if all(entry.is_total for entry in entries):
        account.unused_grids.append(grid)
        return None
    rounds = settling.Settler(table, plan, entries, account).settle()
    parser, worksheet = Parser(table, plan, plan.facts, account), grid.worksheet
    read: list[Row | Total] = [
        Total(scores=e.scores, line=e.lines[0].number, worksheet=worksheet)
        if e.is_total
        else parser.row(e, rounds)
        for e in entries
    ]
    for cell in parser.unreadable:
        account.unreadable(table, *cell)
    for column in plan.unknown:
        example = next(filter(None, (line.cells[column] for line in table.lines)))
        account.unused_column(table, column, table.header.cells[column], example)
    for dropped in table.dropped:
        account.unused_column(table, *dropped)
    account.scored &= bool(plan.scores or plan.running)
    account.reading += _described(table, plan, rounds)
    account.notes += parser.notes[:5]
    return Part(table, [*read, *_headline(table, plan, read)])


def _headline(table: Table, plan: Plan, read: list[Row | Total]) -> Iterator[Total]:
    """Yield the totals that a header has after the names, less what everyone started with."""
    sums = summed(Part(table, read).gains) if plan.headline else {}
    starts = list(moved(sums, plan.headline).values())
    if starts and 2 * starts.count(start := max(starts, key=starts.count)) > len(starts):
        scores = moved(dict.fromkeys(plan.headline, start), plan.headline)
        yield Total(scores=scores, line=table.header.number, worksheet=table.grid.worksheet)


def _described(table: Table, plan: Plan, rounds: bool) -> Iterator[str]:
    """Yield sentences on the layout."""

    def label(column: int) -> str:
        return quote(text) if (text := table.header.cells[column]) else at_column(column)

    unit, place = Message("round" if rounds else "deal"), table.place(table.header)
    per = Message("player in each {unit}", unit=unit) if plan.is_long else unit
    if table.given:
        template = "The table at {place} has the names down the page, and the scores beside them."
    elif table.grid.is_json:
        template = "In {place} there is an entry for each {per}."
    else:
        template = "The header is at {place}, over a line for each {per}."
    yield Message(template, place=place, per=per)
    if rounds:
        yield Message("A round is several deals, so only its sum can be checked.")
    blocks = {
        Message("Each {unit}'s scores", unit=unit): plan.scores,
        Message("Running totals"): plan.running,
        Message("Shares"): plan.shares,
    }
    for what, block in blocks.items():
        names = (quote(name) if isinstance(name, str) else label(c) for c, name in block.items())
        if block and not (table.given and block is plan.scores):
            yield Message("{what}: {columns}.", what=what, columns=joined(", ", names))
    facts = [
        Message("{column} as {meaning}", column=label(column), meaning=each)
        for column, each in plan.facts.items()
        if table.header.cells[column] or each not in INERT
    ]
    if facts and not table.given:
        yield Message("Columns: {columns}.", columns=joined(", ", facts))


def _nothing_found(account: Account) -> FormatError:
    if not (grids := account.unused_grids):
        return NoSheetError(Message("the sheet is empty"))
    template = (
        "no scoresheet was found: it needs a header line, with three or more players' names over "
        "their scores or with headers such as Contract, Taker, Points and Oudlers. Other headers "
        "can be stated, as in {example}. The file has: {found}"
    )
    heads = (
        next((e for e in grid.lines if len(e.filled) > 1), grid.lines[0]) for grid in grids[:9]
    )
    found = clip("; ".join(", ".join(line.filled) for line in heads), 400)
    cause = Message(template, example=Remedy("columns", {"Qui": "taker"}), found=files.shown(found))
    return (FormatError if any(map(account.may_hold_scores, grids)) else NoSheetError)(cause)
