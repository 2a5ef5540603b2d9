"""Read a scoresheet: each table goes once through each step, and the tables are then joined.

The steps are ``load``, ``tables``, ``columns``, ``lines`` and ``parsing``. In joining the tables,
a copy is counted once, and a table of standings is checked as the totals of the others.
"""

import contextlib
import functools
import os
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import IO, Final, TypeAlias, cast

import attrs

from tarot import variants
from tarot._support import files, json_data
from tarot._support.documents import read_value
from tarot.errors import FormatError, InvalidValueError, clip, quote, wrong_type
from tarot.game import Variant
from tarot.games.french import Options
from tarot.messages import Message, counted, joined
from tarot.scorepad import Scorepad
from tarot.sheets import columns, exports, lines, load, other_games, tables, words
from tarot.sheets.columns import Plan
from tarot.sheets.game import INERT
from tarot.sheets.ledger import check_names, game_for, judge
from tarot.sheets.load import Frame, Grid, at_column, refused
from tarot.sheets.parsing import Parser, Settler
from tarot.sheets.reader import Hints, Reader
from tarot.sheets.report import AnyRules, Remedy, Report, Sheet, family
from tarot.sheets.rows import Column, Row, Scores, Total, change, gains_of, house_rules, summed
from tarot.sheets.tables import Table
from tarot.sheets.writing import to_table

Source: TypeAlias = (
    str
    | os.PathLike[str]
    | IO[str]
    | IO[bytes]
    | Iterable[Sequence[object] | Mapping[str, object] | Row | Total]
    | Frame
)
Columns: TypeAlias = (
    Mapping[str, Column | str] | Mapping[int, Column | str] | Mapping[str | int, Column | str]
)


_MOST_UNKNOWN_KEYS: Final = 2

# Fewer identical deals than this could be chance.
_FEWEST_COPIED: Final = 3
# Where these games are played, a spreadsheet saves its CSV files in Windows-1250.
_CENTRAL_EUROPEAN: Final = ("slovenian", "hungarian", "taroky")


class NoSheetError(FormatError):
    """Nothing in a file looks like scores."""


@attrs.define(eq=False)
class _Part:
    """A table, and the rows and totals that were read from it."""

    table: Table
    entries: list[Row | Total]

    @functools.cached_property
    def rows(self) -> list[Row]:
        return [entry for entry in self.entries if isinstance(entry, Row)]

    @functools.cached_property
    def gains(self) -> list[Scores]:
        return list(gains_of(self.rows))

    @property
    def place(self) -> str:
        return self.table.grid.place(None if self.table.grid.worksheet else self.rows[0].line)


def hints(
    rules: AnyRules | None,
    stated: Columns | None,
    players: Iterable[str],
    running: bool | None,
    aliases: Mapping[str, str] | None,
) -> Hints:
    """Check the arguments of :func:`tarot.sheets.read`."""
    if not isinstance(running, bool | None):
        raise wrong_type("running", "true, false or None", running)
    stated = {} if stated is None else stated
    if not isinstance(stated, Mapping) or not all(isinstance(key, str | int) for key in stated):
        raise wrong_type("columns", "a mapping from headers or numbers to meanings", stated)
    keyed = {words.squash(k) if isinstance(k, str) else k: each for k, each in stated.items()}
    return Hints(rules, keyed, check_names(players), running, aliases)


def check(source: Source, hints: Hints) -> Report:
    """Read *source* and judge it."""
    sheet, path = read(source, hints), _path(source)
    with _naming(path):
        return attrs.evolve(judge(sheet), source=os.path.abspath(path) if path else "")


def read(source: Source, hints: Hints) -> Sheet:
    """Read *source* into typed rows."""
    people = words.People(hints.players, hints.aliases)
    hints = hints._replace(players=people.names)
    with _naming(_path(source)):
        if isinstance(loaded := _load(source, hints.rules), tuple):
            return _read_grids(*loaded, people, hints)
    if hints.aliases:
        raise InvalidValueError("aliases apply to cells, and not to typed rows")
    rules = hints.rules or house_rules()
    return Sheet(rows=tuple(loaded), players=hints.players, rules=rules, reading=(), notes=())


def _path(source: object) -> files.FilePath | None:
    """Return *source* if it is a path, or the path of an open file."""
    if isinstance(source, str | os.PathLike):
        return source
    name = None if load.is_frame(source) else getattr(source, "name", None)
    return name if isinstance(name, str | os.PathLike) and name else None


def _naming(path: files.FilePath | None) -> contextlib.AbstractContextManager[None]:
    return contextlib.nullcontext() if path is None else files.naming(path)


