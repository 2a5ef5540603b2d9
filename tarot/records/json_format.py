"""Records as JSON."""

from collections.abc import Iterable
from typing import Any

import attrs

from tarot import variants
from tarot._support import files, json_data
from tarot._support.core import moves_data as moves_data
from tarot._support.core import read_steps
from tarot.errors import FormatError, quote
from tarot.game import Deal, Variant
from tarot.records.record import (
    VERSION,
    Record,
    assembled,
    find_rules,
    read_carry,
    with_options,
    written_moves,
)


def write(record: Record) -> str:
    """Return *record* as JSON text."""
    return files.dump_json(to_data(record)) + "\n"


def read(text: str, variant: Variant | None) -> Record:
    """Invert :func:`write`."""
    return from_data(files.load_json(text), variant)


def to_data(record: Record) -> dict[str, Any]:
    """Return *record* as JSON values."""
    comments = {str(number): text for number, text in record.comments.items()}
    return {
        "format": "tarot-record",
        "version": VERSION,
        "variant": record.rules.name,
        "options": variants.options(record.rules),
        "tags": dict(record.tags),
        **({} if record.carry is None else {"carry": json_data.to_data(record.carry)}),
        **deal_data(record.deal, record.moves),
        **({"comments": comments} if comments else {}),
    }


def deal_data(deal: Deal, moves: Iterable[tuple[int, object]]) -> dict[str, Any]:
    """Return the entries of a record that hold the cards and the moves."""
    return {"deal": json_data.to_data(deal), "moves": moves_data(moves)}


def read_moves(data: object, rules: Variant) -> tuple[tuple[int, Any], ...]:
    """Invert :func:`moves_data`."""

    def read_any(index: int, step: object) -> tuple[int, Any]:
        place = f"move {index + 1}"
        seat, text = json_data.read_pair(step, place)
        with json_data.at(place):
            move = rules.parse_move(json_data.from_data(str, text, place))
        return json_data.read_seat(seat, rules.players, place), move

    steps = json_data.read_list(data, "moves")
    return read_steps(steps, rules.players, written_moves(rules), read_any)


def from_data(data: object, variant: Variant | None) -> Record:
    """Invert :func:`to_data`."""
    json_data.check_header(data, "record", VERSION)
    required = ("format", "version", "variant", "options", "deal", "moves")
    entries = json_data.read_object(data, "", required, optional=["tags", "carry", "comments"])
    with json_data.at("variant"):
        name = json_data.from_data(str, entries["variant"], "variant")
        rules = find_rules(name.strip().lower(), variant)
    rules = with_options(rules, entries["options"])
    carry = None if entries.get("carry") is None else read_carry(rules, entries["carry"])
    deal = json_data.from_data(Deal, entries["deal"], "deal")
    with json_data.at("deal"):
        rules.start(deal)
    moves = read_moves(entries["moves"], rules)
    with json_data.at("tags"):
        record = assembled(rules, deal, carry, moves, entries.get("tags", {}))
    return _commented(record, entries["comments"]) if "comments" in entries else record


def _commented(record: Record, data: object) -> Record:
    comments = json_data.read_object(data, "comments")
    with json_data.at("comments"):
        for key in sorted(comments.keys() - set(map(str, range(len(record.moves) + 1)))):
            raise FormatError(f"{quote(key)} is not a move's number, from 0 to {len(record.moves)}")
        return attrs.evolve(record, comments={int(key): text for key, text in comments.items()})
