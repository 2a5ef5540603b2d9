"""Reporting a bot that has failed, with the record of its deal."""

import json
import sys

from tarot import arena, records
from tarot._support import files
from tarot.errors import TarotError


def report(error: arena.BotError, save: str | None, *, as_json: bool = False) -> None:
    """Print the cause, and write the record to *save* or else print it."""
    for line in (*error.traceback.splitlines(), f"tarot: {error}"):
        print(files.shown(line), file=sys.stderr)
    if as_json:
        record = json.loads(records.to_json(error.record))
        failure = {"error": str(error), "seat": error.seat, "generator_seed": error.seed}
        print(json.dumps(failure | {"record": record}))
    if save is not None:
        try:
            records.write(save, error.record)
        except TarotError as refusal:  # The record may have taken hours to come by: print it.
            print(f"tarot: not saved: {files.shown(str(refusal))}", file=sys.stderr)
        else:
            print(f"tarot: the deal so far is in {files.shown(save)}", file=sys.stderr)
            return
    if not as_json:
        print(records.to_text(error.record), end="")
