"""The deals in a file of any kind: records, a match, or a game that ``tarot play`` saved."""

import argparse
import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from tarot import matches, records
from tarot._support import files
from tarot.cli.playing.saving import SaveFile
from tarot.errors import FormatError
from tarot.records.record import MOST_BYTES

HELP = "records in JSON or text, a match, or a saved game"


class Stored(NamedTuple):
    """A deal, with the names of its seats if it is from a match."""

    record: records.Record
    players: tuple[str, ...] = ()
    sitting_out: tuple[str, ...] = ()


def add_open_hands(parser: argparse.ArgumentParser) -> None:
    """Add the argument that lifts the secrecy of an unfinished deal."""
    parser.add_argument(
        "--open-hands", action="store_true", help="use the hidden cards of an unfinished deal too"
    )


def deals_in(path: str) -> Iterator[Stored]:
    """Yield each deal in turn. A match's deal in progress counts once it has a move."""
    if (match := _match_in(path)) is None:
        found = None
        for found in records.read_all(path):
            yield Stored(found)
        if found is None:
            raise FormatError("the record is empty", source=path)
        return
    for played in match.played:
        yield Stored(records.Record.of(played.state), played.seats, played.sitting_out)
    if match.state is not None and (match.state.history or not match.played):
        yield Stored(records.Record.of(match.state), match.seats, match.sitting_out)


def _match_in(path: str) -> matches.Match | None:
    with files.naming(path):
        if not os.path.isfile(path):  # A pipe can be read only once.
            return None
        with open(path, "rb") as raw, files.as_stream(raw) as file:
            head = file.read(MOST_BYTES).lstrip("\ufeff \t\n")
    kind = re.search(r'"format"\s*:\s*"tarot-(\w+)"', head) if head.startswith("{") else None
    if kind and kind[1] == "game":
        return SaveFile().read(path).match
    return matches.read(path) if kind and kind[1] == "match" else None
