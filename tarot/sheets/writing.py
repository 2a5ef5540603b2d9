"""Write scores out: as a sheet that reads back with the same totals, or as a chart."""

import csv
import io
import itertools
import math
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Final, NamedTuple, TypeAlias

import attrs

from tarot import variants
from tarot._support import extras, files, signature
from tarot._support.documents import write_value
from tarot._support.markup import escape
from tarot.errors import FormatError, InvalidValueError, wrong_type
from tarot.games import french
from tarot.games.french import Handful, Options, Side
from tarot.matches import Match
from tarot.messages import Message, Voice, figure, joined, spaced
from tarot.scorepad import Line, Scorepad
from tarot.sheets import load, words
from tarot.sheets.french_deals import contract_name
from tarot.sheets.game import Fields
from tarot.sheets.other_games import EITHER_SIDE
from tarot.sheets.report import AnyRules, Check, Report
from tarot.sheets.rows import Fact, Row, options_of, parsed_row, tidy
from tarot.sheets.seasons import Season
from tarot.sheets.words import FORMULA_START, write_name

Cell: TypeAlias = str | float | None
Scored: TypeAlias = Report | Season | Scorepad | Match

_SETTLEMENT: Final = Message("Settlement")
_KITTY: Final[str] = Message("Kitty")
_LONGEST_REMARK: Final = 2000

_SLAMS: Final = {
    (None, False): "",
    (None, True): Message("announced and failed"),
    (Side.ATTACK, False): Message("unannounced"),
    (Side.ATTACK, True): Message("announced and made"),
    (Side.DEFENCE, False): Message("by the defence"),
    (Side.DEFENCE, True): Message("announced and lost to the defence"),
}
_RESULTS: Final = {None: "", True: Message("made"), False: Message("failed")}
_UNRECORDED: Final = Message("unrecorded")


def _contract(row: Row) -> str | None:
    if row.is_adjustment or row.passed:
        return Message("passed" if row.passed else "adjustment")
    if row.is_fine or row.is_round:
        return Message("fine" if row.is_fine else "round")
    return (
        contract_name(row.contract) if row.contract else str(row.told.get("contract", "")) or None
    )


def _who(who: Side | str | None) -> str | None:
    return write_name(who) if isinstance(who, str) else who and spaced(who.value)


def _slam(row: Row) -> str:
    unsure = row.slam_announced and Fact.SLAM in row.unrecorded
    return Message("announced") if unsure else _SLAMS[row.slam, row.slam_announced]


def _petit(row: Row) -> str | None:
    unsure = row.petit_au_bout and Fact.PETIT_AU_BOUT in row.unrecorded
    return Message("yes") if unsure else _who(row.petit_au_bout)


def _handfuls(row: Row) -> str:
    if row.handfuls and Fact.HANDFULS in row.unrecorded:
        return Message("yes")
    sizes = [
        spaced(h.value) if isinstance(h, Handful) else Message("{count} trumps", count=h)
        for h in row.handfuls
    ]
    return joined(" + ", sizes) if sizes else ""


# Each column's header, its cell for a row, and the fact that it records even when empty.
_COLUMNS: Final[tuple[tuple[str, Callable[[Row], Cell], Fact | None], ...]] = (
    (Message("Date"), lambda row: row.date, None),
    (Message("Contract"), _contract, None),
    (Message("Taker"), lambda row: _who(row.taker), None),
    (Message("Partner"), lambda row: _who(row.partner), Fact.PARTNER),
    (Message("Card points"), lambda row: row.points, None),
    (Message("Oudlers"), lambda row: row.oudlers, None),
    (Message("Result"), lambda row: _RESULTS[row.made], None),
    (Message("Margin"), lambda row: row.margin, None),
    (Message("Petit au bout"), _petit, Fact.PETIT_AU_BOUT),
    (Message("Handful"), _handfuls, Fact.HANDFULS),
    (Message("Slam"), _slam, Fact.SLAM),
    (Message("Petit chelem"), lambda row: Message("yes") if row.petit_chelem else "", None),
)


class _Deals(NamedTuple):
    """The rows to write or to draw, with their final scores."""

    rows: list[Row]
    players: Sequence[str]
    rules: AnyRules | None
    settled: bool = False
    """Whether the last row is a match's settlement."""


