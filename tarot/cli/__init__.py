"""The ``tarot`` command: it parses arguments, calls the library and prints."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

import tarot
from tarot._support import files

__all__ = ["main"]

_COMMANDS = ("play", "simulate", "duel", "replay", "check", "draw")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status: 2 if the input could not be used."""
    parser = argparse.ArgumentParser(prog="tarot", description="The rules of tarot.")
    build = "compiled" if tarot.COMPILED else "pure Python"
    parser.add_argument(
        "--version", action="version", version=f"tarot-rules {tarot.__version__} ({build})"
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    arguments = sys.argv[1:] if arguments is None else arguments
    # A command loads only its own part of the library.
    for name in [name for name in arguments[:1] if name in _COMMANDS] or _COMMANDS:
        command = importlib.import_module(f"tarot.cli.{name}")
        summary = (command.__doc__ or "").strip()
        subparser = commands.add_parser(name, help=summary, description=summary)
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run)
    chosen = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal can show every name.
    try:
        status: int = chosen.run(chosen)
        sys.stdout.flush()
    except tarot.TarotError as error:
        print(f"tarot: {files.shown(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Keep Python from flushing again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
