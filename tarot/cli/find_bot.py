"""Bots as the command line names them."""

import argparse
import contextlib
import functools
import importlib
import inspect
import os
import sys
import traceback
from collections.abc import Iterator
from typing import Final

from tarot import Variant, bots
from tarot.arena.program import TIME_LIMIT, Program
from tarot.errors import InvalidValueError, UnknownNameError, quote, wrong_type

CHOICES: Final = f"{', '.join(bots.names())}, module:function, FILE.npz or exec:COMMAND"

_PROGRAM: Final = "exec:"
_WEIGHTS: Final = ".npz"


def add_time_limit(parser: argparse.ArgumentParser) -> None:
    """Declare the argument for the *seconds* of :func:`find_bot`."""
    parser.add_argument(
        "--time-limit",
        type=float,
        default=TIME_LIMIT,
        metavar="SECONDS",
        help="for each move of an exec: bot (default: %(default)g)",
    )


def default_bot(rules: Variant) -> str:
    """Return the name of the best quick bot for a game."""
    return "heuristic" if "heuristic" in bots.names(rules) else "random"


def find_bot(name: str, seconds: float = TIME_LIMIT) -> bots.Bot:
    """Return one of our bots, trained weights, a program, or a function that it imports."""
    if name.startswith(_PROGRAM):
        return Program(name.removeprefix(_PROGRAM), seconds=seconds)
    if name.endswith(_WEIGHTS):
        return bots.load(name)
    module, colon, function = name.rpartition(":")
    if not colon:
        try:
            return bots.get(name)
        except UnknownNameError as error:
            raise UnknownNameError(
                f"{error}, or write module:function, FILE.npz or exec:COMMAND"
            ) from None
    module = module.removesuffix(".py").replace("/", ".").removeprefix("..")
    if not all(part.isidentifier() for part in f"{module}.{function}".split(".")):
        raise InvalidValueError(f"write module:function, such as my_bot:play, not {quote(name)}")
    if os.getcwd() not in sys.path:  # `python -m tarot` puts it there, and `tarot` does not.
        sys.path.insert(0, os.getcwd())
    try:
        found = importlib.import_module(module)
    except (Exception, SystemExit) as error:
        raise InvalidValueError(
            f"cannot import {quote(module)}: {type(error).__name__}: {error}{_where(error)}"
        ) from error
    try:
        bot: object = functools.reduce(getattr, function.split("."), found)
    except AttributeError:
        raise UnknownNameError(f"the module {quote(module)} has no {quote(function)}") from None
    if not callable(bot):
        raise wrong_type(name, "a function of a view and an rng", bot)
    return bot


@contextlib.contextmanager
def seated(names: list[str], rules: Variant, seconds: float) -> Iterator[list[bots.Bot]]:
    """Return a block that gives the bots of these *names*, and ends their programs."""
    with contextlib.ExitStack() as programs:
        found = [find_bot(name, seconds) for name in names]
        able = bots.names(rules)
        if unable := [name for name in names if name.isidentifier() and name not in able]:
            raise InvalidValueError(
                f"{unable[0]} cannot play {rules.name} here: choose {' or '.join(able)}, "
                "or a file from train"
            )
        yield [programs.enter_context(bot) if isinstance(bot, Program) else bot for bot in found]


def source_of(name: str, bot: bots.Bot) -> list[tuple[str, str | None]]:
    """Return the files of the *bot* found by *name*, as inputs that no output may replace."""
    if isinstance(bot, Program):
        return [("a bot's source", word) for word in bot.command if os.path.isfile(word)]
    if name.endswith(_WEIGHTS):
        return [("a bot's weights", name)]
    return [("a bot's source", getattr(inspect.getmodule(bot), "__file__", None))]


def _where(error: BaseException) -> str:
    """Return the line of the imported module that raised. A syntax error tells its own."""
    for frame in traceback.extract_tb(error.__traceback__):
        if frame.name == "<module>":
            return f" ({os.path.basename(frame.filename)}, line {frame.lineno})"
    return ""