def _deals_of(source: Scored) -> _Deals:
    """Return the deals of a report, a pad or a match, or the evenings of a season."""
    if isinstance(source, Season):
        return _Deals(list(source.evenings), [line.name for line in source.standings], None)
    if isinstance(source, Report):
        return _Deals(list(_corrected(source)), source.players, source.rules)
    if isinstance(source, Scorepad):
        rows = [parsed_row(_fields_of(line, source)) for line in source.lines]
        return _Deals(rows, source.players, source.rules)
    if not isinstance(source, Match):
        raise wrong_type("what is written", "a Report, a Season, a Scorepad or a Match", source)
    rows = []
    for each in source.played:
        scores = dict(zip(each.seats, each.state.scores or (), strict=True))
        tally = each.state.tally if isinstance(each.state, french.State) else None
        void = each.state.void and not any(scores.values())
        fields = _tally_fields(tally, each.seats) | {"scores": scores}
        rows.append(Row(passed=True) if void else parsed_row(fields))
    settled = any(source.settlement.values())
    rows += [Row(scores=source.settlement, is_adjustment=True)] * settled
    return _Deals(rows, source.players, source.rules, settled)


def _corrected(report: Report) -> Iterator[Row]:
    for verdict in report.verdicts:
        kitty = {_KITTY: verdict.kitty} if verdict.kitty else {}
        changes: Fields = {"scores": verdict.scores | kitty, "kitty": "".join(kitty)}
        if verdict.row.points is not None and verdict.row.oudlers is not None:
            changes |= {"made": None, "margin": None}  # They would repeat the count, or be wrong.
        if verdict.check is Check.PASSED:
            changes |= {"passed": True, "is_fine": False, "is_round": False}
        yield parsed_row(attrs.asdict(verdict.row, recurse=False) | changes)


def _tally_fields(tally: object, names: Sequence[str]) -> Fields:
    """Return a French *tally* as a row's fields. Another game's tally is not written."""
    if not isinstance(tally, french.Tally):
        return {"unrecorded": tuple(Fact)}
    return attrs.asdict(tally, recurse=False) | {
        "taker": names[tally.taker],
        "partner": None if tally.partner is None else names[tally.partner],
        "miseres": tuple(names[seat] for seat in tally.miseres),
        "unrecorded": () if len(names) == 5 else (Fact.PARTNER,),
    }


def _fields_of(line: Line, pad: Scorepad) -> Fields:
    """Return a pad's line as the fields of a row."""
    scores = {name: n for name, n in line.scores.items() if n or name in line.seats}
    fields: Fields = {"scores": scores, "remark": line.note, "passed": line.void}
    fields["date"] = str(pad.date or "")
    if line.kitty:
        scores[_KITTY], fields["kitty"] = line.kitty, _KITTY
    if line.void or not line.is_deal:
        return fields | {"is_adjustment": not line.is_deal}
    if line.tally is not None:
        return fields | _tally_fields(line.tally, line.seats)
    told: Fields = {k: each for k, each in line.facts.items() if k not in ("taker", "partner")}
    fields |= {"taker": line.taker, "partner": line.partner, "made": told.pop("made", None)}
    fields["unrecorded"] = () if "partner" in pad.facts else (Fact.PARTNER,)
    if not isinstance(pad.rules, Options):
        return fields | {"told": told}
    for bonus in told.keys() & {"slam", "petit_au_bout"}:
        attack = told[bonus] in ("attack", line.taker, line.partner)
        told[bonus] = None if told[bonus] == "nobody" else Side.ATTACK if attack else Side.DEFENCE
    told["contract"] = french.Contract(told["contract"])
    if isinstance(handfuls := told.get("handfuls"), list):
        told["handfuls"] = tuple(map(Handful, handfuls))
    return fields | told


