"""JSON Schemas of a variant's views and events, from the annotations that their data follows.

They are of draft 7, which generators of types know best. An object allows further keys, since a
later release may add some.
"""

import types
import typing
from collections.abc import Collection
from enum import Enum
from typing import Any, Final, final

from tarot import events
from tarot._engine import descriptions, view_data
from tarot._support import json_data
from tarot._support.checks import field_types
from tarot.cards import Card, CardSet
from tarot.game import Side
from tarot.words import hyphenated

DRAFT: Final = "http://json-schema.org/draft-07/schema#"
_PLAIN: Final = {
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    types.NoneType: "null",
}


def of_views(rules: Any) -> dict[str, Any]:
    """Return the schema of ``view.to_data()`` under *rules*."""
    writer, kind = _Writer(rules), rules._FACTS.state._VIEW
    text = writer.of(str)
    choice = writer.move(str) | {"from_hand": writer.of(bool), "label": text}
    properties = {
        "format": {"const": "tarot-view"},
        "version": {"const": view_data.VERSION},
        "variant": {"const": rules.name},
        "options": writer.of(type(rules)),
        **{name: writer.of(each) for name, each in kind._STORED.items()},
        "history": writer.of(tuple[tuple[int, str | None], ...]),
        "legal_moves": _array(text),
        **{name: writer.of(_returned(kind, name)) for name in kind._DERIVED},
        "sides": writer.of(tuple[Side | None, ...]),
        "can_claim": writer.of(bool),
        "sorted_hand": writer.of(tuple[Card, ...]),
        "choices": _array(writer.named("Choice", _object(choice, ["label"]))),
    }
    words = {name: writer.of(each) for name, each in view_data.WORDS.items()}
    return writer.document("View", _object(properties | words, [*kind._ADDED, *words]))


def of_events(rules: Any) -> dict[str, Any]:
    """Return the schema of ``event.to_data()`` under *rules*."""
    writer, choices = _Writer(rules), []
    for kind in [getattr(events, name) for name in events.__all__]:
        if isinstance(kind, type) and kind is not events.Event:
            properties = {"type": {"const": hyphenated(kind.__name__)}}
            properties |= writer.fields(kind)
            if kind is events.Moved:
                properties |= writer.move(str | None)
            elif kind is events.Scored:
                properties["score"] = writer.of(writer.score)
            choices.append(writer.named(kind, _object(properties)))
    return writer.document("Event", {"oneOf": choices})


@final
class _Writer:
    """Turns annotations into schemas, and gathers the definitions that they refer to."""

    def __init__(self, rules: Any) -> None:
        self._rules, self._definitions = rules, dict[str, Any]()
        self.score = typing.get_args(_returned(rules._FACTS.state._VIEW, "score"))[0]

    def document(self, title: str, body: dict[str, Any]) -> dict[str, Any]:
        body = self._described(
            body, self._rules._FACTS.state._VIEW if title == "View" else events.Event
        )
        return {"$schema": DRAFT, "title": title, **body, "definitions": self._definitions}

    def named(self, kind: type | str, body: dict[str, Any]) -> dict[str, Any]:
        """Define *body* as the schema of a class, or under a name, and return a reference to it."""
        name, body = kind if isinstance(kind, str) else kind.__name__, self._described(body, kind)
        while self._definitions.setdefault(name, body) != body:  # Two classes of one name.
            name += "_"
        return {"$ref": f"#/definitions/{name}"}

    def _described(self, body: dict[str, Any], kind: type | str) -> dict[str, Any]:
        """Return the schema of a class or a name, with a description of it and of each key."""
        for key, schema in body.get("properties", {}).items():
            named = self._definitions.get(schema.get("$ref", "").rpartition("/")[2], {})
            text = descriptions.of_key(kind, key) or named.get("description", "").split("\n")[0]
            # Draft 7 ignores whatever stands beside a reference.
            body["properties"][key] = {"description": text} | (
                {"allOf": [schema]} if named else schema
            )
        return {"description": descriptions.of_kind(kind), **body}

    def move(self, text: Any) -> dict[str, Any]:
        kinds = dict.fromkeys(map(events.kind_of, self._rules._every_move()))
        kind = self.named("MoveKind", {"enum": list(kinds)})
        return {"move": self.of(text), "kind": kind, "cards": self.of(tuple[Card, ...])}

    def fields(self, kind: type) -> dict[str, Any]:
        return {name: self.of(each) for name, each in field_types(kind).items()}

    def of(self, kind: Any) -> dict[str, Any]:
        origin, parts = typing.get_origin(kind), typing.get_args(kind)
        if origin in (types.UnionType, typing.Union):
            return {"anyOf": [self.of(part) for part in parts]}
        if origin is tuple and parts[-1] is ...:
            return _array(self.of(parts[0]))
        if origin is tuple:
            size = len(parts)
            return _array([self.of(part) for part in parts]) | {"minItems": size, "maxItems": size}
        if kind is Any:
            return {}
        if kind in _PLAIN:
            return {"type": _PLAIN[kind]}
        if kind is CardSet:
            return _array(self.of(Card))
        if kind is Card:
            return self.named(Card, {"enum": [str(card) for card in Card]})
        if issubclass(kind, Enum):
            values = [member.value for member in kind]
            return self.named(kind, {"enum": values}) if values else self.of(str)
        added = [field.name for field in json_data.added(kind)]
        return self.named(kind, _object(self.fields(kind), added))


def _returned(kind: type, name: str) -> Any:
    """Return the annotation of a property of a game's view, with the game's own types in it."""
    if name == "trick":  # It is compiled, and so has no annotation.
        return tuple[Card, ...]
    member = getattr(kind, name)
    function = getattr(member, "fget", None) or getattr(member, "func", member)
    returned = typing.get_type_hints(function)["return"]
    base = next(each for each in vars(kind)["__orig_bases__"] if typing.get_args(each))
    own = dict(zip(typing.get_origin(base).__parameters__, typing.get_args(base), strict=True))
    general = getattr(returned, "__parameters__", ())
    return returned[tuple(own[each] for each in general)] if general else returned


def _array(items: object) -> dict[str, Any]:
    return {"type": "array", "items": items}


def _object(properties: dict[str, Any], optional: Collection[str] = ()) -> dict[str, Any]:
    required = [name for name in properties if name not in optional]
    return {"type": "object", "properties": properties, "required": required}
