"""The repr of a game's options, and the value of an option that a file leaves out.

An option that a file leaves out has its *first* default, whatever the default is today. So an
option whose default changes is marked with :func:`formerly`, and every reader of a stored format
passes its options through :func:`as_stored`.
"""

from collections.abc import Mapping
from typing import Final

import attrs

from tarot._support import json_data

_FORMERLY: Final = "tarot.formerly"


def formerly(first_default: object) -> Mapping[str, object]:
    """Return the attrs ``metadata`` of an option whose default has changed since a release."""
    return {_FORMERLY: first_default}


def former_defaults(kind: type) -> json_data.JsonObject:
    """Return the first default of each option of *kind* that has another now, as JSON values."""
    fields = attrs.fields(kind) if attrs.has(kind) else ()
    changed = [field for field in fields if _FORMERLY in field.metadata]
    return {field.name: json_data.to_data(field.metadata[_FORMERLY]) for field in changed}


def as_stored(kind: type, options: object) -> json_data.JsonObject:
    """Return the *options* of a file, with those of *kind* that its writer may have left out."""
    return former_defaults(kind) | json_data.read_object(options, "options")


def options_repr(options: attrs.AttrsInstance) -> str:
    """Show the number of players, and the options that differ from their defaults."""
    values = attrs.asdict(
        options,
        recurse=False,
        filter=lambda field, value: field.name == "players" or value != field.default,
    )
    chosen = [f"{name}={value!r}" for name, value in values.items()]
    return f"{type(options).__name__}({', '.join(chosen)})"
