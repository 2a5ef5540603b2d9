"""Check a record move by move, and show its tricks and score."""

import argparse
from collections.abc import Callable

from tarot import Card, View
from tarot._engine import adapter
from tarot._support import files
from tarot.cli import shared, stored
from tarot.cli.playing.screen import called
from tarot.messages import Voice


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("file", metavar="FILE", help=stored.HELP)
    stored.add_open_hands(parser)
    shared.add_naming(parser)
    shared.add_language(parser)


def run(arguments: argparse.Namespace) -> int:
    """Replay each deal of the file."""
    say = Voice(language := arguments.language)
    for number, (record, players, _) in enumerate(stored.deals_in(arguments.file), 1):
        state = record.replay()
        card_names = shared.card_names(record.rules, arguments.naming, arguments.language)
        if number > 1:
            print()
        if players:
            seated = shared.by_seat((called(player, say) for player in players), language)
            print(files.shown(say("Deal {number}: {players}", number=number, players=seated)))
        for name, text in record.tags.items():
            print(files.shown(f"{name}: {text}"))
        if state.turn is not None and not arguments.open_hands:
            _print_unfinished(state.view(None), card_names, language)
            continue
        shared.print_deal(state, card_names, language)
        for move, comment in record.comments.items():
            if move:
                seat, made = record.moves[move - 1]
                sentence = "Move {number}, seat {seat} {move}: {text}"
                text = " ".join(comment.split())
                print(files.shown(say(sentence, number=move, seat=seat, move=made, text=text)))
    return 0


def _print_unfinished(view: View, name: Callable[[Card], str], language: str) -> None:
    say = Voice(language)
    if (table := adapter.describe(view, name, None, language)) is not None:
        print(table)
    print(say("Unfinished: seat {seat} to move.", seat=view.turn))
    print(say("The hands are hidden: --open-hands shows them."))
