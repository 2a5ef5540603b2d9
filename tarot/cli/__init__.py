"""The ``tarot`` command: it parses arguments, calls the library and prints."""

import argparse
import contextlib
import io
import os
import sys
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import TypeAlias

import tarot

__all__ = ["main"]

# The summaries are here so that `tarot --help` loads no command.
_COMMANDS = {
    "play": "Play a match against the computer.",
    "simulate": "Play deals between bots, show one, and sum up the results.",
    "duel": "Compare two or more bots on the same cards.",
    "train": "Train a bot for a trick game by self-play.",
    "replay": "Check a record move by move, and show its tricks and score.",
    "review": "Show where a player lost points, and the better moves.",
    "solve": "Solve an ending of French Tarot, with all hands open.",
    "score": "Keep the score of an evening's deals.",
    "check": "Check scoresheets, correct their totals, and rank a season's players.",
    "draw": "Draw a reading, or enter one from real cards.",
}

_Command: TypeAlias = tuple[
    Callable[[argparse.ArgumentParser], None], Callable[[argparse.Namespace], int]
]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status: 2 if the input or output could not be used."""
    # The bots' networks are so small that more threads only wait for each other.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arguments = sys.argv[1:] if arguments is None else arguments
    command = next((word for word in arguments if word in _COMMANDS), None)
    chosen = _language_options(command, arguments)
    try:
        if sys.stdout is None:
            raise OSError
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # A terminal may lack a character.
        try:
            status: int = _parse(command, arguments, chosen).run(chosen)
        finally:
            sys.stdout.flush()
    except tarot.TarotError as error:
        _complain(error, chosen)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:  # A standard stream has failed: files raise a TarotError.
        with contextlib.suppress(OSError, ValueError):
            if sys.stdout is not None:  # Keep Python from flushing it again on exit.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # The reader stopped early, as `head` does.
            return 141
        _complain(error, chosen)
        return 2
    return status


def _language_options(command: str | None, arguments: Sequence[str]) -> argparse.Namespace:
    """Read the options that choose the language, which help and usage errors need first."""
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("--language", nargs="?")
    parser.add_argument("--naming", nargs="?")
    found, _ = parser.parse_known_args(arguments)
    # A reading is in the language of its naming, unless --language is given.
    found.language_of_naming = found.naming if command == "draw" else None
    del found.naming
    return found


def _parse(
    command: str | None, arguments: Sequence[str], chosen: argparse.Namespace
) -> argparse.Namespace:
    if command is None and chosen.language is None:
        return _parsers(None)[0].parse_args(arguments, chosen)
    from tarot.cli import shared  # It loads much of the library.

    with shared.argparse_in(language := shared.language_in(chosen)):
        parsers = _parsers(command)
        if chosen.language is not None:  # It may come before the command's name.
            parsers[-1].set_defaults(language=chosen.language)
        for parser in parsers:
            shared.translate(parser, language)
        return parsers[0].parse_args(arguments, chosen)


def _parsers(command: str | None) -> list[argparse.ArgumentParser]:
    """Return the parser of ``tarot``, and then that of the *command* if there is one."""
    parser = argparse.ArgumentParser(
        prog="tarot", description="Play, score and analyse tarot games, and draw readings."
    )
    build = "compiled" if tarot.COMPILED else "pure Python"
    version = f"tarot-rules {tarot.__version__} ({build})"
    parser.add_argument("--version", action="version", version=version, help="print the version")
    parser.add_argument("--language", metavar="CODE", help="such as fr (default: en)")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        commands.add_parser(name, help=summary, description=summary, add_help=name == command)
    if command is None:
        return [parser]
    add_arguments, run = _load(command)
    add_arguments(subparser := commands.choices[command])
    subparser.set_defaults(run=run)
    return [parser, subparser]


def _load(name: str) -> _Command:
    """Import one command, and with it only the part of the library that it needs."""
    if name in ("duel", "simulate", "train"):
        from tarot.cli import bot_commands

        return {
            "duel": (bot_commands.add_duel_arguments, bot_commands.duel),
            "simulate": (bot_commands.add_simulate_arguments, bot_commands.simulate),
            "train": (bot_commands.add_train_arguments, bot_commands.train),
        }[name]
    if name in ("replay", "review"):
        from tarot.cli import replay

        return {
            "replay": (replay.add_replay_arguments, replay.replay),
            "review": (replay.add_review_arguments, replay.review),
        }[name]
    module: ModuleType
    if name == "play":
        from tarot.cli import play as module
    elif name == "solve":
        from tarot.cli import solve as module
    elif name == "score":
        from tarot.cli import score as module
    elif name == "check":
        from tarot.cli import check as module
    else:
        from tarot.cli import draw as module
    return module.add_arguments, module.run


def _complain(error: tarot.TarotError | OSError, chosen: argparse.Namespace) -> None:
    from tarot.cli import shared

    shared.complain(shared.explained(error, shared.language_in(chosen)))
