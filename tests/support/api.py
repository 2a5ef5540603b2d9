"""The public API as lines of text. ``python -m api`` adds the new ones to the record."""

import argparse
import enum
import hashlib
import importlib
import inspect
import re
from functools import cached_property
from pathlib import Path

from tarot import CardSet, cli, names, spreads, variants

MANUAL = Path(__file__).parents[2] / "docs" / "api"
DOCUMENTED = re.compile(r"^\.\. (?:auto)?module:: (\S+)", re.MULTILINE)
# What makes a class a container or a function.
OPERATORS = {"__call__", "__contains__", "__getitem__", "__iter__", "__len__"}
OPERATORS |= {"__and__", "__or__", "__sub__", "__xor__", "__le__", "__ge__"}


def modules():
    pages = (page.read_text("utf-8") for page in MANUAL.glob("*.rst"))
    return sorted(name for page in pages for name in DOCUMENTED.findall(page))


def default(value):
    if isinstance(value, enum.Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, names.Naming):
        return f"names.{value.key.upper()}"
    plain = value is None or isinstance(value, int | float | str | tuple | CardSet)
    return repr(value) if plain else "..."


def signature(function):
    words, starred = [], False
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.KEYWORD_ONLY and not starred:
            words.append("*")
        starred |= each.kind in (each.KEYWORD_ONLY, each.VAR_POSITIONAL)
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        given = "" if each.default is each.empty else f"={default(each.default)}"
        if each.name not in ("self", "cls"):
            words.append(f"{stars}{each.name}{given}")
    return f"({', '.join(words)})"


def members(path, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("tarot")]
    init = next((vars(base)["__init__"] for base in ours if "__init__" in vars(base)), None)
    if inspect.isfunction(init) and init.__name__ == "__init__":
        yield path + signature(init)
    else:
        yield path + (signature(cls) if cls is CardSet else "")  # It may be compiled.
    if issubclass(cls, Exception):
        yield from (f"{path} is a {base.__name__}" for base in cls.__mro__[1:-3])
    if issubclass(cls, enum.Enum):
        yield from (f"{path}.{member.name} = {member}" for member in cls)
    found = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    for name in found - set(getattr(cls, "__members__", ())):
        if name in OPERATORS or not name.startswith("_"):
            member = getattr(cls, name, None)
            called = inspect.isroutine(member) and not isinstance(member, cached_property)
            called &= name not in OPERATORS - {"__call__"}
            yield f"{path}.{name}{signature(member) if called else ''}"


def library():
    for module in map(importlib.import_module, modules()):
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            if isinstance(value, type) and name.islower():  # A class, under a function's name.
                yield path + signature(value.__init__)
            elif isinstance(value, type):
                yield from members(path, value)
            else:
                yield path + (
                    signature(value) if inspect.isfunction(value) or inspect.ismethod(value) else ""
                )


def commands():
    for name in cli._COMMANDS:
        parser = argparse.ArgumentParser(add_help=False)
        importlib.import_module(f"tarot.cli.{name}").add_arguments(parser)
        for action in parser._actions:
            for flag in action.option_strings or [action.dest.upper()]:
                yield f"$ tarot {name} {flag}"


def registries():
    for name in variants.names():
        rules = variants.get(name)
        moves = [str(move) for move in rules.all_moves()]
        digest = hashlib.sha256("\n".join(moves).encode()).hexdigest()[:12]
        yield f"variant {name}: {len(moves)} moves, in the order {digest}"
        yield from (f"variant {name}: preset {each}" for each in getattr(rules, "presets", tuple)())
        yield from (f"variant {name}: view data {key}" for key in view_data(rules))
    yield from (f"spread {name}" for name in spreads.names())


def view_data(rules):
    return rules.deal(seed=1).view(0).to_data()


def lines():
    return sorted({*library(), *commands(), *registries()})


if __name__ == "__main__":
    record = Path(__file__).parents[1] / "promises" / "api.txt"
    known = {*record.read_text("utf-8").splitlines(), *lines()}
    record.write_text("".join(f"{line}\n" for line in sorted(known)), "utf-8", newline="\n")