def _load(source: Source, rules: AnyRules | None) -> tuple[list[Grid], str] | list[Row | Total]:
    """Return the grids, with a sentence on what they came from; or else the typed rows."""
    if load.is_frame(source):
        return [load.from_frame(source)], Message("A data frame.")
    if isinstance(source, str | os.PathLike):
        return _grids(files.read_bytes(source, load.MOST_BYTES, "scoresheet"), rules)
    if hasattr(source, "read"):
        with files.refusing_damage(_unreadable):  # Each kind of stream has its own errors.
            content = files.read_to_end(cast("IO[bytes]", source), load.MOST_BYTES, "scoresheet")
        return _grids(content, rules)
    if isinstance(source, bytes | Mapping) or not isinstance(source, Iterable):
        raise wrong_type("a scoresheet", "a path, an open file, a DataFrame or rows", source)
    rows = list(source)
    typed = [row for row in rows if isinstance(row, Row | Total)]
    if typed and len(typed) == len(rows):
        return typed
    return [load.from_rows(rows)], Message("Rows built in code.")


def _unreadable(error: Exception) -> str:
    # Text that cannot be decoded, and a file that is closed or open for writing, are ValueErrors.
    remedy = ": open it with mode 'rb'" if isinstance(error, ValueError) else ""
    return f"cannot read the open file ({error}){remedy}"


def _grids(content: str | bytes, rules: AnyRules | None) -> tuple[list[Grid], str]:
    if isinstance(content, str):
        text, encoding = content, "Unicode"
    elif content.startswith(load.WORKBOOK_MARKS):
        count = len(grids := load.from_workbook(content))
        return grids, counted(
            "A workbook with {count:,} worksheet.", "A workbook with {count:,} worksheets.", count
        )
    else:
        central = isinstance(rules, Variant) and family(rules) in _CENTRAL_EUROPEAN
        text, encoding = files.decode(content, "cp1250" if central else "cp1252")
    if re.match(r'\W*"format"\s*:\s*"tarot-scorepad"', text := text.lstrip("\ufeff")):
        return [load.from_rows(to_table(Scorepad.from_json(text)))], Message("A score pad.")
    if exports.is_json(text):
        return exports.from_json(text), Message("JSON in {encoding}.", encoding=encoding)
    if encoding == "Windows-1252" and re.search(r"[a-z]Ž|[A-Z]Ž[a-z]", text):  # Mac Roman's é.
        raise refused("", "the accents are not those of Windows-1252: save it as UTF-8")
    grid = load.from_text(text)
    template = "Text in {encoding}, with {separators} between cells."
    return [grid], Message(template, encoding=encoding, separators=load.SEPARATORS[grid.separator])


def _read_grids(grids: list[Grid], origin: str, people: words.People, hints: Hints) -> Sheet:
    """Read every table in *grids*. *origin* is a sentence on what they came from."""
    shown = [grid for grid in grids if grid.lines and not grid.left_out]
    rules, titles = _rules(shown, hints.rules)
    game = game_for(rules)
    hints = hints._replace(columns={key: game.stated(each) for key, each in hints.columns.items()})
    reader = Reader(game, people, hints)
    reader.reading += [origin, *titles]
    reader.unused_grids += (grid for grid in grids if grid.lines and grid.left_out)
    found = []
    for grid in shown:
        found += (own := tables.find(grid, game, hints.columns))
        reader.unused_grids += [] if own else [grid]
    if found and not hints.columns_optional:
        _check_stated(found, hints.columns)
    parts = [part for table in found if (part := _read_table(table, reader, len(found) == 1))]
    reader.refuse_unreadable()
    if not parts:
        raise _nothing_found(reader)
    entries = _joined(parts, reader) if parts[1:] else parts[0].entries
    reader.close()
    kitties = {row.kitty for part in parts for row in part.rows[:1]}
    return Sheet(
        rows=tuple(entries),
        players=tuple(name for name in people.names if name not in kitties),
        rules=rules,
        reading=tuple(dict.fromkeys(reader.reading)),
        notes=tuple(dict.fromkeys(reader.notes)),
        problems=tuple(dict.fromkeys(reader.problems)),
    )


def _rules(grids: list[Grid], given: AnyRules | None) -> tuple[AnyRules, list[str]]:
    """Return the rules *given*, or those of titles such as ``Variant: cego``, with those titles."""
    rules = given
    titles: list[str] = []
    for grid, line in [(each, top) for each in grids for top in each.lines[:4]]:
        label, _, text = line.text.partition(":")
        pairs = re.findall(r"(\w+)=(\S+)", text[:2000])
        if words.says(label, "game") and (name := text.strip()) in variants.names():
            rules = rules or variants.get(name)
            if not isinstance(variants.get(name), type(rules)) and not (
                isinstance(rules, Options) and name.startswith("french")
            ):
                raise other_games.wrong_game(grid.place(line.number), [name])
        elif given is None and pairs and words.says(label, "rules"):
            with json_data.at(grid.place(line.number)):
                options = {key.lower(): read_value(each.replace("/", " ")) for key, each in pairs}
                if rules is None or isinstance(rules, Options):
                    rules = house_rules(**options)
                else:
                    rules = variants.configure(rules, options)
        else:
            continue
        titles.append(Message("From a title: {text}.", text=clip(line.text, 2000)))
    return rules or house_rules(), titles


