"""What programs hand over, as grids: lists of rows, data frames, and apps' JSON exports."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final

from tarot._support import files
from tarot.errors import FormatError, wrong_type
from tarot.messages import Message
from tarot.sheets import vocabulary
from tarot.sheets.grid import Grid, Line, cell_text, check_extent, to_lines
from tarot.sheets.players import write_name
from tarot.sheets.vocabulary import BONUSES, Column, meanings, mentions, says, squash

_JSON: Final = re.compile(r"""\s*(?:(?:#|//).*\s+)*(?:\{\s*["}]|\[\s*(?:[][{]|$))""")
# What pandas and polars call a column that had no header, and add to one that came twice.
_NO_HEADER: Final = re.compile(r"Unnamed: \d+(?:_level_\d+)?|__UNNAMED__\d+|_duplicated_\d+")
_REPEATED: Final = re.compile(r"(.+?)(?:\.\d+|_duplicated_\d+)")
_NAMING: Final = {
    Column.TAKER,
    Column.PARTNER,
    Column.PLAYER,
    Column.AT_TABLE,
    Column.SITTING_OUT,
    Column.DEALER,
    Column.MISERE,
    Column.PETIT_AU_BOUT,
}
_MOST_LISTS: Final = 1000


def from_rows(rows: Iterable[object]) -> Grid:
    """Read rows built in code: lists of cells under a header, or mappings from header to cell."""
    return Grid(to_lines(enumerate(_as_lists(list(rows)), 1)))


def _as_lists(rows: list[Any]) -> Iterator[Iterable[object]]:
    if rows and all(isinstance(row, Mapping) for row in rows):
        header = list(dict.fromkeys(key for record in rows for key in record))
        yield header
        yield from ([record.get(key) for key in header] for record in rows)
        return
    for row in rows:
        if not isinstance(row, list | tuple):
            raise wrong_type("the rows", "all lists of cells, all mappings or all Rows", row)
        yield row


def is_frame(source: object) -> bool:
    """Tell a pandas or polars DataFrame by its methods, so as to import neither."""
    return any(hasattr(type(source), method) for method in ("itertuples", "iter_rows"))


def from_frame(frame: Any) -> Grid:
    """Read a data frame as the file that it came from, or would be saved as."""
    check_extent(*frame.shape)
    labels = [label if isinstance(label, tuple) else (label,) for label in frame.columns]
    headers = [_frame_header(list(level)) for level in zip(*labels, strict=True)]
    if hasattr(type(frame), "iter_rows"):
        rows: Iterable[Any] = frame.iter_rows()
    else:
        rows, index = frame.itertuples(index=False, name=None), frame.index
        if any(index.names) or index.dtype.kind not in "iu":  # Mere positions say nothing.
            keys = (key if index.nlevels > 1 else (key,) for key in index)
            rows = ((*key, *row) for key, row in zip(keys, rows, strict=True))
            headers = [[*index.names, *header] for header in headers]
    return from_rows([*(header for header in headers if any(header)), *rows])


def _frame_header(labels: list[object]) -> list[str]:
    texts = list(map(cell_text, labels))
    count = len(texts)
    if texts in ([str(n) for n in range(count)], [f"column_{n + 1}" for n in range(count)]):
        return [""] * count
    repeats = ((text, _REPEATED.fullmatch(text)) for text in texts)
    headers = (twice[1] if twice and twice[1] in texts else text for text, twice in repeats)
    return ["" if _NO_HEADER.fullmatch(text) else text for text in headers]


def is_json(text: str) -> bool:
    """Tell JSON by how it starts."""
    return _JSON.match(text[:2000]) is not None


def from_json(text: str) -> list[Grid]:
    """Return a grid for each list in a JSON document, or for a file with an object on each line."""
    lines = list(filter(str.strip, files.lines(text)))
    if len(lines) > 1 and all(re.fullmatch(r"\s*\{.*\}\s*", line) for line in lines):
        text = "[" + re.sub(r"\}(?=\s*[\r\n]\s*\{)", "},", text) + "]"
    document = files.load_json(text)
    if isinstance(document, dict) and str(document.get("format")).startswith("tarot-"):
        raise FormatError(
            Message(
                "this is a {document}, and not a scoresheet", document=str(document["format"])[6:40]
            )
        )
    grids = []
    for grid in _walk(document, "", _Roster(), []):
        grids.append(grid)
        if len(grids) > _MOST_LISTS:
            raise FormatError(Message("too large: the limit is {most:,} lists", most=_MOST_LISTS))
    return grids


class _Roster:
    """An export's list of players, to which its deals may refer by id or by position."""

    def __init__(self, listed: Iterable[Any] = (), known: "_Roster | None" = None) -> None:
        self.ids: dict[str, str] = dict(known.ids) if known else {}
        self.names = []
        self.details: dict[str, dict[str, Any]] = {}
        for each in listed:
            name = _name_of(each) if isinstance(each, dict) else cell_text(each)
            self.names.append(self.ids.get(name, name))
            if isinstance(each, dict):
                self.details[name] = each
                self.ids |= {cell_text(v): name for k, v in each.items() if says(k, "identifier")}

    def header(self, key: str) -> str:
        return write_name(self.ids.get(key, key))


def _name_of(person: dict[str, Any]) -> str:
    """Return an object's name or, for want of one, its id."""
    named = (v for k, v in person.items() if Column.PLAYER in meanings(_bare(k)) and _is_cell(v))
    ids = (value for key, value in person.items() if says(key, "identifier"))
    return " ".join(map(cell_text, named)).strip() or cell_text(next(ids, ""))


def _is_cell(value: object) -> bool:
    return not isinstance(value, dict | list)


def _bare(key: str) -> str:
    """Return "taker" for "takerId" and the like."""
    *stem, last = vocabulary.words(key) or [""]
    return " ".join(stem) if says(last, "suffix") and meanings(" ".join(stem)) else key


def _is_scores(key: str) -> bool:
    return bool({Column.SCORE, Column.RUNNING} & {*meanings(key)}) or says(key, "scores")


def _entries(node: object) -> list[Any] | None:
    """Return the entries of a list, or of an object that is a list in all but name."""
    if isinstance(node, dict) and node and all(isinstance(v, dict) for v in node.values()):
        first, *others = node.values()
        if all(map(_is_deal, node.values())) or (others and not _is_deal(node) and _name_of(first)):
            return list(node.values())
    return node if isinstance(node, list) else None


def _is_deal(node: object) -> bool:
    if not isinstance(node, dict):
        return False
    losses = [v for v in node.values() if isinstance(v, int | float) and v < 0]
    return (len(node) > 2 and bool(losses) and not _name_of(node)) or any(
        Column.CONTRACT in meanings(_bare(key))
        or Column.TAKER in meanings(_bare(key))[:2] != (Column.PLAYER, Column.TAKER)
        or (_is_scores(key) and not _is_cell(value) and not _name_of(node))
        for key, value in node.items()
    )


def _holds_deals(node: object) -> bool:
    """Say whether a list of deals is somewhere inside *node*."""
    if not isinstance(node, dict):
        return False
    return any(
        any(_is_deal(each) or _holds_deals(each) for each in (_entries(value) or ())[:5])
        or _holds_deals(value)
        for key, value in node.items()
        if not says(key, "players", "bids") and not {*meanings(key)} & {*BONUSES}
    )


def _walk(node: Any, path: str, roster: _Roster, titles: list[list[str]]) -> Iterator[Grid]:
    if (entries := _entries(node)) is not None:
        if any(map(_holds_deals, entries[:50])):
            for number, entry in enumerate(entries):
                yield from _walk(entry, f"{path}[{number}]", roster, titles)
        elif entries:
            yield _grid(_table(entries, path, roster), path, titles)
    elif isinstance(node, dict):
        if (columns := _columns(node)) is not None:
            yield _grid(columns, path, titles)
        else:
            yield from _walk_object(node, path, roster, titles)


def _walk_object(
    node: dict[str, Any], path: str, roster: _Roster, titles: list[list[str]]
) -> Iterator[Grid]:
    """Take an object's players and date for a title, and look for lists in the rest."""
    rest = {key: value for key, value in node.items() if not _is_cell(value)}
    titles = titles + [[f"{key}: {value}"] for key, value in node.items() if key not in rest]
    for key in [key for key in rest if says(key, "players")]:
        listed = rest.pop(key)
        if isinstance(listed, dict):
            listed = [
                {"id": id_} | (each if isinstance(each, dict) else {"name": each})
                for id_, each in listed.items()
            ]
        roster = _Roster(listed, roster)
        titles = [*titles, ["Players", *map(write_name, roster.names)]]
        titles += [
            [f"{name} {field}: {value}"]
            for name, each in zip(roster.names, listed, strict=True)
            for field, value in (each.items() if isinstance(each, dict) else ())
            if value and mentions(field, "scoring")
        ]
        if any(isinstance(each, dict) and any(map(_is_scores, each)) for each in listed):
            rest[key] = list(map(_member, listed))
    for key, value in rest.items():
        inner = f"{path}.{key}" if path else key
        if _is_scores(key) and isinstance(value, dict) and all(map(_is_cell, value.values())):
            totals = [[roster.header(name), total] for name, total in value.items()]
            yield _grid([["Player", "Total"], *totals], inner, [])
        elif isinstance(value, dict) and all(map(_is_cell, value.values())) and not _is_deal(value):
            yield _grid(map(list, value.items()), inner, [])
        else:
            yield from _walk(value, inner, roster, titles)


def _member(player: Any) -> dict[str, Any]:
    """Return a player's own figures, as a line with a column for each round."""
    record: dict[str, Any] = {"Player": write_name(_Roster([player]).names[0])}
    for key, value in player.items() if isinstance(player, dict) else ():
        if _is_scores(key) and isinstance(value, list):
            record |= {f"S{number}": each for number, each in enumerate(value, 1)}
        elif _is_scores(key):
            record["Total"] = value
    return record


def _columns(node: dict[str, Any]) -> list[list[Any]] | None:
    """Return the rows of a table that is stored by column, as data frames save one."""
    if isinstance(node.get("columns"), list) and isinstance(rows := node.get("data"), list):
        return [node["columns"], *rows] if all(isinstance(row, list) for row in rows) else None
    if len(node) < 3 or any(map(_is_cell, node.values())) or any(says(k, "players") for k in node):
        return None
    columns = [list(each.values()) if isinstance(each, dict) else each for each in node.values()]
    if len({*map(len, columns)}) > 1 or not all(_is_cell(c) for each in columns for c in each):
        return None
    return [list(node), *map(list, zip(*columns, strict=True))]


def _grid(rows: Iterable[Iterable[object]], path: str, titles: list[list[str]]) -> Grid:
    """Return a grid whose lines are numbered as the entries are, from 1."""
    above = [Line(0, tuple(map(cell_text, title))) for title in titles[-30:]]
    return Grid(above + to_lines(enumerate(rows)), path, is_json=True)


def _table(entries: list[Any], path: str, roster: _Roster) -> Iterable[Iterable[object]]:
    if all(isinstance(entry, list) for entry in entries):
        if roster.names and all(isinstance(cell, int | float | None) for cell in entries[0]):
            return [list(map(write_name, roster.names)), *entries]
        return entries
    if not any(isinstance(entry, dict) for entry in entries):
        return [entries[:3]]
    records = []
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, dict):
            raise FormatError(
                Message("this is not an object, as the others are"),
                Message("{path}, entry {number}", path=path, number=number),
            )
        records.append(dict(_flatten(entry, "", roster)))
    check_extent(len(records), len({key for record in records for key in record}), path)
    _name_the_players(records, roster)
    return _as_lists(records)


def _flatten(node: dict[str, Any], parent: str, roster: _Roster) -> Iterator[tuple[str, Any]]:
    """Yield a header and a cell for each thing in a deal, however deep it lies."""
    for key, value in node.items():
        header = _header(parent, _bare(key))
        held = {*meanings(header)}
        if _is_cell(value) or not value:
            empty = value in ([], {}) or (value is False and held & _NAMING)
            yield roster.header(key) if key in roster.ids else header, None if empty else value
        elif (seats := _seats(key, value, roster)) is not None:
            yield from seats
        elif isinstance(value, list):
            yield header, [_phrase(each, held, roster) for each in value]
        elif Column.OUDLERS in held and all(type(each) is bool for each in value.values()):
            yield header, sum(value.values())
        elif held & _NAMING and _name_of(value) and Column.PETIT_AU_BOUT not in held:
            yield header, _name_of(value)
            listed = roster.details.get(_name_of(value), {}).items()
            inner = {k: v for k, v in value.items() if not (_name_of({k: v}) or (k, v) in listed)}
            yield from _flatten(inner, header, roster)
        elif held & {Column.HANDFUL, Column.PETIT_AU_BOUT} and Column.CONTRACT not in held:
            yield header, _phrase(value, held, roster)
        else:
            yield from _flatten(value, header, roster)


def _header(parent: str, key: str) -> str:
    """Return the header for a nested key: both words, or the one that tells."""
    if not parent or meanings(both := f"{parent} {key}"):
        return f"{parent} {key}".strip()
    if says(key, "suffix") and meanings(parent):
        return parent
    # "Won" under "petit" is not the contract's result.
    return key if meanings(key) and not {*meanings(parent)} & {*BONUSES} else both


def _phrase(value: Any, held: set[Column], roster: _Roster) -> Any:
    if not isinstance(value, dict):
        return value
    if held & _NAMING and _name_of(value):
        return _name_of(value)
    told = (each for key, each in value.items() if not _name_of({key: each}))
    return " ".join(map(cell_text, told)) or roster.ids.get(_name_of(value), _name_of(value))


def _seats(key: str, value: Any, roster: _Roster) -> list[tuple[str, Any]] | None:
    """Return the cells of a deal's scores: by name, in the players' order, or an object each."""
    running = Column.RUNNING in meanings(key) or mentions(key, "total")

    def header(name: str, running: bool = running) -> str:
        return f"Total ({roster.header(name)})" if running else roster.header(name)

    if isinstance(value, list) and all(isinstance(each, dict) and _name_of(each) for each in value):
        if not (_is_scores(key) or says(key, "players")):
            return None
        cells: list[tuple[str, Any]] = []
        for seat, each in enumerate(value, 1):
            name = roster.ids.get(_name_of(each), _name_of(each))
            for field, cell in each.items():
                role = vocabulary.ROLES.get(squash(cell_text(cell)))
                if _is_scores(field):
                    cells.append((header(name, running or Column.RUNNING in meanings(field)), cell))
                elif role in (Column.TAKER, Column.PARTNER):
                    cells.append((str(role), name))
                elif not role and not _name_of({field: cell}):
                    cells.append((f"{field} of seat {seat}", cell))
            cells += [] if any(map(_is_scores, each)) else [(f"Seat {seat}", name)]
        return cells
    figures = value.values() if isinstance(value, dict) else value
    if not _is_scores(key) or not all(isinstance(each, int | float | None) for each in figures):
        return None
    if isinstance(value, dict):
        named = len(value) > 2 and not all(map(meanings, value))
        return [(header(name), each) for name, each in value.items()] if named else None
    if len(value) != len(roster.names):
        raise FormatError(
            Message(
                "{key!r} has {count} figures, and no list has so many players",
                key=key,
                count=len(value),
            )
        )
    return [(header(name), each) for name, each in zip(roster.names, value, strict=True)]


def _name_the_players(records: list[dict[str, Any]], roster: _Roster) -> None:
    """Put names in place of ids and positions, and make each list one cell."""
    takers = {v for each in records for k, v in each.items() if type(v) is int and _is_taker(k)}
    known = dict(roster.ids)
    if not known and roster.names and takers and takers <= {*range(-1, len(roster.names) + 1)}:
        if (0 in takers) == (len(roster.names) in takers):
            raise FormatError(
                Message(
                    "the takers are given by position, and nothing shows whether the first "
                    "player is 0 or 1: write their names"
                )
            )
        first = 0 if 0 in takers else 1
        known = {str(n): name for n, name in enumerate(roster.names, first)} | {str(first - 1): ""}
    for record in records:
        for key, value in record.items():
            cells = value if isinstance(value, list) else [value]
            if _NAMING.intersection(meanings(key)) and Column.POINTS not in meanings(key)[:2]:
                found = (known.get(cell_text(cell), cell) for cell in cells)
                cells = [write_name(cell) if cell in roster.names else cell for cell in found]
            record[key] = cells[0] if len(cells) == 1 else ", ".join(map(cell_text, cells))


def _is_taker(header: str) -> bool:
    return Column.TAKER in meanings(header)
