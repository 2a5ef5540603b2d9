"""What every game's options have: presets, and a repr that can be pasted back."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

import attrs

from tarot.errors import unknown_name


class Presets:
    """Named sets of options, for an attrs class."""

    __slots__ = ()

    _PRESETS: ClassVar[Mapping[str, Mapping[str, Any]]]

    @classmethod
    def preset(cls, name: str, **options: Any) -> Self:
        """Return a named set of options, with *options* (``players``, say) laid over it."""
        if not isinstance(name, str) or name not in cls._PRESETS:
            raise unknown_name("preset", name, cls._PRESETS)
        kind: Any = cls
        for option in options:
            if option not in (known := attrs.fields_dict(kind)):
                raise unknown_name("option", option, known)
        return cls(**{**cls._PRESETS[name], **options})

    @classmethod
    def presets(cls) -> tuple[str, ...]:
        """Return the names that :meth:`preset` takes."""
        return tuple(cls._PRESETS)


def options_repr(options: attrs.AttrsInstance) -> str:
    """Show the number of players, and the options that differ from their defaults."""
    chosen = [
        f"{field.name}={getattr(options, field.name)!r}"
        for field in attrs.fields(type(options))
        if field.name == "players" or getattr(options, field.name) != field.default
    ]
    return f"{type(options).__name__}({', '.join(chosen)})"