def _check_stated(found: list[Table], stated: tables.Stated) -> None:
    """Raise if the caller has stated a column that the file does not have."""
    cells = [line.cells for table in found for line in table.grid.lines[:60]]
    known = {*map(words.squash, (text for each in cells for text in each))}
    known |= {words.squash(text) for table in found for text in table.header.cells}
    for key in stated:
        if key not in known and key not in range(1, max(map(len, cells)) + 1):
            template = "there is no column {column}: the header has {header}"
            header = clip(", ".join(found[0].header.filled), 300)
            raise refused("", template, column=quote(key), header=header)


def _read_table(table: Table, reader: Reader, alone: bool) -> _Part | None:
    """Take one table through the steps. Return None if it has no deals."""
    grid = table.grid._replace(lines=[table.header, *table.lines])
    headed = {each for text in table.header.cells for each in words.meanings(text)[:1]}
    losses = any(words.is_negative(text) for line in table.lines[:200] for text in line.cells)
    likely = alone or losses or Column.CONTRACT in headed or not reader.game.zero_sum
    for column, header in enumerate(table.header.cells):
        if {Column.CONTRACT, Column.NUMBER}.intersection(words.meanings(header)):
            cells = (line.cells[column] for line in table.lines[:20])
            other_games.refuse_other_contracts(table.place(table.header), cells, reader.game)
    reader.unused_lines += ((table, line) for line in table.titles)
    if not likely or (plan := columns.plan(table, reader)) is None:
        reader.unused_grids.append(grid)
        return None
    if grid.is_json and len(plan.unknown) > _MOST_UNKNOWN_KEYS:
        template = (
            "these keys are not known: {keys}. Feed such a file to a score pad, as the manual shows"
        )
        keys = ", ".join(table.header.cells[column] for column in plan.unknown)
        raise refused(table.place(table.header), template, keys=files.shown(clip(keys, 400)))
    entries = lines.gather(table, plan, reader)
    if all(entry.is_total for entry in entries):
        reader.unused_grids.append(grid)
        return None
    rounds = Settler(table, plan, entries, reader).settle()
    parser, worksheet = Parser(table, plan, plan.facts, reader), grid.worksheet
    read: list[Row | Total] = [
        Total(scores=e.scores, line=e.lines[0].number, worksheet=worksheet)
        if e.is_total
        else parser.row(e, rounds)
        for e in entries
    ]
    for cell in parser.unreadable:
        reader.unreadable(table, *cell)
    for column in plan.unknown:
        example = next(filter(None, (line.cells[column] for line in table.lines)))
        reader.unused_column(table, column, table.header.cells[column], example)
    for dropped in table.dropped:
        reader.unused_column(table, *dropped)
    reader.scored &= bool(plan.scores or plan.running)
    reader.reading += _described(table, plan, rounds)
    reader.notes += parser.notes[:5]
    return _Part(table, [*read, *_headline(table, plan, read)])


def _headline(table: Table, plan: Plan, read: list[Row | Total]) -> Iterator[Total]:
    """Yield the totals that a header has after the names, less any common starting total."""
    sums = summed(_Part(table, read).gains) if plan.headline else {}
    starts = list(change(sums, plan.headline).values())
    if starts and 2 * starts.count(start := max(starts, key=starts.count)) > len(starts):
        scores = change(dict.fromkeys(plan.headline, start), plan.headline)
        yield Total(scores=scores, line=table.header.number, worksheet=table.grid.worksheet)


def _described(table: Table, plan: Plan, rounds: bool) -> Iterator[str]:
    """Yield the sentences that say how the table was read."""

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


def _nothing_found(reader: Reader) -> FormatError:
    if not (grids := reader.unused_grids):
        return NoSheetError(Message("the sheet is empty"))
    template = (
        "no scoresheet was found: it needs a header line, with three or more players' names over "
        "their scores or with headers such as Contract, Taker, Points and Oudlers. Other headers "
        "can be stated, as in {example}. The file has: {found}"
    )
    heads = (next((e for e in grid.lines if e.filled[1:]), grid.lines[0]) for grid in grids[:9])
    found = clip("; ".join(", ".join(line.filled) for line in heads), 400)
    cause = Message(template, example=Remedy("columns", {"Qui": "taker"}), found=files.shown(found))
    return (FormatError if any(map(reader.may_hold_scores, grids)) else NoSheetError)(cause)


