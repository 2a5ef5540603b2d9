"""A score pad's file, as JSON values. The manual's page on the score pad is the specification."""

import datetime
from collections.abc import Sequence
from typing import Final, NamedTuple

from tarot import variants
from tarot._support import files, json_data
from tarot.errors import FormatError, quote
from tarot.game import Variant
from tarot.records import record
from tarot.scorepad.line import Line

VERSION: Final = 1
MOST_BYTES: Final = 32 * 1024 * 1024
KIND: Final = "scorepad"
SETTLE: Final = {"settle": True}

_KEYS: Final = ("format", "version", "variant", "options", "players", "lines")


class Contents(NamedTuple):
    """What a file holds. The *lines* have not been checked."""

    rules: Variant
    players: tuple[str, ...]
    date: datetime.date | None
    lines: Sequence[object]


def dump(
    rules: Variant, players: Sequence[str], date: datetime.date | None, lines: Sequence[Line]
) -> str:
    """Return the text of a pad's file."""
    data = {
        "format": f"tarot-{KIND}",
        "version": VERSION,
        "variant": rules.name,
        "options": variants.options(rules),
        "players": list(players),
        "date": None if date is None else date.isoformat(),
        "lines": [line_data(line, players) for line in lines],
    }
    text = files.dump_json(data) + "\n"
    files.check_size(len(text.encode()), MOST_BYTES, KIND)
    return text


def line_data(line: Line, players: Sequence[str]) -> json_data.Data:
    """Return what it takes to add *line* again to a pad of *players*."""
    data: json_data.Data
    if line.is_settlement:
        data = dict(SETTLE)
    elif not line.is_deal:
        amounts = {name: amount for name, amount in line.scores.items() if amount}
        data = {"adjust": amounts or {players[0]: 0}} | ({"kitty": True} if line.kitty else {})
    elif line.tally is None:
        data = {"deal": line.facts}
    else:
        data = {"tally": json_data.to_data(line.tally)}
        data |= {"deal": facts} if (facts := line.facts) else {}
    if line.is_deal and line.seats != tuple(players):
        data["seats"] = list(line.seats)
    return data | ({"note": line.note} if line.note else {})


def load(content: str | bytes) -> Contents:
    """Read the text of a pad's file."""
    text = files.as_text(content, MOST_BYTES, KIND)
    if not text.strip():
        raise FormatError(f"the {KIND} is empty")
    data = files.load_json(text)
    json_data.check_header(data, KIND, VERSION)
    entries = json_data.read_object(data, "", _KEYS, ["date"])
    with json_data.at("variant"):
        rules = variants.get(json_data.from_data(str, entries["variant"], "").strip().lower())
    return Contents(
        record.with_options(rules, entries["options"]),
        json_data.from_data(tuple[str, ...], entries["players"], "players"),
        _date(json_data.from_data(str | None, entries.get("date"), "date")),
        json_data.read_list(entries["lines"], "lines"),
    )


def _date(text: str | None) -> datetime.date | None:
    try:
        return None if text is None else datetime.date.fromisoformat(text)
    except ValueError:
        raise FormatError(
            f"expected a date such as 2027-01-31, found {quote(text)}", "date"
        ) from None
