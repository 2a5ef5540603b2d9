"""Bots as the command line names them."""

import functools
import importlib
import inspect
import os
import sys
import traceback
from typing import Any, Final

from tarot import Variant, bots
from tarot.errors import InvalidValueError, UnknownNameError, quote, wrong_type

CHOICES: Final = f"{', '.join(bots.names())} or module:function"


def default_bot(rules: Variant[Any]) -> str:
    """Return the name of the best quick bot for a game."""
    return "heuristic" if "heuristic" in bots.names(rules) else "random"


def find_bot(name: str) -> bots.Bot:
    """Return one of our bots, or import ``module:function``, from the current folder too."""
    module, colon, function = name.rpartition(":")
    if not colon:
        try:
            return bots.get(name)
        except UnknownNameError as error:
            raise UnknownNameError(f"{error}, or write module:function") from None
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


def source_of(bot: bots.Bot) -> tuple[str, str | None]:
    """Return a bot's file, as an input that no output may replace."""
    return "a bot's source", getattr(inspect.getmodule(bot), "__file__", None)


def _where(error: BaseException) -> str:
    """Return the line of the imported module that raised. A syntax error tells its own."""
    for frame in traceback.extract_tb(error.__traceback__):
        if frame.name == "<module>":
            return f" ({os.path.basename(frame.filename)}, line {frame.lineno})"
    return ""