def to_table(source: Scored, *, language: str = "en") -> list[list[Cell]]:
    """Return the cells that :func:`write` saves, as a list of lines. The last has the totals.

    A report gives its corrected deals, a season its evenings, and a pad or a match its deals. A
    match's settlement has a line of its own, so that the totals are ``match.totals``.
    """
    say = Voice(language)
    rows, players, rules, settled = _deals_of(source)
    numbers: list[Cell] = [*range(1, len(rows) + 1 - settled), *[_SETTLEMENT] * settled]
    columns: dict[str, list[Cell]] = {Message("Evening" if rules is None else "Deal"): numbers}
    remarks = {
        Message("Not understood"): ["; ".join(row.unread) for row in rows],
        Message("Remarks"): [row.remark for row in rows],
    }
    if isinstance(source, Report):
        evenings = {each.deal: n for n, deals in enumerate(source.evenings, 1) for each in deals}
        if max(evenings.values(), default=0) > 1 and not all(row.date for row in rows):
            columns[Message("Evening")] = [evenings[deal] for deal in sorted(evenings)]
        corrections = remarks[Message("What was corrected")] = [""] * len(rows)
        for problem in (each for each in source.problems if each.deal):
            corrections[(problem.deal or 0) - 1] += f" {say.again(problem.explanation)}"
    columns |= _facts(rows[: len(rows) - settled], players, isinstance(rules, Options))
    totals: list[Cell] = [Message("Total"), *[None] * (len(columns) - 1)]
    headers = {name: write_name(name) for name in players}
    headers |= {row.kitty: _KITTY for row in rows if row.kitty}
    for name, header in headers.items():
        # An empty column would not be read back as a player's.
        absent = None if any(name in row.scores for row in rows) else 0
        columns[header] = [row.scores.get(name, absent) for row in rows]
        totals.append(tidy(sum(row.scores.get(name, 0) for row in rows)))
    for header, texts in remarks.items():
        columns |= {header: list(map(_remark, texts))} if any(texts) else {}
    lines = itertools.zip_longest(*([header, *cells] for header, cells in columns.items()))
    table = [*_titles(rules), *lines, totals + [None] * (len(columns) - len(totals))]
    return [[say.again(cell) if isinstance(cell, str) else cell for cell in line] for line in table]


def _titles(rules: AnyRules | None) -> Iterator[list[Cell]]:
    """Yield a line for the game, unless it is French Tarot, and one for any house rules."""
    usual: Mapping[str, object] = {}
    given: Mapping[str, object] = {}
    if isinstance(rules, Options):
        usual, given = options_of(Options(players=rules.players)), options_of(rules)
    elif rules is not None:
        yield [Message("Variant: {name}", name=rules.name)]
        if rules.name in variants.names():
            usual, given = variants.options(variants.get(rules.name)), variants.options(rules)
    if chosen := {name: value for name, value in given.items() if value != usual.get(name)}:
        if "handful_sizes" in chosen:  # The sizes apply to one number of players.
            chosen["players"] = given["players"]
        pairs = (f"{name}={_option(value)}" for name, value in chosen.items())
        yield [Message("Rules: {options}", options=" ".join(pairs))]


def _option(value: object) -> str:
    return write_value(value).replace(", ", ",").replace(" ", "/")


def _facts(
    rows: list[Row], players: Sequence[str], is_french: bool
) -> Iterator[tuple[str, list[Cell]]]:
    """Yield the header and the cells of each column of facts that the rows need."""
    played = [not (row.passed or row.is_fine or row.is_round or row.is_adjustment) for row in rows]
    columns = [
        (header, list(map(fill, rows)), fact)
        for header, fill, fact in _COLUMNS
        if is_french or fact in (None, Fact.PARTNER)
    ]
    # Each misère has its own column, since a name may contain any separator.
    for n in range(max((len(row.miseres) for row in rows), default=0)):
        names: list[Cell] = [_who((*row.miseres[n:], None)[0]) for row in rows]
        title = Message("Misere {number}", number=n + 1)
        columns.append((title, names, None if n else Fact.MISERES))
    for name in dict.fromkeys(name for row in rows for name in row.told if name != "contract"):
        header = "Card points" if name == "points" else name.replace("_", " ").capitalize()
        columns.append((header, [_fact_cell(row.told.get(name), players) for row in rows], None))
    for header, cells, fact in columns:
        lost = [p and fact in row.unrecorded for p, row in zip(played, rows, strict=True)]
        recorded = fact and sum(lost) < sum(played) and any(row.taker for row in rows)
        if recorded or any(cell not in (None, "") for cell in cells):
            pairs = zip(cells, lost, strict=True)
            yield header, [(cell or _UNRECORDED) if unknown else cell for cell, unknown in pairs]


