"""The descriptions in the JSON Schemas. They are the docstrings, where the code has one."""

import ast
import functools
import inspect
import itertools
import re
import textwrap
from enum import Enum
from types import GetSetDescriptorType
from typing import Final

# For a key that is no attribute, or whose docstring would only repeat its name.
_KEYS: Final = {
    "Card": "A card. T1 to T21 are the trumps, and EX is the Excuse or Fool. The others are a suit "
    "(S, H, D or C) and a rank (1 to 10, J, N for the knight, Q or K).",
    "Choice": "A legal move, with what a client needs to offer it.",
    "Pass": "A pass.",
    "MoveKind": "The kind of a move.",
    "Event": "Something that one seat has seen happen. Pass over a type that you do not know.",
    "View": "All that one seat may know of a deal. Seats count from 0, in playing order.",
    "Moved.move": "The move's text; null if another seat discards a card face down.",
    "DiscardShown.cards": "The cards that come to light.",
    "HandShown.cards": "The cards of the hand.",
    "TalonShown.cards": "The cards that are seen.",
    "Tariff.*": "What this contract or bonus is worth.",
    "format": "What kind of document this is.",
    "version": "The version of its format.",
    "variant": "The variant's name in the registry.",
    "options": "Every option of the rules in force.",
    "legal_moves": "The text of each move that this seat may make; none unless it is its turn.",
    "sorted_hand": "The hand in the game's order: trumps, then each suit, weakest first.",
    "choices": "One for each of the legal moves.",
    "sides": "Each seat's side; null if it is not known, and where there is no attack.",
    "move": "The move's text, to send back to the server.",
    "kind": "What kind of move it is.",
    "cards": "The cards that the move names.",
    "from_hand": "Whether the move is made by picking the first of those cards from the hand.",
    "label": "The text for a button, in the players' words.",
    "prompt": "What this seat must do now, or whom it waits for.",
    "language": "The language of the text for players.",
    "hand_labels": "The name of each card of sorted_hand, as this game's players say it.",
    "working": "How the score is made up; null until the end.",
    "type": "The kind of event.",
    "seat": "The seat that it is about, from 0.",
    "dealer": "The seat that dealt.",
    "leader": "The seat that led.",
    "winner": "The seat that won.",
    "count": "How many cards.",
    "hand_sizes": "How many cards each seat holds.",
    "scores": "Each seat's score.",
    "bonus": "What is announced or doubled.",
    "contract": "The contract.",
    "slam_announced": "Whether a slam was announced.",
    "declarations": "What the seats have declared of their hands.",
    "tarokks": "How many trumps the seat has declared.",
    "sign": "The card's sign of the zodiac, if it has one.",
    "planet": "The card's planet, if it has one.",
}


def of_kind(kind: type | str) -> str:
    """Return what a class is, with a line for each member of an enum that has a docstring."""
    name = kind if isinstance(kind, str) else kind.__name__
    if isinstance(kind, str) or name in _KEYS:
        return _KEYS[name]
    told = _of_attributes(kind) if issubclass(kind, Enum) else {}
    members = [f"{vars(kind)[name]}: {_plain(text)}" for name, text in told.items()]
    return "\n".join([_plain(kind.__doc__ or name), *members])


def of_key(kind: type | str, key: str) -> str | None:
    """Return what *key* holds in the data of a *kind* of object."""
    for base in () if isinstance(kind, str) else kind.__mro__:
        if text := _KEYS.get(f"{base.__name__}.{key}"):
            return text
        member = vars(base).get(key)
        is_property = isinstance(
            member, property | functools.cached_property | GetSetDescriptorType
        )
        if text := _of_attributes(base).get(key) or (member.__doc__ if is_property else None):
            return _plain(text)
        if text := _KEYS.get(f"{base.__name__}.*"):
            return text
    return _KEYS.get(key)


@functools.cache
def _of_attributes(kind: type) -> dict[str, str]:
    """Return the docstring that follows each attribute in the source of a class."""
    try:
        (definition,) = ast.parse(textwrap.dedent(inspect.getsource(kind))).body
    except (OSError, TypeError):  # It is built in, compiled, or installed without its source.
        return {}
    found = {}
    for pair in itertools.pairwise(definition.body if isinstance(definition, ast.ClassDef) else ()):
        match pair:
            case (
                ast.AnnAssign(target=ast.Name(name)) | ast.Assign(targets=[ast.Name(name)]),
                ast.Expr(ast.Constant(str(text))),
            ):
                found[name] = text
    return found


def _plain(docstring: str) -> str:
    """Return the first paragraph without its markup, and with the words of JSON for Python's."""
    text = " ".join(docstring.split("\n\n")[0].split())
    text = re.sub(r":\w+:`(?:~[\w.]*\.)?([^`<]*?)(?: <.*?>)?`", r"\1", text)
    text = re.sub(
        r"``(True|False)``", lambda word: word[1].lower(), text.replace("``None``", "null")
    )
    return re.sub(r"``|\*", "", text)
