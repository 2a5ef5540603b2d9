"""Check a record move by move, and show its tricks and score."""

import argparse

from tarot._support import files
from tarot.cli import shared, stored


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("file", metavar="FILE", help=stored.HELP)
    shared.add_naming(parser)


def run(arguments: argparse.Namespace) -> int:
    """Replay each deal of the file."""
    for number, (record, players, _) in enumerate(stored.deals_in(arguments.file), 1):
        state = record.replay()
        card_names = shared.card_names(record.rules, arguments.naming)
        if number > 1:
            print()
        if players:
            print(files.shown(f"Deal {number}: {shared.by_seat(players)}"))
        for name, text in record.tags.items():
            print(files.shown(f"{name}: {text}"))
        shared.print_deal(state, card_names)
        for move, comment in record.comments.items():
            if move:
                seat, made = record.moves[move - 1]
                print(files.shown(f"Move {move}, seat {seat} {made}: {' '.join(comment.split())}"))
    return 0
