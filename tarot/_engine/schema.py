"""JSON Schemas of a variant's views and events, built from annotations and docstrings.

They follow draft 7, which type generators support best. An object allows further keys, since a
later release may add some.
"""

import ast
import functools
import inspect
import itertools
import re
import textwrap
import types
import typing
from collections.abc import Collection, Iterable, Mapping
from enum import Enum
from types import GetSetDescriptorType
from typing import Any, Final, final

from tarot import events
from tarot._engine import view_data
from tarot._support import json_data
from tarot._support.checks import field_types
from tarot._support.json_data import Json, JsonObject
from tarot.cards import Card, CardSet
from tarot.game import Side, Variant
from tarot.words import hyphenated, kind_of

DRAFT: Final = "http://json-schema.org/draft-07/schema#"
_PLAIN: Final = {
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    types.NoneType: "null",
}
# The descriptions are the docstrings. These are for the classes and keys that have none to use.
_KEYS: Final = {
    "Card": "A card. T1 to T21 are the trumps, and EX is the Excuse or Fool. The others are a suit "
    "(S, H, D or C) and a rank (1 to 10, J, N for the knight, Q or K).",
    "Choice": "A legal move, with what a client needs to offer it.",
    "Pass": "A pass.",
    "MoveKind": "The kind of a move.",
    "Event": "Something that one seat has seen happen. Ignore a type that you do not know.",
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


def of_views(rules: Variant, view: Any, moves: Iterable[object]) -> JsonObject:
    """Return the schema of the data of a *view* class, under *rules* that have these *moves*."""
    writer = _Writer(moves)
    text = writer.of(str)
    choice = writer.move(str) | {"from_hand": writer.of(bool), "label": text}
    properties: dict[str, JsonObject] = {
        "format": {"const": "tarot-view"},
        "version": {"const": view_data.VERSION},
        "variant": {"const": rules.name},
        "options": writer.of(type(rules)),
        **{name: writer.of(each) for name, each in view._STORED.items()},
        "history": writer.of(tuple[tuple[int, str | None], ...]),
        "legal_moves": _array(text),
        **{name: writer.of(_returned(view, name)) for name in view._DERIVED},
        "sides": writer.of(tuple[Side | None, ...]),
        "can_claim": writer.of(bool),
        "sorted_hand": writer.of(tuple[Card, ...]),
        "choices": _array(writer.named("Choice", writer.record("Choice", choice, ["label"]))),
        **{name: writer.of(each) for name, each in view_data.WORDS.items()},
    }
    body = writer.record(view, properties, [*view._OPTIONAL, *view_data.WORDS])
    return writer.document("View", body)


def of_events(view: type, moves: Iterable[object]) -> JsonObject:
    """Return the schema of the data of the events of a *view* class, in a game of these *moves*."""
    writer, choices = _Writer(moves), []
    kinds = [typing.get_origin(each) or each for each in typing.get_args(events.ViewEvent)]
    for kind in sorted([*kinds, *events.MATCH_EVENTS], key=lambda kind: kind.__name__):
        fields = dict(field_types(kind))
        if kind is events.Moved:
            del fields["move"]
        elif kind is events.Scored:
            fields["score"] = typing.get_args(_returned(view, "score"))[0]
        properties: dict[str, JsonObject] = {"type": {"const": hyphenated(kind.__name__)}}
        properties |= {name: writer.of(each) for name, each in fields.items()}
        if kind is events.Moved:
            properties |= writer.move(str | None)
        choices.append(writer.named(kind, writer.record(kind, properties)))
    return writer.document("Event", {"oneOf": choices})


@final
class _Writer:
    """Turns annotations into schemas, and gathers the definitions that they refer to."""

    def __init__(self, moves: Iterable[object]) -> None:
        self._move_kinds = list(dict.fromkeys(map(kind_of, moves)))
        self._definitions: dict[str, JsonObject] = {}

    def document(self, title: str, body: JsonObject) -> JsonObject:
        head: JsonObject = {"$schema": DRAFT, "title": title, "description": _KEYS[title]}
        return {**head, **body, "definitions": self._definitions}

    def named(self, kind: type | str, body: JsonObject) -> JsonObject:
        """Define *body* as the schema of a class, or under a name, and return a reference to it."""
        name = kind if isinstance(kind, str) else kind.__name__
        body = {"description": _class_description(kind), **body}
        while self._definitions.setdefault(name, body) != body:  # Two classes of one name.
            name += "_"
        return {"$ref": f"#/definitions/{name}"}

    def record(
        self, kind: type | str, properties: Mapping[str, JsonObject], optional: Collection[str] = ()
    ) -> JsonObject:
        """Return the schema of an object, with a description of each key."""
        described: JsonObject = {}
        for key, schema in properties.items():
            named = self._definitions.get(str(schema.get("$ref")).rpartition("/")[2], {})
            text = key_description(kind, key) or str(named.get("description", "")).split("\n")[0]
            # Draft 7 ignores whatever stands beside a reference.
            body: JsonObject = {"allOf": [schema]} if named else schema
            described[key] = {"description": text, **body}
        required = [name for name in properties if name not in optional]
        return {"type": "object", "properties": described, "required": required}

    def move(self, text: object) -> dict[str, JsonObject]:
        kind = self.named("MoveKind", {"enum": self._move_kinds})
        return {"move": self.of(text), "kind": kind, "cards": self.of(tuple[Card, ...])}

    def of(self, kind: Any) -> JsonObject:
        origin, parts = typing.get_origin(kind), typing.get_args(kind)
        if origin in (types.UnionType, typing.Union):
            return {"anyOf": [self.of(part) for part in parts]}
        if origin is tuple and parts[-1] is ...:
            return _array(self.of(parts[0]))
        if origin is tuple:
            items = _array([self.of(part) for part in parts])
            return {**items, "minItems": len(parts), "maxItems": len(parts)}
        if kind in _PLAIN:
            return {"type": _PLAIN[kind]}
        if kind is CardSet:
            return _array(self.of(Card))
        if kind is Card:
            return self.named(Card, {"enum": [str(card) for card in Card]})
        if issubclass(kind, Enum):
            values = [member.value for member in kind]
            return self.named(kind, {"enum": values}) if values else self.of(str)
        properties = {name: self.of(each) for name, each in field_types(kind).items()}
        return self.named(kind, self.record(kind, properties, json_data.sparse(kind)))


def _returned(view: Any, name: str) -> object:
    """Return the annotation of a property of a *view* class, with the game's own types in it."""
    if name == "trick":  # It is compiled, and so has no annotation.
        return tuple[Card, ...]
    member = getattr(view, name)
    function = member.fget if isinstance(member, property) else member.func
    returned = typing.get_type_hints(function)["return"]
    base = next(each for each in view.__orig_bases__ if typing.get_args(each))
    own = dict(zip(typing.get_origin(base).__parameters__, typing.get_args(base), strict=True))
    general = returned.__parameters__ if typing.get_args(returned) else ()
    return returned[tuple(own[each] for each in general)] if general else returned


def _array(items: Json) -> JsonObject:
    return {"type": "array", "items": items}


def _class_description(kind: type | str) -> str:
    """Describe a class by its docstring, with a line for each documented member of an enum."""
    name = kind if isinstance(kind, str) else kind.__name__
    if isinstance(kind, str) or name in _KEYS:
        return _KEYS[name]
    told = _of_attributes(kind) if issubclass(kind, Enum) else {}
    members = [f"{vars(kind)[name]}: {_plain(text)}" for name, text in told.items()]
    return "\n".join([_plain(kind.__doc__ or name), *members])


def key_description(kind: type | str, key: str) -> str | None:
    """Describe a *key* of the data of a class, by the docstring of its attribute."""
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
