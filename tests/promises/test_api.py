"""The first promise: a program that follows the manual of release 1.1.0 keeps working."""

import enum
import hashlib
import importlib
import inspect
import pkgutil
import re
import tomllib
from pathlib import Path

import pytest

import tarot
from tarot import cli, names, spreads, variants

DOCUMENTED = tomllib.loads(Path(__file__).with_name("documented-1.1.toml").read_text("utf-8"))
REFERENCE = Path(__file__).parents[2] / "docs" / "api"
# Each documented name that is gone or changed, with words from its upgrade step in the changelog.
BREAKS = {
    "tarot.arena.duel": "give `seed=1`",
    "tarot.arena.round_robin": "give `seed=1`",
    "tarot.bots.Expert": "samples=32",
    "tarot.games.slovenian.Options": "forehand_first=False",
    "tarot.matches.Match.play": "by=match.turn",
    "tarot.matches.Match.start": "target=None",
    "tarot.matches.Match.undo": "by=match.turn",
}


def signature_of(entry):
    """Return the signature in an entry such as ``play(move, *, by=None)``."""
    scope = {}
    exec(f"def function({entry.partition('(')[2]}: pass", scope)
    return inspect.signature(scope["function"])


def takes_the_same_calls(function, old):
    """Say whether every call that fits the signature *old* means the same to *function*."""
    new = inspect.signature(function)
    new = new.replace(parameters=[p for p in new.parameters.values() if p.name != "self"])
    named = [p for p in old.parameters.values() if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    positional = [p.name for p in named if p.kind is not p.KEYWORD_ONLY]
    required = [p for p in named if p.default is p.empty]
    try:
        for given in (named, required):
            only_by_place = [p.name for p in given if p.kind is p.POSITIONAL_ONLY]
            by_name = {p.name: None for p in given if p.kind is not p.POSITIONAL_ONLY}
            new.bind(*only_by_place, **by_name)
        bound = new.bind_partial(*positional).arguments
    except TypeError:
        return False
    literal = [p for p in named if p.default not in (p.empty, ...) and p.name in new.parameters]
    return all(bound.get(name, name) == name for name in positional) and all(
        new.parameters[p.name].default == p.default for p in literal
    )


def instance_attributes(cls):
    annotated = [name for base in cls.__mro__ for name in inspect.get_annotations(base)]
    return {*annotated, *inspect.signature(cls.__init__).parameters}


def still_works(owner, entry):
    name, is_called, _ = entry.partition("(")
    if not hasattr(owner, name):
        return inspect.isclass(owner) and name in instance_attributes(owner)
    member = getattr(owner, name)
    # An enum's signature is Python's own, and differs between its versions.
    if not is_called or isinstance(member, enum.EnumType):
        return True
    return takes_the_same_calls(member, signature_of(entry))


def test_only_the_breaks_in_the_changelog_have_changed_a_documented_name():
    owners = [*DOCUMENTED["members"].items()]
    owners += [(path, group["members"]) for group in DOCUMENTED["shared"] for path in group["by"]]
    broken = [
        f"{path}.{entry.partition('(')[0]}"
        for path, entries in owners
        for entry in entries
        if not still_works(pkgutil.resolve_name(path), entry)
    ]
    assert set(broken) == set(BREAKS)
    changelog = " ".join((REFERENCE.parents[1] / "CHANGELOG.md").read_text("utf-8").split())
    assert [words for words in BREAKS.values() if words not in changelog] == []


@pytest.mark.parametrize(
    ("error", "base"),
    [
        (tarot.FileError, OSError),
        (tarot.FileError, tarot.FormatError),
        (tarot.FormatError, ValueError),
        (tarot.IllegalMoveError, ValueError),
        (tarot.InvalidValueError, ValueError),
        (tarot.MissingExtraError, ImportError),
        (tarot.MissingFileError, FileNotFoundError),
        (tarot.MissingFileError, tarot.FileError),
        (tarot.ParseError, ValueError),
        (tarot.UnknownNameError, LookupError),
        (tarot.UnknownNameError, ValueError),
        (tarot.WrongTypeError, TypeError),
        (names.AmbiguousCardError, tarot.ParseError),
        (names.UnknownCardError, tarot.ParseError),
    ],
)
def test_an_error_is_still_caught_as_its_base(error, base):
    assert issubclass(error, base)
    assert issubclass(error, tarot.TarotError)


@pytest.mark.parametrize("command", DOCUMENTED["flags"])
def test_a_command_keeps_its_flags(command, capsys):
    with pytest.raises(SystemExit):
        cli.main([command, "--help"])
    offered = re.findall(r"(?<![\w-])--?[\w-]+", capsys.readouterr().out)
    assert set(DOCUMENTED["flags"][command]) <= set(offered)


@pytest.mark.parametrize("name", DOCUMENTED["moves"])
def test_a_variant_keeps_the_order_of_its_moves_and_its_presets(name):
    rules = variants.get(name)
    moves = [str(move) for move in rules.all_moves()]
    digest = hashlib.sha256("\n".join(moves).encode()).hexdigest()[:12]
    assert [len(moves), digest] == DOCUMENTED["moves"][name]
    if name in DOCUMENTED["presets"]:
        assert set(DOCUMENTED["presets"][name]) <= set(rules.presets())


def test_every_spread_is_still_there():
    assert set(DOCUMENTED["spreads"]) <= set(spreads.names())


@pytest.mark.parametrize("page", sorted(REFERENCE.glob("*.rst")), ids=lambda page: page.stem)
def test_every_exported_name_is_in_the_reference(page):
    text = page.read_text("utf-8")
    listed = set(re.findall(r"^\.\. [\w:]+:: (\w+)", text, re.MULTILINE))
    for module in re.findall(r"^\.\. module:: (\S+)", text, re.MULTILINE):
        shared = tarot.tricks.__all__ if ".games." in module else ()
        if ".. automodule::" not in text:
            assert set(importlib.import_module(module).__all__) - set(shared) - listed == set()
