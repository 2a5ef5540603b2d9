"""Check a record move by move, and show its tricks and score."""

import argparse

from tarot import records
from tarot._support import files
from tarot.cli import shared


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("file", metavar="FILE", help="a record, in JSON or text")
    shared.add_naming(parser)


def run(arguments: argparse.Namespace) -> int:
    """Replay the file."""
    record = records.read(arguments.file)
    state = record.replay()
    card_names = shared.card_names(record.rules, arguments.naming)
    for name, text in record.tags.items():
        print(files.shown(f"{name}: {text}"))
    shared.print_deal(state, card_names)
    return 0