def _fact_cell(value: object, players: Sequence[str]) -> Cell:
    """Return a fact of another game as a cell. A mapping is written ``pagat: Ana; trull: Bo``."""
    if isinstance(value, bool) or value == EITHER_SIDE:
        return Message("yes" if value else "no")
    if isinstance(value, list | dict):
        items = ((str(_fact_cell(each, players)) for each in path) for path in _paths(value))
        return "; ".join(map(": ".join, items))
    if isinstance(value, str):
        return write_name(value) if value in players else value
    return value if isinstance(value, int | float | None) else str(value)


def _paths(value: object) -> Iterator[tuple[object, ...]]:
    """Yield each innermost value of nested lists and mappings, after the keys that lead to it."""
    if isinstance(value, dict):
        yield from ((key, *path) for key, inner in value.items() for path in _paths(inner))
    elif isinstance(value, list):
        yield from itertools.chain.from_iterable(map(_paths, value))
    else:
        yield (value,)


def _remark(text: str) -> str:
    """Return a remark as one line of text, which cannot be taken for a score."""
    line = files.shown(" ".join(text.split()))[:_LONGEST_REMARK]
    return f"«{line}»" if words.is_negative(line) else line


def write(path: files.FilePath, source: Scored, *, language: str = "en") -> None:
    """Save :func:`to_table` as .xlsx, .tsv or CSV, by the ending of *path*.

    A report is never written over the file that it came from, and no text becomes a formula.
    In a *language* that has a decimal comma, a CSV file has semicolons, as its spreadsheets expect.
    """
    table, say = to_table(source, language=language), Voice(language)
    check_ending(path)
    origins = source.sources if isinstance(source, Season) else ()
    origins += (source.source,) if isinstance(source, Report) else ()
    if any(origin and files.is_same(path, origin) for origin in origins):
        raise InvalidValueError(f"{os.fspath(path)} is the sheet that was checked: name another")
    ending = os.path.splitext(path)[1].lower()
    try:
        load.check_extent(len(table), max(map(len, table)))
        list(map(load.cell_text, next(line for line in table if len(line) > 1)))
        content = _workbook(table) if ending == ".xlsx" else _text(table, ending == ".tsv", say)
        files.check_size(len(content), load.MOST_BYTES, "scoresheet")
    except FormatError as error:
        cause = f"{os.fspath(path)} was not written, as it could not be read back: {error.cause}"
        raise InvalidValueError(cause) from None
    files.write(path, content)


def check_ending(path: files.FilePath) -> None:
    """Raise unless a sheet can be written under this name."""
    if os.path.splitext(files.path_text(path))[1].lower() not in (".xlsx", ".csv", ".tsv", ".txt"):
        raise InvalidValueError(f"{os.fspath(path)}: a sheet is written as .csv, .tsv or .xlsx")


def _text(table: Iterable[list[Cell]], tabs: bool, say: Voice) -> bytes:
    separator = "\t" if tabs else ";" if say.decimal_mark == "," else ","
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_MINIMAL).writerows(
        [_guarded(cell, separator, say) for cell in line] for line in table
    )
    # The byte-order mark tells Excel that this is UTF-8.
    return files.printable(text.getvalue()).encode("utf-8-sig")


def _guarded(cell: Cell, separator: str, say: Voice) -> str:
    """Return a cell's text, with an apostrophe wherever a spreadsheet could see a formula."""
    if not isinstance(cell, str):
        return "" if cell is None else say.number(f"{cell:.15g}")
    # A spreadsheet that expects the other separator also starts a cell after each one.
    other = "," if separator == ";" else ";"
    return re.sub(rf"(^|{other}){FORMULA_START}", r"\1'", cell)


def _workbook(table: list[list[Cell]]) -> bytes:
    content = io.BytesIO()
    book = extras.require("xlsxwriter", "sheets").Workbook(content, {"in_memory": True})
    sheet, bold = book.add_worksheet("Scores"), book.add_format({"bold": True})
    header = next(number for number, line in enumerate(table) if len(line) > 1)
    for number, line in enumerate(table):
        style = bold if number in (header, len(table) - 1) else None
        for column, cell in enumerate(line):
            if isinstance(cell, str) and cell:
                sheet.write_string(number, column, files.printable(cell), style)
            elif isinstance(cell, int | float):
                sheet.write_number(number, column, cell, style)
    sheet.freeze_panes(header + 1, 0)
    for column in range(len(table[header])):
        widest = max(len(str(line[column] or "")) for line in table[header : header + 200])
        sheet.set_column(column, column, min(widest + 2, 60))
    book.close()
    return content.getvalue()