def _joined(parts: list[_Part], reader: Reader) -> list[Row | Total]:
    """Return the rows and totals of all the *parts*, in order."""
    summaries = _summaries(parts)
    kept = list(_without_copies([part for part in parts if part not in summaries], reader))
    for part in summaries:
        template = "The table at {place} was checked as the others' totals."
        reader.notes.append(Message(template, place=part.place))
        first, sums = part.rows[0], summed(part.gains)
        part.entries = [Total(scores=sums, line=first.line, worksheet=first.worksheet)]
    # Standings on a worksheet of their own cover all the deals, so they go last.
    with_deals = {part.table.grid.worksheet for part in kept}
    ordered = sorted(parts, key=lambda part: part.table.grid.worksheet not in with_deals)
    wanted = {*kept, *summaries}
    return [entry for part in ordered if part in wanted for entry in part.entries]


def _summaries(parts: list[_Part]) -> list[_Part]:
    """Return the tables of standings, which sum up the others."""
    everything = summed(gain for part in parts for gain in part.gains)
    deals = any(not (part.rows[0].is_round or part.table.given) for part in parts)
    found = []
    for part in parts:
        own, table, dated = summed(part.gains), part.table, part.rows[0].date
        one_column = bool(table.given) and len(part.rows) == 1
        # A dated table beside others like it is an evening, though its header says "Total".
        header = table.header.cells[-1] if table.given and (deals or not dated) else ""
        named = words.mentions(f"{table.grid.worksheet} {header}", "summary", "total")
        agrees = 2 * sum(everything[name] == 2 * n for name, n in own.items()) > len(own)
        likely = (agrees and (deals or len(parts) > 2)) or (one_column and deals and not dated)
        if (one_column or part.rows[0].is_round) and (named or likely):
            found.append(part)
    return found if len(found) < len(parts) else []


def _without_copies(parts: list[_Part], reader: Reader) -> Iterator[_Part]:
    """Yield the *parts* that are not copies. Report those that only may be."""
    keys = words.evening_keys([(part.rows[0].date, True) for part in parts])
    days = {part: key for part, key in zip(parts, keys, strict=True) if part.rows[0].date}
    seen: dict[Hashable, _Part] = {}
    sizes: dict[tuple[int, bool], _Part] = {}
    for part in parts:
        deals = list(_deal_keys(part))
        owners = Counter(seen[mark] for mark in deals if mark in seen)
        earlier, copied = owners.most_common(1)[0] if owners else (part, 0)
        # One table may have the facts, and another as long the scores, with nothing to compare.
        sizes[len(part.rows), any(part.gains)] = part
        if other_half := sizes.get((len(part.rows), not any(part.gains))):
            earlier, copied = other_half, len(deals)
        if len({days.get(part), days.get(earlier)} - {None}) > 1:
            copied = 0
        repeats = 2 * copied > len(deals) and not other_half
        if repeats and _merge(earlier, part, identical=copied == len(deals)):
            template = "The deals at {one} and at {other} are the same, and were counted once."
            reader.notes.append(Message(template, one=earlier.place, other=part.place))
            continue
        alike = earlier.table.header.cells == part.table.header.cells
        mostly = 2 * copied > min(len(deals), len(earlier.rows))
        if mostly and (other_half or alike or copied >= _FEWEST_COPIED):
            template = (
                "These may be the deals of {place} again. Both were counted: remove any copy."
            )
            reader.doubt(part.table.grid, part.table.header.number, template, place=earlier.place)
        seen |= dict.fromkeys(deals, part)
        yield part


def _deal_keys(part: _Part) -> Iterator[Hashable]:
    """Yield a key for each deal: its position, with its scores or else its facts."""
    for number, (row, gain) in enumerate(zip(part.rows, part.gains, strict=True)):
        if gain or row.taker:
            facts = row.contract, row.taker, row.points, row.margin, row.value, str(row.told)
            yield number, frozenset(gain.items()) or facts


def _merge(earlier: _Part, later: _Part, identical: bool) -> bool:
    """Say whether *later* only repeats *earlier*. Running totals are added to their scores."""
    scored = [part for part in (earlier, later) if any(row.scores for row in part.rows)]
    if len(earlier.rows) != len(later.rows) or len(scored) != 1:
        certain = len(later.rows) >= _FEWEST_COPIED or later.rows[0].is_round
        return identical and certain and len(earlier.rows) == len(later.rows)
    running = (row.running for row in (later if earlier in scored else earlier).rows)
    earlier.entries = [
        attrs.evolve(entry, running=next(running)) if isinstance(entry, Row) else entry
        for entry in scored[0].entries
    ]
    return True
