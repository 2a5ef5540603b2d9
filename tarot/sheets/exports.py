"""Step 1, for JSON: turn each list in a scoring app's export into a grid.

Nested objects are flattened into columns, and players' ids and positions are replaced by their
names, so that the later steps can read the grid like any other.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, TypeAlias

from tarot._support import files
from tarot.errors import clip
from tarot.sheets import load, words
from tarot.sheets.load import Grid, Line, cell_text, refused
from tarot.sheets.rows import Column
from tarot.sheets.words import meanings, mentions, says, write_name

_Object: TypeAlias = dict[str, object]
_Cells: TypeAlias = Iterator[tuple[str, object]]  # Each is a header and a value.
_Titles: TypeAlias = list[list[object]]


_JSON: Final = re.compile(r"""\s*(?:(?:#|//).*\s+)*(?:\{\s*["}]|\[\s*(?:[][{]|$))""")
_BONUSES: Final = {Column.HANDFUL, Column.PETIT_AU_BOUT, Column.MISERE, Column.SLAM, Column.BONUS}
_NAMING: Final = {Column.TAKER, Column.PARTNER, Column.AT_TABLE, Column.SITTING_OUT, Column.DEALER}
_NAMING.update((Column.MISERE, Column.PETIT_AU_BOUT))


def is_json(text: str) -> bool:
    """Say whether *text* starts as JSON does."""
    return _JSON.match(text[:2000]) is not None


def from_json(text: str) -> list[Grid]:
    """Return the grids of a JSON document, or of a file with an object on each line."""
    if re.match(r"\s*\{.*\}\s*\n\s*\{", text):
        text = "[" + re.sub(r"\}(?=\s*\n\s*\{)", "},", text) + "]"
    document = files.load_json(text)
    if isinstance(document, dict) and (kind := str(document.get("format"))).startswith("tarot-"):
        raise refused("", "this is a {document}, and not a scoresheet", document=kind[6:40])
    return list(_walk(document, "", _Roster(), []))


class _Roster:
    """An export's list of players, to which its deals may refer by id or by position."""

    def __init__(self, listed: Iterable[object] = (), known: "_Roster | None" = None) -> None:
        self.ids: dict[str, str] = dict(known.ids) if known else {}
        self.names: list[str] = []
        self.by_position = False
        self.details: dict[str, _Object] = {}
        for each in listed:
            self.names.append(name := self.name(each))
            if isinstance(each, dict):
                self.details[name] = each
                self.ids |= {cell_text(v): name for k, v in each.items() if says(k, "identifier")}

    def name(self, person: object) -> str:
        """Return the name of someone who is given by name, by id or as an object."""
        text = _name_of(person) if isinstance(person, dict) else cell_text(person)
        return self.ids.get(text, text)


def _name_of(person: _Object) -> str:
    """Return the name in a player's object, or else its id."""
    named = (v for k, v in person.items() if Column.PLAYER in meanings(_stem(k)) and _is_cell(v))
    ids = (value for key, value in person.items() if says(key, "identifier"))
    return " ".join(map(cell_text, named)).strip() or cell_text(next(ids, ""))


def _is_cell(value: object) -> bool:
    return not isinstance(value, dict | list)


def _items(node: object) -> list[object]:
    """Return the values of an object or the items of a list. A cell has none."""
    return list(node.values()) if isinstance(node, dict) else node if isinstance(node, list) else []


def _stem(key: str) -> str:
    """Return "taker" for "takerId" and the like."""
    *stem, last = words.split(key) or [""]
    return " ".join(stem) if says(last, "suffix") and meanings(" ".join(stem)) else key


def _is_scores(key: str) -> bool:
    return bool({Column.SCORE, Column.RUNNING} & {*meanings(key)}) or says(key, "scores")


def _holds_tables(node: object) -> bool:
    """Say whether *node* is an object with a list of deals inside it, and so not a deal."""
    return isinstance(node, dict) and any(
        _is_table(key, value) or _holds_tables(value)
        for key, value in node.items()
        if not says(key, "bids") and not {*meanings(key)} & _BONUSES
        if not says(key, "players") or any(map(_has_rounds, _items(value)))
    )


def _has_rounds(player: object) -> bool:
    """Say whether a player's object has its own list of scores."""
    fields = player.items() if isinstance(player, dict) else ()
    return any(_is_scores(key) and not _is_cell(value) for key, value in fields)


def _is_table(key: str, node: object) -> bool:
    """Say whether *node* lists objects or lists. The players' scores in one deal are no table."""
    if not (entries := _items(node)) or any(map(_is_cell, entries)):
        return False
    if not isinstance(first := entries[0], dict):
        return isinstance(node, list)
    if isinstance(node, dict):  # It stands for a list if its values have keys in common.
        alike = all(isinstance(entry, dict) and entry.keys() & first for entry in entries)
        return alike and any(map(meanings, first)) and not any(map(meanings, node))
    return not (_is_scores(key) and _name_of(first))


def _walk(node: object, path: str, roster: _Roster, titles: _Titles) -> Iterator[Grid]:
    """Yield a grid for each list in *node*, which is at *path* in the document."""
    entries = _items(node)
    objects = [entry for entry in entries if isinstance(entry, dict)]
    if isinstance(node, dict) and (rows := _frame(node)) is not None:
        yield _grid(rows, path, titles)
    elif isinstance(node, dict) and not _is_table("", node):
        yield from _walk_object(node, path, roster, titles)
    elif any(map(_holds_tables, objects)):
        for number, entry in enumerate(entries):
            inner = [entry] if _is_cell(entry) else entry
            yield from _walk(inner, f"{path}[{number}]", roster, titles)
    elif objects:
        if len(objects) < len(entries):
            raise refused(path, "this list mixes objects with other things")
        records = [dict(_flatten(entry, "", roster)) for entry in objects]
        yield _grid(_with_names(records, roster), path, titles)
    elif entries and all(isinstance(entry, list) for entry in entries):
        headerless = roster.names and not any(isinstance(e, str) for e in _items(entries[0]))
        header = [list(map(write_name, roster.names))] if headerless else []
        yield _grid([*header, *entries], path, titles)
    elif entries:
        yield _grid([[path, *entries[:9]]], path, [])


def _walk_object(node: _Object, path: str, roster: _Roster, titles: _Titles) -> Iterator[Grid]:
    """Make titles of an object's players and plain values, and look for lists in the rest."""
    rest = {key: value for key, value in node.items() if not _is_cell(value)}
    titles = titles + [[key, value] for key, value in node.items() if key not in rest and value]
    for key in [key for key in rest if says(key, "players")]:
        if isinstance(listed := rest.pop(key), dict):
            people = ((k, v if isinstance(v, dict) else {"name": v}) for k, v in listed.items())
            listed = [{"id": id_} | each for id_, each in people]
        roster = _Roster(_items(listed), roster)
        titles = [*titles, ["Players", *map(write_name, roster.names)]]
        members = [dict(_member(name, each)) for name, each in roster.details.items()]
        if any(len(member) > 1 for member in members):
            yield _grid(members, f"{path}.{key}".lstrip("."), titles)
    for key, value in rest.items():
        inner, flat = f"{path}.{key}".lstrip("."), all(map(_is_cell, _items(value)))
        if flat and (seats := _seats(key, value, roster)):
            yield _grid([["Player", "Total"], *seats], inner, [])
        elif flat and isinstance(value, dict):
            yield _grid(list(value.items()), inner, [])
        else:
            yield from _walk(value, inner, roster, titles)


def _member(name: str, player: _Object) -> _Cells:
    """Yield a player's own scores, as a line with a column for each round."""
    yield "Player", write_name(name)
    for key, value in player.items():
        if _is_scores(key) and isinstance(value, list):
            yield from ((f"S{number}", each) for number, each in enumerate(value, 1))
        elif _is_scores(key) or (value and mentions(key, "scoring")):
            yield "Total" if _is_scores(key) else key, value


def _frame(node: _Object) -> Sequence[object] | None:
    """Return the rows of *node*, if it is a data frame as pandas saves one."""
    if isinstance(rows := node.get("data"), list) and node.keys() & {"columns", "schema"}:
        return [node["columns"], *rows] if "columns" in node else rows
    if len(node) < 3 or any(map(_is_cell, node.values())) or any(says(k, "players") for k in node):
        return None
    columns = list(map(_items, node.values()))
    if len({*map(len, columns)}) > 1 or not all(_is_cell(c) for each in columns for c in each):
        return None
    by_row = any(isinstance(each, dict) and any(map(meanings, each)) for each in node.values())
    if by_row or all(map(str.isdecimal, node)):
        return None
    return [list(node), *zip(*columns, strict=True)]


def _grid(rows: Sequence[object], path: str, titles: _Titles) -> Grid:
    """Return a grid whose lines are numbered as the entries are, from 1."""
    above = [Line(0, tuple(map(cell_text, title))) for title in titles]
    return Grid(above + load.from_rows(rows, 0).lines, path, is_json=True)


def _flatten(node: _Object, parent: str, roster: _Roster) -> _Cells:
    """Yield a header and a cell for each value in a deal. All the headers differ."""
    handfuls = [key for key in node if meanings(_stem(key)) == (Column.HANDFUL,)]
    if any(node[key] and not mentions(key, "whose") for key in handfuls):
        # Who showed a handful makes no difference.
        node = {k: v for k, v in node.items() if k not in handfuls or not mentions(k, "whose")}
    seen: set[str] = set()
    stems = [words.squash(_stem(key)) for key in node]
    for key, value in node.items():
        shared = stems.count(words.squash(_stem(key))) > 1
        roster.by_position |= Column.TAKER in meanings(_stem(key)) and "index" in key.lower()
        for header, cell in _cells(_header(parent, key if shared else _stem(key)), value, roster):
            while header in seen:
                header += " "
            seen.add(header)
            yield header, cell


def _header(parent: str, key: str) -> str:
    """Return the header for a nested key: the parent, the key or both, whichever is known."""
    if not parent or meanings(both := f"{parent} {key}"):
        return f"{parent} {key}".strip()
    if says(key, "suffix") and meanings(parent):
        return parent
    # "Won" under "petit" is not the contract's result.
    return key if meanings(key) and not {*meanings(parent)} & _BONUSES else both


def _cells(header: str, value: object, roster: _Roster) -> _Cells:
    """Yield the cells for one *value* of a deal, which may be a list or an object."""
    held = {*meanings(header)}
    if not (isinstance(value, dict | list) and value):
        empty = not _is_cell(value) or (value is False and held & _NAMING)
        name = write_name(roster.ids[header]) if header in roster.ids else header
        yield name, None if empty else value
    elif seats := _seats(header, value, roster):
        running = Column.RUNNING in held or mentions(header, "total")
        yield from ((f"Total ({name})" if running else name, figure) for name, figure in seats)
    elif isinstance(value, list) and (_is_scores(header) or says(header, "players")):
        for seat, each in enumerate(value, 1):
            yield from _seat(seat, each if isinstance(each, dict) else {"name": each}, roster)
    elif isinstance(value, list):
        yield header, [_phrase(each, held) for each in value]
    elif Column.OUDLERS in held and all(type(each) is bool for each in value.values()):
        yield header, sum(value.values())
    elif held & {Column.HANDFUL, Column.PETIT_AU_BOUT} and Column.CONTRACT not in held:
        yield header, _phrase(value, held)
    elif held & _NAMING and (name := roster.name(value)):
        yield header, name
        listed = roster.details.get(name, {}).items()
        inner = {k: v for k, v in value.items() if not (_name_of({k: v}) or (k, v) in listed)}
        yield from _flatten(inner, header, roster)
    else:
        yield from _flatten(value, header, roster)


def _phrase(value: object, held: set[Column]) -> object:
    """Return an object that describes a bonus or a player as one cell."""
    if not isinstance(value, dict):
        return value
    told = [each for key, each in value.items() if not mentions(key, "whose")]
    if not told or (held & _NAMING and _name_of(value)):
        return _name_of(value) or next(iter(value.values()), None)
    return " ".join(map(cell_text, told))


def _seats(key: str, value: object, roster: _Roster) -> list[tuple[str, object]]:
    """Return each player's score, if *value* has them by name or in the roster's order."""
    figures = (_is_cell(e) and words.is_number(cell_text(e) or "0") for e in _items(value))
    if not _is_scores(key) or not all(figures):
        return []
    if isinstance(value, dict):
        named = len(value) > 1 and not all(map(meanings, value))
        return [(write_name(roster.name(k)), each) for k, each in value.items()] if named else []
    if (listed := _items(value)) and len(listed) != len(roster.names):
        template = "{key!r} has {count} figures, and no list has so many players"
        raise refused("", template, key=key, count=len(listed))
    return list(zip(map(write_name, roster.names), listed, strict=False))


def _seat(seat: int, player: _Object, roster: _Roster) -> _Cells:
    """Yield the cells of one player's object in a deal."""
    name = roster.name(player)
    if not any(map(_is_scores, player)):
        yield f"Seat {seat}", name
    for key, cell in player.items():
        role = words.look_up("roles", cell_text(cell))
        if _is_scores(key):
            running = Column.RUNNING in meanings(key)
            yield f"Total ({write_name(name)})" if running else write_name(name), cell
        elif role in ("taker", "partner"):
            yield role, name
        elif not role and not _name_of({key: cell}):
            yield f"{key} of seat {seat}", cell


def _with_names(records: list[_Object], roster: _Roster) -> list[_Object]:
    """Put names in place of ids and positions, and make each list one cell."""
    cells = (pair for record in records for pair in record.items())
    texts = {cell_text(v) for k, v in cells if Column.TAKER in meanings(k) and _is_cell(v)}
    takers = {int(text) for text in texts if re.fullmatch("-?[0-9]{1,3}", text)}
    known, size = dict(roster.ids), len(roster.names)
    by_id = {*map(str, takers)} <= known.keys() and not roster.by_position
    if takers and takers <= {*range(-1, size + 1)} and not by_id:
        if (0 in takers) == (size in takers):
            template = "it is not clear whether the first player is 0 or 1; the keys are {keys}"
            raise refused("", template, keys=files.shown(clip(", ".join(records[0]), 400)))
        first = 0 if 0 in takers else 1
        known = {str(n): name for n, name in enumerate(["", *roster.names], first - 1)}
    for record in records:
        for key, value in record.items():
            listed = value if isinstance(value, list) else [value]
            if _NAMING.intersection(meanings(key)) and Column.POINTS not in meanings(key)[:2]:
                found = (known.get(cell_text(cell), cell) for cell in listed)
                listed = [write_name(cell) if cell in roster.names else cell for cell in found]
            record[key] = listed[0] if len(listed) == 1 else ", ".join(map(cell_text, listed))
    return records