_WIDTH: Final = 900
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 680, 50, 440
_LINE: Final = 18
_MOST_POINTS: Final = 600
_LONGEST_NAME: Final = 18
# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS: Final = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_DASHES: Final = ("none", "7 4", "2 4")


def to_svg(source: Scored, *, language: str = "en") -> str:
    """Draw each player's running total, deal by deal, as SVG. A report is corrected first.

    A match's settlement is a last step, after its deals.
    """
    rows, players, _, settlement = _deals_of(source)
    deals = [row.scores for row in rows]
    numbered = max(len(deals) - settlement, 1)
    say = Voice(language)
    unit = say("Evening" if isinstance(source, Season) else "Deal")
    title = escape(say("Running totals"))
    last = max(len(deals), 1)
    drawn = {*range(0, len(deals), -(-last // _MOST_POINTS)), len(deals)}
    lines = {}
    for name in players:
        totals = itertools.accumulate((scores.get(name, 0) for scores in deals), initial=0)
        lines[name] = [(deal, total) for deal, total in enumerate(totals) if deal in drawn]
    values = [total for line in lines.values() for _, total in line]
    ticks = _ticks(min(values, default=0), max([*values, 1]))

    def x(deal: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * deal / last, 1)

    def y(total: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (total - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    parts = []
    for tick in ticks:
        grey = "#888" if tick == 0 else "#e3e3e3"
        parts.append(f'<path d="M{_LEFT} {y(tick)}H{_RIGHT}" stroke="{grey}"/>')
        parts.append(_label(_LEFT - 8, y(tick) + 4, figure(tick), "end"))
    parts += [
        _label(x(n), _BOTTOM + 22, say.number(f"{n:,}"), "middle")
        for n in _ticks(0, numbered)
        if n <= numbered
    ]
    if settlement:
        parts.append(_label(x(last), _BOTTOM + 44, say.again(_SETTLEMENT), "middle"))
    parts.append(_label((_LEFT + _RIGHT) / 2, _BOTTOM + 44, unit, "middle"))
    ranked = sorted(lines, key=lambda name: -lines[name][-1][1])
    heights = list(_spread([y(lines[name][-1][1]) for name in ranked]))
    for name, height in zip(ranked, heights, strict=True):
        style, colour = divmod(players.index(name), len(_COLOURS))
        pen = f'fill="none" stroke="{_COLOURS[colour]}"'
        points = " ".join(f"{x(deal)},{y(total)}" for deal, total in lines[name])
        total = lines[name][-1][1]
        short = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
        parts += [
            f'<polyline points="{points}" {pen} stroke-width="2" stroke-linejoin="round" '
            f'stroke-dasharray="{_DASHES[style % len(_DASHES)]}"/>',
            f'<path d="M{_RIGHT + 3} {y(total)}L{_RIGHT + 14} {height}h8" {pen}/>',
            _label(_RIGHT + 26, height + 4, f"{short} {say.again(figure(total))}", "start"),
        ]
    tall = math.ceil(max(_BOTTOM + 60, max(heights, default=0) + _LINE))
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{tall}" '
        f'viewBox="0 0 {_WIDTH} {tall}" font-family="sans-serif" font-size="13" role="img">\n'
        f'<title>{title}</title>\n<rect width="100%" height="100%" fill="#fff"/>\n'
        f'<text x="{_LEFT}" y="30" font-size="18">{title}</text>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )
    return signature.sign_svg(svg, "chart")


def _label(x: float, y: float, text: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y:.1f}" text-anchor="{anchor}" fill="#222">{escape(text)}</text>'


def _ticks(low: float, high: float) -> range:
    """Return round numbers for an axis that covers *low* to *high*."""
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    step: int = next(step for step in steps if step * 8 >= high - low)
    return range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step)


def _spread(heights: list[float]) -> Iterator[float]:
    """Move labels down until none overlaps another."""
    free = 0.0
    for height in heights:
        yield (placed := max(height, free))
        free = placed + _LINE
